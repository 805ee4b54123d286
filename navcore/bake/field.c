#include "bake/field.h"

#include <stdlib.h>
#include <string.h>

/* The upness of a floor tilted by half a degree. */
#define FLAT_UPNESS 0.99996

/* Lays one chain onto the field. Places are counted in nodes along the line. */
typedef struct Layer {
    NavField *field;
    const NavProfile *profile;
    int32_t line, origin;
    int32_t place;         /* the next to lay */
    int32_t first, latest; /* nodes */
} Layer;

/* Heights along part of a chain: y + (at - from) * rise. */
typedef struct Stretch {
    double from, y, rise;
    uint16_t slack;
    uint8_t flags, area;
} Stretch;

bool nav_field_reset(NavField *field, const NavSlices *slices)
{
    field->side = slices->side;
    field->apron = (slices->side - NAV_TILE_CELLS - 1) / 2;
    field->nodes.count = field->barriers.count = field->gap_nodes.count = 0;
    field->area_changes.count = field->areas = 0;
    if (!nav_resize(field->pool, &field->columns, (size_t)field->side * field->side))
        return false;
    memset(field->columns.items, 0xFF, field->columns.count * sizeof(int32_t));
    return true;
}

static inline int32_t find_node(const NavField *field, int32_t column, int32_t y, int32_t reach, int skipped)
{
    const NavNode *nodes = field->nodes.items;
    int32_t nearest = NAV_NO_NODE;
    for (int32_t i = field->columns.items[column]; i >= 0; i = nodes[i].next_in_column) {
        int32_t distance = abs(nodes[i].y - y);
        if (distance <= reach && !(nodes[i].flags & skipped)) {
            nearest = i;
            reach = distance;
        }
    }
    return nearest;
}

int32_t nav_field_find_node(const NavField *field, int32_t x, int32_t z, int32_t y, int32_t reach)
{
    bool is_inside = x >= 0 && z >= 0 && x < field->side && z < field->side;
    return is_inside ? find_node(field, z * field->side + x, y, reach, 0) : NAV_NO_NODE;
}

int32_t nav_field_add_node(NavField *field, int32_t x, int32_t z, int32_t y)
{
    int32_t index = (int32_t)field->nodes.count++;
    int32_t *column = &field->columns.items[z * field->side + x];
    field->nodes.items[index] = (NavNode){
        .links = {NAV_NO_NODE, NAV_NO_NODE, NAV_NO_NODE, NAV_NO_NODE},
        .y = y,
        .next_in_column = *column,
        .slack_below = NAV_SLOPE_SLACK,
        .slack_above = NAV_SLOPE_SLACK,
        .x = (uint8_t)x,
        .z = (uint8_t)z,
    };
    *column = index;
    return index;
}

static inline int32_t height_at(const Layer *layer, const Stretch *stretch, int32_t place)
{
    return nav_round((stretch->y + (layer->origin + place - stretch->from) * stretch->rise) *
                     NAV_HEIGHT_UNITS);
}

static void lay_along_x(Layer *layer, const Stretch *stretch, int32_t end)
{
    NavField *field = layer->field;
    int32_t *columns = &field->columns.items[layer->line * field->side];
    int32_t index = (int32_t)field->nodes.count;
    NavNode node = {
        .links = {0, NAV_NO_NODE, 0, NAV_NO_NODE},
        .y = height_at(layer, stretch, layer->place),
        .slack_below = stretch->slack,
        .slack_above = stretch->slack,
        .z = (uint8_t)layer->line,
        .flags = NAV_NODE_ON_X_CHAIN | stretch->flags,
        .area = stretch->area,
    };
    if (layer->first < 0)
        layer->first = index;
    /* A chain's nodes are consecutive; its two outer links are put right when it ends. */
    for (int32_t place = layer->place; place < end; place++, index++) {
        NavNode *added = &field->nodes.items[index];
        *added = node;
        added->links[NAV_PLUS_X] = index + 1;
        added->links[NAV_MINUS_X] = index - 1;
        added->next_in_column = columns[place];
        added->x = (uint8_t)place;
        if (stretch->rise != 0)
            added->y = height_at(layer, stretch, place);
        columns[place] = index;
    }
    field->nodes.count = (size_t)index;
    layer->latest = index - 1;
}

static void lay_along_z(Layer *layer, const Stretch *stretch, int32_t end)
{
    NavField *field = layer->field;
    NavNode *nodes = field->nodes.items;
    int32_t reach = nav_round((field->limits->step + 2 * NAV_LIMIT_GRACE) * NAV_HEIGHT_UNITS);
    int32_t y = height_at(layer, stretch, layer->place), latest = layer->latest;
    for (int32_t place = layer->place; place < end; place++) {
        if (stretch->rise != 0)
            y = height_at(layer, stretch, place);
        int32_t index = find_node(field, place * field->side + layer->line, y, reach, NAV_NODE_ON_Z_CHAIN);
        if (index < 0) {
            index = nav_field_add_node(field, layer->line, place, y);
            nodes[index].area = stretch->area;
        }
        NavNode *node = &nodes[index];
        /* The other line may have run along the bottom of the crack that this one steps over. */
        if (stretch->flags)
            node->y = nav_max_int(node->y, y);
        node->flags |= NAV_NODE_ON_Z_CHAIN | stretch->flags;
        node->links[NAV_MINUS_Z] = latest;
        if (latest >= 0)
            nodes[latest].links[NAV_PLUS_Z] = index;
        else
            layer->first = index;
        latest = index;
    }
    layer->latest = latest;
}

/* Lays the nodes that come before `to`. */
static void lay(Layer *layer, const Stretch *stretch, double to)
{
    int32_t end = nav_min_int(nav_ceil(to) - layer->origin, layer->field->side);
    if (end <= layer->place)
        return;
    if (layer->profile->axis == 0)
        lay_along_x(layer, stretch, end);
    else
        lay_along_z(layer, stretch, end);
    layer->place = end;
}

/* Lets the mesh lie higher or lower at a node that is beside a step. */
static void loosen(NavNode *node, double change)
{
    uint16_t *slack = change > 0 ? &node->slack_above : &node->slack_below;
    int32_t wanted = nav_round(nav_min(fabs(change) * NAV_HEIGHT_UNITS + NAV_FLAT_SLACK, UINT16_MAX));
    *slack = (uint16_t)nav_max_int(*slack, wanted);
}

/* Steps in a chain whose nodes are laid loosen the last node before them, and each node up to the first
 * after them. */
static void loosen_beside_steps(const Layer *layer, NavChain chain)
{
    const NavProfile *profile = layer->profile;
    NavNode *nodes = layer->field->nodes.items;
    int32_t node = layer->first;
    int32_t place = layer->origin + (profile->axis ? nodes[node].z : nodes[node].x);
    for (int32_t i = chain.first; i != chain.last; i = profile->footings.items[i].next) {
        const NavFooting *from = &profile->footings.items[i], *to = &profile->footings.items[from->next];
        double change =
            nav_footing_height(profile, to, to->at[0]) - nav_footing_height(profile, from, to->at[0]);
        if (fabs(change) <= 2 * NAV_COINCIDENT)
            continue;
        for (; node != layer->latest && place + 1 < from->at[1]; place++)
            node = nodes[node].links[profile->axis];
        for (int32_t near = node, at = place; near >= 0 && at < to->at[0] + 1; at++) {
            if (at < to->at[0] && at + 1 >= from->at[1])
                loosen(&nodes[near], change);
            if (at >= from->at[1])
                loosen(&nodes[near], -change);
            near = nodes[near].links[profile->axis];
        }
    }
}

static void end_chain(Layer *layer, const NavFooting *footing, int end)
{
    NavField *field = layer->field;
    int axis = layer->profile->axis, side = end ? axis : nav_opposite(axis);
    int32_t index = end ? layer->latest : layer->first;
    NavNode *node = &field->nodes.items[index];
    double distance = fabs(footing->at[end] - (layer->origin + (axis ? node->z : node->x)));
    node->links[side] = NAV_NO_NODE;
    if (distance > 1)
        return; /* the chain leaves the apron */
    node->links[side] = nav_barrier_link(field->barriers.count);
    field->barriers.items[field->barriers.count++] =
        (NavBarrier){index, side, (float)distance, (float)nav_footing_drift(layer->profile, footing, end)};
}

static void lay_footing(Layer *layer, const NavFooting *footing)
{
    const NavProfile *profile = layer->profile;
    const NavSegment *segment = &profile->segments[footing->segment];
    bool is_flat = nav_profile_face(profile, footing->segment)->upness >= FLAT_UPNESS;
    Stretch floor = {
        segment->at[0],           segment->y[0], footing->rise, is_flat ? NAV_FLAT_SLACK : NAV_SLOPE_SLACK, 0,
        nav_footing_area(footing)};
    layer->field->areas |= 1U << floor.area;
    lay(layer, &floor, footing->at[1]);
}

static void lay_gap(Layer *layer, const NavFooting *from, const NavFooting *to)
{
    if (layer->origin + layer->place >= to->at[0] || to->at[0] <= from->at[1])
        return;
    double y = nav_footing_height(layer->profile, from, from->at[1]);
    double rise = (nav_footing_height(layer->profile, to, to->at[0]) - y) / (to->at[0] - from->at[1]);
    int32_t first_place = layer->place;
    lay(layer, &(Stretch){from->at[1], y, rise, NAV_FLAT_SLACK, NAV_NODE_IN_GAP, nav_footing_area(from)},
        to->at[0]);
    NavField *field = layer->field;
    for (int32_t place = layer->place, node = layer->latest; place > first_place; place--) {
        field->gap_nodes.items[field->gap_nodes.count++] = node;
        node = field->nodes.items[node].links[nav_opposite(layer->profile->axis)];
    }
}

/* Notes how far beyond the latest node a footing of another area starts. */
static bool note_area_change(const Layer *layer, const NavFooting *to)
{
    double share = to->at[0] - (layer->origin + layer->place - 1);
    uint8_t steps = (uint8_t)nav_round(nav_clamp(share * NAV_OUTLINE_STEPS, 1, NAV_OUTLINE_STEPS - 1));
    return layer->latest < 0 || share > 1 ||
           nav_push(layer->field->pool, &layer->field->area_changes,
                    (NavAreaChange){layer->latest, (uint8_t)layer->profile->axis, steps});
}

static bool add_chain(NavField *field, const NavProfile *profile, int32_t line, NavChain chain)
{
    if (!nav_reserve_more(field->pool, &field->nodes, (size_t)field->side) ||
        !nav_reserve_more(field->pool, &field->gap_nodes, (size_t)field->side) ||
        !nav_reserve_more(field->pool, &field->barriers, 2))
        return false;
    const NavFooting *footings = profile->footings.items;
    Layer layer = {field, profile,     line,       profile->slices->first_node[profile->axis],
                   0,     NAV_NO_NODE, NAV_NO_NODE};
    layer.place = nav_max_int(nav_ceil(footings[chain.first].at[0]) - layer.origin, 0);
    for (int32_t i = chain.first; i != NAV_NO_FOOTING; i = footings[i].next) {
        lay_footing(&layer, &footings[i]);
        if (i == chain.last)
            break;
        const NavFooting *next = &footings[footings[i].next];
        lay_gap(&layer, &footings[i], next);
        if (nav_footing_area(next) != nav_footing_area(&footings[i]) && !note_area_change(&layer, next))
            return false;
    }
    if (layer.first < 0)
        return true;
    end_chain(&layer, &footings[chain.first], 0);
    end_chain(&layer, &footings[chain.last], 1);
    loosen_beside_steps(&layer, chain);
    return true;
}

bool nav_field_add_chains(NavField *field, const NavProfile *profile, int32_t line)
{
    for (size_t i = 0; i < profile->chains.count; i++)
        if (!add_chain(field, profile, line, profile->chains.items[i]))
            return false;
    return true;
}

bool nav_field_place_area_changes(NavField *field)
{
    if (!nav_field_has_many_areas(field))
        return true;
    if (!nav_reserve(field->pool, &field->area_steps, 2 * field->nodes.count))
        return false;
    memset(field->area_steps.items, NAV_OUTLINE_STEPS / 2, 2 * field->nodes.count);
    for (size_t i = 0; i < field->area_changes.count; i++) {
        NavAreaChange change = field->area_changes.items[i];
        field->area_steps.items[2 * change.node + change.axis] = change.steps;
    }
    return true;
}
