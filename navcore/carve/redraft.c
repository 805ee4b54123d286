/* Writes the kept polygons and the pieces as a draft, with only the vertices that they use. */
#include "carve/cutting.h"

/* `id` counts the tile's vertices, and then those of the remains. */
static uint32_t draft_vertex(NavCutting *cutting, size_t id, const NavVertex *vertex)
{
    uint32_t *index = &cutting->marks.items[id];
    if (*index == NAV_NO_INDEX) {
        *index = (uint32_t)cutting->draft.vertices.count++;
        cutting->draft.vertices.items[*index] = *vertex;
    }
    return *index;
}

static uint32_t draft_baked(NavCutting *cutting, uint32_t vertex)
{
    return draft_vertex(cutting, vertex, &cutting->tile->draft.vertices.items[vertex]);
}

static uint32_t draft_start(NavCutting *cutting, int32_t edge)
{
    size_t vertex = (size_t)cutting->remains.edges.items[edge].origin;
    uint32_t origin = cutting->origins.items[vertex];
    return draft_vertex(cutting,
                        origin == NAV_NO_INDEX ? cutting->tile->draft.vertices.count + vertex : origin,
                        &cutting->remains.vertices.items[vertex]);
}

static bool add_kept(NavCutting *cutting, const NavDraftPolygon *polygon)
{
    const NavDraft *baked = &cutting->tile->draft;
    NavDraft *draft = &cutting->draft;
    for (uint32_t place = 0; place < polygon->ring_count; place++) {
        uint32_t entry = baked->rings.items[polygon->first_ring + place];
        draft->rings.items[draft->rings.count++] =
            draft_baked(cutting, nav_ring_index(entry)) | (entry & NAV_RING_FLAGS);
    }
    for (uint32_t i = 0; i < polygon->triangle_count; i++, draft->triangles.count++)
        for (int k = 0; k < 3; k++)
            draft->triangles.items[draft->triangles.count].corners[k] =
                draft_baked(cutting, baked->triangles.items[polygon->first_triangle + i].corners[k]);
    return nav_draft_close_polygon(cutting->pool, draft, polygon->area_id);
}

static uint32_t ring_flags_of(const NavTriangulation *remains, int32_t edge)
{
    NavHalfEdge half = remains->edges.items[edge];
    if (!(half.flags & NAV_HALF_FIXED) || (size_t)half.origin >= remains->corner_count)
        return 0;
    return half.flags & NAV_HALF_SEALED ? NAV_RING_FLAGS : NAV_RING_CORNER;
}

static void add_ring(NavCutting *cutting, int32_t first)
{
    const NavHalfEdge *edges = cutting->remains.edges.items;
    NavIndexArray *rings = &cutting->draft.rings;
    int32_t edge = first;
    do {
        rings->items[rings->count++] = draft_start(cutting, edge) | ring_flags_of(&cutting->remains, edge);
        edge = nav_half_next(edge);
        while (!(edges[edge].flags & NAV_HALF_FIXED))
            edge = nav_half_next(edges[edge].twin);
    } while (edge != first);
}

static bool add_piece(NavCutting *cutting, NavPiece piece)
{
    NavDraft *draft = &cutting->draft;
    int32_t ring_start = 0;
    for (int32_t i = piece.triangle; i != NAV_NO_TRIANGLE; i = (int32_t)cutting->next_triangles.items[i]) {
        NavTriangle *added = &draft->triangles.items[draft->triangles.count++];
        for (int32_t k = 0, edge = 3 * i; k < 3; k++, edge++) {
            added->corners[k] = draft_start(cutting, edge);
            ring_start = ring_flags_of(&cutting->remains, edge) ? edge : ring_start;
        }
    }
    add_ring(cutting, ring_start);
    return nav_draft_close_polygon(cutting->pool, draft,
                                   cutting->tile->draft.polygons.items[piece.source].area_id);
}

static void chain_triangles(NavCutting *cutting)
{
    for (size_t i = 0; i < cutting->pieces.count; i++)
        cutting->pieces.items[i].triangle = NAV_NO_TRIANGLE;
    for (int32_t i = 0; i < (int32_t)cutting->remains.triangles.count; i++) {
        if (!nav_half_is_inside(&cutting->remains, 3 * i))
            continue;
        NavPiece *piece = &cutting->pieces.items[cutting->remains.triangles.items[i].polygon];
        cutting->next_triangles.items[i] = (uint32_t)piece->triangle;
        piece->triangle = i;
    }
}

bool nav_redraft(NavCutting *cutting)
{
    const NavDraft *baked = &cutting->tile->draft;
    const NavTriangulation *remains = &cutting->remains;
    NavDraft *draft = &cutting->draft;
    size_t vertex_count = baked->vertices.count + remains->vertices.count;
    nav_draft_reset(draft, baked->x, baked->z);
    if (!nav_fill_indices(cutting, &cutting->marks, vertex_count) ||
        !nav_reserve(cutting->pool, &cutting->next_triangles, remains->triangles.count) ||
        !nav_reserve(cutting->pool, &draft->vertices, vertex_count) ||
        !nav_reserve(cutting->pool, &draft->rings, baked->rings.count + remains->edges.count) ||
        !nav_reserve(cutting->pool, &draft->triangles, baked->triangles.count + remains->triangles.count))
        return false;
    for (size_t i = 0; i < baked->polygons.count; i++)
        if (cutting->fates.items[i] == NAV_FATE_KEPT && !add_kept(cutting, &baked->polygons.items[i]))
            return false;
    chain_triangles(cutting);
    for (size_t i = 0; i < cutting->pieces.count; i++)
        if (!add_piece(cutting, cutting->pieces.items[i]))
            return false;
    return true;
}
