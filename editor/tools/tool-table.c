/* The tools, in the order of the strip. A row with only a kind is the place of that kind's own tool. One that
 * has no row goes at the end. A section lasts until the next row that names one. */
#include <glib/gi18n.h>

#include "tools/building.h"
#include "tools/handles.h"

static const NsToolInfo rows[] = {
    {"select", N_("Select and Resize"), "ns-select-symbolic", "q", &ns_select_tool, .variant = NS_GIZMO_FACES,
     .name = N_("Select"), .section = N_("Transform")},
    {"move", N_("Move"), "ns-move-symbolic", "w", &ns_select_tool, .variant = NS_GIZMO_MOVE},
    {"rotate", N_("Rotate"), "ns-rotate-symbolic", "e", &ns_select_tool, .variant = NS_GIZMO_ROTATE},
    {"scale", N_("Scale"), "ns-scale-symbolic", "r", &ns_select_tool, .variant = NS_GIZMO_SCALE},
    {"room", N_("Draw a Room"), "ns-room-symbolic", "<Shift>r", &ns_room_tool, .variant = NS_SHAPE_ROOM,
     .name = N_("Room"), .section = N_("Building")},
    {"wall", N_("Draw Walls"), "ns-wall-symbolic", "<Shift>w", &ns_corner_tool, .variant = NS_SHAPE_WALL,
     .name = N_("Wall")},
    {"door-opening", N_("Put an Opening in a Wall"), "ns-door-opening-symbolic", "<Shift>d", &ns_opening_tool,
     .variant = NS_OPENING_DOOR, .name = N_("Opening")},
    {"window-opening", N_("Put a Window in a Wall"), "ns-window-opening-symbolic", "<Shift>o",
     &ns_opening_tool, .variant = NS_OPENING_WINDOW, .name = N_("Window")},
    {"turning-stairs", N_("Draw L or U Stairs"), "ns-turning-stairs-symbolic", "<Shift>u", &ns_draw_tool,
     .variant = NS_SHAPE_TURNING_STAIRS, .name = N_("L Stairs")},
    {"spiral-stairs", N_("Draw Spiral Stairs"), "ns-spiral-stairs-symbolic", "<Shift>s", &ns_draw_tool,
     .variant = NS_SHAPE_SPIRAL_STAIRS, .name = N_("Spiral")},
    {"railing", N_("Draw a Railing"), "ns-railing-symbolic", "<Shift>l", &ns_corner_tool,
     .variant = NS_SHAPE_RAILING, .name = N_("Railing")},
    {"box", N_("Draw a Box"), "ns-box-symbolic", "1", &ns_draw_tool, .variant = NS_SHAPE_BOX,
     .name = N_("Box"), .section = N_("Shapes")},
    {"ramp", N_("Draw a Ramp"), "ns-ramp-symbolic", "2", &ns_draw_tool, .variant = NS_SHAPE_RAMP,
     .name = N_("Ramp")},
    {"stairs", N_("Draw Stairs"), "ns-stairs-symbolic", "3", &ns_draw_tool, .variant = NS_SHAPE_STAIRS,
     .name = N_("Stairs")},
    {"cylinder", N_("Draw a Cylinder"), "ns-cylinder-symbolic", "4", &ns_draw_tool,
     .variant = NS_SHAPE_CYLINDER, .name = N_("Cylinder")},
    {"doorway", N_("Draw a Wall with a Doorway"), "ns-doorway-symbolic", "5", &ns_draw_tool,
     .variant = NS_SHAPE_DOORWAY, .name = N_("Doorway")},
    {"hill", N_("Draw a Hill"), "ns-terrain-symbolic", "6", &ns_draw_tool, .variant = NS_SHAPE_HILL,
     .name = N_("Hill")},
    {"cut", N_("Cut an Opening"), "ns-subtract-symbolic", "7", &ns_draw_tool, .variant = NS_SHAPE_CUT,
     .name = N_("Cut")},
    {"extrude", N_("Extrude a Polygon"), "ns-extrude-symbolic", "<Shift>b", &ns_corner_tool,
     .variant = NS_SHAPE_OUTLINE, .name = N_("Extrude")},
    {"clip", N_("Clip by a Plane"), "ns-clip-symbolic", "<Shift>c", &ns_clip_tool, .name = N_("Clip")},
    {.kind = &ns_kind_volume, .section = N_("Markup")},
    {"round-volume", N_("Draw a Cylinder Volume"), "ns-round-volume-symbolic", "9", &ns_draw_tool,
     NS_SHAPE_CYLINDER, .kind = &ns_kind_volume, .name = N_("Round")},
    {"outline", N_("Draw a Polygon Volume"), "ns-outline-symbolic", "0", &ns_outline_tool, NS_SHAPE_OUTLINE,
     .kind = &ns_kind_volume, .name = N_("Polygon")},
    {.kind = &ns_kind_obstacle},
    {.kind = &ns_kind_link},
    {"ladder", N_("Place a Ladder"), "ns-ladder-symbolic", "j", &ns_ladder_tool, .kind = &ns_kind_link,
     .name = N_("Ladder")},
    {.kind = &ns_kind_bounds},
    {.kind = &ns_kind_anchor},
    {.kind = &ns_kind_note},
    {"door", N_("Place a Door"), "ns-door-symbolic", "<Shift>g", &ns_door_tool, NS_SHAPE_BOX,
     .kind = &ns_kind_door, .name = N_("Door"), .section = N_("Gameplay")},
    {"key", N_("Place a Key"), "ns-key-symbolic", "<Shift>k", &ns_key_tool, NS_SHAPE_POINT,
     .kind = &ns_kind_key, .name = N_("Key")},
    {"lift", N_("Draw a Lift"), "ns-lift-symbolic", "<Shift>y", &ns_lift_tool, NS_SHAPE_BOX,
     .kind = &ns_kind_lift, .name = N_("Lift")},
    {.kind = &ns_kind_objective},
    {"agent", N_("Place an Agent"), "ns-agent-symbolic", "i", &ns_agent_tool, .kind = &ns_kind_agent,
     .name = N_("Agent"), .section = N_("Agents")},
    {"spawn", N_("Place a Spawn Point"), "ns-spawn-symbolic", "z", &ns_agent_tool, .kind = &ns_kind_spawn,
     .name = N_("Spawn")},
    {"route", N_("Draw a Route"), "ns-route-symbolic", "u", &ns_route_tool, .kind = &ns_kind_route,
     .name = N_("Route")},
    {"direct", N_("Control Agents in Play"), "ns-direct-symbolic", "F6", .class = &ns_direct_tool,
     .name = N_("Control")},
    {"path", N_("Test a Path"), "ns-path-symbolic", "p", .class = &ns_path_tool, .name = N_("Path"),
     .section = N_("Test")},
    {.kind = &ns_kind_check},
    {"times", N_("Measure Travel Time"), "ns-times-symbolic", "<Shift>i", .class = &ns_times_tool,
     .name = N_("Time")},
    {"sight", N_("Show Visibility from a Point"), "ns-sight-symbolic", "<Shift>e", .class = &ns_sight_tool,
     .name = N_("Sight")},
    {"probe", N_("Probe a Surface"), "ns-probe-symbolic", "x", .class = &ns_probe_tool, .name = N_("Probe")},
    {"ruler", N_("Measure"), "ns-ruler-symbolic", "m", .class = &ns_ruler_tool},
};

static NsToolInfo tool_of_kind(const NsKind *kind, const char *section)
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
                        kind->label,
                        section};
}

static const NsToolInfo *find(const GArray *tools, const char *key)
{
    for (guint i = 0; i < tools->len; i++)
        if (g_strcmp0(g_array_index(tools, NsToolInfo, i).key, key) == 0)
            return &g_array_index(tools, NsToolInfo, i);
    return NULL;
}

static void add_tool(GArray *tools, NsToolInfo tool)
{
    tool.kind = tool.kind ? tool.kind : &ns_kind_object;
    tool.name = tool.name ? tool.name : tool.label;
    tool.section = tool.section ? tool.section : g_array_index(tools, NsToolInfo, tools->len - 1).section;
    g_array_append_val(tools, tool);
}

static const GArray *get_tools(void)
{
    static GArray *tools;
    if (g_once_init_enter(&tools)) {
        GArray *all = g_array_new(FALSE, FALSE, sizeof(NsToolInfo));
        for (const NsToolInfo *row = rows; row < rows + G_N_ELEMENTS(rows); row++)
            add_tool(all, row->class ? *row : tool_of_kind(row->kind, row->section));
        ns_foreach_kind (kind)
            if (kind->tool.label && !find(all, kind->key))
                add_tool(all, tool_of_kind(kind, NULL));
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
    return !g_strv_contains((const char *const[]){"select", "path", "times", "ruler", "direct", NULL}, key);
}

const NsToolInfo *ns_tool_find(const char *key)
{
    return find(get_tools(), key);
}
