/* The `.navlevel` format, which docs/reference/level-format.md describes. Any thread may call these. */
#ifndef NS_FILE_LEVEL_FILE_H
#define NS_FILE_LEVEL_FILE_H

#include <navcore/sim.h>

#include "base/files.h"
#include "model/prefab.h"

G_BEGIN_DECLS

enum {
    NS_LEVEL_VERSION = 1,
    NS_LEVEL_MAX_MB = 64,
    NS_MAX_AGENT_TYPES = NAV_MAX_AGENT_TYPES,
};

typedef struct NsLoadOptions {
    /* A mesh file or a prefab that cannot be read is a warning, and its objects stay empty. Else it is an
     * error. */
    gboolean keep_unread_files;
    GPtrArray *warnings; /* of strings; may be NULL */
    GCancellable *cancellable;
    /* What to take in place of prefabs' files, or NULL: a "level" and the file's "checksum", by URI. */
    struct json_t *unsaved_prefabs;
} NsLoadOptions;

/* Reads a level with its meshes and prefabs, or a mesh file as a level with one static object. `bytes`, which
 * may be NULL, gets a level file's contents, and is left alone for a mesh file. */
NsLevel *ns_level_load(const char *path, const NsLoadOptions *options, GBytes **bytes, GError **error);
/* With what picking and drawing need. `holder` is the path of the level that it is for, or NULL. */
NsPrefab *ns_prefab_load_prepared(const char *path, const char *holder, GCancellable *cancellable,
                                  GError **error);
/* For a level that was only parsed. Its own meshes are left unread. */
gboolean ns_level_load_prefabs(NsLevel *draft, const char *name, const NsLoadOptions *options,
                               GError **error);
char *ns_level_checksum(GBytes *bytes); /* of a file */

/* Reads the text alone, and leaves cuts pending. Messages call it `name`, and relative paths start from
 * `folder`. That is NULL for text that was encoded with none. */
NsLevel *ns_level_parse(const char *text, const char *name, const char *folder, GError **error);

/* With paths relative to `folder`, or absolute if that is NULL. */
GBytes *ns_level_encode(const NsLevel *level, const char *folder);
/* As ns_level_equal(), but what was done to a prefab counts only if it shows in this file, as when an item
 * that is overridden has been renamed. */
gboolean ns_level_encodes_alike(const NsLevel *a, const NsLevel *b);
struct json_t *ns_level_to_json(const NsLevel *level, const char *folder);
/* Replaces the file atomically, unless the encoded level is too large to be opened again. */
gboolean ns_level_write_file(const char *path, GBytes *bytes, GError **error);
NsStagedFile *ns_level_stage_file(const char *path, GBytes *bytes, GError **error);
/* Refuses a name under which a level would be taken for a mesh file or an asset. */
gboolean ns_level_check_file_name(const char *path, GError **error);

G_END_DECLS

#endif
