/* The sets of levels that the benchmark reports on, each with a mean of its own. */
#ifndef NS_BENCH_LEVEL_SETS_H
#define NS_BENCH_LEVEL_SETS_H

#include <glib.h>

typedef struct BenchSet {
    const char *title;
    const char *const *levels; /* as for bench_scene_open(); NULL-terminated */
} BenchSet;

/* Other people's levels, which are kept beside the repository. */
extern const BenchSet bench_seven_set, bench_dense_set;
/* These need no files. */
extern const BenchSet bench_small_set, bench_art_set;

gboolean bench_has_public_levels(void);

#endif
