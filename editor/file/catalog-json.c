#include "file/catalog-json.h"

#include <glib/gi18n.h>

#include "base/color.h"
#include "base/error.h"
#include "base/number.h"
#include "file/level-file.h"

void ns_take_header(NsItem *root, const char *format)
{
    if (g_strcmp0(json_string_value(ns_item_take(root, "format")), format) != 0)
        ns_item_fail(root, "format", _("must be \"%s\""), format);
    double version = ns_item_take_number(root, "version", 0);
    if (version < 1 || version != floor(version))
        ns_item_fail(root, "version", _("must be a whole number, 1 or more"));
    if (version > NS_LEVEL_VERSION && !root->reader->error)
        g_set_error(&root->reader->error, NS_ERROR, NS_ERROR_VERSION,
                    _("%s: version %s needs a newer Navsmith; this one reads up to version %d"), root->label,
                    ns_number_format(version).text, NS_LEVEL_VERSION);
}

void ns_take_settings(NsItem *item, NsLevel *draft, guint agent_type, gboolean per_agent_type)
{
    for (NsSetting setting = 0; setting < NS_SETTING_COUNT; setting++) {
        const NavField *field = ns_setting_get_field(setting);
        if (ns_setting_get_info(setting)->per_agent_type == per_agent_type)
            ns_level_set_setting(
                draft, agent_type, setting,
                ns_item_take_within(item, field->key, field->initial, field->min, field->max));
    }
}

static void take_agent_types(NsItem *root, NsLevel *draft)
{
    if (json_array_size(ns_item_take_list(root, "agent_types")) > NS_MAX_AGENT_TYPES)
        ns_item_fail(root, "agent_types", _("has more than the limit of %d"), NS_MAX_AGENT_TYPES);
    ns_foreach_entry (item, root, "agent_types", _("agent type")) {
        guint index = item.number - 1, other;
        const char *name =
            ns_item_take_name(&item, "name", index == 0 ? ns_level_get_agent_type_name(draft, 0) : "");
        if (index > 0 && ns_level_find_agent_type(draft, name, &other))
            ns_item_fail(&item, "name", _("is used twice"));
        if (index == 0)
            ns_level_set_agent_type_name(draft, 0, name);
        else
            ns_level_add_agent_type(draft, name);
        ns_take_settings(&item, draft, index, TRUE);
        ns_level_get_agent_type(draft, index)->source = json_incref(item.rest);
    }
}

static guint32 take_color(NsItem *item, guint32 color)
{
    const char *text = ns_item_take_string(item, "color", NULL);
    g_autoptr(GError) cause = NULL;
    if (text && !ns_color_parse(text, &color, &cause))
        ns_item_fail(item, "color", "%s", cause->message);
    return color;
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

/* `known` is the area that has the item's name already, or NULL. `stated` and `seen` have a bit for each id.
 */
static guint take_area_id(NsItem *item, const NsArea *known, guint32 stated, guint32 seen)
{
    guint free_id = 0;
    while (free_id < NAV_MAX_AREAS && (stated | seen) >> free_id & 1)
        free_id++;
    if (known && seen >> known->id & 1)
        ns_item_fail(item, "name", _("is used twice"));
    double id = ns_item_take_number(item, "id", known ? known->id : free_id);
    if (known && id != known->id)
        ns_item_fail(item, "id", _("must be %u for this built-in area"), known->id);
    else if (id == NAV_MAX_AREAS && !json_object_get(item->whole, "id"))
        ns_item_fail(item, NULL, _("is over the limit of %d areas, counting the %d built in"), NAV_MAX_AREAS,
                     NS_BUILT_IN_AREAS);
    else if (!known && (id < NS_BUILT_IN_AREAS || id >= NAV_MAX_AREAS || id != floor(id)))
        ns_item_fail(item, "id", _("must be a whole number from %d to %d"), NS_BUILT_IN_AREAS,
                     NAV_MAX_AREAS - 1);
    else if (seen >> (guint)id & 1)
        ns_item_fail(item, "id", _("is used twice"));
    return item->reader->error ? 0 : (guint)id;
}

void ns_take_catalog(NsItem *root, NsLevel *draft)
{
    take_agent_types(root, draft);
    guint32 stated = find_stated_ids(ns_item_take_list(root, "areas")), seen = 0;
    ns_foreach_entry (item, root, "areas", _("area")) {
        const char *name = ns_item_take_name(&item, "name", "");
        NsArea area =
            ns_area_get_default(take_area_id(&item, ns_level_find_area_named(draft, name), stated, seen));
        area.name = name;
        area.cost = ns_item_take_within(&item, "cost", area.cost, 1, NAV_MAX_AREA_COST);
        area.color = take_color(&item, area.color);
        area.source = item.rest;
        seen |= 1U << area.id;
        ns_level_put_area(draft, &area);
        ns_level_move_area(draft, area.id, NAV_MAX_AREAS);
    }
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
        json_object_update_missing(json, ns_level_get_agent_type(level, i)->source);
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
