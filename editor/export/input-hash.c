/* The hash that an asset keeps of what it was made from. */
#include "export/export.h"

#include <string.h>

#include "file/json.h"
#include "file/level-file.h"
#include "model/shape.h"

static void add_bytes(GChecksum *sum, const void *bytes, gsize size)
{
    g_checksum_update(sum, bytes, (gssize)size);
}

static void add_text(GChecksum *sum, const char *text)
{
    add_bytes(sum, text, strlen(text) + 1);
}

static void add_mesh(GChecksum *sum, const NsModelMesh *mesh)
{
    const uint32_t counts[] = {mesh->vertex_count, mesh->triangle_count, mesh->part_count};
    add_bytes(sum, counts, sizeof counts);
    add_bytes(sum, mesh->positions, mesh->vertex_count * sizeof *mesh->positions);
    add_bytes(sum, mesh->indices, 3 * sizeof *mesh->indices * mesh->triangle_count);
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        add_text(sum, mesh->parts[i].material);
        add_bytes(sum, &mesh->parts[i].triangle_count, sizeof(uint32_t));
        add_bytes(sum, &mesh->parts[i].is_double_sided, sizeof(gboolean));
    }
}

/* What was imported, so that a file's comments and line endings do not count. */
static char *hash_model(const NsModel *model)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (uint32_t i = 0; i < model->mesh_count; i++)
        add_mesh(sum, ns_model_get_mesh(model, i));
    for (uint32_t i = 0; i < model->node_count; i++) {
        const NsModelNode *node = ns_model_get_node(model, i);
        const uint32_t relations[] = {node->parent, node->mesh, node->is_hidden};
        double placement[3][4];
        ns_model_get_placement(model, i, NS_UP_FROM_FILE, placement);
        add_text(sum, node->name);
        add_bytes(sum, relations, sizeof relations);
        add_bytes(sum, placement, sizeof placement);
        add_bytes(sum, &node->omission, sizeof node->omission);
        add_text(sum, node->area != NS_MODEL_NONE ? model->areas[node->area] : "");
    }
    return g_strdup(g_checksum_get_string(sum));
}

static void add_level(GChecksum *sum, const NsLevel *level, json_t *root);

/* Only its items count, and which agent type those get that name none: the rest is the holder's. A prefab's
 * own lists lag behind a project that it shares. */
static char *hash_prefab(const NsPrefab *prefab, const NsLevel *holder)
{
    g_autoptr(NsLevel) level = ns_level_as_reopened(prefab->level);
    g_autoptr(json_t) whole = ns_level_to_json(level, NULL);
    guint first = 0;
    ns_level_find_agent_type(holder, ns_level_get_agent_type_name(level, 0), &first);
    g_autoptr(json_t) root =
        json_pack("{si sO*}", "agent_type", first, "groups", json_object_get(whole, "groups"));
    ns_foreach_kind (kind)
        json_object_set(root, kind->section, json_object_get(whole, kind->section));
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_level(sum, level, root);
    return g_strdup(g_checksum_get_string(sum));
}

static void add_files(GChecksum *sum, const NsLevel *level)
{
    g_autoptr(GHashTable) hashes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    ns_foreach_object (object, level) {
        if (object->origin)
            continue;
        if (object->prefab && !g_hash_table_contains(hashes, object->prefab))
            g_hash_table_insert(hashes, object->prefab, hash_prefab(object->prefab, level));
        if (object->mesh && !g_hash_table_contains(hashes, object->mesh))
            g_hash_table_insert(hashes, object->mesh, hash_model(ns_mesh_file_get_model(object->mesh)));
        if (ns_object_get_file(object)) {
            add_text(sum, object->prefab ? g_hash_table_lookup(hashes, object->prefab) : "");
            add_text(sum, object->mesh ? g_hash_table_lookup(hashes, object->mesh) : "");
        }
    }
}

static void strip_item(json_t *item)
{
    json_t *overrides = json_object_get(item, "overrides"), *kept = json_object(), *values;
    const char *name;
    json_object_foreach(overrides, name, values)
    {
        g_autoptr(json_t) stripped = json_copy(values);
        strip_item(stripped);
        if (json_object_size(stripped) > 0)
            json_object_set(kept, name, stripped);
    }
    json_object_del(item, "overrides");
    if (json_object_size(kept) > 0)
        json_object_set(item, "overrides", kept);
    json_decref(kept);
    json_object_del(item, "file");
    json_object_del(item, "hidden");
    json_object_del(item, "locked");
}

static void strip_items(json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        strip_item(json_array_get(list, i));
}

static void add_level(GChecksum *sum, const NsLevel *level, json_t *root)
{
    strip_items(json_object_get(root, "groups"));
    ns_foreach_kind (kind)
        strip_items(json_object_get(root, kind->section));
    g_autoptr(GString) text = g_string_new(NULL);
    ns_json_append(text, root);
    add_text(sum, text->str);
    add_files(sum, level);
}

void ns_level_hash_inputs(const NsLevel *level, uint8_t hash[NAV_HASH_SIZE])
{
    g_autoptr(json_t) root = ns_level_to_json(level, NULL);
    json_object_del(root, "project");
    json_object_del(root, "exports");
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(sum, nav_version());
    add_level(sum, level, root);
    g_checksum_get_digest(sum, hash, &(gsize){NAV_HASH_SIZE});
}
