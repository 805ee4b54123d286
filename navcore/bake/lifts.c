/* The baker's lifts, kept in order of id. */
#include "bake/lifts.h"

#include "base/error.h"
#include "base/sort.h"

#include <string.h>

/* Where the lift with this id is, or would go. */
static size_t seek_lift(const NavBaker *baker, uint64_t id)
{
    size_t i;
    NAV_LOWER_BOUND(i, baker->lifts.count, baker->lifts.items[i].lift.id < id);
    return i;
}

/* Its object may have passed to another lift, whose shaft is then placed again. */
static void release_lift(NavBaker *baker, const NavBakerLift *old, bool keeps_object)
{
    nav_pool_release(&baker->pool, (NavVec3 *)old->lift.stops);
    if (keeps_object)
        return;
    nav_baker_remove_object(baker, old->object);
    for (size_t i = 0; i < baker->lifts.count; i++)
        if (baker->lifts.items[i].object == old->object)
            baker->lifts.items[i].height = 0;
}

static bool have_same_shaft(const NavLift *a, const NavLift *b)
{
    bool is_same =
        a->stop_count == b->stop_count && a->yaw == b->yaw && nav_distance_squared(a->extent, b->extent) == 0;
    for (size_t i = 0; is_same && i < a->stop_count; i++)
        is_same = nav_distance_squared(a->stops[i], b->stops[i]) == 0;
    return is_same;
}

NavStatus nav_baker_set_lift(NavBaker *baker, const NavLift *lift, uint64_t object, NavError *error)
{
    NavStatus status = nav_lift_check(lift, error);
    if (status != NAV_OK)
        return status;
    NavBakerLift new = {nav_lift_defaults(), .object = object};
    nav_read_sized(&new.lift, sizeof new.lift, lift);
    if (!nav_reserve_more(&baker->pool, &baker->lifts, 1))
        return nav_fail_memory(error);
    new.lift.stops = nav_pool_copy(&baker->pool, new.lift.stops, new.lift.stop_count, sizeof(NavVec3));
    if (!new.lift.stops)
        return nav_fail_memory(error);
    size_t index = seek_lift(baker, new.lift.id);
    NavBakerLift *entry = &baker->lifts.items[index];
    if (index < baker->lifts.count && entry->lift.id == new.lift.id) {
        if (entry->object == object && have_same_shaft(&entry->lift, &new.lift)) {
            new.height = entry->height;
            new.step = entry->step;
        }
        release_lift(baker, entry, entry->object == object);
    } else {
        memmove(entry + 1, entry, (baker->lifts.count++ - index) * sizeof *entry);
    }
    *entry = new;
    return NAV_OK;
}

void nav_baker_remove_lift(NavBaker *baker, uint64_t id)
{
    size_t index = seek_lift(baker, id);
    if (index == baker->lifts.count || baker->lifts.items[index].lift.id != id)
        return;
    NavBakerLift *entry = &baker->lifts.items[index];
    release_lift(baker, entry, false);
    memmove(entry, entry + 1, (--baker->lifts.count - index) * sizeof *entry);
}

static NavStatus place_shaft(NavBaker *baker, const NavBakerLift *entry, const NavSettings *settings,
                             NavError *error)
{
    NavObject shaft = nav_object_defaults();
    NavStatus status =
        nav_lift_make_shaft(&entry->lift, settings, &baker->pool.allocator, &shaft.geometry, error);
    if (status != NAV_OK)
        return status;
    shaft.transform[0][3] = entry->lift.stops[0].x;
    shaft.transform[1][3] = entry->lift.stops[0].y;
    shaft.transform[2][3] = entry->lift.stops[0].z;
    shaft.role = NAV_ROLE_VOLUME;
    shaft.area = NAV_AREA_NOT_WALKABLE;
    status = nav_baker_set_object(baker, entry->object, &shaft, error);
    nav_geometry_unref(shaft.geometry);
    return status;
}

NavStatus nav_baker_place_shafts(NavBaker *baker, const NavSettings *resolved, NavError *error)
{
    for (size_t i = 0; i < baker->lifts.count; i++) {
        NavBakerLift *entry = &baker->lifts.items[i];
        if (entry->height == resolved->height && entry->step == resolved->step_height)
            continue;
        NavStatus status = place_shaft(baker, entry, resolved, error);
        if (status != NAV_OK)
            return status;
        entry->height = resolved->height;
        entry->step = resolved->step_height;
    }
    return NAV_OK;
}

bool nav_baker_attach_lifts(const NavBaker *baker, NavMesh *mesh)
{
    for (size_t i = 0; i < baker->lifts.count; i++) {
        const NavLift *lift = &baker->lifts.items[i].lift;
        NavLiftStop *stops = nav_mesh_add_lift(mesh, lift);
        if (!stops)
            return false;
        for (size_t stop = 0; stop < lift->stop_count; stop++)
            nav_lift_survey_stop(mesh, lift, stop, &stops[stop]);
    }
    return true;
}
