/* Reads an asset: checks its header, and hands each record to its reader. */
#include "asset/reader.h"

#include "base/error.h"

#include <navcore/stream.h>
#include <string.h>

/* In the order of reading: an item refers to meshes, routes and obstacles. */
static const struct {
    const char *key;
    NavRecordReader *read;
} sections[] = {
    {"mesh", nav_read_mesh},         {"area", nav_read_area},   {"link_name", nav_read_link_name},
    {"obstacle", nav_read_obstacle}, {"route", nav_read_route}, {"grid", nav_read_grid},
    {"item", nav_read_item},
};

/* Gives the version. */
static uint32_t take_header(NavReader *reader)
{
    const uint8_t *bytes = reader->input.data;
    size_t size = reader->input.size;
    if (size < NAV_MAGIC_SIZE || memcmp(bytes, NAV_ASSET_MAGIC, NAV_MAGIC_SIZE) != 0)
        reader->status = nav_fail(reader->error, NAV_ERROR_DAMAGED, "this is not a Navsmith navmesh");
    nav_take_bytes(reader, NAV_MAGIC_SIZE);
    uint32_t version = nav_take_word(reader), checksum = nav_take_word(reader);
    if (version == 0)
        nav_reader_refuse(reader, "it has no version");
    else if (version < NAV_OLDEST_ASSET_VERSION)
        reader->status =
            nav_fail(reader->error, NAV_ERROR_VERSION,
                     "the navmesh is of version %lu, which is too old: export it again from its level",
                     (unsigned long)version);
    else if (version > NAV_ASSET_VERSION)
        reader->status = nav_fail(reader->error, NAV_ERROR_VERSION,
                                  "the navmesh is of version %lu, and this library reads up to version %d",
                                  (unsigned long)version, NAV_ASSET_VERSION);
    uint64_t stated_size = nav_take_number(reader, 8);
    if (stated_size != size)
        nav_reader_refuse(reader,
                          stated_size > size ? "it ends too soon" : "it is longer than its header says");
    if (reader->status == NAV_OK &&
        checksum != nav_checksum(bytes + NAV_CHECKED_FROM, size - NAV_CHECKED_FROM))
        nav_reader_refuse(reader, "its checksum does not match");
    return version;
}

static void read_asset(NavReader *reader)
{
    reader->asset->version = take_header(reader);
    if (reader->asset->version == 3)
        nav_convert_version_3(reader);
    NavBytes file = reader->input;
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++)
        for (NavBytes rest = file, record; nav_next_field(reader, &rest, sections[i].key, &record);)
            sections[i].read(reader, record);
    nav_read_array(reader, nav_find_field(reader, file, "input_hash"), reader->asset->input_hash,
                   NAV_HASH_SIZE, 1);
}

static NavStatus read_file(NavBytes file, bool is_streaming, const NavAllocator *allocator, NavAsset **asset,
                           NavError *error)
{
    NavStatus status = nav_asset_create(allocator, asset, error);
    if (status != NAV_OK)
        return status;
    NavReader reader = {.input = file,
                        .error = error,
                        .asset = *asset,
                        .is_streaming = is_streaming,
                        .scratch.allocator = (*asset)->pool.allocator};
    read_asset(&reader);
    nav_pool_clear(&reader.scratch);
    if (reader.status != NAV_OK) {
        nav_asset_destroy(*asset);
        *asset = NULL;
    }
    return reader.status;
}

NavStatus nav_asset_read(const void *bytes, size_t size, const NavAllocator *allocator, NavAsset **asset,
                         NavError *error)
{
    return read_file((NavBytes){bytes, size}, false, allocator, asset, error);
}

NavStatus nav_asset_open(const void *bytes, size_t size, const NavAllocator *allocator, NavAsset **asset,
                         NavError *error)
{
    return read_file((NavBytes){bytes, size}, true, allocator, asset, error);
}
