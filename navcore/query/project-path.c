/* Projects a corridor's legs onto the detail mesh, which gives a path its points on the ground. */
#include "query/query.h"
#include "query/surface.h"

/* In metres: a point this near the line through its neighbours adds nothing. */
#define IN_LINE 1e-4
/* In cell units: a polygon narrower than this is a sliver, much of which a shifted line would miss. */
#define SLIVER 1024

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

/* A leg in plan, in the integers of one tile. Distances along it and to its left are multiplied by its
 * length. */
typedef struct Line {
    double x, z;
    double left_offset, ahead_offset; /* at the tile's corner */
    double on_line, far_end;
    double reached; /* by the points so far */
    NavVec3 corner; /* of the tile, moved so as to undo the shift */
} Line;

static inline double left_of(const Line *line, NavVertex vertex)
{
    return line->z * vertex.x - line->x * vertex.z + line->left_offset;
}

static inline double ahead_of(const Line *line, double x, double z)
{
    return line->x * x + line->z * z + line->ahead_offset;
}

/* Lists where a line enters a surface, in order. */
static bool find_entries(NavQuery *query, const NavSurface *surface, const Line *line)
{
    NavSortKeyArray *order = &query->order;
    if (!nav_reserve(&query->pool, order, surface->entry_count))
        return false;
    order->count = 0;
    NavFloat4 by_x = nav_splat4((float)line->z), by_z = nav_splat4((float)-line->x);
    float low = (float)(-line->left_offset - line->on_line),
          high = (float)(-line->left_offset + line->on_line);
    for (uint32_t first = 0; first < surface->entry_count; first += 4) {
        const NavSurfaceBatch *batch = &surface->batches[first / 4];
        for (uint32_t near =
                 nav_above4(nav_combine4(by_x, nav_load4(batch->left_x), by_z, nav_load4(batch->left_z)),
                            low) &
                 nav_below4(nav_combine4(by_x, nav_load4(batch->right_x), by_z, nav_load4(batch->right_z)),
                            high);
             near; near &= near - 1) {
            uint32_t i = first + nav_lowest_bit(near);
            if (i < surface->entry_count && left_of(line, surface->entries[i].left) > 0 &&
                left_of(line, surface->entries[i].right) <= 0)
                order->items[order->count++].index = i;
        }
    }
    if (order->count < 2)
        return true;
    for (NavSortKey *key = order->items; key < order->items + order->count; key++) {
        NavVertex a = surface->entries[key->index].left, b = surface->entries[key->index].right;
        key->value = nav_lerp(ahead_of(line, a.x, a.z), ahead_of(line, b.x, b.z),
                              left_of(line, a) / (left_of(line, a) - left_of(line, b)));
    }
    nav_sort_keys(order->items, order->count);
    return true;
}

/* `at` is in the integers of the tile. */
static inline bool add_ground_point(NavPath *path, Line *line, NavVec3 at, double cell_size)
{
    double ahead = ahead_of(line, at.x, at.z);
    if (ahead <= line->reached || ahead >= line->far_end)
        return true;
    line->reached = nav_max(ahead - line->on_line, line->reached);
    at = (NavVec3){line->corner.x + at.x, at.y / NAV_HEIGHT_UNITS, line->corner.z + at.z};
    return add_point(path, &path->ground, nav_lattice_to_world(at, cell_size), false);
}

/* Follows a line from an entry to the rim, and adds the point where it leaves each triangle. */
static bool cross_triangles(NavPath *path, const NavSurface *surface, const NavSurfaceEntry *entry,
                            Line *line, double cell_size)
{
    const NavVertex *ends[] = {&entry->right, &entry->left};
    double lefts[] = {left_of(line, entry->right), left_of(line, entry->left)};
    for (uint32_t step = entry->step, i = 0; step != NAV_NO_INDEX && i < surface->triangle_count; i++) {
        const NavSurfaceStep *triangle = &surface->steps[step];
        double left = left_of(line, triangle->apex);
        ends[left > 0] = &triangle->apex;
        lefts[left > 0] = left;
        step = triangle->onward[left > 0];
        double t = lefts[0] / (lefts[0] - lefts[1]);
        NavVec3 at = {nav_lerp(ends[0]->x, ends[1]->x, t), nav_lerp(ends[0]->y, ends[1]->y, t),
                      nav_lerp(ends[0]->z, ends[1]->z, t)};
        if (ahead_of(line, at.x, at.z) >= line->far_end)
            break;
        if (!add_ground_point(path, line, at, cell_size))
            return false;
    }
    return true;
}

/* Adds the ends of the rim's sides that lie along the line, in order. */
static bool follow_rim(NavQuery *query, NavPath *path, const NavSurface *surface, Line *line)
{
    NavSortKeyArray *order = &query->order;
    order->count = 0;
    for (uint32_t i = 0; i < surface->entry_count; i++) {
        NavVertex a = surface->entries[i].left, b = surface->entries[i].right;
        double first = ahead_of(line, a.x, a.z), last = ahead_of(line, b.x, b.z);
        if (first != last && nav_max(fabs(left_of(line, a)), fabs(left_of(line, b))) <= 2 * line->on_line &&
            !nav_push(&query->pool, order, (NavSortKey){first + last, i}))
            return false;
    }
    nav_sort_keys(order->items, order->count);
    for (size_t i = 0; i < 2 * order->count; i++) {
        const NavSurfaceEntry *side = &surface->entries[order->items[i / 2].index];
        bool is_left_first =
            ahead_of(line, side->left.x, side->left.z) < ahead_of(line, side->right.x, side->right.z);
        NavVertex end = is_left_first == (i % 2 == 0) ? side->left : side->right;
        if (!add_ground_point(path, line, (NavVec3){end.x, end.y, end.z}, query->mesh->settings.cell_size))
            return false;
    }
    return true;
}

/* How far a polygon reaches to the line's right and to its left. */
static void measure_sides(const NavSearchPolygon *polygon, NavVec3 from, const Line *line, double sides[2])
{
    sides[0] = sides[1] = -INFINITY;
    const NavSearchEdge *edge = polygon->edges;
    do {
        double left = line->z * (edge->at.x - from.x) - line->x * (edge->at.z - from.z);
        sides[0] = nav_max(sides[0], -left);
        sides[1] = nav_max(sides[1], left);
    } while ((edge = edge->next) != polygon->edges);
}

static bool cross_polygon(NavQuery *query, NavPath *path, NavSearchPolygon *polygon, NavVec3 from, Line *line)
{
    if (!polygon->surface && !nav_graph_load_surface(&query->search.graph, polygon, &query->touched))
        return false;
    line->corner = nav_tile_to_lattice(nav_tile_of(query->mesh, polygon->ref), (NavVertex){0, 0, 0});
    NavVec2 offset = nav_plan_offset(from, line->corner);
    double sides[2];
    measure_sides(polygon, from, line, sides);
    bool is_sliver = sides[0] + sides[1] < line->on_line * (SLIVER / NAV_ON_EDGE);
    /* A line may run along the rim, which rounding has left a little crooked. So heights are taken just
     * beside it, on the side that has more of the polygon. */
    double shift = is_sliver ? 0 : (sides[1] > sides[0] ? -2 : 2) * line->on_line,
           back = shift / (line->x * line->x + line->z * line->z);
    line->left_offset = line->z * offset.x - line->x * offset.z + shift;
    line->corner.x += back * line->z;
    line->corner.z -= back * line->x;
    line->ahead_offset = line->x * offset.x + line->z * offset.z;
    if (is_sliver && nav_min(sides[0], sides[1]) <= line->on_line)
        return follow_rim(query, path, polygon->surface, line);
    if (!find_entries(query, polygon->surface, line))
        return false;
    for (size_t i = 0; i < query->order.count; i++)
        if (!cross_triangles(path, polygon->surface, &polygon->surface->entries[query->order.items[i].index],
                             line, query->mesh->settings.cell_size))
            return false;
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
    NavSearchPolygon *const *polygons = query->corridor.polygons.items;
    Line line = {.x = leg->end.x - from.x, .z = leg->end.z - from.z};
    double length = nav_length(line.x, line.z);
    double level = first < leg->polygon_end ? level_of(query->mesh, polygons[first]->ref) : NAN;
    line.reached = line.on_line = NAV_ON_EDGE * length;
    line.far_end = length * length - line.on_line;
    for (size_t i = first; i < leg->polygon_end; i++) {
        double next = i + 1 < leg->polygon_end ? level_of(query->mesh, polygons[i + 1]->ref) : leg->end.y;
        bool is_level = fabs(next - level) < IN_LINE / 2 &&
                        fabs(path->ground.items[path->ground.count - 1].y - level) < IN_LINE / 2;
        level = next;
        if (!is_level && !cross_polygon(query, path, polygons[i], from, &line))
            return false;
    }
    return true;
}

static bool add_link(const NavQuery *query, NavPath *path, const NavEntrance *entrance, NavVec3 landing)
{
    const NavLink *link = &query->mesh->links.items[entrance->link];
    /* As in the search, the rise is between the link's own lines, and not between the treads that they run
     * through. */
    const NavLinkSpan *span = &query->mesh->links.spans.items[entrance->span];
    const NavVec3 *near = entrance->is_reversed ? span->end : span->start;
    NavVec3 from = path->corners.items[path->corners.count - 1], to = landing;
    if (nav_plan_distance(near[0], near[1]) > IN_LINE) {
        double t = nav_plan_nearest_t(near[0], near[1], from);
        from.y = nav_lerp(near[0].y, near[1].y, t);
        to.y = nav_entrance_landing(query->mesh, entrance, t).y;
    }
    path->cost += nav_filter_link_cost(&query->filter, link, from, to);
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
    NavPathStretch stretch = {0, 0};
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
        stretch = (NavPathStretch){stretch.to, stretch.to + nav_plan_distance(before, end)};
        path->cost += leg->area_cost * nav_plan_distance(before, end);
        if (leg->is_crouched && !nav_push(&path->pool, &path->crouches, stretch))
            return false;
        if ((!path->is_corners_only && !project_leg(query, path, i ? leg[-1].end : corridor->start, leg,
                                                    i ? leg[-1].polygon_end : 0)) ||
            !add_point(path, &path->ground, end, false) || !add_point(path, &path->corners, end, true))
            return false;
    }
    return true;
}
