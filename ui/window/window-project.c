/* The actions that share areas and agent types through a project file. */
#include <glib/gi18n.h>

#include "document/edit/catalog.h"
#include "file/project-file.h"
#include "window/file-dialog.h"
#include "window/window-private.h"

static void use_project(NsWindow *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (!ns_edit_set_project(ns_workspace_get_document(self->workspace), path, &error))
        ns_window_show_error(self, _("Could Not Use the Project"), error->message);
}

static void write_project(NsWindow *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    NsDocument *document = ns_workspace_get_document(self->workspace);
    if (ns_project_write(ns_document_get_level(document), ns_document_get_path(document), path, &error))
        use_project(self, path);
    else
        ns_window_show_error(self, _("Could Not Write the Project"), error->message);
}

static void new_project(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_window_finish_input(window);
    ns_choose_file_to_save(window, _("New Project"), _("Projects"), NS_PROJECT_EXTENSION, write_project);
}

static void choose_project(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autofree char *folder = ns_window_get_level_folder(window);
    ns_choose_file_to_open(window, _("Use Project"), folder, _("Projects"),
                           (const char *const[]){NS_PROJECT_EXTENSION, NULL}, use_project);
}

static void leave_project(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    use_project(window, NULL);
}

void ns_window_init_project(NsWindow *self)
{
    static const GActionEntry ACTIONS[] = {
        {.name = "new-project", .activate = new_project},
        {.name = "use-project", .activate = choose_project},
        {.name = "leave-project", .activate = leave_project},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), ACTIONS, G_N_ELEMENTS(ACTIONS), self);
}
