/* The answers about sight that the window, the command line and the map show. */
#ifndef NS_ANALYSIS_SIGHT_OVERLAY_H
#define NS_ANALYSIS_SIGHT_OVERLAY_H

#include "analysis/sight/sightlines.h"
#include "analysis/sight/watch-bands.h"
#include "nav/tint.h"

G_BEGIN_DECLS

typedef enum NsSightMode {
    NS_SIGHT_NONE,
    NS_SIGHT_POINT,  /* the ground that is seen from one */
    NS_SIGHT_GUARDS, /* what they watch at one moment */
    NS_SIGHT_PATROL, /* the share of one for which they do */
    NS_SIGHT_LINES,  /* the longest */
    NS_SIGHT_MODE_COUNT,
} NsSightMode;

extern const char *const ns_sight_mode_keys[NS_SIGHT_MODE_COUNT];

/* The kinds of its tints. */
enum {
    NS_TINT_SEEN,
    NS_TINT_WATCHED,
    NS_TINT_WATCH_BANDS,
    NS_SIGHT_TINT_COUNT = NS_TINT_WATCH_BANDS + NS_WATCH_BANDS,
};

#define NS_SIGHTLINE_COLOR 0xc88c40U

guint32 ns_sight_tint_get_color(guint kind); /* 0xRRGGBB */
char *ns_sight_tint_get_label(guint kind);

typedef struct NsSightQuestion {
    NsSightMode mode;
    guint agent_type; /* of whoever is seen */
    NavMesh *baked;
    GArray *blockers;  /* of NsBlocker. A patrol has its own */
    GArray *guards;    /* of NsViewer */
    NavVec3 point;     /* where the viewer stands */
    gboolean is_rough; /* a patrol may be coarse, to be quick */
} NsSightQuestion;

typedef struct NsSightOverlay {
    NsSightMode mode;
    GPtrArray *tints;
    double areas[NS_SIGHT_TINT_COUNT], ground_area; /* m² in plan */
    GArray *lines;                                  /* of NsSightline */
    NsViewer point;
    guint guard_count;
    NsPatrol *patrol; /* or NULL */
} NsSightOverlay;

/* It fails only if a patrol cannot be played, or is cancelled. */
NsSightOverlay *ns_sight_overlay_new(const NsSightScene *scene, const NsSightQuestion *question,
                                     const NsBakeOptions *options, GError **error);
void ns_sight_overlay_free(NsSightOverlay *overlay);
double ns_sight_overlay_get_area(const NsSightOverlay *overlay); /* of all its tints */
/* One line, such as "35% of the ground is seen". */
char *ns_sight_overlay_describe(const NsSightOverlay *overlay);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsSightOverlay, ns_sight_overlay_free)

G_END_DECLS

#endif
