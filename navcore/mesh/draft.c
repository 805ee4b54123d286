#include "mesh/draft.h"

#include <string.h>

#define COPY(pool, from, to)                                                                                 \
    (nav_resize(pool, &(to), (from).count) &&                                                                \
     ((from).count == 0 || memcpy((to).items, (from).items, nav_bytes(from))))
#define EQUALS(a, b)                                                                                         \
    ((a).count == (b).count && ((a).count == 0 || memcmp((a).items, (b).items, nav_bytes(a)) == 0))

void nav_draft_reset(NavDraft *draft, int32_t x, int32_t z)
{
    draft->x = x;
    draft->z = z;
    draft->vertices.count = draft->polygons.count = draft->rings.count = draft->triangles.count = 0;
}

bool nav_draft_copy(NavPool *pool, const NavDraft *draft, NavDraft *copy)
{
    nav_draft_reset(copy, draft->x, draft->z);
    return COPY(pool, draft->vertices, copy->vertices) && COPY(pool, draft->polygons, copy->polygons) &&
           COPY(pool, draft->rings, copy->rings) && COPY(pool, draft->triangles, copy->triangles);
}

bool nav_draft_equals(const NavDraft *a, const NavDraft *b)
{
    return a->x == b->x && a->z == b->z && EQUALS(a->vertices, b->vertices) &&
           EQUALS(a->polygons, b->polygons) && EQUALS(a->rings, b->rings) &&
           EQUALS(a->triangles, b->triangles);
}

bool nav_draft_close_polygon(NavPool *pool, NavDraft *draft, uint32_t area_id)
{
    NavDraftPolygon last = {0};
    if (draft->polygons.count > 0)
        last = draft->polygons.items[draft->polygons.count - 1];
    uint32_t ring = last.first_ring + last.ring_count, triangle = last.first_triangle + last.triangle_count;
    return nav_push(pool, &draft->polygons,
                    (NavDraftPolygon){ring, (uint32_t)draft->rings.count - ring, triangle,
                                      (uint32_t)draft->triangles.count - triangle, area_id});
}

bool nav_draft_reserve(NavPool *pool, NavDraft *draft, size_t vertices, size_t rings, size_t triangles)
{
    return nav_reserve_more(pool, &draft->vertices, vertices) &&
           nav_reserve_more(pool, &draft->rings, rings) &&
           nav_reserve_more(pool, &draft->triangles, triangles);
}

bool nav_draft_copy_polygon(NavPool *pool, NavDraft *draft, const NavDraft *source, size_t polygon,
                            uint32_t *renumbered)
{
    const NavDraftPolygon *copied = &source->polygons.items[polygon];
    const NavVertex *vertices = source->vertices.items;
    for (uint32_t place = 0; place < copied->ring_count; place++) {
        uint32_t entry = source->rings.items[copied->first_ring + place], i = nav_ring_index(entry);
        draft->rings.items[draft->rings.count++] =
            nav_draft_use_vertex(draft, &renumbered[i], &vertices[i]) | (entry & NAV_RING_FLAGS);
    }
    for (uint32_t i = 0; i < copied->triangle_count; i++) {
        const uint32_t *from = source->triangles.items[copied->first_triangle + i].corners;
        uint32_t *to = draft->triangles.items[draft->triangles.count++].corners;
        for (int k = 0; k < 3; k++)
            to[k] = nav_draft_use_vertex(draft, &renumbered[from[k]], &vertices[from[k]]);
    }
    return nav_draft_close_polygon(pool, draft, copied->area_id);
}
