#include "analysis/reach/cells.h"

#define OVERLAP 0.013 /* of a side; no round number, at which a wall might stand */

typedef struct Cell {
    int x, z;
} Cell;

struct NsCells {
    double side;
    GTree *set; /* of Cell, row by row */
};

static int compare_cells(gconstpointer one, gconstpointer other, G_GNUC_UNUSED gpointer user)
{
    const Cell *a = one, *b = other;
    return a->z != b->z ? (a->z > b->z) - (a->z < b->z) : (a->x > b->x) - (a->x < b->x);
}

NsCells *ns_cells_new(double side)
{
    return g_memdup2(&(NsCells){side, g_tree_new_full(compare_cells, NULL, g_free, NULL)}, sizeof(NsCells));
}

void ns_cells_free(NsCells *cells)
{
    g_tree_unref(cells->set);
    g_free(cells);
}

static gboolean has(const NsCells *cells, Cell cell)
{
    return g_tree_lookup_node(cells->set, &cell) != NULL;
}

static void add(NsCells *cells, Cell cell)
{
    if (!has(cells, cell))
        g_tree_insert(cells->set, g_memdup2(&cell, sizeof cell), NULL);
}

static void add_dilated(NsCells *cells, const NsCells *other, int reach)
{
    for (GTreeNode *node = g_tree_node_first(other->set); node; node = g_tree_node_next(node)) {
        const Cell *cell = g_tree_node_key(node);
        for (int z = -reach; z <= reach; z++)
            for (int x = -reach; x <= reach; x++)
                add(cells, (Cell){cell->x + x, cell->z + z});
    }
}

static NsCells *copy_cells(const NsCells *cells)
{
    NsCells *copy = ns_cells_new(cells->side);
    add_dilated(copy, cells, 0);
    return copy;
}

void ns_cells_dilate(NsCells *cells)
{
    g_autoptr(NsCells) before = copy_cells(cells);
    add_dilated(cells, before, 1);
}

static Cell cell_at(const NsCells *cells, NavVec3 point, double shift)
{
    return (Cell){(int)floor((point.x + shift) / cells->side), (int)floor((point.z + shift) / cells->side)};
}

void ns_cells_add_segment(NsCells *cells, NavVec3 from, NavVec3 to, double margin)
{
    guint steps = 1 + (guint)(ns_plan_distance(from, to) / margin);
    for (guint i = 0; i <= steps; i++) {
        NavVec3 point = ns_vec3_lerp(from, to, (double)i / steps);
        Cell low = cell_at(cells, point, -margin), high = cell_at(cells, point, margin);
        for (Cell cell = low; cell.z <= high.z; cell.z++)
            for (cell.x = low.x; cell.x <= high.x; cell.x++)
                add(cells, cell);
    }
}

double ns_cells_get_area(const NsCells *cells)
{
    return g_tree_nnodes(cells->set) * cells->side * cells->side;
}

static gboolean has_run(const NsCells *cells, Cell first, int last_x)
{
    while (first.x <= last_x && has(cells, first))
        first.x++;
    return first.x > last_x;
}

GArray *ns_cells_list_boxes(const NsCells *cells)
{
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(NavBounds));
    g_autoptr(NsCells) rest = copy_cells(cells);
    while (g_tree_nnodes(rest->set) > 0) {
        Cell low = *(Cell *)g_tree_node_key(g_tree_node_first(rest->set)), high = low;
        while (has(rest, (Cell){high.x + 1, low.z}))
            high.x++;
        while (has_run(rest, (Cell){low.x, high.z + 1}, high.x))
            high.z++;
        for (Cell cell = low; cell.z <= high.z; cell.z++)
            for (cell.x = low.x; cell.x <= high.x; cell.x++)
                g_tree_remove(rest->set, &cell);
        NavBounds box = {ns_vec3_scale(ns_vec3(low.x - OVERLAP, 0, low.z - OVERLAP), cells->side),
                         ns_vec3_scale(ns_vec3(high.x + 1 + OVERLAP, 0, high.z + 1 + OVERLAP), cells->side)};
        g_array_append_val(boxes, box);
    }
    return boxes;
}
