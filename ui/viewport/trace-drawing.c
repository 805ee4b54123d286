/* Draws what lies on the ground under agents: their trails, the heat map and the grid graph. */
#include "viewport/drawing.h"

#define LONGEST_TRAIL_STEP 3.0 /* a longer one was a warp */
#define JAM_SECONDS 1.5        /* that show in full */

enum {
    MAX_DRAWN_NODES = 30000,
    PIECE_NODES = 512,
};

typedef struct GridPiece {
    NsDrawnPiece base;
    NavGridGraph *grid;
    guint count;
    guint32 nodes[PIECE_NODES];
} GridPiece;

void ns_sketch_trails(NsSketch *sketch, const NsTraces *traces, const NsPalette *palette)
{
    GHashTableIter iter;
    gpointer key;
    g_hash_table_iter_init(&iter, traces->trails);
    while (g_hash_table_iter_next(&iter, &key, NULL)) {
        const NsTrail *trail = key;
        for (guint i = 1; i < trail->count; i++) {
            double length = ns_vec3_distance(trail->points[i - 1], trail->points[i]);
            NsColor color = ns_color_with_alpha(palette->marker,
                                                0.7 * (NS_TRAIL_POINTS - trail->count + i) / NS_TRAIL_POINTS);
            if (length > 0 && length < LONGEST_TRAIL_STEP)
                ns_sketch_line(sketch, trail->points[i - 1], trail->points[i],
                               (NsStroke){.color = color, .width = 2});
        }
    }
}

static NsColor get_heat_color(const NsHeatCell *cell, double most_seconds, const NsPalette *palette)
{
    double traffic = cell->seconds > 0 ? sqrt(cell->seconds / most_seconds) : 0;
    double jam = sqrt(MIN(cell->jammed_seconds / JAM_SECONDS, 1));
    NsColor color =
        ns_color_mix(ns_color_mix(palette->heat[0], palette->heat[1], traffic), palette->jam, jam);
    return ns_color_with_alpha(color, 0.9 * sqrt(MAX(traffic, jam)));
}

static void draw_heat_cell(NsSketch *sketch, const NsHeatCell *cell, double most_seconds,
                           const NsPalette *palette)
{
    /* Counter-clockwise from above, and once more round, so that either diagonal can start a run. */
    static const int ORDER[] = {0, 2, 3, 1, 0, 2};
    NavVec3 points[G_N_ELEMENTS(ORDER)];
    NsColor colors[G_N_ELEMENTS(ORDER)];
    for (gsize i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        points[i] = cell->corners[ORDER[i]]->position;
        colors[i] = i < 4 ? get_heat_color(cell->corners[ORDER[i]], most_seconds, palette) : colors[i - 4];
    }
    /* A diagonal that runs along the heat's edge leaves no teeth in it. */
    int first = ABS((int)(colors[0] & 0xff) - (int)(colors[2] & 0xff)) >
                ABS((int)(colors[1] & 0xff) - (int)(colors[3] & 0xff));
    ns_sketch_gradient(sketch, points + first, colors + first);
    ns_sketch_gradient(sketch, points + first + 2, colors + first + 2);
}

void ns_sketch_heat(NsSketch *sketch, const NsTraces *traces, const NsFrame *frame)
{
    GHashTableIter iter;
    gpointer key;
    g_hash_table_iter_init(&iter, traces->heat);
    while (g_hash_table_iter_next(&iter, &key, NULL)) {
        const NsHeatCell *cell = key;
        if (cell->corners[0] && cell->position.y <= frame->options.cut_height &&
            ns_frustum_meets(&frame->frustum, ns_bounds_add((NavBounds){cell->position, cell->position},
                                                            cell->corners[3]->position)))
            draw_heat_cell(sketch, cell, traces->most_seconds, frame->options.palette);
    }
}

/* Each node draws its half of each way, level, which needs no look at the neighbour. */
static void draw_node(NsSketch *sketch, NavGridNode node, double node_size, const NsViewOptions *options)
{
    NsStroke way = {.color = ns_color_with_alpha(options->palette->marker, 0.3), .width = 1};
    static const NavVec3 steps[4] = {{1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 1}};
    for (int k = 0; k < 4; k++) {
        double ahead = node.ways >> k & 1, behind = node.ways >> (k + 4) & 1;
        if (ahead + behind > 0)
            ns_sketch_line(sketch, ns_vec3_add_scaled(node.position, steps[k], -behind * node_size / 2),
                           ns_vec3_add_scaled(node.position, steps[k], ahead * node_size / 2), way);
    }
    NsColor color = node.area == NAV_AREA_WALKABLE ? options->palette->navmesh_boundary
                                                   : options->area_fills[node.area] | 0xff;
    ns_sketch_line(sketch, node.position, node.position, (NsStroke){.color = color, .width = 4});
}

static double get_node_size(const NavGridGraph *grid)
{
    NavGridSettings settings = nav_grid_settings_defaults();
    nav_grid_graph_get_settings(grid, &settings);
    return settings.node_size;
}

static void sketch_grid_piece(gconstpointer data, const NsViewOptions *options, NsSketch *sketch)
{
    const GridPiece *piece = data;
    double node_size = get_node_size(piece->grid);
    for (guint i = 0; i < piece->count; i++)
        draw_node(sketch, nav_grid_graph_node(piece->grid, piece->nodes[i]), node_size, options);
}

static void free_grid_piece(gpointer piece)
{
    nav_grid_graph_unref(((GridPiece *)piece)->grid);
    g_free(piece);
}

double ns_grid_get_drawn_reach(const NavGridGraph *grid)
{
    return nav_grid_graph_node_count(grid) > MAX_DRAWN_NODES
               ? get_node_size(grid) * sqrt(MAX_DRAWN_NODES / G_PI)
               : INFINITY;
}

GPtrArray *ns_list_grid_pieces(NavGridGraph *grid, NavVec3 focus)
{
    GPtrArray *pieces = g_ptr_array_new_with_free_func(free_grid_piece);
    double reach = ns_grid_get_drawn_reach(grid), node_size = get_node_size(grid);
    GridPiece *piece = NULL;
    for (guint32 i = 0, count = nav_grid_graph_node_count(grid); i < count; i++) {
        NavVec3 at = nav_grid_graph_node(grid, i).position, away = ns_vec3_sub(at, focus);
        if (away.x * away.x + away.z * away.z > reach * reach)
            continue;
        if (!piece || piece->count == PIECE_NODES) {
            piece = g_new(GridPiece, 1);
            *piece =
                (GridPiece){.base = {ns_bounds_empty(), sketch_grid_piece}, .grid = nav_grid_graph_ref(grid)};
            g_ptr_array_add(pieces, piece);
        }
        piece->nodes[piece->count++] = i;
        piece->base.bounds =
            ns_bounds_union(piece->base.bounds, ns_bounds_grow((NavBounds){at, at}, node_size));
    }
    return pieces;
}
