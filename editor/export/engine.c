#include "export/engine.h"

#include <float.h>
#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "file/property-json.h"
#include "model/kinds/agent.h"
#include "model/kinds/lift.h"
#include "model/kinds/link.h"
#include "model/points.h"
#include "model/shape.h"
#include "nav/markup.h"

/* In metres. From here on, floats are 4 mm apart. */
#define FLOAT_RANGE 32768.0

static void clear_link(gpointer data)
{
    NsExportLink *link = data;
    g_free(link->name);
    g_array_unref(link->passages);
}

/* Further landings give further links between the same stops, which `counts` numbers. */
static char *name_ride(const NsExportLink *entry, GHashTable *counts)
{
    NavRide ride = nav_link_ride(entry->link);
    char *name = g_strdup_printf("%s %u-%u", entry->lift->name, ride.from + 1, ride.to + 1);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name)) + 1;
    g_hash_table_replace(counts, name, GUINT_TO_POINTER(count));
    return count > 1 ? g_strdup_printf("%s (%u)", name, count) : g_strdup(name);
}

GArray *ns_export_list_links(const NsExportInput *input, NsCarving *carving)
{
    NavMesh *mesh = input->meshes[input->agent_type];
    g_autoptr(NavBlockers) none = carving ? NULL : ns_blockers_new(mesh);
    NavBlockers *blockers = carving ? ns_carving_get_blockers(carving) : none;
    g_autoptr(GArray) manual = ns_level_list_links(input->level, input->agent_type);
    g_autoptr(GHashTable) objects = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < manual->len; i++) {
        NsLevelLink *entry = &g_array_index(manual, NsLevelLink, i);
        g_hash_table_insert(objects, &entry->link.id, (gpointer)entry->object);
    }
    g_autoptr(GPtrArray) lifts = ns_level_list_lifts(input->level);
    for (guint i = 0; i < lifts->len; i++) {
        NsLevelLift *entry = lifts->pdata[i];
        g_hash_table_insert(objects, &entry->lift.id, (gpointer)entry->object);
    }
    g_autoptr(GHashTable) rides = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GArray *links = g_array_new(FALSE, FALSE, sizeof(NsExportLink));
    g_array_set_clear_func(links, clear_link);
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    static const char *const names[] = {"Link", "Drop", "Jump", "Vault", "Lift"};
    guint counts[NAV_LINK_LIFT + 1] = {0};
    for (size_t i = 0; i < nav_mesh_link_count(mesh); i++) {
        NsExportLink entry = {nav_mesh_link(mesh, i),
                              .passages = g_array_new(FALSE, FALSE, sizeof(NavPassage))};
        const NavPassage *passages;
        size_t passage_count;
        nav_blockers_list_passages(blockers, i, &passages, &passage_count, NULL);
        g_array_append_vals(entry.passages, passages, (guint)passage_count);
        entry.object = g_hash_table_lookup(objects, &entry.link->id);
        uint64_t lift = nav_link_ride(entry.link).lift;
        entry.lift = g_hash_table_lookup(objects, &lift);
        entry.name = entry.lift ? name_ride(&entry, rides)
                     : entry.object
                         ? g_strdup(entry.object->name)
                         : g_strdup_printf("%s %u", names[entry.link->kind], ++counts[entry.link->kind]);
        if (entry.object && entry.passages->len == 0 && !ns_link_only_suppresses(entry.object))
            g_ptr_array_add(loose, entry.name);
        g_array_append_val(links, entry);
    }
    ns_export_warn_of_names(input, _("links with an end off the mesh cannot be crossed"), loose);
    return links;
}

GPtrArray *ns_export_list_items(const NsLevel *level)
{
    GPtrArray *items = g_ptr_array_new();
    ns_foreach_object (object, level)
        if (object->kind->export_folder || (object->properties && !ns_as_link(object)))
            g_ptr_array_add(items, (gpointer)object);
    return items;
}

const char *ns_export_get_folder(const NsObject *object)
{
    return object->kind->export_folder ? object->kind->export_folder : "Items";
}

static void add_custom(json_t *json, const NsObject *object)
{
    if (object && object->properties)
        json_object_set(json, "properties", object->properties);
}

static json_t *list_stops(const NsObject *lift)
{
    json_t *numbers = json_array();
    for (guint i = 0; i < ns_lift_get_stop_count(lift); i++)
        ns_export_append_point(numbers, ns_lift_get_stop(lift, i));
    return numbers;
}

json_t *ns_export_describe_item(const NsObject *item, const NsLevel *level)
{
    /* A game cannot know what Auto stands for. */
    g_autoptr(NsObject) filled = ns_as_agent(item) ? ns_object_copy(item) : NULL;
    if (filled)
        nav_agent_fill_in(ns_as_editable_agent(filled));
    const NsObject *object = filled ? filled : item;
    json_t *json = json_pack("{so ss}", "name", ns_json_string(object->name), "kind", object->kind->key);
    ns_foreach_property (property, object->kind) {
        if (property == &ns_property_hidden || property == &ns_property_locked ||
            !ns_property_matters(property, object))
            continue;
        json_t *value = ns_object_property_to_json(object, property, level);
        if (value && !json_is_null(value))
            json_object_set_new(json, property->key, value);
    }
    if (ns_as_agent(object))
        ns_add_costs(json, ns_as_agent(object), level);
    if (object->points)
        ns_add_points(json, object);
    if (ns_as_lift(object))
        json_object_set_new(json, "stops", list_stops(object));
    add_custom(json, object);
    return json;
}

const char *ns_link_motion_get_key(NavMotion motion)
{
    return (const char *[]){"jump", "climb", "walk", "teleport", "vault", "ride"}[motion];
}

/* Its ends are the landings, where the link's own are the stops. */
static void add_ride(json_t *json, const NsExportLink *entry)
{
    NavRide ride = nav_link_ride(entry->link);
    json_object_update_new(json, json_pack("{so sI si si}", "lift", ns_json_string(entry->lift->name), "id",
                                           (json_int_t)ride.lift, "from_stop", (int)ride.from, "to_stop",
                                           (int)ride.to));
    if (entry->passages->len == 0)
        return;
    const NavPassage *passage = &g_array_index(entry->passages, NavPassage, 0);
    json_object_set_new(json, "start", ns_json_vec3(ns_vec3_tidy(passage->start.position)));
    json_object_set_new(json, "end", ns_json_vec3(ns_vec3_tidy(passage->end.position)));
}

json_t *ns_export_describe_link(const NsExportLink *entry, const NsLevel *level)
{
    const NavLink *link = entry->link;
    json_t *json = json_pack(
        "{so ss ss so ss so sb sb so so so}", "name", ns_json_string(entry->name), "kind", "link", "origin",
        ns_link_kind_get_key(link->kind), "area", ns_json_string(ns_level_find_area(level, link->area)->name),
        "motion", ns_link_motion_get_key(link->motion), "apex", ns_json_number(ns_number_tidy(link->apex)),
        "bidirectional", !(link->flags & NAV_LINK_ONE_WAY), "active", !(link->flags & NAV_LINK_OFF), "start",
        ns_json_vec3(ns_vec3_tidy(ns_vec3_lerp(link->start[0], link->start[1], 0.5))), "end",
        ns_json_vec3(ns_vec3_tidy(ns_vec3_lerp(link->end[0], link->end[1], 0.5))), "width",
        ns_json_number(ns_number_tidy(ns_plan_distance(link->start[0], link->start[1]))));
    if (link->flags & NAV_LINK_CROUCHED)
        json_object_set_new(json, "crouched", json_true());
    if (link->flags & NAV_LINK_MANTLE)
        json_object_set_new(json, "mantle", json_true());
    if (link->cost >= 0)
        json_object_set_new(json, "cost", ns_json_number(link->cost));
    if (nav_link_duration(link) > 0)
        json_object_set_new(json, "duration", ns_json_number(nav_link_duration(link)));
    if (entry->lift)
        add_ride(json, entry);
    if (entry->object)
        json_object_set_new(json, "id", json_integer((json_int_t)link->id));
    add_custom(json, entry->object);
    return json;
}

void ns_export_append_point(json_t *numbers, NavVec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        json_array_append_new(numbers, ns_json_number(ns_number_tidy(ns_vec3_axis(point, axis))));
}

json_t *ns_export_describe_passages(const NsExportLink *link)
{
    json_t *numbers = json_array();
    for (guint i = 0; i < link->passages->len; i++) {
        ns_export_append_point(numbers, g_array_index(link->passages, NavPassage, i).start.position);
        ns_export_append_point(numbers, g_array_index(link->passages, NavPassage, i).end.position);
    }
    return numbers;
}

json_t *ns_export_describe_area(const NsArea *area)
{
    return json_pack("{so si so so}", "name", ns_json_string(area->name), "id", (int)area->id, "cost",
                     ns_json_number(area->cost), "color", json_sprintf("#%06x", area->color));
}

static double get_crouch_factor(const NavMesh *mesh)
{
    NavFilter filter = nav_filter_defaults();
    return ns_number_tidy(nav_mesh_crouch_factor(mesh, &filter));
}

json_t *ns_export_describe_crouch_ground(const NsArea *area, const NavMesh *mesh)
{
    json_t *json = ns_export_describe_area(area);
    g_autofree char *name = g_strconcat(area->name, " Crouched", NULL);
    json_object_update_new(json,
                           json_pack("{so so sb}", "name", ns_json_string(name), "cost",
                                     ns_json_number(ns_number_tidy(area->cost * get_crouch_factor(mesh))),
                                     "crouched", TRUE));
    return json;
}

json_t *ns_export_describe_agent_type(const NsExportInput *input)
{
    NavSettings settings = ns_level_get_settings(input->level, input->agent_type);
    json_t *json =
        json_pack("{so so so so so}", "name",
                  ns_json_string(ns_level_get_agent_type_name(input->level, input->agent_type)), "radius",
                  ns_json_number(settings.radius), "height", ns_json_number(settings.height), "max_slope",
                  ns_json_number(settings.max_slope), "step_height", ns_json_number(settings.step_height));
    if (nav_settings_least_height(&settings) < settings.height)
        json_object_update_new(
            json, json_pack("{so so so}", "crouch_height", ns_json_number(settings.crouch_height),
                            "crouch_speed", ns_json_number(settings.crouch_speed), "crouch_cost",
                            ns_json_number(get_crouch_factor(input->meshes[input->agent_type]))));
    return json;
}

void ns_export_get_pose(const NsObject *object, NavVec3 *position, NavVec3 *rotation)
{
    gboolean has_place = object->shape != NS_SHAPE_LINE && object->shape != NS_SHAPE_GROUP;
    *position = has_place ? object->position : ns_vec3(0, 0, 0);
    *rotation = has_place ? object->rotation : ns_vec3(0, 0, 0);
    if (ns_as_agent(object))
        *rotation = ns_vec3(0, ns_as_agent(object)->yaw, 0);
}

void ns_export_warn_of_costs(const NsExportInput *input, const NavMesh *mesh, const char *what)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(input->level, i)); i++)
        if (area->cost != 1 && nav_mesh_area_ids(mesh) >> area->id & 1)
            g_ptr_array_add(names, (gpointer)area->name);
    ns_export_warn_of_names(input, what, names);
}

void ns_export_warn_of_grid(const NsExportInput *input)
{
    if (ns_level_has_grid(input->level))
        ns_export_warn(input, _("the format holds no grid graph"));
}

void ns_export_warn_of_floats(const NsExportInput *input)
{
    NavBounds bounds = nav_mesh_bounds(input->meshes[input->agent_type]);
    double farthest = 0;
    for (int axis = 0; axis < 3; axis++)
        farthest = fmax(farthest, fmax(-ns_vec3_axis(bounds.min, axis), ns_vec3_axis(bounds.max, axis)));
    if (farthest >= FLOAT_RANGE)
        ns_export_warn(input,
                       _("the mesh is %s km from the origin, where the format's numbers are %s mm apart"),
                       ns_number_format_rounded(farthest / 1000, 0).text,
                       ns_number_format_rounded(1000 * ldexp(FLT_EPSILON, ilogb(farthest)), 0).text);
}
