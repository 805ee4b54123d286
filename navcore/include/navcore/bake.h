/* Turns placed geometry into a navmesh, redoing only what changed since the last bake. */
#ifndef NAVCORE_BAKE_H
#define NAVCORE_BAKE_H

#include "door.h"
#include "geometry.h"
#include "link.h"
#include "mesh.h"
#include "settings.h"

NAV_BEGIN_DECLS

/* For showing a long bake as it goes. Any function may be NULL. A column is a tile's square in plan, from the
 * lowest height to the highest. What they are given is borrowed. */
typedef struct NavPreview {
    /* Tiles are built in rising order of this, and those below 0 get their links first. It is called on the
     * baking thread for each tile that has to be built, and later for each that needs new links. */
    double (*rank)(void *user, NavBounds column);
    /* Called for each tile built, from any worker and from several at once. Unless `has_changed`, the tile is
     * as it last was and `tile` is NULL. Otherwise `tile` is its ground, or NULL for none. It is only fit to
     * be drawn: its seams are not joined, and it has islands that the finished mesh may drop. */
    void (*built)(void *user, NavBounds column, bool has_changed, NavTile *tile);
    /* Called once, on the baking thread, if some tiles get their links first and others are left: the
     * generated links of those columns, likewise only fit to be drawn. */
    void (*linked)(void *user, const NavBounds *columns, size_t column_count, const NavLink *links,
                   size_t link_count);
    void *user;
} NavPreview;

/* How to run a bake. None of this changes its result. Start from nav_bake_options_defaults(). */
typedef struct NavBakeOptions {
    size_t size;
    NavWorkers workers;
    /* Told the fraction done, 0 to 1, from any worker and from several at once. Return false to cancel. */
    bool (*progress)(void *user, double fraction);
    void *progress_user;
    size_t cache_budget; /* bytes of work in progress kept for the next bake; 0 for a one-off bake */
    uint32_t flags;      /* NavBakeFlags */
    NavPreview preview;
} NavBakeOptions;

typedef enum NavBakeFlags {
    NAV_BAKE_SCALAR = 1 << 0,     /* do without AVX2; the mesh is the same */
    NAV_BAKE_FOR_SURVEY = 1 << 1, /* the mesh also holds on to the islands that were removed: see survey.h */
} NavBakeFlags;

NAV_API void nav_bake_options_init(NavBakeOptions *options, size_t size);

static inline NavBakeOptions nav_bake_options_defaults(void)
{
    NavBakeOptions options;
    nav_bake_options_init(&options, sizeof options);
    return options;
}

/* Holds a level's objects and what earlier bakes worked out. Use it from one thread at a time. */
typedef struct NavBaker NavBaker;

NAV_API NavStatus nav_baker_create(const NavAllocator *allocator, NavBaker **baker, NavError *error);
NAV_API void nav_baker_destroy(NavBaker *baker);

/* Adds the object with this id, or replaces it. Ids are the caller's own and do not affect the result.
 * Setting an object to what it already is costs nothing. On failure the baker is unchanged. */
NAV_API NavStatus nav_baker_set_object(NavBaker *baker, uint64_t id, const NavObject *object,
                                       NavError *error);
NAV_API void nav_baker_remove_object(NavBaker *baker, uint64_t id); /* an unknown id is ignored */

/* Adds a manual link, or replaces the one with its id. On failure the baker is unchanged. */
NAV_API NavStatus nav_baker_set_link(NavBaker *baker, const NavLink *link, NavError *error);
NAV_API void nav_baker_remove_link(NavBaker *baker, uint64_t id);

/* Adds a door, or replaces the one with its id. It is not geometry: leave its doorway open. On failure the
 * baker is unchanged. */
NAV_API NavStatus nav_baker_set_door(NavBaker *baker, const NavDoor *door, NavError *error);
NAV_API void nav_baker_remove_door(NavBaker *baker, uint64_t id);

/* If there are anchors, a bake keeps only the ground that can be reached from one, on foot or by links,
 * whether those are on or off. An anchor with no mesh within NAV_ANCHOR_REACH metres keeps nothing. */
#define NAV_ANCHOR_REACH 2.0
NAV_API NavStatus nav_baker_set_anchor(NavBaker *baker, uint64_t id, NavVec3 position, NavError *error);
NAV_API void nav_baker_remove_anchor(NavBaker *baker, uint64_t id);

/* Bakes the current objects into a new mesh, which shares unchanged tiles with the one before. The same
 * objects and settings always give the same bytes. `options` may be NULL. After a failure or a cancel the
 * baker is still usable, and keeps the tiles that it had finished. The mesh holds references to the objects'
 * geometry, for snapping and sight. */
NAV_API NavStatus nav_baker_bake(NavBaker *baker, const NavSettings *settings, const NavBakeOptions *options,
                                 NavMesh **mesh, NavError *error);

/* Where the last bake's time went: each stage's name and milliseconds, summed over the workers. */
NAV_API size_t nav_bake_stage_count(void);
NAV_API const char *nav_bake_stage_name(size_t stage);
NAV_API double nav_baker_stage_ms(const NavBaker *baker, size_t stage);
/* How many tiles the last bake had to build rather than reuse. */
NAV_API size_t nav_baker_tiles_built(const NavBaker *baker);

NAV_END_DECLS

#endif
