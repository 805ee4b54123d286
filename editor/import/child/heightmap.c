/* Heightmaps: greyscale PNG, and RAW, which is a square of little-endian 16-bit samples with no header. */
#include <png.h>
#include <string.h>

#include "import/child/output.h"
#include "import/child/terrain.h"

static void check_size(guint64 columns, guint64 rows)
{
    if (MAX(columns, rows) > NS_TERRAIN_MAX_SIDE)
        ns_refuse(NS_IMPORT_ERROR_LIMIT, "it has more samples on a side than the limit of %d",
                  NS_TERRAIN_MAX_SIDE);
    if (MIN(columns, rows) < 2)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "a heightmap needs at least 2 samples on each side");
}

void ns_read_raw(NsScene *scene, GBytes *bytes)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    if (size >= 8 && png_sig_cmp(data, 0, 8) == 0)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "it is a PNG image; give it the extension .png");
    gsize count = size / 2, side = (gsize)round(sqrt((double)count));
    if (2 * side * side != size)
        ns_refuse(NS_IMPORT_ERROR_INVALID,
                  "its %zu bytes are not a square of 16-bit samples; export it as that, or as a 16-bit PNG",
                  size);
    check_size(side, side);
    g_autofree guint16 *samples = g_new(guint16, count);
    for (gsize i = 0; i < count; i++)
        samples[i] = (guint16)(data[2 * i] | data[2 * i + 1] << 8);
    /* Ground changes little from one sample to the next, and with its bytes swapped it is noise. */
    guint64 roughness = 0, swapped = 0;
    for (gsize i = 1; i < count; i++) {
        roughness += (guint64)ABS(samples[i] - samples[i - 1]);
        swapped += (guint64)ABS(GUINT16_SWAP_LE_BE(samples[i]) - GUINT16_SWAP_LE_BE(samples[i - 1]));
    }
    if (roughness > 4 * swapped && roughness / count > G_MAXUINT16 / 16)
        ns_scene_warn(scene,
                      "It looks big-endian, and is read as little-endian. Export it in Windows byte order");
    ns_terrain_add(scene, &(NsTerrain){samples, (int)side, (int)side});
}

typedef struct Source {
    const guint8 *next;
    gsize left;
} Source;

static void read_bytes(png_structp png, png_bytep target, size_t size)
{
    Source *source = png_get_io_ptr(png);
    if (size > source->left)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "it is cut short");
    memcpy(target, source->next, size);
    source->next += size;
    source->left -= size;
}

static void on_error(G_GNUC_UNUSED png_structp png, png_const_charp message)
{
    ns_refuse(NS_IMPORT_ERROR_INVALID, "it is not a valid PNG image: %s", message);
}

static void on_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED png_const_charp message)
{
}

/* Paint programs save grey as colour. True colour is a picture, or heights packed in a way that it does not
 * say. */
static void keep_one_channel(guint16 *samples, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        if (samples[3 * i] != samples[3 * i + 1] || samples[3 * i] != samples[3 * i + 2])
            ns_refuse(NS_IMPORT_ERROR_UNSUPPORTED, "it is in colour; export a heightmap as 16-bit greyscale");
        samples[i] = samples[3 * i];
    }
}

/* Samples are heights, so no gamma or colour profile is applied. */
void ns_read_png(NsScene *scene, GBytes *bytes)
{
    Source source;
    source.next = g_bytes_get_data(bytes, &source.left);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (!info)
        ns_refuse_no_memory();
    png_set_read_fn(png, &source, read_bytes);
    png_read_info(png, info);
    gsize columns = png_get_image_width(png, info), rows = png_get_image_height(png, info);
    check_size(columns, rows);
    if (png_get_bit_depth(png, info) < 16)
        ns_scene_warn(scene, "It has only %d bits a sample, so slopes are terraced. Export it with 16",
                      png_get_bit_depth(png, info));
    png_set_expand_16(png);
    png_set_strip_alpha(png);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    gsize channels = png_get_channels(png, info);
    g_autofree guint16 *samples = g_new0(guint16, columns * rows * channels);
    for (int pass = 0; pass < passes; pass++)
        for (gsize row = 0; row < rows; row++)
            png_read_row(png, (png_bytep)(samples + row * columns * channels), NULL);
    png_destroy_read_struct(&png, &info, NULL);
    if (channels == 3)
        keep_one_channel(samples, columns * rows);
    ns_terrain_add(scene, &(NsTerrain){samples, (int)columns, (int)rows});
}
