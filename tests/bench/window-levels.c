/* The large levels that the window is timed on. */
#include "file/level-file.h"
#include "window-bench.h"

enum {
    BOXES_ACROSS = 100,
    TERRAIN_QUADS_ACROSS = 708, /* a million triangles */
};

char *bench_write_boxes(const char *folder)
{
    g_autoptr(NsLevel) level = ns_level_new();
    NsObject *floor = ns_object_new("Floor", NS_SHAPE_BOX);
    floor->size = ns_vec3(4 * BOXES_ACROSS + 4, 1, 4 * BOXES_ACROSS + 4);
    floor->position = ns_vec3(2 * BOXES_ACROSS - 2, -0.5, 2 * BOXES_ACROSS - 2);
    ns_level_put_object(level, floor);
    for (int i = 1; i < BOXES_ACROSS * BOXES_ACROSS; i++) {
        g_autofree char *name = g_strdup_printf("Box %d", i);
        NsObject *box = ns_object_new(name, NS_SHAPE_BOX);
        int row = i / BOXES_ACROSS;
        box->size = ns_vec3(1.5, 0.25 * (1 + i % 7), 1.5);
        box->position = ns_vec3(4 * (i % BOXES_ACROSS), box->size.y / 2, 4 * row);
        ns_level_put_object(level, box);
    }
    char *path = g_build_filename(folder, "boxes.navlevel", NULL);
    g_autoptr(GBytes) bytes = ns_level_encode(level, folder);
    ns_level_write_file(path, bytes, NULL);
    return path;
}

char *bench_write_terrain(const char *folder)
{
    const int side = TERRAIN_QUADS_ACROSS + 1;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int z = 0; z < side; z++)
        for (int x = 0; x < side; x++)
            g_string_append_printf(text, "v %de-1 %lde-3 %de-1\n", 4 * x,
                                   lround(9000 * sin(x / 31.0) * cos(z / 43.0)), 4 * z);
    for (int first = 1; first <= side * (side - 1); first++)
        if (first % side != 0)
            g_string_append_printf(text, "f %d %d %d %d\n", first, first + side, first + side + 1, first + 1);
    char *path = g_build_filename(folder, "terrain.obj", NULL);
    g_file_set_contents_full(path, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    return path;
}
