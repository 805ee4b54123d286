#include "nav/crop.h"

#include "base/error.h"
#include "model/shape.h"

static gboolean add_bounds(NavBaker *baker, uint64_t id, NsGeometry *solid, const NsTransform *transform,
                           GError **error)
{
    NavObject placed = nav_object_defaults();
    placed.geometry = ns_geometry_get_for_bake(solid, error);
    placed.role = NAV_ROLE_BOUNDS;
    memcpy(placed.transform, transform->m, sizeof placed.transform);
    NavError cause;
    return placed.geometry &&
           (nav_baker_set_object(baker, id, &placed, &cause) == NAV_OK || ns_error_from_nav(error, &cause));
}

/* What is left of an instance when all that is beside a box in plan is cut away, or NULL. */
static NsGeometry *intersect(const NsInstance *instance, NavBounds box)
{
    NavVec3 half = ns_bounds_size(ns_bounds_union(instance->bounds, box));
    NsCutBox sides[4];
    for (int side = 0; side < 4; side++) {
        int axis = side & 2;
        double at = side & 1 ? ns_vec3_axis(box.max, axis) + ns_vec3_axis(half, axis)
                             : ns_vec3_axis(box.min, axis) - ns_vec3_axis(half, axis);
        NavVec3 middle = ns_vec3_with_axis(ns_bounds_center(box), axis, at);
        NsTransform shift =
            ns_transform_compose(ns_vec3_scale(middle, -1), ns_vec3(0, 0, 0), ns_vec3(1, 1, 1));
        sides[side] = (NsCutBox){ns_transform_multiply(&shift, &instance->transform), half};
    }
    return ns_geometry_subtract_boxes(instance->geometry, sides, G_N_ELEMENTS(sides));
}

static gboolean add_box(NavBaker *baker, const GPtrArray *own, NavBounds box, uint64_t *id, GError **error)
{
    if (own->len == 0) {
        g_autoptr(NsGeometry) cube = ns_solid_box(NULL);
        NsTransform transform =
            ns_transform_compose(ns_bounds_center(box), ns_vec3(0, 0, 0), ns_bounds_size(box));
        return add_bounds(baker, (*id)++, cube, &transform, error);
    }
    for (guint i = 0; i < own->len; i++) {
        const NsInstance *instance = own->pdata[i];
        g_autoptr(NsGeometry) part =
            ns_bounds_overlap(instance->bounds, box) ? intersect(instance, box) : NULL;
        if (part && !add_bounds(baker, (*id)++, part, &instance->transform, error))
            return FALSE;
    }
    return TRUE;
}

gboolean ns_crop_add_bounds(NavBaker *baker, const NsLevel *level, const GArray *boxes, GError **error)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    ns_foreach_markup (item, level, NS_ANY_KIND)
        for (guint i = 0; item->kind->bake_role == NAV_ROLE_BOUNDS && i < item->instance_count; i++)
            g_ptr_array_add(own, &item->instances[i]);
    NavBounds all = ns_bounds_grow(ns_level_get_bounds(level), 1);
    uint64_t id = 0;
    for (guint i = 0; i < boxes->len; i++) {
        NavBounds box = g_array_index(boxes, NavBounds, i);
        box.min.y = all.min.y;
        box.max.y = all.max.y;
        if (!add_box(baker, own, box, &id, error))
            return FALSE;
    }
    /* With no bounds at all, everything would be baked. */
    return id > 0 || ns_error_invalid(error, "the crop is outside the level's bounds");
}
