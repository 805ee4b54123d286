/* Counts the edges that Godot would merge by mistake. */
#include "faces/godot-edit.h"

void nav_cell_table_clear(NavFaces *faces, NavCellTable *table)
{
    nav_places_clear(&faces->pool, &table->numbers);
    nav_faces_release(faces, table->cells);
    nav_pairs_clear(&faces->pool, &table->counts);
}

void nav_cell_table_set_vertex(NavFaces *faces, NavCellTable *table, uint32_t vertex, NavVec3 position)
{
    /* In floats, as Godot does it. */
    NavVec3 cell = {floorf((float)position.x / table->size), floorf((float)position.y / table->size),
                    floorf((float)position.z / table->size)};
    uint32_t number = nav_places_number(&faces->pool, &table->numbers, cell);
    if (nav_faces_check(faces, number != NAV_ABSENT) &&
        nav_faces_resize(faces, &table->cells, (size_t)vertex + 1))
        table->cells.items[vertex] = number;
}

static int get_count(const NavCellTable *table, uint32_t a, uint32_t b)
{
    uint32_t stored = nav_pairs_get_edge(&table->counts, table->cells.items[a], table->cells.items[b]);
    return stored == NAV_ABSENT ? 0 : (int)stored;
}

void nav_cell_table_count_edge(NavFaces *faces, NavCellTable *table, uint32_t a, uint32_t b, int change)
{
    int count = get_count(table, a, b) + change;
    nav_faces_set_edge(faces, &table->counts, table->cells.items[a], table->cells.items[b], (uint32_t)count);
    table->conflicts += nav_max_int(count, 1) - nav_max_int(count - change, 1);
}

bool nav_cell_table_has_conflict(const NavCellTable *table, uint32_t a, uint32_t b)
{
    return table->conflicts > 0 && get_count(table, a, b) > 1;
}
