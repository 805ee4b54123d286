/* Writes and reads a mesh's lifts. Their links are not stored, but made from the landings, as after a bake.
 */
#include "asset/reader.h"

#include "asset/writer.h"
#include "base/limits.h"
#include "mesh/lifts.h"

#define FIELD(field, kind)                                                                                   \
    {                                                                                                        \
        .key = #field, .offset = offsetof(NavLift, field), .size = sizeof((NavLift *)NULL)->field,           \
        .type = NAV_FIELD_##kind                                                                             \
    }

static const NavField fields[] = {
    FIELD(id, ID),       FIELD(extent, POINT), FIELD(yaw, NUMBER),  FIELD(speed, NUMBER),
    FIELD(wait, NUMBER), FIELD(area, WHOLE),   FIELD(flags, WHOLE), {0},
};
_Static_assert(offsetof(NavLift, flags) + NAV_WORD == sizeof(NavLift), "NavLift needs another row");

static void put_lift(NavWriter *writer, const NavMeshLift *lift)
{
    size_t record = nav_begin_field(writer, "lift");
    nav_put_struct(writer, fields, &lift->lift);
    for (size_t i = 0; i < lift->lift.stop_count; i++) {
        const NavLiftStop *stop = &lift->stops[i];
        size_t start = nav_begin_field(writer, "stop");
        nav_put_array(writer, "position", &lift->lift.stops[i], sizeof(NavVec3), sizeof(double));
        nav_put_array(writer, "landings", stop->landings, stop->landing_count * sizeof(NavVec3),
                      sizeof(double));
        nav_put_array(writer, "blocked", &stop->is_blocked, NAV_WORD, NAV_WORD);
        nav_end_field(writer, start);
    }
    nav_end_field(writer, record);
}

void nav_put_lifts(NavWriter *writer, const NavMesh *mesh)
{
    for (size_t i = 0; i < mesh->links.lifts.count; i++)
        put_lift(writer, &mesh->links.lifts.items[i]);
}

static void read_stop(NavReader *reader, NavBytes record, NavLiftStop *stop)
{
    NavBytes landings = nav_find_field(reader, record, "landings");
    if (landings.size > sizeof stop->landings) {
        nav_reader_refuse(reader, "a lift's stop has more landings than the limit");
        return;
    }
    stop->landing_count = (uint32_t)(landings.size / sizeof(NavVec3));
    nav_read_array(reader, landings, stop->landings, stop->landing_count * sizeof(NavVec3), sizeof(double));
    nav_read_array(reader, nav_find_field(reader, record, "blocked"), &stop->is_blocked, NAV_WORD, NAV_WORD);
    for (uint32_t i = 0; i < stop->landing_count; i++)
        if (!nav_is_in_world(stop->landings[i]))
            nav_reader_refuse(reader, "a lift's landing is too far from the origin");
}

static void read_lift(NavReader *reader, NavBytes record, NavMesh *mesh)
{
    NavVec3 points[NAV_MAX_LIFT_STOPS] = {{0}};
    NavLift lift = nav_lift_defaults();
    nav_read_struct(reader, record, fields, &lift);
    lift.stops = points;
    for (NavBytes rest = record, stop; nav_next_field(reader, &rest, "stop", &stop); lift.stop_count++)
        if (lift.stop_count < NAV_MAX_LIFT_STOPS)
            nav_read_array(reader, nav_find_field(reader, stop, "position"), &points[lift.stop_count],
                           sizeof(NavVec3), sizeof(double));
    nav_reader_accept(reader, nav_lift_check(&lift, &reader->fault));
    size_t count = nav_mesh_lift_count(mesh);
    if (count > 0 && nav_mesh_lift(mesh, count - 1)->id >= lift.id)
        nav_reader_refuse(reader, "the lifts are out of order");
    NavLiftStop *stops = reader->status == NAV_OK ? nav_mesh_add_lift(mesh, &lift) : NULL;
    if (!nav_reader_has_memory(reader, stops != NULL) || !stops)
        return;
    for (NavBytes stop; nav_next_field(reader, &record, "stop", &stop); stops++) {
        read_stop(reader, stop, stops);
        if (stops->landing_count > 0 && nav_lift_capacity(&lift, mesh->settings.radius) == 0)
            nav_reader_refuse(reader, "a lift that is too small has a landing");
    }
}

void nav_read_lifts(NavReader *reader, NavBytes record, NavMesh *mesh)
{
    for (NavBytes lift; nav_next_field(reader, &record, "lift", &lift);)
        read_lift(reader, lift, mesh);
}
