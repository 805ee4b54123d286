#ifndef NS_WINDOW_WINDOW_PRIVATE_H
#define NS_WINDOW_WINDOW_PRIVATE_H

#include "panels/areas-panel.h"
#include "panels/array-card.h"
#include "panels/inspector.h"
#include "panels/navigation-panel.h"
#include "panels/outliner.h"
#include "panels/play-bar.h"
#include "panels/problems-panel.h"
#include "panels/status-bar.h"
#include "panels/welcome.h"
#include "viewport/viewport-pane.h"
#include "widgets/keymap.h"
#include "window/command-palette.h"
#include "window/window.h"

struct _NsWindow {
    AdwApplicationWindow parent_instance;
    AdwWindowTitle *title;
    AdwToastOverlay *toasts;
    NsViewportPane *viewport_pane;
    NsNavigationPanel *navigation_panel;
    NsAreasPanel *areas_panel;
    NsArrayCard *array_card;
    NsCommandPalette *palette;
    NsPlayBar *play_bar;
    GtkButton *play;
    NsProblemsPanel *problems_panel;
    NsStatusBar *status_bar;
    GtkWidget *undo, *redo, *busy;
    GtkLabel *busy_text;
    GMenu *export_menu, *edit_menu, *arrange_menu, *main_menu, *recent_menu;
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
    char *details;                                  /* behind the toast's button */
    GCancellable *task;                             /* of the opening or the export under way */
    GHashTable *needs;                              /* of each GSimpleAction, its NsNeeds */
    GtkEventController *keys[NS_KEY_DESCRIBED + 1]; /* by scope */
    gboolean had_selection;
    int wanted_panel_width;
};

/* window.c */
/* Background work, one at a time, with a Cancel button. */
typedef struct NsTask {
    /* Not called once the task is cancelled, as it is by the next one and when the window closes. */
    void (*done)(NsWindow *self, GAsyncResult *result, gpointer data);
    gpointer data;
    GDestroyNotify free_data; /* may be NULL */
    NsWindow *window;         /* these two are set by ns_window_begin_task() */
    GCancellable *cancellable;
} NsTask;

/* Give the result, with its cancellable and ns_task_end(), to an asynchronous function. */
NsTask *ns_window_begin_task(NsWindow *self, NsTask task, const char *format, ...) G_GNUC_PRINTF(3, 4);
void ns_task_end(GObject *source, GAsyncResult *result, gpointer task);
void ns_window_cancel_task(NsWindow *self);
/* A toast with a button that shows more. */
void ns_window_show_details(NsWindow *self, const char *summary, const char *details);
void ns_window_show_editor(NsWindow *self);
/* Applies what is still being typed, and cancels a drag. */
void ns_window_finish_input(NsWindow *self);

/* An item whose label is plain text. `target` may be NULL. */
void ns_menu_add_item(GMenu *menu, const char *label, const char *action, GVariant *target);

/* question.c */

typedef enum NsAnswer {
    NS_ANSWER_DECLINE,
    NS_ANSWER_DESTROY,
    NS_ANSWER_ACCEPT,
    NS_ANSWER_NONE, /* the dialog was closed */
} NsAnswer;

typedef struct NsQuestion {
    const char *heading, *body; /* plain text */
    /* By NsAnswer, and NULL where there is no such button. The default accepts, or else declines. */
    const char *labels[NS_ANSWER_NONE];
    void (*answered)(NsWindow *self, NsAnswer answer, gpointer data); /* from here on, any may be NULL */
    gpointer data;
    GDestroyNotify free_data;
    GtkWidget *extra;
    GtkWindow *parent; /* if not the window: its Export dialog */
} NsQuestion;

GtkWindow *ns_window_ask(NsWindow *self, NsQuestion question);

/* window-actions.c */

/* When an action is enabled. */
typedef enum NsNeeds {
    NS_NEEDS_WRITABLE = 1 << 0,
    NS_NEEDS_NO_GESTURE = 1 << 1, /* which holds on to the objects that it began with */
    NS_NEEDS_SELECTION = 1 << 2,
    NS_NEEDS_ONE_OBJECT = 1 << 3,
    NS_NEEDS_DELETABLE = 1 << 4, /* a selection, or a generated link */
    NS_NEEDS_UNDO = 1 << 5,
    NS_NEEDS_REDO = 1 << 6,
    NS_NEEDS_EDITOR = 1 << 7,         /* not the welcome page */
    NS_NEEDS_FINISHED_INPUT = 1 << 8, /* always met, by ns_window_finish_input() */
} NsNeeds;

typedef enum NsReceiver {
    NS_ON_WINDOW,
    NS_ON_DOCUMENT,
    NS_ON_BAKE,
    NS_ON_TOOLBOX,
    NS_ON_PLAYBACK,
    NS_ON_VIEWPORT,
} NsReceiver;

/* A list of them ends with one that has no name. */
typedef struct NsAction {
    const char *name;
    GCallback run; /* gets the receiver, the parameter and the GSimpleAction */
    NsNeeds needs;
    NsReceiver receiver;
    const char *parameter_type;
} NsAction;

extern const NsAction ns_arrange_actions[], ns_edit_actions[], ns_export_actions[], ns_file_actions[],
    ns_import_actions[], ns_prefab_actions[], ns_project_actions[];

/* `action` must be static. The window owns the result. */
GSimpleAction *ns_window_add_action(NsWindow *self, const char *name, const NsAction *action);
void ns_window_init_actions(NsWindow *self);

/* commands.c: puts them in the keymap. */
void ns_window_list_commands(NsWindow *self);

/* window-keys.c: call it when the window has all its widgets and menus. */
void ns_window_init_keys(NsWindow *self);

/* keys-dialog.c */
void ns_window_show_shortcuts(NsWindow *self);

/* plugin-list.c */
void ns_window_show_plugins(NsWindow *self);

/* replace-dialog.c: asks before an export replaces a file that Navsmith did not write. Calls `confirmed` at
 * once if there is nothing to ask, and never if the user cancels. NULL for `path` stands for the level's
 * targets. */
void ns_confirm_replacing(NsWindow *window, const char *path, void (*confirmed)(NsWindow *window));

/* window-import.c */
void ns_window_import(NsWindow *self, const char *path);
/* Says what was left out of a mesh, and offers to correct one that looks the wrong size or lies on its side.
 */
void ns_window_review_import(NsWindow *self, const NsObject *object);

/* window-layout.c */
void ns_window_restore_layout(NsWindow *self);
void ns_window_save_layout(NsWindow *self);

void ns_window_init_arrange(NsWindow *self);
void ns_window_init_files(NsWindow *self);
void ns_window_init_plugins(NsWindow *self);

static inline NsDocument *ns_window_get_document(NsWindow *self)
{
    return ns_workspace_get_document(self->workspace);
}

#endif
