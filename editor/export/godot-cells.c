/* Counts the edges that Godot would merge by mistake. */
#include "export/godot-edit.h"

void ns_cell_table_init(NsCellTable *table, double size)
{
    *table = (NsCellTable){(float)size, ns_places_new(), g_array_new(FALSE, FALSE, sizeof(guint)),
                           ns_pairs_new(), 0};
}

void ns_cell_table_clear(NsCellTable *table)
{
    g_hash_table_unref(table->numbers);
    g_array_unref(table->cells);
    g_hash_table_unref(table->counts);
}

void ns_cell_table_set_vertex(NsCellTable *table, guint vertex, NavVec3 position)
{
    /* In floats, as Godot does it. */
    NavVec3 cell = ns_vec3(floorf((float)position.x / table->size), floorf((float)position.y / table->size),
                           floorf((float)position.z / table->size));
    g_array_set_size(table->cells, MAX(table->cells->len, vertex + 1));
    g_array_index(table->cells, guint, vertex) = ns_places_get_number(table->numbers, cell);
}

static int add_to_count(const NsCellTable *table, guint a, guint b, int change)
{
    a = g_array_index(table->cells, guint, a);
    b = g_array_index(table->cells, guint, b);
    guint stored = ns_pairs_get(table->counts, MIN(a, b), MAX(a, b));
    int count = (stored == NS_NO_INDEX ? 0 : (int)stored) + change;
    if (change != 0)
        ns_pairs_set(table->counts, MIN(a, b), MAX(a, b), (guint)count);
    return count;
}

void ns_cell_table_count_edge(NsCellTable *table, guint a, guint b, int change)
{
    int count = add_to_count(table, a, b, change);
    table->conflicts += MAX(count, 1) - MAX(count - change, 1);
}

gboolean ns_cell_table_has_conflict(const NsCellTable *table, guint a, guint b)
{
    return table->conflicts > 0 && add_to_count(table, a, b, 0) > 1;
}
