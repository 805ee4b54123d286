/* One crowd with random goals, walked by either simulation. */
#ifndef NS_BENCH_CROWD_H
#define NS_BENCH_CROWD_H

#include "measure.h"

G_BEGIN_DECLS

enum {
    BENCH_CROWD_TICKS = 1200,
    BENCH_CROWD_STOPS = 8, /* for each agent: its start, then its goals in turn */
};

/* In metres: this near its goal, an agent is given the next. */
#define BENCH_CROWD_NEAR 1.0

typedef struct BenchCrowd {
    const NavVec3 *stops;
    guint count;
} BenchCrowd;

typedef struct BenchCrowdResult {
    double ms;     /* the mean of a tick, with the searches for paths */
    double metres; /* the mean that an agent walked */
} BenchCrowdResult;

void bench_print_crowd_heading(void);
void bench_print_crowd(const BenchScene *scene, guint count, guint repeats, gboolean with_detour);

/* detour-crowd.cpp, which is built only where Recast is installed */
BenchCrowdResult bench_walk_detour(const BenchScene *scene, const BenchCrowd *crowd);

G_END_DECLS

#endif
