/* The spatial index of a tile: a box in plan for each polygon and each detail triangle, quantised to cells
 * and packed into four bytes so that one subtraction tests it. A linear scan of them takes the place of
 * Detour's BV tree.
 *
 * Every load and every carving builds them, at about 80 instructions a triangle. geom/triangle-grid.h would
 * take about 1,000, and copy each triangle. */
#ifndef NAVCORE_MESH_QUANTISED_BOXES_H
#define NAVCORE_MESH_QUANTISED_BOXES_H

#include "base/float4.h"
#include "geom/lattice.h"

#include <navcore/mesh.h>

/* From its lowest byte: the first X and Z, and how far the last X and Z are from the tile's last cell. */
typedef uint32_t NavQuantisedBox;

enum {
    NAV_LAST_CELL = NAV_TILE_CELLS - 1,
    NAV_SIMD_WIDTH = 8, /* boxes in a loop that the compiler turns into SIMD code */
};

#define NAV_BOX_GUARD_BITS 0x80808080U

static inline uint32_t nav_cell_at(double units)
{
    return (uint32_t)(int32_t)nav_clamp(units / NAV_CELL_UNITS, 0, NAV_LAST_CELL);
}

/* Packs a query for nav_box_overlaps(), from corners in cell units relative to the tile. */
static inline uint32_t nav_box_query(double low_x, double low_z, double high_x, double high_z)
{
    return NAV_BOX_GUARD_BITS | nav_cell_at(high_x) | nav_cell_at(high_z) << 8 |
           (NAV_LAST_CELL - nav_cell_at(low_x)) << 16 | (NAV_LAST_CELL - nav_cell_at(low_z)) << 24;
}

/* Conservative: never false for a box that touches the query. */
static inline bool nav_box_overlaps(NavQuantisedBox box, uint32_t box_query)
{
    return ((box_query - box) & NAV_BOX_GUARD_BITS) == NAV_BOX_GUARD_BITS;
}

/* The first box from `index` on that overlaps the query, or `end`. It may read NAV_SIMD_WIDTH boxes past
 * that. */
static inline uint32_t nav_next_box(const NavQuantisedBox *boxes, uint32_t index, uint32_t end,
                                    uint32_t box_query)
{
#if defined(__SSE2__) && !defined(NAV_SCALAR_ONLY)
    const __m128i query = _mm_set1_epi32((int)box_query), guards = _mm_set1_epi32((int)NAV_BOX_GUARD_BITS);
    for (; index < end; index += NAV_SIMD_WIDTH) {
        uint32_t hits = 0;
        for (int k = 0; k < NAV_SIMD_WIDTH; k += 4) {
            __m128i rest = _mm_sub_epi32(query, _mm_loadu_si128((const __m128i *)(boxes + index + k)));
            hits |= (uint32_t)_mm_movemask_ps(
                        _mm_castsi128_ps(_mm_cmpeq_epi32(_mm_and_si128(rest, guards), guards)))
                    << k;
        }
        if (hits)
            return index + nav_lowest_bit(hits) < end ? index + nav_lowest_bit(hits) : end;
    }
    return end;
#else
    while (index < end && !nav_box_overlaps(boxes[index], box_query))
        index++;
    return index;
#endif
}

#endif
