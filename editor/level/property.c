#include "level/property.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"

#define SHAPE(name) (1u << NS_SHAPE_##name)
#define ANYTHING (~0u)
#define PLACED (~SHAPE(GROUP))
#define PRIMITIVE (PLACED & ~SHAPE(MESH))
#define FIELD(kind_name, field) .kind = NS_PROPERTY_KIND_##kind_name, .offset = offsetof(NsObject, field)

/* Far beyond what can be baked, yet small enough that no product of two overflows. */
#define LARGEST 1e9

G_STATIC_ASSERT(sizeof(NsUpAxis) == sizeof(guint) && sizeof(gboolean) == sizeof(guint));

static const char *const up_axes[] = {"auto", "y", "z", NULL};
static const char *const up_axis_labels[] = {N_("As the File Says"), N_("Y"), N_("Z"), NULL};

static const NsPropertyInfo properties[NS_PROPERTY_COUNT] = {
    [NS_PROPERTY_POSITION] = {"position", N_("Position"), "m", FIELD(VECTOR, position), .shapes = PLACED,
                              .min = -LARGEST, .max = LARGEST, .always_saved = TRUE},
    [NS_PROPERTY_ROTATION] = {"rotation", N_("Rotation"), "°", FIELD(VECTOR, rotation), .shapes = PLACED,
                              .min = -LARGEST, .max = LARGEST},
    [NS_PROPERTY_SIZE] = {"size", N_("Size"), "m", FIELD(VECTOR, size), .shapes = PRIMITIVE, .initial = 1,
                          .max = LARGEST, .nonzero = TRUE, .always_saved = TRUE},
    [NS_PROPERTY_SCALE] = {"scale", N_("Scale"), NULL, FIELD(VECTOR, scale), .shapes = SHAPE(MESH),
                           .initial = 1, .min = -LARGEST, .max = LARGEST, .nonzero = TRUE},
    [NS_PROPERTY_STEPS] = {"steps", N_("Steps"), NULL, FIELD(WHOLE, steps), .shapes = SHAPE(STAIRS),
                           .max = NS_MAX_STEPS, .description = N_("0 chooses risers of at most 0.2 m")},
    [NS_PROPERTY_SIDES] = {"sides", N_("Sides"), NULL, FIELD(WHOLE, sides), .shapes = SHAPE(CYLINDER),
                           .initial = NS_DEFAULT_SIDES, .min = NS_MIN_SIDES, .max = NS_MAX_SIDES},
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
    [NS_PROPERTY_STATIC] = {"static", N_("Navigation Static"), NULL, FIELD(FLAG, is_static),
                            .shapes = PLACED & ~SHAPE(CUT), .per_node = TRUE,
                            .description = N_("Only static objects are baked"), .initial = 1, .max = 1},
    [NS_PROPERTY_HIDDEN] = {"hidden", N_("Hidden"), NULL, FIELD(FLAG, hidden), .shapes = ANYTHING, .max = 1,
                            .description = N_("Not drawn, but still baked")},
    [NS_PROPERTY_LOCKED] = {"locked", N_("Locked"), NULL, FIELD(FLAG, locked), .shapes = ANYTHING, .max = 1,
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

gboolean ns_property_applies(NsProperty property, NsShape shape)
{
    return (properties[property].shapes >> shape & 1) != 0;
}

static gboolean is_real(const NsPropertyInfo *info)
{
    return info->kind == NS_PROPERTY_KIND_VECTOR || info->kind == NS_PROPERTY_KIND_NUMBER;
}

gboolean ns_property_check(NsProperty property, double value, GError **error)
{
    const NsPropertyInfo *info = &properties[property];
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
        if (!ns_property_applies(property, object->shape))
            continue;
        for (guint i = 0; i < ns_property_get_component_count(property); i++) {
            if (!ns_property_check(property, ns_object_get_property(object, property, i), error)) {
                g_prefix_error(error, "%s ", _(properties[property].label));
                return FALSE;
            }
        }
    }
    return TRUE;
}
