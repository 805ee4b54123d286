/* An edge's vertices depend only on its ends and the ground, so both sides of a portal or a seam agree. */
#include "bake/heights.h"

#include <stdlib.h>

enum {
    MAX_SAMPLES = NAV_TILE_NODES + 2
};

typedef struct Sample {
    NavVertex at;
    double along, low, high;
    bool is_kept;
} Sample;

/* The ground under an edge: its ends, and where it crosses the grid's lines. */
typedef struct Section {
    Sample samples[MAX_SAMPLES];
    int count;
} Section;

static void add_sample(const NavRegion *region, Section *section, NavVertex at, double along)
{
    int32_t node = nav_region_node_near(region, at.x, at.z);
    if (node < 0)
        return;
    NavGround ground = nav_region_ground(region, node, at.x, at.z);
    at.y = nav_round(ground.y);
    section->samples[section->count++] = (Sample){at, along, ground.low, ground.high, false};
}

/* `from` is the lower end on the axis along which the edge runs farther. */
static void take_section(NavHeightFitter *fitter, NavVertex from, NavVertex to, int axis, Section *section)
{
    double start = axis ? from.z : from.x, end = axis ? to.z : to.x, across = axis ? from.x : from.z;
    double drift = ((axis ? to.x : to.z) - across) / (end - start), margin = NAV_EDGE_MARGIN * NAV_CELL_UNITS;
    int32_t last = nav_floor((end + margin) / NAV_CELL_UNITS);
    section->samples[0] = (Sample){from, start, 0, 0, true};
    section->count = 1;
    for (int32_t line = nav_ceil((start - margin) / NAV_CELL_UNITS); line <= last; line++) {
        int32_t along = line * NAV_CELL_UNITS;
        int32_t aside = nav_round(across + (nav_clamp(along, start, end) - start) * drift);
        int32_t nearest = (aside + NAV_CELL_UNITS / 2) / NAV_CELL_UNITS;
        if (abs(aside - nearest * NAV_CELL_UNITS) < margin)
            nav_fitter_free_place(fitter, axis ? nav_place(nearest, line) : nav_place(line, nearest));
        if (along >= start + margin && along <= end - margin)
            add_sample(fitter->region, section,
                       axis ? (NavVertex){aside, 0, along} : (NavVertex){along, 0, aside}, along);
    }
    section->samples[section->count++] = (Sample){to, end, 0, 0, true};
}

/* The sample between two others that a straight line misses by most, or 0 if it misses none. */
static int find_worst(const Section *section, int from, int to)
{
    const Sample *a = &section->samples[from], *b = &section->samples[to];
    double rise = ((double)b->at.y - a->at.y) / (b->along - a->along), most = 0;
    int worst = 0;
    for (int i = from + 1; i < to; i++) {
        const Sample *sample = &section->samples[i];
        double y = a->at.y + (sample->along - a->along) * rise;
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

/* Rounding moves a vertex off its edge, which could turn a very thin triangle over. */
static bool can_split(const NavTriangulation *mesh, int32_t edge, NavVertex at)
{
    if (edge == NAV_NO_EDGE)
        return true;
    NavVertex apex = nav_half_apex(mesh, edge);
    return nav_turn(nav_half_start(mesh, edge), at, apex) > 0 &&
           nav_turn(at, nav_half_end(mesh, edge), apex) > 0;
}

static bool fit_edge(NavHeightFitter *fitter, int32_t edge)
{
    NavTriangulation *mesh = fitter->mesh;
    NavVertex a = nav_half_start(mesh, edge), b = nav_half_end(mesh, edge);
    int axis = abs(b.z - a.z) > abs(b.x - a.x);
    bool is_reversed = axis ? b.z < a.z : b.x < a.x;
    Section section;
    take_section(fitter, is_reversed ? b : a, is_reversed ? a : b, axis, &section);
    keep_needed(&section);
    for (int i = 1; i < section.count - 1 && edge != NAV_NO_EDGE; i++) {
        const Sample *sample = &section.samples[is_reversed ? section.count - 1 - i : i];
        if (sample->is_kept && can_split(mesh, edge, sample->at) &&
            can_split(mesh, mesh->edges.items[edge].twin, sample->at))
            edge = nav_triangulation_split_edge(mesh, edge, sample->at);
    }
    return edge != NAV_NO_EDGE;
}

bool nav_fit_edge_heights(NavHeightFitter *fitter)
{
    NavTriangulation *mesh = fitter->mesh;
    /* A split moves edges only to the end of the list, so none is missed. */
    for (int32_t edge = 0; edge < (int32_t)mesh->edges.count; edge++) {
        NavHalfEdge *half = &mesh->edges.items[edge];
        if ((half->flags & (NAV_HALF_FIXED | NAV_HALF_FITTED)) != NAV_HALF_FIXED ||
            !nav_half_is_inside(mesh, edge))
            continue;
        half->flags |= NAV_HALF_FITTED;
        if (half->twin != NAV_NO_EDGE)
            mesh->edges.items[half->twin].flags |= NAV_HALF_FITTED;
        if (!fit_edge(fitter, edge))
            return false;
    }
    return mesh->vertices.count == mesh->corner_count || nav_triangulation_relax(mesh);
}
