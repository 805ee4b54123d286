/* What version 3 added. */
#include "asset/reader.h"

#include <string.h>

/* The fewest bytes that each takes. */
enum {
    LEAST_PROPERTY = 3 * NAV_WORD,
    LEAST_ITEM = 11 * NAV_DOUBLE + 2 * 8 + 6 * NAV_WORD,
};

static const char *take_text(NavReader *reader, NavPool *pool)
{
    nav_take_name(reader);
    size_t size = reader->status == NAV_OK ? strlen(reader->name.items) + 1 : 1;
    char *text = nav_pool_allocate(pool, size, 1);
    return nav_reader_has_memory(reader, text != NULL) && text ? memcpy(text, reader->name.items, size) : "";
}

static void take_agent(NavReader *reader, NavAgent *agent)
{
    for (const NavFieldRun *run = nav_agent_fields; run->count > 0; run++) {
        for (size_t i = 0; i < run->count; i++) {
            uint64_t wide = nav_take_number(reader, run->size);
            uint32_t narrow = (uint32_t)wide;
            memcpy((char *)agent + run->offset + i * run->size,
                   run->size == sizeof wide ? (void *)&wide : (void *)&narrow, run->size);
        }
    }
}

static void take_properties(NavReader *reader, NavPool *pool, NavItem *item)
{
    size_t count = nav_take_count(reader, LEAST_PROPERTY);
    NavProperty *properties = nav_pool_allocate_zeroed(pool, count + 1, sizeof *properties);
    nav_reader_has_memory(reader, properties != NULL);
    for (size_t i = 0; properties && i < count && reader->status == NAV_OK; i++) {
        properties[i].key = take_text(reader, pool);
        properties[i].type = nav_take_word(reader);
        if (properties[i].type == NAV_PROPERTY_TEXT)
            properties[i].text = take_text(reader, pool);
        else
            properties[i].number = nav_take_double(reader);
    }
    item->properties = properties;
    item->property_count = count;
}

static void take_item(NavReader *reader, NavAsset *asset)
{
    NavPool pool = {.allocator = reader->scratch.allocator};
    NavItem item = nav_item_defaults();
    NavAgent agent = nav_agent_defaults();
    item.name = take_text(reader, &pool);
    item.kind = nav_take_word(reader);
    item.area = nav_take_word(reader);
    item.position = nav_take_point(reader);
    item.rotation = nav_take_point(reader);
    item.extent = nav_take_point(reader);
    item.reference = nav_take_number(reader, 8);
    item.route = nav_take_number(reader, 8);
    item.speed = nav_take_double(reader);
    item.interval = nav_take_double(reader);
    item.most_alive = nav_take_word(reader);
    item.total = nav_take_word(reader);
    if (nav_kind_has_agent(item.kind)) {
        take_agent(reader, &agent);
        item.agent = &agent;
    }
    take_properties(reader, &pool, &item);
    NavError fault;
    if (reader->status == NAV_OK)
        nav_reader_accept(reader, nav_asset_add_item(asset, &item, &fault), &fault);
    nav_pool_clear(&pool);
}

void nav_take_items(NavReader *reader, NavAsset *asset)
{
    for (size_t count = nav_take_count(reader, LEAST_ITEM); count > 0 && reader->status == NAV_OK; count--)
        take_item(reader, asset);
    for (size_t i = 0; i < NAV_HASH_SIZE; i++)
        asset->input_hash[i] = (uint8_t)nav_take_number(reader, 1);
}
