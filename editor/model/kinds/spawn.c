/* A spawn point makes agents during play. It has all of an agent's properties. */
#include "model/kinds/spawn.h"

#define VALUE(type, field) NS_PAYLOAD(type, NsSpawnValues, field)

static const NsProperty properties[] = {
    {.shared = &ns_property_yaw},
    {"interval", N_("Spawn Interval"), "s", VALUE(NUMBER, interval), .initial = 2,
     .max = NAV_MAX_SPAWN_INTERVAL, .nonzero = TRUE,
     .description = N_("The time between one spawned agent and the next")},
    {"max_alive", N_("Max Alive"), NULL, VALUE(WHOLE, most_alive), .initial = 5, .min = 1, .max = 10000,
     .description = N_("Spawning pauses while this many of its agents are alive")},
    {"total", N_("Total Spawns"), NULL, VALUE(WHOLE, total), .max = NS_LARGEST, .zero_label = N_("Unlimited"),
     .description = N_("Spawning stops after this many agents. 0 means that it never stops")},
    {.shared_list = ns_agent_properties},
    {0},
};

static NavStatus add_to_sim(const NsObject *object, NavSim *sim, NavError *error)
{
    const NsSpawnValues *values = ns_as_spawn(object);
    NavAgent agent = ns_object_to_agent(object);
    return nav_sim_set_spawn(sim, object->id, &agent, values->interval, values->most_alive, values->total,
                             error);
}

static void write_item(const NsObject *object, NsAssetItem *out)
{
    const NsSpawnValues *values = ns_as_spawn(object);
    ns_kind_agent.write_item(object, out);
    out->item.interval = values->interval;
    out->item.most_alive = values->most_alive;
    out->item.total = values->total;
}

static void read_item(NsObject *object, const NavItem *item)
{
    NsSpawnValues *values = ns_as_editable_spawn(object);
    ns_kind_agent.read_item(object, item);
    values->interval = item->interval;
    values->most_alive = item->most_alive;
    values->total = item->total;
}

const NsKind ns_kind_spawn = {
    .key = "spawn",
    .section = "spawns",
    .label = N_("Spawn Point"),
    .noun = N_("spawn point"),
    .icon = "ns-spawn-symbolic",
    .shapes = NS_SHAPE_BIT(POINT),
    .has_agent = TRUE,
    .payload_size = sizeof(NsSpawnValues),
    .properties = properties,
    .init = ns_agent_init,
    .edited = ns_agent_edited,
    .add_to_sim = add_to_sim,
    .remove_from_sim = nav_sim_remove_spawn,
    .asset_kind = NAV_ITEM_SPAWN,
    .write_item = write_item,
    .read_item = read_item,
    .export_folder = "Spawns",
    .has_own_overlay = TRUE,
    .place = ns_agent_place,
};
