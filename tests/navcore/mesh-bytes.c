#include "mesh-bytes.h"

GBytes *mesh_to_bytes(NavMesh *mesh)
{
    NavAsset *asset;
    g_assert_cmpint(nav_asset_create(NULL, &asset, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_asset_add_mesh(asset, "Humanoid", mesh, NULL), ==, NAV_OK);
    size_t size = nav_asset_write(asset, NULL, 0);
    void *bytes = g_malloc(size);
    nav_asset_write(asset, bytes, size);
    nav_asset_destroy(asset);
    return g_bytes_new_take(bytes, size);
}

void assert_same_bytes(NavMesh *mesh, NavMesh *expected)
{
    g_autoptr(GBytes) actual_bytes = mesh_to_bytes(mesh);
    g_autoptr(GBytes) expected_bytes = mesh_to_bytes(expected);
    g_assert_true(g_bytes_equal(actual_bytes, expected_bytes));
}
