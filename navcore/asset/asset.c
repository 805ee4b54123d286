/* An asset's life, its meshes, its grid and its hash. */
#include "asset/format.h"

#include "base/error.h"

#include <string.h>

NavStatus nav_asset_create(const NavAllocator *allocator, NavAsset **asset, NavError *error)
{
    *asset = nav_pool_create(allocator, sizeof **asset);
    if (!*asset)
        return nav_fail_memory(error);
    (*asset)->version = NAV_ASSET_VERSION;
    return NAV_OK;
}

void nav_asset_destroy(NavAsset *asset)
{
    if (!asset)
        return;
    for (size_t i = 0; i < asset->entries.count; i++)
        nav_mesh_unref(asset->entries.items[i].mesh);
    nav_grid_graph_unref(asset->grid);
    nav_pool_clear(&asset->pool);
}

/* The key under which a name is, or would go. */
static uint64_t key_of(const NavAsset *asset, const char *name)
{
    uint64_t key = 0;
    for (const char *letter = name; *letter; letter++)
        key = nav_hash(key, (unsigned char)*letter);
    for (const char *other; (other = nav_map_get(&asset->names, key)) && strcmp(other, name) != 0;)
        key++;
    return key;
}

NavStatus nav_asset_add_mesh(NavAsset *asset, const char *agent_type, NavMesh *mesh, NavError *error)
{
    if (!agent_type || !mesh)
        return nav_fail(error, NAV_ERROR_INVALID, "an asset's mesh needs an agent type's name and a mesh");
    uint64_t key = key_of(asset, agent_type);
    if (nav_map_get(&asset->names, key))
        return nav_fail(error, NAV_ERROR_INVALID, "two meshes are for the same agent type");
    char *name = nav_asset_copy_name(asset, agent_type);
    if (!name || !nav_reserve_more(&asset->pool, &asset->entries, 1) ||
        !nav_map_set(&asset->pool, &asset->names, key, name))
        return nav_fail_memory(error);
    asset->entries.items[asset->entries.count++] =
        (NavAssetEntry){name, nav_mesh_ref(mesh->baked ? mesh->baked : mesh), NULL};
    return NAV_OK;
}

size_t nav_asset_mesh_count(const NavAsset *asset)
{
    return asset->entries.count;
}

NavMesh *nav_asset_mesh(const NavAsset *asset, size_t index)
{
    return asset->entries.items[index].mesh;
}

const char *nav_asset_agent_type(const NavAsset *asset, size_t index)
{
    return asset->entries.items[index].agent_type;
}

void nav_asset_set_grid(NavAsset *asset, NavGridGraph *grid)
{
    NavGridGraph *old = asset->grid;
    asset->grid = nav_grid_graph_ref(grid);
    nav_grid_graph_unref(old);
}

NavGridGraph *nav_asset_grid(const NavAsset *asset)
{
    return asset->grid;
}

void nav_asset_set_input_hash(NavAsset *asset, const uint8_t hash[NAV_HASH_SIZE])
{
    memmove(asset->input_hash, hash, NAV_HASH_SIZE);
}

const uint8_t *nav_asset_input_hash(const NavAsset *asset)
{
    const uint8_t none[NAV_HASH_SIZE] = {0};
    return memcmp(asset->input_hash, none, NAV_HASH_SIZE) != 0 ? asset->input_hash : NULL;
}

uint32_t nav_asset_version(const NavAsset *asset)
{
    return asset->version;
}

/* Slicing by four: tables[k] gives the effect of a byte that k more follow. */
uint32_t nav_checksum(const uint8_t *bytes, size_t size)
{
    uint32_t tables[4][256], sum = UINT32_MAX;
    for (uint32_t i = 0; i < 256; i++) {
        tables[0][i] = i;
        for (int bit = 0; bit < 8; bit++)
            tables[0][i] = tables[0][i] >> 1 ^ (tables[0][i] & 1 ? 0xEDB88320U : 0);
    }
    for (int k = 1; k < 4; k++)
        for (int i = 0; i < 256; i++)
            tables[k][i] = tables[k - 1][i] >> 8 ^ tables[0][tables[k - 1][i] & 0xFF];
    for (; size >= 4; bytes += 4, size -= 4) {
        sum ^= bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
        sum = tables[3][sum & 0xFF] ^ tables[2][sum >> 8 & 0xFF] ^ tables[1][sum >> 16 & 0xFF] ^
              tables[0][sum >> 24];
    }
    for (size_t i = 0; i < size; i++)
        sum = sum >> 8 ^ tables[0][(sum ^ bytes[i]) & 0xFF];
    return ~sum;
}
