/* The actions that make, place, open and unpack prefabs. */
#include <glib/gi18n.h>

#include "base/files.h"
#include "document/edit/objects.h"
#include "document/edit/prefabs.h"
#include "file/level-file.h"
#include "window/file-dialog.h"
#include "window/window-private.h"

static const char *const EXTENSIONS[] = {"navlevel", NULL};

static void make_in(NsWindow *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (!ns_edit_make_prefab(ns_window_get_document(self), path, &error))
        ns_window_show_error(self, _("Could Not Make the Prefab"), error->message);
}

static void make(NsWindow *self)
{
    NsDocument *document = ns_window_get_document(self);
    GError *error = NULL;
    if (!ns_edit_can_make_prefab(document, &error)) {
        ns_workspace_report(self->workspace, error);
        return;
    }
    g_autoptr(NsSelection) outermost = ns_edit_get_outermost(document);
    const NsObject *first = ns_level_find_object(ns_document_get_level(document), outermost->ids[0]);
    g_autofree char *name = g_path_get_basename(first->name);
    ns_choose_named_file_to_save(self, _("Make Prefab"), _("Levels"), name, *EXTENSIONS, make_in);
}

typedef struct Reading {
    char *path, *holder;
    char *replaced; /* the file that is relinked to it, or NULL to place a copy */
} Reading;

static void free_reading(gpointer data)
{
    Reading *reading = data;
    g_free(reading->path);
    g_free(reading->holder);
    g_free(reading->replaced);
    g_free(reading);
}

static void read_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Reading *reading = data;
    GError *error = NULL;
    NsPrefab *prefab = ns_prefab_load_prepared(reading->path, reading->holder, cancellable, &error);
    if (prefab)
        g_task_return_pointer(task, prefab, (GDestroyNotify)ns_prefab_unref);
    else
        g_task_return_error(task, error);
}

/* On the grid, and on whatever is in the middle of the view, or else on the storey's floor. */
static NavVec3 find_place(NsWindow *self)
{
    NsViewport *viewport = ns_window_get_viewport(self);
    NsPointer middle = {*ns_viewport_get_camera(viewport),
                        .x = gtk_widget_get_width(GTK_WIDGET(viewport)) / 2.0,
                        .y = gtk_widget_get_height(GTK_WIDGET(viewport)) / 2.0};
    return ns_toolbox_find_place(ns_workspace_get_toolbox(self->workspace), &middle);
}

static void was_read(NsWindow *self, GAsyncResult *result, gpointer unused)
{
    const Reading *reading = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_autoptr(NsPrefab) prefab = g_task_propagate_pointer(G_TASK(result), &error);
    ns_window_finish_input(self);
    if (!prefab) {
        ns_window_show_error(self, _("Could Not Read the Prefab"), error->message);
    } else if (reading->replaced) {
        ns_edit_relink_prefab(ns_window_get_document(self), reading->replaced, prefab);
    } else {
        ns_edit_place_prefab(ns_window_get_document(self), prefab, find_place(self));
        g_object_set(ns_workspace_get_toolbox(self->workspace), "tool", "move", NULL);
    }
}

static void start_reading(NsWindow *self, const char *path, const char *replaced)
{
    g_autofree char *name = g_filename_display_basename(path);
    NsTask *progress = ns_window_begin_task(self, (NsTask){.done = was_read}, _("Reading “%s”…"), name);
    g_autoptr(GTask) task = g_task_new(NULL, progress->cancellable, ns_task_end, progress);
    Reading reading = {g_strdup(path), g_strdup(ns_document_get_path(ns_window_get_document(self))),
                       g_strdup(replaced)};
    g_task_set_task_data(task, g_memdup2(&reading, sizeof reading), free_reading);
    g_task_run_in_thread(task, read_in_thread);
}

static void place_from(NsWindow *self, const char *path)
{
    ns_window_show_editor(self);
    start_reading(self, path, NULL);
}

static void relink_to(NsWindow *self, const char *path)
{
    const NsObject *copy = ns_edit_get_single(ns_window_get_document(self));
    if (copy && copy->prefab_path)
        start_reading(self, path, copy->prefab_path);
}

static void place(NsWindow *self)
{
    ns_choose_file_to_open(self, _("Place Prefab"), _("Levels"), EXTENSIONS, place_from);
}

static void relink(NsWindow *self)
{
    ns_choose_file_to_open(self, _("Relink Prefab"), _("Levels"), EXTENSIONS, relink_to);
}

/* With a member selected, it is the copy that has it that opens, and the member stays selected. */
static void open_copy(NsWindow *self)
{
    NsDocument *document = ns_window_get_document(self);
    const NsObject *item = ns_edit_get_single(document), *copy = item;
    while (copy->shape != NS_SHAPE_PREFAB && copy->origin)
        copy = ns_level_find_object(ns_document_get_level(document), copy->parent);
    NsId member = item == copy ? 0 : item->id;
    GError *error = NULL;
    if (ns_document_open_copy(document, copy->id, &error) && member)
        ns_document_select(document, ns_selection_new(&member, 1));
    ns_workspace_report(self->workspace, error);
}

static void unpack(NsWindow *self)
{
    GError *error = NULL;
    ns_edit_unpack(ns_window_get_document(self), &error);
    ns_workspace_report(self->workspace, error);
}

#define EDITS (NS_NEEDS_WRITABLE | NS_NEEDS_NO_GESTURE | NS_NEEDS_FINISHED_INPUT)

const NsAction ns_prefab_actions[] = {
    {"make-prefab", .run = G_CALLBACK(make), .needs = EDITS | NS_NEEDS_SELECTION},
    {"place-prefab", .run = G_CALLBACK(place), .needs = EDITS},
    {"relink-prefab", .run = G_CALLBACK(relink), .needs = EDITS | NS_NEEDS_ONE_OBJECT},
    {"open-prefab", .run = G_CALLBACK(open_copy), .needs = EDITS | NS_NEEDS_ONE_OBJECT},
    {"close-prefab", .run = G_CALLBACK(ns_document_close_copy), .needs = EDITS, .receiver = NS_ON_DOCUMENT},
    {"unpack-prefab", .run = G_CALLBACK(unpack), .needs = EDITS | NS_NEEDS_SELECTION},
    {"revert-overrides", .run = G_CALLBACK(ns_edit_revert_overrides), .needs = EDITS | NS_NEEDS_SELECTION,
     .receiver = NS_ON_DOCUMENT},
    {0},
};
