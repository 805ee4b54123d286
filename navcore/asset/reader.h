/* Takes values from the bytes of a `.navmesh` file. */
#ifndef NAVCORE_ASSET_READER_H
#define NAVCORE_ASSET_READER_H

#include "asset/format.h"
#include "query/attach-links.h"

enum {
    NAV_WORD = 4,
    NAV_DOUBLE = 8
};

/* After the first failure it reads only zeros, so callers look at the status once. */
typedef struct NavReader {
    NavPool scratch;
    const uint8_t *bytes;
    size_t left;
    uint32_t version;
    NavStatus status;
    NavError *error;
    NavDraft draft;
    NAV_ARRAY(NavTile *) tiles;
    NAV_ARRAY(NavLink) links;
    NavAttachments attachments;
    NAV_ARRAY(char) name;
    NAV_ARRAY(NavVec3) points;
    NAV_ARRAY(double) waits;
} NavReader;

void nav_reader_refuse(NavReader *reader, const char *fault);
/* True if all is still well. */
bool nav_reader_has_memory(NavReader *reader, bool is_allocated);
/* Passes on the result of a call that was given what was read. */
void nav_reader_accept(NavReader *reader, NavStatus status, const NavError *fault);

uint64_t nav_take_number(NavReader *reader, size_t size);
uint32_t nav_take_word(NavReader *reader);
double nav_take_double(NavReader *reader);
NavVec3 nav_take_point(NavReader *reader);
/* The fewest bytes that an item takes bounds its count by the size of the file. */
size_t nav_take_count(NavReader *reader, size_t least_item_size);
/* Into `reader->name`. */
void nav_take_name(NavReader *reader);

/* Into `reader->links`, in the order that nav_mesh_attach_links() needs. */
void nav_take_links(NavReader *reader);
/* Into `reader->attachments`, for the manual ones among those. */
void nav_take_attachments(NavReader *reader);
/* The lists that follow the meshes, and the grid. */
void nav_take_markup(NavReader *reader, NavAsset *asset);
void nav_take_grid(NavReader *reader, NavAsset *asset);
/* And the hash of the inputs. */
void nav_take_items(NavReader *reader, NavAsset *asset);

#endif
