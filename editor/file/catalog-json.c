#include "file/catalog-json.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "file/level-file.h"

gboolean ns_take_header(NsItem *root, const char *format, GError **error)
{
    if (g_strcmp0(json_string_value(ns_item_take(root, "format")), format) != 0)
        return ns_item_fail(root, "format", error, _("must be \"%s\""), format);
    double version = 0;
    if (!ns_item_take_number(root, "version", &version, error))
        return FALSE;
    if (version < 1 || version != floor(version))
        return ns_item_fail(root, "version", error, _("must be a whole number, 1 or more"));
    if (version > NS_LEVEL_VERSION) {
        g_set_error(error, NS_ERROR, NS_ERROR_VERSION,
                    _("%s: version %s needs a newer Navsmith; this one reads up to version %d"), root->label,
                    ns_number_format(version).text, NS_LEVEL_VERSION);
        return FALSE;
    }
    return TRUE;
}

gboolean ns_take_settings(NsItem *item, NsLevel *draft, guint agent_type, gboolean per_agent_type,
                          GError **error)
{
    NavSettings settings = ns_level_get_settings(draft, agent_type);
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        const NsSettingInfo *info = ns_setting_get_info(setting);
        const NavField *field = ns_setting_get_field(setting);
        if (info->per_agent_type != per_agent_type)
            continue;
        double value = ns_settings_get(&settings, setting);
        if (!ns_item_take_number(item, info->key, &value, error))
            return FALSE;
        g_autoptr(GError) cause = NULL;
        if (!ns_number_check_range(value, field->min, field->max, &cause))
            return ns_item_fail(item, info->key, error, "%s", cause->message);
        ns_level_set_setting(draft, agent_type, setting, value);
    }
    return TRUE;
}

static gboolean take_agent_type(const NsItem *root, NsLevel *draft, json_t *list, guint index, GError **error)
{
    g_auto(NsItem) item = {0};
    const char *name = index == 0 ? ns_level_get_agent_type_name(draft, 0) : "";
    guint other;
    if (!ns_item_init_entry(&item, list, index, root->label, _("agent type"), error) ||
        !ns_item_take_string(&item, "name", &name, error))
        return FALSE;
    if (!*name)
        return ns_item_fail(&item, "name", error, _("is missing"));
    if (index == 0)
        ns_level_set_agent_type_name(draft, 0, name);
    else if (ns_level_find_agent_type(draft, name, &other))
        return ns_item_fail(&item, "name", error, _("is used twice"));
    else
        ns_level_add_agent_type(draft, name);
    if (!ns_take_settings(&item, draft, index, TRUE, error))
        return FALSE;
    ns_level_set_agent_type_source(draft, index, item.rest);
    return TRUE;
}

static gboolean take_agent_types(NsItem *root, NsLevel *draft, GError **error)
{
    json_t *list = NULL;
    if (!ns_item_take_list(root, "agent_types", &list, error))
        return FALSE;
    if (json_array_size(list) > NS_MAX_AGENT_TYPES)
        return ns_item_fail(root, "agent_types", error, _("has more than the limit of %d"),
                            NS_MAX_AGENT_TYPES);
    for (guint i = 0; i < json_array_size(list); i++)
        if (!take_agent_type(root, draft, list, i, error))
            return FALSE;
    return TRUE;
}

static gboolean take_color(NsItem *item, guint32 *color, GError **error)
{
    const char *text = NULL;
    guint64 value = *color;
    if (!ns_item_take_string(item, "color", &text, error))
        return FALSE;
    if (text && (strlen(text) != 7 || *text != '#' ||
                 !g_ascii_string_to_unsigned(text + 1, 16, 0, 0xffffff, &value, NULL)))
        return ns_item_fail(item, "color", error, _("must be like \"#1fa6f0\", not \"%s\""), text);
    *color = (guint32)value;
    return TRUE;
}

/* A bit for each id that is built in or that the list states, which an area with no id must not take. */
static guint32 find_stated_ids(json_t *list)
{
    guint32 ids = (1U << NS_BUILT_IN_AREAS) - 1;
    for (size_t i = 0; i < json_array_size(list); i++) {
        double id = json_number_value(json_object_get(json_array_get(list, i), "id"));
        ids |= id >= 0 && id < NAV_MAX_AREAS ? 1U << (guint)id : 0;
    }
    return ids;
}

typedef struct AreaList {
    NsLevel *draft;
    guint32 reserved, seen; /* ids */
} AreaList;

static gboolean take_area_id(NsItem *item, const char *name, AreaList *list, guint *id, GError **error)
{
    const NsArea *known = ns_level_find_area_named(list->draft, name);
    guint free_id = 0;
    while (free_id < NAV_MAX_AREAS && (list->reserved | list->seen) >> free_id & 1)
        free_id++;
    double wanted = known ? known->id : free_id;
    if (known && list->seen >> known->id & 1)
        return ns_item_fail(item, "name", error, _("is used twice"));
    if (!ns_item_take_number(item, "id", &wanted, error))
        return FALSE;
    if (known && wanted != known->id)
        return ns_item_fail(item, "id", error, _("must be %u for this built-in area"), known->id);
    if (!known && !json_object_get(item->whole, "id") && free_id == NAV_MAX_AREAS)
        return ns_error_invalid(error, _("%s: is over the limit of %d areas, counting the %d built in"),
                                item->label, NAV_MAX_AREAS, NS_BUILT_IN_AREAS);
    if (!known && (wanted < NS_BUILT_IN_AREAS || wanted >= NAV_MAX_AREAS || wanted != floor(wanted)))
        return ns_item_fail(item, "id", error, _("must be a whole number from %d to %d"), NS_BUILT_IN_AREAS,
                            NAV_MAX_AREAS - 1);
    *id = (guint)wanted;
    if (list->seen >> *id & 1)
        return ns_item_fail(item, "id", error, _("is used twice"));
    list->seen |= 1U << *id;
    return TRUE;
}

static gboolean take_area(NsItem *item, AreaList *list, GError **error)
{
    const char *name = "";
    guint id = 0;
    if (!ns_item_take_string(item, "name", &name, error))
        return FALSE;
    if (!*name)
        return ns_item_fail(item, "name", error, _("is missing"));
    if (!take_area_id(item, name, list, &id, error))
        return FALSE;
    NsArea area = ns_area_get_default(id);
    area.name = name;
    area.source = item->rest;
    if (!ns_item_take_number(item, "cost", &area.cost, error) || !take_color(item, &area.color, error))
        return FALSE;
    g_autoptr(GError) cause = NULL;
    if (!ns_number_check_range(area.cost, 1, NS_MAX_AREA_COST, &cause))
        return ns_item_fail(item, "cost", error, "%s", cause->message);
    ns_level_put_area(list->draft, &area);
    ns_level_move_area(list->draft, id, NAV_MAX_AREAS);
    return TRUE;
}

gboolean ns_take_catalog(NsItem *root, NsLevel *draft, GError **error)
{
    json_t *json = NULL;
    if (!take_agent_types(root, draft, error) || !ns_item_take_list(root, "areas", &json, error))
        return FALSE;
    AreaList list = {draft, find_stated_ids(json), 0};
    for (size_t i = 0; i < json_array_size(json); i++) {
        g_auto(NsItem) item = {0};
        if (!ns_item_init_entry(&item, json, i, root->label, _("area"), error) ||
            !take_area(&item, &list, error))
            return FALSE;
    }
    return TRUE;
}

/* Defaults are left out, except an agent's size and limits on foot: those are worth reading in a diff. */
void ns_add_settings(json_t *json, const NavSettings *settings, gboolean per_agent_type)
{
    NavSettings defaults = nav_settings_defaults();
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        const NsSettingInfo *info = ns_setting_get_info(setting);
        double value = ns_settings_get(settings, setting);
        if (info->per_agent_type == per_agent_type &&
            (setting <= NS_SETTING_STEP_HEIGHT || value != ns_settings_get(&defaults, setting)))
            json_object_set_new(json, info->key, ns_json_number(value));
    }
}

static json_t *agent_types_to_json(const NsLevel *level)
{
    json_t *list = json_array();
    for (guint i = 0; i < ns_level_get_agent_type_count(level); i++) {
        NavSettings settings = ns_level_get_settings(level, i);
        json_t *json = json_pack("{so}", "name", ns_json_string(ns_level_get_agent_type_name(level, i)));
        ns_add_settings(json, &settings, TRUE);
        json_object_update_missing(json, ns_level_get_agent_type_source(level, i));
        json_array_append_new(list, json);
    }
    return list;
}

/* Built-in areas that a file leaves out come first, in order of id. */
static guint count_implied_areas(const NsLevel *level)
{
    guint count = 0;
    for (const NsArea *area; (area = ns_level_get_area_at(level, count)); count++) {
        NsArea initial = ns_area_get_default(area->id);
        if (!ns_area_equal(area, &initial) || json_object_size(area->source) > 0 ||
            (count > 0 && area->id < ns_level_get_area_at(level, count - 1)->id))
            break;
    }
    return count;
}

void ns_add_catalog(json_t *root, const NsLevel *level)
{
    g_autoptr(json_t) list = json_array();
    const NsArea *area;
    for (guint i = count_implied_areas(level); (area = ns_level_get_area_at(level, i)); i++) {
        json_t *json = json_pack("{so si so so}", "name", ns_json_string(area->name), "id", area->id, "cost",
                                 ns_json_number(area->cost), "color", json_sprintf("#%06x", area->color));
        json_object_update_missing(json, area->source);
        json_array_append_new(list, json);
    }
    json_object_set_new(root, "agent_types", agent_types_to_json(level));
    if (json_array_size(list) > 0)
        json_object_set(root, "areas", list);
}
