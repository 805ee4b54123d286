#include "nav/doors.h"

GArray *ns_level_list_doors(const NsLevel *level)
{
    g_autoptr(GPtrArray) objects = ns_level_list_markup(level, &ns_kind_door);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_int64_hash, g_int64_equal);
    GArray *doors = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(NsLevelDoor)), objects->len);
    for (guint i = 0; i < objects->len; i++) {
        NsLevelDoor *entry = &g_array_index(doors, NsLevelDoor, i);
        *entry = (NsLevelDoor){ns_object_to_door(objects->pdata[i]), objects->pdata[i]};
        uint64_t baked_id = ns_as_door(entry->object)->baked_id;
        entry->door.id = baked_id ? baked_id : MAX(nav_name_id(entry->object->name), 1);
        /* A file written by hand may use a name twice. */
        for (uint64_t step = i; g_hash_table_contains(taken, &entry->door.id); step = 1)
            entry->door.id += step;
        g_hash_table_add(taken, &entry->door.id);
    }
    return doors;
}

const NsLevelDoor *ns_doors_find(const GArray *doors, uint64_t id)
{
    for (guint i = 0; i < doors->len; i++)
        if (g_array_index(doors, NsLevelDoor, i).door.id == id)
            return &g_array_index(doors, NsLevelDoor, i);
    return NULL;
}

void ns_query_unlock_doors(NavQuery *query, const NavMesh *mesh)
{
    for (size_t i = 0; i < nav_mesh_door_count(mesh); i++) {
        const NavDoor *door = nav_mesh_door(mesh, i);
        if (door->state == NAV_DOOR_LOCKED &&
            nav_query_switch_door(query, door->id, NAV_DOOR_CLOSED, NULL) != NAV_OK)
            ns_require_memory(NULL);
    }
}

void ns_query_reset_doors(NavQuery *query, const NavMesh *mesh)
{
    for (size_t i = 0; i < nav_mesh_door_count(mesh); i++)
        nav_query_reset_door(query, nav_mesh_door(mesh, i)->id);
}

gboolean ns_line_reaches_key(const GArray *line, NavQuery *query, NavVec3 key)
{
    for (guint i = 1; i < line->len; i++)
        if (nav_query_reaches_key(query, g_array_index(line, NavVec3, i - 1), g_array_index(line, NavVec3, i),
                                  key))
            return TRUE;
    return FALSE;
}
