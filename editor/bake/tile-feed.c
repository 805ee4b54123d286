#include "bake/tile-feed.h"

/* In metres: more than any distance within a level. */
#define OUT_OF_VIEW 1e8

struct NsTileFeed {
    NsFrustum frustum;
    NavVec3 focus;
    NavBounds level;

    GMutex lock; /* guards the two below */
    NsTileCounts counts;
    GArray *patches;
};

NsTileFeed *ns_tile_feed_new(const NsCamera *view, NavBounds level)
{
    NsTileFeed *feed = g_new(NsTileFeed, 1);
    *feed = (NsTileFeed){ns_camera_get_frustum(view), view->pivot, level, .patches = ns_patches_new()};
    g_mutex_init(&feed->lock);
    return feed;
}

void ns_tile_feed_free(NsTileFeed *feed)
{
    g_array_unref(feed->patches);
    g_mutex_clear(&feed->lock);
    g_free(feed);
}

static gboolean is_in_view(const NsTileFeed *feed, NavBounds column)
{
    /* An empty level still has the tiles of what was last in it to clear. */
    if (!ns_bounds_is_empty(feed->level)) {
        column.min.y = feed->level.min.y;
        column.max.y = feed->level.max.y;
    }
    return ns_frustum_meets(&feed->frustum, column);
}

static double rank_tile(void *user, NavBounds column)
{
    NsTileFeed *feed = user;
    gboolean is_seen = is_in_view(feed, column);
    g_mutex_lock(&feed->lock);
    feed->counts.left++;
    feed->counts.left_in_view += is_seen;
    g_mutex_unlock(&feed->lock);
    NavVec3 offset = ns_vec3_sub(ns_bounds_center(column), feed->focus);
    return hypot(offset.x, offset.z) + (is_seen ? 0 : OUT_OF_VIEW);
}

static void keep_tile(void *user, NavBounds column, bool has_changed, NavTile *tile)
{
    NsTileFeed *feed = user;
    NsPatch patch = {column, tile ? nav_tile_ref(tile) : NULL};
    gboolean is_seen = is_in_view(feed, column);
    g_mutex_lock(&feed->lock);
    feed->counts.built++;
    feed->counts.left--;
    feed->counts.left_in_view -= is_seen;
    if (has_changed)
        g_array_append_val(feed->patches, patch);
    g_mutex_unlock(&feed->lock);
}

NavPreview ns_tile_feed_get_preview(NsTileFeed *feed)
{
    return (NavPreview){rank_tile, keep_tile, feed};
}

NsTileCounts ns_tile_feed_count(NsTileFeed *feed)
{
    g_mutex_lock(&feed->lock);
    NsTileCounts counts = feed->counts;
    g_mutex_unlock(&feed->lock);
    return counts;
}

GArray *ns_tile_feed_take(NsTileFeed *feed)
{
    GArray *empty = ns_patches_new();
    g_mutex_lock(&feed->lock);
    GArray *patches = feed->patches;
    feed->patches = empty;
    g_mutex_unlock(&feed->lock);
    return patches;
}
