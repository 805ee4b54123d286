/* Bakes one version of a level after another, telling navcore only what changed. Use it from one thread at a
 * time. */
#ifndef NS_NAV_LEVEL_BAKER_H
#define NS_NAV_LEVEL_BAKER_H

#include <navcore/bake.h>
#include <navcore/mesh.h>

#include "model/level.h"

G_BEGIN_DECLS

enum {
    NS_MAX_WORKERS = 256
};

/* `count` includes the calling thread; 0 is one for each processor. Any number of bakes may use them at
 * once, and there is nothing to free. */
NavWorkers ns_workers_get(guint count);
/* Calls `func` once for each of the items, on that many threads, and returns when all the calls have. */
void ns_workers_for_each(guint threads, gpointer *items, guint count, GFunc func, gpointer user);

typedef struct NsBakeOptions {
    guint threads; /* 0 is one for each processor */
    GCancellable *cancellable;
    int *permille; /* if not NULL, set atomically as the bake goes on */
    NavPreview preview;
} NsBakeOptions;

typedef struct NsLevelBaker NsLevelBaker;

NsLevelBaker *ns_level_baker_new(void);
/* One that bakes only the ground within some boxes in plan, an array of NavBounds, and heeds no anchors. Its
 * levels must all have the same bounds. */
NsLevelBaker *ns_level_baker_new_cropped(GArray *boxes);
void ns_level_baker_free(NsLevelBaker *baker);
/* The baker is still good after an error or a cancel. */
NavMesh *ns_level_baker_bake(NsLevelBaker *baker, const NsLevel *level, guint agent_type,
                             const NsBakeOptions *options, GError **error);
/* How many tiles the last bake built rather than reused. */
gsize ns_level_baker_get_tiles_built(const NsLevelBaker *baker);

/* Gives navcore the level without baking it. The result is the same each time, until an error destroys it. */
NavBaker *ns_level_baker_load(NsLevelBaker *baker, const NsLevel *level, guint agent_type, GError **error);
/* The level that navcore has, with its cuts applied, and what one of navcore's ids stands for in it. */
const NsLevel *ns_level_baker_get_level(const NsLevelBaker *baker);
const NsObject *ns_level_find_baked_object(const NsLevel *level, uint64_t id, guint *instance);

/* A one-off bake, which keeps nothing for the next. */
NavMesh *ns_level_bake(const NsLevel *level, guint agent_type, const NsBakeOptions *options, GError **error);

/* Whether both bake to the same mesh: a lock, an area's cost or an obstacle needs no bake. */
gboolean ns_level_bakes_alike(const NsLevel *a, guint agent_type_a, const NsLevel *b, guint agent_type_b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsLevelBaker, ns_level_baker_free)

G_END_DECLS

#endif
