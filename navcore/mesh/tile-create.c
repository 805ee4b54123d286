/* Builds a tile from its raw data: its adjacency, seams, connected components and indexes. */
#include "mesh/tile.h"

#include "base/sets.h"
#include "base/sort.h"

#include <string.h>

static void widen(NavPolygon *polygon, NavVertex p)
{
    NavVertex low = polygon->low, high = polygon->high;
    polygon->low = (NavVertex){nav_min_int(low.x, p.x), nav_min_int(low.y, p.y), nav_min_int(low.z, p.z)};
    polygon->high = (NavVertex){nav_max_int(high.x, p.x), nav_max_int(high.y, p.y), nav_max_int(high.z, p.z)};
}

static NavPolygon measure_polygon(const NavTileData *data, const NavPolygonData *source)
{
    NavVertex first = nav_ring_vertex(data, source, 0);
    NavPolygon polygon = {.low = first, .high = first};
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        NavTriangle triangle = data->triangles.items[source->first_triangle + i];
        polygon.area += nav_triangle_area(data, triangle);
        for (int k = 0; k < 3; k++)
            widen(&polygon, data->vertices.items[triangle.corners[k]]);
    }
    return polygon;
}

static void list_edges(NavTile *tile)
{
    const NavTileData *data = &tile->data;
    tile->bounds = nav_bounds_empty();
    for (uint32_t i = 0; i < data->polygons.count; i++) {
        const NavPolygonData *source = &data->polygons.items[i];
        NavPolygon *polygon = &tile->polygons[i];
        *polygon = measure_polygon(data, source);
        polygon->first_edge = tile->edge_count;
        tile->areas |= 1U << (source->label & NAV_LABEL_AREA);
        tile->has_crouch_ground |= (source->label & NAV_LABEL_CROUCHED) != 0;
        for (uint32_t place = 0; place < source->ring_count; place++) {
            uint32_t entry = nav_ring_entry(data, source, place);
            if (entry & NAV_RING_CORNER)
                tile->edges[tile->edge_count++] = (NavEdge){nav_ring_index(entry), i, place, 0, NAV_BORDER};
            tile->edges[tile->edge_count - 1].ring_steps++;
        }
        polygon->edge_count = tile->edge_count - polygon->first_edge;
        nav_bounds_add(&tile->bounds, nav_tile_to_world(tile, polygon->low));
        nav_bounds_add(&tile->bounds, nav_tile_to_world(tile, polygon->high));
    }
}

static uint64_t key_of(const NavTile *tile, uint32_t edge)
{
    uint64_t from = tile->edges[edge].vertex, to = tile->edges[nav_tile_next_edge(tile, edge)].vertex;
    return from < to ? from << 32 | to : to << 32 | from;
}

static NavStatus pair_edges(NavTile *tile, NavPool *scratch)
{
    size_t size = 16;
    while (size < 2 * (size_t)tile->edge_count)
        size *= 2;
    /* A hash table of one more than the first edge between each two vertices. */
    uint32_t *seen = nav_pool_allocate_zeroed(scratch, size, sizeof *seen);
    if (!seen)
        return NAV_ERROR_NO_MEMORY;
    for (uint32_t i = 0; i < tile->edge_count; i++) {
        uint64_t key = key_of(tile, i);
        size_t place = nav_hash(0, key) & (size - 1);
        while (seen[place] && key_of(tile, seen[place] - 1) != key)
            place = (place + 1) & (size - 1);
        if (!seen[place]) {
            seen[place] = i + 1;
            continue;
        }
        NavEdge *edge = &tile->edges[i], *twin = &tile->edges[seen[place] - 1];
        if (twin->vertex == edge->vertex || twin->beyond != NAV_BORDER)
            return NAV_ERROR_DAMAGED;
        twin->beyond = (int32_t)i;
        edge->beyond = (int32_t)(seen[place] - 1);
    }
    return NAV_OK;
}

/* The side of the tile that an edge lies on, or NAV_SIDES. */
static int side_of(NavVertex a, NavVertex b)
{
    if (a.x == b.x && a.x % NAV_TILE_UNITS == 0)
        return a.x ? NAV_PLUS_X : NAV_MINUS_X;
    if (a.z == b.z && a.z % NAV_TILE_UNITS == 0)
        return a.z ? NAV_PLUS_Z : NAV_MINUS_Z;
    return NAV_SIDES;
}

static NavSeam seam_of(const NavTile *tile, uint32_t edge, int *side)
{
    NavVertex a = nav_tile_edge_start(tile, edge),
              b = nav_tile_edge_start(tile, nav_tile_next_edge(tile, edge));
    *side = side_of(a, b);
    int32_t from = nav_along_side(a, *side), to = nav_along_side(b, *side);
    return from < to ? (NavSeam){{from, to}, {a.y, b.y}, .edge = edge}
                     : (NavSeam){{to, from}, {b.y, a.y}, .edge = edge};
}

static bool list_seams(NavTile *tile, NavPool *scratch)
{
    NavSortKeyArray order = {0};
    int side;
    if (!nav_reserve(scratch, &order, tile->edge_count))
        return false;
    for (uint32_t i = 0; i < tile->edge_count; i++) {
        if (tile->edges[i].beyond != NAV_BORDER)
            continue;
        NavSeam seam = seam_of(tile, i, &side);
        if (side != NAV_SIDES && !(tile->data.rings.items[nav_tile_edge_ring(tile, i)] & NAV_RING_SEALED))
            order.items[order.count++] = (NavSortKey){2.0 * NAV_TILE_UNITS * side + seam.at[0], i};
    }
    nav_sort_keys(order.items, order.count);
    tile->seams = nav_pool_allocate(&tile->pool, order.count, sizeof *tile->seams);
    if (!tile->seams)
        return false;
    for (uint32_t i = 0; i < order.count; i++) {
        tile->seams[i] = seam_of(tile, order.items[i].index, &side);
        tile->edges[order.items[i].index].beyond = -2 - (int32_t)i;
        while (++side <= NAV_SIDES)
            tile->first_seam[side] = i + 1;
    }
    return true;
}

static bool find_components(NavTile *tile, NavPool *scratch)
{
    size_t count = tile->data.polygons.count;
    uint32_t *sets = nav_pool_allocate(scratch, count, sizeof *sets);
    if (!sets)
        return false;
    nav_sets_init(sets, count);
    for (uint32_t i = 0; i < tile->edge_count; i++)
        if (tile->edges[i].beyond >= 0)
            nav_sets_join(sets, tile->edges[i].polygon, tile->edges[tile->edges[i].beyond].polygon);
    tile->component_count = nav_sets_number(sets, count);
    tile->component_areas = nav_pool_allocate_zeroed(&tile->pool, tile->component_count, sizeof(int64_t));
    if (!tile->component_areas)
        return false;
    for (size_t i = 0; i < count; i++) {
        NavPolygon *polygon = &tile->polygons[i];
        polygon->component = sets[i];
        tile->component_areas[sets[i]] += polygon->area;
    }
    for (NavSeam *seam = tile->seams; seam < tile->seams + tile->first_seam[NAV_SIDES]; seam++)
        seam->component = sets[tile->edges[seam->edge].polygon];
    return true;
}

static NavQuantisedBox box_between(NavVertex low, NavVertex high)
{
    uint32_t cells[] = {(uint32_t)low.x, (uint32_t)low.z, (uint32_t)high.x, (uint32_t)high.z};
    for (int k = 0; k < 4; k++)
        cells[k] = (cells[k] - (cells[k] == NAV_TILE_UNITS)) / NAV_CELL_UNITS;
    return cells[0] | cells[1] << 8 | (NAV_LAST_CELL - cells[2]) << 16 | (NAV_LAST_CELL - cells[3]) << 24;
}

/* NAV_SIMD_WIDTH boxes may be read from any one on. */
static bool build_boxes(NavTile *tile)
{
    const NavTileData *data = &tile->data;
    size_t count = data->polygons.count + data->triangles.count + NAV_SIMD_WIDTH;
    tile->polygon_boxes = nav_pool_allocate_zeroed(&tile->pool, count, sizeof(NavQuantisedBox));
    if (!tile->polygon_boxes)
        return false;
    tile->triangle_boxes = tile->polygon_boxes + data->polygons.count;
    for (size_t i = 0; i < data->polygons.count; i++)
        tile->polygon_boxes[i] = box_between(tile->polygons[i].low, tile->polygons[i].high);
    for (size_t i = 0; i < data->triangles.count; i++) {
        const uint32_t *corners = data->triangles.items[i].corners;
        NavVertex a = data->vertices.items[corners[0]], b = data->vertices.items[corners[1]],
                  c = data->vertices.items[corners[2]];
        tile->triangle_boxes[i] = box_between(
            (NavVertex){nav_min_int(a.x, nav_min_int(b.x, c.x)), 0, nav_min_int(a.z, nav_min_int(b.z, c.z))},
            (NavVertex){nav_max_int(a.x, nav_max_int(b.x, c.x)), 0, nav_max_int(a.z, nav_max_int(b.z, c.z))});
    }
    return true;
}

static void *take(char **next, const void *source, size_t size)
{
    void *part = *next;
    if (source)
        memcpy(part, source, size);
    *next += size;
    return part;
}

/* A tile with its data, and room for its polygons and edges, in one block of memory. */
static NavTile *allocate_tile(const NavTileData *data, const NavAllocator *allocator)
{
    size_t corners = 0;
    for (size_t i = 0; i < data->rings.count; i++)
        corners += (data->rings.items[i] & NAV_RING_CORNER) != 0;
    size_t polygon_bytes = data->polygons.count * sizeof(NavPolygon), edge_bytes = corners * sizeof(NavEdge);
    NavPool pool = {.allocator = *allocator};
    NavTile *tile = nav_pool_allocate(&pool, 1,
                                      sizeof *tile + nav_bytes(data->door_marks) + polygon_bytes +
                                          edge_bytes + nav_bytes(data->vertices) + nav_bytes(data->polygons) +
                                          nav_bytes(data->rings) + nav_bytes(data->triangles));
    if (!tile)
        return NULL;
    *tile = (NavTile){.references = 1, .pool = pool, .data = *data};
    NavTileData *copy = &tile->data;
    char *next = (char *)(tile + 1);
    copy->door_marks.items = take(&next, data->door_marks.items, nav_bytes(data->door_marks));
    copy->door_marks.capacity = 0;
    tile->polygons = take(&next, NULL, polygon_bytes);
    tile->edges = take(&next, NULL, edge_bytes);
    copy->vertices.items = take(&next, data->vertices.items, nav_bytes(data->vertices));
    copy->polygons.items = take(&next, data->polygons.items, nav_bytes(data->polygons));
    copy->rings.items = take(&next, data->rings.items, nav_bytes(data->rings));
    copy->triangles.items = take(&next, data->triangles.items, nav_bytes(data->triangles));
    copy->vertices.capacity = copy->polygons.capacity = copy->rings.capacity = copy->triangles.capacity = 0;
    return tile;
}

static NavStatus fill_tile(NavTile *tile, NavPool *scratch)
{
    list_edges(tile);
    NavStatus status = pair_edges(tile, scratch);
    if (status != NAV_OK)
        return status;
    if (!list_seams(tile, scratch) || !find_components(tile, scratch) ||
        !nav_tile_find_dead_ends(tile, scratch) || !build_boxes(tile))
        return NAV_ERROR_NO_MEMORY;
    return NAV_OK;
}

NavStatus nav_tile_create(const NavTileData *data, double cell_size, const NavAllocator *allocator,
                          NavTile **tile)
{
    NavPool scratch = {.allocator = *allocator};
    NavTile *made = allocate_tile(data, allocator);
    *tile = NULL;
    if (!made)
        return NAV_ERROR_NO_MEMORY;
    made->cell_size = cell_size;
    NavStatus status = fill_tile(made, &scratch);
    nav_pool_clear(&scratch);
    if (status == NAV_OK)
        *tile = made;
    else
        nav_tile_unref(made);
    return status;
}
