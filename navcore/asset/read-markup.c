/* Reads area types, link names, obstacles, routes and items. The asset's own functions check each. */
#include "asset/reader.h"

void nav_read_area(NavReader *reader, NavBytes record)
{
    NavArea area = nav_area_defaults();
    area.name = nav_read_text(reader, record, "name");
    nav_read_struct(reader, record, nav_area_fields, &area);
    nav_reader_accept(reader, nav_asset_add_area(reader->asset, &area, &reader->fault));
}

void nav_read_link_name(NavReader *reader, NavBytes record)
{
    const char *name = nav_read_text(reader, record, "name");
    uint64_t id = 0;
    nav_read_struct(reader, record, nav_link_name_fields, &id);
    if (nav_asset_link_name(reader->asset, id))
        nav_reader_refuse(reader, "a link has two names");
    nav_reader_accept(reader, nav_asset_name_link(reader->asset, id, name, &reader->fault));
}

void nav_read_obstacle(NavReader *reader, NavBytes record)
{
    const char *name = nav_read_text(reader, record, "name");
    NavObstacle obstacle = nav_obstacle_defaults();
    nav_read_struct(reader, record, nav_obstacle_fields, &obstacle);
    nav_reader_accept(reader, nav_asset_add_obstacle(reader->asset, name, &obstacle, &reader->fault));
}

void nav_read_route(NavReader *reader, NavBytes record)
{
    const char *name = nav_read_text(reader, record, "name");
    NavBytes points = nav_find_field(reader, record, "points"),
             waits = nav_find_field(reader, record, "waits"),
             facings = nav_find_field(reader, record, "facings");
    NavRoute route = nav_route_defaults();
    nav_read_struct(reader, record, nav_route_fields, &route);
    route.count = points.size / sizeof(NavVec3);
    if (!nav_reader_has_memory(reader, nav_resize(&reader->scratch, &reader->points, route.count) &&
                                           nav_resize(&reader->scratch, &reader->waits, route.count) &&
                                           nav_resize(&reader->scratch, &reader->facings, route.count)))
        return;
    route.points = reader->points.items;
    nav_read_array(reader, points, reader->points.items, route.count * sizeof(NavVec3), sizeof(double));
    if (waits.size > 0) {
        route.waits = reader->waits.items;
        nav_read_array(reader, waits, reader->waits.items, route.count * sizeof(double), sizeof(double));
    }
    if (facings.size > 0) {
        route.facings = reader->facings.items;
        nav_read_array(reader, facings, reader->facings.items, route.count * sizeof(double), sizeof(double));
    }
    if (reader->status == NAV_OK)
        nav_reader_accept(reader, nav_asset_add_route(reader->asset, name, &route, &reader->fault));
}

/* It leaves out those of a type that a later release added. */
static void read_properties(NavReader *reader, NavBytes rest, NavItem *item)
{
    reader->properties.count = 0;
    for (NavBytes record; nav_next_field(reader, &rest, "property", &record);) {
        NavProperty property = {.key = nav_read_text(reader, record, "name")};
        property.text = nav_read_text(reader, record, "text");
        nav_read_struct(reader, record, nav_property_fields, &property);
        if (property.type <= NAV_PROPERTY_FLAG)
            nav_reader_has_memory(reader, nav_push(&reader->scratch, &reader->properties, property));
    }
    item->properties = reader->properties.items;
    item->property_count = reader->properties.count;
}

static void read_keys(NavReader *reader, NavBytes rest, NavItem *item)
{
    reader->keys.count = 0;
    for (NavBytes name; nav_next_field(reader, &rest, "key", &name);)
        nav_reader_has_memory(reader, nav_push(&reader->scratch, &reader->keys, nav_as_text(reader, name)));
    item->keys = reader->keys.items;
    item->key_count = reader->keys.count;
}

void nav_read_item(NavReader *reader, NavBytes record)
{
    NavItem item = nav_item_defaults();
    item.name = nav_read_text(reader, record, "name");
    item.team = nav_read_text(reader, record, "team");
    nav_read_struct(reader, record, nav_item_fields, &item);
    /* A kind that a later release added keeps its place, because agents refer to items by index. */
    if (item.kind > NAV_LAST_ITEM_KIND) {
        item.kind = NAV_ITEM_OBJECT;
        item.reference = 0;
    }
    NavAgent agent;
    if (nav_kind_has_agent(item.kind)) {
        agent = nav_agent_defaults();
        nav_read_struct(reader, nav_find_field(reader, record, "agent"), nav_agent_fields(), &agent);
        item.agent = &agent;
    }
    read_properties(reader, record, &item);
    read_keys(reader, record, &item);
    nav_reader_accept(reader, nav_asset_add_item(reader->asset, &item, &reader->fault));
}
