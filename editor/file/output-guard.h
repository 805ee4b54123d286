/* Keeps what Navsmith writes from replacing what it reads. Everything that writes a user's file asks here
 * first. */
#ifndef NS_FILE_OUTPUT_GUARD_H
#define NS_FILE_OUTPUT_GUARD_H

#include "model/level.h"

G_BEGIN_DECLS

typedef enum NsOutputKind {
    NS_OUTPUT_EXPORT,  /* or a trace: may replace no level or project at all */
    NS_OUTPUT_LEVEL,   /* may replace the level's file */
    NS_OUTPUT_PROJECT, /* may replace its project's */
} NsOutputKind;

/* Refuses a `path` that is, by any link or spelling, the level's file, its project, a mesh file or a file
 * that a mesh needs, even a missing one. `level_path` is NULL for an untitled level. */
gboolean ns_guard_output(const char *path, NsOutputKind kind, const NsLevel *level, const char *level_path,
                         GError **error);

G_END_DECLS

#endif
