#include "cli/output.h"

#include <stdio.h>

#include "base/escape.h"
#include "cli/cli.h"

static void print_to_stdout(const char *text)
{
    fputs(text, stdout);
}

static void print_to_stderr(const char *text)
{
    fputs(text, stderr);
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

void ns_print_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = format_line(format, arguments);
    va_end(arguments);
    g_printerr("navsmith-cli: warning: %s\n", line);
}

void ns_print_error(const GError *error)
{
    g_autofree char *line = ns_escape_line(error->message);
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
