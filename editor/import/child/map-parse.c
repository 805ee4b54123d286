/* The text of a map: entities in braces, each with quoted keys and values, and brushes in braces of their
 * own. The formats differ only in what follows a plane's three points, and in Quake 3's patches. */
#include "import/child/map.h"

#include <string.h>

#include "base/number.h"

enum {
    MAX_PLANES = 1024,
    MAX_PATCH_SIDE = 255,
    PATCH_STEPS = 6,      /* along each curve of three control points */
    ALIGNMENT_NUMBERS = 5 /* after a texture: two offsets, a rotation and two scales */
};

typedef struct Parser {
    NsMap *map;
    const char *next;
    guint line;
    guint broken_count, broken_line;
} Parser;

static void skip_blanks(Parser *parser)
{
    for (;;) {
        if (*parser->next == ';' || (parser->next[0] == '/' && parser->next[1] == '/'))
            parser->next += strcspn(parser->next, "\n");
        /* DOS ended a text with Ctrl+Z. */
        if (!g_ascii_isspace(*parser->next) && *parser->next != '\x1a')
            return;
        parser->line += *parser->next++ == '\n';
    }
}

static G_GNUC_NORETURN void refuse_here(Parser *parser, const char *wanted)
{
    skip_blanks(parser);
    if (!*parser->next)
        ns_refuse_line(NS_IMPORT_ERROR_INVALID, parser->line, "it is cut short: expected %s", wanted);
    int length = (int)strcspn(parser->next, " \t\n");
    ns_refuse_line(NS_IMPORT_ERROR_INVALID, parser->line, "expected %s, not \"%.*s\"", wanted,
                   MIN(length, 40), parser->next);
}

static gboolean comes_next(Parser *parser, char mark)
{
    skip_blanks(parser);
    return *parser->next == mark;
}

static gboolean accept(Parser *parser, char mark)
{
    gboolean is_there = comes_next(parser, mark);
    parser->next += is_there;
    return is_there;
}

static void expect(Parser *parser, char mark)
{
    if (!accept(parser, mark))
        refuse_here(parser, (char[]){'"', mark, '"', '\0'});
}

static gboolean accept_number(Parser *parser, double *number)
{
    skip_blanks(parser);
    char *end;
    *number = g_ascii_strtod(parser->next, &end);
    if (end == parser->next || (*end && !strchr(" \t\n()[]}/", *end)))
        return FALSE;
    parser->next = end;
    return TRUE;
}

static double take_number(Parser *parser)
{
    double number;
    if (!accept_number(parser, &number))
        refuse_here(parser, "a number");
    return number;
}

/* A value such as a Windows folder may end in a backslash, so one escapes a quote only if another follows. */
static char *take_quoted(Parser *parser)
{
    expect(parser, '"');
    const char *start = parser->next, *end = start + strcspn(start, "\"\n");
    while (*end == '"' && end[-1] == '\\' && end[1 + strcspn(end + 1, "\"\n")] == '"')
        end += 1 + strcspn(end + 1, "\"");
    /* Quake lets a message run over lines. */
    end += strcspn(end, "\"");
    if (!*end)
        ns_refuse_line(NS_IMPORT_ERROR_INVALID, parser->line, "a quotation mark is never closed");
    for (; parser->next <= end; parser->next++)
        parser->line += *parser->next == '\n';
    return g_utf8_make_valid(start, end - start);
}

/* A texture's name may start with a brace. */
static char *take_word(Parser *parser, const char *wanted)
{
    if (comes_next(parser, '"'))
        return take_quoted(parser);
    gsize length = strcspn(parser->next, " \t\n");
    if (length == 0)
        refuse_here(parser, wanted);
    parser->next += length;
    return g_utf8_make_valid(parser->next - length, (gssize)length);
}

static gboolean to_place(const double values[3], NavVec3 *place)
{
    *place = ns_vec3_scale(ns_vec3(values[0], values[2], 0 - values[1]), NS_MAP_UNIT);
    return fabs(place->x) < NS_BRUSH_REACH && fabs(place->y) < NS_BRUSH_REACH &&
           fabs(place->z) < NS_BRUSH_REACH;
}

/* `extra` numbers follow the three. */
static NavVec3 take_point(Parser *parser, int extra)
{
    double values[3];
    NavVec3 place;
    expect(parser, '(');
    for (int i = 0; i < 3; i++)
        values[i] = take_number(parser);
    if (!to_place(values, &place))
        ns_refuse_line(NS_IMPORT_ERROR_LIMIT, parser->line, "a point is not within the limit of %.0f units",
                       NS_BRUSH_REACH / NS_MAP_UNIT);
    for (int i = 0; i < extra; i++)
        take_number(parser);
    expect(parser, ')');
    return place;
}

static void skip_numbers(Parser *parser, char open, int count, char close)
{
    expect(parser, open);
    for (int i = 0; i < count; i++)
        take_number(parser);
    expect(parser, close);
}

/* Skips how the texture lies, of which `count` numbers are left. Returns the contents flags after those. */
static guint32 take_flags(Parser *parser, int count)
{
    if (comes_next(parser, '[')) {
        skip_numbers(parser, '[', 4, ']');
        skip_numbers(parser, '[', 4, ']');
        count -= 2;
    }
    /* Where the texture is blank, the first of them has been taken for it. */
    for (int i = 0; i < count; i++)
        if (i < ALIGNMENT_NUMBERS - 1 || !(comes_next(parser, '(') || comes_next(parser, '}')))
            take_number(parser);
    double numbers[3], more;
    int found = 0;
    while (found < 3 && accept_number(parser, &numbers[found]))
        found++;
    /* Daikatana adds a colour, and Hexen 2 has one number that is no flag. */
    while (accept_number(parser, &more))
        ;
    if (found < 3)
        return 0;
    if (parser->map->game == NS_GAME_QUAKE)
        parser->map->game = NS_GAME_QUAKE_2;
    return numbers[0] >= 0 && numbers[0] <= G_MAXUINT32 ? (guint32)numbers[0] : 0;
}

static void take_face(Parser *parser, NsMapShape *shape, gboolean has_matrix)
{
    NavVec3 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = take_point(parser, 0);
    if (has_matrix) {
        expect(parser, '(');
        skip_numbers(parser, '(', 3, ')');
        skip_numbers(parser, '(', 3, ')');
        expect(parser, ')');
    }
    gboolean is_blank = comes_next(parser, '[') && parser->next[1] == ' ';
    g_autofree char *texture = is_blank ? g_strdup("") : take_word(parser, "a texture");
    shape->flags |= take_flags(parser, has_matrix ? 0 : ALIGNMENT_NUMBERS);
    /* Three points in a line give no plane, and the compilers pass over them too. */
    NavVec3 normal = ns_triangle_cross(points[0], points[2], points[1]);
    if (ns_vec3_length(normal) < 1e-12)
        return;
    normal = ns_vec3_normalize(normal);
    NsBrushPlane plane = {normal, ns_vec3_dot(normal, points[0]), g_quark_from_string(texture)};
    if (g_array_append_val(shape->brush.planes, plane)->len > MAX_PLANES)
        ns_refuse_line(NS_IMPORT_ERROR_LIMIT, parser->line, "a brush has more faces than the limit of %d",
                       MAX_PLANES);
}

static void take_brush(Parser *parser, NsMapEntity *entity, gboolean has_matrices)
{
    guint line = parser->line;
    NsMapShape shape = {.brush.planes = g_array_new(FALSE, FALSE, sizeof(NsBrushPlane))};
    while (!accept(parser, '}'))
        take_face(parser, &shape, has_matrices);
    const NsBrushFace *top = ns_brush_build(&shape.brush) ? ns_brush_find_top(&shape.brush, NULL) : NULL;
    if (!top) {
        parser->broken_line = parser->broken_count++ ? parser->broken_line : line;
        ns_brush_clear(&shape.brush);
        return;
    }
    shape.texture = ns_brush_get_plane(&shape.brush, top)->texture;
    g_array_append_val(entity->shapes, shape);
}

static NavVec3 blend(NavVec3 a, NavVec3 b, NavVec3 c, guint step)
{
    double share = (double)step / PATCH_STEPS;
    return ns_vec3_lerp(ns_vec3_lerp(a, b, share), ns_vec3_lerp(b, c, share), share);
}

/* Each three by three control points are a quadratic Bézier patch, and neighbours share a row. */
static NavVec3 evaluate_patch(const NavVec3 *points, guint rows, guint columns, guint down, guint across)
{
    guint row = MIN(down / PATCH_STEPS * 2, rows - 3), column = MIN(across / PATCH_STEPS * 2, columns - 3);
    NavVec3 curve[3];
    for (guint i = 0; i < 3; i++) {
        const NavVec3 *at = &points[(row + i) * columns + column];
        curve[i] = blend(at[0], at[1], at[2], across - column / 2 * PATCH_STEPS);
    }
    return blend(curve[0], curve[1], curve[2], down - row / 2 * PATCH_STEPS);
}

static void tessellate(NsMapShape *shape, const NavVec3 *points, guint rows, guint columns)
{
    guint height = rows / 2 * PATCH_STEPS + 1, width = columns / 2 * PATCH_STEPS + 1;
    shape->patch = ns_soup_new();
    shape->patch->adds_double_sided = TRUE;
    shape->brush.bounds = ns_bounds_empty();
    for (uint32_t i = 0; i < height * width; i++) {
        NavVec3 position = evaluate_patch(points, rows, columns, i / width, i % width);
        g_array_append_val(shape->patch->positions, position);
        shape->brush.bounds = ns_bounds_add(shape->brush.bounds, position);
        if (i < width || i % width == 0)
            continue;
        ns_soup_add_face(shape->patch, (uint32_t[]){i - width - 1, i - width, i}, 3, shape->texture, 0);
        ns_soup_add_face(shape->patch, (uint32_t[]){i - width - 1, i, i - 1}, 3, shape->texture, 0);
    }
    /* Rows that meet in a point, as at the tip of a cone, are no fault of the map. */
    ns_soup_drop_degenerate(shape->patch);
}

static guint take_patch_side(Parser *parser)
{
    double side = take_number(parser);
    if (!(side >= 3 && side <= MAX_PATCH_SIDE) || fmod(side, 2) != 1)
        ns_refuse_line(NS_IMPORT_ERROR_INVALID, parser->line,
                       "a patch needs an odd number of points each way, from 3 to the limit of %d",
                       MAX_PATCH_SIDE);
    return (guint)side;
}

static void take_patch(Parser *parser, NsMapEntity *entity)
{
    g_autofree char *texture = take_word(parser, "a texture");
    expect(parser, '(');
    guint rows = take_patch_side(parser), columns = take_patch_side(parser);
    while (!accept(parser, ')'))
        take_number(parser);
    g_autofree NavVec3 *points = g_new(NavVec3, (gsize)rows * columns);
    expect(parser, '(');
    for (guint row = 0; row < rows; row++) {
        expect(parser, '(');
        for (guint column = 0; column < columns; column++)
            points[row * columns + column] = take_point(parser, 2);
        expect(parser, ')');
    }
    expect(parser, ')');
    expect(parser, '}');
    NsMapShape shape = {.texture = g_quark_from_string(texture)};
    tessellate(&shape, points, rows, columns);
    g_array_append_val(entity->shapes, shape);
}

static void take_shape(Parser *parser, NsMapEntity *entity)
{
    if (comes_next(parser, '(') || comes_next(parser, '}')) {
        take_brush(parser, entity, FALSE);
        return;
    }
    g_autofree char *kind = take_word(parser, "a brush");
    gboolean is_patch = g_str_equal(kind, "patchDef2") || g_str_equal(kind, "patchDef3");
    if (!is_patch && !g_str_equal(kind, "brushDef"))
        ns_refuse_line(strstr(kind, "Def") ? NS_IMPORT_ERROR_UNSUPPORTED : NS_IMPORT_ERROR_INVALID,
                       parser->line, "\"%.40s\" starts no brush or patch of Quake, Quake 2 or Quake 3", kind);
    expect(parser, '{');
    if (is_patch)
        take_patch(parser, entity);
    else
        take_brush(parser, entity, TRUE);
    expect(parser, '}');
}

NsMapEntity *ns_map_add_entity(NsMap *map, guint line)
{
    NsMapEntity *entity = g_new(NsMapEntity, 1);
    *entity = (NsMapEntity){.values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                            .class = "",
                            .shapes = g_array_sized_new(FALSE, FALSE, sizeof(NsMapShape), 1),
                            .line = line,
                            .node = NS_MODEL_NONE};
    g_ptr_array_add(map->entities, entity);
    return entity;
}

static void take_entity(Parser *parser)
{
    NsMapEntity *entity = ns_map_add_entity(parser->map, parser->line);
    while (!accept(parser, '}')) {
        if (accept(parser, '{')) {
            take_shape(parser, entity);
            continue;
        }
        if (!comes_next(parser, '"'))
            refuse_here(parser, "a key in quotation marks, a brush or \"}\"");
        g_autofree char *key = take_quoted(parser);
        char *value = take_quoted(parser);
        g_hash_table_insert(entity->values, g_ascii_strdown(key, -1), value);
    }
    char *class = g_strstrip(g_ascii_strdown(ns_map_get_text(entity, "classname"), -1));
    g_hash_table_insert(entity->values, g_strdup("classname"), class);
    entity->class = class;
}

static gboolean has_any(const char *text, const char *const *words)
{
    for (; *words; words++)
        if (strstr(text, *words))
            return TRUE;
    return FALSE;
}

/* TrenchBroom names the game, and other editors do not. Quake 2 also shows in its faces, which have three
 * more numbers. */
static NsGame guess_game(const char *text)
{
    static const struct {
        const char *start;
        NsGame game;
    } names[] = {{"// Game: Quake 3", NS_GAME_QUAKE_3},
                 {"// Game: Quake 2", NS_GAME_QUAKE_2},
                 {"// Game: Quake2", NS_GAME_QUAKE_2},
                 {"// Game: Quake", NS_GAME_QUAKE},
                 {"// Game: Half-Life", NS_GAME_HALF_LIFE}};
    static const char *const of_quake_3[] = {"patchDef", "brushDef", " common/", NULL};
    static const char *const of_half_life[] = {"\"MaxRange\"", "halflife.wad", " AAATRIGGER ", NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_has_prefix(text, names[i].start))
            return names[i].game;
    if (has_any(text, of_quake_3))
        return NS_GAME_QUAKE_3;
    if (has_any(text, of_half_life))
        return NS_GAME_HALF_LIFE;
    if (strstr(text, "// Format: Quake2"))
        return NS_GAME_QUAKE_2;
    return g_str_has_prefix(text, "// Game: ") ? NS_GAME_OTHER : NS_GAME_QUAKE;
}

void ns_map_parse(NsMap *map, const char *text)
{
    Parser parser = {map, text, .line = 1};
    map->game = guess_game(text);
    if (g_str_has_prefix(text, "type "))
        ns_refuse(NS_IMPORT_ERROR_UNSUPPORTED,
                  "it is a Moving AI grid and not a brush map; only \"navsmith-cli path\" reads those");
    while (!comes_next(&parser, '\0')) {
        expect(&parser, '{');
        take_entity(&parser);
    }
    if (parser.broken_count > 0)
        ns_scene_warn(map->scene,
                      "Brushes that enclose nothing or are open are left out: %u, the first at line %u",
                      parser.broken_count, parser.broken_line);
}

const char *ns_map_get_text(const NsMapEntity *entity, const char *key)
{
    const char *text = g_hash_table_lookup(entity->values, key);
    return text ? text : "";
}

/* As the games read it: what is no number is 0, and 0 asks for the default. */
double ns_map_get_number(const NsMapEntity *entity, const char *key, double fallback)
{
    double number = g_ascii_strtod(ns_map_get_text(entity, key), NULL);
    return number != 0 && fabs(number) <= G_MAXINT32 ? number : fallback;
}

gboolean ns_map_get_triple(const NsMapEntity *entity, const char *key, double values[3])
{
    return ns_numbers_parse(ns_map_get_text(entity, key), values, 3);
}

gboolean ns_map_get_origin(const NsMapEntity *entity, NavVec3 *origin)
{
    double values[3];
    return ns_map_get_triple(entity, "origin", values) && to_place(values, origin);
}

gboolean ns_map_has_flag(const NsMapEntity *entity, guint flag)
{
    return ((guint)(gint32)ns_map_get_number(entity, "spawnflags", 0) & flag) != 0;
}

gboolean ns_map_is_class(const NsMapEntity *entity, const char *pattern)
{
    gsize fixed = strcspn(pattern, "*");
    if (!pattern[fixed])
        return g_str_equal(pattern, entity->class);
    return strncmp(pattern, entity->class, fixed) == 0 && g_pattern_match_simple(pattern, entity->class);
}

gboolean ns_map_is_any_class(const NsMapEntity *entity, const char *const *patterns)
{
    for (; *patterns; patterns++)
        if (ns_map_is_class(entity, *patterns))
            return TRUE;
    return FALSE;
}
