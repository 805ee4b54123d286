#include "model/railing.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "model/corners.h"

#define POST_WIDTH 0.04
#define POST_SPACING 1.25
#define RAIL_DEPTH 0.05
#define LEAST_HEIGHT 0.2
/* How far a post on a slope reaches under its line, so as to stand on a step there. */
#define POST_ROOT 0.2

enum {
    MAX_POSTS = 1000 /* beside those at corners; a longer railing spaces them wider */
};

static void add_post(NsPatchwork *faces, NavVec3 foot, NavVec3 along, double low, double high)
{
    NavVec3 ahead = ns_vec3_scale(ns_vec3_normalize(ns_vec3_with_axis(along, 1, 0)), POST_WIDTH / 2);
    NavVec3 left = {ahead.z, 0, -ahead.x}, front = ns_vec3_add(foot, ahead), back = ns_vec3_sub(foot, ahead);
    const NavVec3 corners[] = {ns_vec3_sub(back, left), ns_vec3_sub(front, left), ns_vec3_add(front, left),
                               ns_vec3_add(back, left)};
    ns_faces_add_prism(faces, corners, 4, low, high);
}

void ns_faces_add_railing(NsPatchwork *faces, const GArray *line, gboolean is_loop, double height)
{
    ns_faces_add_strip(faces, line, is_loop, NS_RAIL_WIDTH, height - RAIL_DEPTH, height);
    ns_faces_add_strip(faces, line, is_loop, POST_WIDTH * 0.75, (height - RAIL_DEPTH) / 2,
                       height / 2 + RAIL_DEPTH / 4);
    guint side_count = line->len - !is_loop;
    double length = 0, top = height - RAIL_DEPTH / 2;
    for (guint i = 0; i < side_count; i++)
        length += ns_plan_distance(ns_point_at(line, i), ns_point_at(line, (i + 1) % line->len));
    double spacing = MAX(POST_SPACING, length / MAX_POSTS);
    for (guint i = 0; i < side_count; i++) {
        NavVec3 from = ns_point_at(line, i), to = ns_point_at(line, (i + 1) % line->len);
        guint bays = (guint)ceil(ns_plan_distance(from, to) / spacing - 1e-6);
        for (guint post = 0; post < bays + (!is_loop && i + 1 == side_count); post++) {
            NavVec3 foot = ns_vec3_lerp(from, to, (double)post / MAX(bays, 1));
            double root = post > 0 && post < bays ? MIN(POST_ROOT, foot.y - MIN(from.y, to.y)) : 0;
            add_post(faces, foot, ns_vec3_sub(to, from), -root, top);
        }
    }
}

double ns_railing_get_rise(const NsObject *object)
{
    double rise = 0;
    for (guint i = 0; object->shape == NS_SHAPE_RAILING && object->points && i < object->points->len; i++)
        rise = MAX(rise, ns_point_at(object->points, i).y);
    return rise;
}

static void add_railing(NsPatchwork *faces, const NsObject *object)
{
    g_autoptr(GArray) line = ns_object_get_corners(object);
    ns_faces_add_railing(faces, line, object->is_loop, object->size.y - ns_railing_get_rise(object));
}

static NsGeometry *build(gconstpointer object)
{
    return ns_solid_from_faces(add_railing, object, NULL);
}

NsGeometry *ns_solid_railing(const NsObject *object)
{
    return ns_solid_get_shared_for(build, object);
}

gboolean ns_railing_check(const NsObject *object, GError **error)
{
    for (guint i = 0; object->points && i < object->points->len; i++)
        if (ns_point_at(object->points, i).y < 0)
            return ns_error_invalid(error, _("\"points\" must have no negative height: number %u has"),
                                    i + 1);
    return object->size.y - ns_railing_get_rise(object) >= LEAST_HEIGHT - 1e-9 ||
           ns_error_invalid(error,
                            _("\"size\" must reach at least 0.2 m over the highest of the \"points\""));
}
