#include "panels/outliner.h"

#include <adwaita.h>

#include "document/edit/objects.h"
#include "panels/outliner-parts.h"
#include "widgets/common.h"

/* A far jump rebinds every row, which should not hold up the edit or each step of a held undo. */
#define REVEAL_DELAY_MS 80

struct _NsOutliner {
    GtkBox parent_instance;
    GtkEditable *search;
    GtkListView *list;
    GtkWidget *menu;

    NsWorkspace *workspace;
    NsOutlinerTree *tree;
    GHashTable *bound_items;
    guint reveal_source;
};

G_DEFINE_FINAL_TYPE(NsOutliner, ns_outliner, GTK_TYPE_BOX)

static void set_up_row(NsOutliner *self, GtkListItem *item)
{
    gtk_list_item_set_child(item, adw_bin_new());
}

static void bind_row(NsOutliner *self, GtkListItem *item)
{
    g_hash_table_add(self->bound_items, item);
}

static void unbind_row(NsOutliner *self, GtkListItem *item)
{
    g_hash_table_remove(self->bound_items, item);
    adw_bin_set_child(ADW_BIN(gtk_list_item_get_child(item)), NULL);
}

static gboolean is_in_sight(NsOutliner *self, GtkWidget *holder)
{
    graphene_rect_t bounds;
    return gtk_widget_get_mapped(holder) &&
           gtk_widget_compute_bounds(holder, GTK_WIDGET(self->list), &bounds) &&
           bounds.origin.y + 2 * bounds.size.height > 0 &&
           bounds.origin.y - bounds.size.height < (float)gtk_widget_get_height(GTK_WIDGET(self->list));
}

/* The list keeps some 200 rows, and making them all takes many frames. So each is empty until a layout has
 * put it in sight, and that frame then lays it out again. */
static void fill_rows_in_sight(NsOutliner *self)
{
    GHashTableIter iter;
    gpointer item;
    g_hash_table_iter_init(&iter, self->bound_items);
    while (g_hash_table_iter_next(&iter, &item, NULL)) {
        GtkWidget *holder = gtk_list_item_get_child(item);
        if (adw_bin_get_child(ADW_BIN(holder)) || !is_in_sight(self, holder))
            continue;
        NsOutlinerRow *row = ns_outliner_row_new(self->tree, self->workspace, item);
        ns_outliner_row_update(row);
        adw_bin_set_child(ADW_BIN(holder), GTK_WIDGET(row));
    }
}

static gboolean looks_the_same(const NsObject *before, const NsObject *after, gpointer user)
{
    return !before || !after ||
           (g_str_equal(before->name, after->name) && before->hidden == after->hidden &&
            before->locked == after->locked && before->mesh == after->mesh && before->rules == after->rules &&
            (!after->mesh || before->is_static == after->is_static));
}

static void update_rows(NsOutliner *self)
{
    GHashTableIter iter;
    gpointer item;
    g_hash_table_iter_init(&iter, self->bound_items);
    while (g_hash_table_iter_next(&iter, &item, NULL)) {
        GtkWidget *row = adw_bin_get_child(ADW_BIN(gtk_list_item_get_child(item)));
        if (row)
            ns_outliner_row_update(NS_OUTLINER_ROW(row));
    }
}

static void level_changed(NsOutliner *self, const NsLevel *before, const NsLevel *after)
{
    if (!ns_level_match_objects(before, after, looks_the_same, NULL))
        update_rows(self);
}

static void rows_changed(NsOutliner *self, guint position, guint removed, guint added)
{
    if (removed > 0 && added > 0)
        update_rows(self);
}

static void scroll_to(NsOutliner *self, guint position)
{
    if (position < ns_outliner_tree_get_count(self->tree))
        gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", position);
}

static void opened(NsOutliner *self)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    ns_outliner_tree_set_document(self->tree, document);
    gtk_editable_set_text(self->search, "");
    scroll_to(self, 0);
    /* After the tree's own handler, so that the rows are where they will stay. */
    ns_connect(document, "changed", level_changed, self);
}

static gboolean reveal_selection(gpointer user)
{
    NsOutliner *self = user;
    const NsObject *object = ns_edit_get_single(ns_workspace_get_document(self->workspace));
    guint position;
    self->reveal_source = 0;
    if (object && gtk_widget_get_mapped(GTK_WIDGET(self))) {
        uint32_t node = ns_workspace_get_node(self->workspace);
        ns_outliner_tree_reveal(self->tree, object->id);
        if (node == NS_MODEL_NONE ? ns_outliner_tree_find(self->tree, object->id, &position)
                                  : ns_outliner_tree_reveal_node(self->tree, object->id, node, &position))
            scroll_to(self, position);
    }
    return G_SOURCE_REMOVE;
}

static void selection_changed(NsOutliner *self)
{
    g_clear_handle_id(&self->reveal_source, g_source_remove);
    self->reveal_source = g_timeout_add(REVEAL_DELAY_MS, reveal_selection, self);
}

static void search_changed(NsOutliner *self)
{
    ns_outliner_tree_set_search(self->tree, gtk_editable_get_text(self->search));
    if (*gtk_editable_get_text(self->search))
        scroll_to(self, 0);
}

/* A row with others under it is listed only to lead to them. */
static void search_entered(NsOutliner *self)
{
    ns_widget_return_keys(self);
    if (!*gtk_editable_get_text(self->search))
        return;
    search_changed(self);
    GArray *ids = ns_id_array_new();
    const NsOutlinerEntry *row;
    for (guint i = 0; (row = ns_outliner_tree_get_row(self->tree, i)); i++) {
        const NsOutlinerEntry *next = ns_outliner_tree_get_row(self->tree, i + 1);
        if (!next || next->depth <= row->depth)
            g_array_append_val(ids, row->id);
    }
    ns_document_select(ns_workspace_get_document(self->workspace), ns_selection_new_take(ids));
}

static void search_stopped(NsOutliner *self)
{
    gtk_editable_set_text(self->search, "");
    ns_widget_return_keys(self);
}

static void row_activated(NsOutliner *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.frame", NULL);
}

static void right_clicked(NsOutliner *self, int presses, double x, double y, GtkGesture *gesture)
{
    GtkWidget *under = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    if (!under || !gtk_widget_get_ancestor(under, GTK_TYPE_LIST_VIEW))
        return;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    GtkWidget *row = gtk_widget_get_ancestor(under, NS_TYPE_OUTLINER_ROW);
    if (row)
        ns_outliner_row_claim_selection(NS_OUTLINER_ROW(row));
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void ns_outliner_realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(ns_outliner_parent_class)->realize(widget);
    g_signal_connect_object(gtk_widget_get_frame_clock(widget), "layout", G_CALLBACK(fill_rows_in_sight),
                            widget, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void ns_outliner_unrealize(GtkWidget *widget)
{
    g_signal_handlers_disconnect_by_data(gtk_widget_get_frame_clock(widget), widget);
    GTK_WIDGET_CLASS(ns_outliner_parent_class)->unrealize(widget);
}

static void ns_outliner_finalize(GObject *object)
{
    NsOutliner *self = NS_OUTLINER(object);
    g_clear_handle_id(&self->reveal_source, g_source_remove);
    g_hash_table_unref(self->bound_items);
    g_object_unref(self->tree);
    g_clear_object(&self->workspace);
    G_OBJECT_CLASS(ns_outliner_parent_class)->finalize(object);
}

static void ns_outliner_class_init(NsOutlinerClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ns_outliner_finalize;
    widget_class->realize = ns_outliner_realize;
    widget_class->unrealize = ns_outliner_unrealize;
    gtk_widget_class_set_css_name(widget_class, "outliner");
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/outliner.ui");
    gtk_widget_class_bind_template_child(widget_class, NsOutliner, search);
    gtk_widget_class_bind_template_child(widget_class, NsOutliner, list);
    gtk_widget_class_bind_template_child(widget_class, NsOutliner, menu);
    gtk_widget_class_bind_template_callback(widget_class, search_changed);
    gtk_widget_class_bind_template_callback(widget_class, search_entered);
    gtk_widget_class_bind_template_callback(widget_class, search_stopped);
    gtk_widget_class_bind_template_callback(widget_class, row_activated);
    gtk_widget_class_bind_template_callback(widget_class, right_clicked);
}

static void ns_outliner_init(NsOutliner *self)
{
    self->tree = ns_outliner_tree_new();
    self->bound_items = g_hash_table_new(NULL, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
}

void ns_outliner_bind(NsOutliner *self, NsWorkspace *workspace, GMenuModel *menu)
{
    self->workspace = g_object_ref(workspace);
    gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(self->menu), menu);
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    ns_connect(factory, "setup", set_up_row, self);
    ns_connect(factory, "bind", bind_row, self);
    ns_connect(factory, "unbind", unbind_row, self);
    gtk_list_view_set_factory(self->list, factory);
    g_autoptr(NsOutlinerSelection) rows = ns_outliner_selection_new(self->tree, workspace);
    gtk_list_view_set_model(self->list, GTK_SELECTION_MODEL(rows));
    ns_connect(self->tree, "rows-changed", rows_changed, self);
    ns_connect(workspace, "opened", opened, self);
    ns_connect(workspace, "selection-changed", selection_changed, self);
    opened(self);
}

void ns_outliner_focus_search(NsOutliner *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}
