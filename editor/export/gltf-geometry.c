/* The level's own geometry in a glTF scene, with collision nodes that Unreal and Godot know by their names.
 */
#include "export/glb.h"

#include <glib/gi18n.h>

enum {
    MOST_CONVEX_PARTS = 500
};

/* The file's meshes for one of the greybox's. */
typedef struct Meshes {
    guint drawn;
    GArray *colliding; /* of guint */
    gboolean are_convex;
} Meshes;

typedef struct Geometry {
    const NsExportInput *input;
    NsGlb *glb;
    NsGreybox *greybox;
    json_t *root;
    GHashTable *nodes;     /* by NsObject */
    GHashTable *meshes;    /* Meshes by NsGreyboxMesh */
    GHashTable *materials; /* by colour */
    GPtrArray *concave;    /* the names of those whose collision is */
    gboolean has_collision;
} Geometry;

static void free_meshes(gpointer meshes)
{
    g_array_unref(((Meshes *)meshes)->colliding);
    g_free(meshes);
}

static guint get_material(Geometry *self, guint32 color)
{
    gpointer index;
    if (!g_hash_table_lookup_extended(self->materials, GUINT_TO_POINTER(color), NULL, &index)) {
        g_autofree char *name = g_strdup_printf("Blockout %06x", color);
        index = GUINT_TO_POINTER(ns_glb_add_material(self->glb, name, color, 1));
        g_hash_table_insert(self->materials, GUINT_TO_POINTER(color), index);
    }
    return GPOINTER_TO_UINT(index);
}

/* Unreal takes the convex hull of each collision mesh, which would fill a room or a doorway. */
static const Meshes *get_meshes(Geometry *self, const NsGreyboxMesh *mesh, const NsObject *object)
{
    const char *name = object->name;
    Meshes *meshes = g_hash_table_lookup(self->meshes, mesh);
    if (meshes)
        return meshes;
    meshes = g_new0(Meshes, 1);
    g_hash_table_insert(self->meshes, (gpointer)mesh, meshes);
    meshes->drawn = ns_glb_add_surface(self->glb, name, mesh, get_material(self, mesh->color));
    meshes->colliding = g_array_new(FALSE, FALSE, sizeof(guint));
    if (!self->has_collision || mesh->colliding->len == 0)
        return meshes;
    /* A hill would take a part for nearly every triangle. */
    g_autoptr(GPtrArray) parts = mesh->is_closed && object->shape != NS_SHAPE_HILL
                                     ? ns_list_convex_parts(mesh->colliding, MOST_CONVEX_PARTS)
                                     : NULL;
    meshes->are_convex = parts && parts->len > 0;
    for (guint i = 0; i < (meshes->are_convex ? parts->len : 1); i++) {
        g_autofree char *own = meshes->are_convex ? g_strdup_printf("UCX_%s_%02u", name, i)
                                                  : g_strconcat(name, " collision", NULL);
        guint index = ns_glb_add_mesh(self->glb, own, meshes->are_convex ? parts->pdata[i] : mesh->colliding,
                                      NS_GLB_TRIANGLES, NS_GLB_NO_MATERIAL);
        g_array_append_val(meshes->colliding, index);
    }
    return meshes;
}

static void add_meshes(Geometry *self, json_t *node, const NsObject *object)
{
    const NsGreyboxMesh *mesh = ns_greybox_get_mesh(self->greybox, object);
    if (!mesh)
        return;
    const Meshes *meshes = get_meshes(self, mesh, object);
    ns_glb_set_mesh(node, meshes->drawn);
    /* So that the file bakes as the level did, if it is imported again. */
    json_t *extras = json_object_get(node, "extras");
    if (mesh->colliding->len == 0)
        json_object_set_new(extras, "navsmith_static", json_false());
    else if (object->surface.area != NAV_AREA_WALKABLE)
        json_object_set_new(
            extras, "navsmith_area",
            ns_json_string(ns_level_find_area(self->input->level, object->surface.area)->name));
    for (guint i = 0; i < meshes->colliding->len; i++) {
        g_autofree char *name = meshes->are_convex
                                    ? g_strdup_printf("UCX_%s_%02u-convcolonly", object->name, i)
                                    : g_strconcat(object->name, "-colonly", NULL);
        ns_glb_set_mesh(ns_glb_add_node(self->glb, node, name, NULL),
                        g_array_index(meshes->colliding, guint, i));
    }
    if (meshes->colliding->len > 0 && !meshes->are_convex)
        g_ptr_array_add(self->concave, object->name);
}

/* A file may list an object before its group, so a node is made when it is first needed. */
static json_t *get_node(Geometry *self, const NsObject *object)
{
    if (!object && !self->root)
        self->root = ns_glb_add_node(self->glb, NULL, "Geometry", NULL);
    if (!object)
        return self->root;
    json_t *node = g_hash_table_lookup(self->nodes, object);
    if (node)
        return node;
    const NsLevel *level = self->input->level;
    node = ns_glb_add_node(self->glb, get_node(self, ns_greybox_find_holder(level, object)), object->name,
                           ns_export_describe_item(object, level));
    g_hash_table_insert(self->nodes, (gpointer)object, node);
    NavVec3 position, rotation;
    ns_greybox_get_pose(object, &position, &rotation);
    ns_glb_place_node(node, position, rotation);
    add_meshes(self, node, object);
    return node;
}

gboolean ns_gltf_add_geometry(NsGlb *glb, const NsExportInput *input, GError **error)
{
    g_autoptr(NsGreybox) greybox = ns_greybox_new();
    g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) meshes = g_hash_table_new_full(NULL, NULL, NULL, free_meshes);
    g_autoptr(GHashTable) materials = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) concave = g_ptr_array_new();
    Geometry self = {input,     glb,     greybox,
                     NULL,      nodes,   meshes,
                     materials, concave, ns_export_get_option(input, "collision") != FALSE};
    ns_foreach_object (object, input->level) {
        if (g_cancellable_set_error_if_cancelled(input->options->cancellable, error))
            return FALSE;
        if (ns_greybox_has_node(object))
            get_node(&self, object);
    }
    ns_export_warn_of_names(
        input, _("Unreal needs Use Complex Collision As Simple for these, which have no convex parts"),
        concave);
    return TRUE;
}
