/* Accessors, of any component type, as doubles. */
#include <string.h>

#include "import/child/gltf.h"

typedef enum Component {
    COMPONENT_INT8 = 5120,
    COMPONENT_UINT8 = 5121,
    COMPONENT_INT16 = 5122,
    COMPONENT_UINT16 = 5123,
    COMPONENT_UINT32 = 5125,
    COMPONENT_FLOAT = 5126,
} Component;

static gsize get_component_size(uint32_t component)
{
    if (component == COMPONENT_INT8 || component == COMPONENT_UINT8)
        return 1;
    if (component == COMPONENT_INT16 || component == COMPONENT_UINT16)
        return 2;
    if (component != COMPONENT_UINT32 && component != COMPONENT_FLOAT)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "%u is not a glTF componentType", component);
    return 4;
}

static double read_component(const guint8 *data, Component component)
{
    if (component == COMPONENT_INT8 || component == COMPONENT_UINT8)
        return component == COMPONENT_INT8 ? (gint8)data[0] : data[0];
    guint32 bits = data[0] | (guint32)data[1] << 8;
    if (component == COMPONENT_INT16 || component == COMPONENT_UINT16)
        return component == COMPONENT_INT16 ? (gint16)bits : (int)bits;
    bits |= (guint32)data[2] << 16 | (guint32)data[3] << 24;
    if (component == COMPONENT_UINT32)
        return bits;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* `source` has a "bufferView" and perhaps a "byteOffset". */
static double *read_elements(NsGltf *gltf, const json_t *source, uint32_t component, guint width,
                             uint32_t count)
{
    const json_t *view = json_object_get(source, "bufferView");
    gsize size;
    const guint8 *data = g_bytes_get_data(ns_gltf_get_view(gltf, view), &size);
    gsize component_size = get_component_size(component);
    guint64 element_size = width * component_size;
    guint64 offset = ns_gltf_get_size(source, "byteOffset", 0);
    guint64 stride = ns_gltf_get_size(ns_gltf_get_item(gltf, "bufferViews", view), "byteStride", 0);
    if (stride == 0)
        stride = element_size;
    if (stride < element_size || (count > 0 && offset + (count - 1) * stride + element_size > size))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "an accessor does not fit its buffer view");

    double *values = g_new(double, (gsize)count *width);
    for (gsize i = 0; i < count; i++) {
        for (gsize k = 0; k < width; k++)
            values[i * width + k] =
                read_component(data + offset + i * stride + k * component_size, component);
    }
    return values;
}

static void apply_sparse(NsGltf *gltf, const json_t *sparse, uint32_t component, guint width,
                         NsGltfValues target)
{
    uint32_t count = ns_gltf_require_size(sparse, "count");
    const json_t *source = json_object_get(sparse, "indices");
    g_autofree double *indices =
        read_elements(gltf, source, ns_gltf_require_size(source, "componentType"), 1, count);
    g_autofree double *values =
        read_elements(gltf, json_object_get(sparse, "values"), component, width, count);
    for (gsize i = 0; i < count; i++) {
        if (!(indices[i] >= 0 && indices[i] < target.count))
            ns_refuse(NS_IMPORT_ERROR_INVALID, "a sparse accessor replaces an element that does not exist");
        memcpy(&target.values[(gsize)indices[i] * width], &values[i * width], width * sizeof *values);
    }
}

void ns_gltf_normalize(const json_t *accessor, double *values, gsize count)
{
    uint32_t component = ns_gltf_require_size(accessor, "componentType");
    if (!json_is_true(json_object_get(accessor, "normalized")) || component == COMPONENT_FLOAT)
        return;
    gboolean is_signed = component == COMPONENT_INT8 || component == COMPONENT_INT16;
    double largest = ldexp(1, 8 * (int)get_component_size(component) - is_signed) - 1;
    for (gsize i = 0; i < count; i++)
        values[i] = fmax(values[i] / largest, -1);
}

NsGltfValues ns_gltf_read_accessor(NsGltf *gltf, const json_t *index, guint width)
{
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    const json_t *accessor = ns_gltf_get_item(gltf, "accessors", index);
    if (!g_str_equal(ns_gltf_get_string(accessor, "type"), types[width]))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "accessors[%u] must be of type %s",
                  ns_gltf_get_index(gltf, "accessors", index), types[width]);

    uint32_t component = ns_gltf_require_size(accessor, "componentType");
    NsGltfValues result = {.count = ns_gltf_require_size(accessor, "count")};
    gsize value_count = (gsize)result.count * width;
    result.values = json_object_get(accessor, "bufferView")
                        ? read_elements(gltf, accessor, component, width, result.count)
                        : g_new0(double, value_count);
    const json_t *sparse = json_object_get(accessor, "sparse");
    if (sparse)
        apply_sparse(gltf, sparse, component, width, result);
    ns_gltf_normalize(accessor, result.values, value_count);
    return result;
}

double *ns_gltf_read_matching(NsGltf *gltf, const json_t *index, guint width, uint32_t count)
{
    NsGltfValues result = ns_gltf_read_accessor(gltf, index, width);
    if (result.count != count)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "accessors[%u] has %u elements where %u are needed",
                  ns_gltf_get_index(gltf, "accessors", index), result.count, count);
    return result.values;
}
