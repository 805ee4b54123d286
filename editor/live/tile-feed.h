/* Ranks a bake's tiles, those in view first and from the camera's pivot outward (see NavPreview), and passes
 * the finished ones to the main thread. The link stage goes the same way. */
#ifndef NS_LIVE_TILE_FEED_H
#define NS_LIVE_TILE_FEED_H

#include <navcore/bake.h>

#include "base/camera.h"
#include "live/interim.h"

G_BEGIN_DECLS

typedef struct NsTileFeed NsTileFeed;

/* `level` is the bounds of what is baked. */
NsTileFeed *ns_tile_feed_new(const NsCamera *view, NavBounds level);
void ns_tile_feed_free(NsTileFeed *feed);
NavPreview ns_tile_feed_get_preview(NsTileFeed *feed);

/* Of the tiles that the bake has to build, and then of those that it has to link. */
typedef struct NsTileCounts {
    guint built, left, left_in_view;
    gboolean has_links; /* those in view are ready to be taken */
} NsTileCounts;

NsTileCounts ns_tile_feed_count(NsTileFeed *feed);
/* The NsPatch of each tile that has changed since the last call. */
GArray *ns_tile_feed_take(NsTileFeed *feed);
/* Patches with no tiles for the columns in view that have new links, and those links. NULL if there are none.
 */
GArray *ns_tile_feed_take_links(NsTileFeed *feed, GArray **segment_links);

G_END_DECLS

#endif
