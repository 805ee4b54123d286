/* The tools, in the order of the strip. A row with only a kind is the place of that kind's own tool. One that
 * has no row goes at the end. */
#include <glib/gi18n.h>

#include "tools/handles.h"

static const NsTool rows[] = {
    {{"select", N_("Select and Resize"), "ns-select-symbolic", "q", FALSE},
     &ns_select_tool,
     NS_GIZMO_FACES,
     &ns_kind_object},
    {{"move", N_("Move"), "ns-move-symbolic", "w", FALSE}, &ns_select_tool, NS_GIZMO_MOVE, &ns_kind_object},
    {{"rotate", N_("Rotate"), "ns-rotate-symbolic", "e", FALSE},
     &ns_select_tool,
     NS_GIZMO_ROTATE,
     &ns_kind_object},
    {{"scale", N_("Scale"), "ns-scale-symbolic", "r", FALSE},
     &ns_select_tool,
     NS_GIZMO_SCALE,
     &ns_kind_object},
    {{"box", N_("Draw a Box"), "ns-box-symbolic", "1", TRUE}, &ns_draw_tool, NS_SHAPE_BOX, &ns_kind_object},
    {{"ramp", N_("Draw a Ramp"), "ns-ramp-symbolic", "2", FALSE},
     &ns_draw_tool,
     NS_SHAPE_RAMP,
     &ns_kind_object},
    {{"stairs", N_("Draw Stairs"), "ns-stairs-symbolic", "3", FALSE},
     &ns_draw_tool,
     NS_SHAPE_STAIRS,
     &ns_kind_object},
    {{"cylinder", N_("Draw a Cylinder"), "ns-cylinder-symbolic", "4", FALSE},
     &ns_draw_tool,
     NS_SHAPE_CYLINDER,
     &ns_kind_object},
    {{"doorway", N_("Draw a Wall with a Doorway"), "ns-doorway-symbolic", "5", FALSE},
     &ns_draw_tool,
     NS_SHAPE_DOORWAY,
     &ns_kind_object},
    {{"hill", N_("Draw a Hill"), "ns-terrain-symbolic", "6", FALSE},
     &ns_draw_tool,
     NS_SHAPE_HILL,
     &ns_kind_object},
    {{"cut", N_("Cut an Opening"), "ns-subtract-symbolic", "7", FALSE},
     &ns_draw_tool,
     NS_SHAPE_CUT,
     &ns_kind_object},
    {{.starts_section = TRUE}, .kind = &ns_kind_volume},
    {{"round-volume", N_("Draw a Round Volume"), "ns-round-volume-symbolic", "9", FALSE},
     &ns_draw_tool,
     NS_SHAPE_CYLINDER,
     &ns_kind_volume},
    {{"outline", N_("Outline a Volume"), "ns-outline-symbolic", "0", FALSE},
     &ns_outline_tool,
     NS_SHAPE_OUTLINE,
     &ns_kind_volume},
    {.kind = &ns_kind_obstacle},
    {.kind = &ns_kind_link},
    {{"ladder", N_("Place a Ladder"), "ns-ladder-symbolic", "j", FALSE}, &ns_ladder_tool, 0, &ns_kind_link},
    {.kind = &ns_kind_bounds},
    {.kind = &ns_kind_anchor},
    {{"route", N_("Draw a Route"), "ns-route-symbolic", "u", FALSE}, &ns_route_tool, 0, &ns_kind_route},
    {{"agent", N_("Place an Agent"), "ns-agent-symbolic", "i", TRUE}, &ns_agent_tool, 0, &ns_kind_agent},
    {{"spawn", N_("Place a Spawn Point"), "ns-spawn-symbolic", "z", FALSE},
     &ns_agent_tool,
     0,
     &ns_kind_spawn},
    {{"direct", N_("Direct Agents in Play"), "ns-direct-symbolic", "F6", FALSE},
     &ns_direct_tool,
     0,
     &ns_kind_object},
    {{"path", N_("Try a Path"), "ns-path-symbolic", "p", TRUE}, &ns_path_tool, 0, &ns_kind_object},
    {.kind = &ns_kind_check},
    {{"probe", N_("Why Not Here?"), "ns-probe-symbolic", "x", FALSE}, &ns_probe_tool, 0, &ns_kind_object},
    {{"ruler", N_("Measure"), "ns-ruler-symbolic", "m", FALSE}, &ns_ruler_tool, 0, &ns_kind_object},
};

static NsTool tool_of_kind(const NsKind *kind, gboolean starts_section)
{
    NsShape shape = (NsShape)g_bit_nth_lsf(kind->shapes, -1);
    const NsToolClass *class = shape == NS_SHAPE_LINE ? &ns_line_tool : &ns_draw_tool;
    return (NsTool){{kind->key, kind->tool.label, kind->icon, kind->tool.shortcut, starts_section},
                    shape == NS_SHAPE_POINT ? &ns_point_tool : class,
                    shape,
                    kind};
}

static const NsTool *find(const GArray *tools, const char *key)
{
    for (guint i = 0; i < tools->len; i++)
        if (g_strcmp0(g_array_index(tools, NsTool, i).info.key, key) == 0)
            return &g_array_index(tools, NsTool, i);
    return NULL;
}

static const GArray *get_tools(void)
{
    static GArray *tools;
    if (g_once_init_enter(&tools)) {
        GArray *all = g_array_new(FALSE, FALSE, sizeof(NsTool));
        for (const NsTool *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
            NsTool tool = row->class ? *row : tool_of_kind(row->kind, row->info.starts_section);
            g_array_append_val(all, tool);
        }
        ns_foreach_kind (kind)
            if (kind->tool.label && !find(all, kind->key))
                g_array_append_vals(all, (NsTool[]){tool_of_kind(kind, FALSE)}, 1);
        g_once_init_leave(&tools, all);
    }
    return tools;
}

const NsToolInfo *ns_tool_get_info(guint index)
{
    return index < get_tools()->len ? &g_array_index(get_tools(), NsTool, index).info : NULL;
}

gboolean ns_tool_needs_level(const char *key)
{
    return !g_strv_contains((const char *const[]){"select", "path", "ruler", "direct", NULL}, key);
}

const NsTool *ns_tool_find(const char *key)
{
    return find(get_tools(), key);
}
