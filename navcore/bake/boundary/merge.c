/* Joins lines end to end where they run straight on. A wall comes in a piece for each of its faces and each
 * floor under it, and every later stage pays by the line. */
#include "bake/boundary/boundary.h"

#include <string.h>

/* In metres: ends this close are one point, and a line that stays this close to another lies along it. */
#define WELD 0.001
#define NONE UINT32_MAX

/* Round numbers fall in the middle of a bucket, not between two. */
static inline uint64_t hash_place(NavVec3 p)
{
    const double per_metre = 1 / (16.3 * WELD);
    uint64_t x = (uint32_t)nav_floor(p.x * per_metre), z = (uint32_t)nav_floor(p.z * per_metre);
    return nav_hash(0, x << 32 | z);
}

static inline bool is_same_place(NavVec3 a, NavVec3 b)
{
    return nav_distance_squared(a, b) <= WELD * WELD;
}

/* Whether the point lies on the line's extension beyond its end. */
static bool is_straight_on(const NavLine *line, NavVec3 point)
{
    NavVec3 whole = nav_subtract(point, line->a), part = nav_subtract(line->b, line->a);
    NavVec3 off = nav_cross(whole, part);
    double squared = nav_dot(whole, whole), tolerance = WELD / 10;
    return nav_dot(whole, part) > 0 && nav_dot(whole, part) < squared &&
           nav_dot(off, off) <= tolerance * tolerance * squared;
}

/* Enters a line by its start. False if it repeats another. */
static bool enter(NavBoundary *boundary, const NavLine *lines, uint32_t index)
{
    uint32_t *table = boundary->table.items;
    uint64_t mask = boundary->table.count - 1, place = hash_place(lines[index].a) & mask;
    for (; table[place] != NONE; place = (place + 1) & mask)
        if (is_same_place(lines[table[place]].a, lines[index].a) &&
            is_same_place(lines[table[place]].b, lines[index].b))
            return false;
    table[place] = index;
    return true;
}

static uint32_t find_successor(const NavBoundary *boundary, const NavLine *lines, const NavLine *line)
{
    const uint32_t *table = boundary->table.items;
    uint64_t mask = boundary->table.count - 1, place = hash_place(line->b) & mask;
    for (; table[place] != NONE; place = (place + 1) & mask) {
        const NavLine *next = &lines[table[place]];
        if (next->floor != NAV_NO_FACE && is_same_place(next->a, line->b) && is_straight_on(line, next->b))
            return table[place];
    }
    return NONE;
}

/* Each line takes over those that continue it. One that was taken over has no floor. */
static bool merge_lines(NavBoundary *boundary, NavLineArray *array)
{
    NavLine *lines = array->items;
    size_t size = 16, kept = 0;
    while (size < 2 * array->count)
        size *= 2;
    if (!nav_resize(boundary->pool, &boundary->table, size))
        return false;
    memset(boundary->table.items, 0xFF, nav_bytes(boundary->table));
    for (uint32_t i = 0; i < array->count; i++)
        if (!enter(boundary, lines, i))
            lines[i].floor = NAV_NO_FACE;
    for (NavLine *line = lines; line < lines + array->count; line++) {
        for (uint32_t next;
             line->floor != NAV_NO_FACE && (next = find_successor(boundary, lines, line)) != NONE;) {
            line->b = lines[next].b;
            line->is_walled &= lines[next].is_walled;
            lines[next].floor = NAV_NO_FACE;
        }
    }
    for (size_t i = 0; i < array->count; i++)
        if (lines[i].floor != NAV_NO_FACE)
            lines[kept++] = lines[i];
    array->count = kept;
    return true;
}

/* A riser's lines are set back from it, so they would cross each other at its corners. */
static void shorten_risers(NavLineArray *risers)
{
    size_t kept = 0;
    for (size_t i = 0; i < risers->count; i++) {
        NavLine line = risers->items[i];
        double cut = 2 * NAV_RISER_OFFSET / nav_plan_distance(line.a, line.b);
        if (cut < 0.25)
            risers->items[kept++] = (NavLine){nav_mix(line.a, line.b, cut), nav_mix(line.a, line.b, 1 - cut),
                                              .floor = line.floor};
    }
    risers->count = kept;
}

bool nav_boundary_merge(NavBoundary *boundary)
{
    for (int kind = 0; kind < NAV_LINE_KINDS; kind++)
        if (boundary->lines[kind].count > 1 && !merge_lines(boundary, &boundary->lines[kind]))
            return false;
    shorten_risers(&boundary->lines[NAV_LINE_RISER]);
    return true;
}
