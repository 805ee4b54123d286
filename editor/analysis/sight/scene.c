#include "analysis/sight/scene.h"

static NavBounds bound_instance(gconstpointer instances, uint32_t index)
{
    return ((const NsInstance *)((const GPtrArray *)instances)->pdata[index])->bounds;
}

static NavBounds bound_triangle(gconstpointer triangles, uint32_t index)
{
    const NavVec3 *corners = g_array_index((const GArray *)triangles, NsGroundTriangle, index).corners;
    return ns_bounds_add(ns_bounds_add((NavBounds){corners[0], corners[0]}, corners[1]), corners[2]);
}

static void add_polygon(NsSightScene *scene, size_t tile_index, uint32_t polygon)
{
    const NavTile *tile = nav_mesh_tile(scene->mesh, tile_index);
    NsGroundTriangle triangle = {.polygon = nav_polygon_ref(tile_index, polygon),
                                 .first_of_polygon = scene->triangles->len};
    triangle.eye_height = ns_mesh_get_eye_height(scene->mesh, triangle.polygon);
    for (uint32_t i = 0; i < nav_tile_triangle_count(tile, polygon); i++) {
        uint32_t vertices[3];
        nav_tile_triangle(tile, polygon, i, vertices);
        for (int k = 0; k < 3; k++)
            triangle.corners[k] = nav_tile_vertex(tile, vertices[k]);
        g_array_append_val(scene->triangles, triangle);
    }
}

NsSightScene *ns_sight_scene_new(const NsLevel *level, NavMesh *mesh)
{
    NsSightScene *scene = g_atomic_rc_box_new(NsSightScene);
    *scene = (NsSightScene){.level = ns_level_ref(level),
                            .mesh = nav_mesh_ref(mesh),
                            .instances = g_ptr_array_new(),
                            .triangles = g_array_new(FALSE, FALSE, sizeof(NsGroundTriangle))};
    ns_foreach_object (object, level)
        for (guint i = 0; i < object->instance_count; i++)
            if (ns_instance_is_picked(object, i, NS_SIGHT_PICK))
                g_ptr_array_add(scene->instances, &object->instances[i]);
    for (size_t tile = 0; tile < nav_mesh_tile_count(mesh); tile++)
        for (uint32_t polygon = 0; polygon < nav_tile_polygon_count(nav_mesh_tile(mesh, tile)); polygon++)
            add_polygon(scene, tile, polygon);
    scene->instance_tree = ns_bvh_new_of_boxes(bound_instance, scene->instances, scene->instances->len);
    scene->triangle_tree = ns_bvh_new_of_boxes(bound_triangle, scene->triangles, scene->triangles->len);
    return scene;
}

NsSightScene *ns_sight_scene_ref(NsSightScene *scene)
{
    return g_atomic_rc_box_acquire(scene);
}

static void clear_scene(gpointer data)
{
    NsSightScene *scene = data;
    ns_bvh_free(scene->instance_tree);
    ns_bvh_free(scene->triangle_tree);
    g_ptr_array_unref(scene->instances);
    g_array_unref(scene->triangles);
    nav_mesh_unref(scene->mesh);
    ns_level_unref(scene->level);
}

void ns_sight_scene_unref(NsSightScene *scene)
{
    g_atomic_rc_box_release_full(scene, clear_scene);
}
