/* Reads the keys of one JSON object, and keeps what was not asked for. Errors name the item and the key. */
#ifndef NS_FILE_ITEM_H
#define NS_FILE_ITEM_H

#include "file/json.h"

G_BEGIN_DECLS

typedef struct NsItem {
    char *label;  /* starts each message: `keep.navlevel: object "Yard"` */
    json_t *rest; /* the keys not yet taken */
    json_t *whole;
} NsItem;

/* Takes over `label`. Fails if `json`, which must outlive the item, is not an object. */
gboolean ns_item_init(NsItem *item, json_t *json, char *label, GError **error);
/* For entry `index` of a list. The label is `owner`, `noun` and the entry's name, or else its number. */
gboolean ns_item_init_entry(NsItem *item, json_t *list, size_t index, const char *owner, const char *noun,
                            GError **error);
void ns_item_clear(NsItem *item);

/* Returns FALSE. The message follows the key: "must be a number". */
gboolean ns_item_fail(const NsItem *item, const char *key, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* NULL if the key is absent. */
json_t *ns_item_take(NsItem *item, const char *key);
/* These leave the value alone if the key is absent, and fail if it has the wrong type. */
gboolean ns_item_take_number(NsItem *item, const char *key, double *value, GError **error);
gboolean ns_item_take_vector(NsItem *item, const char *key, double value[3], GError **error);
gboolean ns_item_take_flag(NsItem *item, const char *key, gboolean *value, GError **error);
gboolean ns_item_take_string(NsItem *item, const char *key, const char **value, GError **error);
gboolean ns_item_take_list(NsItem *item, const char *key, json_t **value, GError **error);
/* `choices` is NULL-terminated, and matches in any letter case. */
gboolean ns_item_take_choice(NsItem *item, const char *key, const char *const *choices, guint *value,
                             GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsItem, ns_item_clear)

G_END_DECLS

#endif
