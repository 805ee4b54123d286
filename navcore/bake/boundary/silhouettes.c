/* Finds the lines that other faces put on a floor: the edges of the part of each that stands in its headroom,
 * and the lines where a volume's side meets it. Nothing ends at an edge whose two faces lie on opposite sides
 * of it in plan. */
#include "bake/boundary/floor.h"

#include "geom/wide-vec2.h"

/* What a face can give: its edges, and where it leaves the slab below and above. Some count from both sides.
 */
enum {
    LOW_CUT = NAV_FACE_CORNERS,
    HIGH_CUT,
    LOW_CUT_BACK,
    HIGH_CUT_BACK,
    SLOTS,
    BATCH = 64,
};

typedef struct Slot {
    NavWideVec2 a, b;
    uint32_t bits;
} Slot;

/* Lines that wait to be clipped to the floor. Each has its face on its right. */
typedef struct Batch {
    float ends[4][BATCH + (SLOTS + 1) * NAV_MAX_LANES]; /* X and Z of the start, then of the end */
    uint32_t ids[BATCH + (SLOTS + 1) * NAV_MAX_LANES];
    size_t count;
} Batch;

/* Stacked faces give one line many times over, so a candidate joins an earlier one that it overlaps. */
static bool add_candidate(NavBoundary *boundary, NavLine line, NavVec2 along, uint32_t key)
{
    double tolerance = boundary->faces->epsilon / 8;
    uint32_t *latest = &boundary->latest_on_line[key % NAV_LINE_BUCKETS];
    if (*latest < boundary->candidates.count) {
        NavLine *other = &boundary->candidates.items[*latest];
        NavVec2 start = nav_plan_offset(line.a, other->a), end = nav_plan_offset(line.a, other->b);
        double from = nav_vec2_dot(start, along), to = nav_vec2_dot(end, along);
        double length = nav_vec2_dot(nav_plan_offset(line.a, line.b), along);
        if ((nav_max(fabs(nav_vec2_cross(along, start)), fabs(nav_vec2_cross(along, end))) < tolerance) &
            (from < to) & (from < length + tolerance) & (to > -tolerance)) {
            other->a = from > 0 ? line.a : other->a;
            other->b = to < length ? line.b : other->b;
            return true;
        }
    }
    *latest = (uint32_t)boundary->candidates.count;
    return nav_push(boundary->pool, &boundary->candidates, line);
}

static inline NavVec3 point_on(const NavFloor *floor, const Batch *batch, size_t i, double t)
{
    double x = nav_lerp(batch->ends[0][i], batch->ends[2][i], t),
           z = nav_lerp(batch->ends[1][i], batch->ends[3][i], t);
    return (NavVec3){x, nav_floor_height(floor->face, x, z), z};
}

/* Offers the part of each line that has the floor just on its left. Along an open edge of the floor, that
 * edge is the candidate already. */
static inline bool offer_lines(const NavFloor *floor, const Batch *batch, size_t first)
{
    NavBoundary *boundary = floor->boundary;
    const NavFace *own = floor->face;
    NavWideVec2 a = {nav_wide_load(batch->ends[0] + first), nav_wide_load(batch->ends[1] + first)};
    NavWideVec2 way = {nav_wide_load(batch->ends[2] + first) - a.x,
                       nav_wide_load(batch->ends[3] + first) - a.z};
    NavWide length = nav_wide_sqrt(way.x * way.x + way.z * way.z), from = nav_wide(0), to = nav_wide(1);
    NavWideVec2 along = {way.x / length, way.z / length};
    NavMask is_volume = nav_are_volumes(nav_wide_load_ints(batch->ids + first));
    NavMask is_kept = length >= (float)NAV_MIN_INTERVAL;
    a = (NavWideVec2){a.x - own->x[0], a.z - own->z[0]};
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        float normal_x = floor->normal_x[k], normal_z = floor->normal_z[k];
        NavWide shift = (normal_x * along.z - normal_z * along.x) * boundary->floats.epsilon;
        shift = nav_select(is_volume, shift, nav_wide_min(shift, shift * (floor->open >> k & 1 ? -0.5F : 1)));
        NavWide start = normal_x * a.x + normal_z * a.z - floor->offsets[k] + shift;
        NavWide change = normal_x * way.x + normal_z * way.z, end = start + change,
                crossing = -start / change;
        from = nav_select(start < 0, nav_wide_max(crossing, from), from);
        to = nav_select(end < 0, nav_wide_min(crossing, to), to);
        is_kept &= nav_wide_max(start, end) >= 0;
    }
    along =
        (NavWideVec2){nav_select(is_kept, along.x, nav_wide(0)), nav_select(is_kept, along.z, nav_wide(0))};
    NavWide offset = (along.x * a.z - along.z * a.x) * (float)(97.3 / boundary->limits->radius);
    NavWideInt keys = nav_wide_truncate(along.x * 61.7F + along.z * 1919.3F + 2000) * 0x9E3779B1U +
                      nav_wide_truncate(offset + 1e5F) * 0x85EBCA6BU;
    for (uint32_t bits = nav_bits(is_kept & ((to - from) * length >= (float)NAV_MIN_INTERVAL)); bits;
         bits &= bits - 1) {
        uint32_t lane = nav_lowest_bit(bits);
        const NavFace *face = nav_face_by_id(boundary->faces, batch->ids[first + lane]);
        NavLine line = {point_on(floor, batch, first + lane, nav_lane(from, lane)),
                        point_on(floor, batch, first + lane, nav_lane(to, lane)), .floor = floor->index};
        bool is_barrier = face->kind == NAV_FACE_VOLUME && face->area == NAV_AREA_NOT_WALKABLE;
        if (nav_lane(is_volume, lane)
                ? !nav_add_exposed_line(boundary, is_barrier ? NAV_LINE_BARRIER : NAV_LINE_AREA, line)
                : !add_candidate(boundary, line, (NavVec2){nav_lane(along.x, lane), nav_lane(along.z, lane)},
                                 nav_lane(keys, lane) >> 16))
            return false;
    }
    return true;
}

static bool offer_batch(const NavFloor *floor, Batch *batch)
{
    for (int k = 0; k < 4; k++)
        nav_wide_store(batch->ends[k] + batch->count, nav_wide(0));
    nav_wide_store_ints(batch->ids + batch->count, (NavWideInt){0});
    for (size_t i = 0; i < batch->count; i += NAV_LANES)
        if (!offer_lines(floor, batch, i))
            return false;
    batch->count = 0;
    return true;
}

/* Leaves in the first slots the part of each edge that is in the slab, from its end to its start. */
static inline void clip_edges(const NavWideFaces *wide, const NavWide *heights, NavSlab slab, Slot *slots,
                              NavMask *is_inside)
{
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        int next = nav_next_corner(k);
        NavWide climb = heights[next] - heights[k];
        for (int end = 0; end < 2; end++) {
            int own = end ? next : k;
            NavWide excess = nav_wide_min(nav_wide_max(heights[own], slab.low), slab.high) - heights[own];
            NavWide t = nav_select(excess == 0, excess, excess / climb);
            NavWideVec2 *point = end ? &slots[k].a : &slots[k].b;
            point->x = wide->x[own] + (wide->x[next] - wide->x[k]) * t;
            point->z = wide->z[own] + (wide->z[next] - wide->z[k]) * t;
        }
        is_inside[k] = (nav_wide_max(heights[k], heights[next]) > slab.low) &
                       (nav_wide_min(heights[k], heights[next]) < slab.high);
    }
}

/* The line along which each face passes through one side of the slab. */
static inline void find_cut(const NavMask *is_outside, const Slot *edges, Slot *cut)
{
    NavWideVec2 a = edges[0].b, b = edges[0].a;
    NavMask is_cut = is_outside[0] & nav_not(is_outside[1]);
    for (int k = 1; k < NAV_FACE_CORNERS; k++) {
        NavMask enters = is_outside[k] & nav_not(is_outside[nav_next_corner(k)]);
        a = nav_wide_vec2_select(enters, edges[k].b, a);
        b = nav_wide_vec2_select(is_outside[nav_next_corner(k)] & nav_not(is_outside[k]), edges[k].a, b);
        is_cut |= enters;
    }
    *cut = (Slot){a, b, nav_bits(is_cut)};
}

/* An upright face is one line in plan, with ground perhaps on both sides. Those take the places of its cuts.
 */
static inline void find_uprights(const NavWideFaces *wide, const NavMask *is_inside, NavMask is_upright,
                                 Slot *slots)
{
    NavWide rises[2] = {wide->y[2] - wide->y[0], wide->y[3] - wide->y[1]};
    NavWideVec2 along = {rises[0] * (wide->x[3] - wide->x[1]) - (wide->x[2] - wide->x[0]) * rises[1],
                         rises[0] * (wide->z[3] - wide->z[1]) - (wide->z[2] - wide->z[0]) * rises[1]};
    NavWideVec2 a = slots[LOW_CUT].a, b = slots[LOW_CUT].b;
    NavWide least = nav_wide(INFINITY), most = nav_wide(-INFINITY);
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        for (int end = 0; end < 2; end++) {
            NavWideVec2 point = end ? slots[k].a : slots[k].b;
            NavWide place = point.x * along.x + point.z * along.z;
            NavMask is_first = is_inside[k] & is_upright & (place < least),
                    is_last = is_inside[k] & is_upright & (place > most);
            a = nav_wide_vec2_select(is_first, point, a);
            b = nav_wide_vec2_select(is_last, point, b);
            least = nav_select(is_first, place, least);
            most = nav_select(is_last, place, most);
        }
    }
    slots[LOW_CUT].a = a;
    slots[LOW_CUT].b = b;
    slots[HIGH_CUT].a = nav_wide_vec2_select(is_upright, b, slots[HIGH_CUT].a);
    slots[HIGH_CUT].b = nav_wide_vec2_select(is_upright, a, slots[HIGH_CUT].b);
}

static inline void fill_slots(const NavFloor *floor, size_t first, Slot slots[SLOTS])
{
    const NavBoundary *boundary = floor->boundary;
    NavWideInt ids = nav_wide_load_ints(boundary->neighbours.items + first);
    NavWideInt sides = nav_wide_load_ints(boundary->neighbour_edges.items + first);
    NavWideFaces wide;
    NavWide heights[NAV_FACE_CORNERS];
    NavMask is_inside[NAV_FACE_CORNERS], is_under[NAV_FACE_CORNERS], is_over[NAV_FACE_CORNERS];
    NavSlab slab = nav_slab_for(boundary, ids);
    nav_load_faces(boundary->faces, boundary->neighbours.items + first, &wide);
    for (int k = 0; k < NAV_FACE_CORNERS; k++) {
        heights[k] = nav_heights_above(floor->face, &wide, k);
        is_under[k] = heights[k] <= slab.low;
        is_over[k] = heights[k] >= slab.high;
    }
    clip_edges(&wide, heights, slab, slots, is_inside);
    find_cut(is_under, slots, &slots[LOW_CUT]);
    find_cut(is_over, slots, &slots[HIGH_CUT]);
    NavMask is_upright = nav_have_flag(ids, NAV_ID_UPRIGHT);
    uint32_t uprights = nav_bits(is_upright), volumes = nav_bits(nav_are_volumes(ids));
    for (int k = 0; k < NAV_FACE_CORNERS; k++)
        slots[k].bits = nav_bits(is_inside[k] & nav_have_flag(sides, 1U << k)) & ~uprights;
    for (int k = 0; k < 2; k++) {
        slots[LOW_CUT_BACK + k].bits = 0;
        if (volumes)
            slots[LOW_CUT_BACK + k] = (Slot){slots[LOW_CUT + k].b, slots[LOW_CUT + k].a,
                                             slots[LOW_CUT + k].bits & volumes & ~uprights};
    }
    if (!uprights)
        return;
    find_uprights(&wide, is_inside, is_upright, slots);
    slots[LOW_CUT].bits |= uprights;
    slots[HIGH_CUT].bits = (slots[HIGH_CUT].bits & ~uprights) | (uprights & nav_bits(sides != 0));
}

static inline void add_to_batch(Batch *batch, const Slot *slot, const uint32_t *ids)
{
    const NavWide *ends[4] = {&slot->a.x, &slot->a.z, &slot->b.x, &slot->b.z};
    for (int k = 0; k < 4; k++)
        nav_compress(batch->ends[k] + batch->count, ends[k], slot->bits);
    nav_compress(batch->ids + batch->count, ids, slot->bits);
    batch->count += nav_count_lanes(slot->bits);
}

/* Faces go eight at a time with registers of any width, so that their lines come in one order. */
bool nav_offer_silhouettes(const NavFloor *floor)
{
    const NavIndexArray *neighbours = &floor->boundary->neighbours;
    Batch batch;
    batch.count = 0;
    for (size_t first = 0; first < neighbours->count; first += NAV_MAX_LANES) {
        Slot slots[NAV_MAX_LANES / NAV_LANES][SLOTS];
        size_t parts = 0;
        for (; parts < NAV_MAX_LANES / NAV_LANES && first + parts * NAV_LANES < neighbours->count; parts++)
            fill_slots(floor, first + parts * NAV_LANES, slots[parts]);
        for (int slot = 0; slot < SLOTS; slot++)
            for (size_t part = 0; part < parts; part++)
                if (slot < LOW_CUT_BACK || slots[part][slot].bits)
                    add_to_batch(&batch, &slots[part][slot], neighbours->items + first + part * NAV_LANES);
        if (batch.count > BATCH && !offer_batch(floor, &batch))
            return false;
    }
    return offer_batch(floor, &batch);
}
