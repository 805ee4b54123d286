#include "panels/property-row.h"

#include <glib/gi18n.h>

#include "edit/objects.h"
#include "widgets/common.h"
#include "widgets/number-entry.h"

struct _NsPropertyRow {
    GtkBox parent_instance;
    NsWorkspace *workspace;
    NsProperty property;
    GtkWidget *fields[3];
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(NsPropertyRow, ns_property_row, GTK_TYPE_BOX)

static void ns_property_row_class_init(NsPropertyRowClass *klass)
{
}

static void ns_property_row_init(NsPropertyRow *self)
{
}

static void apply(NsPropertyRow *self, double value, GtkWidget *field)
{
    if (self->updating)
        return;
    NsDocument *document = ns_workspace_get_document(self->workspace);
    guint component = field == self->fields[2] ? 2 : field == self->fields[1];
    GError *error = NULL;
    ns_edit_property(document, ns_document_get_selection(document), self->property, component, value, &error);
    ns_workspace_report(self->workspace, error);
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    ns_property_row_update(self, contents);
}

static void flag_toggled(NsPropertyRow *self, GtkCheckButton *button)
{
    apply(self, gtk_check_button_get_active(button), GTK_WIDGET(button));
}

static void choice_made(NsPropertyRow *self, GParamSpec *spec, GtkDropDown *choices)
{
    if (gtk_drop_down_get_selected(choices) != GTK_INVALID_LIST_POSITION)
        apply(self, gtk_drop_down_get_selected(choices), GTK_WIDGET(choices));
}

static GtkWidget *new_number(NsPropertyRow *self, const NsPropertyInfo *info)
{
    double step = info->kind == NS_PROPERTY_KIND_WHOLE ? 1 : 0.1;
    GtkWidget *entry =
        g_object_new(NS_TYPE_NUMBER_ENTRY, "step", g_strcmp0(info->unit, "°") == 0 ? 15 : step, "unit",
                     info->kind == NS_PROPERTY_KIND_VECTOR ? NULL : info->unit, "zero-text",
                     self->property == NS_PROPERTY_STEPS ? _("Auto") : NULL, "placeholder-text", "—", NULL);
    ns_connect(entry, "entered", apply, self);
    return entry;
}

static void add_vector(NsPropertyRow *self, const NsPropertyInfo *info)
{
    GtkWidget *fields = g_object_new(GTK_TYPE_BOX, "spacing", 4, "homogeneous", TRUE, NULL);
    for (int i = 0; i < 3; i++) {
        g_autofree char *name = g_strdup_printf("%s %c", _(info->label), 'X' + i);
        self->fields[i] = new_number(self, info);
        gtk_widget_add_css_class(self->fields[i], (const char *[]){"x", "y", "z"}[i]);
        gtk_widget_set_tooltip_text(self->fields[i], name);
        ns_widget_set_accessible_name(self->fields[i], name);
        gtk_box_append(GTK_BOX(fields), self->fields[i]);
    }
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_box_append(GTK_BOX(self), fields);
}

static GtkWidget *new_choices(NsPropertyRow *self, const NsPropertyInfo *info)
{
    GtkStringList *labels = gtk_string_list_new(NULL);
    for (const char *const *label = info->choice_labels; *label; label++)
        gtk_string_list_append(labels, _(*label));
    GtkWidget *choices = gtk_drop_down_new(G_LIST_MODEL(labels), NULL);
    ns_connect(choices, "notify::selected", choice_made, self);
    return choices;
}

NsPropertyRow *ns_property_row_new(NsWorkspace *workspace, NsProperty property)
{
    const NsPropertyInfo *info = ns_property_get_info(property);
    NsPropertyRow *self = g_object_new(NS_TYPE_PROPERTY_ROW, "spacing", 3, "tooltip-text",
                                       info->description ? _(info->description) : NULL, NULL);
    self->workspace = workspace;
    self->property = property;
    if (info->kind == NS_PROPERTY_KIND_FLAG) {
        self->fields[0] = gtk_check_button_new_with_label(_(info->label));
        ns_connect(self->fields[0], "toggled", flag_toggled, self);
        gtk_box_append(GTK_BOX(self), self->fields[0]);
        return self;
    }
    gboolean is_vector = info->kind == NS_PROPERTY_KIND_VECTOR;
    g_autofree char *label = is_vector && info->unit ? g_strdup_printf("%s (%s)", _(info->label), info->unit)
                                                     : g_strdup(_(info->label));
    gtk_box_append(GTK_BOX(self),
                   g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "hexpand", TRUE, NULL));
    if (is_vector) {
        add_vector(self, info);
        return self;
    }
    self->fields[0] =
        info->kind == NS_PROPERTY_KIND_CHOICE ? new_choices(self, info) : new_number(self, info);
    ns_widget_set_accessible_name(self->fields[0], _(info->label));
    gtk_box_append(GTK_BOX(self), self->fields[0]);
    return self;
}

static void show_value(GtkWidget *field, double value)
{
    if (GTK_IS_CHECK_BUTTON(field))
        g_object_set(field, "inconsistent", isnan(value) != 0, "active", value == 1, NULL);
    else if (GTK_IS_DROP_DOWN(field))
        gtk_drop_down_set_selected(GTK_DROP_DOWN(field),
                                   isnan(value) ? GTK_INVALID_LIST_POSITION : (guint)value);
    else
        ns_number_entry_set_value(NS_NUMBER_ENTRY(field), value);
}

void ns_property_row_update(NsPropertyRow *self, const NsSelection *contents)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    gboolean is_flag = ns_property_get_info(self->property)->kind == NS_PROPERTY_KIND_FLAG,
             is_editable = is_flag;
    const NsSelection *ids = is_flag ? contents : ns_document_get_selection(document);
    guint components = ns_property_get_component_count(self->property), count = 0;
    double values[3] = {0};
    for (guint i = 0; i < ids->count; i++) {
        const NsObject *object = ns_level_find_object(ns_document_get_level(document), ids->ids[i]);
        if (!ns_property_applies(self->property, object->shape))
            continue;
        for (guint k = 0; k < components; k++) {
            double value = ns_object_get_property(object, self->property, k);
            values[k] = count == 0 || values[k] == value ? value : NAN;
        }
        is_editable |= !object->locked;
        count++;
    }
    gtk_widget_set_visible(GTK_WIDGET(self), count > 0);
    gtk_widget_set_sensitive(GTK_WIDGET(self), is_editable);
    self->updating = TRUE;
    for (guint k = 0; k < components && count > 0; k++)
        show_value(self->fields[k], values[k]);
    self->updating = FALSE;
}
