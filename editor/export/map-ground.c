/* The level's geometry and its navmesh, each drawn from the lowest up. */
#include "export/map.h"

#include "analysis/reach/parts.h"
#include "base/number.h"
#include "model/pick.h"

enum {
    BANDS = 12, /* of height, each with its own grey */
    FINE_TRIANGLES = 20000,
};

/* In pixels. Corners go to a lattice, so a dense mesh collapses to what can be seen and leaves no holes. */
#define FINE_STEP 0.25
#define COARSE_STEP 2.0
#define WALL_UPNESS 0.2

typedef struct Plan {
    NsMap *map;
    double step, least_wall;
    GString *bands[BANDS], *walls;
    GHashTable *drawn_walls;
} Plan;

static void add_wall(Plan *plan, const long x[3], const long y[3])
{
    int longest = 0;
    long lengths[3];
    for (int k = 0; k < 3; k++) {
        lengths[k] = labs(x[(k + 1) % 3] - x[k]) + labs(y[(k + 1) % 3] - y[k]);
        longest = lengths[k] > lengths[longest] ? k : longest;
    }
    if (lengths[longest] == 0)
        return;
    int a = longest, b = (longest + 1) % 3;
    if (x[a] > x[b] || (x[a] == x[b] && y[a] > y[b])) {
        a = b;
        b = longest;
    }
    char *line = g_strdup_printf("M%ld %ldl%ld %ld\n", x[a], y[a], x[b] - x[a], y[b] - y[a]);
    if (g_hash_table_add(plan->drawn_walls, line))
        g_string_append(plan->walls, line);
}

static void add_face(Plan *plan, const NavVec3 corners[3])
{
    long x[3], y[3];
    NavBounds bounds = ns_bounds_empty(), whole = plan->map->bounds;
    for (int k = 0; k < 3; k++) {
        NsMapPoint at = ns_map_project(plan->map, corners[k]);
        x[k] = lround(at.x / plan->step);
        y[k] = lround(at.y / plan->step);
        bounds = ns_bounds_add(bounds, corners[k]);
    }
    NavVec3 normal = ns_triangle_get_normal(corners);
    if (fabs(normal.y) < WALL_UPNESS && ns_bounds_size(bounds).y > plan->least_wall)
        add_wall(plan, x, y);
    if (normal.y <= 0 || (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]) >= 0)
        return;
    double share = (ns_bounds_center(bounds).y - whole.min.y) / MAX(ns_bounds_size(whole).y, 1);
    g_string_append_printf(plan->bands[CLAMP((int)(share * BANDS), 0, BANDS - 1)],
                           "M%ld %ldl%ld %ld %ld %ldz\n", x[0], y[0], x[1] - x[0], y[1] - y[0], x[2] - x[1],
                           y[2] - y[1]);
}

static void add_object(const NsObject *object, gpointer plan)
{
    for (guint i = 0; i < object->instance_count; i++) {
        const NsInstance *instance = &object->instances[i];
        for (uint32_t k = 0; instance->is_static && k < instance->geometry->triangle_count; k++) {
            NavVec3 corners[3];
            ns_instance_get_triangle(instance, k, corners);
            add_face(plan, corners);
        }
    }
}

/* XML readers refuse very long attributes, so the lines of `data` are spread over several paths. */
static void write_paths(NsMap *map, GString *data)
{
    const gsize most = 100000;
    for (gsize at = 0, end; at < data->len; at = end + 1) {
        end = strchr(data->str + MIN(at + most, data->len - 1), '\n') - data->str;
        data->str[end] = '\0';
        ns_map_write(map, "<path d='%s'/>\n", data->str + at);
    }
    g_string_free(data, TRUE);
}

void ns_map_draw_geometry(NsMap *map)
{
    guint64 triangles = 0;
    ns_foreach_object (object, map->level)
        for (guint i = 0; i < object->instance_count; i++)
            triangles += object->instances[i].geometry->triangle_count;
    g_autoptr(GHashTable) drawn_walls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Plan plan = {map, triangles > FINE_TRIANGLES ? COARSE_STEP : FINE_STEP,
                 ns_level_get_settings(map->level, map->agent_type).step_height, .walls = g_string_new(NULL),
                 .drawn_walls = drawn_walls};
    for (int band = 0; band < BANDS; band++)
        plan.bands[band] = g_string_new(NULL);
    ns_level_foreach_object(map->level, NULL, add_object, &plan);
    ns_map_write(map, "<g id='geometry' transform='scale(%s)' stroke-width='%n'>\n",
                 ns_number_format(plan.step).text, 0.6 / plan.step);
    for (guint32 band = 0; band < BANDS; band++) {
        guint32 grey = 0xf2f1ee - band * 0x080706;
        ns_map_write(map, "<g fill='%c' stroke='%c'>\n", grey, grey);
        write_paths(map, plan.bands[band]);
        ns_map_write(map, "</g>\n");
    }
    ns_map_write(map, "<g fill='none' stroke='#4a5363' stroke-width='%n'>\n", 1 / plan.step);
    write_paths(map, plan.walls);
    ns_map_write(map, "</g>\n</g>\n");
}

static int compare_heights(gconstpointer one, gconstpointer other)
{
    const NsPolygon *a = *(const NsPolygon *const *)one, *b = *(const NsPolygon *const *)other;
    return (a->bounds.max.y > b->bounds.max.y) - (a->bounds.max.y < b->bounds.max.y);
}

static void draw_areas(NsMap *map, const NsParts *parts)
{
    g_autoptr(GPtrArray) order = g_ptr_array_sized_new(parts->polygon_count);
    for (guint i = 0; i < parts->polygon_count; i++)
        g_ptr_array_add(order, &parts->polygons[i]);
    g_ptr_array_sort(order, compare_heights);
    const guint most_in_path = 500;
    const NsArea *drawn = NULL;
    for (guint i = 0; i < order->len; i++) {
        const NsPolygon *polygon = order->pdata[i];
        const NsArea *area =
            ns_level_find_area(map->level, nav_tile_polygon_area_id(polygon->tile, polygon->index));
        if (!drawn || area->id != drawn->id || i % most_in_path == 0)
            ns_map_write(map, "%s<path fill='%c' stroke='%c' d='", drawn ? "'/>\n" : "", area->color,
                         area->color);
        drawn = area;
        for (uint32_t k = 0; k < polygon->corner_count; k++)
            ns_map_write(map, k == 0 ? "M%p" : "L%p", ns_polygon_get_corner(polygon, k));
        ns_map_write(map, "z");
    }
    ns_map_write(map, drawn ? "'/>\n" : "");
}

void ns_map_draw_navmesh(NsMap *map)
{
    NavFilter everywhere = nav_filter_defaults();
    g_autoptr(NsParts) parts = ns_parts_new(map->carved, &everywhere);
    ns_map_write(map, "<g id='navmesh' opacity='0.4' stroke-width='0.5'>\n");
    draw_areas(map, parts);
    ns_map_write(map, "</g>\n<g id='border' fill='none' stroke='#0a5aa6' stroke-width='1.2'>\n");
    GString *page = map->text, *border = map->text = g_string_new(NULL);
    g_autoptr(GArray) ends = ns_parts_list_borders(parts, NULL);
    for (guint i = 0; i < ends->len; i += 2)
        ns_map_write(map, "M%pL%p\n", g_array_index(ends, NavVec3, i), g_array_index(ends, NavVec3, i + 1));
    map->text = page;
    write_paths(map, border);
    ns_map_write(map, "</g>\n");
}
