/* Checked access to a glTF document. A value of the wrong type is refused rather than taken as absent. */
#include "import/child/gltf.h"

static gboolean to_size(const json_t *value, uint32_t *size)
{
    double number = json_number_value(value);
    if (!json_is_number(value) || number < 0 || number >= G_MAXUINT32 || number != floor(number))
        return FALSE;
    *size = (uint32_t)number;
    return TRUE;
}

uint32_t ns_gltf_get_index(const NsGltf *gltf, const char *list, const json_t *index)
{
    uint32_t position;
    if (!to_size(index, &position))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "a reference to \"%s\" is missing or is not an index", list);
    if (!json_is_object(json_array_get(json_object_get(gltf->root, list), position)))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "it refers to %s[%u], which does not exist", list, position);
    return position;
}

json_t *ns_gltf_get_item(const NsGltf *gltf, const char *list, const json_t *index)
{
    return json_array_get(json_object_get(gltf->root, list), ns_gltf_get_index(gltf, list, index));
}

uint32_t ns_gltf_require_size(const json_t *object, const char *key)
{
    uint32_t size;
    if (!to_size(json_object_get(object, key), &size))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "\"%s\" must be a whole number from 0 to %u", key,
                  G_MAXUINT32 - 1);
    return size;
}

uint32_t ns_gltf_get_size(const json_t *object, const char *key, uint32_t fallback)
{
    return json_object_get(object, key) ? ns_gltf_require_size(object, key) : fallback;
}

json_t *ns_gltf_get_array(const json_t *object, const char *key)
{
    json_t *array = json_object_get(object, key);
    if (array && !json_is_array(array))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "\"%s\" must be an array", key);
    return array;
}

gboolean ns_gltf_get_numbers(const json_t *object, const char *key, double *numbers, gsize count)
{
    const json_t *array = ns_gltf_get_array(object, key);
    for (gsize i = 0; array && i < count; i++) {
        if (json_array_size(array) != count || !json_is_number(json_array_get(array, i)))
            ns_refuse(NS_IMPORT_ERROR_INVALID, "\"%s\" must be %zu numbers", key, count);
        numbers[i] = json_number_value(json_array_get(array, i));
    }
    return array != NULL;
}

const char *ns_gltf_get_string(const json_t *object, const char *key)
{
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

json_t *ns_gltf_get_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}
