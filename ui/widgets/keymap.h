/* Every command and tool, with the keys that the user has bound to it. All windows share it.
 *
 * Signal "changed" (): a command has other keys. */
#ifndef NS_WIDGETS_KEYMAP_H
#define NS_WIDGETS_KEYMAP_H

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef enum NsKeyScope {
    NS_KEY_ANYWHERE,
    NS_KEY_UNLESS_TYPING, /* the focused widget comes first, so that a text field keeps its keys */
    NS_KEY_IN_VIEWPORT,
    NS_KEY_DESCRIBED, /* handled elsewhere, while some mode lasts, and only listed here */
    NS_KEY_RESERVED,  /* the same at all times, so no command can have it */
} NsKeyScope;

/* The texts are translated. Keys are GTK accelerators. */
typedef struct NsCommand {
    const char *label, *group;
    const char *action;       /* with its target; NULL if it is only listed */
    const char *default_keys; /* with blanks between */
    NsKeyScope scope;
    const char *other_name; /* for searches; or NULL */
    GStrv keys;             /* set by the keymap */
} NsCommand;

#define NS_TYPE_KEYMAP (ns_keymap_get_type())
G_DECLARE_FINAL_TYPE(NsKeymap, ns_keymap, NS, KEYMAP, GObject)

NsKeymap *ns_keymap_get(void);
/* Puts a copy at the end of its group, unless the keymap has that command. */
void ns_keymap_add(NsKeymap *self, const NsCommand *command);
/* Reads the user's keys from the settings. Any that cannot be read or used are ignored. */
void ns_keymap_load(NsKeymap *self);
const GPtrArray *ns_keymap_get_commands(NsKeymap *self);
NsCommand *ns_keymap_find(NsKeymap *self, const char *action);
/* What a key runs, apart from `except`, or NULL. The user's choice comes before a default. */
NsCommand *ns_keymap_find_by_key(NsKeymap *self, const char *key, const NsCommand *except);
/* Whether a command may have it. */
gboolean ns_keymap_check_key(NsKeymap *self, const char *key, GError **error);

/* These store the change. If that fails, it still holds for this run. */
/* Gives it only that key, which any other command loses, or with NULL no key. */
gboolean ns_keymap_bind(NsKeymap *self, NsCommand *command, const char *key, GError **error);
/* NULL for all commands. */
gboolean ns_keymap_reset(NsKeymap *self, NsCommand *command, GError **error);

gboolean ns_command_has_default_keys(const NsCommand *command);
/* The first of its keys that runs it, or NULL. */
const char *ns_command_get_key(const NsCommand *command);
/* All of them, as the user reads them. */
char *ns_command_describe_keys(const NsCommand *command);
/* Whether each word of `search` begins a word of its names or its group's. */
gboolean ns_command_matches(const NsCommand *command, const char *search);
char *ns_key_describe(const char *key);

/* The primary modifier is Ctrl, or Command on a Mac, where it takes Ctrl's place in default keys too. */
GdkModifierType ns_key_get_primary_mask(void);
gboolean ns_key_is_primary(guint key);
const char *ns_key_get_primary_name(void);

/* key-text.c */
/* Puts a command's key in the place of its action in braces: "Save ({win.save})". For a command with no key,
 * the brackets round it go, or else the part between two " · ". "{Ctrl}" is the primary modifier. */
char *ns_text_with_keys(const char *text);
/* Keeps doing so to the tooltips and labels that a widget and those in it have now. */
void ns_widget_show_keys(gpointer widget);

G_END_DECLS

#endif
