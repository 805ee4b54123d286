#include "exercise.h"
#include "file/asset-file.h"
#include "scratch.h"
#include "sealing.h"
#include "targets.h"

static void open_as_the_window_does(const NavAsset *asset)
{
    size_t size = nav_asset_write(asset, NULL, 0);
    g_autofree void *bytes = g_malloc(size);
    nav_asset_write(asset, bytes, size);
    g_autofree char *path = scratch_write("fuzz.navmesh", bytes, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(NsLevel) level = ns_asset_load_as_level(path, &error);
    g_assert_true(!level != !error);
    if (level)
        ns_level_prepare_geometry(level, NULL);
}

gboolean fuzz_asset(const uint8_t *bytes, size_t size)
{
    g_autoptr(NavAsset) asset = read_resealed_asset(bytes, size);
    if (!asset)
        return FALSE;
    assert_asset_survives_writing(asset);
    exercise_asset(asset);
    open_as_the_window_does(asset);
    return TRUE;
}
