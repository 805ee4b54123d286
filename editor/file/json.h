/* JSON text: Jansson reads it, and we write it, for short numbers and a layout that diffs well. */
#ifndef NS_FILE_JSON_H
#define NS_FILE_JSON_H

#include <jansson.h>

#include "base/vec.h"

G_BEGIN_DECLS

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum {
    NS_JSON_MAX_VALUES = 8000000
};

/* A tree takes up to fifty times the memory of its text, so the values are counted first. */
gboolean ns_json_check_size(const char *text, gsize length, const char *name, GError **error);
/* An error starts with "name:line: ". */
json_t *ns_json_parse(const char *text, const char *name, GError **error);

json_t *ns_json_number(double value);
json_t *ns_json_vec3(NavVec3 value);
/* Mends text that is not valid UTF-8. */
json_t *ns_json_string(const char *text);

void ns_json_append(GString *text, json_t *value); /* on one line */
/* A line for each key of the root, and for each item of its lists of objects. */
GBytes *ns_json_encode(json_t *root);

G_END_DECLS

#endif
