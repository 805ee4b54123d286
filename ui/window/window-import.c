/* Importing and relinking meshes, and the question when one looks the wrong size. */
#include <glib/gi18n.h>

#include "analysis/check/report.h"
#include "base/files.h"
#include "document/edit/catalog.h"
#include "document/edit/objects.h"
#include "import/import.h"
#include "model/mesh-items.h"
#include "model/omissions.h"
#include "widgets/common.h"
#include "widgets/number-entry.h"
#include "window/file-dialog.h"
#include "window/window-private.h"

typedef struct SizeQuestion {
    NsId id;
    NsSizeCheck check;
    GtkCheckButton *units[NS_MAX_UNIT_GUESSES], *other, *z_up;
    double factor; /* as typed; NAN if that is no number above 0 */
    double extent;
} SizeQuestion;

static void size_answered(NsWindow *self, NsAnswer answer, gpointer data)
{
    const SizeQuestion *question = data;
    NsDocument *document = ns_workspace_get_document(self->workspace);
    const NsObject *object = ns_level_find_object(ns_document_get_level(document), question->id);
    if (!object || answer != NS_ANSWER_ACCEPT)
        return;
    if (gtk_check_button_get_active(question->other) && isnan(question->factor)) {
        ns_workspace_tell(self->workspace, _("The size was kept: a scale must be a number above 0"));
        return;
    }
    NsObject *corrected = ns_object_copy(object);
    if (gtk_check_button_get_active(question->other))
        corrected->scale = ns_vec3_scale(object->scale, question->factor);
    for (guint i = 0; i < question->check.unit_count; i++)
        if (gtk_check_button_get_active(question->units[i]))
            corrected->scale = ns_vec3_scale(object->scale, question->check.units[i].scale);
    if (question->z_up && gtk_check_button_get_active(question->z_up))
        corrected->up = NS_UP_Z;
    GError *error = NULL;
    if (!ns_object_check(corrected, &error)) {
        ns_object_unref(corrected);
        ns_workspace_report(self->workspace, error);
        return;
    }
    ns_edit_replace(document, _("Correct Size"), corrected);
    ns_viewport_frame(ns_window_get_viewport(self));
}

static GtkCheckButton *add_choice(GtkWidget *box, const char *label, GtkCheckButton *group,
                                  gboolean is_active)
{
    GtkWidget *choice =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "group", group, "active", is_active, NULL);
    gtk_box_append(GTK_BOX(box), choice);
    return GTK_CHECK_BUTTON(choice);
}

static void show_factor(SizeQuestion *question, double factor)
{
    g_autofree char *extent = ns_format_number(question->extent * factor, 2);
    g_autofree char *label = g_strdup_printf(_("Other factor: %s m across"), extent);
    gtk_check_button_set_label(question->other, label);
}

static void factor_typed(GtkEditable *entry, SizeQuestion *question)
{
    double factor = 0;
    gboolean is_valid = ns_evaluate(gtk_editable_get_text(entry), NULL, &factor) && factor > 0;
    question->factor = is_valid ? factor : NAN;
    ns_widget_toggle_class(entry, "error", !is_valid);
    if (is_valid)
        show_factor(question, factor);
    gtk_check_button_set_active(question->other, TRUE);
}

/* Any factor can be typed. The choice starts at 1, and so also stands for keeping the size. */
static void add_factor(GtkWidget *box, SizeQuestion *question)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", "1", "width-chars", 7, "max-width-chars", 7,
                                    "xalign", 1.0, "activates-default", TRUE, NULL);
    question->other = add_choice(row, "", question->units[0], question->check.unit_count == 0);
    gtk_widget_set_hexpand(GTK_WIDGET(question->other), TRUE);
    ns_widget_set_accessible_name(entry, _("Scale"));
    g_signal_connect(entry, "changed", G_CALLBACK(factor_typed), question);
    gtk_box_append(GTK_BOX(row), entry);
    gtk_box_append(GTK_BOX(box), row);
    show_factor(question, 1);
}

static GtkWidget *list_choices(SizeQuestion *question)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    for (guint i = 0; i < question->check.unit_count; i++) {
        NsUnitGuess guess = question->check.units[i];
        g_autofree char *label =
            g_strdup_printf(_("%s: %.3g m across"), _(guess.label), question->extent * guess.scale);
        question->units[i] = add_choice(box, label, i ? question->units[0] : NULL, i == 0);
    }
    add_factor(box, question);
    if (question->check.lies_on_side)
        question->z_up = add_choice(box, _("Z is up in this file"), NULL, TRUE);
    return box;
}

static void check_size(NsWindow *self, const NsObject *object)
{
    NsSizeCheck check = ns_check_size(object);
    if (check.unit_count == 0 && !check.lies_on_side)
        return;
    SizeQuestion *question = g_new(SizeQuestion, 1);
    NavVec3 size = ns_bounds_size(object->bounds);
    *question =
        (SizeQuestion){object->id, .check = check, .factor = 1, .extent = MAX(size.x, MAX(size.y, size.z))};
    g_autofree char *body = g_strdup_printf(_("“%s” is %.4g m wide, %.4g m deep and %.4g m high."),
                                            object->name, size.x, size.z, size.y);
    GtkWindow *dialog = ns_window_ask(
        self, (NsQuestion){check.unit_count ? _("Is This the Right Size?") : _("Is This the Right Way Up?"),
                           body,
                           {_("_Keep as It Is"), NULL, _("_Apply")},
                           size_answered,
                           question,
                           g_free,
                           .extra = list_choices(question)});
    gtk_widget_grab_focus(gtk_window_get_default_widget(dialog));
}

static void add_quake_player(NsWindow *self)
{
    GError *error = NULL;
    if (ns_edit_add_quake_player(ns_window_get_document(self), &error))
        ns_live_bake_set_agent_type(ns_workspace_get_bake(self->workspace),
                                    ns_level_get_agent_type_count(ns_workspace_get_level(self->workspace)) -
                                        1);
    ns_workspace_report(self->workspace, error);
}

static void player_answered(NsWindow *self, NsAnswer answer, G_GNUC_UNUSED gpointer data)
{
    if (answer == NS_ANSWER_ACCEPT)
        add_quake_player(self);
}

static void offer_quake_player(NsWindow *self)
{
    guint index;
    if (!ns_level_find_agent_type(ns_workspace_get_level(self->workspace), NS_QUAKE_PLAYER, &index))
        ns_window_ask(self, (NsQuestion){_("Add the Quake Player?"),
                                         _("It is an agent type that fits and jumps where the player does. "
                                           "The map’s starts and patrols then use it."),
                                         {_("_Not Now"), NULL, _("_Add")},
                                         .answered = player_answered});
}

static void tell_of_import(NsWindow *self, const NsObject *object)
{
    g_auto(GStrv) notes = ns_object_describe_import(object);
    g_autofree char *details = g_strjoinv("\n", notes);
    if (object->shape == NS_SHAPE_HEIGHTMAP && *notes)
        ns_window_show_details(self, _("The heightmap is simplified. Set its Size in the Inspector"),
                               details);
    else if (object->shape == NS_SHAPE_HEIGHTMAP)
        ns_workspace_tell(self->workspace,
                          _("A heightmap does not say how large it is. Set its Size in the Inspector"));
    else if (*notes)
        ns_window_show_details(self, _("The file has parts left out of the bake"), details);
}

void ns_window_review_import(NsWindow *self, const NsObject *object)
{
    if (object->mesh)
        tell_of_import(self, object);
    check_size(self, object);
}

static void place(NsWindow *self, const char *path, NsMeshFile *mesh)
{
    NsDocument *document = ns_window_get_document(self);
    NsObject *object = ns_object_new_for_file(path, mesh);
    NsId id = object->id;
    ns_document_set_mesh_file(document, path, mesh);
    ns_edit_add(document, object);
    const NsObject *added = ns_level_find_object(ns_document_get_level(document), id);
    if (!added)
        return;
    tell_of_import(self, added);
    g_object_set(ns_workspace_get_toolbox(self->workspace), "tool", "move", NULL);
    ns_viewport_frame(ns_window_get_viewport(self));
    if (ns_mesh_file_get_model(mesh)->format == NS_FORMAT_BRUSHES)
        offer_quake_player(self);
    else
        check_size(self, ns_edit_get_single(document));
}

/* `paths` has the file that was read and then, unless it is imported, the one that is relinked to it. */
static void was_read(NsWindow *self, GAsyncResult *result, gpointer paths)
{
    const char *path = ((char **)paths)[0], *replaced = ((char **)paths)[1];
    g_autoptr(GError) error = NULL;
    g_autoptr(NsMeshFile) mesh = ns_mesh_file_load_finish(result, &error);
    ns_window_finish_input(self);
    if (!mesh)
        ns_window_show_error(self, _("Could Not Import"), error->message);
    else if (replaced)
        ns_edit_relink(ns_window_get_document(self), replaced, path, mesh);
    else
        place(self, path, mesh);
}

static void start(NsWindow *self, const char *path, const char *replaced)
{
    g_autofree char *name = g_filename_display_basename(path);
    char **paths = g_memdup2((char *[]){g_canonicalize_filename(path, NULL), g_strdup(replaced), NULL},
                             sizeof(char *[3]));
    NsTask *task = ns_window_begin_task(
        self, (NsTask){was_read, paths, .free_data = (GDestroyNotify)g_strfreev}, _("Importing “%s”…"), name);
    ns_mesh_file_load_async(paths[0], task->cancellable, ns_task_end, task);
}

void ns_window_import(NsWindow *self, const char *path)
{
    ns_window_show_editor(self);
    start(self, path, NULL);
}

static void relink_to(NsWindow *self, const char *path)
{
    const NsObject *object = ns_edit_get_single(ns_window_get_document(self));
    if (!object || !object->mesh_path)
        return;
    if (ns_import_is_heightmap(path) == (object->shape == NS_SHAPE_HEIGHTMAP))
        start(self, path, object->mesh_path);
    else
        ns_window_show_error(self, _("Could Not Relink"),
                             _("A heightmap and a mesh cannot take each other’s place."));
}

static void choose_mesh(NsWindow *self, GVariant *parameter, GAction *action)
{
    gboolean relinks = g_str_equal(g_action_get_name(action), "relink");
    ns_choose_file_to_open(self, relinks ? _("Relink Mesh") : _("Import Mesh"),
                           _("Meshes, Maps and Heightmaps"), ns_import_get_extensions(),
                           relinks ? relink_to : ns_window_import);
}

static void choose_heightmap(NsWindow *self)
{
    ns_choose_file_to_open(self, _("Import Heightmap"), _("Heightmaps"), ns_import_get_heightmap_extensions(),
                           ns_window_import);
}

const NsAction ns_import_actions[] = {
    {"import", .run = G_CALLBACK(choose_mesh), .needs = NS_NEEDS_WRITABLE},
    {"import-heightmap", .run = G_CALLBACK(choose_heightmap), .needs = NS_NEEDS_WRITABLE},
    {"add-quake-player", .run = G_CALLBACK(add_quake_player),
     .needs = NS_NEEDS_WRITABLE | NS_NEEDS_NO_GESTURE},
    {"relink", .run = G_CALLBACK(choose_mesh)},
    {0},
};
