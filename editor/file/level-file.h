/* The `.navlevel` format, which docs/level-format.md describes. Any thread may call these. */
#ifndef NS_FILE_LEVEL_FILE_H
#define NS_FILE_LEVEL_FILE_H

#include <navcore/sim.h>

#include "base/files.h"
#include "model/level.h"

G_BEGIN_DECLS

enum {
    NS_LEVEL_VERSION = 1,
    NS_LEVEL_MAX_MB = 64,
    NS_MAX_AGENT_TYPES = NAV_MAX_AGENT_TYPES,
};

typedef struct NsLoadOptions {
    /* A mesh file that cannot be read is a warning, and its objects stay with no mesh. Else it is an error.
     */
    gboolean keep_unread_meshes;
    GPtrArray *warnings; /* of strings; may be NULL */
    GCancellable *cancellable;
} NsLoadOptions;

/* Reads a level with its meshes, or a mesh file as a level with one static object. `bytes`, which may be
 * NULL, gets a level file's contents, and is left alone for a mesh file. */
NsLevel *ns_level_load(const char *path, const NsLoadOptions *options, GBytes **bytes, GError **error);

/* Reads the text alone, and leaves cuts pending. Messages call it `name`, and relative paths start from
 * `folder`. That is NULL for text that was encoded with none. */
NsLevel *ns_level_parse(const char *text, const char *name, const char *folder, GError **error);

/* With paths relative to `folder`, or absolute if that is NULL. */
GBytes *ns_level_encode(const NsLevel *level, const char *folder);
struct json_t *ns_level_to_json(const NsLevel *level, const char *folder);
/* The items, borrowed: groups, then each kind in turn. */
GPtrArray *ns_level_list_in_file_order(const NsLevel *level);
/* The level with its cuts applied and its ids in that order, whatever order its items were made in. */
NsLevel *ns_level_as_reopened(const NsLevel *level);
/* Replaces the file atomically, unless the encoded level is too large to be opened again. */
gboolean ns_level_write_file(const char *path, GBytes *bytes, GError **error);
NsStagedFile *ns_level_stage_file(const char *path, GBytes *bytes, GError **error);
/* Refuses a name under which a level would be taken for a mesh file or an asset. */
gboolean ns_level_check_file_name(const char *path, GError **error);

G_END_DECLS

#endif
