/* The tools, in the order of the strip. A row with only a kind is the place of that kind's own tool. One that
 * has no row goes at the end. */
#include <glib/gi18n.h>

#include "tools/handles.h"

static const NsToolInfo rows[] = {
    {"select", N_("Select and Resize"), "ns-select-symbolic", "q", &ns_select_tool,
     .variant = NS_GIZMO_FACES},
    {"move", N_("Move"), "ns-move-symbolic", "w", &ns_select_tool, .variant = NS_GIZMO_MOVE},
    {"rotate", N_("Rotate"), "ns-rotate-symbolic", "e", &ns_select_tool, .variant = NS_GIZMO_ROTATE},
    {"scale", N_("Scale"), "ns-scale-symbolic", "r", &ns_select_tool, .variant = NS_GIZMO_SCALE},
    {"box", N_("Draw a Box"), "ns-box-symbolic", "1", &ns_draw_tool, .variant = NS_SHAPE_BOX,
     .starts_section = TRUE},
    {"ramp", N_("Draw a Ramp"), "ns-ramp-symbolic", "2", &ns_draw_tool, .variant = NS_SHAPE_RAMP},
    {"stairs", N_("Draw Stairs"), "ns-stairs-symbolic", "3", &ns_draw_tool, .variant = NS_SHAPE_STAIRS},
    {"cylinder", N_("Draw a Cylinder"), "ns-cylinder-symbolic", "4", &ns_draw_tool,
     .variant = NS_SHAPE_CYLINDER},
    {"doorway", N_("Draw a Wall with a Doorway"), "ns-doorway-symbolic", "5", &ns_draw_tool,
     .variant = NS_SHAPE_DOORWAY},
    {"hill", N_("Draw a Hill"), "ns-terrain-symbolic", "6", &ns_draw_tool, .variant = NS_SHAPE_HILL},
    {"cut", N_("Cut an Opening"), "ns-subtract-symbolic", "7", &ns_draw_tool, .variant = NS_SHAPE_CUT},
    {.kind = &ns_kind_volume, .starts_section = TRUE},
    {"round-volume", N_("Draw a Round Volume"), "ns-round-volume-symbolic", "9", &ns_draw_tool,
     NS_SHAPE_CYLINDER, .kind = &ns_kind_volume},
    {"outline", N_("Outline a Volume"), "ns-outline-symbolic", "0", &ns_outline_tool, NS_SHAPE_OUTLINE,
     .kind = &ns_kind_volume},
    {.kind = &ns_kind_obstacle},
    {.kind = &ns_kind_link},
    {"ladder", N_("Place a Ladder"), "ns-ladder-symbolic", "j", &ns_ladder_tool, .kind = &ns_kind_link},
    {.kind = &ns_kind_bounds},
    {.kind = &ns_kind_anchor},
    {"route", N_("Draw a Route"), "ns-route-symbolic", "u", &ns_route_tool, .kind = &ns_kind_route},
    {"agent", N_("Place an Agent"), "ns-agent-symbolic", "i", &ns_agent_tool, .kind = &ns_kind_agent,
     .starts_section = TRUE},
    {"spawn", N_("Place a Spawn Point"), "ns-spawn-symbolic", "z", &ns_agent_tool, .kind = &ns_kind_spawn},
    {"direct", N_("Direct Agents in Play"), "ns-direct-symbolic", "F6", .class = &ns_direct_tool},
    {"path", N_("Try a Path"), "ns-path-symbolic", "p", .class = &ns_path_tool, .starts_section = TRUE},
    {.kind = &ns_kind_check},
    {"probe", N_("Why Not Here?"), "ns-probe-symbolic", "x", .class = &ns_probe_tool},
    {"ruler", N_("Measure"), "ns-ruler-symbolic", "m", .class = &ns_ruler_tool},
};

static NsToolInfo tool_of_kind(const NsKind *kind, gboolean starts_section)
{
    NsShape shape = (NsShape)g_bit_nth_lsf(kind->shapes, -1);
    const NsToolClass *class = shape == NS_SHAPE_LINE ? &ns_line_tool : &ns_draw_tool;
    return (NsToolInfo){kind->key,
                        kind->tool.label,
                        kind->icon,
                        kind->tool.shortcut,
                        shape == NS_SHAPE_POINT ? &ns_point_tool : class,
                        shape,
                        kind,
                        starts_section};
}

static const NsToolInfo *find(const GArray *tools, const char *key)
{
    for (guint i = 0; i < tools->len; i++)
        if (g_strcmp0(g_array_index(tools, NsToolInfo, i).key, key) == 0)
            return &g_array_index(tools, NsToolInfo, i);
    return NULL;
}

static const GArray *get_tools(void)
{
    static GArray *tools;
    if (g_once_init_enter(&tools)) {
        GArray *all = g_array_new(FALSE, FALSE, sizeof(NsToolInfo));
        for (const NsToolInfo *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
            NsToolInfo tool = row->class ? *row : tool_of_kind(row->kind, row->starts_section);
            tool.kind = tool.kind ? tool.kind : &ns_kind_object;
            g_array_append_val(all, tool);
        }
        ns_foreach_kind (kind)
            if (kind->tool.label && !find(all, kind->key))
                g_array_append_vals(all, (NsToolInfo[]){tool_of_kind(kind, FALSE)}, 1);
        g_once_init_leave(&tools, all);
    }
    return tools;
}

const NsToolInfo *ns_tool_get_info(guint index)
{
    return index < get_tools()->len ? &g_array_index(get_tools(), NsToolInfo, index) : NULL;
}

gboolean ns_tool_needs_level(const char *key)
{
    return !g_strv_contains((const char *const[]){"select", "path", "ruler", "direct", NULL}, key);
}

const NsToolInfo *ns_tool_find(const char *key)
{
    return find(get_tools(), key);
}
