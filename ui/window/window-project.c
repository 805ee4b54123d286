/* The actions that share areas and agent types through a project file. */
#include <glib/gi18n.h>

#include "document/edit/catalog.h"
#include "file/project-file.h"
#include "window/file-dialog.h"
#include "window/window-private.h"

static void use_project(NsWindow *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (!ns_edit_set_project(ns_window_get_document(self), path, &error))
        ns_window_show_error(self, _("Could Not Use the Project"), error->message);
}

static void write_project(NsWindow *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    NsDocument *document = ns_window_get_document(self);
    if (ns_project_write(ns_document_get_level(document), ns_document_get_path(document), path, &error))
        use_project(self, path);
    else
        ns_window_show_error(self, _("Could Not Write the Project"), error->message);
}

static void new_project(NsWindow *self)
{
    ns_choose_file_to_save(self, _("New Project"), _("Projects"), NS_PROJECT_EXTENSION, write_project);
}

static void choose_project(NsWindow *self)
{
    ns_choose_file_to_open(self, _("Use Project"), _("Projects"),
                           (const char *const[]){NS_PROJECT_EXTENSION, NULL}, use_project);
}

static void leave_project(NsWindow *self)
{
    use_project(self, NULL);
}

const NsAction ns_project_actions[] = {
    {"new-project", .run = G_CALLBACK(new_project), .needs = NS_NEEDS_WRITABLE | NS_NEEDS_FINISHED_INPUT},
    {"use-project", .run = G_CALLBACK(choose_project), .needs = NS_NEEDS_WRITABLE},
    {"leave-project", .run = G_CALLBACK(leave_project)},
    {0},
};
