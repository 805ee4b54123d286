/* The prefabs of an open level: which copy is open, which versions of their files are in use, and which are
 * unsaved. */
#include "document/document-private.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/files.h"
#include "file/level-file.h"
#include "file/overrides.h"

const NsObject *ns_document_get_open_copy(NsDocument *self)
{
    return ns_level_find_object(self->level, self->level->open_copy);
}

static gboolean is_stretched(NavVec3 scale)
{
    return fabs(scale.x) != fabs(scale.y) || fabs(scale.x) != fabs(scale.z);
}

static void set_open_copy(NsDocument *self, NsId id, const NsSelection *selection)
{
    g_autoptr(NsLevel) level = ns_level_copy(self->level);
    level->open_copy = id;
    ns_document_set_state(self, level, selection);
}

gboolean ns_document_open_copy(NsDocument *self, NsId id, GError **error)
{
    const NsObject *copy = ns_level_find_object(self->level, id);
    if (copy && copy->mesh_path && copy->prefab)
        return ns_error_invalid(error, _("“%s” follows its file. Edit that in the program that made it"),
                                copy->name);
    if (!copy || copy->shape != NS_SHAPE_PREFAB)
        return ns_error_invalid(error, _("Select a prefab instance to open it"));
    if (!copy->prefab)
        return ns_error_invalid(error, _("The file of “%s” is missing or cannot be read"), copy->name);
    /* An item cannot shear, so an edit could not be carried back exactly. */
    for (const NsObject *above = copy; above; above = ns_level_find_object(self->level, above->parent))
        if (above->shape == NS_SHAPE_PREFAB && is_stretched(above->scale))
            return ns_error_invalid(error,
                                    _("“%s” is stretched. Open an instance with the same scale on each axis"),
                                    above->name);
    g_autoptr(NsSelection) nothing = ns_selection_new(NULL, 0);
    set_open_copy(self, id, nothing);
    return TRUE;
}

static NsId find_outer_copy(const NsLevel *level, const NsObject *item)
{
    do
        item = ns_level_find_object(level, item->parent);
    while (item && item->shape != NS_SHAPE_PREFAB);
    return item ? item->id : 0;
}

void ns_document_close_copy(NsDocument *self)
{
    const NsObject *open = ns_document_get_open_copy(self);
    g_autoptr(NsSelection) selection = open ? ns_selection_new(&open->id, 1) : NULL;
    if (open)
        set_open_copy(self, find_outer_copy(self->level, open), selection);
}

NsLevel *ns_level_close_round(const NsLevel *level, const NsSelection *selection)
{
    NsId open = level->open_copy;
    for (guint i = 0; open && i < selection->count; i++) {
        const NsObject *item = ns_level_find_object(level, selection->ids[i]);
        while (open && item && !ns_level_is_member_of(level, item, open))
            open = find_outer_copy(level, ns_level_find_object(level, open));
    }
    if (open == level->open_copy)
        return ns_level_ref(level);
    NsLevel *closed = ns_level_copy(level);
    closed->open_copy = open;
    return closed;
}

/* Placed, pasted or relinked. */
static gboolean has_new_copy(const NsLevel *draft)
{
    ns_foreach_added (item, draft)
        if (item->prefab_path && !item->origin)
            return TRUE;
    ns_foreach_in_tree (before, draft->replaced, NS_ANY_KIND) {
        const NsObject *after = before->prefab_path ? ns_level_find_object(draft, before->id) : NULL;
        if (after && after->prefab_path && !g_str_equal(after->prefab_path, before->prefab_path))
            return TRUE;
    }
    return FALSE;
}

static gboolean check_not_itself(NsDocument *self, const NsLevel *draft, GError **error)
{
    if (!self->path ||
        ns_level_count_copies(draft, self->path) <= ns_level_count_copies(self->level, self->path))
        return TRUE;
    return ns_error_invalid(error, _("A level cannot contain an instance of itself"));
}

static void remember_dropped(NsDocument *self, const NsLevel *draft)
{
    ns_foreach_in_tree (before, draft->replaced, NS_ANY_KIND)
        if (before->prefab_path && before->prefab && !ns_level_find_object(draft, before->id))
            ns_prefab_table_put(self->dropped_prefabs, before->prefab);
}

/* A new copy gets the version that the others have, with its unsaved changes. The clipboard holds only a
 * path, so one that was the last when it was cut gets the version that it had. */
static gboolean settle_new_copies(NsDocument *self, NsLevel *draft, GError **error)
{
    g_autoptr(GHashTable) versions = ns_level_list_prefabs(self->level);
    ns_foreach_added (item, draft) {
        const NsPrefab *dropped = item->prefab_path && !item->prefab
                                      ? g_hash_table_lookup(self->dropped_prefabs, item->prefab_path)
                                      : NULL;
        if (dropped && !g_hash_table_contains(versions, dropped->path))
            ns_prefab_table_put(versions, dropped);
    }
    return ns_level_use_versions(draft, self->level,
                                 &(NsFileVersions){self->meshes, versions, ns_level_follow_prefabs}, error) &&
           ns_level_settle_edit(draft, self->level, error) && check_not_itself(self, draft, error) &&
           ns_level_take_overrides(draft, self->title, error);
}

static gboolean is_first_of_its_name(const NsPrefab *prefab, const NsObject *item)
{
    for (guint i = 0; i < prefab->items->len && prefab->items->pdata[i] != item; i++)
        if (g_str_equal(((const NsObject *)prefab->items->pdata[i])->name, item->name))
            return FALSE;
    return TRUE;
}

/* A prefab that was written by hand may use a name twice, and the file would give the override to the first.
 */
static gboolean has_sound_overrides(const NsObject *before, const NsObject *after, gpointer user)
{
    NsDocument *self = user;
    if (!before || !after || !(after->overridden & ~before->overridden) ||
        !ns_index_is_name_shared(self->index, before->name) || !before->origin)
        return TRUE;
    return is_first_of_its_name(ns_level_find_object(self->level, before->membership->copy->id)->prefab,
                                before->origin);
}

gboolean ns_document_settle_prefabs(NsDocument *self, NsLevel *draft, GError **error)
{
    remember_dropped(self, draft);
    if (!(has_new_copy(draft) ? settle_new_copies(self, draft, error)
                              : ns_level_settle_edit(draft, self->level, error)))
        return FALSE;
    return !draft->copies || ns_level_match_objects(self->level, draft, has_sound_overrides, self) ||
           ns_error_invalid(error, _("Its prefab has two items of that name. Open it and rename one first"));
}

/* The level's own, unless the file has been read since. One that was read later may hold another that the
 * level has too, and must then get the level's version of that. */
static GHashTable *list_latest_prefabs(NsDocument *self, const NsLevel *level)
{
    if (g_hash_table_size(self->prefabs) == 0)
        return NULL;
    GHashTable *latest = ns_level_list_prefabs(level);
    g_autoptr(GList) readings = g_hash_table_get_values(self->prefabs);
    for (const GList *each = readings; each; each = each->next) {
        const NsPrefab *read = each->data, *own = g_hash_table_lookup(latest, read->path);
        if (!own || own->reading < read->reading)
            ns_prefab_table_put(latest, read);
    }
    return latest;
}

NsLevel *ns_document_with_latest_files(NsDocument *self, const NsLevel *known, const NsLevel *level,
                                       GError **error)
{
    if (known == level || g_hash_table_size(self->meshes) + g_hash_table_size(self->prefabs) == 0)
        return ns_level_ref(level);
    g_autoptr(NsLevel) draft = ns_level_copy(level);
    draft->open_copy = 0;
    g_autoptr(GHashTable) prefabs = list_latest_prefabs(self, level);
    if (!ns_level_use_versions(draft, known,
                               &(NsFileVersions){self->meshes, prefabs, ns_level_follow_prefabs}, error))
        return NULL;
    gboolean has_new_prefab = draft->replaced != NULL;
    if (!ns_level_settle_prefabs(draft, error) ||
        (has_new_prefab && !ns_level_follow_prefabs(draft, level, self->title, error)))
        return NULL;
    const NsObject *open = ns_level_find_object(draft, level->open_copy);
    draft->open_copy = open && open->prefab ? open->id : 0;
    return g_steal_pointer(&draft);
}

static void free_prefab_file(gpointer data)
{
    NsPrefabFile *file = data;
    ns_prefab_unref(file->prefab);
    g_free(file->checksum);
    g_free(file);
}

GHashTable *ns_prefab_files_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_prefab_file);
}

void ns_prefab_files_put(GHashTable *files, const NsPrefab *prefab, const char *checksum)
{
    NsPrefabFile file = {ns_prefab_ref(prefab), g_strdup(checksum)};
    g_hash_table_replace(files, prefab->path, g_memdup2(&file, sizeof file));
}

/* NULL unless the document has written the file since that prefab was read from it. */
static const NsPrefabFile *find_written(NsDocument *self, const NsPrefab *prefab)
{
    const NsPrefabFile *file = g_hash_table_lookup(self->written_prefabs, prefab->path);
    return file && file->prefab->reading >= prefab->reading ? file : NULL;
}

static gboolean is_unsaved(NsDocument *self, const NsPrefab *prefab)
{
    const NsPrefabFile *written = find_written(self, prefab);
    if (written)
        return !ns_level_encodes_alike(written->prefab->level, prefab->level);
    return prefab->is_edited ||
           (prefab->holds_edited && !ns_level_encodes_alike(prefab->as_read, prefab->level));
}

static const char *get_known_checksum(NsDocument *self, const NsPrefab *prefab)
{
    const NsPrefabFile *written = find_written(self, prefab);
    return written ? written->checksum : prefab->checksum;
}

GHashTable *ns_document_list_unsaved_prefabs(NsDocument *self, const NsLevel *level)
{
    GHashTable *files = ns_prefab_files_new();
    g_autoptr(GHashTable) in_use = ns_level_list_prefabs(level);
    GHashTableIter iter;
    gpointer prefab;
    for (g_hash_table_iter_init(&iter, in_use); g_hash_table_iter_next(&iter, NULL, &prefab);)
        if (is_unsaved(self, prefab))
            ns_prefab_files_put(files, prefab, get_known_checksum(self, prefab));
    return files;
}

gboolean ns_document_set_prefab(NsDocument *self, const NsPrefab *prefab, gboolean *is_new, GError **error)
{
    g_autoptr(GHashTable) in_use = ns_level_list_prefabs(self->level);
    const NsPrefab *old = g_hash_table_lookup(in_use, prefab->path);
    *is_new = !old || g_strcmp0(prefab->checksum, get_known_checksum(self, old)) != 0;
    if (!*is_new)
        return TRUE;
    g_autofree char *name = g_filename_display_basename(prefab->path);
    if (old && is_unsaved(self, old))
        return ns_error_invalid(error, _("%s: it has changed on disk, but has unsaved changes here too"),
                                name);
    /* The prefabs in it were read too, but those in use may have unsaved changes. */
    g_autoptr(NsLevel) contents = ns_level_copy(prefab->level);
    if (!ns_level_use_versions(contents, NULL,
                               &(NsFileVersions){self->meshes, in_use, ns_level_follow_prefabs}, error) ||
        !ns_level_settle_prefabs(contents, error))
        return ns_error_prefix(error, name);
    ns_level_apply_cuts(contents, prefab->level, NS_ANY_BUDGET);
    g_autoptr(NsPrefab) latest = ns_prefab_with_level(prefab, contents, FALSE);
    g_autoptr(NsPrefab) earlier = NULL;
    g_hash_table_steal_extended(self->prefabs, prefab->path, NULL, (gpointer *)&earlier);
    ns_prefab_table_put(self->prefabs, latest);
    g_autoptr(NsLevel) level = ns_document_with_latest_files(self, NULL, self->level, error);
    if (level) {
        ns_document_set_state(self, level, self->selection);
        return TRUE;
    }
    g_hash_table_remove(self->prefabs, prefab->path);
    if (earlier)
        ns_prefab_table_put(self->prefabs, earlier);
    return ns_error_prefix(error, name);
}
