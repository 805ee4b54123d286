/* Doorways that no agent type fits: those that were drawn as such, and openings in any other geometry. */
#include "analysis/check/audit.h"

#include "model/opening.h"
#include "model/pick.h"
#include "model/shape.h"

/* In metres: sizes that are offered are whole multiples of this. */
#define SIZE_STEP 0.1
/* In metres: an opening that was found by rays has its middle this near to its wall. */
#define NEAR_WALL 0.5

enum {
    MOST_OPENINGS = 50
};

/* One that is roomy enough may have no mesh for another reason, such as its area. */
static gboolean shuts_out(NsAudit *audit, guint type, const NsOpening *opening)
{
    NavSettings agent = ns_level_get_settings(audit->level, type);
    if (opening->width >= ns_opening_needed_width(&agent) &&
        opening->height >= nav_settings_least_height(&agent))
        return FALSE;
    if (opening->width < 2 * agent.radius || opening->height < nav_settings_least_height(&agent))
        return TRUE;
    const NsGround *ground = ns_audit_get_ground(audit, type);
    NavPoint point;
    return ground && !nav_query_height(ground->baked_query, opening->middle,
                                       nav_settings_least_height(&agent) / 2, &point);
}

static gboolean shuts_all_out(NsAudit *audit, const NsOpening *opening)
{
    for (guint type = 0; type < ns_level_get_agent_type_count(audit->level); type++)
        if (!shuts_out(audit, type, opening))
            return FALSE;
    return TRUE;
}

static NsProblem *add(NsAudit *audit, const NsObject *item, guint type, const NsOpening *opening)
{
    NavSettings agent = ns_level_get_settings(audit->level, type);
    gboolean is_low = opening->height < nav_settings_least_height(&agent);
    return ns_audit_add(audit, NS_PROBLEM_DOORWAY_TOO_SMALL, item, type, opening->middle,
                        is_low ? _("No agent type fits through a doorway %s m high; “%s” needs %s m")
                               : _("No agent type fits through a doorway %s m wide; “%s” needs %s m"),
                        ns_audit_figure(is_low ? opening->height : opening->width).text,
                        ns_level_get_agent_type_name(audit->level, type),
                        ns_audit_figure(is_low
                                            ? nav_settings_least_height(&agent)
                                            : ceil(ns_opening_needed_width(&agent) / SIZE_STEP) * SIZE_STEP)
                            .text);
}

static void offer_larger(NsAudit *audit, NsProblem *problem, const NavSettings *agent)
{
    NsObject *edited = ns_object_copy(problem->item);
    double width = ns_number_tidy(ceil(ns_opening_needed_width(agent) / SIZE_STEP) * SIZE_STEP);
    edited->door_width = MAX(edited->door_width, width);
    edited->door_height = MAX(edited->door_height, ns_number_tidy(agent->height + SIZE_STEP));
    NavVec3 size = ns_bounds_size(ns_doorway_get_opening(edited));
    if (size.x + 1e-6 < width || size.y < agent->height)
        ns_object_unref(edited);
    else
        ns_audit_offer_edit(audit, problem, _("Enlarge the Doorway"), edited);
}

/* One with no floor at its foot is a window. */
static void judge_drawn(NsAudit *audit, const NsObject *doorway, guint type)
{
    NavSettings agent = ns_level_get_settings(audit->level, type);
    NavBounds hole = ns_doorway_get_opening(doorway);
    NsTransform frame = ns_object_get_frame(doorway);
    NavVec3 foot = ns_transform_point(&frame, ns_vec3(ns_bounds_center(hole).x, -doorway->size.y / 2, 0));
    NsOpening opening = {foot, hole.max.x - hole.min.x, hole.max.y};
    NsRay down = {ns_vec3(foot.x, foot.y + hole.max.y / 2, foot.z), {0, -1, 0}};
    NsHit floor;
    if (!ns_level_pick(audit->level, down, hole.max.y / 2 + agent.step_height, NS_PICK_STATIC, &floor))
        return;
    opening.middle = floor.position;
    opening.height -= floor.position.y - foot.y;
    if (shuts_all_out(audit, &opening))
        offer_larger(audit, add(audit, doorway, type, &opening), &agent);
}

static gboolean is_reported(const NsAudit *audit, const NsOpening *opening)
{
    for (guint i = 0; i < audit->report->problems->len; i++) {
        const NsProblem *problem = audit->report->problems->pdata[i];
        if (problem->kind == NS_PROBLEM_DOORWAY_TOO_SMALL && problem->item &&
            ns_vec3_distance(problem->place, opening->middle) <
                (opening->width + problem->item->size.z) / 2 + NEAR_WALL)
            return TRUE;
    }
    return FALSE;
}

static guint find_thinnest_type(const NsLevel *level)
{
    guint thinnest = 0;
    for (guint type = 1; type < ns_level_get_agent_type_count(level); type++)
        if (ns_level_get_settings(level, type).radius < ns_level_get_settings(level, thinnest).radius)
            thinnest = type;
    return thinnest;
}

void ns_find_tight_doorways(NsAudit *audit)
{
    guint type = find_thinnest_type(audit->level);
    const NsGround *ground = ns_audit_get_ground(audit, type);
    if (!ground)
        return;
    ns_foreach_object (object, audit->level)
        if (!ns_object_is_markup(object) && object->shape == NS_SHAPE_DOORWAY && object->is_static)
            judge_drawn(audit, object, type);
    g_autoptr(GArray) openings = ns_find_shut_openings(audit->level, ground->baked, ground->baked_query,
                                                       MOST_OPENINGS, audit->options->cancellable);
    for (guint i = 0; i < openings->len; i++) {
        const NsOpening *opening = &g_array_index(openings, NsOpening, i);
        if (!is_reported(audit, opening) && shuts_all_out(audit, opening))
            add(audit, NULL, type, opening);
    }
}
