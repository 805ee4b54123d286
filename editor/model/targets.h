/* The files that a level is exported to. */
#ifndef NS_MODEL_TARGETS_H
#define NS_MODEL_TARGETS_H

#include <glib.h>

G_BEGIN_DECLS

typedef struct NsLevel NsLevel;

enum {
    NS_MAX_TARGETS = 64
};

typedef struct NsTarget {
    const char *path;       /* absolute, in a level; its extension gives the format */
    guint agent_type;       /* for a format that holds one mesh */
    struct json_t *options; /* values of the format's options by their keys, never changed; or NULL */
    struct json_t *source;  /* the keys that this version ignores, or NULL */
    gboolean may_overwrite; /* the user has agreed to replace a file that is not ours; never so in a level */
} NsTarget;

/* These are good until the level's targets change. */
guint ns_level_get_target_count(const NsLevel *level);
const NsTarget *ns_level_get_target(const NsLevel *level, guint index);
/* The count, if no target has that path. */
guint ns_level_find_target(const NsLevel *level, const char *path);
/* Whether a target is that file, by whatever name. */
gboolean ns_level_exports_to(const NsLevel *level, const char *path);
gboolean ns_level_targets_equal(const NsLevel *a, const NsLevel *b);

/* Copies `target` over the one at `index`, or to the end if that is the count. NULL removes the one. */
void ns_level_put_target(NsLevel *draft, guint index, const NsTarget *target);

G_END_DECLS

#endif
