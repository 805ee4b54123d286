/* Chooses how closely the faces follow the ground: Godot gives up on a path after so many polygons. */
#include "faces/godot.h"

#include "base/error.h"
#include "base/sort.h"

#define LEAST_CELL 0.001

/* In metres. The first is the usual one, and the rest are for a level that they keep under the cap. */
static const double tolerances[] = {0.2, 0.3, 0.4, 0.5};

#define TOLERANCE_COUNT (sizeof tolerances / sizeof *tolerances)

void nav_godot_target_init(NavGodotTarget *target, size_t size)
{
    NavGodotTarget ours = {
        .fine_cell = NAV_GODOT_4_CELL, .coarse_cell = NAV_GODOT_MAP_CELL, .has_search_cap = 1};
    nav_write_sized(target, size, &ours, sizeof ours);
}

/* Leaves the faces as they were unless they then fit under the cap. */
static bool try_dividing(NavFaces *faces, const NavGodotTarget *target, double tolerance, bool may_estimate)
{
    NavFaces copy = nav_faces_copy(faces);
    if (nav_godot_divide(&copy, target, tolerance, NAV_GODOT_SEARCH_CAP - target->link_count, may_estimate)) {
        nav_faces_clear(faces);
        *faces = copy;
        return true;
    }
    faces->status = copy.status;
    nav_faces_clear(&copy);
    return false;
}

/* Gives the tolerance that it used. */
static double follow_ground(NavFaces *faces, const NavGodotTarget *target)
{
    NavSettings agent = nav_settings_defaults();
    nav_mesh_get_settings(faces->mesh, &agent);
    /* Any more, and a point on one storey could be nearer to the next. */
    double most_error = agent.height / 2;
    bool may_fit = target->has_search_cap && faces->list.count + target->link_count <= NAV_GODOT_SEARCH_CAP;
    for (size_t i = 0; may_fit && i < TOLERANCE_COUNT && faces->status == NAV_OK; i++)
        if (try_dividing(faces, target, nav_min(tolerances[i], most_error), i + 1 < TOLERANCE_COUNT))
            return nav_min(tolerances[i], most_error);
    nav_godot_divide(faces, target, nav_min(tolerances[0], most_error), SIZE_MAX, false);
    return nav_min(tolerances[0], most_error);
}

/* This also drops the faces that were merged away. */
static void sort_by_region(NavFaces *faces)
{
    NavSortKeyArray keys = {0};
    for (uint32_t i = 0; i < faces->list.count; i++) {
        const NavFaceData *face = nav_face_at(faces, i);
        uint64_t region = ((uint64_t)face->is_crouched << 32 | face->group) * NAV_MAX_AREAS + face->area;
        if (face->corners.count > 0 && !nav_faces_push(faces, &keys, (NavSortKey){(double)region, i}))
            return;
    }
    if (keys.count == 0) {
        faces->list.count = 0;
        return;
    }
    NavFaceData *before = nav_pool_copy(&faces->pool, faces->list.items, faces->list.count, sizeof *before);
    if (!nav_faces_check(faces, before != NULL))
        return;
    nav_sort_keys(keys.items, keys.count);
    for (size_t i = 0; i < keys.count; i++)
        *nav_face_at(faces, i) = before[keys.items[i].index];
    faces->list.count = keys.count;
    nav_pool_release(&faces->pool, before);
    nav_faces_release(faces, keys);
}

NavStatus nav_faces_fit_godot(NavFaces *faces, const NavGodotTarget *target, NavError *error)
{
    NavGodotTarget own = nav_godot_target_defaults();
    nav_read_sized(&own, sizeof own, target);
    if (!(LEAST_CELL <= own.fine_cell && own.fine_cell <= own.coarse_cell &&
          own.coarse_cell <= NAV_GODOT_MAP_CELL))
        return nav_fail(error, NAV_ERROR_INVALID,
                        "fine_cell and coarse_cell must be in order, from %g to %g m", LEAST_CELL,
                        NAV_GODOT_MAP_CELL);
    if (faces->status == NAV_OK && own.has_search_cap &&
        faces->list.count + own.link_count > NAV_GODOT_SEARCH_CAP / 2)
        nav_faces_join_level(faces);
    double tolerance = follow_ground(faces, &own);
    if (faces->status == NAV_OK)
        nav_godot_separate_edges(faces, &own, tolerance);
    if (faces->status == NAV_OK)
        sort_by_region(faces);
    nav_pairs_clear(&faces->pool, &faces->owners);
    return nav_faces_report(faces, error);
}

/* Everything is on the first layer, as Godot's agents are at first, and on one more. Walkable takes Not
 * Walkable's own. Layers only add to one another, so an area's crouch ground needs one too: each area takes
 * one that no area has, from the last down, while they last. */
uint32_t nav_godot_layers(uint32_t area_ids, uint32_t area, bool is_crouched)
{
    area %= NAV_MAX_AREAS;
    if (!is_crouched)
        return 1U | 1U << (area > 1 ? area : 1);
    uint32_t layer = NAV_MAX_AREAS;
    area_ids |= 1U << area;
    for (uint32_t id = 0; id <= area && layer > 0; id++)
        if (id != NAV_AREA_NOT_WALKABLE && area_ids >> id & 1)
            while (--layer > 0 && area_ids >> layer & 1)
                continue;
    return 1U | 1U << layer % NAV_MAX_AREAS;
}
