#include "live/tile-feed.h"

#include "nav/segment-links.h"

/* In metres: more than any distance within a level. */
#define HEAD_START 1e8

struct NsTileFeed {
    NsFrustum frustum;
    NavVec3 focus;
    NavBounds level;

    GMutex lock; /* guards what is below */
    NsTileCounts counts;
    GArray *patches;
    GArray *linked, *segment_links; /* or NULL */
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
    g_clear_pointer(&feed->linked, g_array_unref);
    g_clear_pointer(&feed->segment_links, g_array_unref);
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
    return hypot(offset.x, offset.z) - (is_seen ? HEAD_START : 0);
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

static void keep_links(void *user, const NavBounds *columns, size_t column_count, const NavLink *links,
                       size_t link_count)
{
    NsTileFeed *feed = user;
    GArray *linked = ns_patches_new(), *segment_links = g_array_new(FALSE, FALSE, sizeof(NavLink));
    for (size_t i = 0; i < column_count; i++) {
        NsPatch patch = {columns[i], NULL};
        g_array_append_val(linked, patch);
    }
    for (size_t i = 0; i < link_count; i++)
        ns_segment_links_add(segment_links, &links[i]);
    g_mutex_lock(&feed->lock);
    feed->counts = (NsTileCounts){feed->counts.built + linked->len, feed->counts.left - linked->len, 0, TRUE};
    feed->linked = linked;
    feed->segment_links = segment_links;
    g_mutex_unlock(&feed->lock);
}

NavPreview ns_tile_feed_get_preview(NsTileFeed *feed)
{
    return (NavPreview){rank_tile, keep_tile, keep_links, feed};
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

GArray *ns_tile_feed_take_links(NsTileFeed *feed, GArray **segment_links)
{
    g_mutex_lock(&feed->lock);
    GArray *linked = g_steal_pointer(&feed->linked);
    *segment_links = g_steal_pointer(&feed->segment_links);
    feed->counts.has_links = FALSE;
    g_mutex_unlock(&feed->lock);
    return linked;
}
