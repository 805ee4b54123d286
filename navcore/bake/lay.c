/* Lays a line's chains onto the field. Those along X make the nodes, and those along Z link them. */
#include "bake/field.h"

#include <stdlib.h>

enum {
    /* In height units: both lines through a node have found the same surface. */
    SAME_HEIGHT = 2,
    /* Makes a height positive, so that a conversion rounds it down. */
    HEIGHT_BIAS = 1 << 30,
    HEIGHT_BLOCK = 4,
};

typedef struct Layer {
    NavField *field;
    const NavProfile *profile;
    NavChain chain;
    int32_t line;
    int32_t start, count; /* in the tile, the first node's place along the line */
    int32_t origin;       /* the same in the world */
    int32_t reached;      /* by the chains before, which start no later */
    int32_t nodes[NAV_MAX_SIDE + NAV_BLOCK];
} Layer;

static inline int32_t nodes_before(const Layer *layer, double at)
{
    return nav_min_int(nav_ceil(at) - layer->origin, layer->count);
}

/* From the place in the world, so that two tiles get the same heights. */
static inline void fill_heights(int32_t *y, int32_t count, int32_t origin, const NavSegment *segment,
                                double rise)
{
    double from = segment->at[0], base = segment->y[0];
    if (rise == 0) {
        int32_t level = (int32_t)(base * NAV_HEIGHT_UNITS + (HEIGHT_BIAS + 0.5)) - HEIGHT_BIAS;
        for (int32_t i = 0; i < count; i += NAV_BLOCK)
            nav_block_fill(y + i, level);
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
    for (int32_t k = 0; k < NAV_BLOCK; k++)
        slack[k] = value;
}

/* Gives the nodes from `from` up to `to` a footing's ground. Later ones are overwritten. */
static inline void fill_footing(const Layer *layer, const NavNodes *nodes, const NavFooting *footing,
                                int32_t from, int32_t to)
{
    uint8_t area = nav_footing_area(footing);
    uint16_t slack = footing->is_flat ? NAV_FLAT_SLACK : NAV_SLOPE_SLACK;
    int32_t node = nodes->count + from, end = nodes->count + to;
    fill_heights(nodes->y + node, to - from, layer->origin + from,
                 &layer->profile->segments[footing->segment], footing->rise);
    do {
        fill_slack(nodes->slack_below + node, slack);
        fill_slack(nodes->slack_above + node, slack);
        nav_store_bytes(nodes->area + node, area * NAV_EACH_BYTE);
    } while ((node += NAV_BLOCK) < end);
}

static int32_t height_in_gap(const NavFooting *before, const NavFooting *after, double at)
{
    double rise = (after->y[0] - before->y[1]) / (after->at[0] - before->at[1]);
    return nav_round((before->y[1] + (at - before->at[1]) * rise) * NAV_HEIGHT_UNITS);
}

/* A node in a gap takes after the footing before it, until note_gap() comes to it. */
static inline void fill_ground(const Layer *layer, const NavNodes *nodes)
{
    const NavFooting *footings = layer->profile->footings.items;
    for (int32_t filled = 0, i = layer->chain.first; filled < layer->count; i = footings[i].next) {
        int32_t next = footings[i].next;
        int32_t end =
            next < 0 ? layer->count : nav_max_int(nodes_before(layer, footings[next].at[0]), filled);
        fill_footing(layer, nodes, &footings[i], filled, end);
        filled = end;
    }
}

static void lay_along_x(Layer *layer)
{
    NavNodes *nodes = &layer->field->nodes;
    int32_t first = nodes->count, count = layer->count;
    int32_t *columns = nav_field_column(layer->field, layer->start, layer->line);
    const NavNodes all = *nodes;
    fill_ground(layer, &all);
    for (int32_t i = 0, node = first; i < count; i += NAV_BLOCK, node += NAV_BLOCK) {
        static const uint8_t rising[NAV_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7};
        nav_block_count_up(all.links[NAV_PLUS_X] + node, node + 1);
        nav_block_count_up(all.links[NAV_MINUS_X] + node, node - 1);
        nav_block_fill(all.links[NAV_PLUS_Z] + node, NAV_NO_NODE);
        nav_block_fill(all.links[NAV_MINUS_Z] + node, NAV_NO_NODE);
        nav_block_count_up(layer->nodes + i, node);
        memcpy(all.next_in_column + node, columns + i, NAV_BLOCK * sizeof *columns);
        nav_store_bytes(all.x + node, nav_load_bytes(rising) + (uint64_t)(layer->start + i) * NAV_EACH_BYTE);
        nav_store_bytes(all.flags + node, NAV_NODE_ON_X_CHAIN * NAV_EACH_BYTE);
        nav_store_bytes(all.z + node, (uint64_t)layer->line * NAV_EACH_BYTE);
    }
    nav_number_items(columns, count, first, 1);
    layer->field->has_storeys[layer->line] |= layer->start < layer->reached;
    layer->reached = nav_max_int(layer->reached, layer->start + count);
    nodes->count += count;
    nav_nodes_add_spacer(nodes);
}

/* The node of a column whose height is no more than `span` above `lowest`. */
static inline int32_t find_in_column(const NavNodes *nodes, int32_t node, uint32_t lowest, uint32_t span)
{
    while (node >= 0 && (uint32_t)nodes->y[node] - lowest > span)
        node = nodes->next_in_column[node];
    return node;
}

/* Looks for a chain's node by its true height, and adds one if the line along X has none within a step.
 * `footing` moves on to the one that the node is on or behind. */
static int32_t adopt_node(const Layer *layer, int32_t i, const NavFooting **footing)
{
    NavField *field = layer->field;
    const NavFooting *footings = layer->profile->footings.items, *on = *footing;
    double at = layer->origin + i;
    while (on->next != NAV_NO_FOOTING && footings[on->next].at[0] <= at)
        on = &footings[on->next];
    *footing = on;
    int32_t y = on->steps_on && at >= on->at[1]
                    ? height_in_gap(on, &footings[on->next], at)
                    : nav_round(nav_footing_height(layer->profile, on, at) * NAV_HEIGHT_UNITS);
    int32_t z = layer->start + i, column = *nav_field_column(field, layer->line, z);
    int32_t node = find_in_column(&field->nodes, column, (uint32_t)y - SAME_HEIGHT, 2 * SAME_HEIGHT);
    if (node < 0 || nav_is_on_z_chain(&field->nodes, node))
        node = nav_field_find_node(field, layer->line, z, y,
                                   nav_round((field->limits->step + 2 * NAV_LIMIT_GRACE) * NAV_HEIGHT_UNITS),
                                   true);
    if (node < 0) {
        node = nav_field_add_node(field, layer->line, z, y);
        field->nodes.area[node] = nav_footing_area(on);
    }
    field->nodes.flags[node] |= NAV_NODE_ON_Z_CHAIN;
    return node;
}

/* Floors lie an agent's height apart. Unless the chain climbs nearly as much in a cell, a node within its
 * rise of the one before can only be its next. */
static bool can_follow_by_rise(const Layer *layer)
{
    const NavAgentLimits *limits = layer->field->limits;
    double lead =
        limits->height - limits->step - 2 * layer->chain.steepest - layer->chain.climb - 8 * NAV_LIMIT_GRACE;
    nav_margin_note(&layer->field->margins->height, lead / 2);
    nav_margin_note(&layer->field->margins->step, lead / 2);
    return lead > 0;
}

/* Mostly the next node is the one beside the node that the line before came to. */
static void lay_along_z(Layer *layer)
{
    const NavNodes *nodes = &layer->field->nodes;
    const NavFooting *footing = &layer->profile->footings.items[layer->chain.first];
    int32_t *far = nodes->links[NAV_PLUS_Z], *near = nodes->links[NAV_MINUS_Z];
    const int32_t *y = nodes->y;
    int32_t count = layer->count, latest = layer->nodes[0] = adopt_node(layer, 0, &footing);
    bool can_follow = can_follow_by_rise(layer);
    uint32_t rise = can_follow ? (uint32_t)(layer->chain.steepest * NAV_HEIGHT_UNITS) + SAME_HEIGHT : 0;
    for (int32_t i = 1; i < count; i++) {
        int32_t node = far[latest - 1] + 1;
        uint32_t lowest = (uint32_t)y[latest] - rise;
        if (node <= 0 || (uint32_t)y[node] - lowest > 2 * rise)
            node = find_in_column(nodes, *nav_field_column(layer->field, layer->line, layer->start + i),
                                  lowest, 2 * rise);
        if (!can_follow || node < 0 || near[node] != NAV_NO_NODE)
            node = adopt_node(layer, i, &footing);
        near[node] = latest;
        far[latest] = node;
        layer->nodes[i] = latest = node;
    }
}

static bool note_gap(const Layer *layer, const NavFooting *from, const NavFooting *to)
{
    NavField *field = layer->field;
    NavNodes *nodes = &field->nodes;
    for (int32_t i = nav_max_int(nodes_before(layer, from->at[1]), 0); i < nodes_before(layer, to->at[0]);
         i++) {
        int32_t node = layer->nodes[i], y = height_in_gap(from, to, layer->origin + i);
        nodes->flags[node] |= NAV_NODE_IN_GAP;
        if (layer->profile->axis == 0) {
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
static void loosen(NavNodes *nodes, int32_t node, double change)
{
    uint16_t *slack = change > 0 ? &nodes->slack_above[node] : &nodes->slack_below[node];
    int32_t wanted = nav_round(nav_min(fabs(change) * NAV_HEIGHT_UNITS + NAV_FLAT_SLACK, UINT16_MAX));
    *slack = (uint16_t)nav_max_int(*slack, wanted);
}

/* A step loosens the last node before it, and each node up to the first after it. */
static void loosen_beside_step(const Layer *layer, const NavFooting *from, const NavFooting *to)
{
    double change = to->y[0] - nav_footing_height(layer->profile, from, to->at[0]);
    if (fabs(change) <= 2 * NAV_COINCIDENT)
        return;
    int32_t beyond_edge = nav_ceil(from->at[1]) - layer->origin, landed = nav_ceil(to->at[0]) - layer->origin;
    for (int32_t i = nav_max_int(beyond_edge - 1, 0); i <= landed && i < layer->count; i++) {
        if (i < landed)
            loosen(&layer->field->nodes, layer->nodes[i], change);
        if (i >= beyond_edge)
            loosen(&layer->field->nodes, layer->nodes[i], -change);
    }
}

/* Notes how far beyond a node a footing of another area starts. */
static bool note_area_change(const Layer *layer, const NavFooting *to)
{
    int32_t before = nodes_before(layer, to->at[0]) - 1;
    double share = to->at[0] - (layer->origin + before);
    uint8_t steps = (uint8_t)nav_round(nav_clamp(share * NAV_OUTLINE_STEPS, 1, NAV_OUTLINE_STEPS - 1));
    return before < 0 || share > 1 ||
           nav_push(layer->field->pool, &layer->field->area_changes,
                    (NavAreaChange){layer->nodes[before], (uint8_t)layer->profile->axis, steps});
}

static bool note_changes(const Layer *layer)
{
    const NavFooting *footings = layer->profile->footings.items;
    for (int32_t i = layer->chain.first; i != layer->chain.last; i = footings[i].next) {
        const NavFooting *from = &footings[i], *to = &footings[from->next];
        if (from->steps_on && !note_gap(layer, from, to))
            return false;
        if (nav_footing_area(to) != nav_footing_area(from) && !note_area_change(layer, to))
            return false;
    }
    for (int32_t i = layer->chain.first; i != layer->chain.last; i = footings[i].next)
        if (footings[i].steps_on)
            loosen_beside_step(layer, &footings[i], &footings[footings[i].next]);
    return true;
}

static inline void end_chain(const Layer *layer, int32_t footing_index, int end)
{
    NavField *field = layer->field;
    const NavFooting *footing = &layer->profile->footings.items[footing_index];
    int axis = layer->profile->axis, side = end ? axis : nav_opposite(axis);
    int32_t i = end ? layer->count - 1 : 0, node = layer->nodes[i];
    double distance = fabs(footing->at[end] - (layer->origin + i));
    field->nodes.links[side][node] = NAV_NO_NODE;
    if (distance > 1)
        return; /* the chain leaves the apron */
    field->nodes.links[side][node] = nav_barrier_link(field->barriers.count);
    field->barriers.items[field->barriers.count++] =
        (NavBarrier){node, side, (float)distance, (float)nav_footing_drift(layer->profile, footing, end)};
}

static bool lay_chain(Layer *layer)
{
    NavField *field = layer->field;
    const NavFooting *footings = layer->profile->footings.items;
    NavChain chain = layer->chain;
    int32_t corner = layer->profile->slices->first_node[layer->profile->axis];
    layer->start = nav_max_int(nav_ceil(footings[chain.first].at[0]) - corner, 0);
    layer->count = nav_min_int(nav_ceil(footings[chain.last].at[1]) - corner, field->side) - layer->start;
    layer->origin = corner + layer->start;

    if (layer->count <= 0)
        return true;
    /* Along Z, each node might be a new one with a spacer of its own. */
    if (!nav_nodes_reserve_more(field->pool, &field->nodes, 2 * layer->count) ||
        !nav_reserve_more(field->pool, &field->barriers, 2))
        return false;
    field->areas |= chain.areas;
    if (layer->profile->axis == 0)
        lay_along_x(layer);
    else
        lay_along_z(layer);
    end_chain(layer, chain.first, 0);
    end_chain(layer, chain.last, 1);
    return chain.is_plain || note_changes(layer);
}

bool nav_field_add_chains(NavField *field, const NavProfile *profile, int32_t line)
{
    Layer layer;
    layer.field = field;
    layer.profile = profile;
    layer.line = line;
    layer.reached = 0;
    for (size_t i = 0; i < profile->chains.count; i++) {
        layer.chain = profile->chains.items[i];
        if (!lay_chain(&layer))
            return false;
    }
    return true;
}
