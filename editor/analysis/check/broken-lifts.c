/* Lifts that nobody fits on, whose riders would hit the level, or that stop where nobody can step off. */
#include "analysis/check/audit.h"
#include "model/kinds/lift.h"

/* In metres: a cut shaft is this much wider than the platform, so that no sliver of floor is left. */
#define SHAFT_MARGIN 0.02

typedef struct Subject {
    const NsObject *object;
    const NavMesh *mesh;
    size_t index; /* of the lift, in the mesh */
    guint agent_type;
} Subject;

/* Upright legs get a cut from the lowest stop to a body's height over the highest. */
static void offer_shaft(NsAudit *audit, NsProblem *problem, const Subject *subject, guint stop)
{
    const NsObject *lift = subject->object;
    NavVec3 from = ns_lift_get_stop(lift, stop - 1), to = ns_lift_get_stop(lift, stop);
    if (ns_plan_distance(from, to) > SHAFT_MARGIN)
        return;
    double low = MIN(from.y, to.y), high = MAX(from.y, to.y) + ns_mesh_get_settings(subject->mesh).height;
    g_autofree char *name = g_strdup_printf(_("%s Shaft %u"), lift->name, stop);
    NsObject *cut = ns_object_new(name, NS_SHAPE_CUT);
    cut->position = ns_vec3_tidy(ns_vec3_with_axis(from, 1, (low + high) / 2));
    cut->rotation = lift->rotation;
    cut->size = ns_vec3_tidy(ns_vec3(lift->size.x + SHAFT_MARGIN, high - low, lift->size.z + SHAFT_MARGIN));
    ns_level_put_object(ns_audit_start_fix(audit, problem, _("Cut a Shaft")), cut);
}

static void check_leg(NsAudit *audit, const Subject *subject, guint stop)
{
    uint64_t id;
    if (!nav_mesh_lift_is_blocked(subject->mesh, subject->index, stop, &id))
        return;
    const NsObject *blocker = ns_level_find_baked_object(audit->level, id, NULL);
    const NavVec3 ends[] = {ns_lift_get_stop(subject->object, stop - 1),
                            ns_lift_get_stop(subject->object, stop)};
    g_autofree char *what = blocker ? g_strdup_printf("“%s”", blocker->name) : g_strdup(_("the level"));
    NsProblem *problem =
        ns_audit_add(audit, NS_PROBLEM_LIFT_BLOCKED, subject->object, subject->agent_type,
                     ns_vec3_lerp(ends[0], ends[1], 0.5),
                     _("Its riders would hit %s between stops %u and %u"), what, stop, stop + 1);
    ns_problem_frame(problem, g_array_append_vals(problem->line, ends, 2));
    if (blocker)
        offer_shaft(audit, problem, subject, stop);
}

static void check_stop(NsAudit *audit, const Subject *subject, guint stop)
{
    size_t count;
    if (!nav_mesh_lift_landings(subject->mesh, subject->index, stop, &count))
        ns_audit_add(
            audit, NS_PROBLEM_LIFT_NO_LANDING, subject->object, subject->agent_type,
            ns_lift_get_stop(subject->object, stop),
            _("Stop %u has no landing: no side has a way to navmesh within %s m across and %s m up or down"),
            stop + 1, ns_audit_figure(NAV_LIFT_GAP).text,
            ns_audit_figure(ns_mesh_get_settings(subject->mesh).step_height).text);
}

static gboolean fits(const NsAudit *audit, const NsLevelLift *entry, guint agent_type)
{
    return nav_lift_capacity(&entry->lift, ns_level_get_settings(audit->level, agent_type).radius) > 0;
}

/* A dumbwaiter is there for the small agents alone, so it is judged for a type that fits if there is one. */
static guint choose_type(const NsAudit *audit, const NsLevelLift *entry)
{
    for (guint type = 0;
         !fits(audit, entry, audit->agent_type) && type < ns_level_get_agent_type_count(audit->level); type++)
        if (fits(audit, entry, type))
            return type;
    return audit->agent_type;
}

static void check_lift(NsAudit *audit, const NsLevelLift *entry)
{
    const NsObject *object = entry->object;
    guint type = choose_type(audit, entry);
    if (!fits(audit, entry, type)) {
        ns_audit_add(audit, NS_PROBLEM_LIFT_TOO_SMALL, object, type, ns_lift_get_stop(object, 0),
                     _("Its platform is %s m wide, and the agent needs %s m"),
                     ns_audit_figure(MIN(object->size.x, object->size.z)).text,
                     ns_audit_figure(2 * ns_level_get_settings(audit->level, type).radius).text);
        return;
    }
    const NsGround *ground = ns_audit_get_ground(audit, type);
    /* The meshes of an asset need not have the same lifts. */
    Subject subject = {object, ground ? ground->baked : NULL,
                       ground ? nav_mesh_find_lift(ground->baked, entry->lift.id) : SIZE_MAX, type};
    if (subject.index == SIZE_MAX)
        return;
    for (guint stop = 0;
         stop < MIN(entry->lift.stop_count, nav_mesh_lift(subject.mesh, subject.index)->stop_count); stop++) {
        check_leg(audit, &subject, stop);
        check_stop(audit, &subject, stop);
    }
}

void ns_find_broken_lifts(NsAudit *audit)
{
    g_autoptr(GPtrArray) lifts = ns_level_list_lifts(audit->level);
    for (guint i = 0; i < lifts->len; i++)
        check_lift(audit, lifts->pdata[i]);
}
