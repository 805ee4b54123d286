/* The Export button and its menu. */
#include <glib/gi18n.h>

#include "export/target-edits.h"
#include "live/export-job.h"
#include "window/export-dialog.h"
#include "window/file-dialog.h"
#include "window/window-private.h"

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

static void exported(NsWindow *self, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) outcomes = ns_live_bake_export_finish(result, &error);
    if (outcomes)
        report(self, outcomes);
    else
        ns_window_show_error(self, _("Could Not Export"), error->message);
}

/* NULL stands for the level's targets. */
static void export_to(NsWindow *self, const char *path)
{
    NsTask *task = ns_window_begin_task(self, (NsTask){.done = exported}, _("Exporting…"));
    ns_live_bake_export_async(ns_workspace_get_bake(self->workspace), path, NS_DELIVERY_WRITE,
                              task->cancellable, ns_task_end, task);
}

static void export_once(NsWindow *self, GVariant *index)
{
    const NsExportFormat *format = ns_export_get_format(g_variant_get_uint32(index));
    ns_choose_file_to_save(self, _("Export Navmesh"), _(format->label), format->extension, export_to);
}

static void export_to_targets(NsWindow *self)
{
    export_to(self, NULL);
}

static void export_again(NsWindow *self)
{
    if (ns_level_get_target_count(ns_workspace_get_level(self->workspace)) > 0)
        ns_confirm_replacing(self, NULL, export_to_targets);
    else
        ns_export_dialog_show(self);
}

/* It becomes a target, so that Export Again keeps the engine's copy up to date. */
static void export_greybox_to(NsWindow *self, const char *path)
{
    NsDocument *document = ns_window_get_document(self);
    g_autoptr(GError) error = NULL;
    if (ns_edit_greybox_target(document, path, ns_workspace_get_agent_type(self->workspace), &error))
        export_to(self, path);
    else
        ns_window_show_error(self, _("Could Not Export"), error->message);
}

static void export_greybox(NsWindow *self, GVariant *extension)
{
    g_autofree char *stem =
        g_strconcat(ns_document_get_title(ns_window_get_document(self)), "-greybox", NULL);
    ns_choose_named_file_to_save(self, _("Export Greybox"), _("Scenes"), stem,
                                 g_variant_get_string(extension, NULL), export_greybox_to);
}

const NsAction ns_export_actions[] = {
    {"export-greybox", .run = G_CALLBACK(export_greybox),
     .needs = NS_NEEDS_WRITABLE | NS_NEEDS_FINISHED_INPUT, .parameter_type = "s"},
    {"export", .run = G_CALLBACK(ns_export_dialog_show),
     .needs = NS_NEEDS_WRITABLE | NS_NEEDS_FINISHED_INPUT},
    {"export-again", .run = G_CALLBACK(export_again), .needs = NS_NEEDS_WRITABLE | NS_NEEDS_FINISHED_INPUT},
    {"export-once", .run = G_CALLBACK(export_once), .needs = NS_NEEDS_WRITABLE | NS_NEEDS_FINISHED_INPUT,
     .parameter_type = "u"},
    {0},
};
