#ifndef NS_WINDOW_WINDOW_PRIVATE_H
#define NS_WINDOW_WINDOW_PRIVATE_H

#include "panels/navigation-panel.h"
#include "panels/status-bar.h"
#include "viewport/viewport-pane.h"
#include "window/window.h"

struct _NsWindow {
    AdwApplicationWindow parent_instance;
    AdwWindowTitle *title;
    AdwToastOverlay *toasts;
    NsViewportPane *viewport_pane;
    NsNavigationPanel *navigation_panel;
    NsStatusBar *status_bar;
    GtkWidget *undo, *redo, *busy;
    GtkLabel *busy_text;
    GMenu *export_menu;

    NsWorkspace *workspace;
    AdwToast *toast;
    char *details; /* behind the toast's button */
    GCancellable *task; /* of the opening or the export under way */
};

/* window.c */
/* Shows `text` with a Cancel button, and cancels the task before. The result belongs to the window. */
GCancellable *ns_window_begin_task(NsWindow *self, const char *text);
/* Call it first in the task's callback. FALSE if the task was cancelled, as it is when the window closes. */
gboolean ns_window_end_task(NsWindow *self, GCancellable *task);
void ns_window_cancel_task(NsWindow *self);
/* A toast with a button that shows more. */
void ns_window_show_details(NsWindow *self, const char *summary, const char *details);
/* Applies a number that is still being typed. */
void ns_window_commit_typing(NsWindow *self);

/* window-actions.c */
void ns_window_enable_action(NsWindow *self, const char *name, gboolean enabled);

/* Each file adds its own actions. */
void ns_window_init_actions(NsWindow *self);
void ns_window_init_export(NsWindow *self);
void ns_window_init_files(NsWindow *self);
void ns_window_init_keys(NsWindow *self);

#endif
