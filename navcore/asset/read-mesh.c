/* Reads one agent type's mesh: its settings, tiles and links. */
#include "asset/reader.h"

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
    int32_t x = (int32_t)nav_take_word(reader), z = (int32_t)nav_take_word(reader);
    nav_tile_data_reset(data, x, z);
    TAKE_ARRAY(reader, data->vertices);
    for (size_t left = nav_take_count(reader, LEAST_POLYGON); left > 0; left--) {
        uint32_t area_id = nav_take_word(reader);
        TAKE_ARRAY(reader, data->rings);
        TAKE_ARRAY(reader, data->triangles);
        nav_reader_has_memory(reader, nav_tile_data_close_polygon(&reader->scratch, data, area_id));
    }
}

static const char *find_place_fault(const NavReader *reader, double cell_size)
{
    const NavTileData *data = &reader->data;
    if (nav_max(fabs((double)data->x), fabs((double)data->z)) >
        NAV_MAX_PLAN_COORDINATE / cell_size / NAV_TILE_CELLS + 2)
        return "a tile is too far from the origin";
    const NavTileData *before =
        reader->tiles.count ? &reader->tiles.items[reader->tiles.count - 1]->data : NULL;
    return before && nav_tile_key(before->x, before->z) >= nav_tile_key(data->x, data->z)
               ? "the tiles are out of order"
               : NULL;
}

static void take_tile(NavReader *reader, double cell_size)
{
    take_tile_data(reader);
    if (!nav_reader_has_memory(reader, nav_reserve_more(&reader->scratch, &reader->tiles, 1)))
        return;
    const char *fault = find_place_fault(reader, cell_size);
    if (!fault)
        fault = nav_tile_data_find_fault(&reader->data);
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

static void read_tiles(NavReader *reader, NavBytes tiles, double cell_size)
{
    reader->input = tiles;
    size_t count = tiles.data ? nav_take_count(reader, LEAST_TILE) : 0;
    for (; count > 0 && reader->status == NAV_OK; count--)
        take_tile(reader, cell_size);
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

/* Into `reader->links`. Gives their attachments, or NULL if the manual ones must be snapped again. */
static const NavAttachments *read_links(NavReader *reader, NavBytes mesh)
{
    bool are_attached = true;
    reader->links.count = reader->attachments.states.count = reader->attachments.spans.count = 0;
    for (NavBytes record; nav_next_field(reader, &mesh, "link", &record);) {
        NavLink link = nav_link_defaults();
        nav_read_struct(reader, record, nav_link_fields, &link);
        nav_reader_accept(reader, nav_link_check(&link, &reader->fault));
        if (link.kind == NAV_LINK_MANUAL) {
            /* The id of a generated link is above that of any manual one. */
            if (reader->links.count > 0 && reader->links.items[reader->links.count - 1].id >= link.id)
                nav_reader_refuse(reader, "the links are out of order");
            are_attached &= read_attachment(reader, record, link);
        }
        nav_reader_has_memory(reader, nav_push(&reader->scratch, &reader->links, link));
    }
    return are_attached ? &reader->attachments : NULL;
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
    read_tiles(reader, nav_find_field(reader, record, "tiles"), settings.cell_size);
    const NavAttachments *known = read_links(reader, record);
    NavMesh *mesh = NULL;
    if (reader->status == NAV_OK)
        mesh =
            nav_mesh_create(&settings, reader->tiles.items, reader->tiles.count, &reader->scratch.allocator);
    if (nav_reader_has_memory(reader, mesh && nav_mesh_attach_links(mesh, reader->links.items,
                                                                    reader->links.count, known, NULL)))
        nav_reader_accept(reader, nav_asset_add_mesh(reader->asset, name, mesh, &reader->fault));
    nav_mesh_unref(mesh);
    while (reader->tiles.count > 0)
        nav_tile_unref(reader->tiles.items[--reader->tiles.count]);
}
