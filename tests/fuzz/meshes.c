/* The readers of mesh files, in this process. They end the importer's process to refuse a file, so this has
 * its own child/output.h, which jumps back instead. What a reader accepts, the editor must accept too. */
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "import/child/gltf.h"
#include "scratch.h"
#include "targets.h"

/* LeakSanitizer's, if it is there: the readers leave their memory to the end of the process. */
/* NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
__attribute__((weak)) void __lsan_disable(void);
__attribute__((weak)) void __lsan_enable(void);
/* NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

enum {
    REPLIED = 1,
    REFUSED,
    PNG_SIGNATURE_SIZE = 8,
    PNG_CHUNK_OVERHEAD = 12,
    EXERCISED_ONE_IN = 16, /* since a bake takes far longer than a reading */
    MOST_BYTES_EXERCISED =
        1 << 15, /* a small file can hold a large mesh, whose bake would take all the time */
};

static jmp_buf ending;
static GByteArray *reply;

void ns_output_section(const void *data, gsize size)
{
    static const guint8 zeros[NS_REPLY_ALIGNMENT];
    g_byte_array_append(reply, data, size);
    g_byte_array_append(reply, zeros, -size % NS_REPLY_ALIGNMENT);
}

void ns_output_finish(void)
{
    longjmp(ending, REPLIED); /* NOLINT(cert-err52-cpp) */
}

void ns_refuse_line(G_GNUC_UNUSED NsImportError error, G_GNUC_UNUSED guint line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    longjmp(ending, REFUSED); /* NOLINT(cert-err52-cpp) */
}

void ns_refuse_no_memory(void)
{
    longjmp(ending, REFUSED); /* NOLINT(cert-err52-cpp) */
}

static gboolean run_reader(const char *path)
{
    switch (setjmp(ending)) { /* NOLINT(cert-err52-cpp) */
    case REPLIED:
        return TRUE;
    case REFUSED:
        return FALSE;
    default: {
        NsScene *scene = ns_scene_new();
        ns_scene_read(scene, path);
        ns_scene_send(scene);
    }
    }
}

static gboolean read_as(const char *name, const uint8_t *bytes, size_t size)
{
    g_autofree char *path = scratch_write(name, bytes, size);
    g_autoptr(GByteArray) written = reply = g_byte_array_new();
    if (__lsan_disable)
        __lsan_disable();
    gboolean has_replied = run_reader(path);
    if (__lsan_enable)
        __lsan_enable();
    if (!has_replied)
        return FALSE;
    g_autoptr(GBytes) whole = g_bytes_new(written->data, written->len);
    g_autoptr(GError) error = NULL;
    g_autoptr(NsModel) model = ns_reply_parse(whole, name, &error);
    if (!g_error_matches(error, NS_IMPORT_ERROR, NS_IMPORT_ERROR_LIMIT))
        g_assert_no_error(error);
    if (!model || written->len > MOST_BYTES_EXERCISED || crc32_z(0, bytes, size) % EXERCISED_ONE_IN != 0)
        return model != NULL;
    return fuzz_reply(written->data, written->len);
}

gboolean fuzz_obj(const uint8_t *bytes, size_t size)
{
    return read_as("mesh.obj", bytes, size);
}

/* The reader tells GLB from JSON by the first bytes. */
gboolean fuzz_gltf(const uint8_t *bytes, size_t size)
{
    return read_as("mesh.gltf", bytes, size);
}

gboolean fuzz_brushes(const uint8_t *bytes, size_t size)
{
    return read_as("brushes.map", bytes, size);
}

/* A PNG gets its chunks' checksums mended, or nothing would get past them. Anything else is RAW. */
gboolean fuzz_heightmap(const uint8_t *bytes, size_t size)
{
    if (size < PNG_SIGNATURE_SIZE || memcmp(bytes + 1, "PNG", 3) != 0)
        return read_as("heights.r16", bytes, size);
    g_autofree guint8 *mended = g_memdup2(bytes, size);
    for (size_t at = PNG_SIGNATURE_SIZE; size - at >= PNG_CHUNK_OVERHEAD;) {
        guint32 length;
        memcpy(&length, mended + at, sizeof length);
        length = GUINT32_FROM_BE(length);
        if (length > size - at - PNG_CHUNK_OVERHEAD)
            break;
        guint32 sum = GUINT32_TO_BE((guint32)crc32(0, mended + at + 4, length + 4));
        memcpy(mended + at + 8 + length, &sum, sizeof sum);
        at += length + PNG_CHUNK_OVERHEAD;
    }
    return read_as("heights.png", mended, size);
}

/* Assimp parses FBX. This is the part that reads the bytes before it does. */
gboolean fuzz_fbx_visibility(const uint8_t *bytes, size_t size)
{
    g_autofree char *text = g_strndup((const char *)bytes, size);
    g_autofree char *binary = g_memdup2(bytes, size);
    if (size == 0)
        return FALSE;
    ns_fbx_retype_visibility(text, strlen(text), FALSE);
    ns_fbx_retype_visibility(binary, size, TRUE);
    return memcmp(binary, bytes, size) != 0 || memcmp(text, bytes, strlen(text)) != 0;
}

/* The first two bytes give the count and the stride. */
gboolean fuzz_meshopt(const uint8_t *bytes, size_t size)
{
    if (size < 3 || bytes[2] != NS_MESHOPT_V1_HEADER)
        return FALSE;
    gsize count = (gsize)bytes[0] + 1, stride = 4 * (gsize)(bytes[1] % 64 + 1);
    g_autofree guint8 *target = g_malloc(count * stride);
    return ns_meshopt_decode_v1(target, count, stride, bytes + 2, size - 2) == 0;
}
