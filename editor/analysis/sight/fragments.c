#include "analysis/sight/fragments.h"

#include "navcore/geom/clip.h"

/* In metres. A corner this near a plane is on it, so nothing is left between two shadows that meet. */
#define ON_PLANE 1e-7
#define SLIVER_WIDTH 1e-4

typedef enum Side {
    INSIDE, /* or all on the plane, since a ray that grazes an edge is stopped */
    OUTSIDE,
    ACROSS,
} Side;

static Side measure(const NavVec3 *corners, guint count, NsHalfSpace half, double *distances)
{
    gboolean has_inside = FALSE, has_outside = FALSE;
    for (guint i = 0; i < count; i++) {
        distances[i] = ns_vec3_dot(corners[i], half.normal) - half.limit;
        has_inside |= distances[i] < -ON_PLANE;
        has_outside |= distances[i] > ON_PLANE;
    }
    if (!has_outside)
        return INSIDE;
    return has_inside ? ACROSS : OUTSIDE;
}

void ns_convex_set(NsConvex *convex, const NavVec3 *corners, guint count)
{
    convex->count = count;
    memcpy(convex->corners, corners, count * sizeof *corners);
}

gboolean ns_convex_clip(NsConvex *convex, NsHalfSpace half)
{
    double distances[NS_MAX_FRAGMENT_CORNERS];
    Side side = measure(convex->corners, convex->count, half, distances);
    if (side != ACROSS)
        return side == INSIDE;
    NavClipCorner clipped[NS_MAX_FRAGMENT_CORNERS];
    NavVec3 kept[NS_MAX_FRAGMENT_CORNERS];
    guint count =
        (guint)nav_clip_polygon(distances, convex->count, ON_PLANE, clipped, NS_MAX_FRAGMENT_CORNERS);
    for (guint i = 0; i < count; i++)
        kept[i] = ns_vec3_lerp(convex->corners[clipped[i].from], convex->corners[clipped[i].to],
                               clipped[i].fraction);
    ns_convex_set(convex, kept, count);
    return count >= 3;
}

double ns_convex_get_area(const NavVec3 *corners, guint count)
{
    double area = 0;
    for (guint i = 2; i < count; i++)
        area += ns_plan_turn(corners[0], corners[i - 1], corners[i]);
    return area / 2;
}

static gboolean is_sliver(const NsConvex *convex)
{
    double length = 0;
    for (guint i = 1; i < convex->count; i++) {
        NavVec3 arm = ns_vec3_sub(convex->corners[i], convex->corners[0]);
        length = MAX(length, fabs(arm.x) + fabs(arm.z));
    }
    return ns_convex_get_area(convex->corners, convex->count) <= SLIVER_WIDTH / 2 * length;
}

gboolean ns_convex_subtract(const NavVec3 *corners, guint count, const NsHalfSpace *halves, guint half_count,
                            NsConvexFunc keep, gpointer user)
{
    double distances[NS_MAX_FRAGMENT_CORNERS];
    NsHalfSpace crossing[NS_MAX_FRAGMENT_CORNERS];
    guint crossing_count = 0;
    for (guint i = 0; i < half_count; i++) {
        Side side = measure(corners, count, halves[i], distances);
        if (side == OUTSIDE)
            return FALSE;
        if (side == ACROSS)
            crossing[crossing_count++] = halves[i];
    }
    /* Planes that cross it may still meet beside it, and would then cut it up for nothing. */
    NsConvex rest, part;
    ns_convex_set(&part, corners, count);
    for (guint i = 0; i < crossing_count; i++)
        if (!ns_convex_clip(&part, crossing[i]))
            return FALSE;
    ns_convex_set(&rest, corners, count);
    for (guint i = 0; i < crossing_count; i++) {
        ns_convex_set(&part, rest.corners, rest.count);
        if (ns_convex_clip(&part, (NsHalfSpace){ns_vec3_scale(crossing[i].normal, -1), -crossing[i].limit}) &&
            !is_sliver(&part))
            keep(&part, user);
        ns_convex_clip(&rest, crossing[i]);
    }
    return TRUE;
}

gboolean ns_convex_holds(const NavVec3 *corners, guint count, NavVec3 point)
{
    for (guint i = 0, before = count - 1; i < count; before = i++)
        if (!ns_plan_is_left(corners[before], corners[i], point))
            return FALSE;
    return TRUE;
}

/* As upright half-spaces. `ends`, which may be NULL, gets the corner at which each ends. */
static guint list_sides(const NavVec3 *corners, guint count, NsHalfSpace *sides, NavVec3 *ends)
{
    guint total = 0;
    for (guint i = 0, before = count - 1; i < count; before = i++) {
        NavVec3 side = ns_vec3_sub(corners[i], corners[before]);
        /* Rounding decides which way a very short side runs. */
        if (fabs(side.x) + fabs(side.z) < SLIVER_WIDTH / 10)
            continue;
        NavVec3 outward = ns_vec3_normalize(ns_vec3(-side.z, 0, side.x));
        if (ends)
            ends[total] = corners[i];
        sides[total++] = (NsHalfSpace){outward, ns_vec3_dot(outward, corners[i])};
    }
    return total;
}

static void add_offset_corner(NsConvex *convex, NavVec3 corner, NavVec3 outward, double along, double margin)
{
    NavVec3 offset = ns_vec3_add_scaled(outward, ns_vec3(outward.z, 0, -outward.x), along);
    if (convex->count < NS_MAX_FRAGMENT_CORNERS)
        convex->corners[convex->count++] = ns_vec3_add_scaled(corner, offset, margin);
}

gboolean ns_convex_grow(NsConvex *grown, const NavVec3 *corners, guint count, double margin)
{
    NsHalfSpace sides[NS_MAX_FRAGMENT_CORNERS];
    NavVec3 ends[NS_MAX_FRAGMENT_CORNERS];
    guint side_count = list_sides(corners, count, sides, ends);
    grown->count = 0;
    for (guint i = 0; side_count >= 3 && i < side_count; i++) {
        NavVec3 before = sides[i].normal, after = sides[(i + 1) % side_count].normal;
        double turn = acos(CLAMP(ns_vec3_dot(before, after), -1, 1));
        /* A sharp corner is bevelled, since its mitre would be long. */
        gboolean is_sharp = turn > ns_radians(100);
        add_offset_corner(grown, ends[i], before, tan(turn / (is_sharp ? 4 : 2)), margin);
        if (is_sharp)
            add_offset_corner(grown, ends[i], after, -tan(turn / 4), margin);
    }
    return grown->count > 0;
}

static int compare_in_plan(const void *one, const void *other)
{
    const NavVec3 *a = one, *b = other;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->z > b->z) - (a->z < b->z);
}

/* Andrew's monotone chain. */
gboolean ns_convex_wrap(NsConvex *hull, NavVec3 *points, guint count)
{
    qsort(points, count, sizeof *points, compare_in_plan);
    hull->count = 0;
    for (int chain = 0; chain < 2; chain++) {
        guint least = hull->count + 2;
        for (guint i = 0; i < count; i++) {
            NavVec3 point = points[chain ? count - 1 - i : i];
            while (hull->count >= least && ns_plan_turn(hull->corners[hull->count - 2],
                                                        hull->corners[hull->count - 1], point) <= ON_PLANE)
                hull->count--;
            if (hull->count == NS_MAX_FRAGMENT_CORNERS)
                return FALSE;
            hull->corners[hull->count++] = point;
        }
        hull->count--;
    }
    return TRUE;
}

NsFragments *ns_fragments_new(void)
{
    NsFragments fragments = {g_array_new(FALSE, FALSE, sizeof(NsFragment)),
                             g_array_new(FALSE, FALSE, sizeof(NavVec3))};
    return g_memdup2(&fragments, sizeof fragments);
}

void ns_fragments_free(NsFragments *fragments)
{
    g_array_unref(fragments->list);
    g_array_unref(fragments->corners);
    g_free(fragments);
}

void ns_fragments_clear(NsFragments *fragments)
{
    g_array_set_size(fragments->list, 0);
    g_array_set_size(fragments->corners, 0);
}

void ns_fragments_add(NsFragments *fragments, guint triangle, const NavVec3 *corners, guint count)
{
    g_array_append_vals(fragments->list, &(NsFragment){triangle, fragments->corners->len, count}, 1);
    g_array_append_vals(fragments->corners, corners, count);
}

typedef struct Entry {
    const NavVec3 *corners;
    guint count, triangle;
    double area;
} Entry;

/* By triangle, and then the largest first, which leaves the least to cut. */
static int compare_entries(gconstpointer one, gconstpointer other)
{
    const Entry *a = one, *b = other;
    if (a->triangle != b->triangle)
        return a->triangle < b->triangle ? -1 : 1;
    return (a->area < b->area) - (a->area > b->area);
}

static GArray *list_entries(const GPtrArray *all)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (guint i = 0; i < all->len; i++) {
        const NsFragments *fragments = all->pdata[i];
        for (guint k = 0; k < fragments->list->len; k++) {
            const NsFragment *fragment = ns_fragments_at(fragments, k);
            const NavVec3 *corners = ns_fragments_get_corners(fragments, k);
            Entry entry = {corners, fragment->count, fragment->triangle,
                           ns_convex_get_area(corners, fragment->count)};
            g_array_append_val(entries, entry);
        }
    }
    g_array_sort(entries, compare_entries);
    return entries;
}

/* What is covered of one triangle so far. */
typedef struct Covered {
    guint triangle;
    GArray *sides; /* of NsHalfSpace, for one polygon after another */
    GArray *ends;  /* of each polygon's sides */
    NsFragments *rest;
} Covered;

static Covered covered_new(void)
{
    return (Covered){0, g_array_new(FALSE, FALSE, sizeof(NsHalfSpace)),
                     g_array_new(FALSE, FALSE, sizeof(guint)), ns_fragments_new()};
}

static void clear_covered(Covered *covered)
{
    g_array_unref(covered->sides);
    g_array_unref(covered->ends);
    ns_fragments_free(covered->rest);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Covered, clear_covered)

static void add_cover(Covered *covered, const NavVec3 *corners, guint count)
{
    NsHalfSpace sides[NS_MAX_FRAGMENT_CORNERS];
    guint side_count = list_sides(corners, count, sides, NULL);
    if (side_count < 3)
        return;
    g_array_append_vals(covered->sides, sides, side_count);
    g_array_append_val(covered->ends, covered->sides->len);
}

static void keep_part(const NsConvex *convex, gpointer parts)
{
    ns_fragments_add(parts, 0, convex->corners, convex->count);
}

/* Sets `rest` to the parts of the entry that are not covered. FALSE if there are none. */
static gboolean find_rest(Covered *covered, const Entry *entry)
{
    NsFragments *rest = covered->rest;
    if (entry->triangle != covered->triangle) {
        covered->triangle = entry->triangle;
        g_array_set_size(covered->sides, 0);
        g_array_set_size(covered->ends, 0);
    }
    ns_fragments_clear(rest);
    ns_fragments_add(rest, 0, entry->corners, entry->count);
    for (guint k = 0, first = 0; k < covered->ends->len && rest->list->len > 0; k++) {
        guint end = g_array_index(covered->ends, guint, k);
        for (guint i = rest->list->len; i-- > 0;)
            if (ns_convex_subtract(ns_fragments_get_corners(rest, i), ns_fragments_at(rest, i)->count,
                                   &g_array_index(covered->sides, NsHalfSpace, first), end - first, keep_part,
                                   rest))
                g_array_remove_index_fast(rest->list, i);
        first = end;
    }
    return rest->list->len > 0;
}

NsFragments *ns_fragments_unite(const GPtrArray *all)
{
    g_autoptr(GArray) entries = list_entries(all);
    g_auto(Covered) covered = covered_new();
    NsFragments *united = ns_fragments_new();
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (find_rest(&covered, entry))
            add_cover(&covered, entry->corners, entry->count);
        for (guint k = 0; k < covered.rest->list->len; k++)
            ns_fragments_add(united, entry->triangle, ns_fragments_get_corners(covered.rest, k),
                             ns_fragments_at(covered.rest, k)->count);
    }
    return united;
}

NsFragments *ns_fragments_cover(const GPtrArray *all, double slack)
{
    g_autoptr(GArray) entries = list_entries(all);
    g_auto(Covered) covered = covered_new();
    NsFragments *cover = ns_fragments_new();
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        NsConvex grown;
        if (!find_rest(&covered, entry) || !ns_convex_grow(&grown, entry->corners, entry->count, slack))
            continue;
        add_cover(&covered, grown.corners, grown.count);
        ns_fragments_add(cover, entry->triangle, entry->corners, entry->count);
    }
    return cover;
}
