/* Sets a query up as a game would: from the asset's obstacles and areas. */
#include <string.h>

#include "base/error.h"
#include "base/number.h"
#include "cli/cli.h"
#include "nav/markup.h"

static gboolean carve(NsInput *input, GError **error)
{
    g_autoptr(NavCarver) carver = ns_carver_new();
    NavError cause;
    for (size_t i = 0; i < nav_asset_obstacle_count(input->markup); i++)
        if (nav_carver_set_obstacle(carver, i, nav_asset_obstacle(input->markup, i), &cause) != NAV_OK)
            return ns_error_from_nav(error, &cause);
    return nav_carver_carve(carver, input->mesh, &input->carved, &cause) == NAV_OK ||
           ns_error_from_nav(error, &cause);
}

/* As in the asset, it lies on the first agent type's mesh. */
static gboolean make_grid(NsInput *input, GError **error)
{
    g_autoptr(NavMesh) mesh = input->agent_type == 0 ? nav_mesh_ref(input->mesh)
                                                     : ns_level_bake(input->level, 0, &input->options, error);
    input->grid = mesh ? ns_level_make_grid(input->level, mesh, error) : NULL;
    return input->grid != NULL;
}

gboolean ns_input_choose_graph(NsInput *input, const char *name, const char *graph, GError **error)
{
    if (graph && strcmp(graph, "navmesh") != 0 && strcmp(graph, "grid") != 0)
        return ns_error_invalid(error, "--graph must be navmesh or grid, not \"%s\"", graph);
    if (!graph || (strcmp(graph, "grid") == 0) == input->is_map)
        return TRUE;
    if (input->is_map)
        return ns_error_invalid(error, "%s is a map, which has a grid graph and no navmesh", name);
    if (input->level && ns_level_has_grid(input->level))
        return make_grid(input, error);
    input->grid = nav_grid_graph_ref(nav_asset_grid(input->markup));
    return input->grid ||
           ns_error_invalid(error, "%s has no grid graph; a level gets one from its \"grid\" section", name);
}

const char *ns_input_get_area_name(const NsInput *input, guint id)
{
    for (size_t i = 0; i < nav_asset_area_count(input->markup); i++)
        if (nav_asset_area(input->markup, i)->id == id)
            return nav_asset_area(input->markup, i)->name;
    return ns_area_get_default(id).name;
}

static gboolean find_area(const NsInput *input, const char *flag, const char *name, guint *id, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (*id = 0; *id < NAV_MAX_AREAS; ++*id) {
        const char *other = ns_input_get_area_name(input, *id);
        if (g_strcmp0(other, name) == 0)
            return TRUE;
        if (other)
            g_string_append_printf(known, "%s%s", known->len ? ", " : "", other);
    }
    return ns_error_invalid(error, "--%s: there is no area \"%s\", only %s", flag, name, known->str);
}

static gboolean override_cost(const NsInput *input, const char *text, NavFilter *filter, GError **error)
{
    const char *equals = strrchr(text, '=');
    double cost;
    guint id;
    if (!equals || !ns_numbers_parse(equals + 1, &cost, 1))
        return ns_error_invalid(error, "--cost needs an area and a number, as in Water=5, not \"%s\"", text);
    g_autofree char *name = g_strndup(text, equals - text);
    if (!find_area(input, "cost", name, &id, error))
        return FALSE;
    filter->costs[id] = cost;
    if (ns_number_check_range(cost, 1, NAV_MAX_AREA_COST, error))
        return TRUE;
    g_prefix_error(error, "--cost of %s ", name);
    return FALSE;
}

gboolean ns_input_start_query(NsInput *input, char **avoided, char **costs, GError **error)
{
    if (!carve(input, error))
        return FALSE;
    NavFilter filter = nav_filter_defaults();
    nav_asset_get_filter(input->markup, &filter);
    for (guint id; avoided && *avoided; avoided++) {
        if (!find_area(input, "avoid", *avoided, &id, error))
            return FALSE;
        filter.avoided |= 1U << id;
    }
    for (; costs && *costs; costs++)
        if (!override_cost(input, *costs, &filter, error))
            return FALSE;
    input->filter = filter;
    input->query = ns_query_new(input->carved, NULL);
    ns_query_hold_keyring(input->query, input->keys);
    NavError cause;
    return nav_query_set_filter(input->query, &filter, &cause) == NAV_OK || ns_error_from_nav(error, &cause);
}
