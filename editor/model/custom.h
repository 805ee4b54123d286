/* An item's custom properties: a game's own keys, each with text, a number, or true or false. */
#ifndef NS_MODEL_CUSTOM_H
#define NS_MODEL_CUSTOM_H

#include <jansson.h>

#include "model/object.h"

G_BEGIN_DECLS

/* The message names the key at fault. */
gboolean ns_custom_check(const char *key, const json_t *value, GError **error);
/* The same keys with the same values, in the same order. Either may be NULL. */
gboolean ns_custom_equal(json_t *a, json_t *b);

/* Takes over `value`, which must pass the check. NULL removes the key. The object must not be in a level. */
void ns_object_set_custom(NsObject *object, const char *key, json_t *value);

G_END_DECLS

#endif
