#include "cli/cli.h"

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
