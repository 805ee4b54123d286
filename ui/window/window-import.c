/* Importing and relinking meshes, and the question when one looks the wrong size. */
#include <glib/gi18n.h>

#include "analysis/check/size.h"
#include "base/files.h"
#include "document/edit/objects.h"
#include "import/import.h"
#include "widgets/common.h"
#include "window/file-dialog.h"
#include "window/window-private.h"

typedef struct SizeQuestion {
    NsWindow *window;
    NsId id;
    NsSizeCheck check;
    GtkCheckButton *units[NS_MAX_UNIT_GUESSES], *z_up;
} SizeQuestion;

static void size_answered(SizeQuestion *question, const char *response)
{
    NsDocument *document = ns_workspace_get_document(question->window->workspace);
    const NsObject *object = ns_level_find_object(ns_document_get_level(document), question->id);
    if (!object || !g_str_equal(response, "apply"))
        return;
    NsObject *corrected = ns_object_copy(object);
    for (guint i = 0; i < question->check.unit_count; i++)
        if (gtk_check_button_get_active(question->units[i]))
            corrected->scale = ns_vec3_scale(object->scale, question->check.units[i].scale);
    if (question->z_up && gtk_check_button_get_active(question->z_up))
        corrected->up = NS_UP_Z;
    GError *error = NULL;
    if (!ns_object_check(corrected, &error)) {
        ns_object_unref(corrected);
        ns_workspace_report(question->window->workspace, error);
        return;
    }
    ns_edit_replace(document, _("Correct Size"), corrected);
    ns_viewport_frame(ns_window_get_viewport(question->window));
}

static GtkCheckButton *add_choice(GtkWidget *box, const char *label, GtkCheckButton *group,
                                  gboolean is_active)
{
    GtkWidget *choice =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "group", group, "active", is_active, NULL);
    gtk_box_append(GTK_BOX(box), choice);
    return GTK_CHECK_BUTTON(choice);
}

static GtkWidget *list_choices(SizeQuestion *question, double extent)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    for (guint i = 0; i < question->check.unit_count; i++) {
        NsUnitGuess guess = question->check.units[i];
        g_autofree char *label =
            g_strdup_printf(_("%s: %.3g m across"), _(guess.label), extent * guess.scale);
        question->units[i] = add_choice(box, label, i ? question->units[0] : NULL, i == 0);
    }
    if (question->check.unit_count > 0 && question->check.lies_on_side)
        add_choice(box, _("Keep the size"), question->units[0], FALSE);
    if (question->check.lies_on_side)
        question->z_up = add_choice(box, _("Z is up in this file"), NULL, TRUE);
    return box;
}

void ns_window_check_size(NsWindow *self, const NsObject *object)
{
    NsSizeCheck check = ns_check_size(object);
    if (check.unit_count == 0 && !check.lies_on_side)
        return;
    SizeQuestion *question = g_new(SizeQuestion, 1);
    *question = (SizeQuestion){self, object->id, .check = check};
    NavVec3 size = ns_bounds_size(object->bounds);
    AdwMessageDialog *dialog = ns_message_new(
        GTK_WINDOW(self), check.unit_count ? _("Is This the Right Size?") : _("Is This the Right Way Up?"));
    adw_message_dialog_format_body(dialog, _("“%s” is %.4g m wide, %.4g m deep and %.4g m high."),
                                   object->name, size.x, size.z, size.y);
    adw_message_dialog_set_extra_child(dialog, list_choices(question, MAX(size.x, MAX(size.y, size.z))));
    adw_message_dialog_add_responses(dialog, "close", _("_Keep as It Is"), "apply", _("_Apply"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "apply", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "apply");
    g_object_set_data_full(G_OBJECT(dialog), "ns-question", question, g_free);
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(size_answered), question);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(gtk_window_get_default_widget(GTK_WINDOW(dialog)));
}

typedef struct Import {
    NsWindow *window;
    GCancellable *task;
    char *path;
    char *replaced; /* the path that is being relinked, or NULL */
} Import;

static void place(NsWindow *self, const char *path, NsMeshFile *mesh)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    g_autofree char *name = ns_path_get_title(path);
    NsObject *object = ns_object_new(name, NS_SHAPE_MESH);
    ns_object_set_mesh(object, path, mesh);
    ns_document_set_mesh_file(document, path, mesh);
    ns_edit_add(document, object);
    g_object_set(ns_workspace_get_toolbox(self->workspace), "tool", "move", NULL);
    ns_viewport_frame(ns_window_get_viewport(self));
    ns_window_check_size(self, ns_edit_get_single(document));
}

static void was_read(GObject *source, GAsyncResult *result, gpointer user)
{
    g_autofree Import *import = user;
    g_autoptr(NsWindow) self = import->window;
    g_autoptr(GCancellable) task = import->task;
    g_autofree char *path = import->path;
    g_autofree char *replaced = import->replaced;
    g_autoptr(GError) error = NULL;
    g_autoptr(NsMeshFile) mesh = ns_mesh_file_load_finish(result, &error);
    if (!ns_window_end_task(self, task))
        return;
    ns_window_finish_input(self);
    if (!mesh)
        ns_window_show_error(self, _("Could Not Import"), error->message);
    else if (replaced)
        ns_edit_relink(ns_workspace_get_document(self->workspace), replaced, path, mesh);
    else
        place(self, path, mesh);
}

static void start(NsWindow *self, const char *path, const char *replaced)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *text = g_strdup_printf(_("Importing “%s”…"), name);
    Import *import = g_new(Import, 1);
    *import = (Import){g_object_ref(self), g_object_ref(ns_window_begin_task(self, text)),
                       g_canonicalize_filename(path, NULL), g_strdup(replaced)};
    ns_mesh_file_load_async(import->path, import->task, was_read, import);
}

void ns_window_import(NsWindow *self, const char *path)
{
    ns_window_show_editor(self);
    start(self, path, NULL);
}

static void relink_to(NsWindow *self, const char *path)
{
    const NsObject *object = ns_edit_get_single(ns_workspace_get_document(self->workspace));
    if (object && object->mesh_path)
        start(self, path, object->mesh_path);
}

static void choose_mesh(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    gboolean relinks = g_str_equal(g_action_get_name(G_ACTION(action)), "relink");
    g_autofree char *folder = ns_window_get_level_folder(window);
    ns_choose_file_to_open(window, relinks ? _("Relink Mesh") : _("Import Mesh"), folder, _("Meshes"),
                           ns_import_get_extensions(), relinks ? relink_to : ns_window_import);
}

void ns_window_init_import(NsWindow *self)
{
    static const GActionEntry ACTIONS[] = {{.name = "import", .activate = choose_mesh},
                                           {.name = "relink", .activate = choose_mesh}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), ACTIONS, G_N_ELEMENTS(ACTIONS), self);
}
