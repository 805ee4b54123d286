#include "model/walls.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "model/corners.h"
#include "model/railing.h"
#include "model/solid.h"

#define LEAST_LENGTH 1e-3
#define SHARPEST_CORNER 10.0 /* in degrees; its mitre is a spike six times the thickness */

/* The lines of a wall's two faces, going from corner to corner. */
typedef struct Faces {
    GArray *left, *right;
    guint side_count;
} Faces;

static void faces_clear(Faces *faces)
{
    g_array_unref(faces->left);
    g_array_unref(faces->right);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Faces, faces_clear)

double ns_object_get_thickness(const NsObject *object)
{
    return object->shape == NS_SHAPE_RAILING ? NS_RAIL_WIDTH : object->thickness;
}

double ns_walls_get_floor(const NsObject *object)
{
    return (object->shape == NS_SHAPE_ROOM && object->has_floor ? object->slab_thickness : 0) -
           object->size.y / 2;
}

double ns_walls_get_ceiling(const NsObject *object)
{
    return object->size.y / 2 -
           (object->shape == NS_SHAPE_ROOM && object->has_ceiling ? object->slab_thickness : 0);
}

static Faces find_faces(const NsObject *object, const GArray *corners)
{
    gboolean is_loop = ns_object_is_closed(object);
    double thickness = ns_object_get_thickness(object), left = thickness / 2;
    if (object->shape == NS_SHAPE_ROOM)
        left = ns_outline_get_area(corners) > 0 ? thickness : 0;
    return (Faces){ns_line_offset(corners, is_loop, left), ns_line_offset(corners, is_loop, left - thickness),
                   corners->len - !is_loop};
}

static void add_wall(NsPatchwork *faces, const NsObject *object)
{
    g_autoptr(GArray) corners = ns_object_get_corners(object);
    ns_faces_add_strip(faces, corners, object->is_loop, object->thickness, -object->size.y / 2,
                       object->size.y / 2);
}

/* A slab, or else the bare edge of the walls. */
static void add_room_end(NsPatchwork *faces, const NavVec3 *outer, const NavVec3 *inner, guint count,
                         double outside, double inside)
{
    gboolean is_top = outside > 0;
    if (inside != outside) {
        ns_faces_add_cap(faces, outer, count, outside, is_top);
        ns_faces_add_cap(faces, inner, count, inside, !is_top);
        return;
    }
    for (guint i = 0; i < count; i++)
        ns_faces_add_cap(faces,
                         (NavVec3[]){outer[i], outer[(i + 1) % count], inner[(i + 1) % count], inner[i]}, 4,
                         outside, is_top);
}

static void add_room(NsPatchwork *faces, const NsObject *object)
{
    g_autoptr(GArray) corners = ns_object_get_corners(object);
    g_auto(Faces) lines = find_faces(object, corners);
    guint count = corners->len;
    gboolean is_clockwise = ns_outline_get_area(corners) < 0;
    g_autofree NavVec3 *outer = g_new(NavVec3, count), *inner = g_new(NavVec3, count);
    for (guint i = 0; i < count; i++) {
        outer[i] = is_clockwise ? ns_point_at(lines.left, count - 1 - i) : ns_point_at(lines.right, i);
        inner[i] = is_clockwise ? ns_point_at(lines.right, count - 1 - i) : ns_point_at(lines.left, i);
    }
    double half = object->size.y / 2, floor = ns_walls_get_floor(object),
           ceiling = ns_walls_get_ceiling(object);
    for (guint i = 0; i < count; i++) {
        ns_faces_add_side(faces, outer[i], outer[(i + 1) % count], -half, half);
        ns_faces_add_side(faces, inner[(i + 1) % count], inner[i], floor, ceiling);
    }
    add_room_end(faces, outer, inner, count, -half, floor);
    add_room_end(faces, outer, inner, count, half, ceiling);
}

static NsGeometry *build(gconstpointer data)
{
    const NsObject *object = data;
    return ns_solid_from_faces(object->shape == NS_SHAPE_ROOM ? add_room : add_wall, object, NULL);
}

NsGeometry *ns_solid_walls(const NsObject *object)
{
    return ns_solid_get_shared_for(build, object);
}

/* Its length is negative if the mitres at its ends cross. */
static NsWallSegment find_segment(const NsObject *object, const GArray *corners, const Faces *faces,
                                  guint side)
{
    guint next = (side + 1) % corners->len;
    NavVec3 along = ns_vec3_normalize(
        ns_vec3_with_axis(ns_vec3_sub(ns_point_at(corners, next), ns_point_at(corners, side)), 1, 0));
    NavVec3 left = ns_point_at(faces->left, side), right = ns_point_at(faces->right, side);
    NavVec3 middle = ns_vec3_with_axis(ns_vec3_lerp(left, right, 0.5), 1, ns_walls_get_floor(object));
    double from = MAX(ns_vec3_dot(left, along), ns_vec3_dot(right, along));
    double to = MIN(ns_vec3_dot(ns_point_at(faces->left, next), along),
                    ns_vec3_dot(ns_point_at(faces->right, next), along));
    return (NsWallSegment){ns_vec3_add_scaled(middle, along, from - ns_vec3_dot(middle, along)), along,
                           to - from, ns_walls_get_ceiling(object) - middle.y, object->thickness};
}

GArray *ns_walls_list_segments(const NsObject *object)
{
    g_autoptr(GArray) corners = ns_object_get_corners(object);
    g_auto(Faces) faces = find_faces(object, corners);
    GArray *segments = g_array_new(FALSE, FALSE, sizeof(NsWallSegment));
    for (guint i = 0; i < faces.side_count; i++)
        g_array_append_vals(segments, (NsWallSegment[]){find_segment(object, corners, &faces, i)}, 1);
    return segments;
}

static NavVec3 side_of(const GArray *line, guint side)
{
    return ns_vec3_with_axis(ns_vec3_sub(ns_point_at(line, (side + 1) % line->len), ns_point_at(line, side)),
                             1, 0);
}

static gboolean check_line(const GArray *corners, gboolean is_loop, GError **error)
{
    if (corners->len < 2U + is_loop)
        return ns_error_invalid(error, is_loop ? _("\"points\" must have at least three corners for a loop")
                                               : _("\"points\" must have at least two corners"));
    for (guint i = 0; i < corners->len - !is_loop; i++) {
        if (ns_vec3_length(side_of(corners, i)) < LEAST_LENGTH)
            return ns_error_invalid(error, _("\"points\" must lie apart in plan: those of side %u do not"),
                                    i + 1);
        NavVec3 before = ns_vec3_normalize(side_of(corners, (i + corners->len - 1) % corners->len));
        if ((i > 0 || is_loop) &&
            -ns_vec3_dot(before, ns_vec3_normalize(side_of(corners, i))) > cos(ns_radians(SHARPEST_CORNER)))
            return ns_error_invalid(error,
                                    _("\"points\" must make no corner sharper than %.0f°: number %u is"),
                                    SHARPEST_CORNER, i + 1);
    }
    return TRUE;
}

gboolean ns_walls_check(const NsObject *object, GError **error)
{
    g_autoptr(GArray) corners = ns_object_get_corners(object);
    if (!object->points &&
        (object->size.x < LEAST_LENGTH || (object->shape == NS_SHAPE_ROOM && object->size.z < LEAST_LENGTH)))
        return ns_error_invalid(error, _("\"size\" leaves a side with no length"));
    if (!check_line(corners, ns_object_is_closed(object), error))
        return FALSE;
    g_auto(Faces) faces = find_faces(object, corners);
    for (guint i = 0; i < faces.side_count; i++) {
        NavVec3 along = ns_vec3_normalize(side_of(corners, i));
        if (MIN(ns_vec3_dot(side_of(faces.left, i), along), ns_vec3_dot(side_of(faces.right, i), along)) <
            LEAST_LENGTH / 2)
            return ns_error_invalid(error, _("side %u is too short for a \"thickness\" of %s m"), i + 1,
                                    ns_number_format(ns_object_get_thickness(object)).text);
    }
    if (object->shape == NS_SHAPE_ROOM &&
        !(ns_outline_check(faces.left, NULL) && ns_outline_check(faces.right, NULL)))
        return ns_error_invalid(error, _("a \"thickness\" of %s m makes opposite walls meet"),
                                ns_number_format(object->thickness).text);
    return ns_walls_get_ceiling(object) - ns_walls_get_floor(object) >= LEAST_LENGTH ||
           ns_error_invalid(error, _("\"size\" leaves no height between the floor and the top"));
}

void ns_walls_edited(NsObject *object, const NsObject *before)
{
    int axis = ns_object_get_flat_axis(object);
    if (axis < 0)
        return;
    if (object->shape == NS_SHAPE_WALL && object->points == before->points &&
        ns_vec3_axis(object->size, axis) != ns_vec3_axis(before->size, axis))
        object->thickness = ns_vec3_axis(object->size, axis);
    object->size = ns_vec3_with_axis(object->size, axis, ns_object_get_thickness(object));
}
