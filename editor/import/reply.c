/* A file that subverted the importer could make it say anything, so every promise of model.h is checked. */
#include "import/reply.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/transform.h"
#include "import/import.h"
#include "import/model.h"

enum {
    MAX_NODE_DEPTH = 1000,
    MAX_PATHS_MB = 256,
};

typedef struct Reader {
    const guint8 *next;
    gsize left;
    const char *text;
    uint32_t text_size;
    const uint32_t *warnings;
    uint32_t warning_count;
    const char **areas; /* the file's */
    uint32_t area_count;
} Reader;

/* The next section, or NULL if the reply is too short for it. */
static const void *take(Reader *reader, uint64_t count, gsize item_size)
{
    if (count > reader->left / item_size)
        return NULL;
    gsize size = (count * item_size + NS_REPLY_ALIGNMENT - 1) / NS_REPLY_ALIGNMENT * NS_REPLY_ALIGNMENT;
    if (size > reader->left)
        return NULL;
    const void *section = reader->next;
    reader->next += size;
    reader->left -= size;
    return section;
}

static const char *get_string(const Reader *reader, uint32_t offset)
{
    return offset < reader->text_size ? reader->text + offset : NULL;
}

static const char *get_utf8(const Reader *reader, uint32_t offset)
{
    const char *string = get_string(reader, offset);
    return string && g_utf8_validate(string, -1, NULL) ? string : NULL;
}

static const NsReplyHeader *read_header(Reader *reader)
{
    const NsReplyHeader *header = take(reader, 1, sizeof *header);
    if (!header || header->text_size == 0)
        return NULL;
    reader->text = take(reader, header->text_size, 1);
    reader->text_size = header->text_size;
    return reader->text && reader->text[header->text_size - 1] == '\0' ? header : NULL;
}

static gboolean read_files(Reader *reader, uint32_t count, NsModel *file)
{
    const uint32_t *files = take(reader, count, sizeof *files);
    if (!files || count == 0)
        return FALSE;
    file->files = g_new0(const char *, (gsize)count + 1);
    for (uint32_t i = 0; i < count; i++) {
        file->files[i] = get_string(reader, files[i]);
        if (!file->files[i] || !g_path_is_absolute(file->files[i]))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_warnings(Reader *reader, uint32_t count)
{
    reader->warnings = take(reader, count, sizeof *reader->warnings);
    reader->warning_count = count;
    for (uint32_t i = 0; reader->warnings && i < count; i++)
        if (!get_utf8(reader, reader->warnings[i]))
            return FALSE;
    return reader->warnings != NULL;
}

static gboolean read_parts(Reader *reader, NsModelMesh *mesh)
{
    const NsReplyPart *records = take(reader, mesh->part_count, sizeof *records);
    if (!records)
        return FALSE;
    NsModelPart *parts = g_new(NsModelPart, mesh->part_count);
    mesh->parts = parts;
    uint32_t covered = 0;
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        uint32_t count = records[i].triangle_count;
        parts[i] = (NsModelPart){get_utf8(reader, records[i].material), covered, count,
                                 records[i].is_double_sided != 0};
        if (!parts[i].material || count == 0 || count > mesh->triangle_count - covered)
            return FALSE;
        covered += count;
    }
    return covered == mesh->triangle_count;
}

static gboolean check_vertices(const NsModelMesh *mesh)
{
    g_autofree guint8 *used = g_malloc0(mesh->vertex_count);
    for (gsize i = 0; i < 3 * (gsize)mesh->triangle_count; i++) {
        if (mesh->indices[i] >= mesh->vertex_count)
            return FALSE;
        used[mesh->indices[i]] = TRUE;
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        if (!used[i] || !ns_vec3_is_finite(mesh->positions[i]))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_mesh(Reader *reader, NsModelMesh *mesh)
{
    const NsReplyMesh *record = take(reader, 1, sizeof *record);
    if (!record || record->triangle_count == 0)
        return FALSE;
    mesh->part_count = record->part_count;
    mesh->vertex_count = record->vertex_count;
    mesh->triangle_count = record->triangle_count;
    if (!read_parts(reader, mesh))
        return FALSE;
    mesh->positions = take(reader, mesh->vertex_count, sizeof *mesh->positions);
    mesh->indices = take(reader, mesh->triangle_count, 3 * sizeof *mesh->indices);
    return mesh->positions && mesh->indices && check_vertices(mesh);
}

static gboolean read_meshes(Reader *reader, uint64_t count, NsModel *file)
{
    if (count >= NS_MODEL_NONE || count > reader->left / sizeof(NsReplyMesh))
        return FALSE;
    file->meshes = g_new0(NsModelMesh, count);
    file->mesh_count = (uint32_t)count;
    for (uint32_t i = 0; i < file->mesh_count; i++) {
        if (!read_mesh(reader, &file->meshes[i]))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_area(Reader *reader, uint32_t offset, uint32_t *area)
{
    const char *name = get_utf8(reader, offset);
    if (!name || !*name)
        return offset == NS_MODEL_NONE;
    *area = 0;
    while (*area < reader->area_count && !g_str_equal(reader->areas[*area], name))
        ++*area;
    if (*area == NAV_MAX_AREAS)
        return FALSE;
    reader->areas[*area] = name;
    reader->area_count = MAX(reader->area_count, *area + 1);
    return TRUE;
}

static gboolean read_node(Reader *reader, const NsReplyNode *record, uint32_t index, NsModel *model)
{
    NsModelNode *node = &model->nodes[index];
    *node = (NsModelNode){get_utf8(reader, record->name),
                          record->parent,
                          record->mesh,
                          record->is_hidden != 0,
                          record->omission,
                          NS_MODEL_NONE,
                          .is_concealed = record->is_concealed != 0};
    if (!node->name || record->omission >= NS_OMISSION_COUNT ||
        !read_area(reader, record->area, &node->area) ||
        (node->parent != NS_MODEL_NONE && node->parent >= index) ||
        (node->mesh != NS_MODEL_NONE && node->mesh >= model->mesh_count))
        return FALSE;

    NsTransform world;
    memcpy(world.m, record->local, sizeof world.m);
    if (node->parent != NS_MODEL_NONE) {
        NsTransform outer;
        memcpy(outer.m, model->nodes[node->parent].world, sizeof outer.m);
        world = ns_transform_multiply(&outer, &world);
    }
    memcpy(node->local, record->local, sizeof node->local);
    memcpy(node->world, world.m, sizeof node->world);
    if (node->mesh != NS_MODEL_NONE && !node->is_hidden)
        model->triangle_count += model->meshes[node->mesh].triangle_count;
    return ns_transform_is_finite(&world);
}

static gboolean read_scene(Reader *reader, NsModel *model)
{
    const NsReplyScene *record = take(reader, 1, sizeof *record);
    const NsReplyNode *nodes = record ? take(reader, record->node_count, sizeof *nodes) : NULL;
    if (!nodes)
        return FALSE;
    model->name = get_utf8(reader, record->name);
    model->nodes = g_new(NsModelNode, record->node_count);
    model->node_count = record->node_count;
    gboolean has_mesh = FALSE;
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (!read_node(reader, &nodes[i], i, model))
            return FALSE;
        has_mesh |= nodes[i].mesh != NS_MODEL_NONE;
    }
    return has_mesh && model->name && *model->name;
}

static gboolean read_item(Reader *reader, const NsModel *file, NsModelItem *item)
{
    const NsReplyItem *record = take(reader, 1, sizeof *record);
    const NavVec3 *points = record ? take(reader, record->point_count, sizeof *points) : NULL;
    if (!points || record->kind >= NS_ITEM_KIND_COUNT || record->point_count > G_MAXUINT32)
        return FALSE;
    *item = (NsModelItem){record->kind,
                          record->node,
                          record->route,
                          record->is_open != 0,
                          record->is_loop != 0,
                          (uint32_t)record->point_count,
                          points,
                          get_utf8(reader, record->name),
                          get_utf8(reader, record->text),
                          get_utf8(reader, record->material),
                          record->position,
                          record->size,
                          record->travel,
                          record->yaw,
                          record->speed,
                          record->seconds};
    for (uint32_t i = 0; i < item->point_count; i++)
        if (!ns_vec3_is_finite(points[i]))
            return FALSE;
    return item->name && *item->name && item->text && item->material &&
           item->node < file->scenes->node_count && item->route < file->item_count &&
           ns_vec3_is_finite(item->position) && ns_vec3_is_finite(item->size) &&
           ns_vec3_is_finite(item->travel) &&
           ns_vec3_is_finite(ns_vec3(item->yaw, item->speed, item->seconds));
}

static gboolean read_items(Reader *reader, NsModel *file)
{
    for (uint32_t i = 0; i < file->item_count; i++)
        if (file->scene_count > 1 || !read_item(reader, file, &file->items[i]))
            return FALSE;
    return TRUE;
}

static const char *const *list_warnings(const Reader *reader, const NsModel *file, gulong not_finite,
                                        gboolean is_chosen)
{
    GPtrArray *warnings = g_ptr_array_new();
    for (uint32_t i = 0; i < reader->warning_count; i++)
        g_ptr_array_add(warnings, g_strdup(get_utf8(reader, reader->warnings[i])));
    if (not_finite > 0)
        g_ptr_array_add(
            warnings, g_strdup_printf(ngettext("%lu triangle is left out, as a corner is not finite. Fix it "
                                               "and export the file again",
                                               "%lu triangles are left out, as a corner is not finite. Fix "
                                               "them and export the file again",
                                               not_finite),
                                      not_finite));
    if (!is_chosen && file->scene_count > 1)
        g_ptr_array_add(
            warnings,
            g_strdup_printf(ngettext("Only the scene “%s” is used, and not “%s”. Choose the mesh’s Scene "
                                     "(\"scene\" in the level)",
                                     "Only the scene “%s” is used, and not others such as “%s”. Choose the "
                                     "mesh’s Scene (\"scene\" in the level)",
                                     file->scene_count - 1),
                            file->scenes[0].name, file->scenes[1].name));
    g_ptr_array_add(warnings, NULL);
    return (const char *const *)g_ptr_array_free(warnings, FALSE);
}

static gboolean read_scenes(Reader *reader, uint32_t count, NsModel *file)
{
    if (count == 0 || count > reader->left / sizeof(NsReplyNode))
        return FALSE;
    file->scenes = g_new0(NsModel, count);
    file->scene_count = count;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (NsModel *scene = file->scenes; scene < file->scenes + count; scene++) {
        *scene = *file;
        if (!read_scene(reader, scene) || !g_hash_table_add(names, (gpointer)scene->name))
            return FALSE;
    }
    for (NsModel *scene = file->scenes; scene < file->scenes + count; scene++) {
        scene->area_count = reader->area_count;
        memcpy((void *)scene->areas, (const void *)reader->areas, sizeof scene->areas);
    }
    return TRUE;
}

static gboolean read_file(Reader *reader, const NsReplyHeader *header, NsModel *file)
{
    if (header->format > NS_FORMAT_HEIGHTMAP || !isfinite(header->samples.error) ||
        (header->format == NS_FORMAT_HEIGHTMAP && MIN(header->samples.columns, header->samples.rows) < 2) ||
        header->item_count > reader->left / sizeof(NsReplyItem))
        return FALSE;
    file->format = header->format;
    file->samples = header->samples;
    file->item_count = header->item_count;
    file->items = g_new(NsModelItem, file->item_count);
    reader->areas = file->areas;
    file->skipped_count = header->skipped_count;
    memcpy(file->to_y_up.m, header->to_y_up, sizeof file->to_y_up.m);
    return ns_transform_is_finite(&file->to_y_up) && read_files(reader, header->file_count, file) &&
           read_warnings(reader, header->warning_count) && read_meshes(reader, header->mesh_count, file) &&
           read_scenes(reader, header->scene_count, file) && read_items(reader, file) && reader->left == 0;
}

/* The editor names each node by its path, so memory goes by the square of the depth. */
static gboolean check_paths(const NsModel *model, gsize *total, const char *name, GError **error)
{
    struct Path {
        gsize length, depth;
    };
    g_autofree struct Path *paths = g_new0(struct Path, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) {
        const NsModelNode *node = &model->nodes[i];
        paths[i] = node->parent == NS_MODEL_NONE ? (struct Path){0} : paths[node->parent];
        paths[i].length += strlen(node->name) + 1;
        *total += paths[i].length;
        if (++paths[i].depth > MAX_NODE_DEPTH) {
            g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_LIMIT,
                        "%s: its nodes are nested deeper than the limit of %d", name, MAX_NODE_DEPTH);
            return FALSE;
        }
        if (*total > (gsize)MAX_PATHS_MB << 20) {
            g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_LIMIT,
                        "%s: the paths of its nodes are longer than the limit of %d MB in all", name,
                        MAX_PATHS_MB);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean read_refusal(const Reader *reader, const NsReplyHeader *header, const char *name,
                             GError **error)
{
    const char *message = get_utf8(reader, 0);
    if (!message || header->error > NS_IMPORT_ERROR_FAILED)
        return FALSE;
    if (header->line > 0)
        g_set_error(error, NS_IMPORT_ERROR, (int)header->error, "%s:%u: %s", name, header->line, message);
    else
        g_set_error(error, NS_IMPORT_ERROR, (int)header->error, "%s: %s", name, message);
    return TRUE;
}

NsModel *ns_reply_parse(GBytes *reply, const char *name, GError **error)
{
    Reader reader = {0};
    reader.next = g_bytes_get_data(reply, &reader.left);
    const NsReplyHeader *header = read_header(&reader);
    if (header && header->kind == NS_REPLY_REFUSAL && read_refusal(&reader, header, name, error))
        return NULL;
    if (header && header->kind == NS_REPLY_MODEL) {
        g_autoptr(NsModel) file = g_atomic_rc_box_new0(NsModel);
        file->imported = file;
        file->reply = g_bytes_ref(reply);
        if (read_file(&reader, header, file)) {
            for (uint32_t i = 0; i < file->scene_count; i++)
                file->scenes[i].warnings = list_warnings(&reader, file, header->not_finite_count, TRUE);
            *file = file->scenes[0];
            file->warnings = list_warnings(&reader, file, header->not_finite_count, FALSE);
            gsize path_bytes = 0;
            for (uint32_t i = 0; i < file->scene_count; i++)
                if (!check_paths(&file->scenes[i], &path_bytes, name, error))
                    return NULL;
            return g_steal_pointer(&file);
        }
    }
    g_set_error(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_FAILED, "%s: the importer gave a bad reply", name);
    return NULL;
}
