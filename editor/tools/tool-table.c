/* The tools, in the order of the strip. */
#include <glib/gi18n.h>

#include "tools/handles.h"

static const NsTool tools[] = {
    {{"select", N_("Select and Resize"), "ns-select-symbolic", "q", FALSE},
     &ns_select_tool,
     NS_GIZMO_FACES,
     NS_KIND_OBJECT},
    {{"move", N_("Move"), "ns-move-symbolic", "w", FALSE}, &ns_select_tool, NS_GIZMO_MOVE, NS_KIND_OBJECT},
    {{"rotate", N_("Rotate"), "ns-rotate-symbolic", "e", FALSE},
     &ns_select_tool,
     NS_GIZMO_ROTATE,
     NS_KIND_OBJECT},
    {{"scale", N_("Scale"), "ns-scale-symbolic", "r", FALSE},
     &ns_select_tool,
     NS_GIZMO_SCALE,
     NS_KIND_OBJECT},
    {{"box", N_("Draw a Box"), "ns-box-symbolic", "1", TRUE}, &ns_draw_tool, NS_SHAPE_BOX, NS_KIND_OBJECT},
    {{"ramp", N_("Draw a Ramp"), "ns-ramp-symbolic", "2", FALSE},
     &ns_draw_tool,
     NS_SHAPE_RAMP,
     NS_KIND_OBJECT},
    {{"stairs", N_("Draw Stairs"), "ns-stairs-symbolic", "3", FALSE},
     &ns_draw_tool,
     NS_SHAPE_STAIRS,
     NS_KIND_OBJECT},
    {{"cylinder", N_("Draw a Cylinder"), "ns-cylinder-symbolic", "4", FALSE},
     &ns_draw_tool,
     NS_SHAPE_CYLINDER,
     NS_KIND_OBJECT},
    {{"doorway", N_("Draw a Wall with a Doorway"), "ns-doorway-symbolic", "5", FALSE},
     &ns_draw_tool,
     NS_SHAPE_DOORWAY,
     NS_KIND_OBJECT},
    {{"hill", N_("Draw a Hill"), "ns-terrain-symbolic", "6", FALSE},
     &ns_draw_tool,
     NS_SHAPE_HILL,
     NS_KIND_OBJECT},
    {{"cut", N_("Cut an Opening"), "ns-subtract-symbolic", "7", FALSE},
     &ns_draw_tool,
     NS_SHAPE_CUT,
     NS_KIND_OBJECT},
    {{"volume", N_("Draw an Area Volume"), "ns-volume-symbolic", "8", TRUE},
     &ns_draw_tool,
     NS_SHAPE_BOX,
     NS_KIND_VOLUME},
    {{"round-volume", N_("Draw a Round Volume"), "ns-round-volume-symbolic", "9", FALSE},
     &ns_draw_tool,
     NS_SHAPE_CYLINDER,
     NS_KIND_VOLUME},
    {{"outline", N_("Outline a Volume"), "ns-outline-symbolic", "0", FALSE},
     &ns_outline_tool,
     NS_SHAPE_OUTLINE,
     NS_KIND_VOLUME},
    {{"obstacle", N_("Draw an Obstacle"), "ns-obstacle-symbolic", "o", FALSE},
     &ns_draw_tool,
     NS_SHAPE_BOX,
     NS_KIND_OBSTACLE},
    {{"link", N_("Draw a Link"), "ns-link-symbolic", "k", FALSE}, &ns_link_tool, 0, NS_KIND_LINK},
    {{"ladder", N_("Place a Ladder"), "ns-ladder-symbolic", "j", FALSE}, &ns_ladder_tool, 0, NS_KIND_LINK},
    {{"bounds", N_("Draw the Bake’s Bounds"), "ns-bounds-symbolic", "b", FALSE},
     &ns_draw_tool,
     NS_SHAPE_BOX,
     NS_KIND_BOUNDS},
    {{"anchor", N_("Anchor the Ground to Keep"), "ns-anchor-symbolic", "g", FALSE},
     &ns_anchor_tool,
     0,
     NS_KIND_ANCHOR},
    {{"route", N_("Draw a Route"), "ns-route-symbolic", "u", FALSE}, &ns_route_tool, 0, NS_KIND_ROUTE},
    {{"agent", N_("Place an Agent"), "ns-agent-symbolic", "i", TRUE}, &ns_agent_tool, 0, NS_KIND_AGENT},
    {{"spawn", N_("Place a Spawn Point"), "ns-spawn-symbolic", "z", FALSE}, &ns_agent_tool, 0, NS_KIND_SPAWN},
    {{"direct", N_("Direct Agents in Play"), "ns-direct-symbolic", "F6", FALSE},
     &ns_direct_tool,
     0,
     NS_KIND_OBJECT},
    {{"path", N_("Try a Path"), "ns-path-symbolic", "p", TRUE}, &ns_path_tool, 0, NS_KIND_OBJECT},
    {{"check", N_("Pin a Check"), "ns-check-symbolic", "<Shift>p", FALSE}, &ns_check_tool, 0, NS_KIND_CHECK},
    {{"probe", N_("Why Not Here?"), "ns-probe-symbolic", "x", FALSE}, &ns_probe_tool, 0, NS_KIND_OBJECT},
    {{"ruler", N_("Measure"), "ns-ruler-symbolic", "m", FALSE}, &ns_ruler_tool, 0, NS_KIND_OBJECT},
};

const NsToolInfo *ns_tool_get_info(guint index)
{
    return index < G_N_ELEMENTS(tools) ? &tools[index].info : NULL;
}

gboolean ns_tool_needs_level(const char *key)
{
    return !g_strv_contains((const char *const[]){"select", "path", "ruler", "direct", NULL}, key);
}

const NsTool *ns_tool_find(const char *key)
{
    for (const NsTool *tool = tools; tool < tools + G_N_ELEMENTS(tools); tool++)
        if (g_strcmp0(tool->info.key, key) == 0)
            return tool;
    return NULL;
}
