/* The viewport's bookmarks, and the view that it comes back to when a level is opened again. */
#include <glib/gi18n.h>

#include "viewport/viewport-private.h"
#include "widgets/keymap.h"

static NsView get_view(NsViewport *self)
{
    NsView view = {.camera = self->camera};
    g_object_get(self->toolbox, "height-cut", &view.is_cut, "floor-height", &view.floor_height, "cut-height",
                 &view.cut_height, NULL);
    /* On foot, nothing is cut away from this camera. */
    view.is_cut &= !self->person;
    return view;
}

static void set_view(NsViewport *self, const NsView *view)
{
    ns_viewport_set_camera(self, &view->camera);
    if (view->is_cut)
        g_object_set(self->toolbox, "floor-height", view->floor_height, "cut-height", view->cut_height, NULL);
    g_object_set(self->toolbox, "height-cut", view->is_cut, NULL);
}

static void write_bookmarks(NsViewport *self)
{
    g_autoptr(GError) error = NULL;
    if (self->views.path && !ns_view_file_write_bookmarks(self->views.path, self->views.bookmarks, &error))
        ns_workspace_tell(self->workspace, _("Could not keep the bookmarks: %s"), error->message);
}

void ns_viewport_write_last_view(NsViewport *self)
{
    /* It is lost at no cost but a look round, and the window may be closing, so a failure is not told. */
    if (self->views.path)
        ns_view_file_write_last(self->views.path, &self->views.last, NULL);
}

/* It is noted as it changes, since the tools have forgotten their cut by the time that "opened" comes. */
void ns_viewport_note_view(NsViewport *self)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    if (document != self->views.document)
        return;
    NsLastView *last = &self->views.last;
    if (!self->person)
        last->view = get_view(self);
    last->view.is_cut &= !self->cut_follower.has_turned_on;
    last->is_split = self->is_split;
    last->plan = self->plan->camera;

    const char *path = ns_document_get_path(document);
    if (g_strcmp0(path, self->views.path) == 0)
        return;
    g_free(self->views.path);
    self->views.path = g_strdup(path);
    if (self->views.bookmarks->len > 0)
        write_bookmarks(self);
}

void ns_viewport_recall_views(NsViewport *self)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    const char *path = ns_document_get_path(document);
    NsLastView last;
    ns_viewport_write_last_view(self);
    ns_kept_views_clear(&self->views);
    if (path && ns_view_file_read_last(path, &last)) {
        g_object_set(self, "split", last.is_split, NULL);
        if (last.is_split)
            ns_viewport_set_camera(self->plan, &last.plan);
        set_view(self, &last.view);
    }
    self->views = (NsKeptViews){document, g_strdup(path),
                                .bookmarks = path ? ns_view_file_read_bookmarks(path) : ns_bookmarks_new()};
    ns_viewport_note_view(self);
    g_signal_emit_by_name(self, "bookmarks-changed");
}

void ns_kept_views_clear(NsKeptViews *views)
{
    g_clear_pointer(&views->path, g_free);
    g_clear_pointer(&views->bookmarks, g_array_unref);
    views->document = NULL;
}

const GArray *ns_viewport_get_bookmarks(NsViewport *self)
{
    return self->views.bookmarks;
}

static gboolean has_bookmark(NsViewport *self, const char *name)
{
    for (guint i = 0; i < self->views.bookmarks->len; i++)
        if (g_str_equal(g_array_index(self->views.bookmarks, NsBookmark, i).name, name))
            return TRUE;
    return FALSE;
}

void ns_viewport_add_bookmark(NsViewport *self)
{
    NsBookmark bookmark = {NULL, get_view(self)};
    guint number = self->views.bookmarks->len;
    do {
        g_free(bookmark.name);
        bookmark.name = g_strdup_printf(_("View %u"), ++number);
    } while (has_bookmark(self, bookmark.name));
    g_array_append_val(self->views.bookmarks, bookmark);
    if (self->views.bookmarks->len <= NS_BOOKMARK_KEYS)
        ns_workspace_tell(self->workspace, _("Bookmarked. %s+%u comes back here"), ns_key_get_primary_name(),
                          self->views.bookmarks->len);
    write_bookmarks(self);
    g_signal_emit_by_name(self, "bookmarks-changed");
}

void ns_viewport_go_to_bookmark(NsViewport *self, guint index)
{
    if (index >= self->views.bookmarks->len) {
        ns_workspace_tell(self->workspace, _("There is no bookmark %u"), index + 1);
        return;
    }
    g_object_set(self, "follow", FALSE, NULL);
    set_view(self, &g_array_index(self->views.bookmarks, NsBookmark, index).view);
}

void ns_viewport_rename_bookmark(NsViewport *self, guint index, const char *name)
{
    g_return_if_fail(index < self->views.bookmarks->len);
    NsBookmark *bookmark = &g_array_index(self->views.bookmarks, NsBookmark, index);
    g_free(bookmark->name);
    bookmark->name = g_strdup(name);
    write_bookmarks(self);
}

void ns_viewport_remove_bookmark(NsViewport *self, guint index)
{
    g_return_if_fail(index < self->views.bookmarks->len);
    g_array_remove_index(self->views.bookmarks, index);
    write_bookmarks(self);
    g_signal_emit_by_name(self, "bookmarks-changed");
}
