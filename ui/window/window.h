#ifndef NS_WINDOW_WINDOW_H
#define NS_WINDOW_WINDOW_H

#include <adwaita.h>

#include "viewport/viewport.h"
#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_WINDOW (ns_window_get_type())
G_DECLARE_FINAL_TYPE(NsWindow, ns_window, NS, WINDOW, AdwApplicationWindow)

NsWindow *ns_window_new(GtkApplication *application);
NsWorkspace *ns_window_get_workspace(NsWindow *self);
NsViewport *ns_window_get_viewport(NsWindow *self);

/* Reads a level or a mesh in the background. What is open stays until that has succeeded. */
void ns_window_open(NsWindow *self, GFile *file);

/* Shows the start screen or, to someone who has no levels yet, the first sample. */
void ns_window_start(NsWindow *self);
void ns_window_show_welcome(NsWindow *self);
/* Asks about each level that a crash left unsaved. FALSE if there is none. */
gboolean ns_window_offer_recovery(NsWindow *self);

/* Both texts are plain. */
void ns_window_show_error(NsWindow *self, const char *heading, const char *text);

G_END_DECLS

#endif
