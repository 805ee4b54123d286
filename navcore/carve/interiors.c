/* Gives the pieces their height detail: the baked vertices inside them, and more where edges still miss. */
#include "carve/cutting.h"

#define TOLERANCE (0.01 * NAV_HEIGHT_UNITS)

enum {
    /* For each baked triangle. It only bounds the work on a surface that no bake would make. */
    MOST_EXTRA_VERTICES = 8
};

/* Walks to the triangle of the same piece that holds a point. False, where it stopped, if there is none. */
static bool locate(const NavTriangulation *remains, int32_t *triangle, NavVertex point)
{
    for (size_t steps = 0; steps < remains->triangles.count; steps++) {
        int32_t way_on = NAV_NO_EDGE, edges_touched = 0;
        bool is_walled = false;
        for (int32_t edge = 3 * *triangle; edge < 3 * *triangle + 3; edge++) {
            int64_t side = nav_turn(nav_half_start(remains, edge), nav_half_end(remains, edge), point);
            if (remains->edges.items[edge].flags & NAV_HALF_FIXED)
                is_walled |= side <= 0;
            else if (side < 0)
                way_on = edge;
            edges_touched += side == 0;
        }
        if (way_on == NAV_NO_EDGE)
            return !is_walled && edges_touched < 2;
        *triangle = remains->edges.items[way_on].twin / 3;
    }
    return false;
}

static bool insert(NavCutting *cutting, int32_t *triangle, NavVertex vertex, uint32_t origin)
{
    return !locate(&cutting->remains, triangle, vertex) ||
           (nav_triangulation_insert(&cutting->remains, *triangle, vertex) &&
            nav_push(cutting->pool, &cutting->origins, origin));
}

/* A polygon's pieces are next to each other, from `first` on. */
static bool insert_baked(NavCutting *cutting, size_t first, uint32_t origin)
{
    NavPiece *pieces = cutting->pieces.items;
    size_t count = cutting->remains.vertices.count;
    for (size_t i = first; i < cutting->pieces.count && pieces[i].source == pieces[first].source &&
                           cutting->remains.vertices.count == count;
         i++)
        if (!insert(cutting, &pieces[i].triangle, cutting->tile->draft.vertices.items[origin], origin))
            return false;
    return true;
}

/* Also lists the baked edges, which cannot miss. */
static bool copy_detail(NavCutting *cutting, size_t first_piece)
{
    NavDraft *draft = &cutting->mesh->tiles[cutting->index].tile->draft;
    uint32_t source = cutting->pieces.items[first_piece].source, *seen = cutting->marks.items;
    const NavDraftPolygon *polygon = &draft->polygons.items[source];
    for (uint32_t place = 0; place < polygon->ring_count; place++)
        seen[nav_ring_index(nav_ring_entry(draft, polygon, place))] = source;
    for (uint32_t k = 0; k < 3 * polygon->triangle_count; k++) {
        const uint32_t *corners = draft->triangles.items[polygon->first_triangle + k / 3].corners;
        uint32_t from = corners[k % 3], to = corners[(k + 1) % 3];
        if (from < to && !nav_map_set(cutting->pool, &cutting->pairs, nav_pair_key(from, to), draft))
            return false;
        if (seen[from] != source && !insert_baked(cutting, first_piece, from))
            return false;
        seen[from] = source;
    }
    return true;
}

/* Each edge is checked from one side, and then only if it is new. */
static bool may_miss(const NavCutting *cutting, int32_t edge)
{
    const NavHalfEdge *edges = cutting->remains.edges.items;
    if (edges[edge].flags & (NAV_HALF_FIXED | NAV_HALF_FITTED))
        return false;
    uint32_t a = cutting->origins.items[edges[edge].origin],
             b = cutting->origins.items[edges[nav_half_next(edge)].origin];
    return !nav_map_get(&cutting->pairs, a < b ? nav_pair_key(a, b) : nav_pair_key(b, a));
}

static bool refine_edge(NavCutting *cutting, int32_t edge, uint32_t source)
{
    NavTriangulation *remains = &cutting->remains;
    NavVertex a = nav_half_start(remains, edge), b = nav_half_end(remains, edge);
    remains->edges.items[edge].flags |= NAV_HALF_FITTED;
    remains->edges.items[remains->edges.items[edge].twin].flags |= NAV_HALF_FITTED;
    if (!nav_find_bends(cutting, source, a, b))
        return false;
    const NavBend *worst = NULL;
    double most = TOLERANCE;
    for (size_t i = 0; i < cutting->bends.count; i++) {
        const NavBend *bend = &cutting->bends.items[i];
        double miss = fabs(nav_lerp(a.y, b.y, bend->share) - bend->y);
        worst = miss > most ? bend : worst;
        most = nav_max(most, miss);
    }
    if (!worst)
        return true;
    NavVertex vertex = {nav_round(nav_lerp(a.x, b.x, worst->share)), nav_round(worst->y),
                        nav_round(nav_lerp(a.z, b.z, worst->share))};
    int32_t triangle = edge / 3;
    /* An edge that is split, not flipped away, hands its flags to its halves. */
    if (nav_turn(a, b, vertex) == 0) {
        remains->edges.items[edge].flags = 0;
        remains->edges.items[remains->edges.items[edge].twin].flags = 0;
    }
    return insert(cutting, &triangle, vertex, NAV_NO_INDEX);
}

static bool refine(NavCutting *cutting)
{
    NavTriangulation *remains = &cutting->remains;
    size_t most = remains->vertices.count + MOST_EXTRA_VERTICES * cutting->tile->draft.triangles.count;
    for (int32_t i = 0; i < (int32_t)remains->triangles.count; i++)
        if (nav_half_is_inside(remains, 3 * i))
            nav_triangulation_mark_changed(remains, i);
    for (int32_t i; remains->vertices.count < most && (i = nav_triangulation_take_changed(remains)) >= 0;) {
        uint32_t source = cutting->pieces.items[remains->triangles.items[i].polygon].source;
        for (int32_t edge = 3 * i; edge < 3 * i + 3 && !nav_is_level(cutting->tile, source); edge++)
            if (may_miss(cutting, edge) && !refine_edge(cutting, edge, source))
                return false;
    }
    return true;
}

bool nav_fit_interiors(NavCutting *cutting)
{
    const NavPiece *pieces = cutting->pieces.items;
    nav_forget_pairs(cutting);
    if (!nav_triangulation_relax(&cutting->remains) ||
        !nav_fill_indices(cutting, &cutting->marks, cutting->tile->draft.vertices.count))
        return false;
    for (size_t i = 0; i < cutting->pieces.count; i++)
        if ((i == 0 || pieces[i].source != pieces[i - 1].source) &&
            !nav_is_level(cutting->tile, pieces[i].source) && !copy_detail(cutting, i))
            return false;
    return refine(cutting);
}
