/* The Export menu. */
#include <glib/gi18n.h>

#include "export/export.h"
#include "window/file-dialog.h"
#include "window/window-private.h"

typedef struct Export {
    NsWindow *window;
    GCancellable *task;
    char *name;
} Export;

static void exported(GObject *bake, GAsyncResult *result, gpointer user)
{
    Export *export = user;
    g_autoptr(GError) error = NULL;
    gboolean written = ns_live_bake_export_finish(NS_LIVE_BAKE(bake), result, &error);
    if (ns_window_end_task(export->window, export->task)) {
        if (written)
            ns_workspace_tell(export->window->workspace, _("Exported “%s”"), export->name);
        else
            ns_window_show_error(export->window, _("Could Not Export"), error->message);
    }
    g_object_unref(export->window);
    g_object_unref(export->task);
    g_free(export->name);
    g_free(export);
}

static void export_to(NsWindow *self, const char *path)
{
    Export *export = g_new(Export, 1);
    export->window = g_object_ref(self);
    export->name = g_filename_display_basename(path);
    g_autofree char *text = g_strdup_printf(_("Exporting “%s”…"), export->name);
    export->task = g_object_ref(ns_window_begin_task(self, text));
    ns_live_bake_export_async(ns_workspace_get_bake(self->workspace), path, export->task, exported, export);
}

static void choose_export(GSimpleAction *action, GVariant *extension, gpointer window)
{
    ns_window_finish_input(window);
    for (guint i = 0; i < ns_export_get_format_count(); i++) {
        const NsExportFormat *format = ns_export_get_format(i);
        if (g_str_equal(format->extension, g_variant_get_string(extension, NULL)))
            ns_choose_file_to_save(window, _("Export Navmesh"), _(format->label), format->extension,
                                   export_to);
    }
}

void ns_window_init_export(NsWindow *self)
{
    static const GActionEntry ACTION = {.name = "export", .activate = choose_export, .parameter_type = "s"};
    g_action_map_add_action_entries(G_ACTION_MAP(self), &ACTION, 1, self);
    for (guint i = 0; i < ns_export_get_format_count(); i++) {
        const NsExportFormat *format = ns_export_get_format(i);
        g_autofree char *label = g_strdup_printf("%s (.%s)…", _(format->label), format->extension);
        g_autofree char *action = g_strconcat("win.export::", format->extension, NULL);
        g_menu_append(self->export_menu, label, action);
    }
}
