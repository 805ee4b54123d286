/* What the validators share while they fill in a report. */
#ifndef NS_CHECK_SURVEY_H
#define NS_CHECK_SURVEY_H

#include <glib/gi18n.h>

#include "bake/markup.h"
#include "base/number.h"
#include "check/report.h"

G_BEGIN_DECLS

/* In metres, as for any path. */
#define NS_SURVEY_SNAP 2.0

/* One agent type's navmesh. */
typedef struct NsGround {
    NavMesh *baked, *carved;
    NavQuery *baked_query; /* it avoids nothing */
    NavQuery *query;       /* on the carved mesh */
} NsGround;

typedef struct NsSurvey {
    const NsLevel *level;
    guint agent_type;
    const NsBakeOptions *options;
    NsReport *report;
    NavPath *path; /* the last that was searched for */

    NavMesh *given_mesh;
    NsBakeCache *cache;
    NsGround grounds[NAV_MAX_AGENT_TYPES];
    NavGridGraph *grid;
    guint breaks_sought;
    GError *error;
} NsSurvey;

/* The validators. */
void ns_find_wrong_scale(NsSurvey *survey);
void ns_find_flipped_floors(NsSurvey *survey);
void ns_find_empty_bakes(NsSurvey *survey); /* after those two, which may be the cause */
void ns_find_failed_checks(NsSurvey *survey);
void ns_find_loose_links(NsSurvey *survey);
void ns_find_stranded_agents(NsSurvey *survey);
void ns_find_broken_routes(NsSurvey *survey);
void ns_find_traps(NsSurvey *survey);

/* survey.c */
void ns_survey_clear(NsSurvey *survey);
/* It has failed or been cancelled, and what is found from now on is thrown away. */
gboolean ns_survey_is_over(NsSurvey *survey);
/* Bakes on first use. NULL if the survey is over or nothing is walkable, which is one problem and not many.
 */
const NsGround *ns_survey_get_ground(NsSurvey *survey, guint agent_type);
NavFilter ns_survey_get_filter(const NsSurvey *survey, const NavAgent *agent);
/* The query on the carved mesh, with an agent's areas and costs. NULL likewise. */
NavQuery *ns_survey_get_query(NsSurvey *survey, const NavAgent *agent);
/* Searches as that agent would, on its own graph, and leaves the result in `path`. */
NavPathStatus ns_survey_find_path(NsSurvey *survey, const NavAgent *agent, NavVec3 from, NavVec3 to);
/* The same status, but `path` is only good if it is partial. It saves the search where it can. */
NavPathStatus ns_survey_try_path(NsSurvey *survey, const NavAgent *agent, NavVec3 from, NavVec3 to);
/* Agents and spawn points, but for those on lanes, which need no ground. */
GPtrArray *ns_survey_list_walkers(const NsSurvey *survey);
/* Whether two NavAgent can go to the same places. */
gboolean ns_agents_walk_alike(gconstpointer one, gconstpointer other);

/* problem.c */
void ns_problem_free(gpointer problem);
/* `item` may be NULL. */
NsProblem *ns_survey_add(NsSurvey *survey, NsProblemKind kind, const NsObject *item, guint agent_type,
                         NavVec3 place, const char *format, ...) G_GNUC_PRINTF(6, 7);
/* Widens what is framed to take in an array of NavVec3. */
void ns_problem_frame(NsProblem *problem, const GArray *points);
/* For a partial last path: `what` is followed by how it breaks, and that is the place. */
void ns_survey_add_break(NsSurvey *survey, NsProblemKind kind, const NsObject *item, const NavAgent *agent,
                         NavVec3 goal, const char *what);
/* Gives the draft that the fix is to be made in. */
NsLevel *ns_survey_start_fix(NsSurvey *survey, NsProblem *problem, const char *label);
/* Takes over `edited`. There is no fix if the item is locked, or the edit is out of range. */
void ns_survey_offer_edit(NsSurvey *survey, NsProblem *problem, const char *label, NsObject *edited);
/* Offers to put one of the item's points on the mesh near it, if there is any. */
#define NS_POSITION_ITSELF G_MAXUINT
void ns_survey_offer_move(NsSurvey *survey, NsProblem *problem, NavQuery *query, guint point);

static inline NsNumberText ns_survey_figure(double value)
{
    return ns_number_format_rounded(value, value < 10 ? 2 : 1);
}

G_END_DECLS

#endif
