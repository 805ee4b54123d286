/* The mesh's colours by island and by travel time. */
#include <navcore/timing.h>

#include "live/reach-preview.h"
#include "nav/level-baker.h"
#include "support.h"

#define YARD                                                                                                 \
    LEVEL("'agent_types': [{'name': 'Cat', 'drop_height': 2}], 'areas': [{'name': 'Water', 'id': 4, "        \
          "'cost': 5}], "                                                                                    \
          "'objects': [" FLOOR                                                                               \
          ", {'name': 'Plinth', 'shape': 'box', 'position': [6, 0, 6], 'size': [4, 2, 4]}], "                \
          "'volumes': [{'name': 'Brook', 'shape': 'box', 'position': [-4, 0, 0], 'size': [2, 2, 30], "       \
          "'area': 'Water'}]")

static NavMesh *bake(NsDocument *document)
{
    return ns_level_bake(ns_document_get_level(document), 0, &(NsBakeOptions){.threads = 1}, NULL);
}

static guint shade_at(const NsShading *shading, NavVec3 point)
{
    for (guint i = 0; i < shading->triangles->len; i++) {
        const NsShadedTriangle *triangle = &g_array_index(shading->triangles, NsShadedTriangle, i);
        gboolean is_inside = fabs(triangle->corners[0].y - point.y) < 0.3;
        for (int k = 0; k < 3; k++)
            is_inside = is_inside && ns_vec3_cross(ns_vec3_sub(triangle->corners[k], point),
                                                   ns_vec3_sub(triangle->corners[(k + 1) % 3], point))
                                             .y > 0;
        if (is_inside)
            return triangle->shade;
    }
    return NS_SHADE_COUNT;
}

static void assert_covers(const NsShading *shading, const NavMesh *mesh)
{
    double area = 0;
    for (guint shade = 0; shade < NS_SHADE_COUNT; shade++)
        area += shading->areas[shade];
    g_assert_cmpfloat_with_epsilon(area, nav_mesh_area(mesh), 0.01);
}

static void test_islands(void)
{
    g_autoptr(NsDocument) document = open_text(YARD);
    g_autoptr(NavMesh) mesh = bake(document);
    NavFilter filter = nav_filter_defaults();
    g_autoptr(NsShading) plain = ns_shade_by_island(mesh, &filter);
    assert_covers(plain, mesh);
    g_assert_cmpuint(plain->island_areas->len, ==, 2);
    g_assert_cmpuint(shade_at(plain, ns_vec3(6.1, 1, 6.3)), ==, 1);
    filter.avoided = 1 << 4;
    g_autoptr(NsShading) parted = ns_shade_by_island(mesh, &filter);
    g_assert_cmpuint(shade_at(parted, ns_vec3(0.1, 0, 0.3)), ==, 0);
    g_assert_cmpuint(shade_at(parted, ns_vec3(-4.1, 0, 0.3)), ==, NS_SHADE_AVOIDED);
    g_assert_cmpuint(shade_at(parted, ns_vec3(-8.1, 0, 0.3)), ==, 1);
}

static NsTravel *travel_from(NsDocument *document, NavMesh *mesh, const NavFilter *filter, NavVec3 start)
{
    return ns_travel_new(
        &(NsTravelQuestion){(NsLevel *)ns_document_get_level(document), mesh, *filter, {start}, 1, 0}, NULL);
}

static NsShading *shade_from(NsDocument *document, NavMesh *mesh, NavVec3 start)
{
    NavFilter filter = nav_filter_defaults();
    g_autoptr(NsTravel) travel = travel_from(document, mesh, &filter, start);
    return travel ? ns_shade_by_time(travel, NULL) : NULL;
}

static void test_bands_are_rings_and_drops_go_one_way(void)
{
    g_autoptr(NsDocument) document = open_text(YARD);
    g_autoptr(NavMesh) mesh = bake(document);
    g_autoptr(NsShading) below = shade_from(document, mesh, ns_vec3(0, 0, -5));
    assert_covers(below, mesh);
    g_assert_cmpfloat_with_epsilon(below->areas[NS_SHADE_UNREACHABLE], 9, 0.3);
    double radius = sqrt((below->areas[0] + below->areas[1]) / G_PI);
    g_assert_cmpfloat_with_epsilon(nav_walk_seconds(radius, NULL), 2 * below->band_seconds, 0.05);
    g_assert_cmpuint(shade_at(below, ns_vec3(-7.7, 0, 4.1)), ==,
                     (guint)(nav_walk_seconds(hypot(7.7, 9.1), NULL) / below->band_seconds));
    g_autoptr(NsShading) above = shade_from(document, mesh, ns_vec3(6, 1, 6));
    g_assert_cmpfloat(above->areas[NS_SHADE_UNREACHABLE], ==, 0);
    g_assert_null(shade_from(document, mesh, ns_vec3(40, 0, 0)));
}

/* Where two ways cost nearly the same and take different times, either may be chosen: hence the few misses.
 */
static void test_times_are_those_of_paths(void)
{
    g_autoptr(NsDocument) document = ns_document_open(NS_SAMPLES_DIR "/fort.navlevel", NULL, NULL);
    g_autoptr(NavMesh) mesh = bake(document);
    g_autoptr(NavPath) path = NULL;
    NavFilter filter = ns_level_get_filter(ns_document_get_level(document));
    guint misses = 0, unreachable = 0;
    nav_path_create(NULL, &path, NULL);
    for (uint64_t seed = 1, round = 0; round < 6; round++) {
        filter.avoided = round % 2 << NAV_AREA_CLIMB;
        g_autoptr(NsParts) parts = ns_parts_new(mesh, &filter);
        NavPoint from, to;
        g_assert_true(nav_query_random_point(parts->query, NULL, &seed, &from));
        g_autoptr(NsTravel) travel = travel_from(document, mesh, &filter, from.position);
        for (int i = 0; i < 50; i++) {
            g_assert_true(nav_query_random_point(parts->query, NULL, &seed, &to));
            double seconds = ns_times_get(travel->teams[0].times, ns_parts_get_index(parts, to.polygon),
                                          to.position, NULL);
            nav_query_path(parts->query, from.position, to.position, 1, path, NULL);
            g_assert_cmpint(isinf(seconds) != 0, ==, nav_path_status(path) == NAV_PATH_PARTIAL);
            unreachable += isinf(seconds) != 0;
            misses +=
                !isinf(seconds) && fabs(seconds - nav_path_seconds(path, parts->query, NULL)) > 0.1 * seconds;
        }
    }
    g_test_message("%u misses, %u unreachable", misses, unreachable);
    g_assert_cmpuint(unreachable, >, 0);
    g_assert_cmpuint(misses, <=, 9);
}

static void test_the_latest_request_wins(void)
{
    g_autoptr(NsDocument) document = open_text(YARD);
    g_autoptr(NavMesh) mesh = bake(document);
    g_autoptr(NsReachPreview) reach = ns_reach_preview_new();
    NavFilter filter = nav_filter_defaults();
    const NsLevel *level = ns_document_get_level(document);
    ns_reach_preview_update(reach, level, mesh, &filter, NULL);
    g_object_set(reach, "colour-by", "time", NULL);
    wait_until(ns_reach_preview_lacks_origin(reach));
    ns_reach_preview_update(reach, level, mesh, &filter, &(NavVec3){6, 1, 6});
    ns_reach_preview_update(reach, level, mesh, &filter, &(NavVec3){0, 0, 0});
    wait_until(!ns_reach_preview_is_busy(reach));
    g_assert_cmpfloat(ns_reach_preview_get_shading(reach)->areas[NS_SHADE_UNREACHABLE], >, 8);
    ns_reach_preview_update(reach, level, NULL, &filter, &(NavVec3){0, 0, 0});
    g_assert_null(ns_reach_preview_get_shading(reach));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/reach/islands", test_islands);
    g_test_add_func("/reach/bands", test_bands_are_rings_and_drops_go_one_way);
    g_test_add_func("/reach/times-are-those-of-paths", test_times_are_those_of_paths);
    g_test_add_func("/reach/the-latest-request-wins", test_the_latest_request_wins);
    return g_test_run();
}
