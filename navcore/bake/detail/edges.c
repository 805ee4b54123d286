/* Adds height detail along polygon edges. An edge's vertices depend only on its ends and the ground, so both
 * sides of a portal or a seam agree. */
#include "bake/detail/detail-mesh.h"

#include <stdlib.h>

enum {
    MAX_SAMPLES = NAV_TILE_NODES + 2
};

typedef struct Sample {
    double y, low, high;
    int32_t along, aside;
    bool is_kept;
} Sample;

/* The ground under an edge: its ends, and where it crosses the scanlines. */
typedef struct Section {
    Sample samples[MAX_SAMPLES];
    int count;
} Section;

/* On a scanline, the ground is interpolated between the nearest node and the next one toward a side. */
static inline Sample sample_between(const NavNodes *nodes, int32_t node, int side, double t)
{
    int32_t neighbour = nodes->neighbours[side][node], other = neighbour < 0 ? node : neighbour;
    int32_t y = nodes->y[node], rise = nodes->y[other] - y;
    int32_t below = nodes->slack_below[node], above = nodes->slack_above[node];
    double ground = y + rise * t;
    return (Sample){.y = ground,
                    .low = ground - (below + (nodes->slack_below[other] - below) * t),
                    .high = ground + (above + (nodes->slack_above[other] - above) * t)};
}

/* `from` is the lower end on the axis along which the edge runs farther. */
static void take_section(NavDetailBuilder *detail, NavVertex from, NavVertex to, int axis, Section *section)
{
    int32_t start = axis ? from.z : from.x, end = axis ? to.z : to.x, across = axis ? from.x : from.z;
    int32_t margin = (int32_t)(NAV_EDGE_MARGIN * NAV_CELL_UNITS), far_across = axis ? to.x : to.z;
    int32_t line_stride = axis ? NAV_TILE_NODES : 1, aside_stride = axis ? 1 : NAV_TILE_NODES;
    double drift = (double)(far_across - across) / (end - start);
    const NavRegion *region = detail->region;
    Sample *sample = section->samples;
    *sample++ = (Sample){.y = from.y, .along = start, .is_kept = true};
    for (int32_t line = (start - margin + NAV_CELL_UNITS - 1) / NAV_CELL_UNITS;
         line * NAV_CELL_UNITS <= end + margin; line++) {
        int32_t along = line * NAV_CELL_UNITS;
        int32_t aside =
            (int32_t)(across + (nav_min_int(nav_max_int(along, start), end) - start) * drift + 0.5);
        int32_t nearest = (aside + NAV_CELL_UNITS / 2) / NAV_CELL_UNITS,
                off = aside - nearest * NAV_CELL_UNITS;
        int32_t point = line * line_stride + nearest * aside_stride, node = region->nodes.items[point];
        nav_detail_ignore_point(detail, abs(off) <= margin ? point : NAV_SPARE_POINT);
        if (node < 0 || along <= start + margin || along >= end - margin)
            continue;
        *sample = sample_between(&region->field->nodes, node, !axis + 2 * (off <= 0),
                                 abs(off) * (1.0 / NAV_CELL_UNITS));
        sample->along = along;
        sample++->aside = aside;
    }
    *sample++ = (Sample){.y = to.y, .along = end, .is_kept = true};
    section->count = (int)(sample - section->samples);
    NAV_ASSERT(section->count <= MAX_SAMPLES);
}

/* The sample between two others that a straight line misses by most, or 0 if it misses none. */
static int find_worst(const Section *section, int from, int to)
{
    const Sample *a = &section->samples[from], *b = &section->samples[to];
    double base = nav_round(a->y), rise = (nav_round(b->y) - base) / (b->along - a->along), most = 0;
    int worst = 0;
    for (int i = from + 1; i < to; i++) {
        const Sample *sample = &section->samples[i];
        double y = base + (sample->along - a->along) * rise;
        double excess = nav_max(sample->low - y, y - sample->high);
        if (excess > most) {
            most = excess;
            worst = i;
        }
    }
    return worst;
}

static void keep_needed(Section *section)
{
    for (int from = 0; from < section->count - 1;) {
        int to = from + 1;
        while (!section->samples[to].is_kept)
            to++;
        int worst = find_worst(section, from, to);
        if (worst)
            section->samples[worst].is_kept = true;
        else
            from = to;
    }
}

static bool fit_edge(NavDetailBuilder *detail, int32_t edge)
{
    NavTriangulation *cdt = detail->cdt;
    NavVertex a = nav_half_start(cdt, edge), b = nav_half_end(cdt, edge);
    int axis = abs(b.z - a.z) > abs(b.x - a.x);
    bool is_reversed = axis ? b.z < a.z : b.x < a.x;
    Section section;
    take_section(detail, is_reversed ? b : a, is_reversed ? a : b, axis, &section);
    keep_needed(&section);
    for (int i = 1; i < section.count - 1 && edge != NAV_NO_EDGE; i++) {
        const Sample *sample = &section.samples[is_reversed ? section.count - 1 - i : i];
        if (!sample->is_kept)
            continue;
        NavVertex at = {axis ? sample->aside : sample->along, nav_round(sample->y),
                        axis ? sample->along : sample->aside};
        if (nav_half_can_split(cdt, edge, at))
            edge = nav_triangulation_split_edge(cdt, edge, at);
    }
    return edge != NAV_NO_EDGE;
}

bool nav_add_edge_detail(NavDetailBuilder *detail)
{
    NavTriangulation *cdt = detail->cdt;
    /* A split moves edges only to the end of the list, so none is missed. */
    for (int32_t edge = 0; edge < (int32_t)cdt->edges.count; edge++) {
        NavHalfEdge *half = &cdt->edges.items[edge];
        if ((half->flags & (NAV_HALF_CONSTRAINED | NAV_HALF_FITTED)) != NAV_HALF_CONSTRAINED ||
            !nav_half_is_inside(cdt, edge))
            continue;
        half->flags |= NAV_HALF_FITTED;
        if (half->twin != NAV_NO_EDGE)
            cdt->edges.items[half->twin].flags |= NAV_HALF_FITTED;
        if (!fit_edge(detail, edge))
            return false;
    }
    return cdt->vertices.count == cdt->corner_count || nav_triangulation_relax(cdt);
}
