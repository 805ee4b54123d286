/* Plays a document's agents. It follows edits and bakes as they come, and never changes the document.
 *
 * Properties, all notified: "speed" (writable), and the read-only "active" (not stopped) and "playing".
 *
 * Signals:
 *   "advanced" ()                   the simulation has changed
 *   "failed" (const char *message)
 */
#ifndef NS_LIVE_PLAYBACK_H
#define NS_LIVE_PLAYBACK_H

#include "live/live-bake.h"
#include "nav/play/run.h"
#include "nav/play/traces.h"

G_BEGIN_DECLS

#define NS_TYPE_PLAYBACK (ns_playback_get_type())
G_DECLARE_FINAL_TYPE(NsPlayback, ns_playback, NS, PLAYBACK, GObject)

#define NS_SLOWEST_PLAY 0.25
#define NS_FASTEST_PLAY 8.0

NsPlayback *ns_playback_new(void);
/* Stops, and from now on plays that bake's document. It bakes any other mesh that it needs by itself. */
void ns_playback_set_bake(NsPlayback *self, NsLiveBake *shown);

/* The run starts on a worker once the meshes are there, and appears after its first tick. */
void ns_playback_play(NsPlayback *self);
/* Plays from the start, with these items in place of the level's agents until it is stopped. */
void ns_playback_play_with(NsPlayback *self, GPtrArray *items);
void ns_playback_pause(NsPlayback *self);
/* Pauses, and runs one tick: later, if the run has yet to start. */
void ns_playback_step(NsPlayback *self);
void ns_playback_stop(NsPlayback *self);
void ns_playback_seek(NsPlayback *self, guint64 tick);
/* Runs the ticks that are due after that much real time. It falls behind rather than take long. */
void ns_playback_advance(NsPlayback *self, double seconds);
void ns_playback_order(NsPlayback *self, NsOrder order);

gboolean ns_playback_get_active(NsPlayback *self);
gboolean ns_playback_get_playing(NsPlayback *self);
gboolean ns_playback_has_own_items(NsPlayback *self);
/* The level that has the run's agents. */
const NsLevel *ns_playback_get_level(NsPlayback *self);
/* These are NULL until the run has started, and good until "advanced". */
NsRun *ns_playback_get_run(NsPlayback *self);
NavSim *ns_playback_get_sim(NsPlayback *self);
const NsTraces *ns_playback_get_traces(NsPlayback *self);

G_END_DECLS

#endif
