/* Offers back what a crash left unsaved. */
#include <glib/gi18n.h>

#include "widgets/common.h"
#include "window/window-private.h"

typedef struct Offer {
    NsWindow *window;
    GPtrArray *left; /* of NsRecovery; the first is on offer */
} Offer;

static void make_offer(NsWindow *self, GPtrArray *left);

static void offer_free(gpointer data)
{
    g_ptr_array_unref(((Offer *)data)->left);
    g_free(data);
}

static void report_damage(NsWindow *self, const char *heading, const char *damage)
{
    g_autofree char *text =
        g_strdup_printf(_("%s\n\nThe file is kept, and is offered again until you discard it."), damage);
    ns_window_show_error(self, heading, text);
}

static void recover(NsWindow *self, NsRecovery *recovery)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(NsDocument) document = ns_recovery_open(recovery, &error);
    if (!document && recovery->damage) {
        report_damage(self, _("Could Not Recover"), recovery->damage);
        return;
    }
    if (!document) {
        ns_window_show_error(self, _("Could Not Recover"), error->message);
        return;
    }
    /* Unsaved work in this window is not traded for it. */
    if (ns_document_get_modified(ns_workspace_get_document(self->workspace))) {
        self = ns_window_new(gtk_window_get_application(GTK_WINDOW(self)));
        gtk_window_present(GTK_WINDOW(self));
    }
    ns_window_cancel_task(self);
    ns_workspace_set_document(self->workspace, document, recovery);
    ns_window_show_editor(self);
    if (recovery->damage)
        report_damage(self, _("Recovered an Earlier Copy"), recovery->damage);
}

static void answered(Offer *offer, const char *response)
{
    g_autoptr(NsRecovery) recovery = g_ptr_array_steal_index(offer->left, 0);
    if (g_str_equal(response, "recover")) {
        recover(offer->window, recovery);
    } else if (g_str_equal(response, "discard")) {
        /* Another editor may have taken it up while the question was open. */
        if (ns_recovery_claim(recovery))
            ns_recovery_remove(recovery);
        make_offer(offer->window, offer->left);
    } else if (g_str_equal(response, "next")) {
        make_offer(offer->window, offer->left);
    }
}

static void make_offer(NsWindow *self, GPtrArray *left)
{
    if (left->len == 0)
        return;
    const NsRecovery *recovery = left->pdata[0];
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(recovery->time);
    g_autofree char *when = time ? g_date_time_format(time, _("%e %B, %H:%M")) : g_strdup("?");
    AdwMessageDialog *dialog = ns_message_new(GTK_WINDOW(self), _("Recover Unsaved Work?"));
    adw_message_dialog_format_body(dialog,
                                   _("Navsmith stopped while “%s” had unsaved changes, last made on %s."),
                                   recovery->title, g_strchug(when));
    adw_message_dialog_add_responses(dialog, "next", _("_Later"), "discard", _("_Discard"), "recover",
                                     _("_Recover"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "recover", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "recover");
    Offer *offer = g_new(Offer, 1);
    *offer = (Offer){self, g_ptr_array_ref(left)};
    g_object_set_data_full(G_OBJECT(dialog), "ns-offer", offer, offer_free);
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(answered), offer);
    gtk_window_present(GTK_WINDOW(dialog));
}

gboolean ns_window_offer_recovery(NsWindow *self)
{
    g_autoptr(GPtrArray) abandoned = ns_recovery_list_abandoned();
    make_offer(self, abandoned);
    return abandoned->len > 0;
}
