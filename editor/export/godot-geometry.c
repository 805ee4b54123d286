/* The level's own geometry in a Godot scene: a mesh instance for each object, with a static body. */
#include "export/godot-scene.h"

#include "export/binary.h"
#include "export/greybox.h"

/* Godot's ARRAY_FORMAT_VERTEX, NORMAL, TANGENT, TEX_UV and INDEX, in the layout that it has had since 4.2. */
#define VERSION_4_FORMAT (G_GUINT64_CONSTANT(1) << 35 | 1 << 12 | 1 << 4 | 7)

/* The numbers of the resources of one of the greybox's meshes. 0 for none. */
typedef struct Resources {
    guint mesh, shape;
} Resources;

typedef struct Geometry {
    NsGodotScene *scene;
    NsGreybox *greybox;
    GHashTable *paths;     /* of the nodes, by NsObject */
    GHashTable *materials; /* their numbers, by colour */
    GArray *resources;     /* by the mesh's number */
} Geometry;

static guint get_material(Geometry *self, guint32 color)
{
    NsGodotScene *scene = self->scene;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->materials, GUINT_TO_POINTER(color)));
    if (number)
        return number;
    number = ns_godot_open_resource(scene, scene->dialect->material);
    g_hash_table_insert(self->materials, GUINT_TO_POINTER(color), GUINT_TO_POINTER(number));
    g_string_append(scene->resources, "albedo_color = Color(");
    ns_godot_write_numbers(scene->resources,
                           ns_vec3_scale(ns_vec3(color >> 16, color >> 8 & 0xff, color & 0xff), 1.0 / 255));
    g_string_append(scene->resources, ", 1)\n");
    return number;
}

/* Godot's front faces are clockwise. */
static guint flip_corner(guint index)
{
    return index - index % 3 + (2 - index % 3);
}

/* A tangent keeps its sign, which is always positive here, in the upper half of the second number. */
static void put_octahedral(GString *bytes, NavVec3 direction, gboolean is_tangent)
{
    NavVec3 n = ns_vec3_scale(direction, 1 / (fabs(direction.x) + fabs(direction.y) + fabs(direction.z)));
    double x = n.z >= 0 ? n.x : (1 - fabs(n.y)) * (n.x >= 0 ? 1 : -1);
    double y = n.z >= 0 ? n.y : (1 - fabs(n.x)) * (n.y >= 0 ? 1 : -1);
    y = (y + 1) / 2;
    ns_put_u16(bytes, (guint)round((x + 1) / 2 * 0xffff));
    ns_put_u16(bytes, (guint)round((is_tangent ? (fmax(y, 1.0 / 0x7fff) + 1) / 2 : y) * 0xffff));
}

static void write_bytes(GString *text, const char *key, const GString *bytes)
{
    g_string_append_printf(text, "\"%s\": PackedByteArray(", key);
    for (gsize i = 0; i < bytes->len; i++)
        ns_godot_write_number(g_string_append(text, i ? "," : ""), (guchar)bytes->str[i]);
    g_string_append(text, "),\n");
}

static void write_surface_4(GString *text, const NsGreyboxMesh *mesh)
{
    g_autoptr(GString) vertices = g_string_new(NULL);
    g_autoptr(GString) frames = g_string_new(NULL);
    g_autoptr(GString) uvs = g_string_new(NULL);
    g_autoptr(GString) indices = g_string_new(NULL);
    NavBounds bounds = ns_bounds_empty();
    for (guint i = 0; i < mesh->vertices->len; i++) {
        const NsGreyboxVertex *vertex = &g_array_index(mesh->vertices, NsGreyboxVertex, i);
        bounds = ns_bounds_add(bounds, vertex->position);
        ns_put_vec3(vertices, vertex->position);
        put_octahedral(frames, vertex->normal, FALSE);
        put_octahedral(frames, ns_greybox_get_tangent(vertex->normal), TRUE);
        ns_put_f32(uvs, vertex->u);
        ns_put_f32(uvs, vertex->v);
    }
    ns_put_bytes(vertices, frames);
    for (guint i = 0; i < mesh->indices->len; i++)
        (mesh->vertices->len <= 1 << 16 ? ns_put_u16 : ns_put_u32)(
            indices, g_array_index(mesh->indices, guint32, flip_corner(i)));
    ns_godot_write_numbers(g_string_append(text, "_surfaces = [{\n\"aabb\": AABB("), bounds.min);
    ns_godot_write_numbers(g_string_append(text, ", "), ns_bounds_size(bounds));
    g_string_append_printf(text,
                           "),\n\"format\": %" G_GUINT64_FORMAT
                           ",\n\"primitive\": 3,\n\"vertex_count\": %u,\n\"index_count\": %u,\n",
                           VERSION_4_FORMAT, mesh->vertices->len, mesh->indices->len);
    write_bytes(text, "vertex_data", vertices);
    write_bytes(text, "attribute_data", uvs);
    write_bytes(text, "index_data", indices);
}

static void write_surface_3(GString *text, const NsGreyboxMesh *mesh)
{
    const NsGreyboxVertex *vertices = (const NsGreyboxVertex *)mesh->vertices->data;
    g_string_append(
        text, "surfaces/0 = {\n\"primitive\": 4,\n\"morph_arrays\": [],\n\"arrays\": [PoolVector3Array(");
    for (guint i = 0; i < mesh->vertices->len; i++)
        ns_godot_write_numbers(g_string_append(text, i ? ", " : ""), vertices[i].position);
    g_string_append(text, "), PoolVector3Array(");
    for (guint i = 0; i < mesh->vertices->len; i++)
        ns_godot_write_numbers(g_string_append(text, i ? ", " : ""), vertices[i].normal);
    g_string_append(text, "), null, null, PoolVector2Array(");
    for (guint i = 0; i < mesh->vertices->len; i++) {
        ns_godot_write_number(g_string_append(text, i ? ", " : ""), vertices[i].u);
        ns_godot_write_number(g_string_append(text, ", "), vertices[i].v);
    }
    g_string_append(text, "), null, null, null, PoolIntArray(");
    for (guint i = 0; i < mesh->indices->len; i++)
        ns_godot_write_number(g_string_append(text, i ? ", " : ""),
                              g_array_index(mesh->indices, guint32, flip_corner(i)));
    g_string_append(text, ")],\n");
}

static Resources write_resources(Geometry *self, const NsGreyboxMesh *mesh)
{
    NsGodotScene *scene = self->scene;
    gboolean is_old = scene->dialect == &ns_godot_3;
    guint material = get_material(self, mesh->color);
    Resources made = {ns_godot_open_resource(scene, "ArrayMesh"), 0};
    (is_old ? write_surface_3 : write_surface_4)(scene->resources, mesh);
    ns_godot_write_reference(scene, g_string_append(scene->resources, "\"material\": "),
                             scene->dialect->material, material);
    g_string_append(scene->resources, is_old ? "}\n" : "}]\n");
    if (mesh->colliding->len == 0)
        return made;
    made.shape = ns_godot_open_resource(scene, scene->dialect->concave_shape);
    g_string_append_printf(scene->resources, "data = %s(", scene->dialect->vectors);
    for (guint i = 0; i < mesh->colliding->len; i++)
        ns_godot_write_numbers(g_string_append(scene->resources, i ? ", " : ""),
                               g_array_index(mesh->colliding, NavVec3, flip_corner(i)));
    g_string_append(scene->resources, ")\n");
    return made;
}

static void write_mesh(Geometry *self, const char *path, const NsGreyboxMesh *mesh)
{
    NsGodotScene *scene = self->scene;
    g_array_set_size(self->resources, MAX(self->resources->len, mesh->number + 1));
    Resources *resources = &g_array_index(self->resources, Resources, mesh->number);
    if (!resources->mesh)
        *resources = write_resources(self, mesh);
    ns_godot_write_reference(scene, g_string_append(scene->nodes, "mesh = "), "ArrayMesh", resources->mesh);
    if (!resources->shape)
        return;
    const char *body = ns_godot_open_node(scene, path, "Body", scene->dialect->body);
    ns_godot_open_node(scene, body, "Shape", scene->dialect->collision);
    ns_godot_write_reference(scene, g_string_append(scene->nodes, "shape = "), scene->dialect->concave_shape,
                             resources->shape);
}

/* A file may list an object before its group, so a node is made when it is first needed. */
static const char *get_path(Geometry *self, const NsObject *object)
{
    NsGodotScene *scene = self->scene;
    const char *path = object ? g_hash_table_lookup(self->paths, object) : "Geometry";
    if (path)
        return path;
    const NsObject *holder = ns_greybox_find_holder(scene->level, object);
    const char *parent = get_path(self, holder), *name = object->name;
    const NsGreyboxMesh *mesh = ns_greybox_get_mesh(self->greybox, object);
    /* The node's path says which copy a member is of. */
    if (strrchr(name, '/') && object->origin)
        name = strrchr(name, '/') + 1;
    path = ns_godot_open_named_node(scene, parent, name,
                                    mesh ? scene->dialect->mesh_instance : scene->dialect->group);
    g_hash_table_insert(self->paths, (gpointer)object, (gpointer)path);
    NavVec3 position, rotation;
    ns_greybox_get_pose(object, &position, &rotation);
    ns_godot_write_transform(scene, position, rotation);
    ns_godot_write_metadata(scene, ns_export_describe_item(object, scene->level));
    if (mesh)
        write_mesh(self, path, mesh);
    return path;
}

gboolean ns_godot_write_geometry(NsGodotScene *scene, GCancellable *cancellable, GError **error)
{
    g_autoptr(NsGreybox) greybox = ns_greybox_new();
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) materials = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) resources = g_array_new(FALSE, TRUE, sizeof(Resources));
    Geometry self = {scene, greybox, paths, materials, resources};
    ns_foreach_object (object, scene->level) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        if (ns_greybox_has_node(object))
            get_path(&self, object);
    }
    return TRUE;
}
