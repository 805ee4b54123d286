/* A level's items as plugins read them: by the keys of the level file, which are already a promise. */
#include "plugin/host.h"

#include "file/object-json.h"
#include "model/pick.h"
#include "model/shape.h"

#define CUSTOM_PREFIX "properties."

size_t ns_host_item_count(NavsmithScene *scene)
{
    return ns_level_get_object_count(scene->level);
}

NavsmithItem ns_host_item_at(NavsmithScene *scene, size_t index)
{
    return index < ns_host_item_count(scene) ? ns_level_get_object_at(scene->level, (guint)index)->id : 0;
}

const char *ns_host_item_section(NavsmithScene *scene, NavsmithItem item)
{
    const NsObject *object = ns_level_find_object(scene->level, item);
    if (!object)
        return NULL;
    return object->shape == NS_SHAPE_GROUP ? "groups" : object->kind->section;
}

bool ns_host_item_is_selected(NavsmithScene *scene, NavsmithItem item)
{
    return scene->selection && ns_selection_contains(scene->selection, item);
}

/* Borrowed, or NULL. */
static json_t *get_entry(NavsmithScene *scene, NavsmithItem item)
{
    const NsObject *object = ns_level_find_object(scene->level, item);
    json_t *entry = g_hash_table_lookup(scene->entries, GUINT_TO_POINTER(item));
    if (entry || !object)
        return entry;
    entry = ns_object_to_json(object, scene->level, NULL);
    ns_foreach_property (property, object->kind)
        if (ns_property_is_in_file(property, object) && !json_object_get(entry, property->key))
            json_object_set_new(entry, property->key,
                                ns_object_property_to_json(object, property, scene->level));
    /* An export must not depend on where the level is kept. */
    if (object->mesh_path) {
        g_autofree char *name = g_path_get_basename(object->mesh_path);
        json_object_set_new(entry, "file", ns_json_string(name));
    }
    g_hash_table_insert(scene->entries, GUINT_TO_POINTER(item), entry);
    return entry;
}

static json_t *get_value(NavsmithScene *scene, NavsmithItem item, const char *key)
{
    json_t *entry = get_entry(scene, item);
    return g_str_has_prefix(key, CUSTOM_PREFIX)
               ? json_object_get(json_object_get(entry, "properties"), key + strlen(CUSTOM_PREFIX))
               : json_object_get(entry, key);
}

const char *ns_host_item_text(NavsmithScene *scene, NavsmithItem item, const char *key)
{
    return json_string_value(get_value(scene, item, key));
}

/* Returns the new count. */
static size_t add_number(const json_t *value, double *numbers, size_t capacity, size_t count)
{
    if (!json_is_number(value) && !json_is_boolean(value))
        return count;
    if (count < capacity)
        numbers[count] = json_is_true(value) ? 1 : json_number_value(value);
    return count + 1;
}

size_t ns_host_item_numbers(NavsmithScene *scene, NavsmithItem item, const char *key, double *numbers,
                            size_t capacity)
{
    const json_t *value = get_value(scene, item, key);
    size_t count = add_number(value, numbers, capacity, 0);
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *element = json_array_get(value, i);
        count = add_number(element, numbers, capacity, count);
        for (size_t k = 0; k < json_array_size(element); k++)
            count = add_number(json_array_get(element, k), numbers, capacity, count);
    }
    return count;
}

const char *ns_host_item_json(NavsmithScene *scene, NavsmithItem item)
{
    json_t *entry = get_entry(scene, item);
    if (!entry)
        return NULL;
    GString *text = g_string_new(NULL);
    ns_json_append(text, entry);
    char *kept = g_string_free(text, FALSE);
    g_ptr_array_add(scene->texts, kept);
    return kept;
}

size_t ns_host_item_triangles(NavsmithScene *scene, NavsmithItem item, NavVec3 *corners, size_t capacity)
{
    const NsObject *object = ns_level_find_object(scene->level, item);
    size_t count = 0;
    for (guint i = 0; object && i < object->instance_count; i++) {
        const NsInstance *instance = &object->instances[i];
        if (!ns_object_is_markup(object) && instance->is_ghost)
            continue;
        for (uint32_t k = 0; k < instance->geometry->triangle_count && count + k < capacity; k++)
            ns_instance_get_triangle(instance, k, &corners[3 * (count + k)]);
        count += instance->geometry->triangle_count;
    }
    return count;
}
