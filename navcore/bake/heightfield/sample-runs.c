/* Samples a scanline's span runs into heightfield nodes. Runs along X create the nodes, and runs along Z
 * connect them. */
#include "bake/heightfield/heightfield.h"

#include <stdlib.h>

enum {
    /* In height units: both lines through a node have found the same surface. */
    SAME_HEIGHT = 2,
    /* Makes a height positive, so that a conversion rounds it down. */
    HEIGHT_BIAS = 1 << 30,
    HEIGHT_BLOCK = 4,
};

typedef struct Sampler {
    NavHeightfield *field;
    const NavScanline *scanline;
    NavSpanRun run;
    int32_t line;
    int32_t start, count; /* in the tile, the first node's place along the line */
    int32_t origin;       /* the same in the world */
    int32_t reached;      /* the farthest node of the earlier runs, which start no later */
    int32_t nodes[NAV_MAX_SIDE + NAV_SIMD_WIDTH];
} Sampler;

static inline int32_t nodes_before(const Sampler *sampler, double at)
{
    return nav_min_int(nav_ceil(at) - sampler->origin, sampler->count);
}

/* Computed from the position in the world, so that two tiles get the same heights. */
static inline void fill_heights(int32_t *y, int32_t count, int32_t origin, const NavSegment *segment,
                                double rise)
{
    double from = segment->at[0], base = segment->y[0];
    if (rise == 0) {
        int32_t level = (int32_t)(base * NAV_HEIGHT_UNITS + (HEIGHT_BIAS + 0.5)) - HEIGHT_BIAS;
        for (int32_t i = 0; i < count; i += NAV_SIMD_WIDTH)
            nav_simd_fill(y + i, level);
        return;
    }
    for (int32_t i = 0; i < count; i += HEIGHT_BLOCK)
        for (int32_t k = 0; k < HEIGHT_BLOCK; k++)
            (y + i)[k] =
                (int32_t)((base + (origin + i + k - from) * rise) * NAV_HEIGHT_UNITS + (HEIGHT_BIAS + 0.5)) -
                HEIGHT_BIAS;
}

static inline void fill_slack(uint16_t *slack, uint16_t value)
{
    for (int32_t k = 0; k < NAV_SIMD_WIDTH; k++)
        slack[k] = value;
}

/* Gives the nodes from `from` up to `to` a span's ground. Later ones are overwritten. */
static inline void fill_span(const Sampler *sampler, const NavNodes *nodes, const NavSpan *span, int32_t from,
                             int32_t to)
{
    uint8_t area = nav_span_area(span);
    uint16_t slack = span->is_flat ? NAV_FLAT_SLACK : NAV_SLOPE_SLACK;
    int32_t node = nodes->count + from, end = nodes->count + to;
    fill_heights(nodes->y + node, to - from, sampler->origin + from,
                 &sampler->scanline->segments[span->segment], span->rise);
    do {
        fill_slack(nodes->slack_below + node, slack);
        fill_slack(nodes->slack_above + node, slack);
        nav_store_bytes(nodes->area + node, area * NAV_EACH_BYTE);
    } while ((node += NAV_SIMD_WIDTH) < end);
}

static int32_t height_in_gap(const NavSpan *before, const NavSpan *after, double at)
{
    double rise = (after->y[0] - before->y[1]) / (after->at[0] - before->at[1]);
    return nav_round((before->y[1] + (at - before->at[1]) * rise) * NAV_HEIGHT_UNITS);
}

/* A node in a gap continues the span before it, until record_gap() corrects it. */
static inline void fill_ground(const Sampler *sampler, const NavNodes *nodes)
{
    const NavSpan *spans = sampler->scanline->spans.items;
    for (int32_t filled = 0, i = sampler->run.first; filled < sampler->count; i = spans[i].next) {
        int32_t next = spans[i].next;
        int32_t end =
            next < 0 ? sampler->count : nav_max_int(nodes_before(sampler, spans[next].at[0]), filled);
        fill_span(sampler, nodes, &spans[i], filled, end);
        filled = end;
    }
}

static void sample_along_x(Sampler *sampler)
{
    NavNodes *nodes = &sampler->field->nodes;
    int32_t first = nodes->count, count = sampler->count;
    int32_t *columns = nav_heightfield_column(sampler->field, sampler->start, sampler->line);
    const NavNodes all = *nodes;
    fill_ground(sampler, &all);
    for (int32_t i = 0, node = first; i < count; i += NAV_SIMD_WIDTH, node += NAV_SIMD_WIDTH) {
        static const uint8_t rising[NAV_SIMD_WIDTH] = {0, 1, 2, 3, 4, 5, 6, 7};
        nav_simd_iota(all.neighbours[NAV_PLUS_X] + node, node + 1);
        nav_simd_iota(all.neighbours[NAV_MINUS_X] + node, node - 1);
        nav_simd_fill(all.neighbours[NAV_PLUS_Z] + node, NAV_NO_NODE);
        nav_simd_fill(all.neighbours[NAV_MINUS_Z] + node, NAV_NO_NODE);
        nav_simd_iota(sampler->nodes + i, node);
        memcpy(all.next_in_column + node, columns + i, NAV_SIMD_WIDTH * sizeof *columns);
        nav_store_bytes(all.x + node,
                        nav_load_bytes(rising) + (uint64_t)(sampler->start + i) * NAV_EACH_BYTE);
        nav_store_bytes(all.flags + node, NAV_NODE_ON_X_RUN * NAV_EACH_BYTE);
        nav_store_bytes(all.z + node, (uint64_t)sampler->line * NAV_EACH_BYTE);
    }
    nav_fill_sequence(columns, count, first, 1);
    sampler->field->has_storeys[sampler->line] |= sampler->start < sampler->reached;
    sampler->reached = nav_max_int(sampler->reached, sampler->start + count);
    nodes->count += count;
    nav_nodes_add_sentinel(nodes);
}

/* The node of a column whose height is no more than `range` above `lowest`. */
static inline int32_t find_in_column(const NavNodes *nodes, int32_t node, uint32_t lowest, uint32_t range)
{
    while (node >= 0 && (uint32_t)nodes->y[node] - lowest > range)
        node = nodes->next_in_column[node];
    return node;
}

/* Looks for a run's node by its true height, and adds one if the line along X has none within a step. `span`
 * moves on to the one that the node is on or behind. */
static int32_t find_or_add_node(const Sampler *sampler, int32_t i, const NavSpan **span)
{
    NavHeightfield *field = sampler->field;
    const NavSpan *spans = sampler->scanline->spans.items, *on = *span;
    double at = sampler->origin + i;
    while (on->next != NAV_NO_SPAN && spans[on->next].at[0] <= at)
        on = &spans[on->next];
    *span = on;
    int32_t y = on->has_step && at >= on->at[1]
                    ? height_in_gap(on, &spans[on->next], at)
                    : nav_round(nav_span_height(sampler->scanline, on, at) * NAV_HEIGHT_UNITS);
    int32_t z = sampler->start + i, column = *nav_heightfield_column(field, sampler->line, z);
    int32_t node = find_in_column(&field->nodes, column, (uint32_t)y - SAME_HEIGHT, 2 * SAME_HEIGHT);
    if (node < 0 || nav_is_on_z_run(&field->nodes, node))
        node = nav_heightfield_find_node(
            field, sampler->line, z, y,
            nav_round((field->limits->step + 2 * NAV_LIMIT_TOLERANCE) * NAV_HEIGHT_UNITS), true);
    if (node < 0) {
        node = nav_heightfield_add_node(field, sampler->line, z, y);
        field->nodes.area[node] = nav_span_area(on);
    }
    field->nodes.flags[node] |= NAV_NODE_ON_Z_RUN;
    return node;
}

/* Whether a run's next node can be recognised by its height alone. Floors lie an agent's height apart, so it
 * can unless the run climbs nearly that much in a cell. */
static bool can_follow_by_rise(const Sampler *sampler)
{
    const NavAgentLimits *limits = sampler->field->limits;
    double delta = limits->height - limits->step - 2 * sampler->run.steepest - sampler->run.climb -
                   8 * NAV_LIMIT_TOLERANCE;
    nav_margin_record(&sampler->field->margins->height, delta / 2);
    nav_margin_record(&sampler->field->margins->step, delta / 2);
    return delta > 0;
}

/* The next node is usually the one beside the node that the previous scanline reached. */
static void sample_along_z(Sampler *sampler)
{
    const NavNodes *nodes = &sampler->field->nodes;
    const NavSpan *span = &sampler->scanline->spans.items[sampler->run.first];
    int32_t *far = nodes->neighbours[NAV_PLUS_Z], *near = nodes->neighbours[NAV_MINUS_Z];
    const int32_t *y = nodes->y;
    int32_t count = sampler->count, latest = sampler->nodes[0] = find_or_add_node(sampler, 0, &span);
    bool can_follow = can_follow_by_rise(sampler);
    uint32_t rise = can_follow ? (uint32_t)(sampler->run.steepest * NAV_HEIGHT_UNITS) + SAME_HEIGHT : 0;
    for (int32_t i = 1; i < count; i++) {
        int32_t node = far[latest - 1] + 1;
        uint32_t lowest = (uint32_t)y[latest] - rise;
        if (node <= 0 || (uint32_t)y[node] - lowest > 2 * rise)
            node = find_in_column(nodes,
                                  *nav_heightfield_column(sampler->field, sampler->line, sampler->start + i),
                                  lowest, 2 * rise);
        if (!can_follow || node < 0 || near[node] != NAV_NO_NODE)
            node = find_or_add_node(sampler, i, &span);
        near[node] = latest;
        far[latest] = node;
        sampler->nodes[i] = latest = node;
    }
}

static bool record_gap(const Sampler *sampler, const NavSpan *from, const NavSpan *to)
{
    NavHeightfield *field = sampler->field;
    NavNodes *nodes = &field->nodes;
    for (int32_t i = nav_max_int(nodes_before(sampler, from->at[1]), 0); i < nodes_before(sampler, to->at[0]);
         i++) {
        int32_t node = sampler->nodes[i], y = height_in_gap(from, to, sampler->origin + i);
        nodes->flags[node] |= NAV_NODE_IN_GAP;
        if (sampler->scanline->axis == 0) {
            nodes->y[node] = y;
            nodes->slack_below[node] = nodes->slack_above[node] = NAV_FLAT_SLACK;
        } else {
            /* The other line may have run along the bottom of the crack that this one steps over. */
            nodes->y[node] = nav_max_int(nodes->y[node], y);
        }
        if (!nav_push(field->pool, &field->gap_nodes, node))
            return false;
    }
    return true;
}

/* Lets the mesh lie higher or lower at a node that is beside a step. */
static void add_slack(NavNodes *nodes, int32_t node, double change)
{
    uint16_t *slack = change > 0 ? &nodes->slack_above[node] : &nodes->slack_below[node];
    int32_t wanted = nav_round(nav_min(fabs(change) * NAV_HEIGHT_UNITS + NAV_FLAT_SLACK, UINT16_MAX));
    *slack = (uint16_t)nav_max_int(*slack, wanted);
}

/* A step adds slack to the last node before it, and to each node up to the first after it. */
static void add_slack_beside_step(const Sampler *sampler, const NavSpan *from, const NavSpan *to)
{
    double change = to->y[0] - nav_span_height(sampler->scanline, from, to->at[0]);
    if (fabs(change) <= 2 * NAV_HEIGHT_EPSILON)
        return;
    int32_t beyond_edge = nav_ceil(from->at[1]) - sampler->origin,
            landed = nav_ceil(to->at[0]) - sampler->origin;
    for (int32_t i = nav_max_int(beyond_edge - 1, 0); i <= landed && i < sampler->count; i++) {
        if (i < landed)
            add_slack(&sampler->field->nodes, sampler->nodes[i], change);
        if (i >= beyond_edge)
            add_slack(&sampler->field->nodes, sampler->nodes[i], -change);
    }
}

/* Records how far beyond a node a span of another area starts. */
static bool record_area_change(const Sampler *sampler, const NavSpan *to)
{
    int32_t before = nodes_before(sampler, to->at[0]) - 1;
    double t = to->at[0] - (sampler->origin + before);
    uint8_t steps = (uint8_t)nav_round(nav_clamp(t * NAV_CONTOUR_STEPS, 1, NAV_CONTOUR_STEPS - 1));
    return before < 0 || t > 1 ||
           nav_push(sampler->field->pool, &sampler->field->area_changes,
                    (NavAreaChange){sampler->nodes[before], (uint8_t)sampler->scanline->axis, steps});
}

static bool record_changes(const Sampler *sampler)
{
    const NavSpan *spans = sampler->scanline->spans.items;
    for (int32_t i = sampler->run.first; i != sampler->run.last; i = spans[i].next) {
        const NavSpan *from = &spans[i], *to = &spans[from->next];
        if (from->has_step && !record_gap(sampler, from, to))
            return false;
        if (nav_span_area(to) != nav_span_area(from) && !record_area_change(sampler, to))
            return false;
    }
    for (int32_t i = sampler->run.first; i != sampler->run.last; i = spans[i].next)
        if (spans[i].has_step)
            add_slack_beside_step(sampler, &spans[i], &spans[spans[i].next]);
    return true;
}

static inline void end_run(const Sampler *sampler, int32_t span_index, int end)
{
    NavHeightfield *field = sampler->field;
    const NavSpan *span = &sampler->scanline->spans.items[span_index];
    int axis = sampler->scanline->axis, side = end ? axis : nav_opposite(axis);
    int32_t i = end ? sampler->count - 1 : 0, node = sampler->nodes[i];
    double distance = fabs(span->at[end] - (sampler->origin + i));
    field->nodes.neighbours[side][node] = NAV_NO_NODE;
    if (distance > 1)
        return; /* the run leaves the padding */
    field->nodes.neighbours[side][node] = nav_boundary_ref(field->boundary.count);
    field->boundary.items[field->boundary.count++] =
        (NavBoundarySample){node, side, (float)distance, (float)nav_span_drift(sampler->scanline, span, end)};
}

static bool sample_run(Sampler *sampler)
{
    NavHeightfield *field = sampler->field;
    const NavSpan *spans = sampler->scanline->spans.items;
    NavSpanRun run = sampler->run;
    int32_t corner = sampler->scanline->slices->first_node[sampler->scanline->axis];
    sampler->start = nav_max_int(nav_ceil(spans[run.first].at[0]) - corner, 0);
    sampler->count = nav_min_int(nav_ceil(spans[run.last].at[1]) - corner, field->side) - sampler->start;
    sampler->origin = corner + sampler->start;

    if (sampler->count <= 0)
        return true;
    /* Along Z, each node might be a new one with a sentinel of its own. */
    if (!nav_nodes_reserve_more(field->pool, &field->nodes, 2 * sampler->count) ||
        !nav_reserve_more(field->pool, &field->boundary, 2))
        return false;
    field->areas |= run.areas;
    if (sampler->scanline->axis == 0)
        sample_along_x(sampler);
    else
        sample_along_z(sampler);
    end_run(sampler, run.first, 0);
    end_run(sampler, run.last, 1);
    return run.is_uniform || record_changes(sampler);
}

bool nav_heightfield_add_runs(NavHeightfield *field, const NavScanline *scanline, int32_t line)
{
    Sampler sampler;
    sampler.field = field;
    sampler.scanline = scanline;
    sampler.line = line;
    sampler.reached = 0;
    for (size_t i = 0; i < scanline->runs.count; i++) {
        sampler.run = scanline->runs.items[i];
        if (!sample_run(&sampler))
            return false;
    }
    return true;
}
