#include "model/prefab.h"

static NsPrefab *make_version(const NsPrefab *model, const NsLevel *level)
{
    NsPrefab *prefab = g_atomic_rc_box_new(NsPrefab);
    *prefab = (NsPrefab){.path = g_strdup(model->path),
                         .level = ns_level_ref(level),
                         .items = ns_level_list_as_reopened(level),
                         .depth = 1,
                         .as_read = ns_level_ref(model->as_read),
                         .checksum = g_strdup(model->checksum),
                         .reading = model->reading,
                         .is_edited = model->is_edited,
                         .holds_edited = model->is_edited};
    ns_foreach_copy (copy, level) {
        if (!copy->prefab)
            continue;
        prefab->depth = MAX(prefab->depth, copy->prefab->depth + 1);
        prefab->holds_edited |= copy->prefab->holds_edited;
    }
    return prefab;
}

NsPrefab *ns_prefab_new(const char *path, const NsLevel *level, const char *checksum)
{
    static int last_reading;
    return make_version(&(NsPrefab){.path = (char *)path,
                                    .as_read = (NsLevel *)level,
                                    .checksum = (char *)checksum,
                                    .reading = (guint)g_atomic_int_add(&last_reading, 1) + 1},
                        level);
}

NsPrefab *ns_prefab_with_level(const NsPrefab *prefab, const NsLevel *level, gboolean is_edit)
{
    NsPrefab model = *prefab;
    model.is_edited |= is_edit;
    return make_version(&model, level);
}

NsPrefab *ns_prefab_ref(const NsPrefab *prefab)
{
    return g_atomic_rc_box_acquire((NsPrefab *)prefab);
}

static void clear_prefab(gpointer data)
{
    NsPrefab *prefab = data;
    g_free(prefab->path);
    g_free(prefab->checksum);
    g_ptr_array_unref(prefab->items);
    ns_level_unref(prefab->level);
    ns_level_unref(prefab->as_read);
}

void ns_prefab_unref(NsPrefab *prefab)
{
    g_atomic_rc_box_release_full(prefab, clear_prefab);
}

gboolean ns_prefab_equal(const NsPrefab *a, const NsPrefab *b)
{
    if (a == b)
        return TRUE;
    if (a && b && a->reading == b->reading)
        return ns_level_equal(a->level, b->level);
    const NsPrefab *later = !a || (b && b->reading > a->reading) ? b : a;
    return !later->holds_edited;
}

gboolean ns_prefab_holds(const NsPrefab *prefab, const char *path)
{
    return g_str_equal(prefab->path, path) || ns_level_count_copies(prefab->level, path) > 0;
}

void ns_object_set_prefab(NsObject *object, const char *path, const NsPrefab *prefab)
{
    g_autofree char *old_path = object->prefab_path;
    g_autoptr(NsPrefab) old_prefab = object->prefab;
    object->prefab_path = g_strdup(path);
    object->prefab = prefab ? ns_prefab_ref(prefab) : NULL;
}

GHashTable *ns_prefab_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)ns_prefab_unref);
}

void ns_prefab_table_put(GHashTable *table, const NsPrefab *prefab)
{
    g_hash_table_replace(table, prefab->path, ns_prefab_ref(prefab));
}

/* Nested copies are members, so they are among the level's. */
GHashTable *ns_level_list_prefabs(const NsLevel *level)
{
    GHashTable *table = ns_prefab_table_new();
    ns_foreach_in_tree (copy, level->copies, NS_ANY_KIND)
        if (copy->prefab_path && copy->prefab)
            ns_prefab_table_put(table, copy->prefab);
    return table;
}

guint ns_level_count_copies(const NsLevel *level, const char *path)
{
    guint count = 0;
    ns_foreach_in_tree (copy, level->copies, NS_ANY_KIND)
        count += g_strcmp0(copy->prefab_path, path) == 0;
    return count;
}

gboolean ns_level_is_under(const NsLevel *level, const NsObject *item, NsId holder)
{
    while (item && item->parent != holder)
        item = ns_level_find_object(level, item->parent);
    return item && holder;
}

static guint get_depth(const NsObject *item)
{
    return item->origin ? 1 + get_depth(item->origin) : 0;
}

gboolean ns_level_is_member_of(const NsLevel *level, const NsObject *item, NsId copy)
{
    return ns_level_is_under(level, item, copy) &&
           get_depth(item) > get_depth(ns_level_find_object(level, copy));
}

/* Markup that is attached to a copy is under it too, but is no deeper in prefabs than the copy is. */
const NsObject *ns_level_find_closed_copy(const NsLevel *level, const NsObject *item)
{
    const NsObject *open = ns_level_find_object(level, level->open_copy), *closed = NULL;
    guint depth = get_depth(item);
    for (const NsObject *above = item; depth > 0 && (above = ns_level_find_object(level, above->parent));)
        if (ns_object_is_copy(above) && get_depth(above) < depth && above != open &&
            !ns_level_is_under(level, open, above->id))
            closed = above;
    return closed;
}
