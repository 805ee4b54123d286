/* Gives objects other versions of the files that they place. */
#include "model/prefab.h"

typedef struct Update {
    const NsFileVersions *versions;
    GHashTable *updated; /* from each NsPrefab that has been met to what it becomes */
    GError *error;
    NsLevel *draft;
    guint depth;
} Update;

static void update_object(const NsObject *before, const NsObject *object, gpointer user);

static NsPrefab *update_contents(Update *self, const NsPrefab *prefab)
{
    g_autoptr(NsLevel) draft = ns_level_copy(prefab->level);
    Update inner = {self->versions, self->updated, NULL, draft, self->depth + 1};
    ns_level_diff_objects(NULL, prefab->level, update_object, &inner);
    if (!inner.error && draft->objects != prefab->level->objects &&
        ns_level_settle_prefabs(draft, &inner.error) &&
        (!self->versions->finish ||
         self->versions->finish(draft, prefab->level, prefab->path, &inner.error))) {
        ns_level_apply_cuts(draft, prefab->level, NS_ANY_BUDGET);
        return ns_prefab_with_level(prefab, draft, FALSE);
    }
    self->error = inner.error;
    return ns_prefab_ref(prefab);
}

static const NsPrefab *choose_prefab(Update *self, const NsObject *copy)
{
    const NsFileVersions *versions = self->versions;
    const NsPrefab *prefab =
        versions->prefabs ? g_hash_table_lookup(versions->prefabs, copy->prefab_path) : NULL;
    if (!prefab)
        prefab = copy->prefab;
    /* Versions that were read at different times may hold each other. */
    if (!prefab || self->depth > NS_MAX_PREFAB_DEPTH)
        return copy->prefab;
    if (!g_hash_table_contains(self->updated, prefab))
        g_hash_table_insert(self->updated, ns_prefab_ref(prefab), update_contents(self, prefab));
    return g_hash_table_lookup(self->updated, prefab);
}

static void update_object(const NsObject *before, const NsObject *object, gpointer user)
{
    Update *self = user;
    /* A member follows its item, unless it has just been relinked in an open copy. */
    if (!object || self->error ||
        (object->origin && !(before && g_strcmp0(before->prefab_path, object->prefab_path) != 0)))
        return;
    GHashTable *meshes = self->versions->meshes;
    NsMeshFile *mesh = meshes && object->mesh_path ? g_hash_table_lookup(meshes, object->mesh_path) : NULL;
    const NsPrefab *prefab = object->prefab_path ? choose_prefab(self, object) : object->prefab;
    if (prefab == object->prefab && (!mesh || ns_mesh_file_get_scene(mesh, object->scene) == object->mesh))
        return;
    NsObject *fresh = ns_object_copy(object);
    if (mesh)
        ns_object_set_mesh(fresh, object->mesh_path, mesh);
    else
        ns_object_set_prefab(fresh, object->prefab_path, prefab);
    ns_level_put_object(self->draft, fresh);
}

gboolean ns_level_use_versions(NsLevel *draft, const NsLevel *known, const NsFileVersions *versions,
                               GError **error)
{
    g_autoptr(NsLevel) level = ns_level_copy(draft);
    g_autoptr(GHashTable) updated =
        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)ns_prefab_unref, (GDestroyNotify)ns_prefab_unref);
    Update self = {versions, updated, NULL, draft, 0};
    ns_level_diff_objects(known, level, update_object, &self);
    if (!self.error)
        return TRUE;
    g_propagate_error(error, self.error);
    return FALSE;
}
