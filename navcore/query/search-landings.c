/* Loads the links of a polygon into the search graph, and splits each by the polygons that it lands in. */
#include "query/landmarks.h"
#include "query/search-graph.h"

/* In cell units: a link narrower than this is a point. */
#define NARROW 8.0
/* Likewise: a line this near to a polygon's rim also lands in the polygon beyond, which sees to that side. */
#define ON_RIM 0.5

/* `t` is across the link span. */
static NavVec3 span_point(const NavMesh *mesh, const NavEntrance *entrance, bool is_far, double t)
{
    const NavLinkSpan *span = &mesh->links.spans.items[entrance->span];
    const NavVec3 *line = is_far != entrance->is_reversed ? span->end : span->start;
    return nav_world_to_lattice(nav_mix(line[0], line[1], t), mesh->settings.cell_size);
}

static double width_of(const NavVec2 line[2])
{
    return nav_vec2_length(nav_vec2_sub(line[1], line[0]));
}

static void load_link(const NavSearchGraph *graph, const NavEntrance *entrance, NavSearchLink *link)
{
    const NavMesh *mesh = graph->filter->mesh;
    double units = NAV_CELL_UNITS / mesh->settings.cell_size;
    *link = (NavSearchLink){.entrance = entrance,
                            .fixed_cost = (float)(mesh->links.items[entrance->link].cost * units),
                            .area = (uint8_t)mesh->links.items[entrance->link].area,
                            .potentials = graph->landmarks
                                              ? graph->landmarks->links[entrance->link][entrance->is_reversed]
                                              : NULL};
    NavVec3 across[2];
    for (int k = 0; k < 2; k++) {
        NavVec3 near = span_point(mesh, entrance, false, entrance->t_range[k]),
                far = span_point(mesh, entrance, true, entrance->t_range[k]), moved = entrance->places[k];
        link->near[k] = nav_to_plan(moved);
        link->far[k] = nav_to_plan(far);
        link->nudge = (float)nav_max(link->nudge, nav_plan_distance(near, moved));
        link->rise[k] = (float)((far.y - near.y) * units);
        across[k] = (NavVec3){far.x - moved.x, link->rise[k], far.z - moved.z};
    }
    NavVec3 change = nav_subtract(across[1], across[0]);
    double shortest = nav_clamp(-nav_dot(across[0], change) / (nav_dot(change, change) + 1e-30), 0, 1);
    link->least_length = (float)nav_norm(nav_mix(across[0], across[1], shortest));
    link->far_width = (float)width_of(link->far);
}

bool nav_graph_load_links(NavSearchGraph *graph, NavSearchPolygon *polygon)
{
    NavEntrances entrances = graph->filter->mesh->tiles[nav_tile_of_ref(polygon->ref)].entrances;
    const uint32_t *firsts = entrances.items ? entrances.firsts + (uint32_t)polygon->ref : NULL;
    if (!firsts || firsts[0] == firsts[1])
        return true;
    polygon->links =
        nav_arena_allocate(graph->pool, &graph->arena, (firsts[1] - firsts[0]) * sizeof *polygon->links);
    for (uint32_t i = firsts[0]; polygon->links && i < firsts[1]; i++)
        load_link(graph, &entrances.items[i], &polygon->links[polygon->link_count++]);
    return polygon->links != NULL;
}

static bool has_ground(const NavSearchGraph *graph, NavVec3 place, uint32_t area)
{
    const NavMesh *mesh = graph->filter->mesh;
    NavPolygonRef ref = nav_mesh_locate(mesh, &place, nav_storey_reach(mesh));
    return ref && (nav_label_of(mesh, ref) & NAV_LABEL_TERRAIN) == area &&
           nav_walkable_has(nav_filter_walkable(graph->filter), ref);
}

/* Whether a link goes on past one side of a part of it, between the same areas. */
static bool goes_on(const NavSearchGraph *graph, const NavEntrance *entrance, const NavEntrance *part,
                    const uint32_t areas[2], int side)
{
    const NavMesh *mesh = graph->filter->mesh;
    const NavLinkSpan *span = &mesh->links.spans.items[entrance->span];
    double narrowest = nav_min(nav_plan_distance(span->start[0], span->start[1]),
                               nav_plan_distance(span->end[0], span->end[1])) *
                       NAV_CELL_UNITS / mesh->settings.cell_size;
    double t = part->t_range[side] + (side ? 4 : -4) * NARROW / nav_max(narrowest, 1);
    return t > 0 && t < 1 && has_ground(graph, span_point(mesh, entrance, false, t), areas[0]) &&
           has_ground(graph, span_point(mesh, entrance, true, t), areas[1]);
}

/* Finds the landing polygon's corners that are nearest to each side, and where it has ground. */
static bool survey_polygon(NavSearchGraph *graph, const NavSearchLink *link, NavLanding *landing)
{
    NavVec2 along = nav_vec2_normalize(nav_vec2_sub(link->far[1], link->far[0]));
    NavSearchEdge *first = landing->polygon->edges, *edge = first, *nearest[] = {first, first};
    double least[] = {INFINITY, INFINITY};
    do {
        double left = nav_vec2_cross(along, nav_vec2_sub(edge->at, link->far[0]));
        landing->has_ground[left > 0] |= fabs(left) > ON_RIM;
        for (int k = 0; k < 2; k++) {
            NavVec2 way = nav_vec2_sub(edge->at, landing->inside[k]);
            nearest[k] = nav_vec2_dot(way, way) < least[k] ? edge : nearest[k];
            least[k] = nav_min(nav_vec2_dot(way, way), least[k]);
        }
    } while ((edge = edge->next) != first);
    for (int k = 0; k < 2; k++) {
        if (!nav_graph_find_corner(graph, nearest[k]))
            return false;
        landing->anchors[k] = (NavAnchor){nearest[k]->at, nearest[k]->corner};
    }
    return true;
}

static bool add_landing(NavSearchGraph *graph, NavSearchLink *link, uint32_t near_area, NavPolygonRef ref,
                        const NavEntrance *part)
{
    const NavEntrance *entrance = link->entrance;
    NavLanding *landing = nav_arena_allocate(graph->pool, &graph->arena, sizeof *landing);
    NavSearchPolygon *polygon = landing ? nav_graph_find_polygon(graph, ref) : NULL;
    if (!polygon)
        return false;
    *landing = (NavLanding){.link = link, .next = link->landings, .polygon = polygon};
    link->landings = landing;
    double spread = entrance->t_range[1] - entrance->t_range[0];
    for (int k = 0; k < 2; k++) {
        landing->t_range[k] = spread > 0 ? (part->t_range[k] - entrance->t_range[0]) / spread : k;
        landing->inside[k] = nav_to_plan(part->places[k]);
        landing->is_end[k] = !goes_on(graph, entrance, part, (uint32_t[]){near_area, polygon->area}, k);
    }
    landing->is_point =
        (landing->t_range[1] - landing->t_range[0]) * nav_max(width_of(link->near), link->far_width) < NARROW;
    return survey_polygon(graph, link, landing);
}

bool nav_graph_find_landings(NavSearchGraph *graph, const NavSearchPolygon *from, NavSearchLink *link)
{
    NavWalkable walkable = nav_filter_walkable(graph->filter);
    NavLandingWalk walk = nav_walk_landings(walkable.mesh, link->entrance);
    NavEntrance part;
    for (NavPolygonRef ref; (ref = nav_next_landing(&walk, &part));)
        if (nav_walkable_has(walkable, ref) && !add_landing(graph, link, from->area, ref, &part))
            return false;
    link->has_landings = true;
    return true;
}
