#include "asset/format.h"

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
        put_word(writer, polygon->rim_count);
        for (uint32_t place = 0; place < polygon->rim_count; place++)
            put_word(writer, nav_rim_entry(draft, polygon, place));
        put_word(writer, polygon->triangle_count);
        for (uint32_t k = 0; k < 3 * polygon->triangle_count; k++)
            put_word(writer, draft->triangles.items[polygon->first_triangle + k / 3].corners[k % 3]);
    }
}

static void put_entry(Writer *writer, NavAssetEntry entry)
{
    const NavSettings *s = &entry.mesh->settings;
    const double settings[] = {s->radius,      s->height,    s->max_slope,
                               s->step_height, s->cell_size, s->min_region_area};
    put_word(writer, strlen(entry.agent_type));
    put_text(writer, entry.agent_type);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        put_double(writer, settings[i]);
    put_word(writer, entry.mesh->tile_count);
    for (size_t i = 0; i < entry.mesh->tile_count; i++)
        put_tile(writer, &entry.mesh->tiles[i].tile->draft);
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
