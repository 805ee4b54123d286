#include "bake/boundary/near-faces.h"

/* A box round a candidate's plane, from `left` to `right` of it and `ends` past each end. */
static inline NavBounds box_round(const NavCandidate *candidate, double left, double right, double ends)
{
    NavVec3 a = candidate->line.a, b = candidate->line.b,
            across = nav_at_height(candidate->right, candidate->rise);
    NavVec3 past = {fabs(candidate->along.x) * ends,
                    fabs(nav_vec2_dot(nav_floor_gradient(candidate->floor), candidate->along)) * ends,
                    fabs(candidate->along.z) * ends};
    return (NavBounds){{nav_min(a.x, b.x) - past.x + nav_min(across.x * right, across.x * left),
                        nav_min(a.y, b.y) - past.y + nav_min(across.y * right, across.y * left),
                        nav_min(a.z, b.z) - past.z + nav_min(across.z * right, across.z * left)},
                       {nav_max(a.x, b.x) + past.x + nav_max(across.x * right, across.x * left),
                        nav_max(a.y, b.y) + past.y + nav_max(across.y * right, across.y * left),
                        nav_max(a.z, b.z) + past.z + nav_max(across.z * right, across.z * left)}};
}

/* Floors count within two steps of the candidate, and a gap past its ends. An upright face can only be in the
 * way. */
bool nav_gather_near_faces(NavBoundary *boundary, NavCandidate *candidate, double reach)
{
    NavFaces *faces = boundary->faces;
    double gap = boundary->limits->max_gap + faces->epsilon, step = boundary->floats.high_step;
    NavBounds box = box_round(candidate, -gap, reach, gap);
    NavBounds upright_box =
        box_round(candidate, -gap, reach, -nav_min(3 * faces->epsilon, candidate->length / 2));
    box.min.y -= 2 * step;
    box.max.y += 2 * step + boundary->limits->height;
    upright_box.min.y += 2 * NAV_HEIGHT_EPSILON;
    upright_box.max.y += step + boundary->limits->height;
    size_t count = nav_faces_find_ground(faces, &box, &upright_box);
    if (!nav_boundary_add_work(boundary, count) ||
        (count >= boundary->room && !nav_boundary_make_room(boundary, 2 * count + 1)))
        return false;
    NavNearFaces *near = boundary->near.items;
    float left = (float)-gap, end = (float)(candidate->length + gap);
    for (size_t i = 0; i < count; i += NAV_LANES) {
        nav_load_near_faces(faces, candidate, faces->found.items + i, near);
        NavMask is_near = (near->low_z < (float)reach) & (near->high_z > left) & (near->low_x < end) &
                          (near->high_x > left);
        /* Every use of a face starts by testing this. */
        near->low_z = nav_select(is_near, near->low_z, nav_wide(INFINITY));
        near += nav_bits(is_near) != 0;
    }
    boundary->near.count = (size_t)(near - boundary->near.items);
    boundary->near_faces = count;
    candidate->reach = reach;
    return true;
}

bool nav_find_peak(const NavBoundary *boundary, NavInterval stretch, float width, double *along)
{
    NavWide tops = nav_wide(-INFINITY), places = nav_wide(INFINITY);
    for (const NavNearFaces *near = boundary->near.items; near < boundary->near.items + boundary->near.count;
         near++) {
        for (int k = 0; k < NAV_FACE_CORNERS; k++) {
            NavWide x = near->corners.x[k], y = near->corners.y[k], z = near->corners.z[k];
            NavMask is_higher = (x > (float)stretch.from) & (x < (float)stretch.to) & (z > 0) & (z < width) &
                                (y < boundary->floats.height) & ((y > tops) | ((y == tops) & (x < places)));
            tops = nav_select(is_higher, y, tops);
            places = nav_select(is_higher, x, places);
        }
    }
    float top = nav_greatest_lane(tops);
    if (!nav_exceeds_step(boundary->margins, top - boundary->floats.step))
        return false;
    *along = nav_least_lane(nav_select(tops == top, places, nav_wide(INFINITY)));
    return true;
}

bool nav_boundary_make_room(NavBoundary *boundary, size_t faces)
{
    size_t stride = faces + NAV_MAX_LANES;
    boundary->near.count = boundary->room = 0;
    if (!nav_reserve(boundary->pool, &boundary->near, stride / NAV_LANES) ||
        !nav_reserve(boundary->pool, &boundary->section, NAV_SEGMENT_NUMBERS * stride) ||
        !nav_reserve(boundary->pool, &boundary->section_ids, stride))
        return false;
    boundary->room = faces;
    return true;
}
