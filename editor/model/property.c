#include "model/property.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "model/points.h"

guint ns_property_get_component_count(NsProperty property)
{
    return ns_property_get_info(property)->kind == NS_PROPERTY_KIND_VECTOR ? 3 : 1;
}

gboolean ns_property_applies(NsProperty property, const NsObject *object)
{
    const NsPropertyInfo *info = ns_property_get_info(property);
    return (!info->kinds || info->kinds >> object->kind & 1) &&
           (!info->shapes || info->shapes >> object->shape & 1);
}

gboolean ns_property_matters(NsProperty property, const NsObject *object)
{
    if (!ns_property_applies(property, object))
        return FALSE;
    switch (property) {
    case NS_PROPERTY_SOLID:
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
    case NS_PROPERTY_VANISHES:
        return object->route != 0;
    case NS_PROPERTY_HAS_DESTINATION:
        return !object->route;
    case NS_PROPERTY_DESTINATION:
        return !object->route && object->agent.has_destination;
    case NS_PROPERTY_TARGET:
    case NS_PROPERTY_REPATH_TIME:
    case NS_PROPERTY_IDLE_TIME:
        return object->agent.behavior != NAV_BEHAVIOR_NONE;
    case NS_PROPERTY_SIGHT_RANGE:
    case NS_PROPERTY_CHASE_SPEED:
    case NS_PROPERTY_REACT_TIME:
    case NS_PROPERTY_LINE_OF_SIGHT:
        return object->agent.behavior == NAV_BEHAVIOR_GUARD;
    default:
        return TRUE;
    }
}

gboolean ns_property_passes_lock(NsProperty property)
{
    return ns_property_get_info(property)->kind == NS_PROPERTY_KIND_FLAG ||
           ns_property_get_info(property)->per_node;
}

static gboolean is_real(const NsPropertyInfo *info)
{
    return info->kind == NS_PROPERTY_KIND_VECTOR || info->kind == NS_PROPERTY_KIND_NUMBER;
}

gboolean ns_property_check(NsProperty property, double value, GError **error)
{
    const NsPropertyInfo *info = ns_property_get_info(property);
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
    const NsPropertyInfo *info = ns_property_get_info(property);
    if (is_real(info))
        return G_STRUCT_MEMBER(double, object, info->offset + component * sizeof(double));
    return G_STRUCT_MEMBER(guint, object, info->offset);
}

void ns_object_set_property(NsObject *object, NsProperty property, guint component, double value)
{
    const NsPropertyInfo *info = ns_property_get_info(property);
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
                g_prefix_error(error, "%s ", _(ns_property_get_info(property)->label));
                return FALSE;
            }
        }
    }
    return ns_object_check_points(object, error);
}
