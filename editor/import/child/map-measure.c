#include "import/child/map-measure.h"

#include "base/number.h"

#define TOUCH 1e-3

enum {
    MOST_TURNS_TRIED = 64
};

static gboolean has_bulk(const NsMapEntity *entity, const NsMapShape *shape)
{
    if (shape->contents != NS_CONTENTS_EMPTY)
        return TRUE;
    ns_foreach_shape (other, entity)
        if (other->contents != NS_CONTENTS_EMPTY)
            return FALSE;
    return TRUE;
}

static GArray *list_corners(const NsMapEntity *entity)
{
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    ns_foreach_shape (shape, entity) {
        if (!has_bulk(entity, shape))
            continue;
        if (shape->patch)
            g_array_append_vals(corners, shape->patch->positions->data, shape->patch->positions->len);
        for (guint i = 0; !shape->patch && i < shape->brush.corners->len; i++)
            g_array_append_vals(corners, (NavVec3[]){ns_brush_get_corner(&shape->brush, i)}, 1);
    }
    return corners;
}

static NsMapBox fit_turned(const GArray *corners, double yaw)
{
    NsTransform turn = ns_transform_turn(ns_vec3(0, 1, 0), yaw),
                back = ns_transform_turn(ns_vec3(0, 1, 0), -yaw);
    NavBounds bounds = ns_bounds_empty();
    for (guint i = 0; i < corners->len; i++)
        bounds = ns_bounds_add(bounds, ns_transform_point(&back, g_array_index(corners, NavVec3, i)));
    return (NsMapBox){ns_transform_point(&turn, ns_bounds_center(bounds)), ns_bounds_size(bounds), yaw,
                      ns_transform_bounds(&turn, bounds), bounds.max.y};
}

/* The height of the largest top that is not above `ceiling`, if that is larger than `*area`. */
static double find_largest_top(const NsMapEntity *entity, double ceiling, double *area, double fallback)
{
    double found = fallback, own;
    ns_foreach_shape (shape, entity) {
        if (shape->patch || !has_bulk(entity, shape))
            continue;
        double height = ns_brush_get_corner(&shape->brush, ns_brush_find_top(&shape->brush, &own)->first).y;
        if (height <= ceiling && (own > *area || (own == *area && height > found))) {
            found = height;
            *area = own;
        }
    }
    return found;
}

/* The deck of a cage is its floor, though its roof may be larger. A platform on a post has no room in it. */
static double find_deck(const NsMapEntity *entity, const NsMapBox *box)
{
    double area = 0, low, high;
    double top = find_largest_top(entity, INFINITY, &area, box->deck);
    area /= 2;
    double lower = find_largest_top(entity, top - NS_MAP_PLAYER_HEIGHT, &area, top);
    ns_foreach_shape (shape, entity)
        if (!shape->patch && ns_contents_block(shape->contents) &&
            ns_brush_get_span(&shape->brush, box->centre, 0, &low, &high) &&
            high > lower + NS_MAP_STEP_HEIGHT && low < lower + NS_MAP_PLAYER_HEIGHT)
            return top;
    return lower;
}

NsMapBox ns_map_fit_box(const NsMapEntity *entity)
{
    g_autoptr(GArray) corners = list_corners(entity);
    NsMapBox square = fit_turned(corners, 0), best = square;
    guint tried = 0;
    ns_foreach_shape (shape, entity) {
        if (shape->patch || !has_bulk(entity, shape))
            continue;
        for (guint i = 0; i < shape->brush.planes->len && tried < MOST_TURNS_TRIED; i++) {
            NavVec3 normal = g_array_index(shape->brush.planes, NsBrushPlane, i).normal;
            double yaw = ns_number_tidy(remainder(ns_direction_get_yaw(normal), 90));
            if (fabs(normal.y) > TOUCH || yaw == 0)
                continue;
            NsMapBox box = fit_turned(corners, yaw);
            best = box.size.x * box.size.z < best.size.x * best.size.z - TOUCH ? box : best;
            tried++;
        }
    }
    best.bounds = square.bounds;
    best.deck = find_deck(entity, &square);
    return best;
}

NavVec3 ns_map_get_direction(const NsMapEntity *entity)
{
    double angles[3]; /* pitch, which is down, then yaw and roll */
    if (!ns_map_get_triple(entity, "angles", angles)) {
        angles[0] = 0;
        angles[1] = ns_map_get_number(entity, "angle", 0);
    }
    if (angles[1] == -1 || angles[1] == -2)
        return ns_vec3(0, angles[1] == -1 ? 1 : -1, 0);
    double pitch = ns_radians(fmod(angles[0], 360)), yaw = ns_radians(fmod(angles[1], 360));
    return ns_vec3_tidy(ns_vec3(cos(yaw) * cos(pitch), -sin(pitch), -sin(yaw) * cos(pitch)));
}

static int compare_in_plan(gconstpointer first, gconstpointer second)
{
    const NavVec3 *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->z > b->z) - (a->z < b->z);
}

/* Andrew's monotone chain. */
GArray *ns_brush_get_outline(const NsBrush *brush)
{
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    for (guint i = 0; i < brush->corners->len; i++)
        g_array_append_vals(sorted, (NavVec3[]){ns_vec3_tidy(ns_brush_get_corner(brush, i))}, 1);
    g_array_sort(sorted, compare_in_plan);
    GArray *hull = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    for (int side = 0; side < 2; side++) {
        guint least = hull->len + 2;
        for (guint i = 0; i < sorted->len; i++) {
            NavVec3 next = g_array_index(sorted, NavVec3, side ? sorted->len - 1 - i : i);
            while (hull->len >= least &&
                   ns_plan_turn(g_array_index(hull, NavVec3, hull->len - 2),
                                g_array_index(hull, NavVec3, hull->len - 1), next) <= 1e-5)
                g_array_set_size(hull, hull->len - 1);
            g_array_append_val(hull, next);
        }
        g_array_set_size(hull, hull->len - 1);
    }
    return hull;
}
