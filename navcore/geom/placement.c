#include "geom/placement.h"

#include "base/error.h"

NavBounds nav_placed_bounds(const NavPlacement *placement, NavBounds local)
{
    NavBounds world = nav_bounds_empty();
    for (int i = 0; i < 8; i++) {
        NavVec3 corner = {i & 1 ? local.max.x : local.min.x, i & 2 ? local.max.y : local.min.y,
                          i & 4 ? local.max.z : local.min.z};
        corner = nav_transform_point(placement->transform, corner);
        if (isnan(corner.x + corner.y + corner.z))
            corner = (NavVec3){INFINITY, INFINITY, INFINITY};
        nav_bounds_add(&world, corner);
    }
    return world;
}

static void adopt_link_rules(NavPlacement *placement, const NavObject *object)
{
    placement->link_limits = (NavLinkLimits){-1, -1, -1};
    if (object->role != NAV_ROLE_GROUND)
        return;
    placement->link_limits = nav_link_limits_override(
        placement->link_limits,
        (NavLinkLimits){object->drop_height, object->jump_distance, object->jump_height});
    placement->starts_no_links = object->flags & NAV_OBJECT_NO_LINKS;
}

NavStatus nav_placement_init(NavPlacement *placement, const NavObject *object, NavError *error)
{
    if (!object->geometry)
        return nav_fail(error, NAV_ERROR_INVALID, "the object has no geometry");
    if (object->area >= NAV_MAX_AREAS)
        return nav_fail(error, NAV_ERROR_INVALID, "the object's area must be below %d", NAV_MAX_AREAS);
    if (object->role > NAV_ROLE_BOUNDS || object->priority > UINT16_MAX)
        return nav_fail(error, NAV_ERROR_INVALID, "the object's role or priority is out of range");
    if (!(object->drop_height <= NAV_MAX_LINK_LIMIT && object->jump_distance <= NAV_MAX_LINK_LIMIT &&
          object->jump_height <= NAV_MAX_LINK_LIMIT))
        return nav_fail(error, NAV_ERROR_INVALID,
                        "the object's drop_height, jump_distance and jump_height must be at most %d",
                        NAV_MAX_LINK_LIMIT);
    *placement = (NavPlacement){.geometry = object->geometry};
    adopt_link_rules(placement, object);
    placement->role = (uint8_t)object->role;
    placement->area = (uint8_t)object->area;
    placement->is_hollow = object->role == NAV_ROLE_GROUND && object->flags & NAV_OBJECT_HOLLOW;
    placement->rank =
        object->area == NAV_AREA_NOT_WALKABLE
            ? UINT32_MAX
            : (object->role == NAV_ROLE_VOLUME) * object->priority * NAV_MAX_AREAS + object->area;
    NavVec3 rows[3];
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            if (!isfinite(object->transform[row][column]))
                return nav_fail(error, NAV_ERROR_INVALID, "the object's transform is not finite");
            placement->transform[row][column] = object->transform[row][column];
        }
        rows[row] =
            (NavVec3){object->transform[row][0], object->transform[row][1], object->transform[row][2]};
    }
    placement->mirrored = nav_dot(rows[0], nav_cross(rows[1], rows[2])) < 0;
    if (object->geometry->triangle_count == 0)
        return NAV_OK;

    NavBounds bounds = placement->bounds = nav_placed_bounds(placement, object->geometry->bounds);
    double farthest = nav_max(nav_max(-bounds.min.x, bounds.max.x), nav_max(-bounds.min.z, bounds.max.z));
    if (farthest > NAV_MAX_PLAN_COORDINATE || nav_max(-bounds.min.y, bounds.max.y) > NAV_MAX_HEIGHT)
        return nav_fail(
            error, NAV_ERROR_LIMIT,
            "the geometry reaches beyond the limit of %.0f km from the origin, or %.0f km in height",
            NAV_MAX_PLAN_COORDINATE / 1000, NAV_MAX_HEIGHT / 1000);
    return NAV_OK;
}

static int compare_link_rules(const NavPlacement *a, const NavPlacement *b)
{
    const double differences[] = {a->starts_no_links - b->starts_no_links,
                                  a->link_limits.drop_height - b->link_limits.drop_height,
                                  a->link_limits.jump_distance - b->link_limits.jump_distance,
                                  a->link_limits.jump_height - b->link_limits.jump_height};
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++)
        if (differences[i] != 0)
            return differences[i] > 0 ? -1 : 1;
    return 0;
}

int nav_placement_compare(const NavPlacement *a, const NavPlacement *b)
{
    if (a->role != b->role)
        return a->role > b->role ? 1 : -1;
    /* Of floors that coincide, the one that sorts first wins. */
    if (a->rank != b->rank)
        return a->rank > b->rank ? -1 : 1;
    if (a->geometry->hash != b->geometry->hash)
        return a->geometry->hash < b->geometry->hash ? -1 : 1;
    for (int i = 0; i < 12; i++) {
        double first = a->transform[i / 4][i % 4], second = b->transform[i / 4][i % 4];
        if (first != second)
            return first < second ? -1 : 1;
    }
    return a->is_hollow != b->is_hollow ? a->is_hollow - b->is_hollow : compare_link_rules(a, b);
}

bool nav_placement_start_bins(NavPlacement *placement, const NavAllocator *allocator)
{
    NAV_ASSERT(!placement->binned);
    NavPool pool = {.allocator = *allocator};
    NavBinnedObject *binned = placement->binned = nav_pool_allocate(&pool, 1, sizeof *binned);
    if (!binned)
        return false;
    *binned = (NavBinnedObject){.references = 1, .pool = pool, .placement = *placement};
    nav_geometry_ref(placement->geometry);
    return true;
}

void nav_placement_clear_bins(NavPlacement *placement)
{
    nav_binned_object_unref(placement->binned);
    placement->binned = NULL;
}

void nav_binned_object_ref(NavBinnedObject *binned)
{
    atomic_fetch_add(&binned->references, 1);
}

void nav_binned_object_unref(NavBinnedObject *binned)
{
    if (!binned || atomic_fetch_sub(&binned->references, 1) != 1)
        return;
    nav_geometry_unref(binned->placement.geometry);
    nav_pool_clear(&binned->pool);
}
