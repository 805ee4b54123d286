/* What the validators share while they fill in a report. */
#ifndef NS_ANALYSIS_CHECK_AUDIT_H
#define NS_ANALYSIS_CHECK_AUDIT_H

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <navcore/query.h>

#include "analysis/check/probe.h"
#include "analysis/check/report.h"
#include "base/number.h"
#include "nav/markup.h"

G_BEGIN_DECLS

enum {
    NS_MOST_FILTERS = 8
};

/* One agent type's navmesh. */
typedef struct NsGround {
    NavMesh *baked, *carved;
    NavQuery *baked_query; /* it avoids nothing */
    /* On the carved mesh. Each filter keeps its own, since a new one has to go through all of the mesh. */
    NavQuery *queries[NS_MOST_FILTERS];
    NavFilter filters[NS_MOST_FILTERS];
    uint64_t keys[NS_MOST_FILTERS][NAV_MAX_AGENT_KEYS];
    GPtrArray *zones;     /* likewise, or NULL until some are needed */
    NsSurveyor *surveyor; /* once a probe has needed it */
} NsGround;

typedef struct NsAudit {
    const NsLevel *level;
    guint agent_type;
    const NsBakeOptions *options;
    NsReport *report;
    NavPath *path;                       /* the last that was searched for */
    const struct NsValidator *validator; /* the one that is running */

    NavMesh *given_mesh;
    NsBakeCache *cache;
    NsGround grounds[NAV_MAX_AGENT_TYPES];
    NavGridGraph *grid;
    GArray *known_breaks; /* see missing-path.c */
    GError *error;
} NsAudit;

/* The validators. */
void ns_find_file_warnings(NsAudit *audit);
void ns_find_wrong_scale(NsAudit *audit);
void ns_find_enclosing_shells(NsAudit *audit);
void ns_find_flipped_floors(NsAudit *audit);
void ns_find_empty_bakes(NsAudit *audit); /* after those, which may be the cause */
void ns_find_failed_checks(NsAudit *audit);
void ns_find_unreachable_keys(NsAudit *audit);
void ns_find_loose_links(NsAudit *audit);
void ns_find_broken_lifts(NsAudit *audit);
void ns_find_loose_anchors(NsAudit *audit);
void ns_find_blocked_links(NsAudit *audit);
void ns_find_tight_doorways(NsAudit *audit);
void ns_find_missing_targets(NsAudit *audit);
void ns_find_stranded_agents(NsAudit *audit);
void ns_find_broken_routes(NsAudit *audit);
void ns_find_traps(NsAudit *audit);

/* audit.c */
void ns_audit_clear(NsAudit *audit);
/* It has failed or been cancelled, and what is found from now on is thrown away. */
gboolean ns_audit_is_over(NsAudit *audit);
/* Bakes on first use. NULL if the audit is over or nothing is walkable, which is one problem and not many.
 */
const NsGround *ns_audit_get_ground(NsAudit *audit, guint agent_type);
/* Why a point of the carved mesh is not walkable. The ground must have been asked for. NULL on failure. */
NsProbe *ns_audit_probe(NsAudit *audit, guint agent_type, NavVec3 point);
NavFilter ns_audit_get_filter(const NsAudit *audit, const NavAgent *agent);
/* The query on the carved mesh, with an agent's areas, costs and keys. NULL likewise. */
NavQuery *ns_audit_get_query(NsAudit *audit, const NavAgent *agent);
/* Good until they are asked for with another filter. NULL likewise. */
NsZones *ns_audit_get_zones(NsAudit *audit, const NavAgent *agent);
/* Searches as that agent would, on its own graph, and leaves the result in `path`. */
NavPathStatus ns_audit_find_path(NsAudit *audit, const NavAgent *agent, NavVec3 from, NavVec3 to);
/* The same status, but `path` is only good if it is partial. It saves the search where it can. */
NavPathStatus ns_audit_try_path(NsAudit *audit, const NavAgent *agent, NavVec3 from, NavVec3 to);
/* Agents and spawn points, but for those on lanes, which need no ground. */
GPtrArray *ns_audit_list_agents(const NsAudit *audit);
/* Whether two NavAgent can go to the same places. */
gboolean ns_agents_walk_alike(gconstpointer one, gconstpointer other);
gboolean ns_mesh_has_locked_door(const NavMesh *mesh);
gboolean ns_mesh_has_one_way_link(const NavMesh *mesh);

/* problem.c */
void ns_problem_free(gpointer problem);
/* `item` may be NULL. */
NsProblem *ns_audit_add(NsAudit *audit, NsProblemKind kind, const NsObject *item, guint agent_type,
                        NavVec3 place, const char *format, ...) G_GNUC_PRINTF(6, 7);
/* To follow "No navmesh within 2 m", for a place that snaps to nothing. It says so if some is that near but
 * hidden, and is otherwise empty. `query` may be NULL. */
const char *ns_describe_hidden_mesh(NavQuery *query, NavVec3 place, double reach);
/* Widens what is framed to take in an array of NavVec3. */
void ns_problem_frame(NsProblem *problem, const GArray *points);
/* Takes it over, and shows its line. */
void ns_problem_set_walkthrough(NsProblem *problem, NsWalkthrough *walkthrough);
/* Gives the draft that the fix is to be made in. */
NsLevel *ns_audit_start_fix(NsAudit *audit, NsProblem *problem, const char *label);
/* Takes over `edited`. There is no fix if the item is locked, or the edit is out of range. */
void ns_audit_offer_edit(NsAudit *audit, NsProblem *problem, const char *label, NsObject *edited);
/* Offers to put one of the item's points on the mesh near it, if there is any. */
#define NS_POSITION_ITSELF G_MAXUINT
void ns_audit_offer_move(NsAudit *audit, NsProblem *problem, NavQuery *query, guint point);

static inline NsNumberText ns_audit_figure(double value)
{
    return ns_number_format_rounded(value, value < 10 ? 2 : 1);
}

/* missing-path.c */
void ns_problem_note_missing_path(NsProblem *problem, const NavAgent *agent, NavVec3 from, NavVec3 to);
/* For a partial last path: `what` is followed by how it breaks, and that is the place. */
void ns_audit_add_break(NsAudit *audit, NsProblemKind kind, const NsObject *item, const NavAgent *agent,
                        NavVec3 goal, const char *what);

/* player.c: an item's agent, with the keys that it has and those that it passes on its own way. */
NavAgent ns_audit_equip(NsAudit *audit, const NsObject *item);

/* way-back.c: adds to the fix. A manual link is made two-way, and a generated one gets a link back. */
void ns_audit_offer_way_back(NsAudit *audit, NsProblem *problem, const NsTakenLink *taken);

/* groups.c: sorts the problems, and fills in the groups. */
void ns_report_group_problems(NsReport *report);

/* openings.c: finds openings in any geometry that a person could pass and a navmesh does not. */

typedef struct NsOpening {
    NavVec3 middle;       /* on the floor, where it is narrowest */
    double width, height; /* the height is INFINITY under the open sky */
} NsOpening;

/* An array of up to `most` NsOpening. `query` is on `mesh`, which is as baked, and avoids nothing. */
GArray *ns_find_shut_openings(const NsLevel *level, NavMesh *mesh, NavQuery *query, guint most,
                              GCancellable *cancellable);

/* validators.c: the built-in ones, then those of plugins. */

typedef struct NsValidator {
    const char *key;
    void (*find)(NsAudit *audit);
} NsValidator;

/* Adds it after the others, unless its key is taken. It is not copied. Call these at the start, before there
 * are other threads. */
gboolean ns_validator_register(const NsValidator *validator, GError **error);
void ns_validator_unregister(const NsValidator *validator);

void ns_validators_run(NsAudit *audit);

G_END_DECLS

#endif
