/* Puts objects in a level and takes them out, and applies the cuts that this disturbs. */
#include <string.h>

#include "model/mesh-items.h"
#include "model/prefab.h"

enum {
    HEAVY_TRIANGLES = 20000
};

static gboolean is_cut(const NsObject *object)
{
    return object && ns_shape_cuts(object->shape);
}

static gboolean is_copy(const NsObject *object)
{
    return object && ns_object_is_copy(object);
}

/* Then the one has been cut by the other already, in the prefab. */
static gboolean are_in_one_copy(const NsObject *a, const NsObject *b)
{
    return a->membership && b->membership && a->membership->copy->id == b->membership->copy->id;
}

static gboolean is_reached_by_cut(const NsLevel *level, const NsObject *object)
{
    if (!level->cuts || !object || is_cut(object) || ns_object_is_markup(object))
        return FALSE;
    g_autoptr(GPtrArray) cuts = ns_object_tree_find_overlaps(level->cuts, object->bounds);
    for (guint i = 0; i < cuts->len; i++)
        if (!are_in_one_copy(object, cuts->pdata[i]))
            return TRUE;
    return FALSE;
}

static void set_member(NsObjectTree **subset, NsId id, const NsObject *object, gboolean is_member)
{
    if (is_member || ns_object_tree_find(*subset, id))
        *subset = ns_object_tree_set(*subset, id, is_member ? ns_object_ref(object) : NULL);
}

/* Takes over `object`, which may be NULL. */
static void store(NsLevel *draft, NsId id, const NsObject *object, gboolean is_pending)
{
    set_member(&draft->cuts, id, object, is_cut(object));
    set_member(&draft->markup, id, object, object && ns_object_is_markup(object));
    set_member(&draft->copies, id, object, is_copy(object));
    set_member(&draft->pending, id, object, is_pending);
    set_member(&draft->heavy, id, object, object && ns_object_count_cut_triangles(object) > HEAVY_TRIANGLES);
    draft->objects = ns_object_tree_set(draft->objects, id, object);
}

static void disturb_what_it_cuts(NsLevel *draft, const NsObject *cut)
{
    if (!is_cut(cut))
        return;
    g_autoptr(GPtrArray) near = ns_object_tree_find_overlaps(draft->objects, cut->bounds);
    for (guint i = 0; i < near->len; i++) {
        const NsObject *object = near->pdata[i];
        if (!ns_object_is_markup(object) && !is_cut(object) && !are_in_one_copy(object, cut) &&
            !ns_object_tree_find(draft->pending, object->id))
            set_member(&draft->pending, object->id, object, TRUE);
    }
}

static gboolean concerns_prefabs(const NsLevel *level, const NsObject *object)
{
    return object &&
           (object->origin || is_copy(object) || level->open_copy || (level->copies && object->parent));
}

static void note_for_settling(NsLevel *draft, NsId id, const NsObject *after)
{
    const NsObject *before = ns_level_find_object(draft, id);
    if (ns_object_tree_find(draft->added, id) || (!before && concerns_prefabs(draft, after)))
        set_member(&draft->added, id, after, after != NULL);
    else if ((concerns_prefabs(draft, before) || concerns_prefabs(draft, after)) &&
             !ns_object_tree_find(draft->replaced, id))
        set_member(&draft->replaced, id, before, TRUE);
}

static void replace(NsLevel *draft, NsId id, const NsObject *object)
{
    note_for_settling(draft, id, object);
    disturb_what_it_cuts(draft, ns_level_find_object(draft, id));
    disturb_what_it_cuts(draft, object);
    store(draft, id, object, is_reached_by_cut(draft, object));
}

void ns_level_put_object(NsLevel *draft, NsObject *object)
{
    const NsObject *found = ns_level_find_object(draft, object->id);
    ns_object_follow_mesh(object, draft);
    if (found && ns_object_equal(found, object) && found->mesh == object->mesh &&
        found->prefab == object->prefab && found->members == object->members &&
        found->origin == object->origin && found->membership == object->membership &&
        memcmp(found->file_areas, object->file_areas, sizeof found->file_areas) == 0) {
        ns_object_unref(object);
        return;
    }
    ns_object_place(object);
    replace(draft, object->id, object);
}

void ns_level_remove_object(NsLevel *draft, NsId id)
{
    if (ns_level_find_object(draft, id))
        replace(draft, id, NULL);
}

void ns_level_put_as_new(NsLevel *draft, NsObject *object)
{
    ns_object_follow_mesh(object, draft);
    ns_object_place(object);
    replace(draft, object->id, object);
    set_member(&draft->added, object->id, object, TRUE);
}

gboolean ns_level_is_unsettled(const NsLevel *level, NsId id)
{
    return ns_object_tree_find(level->replaced, id) || ns_object_tree_find(level->added, id);
}

void ns_level_mark_settled(NsLevel *draft)
{
    g_clear_pointer(&draft->replaced, ns_object_tree_unref);
    g_clear_pointer(&draft->added, ns_object_tree_unref);
}

gboolean ns_level_has_pending_cuts(const NsLevel *level)
{
    return level->pending != NULL;
}

static NsObject *copy_uncut(const NsObject *object)
{
    NsObject *copy = ns_object_copy(object);
    ns_object_place(copy);
    return copy;
}

void ns_level_apply_cuts(NsLevel *draft, const NsLevel *earlier, gint64 budget)
{
    ns_foreach_in_tree (pending, draft->pending, NS_ANY_KIND) {
        g_autoptr(NsObject) object = copy_uncut(ns_level_find_object(draft, pending->id));
        NsId id = object->id;
        g_autoptr(GPtrArray) cuts = ns_object_tree_find_overlaps(draft->cuts, object->bounds);
        for (guint i = cuts->len; i-- > 0;)
            if (are_in_one_copy(object, cuts->pdata[i]))
                g_ptr_array_remove_index(cuts, i);
        const NsObject *known = earlier ? ns_level_find_object(earlier, id) : NULL;
        if (ns_object_cut(object, cuts, known, &budget))
            store(draft, id, g_steal_pointer(&object), FALSE);
        /* Otherwise an undo would close every hole in a large mesh until it had been cut again. */
        else if (known && known->mesh == object->mesh && known->origin == object->origin &&
                 ns_object_equal(known, object))
            store(draft, id, ns_object_ref(known), TRUE);
    }
}

NsLevel *ns_level_with_cuts(const NsLevel *level, const NsLevel *earlier)
{
    if (!level->pending)
        return ns_level_ref(level);
    NsLevel *draft = ns_level_copy(level);
    ns_level_apply_cuts(draft, earlier, NS_ANY_BUDGET);
    return draft;
}

NsLevel *ns_level_without_heavy_cuts(const NsLevel *level)
{
    if (!level->heavy)
        return ns_level_ref(level);
    NsLevel *draft = ns_level_copy(level);
    ns_foreach_in_tree (object, level->heavy, NS_ANY_KIND)
        store(draft, object->id, copy_uncut(object), TRUE);
    return draft;
}

void ns_level_prepare_geometry(const NsLevel *level, GCancellable *cancellable)
{
    ns_foreach_object (object, level)
        for (guint i = 0; i < object->instance_count && !g_cancellable_is_cancelled(cancellable); i++)
            ns_geometry_prepare(object->instances[i].geometry);
}
