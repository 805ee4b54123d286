#include "check/probe.h"

#include "level/pick.h"

/* Surfaces nearer than this are one. */
#define SAME_HEIGHT 1e-6
/* How far the mesh may lie from the ground, away from steps. */
#define MESH_TOLERANCE 0.06

static gboolean find_surface(const NsLevel *level, NavVec3 point, double reach, NsPickFlags flags, NsHit *hit)
{
    NsRay down = {ns_vec3(point.x, point.y + SAME_HEIGHT, point.z), {0, -1, 0}};
    NsRay up = {point, {0, 1, 0}};
    gboolean below = ns_level_pick(level, down, reach + 2 * SAME_HEIGHT, flags | NS_PICK_FRONT_FACES, hit);
    return ns_level_pick(level, up, below ? hit->distance : reach + SAME_HEIGHT, flags | NS_PICK_BACK_FACES,
                         hit) ||
           below;
}

/* On stairs the mesh may lie up to a step from the tread, but mesh that belongs to a surface above, as on a
 * low block that stands on the floor, says nothing of this one. */
static gboolean mesh_covers(const NsLevel *level, NavVec3 surface, NavVec3 mesh)
{
    NsHit owner;
    return !find_surface(level, mesh, fabs(mesh.y - surface.y), NS_PICK_STATIC, &owner) ||
           owner.position.y <= surface.y + MESH_TOLERANCE;
}

NsProbe ns_probe(const NsLevel *level, guint agent_type, NavQuery *query, NavVec3 point)
{
    NsHit any, surface;
    if (!find_surface(level, point, NS_PROBE_REACH, NS_PICK_ANY, &any))
        return (NsProbe){.verdict = NS_PROBE_NO_SURFACE};
    if (!find_surface(level, point, any.distance + SAME_HEIGHT, NS_PICK_STATIC, &surface))
        return (NsProbe){NS_PROBE_NOT_STATIC, any.object, any.position.y, 0};

    NavSettings settings = ns_level_get_settings(level, agent_type);
    double reach = MIN(settings.step_height, settings.height) + MESH_TOLERANCE;
    NavPoint ground;
    if (nav_query_height(query, surface.position, reach, &ground) &&
        mesh_covers(level, surface.position, ground.position))
        return (NsProbe){NS_PROBE_WALKABLE, surface.object, ground.position.y, nav_query_area(query, ground)};
    return (NsProbe){NS_PROBE_LEFT_OUT, surface.object, surface.position.y, 0};
}
