/* Asks before an export replaces a file that Navsmith did not write. */

#include <glib/gi18n.h>

#include "base/escape.h"
#include "base/files.h"
#include "export/export.h"
#include "file/output-guard.h"
#include "widgets/common.h"
#include "window/file-dialog.h"
#include "window/window-private.h"

typedef struct Replacement {
    GPtrArray *paths;
    void (*confirmed)(NsWindow *window);
} Replacement;

static void free_replacement(gpointer replacement)
{
    g_ptr_array_unref(((Replacement *)replacement)->paths);
    g_free(replacement);
}

static void answered(NsWindow *window, NsAnswer answer, gpointer data)
{
    const Replacement *replacement = data;
    if (answer != NS_ANSWER_DESTROY)
        return;
    for (guint i = 0; i < replacement->paths->len; i++) {
        g_autoptr(GError) error = NULL;
        if (!ns_export_record(replacement->paths->pdata[i], &error)) {
            ns_window_show_error(window, _("Could Not Export"), error->message);
            return;
        }
    }
    replacement->confirmed(window);
}

/* Whole paths with their links resolved, since a level from someone else may point anywhere. */
static GtkWidget *list_paths(const GPtrArray *paths)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *resolved = ns_path_resolve(paths->pdata[i]);
        g_autofree char *line = ns_escape_line(resolved);
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", line);
    }
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text->str, "wrap", TRUE, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, "justify", GTK_JUSTIFY_CENTER, NULL);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy", GTK_POLICY_NEVER,
                        "propagate-natural-height", TRUE, "max-content-height", 240, NULL);
}

void ns_confirm_replacing(NsWindow *window, const char *path, void (*confirmed)(NsWindow *window))
{
    NsDocument *document = ns_workspace_get_document(window->workspace);
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < (path ? 1 : ns_level_get_target_count(level)); i++) {
        const char *output = path ? path : ns_level_get_target(level, i)->path;
        /* An input is never replaced, and the export will say so. */
        if (ns_export_is_foreign(output) &&
            ns_guard_output(output, NS_OUTPUT_EXPORT, level, ns_document_get_path(document), NULL))
            g_ptr_array_add(paths, g_strdup(output));
    }
    if (paths->len == 0) {
        confirmed(window);
        return;
    }
    const char *body = ngettext(
        "Navsmith did not write this file, or it has been changed since. What it holds will be lost.",
        "Navsmith did not write these files, or they have been changed since. What they hold will be lost.",
        paths->len);
    Replacement replacement = {g_ptr_array_ref(paths), confirmed};
    ns_window_ask(window, (NsQuestion){ngettext("Replace File?", "Replace Files?", paths->len),
                                       body,
                                       {_("_Cancel"), _("_Replace")},
                                       answered,
                                       g_memdup2(&replacement, sizeof replacement),
                                       free_replacement,
                                       list_paths(paths),
                                       window->dialog});
}
