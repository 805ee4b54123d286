/* Each obstacle is carved alone, and what that takes from the baked mesh is what the obstacle closes. So the
 * rules of carving stay in navcore. A door has polygons of its own already. */
#include "export/engine-obstacles.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "model/kinds/obstacle.h"
#include "nav/doors.h"
#include "nav/markup.h"

/* In metres: about as much as the carver adds to a footprint, and twice as much as its corners may differ. */
#define FOOTPRINT_MARGIN 0.001
#define FOOTPRINT_TOLERANCE 0.02

/* What an obstacle takes from one polygon. It is convex. */
typedef struct Hole {
    NavPolygonRef polygon;
    guint face;          /* the polygon's number among all */
    GArray *half_planes; /* of NavHalfPlane */
} Hole;

typedef struct Obstacle {
    const NsObject *object;
    NavBounds bounds;       /* of its holes */
    GArray *holes;          /* of Hole */
    GHashTable *open_spans; /* by the index of each link that it is in the way of: a GArray of NavLinkSpan */
} Obstacle;

/* A set is a smaller set and one more door or obstacle. The doors are numbered first. */
typedef struct Blockers {
    guint rest, last;
} Blockers;

struct NsCarving {
    NavMesh *mesh;
    NavSettings settings;
    GArray *doors;     /* of NsLevelDoor */
    GArray *obstacles; /* of Obstacle */
    GArray *sets;      /* of Blockers */
    GHashTable *set_numbers;
};

static Obstacle *get_obstacle(const NsCarving *carving, guint index)
{
    return &g_array_index(carving->obstacles, Obstacle, index);
}

/* They are added in rising order, so that each set has one number. */
static guint add_blocker(NsCarving *carving, guint blockers, guint number)
{
    if (ns_pairs_get(carving->set_numbers, blockers, number) == NS_NO_INDEX) {
        ns_pairs_set(carving->set_numbers, blockers, number, carving->sets->len);
        g_array_append_vals(carving->sets, &(Blockers){blockers, number}, 1);
    }
    return ns_pairs_get(carving->set_numbers, blockers, number);
}

static gboolean polygon_has_door(const NavMesh *mesh, NavPolygonRef polygon, uint64_t id)
{
    const NavTile *tile = nav_mesh_tile(mesh, nav_polygon_ref_tile(polygon));
    uint64_t door;
    for (uint32_t i = 0;
         (door = nav_tile_polygon_door(tile, nav_polygon_ref_index(polygon), i)) && door != id; i++)
        continue;
    return door != 0 && door == id;
}

static gboolean link_has_door(const NavMesh *mesh, size_t link, uint64_t id)
{
    uint64_t door;
    for (uint32_t i = 0; (door = nav_mesh_link_door(mesh, link, i)) && door != id; i++)
        continue;
    return door != 0 && door == id;
}

static guint find_doors_on(NsCarving *carving, const NsPolygon *polygon)
{
    guint blockers = NS_NO_BLOCKERS;
    for (guint i = 0; nav_tile_polygon_door(polygon->tile, polygon->index, 0) && i < carving->doors->len; i++)
        if (polygon_has_door(carving->mesh, polygon->ref,
                             g_array_index(carving->doors, NsLevelDoor, i).door.id))
            blockers = add_blocker(carving, blockers, i);
    return blockers;
}

static double get_depth(const GArray *half_planes, NavVec3 point)
{
    double depth = INFINITY;
    for (guint i = 0; i < half_planes->len; i++)
        depth = fmin(depth, nav_half_plane_depth(g_array_index(half_planes, NavHalfPlane, i), point));
    return depth;
}

static double get_depth_in_polygon(const NsPolygon *polygon, NavVec3 point)
{
    double depth = INFINITY;
    for (uint32_t k = 0; k < polygon->corner_count; k++) {
        NavHalfPlane edge = {ns_polygon_get_corner(polygon, k), ns_polygon_get_corner(polygon, k + 1)};
        depth = fmin(depth, nav_half_plane_depth(edge, point));
    }
    return depth;
}

/* It starts with the longest side, against which the last cut then ends. */
static GArray *list_sides(const NavObstacle *obstacle, double radius)
{
    NavVec3 corners[NAV_MAX_FOOTPRINT_CORNERS];
    size_t count = nav_obstacle_footprint(obstacle, radius + FOOTPRINT_MARGIN, corners), first = 0;
    for (size_t i = 1; i < count; i++)
        if (ns_plan_distance(corners[i], corners[(i + 1) % count]) >
            ns_plan_distance(corners[first], corners[first + 1]))
            first = i;
    GArray *sides = g_array_new(FALSE, FALSE, sizeof(NavHalfPlane));
    for (size_t i = first; i < first + count; i++)
        g_array_append_vals(sides, &(NavHalfPlane){corners[i % count], corners[(i + 1) % count]}, 1);
    return sides;
}

/* Where a ramp climbs out of an obstacle's reach, the carved mesh has a border within the footprint. */
static void add_inner_borders(const NsCarving *carving, const NavMesh *carved, const NavFaces *faces,
                              NavFace face, const GArray *sides, GArray *half_planes)
{
    NsPolygon whole = ns_mesh_get_polygon(carving->mesh, face.polygon);
    size_t tile = nav_polygon_ref_tile(face.polygon);
    for (uint32_t i = 0; i < nav_tile_polygon_count(nav_mesh_tile(carved, tile)); i++) {
        NsPolygon left = ns_mesh_get_polygon(carved, nav_polygon_ref(tile, i));
        for (uint32_t k = 0; k < left.corner_count; k++) {
            if (nav_mesh_neighbour(carved, left.ref, k))
                continue;
            NavHalfPlane beyond = {ns_polygon_get_corner(&left, k + 1), ns_polygon_get_corner(&left, k)};
            NavVec3 middle = ns_polygon_get_edge_point(&left, k, 0.5);
            if (ns_plan_distance(beyond.a, beyond.b) > FOOTPRINT_TOLERANCE &&
                get_depth_in_polygon(&whole, middle) > FOOTPRINT_MARGIN &&
                get_depth(sides, middle) > FOOTPRINT_TOLERANCE &&
                fabs(nav_faces_project(faces, face.index, middle).y - middle.y) <
                    nav_settings_least_height(&carving->settings) / 2)
                g_array_append_val(half_planes, beyond);
        }
    }
}

static gboolean has_ground(const NsCarving *carving, const NavMesh *carved, size_t tile, NavVec3 point)
{
    for (uint32_t i = 0; i < nav_tile_polygon_count(nav_mesh_tile(carved, tile)); i++) {
        NsPolygon polygon = ns_mesh_get_polygon(carved, nav_polygon_ref(tile, i));
        if (get_depth_in_polygon(&polygon, point) > -NAV_ON_LINE &&
            fabs(ns_polygon_get_nearest(&polygon, point).y - point.y) <
                nav_settings_least_height(&carving->settings) / 2)
            return TRUE;
    }
    return FALSE;
}

static void add_hole(const NsCarving *carving, Obstacle *obstacle, const NavMesh *carved, NavFaces *faces,
                     guint index, GArray *sides)
{
    NavFace face = nav_faces_get(faces, index);
    const NavVec3 *ring;
    size_t count;
    nav_faces_clip(faces, index, (const NavHalfPlane *)sides->data, sides->len, &ring, &count, NULL);
    if (count == 0)
        return;
    g_autoptr(GArray) half_planes = g_array_copy(sides);
    add_inner_borders(carving, carved, faces, face, sides, half_planes);
    nav_faces_clip(faces, index, (const NavHalfPlane *)half_planes->data, half_planes->len, &ring, &count,
                   NULL);
    NavVec3 middle = {0};
    NavBounds bounds = obstacle->bounds;
    for (guint k = 0; k < count; k++) {
        middle = ns_vec3_add_scaled(middle, ring[k], 1.0 / (double)count);
        bounds = ns_bounds_add(bounds, ring[k]);
    }
    if (count == 0 || has_ground(carving, carved, nav_polygon_ref_tile(face.polygon),
                                 nav_faces_project(faces, face.index, middle)))
        return;
    obstacle->bounds = bounds;
    g_array_append_vals(obstacle->holes, &(Hole){face.polygon, index, g_steal_pointer(&half_planes)}, 1);
}

static void find_holes(const NsCarving *carving, Obstacle *obstacle, const NavMesh *carved, NavFaces *faces)
{
    NavObstacle shape = ns_object_to_obstacle(obstacle->object);
    g_autoptr(GArray) sides = list_sides(&shape, carving->settings.radius);
    guint first = 0;
    for (size_t i = 0; i < nav_mesh_tile_count(carved); i++) {
        const NavTile *tile = nav_mesh_tile(carving->mesh, i);
        for (guint k = 0; tile != nav_mesh_tile(carved, i) && k < nav_tile_polygon_count(tile); k++)
            add_hole(carving, obstacle, carved, faces, first + k, sides);
        first += nav_tile_polygon_count(tile);
    }
}

static void find_open_spans(const NsCarving *carving, Obstacle *obstacle, const NavMesh *carved)
{
    for (size_t link = 0; link < nav_mesh_link_count(carved); link++) {
        size_t baked_count, count;
        const NavLinkSpan *baked = nav_mesh_link_spans(carving->mesh, link, &baked_count),
                          *spans = nav_mesh_link_spans(carved, link, &count);
        if (count != baked_count ||
            (count > 0 && memcmp((const void *)spans, baked, count * sizeof *spans) != 0))
            g_hash_table_insert(
                obstacle->open_spans, GSIZE_TO_POINTER(link),
                g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(NavLinkSpan)), spans, (guint)count));
    }
}

static void clear_hole(gpointer hole)
{
    g_array_unref(((Hole *)hole)->half_planes);
}

static void clear_obstacle(gpointer data)
{
    Obstacle *obstacle = data;
    g_array_unref(obstacle->holes);
    g_hash_table_unref(obstacle->open_spans);
}

static gboolean carve_each(NsCarving *carving, GError **error)
{
    g_autoptr(NavCarver) carver = ns_carver_new();
    NavError cause;
    g_autoptr(NavFaces) faces = ns_faces_new(carving->mesh);
    for (guint i = 0; i < carving->obstacles->len; i++) {
        Obstacle *obstacle = get_obstacle(carving, i);
        NavObstacle shape = ns_object_to_obstacle(obstacle->object);
        shape.flags &= ~NAV_OBSTACLE_OFF;
        g_autoptr(NavMesh) carved = NULL;
        if (nav_carver_set_obstacle(carver, i + 1, &shape, &cause) != NAV_OK ||
            nav_carver_carve(carver, carving->mesh, &carved, &cause) != NAV_OK) {
            ns_error_from_nav(error, &cause);
            g_prefix_error(error, "\"%s\": ", obstacle->object->name);
            return FALSE;
        }
        find_holes(carving, obstacle, carved, faces);
        find_open_spans(carving, obstacle, carved);
        nav_carver_remove_obstacle(carver, i + 1);
    }
    return TRUE;
}

gboolean ns_obstacle_moves(const NsObject *object)
{
    return ns_as_obstacle(object)->route && ns_as_obstacle(object)->speed > 0;
}

NsCarving *ns_carving_new(const NsExportInput *input, GError **error)
{
    g_autoptr(NsCarving) carving = g_new(NsCarving, 1);
    NavMesh *mesh = input->meshes[input->agent_type];
    *carving = (NsCarving){mesh,
                           ns_mesh_get_settings(mesh),
                           ns_level_list_doors(input->level),
                           g_array_new(FALSE, FALSE, sizeof(Obstacle)),
                           g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Blockers)), 1),
                           ns_pairs_new()};
    g_array_set_clear_func(carving->obstacles, clear_obstacle);
    ns_foreach_markup (object, input->level, &ns_kind_obstacle) {
        if (!ns_export_get_option(input, "carve") || !ns_as_obstacle(object)->carves ||
            ns_obstacle_moves(object))
            continue;
        Obstacle obstacle = {object, ns_bounds_empty(), g_array_new(FALSE, FALSE, sizeof(Hole)),
                             g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref)};
        g_array_set_clear_func(obstacle.holes, clear_hole);
        g_array_append_val(carving->obstacles, obstacle);
    }
    return carving->obstacles->len == 0 || carve_each(carving, error) ? g_steal_pointer(&carving) : NULL;
}

void ns_carving_free(NsCarving *carving)
{
    g_array_unref(carving->doors);
    g_array_unref(carving->obstacles);
    g_array_unref(carving->sets);
    g_hash_table_unref(carving->set_numbers);
    g_free(carving);
}

gboolean ns_carving_has_obstacle(const NsCarving *carving, const NsObject *object)
{
    for (guint i = 0; i < carving->obstacles->len; i++)
        if (get_obstacle(carving, i)->object == object)
            return TRUE;
    return FALSE;
}

void ns_carving_warn(const NsCarving *carving, const NsExportInput *input, gboolean has_avoidance)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ns_foreach_markup (object, input->level, &ns_kind_obstacle)
        if (ns_as_obstacle(object)->is_active && !ns_carving_has_obstacle(carving, object) &&
            (ns_as_obstacle(object)->carves || !has_avoidance))
            g_ptr_array_add(names, object->name);
    ns_export_warn_of_names(input, _("obstacles do not block paths"), names);
}

NavFaces *ns_carving_make_faces(NsCarving *carving)
{
    NavFaces *faces = ns_faces_new(carving->mesh);
    guint polygon_count = nav_faces_count(faces);
    for (guint i = 0; i < polygon_count; i++) {
        NsPolygon polygon = ns_mesh_get_polygon(carving->mesh, nav_faces_get(faces, i).polygon);
        nav_faces_set_group(faces, i, find_doors_on(carving, &polygon));
    }
    for (guint i = 0; i < carving->obstacles->len; i++) {
        const GArray *holes = get_obstacle(carving, i)->holes;
        for (guint k = 0; k < holes->len; k++) {
            const Hole *hole = &g_array_index(holes, Hole, k);
            /* A polygon's other pieces come after all the polygons. */
            for (guint at = hole->face, end = nav_faces_count(faces); at < end;
                 at = MAX(at + 1, polygon_count)) {
                NavFace face = nav_faces_get(faces, at);
                bool is_cut = false;
                if (face.polygon == hole->polygon)
                    nav_faces_cut(faces, at, (const NavHalfPlane *)hole->half_planes->data,
                                  hole->half_planes->len, &is_cut, NULL);
                if (is_cut)
                    nav_faces_set_group(faces, at, add_blocker(carving, face.group, carving->doors->len + i));
            }
        }
    }
    if (carving->obstacles->len > 0)
        nav_faces_connect(faces, NULL);
    return faces;
}

static gboolean is_near_line(NavBounds near, const NavVec3 line[2])
{
    NavBounds bounds = ns_bounds_add(ns_bounds_add(ns_bounds_empty(), line[0]), line[1]);
    bounds.min.y = -INFINITY;
    bounds.max.y = INFINITY;
    return !ns_bounds_is_empty(near) && ns_bounds_distance(bounds, near) < FOOTPRINT_TOLERANCE;
}

gboolean ns_carving_is_near(const NsCarving *carving, size_t link, const NavLinkSpan *span)
{
    for (guint i = 0; i < carving->doors->len; i++) {
        NavBounds near = ns_bounds_grow(g_array_index(carving->doors, NsLevelDoor, i).object->bounds,
                                        carving->settings.radius);
        if (is_near_line(near, span->start) || is_near_line(near, span->end))
            return TRUE;
    }
    for (guint i = 0; i < carving->obstacles->len; i++) {
        const Obstacle *obstacle = get_obstacle(carving, i);
        if (is_near_line(obstacle->bounds, span->start) || is_near_line(obstacle->bounds, span->end) ||
            g_hash_table_contains(obstacle->open_spans, GSIZE_TO_POINTER(link)))
            return TRUE;
    }
    return FALSE;
}

static gboolean covers(const Obstacle *obstacle, NavPoint point)
{
    for (guint i = 0; i < obstacle->holes->len; i++) {
        const Hole *hole = &g_array_index(obstacle->holes, Hole, i);
        if (hole->polygon == point.polygon && get_depth(hole->half_planes, point.position) > 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_in_the_way(const Obstacle *obstacle, size_t link, NavVec3 point)
{
    const GArray *spans = g_hash_table_lookup(obstacle->open_spans, GSIZE_TO_POINTER(link));
    for (guint i = 0; spans && i < spans->len; i++) {
        const NavVec3 *start = g_array_index(spans, NavLinkSpan, i).start;
        if (ns_vec3_distance(ns_segment_nearest(start[0], start[1], point), point) < FOOTPRINT_MARGIN)
            return FALSE;
    }
    return spans != NULL;
}

guint ns_carving_find_blockers(NsCarving *carving, size_t link, NavVec3 point, NavPoint start, NavPoint end)
{
    guint blockers = NS_NO_BLOCKERS;
    for (guint i = 0; i < carving->doors->len; i++) {
        uint64_t id = g_array_index(carving->doors, NsLevelDoor, i).door.id;
        if (polygon_has_door(carving->mesh, start.polygon, id) ||
            polygon_has_door(carving->mesh, end.polygon, id) || link_has_door(carving->mesh, link, id))
            blockers = add_blocker(carving, blockers, i);
    }
    for (guint i = 0; i < carving->obstacles->len; i++) {
        const Obstacle *obstacle = get_obstacle(carving, i);
        if (covers(obstacle, start) || covers(obstacle, end) || is_in_the_way(obstacle, link, point))
            blockers = add_blocker(carving, blockers, carving->doors->len + i);
    }
    return blockers;
}

GPtrArray *ns_carving_list_blockers(const NsCarving *carving, guint blockers)
{
    GPtrArray *objects = g_ptr_array_new();
    while (blockers != NS_NO_BLOCKERS) {
        Blockers set = g_array_index(carving->sets, Blockers, blockers);
        const NsObject *object = set.last < carving->doors->len
                                     ? g_array_index(carving->doors, NsLevelDoor, set.last).object
                                     : get_obstacle(carving, set.last - carving->doors->len)->object;
        g_ptr_array_insert(objects, 0, (gpointer)object);
        blockers = set.rest;
    }
    return objects;
}

gboolean ns_blocker_starts_closed(const NsObject *object)
{
    return ns_as_door(object) ? ns_as_door(object)->state == NAV_DOOR_LOCKED
                              : ns_as_obstacle(object)->is_active;
}

gboolean ns_carving_starts_closed(const NsCarving *carving, guint blockers)
{
    g_autoptr(GPtrArray) objects = ns_carving_list_blockers(carving, blockers);
    for (guint i = 0; i < objects->len; i++)
        if (ns_blocker_starts_closed(objects->pdata[i]))
            return TRUE;
    return FALSE;
}

gboolean ns_carving_has_door(const NsCarving *carving, guint blockers)
{
    g_autoptr(GPtrArray) objects = ns_carving_list_blockers(carving, blockers);
    return objects->len > 0 && ns_as_door(objects->pdata[0]);
}
