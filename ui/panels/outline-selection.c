#include "panels/outline-selection.h"

#include "widgets/common.h"

struct _NsOutlineSelection {
    GObject parent_instance;
    NsOutline *outline;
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
    return g_list_model_get_n_items(G_LIST_MODEL(NS_OUTLINE_SELECTION(model)->outline));
}

static gpointer get_item(GListModel *model, guint position)
{
    return g_list_model_get_item(G_LIST_MODEL(NS_OUTLINE_SELECTION(model)->outline), position);
}

static gboolean is_selected(GtkSelectionModel *model, guint position)
{
    NsOutlineSelection *self = NS_OUTLINE_SELECTION(model);
    const NsOutlineRow *row = ns_outline_get_row(self->outline, position);
    return row &&
           ns_selection_contains(ns_document_get_selection(ns_workspace_get_document(self->workspace)),
                                 row->id) &&
           row->node == ns_workspace_get_node(self->workspace);
}

static NsSelection *ids_of(NsOutlineSelection *self, const GtkBitset *positions)
{
    GArray *ids = ns_id_array_new();
    GtkBitsetIter iter;
    guint position;
    for (gboolean more = gtk_bitset_iter_init_first(&iter, positions, &position);
         more && ns_outline_get_row(self->outline, position); more = gtk_bitset_iter_next(&iter, &position))
        g_array_append_val(ids, ns_outline_get_row(self->outline, position)->id);
    return ns_selection_new_take(ids);
}

static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    NsOutlineSelection *self = NS_OUTLINE_SELECTION(model);
    NsDocument *document = ns_workspace_get_document(self->workspace);
    g_autoptr(NsSelection) wanted = ids_of(self, selected);
    gboolean replaces = gtk_bitset_get_size(mask) >= get_n_items(G_LIST_MODEL(model));
    if (replaces && gtk_bitset_get_size(selected) == 1 && wanted->count == 1) {
        ns_workspace_select_node(self->workspace, wanted->ids[0],
                                 ns_outline_get_row(self->outline, gtk_bitset_get_minimum(selected))->node);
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

G_DEFINE_FINAL_TYPE_WITH_CODE(NsOutlineSelection, ns_outline_selection, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, selection_model_init))

static void ns_outline_selection_finalize(GObject *object)
{
    g_object_unref(NS_OUTLINE_SELECTION(object)->outline);
    g_object_unref(NS_OUTLINE_SELECTION(object)->workspace);
    g_clear_pointer(&NS_OUTLINE_SELECTION(object)->told, ns_selection_unref);
    G_OBJECT_CLASS(ns_outline_selection_parent_class)->finalize(object);
}

static void ns_outline_selection_class_init(NsOutlineSelectionClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ns_outline_selection_finalize;
}

static void ns_outline_selection_init(NsOutlineSelection *self)
{
}

static void selection_changed(NsOutlineSelection *self)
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
        if (ns_outline_find(self->outline, either->ids[i], &position))
            gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), position, 1);
}

NsOutlineSelection *ns_outline_selection_new(NsOutline *outline, NsWorkspace *workspace)
{
    NsOutlineSelection *self = g_object_new(NS_TYPE_OUTLINE_SELECTION, NULL);
    self->outline = g_object_ref(outline);
    self->workspace = g_object_ref(workspace);
    ns_connect(outline, "items-changed", g_list_model_items_changed, self);
    ns_connect(workspace, "selection-changed", selection_changed, self);
    return self;
}
