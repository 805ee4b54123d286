/* A door is not geometry: the bake gives it the ground under it, which a game can switch. nav/doors.c gives
 * the doors their ids, which depend on all their names. */
#include "model/kinds/door.h"

#include "model/limits.h"

#define VALUE(type, field) NS_PAYLOAD(type, NsDoorValues, field)

static const char *const states[] = {"closed", "open", "locked", NULL};
static const char *const state_labels[] = {N_("Closed"), N_("Open"), N_("Locked"), NULL};
static const char *const motions[] = {"swing", "slide", "rise", NULL};
static const char *const motion_labels[] = {N_("Swing"), N_("Slide"), N_("Rise"), NULL};

static gboolean has_sides(const NsObject *object)
{
    return ns_as_door(object)->motion != NAV_DOOR_RISES;
}

/* Giving a door a key locks it, since that is what the key is for. */
static void edited(NsObject *object, const NsObject *before)
{
    NsDoorValues *values = ns_as_editable_door(object);
    if (values->key && !ns_as_door(before)->key && values->state == ns_as_door(before)->state)
        values->state = NAV_DOOR_LOCKED;
}

static const NsProperty properties[] = {
    {"state", N_("State"), NULL, VALUE(CHOICE, state), .choices = states, .choice_labels = state_labels,
     .description =
         N_("Any agent can open a closed door. A locked door opens only for an agent that carries its key")},
    {"key", N_("Key"), NULL, VALUE(TEXT, key), .names_keys = TRUE,
     .description = N_("The key that opens the door while it is locked. With no key, nobody passes")},
    {"open_time", N_("Time to Open"), "s", VALUE(NUMBER, open_time), .max = NAV_MAX_OPEN_TIME,
     .description = N_("How long an agent waits for the door to open")},
    {"motion", N_("Motion"), NULL, VALUE(CHOICE, motion), .choices = motions, .choice_labels = motion_labels},
    {"reversed", N_("Flip Side"), NULL, VALUE(FLAG, is_reversed), .matters = has_sides,
     .description = N_("Put the hinge on the other side, or slide the other way")},
    {0},
};

const NsProperty *ns_door_get_state_property(void)
{
    return &properties[0];
}

const char *ns_door_state_get_key(NavDoorState state)
{
    return states[state];
}

const char *ns_door_get_key(const NsObject *door)
{
    return g_quark_to_string(ns_as_door(door)->key);
}

static void take_values(NsObject *object, const NavDoor *door)
{
    *ns_as_editable_door(object) = (NsDoorValues){.state = door->state,
                                                  .motion = door->motion,
                                                  .is_reversed = (door->flags & NAV_DOOR_REVERSED) != 0,
                                                  .open_time = door->open_time,
                                                  .baked_id = door->id};
}

static void init(NsObject *object)
{
    NavDoor defaults = nav_door_defaults();
    take_values(object, &defaults);
}

NavDoor ns_object_to_door(const NsObject *object)
{
    const NsDoorValues *values = ns_as_door(object);
    NavDoor door = nav_door_defaults();
    NsTransform transform = ns_object_get_transform(object);
    memcpy(door.transform, transform.m, sizeof door.transform);
    door.key = nav_name_id(ns_door_get_key(object));
    door.open_time = values->open_time;
    door.state = values->state;
    door.motion = values->motion;
    door.flags = values->is_reversed ? NAV_DOOR_REVERSED : 0;
    return door;
}

static NsObject *read_entry(const NavAsset *asset, size_t index)
{
    if (index >= nav_mesh_door_count(nav_asset_mesh(asset, 0)))
        return NULL;
    const NavDoor *door = nav_mesh_door(nav_asset_mesh(asset, 0), index);
    NsObject *object = ns_object_new_of_kind(_("Door"), &ns_kind_door, NS_SHAPE_BOX);
    ns_object_fill_box(object, door->transform);
    take_values(object, door);
    return object;
}

static size_t find_entry(const NavAsset *asset, uint64_t reference)
{
    return nav_mesh_find_door(nav_asset_mesh(asset, 0), reference);
}

static void read_item(NsObject *object, const NavItem *item)
{
    g_autofree char *name = g_utf8_make_valid(item->name, -1);
    ns_object_set_name(object, name);
}

/* The viewport draws its leaf, which moves in play. */
static void draw(G_GNUC_UNUSED const NsObject *object, G_GNUC_UNUSED NsPainter *painter)
{
}

const NsKind ns_kind_door = {
    .key = "door",
    .section = "doors",
    .label = N_("Door"),
    .noun = N_("door"),
    .icon = "ns-door-symbolic",
    .shapes = NS_SHAPE_BIT(BOX),
    .payload_size = sizeof(NsDoorValues),
    .properties = properties,
    .init = init,
    .check = ns_object_check_reach,
    .edited = edited,
    .affects_bake = TRUE,
    .asset_kind = NAV_ITEM_DOOR,
    .read_item = read_item,
    .read_entry = read_entry,
    .find_entry = find_entry,
    .export_folder = "Doors",
    .look = NS_LOOK_DOOR,
    .draw = draw,
};
