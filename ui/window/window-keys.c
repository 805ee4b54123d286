/* Makes the window's shortcuts from the keymap, and again whenever that changes. */
#include "widgets/common.h"
#include "widgets/keymap.h"
#include "window/window-private.h"

/* A menu shows the last shortcut that its window was given for an action. This controller only serves that.
 */
#define FOR_MENUS NS_KEY_DESCRIBED

static void add_shortcut(NsWindow *self, NsKeyScope scope, const NsCommand *command, const char *key)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(command->action, &name, &target, NULL);
    GtkShortcut *shortcut =
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(key), gtk_named_action_new(name));
    gtk_shortcut_set_arguments(shortcut, target);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(self->keys[scope]), shortcut);
}

/* Whatever it is bound to, a key that edits text must reach a text field. */
static NsKeyScope get_scope(const NsCommand *command, const char *key)
{
    guint keyval = 0;
    GdkModifierType modifiers = 0;
    gtk_accelerator_parse(key, &keyval, &modifiers);
    gboolean is_for_commands = (keyval >= GDK_KEY_F1 && keyval <= GDK_KEY_F35) || modifiers & ~GDK_SHIFT_MASK;
    return command->scope == NS_KEY_ANYWHERE && !is_for_commands ? NS_KEY_UNLESS_TYPING : command->scope;
}

/* GTK 4.8 frees a menu item's controller twice when its key changes, so the items go meanwhile. */
static void empty_menus(GtkWidget *widget, GHashTable *models)
{
    GMenuModel *model =
        GTK_IS_POPOVER_MENU(widget) ? gtk_popover_menu_get_menu_model(GTK_POPOVER_MENU(widget)) : NULL;
    if (model) {
        g_hash_table_insert(models, widget, g_object_ref(model));
        gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(widget), NULL);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        empty_menus(child, models);
}

static void refill_menu(gpointer popover, gpointer model, gpointer user)
{
    gtk_popover_menu_set_menu_model(popover, model);
}

static void follow_keymap(NsWindow *self)
{
    g_autoptr(GHashTable) menus = g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
    empty_menus(GTK_WIDGET(self), menus);
    for (NsKeyScope scope = 0; scope <= FOR_MENUS; scope++) {
        for (guint i = g_list_model_get_n_items(G_LIST_MODEL(self->keys[scope])); i-- > 0;) {
            g_autoptr(GtkShortcut) shortcut = g_list_model_get_item(G_LIST_MODEL(self->keys[scope]), i);
            gtk_shortcut_controller_remove_shortcut(GTK_SHORTCUT_CONTROLLER(self->keys[scope]), shortcut);
        }
    }
    const GPtrArray *commands = ns_keymap_get_commands(ns_keymap_get());
    for (guint i = 0; i < commands->len; i++) {
        const NsCommand *command = commands->pdata[i];
        if (!command->action || !ns_command_get_key(command))
            continue;
        for (char **key = command->keys; *key; key++)
            if (ns_keymap_find_by_key(ns_keymap_get(), *key, NULL) == command)
                add_shortcut(self, get_scope(command, *key), command, *key);
        add_shortcut(self, FOR_MENUS, command, ns_command_get_key(command));
    }
    g_hash_table_foreach(menus, refill_menu, NULL);
}

/* The editor's keys belong to the whole window, since a menu or a toast can leave the focus outside the
 * editor. */
static void follow_editor(GtkEventController *keys, GParamSpec *property, GtkWidget *editor)
{
    gtk_event_controller_set_propagation_phase(keys, gtk_widget_get_sensitive(editor) ? GTK_PHASE_BUBBLE
                                                                                      : GTK_PHASE_NONE);
}

static void stop_following(NsWindow *self)
{
    g_signal_handlers_disconnect_by_data(ns_keymap_get(), self);
}

void ns_window_init_keys(NsWindow *self)
{
    for (NsKeyScope scope = 0; scope <= FOR_MENUS; scope++) {
        self->keys[scope] = gtk_shortcut_controller_new();
        gtk_widget_add_controller(scope == NS_KEY_IN_VIEWPORT ? GTK_WIDGET(ns_window_get_viewport(self))
                                                              : GTK_WIDGET(self),
                                  self->keys[scope]);
    }
    gtk_event_controller_set_propagation_phase(self->keys[NS_KEY_ANYWHERE], GTK_PHASE_CAPTURE);
    gtk_event_controller_set_propagation_phase(self->keys[FOR_MENUS], GTK_PHASE_NONE);
    ns_connect(self->editor, "notify::sensitive", follow_editor, self->keys[NS_KEY_UNLESS_TYPING]);
    follow_editor(self->keys[NS_KEY_UNLESS_TYPING], NULL, self->editor);
    ns_connect(ns_keymap_get(), "changed", follow_keymap, self);
    g_signal_connect(self, "unrealize", G_CALLBACK(stop_following), NULL);
    ns_window_list_commands(self);
    ns_keymap_load(ns_keymap_get());
    ns_widget_show_keys(self);
}
