/* Buffers and buffer views. They load on first use, so a missing one that holds only images does no harm. */
#include <meshoptimizer.h>
#include <string.h>

#include "base/servers.h"
#include "import/child/gltf.h"

static GBytes *decode_data_uri(const char *uri)
{
    const char *comma = strchr(uri, ',');
    if (!comma || !g_strstr_len(uri, comma - uri, ";base64"))
        ns_refuse(NS_IMPORT_ERROR_UNSUPPORTED, "a buffer's data URI is not in base64");
    gsize size;
    guchar *data = g_base64_decode(comma + 1, &size);
    return g_bytes_new_take(data, size);
}

static GBytes *read_linked_file(NsGltf *gltf, const char *uri)
{
    if (g_uri_peek_scheme(uri) || uri[0] == '/')
        ns_refuse(NS_IMPORT_ERROR_UNSUPPORTED, "the buffer \"%s\" is not a path relative to the file", uri);
    g_autofree char *decoded = g_uri_unescape_string(uri, NULL);
    g_autofree char *path =
        g_build_filename(gltf->folder, decoded ? g_strdelimit(decoded, "\\", '/') : uri, NULL);
    /* Some exporters do not escape names. */
    g_autofree char *literal = g_build_filename(gltf->folder, uri, NULL);
    /* From a drive's root, a relative path can reach the kernel's names for servers. */
    ns_server_remember(gltf->folder);
    if (!ns_path_is_allowed(path) || !ns_path_is_allowed(literal))
        ns_refuse(NS_IMPORT_ERROR_UNSUPPORTED, "the buffer \"%s\" leads to a server or a device", uri);
    gboolean use_literal = !g_file_test(path, G_FILE_TEST_EXISTS) && g_file_test(literal, G_FILE_TEST_EXISTS);
    return ns_scene_read_file(gltf->scene, use_literal ? literal : path);
}

static GBytes *get_buffer(NsGltf *gltf, const json_t *index)
{
    json_t *buffer = ns_gltf_get_item(gltf, "buffers", index);
    GBytes *bytes = g_hash_table_lookup(gltf->loaded, buffer);
    if (bytes)
        return bytes;
    const char *uri = ns_gltf_get_string(buffer, "uri");
    if (g_ascii_strncasecmp(uri, "data:", 5) == 0)
        bytes = decode_data_uri(uri);
    else if (*uri)
        bytes = read_linked_file(gltf, uri);
    else if (gltf->binary_chunk && ns_gltf_get_index(gltf, "buffers", index) == 0)
        bytes = g_bytes_ref(gltf->binary_chunk);
    else
        ns_refuse(NS_IMPORT_ERROR_INVALID, "a buffer has no data");
    g_hash_table_insert(gltf->loaded, buffer, bytes);
    return bytes;
}

static GBytes *slice_buffer(NsGltf *gltf, const json_t *range)
{
    GBytes *buffer = get_buffer(gltf, json_object_get(range, "buffer"));
    guint64 offset = ns_gltf_get_size(range, "byteOffset", 0);
    guint64 length = ns_gltf_require_size(range, "byteLength");
    if (offset + length > g_bytes_get_size(buffer))
        ns_refuse(NS_IMPORT_ERROR_INVALID,
                  "a buffer view runs past the end of its buffer, which may be cut short");
    return g_bytes_new_from_bytes(buffer, offset, length);
}

/* The library asserts on strides and counts that the extension forbids, so they are checked here. */
static int decode_meshopt(const char *mode, void *target, gsize count, gsize stride, GBytes *source)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(source, &size);
    gboolean index_stride = stride == 2 || stride == 4;
    if (g_str_equal(mode, "ATTRIBUTES") && stride > 0 && stride <= 256 && stride % 4 == 0)
        return size > 0 && data[0] == NS_MESHOPT_V1_HEADER
                   ? ns_meshopt_decode_v1(target, count, stride, data, size)
                   : meshopt_decodeVertexBuffer(target, count, stride, data, size);
    if (g_str_equal(mode, "TRIANGLES") && index_stride && count % 3 == 0)
        return meshopt_decodeIndexBuffer(target, count, stride, data, size);
    if (g_str_equal(mode, "INDICES") && index_stride)
        return meshopt_decodeIndexSequence(target, count, stride, data, size);
    return -1;
}

/* The COLOR filter is for vertex colours, whose buffer views are never loaded. */
static gboolean undo_meshopt_filter(const char *filter, void *data, gsize count, gsize stride)
{
    if (g_str_equal(filter, "OCTAHEDRAL") && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(data, count, stride);
    else if (g_str_equal(filter, "QUATERNION") && stride == 8)
        meshopt_decodeFilterQuat(data, count, stride);
    else if (g_str_equal(filter, "EXPONENTIAL") && stride % 4 == 0)
        meshopt_decodeFilterExp(data, count, stride);
    else
        return *filter == '\0' || g_str_equal(filter, "NONE");
    return TRUE;
}

static GBytes *decompress(NsGltf *gltf, const json_t *meshopt, const char *extension)
{
    g_autoptr(GBytes) source = slice_buffer(gltf, meshopt);
    gsize count = ns_gltf_require_size(meshopt, "count");
    gsize stride = ns_gltf_require_size(meshopt, "byteStride");
    void *data = g_malloc_n(count, stride);
    if (!data || decode_meshopt(ns_gltf_get_string(meshopt, "mode"), data, count, stride, source) != 0 ||
        !undo_meshopt_filter(ns_gltf_get_string(meshopt, "filter"), data, count, stride))
        ns_refuse(NS_IMPORT_ERROR_INVALID, "its %s data is damaged", extension);
    return g_bytes_new_take(data, count * stride);
}

GBytes *ns_gltf_get_view(NsGltf *gltf, const json_t *index)
{
    json_t *view = ns_gltf_get_item(gltf, "bufferViews", index);
    GBytes *bytes = g_hash_table_lookup(gltf->loaded, view);
    if (!bytes) {
        const char *extension = ns_gltf_get_extension(view, "KHR_meshopt_compression")
                                    ? "KHR_meshopt_compression"
                                    : "EXT_meshopt_compression";
        const json_t *meshopt = ns_gltf_get_extension(view, extension);
        bytes = meshopt ? decompress(gltf, meshopt, extension) : slice_buffer(gltf, view);
        g_hash_table_insert(gltf->loaded, view, bytes);
    }
    return bytes;
}
