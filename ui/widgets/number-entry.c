#include "widgets/number-entry.h"

#include <math.h>

#include "widgets/common.h"

enum {
    DECIMALS = 3,
};

struct _NsNumberEntry {
    GtkEntry parent_instance;
    double value, step;
    const char *unit, *zero_text; /* interned */
    gboolean may_be_empty;
    gboolean typed; /* the text is the user's rather than the value's */
};

G_DEFINE_FINAL_TYPE(NsNumberEntry, ns_number_entry, GTK_TYPE_ENTRY)

enum {
    PROP_STEP = 1,
    PROP_UNIT,
    PROP_ZERO_TEXT,
    PROP_MAY_BE_EMPTY,
};

static guint entered_signal;

static void show_value(NsNumberEntry *self)
{
    g_autofree char *number = ns_format_number(self->value, DECIMALS);
    const char *unit = self->unit ? self->unit : "";
    g_autofree char *text = g_strconcat(number, g_ascii_isalpha(*unit) ? " " : "", unit, NULL);
    const char *shown = self->value == 0 && self->zero_text ? self->zero_text : text;
    gtk_editable_set_text(GTK_EDITABLE(self), isnan(self->value) ? "" : shown);
    self->typed = FALSE;
}

static void text_changed(NsNumberEntry *self)
{
    self->typed = TRUE;
    gtk_widget_remove_css_class(GTK_WIDGET(self), "error");
}

static gboolean enter_text(NsNumberEntry *self)
{
    double value = 0;
    if (!self->typed)
        return TRUE;
    const char *text = gtk_editable_get_text(GTK_EDITABLE(self));
    gboolean is_zero = self->zero_text && (!*text || g_ascii_strcasecmp(text, self->zero_text) == 0);
    if (self->may_be_empty && !*text)
        value = NAN;
    else if (!is_zero && !ns_evaluate(text, self->unit, &value))
        return FALSE;
    self->typed = FALSE;
    g_signal_emit(self, entered_signal, 0, value);
    show_value(self);
    return TRUE;
}

void ns_number_entry_commit(NsNumberEntry *self)
{
    if (!enter_text(self))
        show_value(self);
}

static void activated(NsNumberEntry *self)
{
    if (!enter_text(self)) {
        gtk_widget_add_css_class(GTK_WIDGET(self), "error");
        return;
    }
    /* In a dialog it keeps the keys, ready for another number. */
    gtk_editable_select_region(GTK_EDITABLE(self), 0, -1);
    ns_widget_return_keys(self);
}

static void left(NsNumberEntry *self)
{
    ns_number_entry_commit(self);
    gtk_editable_select_region(GTK_EDITABLE(self), 0, 0);
}

static gboolean key_pressed(NsNumberEntry *self, guint key, guint code, GdkModifierType state)
{
    if (key == GDK_KEY_Escape && self->typed) {
        show_value(self);
        ns_widget_return_keys(self);
        return GDK_EVENT_STOP;
    }
    if (key != GDK_KEY_Up && key != GDK_KEY_Down)
        return GDK_EVENT_PROPAGATE;
    ns_number_entry_commit(self);
    if (!isnan(self->value))
        g_signal_emit(self, entered_signal, 0, self->value + (key == GDK_KEY_Up ? self->step : -self->step));
    return GDK_EVENT_STOP;
}

/* The first click selects everything, so that typing replaces the number. */
static void pressed(NsNumberEntry *self, int count, double x, double y, GtkGesture *gesture)
{
    if (gtk_widget_get_state_flags(GTK_WIDGET(self)) & GTK_STATE_FLAG_FOCUS_WITHIN)
        return;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void ns_number_entry_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    NsNumberEntry *self = NS_NUMBER_ENTRY(object);
    if (id == PROP_STEP)
        self->step = g_value_get_double(value);
    else if (id == PROP_MAY_BE_EMPTY)
        self->may_be_empty = g_value_get_boolean(value);
    else
        *(id == PROP_UNIT ? &self->unit : &self->zero_text) = g_intern_string(g_value_get_string(value));
}

static void ns_number_entry_class_init(NsNumberEntryClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->set_property = ns_number_entry_set_property;
    g_object_class_install_property(
        object_class, PROP_STEP,
        g_param_spec_double("step", NULL, NULL, 0, G_MAXDOUBLE, 1, G_PARAM_WRITABLE));
    g_object_class_install_property(object_class, PROP_UNIT,
                                    g_param_spec_string("unit", NULL, NULL, NULL, G_PARAM_WRITABLE));
    g_object_class_install_property(object_class, PROP_ZERO_TEXT,
                                    g_param_spec_string("zero-text", NULL, NULL, NULL, G_PARAM_WRITABLE));
    g_object_class_install_property(
        object_class, PROP_MAY_BE_EMPTY,
        g_param_spec_boolean("may-be-empty", NULL, NULL, FALSE, G_PARAM_WRITABLE));
    entered_signal = g_signal_new("entered", NS_TYPE_NUMBER_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_DOUBLE);
}

static void ns_number_entry_init(NsNumberEntry *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->value = NAN;
    self->step = 1;
    gtk_widget_add_css_class(widget, "number");
    gtk_editable_set_alignment(GTK_EDITABLE(self), 1);
    gtk_editable_set_width_chars(GTK_EDITABLE(self), 5);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(self), 8);
    /* Leaves Ctrl+Z to the level. */
    gtk_editable_set_enable_undo(GTK_EDITABLE(self), FALSE);
    g_signal_connect(self, "changed", G_CALLBACK(text_changed), NULL);
    g_signal_connect(self, "activate", G_CALLBACK(activated), NULL);

    GtkEventController *focus = gtk_event_controller_focus_new();
    ns_connect(focus, "leave", left, self);
    gtk_widget_add_controller(widget, focus);

    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    ns_connect(keys, "key-pressed", key_pressed, self);
    gtk_widget_add_controller(widget, keys);

    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    ns_connect(click, "pressed", pressed, self);
    gtk_widget_add_controller(widget, click);
}

void ns_number_entry_set_value(NsNumberEntry *self, double value)
{
    if (value == self->value || (isnan(value) && isnan(self->value)))
        return;
    self->value = value;
    show_value(self);
}
