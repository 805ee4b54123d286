/* Lists the lines on one floor where ground might end: its own edges, and the silhouettes of its neighbours.
 */
#include "bake/boundary/floor.h"

static inline bool pair_once(NavBoundary *boundary, uint32_t face)
{
    return boundary->marks.items[face] & NAV_FACE_PAIRED || nav_pair_edges(boundary, face);
}

/* An edge with no length, as a triangle's last, stands in for another. False if all are so. */
static bool start_floor(NavBoundary *boundary, uint32_t index, NavFloor *floor)
{
    const NavFace *face = &boundary->faces->all.items[index];
    NavFloat4 x = nav_load4(face->x), z = nav_load4(face->z);
    NavFloat4 way_x = nav_sub4(nav_rotate4(x), x), way_z = nav_sub4(nav_rotate4(z), z);
    NavFloat4 lengths = nav_sqrt4(nav_combine4(way_x, way_x, way_z, way_z));
    NavFloat4 normal_x = nav_div4(way_z, lengths),
              normal_z = nav_div4(nav_sub4(nav_splat4(0), way_x), lengths);
    uint32_t edges = nav_above4(lengths, 0);
    *floor = (NavFloor){boundary, face, index, .open = 0};
    nav_store4(floor->normal_x, normal_x);
    nav_store4(floor->normal_z, normal_z);
    nav_store4(floor->offsets, nav_combine4(normal_x, nav_sub4(x, nav_splat4(face->x[0])), normal_z,
                                            nav_sub4(z, nav_splat4(face->z[0]))));
    for (uint32_t k = 0; k < NAV_FACE_CORNERS && edges; k++) {
        uint32_t edge = (k + nav_lowest_bit((edges | edges << NAV_FACE_CORNERS) >> k)) % NAV_FACE_CORNERS;
        floor->normal_x[k] = floor->normal_x[edge];
        floor->normal_z[k] = floor->normal_z[edge];
        floor->offsets[k] = floor->offsets[edge];
    }
    return edges != 0;
}

/* Adds those of a register of faces that enter the floor's headroom, each with a bit for each of the floor's
 * edges that it lies beyond, and at most touches. Returns a bit for each floor that may share an edge with
 * it. */
static inline uint32_t add_neighbours(NavFloor *floor, const uint32_t *found)
{
    NavBoundary *boundary = floor->boundary;
    const NavFace *own = floor->face;
    float epsilon = boundary->floats.epsilon;
    NavWideFaces wide;
    NavWide heights[NAV_FACE_CORNERS], overlaps[NAV_FACE_CORNERS];
    nav_load_faces(boundary->faces, found, &wide);
    for (int k = 0; k < NAV_FACE_CORNERS; k++)
        heights[k] = nav_heights_above(own, &wide, k);
    NavWide low = nav_wide_least(heights), high = nav_wide_greatest(heights);
    NavWideInt ids = nav_wide_load_ints(found), touched = {0};
    for (int edge = 0; edge < NAV_FACE_CORNERS; edge++) {
        NavWide depths[NAV_FACE_CORNERS];
        for (int k = 0; k < NAV_FACE_CORNERS; k++)
            depths[k] = floor->normal_x[edge] * (wide.x[k] - own->x[0]) +
                        floor->normal_z[edge] * (wide.z[k] - own->z[0]);
        overlaps[edge] = nav_wide_greatest(depths) - floor->offsets[edge];
        touched |= nav_flag_if(overlaps[edge] < epsilon / 4, 1U << edge);
    }
    NavMask is_near = nav_wide_least(overlaps) >= -1.5F * epsilon, is_floor = nav_are_floors(ids);
    NavSlab slab = nav_slab_for(boundary, ids);
    NavMask enters = is_near & (high > slab.low) & (low < slab.high);
    uint32_t bits = nav_bits(enters);
    nav_compress(boundary->neighbours.items + boundary->neighbours.count, &ids, bits);
    nav_compress(boundary->neighbour_edges.items + boundary->neighbours.count, &touched, bits);
    boundary->neighbours.count += nav_count_lanes(bits);
    floor->is_under_floor |= nav_bits(enters & is_floor & (touched == 0)) != 0;
    return nav_bits(is_near & is_floor & (low < slab.low) & (high > -slab.low));
}

/* Lists in `neighbours` the faces that enter the floor's headroom, and pairs the floor's edges. */
static bool find_neighbours(NavFloor *floor)
{
    NavBoundary *boundary = floor->boundary;
    NavFaces *faces = boundary->faces;
    double margin = 2 * faces->epsilon;
    NavBounds box = nav_face_bounds(floor->face);
    box.min = nav_subtract(box.min, (NavVec3){margin, NAV_VOLUME_TOLERANCE, margin});
    box.max = nav_add(box.max, (NavVec3){margin, boundary->limits->height, margin});
    size_t count = nav_faces_find(faces, &box, NAV_FACE_FLOOR, NAV_FACE_BOUNDS);
    /* The limit is on faces in one place, and a large floor is many places. */
    double stride = boundary->limits->max_stride;
    double places = nav_clamp((box.max.x - box.min.x) * (box.max.z - box.min.z) / (stride * stride), 1, 64);
    boundary->neighbours.count = 0;
    if (!nav_boundary_add_work(boundary, (size_t)((double)count / places)) ||
        !nav_reserve(boundary->pool, &boundary->neighbours, count + NAV_MAX_LANES) ||
        !nav_reserve(boundary->pool, &boundary->neighbour_edges, count + NAV_MAX_LANES))
        return false;
    for (size_t i = 0; i < count; i += NAV_LANES) {
        for (uint32_t bits = add_neighbours(floor, faces->found.items + i); bits; bits &= bits - 1) {
            uint32_t index = faces->found.items[i + nav_lowest_bit(bits)] & NAV_ID_INDEX;
            if (!pair_once(boundary, index))
                return false;
            /* It may lie on this floor like a decal. */
            if (faces->has_areas && faces->all.items[index].area != floor->face->area)
                nav_boundary_reach(boundary, &faces->all.items[index]);
        }
    }
    return pair_once(boundary, floor->index);
}

/* A bit for each edge of a face that has no twin. An upright one gets some only if its back can be seen. */
static inline uint32_t find_open_edges(const NavBoundary *boundary, uint32_t index)
{
    const NavFace *face = &boundary->faces->all.items[index];
    bool is_one_sided = face->is_upright & face->is_closed & (face->kind < NAV_FACE_VOLUME);
    uint32_t edges =
        NAV_ALL_LANES >> !face->is_quad & ~(uint32_t)boundary->marks.items[index] >> NAV_FACE_TWINS_SHIFT;
    return is_one_sided ? 0 : edges;
}

/* Drops the neighbours that only touch an open edge, which is their candidate already, and floors that only
 * touch this one, which are judged from their own edges. The rest get their open edges. */
static bool filter_neighbours(const NavFloor *floor)
{
    NavBoundary *boundary = floor->boundary;
    uint32_t *ids = boundary->neighbours.items, *edges = boundary->neighbour_edges.items;
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < boundary->neighbours.count; i++) {
        ids[count] = ids[i];
        edges[count] = edges[i];
        count += !(edges[i] & floor->open) | (ids[i] >> NAV_ID_KIND_SHIFT >= NAV_FACE_VOLUME);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t index = ids[i] & NAV_ID_INDEX;
        bool is_paired = (boundary->marks.items[index] & NAV_FACE_PAIRED) | (ids[i] & NAV_ID_UPRIGHT) |
                         (ids[i] >> NAV_ID_KIND_SHIFT >= NAV_FACE_VOLUME);
        if (!is_paired && !nav_pair_edges(boundary, index))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t id = ids[kept] = ids[i], touched = edges[i];
        uint32_t open = edges[kept] = find_open_edges(boundary, id & NAV_ID_INDEX);
        kept += (open != 0) | (id >> NAV_ID_KIND_SHIFT != NAV_FACE_FLOOR) | !touched;
    }
    nav_wide_store_ints(ids + kept, nav_no_faces(boundary->faces));
    nav_wide_store_ints(edges + kept, (NavWideInt){0});
    boundary->neighbours.count = kept;
    return true;
}

static bool offer_own_edges(NavFloor *floor)
{
    NavBoundary *boundary = floor->boundary;
    const NavFace *face = floor->face;
    for (int k = 0; k < nav_face_corner_count(face); k++) {
        uint32_t index = boundary->twins.items[floor->index * NAV_FACE_CORNERS + k];
        bool has_twin = boundary->marks.items[floor->index] >> (NAV_FACE_TWINS_SHIFT + k) & 1;
        const NavFace *twin = has_twin ? &boundary->faces->all.items[index] : NULL;
        bool is_open = !twin || twin->kind != NAV_FACE_FLOOR || twin->area != face->area;
        floor->open |= (uint32_t)is_open << k;
        if (!is_open && boundary->marks.items[index] & NAV_FACE_EXAMINED)
            continue;
        NavLine line = {nav_face_corner(face, k), nav_face_corner(face, nav_next_corner(k)),
                        .floor = floor->index};
        if (is_open ? !nav_classify_edge(boundary, line)
                    : !nav_add_joint(boundary, line, twin, floor->is_under_floor))
            return false;
    }
    floor->open |= (floor->open & !face->is_quad) << 3;
    return true;
}

bool nav_examine_floor(NavBoundary *boundary, uint32_t index)
{
    NavFloor floor;
    boundary->marks.items[index] |= NAV_FACE_EXAMINED;
    boundary->candidates.count = 0;
    if (!start_floor(boundary, index, &floor))
        return true;
    if (!find_neighbours(&floor) || !offer_own_edges(&floor) || !filter_neighbours(&floor) ||
        (boundary->neighbours.count > 0 && !nav_offer_silhouettes(&floor)))
        return false;
    for (size_t i = 0; i < boundary->candidates.count; i++)
        if (!nav_classify_edge(boundary, boundary->candidates.items[i]))
            return false;
    return true;
}
