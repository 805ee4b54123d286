/* Writes an asset. Every field is written, even at its default, so that a file keeps its meaning if a default
 * changes. */
#include "asset/writer.h"

#include "query/grid/graph.h"

/* Starts a record that has a name and a struct's fields. */
static size_t begin_named(NavWriter *writer, const char *key, const char *name, const NavField *fields,
                          const void *values)
{
    size_t record = nav_begin_field(writer, key);
    nav_put_text(writer, "name", name);
    nav_put_struct(writer, fields, values);
    return record;
}

static void put_link(NavWriter *writer, const NavLinks *links, size_t index)
{
    size_t record = nav_begin_field(writer, "link");
    nav_put_struct(writer, nav_link_fields, &links->items[index]);
    /* An asset has no geometry to snap a manual link by, so it records where the bake did. */
    if (index < links->manual_count) {
        NavLinkState state = links->states[index];
        nav_put_array(writer, "faults", &state.faults, NAV_WORD, NAV_WORD);
        nav_put_array(writer, "spans", state.span_count ? &links->spans.items[state.first_span] : NULL,
                      state.span_count * sizeof(NavLinkSpan), sizeof(double));
    }
    nav_end_field(writer, record);
}

static void put_tile(NavWriter *writer, const NavTileData *data)
{
    nav_put_word(writer, (uint32_t)data->x);
    nav_put_word(writer, (uint32_t)data->z);
    nav_put_word(writer, data->vertices.count);
    nav_put_numbers(writer, data->vertices.items, nav_bytes(data->vertices), NAV_WORD);
    nav_put_word(writer, data->polygons.count);
    for (size_t i = 0; i < data->polygons.count; i++) {
        const NavPolygonData *polygon = &data->polygons.items[i];
        NavDoorMarks doors = nav_tile_data_doors(data, i);
        nav_put_word(writer, polygon->label | (doors.count > 0 ? NAV_STORED_DOORS : 0));
        nav_put_word(writer, polygon->ring_count);
        nav_put_numbers(writer, &data->rings.items[polygon->first_ring],
                        polygon->ring_count * sizeof(uint32_t), NAV_WORD);
        nav_put_word(writer, polygon->triangle_count);
        nav_put_numbers(writer, &data->triangles.items[polygon->first_triangle],
                        polygon->triangle_count * sizeof(NavTriangle), NAV_WORD);
        if (doors.count > 0)
            nav_put_word(writer, doors.count);
        for (size_t k = 0; k < doors.count; k++)
            nav_put_number(writer, doors.items[k].door, sizeof(uint64_t));
    }
}

static void put_mesh(NavWriter *writer, const char *agent_type, const NavMesh *mesh)
{
    size_t record = begin_named(writer, "mesh", agent_type, nav_settings_fields(), &mesh->settings);
    size_t tiles = nav_begin_field(writer, "tiles");
    nav_put_word(writer, mesh->tile_count);
    for (size_t i = 0; i < mesh->tile_count; i++)
        put_tile(writer, &mesh->tiles[i].tile->data);
    nav_end_field(writer, tiles);
    for (size_t i = 0; i < mesh->links.count; i++)
        if (mesh->links.items[i].kind != NAV_LINK_LIFT)
            put_link(writer, &mesh->links, i);
    nav_put_lifts(writer, mesh);
    for (size_t i = 0; i < mesh->doors.all.count; i++) {
        size_t door = nav_begin_field(writer, "door");
        nav_put_struct(writer, nav_door_fields, &mesh->doors.all.items[i].door);
        nav_end_field(writer, door);
    }
    nav_end_field(writer, record);
}

static void put_route(NavWriter *writer, const char *name, const NavRoute *route)
{
    size_t record = begin_named(writer, "route", name, nav_route_fields, route);
    nav_put_array(writer, "points", route->points, route->count * sizeof(NavVec3), sizeof(double));
    nav_put_array(writer, "waits", route->waits, route->waits ? route->count * sizeof(double) : 0,
                  sizeof(double));
    if (route->facings)
        nav_put_array(writer, "facings", route->facings, route->count * sizeof(double), sizeof(double));
    nav_end_field(writer, record);
}

static void put_grid(NavWriter *writer, const NavGridGraph *grid)
{
    size_t record = nav_begin_field(writer, "grid");
    nav_put_struct(writer, nav_grid_fields, &grid->settings);
    size_t nodes = nav_begin_field(writer, "nodes");
    nav_put_word(writer, grid->count);
    for (uint32_t i = 0; i < grid->count; i++) {
        nav_put_word(writer, (uint32_t)grid->nodes[i].column);
        nav_put_word(writer, (uint32_t)grid->nodes[i].height);
        nav_put_word(writer, (uint32_t)grid->nodes[i].row);
        nav_put_number(writer, grid->nodes[i].area, 1);
    }
    for (uint32_t i = 0; i < grid->count; i++) {
        nav_put_word(writer, grid->nodes[i].beside[NAV_PLUS_X]);
        nav_put_word(writer, grid->nodes[i].beside[NAV_PLUS_Z]);
    }
    for (uint32_t i = 0; i < grid->count; i++)
        nav_put_number(writer, grid->nodes[i].ways & NAV_STORED_DIAGONALS, 1);
    NAV_ASSERT(writer->size - nodes == NAV_WORD + (size_t)grid->count * NAV_GRID_NODE_SIZE);
    nav_end_field(writer, nodes);
    nav_end_field(writer, record);
}

static void put_item(NavWriter *writer, const NavItem *item)
{
    size_t record = begin_named(writer, "item", item->name, nav_item_fields, item);
    NAV_ASSERT(nav_kind_has_agent(item->kind) == (item->agent != NULL));
    if (item->agent) {
        size_t agent = nav_begin_field(writer, "agent");
        nav_put_struct(writer, nav_agent_fields(), item->agent);
        nav_end_field(writer, agent);
    }
    if (*item->team)
        nav_put_text(writer, "team", item->team);
    for (size_t i = 0; i < item->key_count; i++)
        nav_put_text(writer, "key", item->keys[i]);
    for (size_t i = 0; i < item->property_count; i++) {
        const NavProperty *property = &item->properties[i];
        size_t start = begin_named(writer, "property", property->key, nav_property_fields, property);
        nav_put_text(writer, "text", property->text);
        nav_end_field(writer, start);
    }
    nav_end_field(writer, record);
}

static void put_asset(NavWriter *writer, const NavAsset *asset, size_t size)
{
    nav_put_bytes(writer, NAV_ASSET_MAGIC, NAV_MAGIC_SIZE);
    nav_put_word(writer, NAV_ASSET_VERSION);
    nav_put_word(writer, 0); /* the checksum is filled in last */
    nav_put_number(writer, size, 8);
    for (size_t i = 0; i < asset->entries.count; i++)
        put_mesh(writer, asset->entries.items[i].agent_type, asset->entries.items[i].mesh);
    for (size_t i = 0; i < asset->area_count; i++)
        nav_end_field(writer,
                      begin_named(writer, "area", asset->areas[i].name, nav_area_fields, &asset->areas[i]));
    for (size_t i = 0; i < asset->named_links.count; i++)
        nav_end_field(writer, begin_named(writer, "link_name",
                                          nav_asset_link_name(asset, asset->named_links.items[i]),
                                          nav_link_name_fields, &asset->named_links.items[i]));
    for (size_t i = 0; i < asset->obstacles.count; i++) {
        const NavNamedObstacle *named = &asset->obstacles.items[i];
        nav_end_field(writer,
                      begin_named(writer, "obstacle", named->name, nav_obstacle_fields, &named->obstacle));
    }
    for (size_t i = 0; i < asset->routes.count; i++)
        put_route(writer, asset->routes.items[i].name, &asset->routes.items[i].route);
    if (asset->grid)
        put_grid(writer, asset->grid);
    for (size_t i = 0; i < asset->items.count; i++)
        put_item(writer, &asset->items.items[i]);
    nav_put_key(writer, "input_hash", NAV_HASH_SIZE);
    nav_put_bytes(writer, asset->input_hash, NAV_HASH_SIZE);
}

size_t nav_asset_write(const NavAsset *asset, void *bytes, size_t capacity)
{
    NavWriter counter = {NULL, 0}, writer = {bytes, 0};
    put_asset(&counter, asset, 0);
    if (bytes && capacity >= counter.size) {
        put_asset(&writer, asset, counter.size);
        NAV_ASSERT(writer.size == counter.size);
        writer.size = NAV_CHECKSUM_OFFSET;
        nav_put_word(&writer, nav_checksum(writer.bytes + NAV_CHECKED_FROM, counter.size - NAV_CHECKED_FROM));
    }
    return counter.size;
}
