#include "model/property.h"

#include <glib/gi18n.h>

#include "base/color.h"
#include "base/error.h"
#include "base/number.h"
#include "model/kinds/object.h"
#include "model/points.h"

/* Between the names of a list. It is a control character, which no name has. */
#define SEPARATOR "\x1f"

static gboolean fits_shape(const NsProperty *property, const NsObject *object)
{
    return !property->shapes || property->shapes >> object->shape & 1;
}

gboolean ns_property_applies(const NsProperty *property, const NsObject *object)
{
    if (fits_shape(property, object))
        ns_foreach_property (own, object->kind)
            if (own == property)
                return TRUE;
    return FALSE;
}

gboolean ns_property_matters(const NsProperty *property, const NsObject *object)
{
    return ns_property_applies(property, object) && (!property->matters || property->matters(object));
}

gboolean ns_property_passes_lock(const NsProperty *property)
{
    return property->type == NS_VALUE_FLAG || ns_property_is_spelt(property) ||
           ns_property_is_per_node(property);
}

static gboolean is_real(const NsProperty *property)
{
    return property->type == NS_VALUE_VECTOR || property->type == NS_VALUE_NUMBER;
}

static double get_max_of_type(const NsProperty *property)
{
    switch (property->type) {
    case NS_VALUE_FLAG:
        return 1;
    case NS_VALUE_CHOICE:
        return g_strv_length((char **)property->choices) - 1;
    case NS_VALUE_SHAPE:
        return NS_SHAPE_COUNT - 1;
    case NS_VALUE_AREA:
        return NAV_MAX_AREAS - 1;
    case NS_VALUE_AGENT_TYPE:
        return NAV_MAX_AGENT_TYPES - 1;
    case NS_VALUE_AREA_SET:
    case NS_VALUE_COLOR:
    case NS_VALUE_TEXT:
    case NS_VALUE_NAMES:
    case NS_VALUE_ITEM:
        return G_MAXUINT32;
    default:
        return property->max;
    }
}

NsRange ns_property_get_range(const NsProperty *property)
{
    double max = get_max_of_type(property);
    const NavField *field = max == 0 && property->find_field ? property->find_field(property->key) : NULL;
    return field ? (NsRange){field->min, field->max} : (NsRange){property->min, max};
}

GStrv ns_property_list_names(const NsProperty *property, double value)
{
    return g_strsplit(value ? g_quark_to_string((GQuark)value) : "", SEPARATOR,
                      property->type == NS_VALUE_NAMES ? 0 : 1);
}

double ns_property_join_names(const NsProperty *property, const char *const *names)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (; names && *names && (text->len == 0 || property->type == NS_VALUE_NAMES); names++)
        if (**names && g_hash_table_add(known, (gpointer)*names))
            g_string_append_printf(text, "%s%s", text->len ? SEPARATOR : "", *names);
    return text->len ? g_quark_from_string(text->str) : 0;
}

static gboolean check_names(const NsProperty *property, double value, GError **error)
{
    g_auto(GStrv) names = ns_property_list_names(property, value);
    return g_strv_length(names) <= property->max ||
           ns_error_invalid(error, _("must have at most %.0f names, which is the limit"), property->max);
}

gboolean ns_property_check(const NsProperty *property, double value, GError **error)
{
    if (property->unset_label && value == NS_UNSET)
        return TRUE;
    NsRange range = ns_property_get_range(property);
    if (property->nonzero && range.min == 0 && value <= 0)
        return ns_error_invalid(error, _("must be more than 0, not %s"), ns_number_format(value).text);
    if (property->nonzero && value == 0)
        return ns_error_invalid(error, _("must not be 0"));
    if (!ns_number_check_range(value, range.min, range.max, error))
        return FALSE;
    if (!is_real(property) && value != floor(value))
        return ns_error_invalid(error, _("must be a whole number, not %s"), ns_number_format(value).text);
    return property->type != NS_VALUE_NAMES || check_names(property, value, error);
}

gboolean ns_property_parse(const NsProperty *property, const char *text, double *value, GError **error)
{
    guint32 rgb = 0;
    if (!*text) {
        *value = 0;
    } else if (property->type == NS_VALUE_COLOR) {
        if (!ns_color_parse(text, &rgb, error))
            return FALSE;
        *value = rgb << 8 | 0xff;
    } else if (g_utf8_strlen(text, -1) > NS_MAX_TEXT_LENGTH) {
        return ns_error_invalid(error, _("must be at most %d characters long"), NS_MAX_TEXT_LENGTH);
    } else if (property->type == NS_VALUE_NAMES) {
        g_auto(GStrv) names = g_strsplit(text, ",", 0);
        for (char **name = names; *name; name++)
            g_strstrip(*name);
        *value = ns_property_join_names(property, (const char *const *)names);
    } else {
        *value = g_quark_from_string(text);
    }
    return TRUE;
}

char *ns_property_spell(const NsProperty *property, double value)
{
    if (value == 0)
        return g_strdup("");
    if (property->type == NS_VALUE_NAMES) {
        g_auto(GStrv) names = ns_property_list_names(property, value);
        return g_strjoinv(", ", names);
    }
    return property->type == NS_VALUE_COLOR ? g_strdup_printf("#%06x", (guint32)value >> 8)
                                            : g_strdup(g_quark_to_string((GQuark)value));
}

double ns_object_get_property(const NsObject *object, const NsProperty *property, guint component)
{
    if (is_real(property))
        return G_STRUCT_MEMBER(double, object, property->offset + component * sizeof(double));
    return G_STRUCT_MEMBER(guint, object, property->offset);
}

void ns_object_set_property(NsObject *object, const NsProperty *property, guint component, double value)
{
    g_return_if_fail(component < ns_property_get_component_count(property));
    if (is_real(property))
        G_STRUCT_MEMBER(double, object, property->offset + component * sizeof(double)) = value;
    else
        G_STRUCT_MEMBER(guint, object, property->offset) = (guint)value;
}

gboolean ns_object_has_same(const NsObject *a, const NsObject *b, const NsProperty *property)
{
    for (guint i = 0; i < ns_property_get_component_count(property); i++)
        if (ns_object_get_property(a, property, i) != ns_object_get_property(b, property, i))
            return FALSE;
    return TRUE;
}

void ns_object_take_from(NsObject *object, const NsObject *source, const NsProperty *property)
{
    for (guint i = 0; i < ns_property_get_component_count(property); i++)
        ns_object_set_property(object, property, i, ns_object_get_property(source, property, i));
}

gboolean ns_object_check(const NsObject *object, GError **error)
{
    ns_foreach_property (property, object->kind) {
        if (!fits_shape(property, object))
            continue;
        for (guint i = 0; i < ns_property_get_component_count(property); i++) {
            if (!ns_property_check(property, ns_object_get_property(object, property, i), error)) {
                g_prefix_error(error, "%s ", _(property->label));
                return FALSE;
            }
        }
    }
    return ns_object_check_points(object, error);
}
