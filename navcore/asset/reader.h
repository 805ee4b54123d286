/* Takes numbers and keyed fields from the bytes of a `.navmesh` file, trusting none of them. */
#ifndef NAVCORE_ASSET_READER_H
#define NAVCORE_ASSET_READER_H

#include "asset/format.h"
#include "query/attach-links.h"

/* A part of the file. `data` is NULL for a field that is absent, which reads as an empty one. */
typedef struct NavBytes {
    const uint8_t *data;
    size_t size;
} NavBytes;

/* After the first failure it reads only zeros and finds no fields, so callers look at the status once. */
typedef struct NavReader {
    NavBytes input; /* what the nav_take_ functions consume */
    NavStatus status;
    NavError *error;
    NavError fault; /* for the calls whose results go to nav_reader_accept() */
    NavAsset *asset;
    bool is_streaming; /* meshes are only indexed */

    NavPool scratch;
    NavTileData data;
    NAV_ARRAY(NavTile *) tiles;
    NAV_ARRAY(NavLink) links;
    NavAttachments attachments;
    bool lacks_attachments; /* so the manual links must be snapped again */
    NAV_ARRAY(NavVec3) points;
    NAV_ARRAY(double) waits, facings;
    NAV_ARRAY(NavProperty) properties;
    NAV_ARRAY(NavMeshDoor) doors;
    NAV_ARRAY(const char *) keys;
} NavReader;

void nav_reader_refuse(NavReader *reader, const char *fault);
/* True if all is still well. */
bool nav_reader_has_memory(NavReader *reader, bool is_allocated);
/* Passes on the result of a call that was given what was read. */
void nav_reader_accept(NavReader *reader, NavStatus status);

/* Data without keys: the header, tiles, grid tables and all of version 3. */
NavBytes nav_take_bytes(NavReader *reader, uint64_t size);
/* Into `size` bytes of 32-bit numbers. */
void nav_take_words(NavReader *reader, void *words, size_t size);
uint64_t nav_take_number(NavReader *reader, size_t size);
uint32_t nav_take_word(NavReader *reader);
/* The fewest bytes that an item takes bounds its count by the size of the file. */
size_t nav_take_count(NavReader *reader, size_t least_item_size);
/* Refuses any input that is left. */
void nav_take_end(NavReader *reader);

/* Finds the next field with the key, and moves `record` past it. A list is a key that repeats. */
bool nav_next_field(NavReader *reader, NavBytes *record, const char *key, NavBytes *value);
/* The last field with the key. */
NavBytes nav_find_field(NavReader *reader, NavBytes record, const char *key);
const char *nav_as_text(NavReader *reader, NavBytes text);
/* It points into the file, and is "" if absent. */
const char *nav_read_text(NavReader *reader, NavBytes record, const char *key);
/* A value must have exactly `size` bytes, in numbers of `width` 1, 4 or 8. An absent one changes nothing. */
void nav_read_array(NavReader *reader, NavBytes value, void *values, size_t size, size_t width);
/* Overwrites those of a struct's fields that the record has. */
void nav_read_struct(NavReader *reader, NavBytes record, const NavField *fields, void *values);

/* Each adds one record to the asset. */
typedef void NavRecordReader(NavReader *reader, NavBytes record);
NavRecordReader nav_read_mesh, nav_read_area, nav_read_link_name, nav_read_obstacle, nav_read_route,
    nav_read_grid, nav_read_item;

/* The steps of reading a mesh. The first two take what follows a tile's X and Z. */
void nav_skip_tile(NavReader *reader);
void nav_take_tile(NavReader *reader, int32_t x, int32_t z, double cell_size); /* into `tiles` */
void nav_read_link(NavReader *reader, NavBytes record);                        /* into `links` */
/* From a mesh's record, before its links are attached. `mesh` may be NULL after a failure. */
void nav_read_lifts(NavReader *reader, NavBytes record, NavMesh *mesh);
/* These empty `tiles` and `links`, and are NULL and false after any failure. `before` may be NULL. */
NavMesh *nav_reader_join_tiles(NavReader *reader, const NavSettings *settings);
bool nav_reader_attach_links(NavReader *reader, NavMesh *mesh, const NavMesh *before);

/* Turns the input from what follows a header of version 3 into a record of today's. */
void nav_convert_version_3(NavReader *reader);

#endif
