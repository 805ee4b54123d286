/* What is wrong with a level, and how its checks fare. */
#ifndef NS_ANALYSIS_CHECK_REPORT_H
#define NS_ANALYSIS_CHECK_REPORT_H

#include "analysis/progression/walkthrough.h"
#include "document/document.h"
#include "model/object.h"
#include "nav/level-baker.h"

G_BEGIN_DECLS

/* Errors come first, and causes before what they lead to. */
typedef enum NsProblemKind {
    NS_PROBLEM_MESH_MISSING,
    NS_PROBLEM_EMPTY_BAKE,
    NS_PROBLEM_ANCHOR_OFF_MESH,
    NS_PROBLEM_KEY_UNREACHABLE,
    NS_PROBLEM_CHECK_FAILED,
    NS_PROBLEM_LINK_UNATTACHED,
    NS_PROBLEM_LIFT_TOO_SMALL,
    NS_PROBLEM_LIFT_BLOCKED,
    NS_PROBLEM_LIFT_NO_LANDING,
    NS_PROBLEM_AGENT_OFF_MESH,
    NS_PROBLEM_DESTINATION_UNREACHABLE,
    NS_PROBLEM_WAYPOINT_UNREACHABLE,
    NS_PROBLEM_OTHER_ERROR,
    NS_PROBLEM_PROJECT_MISSING,
    NS_PROBLEM_CHANGED_ON_LOAD,
    NS_PROBLEM_PARTLY_IMPORTED,
    NS_PROBLEM_RULE_UNMATCHED,
    NS_PROBLEM_UNKNOWN_KEY,
    NS_PROBLEM_WRONG_SCALE,
    NS_PROBLEM_ENCLOSING_SHELL,
    NS_PROBLEM_FLOOR_FACES_DOWN,
    NS_PROBLEM_DOORWAY_TOO_SMALL,
    NS_PROBLEM_LINK_BLOCKED,
    NS_PROBLEM_NO_TARGET,
    NS_PROBLEM_TARGET_UNREACHABLE,
    NS_PROBLEM_SOFTLOCK,
    NS_PROBLEM_TRAP,
    NS_PROBLEM_OTHER_WARNING,
    NS_PROBLEM_NONE, /* a check that passes */
} NsProblemKind;

typedef struct NsProblem {
    NsProblemKind kind;
    const NsObject *item; /* of the report's level; or NULL */
    guint agent_type;
    char *detail;  /* a sentence without its full stop */
    char *message; /* the same, after the item and, in a level with several, the agent type */

    NavVec3 place;
    NavBounds bounds;           /* what to frame */
    GArray *line;               /* of NavVec3: the path that shows it, which may be empty */
    GArray *borders;            /* likewise, two for each edge round the ground that it concerns */
    NsWalkthrough *walkthrough; /* the same path for an agent to walk; or NULL */
    gboolean has_gap;           /* the path breaks between `place` and `beyond` */
    NavVec3 beyond;

    gboolean lacks_path; /* on the navmesh, so the fixes for a missing path apply */
    NavVec3 from, to;
    guint32 avoided;

    char *cause;         /* a sentence that it shares with all that the same change would mend; or NULL */
    NavVec3 cause_place; /* which tells causes with the same sentence apart */

    char *fix_label; /* NULL unless there is a fix */
    NsLevel *fixed;  /* the level with it applied */

    const char *key; /* of the validator, for the two other kinds; else NULL */
} NsProblem;

/* Problems that have one cause or, where that is not known, are of one kind. */
typedef struct NsProblemGroup {
    guint first, count; /* in the report's problems. The first is the gravest */
    char *title;        /* NULL if there are too few to sum up */
    char *id;           /* the same in the next report, as a rule */
} NsProblemGroup;

/* Immutable. */
typedef struct NsReport {
    NsLevel *level;
    GPtrArray *problems, *passed_checks; /* of NsProblem */
    GArray *groups; /* which hold each problem once, with what to mend first at the start */
    guint error_count;
} NsReport;

/* Keeps the bakes of one report for the next. Use it from one thread at a time. */
typedef struct NsBakeCache NsBakeCache;
NsBakeCache *ns_bake_cache_new(void);
void ns_bake_cache_free(NsBakeCache *cache);

/* `mesh` is the bake of `agent_type`, for which whatever has no type of its own is judged. Other types are
 * baked as they are needed. `mesh` and `cache` may be NULL. It fails only if a bake does, or is cancelled. */
NsReport *ns_report_new(const NsLevel *level, guint agent_type, NavMesh *mesh, NsBakeCache *cache,
                        const NsBakeOptions *options, GError **error);
/* With one validator of audit.h, for a caller that cannot wait for all. */
struct NsAudit;
NsReport *ns_report_new_partial(const NsLevel *level, guint agent_type, NavMesh *mesh, NsBakeCache *cache,
                                const NsBakeOptions *options, void (*validate)(struct NsAudit *audit),
                                GError **error);
void ns_report_free(NsReport *report);
/* How a check fares, or NULL if the report's level does not have it. */
const NsProblem *ns_report_find_check(const NsReport *report, NsId check);
/* One undo step. It is refused if the document has been edited since the report. */
gboolean ns_report_apply_fix(const NsReport *report, const NsProblem *problem, NsDocument *document,
                             GError **error);

const char *ns_problem_get_key(const NsProblem *problem);
gboolean ns_problem_is_outcome(const NsProblem *problem); /* it says how its item, a check, fares */
gboolean ns_problem_is_error(const NsProblem *problem);   /* else it is a warning */

/* size.c: whether an imported mesh looks as if its units or its up axis are wrong. */

enum {
    NS_MAX_UNIT_GUESSES = 2
};

typedef struct NsUnitGuess {
    const char *label; /* untranslated */
    double scale;
} NsUnitGuess;

typedef struct NsSizeCheck {
    NsUnitGuess units[NS_MAX_UNIT_GUESSES]; /* the likeliest first */
    guint unit_count;
    gboolean lies_on_side;
} NsSizeCheck;

/* Judges a mesh object as it stands in a level. */
NsSizeCheck ns_check_size(const NsObject *object);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsReport, ns_report_free)

G_END_DECLS

#endif
