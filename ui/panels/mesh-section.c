#include "base/servers.h"
#include "panels/inspector-parts.h"

#include <glib/gi18n.h>

#include "document/edit/objects.h"
#include "model/kinds/object.h"
#include "model/omissions.h"
#include "widgets/common.h"

#define RULE_INDEX "ns-rule-index"

struct _NsMeshSection {
    GtkBox parent_instance;
    GtkLabel *file, *summary;
    GtkBox *scene_row, *rules;
    GtkDropDown *scene, *new_kind;
    GtkEditable *new_match;

    NsWorkspace *workspace;
    NsObject *listed; /* whose rules are on show */
    NsLevel *areas;   /* and whose areas */
    gboolean is_updating;
};

G_DEFINE_FINAL_TYPE(NsMeshSection, ns_mesh_section, GTK_TYPE_BOX)

static NsDocument *document_of(NsMeshSection *self)
{
    return ns_workspace_get_document(self->workspace);
}

static void change_rule(NsMeshSection *self, gpointer control, const NsProperty *property, double value)
{
    NsObject *object = ns_object_copy(ns_edit_get_single(document_of(self)));
    const NsNodeRule *rule =
        ns_object_get_rule(self->listed, GPOINTER_TO_UINT(g_object_get_data(control, RULE_INDEX)));
    ns_object_set_rule(object, rule->kind, rule->match, property, value);
    /* A new rule leaves its parts out of the bake, where an area would mean nothing. */
    if (property == &ns_property_area &&
        rule->overrides.given == 1U << ns_node_property_get_index(&ns_property_static) &&
        ns_overrides_get(&rule->overrides, &ns_property_static) == 0)
        ns_object_set_rule(object, rule->kind, rule->match, &ns_property_static, NAN);
    ns_edit_replace(document_of(self), _("Change Rule"), object);
}

static void rule_toggled(NsMeshSection *self, GtkCheckButton *button)
{
    change_rule(self, button, &ns_property_static, gtk_check_button_get_active(button));
}

static void area_chosen(NsMeshSection *self, GParamSpec *spec, GtkDropDown *choices)
{
    g_autoptr(GtkDropDown) kept = g_object_ref(choices);
    const NsArea *area = ns_level_get_area_at(self->areas, gtk_drop_down_get_selected(kept) - 1);
    change_rule(self, kept, &ns_property_area, area ? (double)area->id : NAN);
}

static GtkWidget *new_area_choices(NsMeshSection *self, const NsOverrides *overrides)
{
    GtkWidget *choices = ns_name_drop_down_new(_("Area"));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, _("Same Area"));
    for (guint i = 0; i < ns_level_get_area_count(self->areas); i++)
        g_ptr_array_add(names, (char *)ns_level_get_area_at(self->areas, i)->name);
    ns_name_drop_down_set_names(choices, names);
    if (ns_overrides_has(overrides, &ns_property_area))
        gtk_drop_down_set_selected(
            GTK_DROP_DOWN(choices),
            1 + ns_level_get_area_index(self->areas, (guint)ns_overrides_get(overrides, &ns_property_area)));
    gtk_widget_set_hexpand(choices, TRUE);
    ns_connect(choices, "notify::selected", area_chosen, self);
    return choices;
}

static void rule_removed(NsMeshSection *self, GObject *button)
{
    NsObject *object = ns_object_copy(ns_edit_get_single(document_of(self)));
    ns_object_remove_rule(object, GPOINTER_TO_UINT(g_object_get_data(button, RULE_INDEX)));
    ns_edit_replace(document_of(self), _("Remove Rule"), object);
}

static void rule_added(NsMeshSection *self)
{
    g_autofree char *match = g_strstrip(g_strdup(gtk_editable_get_text(self->new_match)));
    ns_widget_return_keys(self);
    if (!*match)
        return;
    NsObject *object = ns_object_copy(ns_edit_get_single(document_of(self)));
    ns_object_set_rule(object, gtk_drop_down_get_selected(self->new_kind), match, &ns_property_static,
                       !object->is_static);
    GError *error = NULL;
    if (!ns_object_check(object, &error)) {
        ns_workspace_report(self->workspace, error);
        ns_object_unref(object);
        return;
    }
    gtk_editable_set_text(self->new_match, "");
    ns_edit_replace(document_of(self), _("Add Rule"), object);
}

static GtkWidget *add_control(NsMeshSection *self, GtkWidget *row, GtkWidget *control, const char *name,
                              guint index)
{
    g_object_set_data(G_OBJECT(control), RULE_INDEX, GUINT_TO_POINTER(index));
    g_object_set(control, "tooltip-text", name, "valign", GTK_ALIGN_CENTER, NULL);
    ns_widget_set_accessible_name(control, name);
    gtk_box_append(GTK_BOX(row), control);
    return control;
}

static GtkWidget *row_for_rule(NsMeshSection *self, const NsObject *object, guint index)
{
    const NsNodeRule *rule = ns_object_get_rule(object, index);
    const char *const kinds[NS_RULE_KIND_COUNT] = {_("Name"), _("Material"), _("Node")};
    gboolean is_orphan = object->mesh && ns_object_is_rule_orphaned(object, index);
    gboolean hides = ns_overrides_has(&rule->overrides, &ns_property_hidden) &&
                     ns_overrides_get(&rule->overrides, &ns_property_hidden) != 0;
    g_autofree char *text = g_strdup_printf("%s: %s%s", kinds[rule->kind], rule->match,
                                            is_orphan ? _(" (matches nothing)")
                                            : hides   ? _(" (hidden)")
                                                      : "");
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, "wrap",
                                    TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
    ns_widget_toggle_class(label, "warning", is_orphan);
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Static"), "active",
                                    ns_overrides_has(&rule->overrides, &ns_property_static)
                                        ? ns_overrides_get(&rule->overrides, &ns_property_static) == 1
                                        : object->is_static,
                                    NULL);
    ns_connect(add_control(self, row, check, _("Navigation Static"), index), "toggled", rule_toggled, self);
    add_control(self, row, new_area_choices(self, &rule->overrides), _("Area"), index);
    GtkWidget *remove =
        g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame", FALSE, NULL);
    ns_connect(add_control(self, row, remove, _("Remove Rule"), index), "clicked", rule_removed, self);
    return ns_box_new(GTK_ORIENTATION_VERTICAL, 2, label, row, NULL);
}

static void list_rules(NsMeshSection *self, const NsObject *object)
{
    g_autoptr(NsObject) before = self->listed;
    self->listed = (NsObject *)ns_object_ref(object);
    g_autoptr(NsLevel) old_areas = self->areas;
    self->areas = ns_level_ref(ns_workspace_get_level(self->workspace));
    if (before && ns_level_areas_equal(old_areas, self->areas) && before->is_static == object->is_static &&
        before->rules == object->rules && before->mesh == object->mesh)
        return;
    for (GtkWidget *row; (row = gtk_widget_get_first_child(GTK_WIDGET(self->rules)));)
        gtk_box_remove(self->rules, row);
    for (guint i = 0; ns_object_get_rule(object, i); i++)
        gtk_box_append(self->rules, row_for_rule(self, object, i));
}

static void scene_chosen(NsMeshSection *self)
{
    if (self->is_updating)
        return;
    NsObject *object = ns_object_copy(ns_edit_get_single(document_of(self)));
    guint row = gtk_drop_down_get_selected(self->scene);
    const NsModel *model = ns_mesh_file_get_model(object->mesh);
    gboolean is_scene = row > 0 && row <= model->scene_count;
    ns_object_set_scene(object, is_scene ? ns_model_get_scene(model, row - 1)->name : NULL);
    ns_edit_replace(document_of(self), _("Choose Scene"), object);
}

/* The rows are no choice, the file's scenes, and a chosen one that the file no longer has. */
static void list_scenes(NsMeshSection *self, const NsObject *object)
{
    const NsModel *model = object->mesh ? ns_mesh_file_get_model(object->mesh) : NULL;
    gboolean has_choice = model && (object->scene || model->scene_count > 1);
    gtk_widget_set_visible(GTK_WIDGET(self->scene_row), has_choice);
    if (!has_choice)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(names, g_strdup(_("Not Chosen")));
    for (uint32_t i = 0; i < model->scene_count; i++)
        g_ptr_array_add(names, g_strdup(ns_model_get_scene(model, i)->name));
    uint32_t scene = ns_model_find_scene(model, object->scene);
    guint row = scene == NS_MODEL_NONE ? 0 : scene + 1;
    if (object->scene && scene == NS_MODEL_NONE) {
        row = names->len;
        g_ptr_array_add(names, g_strdup_printf(_("%s (missing)"), object->scene));
    }
    self->is_updating = TRUE;
    ns_name_drop_down_set_names(self->scene, names);
    gtk_drop_down_set_selected(self->scene, row);
    self->is_updating = FALSE;
}

static gulong count_hidden_nodes(const NsObject *object)
{
    const NsModel *model = ns_mesh_file_get_model(object->mesh);
    g_autoptr(NsNodeValues) values = ns_node_values_new(object);
    gulong count = 0;
    for (uint32_t i = 0; i < model->node_count; i++)
        count += ns_model_get_node(model, i)->mesh != NS_MODEL_NONE && ns_node_values_is_hidden(values, i);
    return count;
}

static char *summarise(const NsObject *object)
{
    if (!object->mesh)
        return g_strdup(_("The file is missing or cannot be read"));
    const NsModel *model = ns_mesh_file_get_model(object->mesh);
    NavVec3 size = ns_bounds_size(object->bounds);
    gulong triangles = model->triangle_count, skipped = model->skipped_count;
    gulong hidden = count_hidden_nodes(object);
    GString *text = g_string_new(NULL);
    g_string_printf(
        text,
        ngettext("%'lu triangle\n%.4g × %.4g × %.4g m", "%'lu triangles\n%.4g × %.4g × %.4g m", triangles),
        triangles, size.x, size.y, size.z);
    if (hidden > 0)
        g_string_append_printf(
            text,
            ngettext("\n%'lu hidden node is left out. Tick it in the outliner to bake it",
                     "\n%'lu hidden nodes are left out. Tick one in the outliner to bake it", hidden),
            hidden);
    g_auto(GStrv) notes = ns_object_describe_import(object);
    for (char **note = notes; *note; note++)
        g_string_append_printf(text, "\n\n%s", *note);
    if (skipped > 0)
        g_string_append_printf(text,
                               ngettext("\n%'lu degenerate triangle is left out",
                                        "\n%'lu degenerate triangles are left out", skipped),
                               skipped);
    return g_string_free(text, FALSE);
}

void ns_mesh_section_update(NsMeshSection *self, NsWorkspace *workspace, const NsObject *object)
{
    self->workspace = workspace;
    gtk_widget_set_visible(GTK_WIDGET(self), object && object->mesh_path);
    if (!object || !object->mesh_path)
        return;
    g_autofree char *name = g_filename_display_basename(object->mesh_path);
    g_autofree char *path = ns_path_get_display_name(object->mesh_path);
    g_autofree char *summary = summarise(object);
    gtk_label_set_text(self->file, name);
    ns_widget_set_tooltip(self->file, path);
    gtk_label_set_text(self->summary, summary);
    ns_widget_toggle_class(self->summary, "warning", !object->mesh);

    list_scenes(self, object);
    list_rules(self, object);
}

static void ns_mesh_section_finalize(GObject *object)
{
    g_clear_pointer(&NS_MESH_SECTION(object)->listed, ns_object_unref);
    g_clear_pointer(&NS_MESH_SECTION(object)->areas, ns_level_unref);
    G_OBJECT_CLASS(ns_mesh_section_parent_class)->finalize(object);
}

static void ns_mesh_section_class_init(NsMeshSectionClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ns_mesh_section_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/mesh-section.ui");
    gtk_widget_class_bind_template_child(widget_class, NsMeshSection, file);
    gtk_widget_class_bind_template_child(widget_class, NsMeshSection, summary);
    gtk_widget_class_bind_template_child(widget_class, NsMeshSection, rules);
    gtk_widget_class_bind_template_child(widget_class, NsMeshSection, scene_row);
    gtk_widget_class_bind_template_child(widget_class, NsMeshSection, new_kind);
    gtk_widget_class_bind_template_child(widget_class, NsMeshSection, new_match);

    gtk_widget_class_bind_template_callback(widget_class, rule_added);
}

static void ns_mesh_section_init(NsMeshSection *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->scene = GTK_DROP_DOWN(ns_name_drop_down_new(_("Scene")));
    gtk_widget_set_hexpand(GTK_WIDGET(self->scene), TRUE);
    gtk_box_append(self->scene_row, GTK_WIDGET(self->scene));
    ns_connect(self->scene, "notify::selected", scene_chosen, self);
}
