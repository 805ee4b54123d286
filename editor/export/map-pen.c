#include "export/map.h"

#include "base/escape.h"
#include "base/number.h"

#define LETTER_WIDTH 8.0 /* at a guess, in pixels */

enum {
    LONGEST_LABEL = 32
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

void ns_map_trace(NsMap *map, const NavVec3 *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ns_map_write(map, i == 0 ? "M%p" : "L%p", points[i]);
}

/* The halo is a copy underneath, since not every viewer knows paint-order. */
void ns_map_label(NsMap *map, NavVec3 place, const char *color, const char *text)
{
    g_autofree char *line = ns_escape_short_line(text, LONGEST_LABEL);
    NsMapPoint at = ns_map_project(map, place);
    double half_width = (double)g_utf8_strlen(line, -1) * LETTER_WIDTH / 2;
    at.x = CLAMP(at.x, half_width, NS_MAP_WIDTH - half_width);
    for (int is_halo = 1; is_halo >= 0; is_halo--)
        ns_map_write(map, "<text class='%s' x='%n' y='%n' fill='%s'>%t</text>\n",
                     is_halo ? "name halo" : "name", at.x, at.y - 13, color, line);
}
