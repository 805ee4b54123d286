#include "mesh/mesh.h"

#include "base/sets.h"

size_t nav_mesh_seek_tile(const NavMesh *mesh, int32_t x, int32_t z)
{
    uint64_t key = nav_tile_key(x, z);
    size_t low = 0, high = mesh->tile_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (mesh->tiles[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Storeys are at least the agent's height apart. */
static bool seams_match(const NavMesh *mesh, const NavSeam *a, const NavSeam *b)
{
    double reach = mesh->settings.height / 2 * NAV_HEIGHT_UNITS;
    return a->at[1] == b->at[1] && fabs((double)a->y[0] - b->y[0]) < reach &&
           fabs((double)a->y[1] - b->y[1]) < reach;
}

size_t nav_mesh_tile_beside(const NavMesh *mesh, size_t tile, int side)
{
    const NavDraft *draft = &mesh->tiles[tile].tile->draft;
    int32_t x = draft->x + nav_side_x(side), z = draft->z + nav_side_z(side);
    size_t other = nav_mesh_seek_tile(mesh, x, z);
    return other < mesh->tile_count && mesh->tiles[other].key == nav_tile_key(x, z) ? other
                                                                                    : mesh->tile_count;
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

/* Its place in the array that all the tiles' `islands` are parts of. */
static uint32_t component_of(const NavMesh *mesh, NavEdgeRef edge)
{
    const NavMeshTile *entry = &mesh->tiles[edge.tile];
    return (uint32_t)(entry->islands - mesh->tiles[0].islands) +
           entry->tile->polygons[entry->tile->edges[edge.edge].polygon].component;
}

static void join_tile(NavMesh *mesh, uint32_t index)
{
    const NavMeshTile *entry = &mesh->tiles[index];
    nav_mesh_join_side(mesh, index, NAV_PLUS_X);
    nav_mesh_join_side(mesh, index, NAV_PLUS_Z);
    for (uint32_t i = 0; i < entry->tile->first_seam[NAV_MINUS_X]; i++)
        if (entry->beyond_seams[i].edge != NAV_BORDER)
            nav_sets_join(mesh->tiles[0].islands,
                          component_of(mesh, (NavEdgeRef){index, (int32_t)entry->tile->seams[i].edge}),
                          component_of(mesh, entry->beyond_seams[i]));
}

static void measure(NavMesh *mesh)
{
    mesh->bounds = mesh->tile_count ? nav_bounds_empty() : (NavBounds){{0, 0, 0}, {0, 0, 0}};
    for (size_t i = 0; i < mesh->tile_count; i++) {
        const NavTile *tile = mesh->tiles[i].tile;
        for (uint32_t component = 0; component < tile->component_count; component++) {
            double area = nav_square_metres(tile->component_areas[component], tile->cell_size);
            mesh->island_areas[nav_mesh_component_island(mesh, i, component)] += area;
            mesh->area += area;
        }
        mesh->polygon_count += tile->draft.polygons.count;
        mesh->areas |= tile->areas;
        nav_bounds_add(&mesh->bounds, tile->bounds.min);
        nav_bounds_add(&mesh->bounds, tile->bounds.max);
    }
}

static bool fill_mesh(NavMesh *mesh, NavTile *const *tiles, size_t count)
{
    size_t seams = 0, components = 0;
    for (size_t i = 0; i < count; i++) {
        seams += tiles[i]->first_seam[NAV_SIDES];
        components += tiles[i]->component_count;
    }
    mesh->tiles = nav_pool_allocate(&mesh->pool, count, sizeof *mesh->tiles);
    NavEdgeRef *beyond = nav_pool_allocate(&mesh->pool, seams, sizeof *beyond);
    uint32_t *islands = nav_pool_allocate(&mesh->pool, components, sizeof *islands);
    if (!mesh->tiles || !beyond || !islands)
        return false;
    for (size_t i = 0; i < seams; i++)
        beyond[i] = (NavEdgeRef){0, NAV_BORDER};
    nav_sets_init(islands, components);
    for (uint32_t *next = islands; mesh->tile_count < count; mesh->tile_count++) {
        NavTile *tile = nav_tile_ref(tiles[mesh->tile_count]);
        mesh->tiles[mesh->tile_count] = (NavMeshTile){.key = nav_tile_key(tile->draft.x, tile->draft.z),
                                                      .tile = tile,
                                                      .beyond_seams = beyond,
                                                      .islands = next};
        beyond += tile->first_seam[NAV_SIDES];
        next += tile->component_count;
    }
    for (uint32_t i = 0; i < count; i++)
        join_tile(mesh, i);
    mesh->island_count = nav_sets_number(islands, components);
    mesh->island_areas = nav_pool_allocate_zeroed(&mesh->pool, mesh->island_count, sizeof(double));
    if (mesh->island_areas)
        measure(mesh);
    return mesh->island_areas != NULL;
}

NavMesh *nav_mesh_create(const NavSettings *resolved, NavTile *const *tiles, size_t count,
                         const NavAllocator *allocator)
{
    NavPool pool = {.allocator = *allocator};
    NavMesh *mesh = nav_pool_allocate_zeroed(&pool, 1, sizeof *mesh);
    if (!mesh)
        return NULL;
    atomic_init(&mesh->references, 1);
    mesh->pool = pool;
    mesh->settings = *resolved;
    if (fill_mesh(mesh, tiles, count))
        return mesh;
    nav_mesh_unref(mesh);
    return NULL;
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
    for (size_t i = 0; !mesh->baked && i < mesh->tile_count; i++)
        nav_tile_unref(mesh->tiles[i].tile);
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
