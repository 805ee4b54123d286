#include "invariants.h"
#include "scene.h"

static GBytes *bake_sample(void)
{
    g_autoptr(Scene) scene = scene_new((Placement){20, {0, 0, 0}});
    scene_add_box(scene, xyz(-6, -1, -6), xyz(6, 0, 6));
    scene_add_ramp(scene, xyz(-3, 0, -1), xyz(1, 1, 2));
    scene_bake(scene);
    return mesh_to_bytes(scene->mesh);
}

static NavStatus read_asset(const void *bytes, size_t size, NavError *error)
{
    g_autoptr(NavAsset) asset = NULL;
    NavStatus status = nav_asset_read(bytes, size, NULL, &asset, error);
    g_assert_cmpint(asset != NULL, ==, status == NAV_OK);
    return status;
}

static void test_round_trip(void)
{
    g_autoptr(GBytes) bytes = bake_sample();
    g_autoptr(NavAsset) asset = NULL;
    g_assert_cmpint(
        nav_asset_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &asset, NULL), ==,
        NAV_OK);
    g_assert_cmpstr(nav_asset_agent_type(asset, 0), ==, "Humanoid");
    check_invariants(nav_asset_mesh(asset, 0));
    g_autoptr(GBytes) again = mesh_to_bytes(nav_asset_mesh(asset, 0));
    g_assert_true(g_bytes_equal(again, bytes));
    g_assert_cmpint(nav_asset_add_mesh(asset, "Humanoid", nav_asset_mesh(asset, 0), NULL), ==,
                    NAV_ERROR_INVALID);
}

static void test_any_cut_or_changed_byte_is_refused(void)
{
    size_t size;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(bake_sample(), &size);
    for (size_t i = 0; i < size; i++) {
        g_assert_cmpint(read_asset(bytes, i, NULL), ==, NAV_ERROR_DAMAGED);
        bytes[i] ^= 0x10;
        g_assert_cmpint(read_asset(bytes, size, NULL), ==,
                        i >= 8 && i < 12 ? NAV_ERROR_VERSION : NAV_ERROR_DAMAGED);
        bytes[i] ^= 0x10;
    }
}

/* CRC-32 from its definition, as docs/navmesh-format.md gives it. */
static void mend_checksum(guint8 *bytes, size_t size)
{
    guint32 sum = G_MAXUINT32;
    for (size_t i = 16; i < size; i++) {
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum & 1 ? sum >> 1 ^ 0xEDB88320U : sum >> 1;
    }
    for (int i = 0; i < 4; i++)
        bytes[12 + i] = (guint8)(~sum >> 8 * i);
}

static void query_all_over(NavMesh *mesh)
{
    g_autoptr(NavQuery) query = NULL;
    g_autoptr(NavPath) path = NULL;
    g_assert_cmpint(nav_query_create(mesh, NULL, &query, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_path_create(NULL, &path, NULL), ==, NAV_OK);
    uint64_t seed = 0;
    NavPoint a, b;
    for (int i = 0; i < 5 && nav_query_random_point(query, NULL, &seed, &a); i++) {
        g_assert_true(nav_query_random_point(query, NULL, &seed, &b));
        g_assert_cmpint(nav_query_path(query, a.position, b.position, 1, path, NULL), !=,
                        NAV_ERROR_NO_MEMORY);
        nav_query_raycast(query, a, b.position, &b, NULL);
        g_assert_true(isfinite(b.position.y));
    }
}

static void test_validation_behind_the_checksum(void)
{
    size_t size, loaded = 0, refused = 0;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(bake_sample(), &size);
    for (size_t i = 24 * 8; i < size * 8; i += 3) {
        bytes[i / 8] ^= 1 << i % 8;
        mend_checksum(bytes, size);
        g_autoptr(NavAsset) asset = NULL;
        NavError error;
        if (nav_asset_read(bytes, size, NULL, &asset, &error) == NAV_OK) {
            query_all_over(nav_asset_mesh(asset, 0));
            loaded++;
        } else {
            g_assert_null(strstr(error.message, "checksum"));
            refused++;
        }
        bytes[i / 8] ^= 1 << i % 8;
    }
    g_assert_cmpuint(loaded, >, 0);
    g_assert_cmpuint(refused, >, loaded);
}

static void test_version_1_loads(void)
{
    g_autofree char *bytes = NULL;
    size_t size;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "version-1.navmesh", NULL), &bytes,
                                      &size, NULL));
    g_autoptr(NavAsset) asset = NULL;
    g_assert_cmpint(nav_asset_read(bytes, size, NULL, &asset, NULL), ==, NAV_OK);
    check_invariants(nav_asset_mesh(asset, 0));
    g_assert_cmpuint(nav_mesh_polygon_count(nav_asset_mesh(asset, 0)), ==, 157);
    g_assert_cmpfloat_with_epsilon(nav_mesh_area(nav_asset_mesh(asset, 0)), 708.559143, 1e-5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/asset/round-trip", test_round_trip);
    g_test_add_func("/asset/any-cut-or-changed-byte-is-refused", test_any_cut_or_changed_byte_is_refused);
    g_test_add_func("/asset/validation-behind-the-checksum", test_validation_behind_the_checksum);
    g_test_add_func("/asset/version-1-loads", test_version_1_loads);
    return g_test_run();
}
