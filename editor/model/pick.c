#include "model/pick.h"

#include "model/bvh.h"

typedef struct Pick {
    NsRay ray;
    NsPickFlags flags;
    NsSides sides;
    NsObjectFilter filter;
    gpointer user;
    NsHit hit; /* its distance is how far there is still to look */
} Pick;

static gboolean is_on_ray(const NavBounds *bounds, gpointer user)
{
    const Pick *pick = user;
    return ns_ray_meets_bounds(pick->ray, *bounds, pick->hit.distance);
}

gboolean ns_instance_is_picked(const NsObject *object, guint index, NsPickFlags flags)
{
    const NsInstance *instance = &object->instances[index];
    return !ns_object_is_region(object) && (instance->is_static || !(flags & NS_PICK_STATIC)) &&
           (!instance->is_hidden || !(flags & NS_PICK_SHOWN_PARTS)) &&
           (!instance->is_ghost || flags & NS_PICK_GHOSTS);
}

static void pick_object(const NsObject *object, gpointer user)
{
    Pick *pick = user;
    if (pick->filter && !pick->filter(object, pick->user))
        return;
    for (guint i = 0; i < object->instance_count; i++) {
        const NsInstance *instance = &object->instances[i];
        if (ns_instance_is_picked(object, i, pick->flags) && is_on_ray(&instance->bounds, pick) &&
            ns_geometry_cast(instance->geometry, &instance->transform, pick->ray, pick->sides,
                             &pick->hit.distance, &pick->hit.triangle)) {
            pick->hit.object = object;
            pick->hit.instance = i;
        }
    }
}

void ns_instance_get_triangle(const NsInstance *instance, uint32_t triangle, NavVec3 corners[3])
{
    gboolean mirrored = ns_transform_determinant(&instance->transform) < 0;
    for (int i = 0; i < 3; i++)
        corners[i] = ns_transform_point(
            &instance->transform, ns_geometry_get_corner(instance->geometry, triangle, mirrored ? 2 - i : i));
}

gboolean ns_level_pick_filtered(const NsLevel *level, NsRay ray, double max_distance, NsPickFlags flags,
                                NsObjectFilter filter, gpointer user, NsHit *hit)
{
    Pick pick = {ray, flags, NS_SIDES_BOTH, filter, user, {.distance = max_distance}};
    if (flags & NS_PICK_FRONT_FACES)
        pick.sides = NS_SIDES_FRONT;
    else if (flags & NS_PICK_BACK_FACES)
        pick.sides = NS_SIDES_BACK;
    ns_level_foreach_object(level, is_on_ray, pick_object, &pick);
    if (!pick.hit.object)
        return FALSE;

    NavVec3 corners[3];
    ns_instance_get_triangle(&pick.hit.object->instances[pick.hit.instance], pick.hit.triangle, corners);
    *hit = pick.hit;
    hit->position = ns_ray_at(ray, hit->distance);
    hit->normal = ns_triangle_get_normal(corners);
    return TRUE;
}

gboolean ns_level_pick(const NsLevel *level, NsRay ray, double max_distance, NsPickFlags flags, NsHit *hit)
{
    return ns_level_pick_filtered(level, ray, max_distance, flags, NULL, NULL, hit);
}
