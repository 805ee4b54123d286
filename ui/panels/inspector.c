#include "panels/inspector.h"

#include <glib/gi18n.h>

#include "document/edit/objects.h"
#include "model/kinds/check.h"
#include "model/kinds/route.h"
#include "model/shape.h"
#include "panels/inspector-parts.h"
#include "widgets/common.h"

enum {
    LARGE_SELECTION = 1000
};

struct _NsInspector {
    AdwBin parent_instance;
    GtkStack *pages;
    GtkImage *icon;
    GtkEditable *name;
    GtkLabel *count, *passage, *link_kind, *link_facts;
    GtkWidget *walk;
    NsWaypointList *waypoints;
    NsStopList *stops;
    GtkBox *properties, *findings;
    NsMeshSection *mesh;
    NsPrefabSection *prefab;
    NsCustomSection *custom;

    NsWorkspace *workspace;
    GPtrArray *rows;      /* an NsPropertyRow for every property of every kind */
    GHashTable *sections; /* expanders, by their untranslated titles */
    NsId named;           /* the object whose name is in the field */
    gboolean is_update_due;
};

G_DEFINE_FINAL_TYPE(NsInspector, ns_inspector, ADW_TYPE_BIN)

static void ns_inspector_commit_name(NsInspector *self)
{
    g_autofree char *typed = ns_entry_take_typing(self->name);
    GError *error = NULL;
    if (typed && self->named)
        ns_edit_rename(ns_workspace_get_document(self->workspace), self->named, typed, &error);
    ns_workspace_report(self->workspace, error);
}

void ns_inspector_commit(NsInspector *self)
{
    ns_inspector_commit_name(self);
    for (guint i = 0; i < self->rows->len; i++)
        ns_property_row_commit(self->rows->pdata[i]);
    ns_custom_section_commit(self->custom);
}

static void name_entered(NsInspector *self)
{
    ns_inspector_commit_name(self);
    ns_widget_return_keys(self);
}

static gboolean name_key_pressed(NsInspector *self, guint key)
{
    if (key != GDK_KEY_Escape)
        return GDK_EVENT_PROPAGATE;
    g_free(ns_entry_take_typing(self->name));
    ns_widget_return_keys(self);
    return GDK_EVENT_STOP;
}

/* NULL unless it is a check that has been run. `object` may be NULL. */
static const NsProblem *find_outcome(NsInspector *self, const NsObject *object)
{
    const NsReport *report = ns_live_report_get(ns_workspace_get_report(self->workspace));
    return report && object && ns_as_check(object) ? ns_report_find_check(report, object->id) : NULL;
}

static void walk_clicked(NsInspector *self)
{
    const NsProblem *outcome =
        find_outcome(self, ns_edit_get_single(ns_workspace_get_document(self->workspace)));
    g_autoptr(GPtrArray) items = outcome && outcome->walkthrough
                                     ? ns_walkthrough_make_items(outcome->walkthrough, outcome->item)
                                     : NULL;
    if (items)
        ns_playback_play_with(ns_workspace_get_playback(self->workspace), items);
}

static gboolean has_softlock(const NsReport *report, const NsObject *check)
{
    for (guint i = 0; i < report->problems->len; i++) {
        const NsProblem *problem = report->problems->pdata[i];
        if (problem->kind == NS_PROBLEM_SOFTLOCK && problem->item && problem->item->id == check->id)
            return TRUE;
    }
    return FALSE;
}

static char *describe_check(NsInspector *self, const NsObject *check, gboolean *passes)
{
    NsLiveReport *live = ns_workspace_get_report(self->workspace);
    const NsProblem *outcome = find_outcome(self, check);
    if (ns_live_report_get_state(live) == NS_REPORT_NEEDS_BAKE)
        return g_strdup(_("Bake to run this check"));
    if (!outcome)
        return g_strdup(_("Not run yet"));
    *passes = outcome->kind == NS_PROBLEM_NONE;
    if (*passes && has_softlock(ns_live_report_get(live), check))
        return g_strdup_printf(_("Passes, but Problems lists a softlock on the way. %s"), outcome->detail);
    return g_strdup_printf(*passes ? _("Passes. %s") : _("Fails. %s"), outcome->detail);
}

static void show_passage(NsInspector *self, const NsObject *object)
{
    NavSettings agent = ns_workspace_get_settings(self->workspace);
    gboolean is_passable = TRUE;
    g_autofree char *text = object ? ns_object_describe_passage(object, &agent, &is_passable) : NULL;
    if (object && ns_as_check(object))
        text = describe_check(self, object, &is_passable);
    else if (object && !text)
        text = ns_markup_preview_describe(ns_workspace_get_markup(self->workspace), object, &is_passable);
    gtk_widget_set_visible(GTK_WIDGET(self->passage), text != NULL);
    const NsProblem *outcome = find_outcome(self, object);
    gtk_widget_set_visible(self->walk, outcome && outcome->walkthrough);
    gtk_label_set_text(self->passage, text ? text : "");
    ns_widget_toggle_class(self->passage, "error", !is_passable);
}

static void show_outcome(NsInspector *self)
{
    const NsObject *single = ns_edit_get_single(ns_workspace_get_document(self->workspace));
    if (single && (ns_as_check(single) || ns_as_route(single)))
        show_passage(self, single);
}

static void show_generated_link(NsInspector *self)
{
    const NavLink *link = ns_toolbox_get_generated_link(ns_workspace_get_toolbox(self->workspace));
    if (ns_document_get_selection(ns_workspace_get_document(self->workspace))->count > 0)
        return;
    gtk_stack_set_visible_child_name(self->pages, link ? "generated" : "nothing");
    if (!link)
        return;
    NavVec3 run = ns_vec3_sub(ns_vec3_lerp(link->end[0], link->end[1], 0.5),
                              ns_vec3_lerp(link->start[0], link->start[1], 0.5));
    g_autofree char *facts =
        g_strdup_printf(run.y < 0 ? _("%s, %.2f m wide\n%.2f m across and %.2f m down")
                                  : _("%s, %.2f m wide\n%.2f m across and %.2f m up"),
                        link->flags & NAV_LINK_ONE_WAY ? _("One-way") : _("Bidirectional"),
                        ns_vec3_distance(link->start[0], link->start[1]), hypot(run.x, run.z), fabs(run.y));
    gtk_label_set_text(self->link_kind, link->kind == NAV_LINK_DROP     ? _("Generated Drop")
                                        : link->kind == NAV_LINK_VAULT  ? _("Generated Vault")
                                        : link->flags & NAV_LINK_MANTLE ? _("Generated Mantle")
                                                                        : _("Generated Jump"));
    gtk_label_set_text(self->link_facts, facts);
}

static void show_heading(NsInspector *self, const NsObject *single, guint count)
{
    uint32_t node = ns_workspace_get_node(self->workspace);
    gboolean has_name = single && node == NS_MODEL_NONE;
    g_autofree char *text = !single || node == NS_MODEL_NONE
                                ? g_strdup_printf(ngettext("%'u object", "%'u objects", count), count)
                                : g_strdup(ns_mesh_file_get_node_path(single->mesh, node));
    gtk_label_set_text(self->count, text);
    gtk_widget_set_visible(GTK_WIDGET(self->count), !has_name);
    gtk_widget_set_visible(GTK_WIDGET(self->name), has_name);
    gtk_image_set_from_icon_name(self->icon, single ? ns_object_get_icon(single)
                                                    : ns_shape_get_info(NS_SHAPE_GROUP)->icon);
    ns_widget_set_tooltip(self->icon, single ? ns_get_label(single->kind, single->shape) : NULL);
}

static void hide_if_empty(gpointer title, gpointer section, gpointer user)
{
    GtkWidget *row = gtk_widget_get_first_child(gtk_expander_get_child(section));
    while (row && !gtk_widget_get_visible(row))
        row = gtk_widget_get_next_sibling(row);
    gtk_widget_set_visible(section, row != NULL);
}

static void update(NsInspector *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    NsDocument *document = ns_workspace_get_document(self->workspace);
    const NsObject *single = ns_edit_get_single(document);
    guint count = ns_document_get_selection(document)->count;
    if (count > 0)
        gtk_stack_set_visible_child_name(self->pages, "selection");
    show_generated_link(self);
    NsId id = single ? single->id : 0;
    ns_entry_show(self->name, single ? single->name : "", id != self->named);
    self->named = id;

    show_heading(self, single, count);
    g_auto(NsInspected) inspected = ns_inspected_list(document);
    for (guint i = 0; i < self->rows->len; i++)
        ns_property_row_update(self->rows->pdata[i], &inspected);
    g_hash_table_foreach(self->sections, hide_if_empty, NULL);
    show_passage(self, single);
    ns_prefab_section_update(self->prefab, ns_document_get_level(document), single);
    ns_mesh_section_update(self->mesh, self->workspace, single);
    ns_stop_list_update(self->stops, self->workspace, single);
    ns_waypoint_list_update(self->waypoints, self->workspace, single);
    ns_custom_section_update(self->custom, self->workspace);
    gtk_editable_set_editable(self->name, !ns_document_is_read_only(document));
}

static gboolean update_when_idle(gpointer inspector)
{
    NS_INSPECTOR(inspector)->is_update_due = FALSE;
    update(inspector);
    return G_SOURCE_REMOVE;
}

/* One edit may ask several times, and each would go through all of a large selection. */
static void follow_change(NsInspector *self)
{
    g_autoptr(NsSelection) contents = ns_edit_get_contents(ns_workspace_get_document(self->workspace));
    if (contents->count < LARGE_SELECTION) {
        update(self);
    } else if (!self->is_update_due) {
        self->is_update_due = TRUE;
        g_idle_add_full(G_PRIORITY_HIGH_IDLE, update_when_idle, g_object_ref(self), g_object_unref);
    }
}

static void ns_inspector_finalize(GObject *object)
{
    g_ptr_array_unref(NS_INSPECTOR(object)->rows);
    g_hash_table_unref(NS_INSPECTOR(object)->sections);
    G_OBJECT_CLASS(ns_inspector_parent_class)->finalize(object);
}

static void ns_inspector_class_init(NsInspectorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ns_inspector_finalize;
    g_type_ensure(NS_TYPE_CUSTOM_SECTION);
    g_type_ensure(NS_TYPE_MESH_SECTION);
    g_type_ensure(NS_TYPE_PREFAB_SECTION);
    g_type_ensure(NS_TYPE_WAYPOINT_LIST);
    g_type_ensure(NS_TYPE_STOP_LIST);
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/inspector.ui");
    gtk_widget_class_bind_template_child(widget_class, NsInspector, pages);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, icon);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, name);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, count);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, passage);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, walk);
    gtk_widget_class_bind_template_callback(widget_class, walk_clicked);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, findings);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, properties);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, mesh);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, prefab);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, custom);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, waypoints);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, stops);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, link_kind);
    gtk_widget_class_bind_template_child(widget_class, NsInspector, link_facts);
    gtk_widget_class_bind_template_callback(widget_class, name_entered);
    gtk_widget_class_bind_template_callback(widget_class, name_key_pressed);
    gtk_widget_class_bind_template_callback(widget_class, ns_inspector_commit_name);
}

static void ns_inspector_init(NsInspector *self)
{
    self->rows = g_ptr_array_new();
    self->sections = g_hash_table_new(g_str_hash, g_str_equal);
    gtk_widget_init_template(GTK_WIDGET(self));
    ns_entry_show(self->name, "", TRUE);
}

static GtkBox *box_for(NsInspector *self, const char *title)
{
    if (!title)
        return self->properties;
    if (!g_hash_table_contains(self->sections, title)) {
        GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 5,
                                      "margin-top", 4, NULL);
        GtkWidget *section = g_object_new(GTK_TYPE_EXPANDER, "label", _(title), "child", box, NULL);
        g_hash_table_insert(self->sections, (char *)title, section);
        gtk_box_append(self->properties, section);
    }
    return GTK_BOX(gtk_expander_get_child(g_hash_table_lookup(self->sections, title)));
}

void ns_inspector_bind(NsInspector *self, NsWorkspace *workspace)
{
    self->workspace = workspace;
    gtk_box_append(self->findings, ns_play_section_new(workspace));
    g_autoptr(GPtrArray) properties = ns_list_all_properties();
    for (guint i = 0; i < properties->len; i++) {
        const NsProperty *property = properties->pdata[i];
        NsPropertyRow *row = ns_property_row_new(workspace, property);
        g_ptr_array_add(self->rows, row);
        gtk_box_append(box_for(self, property->section), GTK_WIDGET(row));
    }
    ns_connect(workspace, "level-changed", follow_change, self);
    ns_connect(workspace, "selection-changed", follow_change, self);
    ns_connect(workspace, "mesh-changed", follow_change, self);
    ns_connect(ns_workspace_get_toolbox(workspace), "changed", show_generated_link, self);
    ns_connect(ns_workspace_get_report(workspace), "changed", show_outcome, self);
    ns_connect(ns_workspace_get_markup(workspace), "walked", show_outcome, self);
    g_signal_connect_after(self, "map", G_CALLBACK(follow_change), NULL);
}

void ns_inspector_focus_name(NsInspector *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->name));
}
