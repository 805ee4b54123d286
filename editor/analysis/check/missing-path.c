/* A problem about a path that is missing: where it breaks, and which other problems break there too. */
#include "analysis/check/audit.h"

#include "analysis/reach/fix.h"
#include "analysis/reach/parts.h"
#include "model/keys.h"
#include "model/opening.h"
#include "model/wireframe.h"

#define LEAST_RISE 0.25 /* in metres */

/* Each search reads the whole mesh. Past these, a problem between new places shows where its partial path
 * ends. */
enum {
    MOST_BREAKS_SOUGHT = 12
};

typedef struct KnownBreak {
    NavAgent agent;
    NavVec3 start, goal;
    NsBreak gap;
    char *how;   /* NULL if none was found */
    guint first; /* the index of the earliest one that is between the same two parts */
} KnownBreak;

static char *describe_breaks(const NsLevel *level, const GArray *breaks)
{
    const NsBreak *first = &g_array_index(breaks, NsBreak, 0);
    const NsObject *wall = ns_level_find_object(level, first->wall);
    double rise = first->end.y - first->start.y;
    GString *text = g_string_new(NULL);
    if (wall)
        g_string_printf(text, _("“%s” is in the way"), wall->name);
    else if (fabs(rise) >= LEAST_RISE)
        g_string_printf(text, rise > 0 ? _("it breaks at a rise of %s m") : _("it breaks at a fall of %s m"),
                        ns_audit_figure(fabs(rise)).text);
    else
        g_string_printf(text, _("it breaks at a gap of %s m in the navmesh"),
                        ns_audit_figure(ns_vec3_distance(first->start, first->end)).text);
    if (breaks->len > 1)
        g_string_append_printf(text, _(", the first of %u breaks"), breaks->len);
    return g_string_free(text, FALSE);
}

void ns_problem_note_missing_path(NsProblem *problem, const NavAgent *agent, NavVec3 from, NavVec3 to)
{
    problem->lacks_path = agent->graph == NAV_GRAPH_MESH;
    problem->from = from;
    problem->to = to;
    problem->avoided = agent->avoided;
}

static void clear_break(gpointer known)
{
    g_free(((KnownBreak *)known)->how);
}

static gboolean are_joined(NavQuery *query, NavVec3 one, NavVec3 other)
{
    NavPoint a, b;
    return nav_query_snap(query, one, NS_SNAP_DISTANCE, &a) &&
           nav_query_snap(query, other, NS_SNAP_DISTANCE, &b) && nav_query_reachable(query, a, b) &&
           nav_query_reachable(query, b, a);
}

static gboolean part_the_same_ground(NavQuery *query, const NsBreak *a, const NsBreak *b)
{
    return (are_joined(query, a->start, b->start) && are_joined(query, a->end, b->end)) ||
           (are_joined(query, a->start, b->end) && are_joined(query, a->end, b->start));
}

/* From the navmesh in front of a ramp or stairs to that behind. False if either has none. */
static gboolean find_ends(NavQuery *query, const NsObject *ramp, double radius, NsBreak *ends)
{
    NsTransform frame = ns_object_get_frame(ramp);
    NavVec3 head = {ramp->size.x / 2 + radius, ramp->size.y / 2, 0};
    NavPoint low, high;
    if (!nav_query_snap(query, ns_transform_point(&frame, ns_vec3_scale(head, -1)), 2 * radius, &low) ||
        !nav_query_snap(query, ns_transform_point(&frame, head), 2 * radius, &high))
        return FALSE;
    *ends = (NsBreak){low.position, high.position, 0};
    return TRUE;
}

/* A ramp or stairs that were meant to be the way are a likelier cause than the nearest ledge. */
static void blame_ramp(const NsLevel *level, NavQuery *query, KnownBreak *found)
{
    NavSettings agent = ns_level_get_settings(level, found->agent.type);
    double needed = ns_opening_needed_width(&agent);
    ns_foreach_object (ramp, level) {
        if (ns_object_is_markup(ramp) || !ramp->is_static ||
            (ramp->shape != NS_SHAPE_RAMP && ramp->shape != NS_SHAPE_STAIRS))
            continue;
        double slope = ramp->shape == NS_SHAPE_RAMP ? atan2(ramp->size.y, ramp->size.x) * 180 / G_PI : 0;
        NsBreak ends;
        if ((ramp->size.z >= needed && slope <= agent.max_slope) ||
            !find_ends(query, ramp, agent.radius, &ends) || !part_the_same_ground(query, &ends, &found->gap))
            continue;
        found->gap =
            are_joined(query, ends.start, found->gap.start) ? ends : (NsBreak){ends.end, ends.start, 0};
        g_free(found->how);
        found->how =
            ramp->size.z < needed
                ? g_strdup_printf(_("“%s” is %s m wide, and must be %s m"), ramp->name,
                                  ns_audit_figure(ramp->size.z).text, ns_audit_figure(needed).text)
                : g_strdup_printf(_("“%s” slopes at %s°, and Max Slope is %s°"), ramp->name,
                                  ns_audit_figure(slope).text, ns_audit_figure(agent.max_slope).text);
        return;
    }
}

static const KnownBreak *seek_break(NsAudit *audit, const NavAgent *agent, NavVec3 start, NavVec3 goal)
{
    NavFilter filter = ns_audit_get_filter(audit, agent);
    g_autoptr(GArray) breaks = ns_find_breaks(audit->level, audit->grounds[agent->type].carved, &filter,
                                              start, goal, audit->options->cancellable);
    GArray *all = audit->known_breaks;
    KnownBreak found = {*agent, start, goal, .first = all->len};
    if (breaks->len > 0) {
        found.gap = g_array_index(breaks, NsBreak, 0);
        found.how = describe_breaks(audit->level, breaks);
    }
    NavQuery *query = ns_audit_get_query(audit, agent);
    if (query && found.how)
        blame_ramp(audit->level, query, &found);
    for (guint i = 0; query && found.how && i < found.first; i++) {
        const KnownBreak *known = &g_array_index(all, KnownBreak, i);
        if (known->how && ns_agents_walk_alike(&known->agent, agent) &&
            part_the_same_ground(query, &known->gap, &found.gap))
            found.first = i;
    }
    g_array_append_val(all, found);
    return &g_array_index(all, KnownBreak, all->len - 1);
}

/* NULL if none is sought. */
static const KnownBreak *find_break(NsAudit *audit, const NavAgent *agent, NavVec3 start, NavVec3 goal)
{
    NavQuery *query = agent->graph == NAV_GRAPH_MESH ? ns_audit_get_query(audit, agent) : NULL;
    if (!query)
        return NULL;
    if (!audit->known_breaks)
        audit->known_breaks = ns_list_new(sizeof(KnownBreak), clear_break);
    for (guint i = 0; i < audit->known_breaks->len; i++) {
        const KnownBreak *known = &g_array_index(audit->known_breaks, KnownBreak, i);
        if (ns_agents_walk_alike(&known->agent, agent) && are_joined(query, known->goal, goal) &&
            are_joined(query, known->start, start))
            return known;
    }
    return audit->known_breaks->len < MOST_BREAKS_SOUGHT ? seek_break(audit, agent, start, goal) : NULL;
}

/* NULL unless locked doors are all that stops it. */
static char *explain_locks(NsAudit *audit, const NavAgent *agent, NavVec3 start, NavVec3 goal)
{
    NavMesh *mesh = audit->grounds[agent->type].carved;
    if (!ns_mesh_has_locked_door(mesh))
        return NULL;
    NsPathQuestion question = {
        (NsLevel *)audit->level, agent->type, ns_audit_get_filter(audit, agent), start, goal, mesh, 0};
    g_autoptr(GPtrArray) names = ns_level_list_key_names(audit->level);
    for (guint i = 0; i < names->len; i++) {
        uint64_t id = nav_name_id(names->pdata[i]);
        for (guint k = 0; k < NAV_MAX_AGENT_KEYS; k++)
            if (agent->keys[k] == id)
                question.keys = ns_keyring_with(question.keys, names->pdata[i], TRUE);
    }
    return ns_explain_locks(&question);
}

void ns_audit_add_break(NsAudit *audit, NsProblemKind kind, const NsObject *item, const NavAgent *agent,
                        NavVec3 goal, const char *what)
{
    size_t count;
    const NavVec3 *corners = nav_path_corners(audit->path, &count);
    NavVec3 start = corners[0];
    NsBreak gap = {corners[count - 1], goal, 0};
    g_autofree char *locks = explain_locks(audit, agent, start, goal);
    const KnownBreak *known = locks ? NULL : find_break(audit, agent, start, goal);
    g_autofree char *how = NULL;
    if (known && known->how) {
        gap = known->gap;
        how = g_strdup(known->how);
        ns_audit_find_path(audit, agent, start, gap.start);
    } else {
        how = g_strdup_printf(_("the path ends %s m short"),
                              ns_audit_figure(ns_vec3_distance(gap.start, goal)).text);
    }
    NsProblem *problem = ns_audit_add(audit, kind, item, agent->type, gap.start, locks ? "%s. %s" : "%s; %s",
                                      what, locks ? locks : how);
    ns_path_get_line(audit->path, problem->line, NULL);
    ns_problem_note_missing_path(problem, agent, start, goal);
    problem->has_gap = TRUE;
    problem->beyond = gap.end;
    problem->bounds = ns_bounds_add(problem->bounds, gap.end);
    if (known && known->how) {
        const KnownBreak *first = &g_array_index(audit->known_breaks, KnownBreak, known->first);
        problem->cause = g_strdup_printf(_("The same path is missing: %s"), first->how);
        problem->cause_place = first->gap.start;
    } else if (locks) {
        problem->cause = g_steal_pointer(&locks);
        problem->cause_place = ns_vec3(0, 0, 0);
    }
}
