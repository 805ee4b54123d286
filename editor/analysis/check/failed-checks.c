/* Runs the level's checks, each for its own agent type. */
#include "analysis/check/audit.h"

#include "analysis/check/check-limits.h"
#include "analysis/check/player.h"
#include "analysis/check/sight-checks.h"
#include "model/kinds/check.h"

enum {
    MOST_KEYS_NAMED = 5,
    EFFORT = 300, /* as NsQuest's */
    EFFORT_FOR_A_LIMIT = 20000,
};

static NsProblem *add(NsAudit *audit, const NsObject *check, gboolean passes, NavVec3 place,
                      const char *detail)
{
    return ns_audit_add(audit, passes ? NS_PROBLEM_NONE : NS_PROBLEM_CHECK_FAILED, check,
                        ns_as_check(check)->agent.type, place, "%s", detail);
}

/* Why no agent could ever be at a goal that has no mesh, whatever became of the level; or NULL. */
static const char *find_fault_of_goal(NsAudit *audit, const NsObject *check)
{
    NavVec3 goal = ns_as_check(check)->to;
    g_autoptr(NsProbe) probe = ns_audit_probe(audit, ns_as_check(check)->agent.type, goal);
    if (!probe || probe->finding.reason == NAV_REASON_NO_SURFACE)
        return _("Its goal is on no surface, so the check proves nothing");
    if (probe->finding.reason == NAV_REASON_INSIDE_SOLID)
        return _("Its goal is inside a solid, so the check proves nothing");
    if (probe->finding.position.y - goal.y > probe->settings.step_height)
        return _("Its goal is under the floor, so the check proves nothing");
    return NULL;
}

/* Ground that must not be reached may have no mesh at all, but there has to be ground. */
static void judge_loose_end(NsAudit *audit, const NsObject *check)
{
    const NsCheckValues *values = ns_as_check(check);
    NavQuery *query = ns_audit_get_query(audit, &values->agent);
    NavPoint start;
    gboolean has_start = query && nav_query_snap(query, values->from, NS_SNAP_DISTANCE, &start);
    gboolean must_reach = values->expect == NS_EXPECT_REACHABLE;
    const char *fault = has_start && !must_reach ? find_fault_of_goal(audit, check) : NULL;
    if (fault) {
        add(audit, check, FALSE, values->to, fault);
        return;
    }
    NavVec3 place = has_start ? values->to : values->from;
    g_autofree char *detail = g_strconcat(has_start ? _("No navmesh within 2 m of its goal")
                                                    : _("No navmesh within 2 m of its start"),
                                          ns_describe_hidden_mesh(query, place, NS_SNAP_DISTANCE), NULL);
    NsProblem *problem = add(audit, check, has_start && !must_reach, place, detail);
    /* A goal that has lost its ground is what the check is there to catch, so it is not moved. */
    if (!has_start)
        ns_audit_offer_move(audit, problem, query, 0);
    else if (must_reach)
        ns_problem_note_missing_path(problem, &values->agent, values->from, values->to);
}

/* The last generated link is the likeliest to have let the agent in by mistake. */
static const NsTakenLink *find_culprit(const GArray *links)
{
    const NsTakenLink *culprit = NULL;
    for (guint i = 0; i < links->len; i++)
        if (!culprit || g_array_index(links, NsTakenLink, i).link.kind != NAV_LINK_MANUAL)
            culprit = &g_array_index(links, NsTakenLink, i);
    return culprit;
}

static char *describe_trespass(const NsTakenLink *culprit, const char *measures)
{
    const char *const means[] = {_("by a link"), _("by a generated drop"), _("by a generated jump"),
                                 _("by a vault"), _("by a lift")};
    return g_strdup_printf(_("The goal must be out of reach, but is reached in %s, %s"), measures,
                           culprit ? means[culprit->link.kind] : _("on foot"));
}

static void append_keys(GString *detail, const NsWalkthrough *way)
{
    for (guint i = 0; i < MIN(way->keys->len, MOST_KEYS_NAMED); i++)
        g_string_append_printf(detail, i == 0 ? _(". It collects “%s”") : _(", then “%s”"),
                               ((const NsObject *)way->keys->pdata[i])->name);
    if (way->keys->len > MOST_KEYS_NAMED)
        g_string_append_printf(detail, _(" and %u more"), way->keys->len - MOST_KEYS_NAMED);
}

/* Takes over `way`. */
static void judge_way(NsAudit *audit, const NsObject *check, NsWalkthrough *way)
{
    const NsCheckValues *values = ns_as_check(check);
    gboolean must_reach = values->expect == NS_EXPECT_REACHABLE,
             reaches = ns_check_allows(values, way->length, way->seconds);
    const NsTakenLink *culprit = reaches && !must_reach ? find_culprit(way->links) : NULL;
    g_autofree char *outcome = ns_check_describe_limits(values, way->length, way->seconds);
    g_autofree char *measures = ns_describe_length_and_time(way->length, way->seconds);
    if (!outcome)
        outcome =
            must_reach ? g_strdup_printf(_("Reached in %s"), measures) : describe_trespass(culprit, measures);
    g_autoptr(GString) detail = g_string_new(outcome);
    append_keys(detail, way);
    /* Then nothing is proved, so the check fails either way. */
    gboolean is_in_doubt = !reaches && way->may_be_beaten;
    if (is_in_doubt)
        g_string_append(detail, _(". There are too many orders of keys to rule out a shorter one"));
    NsProblem *problem = add(audit, check, reaches == must_reach && !is_in_doubt,
                             culprit ? culprit->ends[1] : values->to, detail->str);
    ns_problem_set_walkthrough(problem, way);
    ns_problem_frame(problem, problem->line);
}

static void explain_lost_goal(NsAudit *audit, const NsObject *check, const NsPlayer *player, NavPoint goal)
{
    NsLockout lockout = ns_player_find_lockout(player, audit, goal.position);
    if (lockout.door) {
        g_autofree char *detail = g_strdup_printf(
            ns_zones_find_place(player->zones, lockout.key)
                ? _("No path to the goal; the door “%s” needs “%s”, which cannot be collected")
                : _("No path to the goal; the door “%s” needs “%s”, which is not in the level"),
            lockout.door->object->name, ns_door_get_key(lockout.door->object));
        ns_player_report_lockout(player, audit, NS_PROBLEM_CHECK_FAILED, check, lockout, detail);
    } else if (nav_path_status(audit->path) == NAV_PATH_COMPLETE) {
        add(audit, check, FALSE, goal.position,
            _("No path to the goal; whichever way is taken, a key that it needs is lost at a one-way link"));
    } else {
        ns_player_report_break(player, audit, NS_PROBLEM_CHECK_FAILED, check, goal.position,
                               _("No path to the goal"));
    }
}

static gboolean is_limited(const NsCheckValues *values)
{
    return values->max_length != NS_UNSET || values->max_seconds != NS_UNSET;
}

/* FALSE if an end has no mesh. */
static gboolean run_with_keys(NsAudit *audit, const NsObject *check)
{
    const NsCheckValues *values = ns_as_check(check);
    g_auto(NsPlayer) player = {0};
    NavPoint goal;
    if (!ns_player_init(&player, audit, &values->agent, values->from) ||
        !ns_zones_snap(player.zones, values->to, &goal))
        return FALSE;
    NsWalkthrough *way =
        ns_quest_solve(&(NsQuest){player.zones, player.agent, player.start, goal, player.held, NULL,
                                  is_limited(values) ? EFFORT_FOR_A_LIMIT : EFFORT});
    if (way)
        judge_way(audit, check, way);
    else if (ns_lock_graph_gave_up(&player.zones->graph))
        add(audit, check, FALSE, values->to,
            _("There are too many orders of keys and one-way links to tell"));
    else if (values->expect == NS_EXPECT_UNREACHABLE)
        add(audit, check, TRUE, values->to, _("Unreachable, as expected"));
    else
        explain_lost_goal(audit, check, &player, goal);
    if (way && values->expect == NS_EXPECT_REACHABLE)
        ns_player_report_softlocks(&player, audit, check, goal);
    return TRUE;
}

static void run_check(NsAudit *audit, const NsObject *check)
{
    const NsCheckValues *values = ns_as_check(check);
    const NsGround *ground = ns_audit_get_ground(audit, values->agent.type);
    /* With neither, the lock-and-key graph adds nothing to a plain path, and takes longer to make. */
    if (ground && (ns_mesh_has_locked_door(ground->carved) || ns_mesh_has_one_way_link(ground->carved)) &&
        run_with_keys(audit, check))
        return;
    NavPathStatus status = ns_audit_find_path(audit, &values->agent, values->from, values->to);
    if (status == NAV_PATH_INVALID) {
        judge_loose_end(audit, check);
    } else if (status == NAV_PATH_COMPLETE) {
        NsWalkthrough *way = ns_walkthrough_new(&values->agent);
        ns_walkthrough_add_path(way, audit->path, ns_audit_get_query(audit, &values->agent));
        judge_way(audit, check, way);
    } else if (values->expect == NS_EXPECT_UNREACHABLE) {
        add(audit, check, TRUE, values->to, _("Unreachable, as expected"));
    } else {
        ns_audit_add_break(audit, NS_PROBLEM_CHECK_FAILED, check, &values->agent, values->to,
                           _("No path to the goal"));
    }
}

void ns_find_failed_checks(NsAudit *audit)
{
    ns_foreach_markup (check, audit->level, &ns_kind_check)
        (ns_check_is_of_sight(ns_as_check(check)) ? ns_run_sight_check : run_check)(audit, check);
}
