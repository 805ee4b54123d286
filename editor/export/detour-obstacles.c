/* Detour's polygons have no ids, so a table after the last tile gives those that each door and obstacle
 * closes. docs/reference/export-detour.md has its layout. */
#include "export/binary.h"
#include "export/detour.h"

enum {
    TABLE_MAGIC = 0x424F534E, /* the bytes "NSOB" */
    TABLE_VERSION = 1,
    ENTRY_BYTES = 8,
};

typedef struct Table {
    const NsCarving *carving;
    GPtrArray *obstacles; /* of NsObject */
    GPtrArray *entries;   /* of GString, by obstacle */
} Table;

static void add_polygon(Table *table, guint blockers, guint32 ref, guint flags)
{
    if (blockers == NAV_EMPTY_SET)
        return;
    g_autoptr(GPtrArray) objects = ns_carving_list_blockers(table->carving, blockers);
    for (guint i = 0, index; i < objects->len; i++) {
        if (!g_ptr_array_find(table->obstacles, objects->pdata[i], &index)) {
            index = table->obstacles->len;
            g_ptr_array_add(table->obstacles, objects->pdata[i]);
            g_ptr_array_add(table->entries, g_string_new(NULL));
        }
        ns_put_u32(table->entries->pdata[index], ref);
        ns_put_u32(table->entries->pdata[index], flags);
    }
}

static void add_tile(Table *table, const NsDetourLayout *layout, guint index)
{
    const NsDetourTile *tile = ns_detour_tile_at(layout, index);
    guint32 ref = ns_detour_get_tile_ref(layout, index);
    for (guint i = 0; i < tile->faces->len; i++) {
        NavFace face = nav_faces_get(layout->faces, g_array_index(tile->faces, guint, i));
        add_polygon(table, face.group, ref++, ns_detour_get_face_flags(layout, face));
    }
    for (guint i = 0; i < tile->links->len; i++) {
        const NsDetourLink *placed = &g_array_index(tile->links, NsDetourLink, i);
        add_polygon(table, placed->passage->blockers, ref++, ns_detour_get_link_flags(layout, placed));
    }
}

void ns_detour_put_obstacles(GString *bytes, const NsDetourLayout *layout)
{
    g_autoptr(GPtrArray) obstacles = g_ptr_array_new();
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    Table table = {layout->carving, obstacles, entries};
    for (guint i = 0; i < layout->tiles->len; i++)
        add_tile(&table, layout, i);
    if (obstacles->len == 0)
        return;
    ns_put_u32(bytes, TABLE_MAGIC);
    ns_put_u32(bytes, TABLE_VERSION);
    ns_put_u32(bytes, obstacles->len);
    for (guint i = 0; i < obstacles->len; i++) {
        const char *name = ((const NsObject *)obstacles->pdata[i])->name;
        GString *own = entries->pdata[i];
        guint length = (guint)strlen(name), size = length / 4 * 4 + 4;
        ns_put_u32(bytes, size);
        ns_put_u32(bytes, (guint32)(own->len / ENTRY_BYTES));
        g_string_append(bytes, name);
        for (; length < size; length++)
            ns_put_u8(bytes, 0);
        ns_put_bytes(bytes, own);
        g_string_free(own, TRUE);
    }
    for (guint i = 0; i < obstacles->len; i++)
        ns_put_u32(bytes, ns_blocker_starts_closed(obstacles->pdata[i]) ? 1 : 0);
}
