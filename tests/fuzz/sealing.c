#include "sealing.h"

#include <zlib.h>

#include "../navcore/scene.h"

enum {
    CHECKSUM_AT = 12,
    SIZE_AT = 16,
    HEADER_SIZE = 24,
};

static GBytes *write_asset(const NavAsset *asset)
{
    size_t size = nav_asset_write(asset, NULL, 0);
    void *bytes = g_malloc(size);
    nav_asset_write(asset, bytes, size);
    return g_bytes_new_take(bytes, size);
}

void assert_asset_survives_writing(const NavAsset *asset)
{
    g_autoptr(GBytes) first = write_asset(asset);
    g_autoptr(NavAsset) again = NULL;
    NavError error = {0};
    nav_asset_read(g_bytes_get_data(first, NULL), g_bytes_get_size(first), NULL, &again, &error);
    g_assert_cmpstr(error.message, ==, "");
    g_autoptr(GBytes) second = write_asset(again);
    g_assert_true(g_bytes_equal(first, second));
}

static void put(uint8_t *at, uint64_t value, int size)
{
    for (int i = 0; i < size; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

NavAsset *read_resealed_asset(const uint8_t *bytes, size_t size)
{
    g_autofree uint8_t *file = g_memdup2(bytes, size);
    if (size >= HEADER_SIZE) {
        put(file + SIZE_AT, size, 8);
        put(file + CHECKSUM_AT, crc32_z(0, file + SIZE_AT, size - SIZE_AT), 4);
    }
    NavAsset *asset = NULL;
    NavError error = {0};
    NavStatus status = nav_asset_read(file, size, NULL, &asset, &error);
    g_assert_true(status == NAV_OK || status == NAV_ERROR_DAMAGED || status == NAV_ERROR_VERSION);
    g_assert_cmpint(status != NAV_OK, ==, error.message[0] != '\0');
    return asset;
}
