#include "mesh/mesh.h"

#include "base/sort.h"

size_t nav_mesh_seek_tile(const NavMesh *mesh, int32_t x, int32_t z)
{
    uint64_t key = nav_tile_key(x, z);
    size_t i;
    NAV_LOWER_BOUND(i, mesh->tile_count, mesh->tiles[i].key < key);
    return i;
}

size_t nav_mesh_find_tile(const NavMesh *mesh, int32_t x, int32_t z)
{
    size_t tile = nav_mesh_seek_tile(mesh, x, z);
    return tile < mesh->tile_count && mesh->tiles[tile].key == nav_tile_key(x, z) ? tile : mesh->tile_count;
}

/* Storeys are at least the agent's height apart. */
static bool seams_match(const NavMesh *mesh, const NavSeam *a, const NavSeam *b)
{
    double reach = nav_settings_least_height(&mesh->settings) / 2 * NAV_HEIGHT_UNITS;
    return a->at[1] == b->at[1] && fabs((double)a->y[0] - b->y[0]) < reach &&
           fabs((double)a->y[1] - b->y[1]) < reach;
}

size_t nav_mesh_tile_beside(const NavMesh *mesh, size_t tile, int side)
{
    if (side & 1) {
        const NavTileData *data = &mesh->tiles[tile].tile->data;
        return nav_mesh_find_tile(mesh, data->x, data->z + nav_side_z(side));
    }
    size_t other = tile + (size_t)nav_side_x(side);
    bool is_there = other < mesh->tile_count &&
                    mesh->tiles[other].key == mesh->tiles[tile].key + (uint64_t)nav_side_x(side);
    return is_there ? other : mesh->tile_count;
}

void nav_mesh_join_side(NavMesh *mesh, size_t tile, int side)
{
    size_t other = nav_mesh_tile_beside(mesh, tile, side);
    if (other == mesh->tile_count)
        return;
    const NavMeshTile *here = &mesh->tiles[tile], *there = &mesh->tiles[other];
    const NavSeam *theirs = there->tile->seams;
    uint32_t first = there->tile->first_seam[nav_opposite(side)];
    uint32_t end = there->tile->first_seam[nav_opposite(side) + 1];
    for (uint32_t i = here->tile->first_seam[side]; i < here->tile->first_seam[side + 1]; i++) {
        const NavSeam *seam = &here->tile->seams[i];
        NAV_ASSERT(here->beyond_seams[i].edge == NAV_BORDER);
        while (first < end && theirs[first].at[0] < seam->at[0])
            first++;
        for (uint32_t k = first; k < end && theirs[k].at[0] == seam->at[0]; k++) {
            if (there->beyond_seams[k].edge != NAV_BORDER || !seams_match(mesh, seam, &theirs[k]))
                continue;
            there->beyond_seams[k] = (NavEdgeRef){(uint32_t)tile, (int32_t)seam->edge};
            here->beyond_seams[i] = (NavEdgeRef){(uint32_t)other, (int32_t)theirs[k].edge};
            break;
        }
    }
}

void nav_mesh_add_extra(NavMesh *mesh, NavMeshExtra *extra)
{
    extra->next = atomic_load(&mesh->extras);
    while (!atomic_compare_exchange_weak(&mesh->extras, &extra->next, extra))
        continue;
}

NavMesh *nav_mesh_ref(NavMesh *mesh)
{
    if (mesh)
        atomic_fetch_add(&mesh->references, 1);
    return mesh;
}

void nav_mesh_unref(NavMesh *mesh)
{
    if (!mesh || atomic_fetch_sub(&mesh->references, 1) != 1)
        return;
    for (size_t i = 0; !mesh->baked && i < mesh->blocks.count; i++)
        nav_block_unref(mesh->blocks.items[i].block);
    for (size_t i = 0; !mesh->baked && i < mesh->collider.count; i++)
        nav_collider_tile_unref(mesh->collider.items[i].tile);
    for (NavMeshExtra *extra = atomic_load(&mesh->extras), *next; extra; extra = next) {
        next = extra->next;
        nav_pool_clear(&extra->pool);
    }
    nav_mesh_release_patches(mesh);
    nav_mesh_unref(mesh->baked);
    nav_mesh_unref(mesh->unpruned);
    nav_pool_clear(&mesh->pool);
}

void nav_mesh_get_settings(const NavMesh *mesh, NavSettings *settings)
{
    nav_write_sized(settings, settings->size, &mesh->settings, sizeof mesh->settings);
}

size_t nav_mesh_polygon_count(const NavMesh *mesh)
{
    return mesh->polygon_count;
}

bool nav_mesh_cast_ray(const NavMesh *mesh, NavVec3 from, NavVec3 to, double *t)
{
    if (!nav_is_finite(nav_subtract(to, from)))
        return false;
    if (!t)
        return nav_collider_cast(&mesh->collider, from, to, NULL, NULL);
    double first = nav_collider_first_hit(&mesh->collider, from, to);
    *t = nav_min(first, 1);
    return first <= 1;
}

bool nav_mesh_sweep_cylinder(const NavMesh *mesh, NavVec3 from, NavVec3 to, double radius, double height,
                             uint64_t *object)
{
    if (!nav_is_finite(nav_subtract(to, from)) || !(radius >= 0 && height >= 0 && isfinite(radius + height)))
        return false;
    const NavPlacement *blocker =
        nav_collider_sweep(&mesh->collider, (NavSweptCylinder){from, to, radius, height, false});
    if (blocker && object)
        *object = blocker->id;
    return blocker != NULL;
}

size_t nav_mesh_island_count(const NavMesh *mesh)
{
    return mesh->island_count;
}

double nav_mesh_area(const NavMesh *mesh)
{
    return mesh->area;
}

uint32_t nav_mesh_area_ids(const NavMesh *mesh)
{
    return mesh->areas | mesh->links.areas;
}

bool nav_mesh_has_crouch_ground(const NavMesh *mesh)
{
    return mesh->has_crouch_ground;
}

NavBounds nav_mesh_bounds(const NavMesh *mesh)
{
    return mesh->bounds;
}

size_t nav_mesh_tile_count(const NavMesh *mesh)
{
    return mesh->tile_count;
}

NavTile *nav_mesh_tile(const NavMesh *mesh, size_t tile)
{
    return mesh->tiles[tile].tile;
}

NavPolygonRef nav_polygon_ref(size_t tile, uint32_t polygon)
{
    return nav_make_polygon_ref(tile, polygon);
}

size_t nav_polygon_ref_tile(NavPolygonRef polygon)
{
    return nav_tile_of_ref(polygon);
}

uint32_t nav_polygon_ref_index(NavPolygonRef polygon)
{
    return (uint32_t)polygon;
}

NavPolygonRef nav_mesh_neighbour(const NavMesh *mesh, NavPolygonRef polygon, uint32_t edge)
{
    uint32_t tile = nav_tile_of_ref(polygon),
             first = mesh->tiles[tile].tile->polygons[(uint32_t)polygon].first_edge;
    NavEdgeRef beyond = nav_mesh_beyond(mesh, (NavEdgeRef){tile, (int32_t)(first + edge)});
    return beyond.edge == NAV_BORDER ? 0 : nav_mesh_polygon_of(mesh, beyond);
}

size_t nav_mesh_island(const NavMesh *mesh, NavPolygonRef polygon)
{
    uint32_t tile = nav_tile_of_ref(polygon);
    return nav_mesh_component_island(mesh, tile,
                                     mesh->tiles[tile].tile->polygons[(uint32_t)polygon].component);
}
