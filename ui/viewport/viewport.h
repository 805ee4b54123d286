/* The 3D view. It redraws only when something that it shows has changed.
 *
 * Writable properties: "show-navmesh", "show-polygon-edges", "show-grid", "show-shadows", "show-cuts",
 * "show-grid-graph", and for a run "show-paths", "show-states", "show-velocities", "show-trails", "show-heat"
 * and "follow"; "first-person" and "split". Read-only properties: "hint" (what clicks and keys do now),
 * "failure" (why it cannot draw, or NULL). Signals "camera-changed" () and "bookmarks-changed" (). */
#ifndef NS_VIEWPORT_VIEWPORT_H
#define NS_VIEWPORT_VIEWPORT_H

#include <gtk/gtk.h>

#include "base/camera.h"
#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_VIEWPORT (ns_viewport_get_type())
G_DECLARE_FINAL_TYPE(NsViewport, ns_viewport, NS, VIEWPORT, GtkGLArea)

/* The other half of its split view, which shows itself when that is on. Make it before binding, and keep it
 * for as long as `main`. */
NsViewport *ns_viewport_new_plan(NsViewport *main);
/* Call it once, before the widget is shown. It binds the plan too. */
void ns_viewport_bind(NsViewport *self, NsWorkspace *workspace);

/* Itself, or its plan while the pointer is over that. */
NsViewport *ns_viewport_get_pointed(NsViewport *self);

const NsCamera *ns_viewport_get_camera(NsViewport *self);
void ns_viewport_set_camera(NsViewport *self, const NsCamera *camera);
/* Looks along an axis or from an angle, at the same pivot. */
void ns_viewport_look(NsViewport *self, double yaw, double pitch, gboolean orthographic);
/* Fits the selection in view, or else the level. */
void ns_viewport_frame(NsViewport *self);
/* Frames `bounds`, and takes the height cut to the storey of `place`. */
void ns_viewport_show_place(NsViewport *self, NavBounds bounds, NavVec3 place);

enum {
    NS_BOOKMARK_KEYS = 9 /* the first so many have Ctrl and a digit */
};
const GArray *ns_viewport_get_bookmarks(NsViewport *self); /* of NsBookmark */
void ns_viewport_add_bookmark(NsViewport *self);
void ns_viewport_go_to_bookmark(NsViewport *self, guint index);
void ns_viewport_rename_bookmark(NsViewport *self, guint index, const char *name);
void ns_viewport_remove_bookmark(NsViewport *self, guint index);

/* Brings the picture, the hint and the animation up to date with the tools and the controls. */
void ns_viewport_refresh(NsViewport *self);
/* Whether it has yet to draw the latest mesh or interim tiles, or to send all that is in view to the GPU. */
gboolean ns_viewport_is_behind(NsViewport *self);
/* Whether the picture is a quick one, which a finer one will follow. */
gboolean ns_viewport_is_rough(NsViewport *self);
const char *ns_viewport_get_hint(NsViewport *self);
const char *ns_viewport_get_failure(NsViewport *self);

G_END_DECLS

#endif
