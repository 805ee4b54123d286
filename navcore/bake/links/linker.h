/* The linker turns the tiles' segment links into links, and keeps each tile's for the next bake. A tile's
 * links are made again only if something within their box has changed. They depend on nothing outside it, so
 * they are those of a fresh bake. */
#ifndef NAVCORE_BAKE_LINKS_LINKER_H
#define NAVCORE_BAKE_LINKS_LINKER_H

#include "bake/links/segment-link.h"

typedef struct NavTileLinks {
    uint64_t key;
    uint64_t hash, joined_hash; /* of the tile's NavTileSegmentLinks, and of `joined` */
    NavBounds box;              /* in plan: round the tile, its segment links and those joined to them */
    NavSegmentLinkArray joined; /* of the chains that start in this tile */
    NavLinkArray links;
} NavTileLinks;

typedef struct NavLinker {
    NavPool pool;
    NAV_ARRAY(NavTileLinks) tiles;    /* as in the last mesh */
    NavSegmentLinkArray replacements; /* the manual links that replace generated ones */
} NavLinker;

/* `segment_links` has an entry for each of the mesh's tiles. Adds to `links`, which holds the manual ones and
 * is in `scratch`. False when memory runs out. */
bool nav_link_segment_links(NavLinker *linker, NavMesh *mesh, const NavTileSegmentLinks *segment_links,
                            NavPool *scratch, NavLinkArray *links);
void nav_linker_clear(NavLinker *linker);

#endif
