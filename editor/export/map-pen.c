#include "export/map.h"

#include "base/escape.h"
#include "base/number.h"
#include "navcore/geom/clip.h"

#define LETTER_WIDTH 8.0 /* at a guess, in pixels */

enum {
    LONGEST_LABEL = 32,
    MOST_CLIPPED = 5, /* corners of a triangle between two heights */
};

NsMapPoint ns_map_project(const NsMap *map, NavVec3 point)
{
    return (NsMapPoint){map->left + (point.x - map->bounds.min.x) * map->scale,
                        map->top + (point.z - map->bounds.min.z) * map->scale};
}

static void write_number(NsMap *map, double value)
{
    g_string_append(map->text, ns_number_format_rounded(value, 1).text);
}

static void write_point(NsMap *map, NavVec3 point)
{
    NsMapPoint at = ns_map_project(map, point);
    write_number(map, at.x);
    g_string_append_c(map->text, ' ');
    write_number(map, at.y);
}

static void write_text(NsMap *map, const char *text)
{
    g_autofree char *safe = ns_escape_xml(text);
    g_string_append(map->text, safe);
}

void ns_map_write(NsMap *map, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; *at; at++) {
        if (*at != '%')
            g_string_append_c(map->text, *at);
        else if (*++at == 'n')
            write_number(map, va_arg(arguments, double));
        else if (*at == 'p')
            write_point(map, va_arg(arguments, NavVec3));
        else if (*at == 'c')
            g_string_append_printf(map->text, "#%06x", va_arg(arguments, guint32));
        else if (*at == 't')
            write_text(map, va_arg(arguments, const char *));
        else
            g_string_append(map->text, va_arg(arguments, const char *));
    }
    va_end(arguments);
}

static NavVec3 move_onto_sheet(const NsMap *map, NavVec3 point, NavVec3 toward)
{
    double height = CLAMP(point.y, map->sheet.low, map->sheet.high);
    return height == point.y ? point : ns_vec3_lerp(point, toward, (height - point.y) / (toward.y - point.y));
}

void ns_map_trace(NsMap *map, const NavVec3 *points, size_t count)
{
    gboolean is_drawing = FALSE;
    for (size_t i = 1; i < count; i++) {
        NavVec3 from = points[i - 1], to = points[i];
        if (MAX(from.y, to.y) < map->sheet.low || MIN(from.y, to.y) >= map->sheet.high)
            continue;
        if (!is_drawing)
            ns_map_write(map, "M%p", move_onto_sheet(map, from, to));
        ns_map_write(map, "L%p", move_onto_sheet(map, to, from));
        is_drawing = ns_map_shows(map, to);
    }
}

/* Keeps what is below `height`, or above it if `side` is -1. */
static size_t clip_at(NavVec3 corners[MOST_CLIPPED], size_t count, double height, double side)
{
    if (isinf(height))
        return count;
    NavVec3 old[MOST_CLIPPED];
    double distances[MOST_CLIPPED] = {0};
    for (size_t i = 0; i < count; i++) {
        old[i] = corners[i];
        distances[i] = side * (corners[i].y - height);
    }
    NavClipCorner kept[MOST_CLIPPED];
    count = nav_clip_polygon(distances, count, 0, kept, MOST_CLIPPED);
    for (size_t i = 0; i < count; i++)
        corners[i] = ns_vec3_lerp(old[kept[i].from], old[kept[i].to], kept[i].fraction);
    return count;
}

static void trace_triangle(NsMap *map, const NavVec3 corners[3])
{
    NavVec3 left[MOST_CLIPPED] = {corners[0], corners[1], corners[2]};
    size_t count = clip_at(left, clip_at(left, 3, map->sheet.low, -1), map->sheet.high, 1);
    for (size_t i = 0; count >= 3 && i < count; i++)
        ns_map_write(map, i == 0 ? "M%p" : i + 1 < count ? "L%p" : "L%pz\n", left[i]);
}

/* XML readers refuse very long attributes, so the lines are spread over several paths. */
void ns_map_write_paths(NsMap *map, GString *data)
{
    const gsize most = 100000;
    for (gsize at = 0, end; at < data->len; at = end + 1) {
        end = strchr(data->str + MIN(at + most, data->len - 1), '\n') - data->str;
        data->str[end] = '\0';
        ns_map_write(map, "<path d='%s'/>\n", data->str + at);
    }
    g_string_free(data, TRUE);
}

void ns_map_write_segments(NsMap *map, const GArray *ends)
{
    NsMap aside = *map;
    aside.text = g_string_new(NULL);
    for (guint i = 0; i < ends->len; i += 2) {
        gsize length = aside.text->len;
        ns_map_trace(&aside, &g_array_index(ends, NavVec3, i), 2);
        ns_map_write(&aside, aside.text->len > length ? "\n" : "");
    }
    ns_map_write_paths(map, aside.text);
}

void ns_map_write_triangles(NsMap *map, const GArray *corners)
{
    NsMap aside = *map;
    aside.text = g_string_new(NULL);
    for (guint i = 0; i < corners->len; i += 3)
        trace_triangle(&aside, &g_array_index(corners, NavVec3, i));
    ns_map_write_paths(map, aside.text);
}

/* The halo is a copy underneath, since not every viewer knows paint-order. */
void ns_map_label(NsMap *map, NavVec3 place, const char *color, const char *text)
{
    if (!ns_map_shows(map, place))
        return;
    g_autofree char *line = ns_escape_short_line(text, LONGEST_LABEL);
    NsMapPoint at = ns_map_project(map, place);
    double half_width = (double)g_utf8_strlen(line, -1) * LETTER_WIDTH / 2;
    at.x = CLAMP(at.x, half_width, NS_MAP_WIDTH - half_width);
    for (int is_halo = 1; is_halo >= 0; is_halo--)
        ns_map_write(map, "<text class='%s' x='%n' y='%n' fill='%s'>%t</text>\n",
                     is_halo ? "name halo" : "name", at.x, at.y - 13, color, line);
}
