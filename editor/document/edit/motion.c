#include "document/edit/motion.h"

#include <glib/gi18n.h>

#include "model/pick.h"

enum {
    DROP_RAYS_ACROSS = 5
};

NsSelection *ns_level_keep_movable(const NsLevel *level, const NsSelection *ids)
{
    GArray *movable = ns_id_array_new();
    ns_foreach_selected (object, ids, level)
        if (!object->locked)
            g_array_append_val(movable, object->id);
    return ns_selection_new_take(movable);
}

NsSelection *ns_edit_get_movable(NsDocument *document)
{
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    return ns_level_keep_movable(ns_document_get_level(document), contents);
}

NsSelection *ns_edit_get_moved(NsDocument *document)
{
    g_autoptr(NsSelection) movable = ns_edit_get_movable(document);
    g_autoptr(NsSelection) whole = ns_edit_add_whole_groups(document, movable);
    return whole == movable ? g_steal_pointer(&whole)
                            : ns_level_keep_movable(ns_document_get_level(document), whole);
}

void ns_motion_apply(const NsMotion *motion, const NsLevel *start, const NsSelection *ids, NsLevel *draft)
{
    for (guint i = 0; i < ids->count; i++) {
        g_autoptr(NsObject) object = ns_object_copy(ns_level_find_object(start, ids->ids[i]));
        ns_motion_move(motion, object);
        if (ns_object_check(object, NULL))
            ns_level_put_object(draft, g_steal_pointer(&object));
    }
}

void ns_edit_nudge(NsDocument *document, NavVec3 offset)
{
    g_autoptr(NsSelection) movable = ns_edit_get_moved(document);
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    NsMotion motion = ns_motion_none();
    motion.offset = offset;
    ns_motion_apply(&motion, ns_document_get_level(document), movable, draft);
    ns_document_apply_repeated(document, _("Nudge"), draft);
}

static gboolean is_shown(const NsObject *object, G_GNUC_UNUSED gpointer user)
{
    return !object->hidden;
}

/* The rays start at the top, so that something sunk into a floor comes up out of it. */
static double find_floor(const NsLevel *level, NavBounds bounds)
{
    double highest = -INFINITY;
    NavVec3 size = ns_bounds_size(bounds);
    for (int column = 0; column < DROP_RAYS_ACROSS; column++) {
        for (int row = 0; row < DROP_RAYS_ACROSS; row++) {
            NsRay ray = {{bounds.min.x + size.x * (0.01 + 0.98 * column / (DROP_RAYS_ACROSS - 1)),
                          MAX(bounds.max.y, bounds.min.y + 0.01) - 1e-3,
                          bounds.min.z + size.z * (0.01 + 0.98 * row / (DROP_RAYS_ACROSS - 1))},
                         {0, -1, 0}};
            NsHit hit;
            if (ns_level_pick_filtered(level, ray, INFINITY, NS_PICK_FRONT_FACES, is_shown, NULL, &hit))
                highest = MAX(highest, hit.position.y);
        }
    }
    return isinf(highest) ? MIN(0, bounds.min.y) : highest;
}

void ns_edit_drop_to_floor(NsDocument *document)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsSelection) outermost = ns_edit_get_outermost(document);
    g_autoptr(NsSelection) falling = ns_edit_get_contents(document);
    /* Rays through the whole level would wade through everything else that falls. */
    g_autoptr(NsLevel) supports = ns_level_copy(level);
    for (guint i = 0; i < falling->count; i++)
        ns_level_remove_object(supports, falling->ids[i]);
    NsLevel *draft = ns_level_copy(level);
    for (guint i = 0; i < outermost->count; i++) {
        g_autoptr(NsSelection) one = ns_selection_new(&outermost->ids[i], 1);
        g_autoptr(NsSelection) contents = ns_index_expand(ns_document_get_index(document), one);
        g_autoptr(NsSelection) movable = ns_level_keep_movable(level, contents);
        /* An object rests on its own foot, whatever markup hangs from it. */
        NavBounds bounds = ns_level_find_object(level, one->ids[0])->bounds;
        if (ns_bounds_is_empty(bounds))
            bounds = ns_level_get_bounds_of(level, movable);
        if (ns_bounds_is_empty(bounds))
            continue;
        NsMotion motion = ns_motion_none();
        motion.offset.y = find_floor(supports, bounds) - bounds.min.y;
        ns_motion_apply(&motion, level, movable, draft);
    }
    ns_document_apply(document, _("Snap to Floor"), draft);
}
