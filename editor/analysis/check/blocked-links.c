/* Manual links that carry an agent through geometry. A teleport may. */
#include "analysis/check/audit.h"

#include "model/kinds/link.h"

/* In metres. */
#define LANE_SPACING 0.5
#define OVER_STEP 0.05
#define APEX_STEP 0.1
/* As fractions of the agent's. */
#define CORE_RADIUS 0.3
#define SHOULDER_HEIGHT 0.75

enum {
    MOST_LANES = 32,
    CURVE_STEPS = 32,
    APEX_STEPS = 20,
};

typedef struct Crossing {
    const NsLevel *level;
    NavMesh *mesh;
    NavSettings agent;
    NavLink link;
} Crossing;

typedef struct Hit {
    NavVec3 position;
    uint64_t object;
} Hit;

/* Only the core of the body is swept, from the knees to the shoulders. The whole of it would also brush what
 * a real one leans round. */
static gboolean hits_on_lane(const Crossing *crossing, NavVec3 from, NavVec3 to, Hit *hit)
{
    const NavSettings *agent = &crossing->agent;
    /* A straight line up a staircase runs under its treads. */
    double stairs = crossing->link.motion == NAV_MOTION_WALK ? fabs(to.y - from.y) : 0;
    double height =
        crossing->link.flags & NAV_LINK_CROUCHED ? nav_settings_least_height(agent) : agent->height;
    double knee = MIN(agent->step_height + OVER_STEP + stairs, height / 2);
    NavVec3 lift = {0, knee, 0};
    for (int i = 0; i < CURVE_STEPS; i++) {
        NavVec3 a = nav_link_point(&crossing->link, from, to, (double)i / CURVE_STEPS);
        NavVec3 b = nav_link_point(&crossing->link, from, to, (double)(i + 1) / CURVE_STEPS);
        hit->position = ns_vec3_add(b, lift);
        if (nav_mesh_sweep_cylinder(crossing->mesh, ns_vec3_add(a, lift), hit->position,
                                    CORE_RADIUS * agent->radius, SHOULDER_HEIGHT * height - knee,
                                    &hit->object))
            return TRUE;
    }
    return FALSE;
}

static gboolean hits(const Crossing *crossing, Hit *hit)
{
    size_t count;
    const NavLinkSpan *spans =
        nav_mesh_link_spans(crossing->mesh, nav_mesh_find_link(crossing->mesh, crossing->link.id), &count);
    for (size_t i = 0; i < count; i++) {
        const NavVec3 *start = spans[i].start, *end = spans[i].end;
        int last = (int)MIN(ceil(ns_vec3_distance(start[0], start[1]) / LANE_SPACING), MOST_LANES);
        for (int lane = 0; lane <= last; lane++) {
            double share = (double)lane / MAX(last, 1);
            if (hits_on_lane(crossing, ns_vec3_lerp(start[0], start[1], share),
                             ns_vec3_lerp(end[0], end[1], share), hit))
                return TRUE;
        }
    }
    return FALSE;
}

static void offer_higher_jump(NsAudit *audit, NsProblem *problem, Crossing crossing)
{
    Hit hit;
    gboolean has_apex = crossing.link.motion == NAV_MOTION_JUMP || crossing.link.motion == NAV_MOTION_VAULT;
    for (int i = 0; i < APEX_STEPS && has_apex; i++) {
        crossing.link.apex = ns_number_tidy(crossing.link.apex + APEX_STEP);
        if (hits(&crossing, &hit))
            continue;
        NsObject *edited = ns_object_copy(problem->item);
        /* It is the feet that must clear it, not the knees. */
        ns_as_editable_link(edited)->apex =
            ns_number_tidy(crossing.link.apex + crossing.agent.step_height + APEX_STEP);
        crossing.link.apex = ns_as_link(edited)->apex;
        if (hits(&crossing, &hit))
            ns_object_unref(edited);
        else
            ns_audit_offer_edit(audit, problem, _("Jump Higher"), edited);
        return;
    }
}

static void judge(NsAudit *audit, const NsLevelLink *entry)
{
    guint count = ns_level_get_agent_type_count(audit->level);
    /* For the shown agent type or, if it cannot take the link, the next that can. */
    for (guint i = 0; i < count; i++) {
        guint type = (audit->agent_type + i) % count;
        const NsGround *ground = ns_audit_get_ground(audit, type);
        size_t index = ground ? nav_mesh_find_link(ground->baked, entry->link.id) : SIZE_MAX;
        if (index == SIZE_MAX || nav_mesh_link_faults(ground->baked, index))
            continue;
        Crossing crossing = {audit->level, ground->baked, ns_level_get_settings(audit->level, type),
                             *nav_mesh_link(ground->baked, index)};
        Hit hit;
        if (!hits(&crossing, &hit))
            return;
        NsProblem *problem = ns_audit_add(audit, NS_PROBLEM_LINK_BLOCKED, entry->object, type, hit.position,
                                          _("It passes through “%s”; move it, or make it a teleport"),
                                          ns_level_find_baked_object(audit->level, hit.object, NULL)->name);
        problem->bounds = ns_bounds_union(problem->bounds, entry->object->bounds);
        offer_higher_jump(audit, problem, crossing);
        return;
    }
}

void ns_find_blocked_links(NsAudit *audit)
{
    g_autoptr(GArray) links = ns_level_list_links(audit->level, audit->agent_type);
    for (guint i = 0; i < links->len; i++) {
        const NsLevelLink *entry = &g_array_index(links, NsLevelLink, i);
        if (entry->link.motion != NAV_MOTION_TELEPORT && !ns_link_only_suppresses(entry->object))
            judge(audit, entry);
    }
}
