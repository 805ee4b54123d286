/* Projects a corridor's legs onto the detail mesh, which gives a path its points on the ground. */
#include "query/query.h"

/* In metres: a point this near the line through its neighbours adds nothing. */
#define IN_LINE 1e-4

static inline bool is_in_line(NavVec3 a, NavVec3 middle, NavVec3 b)
{
    NavVec3 along = nav_subtract(b, a), aside = nav_cross(along, nav_subtract(middle, a));
    return nav_dot(aside, aside) <= IN_LINE * IN_LINE * nav_dot(along, along);
}

static inline bool add_point(NavPath *path, NavPoints *points, NavVec3 point, bool in_plan)
{
    const NavPathLink *link = path->links.count ? &path->links.items[path->links.count - 1] : NULL;
    size_t first = link ? 1 + (in_plan ? link->corner : link->ground_point) : 0;
    if (points->count >= first + 2) {
        NavVec3 before = points->items[points->count - 2], latest = points->items[points->count - 1],
                next = point;
        if (in_plan)
            before.y = latest.y = next.y = 0;
        points->count -= is_in_line(before, latest, next);
    }
    return nav_push(&path->pool, points, point);
}

/* A leg in plan. Distances along it and to its left are multiplied by its length. */
typedef struct Line {
    NavVec3 from;
    double x, z;
    double on_line, far_end;
} Line;

/* The same in the integers of a tile, where the distance to the left is z * X - x * Z + offset. */
typedef struct TileLine {
    double x, z, offset;
} TileLine;

static inline double left_of(TileLine line, const NavVertex *vertex)
{
    return line.z * vertex->x - line.x * vertex->z + line.offset;
}

static inline void record_crossing(NavQuery *query, const Line *line, NavVec3 at)
{
    double ahead = (at.x - line->from.x) * line->x + (at.z - line->from.z) * line->z;
    query->order.items[query->order.count] = (NavSortKey){ahead, (uint32_t)query->order.count};
    query->crossings.items[query->order.count] = at;
    query->order.count += (ahead > line->on_line) & (ahead < line->far_end);
}

/* Lists the triangles whose boxes the line passes through or near. Returns how many. */
static size_t list_near_triangles(const NavQuantisedBox *boxes, uint32_t box_count, TileLine line,
                                  uint32_t *near)
{
    /* In half cells, in which a box's middle and half its size are whole. */
    float x = (float)line.x, z = (float)line.z, wide = fabsf(x), deep = fabsf(z);
    float offset = (float)(2 * line.offset / NAV_CELL_UNITS + NAV_TILE_CELLS * (line.z - line.x));
    float margin = (NAV_TILE_CELLS + 0.01F) * (wide + deep);
    size_t count = 0;
    for (uint32_t first = 0; first < box_count; first += NAV_SIMD_WIDTH) {
        const NavQuantisedBox *batch = boxes + first;
        uint32_t is_near[NAV_SIMD_WIDTH];
        for (int k = 0; k < NAV_SIMD_WIDTH; k++) {
            float low_x = (float)(int32_t)(batch[k] & 0xFF), low_z = (float)(int32_t)(batch[k] >> 8 & 0xFF);
            float spare_x = (float)(int32_t)(batch[k] >> 16 & 0xFF),
                  spare_z = (float)(int32_t)(batch[k] >> 24);
            is_near[k] = fabsf(z * (low_x - spare_x) - x * (low_z - spare_z) + offset) <=
                         margin - deep * (low_x + spare_x) - wide * (low_z + spare_z);
        }
        for (uint32_t k = 0; k < NAV_SIMD_WIDTH; k++) {
            near[count] = first + k;
            count += is_near[k] & (first + k < box_count);
        }
    }
    return count;
}

/* Each triangle gives the edge by which the leg leaves it, and its corners that are on the leg. */
static bool find_crossings(NavQuery *query, NavPolygonRef polygon, const Line *line)
{
    const NavTile *tile = nav_tile_of(query->mesh, polygon);
    const NavPolygonData *source = &tile->data.polygons.items[(uint32_t)polygon];
    const NavTriangle *triangles = tile->data.triangles.items + source->first_triangle;
    const NavVertex *vertices = tile->data.vertices.items;
    size_t most = 3 * (size_t)source->triangle_count;
    query->order.count = 0;
    if (!nav_reserve(&query->pool, &query->order, most) ||
        !nav_reserve(&query->pool, &query->crossings, most) ||
        !nav_reserve(&query->pool, &query->touched, most))
        return false;
    NavVec3 corner = nav_subtract(nav_tile_to_lattice(tile, (NavVertex){0, 0, 0}), line->from);
    TileLine local = {line->x, line->z, line->z * corner.x - line->x * corner.z};
    double on_line = line->on_line;
    size_t count = list_near_triangles(tile->triangle_boxes + source->first_triangle, source->triangle_count,
                                       local, query->touched.items);
    for (size_t i = 0; i < count; i++)
        nav_prefetch(&triangles[query->touched.items[i]]);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners = triangles[query->touched.items[i]].corners;
        const NavVertex *p[4] = {&vertices[corners[0]], &vertices[corners[1]], &vertices[corners[2]],
                                 &vertices[corners[0]]};
        double left[4] = {left_of(local, p[0]), left_of(local, p[1]), left_of(local, p[2])};
        left[3] = left[0];
        if (nav_min(fabs(left[0]), nav_min(fabs(left[1]), fabs(left[2]))) <= on_line) {
            for (int k = 0; k < 3; k++)
                if (fabs(left[k]) <= on_line)
                    record_crossing(query, line, nav_tile_to_lattice(tile, *p[k]));
        }
        int k =
            ((left[1] < -on_line) & (left[2] > on_line)) + 2 * ((left[2] < -on_line) & (left[0] > on_line));
        if (left[k] < -on_line && left[k + 1] > on_line)
            record_crossing(query, line,
                            nav_mix(nav_tile_to_lattice(tile, *p[k]), nav_tile_to_lattice(tile, *p[k + 1]),
                                    left[k] / (left[k] - left[k + 1])));
    }
    nav_sort_keys(query->order.items, query->order.count);
    return true;
}

/* In metres, or NaN if the polygon is not level. */
static double level_of(const NavMesh *mesh, NavPolygonRef ref)
{
    const NavPolygon *polygon = &nav_tile_of(mesh, ref)->polygons[(uint32_t)ref];
    return polygon->low.y == polygon->high.y ? (double)polygon->low.y / NAV_HEIGHT_UNITS : NAN;
}

/* Adds the points between the ends of a leg, whose polygons start at `first`. */
static bool project_leg(NavQuery *query, NavPath *path, NavVec3 from, const NavCorridorLeg *leg, size_t first)
{
    const NavPolygonRef *polygons = query->corridor.polygons.items;
    Line line = {from, leg->end.x - from.x, leg->end.z - from.z, 0, 0};
    double length = nav_length(line.x, line.z), reached = 0;
    double level = first < leg->polygon_end ? level_of(query->mesh, polygons[first]) : NAN;
    line.on_line = NAV_ON_EDGE * length;
    line.far_end = length * length - line.on_line;
    for (size_t i = first; i < leg->polygon_end; i++) {
        double next = i + 1 < leg->polygon_end ? level_of(query->mesh, polygons[i + 1]) : leg->end.y;
        bool is_level = fabs(next - level) < IN_LINE / 2 &&
                        fabs(path->ground.items[path->ground.count - 1].y - level) < IN_LINE / 2;
        level = next;
        if (is_level)
            continue;
        if (!find_crossings(query, polygons[i], &line))
            return false;
        for (const NavSortKey *key = query->order.items; key < query->order.items + query->order.count;
             key++) {
            if (key->value < reached)
                continue;
            reached = key->value;
            NavVec3 at =
                nav_lattice_to_world(query->crossings.items[key->index], query->mesh->settings.cell_size);
            if (!add_point(path, &path->ground, at, false))
                return false;
        }
    }
    return true;
}

static bool add_link(const NavQuery *query, NavPath *path, const NavEntrance *entrance, NavVec3 landing)
{
    const NavLink *link = &query->mesh->links.items[entrance->link];
    NavVec3 from = path->corners.items[path->corners.count - 1];
    path->cost += nav_filter_link_cost(&query->filter, link, from, landing);
    return nav_push(&path->pool, &path->links,
                    (NavPathLink){path->corners.count - 1, path->ground.count - 1, entrance->is_reversed,
                                  *link}) &&
           nav_push(&path->pool, &path->corners, landing) && nav_push(&path->pool, &path->ground, landing);
}

bool nav_project_corridor(NavQuery *query, NavPath *path, NavVec3 start, NavVec3 goal)
{
    NAV_ASSERT(path->corners.count == 0 && query->corridor.legs.count > 0);
    const NavCorridor *corridor = &query->corridor;
    if (!nav_push(&path->pool, &path->corners, start) || !nav_push(&path->pool, &path->ground, start))
        return false;
    for (size_t i = 0; i < corridor->legs.count; i++) {
        const NavCorridorLeg *leg = &corridor->legs.items[i];
        NavVec3 before = path->corners.items[path->corners.count - 1];
        NavVec3 end = i + 1 < corridor->legs.count
                          ? nav_lattice_to_world(leg->end, query->mesh->settings.cell_size)
                          : goal;
        if (leg->entrance) {
            if (!add_link(query, path, leg->entrance, end))
                return false;
            continue;
        }
        path->cost += leg->area_cost * nav_length(end.x - before.x, end.z - before.z);
        if (!project_leg(query, path, i ? leg[-1].end : corridor->start, leg, i ? leg[-1].polygon_end : 0) ||
            !add_point(path, &path->ground, end, false) || !add_point(path, &path->corners, end, true))
            return false;
    }
    return true;
}
