#include "panels/outliner-parts.h"

#include "widgets/common.h"

struct _NsOutlinerSelection {
    GObject parent_instance;
    NsOutlinerTree *tree;
    NsWorkspace *workspace;
    NsSelection *told; /* what the view last heard of; NULL if that was a node */
};

enum {
    FEW_ROWS = 8
};

static GType get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return ns_outliner_tree_get_count(NS_OUTLINER_SELECTION(model)->tree);
}

static gpointer get_item(GListModel *model, guint position)
{
    /* The items are blank: a row is looked up by its position. */
    return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static gboolean is_selected(GtkSelectionModel *model, guint position)
{
    NsOutlinerSelection *self = NS_OUTLINER_SELECTION(model);
    const NsOutlinerEntry *row = ns_outliner_tree_get_row(self->tree, position);
    return row &&
           ns_selection_contains(ns_document_get_selection(ns_workspace_get_document(self->workspace)),
                                 row->id) &&
           row->node == ns_workspace_get_node(self->workspace);
}

static NsSelection *ids_of(NsOutlinerSelection *self, const GtkBitset *positions)
{
    GArray *ids = ns_id_array_new();
    GtkBitsetIter iter;
    guint position;
    for (gboolean more = gtk_bitset_iter_init_first(&iter, positions, &position);
         more && ns_outliner_tree_get_row(self->tree, position);
         more = gtk_bitset_iter_next(&iter, &position))
        g_array_append_val(ids, ns_outliner_tree_get_row(self->tree, position)->id);
    return ns_selection_new_take(ids);
}

static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    NsOutlinerSelection *self = NS_OUTLINER_SELECTION(model);
    NsDocument *document = ns_workspace_get_document(self->workspace);
    g_autoptr(NsSelection) wanted = ids_of(self, selected);
    gboolean replaces = gtk_bitset_get_size(mask) >= get_n_items(G_LIST_MODEL(model));
    if (replaces && gtk_bitset_get_size(selected) == 1 && wanted->count == 1) {
        ns_workspace_select_node(
            self->workspace, wanted->ids[0],
            ns_outliner_tree_get_row(self->tree, gtk_bitset_get_minimum(selected))->node);
        return TRUE;
    }
    g_autoptr(NsSelection) masked = ids_of(self, mask);
    g_autoptr(NsSelection) kept = ns_selection_subtract(ns_document_get_selection(document), masked);
    ns_document_select(document, replaces ? g_steal_pointer(&wanted) : ns_selection_union(kept, wanted));
    return TRUE;
}

static void list_model_init(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

static void selection_model_init(GtkSelectionModelInterface *interface)
{
    interface->is_selected = is_selected;
    interface->set_selection = set_selection;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(NsOutlinerSelection, ns_outliner_selection, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, selection_model_init))

static void ns_outliner_selection_finalize(GObject *object)
{
    g_object_unref(NS_OUTLINER_SELECTION(object)->tree);
    g_object_unref(NS_OUTLINER_SELECTION(object)->workspace);
    g_clear_pointer(&NS_OUTLINER_SELECTION(object)->told, ns_selection_unref);
    G_OBJECT_CLASS(ns_outliner_selection_parent_class)->finalize(object);
}

static void ns_outliner_selection_class_init(NsOutlinerSelectionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ns_outliner_selection_finalize;
}

static void ns_outliner_selection_init(NsOutlinerSelection *self)
{
}

static void selection_changed(NsOutlinerSelection *self)
{
    g_autoptr(NsSelection) before = g_steal_pointer(&self->told);
    if (ns_workspace_get_node(self->workspace) == NS_MODEL_NONE)
        self->told = ns_selection_ref(ns_document_get_selection(ns_workspace_get_document(self->workspace)));
    guint count = get_n_items(G_LIST_MODEL(self)), position;
    if (!before || !self->told || before->count + self->told->count > FEW_ROWS) {
        if (count > 0)
            gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, count);
        return;
    }
    g_autoptr(NsSelection) either = ns_selection_union(before, self->told);
    for (guint i = 0; i < either->count; i++)
        if (ns_outliner_tree_find(self->tree, either->ids[i], &position))
            gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), position, 1);
}

/* The view would make new widgets for rows that are replaced. The outliner updates the old ones instead. */
static void rows_changed(NsOutlinerSelection *self, guint position, guint removed, guint added)
{
    guint kept = MIN(removed, added);
    if (removed != added)
        g_list_model_items_changed(G_LIST_MODEL(self), position + kept, removed - kept, added - kept);
    if (kept > 0)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), position, kept);
}

NsOutlinerSelection *ns_outliner_selection_new(NsOutlinerTree *tree, NsWorkspace *workspace)
{
    NsOutlinerSelection *self = g_object_new(NS_TYPE_OUTLINER_SELECTION, NULL);
    self->tree = g_object_ref(tree);
    self->workspace = g_object_ref(workspace);
    ns_connect(tree, "rows-changed", rows_changed, self);
    ns_connect(workspace, "selection-changed", selection_changed, self);
    return self;
}
