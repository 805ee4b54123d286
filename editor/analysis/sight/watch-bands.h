/* The ground in bands, by the share of a patrol for which it is watched. */
#ifndef NS_ANALYSIS_SIGHT_WATCH_BANDS_H
#define NS_ANALYSIS_SIGHT_WATCH_BANDS_H

#include "analysis/sight/patrol.h"

G_BEGIN_DECLS

enum {
    NS_WATCH_BANDS = 5
};

/* A band has the shares above its limit, up to the next. */
extern const double ns_watch_band_limits[NS_WATCH_BANDS + 1];

/* The patrol must have been cast in the scene. Adds to each band's fragments. The ground is sampled `spacing`
 * metres apart, or more if much is watched. */
void ns_patrol_find_bands(const NsPatrol *patrol, const NsSightScene *scene, double spacing,
                          const NsBakeOptions *options, NsFragments *const bands[NS_WATCH_BANDS]);

G_END_DECLS

#endif
