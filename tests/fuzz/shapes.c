/* Changed bytes seldom leave a polygon valid. So this writes assets whose polygons each pass, but which meet,
 * overlap and stack as no bake would have them. It writes version 3, whose tiles are today's but need no
 * sizes. */
#include "../navcore/scene.h"
#include "exercise.h"
#include "recipe.h"
#include "sealing.h"
#include "targets.h"

#define CORNER 0x80000000U
#define SEALED 0x40000000U

enum {
    TILE_CELLS = 128,
    TILE_UNITS = TILE_CELLS * 8192,
    MOST_VERTICES = 12,
    MOST_POLYGONS = 16,
    MOST_CORNERS = 6,
};

typedef struct Vertex {
    int32_t x, y, z;
} Vertex;

typedef struct Polygon {
    uint32_t rim[MOST_CORNERS], count, area;
} Polygon;

typedef struct Tile {
    Vertex vertices[MOST_VERTICES];
    Polygon polygons[MOST_POLYGONS];
    uint32_t vertex_count, polygon_count;
    gboolean has_edge[MOST_VERTICES][MOST_VERTICES];
} Tile;

static void put_word(GByteArray *file, uint32_t value)
{
    value = GUINT32_TO_LE(value);
    g_byte_array_append(file, (const guint8 *)&value, sizeof value);
}

static void put_double(GByteArray *file, double value)
{
    union {
        double number;
        uint64_t bits;
    } both = {value};
    put_word(file, (uint32_t)both.bits);
    put_word(file, (uint32_t)(both.bits >> 32));
}

/* Mostly on a coarse lattice, so that vertices line up and seams match; sometimes a hair off it. */
static int32_t choose_coordinate(Recipe *recipe)
{
    static const int32_t nudges[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, -1, 2, 777, -30011};
    uint32_t choice = recipe_choose(recipe, 9 * G_N_ELEMENTS(nudges));
    int32_t value = (int32_t)(choice % 9) * (TILE_UNITS / 8) + nudges[choice / 9];
    return CLAMP(value, 0, TILE_UNITS);
}

static int64_t turn(const Tile *tile, uint32_t i, uint32_t j, uint32_t k)
{
    Vertex a = tile->vertices[i], b = tile->vertices[j], c = tile->vertices[k];
    return (int64_t)(b.z - a.z) * (c.x - a.x) - (int64_t)(b.x - a.x) * (c.z - a.z);
}

static gboolean can_add(const Tile *tile, const Polygon *polygon)
{
    for (uint32_t i = 0; i < polygon->count; i++) {
        uint32_t from = polygon->rim[i], to = polygon->rim[(i + 1) % polygon->count];
        for (uint32_t k = 2; k < polygon->count; k++)
            if (turn(tile, from, to, polygon->rim[(i + k) % polygon->count]) <= 0)
                return FALSE;
        if (tile->has_edge[from][to])
            return FALSE;
    }
    return TRUE;
}

static void try_polygon(Recipe *recipe, Tile *tile)
{
    static const uint32_t areas[] = {NAV_AREA_WALKABLE, NAV_AREA_WALKABLE, NAV_AREA_CLIMB, 4};
    static const uint32_t counts[] = {3, 3, 3, 3, 4, 4, 5, MOST_CORNERS};
    Polygon polygon = {.area = RECIPE_PICK(recipe, areas)};
    polygon.count = RECIPE_PICK(recipe, counts);
    for (uint32_t i = 0; i < polygon.count; i++)
        polygon.rim[i] = recipe_choose(recipe, tile->vertex_count);
    if (polygon.count == 3 && turn(tile, polygon.rim[0], polygon.rim[1], polygon.rim[2]) < 0)
        polygon = (Polygon){{polygon.rim[0], polygon.rim[2], polygon.rim[1]}, 3, polygon.area};
    if (!can_add(tile, &polygon))
        return;
    for (uint32_t i = 0; i < polygon.count; i++)
        tile->has_edge[polygon.rim[i]][polygon.rim[(i + 1) % polygon.count]] = TRUE;
    tile->polygons[tile->polygon_count++] = polygon;
}

static void choose_tile(Recipe *recipe, Tile *tile)
{
    static const int32_t heights[] = {0, 0, 0, 0, 1, 3000, 9000, 12000, 30000, -30000, 5000000};
    tile->vertex_count = 3 + recipe_choose(recipe, MOST_VERTICES - 2);
    for (uint32_t i = 0; i < tile->vertex_count; i++) {
        tile->vertices[i].x = choose_coordinate(recipe);
        tile->vertices[i].y = RECIPE_PICK(recipe, heights);
        tile->vertices[i].z = choose_coordinate(recipe);
    }
    for (uint32_t tries = recipe_choose(recipe, MOST_POLYGONS + 1); tries > 0; tries--)
        try_polygon(recipe, tile);
}

static void put_tile(GByteArray *file, const Tile *tile, uint32_t sealed_polygon)
{
    put_word(file, tile->vertex_count);
    for (uint32_t i = 0; i < tile->vertex_count; i++) {
        put_word(file, (uint32_t)tile->vertices[i].x);
        put_word(file, (uint32_t)tile->vertices[i].y);
        put_word(file, (uint32_t)tile->vertices[i].z);
    }
    put_word(file, tile->polygon_count);
    for (uint32_t p = 0; p < tile->polygon_count; p++) {
        const Polygon *polygon = &tile->polygons[p];
        put_word(file, polygon->area);
        put_word(file, polygon->count);
        for (uint32_t i = 0; i < polygon->count; i++)
            put_word(file, polygon->rim[i] | CORNER | (p == sealed_polygon ? SEALED : 0));
        put_word(file, polygon->count - 2);
        for (uint32_t i = 2; i < polygon->count; i++) {
            put_word(file, polygon->rim[0]);
            put_word(file, polygon->rim[i - 1]);
            put_word(file, polygon->rim[i]);
        }
    }
}

static void put_tiles(GByteArray *file, Recipe *recipe)
{
    Tile tiles[4] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < G_N_ELEMENTS(tiles); i++) {
        choose_tile(recipe, &tiles[i]);
        count += tiles[i].polygon_count > 0;
    }
    put_word(file, count);
    for (uint32_t i = 0; i < G_N_ELEMENTS(tiles); i++) {
        if (tiles[i].polygon_count == 0)
            continue;
        put_word(file, i % 2 - 1);
        put_word(file, i / 2 - 1);
        put_tile(file, &tiles[i], recipe_choose(recipe, 64) - 1);
    }
}

static void put_link(GByteArray *file, Recipe *recipe, uint32_t id, double tile_side)
{
    static const double costs[] = {-1, 0, 0.001, 1000};
    put_word(file, id);
    put_word(file, 0);
    for (int point = 0; point < 4; point++) {
        put_double(file, recipe_signed(recipe) * tile_side / 128);
        put_double(file, recipe_choose(recipe, 4));
        put_double(file, recipe_signed(recipe) * tile_side / 128);
    }
    put_double(file, RECIPE_PICK(recipe, costs));
    put_double(file, 0.4);
    put_word(file, recipe_choose(recipe, 2) * NAV_AREA_CLIMB);
    put_word(file, NAV_LINK_MANUAL);
    put_word(file, recipe_choose(recipe, NAV_MOTION_TELEPORT + 1));
    put_word(file, recipe_choose(recipe, 2) * NAV_LINK_ONE_WAY);
}

gboolean fuzz_shapes(const uint8_t *bytes, size_t size)
{
    static const char start[] = "NAVMESH\x1a\3\0\0\0CRC-SIZE----\1\0\0\0\1\0\0\0A";
    static const double cells[] = {0.05, 0.004, 0.5};
    Recipe recipe = {bytes, size};
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_append(file, (const guint8 *)start, sizeof start - 1);
    double cell = RECIPE_PICK(&recipe, cells);
    const double settings[] = {cell * 3, 2, 45, 0.4, cell, 0, 0, 0, 0, 0.4};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        put_double(file, settings[i]);
    put_tiles(file, &recipe);
    uint32_t link_count = recipe_choose(&recipe, 4);
    put_word(file, link_count);
    for (uint32_t id = 1; id <= link_count; id++)
        put_link(file, &recipe, id, cell * TILE_CELLS);
    /* Four empty lists, no grid, no items and no hash. */
    for (int i = 0; i < 6 + NAV_HASH_SIZE / 4; i++)
        put_word(file, 0);

    g_autoptr(NavAsset) asset = read_resealed_asset(file->data, file->len);
    if (asset)
        exercise_asset(asset);
    return asset && nav_mesh_polygon_count(nav_asset_mesh(asset, 0)) > 0;
}
