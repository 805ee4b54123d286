/* Reads one agent type's mesh: its settings, tiles and links, or else notes where those are. */
#include "asset/stream.h"

#include "carve/attach-doors.h"
#include "geom/binning.h"

/* The fewest bytes that each takes. */
enum {
    LEAST_POLYGON = 3 * NAV_WORD,
    LEAST_TILE = 4 * NAV_WORD,
};

/* Appends a count of items, which are made of words, to an array. */
#define TAKE_ARRAY(reader, array)                                                                            \
    do {                                                                                                     \
        size_t more = nav_take_count(reader, sizeof *(array).items);                                         \
        if (!nav_reader_has_memory(reader, nav_reserve_more(&(reader)->scratch, &(array), more)))            \
            return;                                                                                          \
        nav_take_words(reader, (array).items + (array).count, more * sizeof *(array).items);                 \
        (array).count += more;                                                                               \
    } while (0)

static void take_tile_data(NavReader *reader)
{
    NavTileData *data = &reader->data;
    TAKE_ARRAY(reader, data->vertices);
    for (size_t left = nav_take_count(reader, LEAST_POLYGON); left > 0; left--) {
        uint32_t label = nav_take_word(reader);
        TAKE_ARRAY(reader, data->rings);
        TAKE_ARRAY(reader, data->triangles);
        nav_reader_has_memory(reader,
                              nav_tile_data_close_polygon(&reader->scratch, data, label & ~NAV_STORED_DOORS));
        for (size_t doors = label & NAV_STORED_DOORS ? nav_take_count(reader, sizeof(uint64_t)) : 0;
             doors > 0; doors--)
            nav_reader_has_memory(reader, nav_tile_data_add_door(&reader->scratch, data,
                                                                 nav_take_number(reader, sizeof(uint64_t))));
    }
}

static void skip_array(NavReader *reader, size_t item_size)
{
    nav_take_bytes(reader, nav_take_count(reader, item_size) * item_size);
}

void nav_skip_tile(NavReader *reader)
{
    skip_array(reader, sizeof(NavVertex));
    for (size_t left = nav_take_count(reader, LEAST_POLYGON); left > 0; left--) {
        uint32_t label = nav_take_word(reader);
        skip_array(reader, NAV_WORD);
        skip_array(reader, sizeof(NavTriangle));
        if (label & NAV_STORED_DOORS)
            skip_array(reader, sizeof(uint64_t));
    }
}

void nav_take_tile(NavReader *reader, int32_t x, int32_t z, double cell_size)
{
    nav_tile_data_reset(&reader->data, x, z);
    take_tile_data(reader);
    if (!nav_reader_has_memory(reader, nav_reserve_more(&reader->scratch, &reader->tiles, 1)))
        return;
    const char *fault = nav_tile_data_find_fault(&reader->data);
    if (fault) {
        nav_reader_refuse(reader, fault);
        return;
    }
    NavTile *tile;
    NavStatus status = nav_tile_create(&reader->data, cell_size, &reader->scratch.allocator, &tile);
    if (status == NAV_ERROR_DAMAGED)
        nav_reader_refuse(reader, "two polygons overlap at an edge");
    if (nav_reader_has_memory(reader, status == NAV_OK))
        reader->tiles.items[reader->tiles.count++] = tile;
}

static void index_tile(NavReader *reader, int32_t x, int32_t z, NavMeshIndex *index)
{
    NavStoredTile stored = {x, z, reader->input};
    nav_skip_tile(reader);
    stored.bytes.size -= reader->input.size;
    nav_reader_has_memory(reader, nav_push(&reader->asset->pool, &index->tiles, stored));
}

static void read_tiles(NavReader *reader, NavBytes tiles, double cell_size, NavMeshIndex *index)
{
    reader->input = tiles;
    size_t count = tiles.data ? nav_take_count(reader, LEAST_TILE) : 0;
    for (uint64_t last_key = 0; count > 0 && reader->status == NAV_OK; count--) {
        int32_t x = (int32_t)nav_take_word(reader), z = (int32_t)nav_take_word(reader);
        if (nav_max(fabs((double)x), fabs((double)z)) >
            NAV_MAX_PLAN_COORDINATE / cell_size / NAV_TILE_CELLS + 2)
            nav_reader_refuse(reader, "a tile is too far from the origin");
        else if (nav_tile_key(x, z) <= last_key)
            nav_reader_refuse(reader, "the tiles are out of order");
        else if (index)
            index_tile(reader, x, z, index);
        else
            nav_take_tile(reader, x, z, cell_size);
        last_key = nav_tile_key(x, z);
    }
    nav_take_end(reader);
}

/* False if the record does not say where its manual link was snapped to. */
static bool read_attachment(NavReader *reader, NavBytes record, NavLink link)
{
    NavAttachments *attachments = &reader->attachments;
    NavBytes spans = nav_find_field(reader, record, "spans");
    size_t first = attachments->spans.count, count = spans.size / sizeof(NavLinkSpan);
    if (!spans.data ||
        !nav_reader_has_memory(reader, nav_resize(&reader->scratch, &attachments->spans, first + count)))
        return false;
    NavLinkState state = {.first_span = (uint32_t)first, .span_count = (uint32_t)count};
    nav_read_array(reader, spans, &attachments->spans.items[first], count * sizeof(NavLinkSpan),
                   sizeof(double));
    nav_read_array(reader, nav_find_field(reader, record, "faults"), &state.faults, NAV_WORD, NAV_WORD);
    if (state.faults > (NAV_LINK_START_LOOSE | NAV_LINK_END_LOOSE) || !state.faults == !count)
        nav_reader_refuse(reader, "a link's faults do not match its spans");
    for (size_t i = first; i < first + count && reader->status == NAV_OK; i++) {
        for (int k = 0; k < 2; k++) {
            link.start[k] = attachments->spans.items[i].start[k];
            link.end[k] = attachments->spans.items[i].end[k];
        }
        nav_reader_accept(reader, nav_link_check(&link, &reader->fault));
    }
    return nav_reader_has_memory(reader, nav_push(&reader->scratch, &attachments->states, state));
}

void nav_read_link(NavReader *reader, NavBytes record)
{
    NavLink link = nav_link_defaults();
    nav_read_struct(reader, record, nav_link_fields, &link);
    nav_reader_accept(reader, nav_link_check(&link, &reader->fault));
    if (link.kind == NAV_LINK_MANUAL) {
        /* The id of a generated link is above that of any manual one. */
        if (reader->links.count > 0 && reader->links.items[reader->links.count - 1].id >= link.id)
            nav_reader_refuse(reader, "the links are out of order");
        reader->lacks_attachments |= !read_attachment(reader, record, link);
    }
    nav_reader_has_memory(reader, nav_push(&reader->scratch, &reader->links, link));
}

static NavTileWindow tiles_under(const NavLink *link, const NavVec3 line[2], double cell_size)
{
    NavBounds bounds = {line[0], line[0]};
    nav_bounds_add(&bounds, line[1]);
    return nav_tiles_round(bounds, cell_size, link->kind == NAV_LINK_MANUAL ? NAV_LINK_REACH / cell_size : 1);
}

/* Of the link just read. That alone stays in the reader, to hold the next one's id against. */
static void index_link(NavReader *reader, NavBytes record, double cell_size, NavMeshIndex *index)
{
    NavLink link = reader->links.items[reader->links.count - 1];
    NavStoredLink stored = {
        {tiles_under(&link, link.start, cell_size), tiles_under(&link, link.end, cell_size)}, record};
    nav_reader_has_memory(reader, nav_push(&reader->asset->pool, &index->links, stored));
    reader->links.items[0] = link;
    reader->links.count = 1;
}

NavMesh *nav_reader_join_tiles(NavReader *reader, const NavSettings *settings)
{
    NavMesh *mesh = NULL;
    if (reader->status == NAV_OK)
        mesh =
            nav_mesh_create(settings, reader->tiles.items, reader->tiles.count, &reader->scratch.allocator);
    nav_reader_has_memory(reader, mesh != NULL);
    while (reader->tiles.count > 0)
        nav_tile_unref(reader->tiles.items[--reader->tiles.count]);
    return mesh;
}

bool nav_reader_attach_links(NavReader *reader, NavMesh *mesh, const NavMesh *before)
{
    const NavAttachments *known = reader->lacks_attachments ? NULL : &reader->attachments;
    if (reader->status == NAV_OK)
        nav_reader_has_memory(
            reader, nav_mesh_attach_links(mesh, reader->links.items, reader->links.count, known, before));
    reader->links.count = reader->attachments.states.count = reader->attachments.spans.count = 0;
    reader->lacks_attachments = false;
    return reader->status == NAV_OK;
}

static void read_doors(NavReader *reader, NavBytes rest)
{
    reader->doors.count = 0;
    for (NavBytes record; nav_next_field(reader, &rest, "door", &record);) {
        NavDoor door = nav_door_defaults();
        nav_read_struct(reader, record, nav_door_fields, &door);
        nav_reader_accept(reader, nav_door_check(&door, &reader->fault));
        if (reader->doors.count > 0 && reader->doors.items[reader->doors.count - 1].door.id >= door.id)
            nav_reader_refuse(reader, "the doors are out of order");
        nav_reader_has_memory(reader, nav_push(&reader->scratch, &reader->doors, nav_mesh_door_of(&door)));
    }
}

void nav_read_mesh(NavReader *reader, NavBytes record)
{
    const char *name = nav_read_text(reader, record, "name");
    NavSettings settings = nav_settings_defaults();
    nav_read_struct(reader, record, nav_settings_fields(), &settings);
    NavError fault = {.message = "cell_size is 0"};
    if (nav_settings_check(&settings, &fault) != NAV_OK || settings.cell_size == 0)
        nav_reader_refuse(reader, fault.message);
    nav_settings_fill_in(&settings);
    NavAsset *asset = reader->asset;
    NavMeshIndex *index =
        reader->is_streaming ? nav_pool_allocate_zeroed(&asset->pool, 1, sizeof *index) : NULL;
    nav_reader_has_memory(reader, index || !reader->is_streaming);
    read_tiles(reader, nav_find_field(reader, record, "tiles"), settings.cell_size, index);
    read_doors(reader, record);
    for (NavBytes rest = record, link; nav_next_field(reader, &rest, "link", &link);) {
        nav_read_link(reader, link);
        if (index && reader->status == NAV_OK)
            index_link(reader, link, settings.cell_size, index);
    }
    if (index)
        reader->links.count = 0;
    NavMesh *mesh = nav_reader_join_tiles(reader, &settings);
    nav_read_lifts(reader, record, mesh);
    if (nav_reader_attach_links(reader, mesh, NULL) &&
        nav_reader_has_memory(reader, nav_mesh_attach_doors(mesh, reader->doors.items, reader->doors.count)))
        nav_reader_accept(reader, nav_asset_add_mesh(asset, name, mesh, &reader->fault));
    if (reader->status == NAV_OK)
        asset->entries.items[asset->entries.count - 1].index = index;
    nav_mesh_unref(mesh);
}
