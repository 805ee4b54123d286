#include "import/child/scene.h"

#include <errno.h>
#include <string.h>

#include "base/files.h"
#include "base/transform.h"
#include "import/child/conventions.h"
#include "import/child/output.h"
#include "import/reply.h"
#include "platform/platform.h"

enum {
    MAX_NODES = 1000000,
    MAX_FILE_MB = 2000,
    MAX_WARNINGS = 20,
    MAX_ITEMS = 100000,
};

typedef struct Mesh {
    GArray *parts;     /* NsReplyPart */
    GArray *positions; /* NavVec3 */
    uint32_t *indices;
    uint32_t triangle_count;
} Mesh;

struct NsScene {
    NsTransform to_y_up;
    NsFormat format;
    NsModelSamples samples;
    GArray *warnings;  /* uint32_t */
    GByteArray *items; /* as the reply has them */
    uint32_t item_count;
    GHashTable *areas; /* the offsets of their names */
    uint64_t skipped_count;
    uint64_t not_finite_count;
    gboolean has_triangles; /* in the nodes from `first_node` on */
    uint32_t first_node;    /* of the scene that has not ended */
    GArray *scenes;         /* NsReplyScene */
    GHashTable *scene_names;
    GByteArray *text;
    GHashTable *offsets; /* string → where it is in `text` */
    GArray *files;       /* uint32_t */
    GArray *nodes;       /* NsReplyNode */
    GArray *worlds;      /* NsTransform, one for each node */
    GArray *meshes;      /* Mesh */
    GArray *renumbering; /* uint32_t: a soup's vertex → the new mesh's plus one. All zero between meshes */
};

NsScene *ns_scene_new(void)
{
    NsScene *scene = g_new0(NsScene, 1);
    scene->to_y_up = NS_SCENE_IDENTITY;
    scene->warnings = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    scene->items = g_byte_array_new();
    scene->areas = g_hash_table_new(NULL, NULL);
    scene->text = g_byte_array_new();
    scene->offsets = g_hash_table_new(g_str_hash, g_str_equal);
    scene->scenes = g_array_new(FALSE, FALSE, sizeof(NsReplyScene));
    scene->scene_names = g_hash_table_new(g_str_hash, g_str_equal);
    scene->files = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    scene->nodes = g_array_new(FALSE, FALSE, sizeof(NsReplyNode));
    scene->worlds = g_array_new(FALSE, FALSE, sizeof(NsTransform));
    scene->meshes = g_array_new(FALSE, FALSE, sizeof(Mesh));
    scene->renumbering = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    return scene;
}

static uint32_t add_string(NsScene *scene, const char *string)
{
    gpointer known;
    if (g_hash_table_lookup_extended(scene->offsets, string, NULL, &known))
        return GPOINTER_TO_UINT(known);
    uint32_t offset = scene->text->len;
    g_byte_array_append(scene->text, (const guint8 *)string, strlen(string) + 1);
    g_hash_table_insert(scene->offsets, g_strdup(string), GUINT_TO_POINTER(offset));
    return offset;
}

static uint32_t add_name(NsScene *scene, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name ? name : "", -1);
    return add_string(scene, valid);
}

GBytes *ns_scene_read_file(NsScene *scene, const char *path)
{
    g_autofree char *subject =
        scene->files->len == 0 ? g_strdup("the file") : g_strdup_printf("it needs %s, which", path);
    NsFileStatus status;
    int cause = ns_os_get_status(path, &status) == 0 ? 0 : errno;
    if (cause == ENOENT || cause == ENOTDIR)
        ns_refuse(NS_IMPORT_ERROR_NOT_FOUND, "%s does not exist", subject);
    if (cause == 0 && status.kind != NS_FILE_REGULAR)
        ns_refuse(NS_IMPORT_ERROR_UNREADABLE, "%s is %s", subject,
                  status.kind == NS_FILE_FOLDER ? "a folder" : "not a regular file");

    /* Not mapped, since a modelling program may be rewriting it. */
    GBytes *bytes = NULL;
    cause = cause != 0 ? cause : ns_file_read_bytes(path, MAX_FILE_MB, &bytes);
    if (cause == ENOMEM)
        ns_refuse_no_memory();
    if (cause == EFBIG)
        ns_refuse(NS_IMPORT_ERROR_LIMIT, "%s is larger than the limit of %d MB", subject, MAX_FILE_MB);
    if (cause != 0)
        ns_refuse(NS_IMPORT_ERROR_UNREADABLE, "%s cannot be read: %s", subject,
                  ns_file_describe_cause(cause));
    if (g_str_has_prefix(g_bytes_get_data(bytes, NULL), "version https://git-lfs."))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "%s is only a Git LFS pointer; run \"git lfs pull\"", subject);

    /* Left as it is spelt: after a symbolic link, ".." cannot be resolved by looking at the text. */
    g_autofree char *folder = g_path_is_absolute(path) ? g_strdup("") : g_get_current_dir();
    g_autofree char *absolute = g_build_filename(folder, path, NULL);
    uint32_t file = add_string(scene, absolute);
    g_array_append_val(scene->files, file);
    return bytes;
}

char *ns_scene_decode_text(const void *data, gsize size)
{
    g_autoptr(GError) error = NULL;
    char *text = ns_text_decode(data, size, &error);
    if (!text)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "%s", error->message);
    return text;
}

static GArray *find_parts(NsScene *scene, const NsSoupTriangle *triangles, guint count)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(NsReplyPart));
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && triangles[end].material == triangles[first].material &&
               triangles[end].is_double_sided == triangles[first].is_double_sided)
            end++;
        NsReplyPart part = {add_name(scene, g_quark_to_string(triangles[first].material)), end - first,
                            triangles[first].is_double_sided};
        g_array_append_val(parts, part);
    }
    return parts;
}

uint32_t ns_scene_add_triangles(NsScene *scene, const NsSoup *soup, guint first, guint count)
{
    if (count == 0)
        return NS_MODEL_NONE;
    const NsSoupTriangle *triangles = &g_array_index(soup->triangles, NsSoupTriangle, first);
    Mesh mesh = {find_parts(scene, triangles, count), g_array_new(FALSE, FALSE, sizeof(NavVec3)),
                 g_new(uint32_t, 3 * (gsize)count), count};
    if (scene->renumbering->len < soup->positions->len)
        g_array_set_size(scene->renumbering, soup->positions->len);
    uint32_t *renumbering = (uint32_t *)scene->renumbering->data;
    for (gsize i = 0; i < 3 * (gsize)count; i++) {
        uint32_t vertex = triangles[i / 3].corners[i % 3];
        if (renumbering[vertex] == 0) {
            g_array_append_val(mesh.positions, g_array_index(soup->positions, NavVec3, vertex));
            renumbering[vertex] = mesh.positions->len;
        }
        mesh.indices[i] = renumbering[vertex] - 1;
    }
    for (gsize i = 0; i < 3 * (gsize)count; i++)
        renumbering[triangles[i / 3].corners[i % 3]] = 0;
    g_array_append_val(scene->meshes, mesh);
    return scene->meshes->len - 1;
}

uint32_t ns_scene_add_soup(NsScene *scene, NsSoup *soup)
{
    ns_soup_weld(soup);
    ns_soup_drop_degenerate(soup);
    ns_scene_count_skipped(scene, soup);
    return ns_scene_add_triangles(scene, soup, 0, soup->triangles->len);
}

void ns_scene_count_skipped(NsScene *scene, const NsSoup *soup)
{
    scene->skipped_count += soup->skipped_count;
    scene->not_finite_count += soup->not_finite_count;
}

uint32_t ns_scene_add_node(NsScene *scene, const char *name, uint32_t parent, uint32_t mesh,
                           NsTransform local, gboolean is_hidden)
{
    if (scene->nodes->len == MAX_NODES)
        ns_refuse(NS_IMPORT_ERROR_LIMIT, "it has more nodes and instances than the limit of %d", MAX_NODES);
    NsTransform world =
        parent == NS_MODEL_NONE ? local : ns_transform_multiply(ns_scene_get_world(scene, parent), &local);
    if (!ns_transform_is_finite(&world))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "the transform of node \"%s\" is not finite", name ? name : "");

    NsReplyNode node = {.name = add_name(scene, name),
                        .parent = parent == NS_MODEL_NONE ? parent : parent - scene->first_node,
                        .mesh = mesh,
                        .is_hidden = is_hidden,
                        .area = NS_MODEL_NONE};
    memcpy(node.local, local.m, sizeof node.local);
    g_array_append_val(scene->nodes, node);
    g_array_append_val(scene->worlds, world);
    scene->has_triangles |= mesh != NS_MODEL_NONE;
    return scene->nodes->len - 1;
}

void ns_scene_mark(NsScene *scene, uint32_t node, NsNodeMarks marks)
{
    NsReplyNode *record = &g_array_index(scene->nodes, NsReplyNode, node);
    record->omission = marks.omission;
    record->is_concealed = marks.is_concealed;
    record->says_static = marks.says_static;
    if (!marks.area || !*marks.area)
        return;
    record->area = add_name(scene, marks.area);
    g_hash_table_add(scene->areas, GUINT_TO_POINTER(record->area));
    if (g_hash_table_size(scene->areas) > NAV_MAX_AREAS)
        ns_refuse(NS_IMPORT_ERROR_LIMIT, "its nodes name more areas than the limit of %d", NAV_MAX_AREAS);
}

/* Older Blenders have no boolean properties, and write 0 and 1. */
void ns_scene_mark_by_extras(NsScene *scene, uint32_t node, const char *is_static, const char *area)
{
    g_autofree char *word = g_strstrip(g_ascii_strdown(is_static ? is_static : "", -1));
    g_autofree char *trimmed = area ? g_strstrip(g_strdup(area)) : NULL;
    NsNodeMarks marks = {.area = trimmed};
    if (g_str_equal(word, "true") || g_str_equal(word, "1"))
        marks.says_static = NS_STATIC_YES;
    else if (g_str_equal(word, "false") || g_str_equal(word, "0"))
        marks.says_static = NS_STATIC_NO;
    else if (*word)
        ns_scene_warn(scene, "The navsmith_static of node \"%.100s\" has no effect: it must be true or false",
                      (char *)scene->text->data + g_array_index(scene->nodes, NsReplyNode, node).name);
    ns_scene_mark(scene, node, marks);
}

gboolean ns_scene_is_hidden(const NsScene *scene, uint32_t node)
{
    return node != NS_MODEL_NONE && g_array_index(scene->nodes, NsReplyNode, node).is_hidden;
}

/* A level chooses a scene by name, so one that is taken gets a number. */
static uint32_t add_scene_name(NsScene *scene, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    char *distinct = g_strdup(valid);
    for (guint number = scene->scenes->len + 1; !g_hash_table_add(scene->scene_names, distinct); number++)
        distinct = g_strdup_printf("%s#%u", valid, number);
    return add_string(scene, distinct);
}

void ns_scene_close(NsScene *scene, const char *name)
{
    if (scene->has_triangles) {
        NsReplyScene record = {add_scene_name(scene, name), scene->nodes->len - scene->first_node};
        g_array_append_val(scene->scenes, record);
        if (scene->format == NS_FORMAT_MESHES)
            ns_apply_conventions(&g_array_index(scene->nodes, NsReplyNode, scene->first_node),
                                 record.node_count, (const char *)scene->text->data);
        scene->first_node = scene->nodes->len;
    }
    g_array_set_size(scene->nodes, scene->first_node);
    g_array_set_size(scene->worlds, scene->first_node);
    scene->has_triangles = FALSE;
}

const NsTransform *ns_scene_get_world(const NsScene *scene, uint32_t node)
{
    return &g_array_index(scene->worlds, NsTransform, node);
}

void ns_scene_set_axes(NsScene *scene, NsTransform to_y_up)
{
    scene->to_y_up = to_y_up;
}

void ns_scene_set_format(NsScene *scene, NsFormat format)
{
    scene->format = format;
}

void ns_scene_set_samples(NsScene *scene, NsModelSamples samples)
{
    scene->samples = samples;
}

uint32_t ns_scene_add_item(NsScene *scene, const NsModelItem *item)
{
    if (scene->item_count == MAX_ITEMS)
        ns_refuse(NS_IMPORT_ERROR_LIMIT, "it has more doors, liquids and other items than the limit of %d",
                  MAX_ITEMS);
    NsReplyItem record = {item->kind,     item->node,    item->route,
                          item->is_open,  item->is_loop, .point_count = item->point_count,
                          item->position, item->size,    item->travel,
                          item->yaw,      item->speed,   item->seconds};
    record.name = add_name(scene, item->name);
    record.text = add_name(scene, item->text);
    record.material = add_name(scene, item->material);
    g_byte_array_append(scene->items, (const guint8 *)&record, sizeof record);
    g_byte_array_append(scene->items, (const guint8 *)item->points, item->point_count * sizeof *item->points);
    return scene->item_count++;
}

void ns_scene_warn(NsScene *scene, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (scene->warnings->len < MAX_WARNINGS)
        g_array_append_vals(scene->warnings, (uint32_t[]){add_name(scene, text)}, 1);
}

static void send_array(GArray *array)
{
    ns_output_section(array->data, (gsize)array->len * g_array_get_element_size(array));
}

void ns_scene_send(NsScene *scene)
{
    ns_scene_close(scene, "Scene");
    if (scene->scenes->len == 0)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "it holds no triangles%s",
                  scene->skipped_count > 0 ? " but degenerate ones" : "");
    NsReplyHeader header = {
        .kind = NS_REPLY_MODEL,
        .text_size = scene->text->len,
        .file_count = scene->files->len,
        .scene_count = scene->scenes->len,
        .warning_count = scene->warnings->len,
        .item_count = scene->item_count,
        .format = scene->format,
        .samples = scene->samples,
        .mesh_count = scene->meshes->len,
        .skipped_count = scene->skipped_count,
        .not_finite_count = scene->not_finite_count,
    };
    memcpy(header.to_y_up, scene->to_y_up.m, sizeof header.to_y_up);
    ns_output_section(&header, sizeof header);
    ns_output_section(scene->text->data, scene->text->len);
    send_array(scene->files);
    send_array(scene->warnings);
    for (guint i = 0; i < scene->meshes->len; i++) {
        const Mesh *mesh = &g_array_index(scene->meshes, Mesh, i);
        NsReplyMesh record = {mesh->parts->len, mesh->positions->len, mesh->triangle_count};
        ns_output_section(&record, sizeof record);
        send_array(mesh->parts);
        send_array(mesh->positions);
        ns_output_section(mesh->indices, 3 * sizeof *mesh->indices * mesh->triangle_count);
    }
    const NsReplyNode *nodes = (NsReplyNode *)scene->nodes->data;
    for (guint i = 0; i < scene->scenes->len; i++) {
        const NsReplyScene *record = &g_array_index(scene->scenes, NsReplyScene, i);
        ns_output_section(record, sizeof *record);
        ns_output_section(nodes, record->node_count * sizeof *nodes);
        nodes += record->node_count;
    }
    ns_output_section(scene->items->data, scene->items->len);
    ns_output_finish();
}
