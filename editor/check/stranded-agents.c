/* Agents and spawn points that are off the mesh, or cannot get to where they are sent. */
#include "check/survey.h"

#include "level/points.h"

static gboolean check_footing(NsSurvey *survey, const NsObject *item, const NsGround *ground)
{
    NavPoint start;
    if (item->agent.graph == NAV_GRAPH_GRID && !ns_level_has_grid(survey->level)) {
        NsProblem *problem = ns_survey_add(survey, NS_PROBLEM_AGENT_OFF_MESH, item, item->agent.type,
                                           item->position, _("It moves on the grid, and the level has none"));
        NavGridSettings grid = nav_grid_settings_defaults();
        ns_level_set_grid(ns_survey_start_fix(survey, problem, _("Add a Grid Graph")), &grid);
        return FALSE;
    }
    /* In play, an agent steps out of an obstacle or an area that it avoids. */
    if (nav_query_nearest(ground->baked_query, item->position, NS_SURVEY_SNAP, &start))
        return TRUE;
    NsProblem *problem = ns_survey_add(survey, NS_PROBLEM_AGENT_OFF_MESH, item, item->agent.type,
                                       item->position, _("No navmesh within 2 m"));
    ns_survey_offer_move(survey, problem, ns_survey_get_query(survey, &item->agent), NS_POSITION_ITSELF);
    return FALSE;
}

static void check_destination(NsSurvey *survey, const NsObject *item)
{
    const NavAgent *agent = &item->agent;
    if (ns_survey_try_path(survey, agent, agent->destination, agent->destination) == NAV_PATH_INVALID) {
        NsProblem *problem =
            ns_survey_add(survey, NS_PROBLEM_DESTINATION_UNREACHABLE, item, agent->type, agent->destination,
                          _("No ground that it may use within 2 m of its destination"));
        ns_survey_offer_move(survey, problem, ns_survey_get_query(survey, agent), 0);
    } else if (ns_survey_try_path(survey, agent, item->position, agent->destination) == NAV_PATH_PARTIAL) {
        ns_survey_add_break(survey, NS_PROBLEM_DESTINATION_UNREACHABLE, item, agent, agent->destination,
                            _("No way to its destination"));
    }
}

static void check_reach(NsSurvey *survey, const NsObject *item, NsProblemKind kind, NavVec3 goal,
                        const char *goal_name)
{
    if (ns_survey_try_path(survey, &item->agent, item->position, goal) != NAV_PATH_PARTIAL)
        return;
    g_autofree char *what =
        g_strdup_printf(kind == NS_PROBLEM_TARGET_UNREACHABLE ? _("No way to its target “%s”")
                                                              : _("No way to the start of its route “%s”"),
                        goal_name);
    ns_survey_add_break(survey, kind, item, &item->agent, goal, what);
}

void ns_find_stranded_agents(NsSurvey *survey)
{
    g_autoptr(GPtrArray) walkers = ns_survey_list_walkers(survey);
    for (guint i = 0; i < walkers->len; i++) {
        const NsObject *item = walkers->pdata[i], *route = ns_level_find_object(survey->level, item->route),
                       *target = ns_level_find_object(survey->level, item->target);
        const NsGround *ground = ns_survey_get_ground(survey, item->agent.type);
        if (!ground || !check_footing(survey, item, ground))
            continue;
        if (route)
            check_reach(survey, item, NS_PROBLEM_WAYPOINT_UNREACHABLE, ns_point_at(route->points, 0),
                        route->name);
        else if (item->agent.has_destination)
            check_destination(survey, item);
        /* A guard waits for its target to come to it. */
        if (target && item->agent.behavior == NAV_BEHAVIOR_CHASER)
            check_reach(survey, item, NS_PROBLEM_TARGET_UNREACHABLE, target->position, target->name);
    }
}
