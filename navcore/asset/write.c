#include "asset/format.h"

#include "query/grid/graph.h"

#include <string.h>

/* Only counts when it has no bytes to write to. */
typedef struct Writer {
    uint8_t *bytes;
    size_t size;
} Writer;

static void put_number(Writer *writer, uint64_t value, size_t size)
{
    for (size_t i = 0; writer->bytes && i < size; i++)
        writer->bytes[writer->size + i] = (uint8_t)(value >> 8 * i);
    writer->size += size;
}

static void put_word(Writer *writer, uint64_t value)
{
    put_number(writer, value, 4);
}

static void put_double(Writer *writer, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_number(writer, bits, 8);
}

static void put_text(Writer *writer, const char *text)
{
    for (; *text; text++)
        put_number(writer, (unsigned char)*text, 1);
}

static void put_name(Writer *writer, const char *name)
{
    put_word(writer, strlen(name));
    put_text(writer, name);
}

static void put_points(Writer *writer, const NavVec3 *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put_double(writer, points[i].x);
        put_double(writer, points[i].y);
        put_double(writer, points[i].z);
    }
}

static void put_link(Writer *writer, const NavLink *link)
{
    put_number(writer, link->id, 8);
    put_points(writer, link->start, 2);
    put_points(writer, link->end, 2);
    put_double(writer, link->cost);
    put_double(writer, link->apex);
    put_word(writer, link->area);
    put_word(writer, link->kind);
    put_word(writer, link->motion);
    put_word(writer, link->flags);
}

/* An asset has no geometry to snap by, so it records where the bake did. */
static void put_attachment(Writer *writer, const NavLinks *links, NavLinkState state)
{
    put_word(writer, state.faults);
    put_word(writer, state.span_count);
    for (uint32_t i = 0; i < state.span_count; i++) {
        put_points(writer, links->spans.items[state.first_span + i].start, 2);
        put_points(writer, links->spans.items[state.first_span + i].end, 2);
    }
}

static void put_tile(Writer *writer, const NavDraft *draft)
{
    put_word(writer, (uint32_t)draft->x);
    put_word(writer, (uint32_t)draft->z);
    put_word(writer, draft->vertices.count);
    for (size_t i = 0; i < draft->vertices.count; i++) {
        put_word(writer, (uint32_t)draft->vertices.items[i].x);
        put_word(writer, (uint32_t)draft->vertices.items[i].y);
        put_word(writer, (uint32_t)draft->vertices.items[i].z);
    }
    put_word(writer, draft->polygons.count);
    for (size_t i = 0; i < draft->polygons.count; i++) {
        const NavDraftPolygon *polygon = &draft->polygons.items[i];
        put_word(writer, polygon->area_id);
        put_word(writer, polygon->ring_count);
        for (uint32_t place = 0; place < polygon->ring_count; place++)
            put_word(writer, nav_ring_entry(draft, polygon, place));
        put_word(writer, polygon->triangle_count);
        for (uint32_t k = 0; k < 3 * polygon->triangle_count; k++)
            put_word(writer, draft->triangles.items[polygon->first_triangle + k / 3].corners[k % 3]);
    }
}

static void put_entry(Writer *writer, NavAssetEntry entry)
{
    const NavSettings *s = &entry.mesh->settings;
    const double settings[] = {s->radius,      s->height,          s->max_slope,   s->step_height,
                               s->cell_size,   s->min_region_area, s->drop_height, s->jump_distance,
                               s->jump_height, s->jump_apex};
    put_name(writer, entry.agent_type);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        put_double(writer, settings[i]);
    put_word(writer, entry.mesh->tile_count);
    for (size_t i = 0; i < entry.mesh->tile_count; i++)
        put_tile(writer, &entry.mesh->tiles[i].tile->draft);
    put_word(writer, entry.mesh->links.count);
    for (size_t i = 0; i < entry.mesh->links.count; i++)
        put_link(writer, &entry.mesh->links.items[i]);
    for (size_t i = 0; i < entry.mesh->links.manual_count; i++)
        put_attachment(writer, &entry.mesh->links, entry.mesh->links.states[i]);
}

static void put_area(Writer *writer, const NavArea *area)
{
    put_name(writer, area->name);
    put_word(writer, area->id);
    put_word(writer, area->color);
    put_double(writer, area->cost);
}

static void put_obstacle(Writer *writer, const char *name, const NavObstacle *obstacle)
{
    put_name(writer, name);
    for (int i = 0; i < 12; i++)
        put_double(writer, obstacle->transform[i / 4][i % 4]);
    put_double(writer, obstacle->move_threshold);
    put_double(writer, obstacle->time_to_stationary);
    put_word(writer, obstacle->shape);
    put_word(writer, obstacle->flags);
}

static void put_route(Writer *writer, const char *name, const NavRoute *route)
{
    put_name(writer, name);
    put_word(writer, route->mode);
    put_word(writer, route->count);
    put_points(writer, route->points, route->count);
    put_word(writer, route->waits ? route->count : 0);
    for (size_t i = 0; route->waits && i < route->count; i++)
        put_double(writer, route->waits[i]);
}

static void put_markup(Writer *writer, const NavAsset *asset)
{
    put_word(writer, asset->area_count);
    for (size_t i = 0; i < asset->area_count; i++)
        put_area(writer, &asset->areas[i]);
    put_word(writer, asset->named_links.count);
    for (size_t i = 0; i < asset->named_links.count; i++) {
        put_name(writer, nav_asset_link_name(asset, asset->named_links.items[i]));
        put_number(writer, asset->named_links.items[i], 8);
    }
    put_word(writer, asset->obstacles.count);
    for (size_t i = 0; i < asset->obstacles.count; i++)
        put_obstacle(writer, asset->obstacles.items[i].name, &asset->obstacles.items[i].obstacle);
    put_word(writer, asset->routes.count);
    for (size_t i = 0; i < asset->routes.count; i++)
        put_route(writer, asset->routes.items[i].name, &asset->routes.items[i].route);
}

static void put_grid(Writer *writer, const NavGridGraph *grid)
{
    put_word(writer, grid ? grid->settings.neighbours : 0);
    if (!grid)
        return;
    put_double(writer, grid->settings.node_size);
    put_word(writer, grid->settings.blocked);
    put_word(writer, grid->settings.obstacles_block);
    put_word(writer, grid->count);
    for (uint32_t i = 0; i < grid->count; i++) {
        put_word(writer, (uint32_t)grid->nodes[i].column);
        put_word(writer, (uint32_t)grid->nodes[i].height);
        put_word(writer, (uint32_t)grid->nodes[i].row);
        put_number(writer, grid->nodes[i].area, 1);
    }
    for (uint32_t i = 0; i < grid->count; i++) {
        put_word(writer, grid->nodes[i].beside[NAV_PLUS_X]);
        put_word(writer, grid->nodes[i].beside[NAV_PLUS_Z]);
    }
    for (uint32_t i = 0; i < grid->count; i++)
        put_number(writer, grid->nodes[i].ways & NAV_STORED_DIAGONALS, 1);
}

static void put_agent(Writer *writer, const NavAgent *agent)
{
    for (const NavFieldRun *run = nav_agent_fields; run->count > 0; run++) {
        for (size_t i = 0; i < run->count; i++) {
            uint64_t wide = 0;
            uint32_t narrow = 0;
            memcpy(run->size == sizeof wide ? (void *)&wide : (void *)&narrow,
                   (const char *)agent + run->offset + i * run->size, run->size);
            put_number(writer, wide | narrow, run->size);
        }
    }
}

static void put_item(Writer *writer, const NavItem *item)
{
    put_name(writer, item->name);
    put_word(writer, item->kind);
    put_word(writer, item->area);
    put_points(writer, (NavVec3[]){item->position, item->rotation, item->extent}, 3);
    put_number(writer, item->reference, 8);
    put_number(writer, item->route, 8);
    put_double(writer, item->speed);
    put_double(writer, item->interval);
    put_word(writer, item->most_alive);
    put_word(writer, item->total);
    if (item->agent)
        put_agent(writer, item->agent);
    put_word(writer, item->property_count);
    for (size_t i = 0; i < item->property_count; i++) {
        const NavProperty *property = &item->properties[i];
        put_name(writer, property->key);
        put_word(writer, property->type);
        if (property->type == NAV_PROPERTY_TEXT)
            put_name(writer, property->text);
        else
            put_double(writer, property->number);
    }
}

static void put_asset(Writer *writer, const NavAsset *asset, size_t size)
{
    put_text(writer, NAV_ASSET_MAGIC);
    put_word(writer, NAV_ASSET_VERSION);
    put_word(writer, 0); /* the checksum comes last */
    put_number(writer, size, 8);
    put_word(writer, asset->entries.count);
    for (size_t i = 0; i < asset->entries.count; i++)
        put_entry(writer, asset->entries.items[i]);
    put_markup(writer, asset);
    put_grid(writer, asset->grid);
    put_word(writer, asset->items.count);
    for (size_t i = 0; i < asset->items.count; i++)
        put_item(writer, &asset->items.items[i]);
    for (size_t i = 0; i < NAV_HASH_SIZE; i++)
        put_number(writer, asset->input_hash[i], 1);
}

size_t nav_asset_write(const NavAsset *asset, void *bytes, size_t capacity)
{
    Writer counter = {NULL, 0}, writer = {bytes, 0};
    put_asset(&counter, asset, 0);
    if (bytes && capacity >= counter.size) {
        put_asset(&writer, asset, counter.size);
        writer.size = NAV_CHECKSUM_OFFSET;
        put_word(&writer, nav_checksum(writer.bytes + NAV_CHECKED_FROM, counter.size - NAV_CHECKED_FROM));
    }
    return counter.size;
}
