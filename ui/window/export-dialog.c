#include "window/export-dialog.h"

#include <glib/gi18n.h>

#include "base/job-runner.h"
#include "export/target-edits.h"
#include "live/export-job.h"
#include "widgets/common.h"
#include "widgets/keymap.h"
#include "window/file-dialog.h"
#include "window/target-card.h"
#include "window/window-private.h"

struct _NsExportDialog {
    AdwWindow parent_instance;
    GMenu *formats;
    GtkWidget *cards, *empty, *first_formats, *add, *cancel;
    GtkLabel *message;

    NsWorkspace *workspace;
    NsJobRunner *runner;
    NsDeliveryMode mode; /* whether the job previews or writes */
    guint chosen;        /* the target that a file is being chosen for */
};

G_DEFINE_FINAL_TYPE(NsExportDialog, ns_export_dialog, ADW_TYPE_WINDOW)

static NsDocument *document_of(gpointer self)
{
    return ns_workspace_get_document(NS_EXPORT_DIALOG(self)->workspace);
}

static guint count_targets(NsExportDialog *self)
{
    return ns_level_get_target_count(ns_workspace_get_level(self->workspace));
}

static void say(NsExportDialog *self, const char *text, gboolean is_error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_label_set_text(self->message, valid);
    ns_widget_toggle_class(self->message, "error", is_error);
}

static void show_outcomes(NsExportDialog *self, const GArray *outcomes)
{
    guint i = 0;
    for (GtkWidget *card = gtk_widget_get_first_child(self->cards); card;
         card = gtk_widget_get_next_sibling(card), i++)
        ns_target_card_set_outcome(NS_TARGET_CARD(card),
                                   outcomes ? &g_array_index(outcomes, NsOutcome, i) : NULL);
}

static void set_writing(NsExportDialog *self, gboolean is_writing)
{
    gtk_widget_set_visible(self->cancel, is_writing);
    gtk_widget_set_sensitive(self->cards, !is_writing);
    gtk_widget_set_sensitive(self->add, !is_writing);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.write", !is_writing && count_targets(self) > 0);
}

static void start_job(NsExportDialog *self, NsDeliveryMode mode)
{
    self->mode = mode;
    set_writing(self, mode == NS_DELIVERY_WRITE);
    show_outcomes(self, NULL);
    ns_job_runner_abandon(self->runner);
    ns_job_runner_request(self->runner);
}

static gpointer prepare_job(gpointer owner)
{
    NsExportDialog *self = owner;
    return ns_export_job_new(ns_workspace_get_bake(self->workspace), NULL, self->mode);
}

static void finish_job(gpointer owner, gpointer data, gboolean is_cancelled)
{
    NsExportDialog *self = owner;
    const NsExportJob *job = data;
    set_writing(self, FALSE);
    if (!job->outcomes) {
        g_autofree char *text = g_strdup_printf(_("Could not export. %s"), job->error->message);
        say(self, text, TRUE);
        if (job->mode == NS_DELIVERY_WRITE)
            start_job(self, NS_DELIVERY_PREVIEW);
        return;
    }
    show_outcomes(self, job->outcomes);
    guint count = job->outcomes->len;
    g_autofree char *text = g_strdup_printf(ngettext("Exported %u file", "Exported %u files", count), count);
    if (job->mode == NS_DELIVERY_WRITE)
        say(self, text, FALSE);
}

static const NsJobFuncs job_funcs = {prepare_job, ns_export_job_run, finish_job, ns_export_job_free};

/* A card stays if it can, since one of its own controls may be what changed the level. */
static void update(NsExportDialog *self)
{
    guint kept = 0;
    GtkWidget *card = gtk_widget_get_first_child(self->cards);
    for (; card && ns_target_card_update(NS_TARGET_CARD(card)); kept++)
        card = gtk_widget_get_next_sibling(card);
    for (GtkWidget *next; card; card = next) {
        next = gtk_widget_get_next_sibling(card);
        gtk_box_remove(GTK_BOX(self->cards), card);
    }
    for (guint i = kept; i < count_targets(self); i++)
        gtk_box_append(GTK_BOX(self->cards), ns_target_card_new(self->workspace, i));
    gtk_widget_set_visible(self->empty, count_targets(self) == 0);
    say(self, "", FALSE);
    start_job(self, NS_DELIVERY_PREVIEW);
}

static void file_chosen(NsWindow *window, const char *path)
{
    NsExportDialog *self = window->dialog ? NS_EXPORT_DIALOG(window->dialog) : NULL;
    g_autoptr(GError) error = NULL;
    if (self && !ns_edit_target_path(document_of(self), MIN(self->chosen, count_targets(self)), path,
                                     ns_workspace_get_agent_type(self->workspace), &error))
        say(self, error->message, TRUE);
}

static void choose_file(NsExportDialog *self, guint index, const NsExportFormat *format)
{
    self->chosen = index;
    ns_choose_file_to_save(NS_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(self))), _("Export To"),
                           _(format->label), format->extension, file_chosen);
}

static void add_target(GtkWidget *self, const char *action, GVariant *format)
{
    choose_file(NS_EXPORT_DIALOG(self), NS_MAX_TARGETS, ns_export_get_format(g_variant_get_uint32(format)));
}

static void move_target(GtkWidget *self, const char *action, GVariant *index)
{
    const NsTarget *target =
        ns_level_get_target(ns_document_get_level(document_of(self)), g_variant_get_uint32(index));
    choose_file(NS_EXPORT_DIALOG(self), g_variant_get_uint32(index),
                ns_export_find_format(target->path, NULL));
}

static void remove_target(GtkWidget *self, const char *action, GVariant *index)
{
    ns_edit_remove_target(document_of(self), g_variant_get_uint32(index));
}

static void start_writing(NsWindow *window)
{
    if (!window->dialog)
        return;
    say(NS_EXPORT_DIALOG(window->dialog), _("Exporting…"), FALSE);
    start_job(NS_EXPORT_DIALOG(window->dialog), NS_DELIVERY_WRITE);
}

static void write_all(GtkWidget *self, const char *action, GVariant *parameter)
{
    ns_confirm_replacing(NS_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(self))), NULL, start_writing);
}

static void cancel_writing(GtkWidget *self, const char *action, GVariant *parameter)
{
    update(NS_EXPORT_DIALOG(self));
}

static void show_help(GtkWidget *self, const char *action, GVariant *parameter)
{
    g_action_group_activate_action(G_ACTION_GROUP(gtk_window_get_transient_for(GTK_WINDOW(self))), "help",
                                   NULL);
}

static void take_step(GtkWidget *self, const char *action, GVariant *parameter)
{
    if (g_str_equal(action, "export.undo"))
        ns_document_undo(document_of(self));
    else
        ns_document_redo(document_of(self));
}

/* Not in dispose, since a question over the dialog may hold a reference after it has closed. */
static void ns_export_dialog_unrealize(GtkWidget *widget)
{
    NsExportDialog *self = NS_EXPORT_DIALOG(widget);
    ns_job_runner_abandon(self->runner);
    g_signal_handlers_disconnect_by_data(self->workspace, self);
    GTK_WIDGET_CLASS(ns_export_dialog_parent_class)->unrealize(widget);
}

static void ns_export_dialog_finalize(GObject *object)
{
    ns_job_runner_free(NS_EXPORT_DIALOG(object)->runner);
    g_clear_object(&NS_EXPORT_DIALOG(object)->workspace);
    G_OBJECT_CLASS(ns_export_dialog_parent_class)->finalize(object);
}

static void ns_export_dialog_class_init(NsExportDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ns_export_dialog_finalize;
    widget_class->unrealize = ns_export_dialog_unrealize;
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/window/export-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, NsExportDialog, formats);
    gtk_widget_class_bind_template_child(widget_class, NsExportDialog, cards);
    gtk_widget_class_bind_template_child(widget_class, NsExportDialog, empty);
    gtk_widget_class_bind_template_child(widget_class, NsExportDialog, first_formats);
    gtk_widget_class_bind_template_child(widget_class, NsExportDialog, add);
    gtk_widget_class_bind_template_child(widget_class, NsExportDialog, cancel);
    gtk_widget_class_bind_template_child(widget_class, NsExportDialog, message);
    gtk_widget_class_install_action(widget_class, "export.add", "u", add_target);
    gtk_widget_class_install_action(widget_class, "export.move", "u", move_target);
    gtk_widget_class_install_action(widget_class, "export.remove", "u", remove_target);
    gtk_widget_class_install_action(widget_class, "export.write", NULL, write_all);
    gtk_widget_class_install_action(widget_class, "export.cancel", NULL, cancel_writing);
    gtk_widget_class_install_action(widget_class, "export.undo", NULL, take_step);
    gtk_widget_class_install_action(widget_class, "export.redo", NULL, take_step);
    gtk_widget_class_install_action(widget_class, "export.help", NULL, show_help);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

/* The window's own shortcuts do not reach a dialog. */
static void borrow_keys(NsExportDialog *self, const char *window_action, const char *action)
{
    const NsCommand *command = ns_keymap_find(ns_keymap_get(), window_action);
    GtkEventController *keys = gtk_shortcut_controller_new();
    for (char **key = command->keys; *key; key++)
        if (ns_keymap_find_by_key(ns_keymap_get(), *key, NULL) == command)
            gtk_shortcut_controller_add_shortcut(
                GTK_SHORTCUT_CONTROLLER(keys),
                gtk_shortcut_new(gtk_shortcut_trigger_parse_string(*key), gtk_named_action_new(action)));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

static void offer_first_formats(NsExportDialog *self)
{
    for (int i = 0; i < g_menu_model_get_n_items(G_MENU_MODEL(self->formats)); i++) {
        g_autofree char *label = NULL;
        g_menu_model_get_item_attribute(G_MENU_MODEL(self->formats), i, G_MENU_ATTRIBUTE_LABEL, "s", &label);
        GtkWidget *button =
            g_object_new(GTK_TYPE_BUTTON, "label", label, "use-underline", TRUE, "action-target",
                         g_variant_new_uint32((guint32)i), "action-name", "export.add", NULL);
        gtk_flow_box_append(GTK_FLOW_BOX(self->first_formats), button);
        gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
    }
}

static void ns_export_dialog_init(NsExportDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ns_widget_show_keys(self);
    borrow_keys(self, "win.help", "export.help");
    borrow_keys(self, "win.undo", "export.undo");
    borrow_keys(self, "win.redo", "export.redo");
    borrow_keys(self, "win.export-again", "export.write");
    self->runner = ns_job_runner_new(&job_funcs, self);
    ns_menu_add_export_formats(self->formats, "export.add");
    offer_first_formats(self);
}

static void forget_dialog(NsWindow *window)
{
    window->dialog = NULL;
}

void ns_export_dialog_show(NsWindow *window)
{
    if (!window->dialog) {
        NsExportDialog *self = g_object_new(NS_TYPE_EXPORT_DIALOG, "transient-for", window, NULL);
        self->workspace = g_object_ref(window->workspace);
        window->dialog = GTK_WINDOW(self);
        ns_connect(self, "unrealize", forget_dialog, window);
        ns_connect(self->workspace, "level-changed", update, self);
        ns_connect(self->workspace, "opened", gtk_window_destroy, self);
        update(self);
    }
    gtk_window_present(window->dialog);
}

void ns_menu_add_export_formats(GMenu *menu, const char *action)
{
    for (guint i = 0; i < ns_export_get_format_count(); i++) {
        const NsExportFormat *format = ns_export_get_format(i);
        g_autofree char *label = g_strdup_printf("%s (.%s)…", _(format->label), format->extension);
        ns_menu_add_item(menu, label, action, g_variant_new_uint32(i));
    }
}
