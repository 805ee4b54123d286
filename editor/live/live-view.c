/* When a long live bake shows its tiles, and when it restarts for a new view.
 *
 * Tiles in view are built first, and shown once the view is complete; otherwise at intervals that grow from
 * 0.1 to 1 s. A bake with under two frames to go shows none. When the camera rests somewhere else, a new job
 * starts from there and keeps the finished tiles. */
#include "live/live-bake-private.h"

/* In seconds. */
#define TWO_FRAMES 0.033
#define SHORTEST_INTERVAL 0.1
#define LONGEST_INTERVAL 1.0
#define CAMERA_REST 0.15

void ns_live_bake_show_new_tiles(NsLiveBake *self, NsBakeJob *job)
{
    g_autoptr(GArray) patches = ns_tile_feed_take(job->feed);
    self->shown_at = ns_seconds_since(job->started);
    if (patches->len > 0)
        ns_live_bake_set_interim(self, ns_interim_new(self->interim, patches));
    g_autoptr(GArray) ribbons = NULL;
    g_autoptr(GArray) linked = ns_tile_feed_take_links(job->feed, &ribbons);
    if (linked)
        ns_live_bake_set_interim(self, ns_interim_new_linked(self->interim, linked, ribbons));
}

/* Drawing takes time from the bake, so a short bake shows no tiles, and a long one shows them in growing
 * batches. */
void ns_live_bake_show_tiles_if_due(NsLiveBake *self, NsTileCounts counts)
{
    double elapsed = ns_seconds_since(self->job->started);
    gboolean completes_view =
        counts.has_links || (counts.built > 0 && counts.left_in_view == 0 && !self->is_view_shown);
    if (ns_bake_seconds_left(elapsed, ns_bake_job_get_progress(self->job)) < TWO_FRAMES ||
        !(completes_view ||
          elapsed - self->shown_at >= CLAMP(self->shown_at, SHORTEST_INTERVAL, LONGEST_INTERVAL)))
        return;
    self->is_view_shown |= completes_view;
    ns_live_bake_show_new_tiles(self, self->job);
}

/* Another job starts from the new view, and keeps the tiles that this one has finished. */
void ns_live_bake_restart_for_view(NsLiveBake *self, NsTileCounts counts, NsStaleJob stale)
{
    if (!self->view_changed_at || ns_seconds_since(self->view_changed_at) < CAMERA_REST || counts.left == 0 ||
        ns_bake_seconds_left(stale.elapsed, stale.progress) < NS_SLOW_BAKE_SECONDS)
        return;
    self->bake_wanted = TRUE;
    ns_live_bake_cancel_job(self);
}

void ns_live_bake_set_view(NsLiveBake *self, const NsCamera *camera)
{
    if (!self->has_view || !ns_camera_is_same_view(&self->view, camera))
        self->view_changed_at = g_get_monotonic_time();
    self->view = *camera;
    self->has_view = TRUE;
}

NsInterim *ns_live_bake_get_interim(NsLiveBake *self)
{
    return self->interim;
}

gboolean ns_live_bake_has_shown_view(NsLiveBake *self)
{
    return self->job && !self->job_unwanted && self->is_view_shown && !self->view_changed_at;
}

gboolean ns_live_bake_is_view_current(NsLiveBake *self)
{
    if (!self->interim && ns_live_bake_is_current(self, self->mesh_level, self->mesh_agent_type))
        return TRUE;
    return ns_live_bake_has_shown_view(self) &&
           ns_live_bake_is_current(self, self->job->level, self->job->agent_type);
}
