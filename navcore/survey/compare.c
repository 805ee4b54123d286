/* Answers "what changed?": the tiles that two meshes do not share are subtracted from each other, which gives
 * the ground gained and lost. Their overlaps pair the islands of one with those of the other. */
#include "base/error.h"
#include "survey/subtract.h"
#include "survey/survey.h"

#include <stdlib.h>

/* In m²: islands that share less only brush each other. */
#define MIN_OVERLAP 0.01

/* A carved mesh keeps the baked one's islands, so its tiles are joined afresh. */
static NavMesh *with_own_islands(NavMesh *mesh, NavPool *pool)
{
    if (!mesh->baked)
        return nav_mesh_ref(mesh);
    NavTile **tiles = nav_pool_allocate(pool, mesh->tile_count, sizeof(NavTile *));
    size_t count = 0;
    for (size_t i = 0; tiles && i < mesh->tile_count; i++)
        if (mesh->tiles[i].tile->data.polygons.count > 0)
            tiles[count++] = mesh->tiles[i].tile;
    return tiles ? nav_mesh_create(&mesh->settings, tiles, count, &pool->allocator) : NULL;
}

static bool record_shared_tile(NavSubtractor *self, const NavMesh *mesh, size_t here, size_t there)
{
    const NavTile *tile = mesh->tiles[here].tile;
    for (uint32_t i = 0; i < tile->component_count; i++)
        if (!nav_push(&self->pool, &self->overlaps,
                      (NavOverlap){{nav_mesh_component_island(mesh, here, i),
                                    nav_mesh_component_island(self->cover, there, i)},
                                   nav_square_metres(tile->component_areas[i], tile->cell_size)}))
            return false;
    return true;
}

static NavStatus paint_uncovered(NavSubtractor *self, const NavMesh *mesh, const NavMesh *cover, double *area)
{
    NavStatus status = NAV_OK;
    self->cover = cover;
    self->painted = 0;
    for (size_t i = 0; i < mesh->tile_count && status == NAV_OK; i++) {
        const NavTile *tile = mesh->tiles[i].tile;
        size_t other = nav_mesh_seek_tile(cover, tile->data.x, tile->data.z);
        if (other == cover->tile_count || cover->tiles[other].tile != tile)
            status = nav_subtract_from_tile(self, mesh, i);
        else if (self->records_overlaps && !record_shared_tile(self, mesh, i, other))
            status = NAV_ERROR_NO_MEMORY;
    }
    *area = self->painted;
    return status;
}

static int compare_overlaps(const void *one, const void *other)
{
    const uint32_t *a = ((const NavOverlap *)one)->islands, *b = ((const NavOverlap *)other)->islands;
    int k = a[0] == b[0];
    return (a[k] > b[k]) - (a[k] < b[k]);
}

/* So that a pair's areas are added in one order, whichever qsort() this is. */
static int compare_with_areas(const void *one, const void *other)
{
    double a = ((const NavOverlap *)one)->area, b = ((const NavOverlap *)other)->area;
    int by_islands = compare_overlaps(one, other);
    return by_islands != 0 ? by_islands : (a > b) - (a < b);
}

/* Leaves one for each pair of islands that share ground. */
static void merge_overlaps(NavSubtractor *self)
{
    NavOverlap *overlaps = self->overlaps.items;
    size_t kept = 0;
    if (self->overlaps.count > 1)
        qsort(overlaps, self->overlaps.count, sizeof *overlaps, compare_with_areas);
    for (size_t i = 0; i < self->overlaps.count;) {
        NavOverlap sum = overlaps[i++];
        for (; i < self->overlaps.count && compare_overlaps(&sum, &overlaps[i]) == 0; i++)
            sum.area += overlaps[i].area;
        if (sum.area >= MIN_OVERLAP)
            overlaps[kept++] = sum;
    }
    self->overlaps.count = kept;
}

/* Keeps the overlaps that are the largest of one of their islands. A wall that moves between two rooms hands
 * a strip from one to the other, which is neither a split nor a join. */
static bool keep_main_overlaps(NavSubtractor *self, NavMesh *const meshes[2])
{
    double *largest[2];
    for (int side = 0; side < 2; side++) {
        largest[side] = nav_pool_allocate_zeroed(&self->pool, meshes[side]->island_count, sizeof(double));
        if (!largest[side])
            return false;
        for (size_t i = 0; i < self->overlaps.count; i++) {
            double *area = &largest[side][self->overlaps.items[i].islands[side]];
            *area = nav_max(*area, self->overlaps.items[i].area);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < self->overlaps.count; i++) {
        NavOverlap overlap = self->overlaps.items[i];
        if (overlap.area == largest[0][overlap.islands[0]] || overlap.area == largest[1][overlap.islands[1]])
            self->overlaps.items[kept++] = overlap;
    }
    self->overlaps.count = kept;
    return true;
}

/* Counts the islands on one side that lie on several of the other's, and those that they lie on. */
static bool count_splits(NavSubtractor *self, NavMesh *const meshes[2], int side, size_t *splits,
                         size_t *pieces)
{
    uint32_t *overlap_counts =
        nav_pool_allocate_zeroed(&self->pool, meshes[side]->island_count, sizeof *overlap_counts);
    bool *is_piece = nav_pool_allocate_zeroed(&self->pool, meshes[!side]->island_count, sizeof *is_piece);
    if (!overlap_counts || !is_piece)
        return false;
    for (size_t i = 0; i < self->overlaps.count; i++)
        *splits += ++overlap_counts[self->overlaps.items[i].islands[side]] == 2;
    for (size_t i = 0; i < self->overlaps.count; i++) {
        const uint32_t *islands = self->overlaps.items[i].islands;
        if (overlap_counts[islands[side]] > 1 && !is_piece[islands[!side]]) {
            is_piece[islands[!side]] = true;
            ++*pieces;
        }
    }
    return true;
}

static NavStatus compare(NavSubtractor *self, NavMesh *const meshes[2], NavChange *change)
{
    const NavSettings *a = &meshes[0]->settings, *b = &meshes[1]->settings;
    double step = nav_min(nav_max(a->step_height, b->step_height), nav_min(a->height, b->height) / 2);
    self->reach = nav_max(step, NAV_MESH_TOLERANCE);
    self->kind = NAV_CHANGE_GAINED;
    NavStatus status = paint_uncovered(self, meshes[1], meshes[0], &change->gained);
    self->kind = NAV_CHANGE_LOST;
    self->records_overlaps = true;
    if (status == NAV_OK)
        status = paint_uncovered(self, meshes[0], meshes[1], &change->lost);
    if (status != NAV_OK)
        return status;
    merge_overlaps(self);
    return keep_main_overlaps(self, meshes) &&
                   count_splits(self, meshes, 0, &change->split, &change->split_into) &&
                   count_splits(self, meshes, 1, &change->joined_into, &change->joined)
               ? NAV_OK
               : NAV_ERROR_NO_MEMORY;
}

NavStatus nav_mesh_compare(NavMesh *before, NavMesh *after, NavPainter painter, NavChange *change,
                           NavError *error)
{
    NavSubtractor subtractor = {.pool = {.allocator = after->pool.allocator}, .painter = painter};
    NavMesh *const meshes[2] = {with_own_islands(before, &subtractor.pool),
                                with_own_islands(after, &subtractor.pool)};
    NavChange whole = {0};
    NavStatus status = meshes[0] && meshes[1] ? compare(&subtractor, meshes, &whole) : NAV_ERROR_NO_MEMORY;
    nav_mesh_unref(meshes[0]);
    nav_mesh_unref(meshes[1]);
    nav_pool_clear(&subtractor.pool);
    if (status == NAV_OK)
        nav_write_sized(change, change->size, &whole, sizeof whole);
    return nav_survey_explain(status, error);
}
