
#include <stdio.h>

#include "base/escape.h"
#include "base/number.h"
#include "cli/cli.h"
#include "platform/platform.h"

static void print_to_stdout(const char *text)
{
    ns_os_print(stdout, text);
}

static void print_to_stderr(const char *text)
{
    ns_os_print(stderr, text);
}

void ns_output_init(void)
{
    g_set_print_handler(print_to_stdout);
    g_set_printerr_handler(print_to_stderr);
}

void ns_output_send_results_to_stderr(void)
{
    g_set_print_handler(print_to_stderr);
}

G_GNUC_PRINTF(1, 0) static char *format_line(const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return ns_escape_line(text);
}

void ns_print_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = format_line(format, arguments);
    va_end(arguments);
    g_print("%s\n", line);
}

void ns_print_diagnostic(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = format_line(format, arguments);
    va_end(arguments);
    g_printerr("navsmith-cli: %s\n", line);
}

json_t *ns_link_id_to_json(uint64_t id)
{
    return json_sprintf("%" G_GINT64_MODIFIER "x", id);
}

void ns_print_json(json_t *value)
{
    g_autoptr(GString) line = g_string_new(NULL);
    ns_json_append(line, value);
    json_decref(value);
    g_print("%s\n", line->str);
}

json_t *ns_measure_to_json(double value)
{
    return ns_json_number(ns_number_tidy(value));
}

json_t *ns_point_to_json(NavVec3 point)
{
    return ns_json_vec3(ns_vec3_tidy(point));
}

json_t *ns_mesh_to_json(const NavMesh *mesh)
{
    int links[NAV_LINK_LIFT + 1] = {0};
    for (size_t i = 0; i < nav_mesh_link_count(mesh); i++)
        links[nav_mesh_link(mesh, i)->kind]++;
    return json_pack("{sI so sI s{si si si si si}}", "polygons", (json_int_t)nav_mesh_polygon_count(mesh),
                     "area_m2", ns_measure_to_json(nav_mesh_area(mesh)), "islands",
                     (json_int_t)nav_mesh_island_count(mesh), "links", "manual", links[NAV_LINK_MANUAL],
                     "drop", links[NAV_LINK_DROP], "jump", links[NAV_LINK_JUMP], "vault",
                     links[NAV_LINK_VAULT], "lift", links[NAV_LINK_LIFT]);
}
