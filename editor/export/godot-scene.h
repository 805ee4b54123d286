/* Writes the nodes and resources of a Godot text scene, for version 4 or 3. */
#ifndef NS_EXPORT_GODOT_SCENE_H
#define NS_EXPORT_GODOT_SCENE_H

#include "export/engine.h"

G_BEGIN_DECLS

/* What a version of Godot calls things. */
typedef struct NsGodotDialect {
    int format;
    const char *root, *group, *region, *mesh_key, *link, *path, *marker, *obstacle, *transform;
    const char *mesh_instance, *material, *body, *collision, *concave_shape;
    const char *vectors, *reals, *polygon_start, *polygon_end;
} NsGodotDialect;

extern const NsGodotDialect ns_godot_4, ns_godot_3;

typedef struct NsGodotScene {
    const NsLevel *level;
    const NsGodotDialect *dialect;
    const NsCarving *carving;
    GString *resources, *nodes;
    guint resource_count;
    GHashTable *paths; /* of the nodes so far, each with the last number that was put after its name */
    GPtrArray *renamed;
} NsGodotScene;

void ns_godot_write_number(GString *text, double value);
void ns_godot_write_numbers(GString *text, NavVec3 value);

/* `parent` is a node's path, or the name of a node under the root that is made if need be. Gives the new
 * node's path, which lasts as long as the scene. */
const char *ns_godot_open_node(NsGodotScene *scene, const char *parent, const char *name, const char *type);
/* For a name that the user chose, which is added to `renamed` if it must change. */
const char *ns_godot_open_named_node(NsGodotScene *scene, const char *parent, const char *name,
                                     const char *type);
/* These two are of the node that was opened last. This one takes over `json`. */
void ns_godot_write_metadata(NsGodotScene *scene, json_t *json);
void ns_godot_write_transform(NsGodotScene *scene, NavVec3 position, NavVec3 rotation);

/* Starts one in `resources`, and gives its number. */
guint ns_godot_open_resource(NsGodotScene *scene, const char *type);
/* Ends a line with it. */
void ns_godot_write_reference(const NsGodotScene *scene, GString *text, const char *type, guint number);

/* godot-geometry.c */
gboolean ns_godot_write_geometry(NsGodotScene *scene, GCancellable *cancellable, GError **error);

G_END_DECLS

#endif
