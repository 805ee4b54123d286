/* The map's page: its heading, scale, sheets and legend, and the list of problems. */
#include "export/map.h"

#include <glib/gi18n.h>

#include "base/escape.h"
#include "base/number.h"
#include "export/map-overlay.h"
#include "model/teams.h"

/* In pixels. */
#define MARGIN 40.0
#define HEADING 84.0
#define TALLEST_PLAN 920.0
#define SHEET_TITLE 44.0
#define LINE 22.0
#define LEGEND_COLUMN 184.0

enum {
    LEGEND_COLUMNS = 5,
    MOST_LISTED = 40,
    LINE_CHARACTERS = 120,
    LEGEND_CHARACTERS = 22,
};

static const char STYLE[] = "text{font-family:sans-serif}"
                            "path{stroke-linejoin:round;stroke-linecap:round}"
                            ".name{font-size:12px;font-weight:bold;text-anchor:middle}"
                            ".halo{stroke:#fff;stroke-width:3.5px;stroke-linejoin:round}"
                            ".number{font-size:10px;font-weight:bold;text-anchor:middle;fill:#fff}";

/* Gives the height of the plan. */
static double lay_out(NsMap *map)
{
    map->bounds = ns_bounds_empty();
    ns_foreach_object (object, map->level)
        if (!ns_object_is_region(object) && !ns_shape_cuts(object->shape))
            map->bounds = ns_bounds_union(map->bounds, object->bounds);
    for (guint i = 0; i < map->report->problems->len; i++)
        map->bounds = ns_bounds_add(map->bounds, ((const NsProblem *)map->report->problems->pdata[i])->place);
    if (ns_bounds_is_empty(map->bounds))
        map->bounds = (NavBounds){{0, 0, 0}, {0, 0, 0}};
    NavVec3 size = ns_bounds_size(map->bounds);
    map->scale = MIN((NS_MAP_WIDTH - 2 * MARGIN) / MAX(size.x, 1), TALLEST_PLAN / MAX(size.z, 1));
    map->left = (NS_MAP_WIDTH - size.x * map->scale) / 2;
    map->top = HEADING;
    return size.z * map->scale;
}

static void draw_heading(NsMap *map)
{
    NavSettings agent = ns_level_get_settings(map->level, map->agent_type);
    g_autofree char *name =
        ns_escape_short_line(ns_level_get_agent_type_name(map->level, map->agent_type), LEGEND_CHARACTERS);
    g_autofree char *facts =
        g_strdup_printf(_("%s m² walkable · radius %s m · height %s m · slope %s° · step %s m"),
                        ns_number_format_rounded(nav_mesh_area(map->carved), 0).text,
                        ns_number_format(agent.radius).text, ns_number_format(agent.height).text,
                        ns_number_format(agent.max_slope).text, ns_number_format(agent.step_height).text);
    ns_map_write(map, "<text x='%n' y='34' font-size='20' font-weight='bold'>%t</text>\n", MARGIN, name);
    ns_map_write(map, "<text x='%n' y='54' fill='#5d6573'>%t</text>\n", MARGIN, facts);

    double most = 200 / map->scale, metres = pow(10, floor(log10(most)));
    if (2 * metres <= most)
        metres *= 5 * metres <= most ? 5 : 2;
    ns_map_write(map, "<path fill='none' stroke='" NS_MAP_INK "' stroke-width='1.5' d='M%n 48v6h%nv-6'/>\n",
                 NS_MAP_WIDTH - MARGIN, -metres * map->scale);
    ns_map_write(map, "<text x='%n' y='40' text-anchor='end'>%s m · +X → · +Z ↓</text>\n",
                 NS_MAP_WIDTH - MARGIN, ns_number_format_rounded(metres, 3).text);
}

/* `swatch` is markup, round the origin. */
static void add_to_legend(NsMap *map, double top, guint *count, const char *swatch, const char *name)
{
    g_autofree char *text = ns_escape_short_line(name, LEGEND_CHARACTERS);
    guint row = *count / LEGEND_COLUMNS, column = *count % LEGEND_COLUMNS;
    ns_map_write(map, "<g transform='translate(%n %n)'>%s<text x='16' y='4.5'>%t</text></g>\n",
                 MARGIN + 9 + column * LEGEND_COLUMN, top + row * LINE, swatch, text);
    ++*count;
}

static char *describe_ground(guint32 color, const char *opacity)
{
    return g_strdup_printf("<path d='M-9 -6h18v12h-18z' fill='#%06x' fill-opacity='%s' stroke='#%06x'/>",
                           color, opacity, color);
}

/* Gives where it ends. */
static double draw_legend(NsMap *map, double top)
{
    static const struct {
        const NsKind *kind;
        const char *name, *swatch;
    } entries[] = {
        {&ns_kind_obstacle, N_("Obstacle"),
         "<path d='M-9 -6h18v12h-18z' stroke='#5c3614' fill='" NS_MAP_OBSTACLE "'/>"},
        {&ns_kind_door, N_("Door"), "<path d='M-9 -2h18v4h-18z' fill='" NS_MAP_DOOR "'/>"},
        {&ns_kind_key, N_("Key or locked door"), "<path d='M-9 -2h18v4h-18z' fill='" NS_MAP_KEY "'/>"},
        {&ns_kind_lift, N_("Lift"),
         "<path d='M-9 -6h18v12h-18zl18 12m0 -12l-18 12' stroke='" NS_MAP_INK "' fill='" NS_MAP_LIFT "'/>"},
        {&ns_kind_route, N_("Route"), "<path d='M-9 0h18' stroke-width='2.2' stroke='" NS_MAP_ROUTE "'/>"},
        {&ns_kind_agent, N_("Agent"), "<circle r='6' fill='" NS_MAP_AGENT "'/>"},
        {&ns_kind_spawn, N_("Spawn point"), "<path d='M-5 -5h10v10h-10z' fill='" NS_MAP_AGENT "'/>"},
        {&ns_kind_objective, N_("Objective"), NS_MAP_OBJECTIVE},
        {&ns_kind_check, N_("Check that passes"),
         "<path d='M-9 0h18' stroke-dasharray='4 3' stroke='" NS_MAP_PASSED "'/>"},
    };
    guint count = 0;
    for (guint i = 0; i < map->overlay->layers->len; i++) {
        const NsMapLayer *layer = map->overlay->layers->pdata[i];
        g_autofree char *swatch =
            layer->segments->len > 0 && layer->triangles->len == 0
                ? g_strdup_printf("<path d='M-9 0h18' stroke-width='2.5' stroke='#%06x'/>", layer->color)
                : describe_ground(layer->color, "0.75");
        if (layer->name)
            add_to_legend(map, top, &count, swatch, layer->name);
    }
    const NsArea *area;
    for (guint i = 0;
         !ns_map_overlay_has_ground(map->overlay) && (area = ns_level_get_area_at(map->level, i)); i++) {
        g_autofree char *swatch = describe_ground(area->color, "0.45");
        if (nav_mesh_area_ids(map->carved) >> area->id & 1)
            add_to_legend(map, top, &count, swatch, area->name);
    }
    /* The sheets use this pattern too. */
    if (nav_mesh_has_crouch_ground(map->carved) && !ns_map_overlay_has_ground(map->overlay))
        add_to_legend(map, top, &count,
                      "<pattern id='crouch' width='5' height='5' patternUnits='userSpaceOnUse' "
                      "patternTransform='rotate(45)'>"
                      "<path d='M2 0v5' stroke='#0a5aa6' stroke-width='1.2'/></pattern>"
                      "<path d='M-9 -6h18v12h-18z' fill='url(#crouch)' stroke='#0a5aa6'/>",
                      _("Crouch ground"));
    if (ns_markup_preview_get_segment_links(map->preview)->len +
            ns_markup_preview_get_links(map->preview)->len >
        0)
        add_to_legend(map, top, &count, "<path d='M-9 0h18l-6 -3v6l6 -3' stroke='" NS_MAP_INK "'/>",
                      _("Link"));
    NsTeams teams = ns_level_list_teams(map->level);
    for (guint i = 0; i < teams.count; i++) {
        g_autofree char *swatch =
            g_strdup_printf("<circle r='6' fill='#%06x'/>", ns_team_color_get_rgb(teams.colors[i]));
        add_to_legend(map, top, &count, swatch, g_quark_to_string(teams.names[i]));
    }
    for (guint i = 0; i < G_N_ELEMENTS(entries); i++) {
        g_autoptr(GPtrArray) items = ns_level_list_markup(map->level, entries[i].kind);
        if (items->len > 0)
            add_to_legend(map, top, &count, entries[i].swatch, _(entries[i].name));
    }
    guint rows = (count + LEGEND_COLUMNS - 1) / LEGEND_COLUMNS;
    for (guint i = 0; i < map->overlay->notes->len; i++) {
        g_autofree char *note = ns_escape_short_line(map->overlay->notes->pdata[i], LINE_CHARACTERS);
        ns_map_write(map, "<text x='%n' y='%n'>%t</text>\n", MARGIN, top + rows++ * LINE + 4.5, note);
    }
    return top + rows * LINE;
}

static const char *color_of(const NsProblem *problem)
{
    return ns_problem_is_error(problem) ? NS_MAP_ERROR : NS_MAP_WARNING;
}

static void draw_badge(NsMap *map, NsMapPoint at, const NsProblem *problem, guint index)
{
    ns_map_write(map,
                 "<g transform='translate(%n %n)'><title>%t</title><path d='%s' fill='%s' stroke='#fff' "
                 "stroke-width='1.5'/><text class='number' y='3.5'>%n</text></g>\n",
                 at.x, at.y, problem->message,
                 ns_problem_is_error(problem) ? "M-9 -9h18v18h-18z" : "M0 -13L12 8H-12z", color_of(problem),
                 index + 1.0);
}

static void draw_evidence(NsMap *map, const NsProblem *problem)
{
    ns_map_write(map, "<g class='problem' fill='none' stroke='%s' stroke-width='2.5'><path d='",
                 color_of(problem));
    if (problem->kind != NS_PROBLEM_TRAP)
        ns_map_trace(map, (const NavVec3 *)problem->line->data, problem->line->len);
    for (guint i = 1; i < problem->borders->len; i += 2)
        ns_map_trace(map, &g_array_index(problem->borders, NavVec3, i - 1), 2);
    ns_map_write(map, "'/>");
    if (problem->has_gap && ns_map_shows(map, problem->place))
        ns_map_write(map, "<path stroke-dasharray='1 5' d='M%pL%p'/>", problem->place, problem->beyond);
    ns_map_write(map, "</g>\n");
}

static void draw_plan(NsMap *map)
{
    ns_map_draw_geometry(map);
    ns_map_draw_navmesh(map);
    ns_map_draw_overlay_lines(map);
    ns_map_draw_markup(map);
    const GPtrArray *problems = map->report->problems;
    for (guint i = 0; i < problems->len; i++)
        draw_evidence(map, problems->pdata[i]);
    ns_map_draw_names(map);
    ns_map_draw_overlay_labels(map);
    for (guint i = problems->len; i-- > 0;) {
        const NsProblem *problem = problems->pdata[i];
        if (ns_map_shows(map, problem->place))
            draw_badge(map, ns_map_project(map, problem->place), problem, i);
    }
}

/* Each is drawn where the first is and then moved down, so that it can reuse those below it. Gives where they
 * end. */
static double draw_sheets(NsMap *map, gboolean is_by_storey)
{
    g_autoptr(GArray) sheets = ns_map_list_sheets(map, is_by_storey);
    double title = sheets->len > 1 ? SHEET_TITLE : 0, pitch = lay_out(map) + title;
    for (map->sheet_index = 0; map->sheet_index < sheets->len; map->sheet_index++) {
        map->sheet = g_array_index(sheets, NsMapSheet, map->sheet_index);
        ns_map_write(map, "<g class='sheet' transform='translate(0 %n)'>\n",
                     title / 2 + map->sheet_index * pitch);
        g_autofree char *name = g_strdup_printf(_("Storey %u, at %s m"), map->sheet_index + 1,
                                                ns_number_format_rounded(map->sheet.floor, 2).text);
        if (sheets->len > 1)
            ns_map_write(map, "<text x='%n' y='%n' font-size='15' font-weight='bold'>%t</text>\n", MARGIN,
                         HEADING - 12, name);
        draw_plan(map);
        ns_map_write(map, "</g>\n");
    }
    return HEADING + sheets->len * pitch - title / 2;
}

/* Gives where the list ends. */
static double list_problems(NsMap *map, double top)
{
    const GPtrArray *problems = map->report->problems;
    guint listed = MIN(problems->len, MOST_LISTED);
    for (guint i = 0; i < listed; i++) {
        const NsProblem *problem = problems->pdata[i];
        g_autofree char *text = ns_escape_short_line(problem->message, LINE_CHARACTERS);
        draw_badge(map, (NsMapPoint){MARGIN + 9, top + i * LINE}, problem, i);
        ns_map_write(map, "<text x='%n' y='%n'>%t</text>\n", MARGIN + 27, top + i * LINE + 4.5, text);
    }
    if (listed > 0 && listed == problems->len)
        return top + listed * LINE;
    g_autofree char *note =
        listed == 0 ? g_strdup(_("No problems")) : g_strdup_printf(_("and %u more"), problems->len - listed);
    ns_map_write(map, "<text x='%n' y='%n' fill='#5d6573'>%t</text>\n", MARGIN, top + listed * LINE + 4.5,
                 note);
    return top + (listed + 1) * LINE;
}

GBytes *ns_map_encode(const NsExportInput *input, NsMapAnalysis analyse, gpointer user, GError **error)
{
    ns_export_warn_of_properties(input);
    NavMesh *baked = input->meshes[input->agent_type];
    g_autoptr(NsReport) report =
        ns_report_new(input->level, input->agent_type, baked, NULL, input->options, error);
    if (!report)
        return NULL;
    g_autoptr(NsMarkupPreview) preview = ns_markup_preview_new();
    ns_markup_preview_update(preview, report->level, input->agent_type, baked);
    g_autoptr(GString) body = g_string_new(NULL);
    NavMesh *carved = ns_markup_preview_get_mesh(preview);
    NavFilter everywhere = nav_filter_defaults();
    g_autoptr(NsParts) parts = ns_parts_new(carved, &everywhere);
    g_autoptr(NsMapOverlay) overlay = ns_map_overlay_new();
    NsMap map = {body, report->level, input->agent_type, report, preview, carved, parts, .overlay = overlay};
    if (analyse && !analyse(&map, input, user, error))
        return NULL;
    double bottom = draw_sheets(&map, ns_export_get_option(input, "storeys"));
    draw_heading(&map);
    bottom = draw_legend(&map, bottom + 1.5 * LINE);
    bottom = ceil(list_problems(&map, bottom + LINE / 2) + LINE / 2);

    map.text = g_string_new("<?xml version='1.0' encoding='UTF-8'?>\n<!-- Exported by Navsmith -->\n");
    ns_map_write(&map,
                 "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
                 "width='%n' height='%n' viewBox='0 0 %n %n' font-size='13' "
                 "fill='" NS_MAP_INK
                 "'>\n<style>%s</style>\n<rect width='%n' height='%n' fill='#fff'/>\n%s</svg>\n",
                 NS_MAP_WIDTH, bottom, NS_MAP_WIDTH, bottom, STYLE, NS_MAP_WIDTH, bottom, body->str);
    return g_string_free_to_bytes(map.text);
}
