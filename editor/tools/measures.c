/* The numbers that are shown on an object. */
#include <glib/gi18n.h>

#include "base/number.h"
#include "model/opening.h"
#include "model/shape.h"
#include "model/stairs.h"
#include "tools/tool.h"

/* The bake's own allowances, so that a value at a limit is not marked. */
#define SLOPE_GRACE 0.02
#define HEIGHT_GRACE 0.002
/* In metres: what railings, or the straight sides of a spiral's treads, can take from a flight's width. */
#define STAIR_MARGIN 0.1

char *ns_format_metres(double metres)
{
    return g_strdup_printf(_("%s m"), ns_number_format_rounded(metres, 3).text);
}

/* Of a ramp's own slope or a flight's rise, however the object is turned. */
static double slope_of(const NsObject *object)
{
    NsTransform frame = ns_object_get_frame(object);
    NavVec3 normal =
        ns_transform_direction(&frame, ns_vec3_normalize(ns_vec3(-object->size.y, object->size.x, 0)));
    return ns_degrees(atan2(hypot(normal.x, normal.z), normal.y));
}

static char *describe_door(NavVec3 door, const NavSettings *agent, gboolean *is_passable)
{
    gboolean is_low = door.y < nav_settings_least_height(agent) - HEIGHT_GRACE;
    *is_passable = !is_low && door.x >= ns_opening_needed_width(agent) - 1e-9;
    g_autofree char *size = g_strdup_printf(_("Doorway %s × %s m"), ns_number_format_rounded(door.x, 2).text,
                                            ns_number_format_rounded(door.y, 2).text);
    if (*is_passable)
        return g_steal_pointer(&size);
    return g_strdup_printf(is_low ? _("%s: too low, needs %s m") : _("%s: too narrow, needs %s m"), size,
                           ns_number_format_rounded(
                               is_low ? nav_settings_least_height(agent) : ns_opening_needed_width(agent), 2)
                               .text);
}

static char *describe_stairs(NsStairMeasures stairs, const NavSettings *agent, gboolean *is_passable)
{
    NsNumberText riser = ns_number_format_rounded(stairs.riser, 3);
    *is_passable = FALSE;
    if (stairs.riser > MIN(agent->step_height, nav_settings_least_height(agent)) + HEIGHT_GRACE)
        return g_strdup_printf(_("%s m risers: too high, Step Height is %s m"), riser.text,
                               ns_number_format_rounded(agent->step_height, 3).text);
    double safe_width = ns_opening_needed_width(agent) + STAIR_MARGIN;
    if (stairs.width < safe_width - 1e-9)
        return g_strdup_printf(_("%s m wide: may be too narrow, allow %s m"),
                               ns_number_format_rounded(stairs.width, 2).text,
                               ns_number_format_rounded(safe_width, 2).text);
    *is_passable = stairs.tread >= 0.1;
    return g_strdup_printf(*is_passable ? _("%s m risers")
                                        : _("%s m risers: treads under 0.1 m may be too shallow to climb"),
                           riser.text);
}

char *ns_object_describe_passage(const NsObject *object, const NavSettings *agent, gboolean *is_passable)
{
    if (ns_object_is_markup(object))
        return NULL;
    if (object->shape == NS_SHAPE_RAMP) {
        NsNumberText slope = ns_number_format_rounded(slope_of(object), 1);
        *is_passable = slope_of(object) <= agent->max_slope + SLOPE_GRACE;
        return *is_passable ? g_strdup_printf(_("%s° slope"), slope.text)
                            : g_strdup_printf(_("%s° slope: too steep, Max Slope is %s°"), slope.text,
                                              ns_number_format_rounded(agent->max_slope, 1).text);
    }
    guint steps = ns_object_get_step_count(object);
    if (object->shape == NS_SHAPE_STAIRS)
        return describe_stairs(
            (NsStairMeasures){steps, INFINITY, object->size.y / steps, object->size.x / steps}, agent,
            is_passable);
    if (ns_shape_is_winding(object->shape))
        return describe_stairs(ns_stairs_measure(object), agent, is_passable);
    if (object->shape == NS_SHAPE_OPENING && object->opening_style == NS_OPENING_DOOR)
        return describe_door(object->size, agent, is_passable);
    return object->shape == NS_SHAPE_DOORWAY
               ? describe_door(ns_bounds_size(ns_doorway_get_opening(object)), agent, is_passable)
               : NULL;
}

NavSettings ns_toolbox_agent(NsToolbox *box)
{
    const NsLevel *level = ns_toolbox_level(box);
    return ns_level_get_settings(level, MIN(box->agent_type, ns_level_get_agent_type_count(level) - 1));
}

void ns_draw_passage(NsToolbox *box, NsCanvas *canvas, const NsObject *object)
{
    NavSettings agent = ns_toolbox_agent(box);
    gboolean is_passable = TRUE;
    g_autofree char *text = ns_object_describe_passage(object, &agent, &is_passable);
    if (!text)
        return;
    /* Over the whole object on screen, where it hides no handle. */
    NavVec3 up = ns_camera_get_up(canvas->camera);
    NsTransform frame = ns_object_get_frame(object);
    double rise = 0;
    for (int i = 0; i < 3; i++)
        rise += fabs(ns_vec3_dot(ns_transform_axis(&frame, i), up)) * ns_vec3_axis(object->size, i) / 2;
    canvas->label(canvas, ns_vec3_add_scaled(object->position, up, rise), text,
                  is_passable ? NS_INK_GUIDE : NS_INK_WARNING);
}

void ns_draw_dimensions(NsCanvas *canvas, const NsObject *object)
{
    NsTransform frame = ns_object_get_frame(object);
    NavBounds box = ns_object_get_local_bounds(object);
    NavVec3 to_eye = ns_vec3_sub(ns_camera_get_eye(canvas->camera), object->position);
    /* The two near edges of the foot, and an upright at the end of one of them. */
    guint near = (ns_vec3_dot(to_eye, ns_transform_axis(&frame, 0)) > 0) |
                 (ns_vec3_dot(to_eye, ns_transform_axis(&frame, 2)) > 0) << 2;
    for (int axis = 0; axis < 3; axis++) {
        guint start = axis == 1 ? near ^ 1 : near;
        NavVec3 from = ns_transform_point(&frame, ns_bounds_corner(box, start));
        NavVec3 to = ns_transform_point(&frame, ns_bounds_corner(box, start ^ 1U << axis));
        g_autofree char *text = ns_format_metres(ns_vec3_axis(object->size, axis));
        canvas->line(canvas, from, to, NS_INK_X + axis, 2.5);
        canvas->label(canvas, ns_vec3_lerp(from, to, axis == 1 ? 1 : 0.5), text, NS_INK_X + axis);
    }
}
