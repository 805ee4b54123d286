#include "world.h"

bool ns_world_carries_over(const NsWorld *world, const NsMesh *mesh)
{
    return world->mesh && !world->has_asset && !mesh->asset;
}

void ns_world_clear(NsWorld *world)
{
    nav_mesh_unref(world->mesh);
    free(world->items.items);
    *world = (NsWorld){world->base};
}

NavStatus ns_world_set_mesh(NsWorld *world, const NsMesh *mesh, const NsWorldHooks *hooks)
{
    ns_world_clear(world);
    for (size_t i = 0; mesh->asset && i < nav_asset_item_count(mesh->asset); i++) {
        const NavItem *item = nav_asset_item(mesh->asset, i);
        if (!ns_list_push(&world->items, (NsItemName){nav_name_id(item->name), item->kind}))
            return gd_fail(&world->base.error, NAV_ERROR_NO_MEMORY, "out of memory");
    }
    world->hooks = hooks;
    world->mesh = nav_mesh_ref(mesh->mesh);
    world->has_asset = mesh->asset != NULL;
    return NAV_OK;
}

bool ns_world_has_mesh(NsWorld *world)
{
    return world->mesh ||
           gd_check(world, gd_fail(&world->base.error, NAV_ERROR_INVALID, "call set_mesh() first"));
}

uint64_t ns_world_find_item(const NsWorld *world, NavItemKind kind, const GdValue *name)
{
    uint64_t id = gd_name_id(name);
    for (size_t i = 0; i < world->items.count; i++)
        if (world->items.items[i].kind == kind && world->items.items[i].name == id)
            return i + 1;
    return id;
}

static GdValue refuse_name(NsWorld *self, const char *what, const GdValue *name)
{
    char *text = gd_text(name);
    gd_check(self, gd_fail(&self->base.error, NAV_ERROR_INVALID, "there is no %s \"%.60s\"", what,
                           text ? text : ""));
    free(text);
    return GD_NOTHING;
}

GdValue ns_world_set_door_state(void *instance, const GdValue *arguments)
{
    NsWorld *self = instance;
    uint64_t id = gd_name_id(&arguments[0]);
    uint32_t state = gd_unsigned(&arguments[1]);
    if (!ns_world_has_mesh(self))
        return GD_NOTHING;
    if (nav_mesh_find_door(self->mesh, id) == SIZE_MAX)
        return refuse_name(self, "door", &arguments[0]);
    return gd_bool(
        gd_check(self, state <= NAV_DOOR_LOCKED
                           ? self->hooks->switch_door(self, id, state)
                           : gd_fail(&self->base.error, NAV_ERROR_INVALID,
                                     "a door's state must be DOOR_CLOSED, DOOR_OPEN or DOOR_LOCKED")));
}

GdValue ns_world_set_link_enabled(void *instance, const GdValue *arguments)
{
    NsWorld *self = instance;
    uint64_t id = gd_name_id(&arguments[0]);
    if (!ns_world_has_mesh(self))
        return GD_NOTHING;
    if (nav_mesh_find_link(self->mesh, id) == SIZE_MAX && nav_mesh_find_lift(self->mesh, id) == SIZE_MAX)
        return refuse_name(self, "link or lift", &arguments[0]);
    return gd_bool(gd_check(self, self->hooks->switch_link(self, id, arguments[1].as.flag)));
}

/* It carves at once. */
GdValue ns_world_set_obstacle(void *instance, const GdValue *arguments)
{
    NsWorld *self = instance;
    NavObstacle obstacle = nav_obstacle_defaults();
    gd_get_matrix(&arguments[1], obstacle.transform);
    obstacle.shape = gd_unsigned(&arguments[2]);
    obstacle.flags = NAV_OBSTACLE_CARVES;
    obstacle.move_threshold = 0;
    uint64_t id = ns_world_find_item(self, NAV_ITEM_OBSTACLE, &arguments[0]);
    return gd_bool(ns_world_has_mesh(self) && gd_check(self, self->hooks->set_obstacle(self, id, &obstacle)));
}

GdValue ns_world_remove_obstacle(void *instance, const GdValue *arguments)
{
    NsWorld *self = instance;
    if (ns_world_has_mesh(self))
        self->hooks->remove_obstacle(self, ns_world_find_item(self, NAV_ITEM_OBSTACLE, &arguments[0]));
    return GD_NOTHING;
}
