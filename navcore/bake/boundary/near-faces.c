#include "bake/boundary/near-faces.h"

bool nav_gather_near_faces(NavBoundary *boundary, NavCandidate *candidate, double reach)
{
    NavFaces *faces = boundary->faces;
    double gap = boundary->limits->max_gap + faces->epsilon;
    NavVec3 a = candidate->line.a, b = candidate->line.b;
    NavVec3 right = nav_at_height(candidate->right, candidate->rise);
    NavVec3 ends = {fabs(candidate->along.x) * gap,
                    fabs(b.y - a.y) / candidate->length * gap + 2 * boundary->floats.high_step,
                    fabs(candidate->along.z) * gap};
    NavBounds box = {
        {nav_min(a.x, b.x) - ends.x + nav_min(right.x * reach, -right.x * gap),
         nav_min(a.y, b.y) - ends.y + nav_min(right.y * reach, -right.y * gap),
         nav_min(a.z, b.z) - ends.z + nav_min(right.z * reach, -right.z * gap)},
        {nav_max(a.x, b.x) + ends.x + nav_max(right.x * reach, -right.x * gap),
         nav_max(a.y, b.y) + ends.y + nav_max(right.y * reach, -right.y * gap) + boundary->limits->height,
         nav_max(a.z, b.z) + ends.z + nav_max(right.z * reach, -right.z * gap)}};
    size_t count = nav_faces_find(faces, &box, NAV_FACE_FLOOR, NAV_FACE_OTHER);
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
