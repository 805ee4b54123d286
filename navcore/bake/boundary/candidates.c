/* Lists the lines on one floor where ground might end. Each is an edge of the floor, an edge of the part of
 * another face that stands in its headroom, or the line where a volume's side meets it. Nothing ends at an
 * edge whose two faces lie on opposite sides of it in plan. */
#include "bake/boundary/boundary.h"

#include <string.h>

/* The heights, above a floor, between which a face matters to it. */
typedef struct Slab {
    float low, high;
} Slab;

typedef struct NavNeighbour {
    uint32_t face;
    uint32_t touched; /* a bit for each of the floor's edges that it lies beyond, and at most touches */
} NavNeighbour;

typedef struct Floor {
    NavBoundary *boundary;
    const NavFace *face;
    uint32_t index;
    NavFloat4 x, z, normal_x, normal_z; /* each edge's start, and its unit normal toward the inside */
    NavFloat4 joined;    /* 1 for each edge beyond which a floor simply goes on, and -0.5 for the rest */
    bool is_under_floor; /* in part, perhaps */
    uint32_t open;       /* a bit for each of the rest */
} Floor;

static inline Slab slab_for(const Floor *floor, const NavFace *face)
{
    return face->kind >= NAV_FACE_VOLUME
               ? (Slab){(float)-NAV_VOLUME_TOLERANCE, (float)NAV_VOLUME_TOLERANCE}
               : (Slab){(float)NAV_HEIGHT_EPSILON, (float)floor->boundary->limits->height};
}

/* Of a face's corners, above the floor's plane. */
static inline NavFloat4 heights_of(const Floor *floor, const NavFace *face)
{
    const NavFace *own = floor->face;
    NavFloat4 x = nav_sub4(nav_load4(face->x), nav_splat4(own->x[0])),
              z = nav_sub4(nav_load4(face->z), nav_splat4(own->z[0]));
    return nav_sub4(nav_sub4(nav_load4(face->y), nav_splat4(own->y[0])),
                    nav_combine4(nav_splat4(own->rise_x), x, nav_splat4(own->rise_z), z));
}

/* How far a point is inside each of the floor's edges. */
static inline NavFloat4 depths_of(const Floor *floor, float x, float z)
{
    return nav_combine4(floor->normal_x, nav_sub4(nav_splat4(x), floor->x), floor->normal_z,
                        nav_sub4(nav_splat4(z), floor->z));
}

/* How far a face reaches inside each of the floor's edges. */
static inline NavFloat4 overlaps_of(const Floor *floor, const NavFace *face)
{
    NavFloat4 most = depths_of(floor, face->x[0], face->z[0]);
    for (int k = 1; k < NAV_FACE_CORNERS; k++)
        most = nav_max4(most, depths_of(floor, face->x[k], face->z[k]));
    return most;
}

/* An edge with no length stands in for another. */
static bool start_floor(NavBoundary *boundary, uint32_t index, Floor *floor)
{
    const NavFace *face = &boundary->faces->all.items[index];
    float x[NAV_FACE_CORNERS], z[NAV_FACE_CORNERS], normal_x[NAV_FACE_CORNERS], normal_z[NAV_FACE_CORNERS];
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        int edge = k, next = nav_next_corner(k);
        for (; face->x[edge] == face->x[next] && face->z[edge] == face->z[next]; next = nav_next_corner(next))
            if ((edge = next) == k)
                return false;
        float way_x = face->x[next] - face->x[edge], way_z = face->z[next] - face->z[edge];
        float per_metre = 1 / sqrtf(way_x * way_x + way_z * way_z);
        x[k] = face->x[edge];
        z[k] = face->z[edge];
        normal_x[k] = way_z * per_metre;
        normal_z[k] = -way_x * per_metre;
    }
    *floor = (Floor){
        boundary,      face,  index, nav_load4(x), nav_load4(z), nav_load4(normal_x), nav_load4(normal_z),
        nav_splat4(1), false, 0};
    return true;
}

/* Lists in `neighbours` the faces that enter the floor's headroom, and pairs their edges and the floor's. */
static bool find_neighbours(Floor *floor)
{
    NavBoundary *boundary = floor->boundary;
    NavFaces *faces = boundary->faces;
    float epsilon = (float)faces->epsilon;
    NavBounds box = nav_face_bounds(floor->face);
    box.min = nav_subtract(box.min, (NavVec3){2 * epsilon, NAV_VOLUME_TOLERANCE, 2 * epsilon});
    box.max = nav_add(box.max, (NavVec3){2 * epsilon, boundary->limits->height, 2 * epsilon});
    size_t count = nav_faces_find(faces, &box, NAV_FACE_FLOOR, NAV_FACE_BOUNDS);
    boundary->neighbours.count = 0;
    if (!nav_reserve(boundary->pool, &boundary->neighbours, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = faces->found.items[i];
        const NavFace *face = &faces->all.items[index];
        NavFloat4 overlaps = overlaps_of(floor, face), heights = heights_of(floor, face);
        Slab slab = slab_for(floor, face);
        bool enters = (nav_above4(heights, slab.low) != 0) & (nav_below4(heights, slab.high) != 0);
        bool is_level = (face->kind == NAV_FACE_FLOOR) & (nav_below4(heights, slab.low) != 0) &
                        (nav_above4(heights, -slab.low) != 0);
        if (!(enters | is_level) | (nav_below4(overlaps, -1.5F * epsilon) != 0))
            continue;
        if (face->kind < NAV_FACE_VOLUME && !face->is_upright &&
            !(boundary->marks.items[index] & NAV_FACE_PAIRED) && !nav_pair_edges(boundary, index))
            return false;
        /* It may lie on this floor like a decal. */
        if (is_level && face->area != floor->face->area)
            nav_boundary_reach(boundary, face);
        boundary->neighbours.items[boundary->neighbours.count] =
            (NavNeighbour){index, nav_below4(overlaps, epsilon / 4)};
        boundary->neighbours.count += enters;
        floor->is_under_floor |= enters & (face->kind == NAV_FACE_FLOOR) & !nav_below4(overlaps, epsilon / 4);
    }
    return boundary->marks.items[floor->index] & NAV_FACE_PAIRED || nav_pair_edges(boundary, floor->index);
}

/* Stacked faces give one line many times over, so a candidate joins an earlier one that it overlaps. */
static bool add_candidate(NavBoundary *boundary, NavLine line, NavVec2 along)
{
    double offset = nav_vec2_cross(along, nav_to_plan(line.a)), tolerance = boundary->faces->epsilon / 8;
    uint64_t key = (uint64_t)(uint32_t)nav_floor(along.x * 61.7 + along.z * 7919.3) << 32 |
                   (uint32_t)nav_floor(offset / boundary->limits->radius * 97.3);
    uint32_t *latest = &boundary->latest_on_line[nav_hash(0, key) % NAV_LINE_BUCKETS];
    if (*latest < boundary->candidates.count) {
        NavLine *other = &boundary->candidates.items[*latest];
        NavVec2 start = nav_plan_offset(line.a, other->a), end = nav_plan_offset(line.a, other->b);
        double from = nav_vec2_dot(start, along), to = nav_vec2_dot(end, along);
        double length = nav_vec2_dot(nav_plan_offset(line.a, line.b), along);
        if (fabs(nav_vec2_cross(along, start)) < tolerance && fabs(nav_vec2_cross(along, end)) < tolerance &&
            from < to && from < length + tolerance && to > -tolerance) {
            other->a = from > 0 ? line.a : other->a;
            other->b = to < length ? line.b : other->b;
            return true;
        }
    }
    *latest = (uint32_t)boundary->candidates.count;
    return nav_push(boundary->pool, &boundary->candidates, line);
}

/* Offers the part of a line that has the floor just on its left. `depths` are of its ends. Along an open edge
 * of the floor, that edge is the candidate already. */
static inline bool offer_side(const Floor *floor, const NavFace *face, const NavVec2 ends[2],
                              const NavFloat4 depths[2], int start, double length)
{
    NavBoundary *boundary = floor->boundary;
    NavVec2 way = nav_vec2_sub(ends[!start], ends[start]), along = nav_vec2_scale(way, 1 / length);
    NavVec2 aside = nav_vec2_scale(nav_vec2_left(along), boundary->faces->epsilon);
    NavFloat4 zero = nav_splat4(0);
    NavFloat4 shift = nav_combine4(floor->normal_x, nav_splat4((float)aside.x), floor->normal_z,
                                   nav_splat4((float)aside.z));
    if (face->kind < NAV_FACE_VOLUME)
        shift = nav_min4(shift, nav_mul4(shift, nav_if_less4(shift, zero, nav_splat4(1), floor->joined)));
    NavFloat4 first = nav_add4(depths[start], shift), last = nav_add4(depths[!start], shift);
    NavFloat4 crossing = nav_div4(first, nav_sub4(first, last));
    double from = nav_greatest4(nav_if_less4(first, zero, crossing, zero));
    double to = nav_least4(nav_if_less4(last, zero, crossing, nav_splat4(1)));
    if (nav_below4(nav_max4(first, last), 0) || (to - from) * length < NAV_MIN_INTERVAL)
        return true;
    NavVec2 a = nav_vec2_add_scaled(ends[start], way, from), b = nav_vec2_add_scaled(ends[start], way, to);
    NavLine line = {nav_at_height(a, nav_floor_height(floor->face, a.x, a.z)),
                    nav_at_height(b, nav_floor_height(floor->face, b.x, b.z)), floor->index};
    if (face->kind < NAV_FACE_VOLUME)
        return add_candidate(boundary, line, along);
    bool is_barrier = face->kind == NAV_FACE_VOLUME && face->area == NAV_AREA_NOT_WALKABLE;
    return nav_add_exposed_line(boundary, is_barrier ? NAV_LINE_BARRIER : NAV_LINE_AREA, line);
}

static bool offer(const Floor *floor, const NavFace *face, NavVec2 a, NavVec2 b, bool has_back)
{
    const NavVec2 ends[2] = {a, b};
    const NavFloat4 depths[2] = {depths_of(floor, (float)a.x, (float)a.z),
                                 depths_of(floor, (float)b.x, (float)b.z)};
    if (nav_below4(nav_max4(depths[0], depths[1]), (float)-floor->boundary->faces->epsilon))
        return true;
    double length = nav_vec2_length(nav_vec2_sub(b, a));
    return length < NAV_MIN_INTERVAL || (offer_side(floor, face, ends, depths, 0, length) &&
                                         (!has_back || offer_side(floor, face, ends, depths, 1, length)));
}

/* The ends, in plan, of the part of each edge that is in a slab. */
typedef struct ClippedEdges {
    float x[2][NAV_FACE_CORNERS], z[2][NAV_FACE_CORNERS];
    uint32_t inside; /* a bit for each edge that has such a part */
} ClippedEdges;

static inline ClippedEdges clip_edges(const NavFace *face, NavFloat4 heights, Slab slab)
{
    NavFloat4 low = nav_splat4(slab.low), high = nav_splat4(slab.high), next = nav_rotate4(heights);
    NavFloat4 x = nav_load4(face->x), z = nav_load4(face->z), climb = nav_sub4(next, heights),
              zero = nav_splat4(0);
    ClippedEdges edges;
    edges.inside = nav_less4(low, nav_max4(heights, next)) & nav_less4(nav_min4(heights, next), high);
    for (int end = 0; end < 2; end++) {
        NavFloat4 own = end ? next : heights, excess = nav_sub4(nav_min4(nav_max4(own, low), high), own);
        NavFloat4 t = nav_if_less4(zero, nav_mul4(excess, excess), nav_div4(excess, climb), zero);
        nav_store4(edges.x[end],
                   nav_add4(end ? nav_rotate4(x) : x, nav_mul4(nav_sub4(nav_rotate4(x), x), t)));
        nav_store4(edges.z[end],
                   nav_add4(end ? nav_rotate4(z) : z, nav_mul4(nav_sub4(nav_rotate4(z), z), t)));
    }
    return edges;
}

static inline NavVec2 end_of(const ClippedEdges *edges, uint32_t edge, int end)
{
    return (NavVec2){edges->x[end][edge], edges->z[end][edge]};
}

/* An upright face is one line in plan, with ground perhaps on both sides of it. */
static bool offer_upright(const Floor *floor, const NavFace *face, const ClippedEdges *edges)
{
    NavVec3 normal = nav_cross(nav_subtract(nav_face_corner(face, 2), nav_face_corner(face, 0)),
                               nav_subtract(nav_face_corner(face, 3), nav_face_corner(face, 1)));
    NavVec2 along = {-normal.z, normal.x}, a = {0, 0}, b = a;
    double least = INFINITY, most = -INFINITY;
    for (uint32_t bits = edges->inside; bits; bits &= bits - 1) {
        for (int end = 0; end < 2; end++) {
            NavVec2 point = end_of(edges, nav_lowest_bit(bits), end);
            double place = nav_vec2_dot(point, along);
            a = place < least ? point : a;
            b = place > most ? point : b;
            least = nav_min(least, place);
            most = nav_max(most, place);
        }
    }
    return offer(floor, face, a, b, !face->is_closed || face->kind >= NAV_FACE_VOLUME);
}

/* The line along which a face passes through one side of the slab. `outside` has a bit for each corner beyond
 * it. */
static bool offer_cut(const Floor *floor, const NavFace *face, const ClippedEdges *edges, uint32_t outside)
{
    uint32_t next = nav_rotate_bits4(outside);
    if (outside == next)
        return true;
    NavVec2 a = end_of(edges, nav_lowest_bit(outside & ~next), 0),
            b = end_of(edges, nav_lowest_bit(next & ~outside), 1);
    return offer(floor, face, a, b, face->kind >= NAV_FACE_VOLUME);
}

static bool offer_face(const Floor *floor, NavNeighbour neighbour)
{
    const NavBoundary *boundary = floor->boundary;
    uint32_t index = neighbour.face;
    const NavFace *face = &boundary->faces->all.items[index];
    if (neighbour.touched & floor->open && face->kind < NAV_FACE_VOLUME)
        return true;
    uint32_t open = face->is_quad ? NAV_ALL_LANES : NAV_ALL_LANES >> 1;
    for (int k = 0; k < NAV_FACE_CORNERS && boundary->marks.items[index] & NAV_FACE_PAIRED; k++)
        open &= ~((uint32_t)(boundary->twins.items[index * NAV_FACE_CORNERS + k] != NAV_NO_FACE) << k);
    /* A floor that only touches this one is judged from its own edges. */
    if (!open && face->kind == NAV_FACE_FLOOR && neighbour.touched)
        return true;
    Slab slab = slab_for(floor, face);
    NavFloat4 heights = heights_of(floor, face);
    ClippedEdges edges = clip_edges(face, heights, slab);
    if (face->is_upright)
        return offer_upright(floor, face, &edges);
    for (open &= edges.inside; open; open &= open - 1)
        if (!offer(floor, face, end_of(&edges, nav_lowest_bit(open), 1),
                   end_of(&edges, nav_lowest_bit(open), 0), false))
            return false;
    return offer_cut(floor, face, &edges, NAV_ALL_LANES ^ nav_above4(heights, slab.low)) &&
           offer_cut(floor, face, &edges, NAV_ALL_LANES ^ nav_below4(heights, slab.high));
}

static bool offer_own_edges(Floor *floor)
{
    NavBoundary *boundary = floor->boundary;
    const NavFace *face = floor->face;
    float joined[NAV_FACE_CORNERS] = {0};
    for (int k = 0; k < nav_face_corner_count(face); k++) {
        uint32_t index = boundary->twins.items[floor->index * NAV_FACE_CORNERS + k];
        const NavFace *twin = index == NAV_NO_FACE ? NULL : &boundary->faces->all.items[index];
        NavLine line = {nav_face_corner(face, k), nav_face_corner(face, nav_next_corner(k)), floor->index};
        joined[k] = twin && twin->kind == NAV_FACE_FLOOR && twin->area == face->area ? 1 : -0.5F;
        if (joined[k] < 0 ? !nav_classify_edge(boundary, line)
                          : !(boundary->marks.items[index] & NAV_FACE_EXAMINED) &&
                                !nav_add_joint(boundary, line, twin, floor->is_under_floor))
            return false;
    }
    joined[3] = joined[face->is_quad ? 3 : 0];
    floor->joined = nav_load4(joined);
    floor->open = nav_below4(floor->joined, 0);
    return true;
}

bool nav_examine_floor(NavBoundary *boundary, uint32_t index)
{
    Floor floor;
    boundary->marks.items[index] |= NAV_FACE_EXAMINED;
    boundary->candidates.count = 0;
    if (!start_floor(boundary, index, &floor))
        return true;
    if (!find_neighbours(&floor) || !nav_boundary_add_work(boundary, boundary->faces->found.count / 64) ||
        !offer_own_edges(&floor))
        return false;
    for (size_t i = 0; i < boundary->neighbours.count; i++)
        if (!offer_face(&floor, boundary->neighbours.items[i]))
            return false;
    for (size_t i = 0; i < boundary->candidates.count; i++)
        if (!nav_classify_edge(boundary, boundary->candidates.items[i]))
            return false;
    return true;
}
