/* This is kept beside navcore's triangle grid, which casts rays only for a baked mesh. A pick must work
 * before the bake has caught up, meet objects that are not baked, and name the triangle and its side; and the
 * leaves' order is what the renderer culls by. It is also quicker for long rays: one from a camera above the
 * level took 1.7 µs against the grid's 10 on sauerbraten_zdm2, and 2.6 µs against 94 on desert_track. */
#include "model/bvh.h"

enum {
    LEAF_ITEMS = 8,
    /* Deeper than this, runs are halved by count, which bounds the depth on any input. */
    MAX_SPATIAL_DEPTH = NS_BVH_MAX_DEPTH - 32,
};

/* An inner node's first child follows it. */
typedef struct Node {
    NavBounds bounds;
    uint32_t first; /* a leaf's first item in `order`, or an inner node's second child */
    uint16_t count; /* 0 for an inner node */
    uint16_t axis;  /* along which the first child is the lower */
} Node;

struct NsBvh {
    NavBounds (*get_bounds)(gconstpointer items, uint32_t index);
    gconstpointer items;
    GArray *nodes;
    uint32_t *order;
};

typedef struct Item {
    float centre[3]; /* from the first item's, so that floats will do */
    uint32_t index;
} Item;

static NavBounds bound_triangle(gconstpointer geometry, uint32_t triangle)
{
    NavBounds bounds = ns_bounds_empty();
    for (int corner = 0; corner < 3; corner++)
        bounds = ns_bounds_add(bounds, ns_geometry_get_corner(geometry, triangle, corner));
    return bounds;
}

static Node *node_at(const NsBvh *bvh, uint32_t index)
{
    return &g_array_index(bvh->nodes, Node, index);
}

/* Parts the items at the middle of their longest axis, and returns how many lie below it. */
static uint32_t partition(Item *items, uint32_t count, uint16_t *axis)
{
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        for (int k = 0; k < 3; k++) {
            low[k] = MIN(low[k], items[i].centre[k]);
            high[k] = MAX(high[k], items[i].centre[k]);
        }
    }
    uint16_t longest = 0;
    for (uint16_t k = 1; k < 3; k++)
        if (high[k] - low[k] > high[longest] - low[longest])
            longest = k;

    float middle = (low[longest] + high[longest]) / 2;
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (items[i].centre[longest] < middle) {
            Item item = items[i];
            items[i] = items[below];
            items[below++] = item;
        }
    }
    *axis = longest;
    return below;
}

static uint32_t build(NsBvh *bvh, Item *items, uint32_t first, uint32_t count, guint depth)
{
    uint32_t index = bvh->nodes->len;
    Node node = {.bounds = ns_bounds_empty(), .first = first};
    g_array_append_val(bvh->nodes, node);
    if (count <= LEAF_ITEMS) {
        node.count = count;
        for (uint32_t i = first; i < first + count; i++) {
            bvh->order[i] = items[i].index;
            node.bounds = ns_bounds_union(node.bounds, bvh->get_bounds(bvh->items, items[i].index));
        }
    } else {
        uint32_t below = depth < MAX_SPATIAL_DEPTH ? partition(items + first, count, &node.axis) : 0;
        if (below == 0 || below == count)
            below = count / 2;
        build(bvh, items, first, below, depth + 1);
        node.first = build(bvh, items, first + below, count - below, depth + 1);
        node.bounds = ns_bounds_union(node_at(bvh, index + 1)->bounds, node_at(bvh, node.first)->bounds);
    }
    *node_at(bvh, index) = node;
    return index;
}

NsBvh *ns_bvh_new_of_boxes(NavBounds (*get_bounds)(gconstpointer items, uint32_t index), gconstpointer items,
                           uint32_t count)
{
    g_autofree Item *centres = g_new(Item, count);
    NavVec3 origin = count > 0 ? get_bounds(items, 0).min : ns_vec3(0, 0, 0);
    for (uint32_t i = 0; i < count; i++) {
        NavVec3 centre = ns_vec3_sub(ns_bounds_center(get_bounds(items, i)), origin);
        centres[i] = (Item){{(float)centre.x, (float)centre.y, (float)centre.z}, i};
    }
    NsBvh *bvh = g_new(NsBvh, 1);
    *bvh = (NsBvh){get_bounds, items, g_array_new(FALSE, FALSE, sizeof(Node)), g_new(uint32_t, count)};
    build(bvh, centres, 0, count, 0);
    return bvh;
}

NsBvh *ns_bvh_new(const NsGeometry *geometry)
{
    return ns_bvh_new_of_boxes(bound_triangle, geometry, geometry->triangle_count);
}

void ns_bvh_free(NsBvh *bvh)
{
    g_array_unref(bvh->nodes);
    g_free(bvh->order);
    g_free(bvh);
}

const uint32_t *ns_bvh_get_order(const NsBvh *bvh)
{
    return bvh->order;
}

static void find(const NsBvh *bvh, uint32_t index, gboolean (*passes)(const NavBounds *, gconstpointer),
                 gconstpointer user, GArray *found)
{
    const Node *node = node_at(bvh, index);
    if (!passes(&node->bounds, user))
        return;
    if (node->count == 0) {
        find(bvh, index + 1, passes, user, found);
        find(bvh, node->first, passes, user, found);
    }
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        NavBounds bounds = bvh->get_bounds(bvh->items, bvh->order[i]);
        if (passes(&bounds, user))
            g_array_append_val(found, bvh->order[i]);
    }
}

void ns_bvh_find(const NsBvh *bvh, gboolean (*passes)(const NavBounds *bounds, gconstpointer user),
                 gconstpointer user, GArray *found)
{
    g_array_set_size(found, 0);
    if (bvh->order)
        find(bvh, 0, passes, user, found);
}

static gboolean overlaps(const NavBounds *bounds, gconstpointer other)
{
    return ns_bounds_overlap(*bounds, *(const NavBounds *)other);
}

void ns_bvh_find_overlaps(const NsBvh *bvh, NavBounds bounds, GArray *found)
{
    ns_bvh_find(bvh, overlaps, &bounds, found);
}

static void walk_node(const NsBvh *bvh, uint32_t index, guint depth, const NsBvhWalk *walk)
{
    const Node *node = node_at(bvh, index);
    if (!walk->enter(&node->bounds, depth, walk->user))
        return;
    if (node->count > 0) {
        walk->visit(bvh->order + node->first, node->count, depth, walk->user);
        return;
    }
    gboolean is_below =
        ns_vec3_axis(walk->from, node->axis) < ns_vec3_axis(ns_bounds_center(node->bounds), node->axis);
    walk_node(bvh, is_below ? index + 1 : node->first, depth + 1, walk);
    walk_node(bvh, is_below ? node->first : index + 1, depth + 1, walk);
}

void ns_bvh_walk(const NsBvh *bvh, const NsBvhWalk *walk)
{
    if (bvh->order)
        walk_node(bvh, 0, 0, walk);
}

/* The distance to the triangle, or a negative number for a miss. */
static double intersect(const NsGeometry *geometry, uint32_t triangle, NsRay ray, NsSides sides)
{
    /* Triangles overlap by this share, so that no ray slips between two. */
    const double overlap = 1e-9;
    NavVec3 origin = ns_geometry_get_corner(geometry, triangle, 0);
    NavVec3 side_u = ns_vec3_sub(ns_geometry_get_corner(geometry, triangle, 1), origin);
    NavVec3 side_v = ns_vec3_sub(ns_geometry_get_corner(geometry, triangle, 2), origin);
    NavVec3 normal = ns_vec3_cross(side_u, side_v);
    double facing = -ns_vec3_dot(normal, ray.direction);
    gboolean edge_on =
        facing * facing <= 1e-24 * ns_vec3_dot(normal, normal) * ns_vec3_dot(ray.direction, ray.direction);
    if (edge_on || !(sides & (facing > 0 ? NS_SIDES_FRONT : NS_SIDES_BACK)))
        return -1;

    NavVec3 offset = ns_vec3_sub(ray.origin, origin);
    NavVec3 moment = ns_vec3_cross(offset, ray.direction);
    double u = ns_vec3_dot(side_v, moment) / facing, v = -ns_vec3_dot(side_u, moment) / facing;
    if (u < -overlap || v < -overlap || u + v > 1 + overlap)
        return -1;
    return ns_vec3_dot(offset, normal) / facing;
}

static gboolean cast(const NsBvh *bvh, uint32_t index, const NsRay *ray, NsSides sides, double *distance,
                     uint32_t *triangle)
{
    const Node *node = node_at(bvh, index);
    if (!ns_ray_meets_bounds(*ray, node->bounds, *distance))
        return FALSE;
    gboolean found = FALSE;
    if (node->count == 0) {
        gboolean rising = ns_vec3_axis(ray->direction, node->axis) >= 0;
        found = cast(bvh, rising ? index + 1 : node->first, ray, sides, distance, triangle);
        return cast(bvh, rising ? node->first : index + 1, ray, sides, distance, triangle) || found;
    }
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        double along = intersect(bvh->items, bvh->order[i], *ray, sides);
        if (along >= 0 && along <= *distance) {
            *distance = along;
            *triangle = bvh->order[i];
            found = TRUE;
        }
    }
    return found;
}

gboolean ns_bvh_cast(const NsBvh *bvh, NsRay ray, NsSides sides, double *distance, uint32_t *triangle)
{
    return cast(bvh, 0, &ray, sides, distance, triangle);
}

gboolean ns_geometry_cast(NsGeometry *geometry, const NsTransform *transform, NsRay ray, NsSides sides,
                          double *distance, uint32_t *triangle)
{
    NsTransform inverse;
    if (!ns_transform_invert(transform, &inverse))
        return FALSE;
    NsRay local = {ns_transform_point(&inverse, ray.origin), ns_transform_direction(&inverse, ray.direction)};
    return ns_bvh_cast(ns_geometry_get_bvh(geometry), local, sides, distance, triangle);
}
