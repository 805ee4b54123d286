#include "level/property.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "level/points.h"

#define SHAPE(name) (1u << NS_SHAPE_##name)
#define KIND(name) (1u << NS_KIND_##name)
#define PLACED (~(SHAPE(GROUP) | SHAPE(LINE)))
#define TURNED (PLACED & ~SHAPE(POINT))
#define PRIMITIVE (TURNED & ~SHAPE(MESH))
#define GROUND .kinds = KIND(OBJECT), .shapes = TURNED & ~(SHAPE(CUT) | SHAPE(LADDER)), .per_node = TRUE
#define LINK_LIMIT                                                                                           \
    GROUND, .initial = NS_UNSET, .max = 100, .unset_label = N_("Agent’s"),                                   \
            .description = N_("For links that start here. Leave it empty for the agent type’s")
#define LINK_END                                                                                             \
    .kinds = KIND(LINK), .min = -LARGEST, .max = LARGEST, .always_saved = TRUE, .is_required = TRUE
#define FIELD(kind_name, field) .kind = NS_PROPERTY_KIND_##kind_name, .offset = offsetof(NsObject, field)

/* Far beyond what can be baked, yet small enough that no product of two overflows. */
#define LARGEST 1e9

G_STATIC_ASSERT(sizeof(NsUpAxis) == sizeof(guint) && sizeof(gboolean) == sizeof(guint));

static const char *const up_axes[] = {"auto", "y", "z", NULL};
static const char *const up_axis_labels[] = {N_("As the File Says"), N_("Y"), N_("Z"), NULL};

static const char *const motions[] = {"auto", "climb", "jump", "walk", "teleport", NULL};
static const char *const motion_labels[] = {N_("Climb or Jump"), N_("Climb"),    N_("Jump"),
                                            N_("Walk"),          N_("Teleport"), NULL};
/* In the order of NavRouteMode. */
static const char *const modes[] = {"loop", "once", "ping_pong", "random", NULL};
static const char *const mode_labels[] = {N_("Loop"), N_("Once"), N_("Ping-Pong"), N_("Random"), NULL};

static const NsPropertyInfo properties[NS_PROPERTY_COUNT] = {
    [NS_PROPERTY_SHAPE] = {"shape", N_("Shape"), NULL, FIELD(SHAPE, shape), .kinds = KIND(OBSTACLE),
                           .max = NS_SHAPE_COUNT - 1},
    [NS_PROPERTY_START] = {"start", N_("Start"), "m", FIELD(VECTOR, link.start), LINK_END},
    [NS_PROPERTY_END] = {"end", N_("End"), "m", FIELD(VECTOR, link.end), LINK_END},
    [NS_PROPERTY_POSITION] = {"position", N_("Position"), "m", FIELD(VECTOR, position), .shapes = PLACED,
                              .min = -LARGEST, .max = LARGEST, .always_saved = TRUE},
    [NS_PROPERTY_ROTATION] = {"rotation", N_("Rotation"), "°", FIELD(VECTOR, rotation), .shapes = TURNED,
                              .min = -LARGEST, .max = LARGEST},
    [NS_PROPERTY_SIZE] = {"size", N_("Size"), "m", FIELD(VECTOR, size), .shapes = PRIMITIVE, .initial = 1,
                          .max = LARGEST, .nonzero = TRUE, .always_saved = TRUE},
    [NS_PROPERTY_SCALE] = {"scale", N_("Scale"), NULL, FIELD(VECTOR, scale), .shapes = SHAPE(MESH),
                           .initial = 1, .min = -LARGEST, .max = LARGEST, .nonzero = TRUE},
    [NS_PROPERTY_STEPS] = {"steps", N_("Steps"), NULL, FIELD(WHOLE, steps), .shapes = SHAPE(STAIRS),
                           .max = NS_MAX_STEPS, .description = N_("0 chooses risers of at most 0.2 m")},
    [NS_PROPERTY_SIDES] = {"sides", N_("Sides"), NULL, FIELD(WHOLE, sides), .kinds = ~KIND(OBSTACLE),
                           .shapes = SHAPE(CYLINDER), .initial = NS_DEFAULT_SIDES, .min = NS_MIN_SIDES,
                           .max = NS_MAX_SIDES},
    [NS_PROPERTY_DOOR_WIDTH] = {"door_width", N_("Door Width"), "m", FIELD(NUMBER, door_width),
                                .shapes = SHAPE(DOORWAY), .initial = 1.5, .max = LARGEST, .nonzero = TRUE},
    [NS_PROPERTY_DOOR_HEIGHT] = {"door_height", N_("Door Height"), "m", FIELD(NUMBER, door_height),
                                 .shapes = SHAPE(DOORWAY), .initial = 2.25, .max = LARGEST, .nonzero = TRUE},
    [NS_PROPERTY_DOOR_OFFSET] = {"door_offset", N_("Door Offset"), "m", FIELD(NUMBER, door_offset),
                                 .shapes = SHAPE(DOORWAY), .min = -LARGEST, .max = LARGEST},
    [NS_PROPERTY_ROUGHNESS] = {"roughness", N_("Roughness"), NULL, FIELD(NUMBER, roughness),
                               .shapes = SHAPE(HILL), .max = 1,
                               .description = N_("From 0, a smooth mound, to 1, rolling ground")},
    [NS_PROPERTY_SEED] = {"seed", N_("Seed"), NULL, FIELD(WHOLE, seed), .shapes = SHAPE(HILL), .max = LARGEST,
                          .description = N_("Each number gives other rough ground")},
    [NS_PROPERTY_UP] = {"up", N_("Up Axis"), NULL, FIELD(CHOICE, up), .shapes = SHAPE(MESH), .max = NS_UP_Z,
                        .choices = up_axes, .choice_labels = up_axis_labels},
    [NS_PROPERTY_STATIC] = {"static", N_("Navigation Static"), NULL, FIELD(FLAG, is_static), GROUND,
                            .reaches_children = TRUE, .description = N_("Only static objects are baked"),
                            .initial = 1, .max = 1},
    [NS_PROPERTY_AREA] = {"area", N_("Area"), NULL, FIELD(AREA, surface.area),
                          .kinds = KIND(OBJECT) | KIND(VOLUME) | KIND(LINK),
                          .shapes = ~(SHAPE(GROUP) | SHAPE(CUT) | SHAPE(LADDER)), .per_node = TRUE,
                          .max = NAV_MAX_AREAS - 1},
    [NS_PROPERTY_GENERATE_LINKS] = {"generate_links", N_("Generate Links"), NULL,
                                    FIELD(FLAG, surface.generates_links), GROUND, .reaches_children = TRUE,
                                    .initial = 1, .max = 1,
                                    .description = N_("Whether drops and jumps may start here")},
    [NS_PROPERTY_DROP_HEIGHT] = {"drop_height", N_("Drop Height"), "m", FIELD(NUMBER, surface.drop_height),
                                 LINK_LIMIT},
    [NS_PROPERTY_JUMP_DISTANCE] = {"jump_distance", N_("Jump Distance"), "m",
                                   FIELD(NUMBER, surface.jump_distance), LINK_LIMIT},
    [NS_PROPERTY_JUMP_HEIGHT] = {"jump_height", N_("Jump Height"), "m", FIELD(NUMBER, surface.jump_height),
                                 LINK_LIMIT},
    [NS_PROPERTY_MOTION] = {"motion", N_("Motion"), NULL, FIELD(CHOICE, link.motion), .kinds = KIND(LINK),
                            .max = NS_LINK_TELEPORT, .choices = motions, .choice_labels = motion_labels,
                            .description = N_("Climb or Jump climbs if the link rises more than it runs")},
    [NS_PROPERTY_APEX] = {"apex", N_("Apex"), "m", FIELD(NUMBER, link.apex), .kinds = KIND(LINK),
                          .initial = NS_UNSET, .max = 100, .unset_label = N_("Agent’s"),
                          .description = N_("How far a jump rises above its higher end")},
    [NS_PROPERTY_WIDTH] = {"width", N_("Width"), "m", FIELD(NUMBER, link.width), .kinds = KIND(LINK),
                           .max = 10000, .description = N_("A path crosses a wide link at the best point")},
    [NS_PROPERTY_COST] = {"cost", N_("Cost"), NULL, FIELD(NUMBER, link.cost), .kinds = KIND(LINK),
                          .initial = NS_UNSET, .max = LARGEST, .unset_label = N_("By length"),
                          .description = N_(
                              "Of the whole crossing. Leave it empty for its length times its area’s cost")},
    [NS_PROPERTY_TWO_WAY] = {"bidirectional", N_("Two-Way"), NULL, FIELD(FLAG, link.is_two_way),
                             .kinds = KIND(LINK), .initial = 1, .max = 1},
    [NS_PROPERTY_ACTIVE] = {"active", N_("Active"), NULL, FIELD(FLAG, link.is_active), .kinds = KIND(LINK),
                            .initial = 1, .max = 1,
                            .description = N_("A game can switch it without a re-bake")},
    [NS_PROPERTY_REPLACES_GENERATED] = {"replaces_generated", N_("Replaces Generated Links"), NULL,
                                        FIELD(FLAG, link.replaces_generated), .kinds = KIND(LINK), .max = 1,
                                        .description =
                                            N_("No drop or jump is generated where this link runs")},
    [NS_PROPERTY_CARVE] = {"carve", N_("Carve"), NULL, FIELD(FLAG, obstacle.carves), .kinds = KIND(OBSTACLE),
                           .max = 1,
                           .description = N_("It cuts the navmesh at run time, so that paths go round it")},
    [NS_PROPERTY_ONLY_STATIONARY] = {"carve_only_stationary", N_("Only When Stationary"), NULL,
                                     FIELD(FLAG, obstacle.only_stationary), .kinds = KIND(OBSTACLE),
                                     .initial = 1, .max = 1},
    [NS_PROPERTY_MOVE_THRESHOLD] = {"move_threshold", N_("Move Threshold"), "m",
                                    FIELD(NUMBER, obstacle.move_threshold), .kinds = KIND(OBSTACLE),
                                    .initial = 0.1, .max = 1000,
                                    .description = N_("A lesser move does not cut the navmesh again")},
    [NS_PROPERTY_TIME_TO_STATIONARY] = {"time_to_stationary", N_("Time to Stationary"), "s",
                                        FIELD(NUMBER, obstacle.time_to_stationary), .kinds = KIND(OBSTACLE),
                                        .initial = 0.5, .max = 1000},
    [NS_PROPERTY_ROUTE] = {"route", N_("Route"), NULL, FIELD(ITEM, route), .kinds = KIND(OBSTACLE),
                           .target = NS_KIND_ROUTE, .max = G_MAXUINT32},
    [NS_PROPERTY_SPEED] = {"speed", N_("Speed"), "m/s", FIELD(NUMBER, speed), .kinds = KIND(OBSTACLE),
                           .initial = 3, .max = 1000},
    [NS_PROPERTY_MODE] = {"mode", N_("Mode"), NULL, FIELD(CHOICE, route_mode), .kinds = KIND(ROUTE), .max = 3,
                          .choices = modes, .choice_labels = mode_labels},
    [NS_PROPERTY_HIDDEN] = {"hidden", N_("Hidden"), NULL, FIELD(FLAG, hidden), .reaches_children = TRUE,
                            .max = 1, .description = N_("Not drawn, but still baked")},
    [NS_PROPERTY_LOCKED] = {"locked", N_("Locked"), NULL, FIELD(FLAG, locked), .reaches_children = TRUE,
                            .max = 1,
                            .description = N_("Cannot be clicked in the viewport, moved or deleted")},
};

const NsPropertyInfo *ns_property_get_info(NsProperty property)
{
    g_assert(property < NS_PROPERTY_COUNT);
    return &properties[property];
}

guint ns_property_get_component_count(NsProperty property)
{
    return properties[property].kind == NS_PROPERTY_KIND_VECTOR ? 3 : 1;
}

gboolean ns_property_applies(NsProperty property, const NsObject *object)
{
    const NsPropertyInfo *info = &properties[property];
    return (!info->kinds || info->kinds >> object->kind & 1) &&
           (!info->shapes || info->shapes >> object->shape & 1);
}

gboolean ns_property_matters(NsProperty property, const NsObject *object)
{
    if (!ns_property_applies(property, object))
        return FALSE;
    switch (property) {
    case NS_PROPERTY_AREA:
    case NS_PROPERTY_GENERATE_LINKS:
        return object->is_static || object->rules;
    case NS_PROPERTY_DROP_HEIGHT:
    case NS_PROPERTY_JUMP_DISTANCE:
    case NS_PROPERTY_JUMP_HEIGHT:
        return (object->is_static && object->surface.generates_links) || object->rules;
    case NS_PROPERTY_APEX:
        return object->link.motion == NS_LINK_AUTOMATIC || object->link.motion == NS_LINK_JUMP;
    case NS_PROPERTY_ONLY_STATIONARY:
    case NS_PROPERTY_MOVE_THRESHOLD:
        return object->obstacle.carves;
    case NS_PROPERTY_TIME_TO_STATIONARY:
        return object->obstacle.carves && object->obstacle.only_stationary;
    case NS_PROPERTY_SPEED:
        return object->route != 0;
    default:
        return TRUE;
    }
}

gboolean ns_property_passes_lock(NsProperty property)
{
    return properties[property].kind == NS_PROPERTY_KIND_FLAG || properties[property].per_node;
}

static gboolean is_real(const NsPropertyInfo *info)
{
    return info->kind == NS_PROPERTY_KIND_VECTOR || info->kind == NS_PROPERTY_KIND_NUMBER;
}

gboolean ns_property_check(NsProperty property, double value, GError **error)
{
    const NsPropertyInfo *info = &properties[property];
    if (info->unset_label && value == NS_UNSET)
        return TRUE;
    if (info->nonzero && info->min == 0 && value <= 0)
        return ns_error_invalid(error, _("must be more than 0, not %s"), ns_number_format(value).text);
    if (info->nonzero && value == 0)
        return ns_error_invalid(error, _("must not be 0"));
    if (!ns_number_check_range(value, info->min, info->max, error))
        return FALSE;
    if (!is_real(info) && value != floor(value))
        return ns_error_invalid(error, _("must be a whole number, not %s"), ns_number_format(value).text);
    return TRUE;
}

double ns_object_get_property(const NsObject *object, NsProperty property, guint component)
{
    const NsPropertyInfo *info = &properties[property];
    if (is_real(info))
        return G_STRUCT_MEMBER(double, object, info->offset + component * sizeof(double));
    return G_STRUCT_MEMBER(guint, object, info->offset);
}

void ns_object_set_property(NsObject *object, NsProperty property, guint component, double value)
{
    const NsPropertyInfo *info = &properties[property];
    g_return_if_fail(component < ns_property_get_component_count(property));
    if (is_real(info))
        G_STRUCT_MEMBER(double, object, info->offset + component * sizeof(double)) = value;
    else
        G_STRUCT_MEMBER(guint, object, info->offset) = (guint)value;
}

gboolean ns_object_check(const NsObject *object, GError **error)
{
    for (NsProperty property = 0; property < NS_PROPERTY_COUNT; property++) {
        if (!ns_property_applies(property, object))
            continue;
        for (guint i = 0; i < ns_property_get_component_count(property); i++) {
            if (!ns_property_check(property, ns_object_get_property(object, property, i), error)) {
                g_prefix_error(error, "%s ", _(properties[property].label));
                return FALSE;
            }
        }
    }
    return ns_object_check_points(object, error);
}
