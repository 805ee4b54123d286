/* Ground that an agent can get into from where it starts, and never leave: a strongly connected set of the
 * mesh's parts that leads nowhere else. */
#include "analysis/check/audit.h"

#include "analysis/reach/parts.h"
#include "model/kinds/agent.h"
#include "model/kinds/check.h"
#include "model/kinds/link.h"
#include "model/wireframe.h"

enum {
    MOST_LISTED = 5 /* of one kind of agent; the rest are summed up */
};

typedef struct Trap {
    const NsObject *item;
    NavPoint point;
    double area;
} Trap;

/* For the agents of one type that avoid the same areas. */
typedef struct Search {
    NsAudit *audit;
    const NsParts *parts;
    NavQuery *query;
    GArray *traps;
    GArray *known; /* of NavPoint: in the traps so far, and in those that are meant */
} Search;

static gboolean is_strongly_connected(const Search *search, NavPoint point, const GArray *points)
{
    for (guint i = 0; i < points->len; i++) {
        NavPoint other = g_array_index(points, NavPoint, i);
        if (nav_query_reachable(search->query, point, other) &&
            nav_query_reachable(search->query, other, point))
            return TRUE;
    }
    return FALSE;
}

/* Ground on the way down to a trap can be left, so it is none itself. */
static void add_if_trap(Search *search, const NsObject *item, NavPoint point, const GPtrArray *one_way)
{
    Trap trap = {item, point, 0};
    for (guint i = 0; i < one_way->len; i++) {
        const NsPart *part = one_way->pdata[i];
        if (!nav_query_reachable(search->query, point, part->point))
            continue;
        if (!nav_query_reachable(search->query, part->point, point))
            return;
        trap.area += part->area;
    }
    g_array_append_val(search->traps, trap);
    g_array_append_val(search->known, point);
}

static void search_from(Search *search, const NsObject *item, NavPoint start)
{
    g_autoptr(GPtrArray) one_way = g_ptr_array_new();
    for (guint i = 0; i < search->parts->part_count && !ns_audit_is_over(search->audit); i++)
        if (!nav_query_reachable(search->query, search->parts->parts[i].point, start) &&
            nav_query_reachable(search->query, start, search->parts->parts[i].point))
            g_ptr_array_add(one_way, (gpointer)&search->parts->parts[i]);
    for (guint i = 0; i < one_way->len && !ns_audit_is_over(search->audit); i++) {
        NavPoint point = ((const NsPart *)one_way->pdata[i])->point;
        if (!is_strongly_connected(search, point, search->known))
            add_if_trap(search, item, point, one_way);
    }
}

/* Where a check demands that there is no way back, the trap is intended. */
static void mark_intended(Search *search, guint agent_type)
{
    ns_foreach_markup (check, search->audit->level, &ns_kind_check) {
        NavPoint from, to;
        if (ns_as_check(check)->agent.type == agent_type &&
            ns_as_check(check)->expect == NS_EXPECT_UNREACHABLE &&
            nav_query_snap(search->query, ns_as_check(check)->from, NS_SNAP_DISTANCE, &from) &&
            nav_query_snap(search->query, ns_as_check(check)->to, NS_SNAP_DISTANCE, &to) &&
            nav_query_reachable(search->query, to, from))
            g_array_append_val(search->known, from);
    }
}

static gboolean can_return(const Search *search, const NavVec3 ends[2])
{
    NavPoint before, after;
    return nav_query_snap(search->query, ends[0], NS_SNAP_DISTANCE, &before) &&
           nav_query_snap(search->query, ends[1], NS_SNAP_DISTANCE, &after) &&
           nav_query_reachable(search->query, after, before);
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
        ns_as_editable_link(link)->is_two_way = TRUE;
        ns_level_put_object(draft, link);
        return;
    }
    NsObject *link = ns_object_new_of_kind(_("Way Back"), &ns_kind_link, NS_SHAPE_LINE);
    for (guint number = 2; has_link_named(links, link->name); number++) {
        g_autofree char *name = g_strdup_printf("%s %u", _("Way Back"), number);
        ns_object_set_name(link, name);
    }
    ns_as_editable_link(link)->start = ns_vec3_tidy(ends[1]);
    ns_as_editable_link(link)->end = ns_vec3_tidy(ends[0]);
    /* The agent is known to take links of this area. */
    link->surface.area = taken->area;
    ns_level_put_object(draft, link);
}

static GArray *list_borders(const Search *search, const Trap *trap)
{
    g_autofree gboolean *is_in = g_new(gboolean, search->parts->part_count);
    for (guint i = 0; i < search->parts->part_count; i++)
        is_in[i] = nav_query_reachable(search->query, trap->point, search->parts->parts[i].point);
    return ns_parts_list_borders(search->parts, is_in);
}

static void report_trap(Search *search, const Trap *trap)
{
    NsAudit *audit = search->audit;
    const NsObject *item = trap->item;
    NsProblem *problem =
        ns_audit_add(audit, NS_PROBLEM_TRAP, item, ns_as_agent(item)->type, trap->point.position,
                     _("It can get into %s m² that it can never leave"),
                     ns_number_format_rounded(trap->area, trap->area < 10).text);
    g_array_unref(problem->borders);
    problem->borders = list_borders(search, trap);
    ns_problem_frame(problem, problem->borders);
    if (ns_audit_find_path(audit, ns_as_agent(item), item->position, trap->point.position) !=
        NAV_PATH_COMPLETE)
        return;
    ns_path_get_line(audit->path, problem->line, NULL);
    size_t count;
    const NavVec3 *corners = nav_path_corners(audit->path, &count);
    for (size_t i = 0; i < nav_path_link_count(audit->path); i++) {
        const NavPathLink *step = nav_path_link(audit->path, i);
        if (can_return(search, &corners[step->corner]))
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

static void report_traps(Search *search)
{
    g_array_sort(search->traps, compare_areas);
    guint count = search->traps->len, listed = count <= MOST_LISTED + 1 ? count : MOST_LISTED;
    for (guint i = 0; i < listed; i++)
        report_trap(search, &g_array_index(search->traps, Trap, i));
    if (listed == count)
        return;
    const Trap *next = &g_array_index(search->traps, Trap, listed);
    ns_audit_add(search->audit, NS_PROBLEM_TRAP, NULL, ns_as_agent(next->item)->type, next->point.position,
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

static void find_traps_for(NsAudit *audit, const GPtrArray *items)
{
    const NavAgent *agent = ns_as_agent(items->pdata[0]);
    NavQuery *query = ns_audit_get_query(audit, agent);
    NavMesh *mesh = audit->grounds[agent->type].carved;
    if (!query || !has_one_way_link(mesh))
        return;
    NavFilter filter = ns_audit_get_filter(audit, agent);
    g_autoptr(NsParts) parts = ns_parts_new(mesh, &filter);
    g_autoptr(GArray) traps = g_array_new(FALSE, FALSE, sizeof(Trap));
    g_autoptr(GArray) known = g_array_new(FALSE, FALSE, sizeof(NavPoint));
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(NavPoint));
    Search search = {audit, parts, query, traps, known};
    mark_intended(&search, agent->type);
    for (guint i = 0; i < items->len; i++) {
        const NsObject *item = items->pdata[i];
        NavPoint start;
        if (!nav_query_snap(query, item->position, NS_SNAP_DISTANCE, &start) ||
            is_strongly_connected(&search, start, starts))
            continue;
        g_array_append_val(starts, start);
        search_from(&search, item, start);
    }
    report_traps(&search);
}

/* The grid has no links, so every way on it leads back. */
void ns_find_traps(NsAudit *audit)
{
    g_autoptr(GPtrArray) agents = ns_audit_list_agents(audit);
    while (agents->len > 0) {
        const NavAgent *first = ns_as_agent(agents->pdata[0]);
        g_autoptr(GPtrArray) all = g_steal_pointer(&agents);
        g_autoptr(GPtrArray) alike = g_ptr_array_new();
        agents = g_ptr_array_new();
        for (guint i = 0; i < all->len; i++) {
            const NsObject *item = all->pdata[i];
            g_ptr_array_add(ns_agents_walk_alike(ns_as_agent(item), first) ? alike : agents, all->pdata[i]);
        }
        if (first->graph == NAV_GRAPH_MESH)
            find_traps_for(audit, alike);
    }
}
