/* The layout of a `.navmesh` file, which docs/reference/navmesh-format.md describes. After the header it is a
 * record of keyed fields, some of which are records themselves. A reader skips the keys that it does not know
 * and defaults those that are absent, so a new field or section needs no new version. */
#ifndef NAVCORE_ASSET_FORMAT_H
#define NAVCORE_ASSET_FORMAT_H

#include "asset/asset.h"

#define NAV_ASSET_MAGIC "NAVMESH\x1a"

/* In a polygon's label: a list of its doors follows. */
#define NAV_STORED_DOORS 0x80000000U

enum {
    NAV_ASSET_VERSION = 4,
    NAV_OLDEST_ASSET_VERSION = 3,
    NAV_MAGIC_SIZE = 8,
    NAV_CHECKSUM_OFFSET = 12,
    NAV_CHECKED_FROM = 16,                  /* the checksum covers everything from here on */
    NAV_LONG_FIELD = 255,                   /* in place of a field's size: a 64-bit one follows */
    NAV_WORD = 4,                           /* bytes */
    NAV_GRID_NODE_SIZE = 5 * NAV_WORD + 2,  /* in the three tables together */
    NAV_STORED_DIAGONALS = 1 << 1 | 1 << 3, /* of a node's ways, those toward +Z */
};

/* The fields of a fixed size that a file holds for each struct. Each table ends with a NULL key. */
extern const NavField nav_link_fields[], nav_door_fields[], nav_link_name_fields[], nav_area_fields[],
    nav_obstacle_fields[], nav_route_fields[], nav_grid_fields[], nav_item_fields[], nav_property_fields[];

/* The size of each of the little-endian numbers that make up a field. */
static inline size_t nav_field_width(const NavField *field)
{
    return field->type == NAV_FIELD_WHOLE || field->type == NAV_FIELD_FLAG ? 4 : 8;
}

/* The CRC-32 of zlib and PNG. */
uint32_t nav_checksum(const uint8_t *bytes, size_t size);

#endif
