/* The Export button and its menu. */
#include <glib/gi18n.h>

#include "live/export-job.h"
#include "window/export-dialog.h"
#include "window/file-dialog.h"
#include "window/replace-dialog.h"
#include "window/window-private.h"

typedef struct Export {
    NsWindow *window;
    GCancellable *task;
} Export;

static void report(NsWindow *self, const GArray *outcomes)
{
    g_autoptr(GString) details = g_string_new(NULL);
    g_autoptr(GString) summary = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < outcomes->len; i++) {
        const NsOutcome *outcome = &g_array_index(outcomes, NsOutcome, i);
        g_autofree char *name = g_filename_display_basename(outcome->path);
        g_string_printf(summary, _("Exported “%s”"), name);
        for (guint k = 0; k < outcome->warnings->len; k++)
            g_string_append_printf(details, "%s%s: %s", count++ > 0 ? "\n" : "", name,
                                   (char *)outcome->warnings->pdata[k]);
    }
    if (outcomes->len > 1)
        g_string_printf(summary, ngettext("Exported %u file", "Exported %u files", outcomes->len),
                        outcomes->len);
    if (count == 0) {
        ns_workspace_tell(self->workspace, "%s", summary->str);
        return;
    }
    g_string_append_printf(summary, ngettext(", with %u warning", ", with %u warnings", count), count);
    ns_window_show_details(self, summary->str, details->str);
}

static void exported(GObject *source, GAsyncResult *result, gpointer user)
{
    g_autofree Export *export = user;
    g_autoptr(NsWindow) self = export->window;
    g_autoptr(GCancellable) task = export->task;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) outcomes = ns_live_bake_export_finish(result, &error);
    if (!ns_window_end_task(self, task))
        return;
    if (outcomes)
        report(self, outcomes);
    else
        ns_window_show_error(self, _("Could Not Export"), error->message);
}

/* NULL stands for the level's targets. */
static void export_to(NsWindow *self, const char *path)
{
    Export *export = g_new(Export, 1);
    *export = (Export){g_object_ref(self), g_object_ref(ns_window_begin_task(self, _("Exporting…")))};
    ns_live_bake_export_async(ns_workspace_get_bake(self->workspace), path, NS_DELIVERY_WRITE, export->task,
                              exported, export);
}

static void export_once(GSimpleAction *action, GVariant *index, gpointer window)
{
    const NsExportFormat *format = ns_export_get_format(g_variant_get_uint32(index));
    ns_window_finish_input(window);
    ns_choose_file_to_save(window, _("Export Navmesh"), _(format->label), format->extension, export_to);
}

static void show_dialog(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_window_finish_input(window);
    ns_export_dialog_show(window);
}

static void export_to_targets(NsWindow *self)
{
    export_to(self, NULL);
}

static void export_again(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ns_window_finish_input(window);
    if (ns_level_get_target_count(ns_workspace_get_level(NS_WINDOW(window)->workspace)) > 0)
        ns_confirm_replacing(window, NULL, export_to_targets);
    else
        ns_export_dialog_show(window);
}

void ns_window_init_export(NsWindow *self)
{
    static const GActionEntry ACTIONS[] = {
        {.name = "export", .activate = show_dialog},
        {.name = "export-again", .activate = export_again},
        {.name = "export-once", .activate = export_once, .parameter_type = "u"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), ACTIONS, G_N_ELEMENTS(ACTIONS), self);
    g_autoptr(GMenu) formats = g_menu_new();
    ns_menu_add_export_formats(formats, "win.export-once");
    g_menu_append_section(self->export_menu, _("Export Once"), G_MENU_MODEL(formats));
}
