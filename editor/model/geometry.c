#include "model/geometry.h"

#include "base/error.h"
#include "model/bvh.h"
#include "model/facets.h"

typedef struct Geometry {
    NsGeometry public;
    gpointer owner;
    GDestroyNotify release;
    GMutex bake_lock;
    NavGeometry *for_bake;
    NsBvh *bvh;
    NsFacets *facets;
} Geometry;

NsGeometry *ns_geometry_new(const NavVec3 *positions, uint32_t vertex_count, const uint32_t *indices,
                            uint32_t triangle_count, gpointer owner, GDestroyNotify release)
{
    NavBounds bounds = ns_bounds_empty();
    for (uint32_t i = 0; i < vertex_count; i++)
        bounds = ns_bounds_add(bounds, positions[i]);

    Geometry *geometry = g_atomic_rc_box_new0(Geometry);
    geometry->public = (NsGeometry){positions, indices, vertex_count, triangle_count, bounds};
    geometry->owner = owner;
    geometry->release = release;
    g_mutex_init(&geometry->bake_lock);
    return &geometry->public;
}

NsGeometry *ns_geometry_new_compact(const NavVec3 *positions, uint32_t vertex_count, const uint32_t *indices,
                                    uint32_t triangle_count)
{
    size_t index_count = 3 * (size_t)triangle_count;
    g_autofree uint32_t *renumbered = g_new0(uint32_t, vertex_count); /* one more than the new index */
    uint32_t used = 0;
    for (size_t i = 0; i < index_count; i++)
        if (!renumbered[indices[i]])
            renumbered[indices[i]] = ++used;
    NavVec3 *new_positions = g_malloc(used * sizeof(NavVec3) + index_count * sizeof(uint32_t));
    uint32_t *new_indices = (uint32_t *)(new_positions + used);
    for (size_t i = 0; i < index_count; i++) {
        new_indices[i] = renumbered[indices[i]] - 1;
        new_positions[new_indices[i]] = positions[indices[i]];
    }
    return ns_geometry_new(new_positions, used, new_indices, triangle_count, new_positions, g_free);
}

NsGeometry *ns_geometry_ref(NsGeometry *geometry)
{
    return g_atomic_rc_box_acquire(geometry);
}

static void clear_geometry(gpointer data)
{
    Geometry *geometry = data;
    nav_geometry_unref(geometry->for_bake);
    g_clear_pointer(&geometry->facets, ns_facets_free);
    g_clear_pointer(&geometry->bvh, ns_bvh_free);
    g_mutex_clear(&geometry->bake_lock);
    if (geometry->release)
        geometry->release(geometry->owner);
}

void ns_geometry_unref(NsGeometry *geometry)
{
    g_atomic_rc_box_release_full(geometry, clear_geometry);
}

NavGeometry *ns_geometry_get_for_bake(NsGeometry *geometry, GError **error)
{
    Geometry *self = (Geometry *)geometry;
    NavError cause;
    g_mutex_lock(&self->bake_lock);
    if (!self->for_bake && nav_geometry_create(geometry->positions, geometry->vertex_count, geometry->indices,
                                               geometry->triangle_count, NULL, &self->for_bake, &cause))
        ns_error_from_nav(error, &cause);
    NavGeometry *for_bake = self->for_bake;
    g_mutex_unlock(&self->bake_lock);
    return for_bake;
}

const NsBvh *ns_geometry_get_bvh(NsGeometry *geometry)
{
    Geometry *self = (Geometry *)geometry;
    if (g_once_init_enter(&self->bvh))
        g_once_init_leave(&self->bvh, ns_bvh_new(geometry));
    return self->bvh;
}

const NsFacets *ns_geometry_get_facets(NsGeometry *geometry)
{
    Geometry *self = (Geometry *)geometry;
    if (g_once_init_enter(&self->facets))
        g_once_init_leave(&self->facets, ns_facets_new(geometry));
    return self->facets;
}

void ns_geometry_prepare(NsGeometry *geometry)
{
    ns_geometry_get_facets(geometry); /* which needs the tree */
}
