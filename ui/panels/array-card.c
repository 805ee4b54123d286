#include "panels/array-card.h"

#include <glib/gi18n.h>

#include "document/edit/copies.h"
#include "widgets/common.h"
#include "widgets/number-entry.h"

typedef enum Field {
    COUNT,
    OFFSET_X,
    OFFSET_Y,
    OFFSET_Z,
    ANGLE, /* NAN fills a whole turn */
    CENTER_X,
    CENTER_Z,
    RISE,
    FIELD_COUNT,
} Field;

typedef struct Array {
    gboolean is_radial;
    double values[FIELD_COUNT];
} Array;

struct _NsArrayCard {
    GtkBox parent_instance;
    GtkLabel *title, *fault;
    GtkWidget *rows[2]; /* by `is_radial` */
    GtkWidget *fields[FIELD_COUNT];

    NsWorkspace *workspace;
    Array array;
    gboolean is_made; /* the last undo step is this array */
    gboolean is_editing;
    /* As the card left them. NULL while it is closed. */
    NsLevel *level;
    NsSelection *selection;
};

G_DEFINE_FINAL_TYPE(NsArrayCard, ns_array_card, GTK_TYPE_BOX)

static gboolean make_array(NsDocument *document, const Array *array, GError **error)
{
    const double *values = array->values;
    NsMotion step = ns_motion_none();
    step.offset = ns_vec3(values[OFFSET_X], values[OFFSET_Y], values[OFFSET_Z]);
    if (array->is_radial) {
        step.offset = ns_vec3(0, values[RISE], 0);
        step.pivot = ns_vec3(values[CENTER_X], 0, values[CENTER_Z]);
        step.degrees = isnan(values[ANGLE]) ? 360 / values[COUNT] : values[ANGLE];
    }
    return ns_edit_array(document, values[COUNT], &step, error);
}

static void forget(NsArrayCard *self)
{
    g_clear_pointer(&self->level, ns_level_unref);
    g_clear_pointer(&self->selection, ns_selection_unref);
}

/* If it cannot be made, the last one stays, and so do the numbers: the next field may put them right. */
static void replace_array(NsArrayCard *self, Array array)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    g_autoptr(GError) error = NULL;
    self->is_editing = TRUE;
    if (self->is_made)
        ns_document_undo(document);
    gboolean is_made = make_array(document, &array, &error);
    self->array = array;
    if (!is_made && self->is_made)
        ns_document_redo(document);
    self->is_made |= is_made;
    self->is_editing = FALSE;

    forget(self);
    self->level = ns_level_ref(ns_document_get_level(document));
    self->selection = ns_selection_ref(ns_document_get_selection(document));
    for (Field field = 0; field < FIELD_COUNT; field++)
        ns_number_entry_set_value(NS_NUMBER_ENTRY(self->fields[field]), self->array.values[field]);
    gtk_label_set_text(self->fault, error ? error->message : "");
    gtk_widget_set_visible(GTK_WIDGET(self->fault), error != NULL);
}

static void entered(NsArrayCard *self, double value, GtkWidget *entry)
{
    Array array = self->array;
    for (Field field = 0; field < FIELD_COUNT; field++)
        array.values[field] = self->fields[field] == entry ? value : array.values[field];
    if (self->level && !self->is_editing &&
        !ns_document_in_gesture(ns_workspace_get_document(self->workspace)))
        replace_array(self, array);
}

static void close_card(NsArrayCard *self)
{
    forget(self);
    self->is_made = FALSE;
    if (gtk_widget_get_focus_child(GTK_WIDGET(self)))
        ns_widget_return_keys(self);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

static void keep(NsArrayCard *self)
{
    for (Field field = 0; field < FIELD_COUNT; field++)
        ns_number_entry_commit(NS_NUMBER_ENTRY(self->fields[field]));
    close_card(self);
}

static void cancel(NsArrayCard *self)
{
    gboolean is_made = self->is_made;
    close_card(self);
    if (is_made)
        ns_document_undo(ns_workspace_get_document(self->workspace));
}

static void follow_document(NsArrayCard *self)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    if (self->level && !self->is_editing &&
        !(ns_level_equal(self->level, ns_document_get_level(document)) &&
          ns_selection_equal(self->selection, ns_document_get_selection(document))))
        close_card(self);
}

static void ns_array_card_finalize(GObject *object)
{
    forget(NS_ARRAY_CARD(object));
    G_OBJECT_CLASS(ns_array_card_parent_class)->finalize(object);
}

static void ns_array_card_class_init(NsArrayCardClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ns_array_card_finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "arraycard");
}

static GtkWidget *new_row(NsArrayCard *self, const char *label, Field first, Field last)
{
    static const char *const AXES[FIELD_COUNT] = {
        [OFFSET_X] = "x", [OFFSET_Y] = "y", [OFFSET_Z] = "z", [CENTER_X] = "x", [CENTER_Z] = "z"};
    static const double STEPS[FIELD_COUNT] = {[COUNT] = 1, [ANGLE] = 15};
    GtkWidget *row = ns_box_new(GTK_ORIENTATION_HORIZONTAL, 4, ns_label_new(label), NULL);
    for (Field field = first; field <= last; field++) {
        GtkWidget *entry = self->fields[field] =
            g_object_new(NS_TYPE_NUMBER_ENTRY, "step", STEPS[field] > 0 ? STEPS[field] : 0.5, NULL);
        g_autofree char *name =
            AXES[field] ? g_strdup_printf("%s %c", label, g_ascii_toupper(*AXES[field])) : g_strdup(label);
        if (AXES[field])
            gtk_widget_add_css_class(entry, AXES[field]);
        ns_widget_set_accessible_name(entry, name);
        ns_widget_set_tooltip(entry, name);
        ns_connect(entry, "entered", entered, self);
        gtk_box_append(GTK_BOX(row), entry);
    }
    return row;
}

static GtkWidget *new_button(NsArrayCard *self, const char *label, void (*clicked)(NsArrayCard *))
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "focus-on-click", FALSE, NULL);
    ns_connect(button, "clicked", clicked, self);
    return button;
}

static void ns_array_card_init(NsArrayCard *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 5, "visible", FALSE, "hexpand",
                 FALSE, NULL);
    self->title = GTK_LABEL(ns_label_new(""));
    gtk_widget_add_css_class(GTK_WIDGET(self->title), "heading");
    self->fault = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                               "max-width-chars", 28, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->fault), "error");
    self->rows[FALSE] = new_row(self, _("Offset (m)"), OFFSET_X, OFFSET_Z);
    self->rows[TRUE] = ns_box_new(
        GTK_ORIENTATION_VERTICAL, 5, new_row(self, _("Angle Between (°)"), ANGLE, ANGLE),
        new_row(self, _("Centre (m)"), CENTER_X, CENTER_Z), new_row(self, _("Rise (m)"), RISE, RISE), NULL);
    g_object_set(self->fields[ANGLE], "may-be-empty", TRUE, "placeholder-text", _("Circle"), NULL);
    gtk_box_append(GTK_BOX(self), ns_box_new(GTK_ORIENTATION_HORIZONTAL, 4, self->title,
                                             new_button(self, _("Cancel"), cancel),
                                             new_button(self, _("Done"), keep), NULL));
    gtk_box_append(GTK_BOX(self), new_row(self, _("Count"), COUNT, COUNT));
    gtk_box_append(GTK_BOX(self), self->rows[FALSE]);
    gtk_box_append(GTK_BOX(self), self->rows[TRUE]);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->fault));
}

void ns_array_card_bind(NsArrayCard *self, NsWorkspace *workspace)
{
    self->workspace = workspace;
    ns_connect(workspace, "level-changed", follow_document, self);
    ns_connect(workspace, "selection-changed", follow_document, self);
    ns_connect(workspace, "opened", close_card, self);
}

/* Side by side along X, or in a ring that has room for each. Both keep to the grid. */
static Array suggest_array(NsWorkspace *workspace, gboolean is_radial)
{
    g_autoptr(NsSelection) contents = ns_edit_get_contents(ns_workspace_get_document(workspace));
    NavBounds bounds = ns_level_get_extent_of(ns_workspace_get_level(workspace), contents);
    bounds = ns_bounds_is_empty(bounds) ? (NavBounds){0} : bounds;
    NavVec3 size = ns_bounds_size(bounds), middle = ns_bounds_center(bounds);
    double grid = ns_toolbox_get_grid(ns_workspace_get_toolbox(workspace));
    double reach = size.x / 2 + MAX(size.z, 1.5);
    return (Array){is_radial,
                   {[COUNT] = is_radial ? 6 : 3,
                    [OFFSET_X] = size.x > 0 ? ceil(size.x / grid - 1e-6) * grid : 2,
                    [ANGLE] = NAN,
                    [CENTER_X] = floor((middle.x - reach) / grid) * grid,
                    [CENTER_Z] = round(middle.z / grid) * grid}};
}

void ns_array_card_open(NsArrayCard *self, gboolean is_radial)
{
    keep(self);
    gtk_label_set_text(self->title, is_radial ? _("Radial Array") : _("Linear Array"));
    gtk_widget_set_visible(self->rows[is_radial], TRUE);
    gtk_widget_set_visible(self->rows[!is_radial], FALSE);
    replace_array(self, suggest_array(self->workspace, is_radial));
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    gtk_widget_grab_focus(self->fields[COUNT]);
}
