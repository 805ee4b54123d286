/* Version 3 held its values by position. This gives them their keys, so that one reader checks both versions.
 * Version 3 is released: nothing here changes when the format grows. */
#include "asset/reader.h"
#include "asset/writer.h"

enum {
    TEXT = 0 /* in place of a size */
};

/* A value and its size in bytes. */
typedef struct Column {
    const char *key;
    size_t size;
} Column;

/* clang-format off */
static const Column mesh[] = {{"name", TEXT}, {"radius", 8}, {"height", 8}, {"max_slope", 8},
    {"step_height", 8}, {"cell_size", 8}, {"min_region_area", 8}, {"drop_height", 8}, {"jump_distance", 8},
    {"jump_height", 8}, {"jump_apex", 8}, {0}};
static const Column link[] = {{"id", 8}, {"start", 48}, {"end", 48}, {"cost", 8}, {"apex", 8}, {"area", 4},
    {"kind", 4}, {"motion", 4}, {"flags", 4}, {0}};
static const Column area[] = {{"name", TEXT}, {"id", 4}, {"color", 4}, {"cost", 8}, {0}};
static const Column obstacle[] = {{"name", TEXT}, {"transform", 96}, {"move_threshold", 8},
    {"time_to_stationary", 8}, {"shape", 4}, {"flags", 4}, {0}};
static const Column link_name[] = {{"name", TEXT}, {"id", 8}, {0}};
static const Column route[] = {{"name", TEXT}, {"mode", 4}, {0}};
static const Column named[] = {{"name", TEXT}, {0}};
static const Column grid[] = {{"node_size", 8}, {"blocked", 4}, {"obstacles_block", 4}, {0}};
static const Column item[] = {{"area", 4}, {"position", 24}, {"rotation", 24}, {"extent", 24},
    {"reference", 8}, {"route", 8}, {"speed", 8}, {"interval", 8}, {"most_alive", 4}, {"total", 4}, {0}};
static const Column agent[] = {{"position", 24}, {"yaw", 8}, {"type", 4}, {"graph", 4}, {"speed", 8},
    {"acceleration", 8}, {"angular_speed", 8}, {"stopping_distance", 8}, {"auto_braking", 4},
    {"priority", 4}, {"avoid", 4}, {"auto_traverse", 4}, {"costs", 256}, {"queue_at_ladders", 4},
    {"vanish_at_end", 4}, {"climb_speed", 8}, {"jump_speed", 8}, {"line_up_time", 8}, {"idle_speed", 8},
    {"run_speed", 8}, {"walk_stride_speed", 8}, {"run_stride_speed", 8}, {"blend_time", 8}, {"route", 8},
    {"destination", 24}, {"has_destination", 4}, {"behavior", 4}, {"target", 8}, {"health", 8},
    {"damage", 8}, {"sight_range", 8}, {"attack_range", 8}, {"chase_speed", 8}, {"repath_time", 8},
    {"idle_time", 8}, {"react_time", 8}, {"attack_time", 8}, {"hit_time", 8}, {"line_of_sight", 4}, {0}};
/* clang-format on */

static void copy_value(NavReader *reader, NavWriter *writer, const char *key, size_t size)
{
    NavBytes value = nav_take_bytes(reader, size);
    nav_put_key(writer, key, value.size);
    nav_put_bytes(writer, value.data, value.size);
}

static void copy_text(NavReader *reader, NavWriter *writer, const char *key)
{
    NavBytes text = nav_take_bytes(reader, nav_take_word(reader));
    nav_put_key(writer, key, text.size + 1);
    nav_put_bytes(writer, text.data, text.size);
    nav_put_number(writer, 0, 1);
}

static void copy_columns(NavReader *reader, NavWriter *writer, const Column *columns)
{
    for (; columns->key; columns++)
        if (columns->size == TEXT)
            copy_text(reader, writer, columns->key);
        else
            copy_value(reader, writer, columns->key, columns->size);
}

/* For a word that decides what follows it. */
static uint32_t copy_word(NavReader *reader, NavWriter *writer, const char *key)
{
    uint32_t word = nav_take_word(reader);
    nav_put_array(writer, key, &word, NAV_WORD, NAV_WORD);
    return word;
}

/* Each record has those columns, and then whatever `copy_rest` takes, unless that is NULL. */
static void copy_list(NavReader *reader, NavWriter *writer, const char *key, const Column *columns,
                      void (*copy_rest)(NavReader *, NavWriter *))
{
    for (uint32_t count = nav_take_word(reader); count > 0 && reader->status == NAV_OK; count--) {
        size_t record = nav_begin_field(writer, key);
        copy_columns(reader, writer, columns);
        if (copy_rest)
            copy_rest(reader, writer);
        nav_end_field(writer, record);
    }
}

/* Tiles are the same in both versions, but here their size shows only by walking them. */
static size_t measure_tiles(NavReader *reader)
{
    NavBytes start = reader->input;
    for (uint32_t tiles = nav_take_word(reader); tiles > 0 && reader->status == NAV_OK; tiles--) {
        nav_take_bytes(reader, 8); /* X and Z */
        nav_skip_tile(reader);
    }
    size_t size = start.size - reader->input.size;
    reader->input = start;
    return size;
}

static void copy_mesh(NavReader *reader, NavWriter *writer)
{
    copy_value(reader, writer, "tiles", measure_tiles(reader));
    copy_list(reader, writer, "link", link, NULL);
}

static void copy_route(NavReader *reader, NavWriter *writer)
{
    copy_value(reader, writer, "points", 24 * nav_take_count(reader, 24));
    copy_value(reader, writer, "waits", 8 * nav_take_count(reader, 8));
}

static void copy_grid(NavReader *reader, NavWriter *writer)
{
    uint32_t neighbours = nav_take_word(reader);
    if (neighbours == 0)
        return;
    size_t record = nav_begin_field(writer, "grid");
    nav_put_array(writer, "neighbours", &neighbours, NAV_WORD, NAV_WORD);
    copy_columns(reader, writer, grid);
    NavBytes start = reader->input;
    size_t count = nav_take_count(reader, NAV_GRID_NODE_SIZE);
    reader->input = start;
    copy_value(reader, writer, "nodes", NAV_WORD + count * NAV_GRID_NODE_SIZE);
    nav_end_field(writer, record);
}

static void copy_property(NavReader *reader, NavWriter *writer)
{
    if (copy_word(reader, writer, "type") == NAV_PROPERTY_TEXT)
        copy_text(reader, writer, "text");
    else
        copy_value(reader, writer, "number", 8);
}

static void copy_item(NavReader *reader, NavWriter *writer)
{
    uint32_t kind = copy_word(reader, writer, "kind");
    copy_columns(reader, writer, item);
    if (kind == NAV_ITEM_AGENT || kind == NAV_ITEM_SPAWN) {
        size_t record = nav_begin_field(writer, "agent");
        copy_columns(reader, writer, agent);
        nav_end_field(writer, record);
    }
    copy_list(reader, writer, "property", named, copy_property);
}

static void copy_asset(NavReader *reader, NavBytes input, NavWriter *writer)
{
    reader->input = input;
    copy_list(reader, writer, "mesh", mesh, copy_mesh);
    copy_list(reader, writer, "area", area, NULL);
    copy_list(reader, writer, "link_name", link_name, NULL);
    copy_list(reader, writer, "obstacle", obstacle, NULL);
    copy_list(reader, writer, "route", route, copy_route);
    copy_grid(reader, writer);
    copy_list(reader, writer, "item", named, copy_item);
    copy_value(reader, writer, "input_hash", NAV_HASH_SIZE);
    nav_take_end(reader);
}

void nav_convert_version_3(NavReader *reader)
{
    NavBytes input = reader->input;
    NavWriter counter = {0};
    copy_asset(reader, input, &counter);
    NavPool *pool = reader->is_streaming ? &reader->asset->pool : &reader->scratch;
    NavWriter writer = {reader->status == NAV_OK ? nav_pool_allocate(pool, counter.size, 1) : NULL, 0};
    if (!nav_reader_has_memory(reader, writer.bytes != NULL))
        return;
    copy_asset(reader, input, &writer);
    NAV_ASSERT(reader->status == NAV_OK && writer.size == counter.size);
    reader->input = (NavBytes){writer.bytes, writer.size};
}
