/* Faces of imported meshes that would be floors, if they did not face downward. Most that face down are
 * ceilings and undersides, so each is judged by what is above, below and beside it. */
#include "analysis/check/audit.h"

#include "model/pick.h"

/* In metres: faces nearer than this are at one height. */
#define SKIN 0.02
/* In m²: the area that one sample stands for at the finest, and the least that is worth a warning. */
#define SAMPLE_AREA 0.5
#define LEAST_AREA 4.0

/* These bound the time that a level of any size takes. */
enum {
    MOST_FACES = 300000,
    MOST_SAMPLES = 4000,
    MOST_LAYERS = 8,
    LEAST_FACES_EACH = 16,
};

typedef struct Face {
    const NsObject *object;
    const NsInstance *instance;
    uint32_t triangle;
    double area; /* in plan, with that of the faces that were skipped for it */
} Face;

typedef struct Finder {
    const NsLevel *level;
    NavSettings agent;
    GArray *faces;
    guint instance_count;
    double total_area;
} Finder;

static void gather(Finder *finder, const NsObject *object)
{
    double least_upness = cos(ns_radians(finder->agent.max_slope));
    for (guint i = 0; object->mesh && i < object->instance_count; i++) {
        const NsInstance *instance = &object->instances[i];
        if (!instance->is_static || instance->surface.area == NAV_AREA_NOT_WALKABLE)
            continue;
        uint32_t count = instance->geometry->triangle_count;
        uint32_t stride = count / MAX(MOST_FACES / MAX(finder->instance_count, 1), LEAST_FACES_EACH) | 1;
        for (uint32_t triangle = 0; triangle < count; triangle += stride) {
            NavVec3 p[3];
            ns_instance_get_triangle(instance, triangle, p);
            NavVec3 normal = ns_triangle_cross(p[0], p[1], p[2]);
            if (normal.y >= 0 || -normal.y < least_upness * ns_vec3_length(normal))
                continue;
            Face face = {object, instance, triangle, -normal.y / 2 * stride};
            g_array_append_val(finder->faces, face);
            finder->total_area += face.area;
        }
    }
}

/* To the first face that looks up, or down, on a vertical ray that starts `lift` above the point. */
static double distance_to(const Finder *finder, NavVec3 point, double lift, double way, gboolean looks_up)
{
    NsRay ray = {ns_vec3(point.x, point.y + lift, point.z), {0, way, 0}};
    NsPickFlags side = looks_up == (way < 0) ? NS_PICK_FRONT_FACES : NS_PICK_BACK_FACES;
    NsHit hit;
    return ns_level_pick(finder->level, ray, INFINITY, NS_PICK_STATIC | side, &hit)
               ? hit.distance + lift * way
               : INFINITY;
}

/* Whether a floor carries on in its plane from one of its edges. */
static gboolean is_level_with_floor(const Finder *finder, const NavVec3 corners[3], NavVec3 middle)
{
    for (int k = 0; k < 3; k++) {
        NavVec3 edge = ns_vec3_lerp(corners[k], corners[(k + 1) % 3], 0.5);
        NavVec3 beyond = ns_vec3_add_scaled(edge, ns_vec3_normalize(ns_vec3_sub(edge, middle)), 5 * SKIN);
        if (distance_to(finder, beyond, SKIN, -1, TRUE) < SKIN)
            return TRUE;
    }
    return FALSE;
}

/* Above it is a top that has no underside of its own. Solids may overlap, so they are paired in order. */
static gboolean is_underside(const Finder *finder, NavVec3 point)
{
    double top = -2 * SKIN, bottom = 0;
    for (int layer = 0; layer < MOST_LAYERS; layer++) {
        top = distance_to(finder, point, top + SKIN, 1, TRUE);
        if (!isfinite(top))
            return FALSE;
        bottom = distance_to(finder, point, bottom + SKIN, 1, FALSE);
        if (top + SKIN < bottom)
            break;
    }
    return TRUE;
}

static gboolean is_flipped_floor(const Finder *finder, const NavVec3 corners[3], NavVec3 middle)
{
    if (is_underside(finder, middle) || distance_to(finder, middle, SKIN, 1, FALSE) < finder->agent.height)
        return FALSE;
    return !isfinite(distance_to(finder, middle, -SKIN, -1, TRUE)) ||
           is_level_with_floor(finder, corners, middle);
}

typedef struct Finding {
    const NsObject *object;
    double area, largest;
    NavVec3 place;
    GArray *borders;
} Finding;

static void note(Finding *finding, const NavVec3 corners[3], NavVec3 middle, double area)
{
    finding->area += area;
    if (area > finding->largest) {
        finding->largest = area;
        finding->place = middle;
    }
    for (int k = 0; k < 6; k++)
        g_array_append_val(finding->borders, corners[(k + 1) / 2 % 3]);
}

static void report(NsAudit *audit, Finding *finding)
{
    if (finding->area >= LEAST_AREA) {
        NsProblem *problem = ns_audit_add(
            audit, NS_PROBLEM_FLOOR_FACES_DOWN, finding->object, audit->agent_type, finding->place,
            _("About %s m² of floor faces downward, and gets no navmesh; flip those faces in the file"),
            ns_number_format_rounded(finding->area, 0).text);
        g_array_append_vals(problem->borders, finding->borders->data, finding->borders->len);
        ns_problem_frame(problem, problem->borders);
    }
    *finding = (Finding){.borders = g_array_set_size(finding->borders, 0)};
}

void ns_find_flipped_floors(NsAudit *audit)
{
    g_autoptr(GArray) faces = g_array_new(FALSE, FALSE, sizeof(Face));
    g_autoptr(GArray) borders = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    Finder finder = {audit->level, ns_level_get_settings(audit->level, audit->agent_type), .faces = faces};
    ns_foreach_object (object, audit->level)
        finder.instance_count += object->mesh ? object->instance_count : 0;
    ns_foreach_object (object, audit->level)
        gather(&finder, object);
    double step = MAX(SAMPLE_AREA, finder.total_area / MOST_SAMPLES), owed = 0;
    Finding finding = {.borders = borders};
    for (guint i = 0; i < faces->len && !ns_audit_is_over(audit); i++) {
        const Face *face = &g_array_index(faces, Face, i);
        if (face->object != finding.object)
            report(audit, &finding);
        finding.object = face->object;
        owed += face->area;
        if (owed < step)
            continue;
        NavVec3 p[3];
        ns_instance_get_triangle(face->instance, face->triangle, p);
        NavVec3 middle = ns_triangle_get_middle(p);
        if (is_flipped_floor(&finder, p, middle))
            note(&finding, p, middle, MAX(face->area, step));
        owed = fmod(owed, step);
    }
    report(audit, &finding);
}
