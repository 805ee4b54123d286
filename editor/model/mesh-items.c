#include "model/mesh-items.h"

#include "base/files.h"
#include "base/number.h"
#include "model/keys.h"
#include "model/kinds/agent.h"
#include "model/kinds/door.h"
#include "model/kinds/lift.h"
#include "model/kinds/link.h"
#include "model/kinds/route.h"
#include "model/kinds/spawn.h"
#include "model/node-rules.h"
#include "model/points.h"
#include "model/prefab.h"

#define QUAKE_UNIT (1.0 / 32)
/* A heightmap starts with a metre between its samples, and this share of its width as its height. */
#define FIRST_RELIEF 0.125

NsLevel *ns_level_new_for_quake(void)
{
    static const struct {
        NsSetting setting;
        double value;
    } values[] = {
        {NS_SETTING_RADIUS, 0.49}, /* just under 16 units, so that a passage of 32 is open */
        {NS_SETTING_HEIGHT, 56 * QUAKE_UNIT},
        {NS_SETTING_STEP_HEIGHT, 18 * QUAKE_UNIT},
        {NS_SETTING_MAX_SLOPE, 45.57},              /* where a normal's height is 0.7 */
        {NS_SETTING_DROP_HEIGHT, 256 * QUAKE_UNIT}, /* which does no harm */
        {NS_SETTING_JUMP_HEIGHT, 42 * QUAKE_UNIT},
        {NS_SETTING_JUMP_DISTANCE, 192 * QUAKE_UNIT}, /* which a run clears with some to spare */
    };
    NsLevel *level = ns_level_new();
    ns_level_set_agent_type_name(level, 0, NS_QUAKE_PLAYER);
    for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
        ns_level_set_setting(level, 0, values[i].setting, values[i].value);
    return level;
}

NsObject *ns_object_new_for_file(const char *path, NsMeshFile *mesh)
{
    const NsModel *model = ns_mesh_file_get_model(mesh);
    g_autofree char *name = ns_path_get_title(path);
    NsObject *object =
        ns_object_new(name, model->format == NS_FORMAT_HEIGHTMAP ? NS_SHAPE_HEIGHTMAP : NS_SHAPE_MESH);
    ns_object_set_mesh(object, path, mesh);
    if (model->format == NS_FORMAT_HEIGHTMAP) {
        double width = model->samples.columns - 1, depth = model->samples.rows - 1;
        object->size = ns_vec3(width, ceil(MAX(width, depth) * FIRST_RELIEF), depth);
        object->position.y = object->size.y / 2;
    }
    return object;
}

/* The level's area of that name, which is added if need be. Walkable if there is no room. */
static guint adopt_area(NsLevel *draft, const char *name)
{
    static const NsArea liquids[] = {{"Water", .color = 0x14594a, .cost = 2},
                                     {"Slime", .color = 0x7c8c28, .cost = 10},
                                     {"Lava", .color = 0x882255, .cost = 50}};
    NsArea area = ns_area_get_default(ns_level_get_free_area_id(draft));
    area.name = name;
    for (gsize i = 0; i < G_N_ELEMENTS(liquids); i++) {
        if (g_str_equal(name, liquids[i].name)) {
            area.color = liquids[i].color;
            area.cost = liquids[i].cost;
        }
    }
    guint id = ns_level_adopt_area(draft, &area);
    return id < NAV_MAX_AREAS ? id : NAV_AREA_WALKABLE;
}

static NsObject *make_placed(const NsModelItem *item, const NsKind *kind, NsShape shape)
{
    NsObject *object = ns_object_new_of_kind(item->name, kind, shape);
    object->position = ns_vec3_tidy(item->position);
    if (shape == NS_SHAPE_BOX || shape == NS_SHAPE_OUTLINE) {
        object->size = ns_vec3_tidy(item->size);
        object->rotation.y = ns_number_tidy(item->yaw);
    }
    return object;
}

static NsObject *with_points(NsObject *object, const NsModelItem *item)
{
    g_autoptr(GArray) points = ns_points_new();
    for (uint32_t i = 0; i < item->point_count; i++)
        ns_points_add(points, item->points[i]);
    ns_object_set_points(object, points);
    return object;
}

static NsObject *make_door(const NsModelItem *item)
{
    NsObject *door = make_placed(item, &ns_kind_door, NS_SHAPE_BOX);
    NsDoorValues *values = ns_as_editable_door(door);
    NsTransform frame = ns_object_get_frame(door);
    values->open_time = ns_number_tidy(CLAMP(item->seconds, 0, NAV_MAX_OPEN_TIME));
    values->state = item->is_open ? NAV_DOOR_OPEN : NAV_DOOR_CLOSED;
    if (*item->text)
        ns_object_set_keys(door, &item->text, 1);
    if (*item->text && item->kind == NS_ITEM_DOOR)
        values->state = NAV_DOOR_LOCKED;
    if (ns_vec3_length(item->travel) > 0)
        values->motion =
            fabs(item->travel.y) > hypot(item->travel.x, item->travel.z) ? NAV_DOOR_RISES : NAV_DOOR_SLIDES;
    values->is_reversed =
        ns_vec3_dot(item->travel, ns_transform_axis(&frame, door->size.x >= door->size.z ? 0 : 2)) > 0;
    return door;
}

/* The labels of a map's many buttons would cover it. */
static NsObject *make_key(const NsModelItem *item)
{
    NsObject *key = make_placed(item, &ns_kind_key, NS_SHAPE_POINT);
    key->hidden = item->kind == NS_ITEM_BUTTON;
    return key;
}

static NsObject *make_lift(const NsModelItem *item)
{
    NsObject *lift = with_points(make_placed(item, &ns_kind_lift, NS_SHAPE_BOX), item);
    ns_as_editable_lift(lift)->speed =
        ns_number_tidy(CLAMP(item->speed, NAV_MIN_LIFT_SPEED, NAV_MAX_LIFT_SPEED));
    return lift;
}

static NsObject *make_link(const NsModelItem *item)
{
    NsObject *link = with_points(ns_object_new_of_kind(item->name, &ns_kind_link, NS_SHAPE_LINE), item);
    NsLinkValues *values = ns_as_editable_link(link);
    values->is_two_way = item->kind == NS_ITEM_LADDER;
    if (item->kind == NS_ITEM_LADDER) {
        values->motion = NS_LINK_CLIMB;
        link->surface.area = NAV_AREA_CLIMB;
    } else if (item->kind == NS_ITEM_JUMP_PAD) {
        values->motion = NS_LINK_JUMP;
        values->apex = ns_number_tidy(CLAMP(item->size.y, 0, NAV_MAX_LINK_APEX));
        values->duration = ns_number_tidy(item->seconds);
    } else {
        values->motion = NS_LINK_TELEPORT;
        values->cost = 1;
    }
    return link;
}

static NsObject *make_route(const NsModelItem *item)
{
    NsObject *route = with_points(ns_object_new_of_kind(item->name, &ns_kind_route, NS_SHAPE_LINE), item);
    ns_as_editable_route(route)->mode = item->is_loop ? NAV_ROUTE_LOOP : NAV_ROUTE_ONCE;
    return route;
}

/* `route` may be NULL. An agent does not go looking for a button, so it is judged as having pressed them all.
 */
static NsObject *make_agent(const NsModelItem *item, const NsObject *route, const GPtrArray *buttons)
{
    NsObject *object =
        make_placed(item, item->kind == NS_ITEM_SPAWN ? &ns_kind_spawn : &ns_kind_agent, NS_SHAPE_POINT);
    ns_object_set_keys(object, (const char *const *)buttons->pdata, buttons->len);
    NavAgent *agent = ns_as_editable_agent(object);
    agent->yaw = ns_number_tidy(item->yaw);
    if (item->kind != NS_ITEM_PATROL) {
        agent->speed = 320 * QUAKE_UNIT;
        agent->acceleration = 10 * agent->speed;
        agent->angular_speed = 720;
    }
    if (item->kind == NS_ITEM_SPAWN)
        ns_as_editable_spawn(object)->total = 1;
    if (item->kind == NS_ITEM_PATROL && route && ns_as_route(route))
        ns_object_set_property(object, &ns_property_route, 0, route->id);
    if (item->kind == NS_ITEM_PLAYER && item->point_count > 0) {
        agent->has_destination = TRUE;
        agent->destination = ns_vec3_tidy(item->points[0]);
    }
    return object;
}

static NsObject *make_volume(const NsModelItem *item, NsLevel *level)
{
    gboolean is_box = item->point_count <= 4;
    for (uint32_t i = 0; is_box && i < item->point_count; i++) {
        NavVec3 side = ns_vec3_sub(item->points[(i + 1) % item->point_count], item->points[i]);
        is_box = side.x == 0 || side.z == 0;
    }
    NsObject *volume = make_placed(item, &ns_kind_volume, is_box ? NS_SHAPE_BOX : NS_SHAPE_OUTLINE);
    volume->surface.area = *item->text ? adopt_area(level, item->text) : NAV_AREA_WALKABLE;
    return is_box ? volume : with_points(volume, item);
}

static NsObject *make_item(const NsModelItem *item, NsLevel *level, const NsId *ids, const GPtrArray *buttons)
{
    switch (item->kind) {
    case NS_ITEM_DOOR:
    case NS_ITEM_BUTTON_DOOR:
        return make_door(item);
    case NS_ITEM_LIFT:
        return make_lift(item);
    case NS_ITEM_TELEPORTER:
    case NS_ITEM_LADDER:
    case NS_ITEM_JUMP_PAD:
        return make_link(item);
    case NS_ITEM_KEY:
    case NS_ITEM_BUTTON:
        return make_key(item);
    case NS_ITEM_ROUTE:
        return make_route(item);
    case NS_ITEM_VOLUME:
        return make_volume(item, level);
    default:
        return make_agent(item, ns_level_find_object(level, ids[item->route]), buttons);
    }
}

/* `key` has a byte for each item, which is 0 to leave it out. What has no extent, such as a sliver of water
 * or a teleporter to itself, is left out too. */
static NsPrefab *make_prefab(const NsModel *model, GBytes *key)
{
    const guint8 *is_wanted = g_bytes_get_data(key, NULL);
    g_autoptr(NsLevel) level = ns_level_new_for_quake();
    g_autofree NsId *ids = g_new0(NsId, model->item_count);
    g_autoptr(GPtrArray) buttons = g_ptr_array_new();
    for (uint32_t i = 0; i < model->item_count && buttons->len < NAV_MAX_AGENT_KEYS; i++)
        if (model->items[i].kind == NS_ITEM_BUTTON &&
            !g_ptr_array_find_with_equal_func(buttons, model->items[i].name, g_str_equal, NULL))
            g_ptr_array_add(buttons, (gpointer)model->items[i].name);
    for (uint32_t i = 0; i < model->item_count; i++) {
        g_autoptr(NsObject) object = is_wanted[i] ? make_item(&model->items[i], level, ids, buttons) : NULL;
        if (object && ns_object_check(object, NULL)) {
            ids[i] = object->id;
            ns_level_put_object(level, g_steal_pointer(&object));
        }
    }
    return ns_prefab_new(model->files[0], level, NULL);
}

/* A rule that makes an item's node static bakes its brushes instead, and one that does not leaves out both.
 */
static GBytes *list_wanted(const NsObject *object, const NsModel *model)
{
    g_autoptr(NsNodeValues) values = ns_node_values_new(object);
    guint8 *is_wanted = g_malloc0((gsize)model->item_count + 1);
    for (uint32_t i = 0; i < model->item_count; i++) {
        const NsModelItem *item = &model->items[i];
        is_wanted[i] = !ns_node_values_has_rule(values, item->node, *item->material ? item->material : NULL,
                                                &ns_property_static) &&
                       ns_node_values_get(values, ns_model_get_node(model, item->node)->parent, NULL,
                                          &ns_property_static) != 0;
    }
    return g_bytes_new_take(is_wanted, (gsize)model->item_count + 1);
}

void ns_object_follow_mesh(NsObject *object, NsLevel *draft)
{
    if (!object->mesh_path || object->origin)
        return;
    const NsModel *model = object->mesh ? ns_mesh_file_get_model(object->mesh) : NULL;
    if (!model || model->item_count + model->area_count == 0) {
        ns_object_set_prefab(object, NULL, NULL);
        g_clear_pointer(&object->members, g_array_unref);
        return;
    }
    for (uint32_t i = 0; i < model->area_count; i++)
        object->file_areas[i] = (guint8)adopt_area(draft, model->areas[i]);
    g_autoptr(GBytes) key = list_wanted(object, model);
    ns_object_set_prefab(object, NULL, ns_mesh_file_get_prefab(object->mesh, key, make_prefab));
}

static gboolean is_closed_with_key(const NsObject *door)
{
    return ns_as_door(door)->state == NAV_DOOR_CLOSED && ns_door_get_key(door);
}

/* A map's door has a key and is not locked only if that is a button. */
static gboolean waits_for_button(const NsObject *door)
{
    const NsObject *first = door;
    while (first->origin && !first->membership->copy->mesh_path)
        first = first->origin;
    return first->origin && is_closed_with_key(first->origin) && is_closed_with_key(door);
}

NsLevel *ns_level_lock_button_doors(const NsLevel *level)
{
    NsLevel *locked = NULL;
    ns_foreach_markup (door, level, &ns_kind_door) {
        if (!waits_for_button(door))
            continue;
        NsObject *copy = ns_object_copy(door);
        ns_as_editable_door(copy)->state = NAV_DOOR_LOCKED;
        locked = locked ? locked : ns_level_copy(level);
        ns_level_put_object(locked, copy);
    }
    return locked ? locked : ns_level_ref(level);
}
