/* Reads the keys of one JSON object, and keeps what was not asked for. The first error stays in the reader,
 * and a call that fails gives its fallback. So a caller can take several keys and then ask once whether all
 * is well. */
#ifndef NS_FILE_ITEM_H
#define NS_FILE_ITEM_H

#include "file/json.h"

G_BEGIN_DECLS

/* What all the items of one file share. */
typedef struct NsReader {
    const char *folder; /* where relative paths start, or NULL */
    json_t *ids;        /* of what may be referred to, by section and then by name */
    GError *error;      /* names the item and the key */
} NsReader;

/* FALSE if the section has that name already, which then keeps its id. */
gboolean ns_reader_add_name(NsReader *reader, const char *section, const char *name, guint id);
/* `id` is left alone if there is no such name. */
gboolean ns_reader_find_name(const NsReader *reader, const char *section, const char *name, guint *id);
/* Clears the reader, and passes its error on. */
gboolean ns_reader_finish(NsReader *reader, GError **error);

typedef struct NsItem {
    NsReader *reader;
    char *label;          /* starts each message: `keep.navlevel: object "Yard"` */
    json_t *whole, *rest; /* all the keys, and those not yet taken */
    guint number;         /* in its list, from 1 */
} NsItem;

/* Takes over `label`. `json` must be an object, and outlive the item. */
NsItem ns_item_open(NsReader *reader, json_t *json, char *label);
void ns_item_clear(NsItem *item);
/* Opens each entry of the owner's list in turn, until there is an error. `noun` is for its label. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `entry` is declared. */
#define ns_foreach_entry(entry, owner, key, noun)                                                            \
    for (g_auto(NsItem) entry = {0}; ns_item_next(&(entry), owner, key, noun);)
/* NOLINTEND(bugprone-macro-parentheses) */
gboolean ns_item_next(NsItem *entry, NsItem *owner, const char *key, const char *noun);

/* The message follows the key, which may be NULL: "must be a number". */
void ns_item_fail(const NsItem *item, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* These give NULL or the fallback if the key is absent, and fail if it has the wrong type. */
json_t *ns_item_take(NsItem *item, const char *key);
json_t *ns_item_take_list(NsItem *item, const char *key);
json_t *ns_item_take_object(NsItem *item, const char *key);
double ns_item_take_number(NsItem *item, const char *key, double fallback);
double ns_item_take_within(NsItem *item, const char *key, double fallback, double min, double max);
gboolean ns_item_take_flag(NsItem *item, const char *key, gboolean fallback);
const char *ns_item_take_string(NsItem *item, const char *key, const char *fallback);
/* Likewise, but it fails if the text is empty. */
const char *ns_item_take_name(NsItem *item, const char *key, const char *fallback);
/* `choices` is NULL-terminated, and matches in any letter case. */
guint ns_item_take_choice(NsItem *item, const char *key, const char *const *choices, guint fallback);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsItem, ns_item_clear)

G_END_DECLS

#endif
