#include "import/child/map-measure.h"

#include "base/number.h"

#define MOST_SUNK (64 * NS_MAP_UNIT)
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

NsMapBox ns_map_fit_box(const NsMapEntity *entity)
{
    g_autoptr(GArray) corners = list_corners(entity);
    NsMapBox square = fit_turned(corners, 0), best = square;
    double deck = square.deck, deck_area = 0;
    guint tried = 0;
    ns_foreach_shape (shape, entity) {
        if (shape->patch || !has_bulk(entity, shape))
            continue;
        double area;
        const NsBrushFace *top = ns_brush_find_top(&shape->brush, &area);
        double height = ns_brush_get_corner(&shape->brush, top->first).y;
        if (area > deck_area || (area == deck_area && height > deck)) {
            deck = height;
            deck_area = area;
        }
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
    best.deck = deck;
    return best;
}

/* The highest of its triangles there that is not above the place. */
static gboolean get_patch_span(const NsMapShape *shape, NavVec3 place, double *low, double *high)
{
    NavBounds column = {{place.x, -INFINITY, place.z}, {place.x, INFINITY, place.z}};
    *high = -INFINITY;
    for (guint i = 0; ns_bounds_overlap(column, shape->brush.bounds) && i < shape->patch->triangles->len;
         i++) {
        const uint32_t *corners = g_array_index(shape->patch->triangles, NsSoupTriangle, i).corners;
        const NavVec3 *at = (const NavVec3 *)shape->patch->positions->data;
        double whole = ns_plan_turn(at[corners[0]], at[corners[1]], at[corners[2]]), height = 0;
        gboolean is_over = whole != 0;
        for (int k = 0; is_over && k < 3; k++) {
            double share = ns_plan_turn(place, at[corners[(k + 1) % 3]], at[corners[(k + 2) % 3]]) / whole;
            height += share * at[corners[k]].y;
            is_over = share >= -1e-9;
        }
        if (is_over && height <= place.y + TOUCH)
            *high = MAX(*high, height);
    }
    *low = *high;
    return isfinite(*high);
}

typedef struct Span {
    double low, high;
} Span;

static int compare_spans(gconstpointer a, gconstpointer b)
{
    double first = ((const Span *)a)->low, second = ((const Span *)b)->low;
    return (first > second) - (first < second);
}

/* What blocks the upright line through a place, from the lowest up. */
static GArray *list_spans(const NsMap *map, NavVec3 place, const NsMapEntity *ignored)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    Span span;
    ns_foreach_entity (entity, map)
        ns_foreach_shape (shape, entity)
            if (!entity->omission && entity != ignored && ns_contents_block(shape->contents) &&
                (shape->patch ? get_patch_span(shape, place, &span.low, &span.high)
                              : ns_brush_get_span(&shape->brush, place, 0, &span.low, &span.high)))
                g_array_append_val(spans, span);
    g_array_sort(spans, compare_spans);
    return spans;
}

NavVec3 ns_map_find_floor(const NsMap *map, NavVec3 place)
{
    g_autoptr(GArray) spans = list_spans(map, place, NULL);
    double top = -INFINITY;
    for (guint i = 0; i < spans->len; i++) {
        Span span = g_array_index(spans, Span, i);
        if (span.low <= MAX(place.y, top) + TOUCH && span.high <= place.y + MOST_SUNK)
            top = MAX(top, span.high);
    }
    return isfinite(top) ? ns_vec3_with_axis(place, 1, top) : place;
}

gboolean ns_map_has_headroom(const NsMap *map, NavVec3 place, const NsMapEntity *ignored)
{
    g_autoptr(GArray) spans = list_spans(map, place, ignored);
    for (guint i = 0; i < spans->len; i++) {
        Span span = g_array_index(spans, Span, i);
        if (span.high > place.y + TOUCH && span.low < place.y + NS_MAP_PLAYER_HEIGHT - TOUCH)
            return FALSE;
    }
    return TRUE;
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
