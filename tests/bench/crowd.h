/* One crowd with random goals, walked by either simulation. */
#ifndef NS_BENCH_CROWD_H
#define NS_BENCH_CROWD_H

#include "measure.h"

G_BEGIN_DECLS

enum {
    BENCH_CROWD_STOPS = 8, /* for each agent: its start, then its goals in turn */
};

/* In metres: this near its goal, an agent is given the next. */
#define BENCH_CROWD_NEAR 1.0

typedef struct BenchCrowd {
    const NavVec3 *stops;
    guint count;
} BenchCrowd;

typedef struct BenchCrowdResult {
    double ms;     /* in all the ticks so far, with the searches for paths */
    double metres; /* the mean that an agent walked */
    guint goals;   /* that were reached */
} BenchCrowdResult;

/* What else walks the same crowd. */
typedef struct BenchCrowdPeers {
    gboolean detour, two_threads;
} BenchCrowdPeers;

/* With no levels, it uses yards of equal density: one for `agents`, or if that is 0 for 1,000 and 10,000. */
gboolean bench_print_crowds(char **levels, guint agents, guint ticks, BenchCrowdPeers peers, GError **error);

/* jams.c */
typedef struct BenchJamOptions {
    int agents; /* 0 for 200 */
    int seed;
    double radius;
    gboolean with_links;
} BenchJamOptions;

/* With no levels, it uses doors of several widths. It fails if any agents overlap or do not arrive. */
gboolean bench_print_jams(char **levels, const BenchJamOptions *options, GError **error);

/* detour-crowd.cpp, which is built only where Recast is installed */
typedef struct BenchDetourCrowd BenchDetourCrowd;
BenchDetourCrowd *bench_detour_crowd_new(const BenchScene *scene, const BenchCrowd *crowd);
void bench_detour_crowd_tick(BenchDetourCrowd *self, BenchCrowdResult *result);
void bench_detour_crowd_free(BenchDetourCrowd *self);

G_END_DECLS

#endif
