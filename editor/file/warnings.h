/* What a level's files say that Navsmith cannot use. It is worked out from the level, so that loading and the
 * list of problems agree, and a warning goes as soon as its cause does. */
#ifndef NS_FILE_WARNINGS_H
#define NS_FILE_WARNINGS_H

#include "model/level.h"

G_BEGIN_DECLS

typedef enum NsWarningKind {
    NS_WARNING_FILE_MISSING,
    NS_WARNING_PROJECT_MISSING,
    NS_WARNING_NOTE, /* see ns_level_add_note() */
    NS_WARNING_IMPORT,
    NS_WARNING_UNMATCHED_RULE,
    NS_WARNING_UNKNOWN_KEY,
} NsWarningKind;

typedef struct NsWarning {
    NsWarningKind kind;
    const NsObject *item; /* of the level, or NULL */
    char *text;           /* names neither the level nor the item */
} NsWarning;

/* An array of NsWarning, which frees their texts. */
GArray *ns_level_list_warnings(const NsLevel *level);
/* Adds a line for each to an array of strings, but for missing files, whose cause only the loader knows. */
void ns_level_describe_warnings(const NsLevel *level, const char *path, GPtrArray *lines);
void ns_level_remove_unknown_keys(NsLevel *draft);

G_END_DECLS

#endif
