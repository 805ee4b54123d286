#include "document/edit/clip.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "model/clips.h"

/* In metres: a plane that takes less off only grazes. */
#define LEAST_DEPTH 1e-3

static gboolean goes_through(NsClipPlane plane, const NsObject *object)
{
    g_autoptr(NsGeometry) solid = ns_object_get_solid(object);
    NsTransform transform = ns_object_get_transform(object);
    double low = 0, high = 0;
    for (uint32_t i = 0; solid && i < solid->vertex_count; i++) {
        double beyond =
            ns_vec3_dot(plane.normal, ns_transform_point(&transform, solid->positions[i])) - plane.distance;
        low = MIN(low, beyond);
        high = MAX(high, beyond);
    }
    return low < -LEAST_DEPTH && high > LEAST_DEPTH;
}

NsObject *ns_object_clipped(const NsObject *object, NsClipPlane plane)
{
    if (object->locked || !ns_object_can_be_clipped(object) || !goes_through(plane, object))
        return NULL;
    NsObject *part = ns_object_copy(object);
    ns_object_add_clip(part, plane);
    return part;
}

/* What is attached to an object goes with the piece that it is on. */
static void hand_over_children(NsDocument *document, NsLevel *draft, NsId from, NsId to, NsClipPlane plane)
{
    g_autoptr(NsSelection) children = ns_index_get_children(ns_document_get_index(document), from);
    ns_foreach_selected (child, children, ns_document_get_level(document)) {
        if (ns_vec3_dot(plane.normal, ns_bounds_center(child->bounds)) <= plane.distance)
            continue;
        NsObject *moved = ns_object_copy(child);
        moved->parent = to;
        ns_level_put_object(draft, moved);
    }
}

gboolean ns_edit_clip(NsDocument *document, NsClipPlane plane, NsClipSide side, GError **error)
{
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    g_autoptr(NsLevel) draft = ns_level_copy(ns_document_get_level(document));
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) parts = ns_id_array_new();
    ns_foreach_selected (object, contents, ns_document_get_level(document)) {
        g_autoptr(NsObject) kept =
            ns_object_clipped(object, side == NS_CLIP_KEEP_FRONT ? ns_clip_plane_flip(plane) : plane);
        if (!kept)
            continue;
        if (!ns_object_check(kept, error))
            return ns_error_prefix(error, object->name);
        g_array_append_val(parts, object->id);
        ns_level_put_object(draft, g_steal_pointer(&kept));
        if (side != NS_CLIP_KEEP_BOTH)
            continue;
        NsObject *other = ns_object_clipped(object, ns_clip_plane_flip(plane));
        char *name = ns_index_make_name(ns_document_get_index(document), object->name, names);
        other->id = ns_id_new();
        ns_object_set_name(other, name);
        g_hash_table_add(names, name);
        g_array_append_val(parts, other->id);
        hand_over_children(document, draft, object->id, other->id, plane);
        ns_level_put_object(draft, other);
    }
    if (parts->len == 0)
        return ns_error_invalid(error, _("The plane goes through no selected primitive"));
    ns_document_apply_and_select(document, _("Clip"), g_steal_pointer(&draft),
                                 ns_selection_new_take(g_steal_pointer(&parts)));
    return TRUE;
}

void ns_edit_remove_clips(NsDocument *document)
{
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    ns_foreach_selected (object, contents, ns_document_get_level(document)) {
        if (!object->clips || object->locked)
            continue;
        NsObject *whole = ns_object_copy(object);
        g_clear_pointer(&whole->clips, g_array_unref);
        ns_level_put_object(draft, whole);
    }
    ns_document_apply(document, _("Remove Clips"), draft);
}
