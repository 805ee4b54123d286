#include "asset/format.h"

#include "base/error.h"

#include <string.h>

/* The fewest bytes that each item takes, which bounds every count by the size of the file. */
enum {
    WORD = 4,
    LEAST_POLYGON = 3 * WORD,
    LEAST_TILE = 4 * WORD,
    LEAST_MESH = 2 * WORD + 6 * 8
};

/* After the first failure it reads only zeros, so callers look at the status once. */
typedef struct Reader {
    NavPool scratch;
    const uint8_t *bytes;
    size_t left;
    NavStatus status;
    NavError *error;
    NavDraft draft;
    NAV_ARRAY(NavTile *) tiles;
    NAV_ARRAY(char) name;
} Reader;

static void refuse(Reader *reader, const char *fault)
{
    if (reader->status == NAV_OK)
        reader->status = nav_fail(reader->error, NAV_ERROR_DAMAGED, "the navmesh is damaged: %s", fault);
}

/* True if all is still well. */
static bool has_memory(Reader *reader, bool is_allocated)
{
    if (!is_allocated && reader->status == NAV_OK)
        reader->status = nav_fail_memory(reader->error);
    return reader->status == NAV_OK;
}

static uint64_t take_number(Reader *reader, size_t size)
{
    if (reader->left < size)
        refuse(reader, "it ends too soon");
    if (reader->status != NAV_OK)
        return 0;
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)reader->bytes[i] << 8 * i;
    reader->bytes += size;
    reader->left -= size;
    return value;
}

static uint32_t take_word(Reader *reader)
{
    return (uint32_t)take_number(reader, WORD);
}

static double take_double(Reader *reader)
{
    uint64_t bits = take_number(reader, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static size_t take_count(Reader *reader, size_t least_item_size)
{
    size_t count = take_word(reader);
    if (count <= reader->left / least_item_size)
        return count;
    refuse(reader, "a count is larger than the file");
    return 0;
}

static void take_polygon(Reader *reader)
{
    NavDraft *draft = &reader->draft;
    uint32_t area_id = take_word(reader);
    size_t count = take_count(reader, WORD);
    if (!has_memory(reader, nav_reserve_more(&reader->scratch, &draft->rims, count)))
        return;
    for (size_t i = 0; i < count; i++)
        draft->rims.items[draft->rims.count++] = take_word(reader);
    count = take_count(reader, sizeof(NavTriangle));
    if (!has_memory(reader, nav_reserve_more(&reader->scratch, &draft->triangles, count)))
        return;
    for (size_t i = 0; i < count; i++, draft->triangles.count++)
        for (int k = 0; k < 3; k++)
            draft->triangles.items[draft->triangles.count].corners[k] = take_word(reader);
    has_memory(reader, nav_draft_close_polygon(&reader->scratch, draft, area_id));
}

static void take_draft(Reader *reader)
{
    NavDraft *draft = &reader->draft;
    int32_t x = (int32_t)take_word(reader), z = (int32_t)take_word(reader);
    nav_draft_reset(draft, x, z);
    size_t count = take_count(reader, sizeof(NavVertex));
    if (!has_memory(reader, nav_resize(&reader->scratch, &draft->vertices, count)))
        return;
    for (size_t i = 0; i < count; i++) {
        draft->vertices.items[i].x = (int32_t)take_word(reader);
        draft->vertices.items[i].y = (int32_t)take_word(reader);
        draft->vertices.items[i].z = (int32_t)take_word(reader);
    }
    for (count = take_count(reader, LEAST_POLYGON); count > 0 && reader->status == NAV_OK; count--)
        take_polygon(reader);
}

static const char *find_place_fault(const Reader *reader, double cell_size)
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

static void take_tile(Reader *reader, double cell_size)
{
    take_draft(reader);
    if (!has_memory(reader, nav_reserve_more(&reader->scratch, &reader->tiles, 1)))
        return;
    const char *fault = find_place_fault(reader, cell_size);
    if (!fault)
        fault = nav_draft_find_fault(&reader->draft);
    if (fault) {
        refuse(reader, fault);
        return;
    }
    NavTile *tile;
    NavStatus status = nav_tile_create(&reader->draft, cell_size, &reader->scratch.allocator, &tile);
    if (status == NAV_ERROR_DAMAGED)
        refuse(reader, "two polygons overlap at an edge");
    if (has_memory(reader, status == NAV_OK))
        reader->tiles.items[reader->tiles.count++] = tile;
}

static NavSettings take_settings(Reader *reader)
{
    NavSettings s = nav_settings_defaults();
    double *fields[] = {&s.radius, &s.height, &s.max_slope, &s.step_height, &s.cell_size, &s.min_region_area};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        *fields[i] = take_double(reader);
    NavError fault = {.message = "cell_size is 0"};
    if (nav_settings_check(&s, &fault) != NAV_OK || s.cell_size == 0)
        refuse(reader, fault.message);
    return s;
}

static void take_name(Reader *reader)
{
    size_t length = take_count(reader, 1);
    if (!has_memory(reader, nav_reserve(&reader->scratch, &reader->name, length + 1)))
        return;
    for (size_t i = 0; i < length; i++)
        reader->name.items[i] = (char)take_number(reader, 1);
    reader->name.items[length] = '\0';
    if (strlen(reader->name.items) != length)
        refuse(reader, "an agent type's name has a zero byte in it");
}

static void take_mesh(Reader *reader, NavAsset *asset)
{
    take_name(reader);
    NavSettings settings = take_settings(reader);
    for (size_t count = take_count(reader, LEAST_TILE); count > 0 && reader->status == NAV_OK; count--)
        take_tile(reader, settings.cell_size);
    NavMesh *mesh = NULL;
    if (reader->status == NAV_OK)
        mesh =
            nav_mesh_create(&settings, reader->tiles.items, reader->tiles.count, &reader->scratch.allocator);
    if (has_memory(reader, mesh != NULL)) {
        NavError fault;
        NavStatus status = nav_asset_add_mesh(asset, reader->name.items, mesh, &fault);
        if (status == NAV_ERROR_INVALID)
            refuse(reader, fault.message);
        has_memory(reader, status == NAV_OK);
    }
    nav_mesh_unref(mesh);
    while (reader->tiles.count > 0)
        nav_tile_unref(reader->tiles.items[--reader->tiles.count]);
}

static void take_header(Reader *reader)
{
    const uint8_t *bytes = reader->bytes;
    size_t size = reader->left;
    if (size < NAV_MAGIC_SIZE || memcmp(bytes, NAV_ASSET_MAGIC, NAV_MAGIC_SIZE) != 0)
        reader->status = nav_fail(reader->error, NAV_ERROR_DAMAGED, "this is not a Navsmith navmesh");
    take_number(reader, NAV_MAGIC_SIZE);
    uint32_t version = take_word(reader), checksum = take_word(reader);
    if (version > NAV_ASSET_VERSION)
        reader->status = nav_fail(reader->error, NAV_ERROR_VERSION,
                                  "the navmesh is of version %lu, and this library reads up to version %d",
                                  (unsigned long)version, NAV_ASSET_VERSION);
    uint64_t stated_size = take_number(reader, 8);
    if (version == 0)
        refuse(reader, "it has no version");
    if (stated_size != size)
        refuse(reader, stated_size > size ? "it ends too soon" : "it is longer than its header says");
    if (reader->status == NAV_OK &&
        checksum != nav_checksum(bytes + NAV_CHECKED_FROM, size - NAV_CHECKED_FROM))
        refuse(reader, "its checksum does not match");
}

NavStatus nav_asset_read(const void *bytes, size_t size, const NavAllocator *allocator, NavAsset **asset,
                         NavError *error)
{
    Reader reader = {{.allocator = nav_allocator_or_default(allocator)}, bytes, size, .error = error};
    reader.status = nav_asset_create(allocator, asset, error);
    if (reader.status == NAV_OK)
        take_header(&reader);
    for (size_t count = take_count(&reader, LEAST_MESH); count > 0 && reader.status == NAV_OK; count--)
        take_mesh(&reader, *asset);
    if (reader.left > 0)
        refuse(&reader, "there are bytes after the last mesh");
    nav_pool_clear(&reader.scratch);
    if (reader.status != NAV_OK) {
        nav_asset_destroy(*asset);
        *asset = NULL;
    }
    return reader.status;
}
