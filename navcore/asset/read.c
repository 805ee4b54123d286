#include "asset/reader.h"

#include "base/error.h"

#include <string.h>

enum {
    SETTINGS_OF_VERSION_1 = 6
};

/* The fewest bytes that each item takes. */
enum {
    LEAST_POLYGON = 3 * NAV_WORD,
    LEAST_TILE = 4 * NAV_WORD,
    LEAST_MESH = 2 * NAV_WORD + SETTINGS_OF_VERSION_1 * NAV_DOUBLE
};

static void take_polygon(NavReader *reader)
{
    NavDraft *draft = &reader->draft;
    uint32_t area_id = nav_take_word(reader);
    size_t count = nav_take_count(reader, NAV_WORD);
    if (!nav_reader_has_memory(reader, nav_reserve_more(&reader->scratch, &draft->rings, count)))
        return;
    for (size_t i = 0; i < count; i++)
        draft->rings.items[draft->rings.count++] = nav_take_word(reader);
    count = nav_take_count(reader, sizeof(NavTriangle));
    if (!nav_reader_has_memory(reader, nav_reserve_more(&reader->scratch, &draft->triangles, count)))
        return;
    for (size_t i = 0; i < count; i++, draft->triangles.count++)
        for (int k = 0; k < 3; k++)
            draft->triangles.items[draft->triangles.count].corners[k] = nav_take_word(reader);
    nav_reader_has_memory(reader, nav_draft_close_polygon(&reader->scratch, draft, area_id));
}

static void take_draft(NavReader *reader)
{
    NavDraft *draft = &reader->draft;
    int32_t x = (int32_t)nav_take_word(reader), z = (int32_t)nav_take_word(reader);
    nav_draft_reset(draft, x, z);
    size_t count = nav_take_count(reader, sizeof(NavVertex));
    if (!nav_reader_has_memory(reader, nav_resize(&reader->scratch, &draft->vertices, count)))
        return;
    for (size_t i = 0; i < count; i++) {
        draft->vertices.items[i].x = (int32_t)nav_take_word(reader);
        draft->vertices.items[i].y = (int32_t)nav_take_word(reader);
        draft->vertices.items[i].z = (int32_t)nav_take_word(reader);
    }
    for (count = nav_take_count(reader, LEAST_POLYGON); count > 0 && reader->status == NAV_OK; count--)
        take_polygon(reader);
}

static const char *find_place_fault(const NavReader *reader, double cell_size)
{
    const NavDraft *draft = &reader->draft;
    if (nav_max(fabs((double)draft->x), fabs((double)draft->z)) >
        NAV_MAX_PLAN_COORDINATE / cell_size / NAV_TILE_CELLS + 2)
        return "a tile is too far from the origin";
    const NavDraft *before =
        reader->tiles.count ? &reader->tiles.items[reader->tiles.count - 1]->draft : NULL;
    return before && nav_tile_key(before->x, before->z) >= nav_tile_key(draft->x, draft->z)
               ? "the tiles are out of order"
               : NULL;
}

static void take_tile(NavReader *reader, double cell_size)
{
    take_draft(reader);
    if (!nav_reader_has_memory(reader, nav_reserve_more(&reader->scratch, &reader->tiles, 1)))
        return;
    const char *fault = find_place_fault(reader, cell_size);
    if (!fault)
        fault = nav_draft_find_fault(&reader->draft);
    if (fault) {
        nav_reader_refuse(reader, fault);
        return;
    }
    NavTile *tile;
    NavStatus status = nav_tile_create(&reader->draft, cell_size, &reader->scratch.allocator, &tile);
    if (status == NAV_ERROR_DAMAGED)
        nav_reader_refuse(reader, "two polygons overlap at an edge");
    if (nav_reader_has_memory(reader, status == NAV_OK))
        reader->tiles.items[reader->tiles.count++] = tile;
}

static NavSettings take_settings(NavReader *reader)
{
    NavSettings s = nav_settings_defaults();
    double *fields[] = {&s.radius,          &s.height,      &s.max_slope,     &s.step_height, &s.cell_size,
                        &s.min_region_area, &s.drop_height, &s.jump_distance, &s.jump_height, &s.jump_apex};
    for (size_t i = 0; i < (reader->version == 1 ? SETTINGS_OF_VERSION_1 : sizeof fields / sizeof *fields);
         i++)
        *fields[i] = nav_take_double(reader);
    NavError fault = {.message = "cell_size is 0"};
    if (nav_settings_check(&s, &fault) != NAV_OK || s.cell_size == 0)
        nav_reader_refuse(reader, fault.message);
    return s;
}

static void take_mesh(NavReader *reader, NavAsset *asset)
{
    nav_take_name(reader);
    NavSettings settings = take_settings(reader);
    for (size_t count = nav_take_count(reader, LEAST_TILE); count > 0 && reader->status == NAV_OK; count--)
        take_tile(reader, settings.cell_size);
    if (reader->version > 1)
        nav_take_links(reader);
    const NavAttachments *known = reader->version > 3 ? &reader->attachments : NULL;
    if (known)
        nav_take_attachments(reader);
    NavMesh *mesh = NULL;
    if (reader->status == NAV_OK)
        mesh =
            nav_mesh_create(&settings, reader->tiles.items, reader->tiles.count, &reader->scratch.allocator);
    NavError fault;
    if (nav_reader_has_memory(
            reader, mesh && nav_mesh_attach_links(mesh, reader->links.items, reader->links.count, known)))
        nav_reader_accept(reader, nav_asset_add_mesh(asset, reader->name.items, mesh, &fault), &fault);
    nav_mesh_unref(mesh);
    while (reader->tiles.count > 0)
        nav_tile_unref(reader->tiles.items[--reader->tiles.count]);
}

static void take_header(NavReader *reader)
{
    const uint8_t *bytes = reader->bytes;
    size_t size = reader->left;
    if (size < NAV_MAGIC_SIZE || memcmp(bytes, NAV_ASSET_MAGIC, NAV_MAGIC_SIZE) != 0)
        reader->status = nav_fail(reader->error, NAV_ERROR_DAMAGED, "this is not a Navsmith navmesh");
    nav_take_number(reader, NAV_MAGIC_SIZE);
    uint32_t version = nav_take_word(reader), checksum = nav_take_word(reader);
    if (version > NAV_ASSET_VERSION)
        reader->status = nav_fail(reader->error, NAV_ERROR_VERSION,
                                  "the navmesh is of version %lu, and this library reads up to version %d",
                                  (unsigned long)version, NAV_ASSET_VERSION);
    reader->version = version;
    uint64_t stated_size = nav_take_number(reader, 8);
    if (version == 0)
        nav_reader_refuse(reader, "it has no version");
    if (stated_size != size)
        nav_reader_refuse(reader,
                          stated_size > size ? "it ends too soon" : "it is longer than its header says");
    if (reader->status == NAV_OK &&
        checksum != nav_checksum(bytes + NAV_CHECKED_FROM, size - NAV_CHECKED_FROM))
        nav_reader_refuse(reader, "its checksum does not match");
}

NavStatus nav_asset_read(const void *bytes, size_t size, const NavAllocator *allocator, NavAsset **asset,
                         NavError *error)
{
    NavReader reader = {{.allocator = nav_allocator_or_default(allocator)}, bytes, size, .error = error};
    reader.status = nav_asset_create(allocator, asset, error);
    if (reader.status == NAV_OK)
        take_header(&reader);
    for (size_t count = nav_take_count(&reader, LEAST_MESH); count > 0 && reader.status == NAV_OK; count--)
        take_mesh(&reader, *asset);
    if (reader.version > 1)
        nav_take_markup(&reader, *asset);
    if (reader.version > 2 && reader.status == NAV_OK)
        nav_take_items(&reader, *asset);
    if (reader.status == NAV_OK)
        (*asset)->version = reader.version;
    if (reader.left > 0)
        nav_reader_refuse(&reader, "there are bytes after its last part");
    nav_pool_clear(&reader.scratch);
    if (reader.status != NAV_OK) {
        nav_asset_destroy(*asset);
        *asset = NULL;
    }
    return reader.status;
}
