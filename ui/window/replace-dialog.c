#include "window/replace-dialog.h"

#include <glib/gi18n.h>

#include "base/escape.h"
#include "base/files.h"
#include "export/export-records.h"
#include "file/output-guard.h"
#include "widgets/common.h"
#include "window/file-dialog.h"
#include "window/window-private.h"

typedef struct Question {
    NsWindow *window;
    GPtrArray *paths;
    NsReplaceConfirmed confirmed;
} Question;

static void question_free(Question *question)
{
    g_object_unref(question->window);
    g_ptr_array_unref(question->paths);
    g_free(question);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Question, question_free)

static void answered(AdwMessageDialog *dialog, const char *response, gpointer user)
{
    g_autoptr(Question) question = user;
    g_signal_handlers_disconnect_by_data(dialog, user);
    if (!g_str_equal(response, "replace"))
        return;
    for (guint i = 0; i < question->paths->len; i++) {
        g_autoptr(GError) error = NULL;
        if (!ns_export_record(question->paths->pdata[i], &error)) {
            ns_window_show_error(question->window, _("Could Not Export"), error->message);
            return;
        }
    }
    question->confirmed(question->window);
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

static void ask(Question *question)
{
    guint count = question->paths->len;
    AdwMessageDialog *dialog = ns_message_new(ns_window_get_front(question->window),
                                              ngettext("Replace File?", "Replace Files?", count));
    adw_message_dialog_set_body(
        dialog,
        ngettext(
            "Navsmith did not write this file, or it has been changed since. What it holds will be lost.",
            "Navsmith did not write these files, or they have been changed since. What they hold will be "
            "lost.",
            count));
    adw_message_dialog_set_extra_child(dialog, list_paths(question->paths));
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "replace", _("_Replace"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_default_response(dialog, "close");
    g_signal_connect(dialog, "response", G_CALLBACK(answered), question);
    gtk_window_present(GTK_WINDOW(dialog));
}

void ns_confirm_replacing(NsWindow *window, const char *path, NsReplaceConfirmed confirmed)
{
    NsDocument *document = ns_workspace_get_document(window->workspace);
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(Question) question = g_new(Question, 1);
    *question = (Question){g_object_ref(window), g_ptr_array_new_with_free_func(g_free), confirmed};
    for (guint i = 0; i < (path ? 1 : ns_level_get_target_count(level)); i++) {
        const char *output = path ? path : ns_level_get_target(level, i)->path;
        /* An input is never replaced, and the export will say so. */
        if (ns_export_is_foreign(output) &&
            ns_guard_output(output, NS_OUTPUT_EXPORT, level, ns_document_get_path(document), NULL))
            g_ptr_array_add(question->paths, g_strdup(output));
    }
    if (question->paths->len > 0)
        ask(g_steal_pointer(&question));
    else
        confirmed(window);
}
