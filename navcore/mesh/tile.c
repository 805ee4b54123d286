/* The public view of a tile. */
#include "mesh/tile.h"

NavTile *nav_tile_ref(NavTile *tile)
{
    if (tile)
        atomic_fetch_add(&tile->references, 1);
    return tile;
}

void nav_tile_unref(NavTile *tile)
{
    if (tile && atomic_fetch_sub(&tile->references, 1) == 1)
        nav_pool_clear(&tile->pool);
}

NavBounds nav_tile_bounds(const NavTile *tile)
{
    return tile->bounds;
}

uint32_t nav_tile_vertex_count(const NavTile *tile)
{
    return (uint32_t)tile->data.vertices.count;
}

NavVec3 nav_tile_vertex(const NavTile *tile, uint32_t vertex)
{
    return nav_tile_to_world(tile, tile->data.vertices.items[vertex]);
}

uint32_t nav_tile_polygon_count(const NavTile *tile)
{
    return (uint32_t)tile->data.polygons.count;
}

uint32_t nav_tile_polygon_area_id(const NavTile *tile, uint32_t polygon)
{
    return tile->data.polygons.items[polygon].label & NAV_LABEL_AREA;
}

bool nav_tile_polygon_is_crouched(const NavTile *tile, uint32_t polygon)
{
    return tile->data.polygons.items[polygon].label & NAV_LABEL_CROUCHED;
}

uint32_t nav_tile_corner_count(const NavTile *tile, uint32_t polygon)
{
    return tile->polygons[polygon].edge_count;
}

static const NavEdge *edge_of(const NavTile *tile, uint32_t polygon, uint32_t edge)
{
    return &tile->edges[tile->polygons[polygon].first_edge + edge];
}

uint32_t nav_tile_corner(const NavTile *tile, uint32_t polygon, uint32_t corner)
{
    return edge_of(tile, polygon, corner)->vertex;
}

bool nav_tile_edge_is_border(const NavTile *tile, uint32_t polygon, uint32_t edge)
{
    return edge_of(tile, polygon, edge)->beyond == NAV_BORDER;
}

uint32_t nav_tile_edge_vertex_count(const NavTile *tile, uint32_t polygon, uint32_t edge)
{
    return edge_of(tile, polygon, edge)->ring_steps + 1;
}

uint32_t nav_tile_edge_vertex(const NavTile *tile, uint32_t polygon, uint32_t edge, uint32_t index)
{
    uint32_t place = edge_of(tile, polygon, edge)->ring_place + index;
    return nav_ring_index(nav_ring_entry(&tile->data, &tile->data.polygons.items[polygon], place));
}

uint32_t nav_tile_triangle_count(const NavTile *tile, uint32_t polygon)
{
    return tile->data.polygons.items[polygon].triangle_count;
}

void nav_tile_triangle(const NavTile *tile, uint32_t polygon, uint32_t triangle, uint32_t vertices[3])
{
    uint32_t index = tile->data.polygons.items[polygon].first_triangle + triangle;
    for (int k = 0; k < 3; k++)
        vertices[k] = tile->data.triangles.items[index].corners[k];
}
