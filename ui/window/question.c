/* The dialog for a question or an error. */
#include <glib/gi18n.h>

#include "widgets/common.h"
#include "window/window-private.h"

static const char *const RESPONSES[NS_ANSWER_NONE] = {"decline", "destroy", "accept"};

static void free_question(gpointer data)
{
    g_autofree NsQuestion *question = data;
    if (question->free_data)
        question->free_data(question->data);
}

static void respond(NsWindow *self, const char *response, GObject *dialog)
{
    /* Closing the dialog responds a second time. */
    g_signal_handlers_disconnect_by_data(dialog, self);
    NsQuestion *question = g_object_steal_data(dialog, "ns-question");
    NsAnswer answer = 0;
    while (answer < NS_ANSWER_NONE && !g_str_equal(response, RESPONSES[answer]))
        answer++;
    if (question->answered)
        question->answered(self, answer, question->data);
    free_question(question);
}

GtkWindow *ns_window_ask(NsWindow *self, NsQuestion question)
{
    static const AdwResponseAppearance LOOKS[NS_ANSWER_NONE] = {
        ADW_RESPONSE_DEFAULT, ADW_RESPONSE_DESTRUCTIVE, ADW_RESPONSE_SUGGESTED};
    AdwMessageDialog *dialog =
        ns_message_new(question.parent ? question.parent : GTK_WINDOW(self), question.heading);
    adw_message_dialog_set_body(dialog, question.body);
    adw_message_dialog_set_extra_child(dialog, question.extra);
    for (NsAnswer answer = 0; answer < NS_ANSWER_NONE; answer++) {
        if (!question.labels[answer])
            continue;
        adw_message_dialog_add_response(dialog, RESPONSES[answer], question.labels[answer]);
        adw_message_dialog_set_response_appearance(dialog, RESPONSES[answer], LOOKS[answer]);
        if (answer != NS_ANSWER_DESTROY)
            adw_message_dialog_set_default_response(dialog, RESPONSES[answer]);
    }
    g_object_set_data_full(G_OBJECT(dialog), "ns-question", g_memdup2(&question, sizeof question),
                           free_question);
    ns_connect(dialog, "response", respond, self);
    gtk_window_present(GTK_WINDOW(dialog));
    return GTK_WINDOW(dialog);
}

void ns_window_show_error(NsWindow *self, const char *heading, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    ns_window_ask(self, (NsQuestion){heading, valid, .labels = {_("_Close")}});
}
