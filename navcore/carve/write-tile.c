/* Writes the kept polygons and the pieces as a tile's data, with only the vertices that they use. */
#include "carve/cut-tile.h"

/* `marks` renumbers the baked tile's vertices, and then those of the remains. */
static uint32_t data_start(NavCutContext *context, int32_t edge)
{
    size_t vertex = (size_t)context->remains.edges.items[edge].origin;
    uint32_t origin = context->origins.items[vertex];
    size_t id = origin == NAV_NO_INDEX ? context->tile->data.vertices.count + vertex : origin;
    return nav_tile_data_use_vertex(&context->data, &context->marks.items[id],
                                    &context->remains.vertices.items[vertex]);
}

static uint32_t ring_flags_of(const NavTriangulation *remains, int32_t edge)
{
    NavHalfEdge half = remains->edges.items[edge];
    if (!(half.flags & NAV_HALF_CONSTRAINED) || (size_t)half.origin >= remains->corner_count)
        return 0;
    return half.flags & NAV_HALF_SEALED ? NAV_RING_FLAGS : NAV_RING_CORNER;
}

static void add_ring(NavCutContext *context, int32_t first)
{

    NavIndexArray *rings = &context->data.rings;
    int32_t edge = first;
    do {
        rings->items[rings->count++] = data_start(context, edge) | ring_flags_of(&context->remains, edge);
        edge = nav_half_next_in_polygon(&context->remains, edge);
    } while (edge != first);
}

static bool add_piece(NavCutContext *context, NavPiece piece)
{
    NavTileData *data = &context->data;
    int32_t ring_start = 0;
    for (int32_t i = piece.triangle; i != NAV_NO_TRIANGLE; i = (int32_t)context->next_triangles.items[i]) {
        NavTriangle *added = &data->triangles.items[data->triangles.count++];
        for (int32_t k = 0, edge = 3 * i; k < 3; k++, edge++) {
            added->corners[k] = data_start(context, edge);
            ring_start = ring_flags_of(&context->remains, edge) ? edge : ring_start;
        }
    }
    add_ring(context, ring_start);
    return nav_tile_data_close_polygon(context->pool, data,
                                       context->tile->data.polygons.items[piece.source].label) &&
           nav_write_piece_doors(context, piece);
}

static void chain_triangles(NavCutContext *context)
{
    for (size_t i = 0; i < context->pieces.count; i++)
        context->pieces.items[i].triangle = NAV_NO_TRIANGLE;
    for (int32_t i = 0; i < (int32_t)context->remains.triangles.count; i++) {
        if (!nav_half_is_inside(&context->remains, 3 * i))
            continue;
        NavPiece *piece = &context->pieces.items[context->remains.triangles.items[i].polygon];
        context->next_triangles.items[i] = (uint32_t)piece->triangle;
        piece->triangle = i;
    }
}

bool nav_write_cut_tile(NavCutContext *context)
{
    const NavTileData *baked = &context->tile->data;
    const NavTriangulation *remains = &context->remains;
    NavTileData *data = &context->data;
    size_t vertex_count = baked->vertices.count + remains->vertices.count;
    nav_tile_data_reset(data, baked->x, baked->z);
    if (!nav_fill_indices(context, &context->marks, vertex_count) ||
        !nav_reserve(context->pool, &context->next_triangles, remains->triangles.count) ||
        !nav_tile_data_reserve(context->pool, data, vertex_count, baked->rings.count + remains->edges.count,
                               baked->triangles.count + remains->triangles.count))
        return false;
    for (size_t i = 0; i < baked->polygons.count; i++)
        if (context->states.items[i] == NAV_POLYGON_KEPT &&
            !nav_tile_data_copy_polygon(context->pool, data, baked, i, context->marks.items))
            return false;
    chain_triangles(context);
    for (size_t i = 0; i < context->pieces.count; i++)
        if (!add_piece(context, context->pieces.items[i]))
            return false;
    return true;
}
