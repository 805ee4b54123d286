/* The `.navproject` file: agent types and areas that levels share. A level keeps a copy of them, by which it
 * follows a renamed area and opens without the project. */
#ifndef NS_FILE_PROJECT_FILE_H
#define NS_FILE_PROJECT_FILE_H

#include "model/level.h"

G_BEGIN_DECLS

#define NS_PROJECT_EXTENSION "navproject"

/* A level with no objects, whose project is `path`. */
NsLevel *ns_project_load(const char *path, GError **error);
GBytes *ns_project_encode(const NsLevel *level);
/* Writes the level's project to `path`. `level_path` may be NULL. */
gboolean ns_project_write(const NsLevel *level, const char *level_path, const char *path, GError **error);
/* Whether both would write the same project file. */
gboolean ns_project_equal(const NsLevel *a, const NsLevel *b);
/* Gives the draft the project's agent types and areas in place of its own. Objects keep their area ids. */
void ns_level_take_project(NsLevel *draft, const NsLevel *project);

G_END_DECLS

#endif
