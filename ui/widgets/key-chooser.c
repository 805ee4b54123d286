#include "widgets/key-chooser.h"

#include <glib/gi18n.h>

#include "widgets/common.h"

struct _NsKeyChooser {
    AdwBin parent_instance;
    GtkWidget *list;
    NsLevel *level;
    NsKeyring ticked;
    gboolean is_single;
    NsWorkspace *workspace; /* whose path it follows, or NULL */
};

G_DEFINE_FINAL_TYPE(NsKeyChooser, ns_key_chooser, ADW_TYPE_BIN)

static guint chosen_signal;

static const char *name_of(GtkWidget *check)
{
    return g_object_get_data(G_OBJECT(check), "key");
}

static void toggled(NsKeyChooser *self, GtkWidget *check)
{
    gboolean is_ticked = gtk_check_button_get_active(GTK_CHECK_BUTTON(check));
    if (is_ticked == ns_keyring_has(self->ticked, name_of(check)))
        return;
    g_signal_emit(self, chosen_signal, 0,
                  ns_keyring_with(self->is_single ? 0 : self->ticked, name_of(check), is_ticked));
    if (self->is_single)
        gtk_menu_button_popdown(GTK_MENU_BUTTON(adw_bin_get_child(ADW_BIN(self))));
}

/* `name` is interned. */
static void add_row(NsKeyChooser *self, const char *name)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0F, "ellipsize",
                                    PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 32, NULL);
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", label, "active",
                                    ns_keyring_has(self->ticked, name), NULL);
    g_object_set_data(G_OBJECT(check), "key", (gpointer)name);
    ns_widget_set_accessible_name(check, name);
    ns_connect(check, "toggled", toggled, self);
    gtk_box_append(GTK_BOX(self->list), check);
}

/* Only when it opens, since a level may have many keys. */
static void fill_list(GtkMenuButton *button, gpointer user)
{
    NsKeyChooser *self = user;
    for (GtkWidget *row; (row = gtk_widget_get_first_child(self->list));)
        gtk_box_remove(GTK_BOX(self->list), row);
    g_autoptr(GPtrArray) names = self->level ? ns_level_list_key_names(self->level) : g_ptr_array_new();
    g_auto(GStrv) ticked = ns_keyring_list(self->ticked);
    for (char **name = ticked; *name; name++)
        if (!g_ptr_array_find(names, g_intern_string(*name), NULL))
            g_ptr_array_add(names, (gpointer)g_intern_string(*name));
    for (guint i = 0; i < names->len; i++)
        add_row(self, names->pdata[i]);
    if (names->len == 0)
        gtk_box_append(GTK_BOX(self->list), gtk_label_new(_("The level has no keys")));
}

void ns_key_chooser_show(NsKeyChooser *self, const NsLevel *level, NsKeyring ticked)
{
    g_autoptr(NsLevel) before = self->level;
    self->level = ns_level_ref(level);
    self->ticked = ticked;
    for (GtkWidget *row = gtk_widget_get_first_child(self->list); GTK_IS_CHECK_BUTTON(row);
         row = gtk_widget_get_next_sibling(row))
        gtk_check_button_set_active(GTK_CHECK_BUTTON(row), ns_keyring_has(ticked, name_of(row)));
}

static void ns_key_chooser_finalize(GObject *object)
{
    g_clear_pointer(&NS_KEY_CHOOSER(object)->level, ns_level_unref);
    g_clear_object(&NS_KEY_CHOOSER(object)->workspace);
    G_OBJECT_CLASS(ns_key_chooser_parent_class)->finalize(object);
}

static void ns_key_chooser_class_init(NsKeyChooserClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ns_key_chooser_finalize;
    chosen_signal = g_signal_new("chosen", NS_TYPE_KEY_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void ns_key_chooser_init(NsKeyChooser *self)
{
    self->list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                       "propagate-natural-width", TRUE, "max-content-height", 320, NULL);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "ns-key-symbolic", "popover", popover,
                                     "focus-on-click", FALSE, NULL);
    ns_widget_set_accessible_name(button, _("Keys"));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_list, self, NULL);
    adw_bin_set_child(ADW_BIN(self), button);
}

GtkWidget *ns_key_chooser_new(gboolean is_single, const char *tooltip)
{
    NsKeyChooser *self = g_object_new(NS_TYPE_KEY_CHOOSER, "hexpand", FALSE, "tooltip-text", tooltip, NULL);
    self->is_single = is_single;
    return GTK_WIDGET(self);
}

static void follow_path(NsKeyChooser *self)
{
    const NsLevel *level = ns_workspace_get_level(self->workspace);
    NsKeyring held = ns_path_preview_get(ns_workspace_get_path(self->workspace))->keys;
    if (level == self->level && held == self->ticked)
        return;
    g_autoptr(GPtrArray) names = ns_level_list_key_names(level);
    ns_key_chooser_show(self, level, held);
    gtk_widget_set_visible(GTK_WIDGET(self), held || names->len > 0);
    ns_widget_toggle_class(GTK_WIDGET(self), "accent", held != 0);
}

static void hold_keys(NsKeyChooser *self, guint keys)
{
    ns_path_preview_set_keys(ns_workspace_get_path(self->workspace), keys);
}

GtkWidget *ns_key_chooser_new_for_path(NsWorkspace *workspace)
{
    NsKeyChooser *self = NS_KEY_CHOOSER(ns_key_chooser_new(FALSE, _("The keys that the test path carries")));
    self->workspace = g_object_ref(workspace);
    gtk_menu_button_set_has_frame(GTK_MENU_BUTTON(adw_bin_get_child(ADW_BIN(self))), FALSE);
    g_signal_connect(self, "chosen", G_CALLBACK(hold_keys), NULL);
    ns_connect(workspace, "opened", follow_path, self);
    ns_connect(workspace, "level-changed", follow_path, self);
    ns_connect(ns_workspace_get_path(workspace), "changed", follow_path, self);
    follow_path(self);
    return GTK_WIDGET(self);
}
