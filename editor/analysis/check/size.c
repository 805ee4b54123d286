/* Guesses at a mesh's units and up axis. */
#include "analysis/check/report.h"

#include <glib/gi18n.h>

#include "model/pick.h"

/* In metres. A real landscape can be this wide, but is then made of triangles smaller than this. */
#define WIDE 250.0
#define COARSE 5.0
#define TINY 0.25
#define LEAST_LEVEL 2.0
#define GREATEST_LEVEL 2000.0
#define FLOOR_UPNESS 0.9

enum {
    SAMPLES = 2000
};

typedef struct Survey {
    double facing_y[2], facing_z[2]; /* twice the m² that face each way along those axes */
    guint coarse, counted;
} Survey;

static Survey survey(const NsObject *object)
{
    guint64 total = 0, seen = 0;
    for (guint i = 0; i < object->instance_count; i++)
        total += object->instances[i].geometry->triangle_count;
    /* A prime stride does not fall in step with the faces of repeated shapes. */
    guint64 stride = total > 101 * (guint64)SAMPLES ? 101 : 1;
    Survey found = {0};
    for (guint i = 0; i < object->instance_count; i++) {
        uint32_t count = object->instances[i].geometry->triangle_count;
        for (guint64 triangle = (stride - seen % stride) % stride; triangle < count; triangle += stride) {
            NavVec3 p[3];
            ns_instance_get_triangle(&object->instances[i], (uint32_t)triangle, p);
            NavVec3 normal = ns_triangle_cross(p[0], p[1], p[2]);
            double size = ns_vec3_length(normal);
            found.facing_y[normal.y < 0] += fabs(normal.y) > FLOOR_UPNESS * size ? size : 0;
            found.facing_z[normal.z < 0] += fabs(normal.z) > FLOOR_UPNESS * size ? size : 0;
            found.coarse += sqrt(size) > COARSE;
            found.counted++;
        }
        seen += count;
    }
    return found;
}

NsSizeCheck ns_check_size(const NsObject *object)
{
    static const NsUnitGuess too_large[] = {
        {N_("Centimetres"), 0.01}, {N_("Inches"), 0.0254}, {N_("Millimetres"), 0.001}};
    static const NsUnitGuess too_small[] = {{N_("100 Times Larger"), 100}, {N_("1,000 Times Larger"), 1000}};
    NsSizeCheck check = {0};
    if (!object->mesh || object->instance_count == 0 ||
        ns_mesh_file_get_model(object->mesh)->format != NS_FORMAT_MESHES)
        return check;
    NavVec3 size = ns_bounds_size(object->bounds);
    double extent = MAX(size.x, MAX(size.y, size.z));
    Survey found = survey(object);
    /* A level is flatter than it is wide, and has more floor or ceiling than wall of any one facing. */
    check.lies_on_side =
        MAX(found.facing_z[0], found.facing_z[1]) > 1.1 * MAX(found.facing_y[0], found.facing_y[1]) &&
        MIN(size.x, size.y) > 1.5 * size.z && 3 * size.y > size.x;

    gboolean is_large = extent > WIDE && 2 * found.coarse > found.counted;
    const NsUnitGuess *guesses = is_large ? too_large : too_small;
    gsize count = is_large ? G_N_ELEMENTS(too_large) : (extent < TINY) * G_N_ELEMENTS(too_small);
    for (gsize i = 0; i < count && check.unit_count < NS_MAX_UNIT_GUESSES; i++)
        if (extent * guesses[i].scale >= LEAST_LEVEL && extent * guesses[i].scale <= GREATEST_LEVEL)
            check.units[check.unit_count++] = guesses[i];
    return check;
}
