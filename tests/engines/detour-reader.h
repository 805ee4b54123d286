/* Stock Detour, for tests in C. */
#ifndef TESTS_ENGINES_DETOUR_READER_H
#define TESTS_ENGINES_DETOUR_READER_H

#include <glib.h>
#include <navcore/base.h>

G_BEGIN_DECLS

typedef struct Detour Detour;

/* Asserts that each tile loads, and that each link is attached at both ends. */
Detour *detour_load(GBytes *bytes);
void detour_free(Detour *detour);
int detour_count_tiles(const Detour *detour);
void detour_exclude(Detour *detour, unsigned flags);
/* It must be in the other state. */
void detour_set_obstacle_open(Detour *detour, const char *name, gboolean is_open);
/* Gives the nearest point of the mesh, which must be close by. `area` may be NULL. */
NavVec3 detour_snap(const Detour *detour, NavVec3 point, unsigned *area);
gboolean detour_reaches(const Detour *detour, NavVec3 from, NavVec3 to);
/* Where a DetourCrowd agent is after that long, or on arriving. */
NavVec3 detour_walk(Detour *detour, NavVec3 from, NavVec3 to, double seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Detour, detour_free)

G_END_DECLS

#endif
