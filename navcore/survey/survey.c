#include "survey/survey.h"

#include "bake/lifts.h"
#include "base/error.h"
#include "carve/cutter.h"
#include "carve/solid.h"

#include <string.h>

static void find_stages(NavSurvey *survey, NavMesh *mesh)
{
    NavMesh *baked = mesh->baked ? mesh->baked : mesh;
    NavMesh *large = baked->unpruned->unpruned ? baked->unpruned : baked;
    survey->meshes[NAV_MESH_WHOLE] = large->unpruned;
    survey->meshes[NAV_MESH_LARGE] = large;
    survey->meshes[NAV_MESH_ANCHORED] = baked;
    survey->meshes[NAV_MESH_CARVED] = nav_mesh_ref(mesh);
}

NavStatus nav_survey_create(NavBaker *baker, NavMesh *mesh, NavSurvey **survey, NavError *error)
{
    *survey = NULL;
    if (!(mesh->baked ? mesh->baked : mesh)->unpruned)
        return nav_fail(error, NAV_ERROR_INVALID, "the mesh was not baked with NAV_BAKE_FOR_SURVEY");
    NavStatus status = nav_baker_place_shafts(baker, &mesh->settings, error);
    if (status == NAV_OK)
        status = nav_baker_update_slots(baker, &mesh->settings, (NavWorkers){0}, error);
    if (status != NAV_OK)
        return status;
    NavSurvey *self = *survey = nav_allocate(&baker->pool.allocator, 1, sizeof *self);
    if (!self)
        return nav_fail_memory(error);
    self->baker = baker;
    self->tiling = nav_tiling_for(&mesh->settings);
    self->limits = nav_agent_limits_for(&mesh->settings);
    self->limits.has_bounds = baker->has_bounds;
    find_stages(self, mesh);
    nav_context_init(&self->context, &baker->pool.allocator, &self->limits);
    return NAV_OK;
}

void nav_survey_destroy(NavSurvey *survey)
{
    if (!survey)
        return;
    NavAllocator allocator = survey->context.pool.allocator;
    nav_mesh_unref(survey->meshes[NAV_MESH_CARVED]);
    nav_pool_clear(&survey->context.pool);
    nav_release(&allocator, survey);
}

NavStatus nav_survey_explain(NavStatus status, NavError *error)
{
    if (status == NAV_ERROR_CANCELLED)
        return nav_fail(error, status, "the painter cancelled");
    return status == NAV_OK ? NAV_OK : nav_fail_memory(error);
}

bool nav_survey_load(NavSurvey *survey, NavSlot *slot)
{
    if (survey->loaded == slot)
        return true;
    survey->loaded = survey->bounded = NULL;
    nav_slot_sort_bins(slot);
    if (!nav_faces_load(&survey->context.faces, survey->tiling, slot->bins.items, slot->bins.count,
                        &survey->context.margins))
        return false;
    survey->loaded = slot;
    return true;
}

bool nav_survey_is_under_obstacle(NavSurvey *survey, NavVec3 point, const NavObstacle *obstacle)
{
    if (nav_obstacle_check(obstacle, NULL) != NAV_OK)
        return false;
    NavObstacle resolved = nav_obstacle_resolve(obstacle);
    NavPool pool = {.allocator = survey->context.pool.allocator};
    NavCutter cutter = {0};
    NavVec3 place = nav_world_to_lattice(point, survey->tiling.cell_size);
    const NavMesh *whole = survey->meshes[NAV_MESH_WHOLE];
    NavPolygonRef polygon = nav_mesh_locate(whole, &place, nav_survey_reach(survey));
    bool is_under = polygon && nav_cutter_fit(&pool, &cutter, &resolved, whole);
    if (is_under)
        cutter = nav_cutter_for_label(&cutter, nav_label_of(whole, polygon));
    is_under =
        is_under && nav_cutter_is_near(&cutter, place, place) && !nav_cutter_misses_height(&cutter, place);
    for (size_t i = 0; is_under && i < cutter.footprint.count; i++) {
        NavVec3 a = cutter.footprint.items[i], b = cutter.footprint.items[(i + 1) % cutter.footprint.count];
        is_under = nav_plan_turn(a, b, place) >=
                   -nav_weld_reach(survey->tiling.cell_size) * nav_length(b.x - a.x, b.z - a.z);
    }
    nav_pool_clear(&pool);
    return is_under;
}

size_t nav_survey_block_count(const NavSurvey *survey)
{
    return survey->baker->slots.count;
}

uint64_t nav_survey_block_key(const NavSurvey *survey, size_t block)
{
    const NavSlot *slot = survey->baker->slots.items[block];
    return nav_tile_key(slot->x, slot->z);
}

uint64_t nav_survey_block_stamp(const NavSurvey *survey, size_t block)
{
    const NavSlot *slot = survey->baker->slots.items[block];
    const NavAgentLimits *limits = &survey->limits;
    const double numbers[] = {limits->height, limits->step, limits->min_normal_y, limits->has_bounds};
    uint64_t bits[sizeof numbers / sizeof *numbers], stamp = slot->revision;
    memcpy(bits, numbers, sizeof bits);
    for (size_t i = 0; i < sizeof bits / sizeof *bits; i++)
        stamp = nav_hash(stamp, bits[i]);
    for (int stage = 0; stage < NAV_MESH_STAGES; stage++)
        stamp = nav_hash(stamp, (uintptr_t)nav_mesh_tile_at(survey->meshes[stage], slot->x, slot->z));
    return stamp;
}
