/* Generated files for the benchmarks to read. Each function writes one in `folder`, and gives its path. */
#ifndef TESTS_BENCH_INPUTS_H
#define TESTS_BENCH_INPUTS_H

#include <glib.h>
#include <navcore/base.h>

/* Of the district: no path reaches it. */
#define BENCH_PLATFORM "-6,3,10"

char *bench_write_boxes(const char *folder);
char *bench_write_terrain(const char *folder, guint triangles);
/* Lots of 20 m and 25 items each, with every kind of item that play and the checks use, and a grid graph. */
char *bench_write_district(const char *folder, guint lots);
/* One slab with that many cuts through it. */
char *bench_write_pits(const char *folder, guint cuts);
/* Rooms in a square with a locked door in every wall, and a check from one corner to the other. */
char *bench_write_dungeon(const char *folder, guint rooms, guint keys);
/* A Moving AI map of that many tiles, with a wall every few columns. Gives the farthest open tile too. */
char *bench_write_map(const char *folder, guint tiles, NavVec3 *corner);
/* A sealed Quake map with a door, a pool, a ladder and a patrol in each room, and a button in the first few.
 */
char *bench_write_brushes(const char *folder, guint rooms);
char *bench_write_heightmap(const char *folder, guint samples);
/* That many nodes, each with a box of its own. */
char *bench_write_fbx(const char *folder, guint nodes);
/* Decks that each have a lift, a rider and a check. */
char *bench_write_lifts(const char *folder, guint lifts);
/* Pens that each have four fences, and an agent that vaults out. */
char *bench_write_fences(const char *folder, guint pens);
/* For `path --queries`: 200 pairs of places on the district's streets. */
char *bench_write_queries(const char *folder, guint lots);
NavVec3 bench_get_street_corner(guint lots, guint lot);

/* With all that is in it. */
void bench_remove_folder(const char *folder);

#endif
