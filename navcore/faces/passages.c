/* A link with a width, as several from point to point, each with the blockers that close it. */
#include "faces/blockers.h"

#include <navcore/door.h>

/* Between a wide link's passages, at most: a path goes no more than half of it out of its way. */
#define SPACING_IN_RADII 4
#define SAMPLES_PER_CELL 4
#define MOST_SAMPLES 4096

static const NavOpenSpans *find_open_spans(const NavBlocker *blocker, size_t link)
{
    for (size_t i = 0; i < blocker->links.count; i++)
        if (blocker->links.items[i].link == link)
            return &blocker->links.items[i];
    return NULL;
}

static bool is_near_line(const NavBlocker *blocker, const NavVec3 line[2])
{
    NavBounds bounds = {line[0], line[0]};
    nav_bounds_add(&bounds, line[1]);
    return nav_bounds_near_in_plan(&bounds, &blocker->bounds, NAV_FOOTPRINT_TOLERANCE);
}

/* False only if the same set closes the whole span. */
static bool is_near_blocker(const NavBlockers *blockers, size_t link, const NavLinkSpan *span)
{
    for (size_t i = 0; i < blockers->list.count; i++) {
        const NavBlocker *blocker = &blockers->list.items[i];
        if (is_near_line(blocker, span->start) || is_near_line(blocker, span->end) ||
            find_open_spans(blocker, link))
            return true;
    }
    return false;
}

static bool covers(const NavBlockers *blockers, const NavBlocker *blocker, NavPoint point)
{
    for (size_t i = 0; i < blocker->holes.count; i++) {
        const NavHole *hole = &blocker->holes.items[i];
        if (hole->polygon == point.polygon && nav_sides_depth(&hole->sides, point.position) > 0)
            return true;
    }
    return blocker->door && nav_polygon_has_door(blockers->mesh, point.polygon, blocker->door);
}

static double get_distance_to_line(const NavVec3 line[2], NavVec3 point)
{
    NavVec3 way = nav_subtract(line[1], line[0]);
    double ahead = nav_dot(nav_subtract(point, line[0]), way);
    return nav_distance(nav_mix(line[0], line[1], ahead > 0 ? nav_min(ahead / nav_dot(way, way), 1) : 0),
                        point);
}

/* Of a link that is entered at `point`. */
static bool is_in_the_way(const NavBlockers *blockers, const NavBlocker *blocker, size_t link, NavVec3 point)
{
    for (uint32_t i = 0; blocker->door && nav_mesh_link_door(blockers->mesh, link, i); i++)
        if (nav_mesh_link_door(blockers->mesh, link, i) == blocker->door)
            return true;
    const NavOpenSpans *open = find_open_spans(blocker, link);
    for (size_t i = 0; open && i < open->count; i++)
        if (get_distance_to_line(open->spans[i].start, point) < NAV_FOOTPRINT_MARGIN)
            return false;
    return open != NULL;
}

/* At a share of the way across. False if there is no ground. */
static bool find_passage(NavBlockers *blockers, size_t link, const NavLinkSpan *span, double share,
                         NavPassage *passage)
{
    NavVec3 start = nav_mix(span->start[0], span->start[1], share);
    passage->blockers = NAV_EMPTY_SET;
    if (!nav_query_nearest(blockers->query, start, INFINITY, &passage->start) ||
        !nav_query_nearest(blockers->query, nav_mix(span->end[0], span->end[1], share), INFINITY,
                           &passage->end))
        return false;
    for (uint32_t i = 0; i < blockers->list.count; i++) {
        const NavBlocker *blocker = &blockers->list.items[i];
        if (covers(blockers, blocker, passage->start) || covers(blockers, blocker, passage->end) ||
            is_in_the_way(blockers, blocker, link, start))
            passage->blockers = nav_blockers_extend_set(blockers, passage->blockers, i);
    }
    return true;
}

static void add_passages(NavBlockers *blockers, size_t link, const NavLinkSpan *span)
{
    double width = fmax(nav_plan_distance(span->start[0], span->start[1]),
                        nav_plan_distance(span->end[0], span->end[1]));
    uint32_t steps = 1;
    if (is_near_blocker(blockers, link, span))
        steps = (uint32_t)nav_clamp(ceil(SAMPLES_PER_CELL * width / blockers->settings.cell_size), 1,
                                    MOST_SAMPLES);
    if (!nav_blockers_check(blockers, nav_resize(&blockers->pool, &blockers->samples, steps)))
        return;
    uint32_t *sets = blockers->samples.items;
    NavPassage passage = {0};
    for (uint32_t i = 0; i < steps; i++) {
        if (steps > 1)
            find_passage(blockers, link, span, (i + 0.5) / steps, &passage);
        sets[i] = passage.blockers;
    }
    double spacing = SPACING_IN_RADII * blockers->settings.radius;
    for (uint32_t first = 0, end = 0; first < steps; first = end) {
        while (end < steps && sets[end] == sets[first])
            end++;
        uint32_t count = (uint32_t)nav_clamp(ceil(width * (end - first) / steps / spacing), 1, UINT32_MAX);
        for (uint32_t k = 0; k < count && !blockers->lacks_memory; k++)
            if (find_passage(blockers, link, span, (first + (end - first) * (k + 0.5) / count) / steps,
                             &passage))
                nav_blockers_push(blockers, &blockers->passages, passage);
    }
}

/* A link may end in a locked doorway, so the query passes every door. */
static bool make_query(NavBlockers *blockers)
{
    NavMesh *mesh = blockers->mesh;
    NavStatus status = nav_query_create(mesh, &blockers->pool.allocator, &blockers->query, NULL);
    for (size_t i = 0; i < nav_mesh_door_count(mesh) && status == NAV_OK; i++)
        status = nav_query_switch_door(blockers->query, nav_mesh_door(mesh, i)->id, NAV_DOOR_OPEN, NULL);
    return nav_blockers_check(blockers, status == NAV_OK);
}

NavStatus nav_blockers_list_passages(NavBlockers *blockers, size_t link, const NavPassage **passages,
                                     size_t *count, NavError *error)
{
    size_t span_count;
    const NavLinkSpan *spans = nav_mesh_link_spans(blockers->mesh, link, &span_count);
    blockers->passages.count = 0;
    if (blockers->query || make_query(blockers))
        for (size_t i = 0; i < span_count; i++)
            add_passages(blockers, link, &spans[i]);
    *passages = blockers->passages.items;
    *count = blockers->lacks_memory ? 0 : blockers->passages.count;
    return nav_blockers_report(blockers, error);
}
