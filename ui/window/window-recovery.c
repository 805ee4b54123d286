/* Offers back what a crash left unsaved. */
#include <glib/gi18n.h>

#include "widgets/common.h"
#include "window/window-private.h"

/* Offers the first of an array of NsRecovery. */
static void make_offer(NsWindow *self, GPtrArray *left);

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
    if (ns_document_get_modified(ns_window_get_document(self)) ||
        ns_document_is_saving(ns_window_get_document(self))) {
        self = ns_window_new(gtk_window_get_application(GTK_WINDOW(self)));
        gtk_window_present(GTK_WINDOW(self));
    }
    ns_window_cancel_task(self);
    ns_workspace_set_document(self->workspace, document, recovery);
    ns_window_show_editor(self);
    if (recovery->damage)
        report_damage(self, _("Recovered an Earlier Copy"), recovery->damage);
}

static void answered(NsWindow *self, NsAnswer answer, gpointer left)
{
    g_autoptr(NsRecovery) recovery = g_ptr_array_steal_index(left, 0);
    /* Another editor may have taken it up while the question was open. */
    if (answer == NS_ANSWER_DESTROY && ns_recovery_claim(recovery))
        ns_recovery_remove(recovery);
    if (answer == NS_ANSWER_ACCEPT)
        recover(self, recovery);
    else if (answer != NS_ANSWER_NONE)
        make_offer(self, left);
}

static void make_offer(NsWindow *self, GPtrArray *left)
{
    if (left->len == 0)
        return;
    const NsRecovery *recovery = left->pdata[0];
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(recovery->time);
    g_autofree char *when = time ? g_date_time_format(time, _("%-e %B, %H:%M")) : g_strdup("?");
    g_autofree char *body = g_strdup_printf(
        _("Navsmith stopped while “%s” had unsaved changes, last made on %s."), recovery->title, when);
    ns_window_ask(self, (NsQuestion){_("Recover Unsaved Work?"),
                                     body,
                                     {_("_Later"), _("_Discard"), _("_Recover")},
                                     answered,
                                     g_ptr_array_ref(left),
                                     .free_data = (GDestroyNotify)g_ptr_array_unref});
}

gboolean ns_window_offer_recovery(NsWindow *self)
{
    g_autoptr(GPtrArray) abandoned = ns_recovery_list_abandoned();
    make_offer(self, abandoned);
    return abandoned->len > 0;
}
