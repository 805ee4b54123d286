/* Links, and the lists that follow the meshes. */
#include "asset/reader.h"

/* The fewest bytes that each item takes. */
enum {
    POINT = 3 * NAV_DOUBLE,
    LEAST_LINK = 8 + 4 * POINT + 2 * NAV_DOUBLE + 4 * NAV_WORD,
    LEAST_AREA = NAV_DOUBLE + 3 * NAV_WORD,
    LEAST_LINK_NAME = 8 + NAV_WORD,
    LEAST_OBSTACLE = 14 * NAV_DOUBLE + 3 * NAV_WORD,
    LEAST_ROUTE = POINT + 4 * NAV_WORD,
};

static NavLink take_link(NavReader *reader)
{
    NavLink link = nav_link_defaults();
    link.id = nav_take_number(reader, 8);
    for (int k = 0; k < 2; k++)
        link.start[k] = nav_take_point(reader);
    for (int k = 0; k < 2; k++)
        link.end[k] = nav_take_point(reader);
    link.cost = nav_take_double(reader);
    link.apex = nav_take_double(reader);
    link.area = nav_take_word(reader);
    link.kind = nav_take_word(reader);
    link.motion = nav_take_word(reader);
    link.flags = nav_take_word(reader);
    return link;
}

void nav_take_links(NavReader *reader)
{
    size_t count = nav_take_count(reader, LEAST_LINK);
    nav_reader_has_memory(reader, nav_resize(&reader->scratch, &reader->links, count));
    for (size_t i = 0; i < count && reader->status == NAV_OK; i++) {
        NavLink *link = &reader->links.items[i];
        *link = take_link(reader);
        NavError fault;
        nav_reader_accept(reader, nav_link_check(link, &fault), &fault);
        /* The id of a generated link is above that of any manual one. */
        if (i > 0 && link->kind == NAV_LINK_MANUAL && link[-1].id >= link->id)
            nav_reader_refuse(reader, "the links are out of order");
    }
}

static void take_span(NavReader *reader, NavLink link)
{
    NavLinkSpan span;
    for (int k = 0; k < 2; k++)
        link.start[k] = span.start[k] = nav_take_point(reader);
    for (int k = 0; k < 2; k++)
        link.end[k] = span.end[k] = nav_take_point(reader);
    NavError fault;
    nav_reader_accept(reader, nav_link_check(&link, &fault), &fault);
    nav_reader_has_memory(reader, nav_push(&reader->scratch, &reader->attachments.spans, span));
}

void nav_take_attachments(NavReader *reader)
{
    NavAttachments *attachments = &reader->attachments;
    attachments->states.count = attachments->spans.count = 0;
    for (size_t i = 0; reader->status == NAV_OK && i < reader->links.count &&
                       reader->links.items[i].kind == NAV_LINK_MANUAL;
         i++) {
        NavLinkState state = {.first_span = (uint32_t)attachments->spans.count};
        state.faults = nav_take_word(reader);
        state.span_count = (uint32_t)nav_take_count(reader, (size_t)4 * POINT);
        if (state.faults > (NAV_LINK_START_LOOSE | NAV_LINK_END_LOOSE) || !state.faults == !state.span_count)
            nav_reader_refuse(reader, "a link's faults do not match its spans");
        for (uint32_t k = 0; k < state.span_count && reader->status == NAV_OK; k++)
            take_span(reader, reader->links.items[i]);
        nav_reader_has_memory(reader, nav_push(&reader->scratch, &attachments->states, state));
    }
}

static NavStatus take_area(NavReader *reader, NavAsset *asset, NavError *fault)
{
    NavArea area = nav_area_defaults();
    area.name = reader->name.items;
    area.id = nav_take_word(reader);
    area.color = nav_take_word(reader);
    area.cost = nav_take_double(reader);
    return nav_asset_add_area(asset, &area, fault);
}

static NavStatus take_link_name(NavReader *reader, NavAsset *asset, NavError *fault)
{
    uint64_t id = nav_take_number(reader, 8);
    if (nav_asset_link_name(asset, id))
        nav_reader_refuse(reader, "a link has two names");
    return nav_asset_name_link(asset, id, reader->name.items, fault);
}

static NavStatus take_obstacle(NavReader *reader, NavAsset *asset, NavError *fault)
{
    NavObstacle obstacle = nav_obstacle_defaults();
    for (int i = 0; i < 12; i++)
        obstacle.transform[i / 4][i % 4] = nav_take_double(reader);
    obstacle.move_threshold = nav_take_double(reader);
    obstacle.time_to_stationary = nav_take_double(reader);
    obstacle.shape = nav_take_word(reader);
    obstacle.flags = nav_take_word(reader);
    return nav_asset_add_obstacle(asset, reader->name.items, &obstacle, fault);
}

static NavStatus take_route(NavReader *reader, NavAsset *asset, NavError *fault)
{
    NavRoute route = nav_route_defaults();
    route.mode = nav_take_word(reader);
    route.count = nav_take_count(reader, POINT);
    if (!nav_resize(&reader->scratch, &reader->points, route.count) ||
        !nav_resize(&reader->scratch, &reader->waits, route.count))
        return NAV_ERROR_NO_MEMORY;
    for (size_t i = 0; i < route.count; i++)
        reader->points.items[i] = nav_take_point(reader);
    size_t wait_count = nav_take_word(reader);
    if (wait_count != 0 && wait_count != route.count)
        nav_reader_refuse(reader, "a route's waits do not match its points");
    for (size_t i = 0; wait_count != 0 && i < route.count; i++)
        reader->waits.items[i] = nav_take_double(reader);
    route.points = reader->points.items;
    route.waits = wait_count ? reader->waits.items : NULL;
    return nav_asset_add_route(asset, reader->name.items, &route, fault);
}

static void take_named_items(NavReader *reader, NavAsset *asset, size_t least_size,
                             NavStatus (*take_item)(NavReader *, NavAsset *, NavError *))
{
    for (size_t count = nav_take_count(reader, least_size); count > 0; count--) {
        nav_take_name(reader);
        if (reader->status != NAV_OK)
            return;
        NavError fault;
        nav_reader_accept(reader, take_item(reader, asset, &fault), &fault);
    }
}

void nav_take_markup(NavReader *reader, NavAsset *asset)
{
    take_named_items(reader, asset, LEAST_AREA, take_area);
    take_named_items(reader, asset, LEAST_LINK_NAME, take_link_name);
    take_named_items(reader, asset, LEAST_OBSTACLE, take_obstacle);
    take_named_items(reader, asset, LEAST_ROUTE, take_route);
    nav_take_grid(reader, asset);
}
