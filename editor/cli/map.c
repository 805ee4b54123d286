/* Reads a map of the Moving AI benchmarks: four lines of header, then a letter for each tile. */
#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "cli/cli.h"

#define MAP_MAX_MB 64
#define MAX_SIDE 65536
#define OPEN_LETTERS ".GS"
#define BLOCKED_LETTERS "@OTW"

typedef struct MapReader {
    char *rest;
    guint line;
    guint rows, columns;
    GByteArray *areas;
} MapReader;

/* Past the end of the file, lines are empty. */
static const char *take_line(MapReader *reader)
{
    reader->line++;
    return reader->rest ? g_strstrip(ns_text_take_line(&reader->rest)) : "";
}

/* What follows a key at the start of a line, or else nothing. */
static const char *take_value(MapReader *reader, const char *key)
{
    const char *line = take_line(reader);
    return g_str_has_prefix(line, key) ? line + strlen(key) + strspn(line + strlen(key), " \t") : "";
}

static gboolean take_side(MapReader *reader, const char *key, guint *side, GError **error)
{
    guint64 value;
    if (!g_ascii_string_to_unsigned(take_value(reader, key), 10, 1, MAX_SIDE, &value, NULL))
        return ns_error_invalid(error, "expected \"%s\" and a whole number from 1 to the limit of %d", key,
                                MAX_SIDE);
    *side = (guint)value;
    return TRUE;
}

static gboolean take_header(MapReader *reader, GError **error)
{
    if (strcmp(take_value(reader, "type"), "octile") != 0)
        return ns_error_invalid(error, "a Moving AI map starts with \"type octile\"");
    if (!take_side(reader, "height", &reader->rows, error) ||
        !take_side(reader, "width", &reader->columns, error))
        return FALSE;
    return strcmp(take_line(reader), "map") == 0 || ns_error_invalid(error, "expected \"map\"");
}

static gboolean take_row(MapReader *reader, GError **error)
{
    const char *line = take_line(reader);
    size_t length = strspn(line, OPEN_LETTERS BLOCKED_LETTERS);
    if (line[length])
        return ns_error_invalid(error, "the tile at x = %zu is none of " OPEN_LETTERS BLOCKED_LETTERS,
                                length);
    if (length == 0 && !reader->rest)
        return ns_error_invalid(error, "the map ends short of its height of %u", reader->rows);
    if (length != reader->columns)
        return ns_error_invalid(error, "the row is %zu wide, and the map's width is %u", length,
                                reader->columns);
    for (; *line; line++) {
        guint8 area = strchr(OPEN_LETTERS, *line) ? NAV_AREA_WALKABLE : NAV_AREA_NOT_WALKABLE;
        g_byte_array_append(reader->areas, &area, 1);
    }
    return TRUE;
}

static gboolean take_map(MapReader *reader, GError **error)
{
    if (!take_header(reader, error))
        return FALSE;
    for (guint row = 0; row < reader->rows; row++)
        if (!take_row(reader, error))
            return FALSE;
    while (reader->rest)
        if (*take_line(reader))
            return ns_error_invalid(error, "the map goes on past its height of %u", reader->rows);
    return TRUE;
}

static NavGridGraph *read_grid(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = ns_file_read(path, MAP_MAX_MB, error);
    g_autofree char *text = bytes ? ns_file_decode_text(path, bytes, error) : NULL;
    if (!text)
        return NULL;
    g_autoptr(GByteArray) areas = g_byte_array_new();
    MapReader reader = {.rest = text, .areas = areas};
    if (!take_map(&reader, error)) {
        g_prefix_error(error, "%s:%u: ", path, reader.line);
        return NULL;
    }
    NavGridSettings settings = nav_grid_settings_defaults();
    NavGridGraph *grid;
    NavError cause;
    if (nav_grid_graph_create_from_map(areas->data, reader.columns, reader.rows, &settings, NULL, &grid,
                                       &cause) != NAV_OK)
        ns_error_invalid(error, "%s: %s", path, cause.message);
    return grid;
}

gboolean ns_input_open_map(NsInput *input, const NsArguments *arguments, GError **error)
{
    if (arguments->agent_type)
        return ns_error_invalid(error, "%s is a map, so --agent-type cannot apply", arguments->input);
    input->grid = read_grid(arguments->input, error);
    if (!input->grid)
        return FALSE;
    input->is_map = TRUE;
    /* A query needs a mesh, and an empty one will do. */
    NavSettings settings = nav_settings_defaults();
    NavBaker *baker;
    NavError cause;
    gboolean is_open = nav_baker_create(NULL, &baker, &cause) == NAV_OK &&
                       nav_baker_bake(baker, &settings, NULL, &input->mesh, &cause) == NAV_OK &&
                       nav_asset_create(NULL, &input->markup, &cause) == NAV_OK;
    nav_baker_destroy(baker);
    return is_open || ns_error_from_nav(error, &cause);
}
