/* Bakes triangle soup and solids round the corner where four tiles meet. */
#include "../navcore/invariants.h"
#include "../navcore/scene.h"
#include "exercise.h"
#include "recipe.h"
#include "sealing.h"
#include "targets.h"

enum {
    MOST_PIECES = 24,
    MOST_SOUP_VERTICES = 10,
};

static NavSettings choose_settings(Recipe *recipe)
{
    static const double radii[] = {0.5, 0.3, 0.75, 1}, cells_to_radius[] = {3, 1, 2, 5};
    static const double heights[] = {2, 0.5, 1, 4}, slopes[] = {45, 0, 20, 60, 85};
    static const double steps[] = {0.4, 0, 0.125, 0.25, 1}, regions[] = {0, 2};
    NavSettings settings = nav_settings_defaults();
    settings.radius = RECIPE_PICK(recipe, radii);
    settings.cell_size = settings.radius / RECIPE_PICK(recipe, cells_to_radius);
    settings.height = RECIPE_PICK(recipe, heights);
    settings.max_slope = RECIPE_PICK(recipe, slopes);
    settings.step_height = RECIPE_PICK(recipe, steps);
    settings.min_region_area = RECIPE_PICK(recipe, regions);
    if (recipe_choose(recipe, 4) == 3)
        settings.drop_height = settings.jump_distance = settings.jump_height = 1 + recipe_choose(recipe, 3);
    return settings;
}

/* On a lattice of 1/16 m, so that faces coincide and values fall exactly on the limits. */
static NavVec3 choose_point(Recipe *recipe)
{
    NavVec3 point;
    point.x = recipe_signed(recipe) / 16.0;
    point.y = recipe_signed(recipe) / 32.0;
    point.z = recipe_signed(recipe) / 16.0;
    return point;
}

static void add_soup(Scene *scene, Recipe *recipe)
{
    static const double oddities[] = {1e-9, 1e-5, NAN, INFINITY};
    NavVec3 vertices[MOST_SOUP_VERTICES];
    uint32_t indices[3 * MOST_SOUP_VERTICES],
        vertex_count = 3 + recipe_choose(recipe, MOST_SOUP_VERTICES - 2);
    for (uint32_t i = 0; i < vertex_count; i++)
        vertices[i] = choose_point(recipe);
    if (recipe_choose(recipe, 8) == 7)
        vertices[0].x += RECIPE_PICK(recipe, oddities);
    size_t triangle_count = 1 + recipe_choose(recipe, MOST_SOUP_VERTICES);
    for (size_t i = 0; i < 3 * triangle_count; i++)
        indices[i] = recipe_choose(recipe, vertex_count);
    scene_add_triangles(scene, vertices, vertex_count, indices, triangle_count);
}

static void add_piece(Scene *scene, Recipe *recipe)
{
    static const uint32_t areas[] = {0, 0, 0, 0, 0, NAV_AREA_NOT_WALKABLE, NAV_AREA_CLIMB, 4};
    uint32_t kind = recipe_choose(recipe, 8);
    scene->area = RECIPE_PICK(recipe, areas);
    scene->adds_volumes = kind == 5;
    if (kind < 3) {
        add_soup(scene, recipe);
        return;
    }
    NavVec3 a = choose_point(recipe), b = choose_point(recipe);
    NavVec3 low = xyz(MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z));
    NavVec3 high = xyz(MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z));
    if (kind == 4)
        scene_add_ramp(scene, low, high);
    else if (kind == 6)
        scene_add_link(scene, a, b, recipe_choose(recipe, 3));
    else if (kind == 7 && scene->area)
        scene_add_bounds(scene, low, high);
    else
        scene_add_box(scene, low, high);
}

static void use(NavMesh *mesh)
{
    g_autoptr(NavAsset) asset = NULL;
    g_assert_cmpint(nav_asset_create(NULL, &asset, NULL), ==, NAV_OK);
    g_assert_cmpint(nav_asset_add_mesh(asset, "Humanoid", mesh, NULL), ==, NAV_OK);
    assert_asset_survives_writing(asset);
    exercise_mesh(mesh, asset);
}

gboolean fuzz_bake(const uint8_t *bytes, size_t size)
{
    static const Placement placements[] = {{0}, {45, {0, 0, 0}}, {17, {4, 0, 3}}, {90, {9984, 300, -9984}}};
    Recipe recipe = {bytes, size};
    g_autoptr(Scene) scene = scene_new(RECIPE_PICK(&recipe, placements));
    scene->settings = choose_settings(&recipe);
    NavSettings dragged = choose_settings(&recipe);
    dragged.radius = scene->settings.radius;
    dragged.cell_size = scene->settings.cell_size;
    for (int i = 0; i < MOST_PIECES && recipe.left > 0; i++)
        add_piece(scene, &recipe);

    g_autoptr(NavBaker) baker = scene_fill_baker(scene);
    NavBakeOptions options = nav_bake_options_defaults();
    g_autoptr(NavMesh) mesh = bake_or_fail(baker, &scene->settings, &options);
    /* With a taller step the storeys are in doubt, as docs/reference/bake.md says. */
    if (scene->settings.step_height <= scene->settings.height / 2)
        check_invariants(mesh);
    use(mesh);
    scene->settings = dragged;
    scene_assert_bakes_as_fresh(scene, baker, &options);
    return nav_mesh_polygon_count(mesh) > 0;
}
