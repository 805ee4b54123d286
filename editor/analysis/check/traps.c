/* Ground that an agent can get into from where it starts, and never leave. */
#include "analysis/check/audit.h"

#include "analysis/reach/parts.h"
#include "nav/lines.h"

enum {
    MOST_LISTED = 5 /* of one kind of agent; the rest are summed up */
};

/* One of the mesh's parts. */
typedef struct Patch {
    NavPoint point;
    double area; /* m² in plan */
} Patch;

typedef struct Trap {
    const NsObject *victim;
    NavPoint point;
    double area;
} Trap;

/* For the agents of one type that avoid the same areas. */
typedef struct Hunt {
    NsAudit *audit;
    const NsParts *parts;
    NavQuery *query;
    const Patch *patches;
    GArray *traps;
    GArray *known; /* of NavPoint: in the traps so far, and in those that are meant */
} Hunt;

static Patch *measure_parts(const NsParts *parts)
{
    Patch *patches = g_new0(Patch, parts->part_count);
    for (const NsPolygon *polygon = parts->polygons; polygon < parts->polygons + parts->polygon_count;
         polygon++) {
        if (polygon->part == NS_NO_INDEX)
            continue;
        for (uint32_t i = 0; i < nav_tile_triangle_count(polygon->tile, polygon->index); i++) {
            NavVec3 p[3];
            ns_polygon_get_triangle(polygon, i, p);
            patches[polygon->part].area += ns_plan_turn(p[0], p[1], p[2]) / 2;
            patches[polygon->part].point = (NavPoint){ns_triangle_get_middle(p), polygon->ref};
        }
    }
    return patches;
}

static gboolean is_among(const Hunt *hunt, NavPoint point, const GArray *points)
{
    for (guint i = 0; i < points->len; i++) {
        NavPoint other = g_array_index(points, NavPoint, i);
        if (nav_query_reachable(hunt->query, point, other) && nav_query_reachable(hunt->query, other, point))
            return TRUE;
    }
    return FALSE;
}

/* Ground on the way down to a trap can be left, so it is none itself. */
static void weigh(Hunt *hunt, const NsObject *victim, NavPoint point, const GPtrArray *lost)
{
    Trap trap = {victim, point, 0};
    for (guint i = 0; i < lost->len; i++) {
        const Patch *patch = lost->pdata[i];
        if (!nav_query_reachable(hunt->query, point, patch->point))
            continue;
        if (!nav_query_reachable(hunt->query, patch->point, point))
            return;
        trap.area += patch->area;
    }
    g_array_append_val(hunt->traps, trap);
    g_array_append_val(hunt->known, point);
}

static void hunt_from(Hunt *hunt, const NsObject *victim, NavPoint start)
{
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    for (guint i = 0; i < hunt->parts->part_count && !ns_audit_is_over(hunt->audit); i++)
        if (!nav_query_reachable(hunt->query, hunt->patches[i].point, start) &&
            nav_query_reachable(hunt->query, start, hunt->patches[i].point))
            g_ptr_array_add(lost, (gpointer)&hunt->patches[i]);
    for (guint i = 0; i < lost->len && !ns_audit_is_over(hunt->audit); i++) {
        NavPoint point = ((const Patch *)lost->pdata[i])->point;
        if (!is_among(hunt, point, hunt->known))
            weigh(hunt, victim, point, lost);
    }
}

/* A check that says there must be no way out makes it a point of no return, and no mistake. */
static void excuse_intended(Hunt *hunt, guint agent_type)
{
    g_autoptr(GPtrArray) checks = ns_level_list_markup(hunt->audit->level, NS_KIND_CHECK);
    for (guint i = 0; i < checks->len; i++) {
        const NsObject *check = checks->pdata[i];
        NavPoint from, to;
        if (check->agent.type == agent_type && check->check.expect == NS_EXPECT_UNREACHABLE &&
            nav_query_snap(hunt->query, check->check.from, NS_SNAP_DISTANCE, &from) &&
            nav_query_snap(hunt->query, check->check.to, NS_SNAP_DISTANCE, &to) &&
            nav_query_reachable(hunt->query, to, from))
            g_array_append_val(hunt->known, from);
    }
}

static gboolean can_return(const Hunt *hunt, const NavVec3 ends[2])
{
    NavPoint before, after;
    return nav_query_snap(hunt->query, ends[0], NS_SNAP_DISTANCE, &before) &&
           nav_query_snap(hunt->query, ends[1], NS_SNAP_DISTANCE, &after) &&
           nav_query_reachable(hunt->query, after, before);
}

static gboolean has_link_named(const GArray *links, const char *name)
{
    for (guint i = 0; i < links->len; i++)
        if (g_str_equal(g_array_index(links, NsLevelLink, i).object->name, name))
            return TRUE;
    return FALSE;
}

/* Makes a manual link two-way, and puts a link back beside a generated one. */
static void open_way_back(NsLevel *draft, const NavLink *taken, const NavVec3 ends[2])
{
    g_autoptr(GArray) links = ns_level_list_links(draft, 0);
    for (guint i = 0; i < links->len; i++) {
        if (g_array_index(links, NsLevelLink, i).link.id != taken->id)
            continue;
        NsObject *link = ns_object_copy(g_array_index(links, NsLevelLink, i).object);
        link->link.is_two_way = TRUE;
        ns_level_put_object(draft, link);
        return;
    }
    NsObject *link = ns_object_new_of_kind(_("Way Back"), NS_KIND_LINK, NS_SHAPE_LINE);
    for (guint number = 2; has_link_named(links, link->name); number++) {
        g_autofree char *name = g_strdup_printf("%s %u", _("Way Back"), number);
        ns_object_set_name(link, name);
    }
    link->link.start = ns_vec3_tidy(ends[1]);
    link->link.end = ns_vec3_tidy(ends[0]);
    /* The agent is known to take links of this area. */
    link->surface.area = taken->area;
    ns_level_put_object(draft, link);
}

static void trace_rim(const Hunt *hunt, const Trap *trap, GArray *rim)
{
    const NsParts *parts = hunt->parts;
    g_autofree gboolean *is_in = g_new(gboolean, parts->part_count);
    for (guint i = 0; i < parts->part_count; i++)
        is_in[i] = nav_query_reachable(hunt->query, trap->point, hunt->patches[i].point);
    for (guint i = 0; i < parts->polygon_count; i++) {
        const NsPolygon *polygon = &parts->polygons[i];
        if (polygon->part == NS_NO_INDEX || !is_in[polygon->part])
            continue;
        for (uint32_t edge = 0; edge < nav_tile_corner_count(polygon->tile, polygon->index); edge++) {
            const NavVec3 ends[] = {ns_polygon_get_corner(polygon, edge),
                                    ns_polygon_get_corner(polygon, edge + 1)};
            if (ns_parts_get_beyond(parts, i, edge) == NS_NO_INDEX)
                g_array_append_vals(rim, ends, 2);
        }
    }
}

static void report_trap(Hunt *hunt, const Trap *trap)
{
    NsAudit *audit = hunt->audit;
    const NsObject *victim = trap->victim;
    NsProblem *problem =
        ns_audit_add(audit, NS_PROBLEM_TRAP, victim, victim->agent.type, trap->point.position,
                     _("It can get into %s m² that it can never leave"),
                     ns_number_format_rounded(trap->area, trap->area < 10).text);
    trace_rim(hunt, trap, problem->rim);
    ns_problem_frame(problem, problem->rim);
    if (ns_audit_find_path(audit, &victim->agent, victim->position, trap->point.position) !=
        NAV_PATH_COMPLETE)
        return;
    ns_path_get_line(audit->path, problem->line, NULL);
    size_t count;
    const NavVec3 *corners = nav_path_corners(audit->path, &count);
    for (size_t i = 0; i < nav_path_link_count(audit->path); i++) {
        const NavPathLink *step = nav_path_link(audit->path, i);
        if (can_return(hunt, &corners[step->corner]))
            continue;
        if (!problem->fixed)
            ns_audit_start_fix(audit, problem, _("Add a Way Back"));
        open_way_back(problem->fixed, &step->link, &corners[step->corner]);
        problem->place = corners[step->corner + 1];
    }
}

static int compare_areas(gconstpointer one, gconstpointer other)
{
    const Trap *a = one, *b = other;
    return (a->area < b->area) - (a->area > b->area);
}

static void report_traps(Hunt *hunt)
{
    g_array_sort(hunt->traps, compare_areas);
    guint count = hunt->traps->len, listed = count <= MOST_LISTED + 1 ? count : MOST_LISTED;
    for (guint i = 0; i < listed; i++)
        report_trap(hunt, &g_array_index(hunt->traps, Trap, i));
    if (listed == count)
        return;
    const Trap *next = &g_array_index(hunt->traps, Trap, listed);
    ns_audit_add(hunt->audit, NS_PROBLEM_TRAP, NULL, next->victim->agent.type, next->point.position,
                 _("There are %u more traps, of up to %s m²"), count - listed,
                 ns_number_format_rounded(next->area, next->area < 10).text);
}

static gboolean has_one_way_link(const NavMesh *mesh)
{
    for (size_t i = 0; i < nav_mesh_link_count(mesh); i++)
        if (nav_mesh_link(mesh, i)->flags & NAV_LINK_ONE_WAY)
            return TRUE;
    return FALSE;
}

static void hunt_for(NsAudit *audit, const GPtrArray *victims)
{
    const NavAgent *agent = &((const NsObject *)victims->pdata[0])->agent;
    NavQuery *query = ns_audit_get_query(audit, agent);
    NavMesh *mesh = audit->grounds[agent->type].carved;
    if (!query || !has_one_way_link(mesh))
        return;
    NavFilter filter = ns_audit_get_filter(audit, agent);
    g_autoptr(NsParts) parts = ns_parts_new(mesh, &filter);
    g_autofree Patch *patches = measure_parts(parts);
    g_autoptr(GArray) traps = g_array_new(FALSE, FALSE, sizeof(Trap));
    g_autoptr(GArray) known = g_array_new(FALSE, FALSE, sizeof(NavPoint));
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(NavPoint));
    Hunt hunt = {audit, parts, query, patches, traps, known};
    excuse_intended(&hunt, agent->type);
    for (guint i = 0; i < victims->len; i++) {
        const NsObject *victim = victims->pdata[i];
        NavPoint start;
        if (!nav_query_snap(query, victim->position, NS_SNAP_DISTANCE, &start) ||
            is_among(&hunt, start, starts))
            continue;
        g_array_append_val(starts, start);
        hunt_from(&hunt, victim, start);
    }
    report_traps(&hunt);
}

/* The grid has no links, so every way on it leads back. */
void ns_find_traps(NsAudit *audit)
{
    g_autoptr(GPtrArray) walkers = ns_audit_list_walkers(audit);
    while (walkers->len > 0) {
        const NavAgent *first = &((const NsObject *)walkers->pdata[0])->agent;
        g_autoptr(GPtrArray) all = g_steal_pointer(&walkers);
        g_autoptr(GPtrArray) alike = g_ptr_array_new();
        walkers = g_ptr_array_new();
        for (guint i = 0; i < all->len; i++) {
            const NsObject *item = all->pdata[i];
            g_ptr_array_add(ns_agents_walk_alike(&item->agent, first) ? alike : walkers, all->pdata[i]);
        }
        if (first->graph == NAV_GRAPH_MESH)
            hunt_for(audit, alike);
    }
}
