/* A sky box or a map's outer cube: a closed shell round the level, inside which nothing is walkable. */
#include "analysis/check/audit.h"

#include "analysis/check/probe.h"
#include "model/node-rules.h"

/* In m²: less floor than this is something buried, not a level. */
#define LEAST_AREA 10.0
/* Of the shell's height. The outside of its own roof, a dome's too, is above this. */
#define CONTENT_HEIGHT 0.75
#define FLOOR_UPNESS 0.7
/* In metres. */
#define ON_FLOOR 0.01

enum {
    SAMPLES = 32,
    MOST_WALKABLE_SAMPLES = 3,
    MOST_FACES_EACH = 20000,
    MOST_SUSPECTS = 3,
};

typedef struct Part {
    const NsObject *object;
    const NsInstance *instance;
} Part;

typedef struct Floor {
    NavVec3 middle;
    double area;
    const NsInstance *instance;
} Floor;

static double volume_of(const Part *part)
{
    NavVec3 size = ns_bounds_size(part->instance->bounds);
    return size.x * size.y * size.z;
}

static int compare_volumes(gconstpointer a, gconstpointer b)
{
    return (volume_of(a) < volume_of(b)) - (volume_of(a) > volume_of(b));
}

/* The underside of a floor that the shell stands on may lie below it. */
static gboolean contains(NavBounds outer, NavBounds inner)
{
    inner.min.y = inner.max.y + ON_FLOOR;
    NavBounds both = ns_bounds_union(outer, inner);
    return ns_vec3_equal(both.min, outer.min) && ns_vec3_equal(both.max, outer.max);
}

static void add_floors(GArray *floors, const NsInstance *instance, double ceiling)
{
    uint32_t count = instance->geometry->triangle_count, stride = count / MOST_FACES_EACH | 1;
    for (uint32_t triangle = 0; triangle < count; triangle += stride) {
        NavVec3 p[3];
        ns_instance_get_triangle(instance, triangle, p);
        NavVec3 normal = ns_triangle_cross(p[0], p[1], p[2]);
        Floor floor = {ns_triangle_get_middle(p), normal.y / 2 * stride, instance};
        if (normal.y > FLOOR_UPNESS * ns_vec3_length(normal) && floor.middle.y < ceiling)
            g_array_append_val(floors, floor);
    }
}

/* Floors wholly within a part's box, spread evenly by area. None unless that box holds most of the level. */
static GArray *sample_floors(const GArray *parts, NavBounds box, double *area)
{
    g_autoptr(GArray) floors = g_array_new(FALSE, FALSE, sizeof(Floor));
    double inside = 0, triangles_inside = 0, triangles = 0;
    for (guint i = 0; i < parts->len; i++) {
        const NsInstance *instance = g_array_index(parts, Part, i).instance;
        triangles += instance->geometry->triangle_count;
        inside += contains(box, instance->bounds);
        triangles_inside += contains(box, instance->bounds) * (double)instance->geometry->triangle_count;
    }
    for (guint i = 0; i < parts->len && (2 * inside >= parts->len || 2 * triangles_inside >= triangles); i++)
        if (contains(box, g_array_index(parts, Part, i).instance->bounds))
            add_floors(floors, g_array_index(parts, Part, i).instance,
                       box.min.y + CONTENT_HEIGHT * (box.max.y - box.min.y));
    *area = 0;
    for (guint i = 0; i < floors->len; i++)
        *area += g_array_index(floors, Floor, i).area;
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(Floor));
    double passed = 0;
    for (guint i = 0; i < floors->len && *area >= LEAST_AREA; i++)
        for (passed += g_array_index(floors, Floor, i).area; (samples->len + 0.5) * *area < passed * SAMPLES;)
            g_array_append_val(samples, g_array_index(floors, Floor, i));
    return samples;
}

/* This spares most levels the survey. */
static gboolean is_mostly_bare(const NsGround *ground, const GArray *samples, const NavSettings *agent)
{
    guint walkable = 0;
    NavPoint point;
    for (guint i = 0; i < samples->len; i++)
        walkable += nav_query_nearest(ground->baked_query, g_array_index(samples, Floor, i).middle,
                                      agent->radius, &point);
    return samples->len > 0 && walkable <= MOST_WALKABLE_SAMPLES;
}

static gboolean is_all_solid(const NsInstance *instance)
{
    const NavGeometry *geometry = ns_geometry_get_for_bake(instance->geometry, NULL);
    for (uint32_t i = 0; i < instance->geometry->triangle_count; i++)
        if (!geometry || !nav_geometry_bounds_solid(geometry, i))
            return FALSE;
    return TRUE;
}

/* A part that is only the shell is left out. One that holds some of the level too is made hollow. */
static void add(NsAudit *audit, Part shell, double area, gboolean holds_floor)
{
    const NsObject *object = shell.object;
    const char *node = object->mesh && object->instance_count > 1
                           ? ns_mesh_file_get_node_path(object->mesh, shell.instance->node)
                           : NULL;
    g_autofree char *subject = node ? g_strdup_printf(_("Its part “%s”"), node) : g_strdup(_("It"));
    NsProblem *problem = ns_audit_add(
        audit, NS_PROBLEM_ENCLOSING_SHELL, object, audit->agent_type,
        ns_bounds_center(shell.instance->bounds),
        _("%s is a closed shell round the level, and about %s m² of floor inside it gets no navmesh"),
        subject, ns_number_format_rounded(area, 0).text);
    problem->bounds = shell.instance->bounds;
    const NsProperty *property =
        !holds_floor && is_all_solid(shell.instance) ? &ns_property_static : &ns_property_solid;
    NsObject *edited = ns_object_copy(object);
    if (node)
        ns_object_set_rule(edited, NS_RULE_NODE, node, property, FALSE);
    else
        ns_object_set_property(edited, property, 0, FALSE);
    ns_audit_offer_edit(audit, problem, _("Bake the Inside"), edited);
}

static gboolean judge(NsAudit *audit, const GArray *parts, Part shell)
{
    NavSettings agent = ns_level_get_settings(audit->level, audit->agent_type);
    double area;
    g_autoptr(GArray) samples = sample_floors(parts, shell.instance->bounds, &area);
    ns_audit_get_ground(audit, audit->agent_type);
    if (ns_audit_is_over(audit) || !is_mostly_bare(&audit->grounds[audit->agent_type], samples, &agent))
        return FALSE;
    guint enclosed = 0;
    gboolean holds_floor = FALSE;
    for (guint i = 0; i < samples->len; i++) {
        const Floor *floor = &g_array_index(samples, Floor, i);
        g_autoptr(NsProbe) probe = ns_audit_probe(audit, audit->agent_type, floor->middle);
        holds_floor |= floor->instance == shell.instance;
        enclosed += probe && probe->finding.reason == NAV_REASON_INSIDE_SOLID &&
                    probe->finding.value >= agent.height && probe->culprit.object &&
                    probe->culprit.object->id == shell.object->id &&
                    (probe->culprit.node == NS_MODEL_NONE || probe->culprit.node == shell.instance->node);
    }
    if (2 * enclosed >= samples->len)
        add(audit, shell, area * enclosed / samples->len, holds_floor);
    return 2 * enclosed >= samples->len;
}

void ns_find_enclosing_shells(NsAudit *audit)
{
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Part));
    ns_foreach_object (object, audit->level)
        for (guint i = 0; i < object->instance_count; i++)
            if (object->instances[i].is_static)
                g_array_append_vals(parts, &(Part){object, &object->instances[i]}, 1);
    g_array_sort(parts, compare_volumes);
    for (guint i = 0; i < MIN(parts->len, MOST_SUSPECTS); i++)
        if (judge(audit, parts, g_array_index(parts, Part, i)))
            return;
}
