#include "document/outliner-rows.h"

#include "file/level-file.h"

/* More changes than this are quicker to list afresh. */
enum {
    FEW_CHANGES = 32
};

struct _NsOutlinerTree {
    GObject parent_instance;
    NsDocument *document;
    GArray *rows;
    GHashTable *toggled; /* rows that are not as they start, by row_key() */
    char *search;        /* folded; NULL for none */
};

G_DEFINE_FINAL_TYPE(NsOutlinerTree, ns_outliner_tree, G_TYPE_OBJECT)

static guint changed_signal;

static gint64 row_key(NsId id, uint32_t node)
{
    return (gint64)((guint64)id << 32 | node);
}

static gboolean is_open(NsOutlinerTree *self, const NsObject *object, uint32_t node)
{
    gint64 key = row_key(object->id, node);
    return self->search || (object->shape == NS_SHAPE_GROUP) != g_hash_table_contains(self->toggled, &key);
}

static void flip(NsOutlinerTree *self, NsId id, uint32_t node)
{
    gint64 key = row_key(id, node);
    if (!g_hash_table_remove(self->toggled, &key))
        g_hash_table_add(self->toggled, g_memdup2(&key, sizeof key));
}

static char *fold(const char *text)
{
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_ALL);
    return g_utf8_casefold(normal ? normal : "", -1);
}

static gboolean matches(NsOutlinerTree *self, const char *name)
{
    g_autofree char *folded = self->search ? fold(name) : NULL;
    return !folded || strstr(folded, self->search);
}

/* A model's tree may be too deep to recurse over. */
static void list_nodes(NsOutlinerTree *self, GArray *rows, const NsObject *object, guint depth)
{
    const NsModel *model = ns_mesh_file_get_model(object->mesh);
    uint32_t count = model->node_count, first_root = NS_MODEL_NONE;
    g_autofree uint32_t *first_child = memset(g_new(uint32_t, count), 0xFF, count * sizeof(uint32_t));
    g_autofree uint32_t *next_sibling = g_new(uint32_t, count);
    for (uint32_t node = count; node-- > 0;) {
        const NsModelNode *source = ns_model_get_node(model, node);
        uint32_t *first = source->parent == NS_MODEL_NONE ? &first_root : &first_child[source->parent];
        if (first_child[node] != NS_MODEL_NONE || matches(self, source->name)) {
            next_sibling[node] = *first;
            *first = node;
        }
    }
    for (uint32_t node = first_root; node != NS_MODEL_NONE;) {
        NsOutlinerEntry row = {object->id, node, depth, first_child[node] != NS_MODEL_NONE,
                               is_open(self, object, node)};
        g_array_append_val(rows, row);
        if (row.has_children && row.is_open) {
            node = first_child[node];
            depth++;
            continue;
        }
        for (; node != NS_MODEL_NONE && next_sibling[node] == NS_MODEL_NONE; depth--)
            node = ns_model_get_node(model, node)->parent;
        node = node == NS_MODEL_NONE ? node : next_sibling[node];
    }
}

/* Groups, objects and then each kind of markup, as in the file: the order stays when the level is next
 * opened. */
static guint section_of(const NsObject *object)
{
    return object->shape == NS_SHAPE_GROUP ? 0 : 1 + ns_kind_get_index(object->kind);
}

static guint64 rank_among_siblings(const NsLevel *level, NsId id)
{
    return (guint64)section_of(ns_level_find_object(level, id)) << 32 | id;
}

/* In order of rank. The ids are in order already, so a counting sort does it. */
static GPtrArray *rank_children(NsDocument *document, NsId parent)
{
    g_autoptr(NsSelection) ids = ns_index_get_children(ns_document_get_index(document), parent);
    g_autofree const NsObject **objects = g_new(const NsObject *, ids->count);
    g_autofree guint *starts = g_new0(guint, ns_kind_get_count() + 2);
    for (guint i = 0; i < ids->count; i++) {
        objects[i] = ns_level_find_object(ns_document_get_level(document), ids->ids[i]);
        starts[section_of(objects[i]) + 1]++;
    }
    for (guint section = 1; section <= ns_kind_get_count(); section++)
        starts[section] += starts[section - 1];
    GPtrArray *ranked = g_ptr_array_new();
    g_ptr_array_set_size(ranked, (gint)ids->count);
    for (guint i = 0; i < ids->count; i++)
        ranked->pdata[starts[section_of(objects[i])]++] = (gpointer)objects[i];
    return ranked;
}

static void list_children(NsOutlinerTree *self, GArray *rows, NsId parent, guint depth)
{
    const NsIndex *index = ns_document_get_index(self->document);
    g_autoptr(GPtrArray) children = rank_children(self->document, parent);
    for (guint i = 0; i < children->len; i++) {
        const NsObject *object = children->pdata[i];
        gboolean has_children = object->shape == NS_SHAPE_GROUP || ns_index_has_children(index, object->id);
        NsOutlinerEntry row = {object->id, NS_MODEL_NONE, depth, has_children || object->mesh,
                               is_open(self, object, NS_MODEL_NONE)};
        guint with_row = g_array_append_val(rows, row)->len;
        if (row.is_open && object->mesh)
            list_nodes(self, rows, object, depth + 1);
        if (row.is_open && has_children)
            list_children(self, rows, object->id, depth + 1);
        if (rows->len == with_row && !matches(self, object->name))
            g_array_set_size(rows, with_row - 1);
    }
}

static gboolean is_same_row(const GArray *a, guint in_a, const GArray *b, guint in_b)
{
    return memcmp(&g_array_index(a, NsOutlinerEntry, in_a), &g_array_index(b, NsOutlinerEntry, in_b),
                  sizeof(NsOutlinerEntry)) == 0;
}

/* Reports only the run that differs, so that a view keeps its place. */
static void list_afresh(NsOutlinerTree *self)
{
    g_autoptr(GArray) old = self->rows;
    GArray *rows = self->rows = g_array_new(FALSE, FALSE, sizeof(NsOutlinerEntry));
    list_children(self, rows, 0, 0);
    guint shared = MIN(old->len, rows->len), head = 0, tail = 0;
    while (head < shared && is_same_row(old, head, rows, head))
        head++;
    while (head + tail < shared && is_same_row(old, old->len - 1 - tail, rows, rows->len - 1 - tail))
        tail++;
    if (head + tail < MAX(old->len, rows->len))
        g_signal_emit(self, changed_signal, 0, head, old->len - head - tail, rows->len - head - tail);
}

/* Groups, an object, its ladder and that ladder's link. */
#define LONGEST_CHAIN (NS_MAX_GROUP_DEPTH + 3)

/* The ids from an object up to its outermost group. Returns how many there are. */
static guint trace_up(const NsLevel *level, NsId id, NsId ids[LONGEST_CHAIN])
{
    guint count = 0;
    for (; id && count < LONGEST_CHAIN; id = ns_level_find_object(level, id)->parent)
        ids[count++] = id;
    return count;
}

static gboolean comes_before(const NsLevel *level, NsId first, NsId second)
{
    NsId a[LONGEST_CHAIN], b[LONGEST_CHAIN];
    guint in_a = trace_up(level, first, a), in_b = trace_up(level, second, b);
    while (in_a > 0 && in_b > 0)
        if (a[--in_a] != b[--in_b])
            return rank_among_siblings(level, a[in_a]) < rank_among_siblings(level, b[in_b]);
    return in_b > 0;
}

/* Where an object's row is or would go. Every row's object must be in `level`. */
static guint seek(NsOutlinerTree *self, const NsLevel *level, NsId id)
{
    guint low = 0, high = self->rows->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (comes_before(level, g_array_index(self->rows, NsOutlinerEntry, middle).id, id))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static gboolean is_listed_at(NsOutlinerTree *self, guint position, NsId id)
{
    return position < self->rows->len && g_array_index(self->rows, NsOutlinerEntry, position).id == id;
}

typedef struct Changes {
    NsOutlinerTree *tree;
    const NsObject *added[FEW_CHANGES], *removed[FEW_CHANGES];
    guint added_count, removed_count;
} Changes;

/* FALSE if the change is not a plain object coming or going. */
static gboolean note_change(const NsObject *before, const NsObject *after, gpointer user)
{
    Changes *changes = user;
    if (before && after)
        return before->parent == after->parent && before->mesh == after->mesh &&
               (!changes->tree->search || g_str_equal(before->name, after->name));
    const NsObject *object = before ? before : after;
    if (changes->tree->search || object->shape == NS_SHAPE_GROUP || object->mesh ||
        ((ns_object_is_markup(object) || ns_shape_attaches(object->shape)) && object->parent) ||
        changes->added_count + changes->removed_count == FEW_CHANGES)
        return FALSE;
    *(before ? &changes->removed[changes->removed_count++] : &changes->added[changes->added_count++]) =
        object;
    return TRUE;
}

static void insert_row(NsOutlinerTree *self, const NsLevel *level, const NsObject *object)
{
    NsOutlinerEntry row = {.id = object->id, .node = NS_MODEL_NONE};
    for (const NsObject *group = object; (group = ns_level_find_object(level, group->parent)); row.depth++)
        if (!is_open(self, group, NS_MODEL_NONE))
            return;
    guint position = seek(self, level, object->id);
    g_array_insert_val(self->rows, position, row);
    g_signal_emit(self, changed_signal, 0, position, 0, 1);
}

static void level_changed(NsOutlinerTree *self, const NsLevel *before, const NsLevel *after)
{
    Changes changes = {self, .added_count = 0};
    if (!ns_level_match_objects(before, after, note_change, &changes)) {
        list_afresh(self);
        return;
    }
    for (guint i = 0; i < changes.removed_count; i++) {
        guint position = seek(self, before, changes.removed[i]->id);
        if (is_listed_at(self, position, changes.removed[i]->id)) {
            g_array_remove_index(self->rows, position);
            g_signal_emit(self, changed_signal, 0, position, 1, 0);
        }
    }
    for (guint i = 0; i < changes.added_count; i++)
        insert_row(self, after, changes.added[i]);
}

static void ns_outliner_tree_finalize(GObject *object)
{
    NsOutlinerTree *self = NS_OUTLINER_TREE(object);
    g_clear_object(&self->document);
    g_array_unref(self->rows);
    g_hash_table_unref(self->toggled);
    g_free(self->search);
    G_OBJECT_CLASS(ns_outliner_tree_parent_class)->finalize(object);
}

static void ns_outliner_tree_class_init(NsOutlinerTreeClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_outliner_tree_finalize;
    changed_signal = g_signal_new("rows-changed", NS_TYPE_OUTLINER_TREE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 3, G_TYPE_UINT, G_TYPE_UINT, G_TYPE_UINT);
}

static void ns_outliner_tree_init(NsOutlinerTree *self)
{
    self->rows = g_array_new(FALSE, FALSE, sizeof(NsOutlinerEntry));
    self->toggled = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

NsOutlinerTree *ns_outliner_tree_new(void)
{
    return g_object_new(NS_TYPE_OUTLINER_TREE, NULL);
}

void ns_outliner_tree_set_document(NsOutlinerTree *self, NsDocument *document)
{
    if (self->document)
        g_signal_handlers_disconnect_by_data(self->document, self);
    g_set_object(&self->document, document);
    g_signal_connect_object(document, "changed", G_CALLBACK(level_changed), self, G_CONNECT_SWAPPED);
    g_hash_table_remove_all(self->toggled);
    list_afresh(self);
}

void ns_outliner_tree_set_search(NsOutlinerTree *self, const char *text)
{
    g_free(self->search);
    self->search = *text ? fold(text) : NULL;
    list_afresh(self);
}

guint ns_outliner_tree_get_count(NsOutlinerTree *self)
{
    return self->rows->len;
}

const NsOutlinerEntry *ns_outliner_tree_get_row(NsOutlinerTree *self, guint position)
{
    return position < self->rows->len ? &g_array_index(self->rows, NsOutlinerEntry, position) : NULL;
}

void ns_outliner_tree_toggle(NsOutlinerTree *self, guint position)
{
    const NsOutlinerEntry *row = ns_outliner_tree_get_row(self, position);
    if (!row || !row->has_children || self->search)
        return;
    flip(self, row->id, row->node);
    list_afresh(self);
}

void ns_outliner_tree_reveal(NsOutlinerTree *self, NsId id)
{
    const NsLevel *level = ns_document_get_level(self->document);
    gboolean has_opened = FALSE;
    for (const NsObject *group = ns_level_find_object(level, id);
         (group = ns_level_find_object(level, group->parent));) {
        if (!is_open(self, group, NS_MODEL_NONE)) {
            flip(self, group->id, NS_MODEL_NONE);
            has_opened = TRUE;
        }
    }
    if (has_opened)
        list_afresh(self);
}

gboolean ns_outliner_tree_find(NsOutlinerTree *self, NsId id, guint *position)
{
    const NsLevel *level = ns_document_get_level(self->document);
    if (!ns_level_find_object(level, id))
        return FALSE;
    *position = seek(self, level, id);
    return is_listed_at(self, *position, id);
}

gboolean ns_outliner_tree_reveal_node(NsOutlinerTree *self, NsId id, uint32_t node, guint *position)
{
    const NsObject *object = ns_level_find_object(ns_document_get_level(self->document), id);
    gboolean has_opened = FALSE;
    for (uint32_t above = node; above != NS_MODEL_NONE;) {
        above = ns_model_get_node(ns_mesh_file_get_model(object->mesh), above)->parent;
        if (!is_open(self, object, above)) {
            flip(self, id, above);
            has_opened = TRUE;
        }
    }
    if (has_opened)
        list_afresh(self);
    if (!ns_outliner_tree_find(self, id, position))
        return FALSE;
    for (const NsOutlinerEntry *row; (row = ns_outliner_tree_get_row(self, *position)) && row->id == id;
         ++*position)
        if (row->node == node)
            return TRUE;
    return FALSE;
}
