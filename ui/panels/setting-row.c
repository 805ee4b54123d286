#include "panels/navigation-parts.h"

#include <glib/gi18n.h>

#include "document/edit/settings.h"
#include "model/tooltips.h"
#include "widgets/common.h"
#include "widgets/number-entry.h"

struct _NsSettingRow {
    GtkWidget parent_instance;
    GtkLabel *label;
    GtkCheckButton *automatic;
    NsNumberEntry *entry;
    GtkRange *slider;

    NsWorkspace *workspace;
    NsSetting setting;
    NsDocument *dragging; /* the document whose gesture the slider holds open */
};

G_DEFINE_FINAL_TYPE(NsSettingRow, ns_setting_row, GTK_TYPE_WIDGET)

static void update(NsSettingRow *self)
{
    NavSettings settings = ns_workspace_get_settings(self->workspace);
    gboolean automatic = ns_settings_is_automatic(&settings, self->setting);
    double value = ns_settings_get_effective(&settings, self->setting);
    NsSliderRange range = ns_settings_get_slider(&settings, self->setting);
    if (!self->dragging)
        gtk_range_set_range(self->slider, MIN(range.min, value), MAX(range.max, value));
    gtk_range_set_increments(self->slider, range.step, 10 * range.step);
    gtk_range_set_value(self->slider, value);
    ns_number_entry_set_value(self->entry, value);
    gtk_check_button_set_active(self->automatic, automatic);
}

static void apply(NsSettingRow *self, double value)
{
    g_autoptr(GError) error = NULL;
    guint agent_type = ns_live_bake_get_agent_type(ns_workspace_get_bake(self->workspace));
    if (ns_edit_setting(ns_workspace_get_document(self->workspace), agent_type, self->setting, value, &error))
        return;
    const NsSettingInfo *info = ns_setting_get_info(self->setting);
    const NavField *field = ns_setting_get_field(self->setting);
    NavSettings settings = ns_workspace_get_settings(self->workspace);
    NsSliderRange allowed = info->follows_radius ? ns_settings_get_slider(&settings, self->setting)
                                                 : (NsSliderRange){field->min, field->max, 0};
    g_autofree char *min = ns_format_number(allowed.min, 4);
    g_autofree char *max = ns_format_number(allowed.max, 4);
    /* Translators: a setting's name, two numbers and a unit. */
    ns_workspace_tell(self->workspace, _("%s must be from %s to %s %s"), _(info->label), min, max,
                      info->unit);
}

static void automatic_toggled(NsSettingRow *self)
{
    NavSettings settings = ns_workspace_get_settings(self->workspace);
    gboolean automatic = gtk_check_button_get_active(self->automatic);
    if (automatic != ns_settings_is_automatic(&settings, self->setting))
        apply(self, automatic ? ns_setting_get_field(self->setting)->initial
                              : ns_settings_get_effective(&settings, self->setting));
}

static gboolean slider_moved(NsSettingRow *self, GtkScrollType scroll, double value)
{
    NavSettings settings = ns_workspace_get_settings(self->workspace);
    GtkAdjustment *range = gtk_range_get_adjustment(self->slider);
    double step = ns_settings_get_slider(&settings, self->setting).step;
    apply(self, CLAMP(round(value / step) * step, gtk_adjustment_get_lower(range),
                      gtk_adjustment_get_upper(range)));
    return GDK_EVENT_STOP;
}

static void end_drag(NsSettingRow *self)
{
    g_autoptr(NsDocument) document = g_steal_pointer(&self->dragging);
    if (document)
        ns_document_commit(document);
}

/* GtkRange does not say when a drag begins or ends. */
static gboolean slider_event(NsSettingRow *self, GdkEvent *event)
{
    switch (gdk_event_get_event_type(event)) {
    case GDK_BUTTON_PRESS:
    case GDK_TOUCH_BEGIN:
        end_drag(self);
        ns_number_entry_commit(self->entry);
        self->dragging = g_object_ref(ns_workspace_get_document(self->workspace));
        ns_document_begin(self->dragging, _(ns_setting_get_info(self->setting)->label));
        break;
    case GDK_BUTTON_RELEASE:
    case GDK_TOUCH_END:
    case GDK_TOUCH_CANCEL:
    case GDK_GRAB_BROKEN:
        end_drag(self);
        break;
    default:
        break;
    }
    return GDK_EVENT_PROPAGATE;
}

static void ns_setting_row_dispose(GObject *object)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(object)));)
        gtk_widget_unparent(child);
    G_OBJECT_CLASS(ns_setting_row_parent_class)->dispose(object);
}

static void ns_setting_row_class_init(NsSettingRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = ns_setting_row_dispose;
    g_type_ensure(NS_TYPE_NUMBER_ENTRY);
    gtk_widget_class_set_css_name(widget_class, "settingrow");
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/setting-row.ui");
    gtk_widget_class_bind_template_child(widget_class, NsSettingRow, label);
    gtk_widget_class_bind_template_child(widget_class, NsSettingRow, automatic);
    gtk_widget_class_bind_template_child(widget_class, NsSettingRow, entry);
    gtk_widget_class_bind_template_child(widget_class, NsSettingRow, slider);
    gtk_widget_class_bind_template_callback(widget_class, apply);
    gtk_widget_class_bind_template_callback(widget_class, automatic_toggled);
    gtk_widget_class_bind_template_callback(widget_class, slider_moved);
    gtk_widget_class_bind_template_callback(widget_class, slider_event);
    gtk_widget_class_bind_template_callback(widget_class, end_drag);
}

/* Or else scrolling the panel would change each setting that passes under the pointer. */
static void ignore_wheel(GtkWidget *slider)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(slider);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_object(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), GTK_PHASE_NONE);
    }
}

static void ns_setting_row_init(NsSettingRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ignore_wheel(GTK_WIDGET(self->slider));
}

GtkWidget *ns_setting_row_new(NsWorkspace *workspace, NsSetting setting)
{
    const NsSettingInfo *info = ns_setting_get_info(setting);
    NavSettings defaults = nav_settings_defaults();
    g_autofree char *tooltip = ns_setting_get_tooltip(setting);
    NsSettingRow *self = g_object_new(NS_TYPE_SETTING_ROW, "name", info->key, "tooltip-text", tooltip, NULL);
    self->workspace = workspace;
    self->setting = setting;
    gtk_label_set_text(self->label, _(info->label));
    gtk_widget_set_visible(GTK_WIDGET(self->automatic), info->follows_radius);
    g_object_set(self->entry, "unit", info->unit, "step", ns_settings_get_slider(&defaults, setting).step,
                 NULL);
    if (!info->follows_radius && info->per_agent_type && ns_setting_get_field(setting)->initial == 0)
        g_object_set(self->entry, "zero-text", _("Off"), NULL);
    ns_widget_set_accessible_name(self->entry, _(info->label));
    ns_widget_set_accessible_name(self->slider, _(info->label));
    ns_connect(workspace, "level-changed", update, self);
    ns_connect(workspace, "state-changed", update, self);
    update(self);
    return GTK_WIDGET(self);
}
