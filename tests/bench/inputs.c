#include "inputs.h"

#include <glib/gstdio.h>
#include <math.h>

enum {
    BOXES_ACROSS = 100,
    LOT_SIDE = 20,
};

/* The files are written as they are made, so that the benchmark stays small beside what it measures. */
typedef struct Output {
    char *path;
    FILE *file;
    const char *separator; /* before the next item of a level's section */
} Output;

static Output begin(const char *folder, const char *name)
{
    Output output = {g_build_filename(folder, name, NULL), NULL, ""};
    output.file = g_fopen(output.path, "wb");
    if (!output.file)
        g_error("could not write %s", output.path);
    return output;
}

/* Single quotes become double ones. */
G_GNUC_PRINTF(2, 3) static void put(Output *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fputs(g_strdelimit(text, "'", '"'), output->file);
}

static char *end(Output *output)
{
    if (fclose(output->file) != 0)
        g_error("could not write %s", output->path);
    return output->path;
}

static Output begin_level(const char *folder, const char *name, const char *settings)
{
    Output output = begin(folder, name);
    put(&output, "{'format': 'navlevel', 'version': 1, %s 'objects': [", settings);
    return output;
}

static void begin_section(Output *output, const char *key)
{
    put(output, "],\n'%s': [", key);
    output->separator = "";
}

static char *end_level(Output *output)
{
    put(output, "]}\n");
    return end(output);
}

/* The caller writes its other keys, each after a comma, and the closing brace. */
static void begin_item(Output *output, const char *name, guint number)
{
    put(output, "%s\n{'name': '%s %u'", output->separator, name, number);
    output->separator = ",";
}

static void put_point(Output *output, const char *key, NavVec3 point)
{
    put(output, ", '%s': [%g, %g, %g]", key, point.x, point.y, point.z);
}

typedef struct Solid {
    const char *name, *shape;
    NavVec3 base, size; /* `base` is the middle of its bottom */
    const char *more;   /* keys, each after a comma; may be NULL */
} Solid;

static NavVec3 shift(NavVec3 point, double x, double y, double z)
{
    return (NavVec3){point.x + x, point.y + y, point.z + z};
}

static void put_solid(Output *output, Solid solid, guint number, NavVec3 origin)
{
    begin_item(output, solid.name, number);
    put_point(output, "position", shift(origin, solid.base.x, solid.base.y + solid.size.y / 2, solid.base.z));
    put_point(output, "size", solid.size);
    put(output, ", 'shape': '%s'%s}", solid.shape, solid.more ? solid.more : "");
}

static guint count_across(guint count)
{
    return (guint)ceil(sqrt(count));
}

static NavVec3 place_in_rows(guint index, guint across, double spacing)
{
    guint row = index / across;
    return (NavVec3){spacing * (index % across), 0, spacing * row};
}

static void put_floor(Output *output, double low, double high)
{
    Solid floor = {
        "Floor", "box", {(low + high) / 2, -1, (low + high) / 2}, {high - low, 1, high - low}, NULL};
    put_solid(output, floor, 0, (NavVec3){0, 0, 0});
}

char *bench_write_boxes(const char *folder)
{
    Output output = begin_level(folder, "boxes.navlevel", "");
    put_floor(&output, -4, 4 * BOXES_ACROSS);
    for (guint i = 1; i < BOXES_ACROSS * BOXES_ACROSS; i++)
        put_solid(&output, (Solid){"Box", "box", .size = {1.5, 0.25 * (1 + i % 7), 1.5}}, i,
                  place_in_rows(i, BOXES_ACROSS, 4));
    return end_level(&output);
}

char *bench_write_pits(const char *folder, guint cuts)
{
    Output output = begin_level(folder, "pits.navlevel", "");
    put_floor(&output, -4, 4 * count_across(cuts));
    for (guint i = 0; i < cuts; i++)
        put_solid(&output,
                  (Solid){"Pit", "cut", {0, -2, 0}, {1.5, 3, 1.5}, i % 2 ? ", 'rotation': [0, 30, 0]" : NULL},
                  i, place_in_rows(i, count_across(cuts), 4));
    return end_level(&output);
}

char *bench_write_dungeon(const char *folder, guint rooms, guint keys)
{
    const double side = 8;
    guint across = count_across(rooms);
    g_assert(across > 1);
    Output output = begin_level(folder, "dungeon.navlevel", "");
    put_floor(&output, -side / 2, side * (across - 0.5));
    /* Each room has two half walls, and then a door, toward +X and likewise toward +Z. */
    for (guint i = 0; i < 4 * across * across; i++) {
        double offset = i % 2 ? 2.5 : -2.5;
        put_solid(&output,
                  i / 2 % 2 ? (Solid){"Wall", "box", {offset, 0, side / 2}, {3, 3, 0.2}, NULL}
                            : (Solid){"Wall", "box", {side / 2, 0, offset}, {0.2, 3, 3}, NULL},
                  i, place_in_rows(i / 4, across, side));
    }
    begin_section(&output, "doors");
    for (guint i = 0; i < 2 * across * across; i++) {
        guint row = i / 2 / across, column = i / 2 % across;
        g_autofree char *lock =
            g_strdup_printf(", 'state': 'locked', 'key': 'Key %u'",
                            ((row + column) * keys + i % 2 * keys / 2) / (2 * across - 2));
        if ((i % 2 ? row : column) + 1 < across)
            put_solid(&output,
                      i % 2 ? (Solid){"Door", "box", {0, 0, side / 2}, {2, 2.2, 0.1}, lock}
                            : (Solid){"Door", "box", {side / 2, 0, 0}, {0.1, 2.2, 2}, lock},
                      i, place_in_rows(i / 2, across, side));
    }
    begin_section(&output, "keys");
    for (guint key = 0; key < keys; key++) {
        guint depth = key * (2 * across - 2) / keys, nearest = depth < across ? 0 : depth - across + 1;
        guint column = nearest + (MIN(depth, across - 1) - nearest) * (key * 3 % 5) / 4;
        begin_item(&output, "Key", key);
        put_point(&output, "position",
                  (NavVec3){side * column + 2, 0, side * (depth - column) + (key % 2 ? 2 : -2)});
        put(&output, "}");
    }
    begin_section(&output, "checks");
    begin_item(&output, "Finish", 1);
    put_point(&output, "from", (NavVec3){0, 0, 0});
    put_point(&output, "to", place_in_rows(across * across - 1, across, side));
    put(&output, "}");
    return end_level(&output);
}

char *bench_write_terrain(const char *folder, guint triangles)
{
    Output output = begin(folder, "terrain.obj");
    const guint side = count_across(triangles / 2) + 1;
    for (guint z = 0; z < side; z++)
        for (guint x = 0; x < side; x++)
            put(&output, "v %ue-1 %lde-3 %ue-1\n", 4 * x, lround(9000 * sin(x / 31.0) * cos(z / 43.0)),
                4 * z);
    for (guint first = 1; first <= side * (side - 1); first++)
        if (first % side != 0)
            put(&output, "f %u %u %u %u\n", first, first + side, first + side + 1, first + 1);
    return end(&output);
}

NavVec3 bench_get_street_corner(guint lots, guint lot)
{
    return shift(place_in_rows(lot % lots, count_across(lots), LOT_SIDE), 1, 0, 1);
}

/* A house with stairs to its roof, and a yard. They stand from a street corner. */
static const Solid LOT[] = {
    {"Front", "doorway", {8, 0, 4}, {8, 2.8, 0.2}, NULL},
    {"Back", "box", {8, 0, 12}, {8, 2.8, 0.2}, NULL},
    {"Left", "box", {4, 0, 8}, {0.2, 2.8, 8}, NULL},
    {"Right", "box", {12, 0, 8}, {0.2, 2.8, 8}, NULL},
    {"Back Door", "cut", {6, 0.01, 12}, {1.4, 2.2, 1}, NULL},
    {"Roof", "box", {8, 2.8, 8}, {8.2, 0.2, 8.2}, NULL},
    {"Stairs", "stairs", {7.5, 0, 14}, {5, 3, 2}, NULL},
    {"Landing", "box", {11, 2.8, 13.55}, {2, 0.2, 2.9}, NULL},
    {"Table", "box", {9, 0, 9}, {1.6, 0.8, 0.8}, NULL},
    {"Chair", "box", {9, 0, 10}, {0.5, 0.5, 0.5}, NULL},
    {"Chest", "box", {5, 0, 5}, {1, 0.6, 0.6}, NULL},
    {"Chimney", "box", {6, 3, 7}, {0.8, 1.5, 0.8}, NULL},
    {"Dock", "box", {15.5, 0, 6}, {3, 1, 3}, NULL},
    {"Ramp", "ramp", {15.5, 0, 9}, {3, 1, 2}, ", 'rotation': [0, 90, 0]"},
    {"Barrel", "cylinder", {14, 0, 13}, {0.8, 1.1, 0.8}, ", 'sides': 12"},
    {"Post", "cylinder", {2.5, 0, 2.5}, {0.3, 3, 0.3}, ", 'sides': 12"},
    {"Crate", "box", {16, 0, 14}, {1, 1, 1}, ", 'rotation': [0, 25, 0]"},
    {"Kerb", "box", {9, 0, 2}, {10, 0.15, 1}, NULL},
    {"Fence", "box", {10, 0, 16.5}, {9, 1.2, 0.1}, NULL},
};

static void put_volume(Output *output, guint lot, NavVec3 at)
{
    put_solid(output, (Solid){"Puddle", "box", {2, -0.5, 10}, {2, 1, 3}, ", 'area': 'Mud'"}, lot, at);
}

static void put_obstacle(Output *output, guint lot, NavVec3 at)
{
    put_solid(output, (Solid){"Cart", "box", {15, 0, 2}, {2, 1, 1}, ", 'carve': true"}, lot, at);
}

static void put_link(Output *output, guint lot, NavVec3 at)
{
    begin_item(output, "Ladder", lot);
    put_point(output, "start", shift(at, 3.2, 0, 6));
    put_point(output, "end", shift(at, 4.6, 3, 6));
    put(output, "}");
}

static void put_route(Output *output, guint lot, NavVec3 at)
{
    begin_item(output, "Round", lot);
    put(output, ", 'points': [[%g, 0, %g], [%g, 0, %g], [%g, 3, %g]]}", at.x, at.z, at.x + 7, at.z + 7,
        at.x + 9, at.z + 9);
}

static void put_agent(Output *output, guint lot, NavVec3 at)
{
    begin_item(output, "Guard", lot);
    put_point(output, "position", at);
    if (lot % 10 == 9)
        put(output, ", 'behavior': 'guard', 'target': 'Guard %u', 'view_angle': 120, 'line_of_sight': true",
            lot - 5);
    put(output, ", 'route': 'Round %u'}", lot);
}

static void put_check(Output *output, guint lot, NavVec3 at)
{
    begin_item(output, "Way Up", lot);
    put_point(output, "from", at);
    put_point(output, "to", shift(at, 9, 3, 9));
    put(output, "}");
}

char *bench_write_district(const char *folder, guint lots)
{
    static const struct {
        const char *key;
        void (*put_item)(Output *output, guint lot, NavVec3 at);
    } sections[] = {{"volumes", put_volume}, {"obstacles", put_obstacle}, {"links", put_link},
                    {"routes", put_route},   {"agents", put_agent},       {"checks", put_check}};
    Output output = begin_level(folder, "district.navlevel",
                                "'agent_types': [{'name': 'Humanoid', 'drop_height': 3, 'jump_height': 1}], "
                                "'areas': [{'name': 'Mud', 'cost': 4}], 'grid': {'node_size': 1},");
    put_floor(&output, -12, LOT_SIDE * count_across(lots));
    put_solid(&output, (Solid){"Platform", "box", {-6, 0, 10}, {5, 3, 5}, NULL}, 0, (NavVec3){0, 0, 0});
    for (guint lot = 0; lot < lots; lot++)
        for (gsize i = 0; i < G_N_ELEMENTS(LOT); i++)
            put_solid(&output, LOT[i], lot, bench_get_street_corner(lots, lot));
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++) {
        begin_section(&output, sections[i].key);
        for (guint lot = 0; lot < lots; lot++)
            sections[i].put_item(&output, lot, bench_get_street_corner(lots, lot));
    }
    return end_level(&output);
}

char *bench_write_queries(const char *folder, guint lots)
{
    Output output = begin(folder, "queries.txt");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2 * 200; i++) {
        NavVec3 end = bench_get_street_corner(lots, g_rand_int(random));
        put(&output, "%g 0 %g%c", end.x, end.z, i % 2 ? '\n' : ' ');
    }
    return end(&output);
}

char *bench_write_map(const char *folder, guint tiles, NavVec3 *corner)
{
    Output output = begin(folder, "maze.map");
    guint side = count_across(tiles) / 8 * 8 + 1;
    put(&output, "type octile\nheight %u\nwidth %u\nmap\n", side, side);
    for (guint z = 0; z < side; z++) {
        for (guint x = 0; x < side; x++)
            fputc(x % 8 == 4 && (z + 5 * x) % 32 != 0 ? '@' : '.', output.file);
        fputc('\n', output.file);
    }
    *corner = (NavVec3){side - 1, 0, side - 1};
    return end(&output);
}

/* In a map's units and axes. */
static void put_brush(Output *output, NavVec3 origin, NavVec3 low, NavVec3 high, const char *texture)
{
    /* A bit for each axis along which a corner is high. */
    static const int planes[6][3] = {{0, 2, 4}, {1, 5, 3}, {0, 4, 1}, {2, 3, 6}, {0, 1, 2}, {4, 6, 5}};
    put(output, "{\n");
    for (int i = 0; i < 6; i++) {
        for (const int *corner = planes[i]; corner < planes[i] + 3; corner++)
            put(output, "( %g %g %g ) ", origin.x + (*corner & 1 ? high : low).x,
                origin.z + (*corner & 2 ? high : low).y, (*corner & 4 ? high : low).z);
        put(output, "%s 0 0 0 1 1\n", texture);
    }
    put(output, "}\n");
}

static void put_room_entities(Output *output, guint room, NavVec3 at)
{
    const guint buttons = 16;
    put(output, "{\n'classname' 'func_door'\n'angle' '90'\n");
    if (room < buttons)
        put(output, "'targetname' 'd%u'\n", room);
    put_brush(output, at, (NavVec3){0, 192, 0}, (NavVec3){16, 320, 256}, "door");
    if (room < buttons) {
        put(output, "}\n{\n'classname' 'func_button'\n'target' 'd%u'\n", room);
        put_brush(output, at, (NavVec3){16, 96, 16}, (NavVec3){20, 128, 48}, "button");
    }
    put(output, "}\n{\n'classname' 'func_ladder'\n");
    put_brush(output, at, (NavVec3){380, 432, 0}, (NavVec3){384, 464, 128}, "trigger");
    put(output, "}\n");
    for (guint k = 0; k < 2; k++)
        put(output,
            "{\n'classname' 'path_corner'\n'origin' '%g %g 8'\n'targetname' 'p%u'\n'target' 'p%u'\n}\n",
            at.x + 128 + 256 * k, at.z + 256, 2 * room + k, 2 * room + 1 - k);
    put(output, "{\n'classname' 'monster_army'\n'origin' '%g %g 24'\n'target' 'p%u'\n}\n", at.x + 256,
        at.z + 256, 2 * room);
}

char *bench_write_brushes(const char *folder, guint rooms)
{
    static const struct {
        NavVec3 low, high;
        const char *texture;
    } parts[] = {{{0, 0, -16}, {512, 512, 0}, "floor"},     {{0, 0, 256}, {512, 512, 272}, "sky1"},
                 {{0, 0, 0}, {16, 192, 256}, "wall"},       {{0, 320, 0}, {16, 512, 256}, "wall"},
                 {{16, 0, 0}, {192, 16, 256}, "wall"},      {{320, 0, 0}, {512, 16, 256}, "wall"},
                 {{384, 384, 0}, {512, 512, 128}, "stone"}, {{64, 384, 0}, {192, 480, 16}, "*water"},
                 {{400, 64, 0}, {464, 128, 32}, "crate"},   {{96, 48, 0}, {128, 80, 256}, "post"}};
    guint across = count_across(rooms);
    double side = 512.0 * across;
    const NavVec3 zero = {0, 0, 0};
    Output output = begin(folder, "brushes.map");
    put(&output, "{\n'classname' 'worldspawn'\n");
    for (int end = 0; end < 2; end++) {
        double at = end ? side : -16;
        put_brush(&output, zero, (NavVec3){at, 0, 0}, (NavVec3){at + 16, side, 256}, "wall");
        put_brush(&output, zero, (NavVec3){0, at, 0}, (NavVec3){side, at + 16, 256}, "wall");
    }
    for (guint room = 0; room < across * across; room++)
        for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
            put_brush(&output, place_in_rows(room, across, 512), parts[i].low, parts[i].high,
                      parts[i].texture);
    put(&output, "}\n{\n'classname' 'info_player_start'\n'origin' '256 128 24'\n}\n");
    for (guint room = 0; room < across * across; room++)
        put_room_entities(&output, room, place_in_rows(room, across, 512));
    return end(&output);
}

char *bench_write_heightmap(const char *folder, guint samples)
{
    Output output = begin(folder, "hills.r16");
    guint side = count_across(samples);
    for (guint z = 0; z < side; z++) {
        for (guint x = 0; x < side; x++) {
            /* It opens an eighth as high as it is wide, and its hills are to be as steep at any size. */
            double metres = 4 * sin(x / 17.0) * cos(z / 23.0) + 0.2 * sin(x / 2.3 + z / 3.1);
            long sample = lround(G_MAXUINT16 * (0.5 + 8 * metres / side));
            fputc((int)(sample & 0xff), output.file);
            fputc((int)(sample >> 8), output.file);
        }
    }
    return end(&output);
}

char *bench_write_fbx(const char *folder, guint nodes)
{
    Output output = begin(folder, "props.fbx");
    guint across = count_across(nodes);
    put(&output, "; FBX project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n");
    for (guint i = 0; i < nodes; i++) {
        NavVec3 at = place_in_rows(i, across, 200);
        put(&output, "Geometry: %u, 'Geometry::', 'Mesh' {\nVertices: *24 {\na: ", 2 * i + 1);
        for (guint k = 0; k < 8; k++)
            put(&output, "%s%u,%u,%u", k ? "," : "", k & 1 ? 200 : 0, k & 2 ? 50 + i % 7 * 5 : 0,
                k & 4 ? 200 : 0);
        put(&output,
            "\n}\nPolygonVertexIndex: *24 {\na: 0,4,6,-3,1,3,7,-6,0,1,5,-5,2,6,7,-4,0,2,3,-2,4,5,7,-7\n}\n}\n"
            "Model: %u, 'Model::Slab %u', 'Mesh' {\nProperties70: {\n"
            "P: 'Lcl Translation', 'Lcl Translation', '', '', %g,0,%g\n}\n}\n",
            2 * i + 2, i, at.x, at.z);
    }
    put(&output, "}\nConnections: {\n");
    for (guint i = 0; i < nodes; i++)
        put(&output, "C: 'OO',%u,0\nC: 'OO',%u,%u\n", 2 * i + 2, 2 * i + 1, 2 * i + 2);
    put(&output, "}\n");
    return end(&output);
}

/* An agent and a check for each plot, from its corner to `goal` from there. */
static void put_errands(Output *output, guint count, double spacing, NavVec3 goal)
{
    for (int is_check = 0; is_check < 2; is_check++) {
        begin_section(output, is_check ? "checks" : "agents");
        for (guint i = 0; i < count; i++) {
            NavVec3 at = place_in_rows(i, count_across(count), spacing);
            begin_item(output, is_check ? "Check" : "Agent", i);
            put_point(output, is_check ? "from" : "position", at);
            put_point(output, is_check ? "to" : "destination", shift(at, goal.x, goal.y, goal.z));
            put(output, "}");
        }
    }
}

char *bench_write_lifts(const char *folder, guint lifts)
{
    const double spacing = 14;
    guint across = count_across(lifts);
    Output output = begin_level(folder, "lifts.navlevel", "");
    put_floor(&output, -4, spacing * across);
    for (guint i = 0; i < lifts; i++)
        put_solid(&output, (Solid){"Deck", "box", {8, 0, 4}, {5, 4, 5}, NULL}, i,
                  place_in_rows(i, across, spacing));
    begin_section(&output, "lifts");
    for (guint i = 0; i < lifts; i++) {
        NavVec3 at = place_in_rows(i, across, spacing);
        g_autofree char *stop = g_strdup_printf(", 'points': [[%g, 3.9, %g]]", at.x + 4, at.z + 4);
        put_solid(&output, (Solid){"Lift", "box", {4, -0.2, 4}, {3, 0.2, 3}, stop}, i, at);
    }
    put_errands(&output, lifts, spacing, (NavVec3){8, 4, 4});
    return end_level(&output);
}

char *bench_write_fences(const char *folder, guint pens)
{
    const double spacing = 12;
    guint across = count_across(pens);
    Output output =
        begin_level(folder, "fences.navlevel", "'agent_types': [{'name': 'Runner', 'vault_height': 1.2}],");
    put_floor(&output, -6, spacing * across);
    for (guint i = 0; i < 4 * pens; i++) {
        double offset = i % 2 ? 3 : -3;
        put_solid(&output,
                  i / 2 % 2 ? (Solid){"Fence", "box", {0, 0, offset}, {6, 1, 0.2}, NULL}
                            : (Solid){"Fence", "box", {offset, 0, 0}, {0.2, 1, 6}, NULL},
                  i, place_in_rows(i / 4, across, spacing));
    }
    put_errands(&output, pens, spacing, (NavVec3){6, 0, 1});
    return end_level(&output);
}

void bench_remove_folder(const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_remove(path) != 0)
            bench_remove_folder(path);
    }
    g_rmdir(folder);
}
