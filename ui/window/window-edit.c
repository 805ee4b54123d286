/* The actions on objects. */
#include <glib/gi18n.h>

#include "base/job-runner.h"
#include "document/edit/clip.h"
#include "document/edit/copies.h"
#include "document/edit/markup.h"
#include "document/edit/meshes.h"
#include "document/edit/motion.h"
#include "widgets/common.h"
#include "window/clipboard-content.h"
#include "window/window-private.h"

static NsToolbox *toolbox_of(NsWindow *self)
{
    return ns_workspace_get_toolbox(self->workspace);
}

static void copy(NsWindow *self)
{
    g_autoptr(GdkContentProvider) content = ns_clipboard_content_new(ns_window_get_document(self));
    gdk_clipboard_set_content(gtk_widget_get_clipboard(GTK_WIDGET(self)), content);
}

/* With only one part highlighted, nobody expects the whole mesh to go. */
static gboolean refuse_for_node(NsWindow *self)
{
    if (ns_workspace_get_node(self->workspace) == NS_MODEL_NONE)
        return FALSE;
    ns_workspace_tell(self->workspace, _("A part cannot be deleted. Untick it to leave it unbaked"));
    return TRUE;
}

static void delete_selection(NsWindow *self)
{
    if (refuse_for_node(self))
        return;
    ns_edit_delete(ns_window_get_document(self));
    g_autoptr(NsSelection) left = ns_edit_get_contents(ns_window_get_document(self));
    g_autoptr(NsSelection) unlocked = ns_level_keep_movable(ns_workspace_get_level(self->workspace), left);
    if (unlocked->count < left->count)
        ns_workspace_tell(self->workspace, _("Locked objects were not deleted"));
}

static void delete_chosen(NsWindow *self)
{
    GError *error = NULL;
    if (!ns_toolbox_delete_part(toolbox_of(self), &error))
        delete_selection(self);
    ns_workspace_report(self->workspace, error);
}

static void take_over_link(NsWindow *self, GVariant *suppress)
{
    const NavLink *link = ns_toolbox_get_generated_link(toolbox_of(self));
    if (link)
        ns_edit_take_over_link(ns_window_get_document(self), link, g_variant_get_boolean(suppress));
}

static void cut(NsWindow *self)
{
    if (refuse_for_node(self))
        return;
    copy(self);
    ns_document_begin(ns_window_get_document(self), _("Cut"));
    delete_selection(self);
    ns_document_commit(ns_window_get_document(self));
}

static void parse_clipboard(GTask *task, gpointer source, gpointer text, GCancellable *cancellable)
{
    GError *error = NULL;
    NsPaste *pasted = ns_paste_new(text, g_object_get_data(G_OBJECT(task), "ns-level"), &error);
    if (pasted)
        g_task_return_pointer(task, pasted, (GDestroyNotify)ns_paste_free);
    else
        g_task_return_error(task, error);
}

static void clipboard_parsed(GObject *source, GAsyncResult *result, gpointer user)
{
    g_autoptr(NsWindow) self = user;
    if (!gtk_widget_get_realized(GTK_WIDGET(self)))
        return;
    GError *error = NULL;
    NsPaste *pasted = g_task_propagate_pointer(G_TASK(result), &error);
    ns_toolbox_cancel(toolbox_of(self));
    if (pasted)
        ns_paste_apply(pasted, ns_window_get_document(self));
    ns_free_in_background(pasted, (GDestroyNotify)ns_paste_free);
    ns_workspace_report(self->workspace, error);
}

static void clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer window)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, clipboard_parsed, window);
    g_task_set_task_data(task, gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL),
                         g_free);
    g_object_set_data_full(G_OBJECT(task), "ns-level",
                           ns_level_ref(ns_workspace_get_level(NS_WINDOW(window)->workspace)),
                           (GDestroyNotify)ns_level_unref);
    g_task_run_in_thread(task, parse_clipboard);
}

static void paste(NsWindow *self)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, clipboard_read,
                                  g_object_ref(self));
}

static void rename_object(NsWindow *self)
{
    gtk_stack_set_visible_child_name(self->panels, "object");
    ns_inspector_focus_name(self->inspector);
}

static void group(NsWindow *self)
{
    GError *error = NULL;
    ns_edit_group(ns_window_get_document(self), &error);
    ns_workspace_report(self->workspace, error);
}

static void leave_group(NsDocument *document)
{
    ns_edit_reparent(document, 0, NULL);
}

/* Sets it on all, unless all have it. */
static void flip_flag(NsDocument *document, const NsProperty *flag)
{
    const NsSelection *selection = ns_document_get_selection(document);
    gboolean all_have_it = TRUE;
    for (guint i = 0; i < selection->count; i++)
        all_have_it &=
            ns_object_get_property(ns_level_find_object(ns_document_get_level(document), selection->ids[i]),
                                   flag, 0) != 0;
    ns_edit_property(document, selection, flag, 0, !all_have_it, NULL);
}

static void hide(NsWindow *self)
{
    NsDocument *document = ns_window_get_document(self);
    uint32_t node = ns_workspace_get_node(self->workspace);
    if (node == NS_MODEL_NONE)
        flip_flag(document, &ns_property_hidden);
    else
        ns_edit_flip_part_hidden(document, ns_edit_get_single(document)->id, node);
}

static void lock(NsDocument *document)
{
    flip_flag(document, &ns_property_locked);
}

static void show_all(NsWindow *self)
{
    g_object_set(toolbox_of(self), "isolate", FALSE, NULL);
    ns_edit_show_all(ns_window_get_document(self));
}

static void nudge(NsWindow *self, GVariant *steps)
{
    int right, ahead, up;
    g_variant_get(steps, "(iii)", &right, &ahead, &up);
    if (!ns_document_in_gesture(ns_window_get_document(self)))
        ns_toolbox_nudge(toolbox_of(self),
                         ns_viewport_get_camera(ns_viewport_get_pointed(ns_window_get_viewport(self))), right,
                         ahead, up);
}

#define EDITS (NS_NEEDS_WRITABLE | NS_NEEDS_NO_GESTURE)
#define EDITS_SELECTION (EDITS | NS_NEEDS_SELECTION)

const NsAction ns_edit_actions[] = {
    {"cut", .run = G_CALLBACK(cut), .needs = EDITS_SELECTION},
    {"copy", .run = G_CALLBACK(copy), .needs = EDITS_SELECTION},
    {"delete", .run = G_CALLBACK(delete_chosen), .needs = EDITS | NS_NEEDS_DELETABLE},
    {"rename", .run = G_CALLBACK(rename_object), .needs = EDITS | NS_NEEDS_ONE_OBJECT},
    {"group", .run = G_CALLBACK(group), .needs = EDITS_SELECTION},
    {"ungroup", .run = G_CALLBACK(ns_edit_ungroup), .needs = EDITS_SELECTION, .receiver = NS_ON_DOCUMENT},
    {"leave-group", .run = G_CALLBACK(leave_group), .needs = EDITS_SELECTION, .receiver = NS_ON_DOCUMENT},
    {"hide", .run = G_CALLBACK(hide), .needs = EDITS_SELECTION},
    {"lock", .run = G_CALLBACK(lock), .needs = EDITS_SELECTION, .receiver = NS_ON_DOCUMENT},
    {"drop", .run = G_CALLBACK(ns_edit_drop_to_floor), .needs = EDITS_SELECTION, .receiver = NS_ON_DOCUMENT},
    {"remove-clips", .run = G_CALLBACK(ns_edit_remove_clips), .needs = EDITS_SELECTION,
     .receiver = NS_ON_DOCUMENT},
    {"paste", .run = G_CALLBACK(paste), .needs = EDITS},
    {"select-all", .run = G_CALLBACK(ns_toolbox_select_all), .needs = NS_NEEDS_NO_GESTURE,
     .receiver = NS_ON_TOOLBOX},
    {"show-all", .run = G_CALLBACK(show_all), .needs = EDITS},
    {"take-over-link", .run = G_CALLBACK(take_over_link), .needs = EDITS, .parameter_type = "b"},
    /* It stays enabled, or the arrows would move the focus out of the viewport. */
    {"nudge", .run = G_CALLBACK(nudge), .parameter_type = "(iii)"},
    {0},
};
