/* Undoable edits of the custom properties of several items at once, and their values as a field shows them.
 */
#ifndef NS_DOCUMENT_EDIT_CUSTOM_H
#define NS_DOCUMENT_EDIT_CUSTOM_H

#include <jansson.h>

#include "document/document.h"
#include "file/json.h"

G_BEGIN_DECLS

/* Every key that any of them has. The value is JSON's null unless they all have the same. */
json_t *ns_level_gather_custom(const NsLevel *level, const NsSelection *ids);

/* `true`, `false`, a number and text in quotes are read as JSON is, and anything else is text. */
json_t *ns_custom_parse(const char *typed);
/* What reads back as the same value. */
char *ns_custom_format(json_t *value);

/* Gives them all a key that none has, with empty text. */
void ns_edit_add_custom(NsDocument *document, const NsSelection *ids);
/* Takes over `value`. NULL removes the key. */
void ns_edit_custom(NsDocument *document, const NsSelection *ids, const char *key, json_t *value);
/* It keeps its place. A name that is empty or taken is an error. */
gboolean ns_edit_rename_custom(NsDocument *document, const NsSelection *ids, const char *key,
                               const char *typed, GError **error);

G_END_DECLS

#endif
