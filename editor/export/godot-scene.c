#include "export/godot-scene.h"

#include <string.h>

const NsGodotDialect ns_godot_4 = {
    .format = 3,
    .root = "Node3D",
    .group = "Node3D",
    .region = "NavigationRegion3D",
    .mesh_key = "navigation_mesh",
    .link = "NavigationLink3D",
    .path = "Path3D",
    .marker = "Marker3D",
    .obstacle = "NavigationObstacle3D",
    .transform = "Transform3D",
    .mesh_instance = "MeshInstance3D",
    .material = "StandardMaterial3D",
    .body = "StaticBody3D",
    .collision = "CollisionShape3D",
    .concave_shape = "ConcavePolygonShape3D",
    .vectors = "PackedVector3Array",
    .reals = "PackedFloat32Array",
    .polygon_start = "PackedInt32Array(",
    .polygon_end = ")",
};
/* Polygons are plain lists, since Godot 3 crashes when it runs out of its 65,536 pooled arrays. */
const NsGodotDialect ns_godot_3 = {
    .format = 2,
    .root = "Navigation",
    .group = "Spatial",
    .region = "NavigationMeshInstance",
    .mesh_key = "navmesh",
    .link = "Position3D",
    .path = "Path",
    .marker = "Position3D",
    .obstacle = "Position3D",
    .transform = "Transform",
    .mesh_instance = "MeshInstance",
    .material = "SpatialMaterial",
    .body = "StaticBody",
    .collision = "CollisionShape",
    .concave_shape = "ConcavePolygonShape",
    .vectors = "PoolVector3Array",
    .reals = "PoolRealArray",
    .polygon_start = "[",
    .polygon_end = "]",
};

/* Godot reads JSON's strings, numbers, lists and objects as its own. Takes over `json`. */
static void write_value(GString *text, const char *before, json_t *json, const char *after)
{
    g_string_append(text, before);
    ns_json_append(text, json);
    g_string_append(text, after);
    json_decref(json);
}

static void append_digits(GString *text, guint64 number, int least_digits)
{
    char digits[24];
    int count = 0;
    for (; number > 0 || count < least_digits; number /= 10)
        digits[sizeof digits - ++count] = (char)('0' + number % 10);
    g_string_append_len(text, digits + sizeof digits - count, count);
}

/* As ns_number_tidy() rounds it. With printf, this would take longer than the bake. */
void ns_godot_write_number(GString *text, double value)
{
    guint64 millionths = (guint64)round(fabs(value) * 1e6), fraction = millionths % 1000000;
    int decimals = 6;
    for (; fraction > 0 && fraction % 10 == 0; fraction /= 10)
        decimals--;
    append_digits(g_string_append(text, value < 0 && millionths > 0 ? "-" : ""), millionths / 1000000, 1);
    if (fraction > 0)
        append_digits(g_string_append_c(text, '.'), fraction, decimals);
}

void ns_godot_write_numbers(GString *text, NavVec3 value)
{
    for (int axis = 0; axis < 3; axis++)
        ns_godot_write_number(g_string_append(text, axis ? ", " : ""), ns_vec3_axis(value, axis));
}

static char *make_path(const char *parent, const char *name)
{
    return g_str_equal(parent, ".") ? g_strdup(name) : g_strconcat(parent, "/", name, NULL);
}

static const char *choose_path(NsGodotScene *scene, const char *parent, const char *name)
{
    g_autofree char *base = g_strstrip(g_utf8_make_valid(name, -1));
    for (char *at = base; *at; at++)
        if (g_ascii_iscntrl(*at) || strchr(".:@/\\\"%", *at))
            *at = '_';
    g_autofree char *plain = make_path(parent, *base ? base : "_");
    guint *last = g_hash_table_lookup(scene->paths, plain);
    char *path = g_strdup(plain);
    while (g_hash_table_contains(scene->paths, path)) {
        g_free(path);
        path = g_strdup_printf("%s %u", plain, ++*last);
    }
    g_hash_table_insert(scene->paths, path, g_memdup2(&(guint){1}, sizeof(guint)));
    return path;
}

static const char *get_last_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

const char *ns_godot_open_node(NsGodotScene *scene, const char *parent, const char *name, const char *type)
{
    if (!g_str_equal(parent, ".") && !g_hash_table_contains(scene->paths, parent))
        ns_godot_open_node(scene, ".", parent, scene->dialect->group);
    const char *path = choose_path(scene, parent, name);
    write_value(scene->nodes, "\n[node name=", json_string(get_last_name(path)), "");
    g_string_append_printf(scene->nodes, " type=\"%s\" parent=\"%s\"]\n", type, parent);
    return path;
}

const char *ns_godot_open_named_node(NsGodotScene *scene, const char *parent, const char *name,
                                     const char *type)
{
    const char *path = ns_godot_open_node(scene, parent, name, type);
    if (!g_str_equal(get_last_name(path), name))
        g_ptr_array_add(scene->renamed, (gpointer)name);
    return path;
}

void ns_godot_write_metadata(NsGodotScene *scene, json_t *json)
{
    if (scene->dialect == &ns_godot_4)
        write_value(scene->nodes, "metadata/navsmith = ", json, "\n");
    else
        write_value(scene->nodes, "__meta__ = {\"navsmith\": ", json, "}\n");
}

static void write_id(const NsGodotScene *scene, GString *text, const char *type, guint number)
{
    if (scene->dialect == &ns_godot_4)
        g_string_append_printf(text, "\"%s_%u\"", type, number);
    else
        g_string_append_printf(text, "%u", number);
}

guint ns_godot_open_resource(NsGodotScene *scene, const char *type)
{
    g_string_append_printf(scene->resources, "\n[sub_resource type=\"%s\" id=", type);
    write_id(scene, scene->resources, type, ++scene->resource_count);
    g_string_append(scene->resources, "]\n");
    return scene->resource_count;
}

void ns_godot_write_reference(const NsGodotScene *scene, GString *text, const char *type, guint number)
{
    write_id(scene, g_string_append(text, "SubResource("), type, number);
    g_string_append(text, ")\n");
}

void ns_godot_write_transform(NsGodotScene *scene, NavVec3 position, NavVec3 rotation)
{
    NsTransform frame = ns_transform_compose(position, rotation, ns_vec3(1, 1, 1));
    g_string_append_printf(scene->nodes, "transform = %s(", scene->dialect->transform);
    for (int row = 0; row < 3; row++) {
        ns_godot_write_numbers(scene->nodes, ns_vec3(frame.m[row][0], frame.m[row][1], frame.m[row][2]));
        g_string_append(scene->nodes, ", ");
    }
    ns_godot_write_numbers(scene->nodes, position);
    g_string_append(scene->nodes, ")\n");
}
