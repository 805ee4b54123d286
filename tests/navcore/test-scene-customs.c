/* The customs of names and double-sided faces. The importer's tests have the names in full. */
#include "scene.h"

#include <string.h>

#define MESH(name, parent)                                                                                   \
    {                                                                                                        \
        name, parent, NAV_NODE_HAS_MESH, NAV_NODE_NONE, NAV_OMISSION_NONE                                    \
    }

static void *allocate(void *user, size_t size)
{
    return (*(int *)user)-- == 0 ? NULL : g_malloc(size);
}

static void release(G_GNUC_UNUSED void *user, void *memory)
{
    g_free(memory);
}

static void test_names(void)
{
    NavNode nodes[] = {
        MESH("Rock.001", NAV_NODE_NONE),
        MESH("ucx_ROCK.001_00", NAV_NODE_NONE),
        MESH("Sky-noimp", NAV_NODE_NONE),
        MESH(NULL, 2),
        MESH("Tree_LOD0", 0),
        MESH("Tree_LOD123456789", 0),
        MESH("Tree_LOD1", 0),
        MESH("UCX_", 1),
    };
    const uint32_t expected[] = {NAV_OMISSION_REPLACED,  NAV_OMISSION_NONE, NAV_OMISSION_NO_IMPORT,
                                 NAV_OMISSION_NO_IMPORT, NAV_OMISSION_NONE, NAV_OMISSION_NONE,
                                 NAV_OMISSION_DETAIL,    NAV_OMISSION_NONE};
    nodes[0].area = 7;
    int failures = 0;
    for (int left = 0;; left = ++failures) {
        NavStatus status = nav_nodes_apply_conventions(nodes, G_N_ELEMENTS(nodes),
                                                       &(NavAllocator){allocate, release, &left}, NULL);
        if (status == NAV_OK)
            break;
        g_assert_cmpint(status, ==, NAV_ERROR_NO_MEMORY);
    }
    g_assert_cmpint(failures, >=, 3);
    for (size_t i = 0; i < G_N_ELEMENTS(nodes); i++)
        g_assert_cmpuint(nodes[i].omission, ==, expected[i]);
    g_assert_cmpuint(nodes[1].area, ==, 7);

    NavError error;
    nodes[3].parent = 3;
    g_assert_cmpint(nav_nodes_apply_conventions(nodes, 4, NULL, &error), ==, NAV_ERROR_INVALID);
    g_assert_nonnull(strstr(error.message, "node 3"));
    g_assert_cmpint(nav_nodes_apply_conventions(NULL, 0, NULL, NULL), ==, NAV_OK);
}

static void test_up(void)
{
    g_assert_cmpuint(nav_transform_up((double[]){0.6, 0, 0.8, 5, 0, 2, 0, 5, -0.8, 0, 0.6, 5}), ==, 2);
    g_assert_cmpuint(nav_transform_up((double[]){-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}), ==, 2);
    g_assert_cmpuint(nav_transform_up((double[]){1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0}), ==, 3);
    g_assert_cmpuint(nav_transform_up((double[]){1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0}), ==, 4);
    g_assert_cmpuint(nav_transform_up((double[]){0.6, 0.8, 0, 0, -0.8, 0.6, 0, 0, 0, 0, 1, 0}), ==,
                     NAV_UP_TILTED);
    g_assert_cmpuint(nav_transform_up((double[12]){0}), ==, NAV_UP_TILTED);
    g_assert_cmpuint(nav_transform_up((double[12]){NAN}), ==, NAV_UP_TILTED);
}

static void test_winding(void)
{
    /* A solid, and then a sheet that faces down. */
    static const NavVec3 vertices[] = {{3, 0, 3}, {3, 0, 4}, {4, 0, 3}, {3, 3, 3},
                                       {0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    static const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3, 4, 5, 6};
    NavGeometry *whole;
    g_assert_cmpint(nav_geometry_create(vertices, 7, indices, 5, NULL, &whole, NULL), ==, NAV_OK);
    uint32_t wound[30];
    g_assert_true(nav_triangles_may_face_down(vertices, indices, 4, 1, 2));
    g_assert_false(nav_triangles_may_face_down(vertices, indices, 4, 1, 3));
    g_assert_cmpuint(nav_triangles_wind_up(vertices, indices, 0, 5, 2, whole, wound), ==, 5);
    g_assert_cmpmem(wound, 12 * sizeof *wound, indices, 12 * sizeof *wound);
    g_assert_cmpuint(wound[13], ==, 6);
    g_assert_cmpuint(nav_triangles_wind_up(vertices, indices, 3, 2, NAV_UP_TILTED, whole, wound), ==, 3);
    nav_geometry_unref(whole);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scene-customs/names", test_names);
    g_test_add_func("/scene-customs/up", test_up);
    g_test_add_func("/scene-customs/winding", test_winding);
    return g_test_run();
}
