/* How a wall that is being drawn meets those that are there. */
#include "tools/building.h"

#include "model/points.h"
#include "model/walls.h"

#define SAME_PLACE 1e-3
#define SQUARE 0.9999 /* the cosine of the angle within which an end lies flat on a face */

GArray *ns_list_corners_from(const NsObject *other, NsShape shape, NavVec3 end, gboolean *is_first)
{
    if (!other || other->shape != shape || ns_object_is_closed(other) || other->locked ||
        other->rotation.x != 0 || other->rotation.z != 0)
        return NULL;
    g_autoptr(GArray) points = ns_object_get_points(other);
    *is_first = ns_plan_distance(ns_point_at(points, 0), end) < SAME_PLACE;
    if (!*is_first && ns_plan_distance(ns_point_at(points, points->len - 1), end) >= SAME_PLACE)
        return NULL;
    for (guint i = 0; shape == NS_SHAPE_WALL && i < points->len; i++)
        g_array_index(points, NsWaypoint, i).position.y -= other->size.y / 2;
    if (!*is_first)
        ns_points_reverse(points);
    return g_steal_pointer(&points);
}

gboolean ns_walls_can_merge(const NsObject *wall, const NsObject *other)
{
    return wall->thickness == other->thickness && wall->size.y == other->size.y &&
           fabs(wall->position.y - other->position.y) < SAME_PLACE && wall->color == other->color &&
           wall->parent == other->parent && wall->is_static == other->is_static &&
           ns_surface_equal(&wall->surface, &other->surface) && !other->properties && !other->clips &&
           !other->source;
}

void ns_absorb_wall(NsToolbox *box, NsId other)
{
    NsLevel *draft = ns_level_copy(ns_toolbox_level(box));
    g_autoptr(NsSelection) children = ns_index_get_children(ns_document_get_index(box->document), other);
    ns_foreach_selected (child, children, ns_toolbox_level(box)) {
        NsObject *adopted = ns_object_copy(child);
        adopted->parent = box->item;
        ns_level_put_object(draft, adopted);
    }
    ns_level_remove_object(draft, other);
    ns_edit_make_name_unique(box->document, draft, box->item);
    ns_document_apply(box->document, "", draft);
}

static gboolean is_other_wall(const NsObject *object, gpointer box)
{
    return object->id != ((NsToolbox *)box)->item && ns_object_has_walls(object);
}

/* The ray is just under the top, where there is no door. */
void ns_trim_wall_end(NsToolbox *box, NavVec3 *end, NavVec3 neighbour, double height)
{
    NavVec3 along = ns_vec3_normalize(ns_vec3_sub(*end, neighbour));
    double length = ns_vec3_distance(*end, neighbour);
    NsRay ray = {ns_vec3_add(ns_vec3_lerp(neighbour, *end, 0.5), ns_vec3(0, height - NS_LEAST_SIZE, 0)),
                 along};
    NsHit hit;
    if (length > 0 &&
        ns_level_pick_filtered(ns_toolbox_level(box), ray, length / 2, NS_PICK_FRONT_FACES, is_other_wall,
                               box, &hit) &&
        -ns_vec3_dot(hit.normal, along) > SQUARE &&
        length / 2 - hit.distance <= hit.object->thickness + SAME_PLACE)
        *end = ns_vec3_with_axis(hit.position, 1, end->y);
}
