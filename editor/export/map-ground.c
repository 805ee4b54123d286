/* The level's geometry and its navmesh, each drawn from the lowest up. */
#include "export/map.h"

#include "analysis/section.h"
#include "base/number.h"
#include "export/map-overlay.h"
#include "model/pick.h"

enum {
    BANDS = 12, /* of height, each with its own grey */
    FINE_TRIANGLES = 20000,
};

/* In pixels. Corners go to a lattice, so a dense mesh collapses to what can be seen and leaves no holes. */
#define FINE_STEP 0.25
#define COARSE_STEP 2.0
#define WALL_UPNESS 0.2
#define WALL_COLOR "#4a5363"

typedef struct Plan {
    NsMap *map;
    double step, least_wall;
    GString *bands[BANDS], *walls;
    GHashTable *drawn_walls;
    NsSection section;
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
    const NsMapSheet *sheet = &plan->map->sheet;
    if (bounds.max.y < sheet->low || bounds.min.y >= MIN(sheet->cut, sheet->high))
        return;
    NavVec3 normal = ns_triangle_get_normal(corners);
    double base = isinf(sheet->low) ? bounds.min.y : MAX(bounds.min.y, sheet->floor);
    if (fabs(normal.y) < WALL_UPNESS && bounds.max.y - base > plan->least_wall)
        add_wall(plan, x, y);
    if (normal.y <= 0 || (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]) >= 0)
        return;
    double share = (ns_bounds_center(bounds).y - whole.min.y) / MAX(ns_bounds_size(whole).y, 1);
    g_string_append_printf(plan->bands[CLAMP((int)(share * BANDS), 0, BANDS - 1)],
                           "M%ld %ldl%ld %ld %ld %ldz\n", x[0], y[0], x[1] - x[0], y[1] - y[0], x[2] - x[1],
                           y[2] - y[1]);
}

static void add_object(const NsObject *object, gpointer user)
{
    Plan *plan = user;
    double cut = plan->map->sheet.cut;
    for (guint i = 0; i < object->instance_count; i++) {
        const NsInstance *instance = &object->instances[i];
        if (instance->is_static && cut > object->bounds.min.y && cut < object->bounds.max.y)
            ns_section_add(&plan->section, instance->geometry, &instance->transform, cut);
        for (uint32_t k = 0; instance->is_static && k < instance->geometry->triangle_count; k++) {
            NavVec3 corners[3];
            ns_instance_get_triangle(instance, k, corners);
            add_face(plan, corners);
        }
    }
}

/* The walls that the cut goes through are solid, as on a floor plan. */
static void draw_section(NsMap *map, const NsSection *section)
{
    NsMap uncut = *map;
    uncut.sheet.low = -INFINITY;
    uncut.sheet.high = INFINITY;
    ns_map_write(map, "<g class='section' fill='" WALL_COLOR "'>\n");
    ns_map_write_triangles(&uncut, section->triangles);
    ns_map_write(map, "</g>\n");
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
    ns_section_init(&plan.section);
    ns_level_foreach_object(map->level, NULL, add_object, &plan);
    /* The storeys below show faintly wherever this one has no floor. */
    for (guint below = 0; below < map->sheet_index; below++)
        ns_map_write(map, "<use xlink:href='#geometry-%n' opacity='0.3'/>\n", below + 1.0);
    ns_map_write(map, "<g id='geometry-%n' transform='scale(%s)' stroke-width='%n'>\n",
                 map->sheet_index + 1.0, ns_number_format(plan.step).text, 0.6 / plan.step);
    for (guint32 band = 0; band < BANDS; band++) {
        guint32 grey = 0xf2f1ee - band * 0x080706;
        ns_map_write(map, "<g fill='%c' stroke='%c'>\n", grey, grey);
        ns_map_write_paths(map, plan.bands[band]);
        ns_map_write(map, "</g>\n");
    }
    ns_map_write(map, "<g fill='none' stroke='" WALL_COLOR "' stroke-width='%n'>\n", 1 / plan.step);
    ns_map_write_paths(map, plan.walls);
    ns_map_write(map, "</g>\n</g>\n");
    draw_section(map, &plan.section);
    ns_section_clear(&plan.section);
}

static int compare_heights(gconstpointer one, gconstpointer other)
{
    const NsPolygon *a = *(const NsPolygon *const *)one, *b = *(const NsPolygon *const *)other;
    return (a->bounds.max.y > b->bounds.max.y) - (a->bounds.max.y < b->bounds.max.y);
}

static void append_triangles(GArray *corners, const NsPolygon *polygon)
{
    for (uint32_t k = 0; k < polygon->triangle_count; k++) {
        NavVec3 triangle[3];
        ns_polygon_get_triangle(polygon, k, triangle);
        g_array_append_vals(corners, triangle, 3);
    }
}

/* A polygon that leaves the sheet, as up a ramp, is cut where its ground does. */
static void draw_in_part(NsMap *map, const NsPolygon *polygon)
{
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    append_triangles(corners, polygon);
    ns_map_write_triangles(map, corners);
}

static const NsArea *get_area(const NsMap *map, const NsPolygon *polygon)
{
    return ns_level_find_area(map->level, nav_tile_polygon_area_id(polygon->tile, polygon->index));
}

/* Draws the polygons from `first` on that have its area, and gives the index after them. */
static guint draw_run(NsMap *map, const GPtrArray *order, guint first)
{
    const NsArea *area = get_area(map, order->pdata[first]);
    ns_map_write(map, "<g fill='%c' stroke='%c'>\n", area->color, area->color);
    NsMap whole = *map;
    whole.text = g_string_new(NULL);
    guint end = first;
    for (; end < order->len && get_area(map, order->pdata[end]) == area; end++) {
        const NsPolygon *polygon = order->pdata[end];
        if (!ns_map_shows(map, polygon->bounds.min) || !ns_map_shows(map, polygon->bounds.max)) {
            draw_in_part(map, polygon);
            continue;
        }
        for (uint32_t k = 0; k < polygon->corner_count; k++)
            ns_map_write(&whole, k == 0 ? "M%p" : "L%p", ns_polygon_get_corner(polygon, k));
        ns_map_write(&whole, "z\n");
    }
    ns_map_write_paths(map, whole.text);
    ns_map_write(map, "</g>\n");
    return end;
}

/* Hatches the crouch ground among those polygons. */
static void draw_crouch_ground(NsMap *map, const GPtrArray *polygons)
{
    ns_map_write(map, "<g class='crouch' fill='url(#crouch)'>\n");
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    for (guint i = 0; i < polygons->len; i++) {
        const NsPolygon *polygon = polygons->pdata[i];
        if (nav_tile_polygon_is_crouched(polygon->tile, polygon->index))
            append_triangles(corners, polygon);
    }
    ns_map_write_triangles(map, corners);
    ns_map_write(map, "</g>\n");
}

static void draw_areas(NsMap *map)
{
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (NsPolygon *polygon = map->parts->polygons;
         polygon < map->parts->polygons + map->parts->polygon_count; polygon++)
        if (polygon->bounds.max.y >= map->sheet.low && polygon->bounds.min.y < map->sheet.high)
            g_ptr_array_add(order, polygon);
    g_ptr_array_sort(order, compare_heights);
    ns_map_write(map, "<g class='navmesh' opacity='0.4' stroke-width='0.5'>\n");
    for (guint next = 0; next < order->len;)
        next = draw_run(map, order, next);
    ns_map_write(map, "</g>\n");
    if (nav_mesh_has_crouch_ground(map->carved))
        draw_crouch_ground(map, order);
}

void ns_map_draw_navmesh(NsMap *map)
{
    if (ns_map_overlay_has_ground(map->overlay))
        ns_map_draw_overlay_ground(map);
    else
        draw_areas(map);
    ns_map_write(map, "<g class='border' fill='none' stroke='#0a5aa6' stroke-width='1.2'>\n");
    g_autoptr(GArray) ends = ns_parts_list_borders(map->parts, NULL);
    ns_map_write_segments(map, ends);
    ns_map_write(map, "</g>\n");
}
