/* Heightmaps: the formats, and that their triangles are whole and true to the samples. */
#include <png.h>

#include "support.h"

typedef guint16 (*Relief)(guint column, guint row);

static guint16 rough(guint column, guint row)
{
    return column > 20 ? 7 : (guint16)(column * column * 131 + row * row * row * 17);
}

static guint16 noisy(guint column, guint row)
{
    return (guint16)(30000 + 9000 * sin(column * 0.05) + (column * 7919 + row * row * 31) % 61);
}

static const char *write_png(guint columns, guint rows, Relief relief)
{
    g_autofree guint16 *samples = g_new(guint16, (gsize)columns * rows);
    for (guint i = 0; i < columns * rows; i++)
        samples[i] = relief(i % columns, i / columns);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = columns,
                       .height = rows,
                       .format = PNG_FORMAT_LINEAR_Y,
                       .flags = PNG_IMAGE_FLAG_FAST};
    const char *path = write_file("hill.png", "", 0);
    g_assert_true(png_image_write_to_file(&image, path, 0, samples, 0, NULL));
    return path;
}

/* Gives the farthest that a sample is from the triangles, in levels of grey. */
static double compare(const NsModel *model, Relief relief)
{
    const NsModelMesh *mesh = ns_model_get_mesh(model, 0);
    NavVec3 scale = {model->samples.columns - 1, G_MAXUINT16, model->samples.rows - 1};
    double worst = 0, area = 0;
    for (gsize i = 0; i < mesh->triangle_count; i++) {
        NavVec3 at[3];
        NavBounds bounds = ns_bounds_empty();
        for (int k = 0; k < 3; k++) {
            NavVec3 corner = ns_vec3_add(mesh->positions[mesh->indices[3 * i + k]], ns_vec3(0.5, 0.5, 0.5));
            at[k] = ns_vec3(round(corner.x * scale.x), corner.y * scale.y, round(corner.z * scale.z));
            bounds = ns_bounds_add(bounds, at[k]);
        }
        area += ns_triangle_cross(at[0], at[1], at[2]).y / 2;
        for (guint z = (guint)bounds.min.z; z <= bounds.max.z; z++) {
            for (guint x = (guint)bounds.min.x; x <= bounds.max.x; x++) {
                double height = 0, least = 0, whole = ns_plan_turn(at[0], at[1], at[2]);
                for (int k = 0; k < 3; k++) {
                    double share = ns_plan_turn(ns_vec3(x, 0, z), at[(k + 1) % 3], at[(k + 2) % 3]) / whole;
                    height += share * at[k].y;
                    least = MIN(least, share);
                }
                worst = least < 0 ? worst : MAX(worst, fabs(height - relief(x, z)));
            }
        }
    }
    g_assert_cmpfloat(area, ==, scale.x * scale.z);
    return worst;
}

static void test_any_size_is_exact(void)
{
    static const guint sizes[][2] = {{2, 2}, {3, 2}, {33, 33}, {32, 32}, {50, 7}, {5, 41}, {65, 18}};
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(NsModel) model = import_path(write_png(sizes[i][0], sizes[i][1], rough));
        g_assert_cmpfloat(compare(model, rough), <, 1e-6);
        g_assert_cmpfloat(model->samples.error, ==, 0);
    }
}

static void test_large_ones_say_their_error(void)
{
    g_autoptr(NsModel) model = import_path(write_png(1300, 1025, noisy));
    g_assert_cmpuint(ns_model_get_mesh(model, 0)->vertex_count, <=, 1025UL * 1025);
    g_assert_cmpfloat(model->samples.error, >, 0);
    g_assert_cmpfloat_with_epsilon(compare(model, noisy), model->samples.error * G_MAXUINT16, 1e-6);
}

static guint16 rippled(guint column, guint row)
{
    return (guint16)(30000 + 900 * sin(column * 0.21) * cos(row * 0.17));
}

static void test_smooth_ground_stays_close(void)
{
    g_autoptr(NsModel) model = import_path(write_png(1500, 1500, rippled));
    g_assert_cmpfloat(model->samples.error * G_MAXUINT16, <, 16);
}

static void test_raw(void)
{
    guint16 samples[30 * 30];
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++)
        samples[i] = GUINT16_TO_LE(noisy(i % 30, i / 30));
    g_autoptr(NsModel) model = import_path(write_file("hill.R16", samples, sizeof samples));
    g_assert_cmpfloat(compare(model, noisy), <, 1e-6);
    g_assert_null(*model->warnings);
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++)
        samples[i] = GUINT16_SWAP_LE_BE(samples[i]);
    g_autoptr(NsModel) swapped = import_path(write_file("hill.raw", samples, sizeof samples));
    g_assert_nonnull(strstr(*swapped->warnings, "big-endian"));
    assert_refused(write_file("hill.r16", samples, 100), NS_IMPORT_ERROR_INVALID, "*not a square*");
}

static void test_other_images(void)
{
    guint8 pixels[12] = {0, 0, 0, 255, 255, 255, 9, 9, 9, 0, 0, 0};
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = PNG_FORMAT_RGB};
    const char *path = write_file("picture.png", "no image at all", -1);
    assert_refused(path, NS_IMPORT_ERROR_INVALID, "*not a valid PNG*");
    g_assert_true(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
    g_autoptr(NsModel) grey = import_path(path);
    assert_bounds(grey, ns_vec3(-0.5, -0.5, -0.5), ns_vec3(0.5, 0.5, 0.5));
    g_assert_nonnull(strstr(*grey->warnings, "8 bits"));
    pixels[0] = 1;
    g_assert_true(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
    assert_refused(path, NS_IMPORT_ERROR_UNSUPPORTED, "*in colour*");
    assert_refused(write_png(9000, 2, rough), NS_IMPORT_ERROR_LIMIT, "*limit of 8193*");
}

int main(int argc, char **argv)
{
    init_tests(&argc, &argv);
    g_test_add_func("/heightmap/any-size-is-exact", test_any_size_is_exact);
    g_test_add_func("/heightmap/large-ones-say-their-error", test_large_ones_say_their_error);
    g_test_add_func("/heightmap/smooth-ground-stays-close", test_smooth_ground_stays_close);
    g_test_add_func("/heightmap/raw", test_raw);
    g_test_add_func("/heightmap/other-images", test_other_images);
    return g_test_run();
}
