#ifndef NS_WINDOW_WINDOW_PRIVATE_H
#define NS_WINDOW_WINDOW_PRIVATE_H

#include "panels/areas-panel.h"
#include "panels/inspector.h"
#include "panels/navigation-panel.h"
#include "panels/outliner.h"
#include "panels/play-bar.h"
#include "panels/problems-panel.h"
#include "panels/status-bar.h"
#include "panels/welcome.h"
#include "viewport/viewport-pane.h"
#include "window/window.h"

struct _NsWindow {
    AdwApplicationWindow parent_instance;
    AdwWindowTitle *title;
    AdwToastOverlay *toasts;
    NsViewportPane *viewport_pane;
    NsNavigationPanel *navigation_panel;
    NsAreasPanel *areas_panel;
    NsPlayBar *play_bar;
    GtkButton *play;
    NsProblemsPanel *problems_panel;
    NsStatusBar *status_bar;
    GtkWidget *undo, *redo, *busy;
    GtkLabel *busy_text;
    GMenu *export_menu, *edit_menu, *recent_menu;
    GMenu *plugin_commands;
    GtkStack *pages, *panels;
    GtkWidget *editor, *middle;
    GtkPaned *left_pane, *right_pane;
    NsWelcome *welcome;
    NsOutliner *outliner;
    NsInspector *inspector;

    NsWorkspace *workspace;
    GtkWindow *dialog; /* the Export dialog, while it is open */
    AdwToast *toast;
    char *details;      /* behind the toast's button */
    GCancellable *task; /* of the opening or the export under way */
    gboolean had_selection;
    int wanted_panel_width;
};

/* window.c */
/* Shows `text` with a Cancel button, and cancels the task before. The result belongs to the window. */
GCancellable *ns_window_begin_task(NsWindow *self, const char *text);
/* Call it first in the task's callback. FALSE if the task was cancelled, as it is when the window closes. */
gboolean ns_window_end_task(NsWindow *self, GCancellable *task);
void ns_window_cancel_task(NsWindow *self);
/* A toast with a button that shows more. */
void ns_window_show_details(NsWindow *self, const char *summary, const char *details);
void ns_window_show_editor(NsWindow *self);
/* Applies what is still being typed, and cancels a drag. */
void ns_window_finish_input(NsWindow *self);

/* window-actions.c */
void ns_window_enable_action(NsWindow *self, const char *name, gboolean enabled);
/* An action of the same name, whose state is the property. */
void ns_window_add_property_action(NsWindow *self, gpointer object, const char *property);

/* window-import.c */
void ns_window_import(NsWindow *self, const char *path);
/* Offers to correct a mesh that looks the wrong size or lies on its side. */
void ns_window_check_size(NsWindow *self, const NsObject *object);

/* window-layout.c */
void ns_window_restore_layout(NsWindow *self);
void ns_window_save_layout(NsWindow *self);

/* Each file adds its own actions. */
void ns_window_init_actions(NsWindow *self);
void ns_window_init_edit(NsWindow *self);
void ns_window_init_import(NsWindow *self);
void ns_window_init_layout(NsWindow *self);
void ns_window_init_export(NsWindow *self);
void ns_window_init_files(NsWindow *self);
void ns_window_init_project(NsWindow *self);
void ns_window_init_play(NsWindow *self);
void ns_window_init_plugins(NsWindow *self);
void ns_window_init_keys(NsWindow *self);

#endif
