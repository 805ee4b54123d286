/* What a reader has found so far. */
#ifndef NS_IMPORT_CHILD_SCENE_H
#define NS_IMPORT_CHILD_SCENE_H

#include <glib.h>

#include "base/transform.h"
#include "import/child/soup.h"
#include "import/reply.h"

#define NS_SCENE_IDENTITY ((NsTransform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

typedef struct NsScene NsScene;

/* It lasts as long as the process. */
NsScene *ns_scene_new(void);

/* Reads a whole file and lists it as a source of the scene. The first is the mesh file itself. */
GBytes *ns_scene_read_file(NsScene *scene, const char *path);
/* The same bytes as ns_text_decode() gives them. */
char *ns_scene_decode_text(const void *data, gsize size);

/* These two return the new mesh, or NS_MODEL_NONE if it has no triangles. The first welds and cleans the
 * soup; the second takes a run of a soup that is clean already. */
uint32_t ns_scene_add_soup(NsScene *scene, NsSoup *soup);
uint32_t ns_scene_add_triangles(NsScene *scene, const NsSoup *soup, guint first, guint count);
void ns_scene_count_skipped(NsScene *scene, const NsSoup *soup);

/* `name` may be NULL, and need not be valid UTF-8. A node is not hidden by its parent. */
uint32_t ns_scene_add_node(NsScene *scene, const char *name, uint32_t parent, uint32_t mesh,
                           NsTransform local, gboolean is_hidden);
/* What a reader knows of a node besides. Those of a file of meshes get their omissions by conventions.h. */
typedef struct NsNodeMarks {
    NsOmission omission;
    const char *area; /* or NULL */
    gboolean is_concealed;
    guint says_static; /* as in NsReplyNode */
} NsNodeMarks;

void ns_scene_mark(NsScene *scene, uint32_t node, NsNodeMarks marks);
/* The extras navsmith_static and navsmith_area of a node, as text. Either may be NULL. */
void ns_scene_mark_by_extras(NsScene *scene, uint32_t node, const char *is_static, const char *area);
gboolean ns_scene_is_hidden(const NsScene *scene, uint32_t node); /* FALSE for NS_MODEL_NONE */
/* For a file with several scenes, the default first: the nodes added since the last call are one of them. It
 * is dropped if it has no triangles. */
void ns_scene_close(NsScene *scene, const char *name);
const NsTransform *ns_scene_get_world(const NsScene *scene, uint32_t node);
void ns_scene_set_axes(NsScene *scene, NsTransform to_y_up);
void ns_scene_set_format(NsScene *scene, NsFormat format);
void ns_scene_set_samples(NsScene *scene, NsModelSamples samples);
/* Copies it, and returns its index. Its strings may be NULL. */
uint32_t ns_scene_add_item(NsScene *scene, const NsModelItem *item);
/* Only the first few are kept. */
void ns_scene_warn(NsScene *scene, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* read.c: fills the scene from a file of any format, or refuses. */
void ns_scene_read(NsScene *scene, const char *path);
/* Replies and exits. */
G_GNUC_NORETURN void ns_scene_send(NsScene *scene);

/* A reader fills the scene from the bytes of the file at `path`, or refuses. */
void ns_read_obj(NsScene *scene, GBytes *bytes);
void ns_read_gltf(NsScene *scene, GBytes *bytes, const char *path);
void ns_read_map(NsScene *scene, GBytes *bytes);
void ns_read_png(NsScene *scene, GBytes *bytes);
void ns_read_raw(NsScene *scene, GBytes *bytes);
void ns_read_fbx(NsScene *scene, GBytes *bytes); /* takes over `bytes` */

/* fbx-visibility.c: gives an FBX file's visibility properties plain numeric types, in place. No byte moves,
 * as a binary file holds offsets. */
void ns_fbx_retype_visibility(char *data, gsize size, gboolean is_binary);

#endif
