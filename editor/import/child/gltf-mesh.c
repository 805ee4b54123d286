/* A glTF mesh's primitives, posed as the file shows them and joined into one mesh. */
#include "import/child/draco.h"
#include "import/child/gltf.h"

typedef enum Mode {
    MODE_TRIANGLES = 4, /* the lower ones are points and lines */
    MODE_STRIP = 5,
    MODE_FAN = 6,
} Mode;

typedef struct Primitive {
    NsGltf *gltf;
    const json_t *json;
    const json_t *attributes;
    const json_t *draco_ids;
    NsDracoMesh *draco; /* NULL if it is not compressed */
} Primitive;

static NsGltfValues read_attribute(const Primitive *primitive, const char *name, guint width)
{
    const json_t *accessor = json_object_get(primitive->attributes, name);
    if (!primitive->draco || !json_object_get(primitive->draco_ids, name))
        return ns_gltf_read_accessor(primitive->gltf, accessor, width);
    NsGltfValues result;
    result.values = ns_draco_mesh_read_attribute(
        primitive->draco, ns_gltf_require_size(primitive->draco_ids, name), width, &result.count);
    ns_gltf_normalize(ns_gltf_get_item(primitive->gltf, "accessors", accessor), result.values,
                      (gsize)result.count * width);
    return result;
}

static NavVec3 get_vector(const double *values, gsize index)
{
    return ns_vec3(values[3 * index], values[3 * index + 1], values[3 * index + 2]);
}

static void apply_morphs(const Primitive *primitive, const json_t *weights, NavVec3 *positions,
                         uint32_t count)
{
    const json_t *targets = ns_gltf_get_array(primitive->json, "targets");
    for (gsize target = 0; target < json_array_size(targets); target++) {
        double weight = json_number_value(json_array_get(weights, target));
        const json_t *accessor = json_object_get(json_array_get(targets, target), "POSITION");
        if (weight == 0 || !accessor)
            continue;
        g_autofree double *offsets = ns_gltf_read_matching(primitive->gltf, accessor, 3, count);
        for (uint32_t i = 0; i < count; i++)
            positions[i] = ns_vec3_add(positions[i], ns_vec3_scale(get_vector(offsets, i), weight));
    }
}

/* Adds the pull of one set of four joints to `posed`. FALSE if the primitive has no such set. */
static gboolean add_joint_set(const Primitive *primitive, const NsGltfPose *pose, guint set,
                              const NavVec3 *positions, NavVec3 *posed, uint32_t count)
{
    g_autofree char *joints_name = g_strdup_printf("JOINTS_%u", set);
    g_autofree char *weights_name = g_strdup_printf("WEIGHTS_%u", set);
    if (!json_object_get(primitive->attributes, joints_name))
        return FALSE;
    NsGltfValues joints = read_attribute(primitive, joints_name, 4);
    NsGltfValues weights = read_attribute(primitive, weights_name, 4);
    if (joints.count != count || weights.count != count)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "a skinned mesh lacks joints or weights for some vertices");
    for (gsize i = 0; i < 4 * (gsize)count; i++) {
        if (weights.values[i] == 0)
            continue;
        if (!(joints.values[i] >= 0 && joints.values[i] < (double)pose->joint_count))
            ns_refuse(NS_IMPORT_ERROR_INVALID, "a skinned mesh uses a joint that its skin lacks");
        NavVec3 pulled = ns_transform_point(&pose->joints[(gsize)joints.values[i]], positions[i / 4]);
        posed[i / 4] = ns_vec3_add(posed[i / 4], ns_vec3_scale(pulled, weights.values[i]));
    }
    g_free(joints.values);
    g_free(weights.values);
    return TRUE;
}

static void apply_skin(const Primitive *primitive, const NsGltfPose *pose, NavVec3 *positions, uint32_t count)
{
    g_autofree NavVec3 *posed = g_new0(NavVec3, count);
    guint sets = 0;
    while (add_joint_set(primitive, pose, sets, positions, posed, count))
        sets++;
    for (uint32_t i = 0; sets > 0 && i < count; i++)
        positions[i] = posed[i];
}

static void add_vertices(const Primitive *primitive, const NsGltfPose *pose, NsSoup *soup)
{
    NsGltfValues source = read_attribute(primitive, "POSITION", 3);
    if (source.count == 0)
        return;
    guint first = soup->positions->len;
    for (uint32_t i = 0; i < source.count; i++) {
        NavVec3 position = get_vector(source.values, i);
        g_array_append_val(soup->positions, position);
    }
    g_free(source.values);
    NavVec3 *positions = &g_array_index(soup->positions, NavVec3, first);
    apply_morphs(primitive, pose->morph_weights, positions, source.count);
    if (pose->joints)
        apply_skin(primitive, pose, positions, source.count);
}

/* The values are NULL if the vertices are simply taken in order. */
static NsGltfValues read_indices(const Primitive *primitive, uint32_t vertex_count)
{
    NsGltfValues indices = {NULL, vertex_count};
    const json_t *accessor = json_object_get(primitive->json, "indices");
    if (primitive->draco)
        indices.values = ns_draco_mesh_read_indices(primitive->draco, &indices.count);
    else if (accessor)
        indices = ns_gltf_read_accessor(primitive->gltf, accessor, 1);
    for (uint32_t i = 0; indices.values && i < indices.count; i++) {
        if (!(indices.values[i] >= 0 && indices.values[i] < vertex_count))
            ns_refuse(NS_IMPORT_ERROR_INVALID, "a triangle uses vertex %.0f of a primitive that has %u",
                      indices.values[i], vertex_count);
    }
    return indices;
}

/* NULL if it has none. A dangling material is no reason to refuse the file. */
static const json_t *get_material(const Primitive *primitive)
{
    const json_t *index = json_object_get(primitive->json, "material");
    const json_t *materials = json_object_get(primitive->gltf->root, "materials");
    double position = json_is_number(index) ? json_number_value(index) : -1;
    if (position < 0 || position >= (double)json_array_size(materials))
        return NULL;
    return json_array_get(materials, (gsize)position);
}

static void add_triangles(const Primitive *primitive, Mode mode, uint32_t first_vertex, NsSoup *soup)
{
    NsGltfValues indices = read_indices(primitive, soup->positions->len - first_vertex);
    if (mode == MODE_TRIANGLES && indices.count % 3 != 0)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "a list of triangles has %u corners", indices.count);
    const json_t *settings = get_material(primitive);
    GQuark material = settings ? g_quark_from_string(ns_gltf_get_string(settings, "name")) : 0;
    soup->adds_double_sided = json_is_true(json_object_get(settings, "doubleSided"));
    for (gsize i = 0; i + 2 < indices.count; i += mode == MODE_TRIANGLES ? 3 : 1) {
        gsize flip = mode == MODE_STRIP ? i % 2 : 0;
        gsize places[3] = {mode == MODE_FAN ? 0 : i, i + 1 + flip, i + 2 - flip};
        uint32_t corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = first_vertex + (indices.values ? (uint32_t)indices.values[places[k]] : places[k]);
        /* Strips are joined by repeating an index, which is no fault to count. */
        if (mode != MODE_STRIP ||
            (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]))
            ns_soup_add_face(soup, corners, 3, material, 0);
    }
    g_free(indices.values);
}

static void add_primitive(NsGltf *gltf, const json_t *json, const NsGltfPose *pose, NsSoup *soup)
{
    uint32_t mode = ns_gltf_get_size(json, "mode", MODE_TRIANGLES);
    if (mode > MODE_FAN)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "%u is not a glTF primitive mode", mode);
    const json_t *attributes = json_object_get(json, "attributes");
    if (!json_is_object(attributes))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "a primitive has no \"attributes\"");
    if (mode < MODE_TRIANGLES || !json_object_get(attributes, "POSITION"))
        return;

    const json_t *compression = ns_gltf_get_extension(json, "KHR_draco_mesh_compression");
    g_autoptr(NsDracoMesh) draco =
        compression ? ns_draco_mesh_decode(ns_gltf_get_view(gltf, json_object_get(compression, "bufferView")))
                    : NULL;
    Primitive primitive = {gltf, json, attributes, json_object_get(compression, "attributes"), draco};
    uint32_t first_vertex = soup->positions->len;
    add_vertices(&primitive, pose, soup);
    add_triangles(&primitive, draco ? MODE_TRIANGLES : mode, first_vertex, soup);
}

uint32_t ns_gltf_add_mesh(NsGltf *gltf, const json_t *mesh, const NsGltfPose *pose)
{
    NsGltfPose full_pose = *pose;
    if (!full_pose.morph_weights)
        full_pose.morph_weights = ns_gltf_get_array(mesh, "weights");
    const json_t *primitives = ns_gltf_get_array(mesh, "primitives");
    if (!primitives)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "a mesh has no \"primitives\"");
    g_autoptr(NsSoup) soup = ns_soup_new();
    for (gsize i = 0; i < json_array_size(primitives); i++)
        add_primitive(gltf, json_array_get(primitives, i), &full_pose, soup);
    return ns_scene_add_soup(gltf->scene, soup);
}
