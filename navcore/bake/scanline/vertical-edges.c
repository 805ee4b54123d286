#include "bake/scanline/vertical-edges.h"

/* In cells. An edge that leans farther than this is found by the lines that it crosses. */
#define MAX_LEAN 3.0
#define VERTICAL_WIDTH 0.25

/* The faces round one vertical edge, and those stacked on them, are merged into one entry. */
static inline void add_vertical(NavVerticalFinder *finder, NavVerticalEdge vertical)
{
    NavVerticalArray *verticals = finder->verticals;
    uint32_t place = (uint32_t)(int32_t)vertical.x * 45 + (uint32_t)(int32_t)vertical.z;
    uint32_t *entry = &finder->latest[place % NAV_VERTICAL_BUCKETS];
    NavVerticalEdge *other = *entry ? &verticals->items[*entry - 1] : NULL;
    if (other && (other->x == vertical.x) & (other->z == vertical.z) & (other->bin == vertical.bin) &
                     (other->low <= vertical.high) & (vertical.low <= other->high)) {
        other->low = nav_min(other->low, vertical.low);
        other->high = nav_max(other->high, vertical.high);
        return;
    }
    verticals->items[verticals->count++] = vertical;
    *entry = (uint32_t)verticals->count;
}

/* `a` is the lower end. */
static inline bool add_edge(NavVerticalFinder *finder, NavVec3 a, NavVec3 b, double lean, uint32_t bin)
{
    int pieces = 1 + (int)(lean / VERTICAL_WIDTH);
    if (!nav_reserve_more(finder->pool, finder->verticals, (size_t)pieces))
        return false;
    double length = 1.0 / pieces, low = a.y;
    for (int i = 1; i <= pieces; i++) {
        double middle = (i - 0.5) * length, high = i == pieces ? b.y : nav_lerp(a.y, b.y, i * length);
        add_vertical(finder, (NavVerticalEdge){nav_lerp(a.x, b.x, middle), nav_lerp(a.z, b.z, middle), low,
                                               high, bin});
        low = high;
    }
    return true;
}

bool nav_add_vertical_edges(NavVerticalFinder *finder, const NavFace *face, bool is_closed)
{
    double steepness = 4 * finder->cell_size * finder->cell_size, leans[NAV_FACE_CORNERS];
    uint32_t upright = 0;
    for (int i = 0; i < NAV_FACE_CORNERS; i++) {
        NavVec3 way = nav_subtract(face->corners[nav_next_corner(i)], face->corners[i]);
        leans[i] = way.x * way.x + way.z * way.z;
        /* In a closed part another face has the same edge, running the other way. */
        bool is_own = (way.y > 0) | !is_closed;
        upright |=
            (uint32_t)(is_own & (leans[i] <= MAX_LEAN * MAX_LEAN) & (way.y * way.y > steepness * leans[i]))
            << i;
    }
    for (; upright; upright &= upright - 1) {
        int edge = (int)nav_lowest_bit(upright);
        const NavVec3 *ends[2] = {&face->corners[edge], &face->corners[nav_next_corner(edge)]};
        bool falls = ends[0]->y > ends[1]->y;
        if (!add_edge(finder, *ends[falls], *ends[!falls], sqrt(leans[edge]), face->bin))
            return false;
    }
    return true;
}
