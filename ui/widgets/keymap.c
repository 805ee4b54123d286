#include "widgets/keymap.h"

#include <glib/gi18n.h>

#include "base/class.h"
#include "base/error.h"
#include "file/preferences.h"
#include "platform/platform.h"

#define GROUP "Keys"

enum {
    MOST_KEYS_SHOWN = 6
};

struct _NsKeymap {
    GObject parent_instance;
    GPtrArray *commands;
};

G_DEFINE_FINAL_TYPE(NsKeymap, ns_keymap, G_TYPE_OBJECT)

static void ns_keymap_class_init(NsKeymapClass *klass)
{
    ns_class_add_signal(klass, "changed", 0, G_TYPE_NONE);
}

static void ns_keymap_init(NsKeymap *self)
{
    self->commands = g_ptr_array_new();
}

NsKeymap *ns_keymap_get(void)
{
    static NsKeymap *keymap;
    if (!keymap)
        keymap = g_object_new(NS_TYPE_KEYMAP, NULL);
    return keymap;
}

/* In GTK's own spelling, so that they can be compared. NULL if one is no accelerator. */
static GStrv parse_keys(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        guint keyval;
        GdkModifierType modifiers;
        if (!**word)
            continue;
        if (!gtk_accelerator_parse(*word, &keyval, &modifiers) || keyval == 0)
            return NULL;
        g_autofree char *name = gtk_accelerator_name(keyval, modifiers);
        g_strv_builder_add(keys, name);
    }
    return g_strv_builder_end(keys);
}

static void set_keys(NsCommand *command, const char *text)
{
    GStrv keys = parse_keys(text);
    g_strfreev(command->keys);
    command->keys = keys;
}

static gboolean has_key(const NsCommand *command, const char *key)
{
    return g_strv_contains((const char *const *)command->keys, key);
}

void ns_keymap_add(NsKeymap *self, const NsCommand *command)
{
    g_autoptr(GString) own_keys = g_string_new(command->default_keys);
    if (ns_os_has_command_key())
        g_string_replace(own_keys, "<Control>", "<Meta>", 0);
    NsCommand copy = {g_intern_string(command->label),      g_intern_string(command->group),
                      g_intern_string(command->action),     .scope = command->scope,
                      g_intern_string(command->other_name), parse_keys(own_keys->str)};
    g_return_if_fail(copy.keys);
    g_autofree char *defaults = g_strjoinv(" ", copy.keys);
    copy.default_keys = g_intern_string(defaults);
    int place = -1;
    for (guint i = 0; i < self->commands->len; i++) {
        const NsCommand *other = self->commands->pdata[i];
        if (other->action == copy.action && (copy.action || other->label == copy.label)) {
            g_strfreev(copy.keys);
            return;
        }
        place = other->group == copy.group ? (int)i + 1 : place;
    }
    g_ptr_array_insert(self->commands, place, g_memdup2(&copy, sizeof copy));
}

static gboolean can_use(NsKeymap *self, const char *text)
{
    g_auto(GStrv) keys = parse_keys(text);
    for (char **key = keys; key && *key; key++)
        if (!ns_keymap_check_key(self, *key, NULL))
            return FALSE;
    return keys != NULL;
}

void ns_keymap_load(NsKeymap *self)
{
    g_autoptr(GKeyFile) preferences = ns_preferences_load();
    for (guint i = 0; i < self->commands->len; i++) {
        NsCommand *command = self->commands->pdata[i];
        g_autofree char *text =
            command->action ? g_key_file_get_value(preferences, GROUP, command->action, NULL) : NULL;
        set_keys(command, text && can_use(self, text) ? text : command->default_keys);
    }
    g_signal_emit_by_name(self, "changed");
}

const GPtrArray *ns_keymap_get_commands(NsKeymap *self)
{
    return self->commands;
}

NsCommand *ns_keymap_find(NsKeymap *self, const char *action)
{
    for (guint i = 0; i < self->commands->len; i++)
        if (g_strcmp0(((NsCommand *)self->commands->pdata[i])->action, action) == 0)
            return self->commands->pdata[i];
    return NULL;
}

NsCommand *ns_keymap_find_by_key(NsKeymap *self, const char *key, const NsCommand *except)
{
    NsCommand *found = NULL;
    for (guint i = 0; i < self->commands->len; i++) {
        NsCommand *command = self->commands->pdata[i];
        if (command != except && command->scope != NS_KEY_DESCRIBED && has_key(command, key) &&
            (!found || (ns_command_has_default_keys(found) && !ns_command_has_default_keys(command))))
            found = command;
    }
    return found;
}

gboolean ns_keymap_check_key(NsKeymap *self, const char *key, GError **error)
{
    static const char *const FOR_WIDGETS[] = {
        "Tab", "<Shift>Tab", "<Shift>ISO_Left_Tab", "ISO_Left_Tab", "Return", "KP_Enter", "F10", NULL};
    const NsCommand *holder = ns_keymap_find_by_key(self, key, NULL);
    g_autofree char *name = ns_key_describe(key);
    if (holder && holder->scope == NS_KEY_RESERVED)
        return ns_error_invalid(error, _("%s is reserved for “%s”"), name, holder->label);
    return !g_strv_contains(FOR_WIDGETS, key) ||
           ns_error_invalid(error, _("%s is reserved for the window’s controls"), name);
}

static void note_keys(GKeyFile *preferences, gpointer changed)
{
    const GPtrArray *commands = changed;
    for (guint i = 0; i < commands->len; i++) {
        const NsCommand *command = commands->pdata[i];
        g_autofree char *text = g_strjoinv(" ", command->keys);
        if (ns_command_has_default_keys(command))
            g_key_file_remove_key(preferences, GROUP, command->action, NULL);
        else
            g_key_file_set_value(preferences, GROUP, command->action, text);
    }
}

/* Only those, so that what another running editor has stored stays. */
static gboolean store(NsKeymap *self, GPtrArray *changed, GError **error)
{
    g_signal_emit_by_name(self, "changed");
    return ns_preferences_edit(note_keys, changed, error);
}

static void drop_key(NsCommand *command, const char *key)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **own = command->keys; *own; own++)
        if (!g_str_equal(*own, key))
            g_strv_builder_add(kept, *own);
    g_strfreev(command->keys);
    command->keys = g_strv_builder_end(kept);
}

gboolean ns_keymap_bind(NsKeymap *self, NsCommand *command, const char *key, GError **error)
{
    if (key && !ns_keymap_check_key(self, key, error))
        return FALSE;
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    for (NsCommand *other; key && (other = ns_keymap_find_by_key(self, key, command));) {
        drop_key(other, key);
        g_ptr_array_add(changed, other);
    }
    set_keys(command, key ? key : "");
    g_ptr_array_add(changed, command);
    return store(self, changed, error);
}

gboolean ns_keymap_reset(NsKeymap *self, NsCommand *command, GError **error)
{
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    for (guint i = 0; i < self->commands->len; i++) {
        NsCommand *each = self->commands->pdata[i];
        if (each->action && (!command || each == command)) {
            set_keys(each, each->default_keys);
            g_ptr_array_add(changed, each);
        }
    }
    return store(self, changed, error);
}

gboolean ns_command_has_default_keys(const NsCommand *command)
{
    g_autofree char *text = g_strjoinv(" ", command->keys);
    return g_str_equal(text, command->default_keys);
}

const char *ns_command_get_key(const NsCommand *command)
{
    for (char **key = command->keys; *key; key++)
        if (ns_keymap_find_by_key(ns_keymap_get(), *key, NULL) == command)
            return *key;
    return NULL;
}

char *ns_key_describe(const char *key)
{
    guint keyval = 0;
    GdkModifierType modifiers = 0;
    if (!key || !gtk_accelerator_parse(key, &keyval, &modifiers))
        return g_strdup("");
    return gtk_accelerator_get_label(keyval, modifiers);
}

GdkModifierType ns_key_get_primary_mask(void)
{
    return ns_os_has_command_key() ? GDK_META_MASK : GDK_CONTROL_MASK;
}

gboolean ns_key_is_primary(guint key)
{
    if (ns_os_has_command_key())
        return key == GDK_KEY_Meta_L || key == GDK_KEY_Meta_R;
    return key == GDK_KEY_Control_L || key == GDK_KEY_Control_R;
}

const char *ns_key_get_primary_name(void)
{
    return ns_os_has_command_key() ? _("Cmd") : _("Ctrl");
}

char *ns_command_describe_keys(const NsCommand *command)
{
    GString *text = g_string_new(NULL);
    guint count = g_strv_length(command->keys), step = count > MOST_KEYS_SHOWN ? count - 1 : 1;
    for (guint i = 0; i < count; i += step) {
        g_autofree char *name = ns_key_describe(command->keys[i]);
        if (i > 0)
            g_string_append(text, step > 1 ? " … " : ", ");
        g_string_append(text, name);
    }
    return g_string_free(text, FALSE);
}

gboolean ns_command_matches(const NsCommand *command, const char *search)
{
    g_autofree char *words = g_strjoin(" ", command->label, command->group, command->other_name, NULL);
    return g_str_match_string(search, words, TRUE);
}
