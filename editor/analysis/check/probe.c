#include "analysis/check/probe.h"

#include "base/error.h"
#include "model/kinds/obstacle.h"
#include "nav/doors.h"
#include "nav/markup.h"

#include <glib/gi18n.h>

/* Surfaces nearer than this are one. */
#define SAME_HEIGHT 1e-6
/* The id of no baked object. */
#define PICKED_FACE UINT64_MAX

static NsProbePart part_of(const NsObject *object, guint instance)
{
    return (NsProbePart){object,
                         object->instance_count > 1 ? object->instances[instance].node : NS_MODEL_NONE};
}

static NsProbePart find_part(NsSurveyor *surveyor, uint64_t id)
{
    guint instance;
    const NsObject *object = ns_level_find_baked_object(surveyor->level, id, &instance);
    return part_of(object, instance);
}

static NsProbe *new_probe(NsSurveyor *surveyor, guint reason, NavVec3 point, const NsHit *hit)
{
    NsProbe *probe = g_new(NsProbe, 1);
    NsProbePart part = hit ? part_of(hit->object, hit->instance) : (NsProbePart){NULL, NS_MODEL_NONE};
    *probe = (NsProbe){ns_level_ref(surveyor->level),
                       surveyor->settings,
                       {.size = sizeof(NavFinding), .reason = reason, .position = point, .place = point},
                       part,
                       part};
    return probe;
}

void ns_probe_free(NsProbe *probe)
{
    ns_level_unref(probe->level);
    g_free(probe);
}

/* An obstacle comes before a small or an unanchored island, though the bake removes those first. */
static void blame_obstacle(NsSurveyor *surveyor, NsProbe *probe)
{
    NavVec3 point = probe->finding.position;
    double nearest = INFINITY, margin = 2 * probe->settings.radius;
    NavBounds round = {{point.x - margin, -INFINITY, point.z - margin},
                       {point.x + margin, INFINITY, point.z + margin}};
    ns_foreach_markup (object, probe->level, &ns_kind_obstacle) {
        NavObstacle obstacle = ns_object_to_obstacle(object);
        double distance = ns_vec3_distance(object->position, point);
        if (ns_as_obstacle(object)->carves && distance < nearest &&
            ns_bounds_overlap(object->bounds, round) &&
            nav_survey_is_under_obstacle(surveyor->survey, point, &obstacle)) {
            nearest = distance;
            probe->finding.reason = NAV_REASON_CARVED;
            probe->culprit = (NsProbePart){object, NS_MODEL_NONE};
        }
    }
}

NsProbe *ns_probe_face(NsSurveyor *surveyor, const NsHit *hit, GError **error)
{
    g_autoptr(NsProbe) probe = new_probe(surveyor, NAV_REASON_NOT_STATIC, hit->position, hit);
    if (!hit->object->instances[hit->instance].is_static)
        return g_steal_pointer(&probe);
    NavFinding *finding = &probe->finding;
    NavError cause;
    if (nav_survey_face(surveyor->survey, hit->position, hit->normal, PICKED_FACE, finding, &cause) !=
        NAV_OK) {
        ns_error_from_nav(error, &cause);
        return NULL;
    }
    if (finding->surface == PICKED_FACE)
        return g_steal_pointer(&probe);
    probe->surface = find_part(surveyor, finding->surface);
    probe->culprit = find_part(surveyor, finding->culprit);
    if (finding->reason == NAV_REASON_CARVED)
        probe->culprit = (NsProbePart){NULL, NS_MODEL_NONE};
    if (finding->reason >= NAV_REASON_CARVED)
        blame_obstacle(surveyor, probe);
    return g_steal_pointer(&probe);
}

/* The nearest face on a vertical line that faces up, or down for a `facing` of -1. */
static gboolean find_surface(const NsLevel *level, NavVec3 point, double reach, double facing,
                             NsPickFlags flags, NsHit *hit)
{
    NsRay toward = {ns_vec3(point.x, point.y + facing * SAME_HEIGHT, point.z), {0, -facing, 0}};
    NsRay away = {point, {0, facing, 0}};
    gboolean is_found =
        ns_level_pick(level, toward, reach + 2 * SAME_HEIGHT, flags | NS_PICK_FRONT_FACES, hit);
    return ns_level_pick(level, away, is_found ? hit->distance : reach + SAME_HEIGHT,
                         flags | NS_PICK_BACK_FACES, hit) ||
           is_found;
}

NsProbe *ns_probe(NsSurveyor *surveyor, NavVec3 point, GError **error)
{
    const NsLevel *level = surveyor->level;
    NsHit hit, baked;
    if (!find_surface(level, point, NS_PROBE_REACH, 1, NS_PICK_ANY, &hit))
        return new_probe(surveyor, NAV_REASON_NO_SURFACE, point,
                         find_surface(level, point, NS_PROBE_REACH, -1, NS_PICK_ANY, &hit) ? &hit : NULL);
    gboolean is_baked = find_surface(level, point, hit.distance + SAME_HEIGHT, 1, NS_PICK_STATIC, &baked);
    return ns_probe_face(surveyor, is_baked ? &baked : &hit, error);
}

static char *explain_end(const NsLevel *level, NavQuery *query, NavMesh *mesh, const NavFilter *filter,
                         NavVec3 end, const char *summary)
{
    NavSettings settings = nav_settings_defaults();
    nav_mesh_get_settings(mesh, &settings);
    NavPoint nearest;
    gboolean is_snapped = nav_query_snap(query, end, NS_SNAP_DISTANCE, &nearest);
    if (is_snapped && ns_vec3_distance(end, nearest.position) <= 2 * settings.radius)
        return NULL;
    g_autoptr(NsSurveyor) surveyor = ns_surveyor_new();
    g_autoptr(NsProbe) probe =
        ns_surveyor_set(surveyor, level, mesh, NULL) ? ns_probe(surveyor, end, NULL) : NULL;
    /* From an island that was removed, an end snaps to ground that the designer did not mean. */
    if (is_snapped && !(probe && probe->finding.reason == NAV_REASON_SMALL_REGION))
        return NULL;
    if (!probe)
        return g_strdup(summary);
    g_autofree char *cause = probe->finding.reason != NAV_REASON_NONE ? ns_probe_describe(probe)
                             : filter->avoided >> probe->finding.area & 1
                                 ? g_strdup(_("The path avoids its area"))
                                 : g_strdup(_("It is more than a step under the floor"));
    return g_strdup_printf("%s. %s", summary, cause);
}

char *ns_explain_path_ends(const NsLevel *level, NavMesh *mesh, const NavFilter *filter, NavVec3 from,
                           NavVec3 to)
{
    g_autoptr(NavQuery) query = ns_query_new(mesh, filter);
    ns_query_unlock_doors(query, mesh);
    char *text = explain_end(level, query, mesh, filter, from, _("The start is off the navmesh"));
    return text ? text : explain_end(level, query, mesh, filter, to, _("The goal is off the navmesh"));
}
