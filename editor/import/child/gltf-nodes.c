/* The node trees of a glTF file's scenes. */
#include "import/child/gltf.h"

typedef struct Visit {
    uint32_t node;   /* in the file */
    uint32_t parent; /* in the scene */
} Visit;

typedef struct Walk {
    NsGltf *gltf;
    const json_t *nodes;
    GArray *pending;    /* Visit. A stack, since a tree may be deeper than the call stack allows */
    GHashTable *placed; /* a node's JSON → the scene's node */
    GHashTable *meshes; /* a mesh's JSON → the scene's mesh */
    GPtrArray *skinned; /* nodes that wait for their joints to be placed */
} Walk;

/* `turn` is a quaternion, x y z w, whose length does not matter. */
static NsTransform compose(const double move[3], const double turn[4], const double scale[3])
{
    double x = turn[0], y = turn[1], z = turn[2], w = turn[3];
    double norm = x * x + y * y + z * z + w * w;
    double s = norm == 0 ? 0 : 2 / norm;
    NsTransform result = {{
        {1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), move[0]},
        {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), move[1]},
        {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), move[2]},
    }};
    for (int i = 0; i < 9; i++)
        result.m[i / 3][i % 3] *= scale[i % 3];
    return result;
}

static NsTransform from_columns(const double columns[16])
{
    NsTransform result;
    for (int i = 0; i < 12; i++)
        result.m[i % 3][i / 3] = columns[i / 3 * 4 + i % 3];
    return result;
}

static NsTransform read_transform(const json_t *node)
{
    double columns[16];
    if (ns_gltf_get_numbers(node, "matrix", columns, 16))
        return from_columns(columns);
    double move[3] = {0, 0, 0}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    ns_gltf_get_numbers(node, "translation", move, 3);
    ns_gltf_get_numbers(node, "rotation", turn, 4);
    ns_gltf_get_numbers(node, "scale", scale, 3);
    return compose(move, turn, scale);
}

static const char *get_name(const Walk *walk, const json_t *node)
{
    const char *name = ns_gltf_get_string(node, "name");
    const json_t *mesh = json_object_get(node, "mesh");
    return *name || !mesh ? name : ns_gltf_get_string(ns_gltf_get_item(walk->gltf, "meshes", mesh), "name");
}

static uint32_t get_mesh(Walk *walk, const json_t *node)
{
    json_t *mesh = ns_gltf_get_item(walk->gltf, "meshes", json_object_get(node, "mesh"));
    NsGltfPose pose = {.morph_weights = ns_gltf_get_array(node, "weights")};
    if (pose.morph_weights)
        return ns_gltf_add_mesh(walk->gltf, mesh, &pose);
    gpointer index;
    if (!g_hash_table_lookup_extended(walk->meshes, mesh, NULL, &index)) {
        index = GUINT_TO_POINTER(ns_gltf_add_mesh(walk->gltf, mesh, &pose));
        g_hash_table_insert(walk->meshes, mesh, index);
    }
    return GPOINTER_TO_UINT(index);
}

/* Each instance becomes an unnamed child. */
static void add_instances(Walk *walk, json_t *attributes, uint32_t parent, uint32_t mesh)
{
    static const struct {
        const char *name;
        guint width;
        double fallback[4];
    } kinds[] = {{"TRANSLATION", 3, {0, 0, 0}}, {"ROTATION", 4, {0, 0, 0, 1}}, {"SCALE", 3, {1, 1, 1}}};
    NsGltf *gltf = walk->gltf;
    const json_t *any = json_object_iter_value(json_object_iter(attributes));
    uint32_t count = ns_gltf_require_size(ns_gltf_get_item(gltf, "accessors", any), "count");
    double *values[3];
    for (int k = 0; k < 3; k++) {
        const json_t *accessor = json_object_get(attributes, kinds[k].name);
        values[k] = accessor ? ns_gltf_read_matching(gltf, accessor, kinds[k].width, count) : NULL;
    }
    gboolean is_hidden = ns_scene_is_hidden(gltf->scene, parent);
    for (gsize i = 0; i < count; i++) {
        const double *parts[3];
        for (int k = 0; k < 3; k++)
            parts[k] = values[k] ? &values[k][i * kinds[k].width] : kinds[k].fallback;

        ns_scene_add_node(gltf->scene, NULL, parent, mesh, compose(parts[0], parts[1], parts[2]), is_hidden);
    }
    for (int k = 0; k < 3; k++)
        g_free(values[k]);
}

static void push_nodes(Walk *walk, const json_t *indices, uint32_t parent)
{
    for (gsize i = json_array_size(indices); i-- > 0;) {
        Visit visit = {ns_gltf_get_index(walk->gltf, "nodes", json_array_get(indices, i)), parent};
        g_array_append_val(walk->pending, visit);
    }
}

static gboolean hides_itself(const json_t *node)
{
    const json_t *visible = json_object_get(ns_gltf_get_extension(node, "KHR_node_visibility"), "visible");
    if (visible && !json_is_boolean(visible))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "\"visible\" must be true or false");
    return json_is_false(visible);
}

static void read_extras(NsScene *scene, uint32_t placed, const json_t *node)
{
    const json_t *extras = json_object_get(node, "extras"),
                 *value = json_object_get(extras, "navsmith_static");
    const char *is_static = json_string_value(value);
    if (json_is_boolean(value) || json_is_number(value))
        is_static = json_is_true(value) || json_number_value(value) != 0 ? "true" : "false";
    ns_scene_mark_by_extras(scene, placed, is_static,
                            json_string_value(json_object_get(extras, "navsmith_area")));
}

static void visit_node(Walk *walk, Visit visit)
{
    json_t *node = json_array_get(walk->nodes, visit.node);
    if (g_hash_table_contains(walk->placed, node))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "nodes[%u] is its own ancestor or has two parents", visit.node);
    uint32_t mesh = NS_MODEL_NONE;
    if (json_object_get(node, "mesh") && json_object_get(node, "skin"))
        g_ptr_array_add(walk->skinned, node);
    else if (json_object_get(node, "mesh"))
        mesh = get_mesh(walk, node);

    json_t *instances = json_object_get(ns_gltf_get_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    uint32_t placed = ns_scene_add_node(
        walk->gltf->scene, get_name(walk, node), visit.parent, instances ? NS_MODEL_NONE : mesh,
        read_transform(node), hides_itself(node) || ns_scene_is_hidden(walk->gltf->scene, visit.parent));
    read_extras(walk->gltf->scene, placed, node);
    g_hash_table_insert(walk->placed, node, GUINT_TO_POINTER(placed));
    if (instances && mesh != NS_MODEL_NONE)
        add_instances(walk, instances, placed, mesh);
    push_nodes(walk, ns_gltf_get_array(node, "children"), placed);
}

/* A skin puts its mesh in the world whatever its node's transform, so the mesh gets a root of its own. */
static void add_skinned(Walk *walk, const json_t *node)
{
    NsGltf *gltf = walk->gltf;
    const json_t *skin = ns_gltf_get_item(gltf, "skins", json_object_get(node, "skin"));
    const json_t *joints = ns_gltf_get_array(skin, "joints");
    const json_t *accessor = json_object_get(skin, "inverseBindMatrices");
    NsGltfValues binds = accessor ? ns_gltf_read_accessor(gltf, accessor, 16) : (NsGltfValues){0};
    gsize count = json_array_size(joints);
    if (count == 0 || (accessor && binds.count < count))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "a skin lacks joints or their inverseBindMatrices");

    g_autofree NsTransform *transforms = g_new(NsTransform, count);
    for (gsize i = 0; i < count; i++) {
        gpointer joint;
        if (!g_hash_table_lookup_extended(
                walk->placed, ns_gltf_get_item(gltf, "nodes", json_array_get(joints, i)), NULL, &joint))
            ns_refuse(NS_IMPORT_ERROR_INVALID, "a skin has a joint that is not in the scene");
        NsTransform bind = accessor ? from_columns(&binds.values[16 * i]) : NS_SCENE_IDENTITY;
        transforms[i] =
            ns_transform_multiply(ns_scene_get_world(gltf->scene, GPOINTER_TO_UINT(joint)), &bind);
    }
    g_free(binds.values);
    NsGltfPose pose = {ns_gltf_get_array(node, "weights"), transforms, count};
    uint32_t mesh =
        ns_gltf_add_mesh(gltf, ns_gltf_get_item(gltf, "meshes", json_object_get(node, "mesh")), &pose);
    uint32_t placed = GPOINTER_TO_UINT(g_hash_table_lookup(walk->placed, node));
    uint32_t root = ns_scene_add_node(gltf->scene, get_name(walk, node), NS_MODEL_NONE, mesh,
                                      NS_SCENE_IDENTITY, ns_scene_is_hidden(gltf->scene, placed));
    read_extras(gltf->scene, root, node);
}

/* For a file without scenes. */
static void push_parentless(Walk *walk)
{
    gsize count = json_array_size(walk->nodes);
    g_autofree gboolean *is_child = g_new0(gboolean, count);
    for (gsize i = 0; i < count; i++) {
        const json_t *children = ns_gltf_get_array(json_array_get(walk->nodes, i), "children");
        for (gsize k = 0; k < json_array_size(children); k++)
            is_child[ns_gltf_get_index(walk->gltf, "nodes", json_array_get(children, k))] = TRUE;
    }
    for (gsize i = count; i-- > 0;) {
        Visit visit = {i, NS_MODEL_NONE};
        if (!is_child[i])
            g_array_append_val(walk->pending, visit);
    }
}

static void add_pending(Walk *walk)
{
    while (walk->pending->len > 0) {
        Visit visit = g_array_index(walk->pending, Visit, walk->pending->len - 1);
        g_array_set_size(walk->pending, walk->pending->len - 1);
        visit_node(walk, visit);
    }
    for (guint i = 0; i < walk->skinned->len; i++)
        add_skinned(walk, g_ptr_array_index(walk->skinned, i));
}

static void add_scene(Walk *walk, const json_t *scenes, gsize index)
{
    const json_t *scene = json_array_get(scenes, index);
    /* Scenes may share nodes. */
    g_hash_table_remove_all(walk->placed);
    g_ptr_array_set_size(walk->skinned, 0);
    push_nodes(walk, ns_gltf_get_array(scene, "nodes"), NS_MODEL_NONE);
    add_pending(walk);
    const char *name = ns_gltf_get_string(scene, "name");
    g_autofree char *numbered = g_strdup_printf("Scene %zu", index + 1);
    ns_scene_close(walk->gltf->scene, *name ? name : numbered);
}

void ns_gltf_add_nodes(NsGltf *gltf)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Visit));
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) meshes = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) skinned = g_ptr_array_new();
    Walk walk = {gltf, ns_gltf_get_array(gltf->root, "nodes"), pending, placed, meshes, skinned};

    const json_t *scenes = ns_gltf_get_array(gltf->root, "scenes");
    const json_t *chosen = json_object_get(gltf->root, "scene");
    gsize first = chosen ? ns_gltf_get_index(gltf, "scenes", chosen) : 0;
    if (json_array_size(scenes) == 0) {
        push_parentless(&walk);
        add_pending(&walk);
        return;
    }
    add_scene(&walk, scenes, first);
    for (gsize i = 0; i < json_array_size(scenes); i++)
        if (i != first)
            add_scene(&walk, scenes, i);
}
