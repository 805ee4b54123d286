/* Lists every command with its keys, and rebinds them. */
#include <glib/gi18n.h>

#include "widgets/common.h"
#include "widgets/keymap.h"
#include "window/window-private.h"

#define NS_TYPE_KEYS_DIALOG (ns_keys_dialog_get_type())
G_DECLARE_FINAL_TYPE(NsKeysDialog, ns_keys_dialog, NS, KEYS_DIALOG, GtkWindow)

typedef struct Row {
    NsCommand *command;
    GtkWidget *conflict, *keys, *reset;
} Row;

struct _NsKeysDialog {
    GtkWindow parent_instance;
    GtkWidget *search, *reassign;
    GtkListBox *list;
    GtkLabel *status;
    NsCommand *waiting; /* for its new key; or NULL */
    char *contested;    /* the key that was pressed for it, which another command has; or NULL */
};

G_DEFINE_FINAL_TYPE(NsKeysDialog, ns_keys_dialog, GTK_TYPE_WINDOW)

static const Row *row_of(gpointer widget)
{
    return g_object_get_data(widget, "ns-row");
}

static void update_row(NsKeysDialog *self, const Row *row)
{
    const NsCommand *command = row->command, *rival = NULL;
    for (char **key = command->keys; command->action && *key && !rival; key++)
        rival = ns_keymap_find_by_key(ns_keymap_get(), *key, command);
    g_autofree char *conflict =
        rival ? g_strdup_printf(_("Conflicts with “%s”"), rival->label) : g_strdup("");
    g_autofree char *keys = ns_command_describe_keys(command);
    gtk_label_set_text(GTK_LABEL(row->conflict), conflict);
    gtk_label_set_text(GTK_LABEL(row->keys), command == self->waiting ? _("Press a key…") : keys);
    gtk_widget_set_child_visible(row->reset, !ns_command_has_default_keys(command));
}

static void update(NsKeysDialog *self)
{
    GtkListBoxRow *row;
    for (int i = 0; (row = gtk_list_box_get_row_at_index(self->list, i)); i++)
        update_row(self, row_of(row));
    gtk_widget_set_visible(self->reassign, self->contested != NULL);
}

/* `fault` may be NULL. */
static void wait_for(NsKeysDialog *self, NsCommand *command, const char *fault)
{
    g_clear_pointer(&self->contested, g_free);
    self->waiting = command;
    const char *advice = command ? _("Press the new key · Backspace: no key · Esc: cancel")
                                 : _("Click a command to change its key");
    gtk_label_set_text(self->status, fault ? fault : advice);
    ns_widget_toggle_class(self->status, "error", fault != NULL);
    update(self);
}

static void bind(NsKeysDialog *self, const char *key)
{
    g_autoptr(GError) error = NULL;
    ns_keymap_bind(ns_keymap_get(), self->waiting, key, &error);
    wait_for(self, NULL, error ? error->message : NULL);
}

static void reassign(NsKeysDialog *self)
{
    bind(self, self->contested);
}

static void reset(NsKeysDialog *self, GtkWidget *button)
{
    g_autoptr(GError) error = NULL;
    ns_keymap_reset(ns_keymap_get(), row_of(button) ? row_of(button)->command : NULL, &error);
    wait_for(self, NULL, error ? error->message : NULL);
}

static void try_key(NsKeysDialog *self, const char *key)
{
    g_autoptr(GError) error = NULL;
    const NsCommand *rival = ns_keymap_find_by_key(ns_keymap_get(), key, self->waiting);
    if (!ns_keymap_check_key(ns_keymap_get(), key, &error)) {
        wait_for(self, self->waiting, error->message);
    } else if (rival) {
        g_autofree char *name = ns_key_describe(key);
        g_autofree char *fault =
            g_strdup_printf(_("%s is the key of “%s” · Enter: take it · Esc: cancel"), name, rival->label);
        wait_for(self, self->waiting, fault);
        self->contested = g_strdup(key);
        update(self);
    } else {
        bind(self, key);
    }
}

static gboolean key_pressed(NsKeysDialog *self, guint keyval, guint code, GdkModifierType state,
                            GtkEventController *controller)
{
    if (!self->waiting && keyval == GDK_KEY_Escape)
        gtk_window_close(GTK_WINDOW(self));
    else if (!self->waiting)
        return GDK_EVENT_PROPAGATE;
    GdkEvent *event = gtk_event_controller_get_current_event(controller);
    if (!self->waiting || gdk_key_event_is_modifier(event) ||
        !gdk_key_event_get_match(event, &keyval, &state))
        return GDK_EVENT_STOP;
    g_autofree char *key = gtk_accelerator_name(keyval, state & gtk_accelerator_get_default_mod_mask());
    if (g_str_equal(key, "Escape"))
        wait_for(self, NULL, NULL);
    else if (g_str_equal(key, "BackSpace"))
        bind(self, NULL);
    else if (g_str_equal(key, "Return") && self->contested)
        reassign(self);
    else
        try_key(self, key);
    return GDK_EVENT_STOP;
}

static void row_activated(NsKeysDialog *self, GtkListBoxRow *row)
{
    wait_for(self, row_of(row)->command, NULL);
}

static void stop_waiting(NsKeysDialog *self)
{
    wait_for(self, NULL, NULL);
}

static gboolean is_wanted(GtkListBoxRow *row, gpointer search)
{
    const char *text = gtk_editable_get_text(search);
    g_autofree char *keys = ns_command_describe_keys(row_of(row)->command);
    return ns_command_matches(row_of(row)->command, text) || g_str_match_string(text, keys, FALSE);
}

static void set_heading(GtkListBoxRow *row, GtkListBoxRow *before, gpointer user)
{
    const char *group = row_of(row)->command->group;
    if (before && row_of(before)->command->group == group) {
        gtk_list_box_row_set_header(row, NULL);
    } else if (!gtk_list_box_row_get_header(row)) {
        gtk_list_box_row_set_header(row, ns_label_new(group));
        gtk_widget_add_css_class(gtk_list_box_row_get_header(row), "heading");
    }
}

static void add_row(NsKeysDialog *self, NsCommand *command)
{
    Row parts = {command, g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                 gtk_label_new(NULL), ns_icon_button_new("ns-undo-symbolic", _("Reset"))};
    gtk_widget_add_css_class(parts.conflict, "error");
    gtk_widget_add_css_class(parts.keys, command->action ? "accent" : "dim-label");
    GtkWidget *box = ns_box_new(GTK_ORIENTATION_HORIZONTAL, 10, ns_label_new(command->label), parts.conflict,
                                parts.keys, parts.reset, NULL);
    GObject *row =
        g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", command->action != NULL, NULL);
    g_object_set_data_full(row, "ns-row", g_memdup2(&parts, sizeof parts), g_free);
    g_object_set_data(G_OBJECT(parts.reset), "ns-row", (gpointer)row_of(row));
    ns_connect(parts.reset, "clicked", reset, self);
    gtk_list_box_append(self->list, GTK_WIDGET(row));
}

static void ns_keys_dialog_dispose(GObject *object)
{
    g_signal_handlers_disconnect_by_data(ns_keymap_get(), object);
    g_clear_pointer(&NS_KEYS_DIALOG(object)->contested, g_free);
    G_OBJECT_CLASS(ns_keys_dialog_parent_class)->dispose(object);
}

static void ns_keys_dialog_class_init(NsKeysDialogClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = ns_keys_dialog_dispose;
}

static void ns_keys_dialog_init(NsKeysDialog *self)
{
    GtkWidget *header = adw_header_bar_new(), *reset_all = gtk_button_new_with_label(_("Reset All"));
    adw_header_bar_pack_start(ADW_HEADER_BAR(header), reset_all);
    self->search =
        g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search commands and keys"), NULL);
    ns_widget_set_accessible_name(self->search, _("Search commands and keys"));
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    const GPtrArray *commands = ns_keymap_get_commands(ns_keymap_get());
    for (guint i = 0; i < commands->len; i++)
        add_row(self, commands->pdata[i]);
    gtk_list_box_set_filter_func(self->list, is_wanted, self->search, NULL);
    gtk_list_box_set_header_func(self->list, set_heading, NULL, NULL);
    self->status = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                                "height-request", 40, NULL);
    self->reassign = g_object_new(GTK_TYPE_BUTTON, "label", _("Reassign"), "focusable", FALSE,
                                  "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(self->reassign, "suggested-action");
    GtkWidget *content = ns_box_new(
        GTK_ORIENTATION_VERTICAL, 6, self->search,
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "vexpand", TRUE, "has-frame", TRUE, NULL),
        ns_box_new(GTK_ORIENTATION_HORIZONTAL, 6, GTK_WIDGET(self->status), self->reassign, NULL), NULL);
    gtk_widget_add_css_class(content, "keys");
    g_object_set(self, "title", _("Keyboard Shortcuts"), "titlebar", header, "child", content,
                 "default-width", 620, "default-height", 620, "destroy-with-parent", TRUE, "focus-widget",
                 self->search, NULL);

    GtkEventController *keys = gtk_event_controller_key_new(), *focus = gtk_event_controller_focus_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    gtk_widget_add_controller(self->search, focus);
    ns_connect(keys, "key-pressed", key_pressed, self);
    ns_connect(focus, "enter", stop_waiting, self);
    ns_connect(self->search, "changed", gtk_list_box_invalidate_filter, self->list);
    ns_connect(self->list, "row-activated", row_activated, self);
    ns_connect(self->reassign, "clicked", reassign, self);
    ns_connect(reset_all, "clicked", reset, self);
    ns_connect(ns_keymap_get(), "changed", update, self);
    stop_waiting(self);
}

void ns_window_show_shortcuts(NsWindow *self)
{
    gtk_window_present(g_object_new(NS_TYPE_KEYS_DIALOG, "transient-for", self, NULL));
}
