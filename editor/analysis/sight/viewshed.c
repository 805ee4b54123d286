/* Beam tracing (Heckbert and Hanrahan, 1984). The ground is lifted to eye height and cut into pieces, from
 * which each triangle's shadow is subtracted. The geometry's trees are walked from near to far, and each node
 * gets only the pieces that its box may hide. So the walk ends at the first wall, and skips all that is over
 * or under the lines of sight: on level ground those lie in one plane.
 *
 * That plane is why this is no depth map, in which all level ground would fall on one row of pixels.
 *
 * A view is cut into sectors that each lie within 45° of a world axis. In a sector's space the eye is at the
 * origin, and that axis is +Z. */
#include "analysis/sight/viewshed.h"

#define LEAST_DEPTH 1e-6 /* in metres, for a division */
#define WINDOW_MARGIN 1e-6
#define RANGE_TOLERANCE 1.002

enum {
    MAX_LEVELS = 2 * NS_BVH_MAX_DEPTH + 4 /* one tree within another */
};

/* The bounds of x/z and of y/z, in floats since lists of them are what most of the time goes on. */
typedef struct Window {
    float left, right, low, high;
    float depth; /* a piece's greatest, or an occluder's least */
    guint piece;
} Window;

typedef struct Piece {
    Window window;
    gboolean is_cut;
    guint first_part, end_part; /* the pieces that are then left of it */
} Piece;

typedef struct Sector {
    const NsSightScene *scene;
    const NsViewer *viewer;
    NsViewFilter filter;
    NsTransform from_world;
    NsHalfSpace sides[3];   /* the last is the range's */
    NsFragments *fragments; /* one for each piece */
    GArray *pieces;
    guint triangle; /* that new pieces are of */

    /* The pieces that each node on the way down may hide, level after level. */
    Window *stack;
    guint stack_room, ends[MAX_LEVELS];
    guint cuts, cuts_known[MAX_LEVELS]; /* how many there have been: in all, and when each level was listed */
} Sector;

/* One tree, within the walk of another. */
typedef struct Walk {
    Sector *sector;
    NsTransform to_sector;
    const NsGeometry *geometry; /* NULL for the tree of instances */
    guint level;                /* of its root */
} Walk;

static Piece *piece_at(const Sector *sector, guint index)
{
    return &g_array_index(sector->pieces, Piece, index);
}

/* A little wider than asked, to cover the rounding. */
static Window make_window(double left, double right, double low, double high, double depth)
{
    return (Window){(float)(left - WINDOW_MARGIN * (1 + fabs(left))),
                    (float)(right + WINDOW_MARGIN * (1 + fabs(right))),
                    (float)(low - WINDOW_MARGIN * (1 + fabs(low))),
                    (float)(high + WINDOW_MARGIN * (1 + fabs(high))),
                    (float)depth,
                    0};
}

static void add_piece(const NsConvex *convex, gpointer user)
{
    Sector *sector = user;
    NavBounds bounds = ns_bounds_empty();
    for (guint i = 0; i < convex->count; i++) {
        NavVec3 corner = convex->corners[i];
        double scale = 1 / MAX(corner.z, LEAST_DEPTH);
        bounds = ns_bounds_add(bounds, ns_vec3(corner.x * scale, corner.y * scale, corner.z));
    }
    Piece piece = {.window =
                       make_window(bounds.min.x, bounds.max.x, bounds.min.y, bounds.max.y, bounds.max.z)};
    piece.window.piece = sector->pieces->len;
    g_array_append_val(sector->pieces, piece);
    ns_fragments_add(sector->fragments, sector->triangle, convex->corners, convex->count);
}

static gboolean may_hide(const Window *occluder, const Window *piece)
{
    return (occluder->left <= piece->right) & (occluder->right >= piece->left) &
           (occluder->low <= piece->high) & (occluder->high >= piece->low) &
           (occluder->depth <= piece->depth);
}

static void reserve(Sector *sector, guint size)
{
    if (size <= sector->stack_room)
        return;
    sector->stack_room = 2 * size;
    sector->stack = g_renew(Window, sector->stack, sector->stack_room);
}

/* Replaces the pieces at a level, which is the last in use, by their parts if they have been cut since. */
static void refresh(Sector *sector, guint level)
{
    if (sector->cuts_known[level] == sector->cuts)
        return;
    sector->cuts_known[level] = sector->cuts;
    guint end = sector->ends[level + 1];
    for (guint i = sector->ends[level]; i < end;) {
        const Piece *piece = piece_at(sector, sector->stack[i].piece);
        if (!piece->is_cut) {
            i++;
            continue;
        }
        reserve(sector, end + piece->end_part - piece->first_part);
        for (guint part = piece->first_part; part < piece->end_part; part++)
            sector->stack[end++] = piece_at(sector, part)->window;
        sector->stack[i] = sector->stack[--end];
    }
    sector->ends[level + 1] = end;
}

/* Lists at `level` those pieces of the level above that a box may hide. FALSE if there are none. */
static gboolean narrow(Sector *sector, guint level, NavBounds box)
{
    /* Within the sector, nothing is nearer along the axis than it is far to the side. */
    double near = MAX(MAX(box.min.z, LEAST_DEPTH), MAX(box.min.x, -box.max.x));
    if (box.max.z + LEAST_DEPTH < near)
        return FALSE;
    double most = 1 / near, least = 1 / MAX(box.max.z, near);
    const Window window = make_window(
        box.min.x * (box.min.x < 0 ? most : least), box.max.x * (box.max.x > 0 ? most : least),
        box.min.y * (box.min.y < 0 ? most : least), box.max.y * (box.max.y > 0 ? most : least), near);
    refresh(sector, level - 1);
    guint first = sector->ends[level - 1], end = sector->ends[level], size = end;
    reserve(sector, 2 * end - first);
    Window *stack = sector->stack;
    /* With no branch to mispredict. */
    for (guint i = first; i < end; i++) {
        stack[size] = stack[i];
        size += may_hide(&window, &stack[i]);
    }
    sector->ends[level + 1] = size;
    sector->cuts_known[level] = sector->cuts;
    return size > end;
}

/* FALSE if the eye is in the triangle's plane. */
static gboolean find_shadow(const NavVec3 corners[3], NsHalfSpace shadow[4])
{
    NavVec3 normal = ns_triangle_get_normal(corners);
    double distance = ns_vec3_dot(normal, corners[0]), sign = distance > 0 ? -1 : 1;
    if (fabs(distance) < 1e-9)
        return FALSE;
    shadow[0] = (NsHalfSpace){ns_vec3_scale(normal, sign), sign * distance};
    for (int k = 0; k < 3; k++)
        shadow[k + 1] = (NsHalfSpace){
            ns_vec3_scale(ns_vec3_normalize(ns_vec3_cross(corners[k], corners[(k + 1) % 3])), sign), 0};
    return TRUE;
}

static void cast_shadow(Sector *sector, guint level, const NavVec3 corners[3])
{
    NavBounds box = ns_bounds_add(ns_bounds_add((NavBounds){corners[0], corners[0]}, corners[1]), corners[2]);
    NsHalfSpace shadow[4];
    if (!narrow(sector, level, box) || !find_shadow(corners, shadow))
        return;
    for (guint i = sector->ends[level]; i < sector->ends[level + 1]; i++) {
        guint index = sector->stack[i].piece, first_part = sector->pieces->len;
        NsFragment fragment = *ns_fragments_at(sector->fragments, index);
        sector->triangle = fragment.triangle;
        if (!ns_convex_subtract(ns_fragments_get_corners(sector->fragments, index), fragment.count, shadow, 4,
                                add_piece, sector))
            continue;
        *piece_at(sector, index) =
            (Piece){piece_at(sector, index)->window, TRUE, first_part, sector->pieces->len};
        sector->cuts++;
    }
}

static gboolean enter_node(const NavBounds *bounds, guint depth, gpointer user)
{
    const Walk *walk = user;
    return narrow(walk->sector, walk->level + depth, ns_transform_bounds(&walk->to_sector, *bounds));
}

static void visit_triangles(const uint32_t *triangles, guint count, guint depth, gpointer user)
{
    const Walk *walk = user;
    for (guint i = 0; i < count; i++) {
        NavVec3 corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] =
                ns_transform_point(&walk->to_sector, ns_geometry_get_corner(walk->geometry, triangles[i], k));
        cast_shadow(walk->sector, walk->level + depth + 1, corners);
    }
}

static void walk_geometry(Sector *sector, guint level, NsGeometry *geometry, const NsTransform *transform)
{
    Walk walk = {sector, ns_transform_multiply(&sector->from_world, transform), geometry, level};
    NsTransform back;
    if (enter_node(&geometry->bounds, 0, &walk) && ns_transform_invert(&walk.to_sector, &back))
        ns_bvh_walk(ns_geometry_get_bvh(geometry),
                    &(NsBvhWalk){ns_transform_axis(&back, 3), enter_node, visit_triangles, &walk});
}

static void visit_instances(const uint32_t *instances, guint count, guint depth, gpointer user)
{
    const Walk *walk = user;
    for (guint i = 0; i < count; i++) {
        const NsInstance *instance = walk->sector->scene->instances->pdata[instances[i]];
        walk_geometry(walk->sector, walk->level + depth + 1, instance->geometry, &instance->transform);
    }
}

static void cast_shadows(Sector *sector, const GArray *blockers)
{
    reserve(sector, sector->pieces->len);
    for (guint i = 0; i < sector->pieces->len; i++)
        sector->stack[i] = piece_at(sector, i)->window;
    sector->ends[0] = 0;
    sector->ends[1] = sector->pieces->len;
    Walk walk = {sector, sector->from_world, NULL, 1};
    ns_bvh_walk(sector->scene->instance_tree,
                &(NsBvhWalk){ns_viewer_get_eye(sector->viewer), enter_node, visit_instances, &walk});
    for (guint i = 0; i < blockers->len; i++) {
        const NsBlocker *blocker = &g_array_index(blockers, NsBlocker, i);
        walk_geometry(sector, 1, blocker->geometry, &blocker->transform);
    }
}

static void add_ground(Sector *sector, guint index)
{
    const NsGroundTriangle *triangle = ns_sight_scene_get_triangle(sector->scene, index);
    NsConvex convex;
    convex.count = 3;
    for (int k = 0; k < 3; k++) {
        convex.corners[k] = ns_transform_point(&sector->from_world, triangle->corners[k]);
        convex.corners[k].y += triangle->eye_height;
    }
    for (guint i = 0; i < G_N_ELEMENTS(sector->sides); i++)
        if (!ns_convex_clip(&convex, sector->sides[i]))
            return;
    sector->triangle = index;
    add_piece(&convex, sector);
}

/* Cuts off the farthest corner by a tangent of the sphere, until none is left outside it. */
static gboolean clip_to_range(NsConvex *convex, NavVec3 centre, double range)
{
    for (guint cuts = 0; cuts < NS_MAX_FRAGMENT_CORNERS; cuts++) {
        NavVec3 farthest = {0, 0, 0};
        for (guint i = 0; i < convex->count; i++) {
            NavVec3 arm = ns_vec3_sub(convex->corners[i], centre);
            farthest = ns_vec3_dot(arm, arm) > ns_vec3_dot(farthest, farthest) ? arm : farthest;
        }
        if (ns_vec3_length(farthest) <= range * RANGE_TOLERANCE)
            break;
        NavVec3 outward = ns_vec3_normalize(farthest);
        if (!ns_convex_clip(convex, (NsHalfSpace){outward, ns_vec3_dot(outward, centre) + range}))
            return FALSE;
    }
    return TRUE;
}

static void keep_seen(const Sector *sector, NsFragments *seen)
{
    NsTransform to_world;
    ns_transform_invert(&sector->from_world, &to_world);
    for (guint i = 0; i < sector->pieces->len; i++) {
        if (piece_at(sector, i)->is_cut)
            continue;
        const NsFragment *fragment = ns_fragments_at(sector->fragments, i);
        NsConvex convex;
        ns_convex_set(&convex, ns_fragments_get_corners(sector->fragments, i), fragment->count);
        for (guint k = 0; k < convex.count; k++) {
            convex.corners[k].y -= ns_sight_scene_get_triangle(sector->scene, fragment->triangle)->eye_height;
            convex.corners[k] = ns_transform_point(&to_world, convex.corners[k]);
        }
        if (clip_to_range(&convex, sector->viewer->feet, sector->viewer->range))
            ns_fragments_add(seen, fragment->triangle, convex.corners, convex.count);
    }
}

/* The angles are from the sector's axis, which is `axis` degrees round from the world's +Z. */
static void aim(Sector *sector, double axis, double first, double last)
{
    NsTransform turn = ns_transform_compose(ns_vec3(0, 0, 0), ns_vec3(0, -axis, 0), ns_vec3(1, 1, 1));
    NavVec3 shift = ns_vec3_scale(ns_transform_point(&turn, ns_viewer_get_eye(sector->viewer)), -1);
    sector->from_world = ns_transform_compose(shift, ns_vec3(0, -axis, 0), ns_vec3(1, 1, 1));
    sector->sides[0] = (NsHalfSpace){{-cos(ns_radians(first)), 0, sin(ns_radians(first))}, 0};
    sector->sides[1] = (NsHalfSpace){{cos(ns_radians(last)), 0, -sin(ns_radians(last))}, 0};
    sector->sides[2] = (NsHalfSpace){{0, 0, 1}, sector->viewer->range};
    g_array_set_size(sector->pieces, 0);
    ns_fragments_clear(sector->fragments);
}

static gboolean is_in_sector(const NavBounds *bounds, gconstpointer user)
{
    const Sector *sector = user;
    NavVec3 feet = sector->viewer->feet;
    if (ns_bounds_distance(*bounds, (NavBounds){feet, feet}) > sector->viewer->range)
        return FALSE;
    NavVec3 low = ns_vec3_sub(feet, bounds->min), high = ns_vec3_sub(bounds->max, feet);
    NavVec3 farthest = {MAX(low.x, high.x), MAX(low.y, high.y), MAX(low.z, high.z)};
    if (ns_vec3_dot(farthest, farthest) < sector->filter.beyond * sector->filter.beyond)
        return FALSE;
    NavBounds box = ns_transform_bounds(&sector->from_world, *bounds);
    for (int i = 0; i < 2; i++) {
        NavVec3 normal = sector->sides[i].normal;
        if (normal.x * (normal.x > 0 ? box.min.x : box.max.x) +
                normal.z * (normal.z > 0 ? box.min.z : box.max.z) >
            0)
            return FALSE;
    }
    return TRUE;
}

static void view_sector(Sector *sector, const GArray *blockers, NsFragments *seen)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    ns_bvh_find(sector->scene->triangle_tree, is_in_sector, sector, found);
    for (guint i = 0; i < found->len; i++)
        if (!sector->filter.wanted || sector->filter.wanted[g_array_index(found, uint32_t, i)])
            add_ground(sector, g_array_index(found, uint32_t, i));
    if (sector->viewer->needs_sight && sector->pieces->len > 0)
        cast_shadows(sector, blockers);
    keep_seen(sector, seen);
}

NsFragments *ns_viewshed_new(const NsSightScene *scene, const GArray *blockers, const NsViewer *viewer,
                             const NsViewFilter *filter)
{
    NsFragments *seen = ns_fragments_new();
    g_autoptr(NsFragments) fragments = ns_fragments_new();
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    Sector sector = {.scene = scene,
                     .viewer = viewer,
                     .filter = filter ? *filter : (NsViewFilter){0},
                     .fragments = fragments,
                     .pieces = pieces};
    double half = MIN(viewer->angle, 360) / 2;
    for (int axis = 0; axis < 360; axis += 90) {
        /* A wide cone may come into one quarter from both sides. */
        for (int turn = -360; turn <= 360; turn += 360) {
            double middle = turn + (half < 180 ? remainder(viewer->yaw - axis, 360) : 0);
            double first = MAX(middle - half, -45), last = MIN(middle + half, 45);
            if (first >= last)
                continue;
            aim(&sector, axis, first, last);
            view_sector(&sector, blockers, seen);
        }
    }
    g_free(sector.stack);
    return seen;
}
