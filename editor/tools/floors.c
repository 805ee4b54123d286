/* Where walls and rooms stand, and what their corners snap to. */
#include "tools/building.h"

#include "base/number.h"
#include "model/corners.h"
#include "model/walls.h"

#define THICKEST_WALL 1.0
#define LOWEST_WALL 1.0
#define CORNER_PIXELS 8.0
#define STAND_OFF 0.02
#define SAME_HEIGHT 1e-3

gboolean ns_object_is_wall(const NsObject *object)
{
    NsTransform frame = ns_object_get_frame(object);
    if (ns_object_is_markup(object) || ns_transform_axis(&frame, 1).y < 0.99)
        return FALSE;
    return ns_object_has_walls(object) ||
           ((object->shape == NS_SHAPE_BOX || object->shape == NS_SHAPE_DOORWAY) &&
            object->size.y > LOWEST_WALL && MIN(object->size.x, object->size.z) <= THICKEST_WALL);
}

static gboolean is_other(const NsObject *object, gpointer box)
{
    return object->id != ((NsToolbox *)box)->item && ns_toolbox_is_shown(box, object);
}

gboolean ns_cast_down(NsToolbox *box, NavVec3 from, double reach, NsHit *hit)
{
    return ns_level_pick_filtered(ns_toolbox_level(box), (NsRay){from, {0, -1, 0}}, reach,
                                  NS_PICK_STATIC | NS_PICK_FRONT_FACES, is_other, box, hit);
}

static double find_own_floor(NsToolbox *box, const NsHit *hit)
{
    const NsObject *object = hit->object;
    if (!object)
        return hit->position.y;
    gboolean is_wall = ns_object_is_wall(object);
    double foot = is_wall ? object->position.y + ns_walls_get_floor(object) : object->bounds.min.y;
    if (hit->normal.y >= NS_FLOOR_UPNESS) {
        gboolean is_roof = object->has_ceiling && hit->position.y > object->bounds.max.y - SAME_HEIGHT;
        return ns_number_tidy(is_wall && !is_roof ? foot : hit->position.y);
    }
    /* A wall may be sunk in the floor, or pass several. */
    NsHit under;
    gboolean has_floor =
        ns_cast_down(box, ns_vec3_add_scaled(hit->position, hit->normal, STAND_OFF), INFINITY, &under);
    return ns_number_tidy(has_floor ? MAX(foot, under.position.y) : foot);
}

/* The walls of the storey below reach up to this one, and are then its floor. */
double ns_find_floor(NsToolbox *box, const NsHit *hit)
{
    double floor = find_own_floor(box, hit), lowest = box->floor_height - ns_toolbox_get_storey_reach(box);
    return box->cut && floor < lowest && hit->position.y >= lowest ? box->floor_height : floor;
}

const NsObject *ns_find_room(const NsHit *hit, double floor)
{
    const NsObject *room = hit->object;
    return room && room->shape == NS_SHAPE_ROOM &&
                   fabs(room->position.y + ns_walls_get_floor(room) - floor) < SAME_HEIGHT
               ? room
               : NULL;
}

gboolean ns_is_over_room(const NsObject *room, NavVec3 point)
{
    NsTransform transform = ns_object_get_transform(room), back;
    ns_transform_invert(&transform, &back);
    point = ns_transform_point(&back, point);
    return fabs(point.x) < 0.5 && fabs(point.z) < 0.5;
}

/* A corner is met anywhere up its height. */
static const NsObject *find_corner(NsToolbox *box, NavVec3 *point)
{
    double reach = 2 * CORNER_PIXELS * ns_camera_get_metres_per_pixel(&box->pointer.camera, *point);
    NavBounds around = ns_bounds_grow((NavBounds){*point, *point}, reach);
    around.min.y = point->y - SAME_HEIGHT;
    around.max.y = point->y + SAME_HEIGHT;
    g_autoptr(GPtrArray) near = ns_object_tree_find_overlaps(ns_toolbox_level(box)->objects, around);
    const NsObject *found = NULL;
    double least = CORNER_PIXELS;
    for (guint i = 0; i < near->len; i++) {
        const NsObject *object = near->pdata[i];
        if (ns_object_is_markup(object) || !ns_shape_has_corners(object->shape) || !is_other(object, box))
            continue;
        g_autoptr(GArray) corners = ns_object_get_points(object);
        for (guint k = 0; k < corners->len; k++) {
            NavVec3 corner = ns_point_at(corners, k);
            double pixels =
                ns_pixels_to_segment(&box->pointer, ns_vec3_with_axis(corner, 1, object->bounds.min.y),
                                     ns_vec3_with_axis(corner, 1, object->bounds.max.y));
            if (pixels < least && ns_plan_distance(corner, ns_bounds_center(around)) <
                                      MAX(reach, ns_object_get_thickness(object))) {
                least = pixels;
                found = object;
                *point = ns_vec3_with_axis(corner, 1, point->y);
            }
        }
    }
    return found;
}

const NsObject *ns_snap_in_plan(NsToolbox *box, NavVec3 *point)
{
    g_autoptr(NsSelection) own = ns_selection_new(&box->item, 1);
    NavVec3 feature;
    const NsObject *owner = NULL;
    if (ns_aim_wants_features(box) && ns_aim_at_feature(box, own, &feature))
        *point = ns_vec3_with_axis(feature, 1, point->y);
    else if (!ns_aim_is_snapping(box) || !(owner = find_corner(box, point)))
        *point =
            ns_vec3(ns_aim_snap(box, point->x, box->grid), point->y, ns_aim_snap(box, point->z, box->grid));
    *point = ns_vec3_tidy(*point);
    return owner;
}
