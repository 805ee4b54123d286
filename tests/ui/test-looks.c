/* What the viewport shows: colours that can be told apart, depth, highlights, notes, and agents as they move.
 */
#include "document/edit/objects.h"
#include "driver.h"
#include "live/playback.h"
#include "model/kinds/agent.h"
#include "model/kinds/note.h"
#include "nav/play/actors.h"
#include "viewport/drawing.h"
#include "widgets/common.h"

/* In CIELAB, where about 2 is just noticeable. */
#define LEAST_DIFFERENCE 14.0
#define LEAST_DIFFERENCE_OF_MEANING 25.0

typedef struct Meaning {
    const char *name;
    NsColor color;
} Meaning;

typedef struct Eye {
    const char *name;
    double mix[3][3]; /* of linear RGB */
} Eye;

/* The last two are from Machado, Oliveira and Fernandes (2009), at full severity. */
static const Eye eyes[] = {
    {"normal", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {"protanopia", {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}}},
    {"deuteranopia", {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}}},
};

static void transform(const double matrix[3][3], double values[3])
{
    NavVec3 in = {values[0], values[1], values[2]};
    for (int i = 0; i < 3; i++)
        values[i] = CLAMP(ns_vec3_dot(ns_vec3(matrix[i][0], matrix[i][1], matrix[i][2]), in), 0, 1);
}

static NavVec3 to_lab(NsColor color, const Eye *eye)
{
    /* Relative to white. */
    static const double to_xyz[3][3] = {{0.434, 0.376, 0.190}, {0.213, 0.715, 0.072}, {0.018, 0.109, 0.873}};
    float channels[4];
    double c[3];
    ns_color_unpack(color, channels);
    for (int i = 0; i < 3; i++)
        c[i] = channels[i] > 0.04045 ? pow((channels[i] + 0.055) / 1.055, 2.4) : channels[i] / 12.92;
    transform(eye->mix, c);
    transform(to_xyz, c);
    for (int i = 0; i < 3; i++)
        c[i] = c[i] > 0.008856 ? cbrt(c[i]) : 7.787 * c[i] + 4.0 / 29;
    return ns_vec3(116 * c[1] - 16, 500 * (c[0] - c[1]), 200 * (c[1] - c[2]));
}

static void check_pair(Meaning one, Meaning other, const Eye *eye, double least)
{
    double difference = ns_vec3_distance(to_lab(one.color, eye), to_lab(other.color, eye));
    if (difference < least) {
        g_test_message("%s and %s differ by %.1f with %s vision", one.name, other.name, difference,
                       eye->name);
        g_test_fail();
    }
}

static NsColor area_line(guint id)
{
    return ns_area_get_default(id).color << 8 | 0xff;
}

/* They end with one that has no name. */
static void check_form(const Meaning *meanings, const NsPalette *palette)
{
    for (const Meaning *one = meanings; one->name; one++) {
        for (const Meaning *other = one + 1; other->name; other++)
            for (gsize i = 0; i < G_N_ELEMENTS(eyes); i++)
                check_pair(*one, *other, &eyes[i], LEAST_DIFFERENCE);
        /* These are everywhere, so nothing of any form may borrow them. */
        const Meaning reserved[] = {{"Walkable", palette->navmesh_boundary},
                                    {"selection", palette->selection},
                                    {"Jump", area_line(NAV_AREA_JUMP)}};
        for (gsize i = 0; i < G_N_ELEMENTS(reserved); i++)
            if (!g_str_equal(one->name, reserved[i].name))
                check_pair(*one, reserved[i], eyes, LEAST_DIFFERENCE_OF_MEANING);
    }
}

static NsColor over(NsColor under, NsColor color)
{
    return ns_color_mix(under, color, (color & 0xff) / 255.0);
}

static NsColor area_ground(const NsPalette *palette, guint id)
{
    return over(palette->solid.lit, ns_palette_area_fill(palette, ns_area_get_default(id).color));
}

static void test_colours_stay_apart(gconstpointer data)
{
    const NsPalette *p = data;
    NsColor walkable = area_ground(p, NAV_AREA_WALKABLE);
    check_form((Meaning[]){{"Walkable", p->navmesh_boundary},
                           {"selection", p->selection},
                           {"path", p->path},
                           {"fault", p->broken},
                           {"route", p->route},
                           {"link", p->marker},
                           {"Jump", area_line(NAV_AREA_JUMP)},
                           {"Climb", area_line(NAV_AREA_CLIMB)},
                           {0}},
               p);
    check_form((Meaning[]){{"agent", p->figure},
                           {"guard", p->guard},
                           {"chaser", p->chaser},
                           {"fallen", p->fallen},
                           {"obstacle", p->obstacle.lit},
                           {0}},
               p);
    check_form((Meaning[]){{"Walkable", walkable},
                           {"bare ground", p->solid.lit},
                           {"area 4", area_ground(p, 4)},
                           {"area 5", area_ground(p, 5)},
                           {"area 6", area_ground(p, 6)},
                           {"area 7", area_ground(p, 7)},
                           {0}},
               p);
    check_form((Meaning[]){{"Walkable", walkable},
                           {"Gained", over(walkable, p->changes[NAV_CHANGE_GAINED])},
                           {"Lost", over(p->solid.lit, p->changes[NAV_CHANGE_LOST])},
                           {0}},
               p);
    check_form((Meaning[]){{"Walkable", walkable}, {"traffic", p->heat[1]}, {"jam", p->jam}, {0}}, p);
    check_form((Meaning[]){{"Walkable", walkable},
                           {"bare ground", p->solid.lit},
                           {"seen", over(walkable, ns_color_for_sight(NS_TINT_SEEN))},
                           {0}},
               p);
    check_form((Meaning[]){{"door", p->door}, {"key", p->key}, {0}}, p);
    check_form((Meaning[]){{"fault", p->broken}, {"warning", p->warning}, {0}}, p);
    check_form((Meaning[]){{"Walkable", walkable},
                           {"bare ground", p->solid.lit},
                           {"near an edge", over(p->solid.lit, ns_color_for_reason(NAV_REASON_CLEARANCE))},
                           {"too steep", over(p->solid.lit, ns_color_for_reason(NAV_REASON_SLOPE))},
                           {0}},
               p);
}

#define TERRACE                                                                                              \
    LEVEL("'objects': [" FLOOR                                                                               \
          ", {'name': 'Terrace', 'shape': 'box', 'position': [0, 3, 0], 'size': [8, 6, 8]}]")

static int lightness_at(NsWindow *window, double x, double y, double z)
{
    return (int)to_lab(color_at(window, ns_vec3(x, y, z)) << 8, eyes).x;
}

static void test_heights_and_corners_show(NsWindow *window)
{
    xdo("mousemove 640 5");
    open_level(window, TERRACE);
    ns_viewport_look(ns_window_get_viewport(window), 0, 30, FALSE);
    g_assert_cmpint(lightness_at(window, 0.5, 6, 0.5), >, lightness_at(window, 0.5, 0, 8.5) + 10);
    /* Both are in the sun, and off the navmesh. In software, occlusion comes once the view rests. */
    wait_until(lightness_at(window, 0.5, 0, 4.2) < lightness_at(window, 0.5, 0, 9.8) - 8);
}

static guint count_orange(NsWindow *window, NavVec3 from, NavVec3 to)
{
    guint count = 0;
    for (int i = 0; i <= 8; i++) {
        guint32 color = color_at(window, ns_vec3_lerp(from, to, i / 8.0));
        count += (color >> 16) > (color & 0xff) + 60;
    }
    return count;
}

static void test_highlights_hide_little(NsWindow *window)
{
    open_level(window, TERRACE);
    NsViewport *viewport = ns_window_get_viewport(window);
    g_object_set(viewport, "show-shadows", FALSE, "show-navmesh", FALSE, NULL);
    ns_viewport_look(viewport, 0, 20, TRUE);
    Pixel floor = pixel_of_point(window, ns_vec3(7, 0, 7));
    xdo("mousemove %d %d", floor.x, floor.y);
    /* Across the floor's far edge, beside the terrace and behind it. */
    g_assert_cmpuint(count_orange(window, ns_vec3(7.5, 0, -10.4), ns_vec3(7.5, 0, -9.6)), >, 0);
    g_assert_cmpuint(count_orange(window, ns_vec3(2.5, 0, -10.4), ns_vec3(2.5, 0, -9.6)), ==, 0);

    NsCamera camera = *ns_viewport_get_camera(viewport);
    camera.distance = 20;
    ns_viewport_set_camera(viewport, &camera);
    int plain = lightness_at(window, 5.5, 0, 2.5);
    select_named(document_of(window), "Floor");
    g_assert_cmpint(ABS(lightness_at(window, 5.5, 0, 2.5) - plain), <=, 1);
}

static void test_colouring_an_object(NsWindow *window)
{
    open_level(window, TERRACE);
    click_label("Terrace");
    GtkWidget *button = find_widget("NsColorButton", 0);
    click(pixel_of_widget(gtk_widget_get_prev_sibling(button), 0.5));
    xdo("type 20c040");
    xdo("key Return");
    g_assert_cmphex(find_named(document_of(window), "Terrace")->color, ==, 0x20c040ff);
    guint32 shown = color_at(window, ns_vec3(2.5, 1.5, 4));
    g_assert_cmpuint(shown >> 8 & 0xff, >, (shown >> 16) + 30);

    click(pixel_of_widget(button, 0.5));
    wait_until(find_label("Custom…"));
    click(pixel_of_widget(find_widget_in(find_widget_in(button, "GtkGrid"), "GtkButton"), 0.5));
    g_assert_cmphex(find_named(document_of(window), "Terrace")->color, ==, 0xf0e6d2ff);
    xdo("key ctrl+z");
    g_assert_cmphex(find_named(document_of(window), "Terrace")->color, ==, 0x20c040ff);
}

static gboolean is_blue(guint32 color)
{
    return (color & 0xff) > (color >> 16) + 20;
}

static void test_the_navmesh_is_blue_on_a_brown_floor(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [{'shape': 'box', 'size': [10, 1, 10], 'color': '#a86f4c'}]"));
    g_assert_true(is_blue(color_at(window, ns_vec3(1.5, 0.5, 1.5))));
}

static gboolean is_labelled(NsWindow *window, NavVec3 waypoint)
{
    for (int i = 0; i < 6; i++) {
        guint32 color = color_at(window, ns_vec3_add(waypoint, ns_vec3(0, 0, -0.6 - 0.1 * i)));
        if (color == ns_palette_get_current()->route >> 8)
            return TRUE;
    }
    return FALSE;
}

static void test_only_a_selected_route_is_labelled(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR
                             "], 'routes': [{'name': 'Beat', 'points': [[0, 0, 0], [4, 0, 4]]}]"));
    xdo("mousemove 400 600 key alt+7");
    g_assert_false(is_labelled(window, ns_vec3(0, 0, 0)));
    click_label("Beat");
    g_assert_true(is_labelled(window, ns_vec3(0, 0, 0)));
}

static gboolean is_in_legend(const char *name)
{
    GtkWidget *label = find_widget_in(find_widget("NsLegend", 0), "GtkLabel");
    for (GtkWidget *row = gtk_widget_get_parent(label); row; row = gtk_widget_get_next_sibling(row))
        if (gtk_widget_get_visible(row) &&
            g_str_equal(gtk_label_get_text(GTK_LABEL(gtk_widget_get_last_child(row))), name))
            return TRUE;
    return FALSE;
}

static gboolean is_lime(NsWindow *window, NavVec3 point)
{
    guint32 color = color_at(window, point);
    return (color >> 8 & 0xff) > (color & 0xff) + 40;
}

#define YARD                                                                                                 \
    LEVEL("'objects': [" FLOOR "], 'routes': [{'name': 'Beat', 'points': [[4, 0, 0], [4, 0, 4]]}], "         \
          "'agents': [{'name': 'Sam', 'position': [0, 0, 0]}], 'checks': [{'from': [-4, 0, 0], 'to': [-4, "  \
          "0, 4]}]")

static void test_hidden_markup(NsWindow *window)
{
    NavVec3 chest = {0, 1.3, 0};
    open_level(window, YARD);
    xdo("mousemove 400 600");
    g_assert_true(is_lime(window, chest) && is_in_legend("Agent") && is_in_legend("Passing check"));
    xdo("key shift+m");
    g_assert_false(is_lime(window, chest) || is_in_legend("Agent") || is_in_legend("Route"));
    xdo("key F5 F5");
    wait_until(is_lime(window, chest));
    g_assert_true(is_in_legend("Agent") && !is_in_legend("Route"));
    xdo("key F8 1");
    g_assert_false(is_lime(window, chest) || is_in_legend("Agent"));
    xdo("key u");
    g_assert_true(is_lime(window, chest) && is_in_legend("Route"));
}

static void test_play_gives_the_tools_back(NsWindow *window)
{
    open_level(window, YARD);
    xdo("mousemove 400 600 key 1 F5");
    wait_until(find_label("Spawn") && !find_label("Cylinder"));
    xdo("key F8");
    g_assert_nonnull(find_label("Cylinder"));
    xdo("key F5");
    wait_until(find_label("Spawn"));
    xdo("key p");
    g_assert_nonnull(find_label("Probe"));
}

static void test_a_plan_shows_railings(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR
                             ", {'shape': 'railing', 'position': [0, 0.5, 2.5], 'size': [6, 1, 1]}]"));
    xdo("mousemove 400 600 key alt+7");
    guint32 from_above = color_at(window, ns_vec3(0.5, 1, 2.5));
    xdo("key c");
    g_assert_cmpuint((color_at(window, ns_vec3(0.5, 1, 2.5)) >> 16) + 50, <, from_above >> 16);
}

static void test_writing_a_note(NsWindow *window)
{
    open_level(window, LEVEL("'objects': [" FLOOR "]"));
    click_label("Floor");
    click_label("Areas");
    xdo("mousemove 600 300 key shift+t");
    click(pixel_of_point(window, ns_vec3(2, 0, 2)));
    xdo("type 'Cover & <light> go here'");
    /* What was typed goes to the note that it was typed for. */
    click(pixel_of_point(window, ns_vec3(-5, 0, 5)));
    xdo("key Return q");
    const NsObject *note = find_named(document_of(window), "Note");
    g_assert_cmpstr(ns_note_get_text(note), ==, "Cover & <light> go here");
    g_assert_cmpuint(ns_as_note(find_named(document_of(window), "Note 2"))->text, ==, 0);

    Pixel top = pixel_of_point(window, ns_vec3(2, NS_POLE_HEIGHT, 2));
    click((Pixel){top.x + 40, top.y - 10});
    g_assert_true(ns_edit_get_single(document_of(window)) == note);
}

static NsPlayback *play(NsWindow *window, const char *level)
{
    open_level(window, level);
    NsPlayback *playback = ns_workspace_get_playback(ns_window_get_workspace(window));
    ns_playback_step(playback);
    wait_until(ns_playback_get_sim(playback));
    return playback;
}

static void test_feet_do_not_slide(NsWindow *window)
{
    NsPlayback *playback = play(
        window, LEVEL("'objects': [" FLOOR "], 'agents': ["
                      "{'name': 'Walker', 'position': [-8, 0, -5], 'destination': [8, 0, -3], 'speed': 1.2},"
                      "{'name': 'Mincer', 'position': [-8, 0, 0], 'destination': [8, 0, 0], 'speed': 2,"
                      " 'walk_stride_speed': 0.8},"
                      "{'name': 'Runner', 'position': [-8, 0, 5], 'destination': [8, 0, 5], 'speed': 4}]"));
    const char *const names[] = {"Walker", "Mincer", "Runner"};
    NsLegs before[G_N_ELEMENTS(names)] = {0};
    int planted[G_N_ELEMENTS(names)] = {0};
    for (int tick = 0; tick < 3 * NAV_TICKS_PER_SECOND; tick++) {
        ns_playback_step(playback);
        for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
            const NsObject *item = find_named(document_of(window), names[i]);
            const NavAgentState *agent = nav_sim_find_agent(ns_playback_get_sim(playback), item->id);
            NsLegs legs = ns_figure_pose_legs(agent, ns_as_agent(item));
            for (int k = 0; k < 2 && tick >= NAV_TICKS_PER_SECOND; k++) {
                g_assert_cmpfloat_with_epsilon(ns_vec3_distance(legs.knees[k], legs.ankles[k]), 0.42, 0.005);
                if (fabs(legs.ankles[k].y - before[i].ankles[k].y) < 1e-9 && legs.ankles[k].y < 0.08) {
                    assert_near(legs.ankles[k], before[i].ankles[k], 0.002);
                    planted[i]++;
                }
            }
            before[i] = legs;
        }
    }
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        g_assert_cmpint(planted[i], >, NAV_TICKS_PER_SECOND);
}

static double get_distance_to_line(const GArray *line, NavVec3 point)
{
    const NavVec3 *points = (const NavVec3 *)line->data;
    double least = INFINITY;
    for (guint i = 1; i < line->len; i++)
        least = MIN(least, ns_vec3_distance(ns_segment_nearest(points[i - 1], points[i], point), point));
    return least;
}

static void test_a_path_follows_its_jump(NsWindow *window)
{
    NsPlayback *playback = play(
        window, LEVEL("'objects': [{'shape': 'box', 'position': [-5, -0.5, 0], 'size': [6, 1, 4]},"
                      "{'shape': 'box', 'position': [5, -0.5, 0], 'size': [6, 1, 4]}],"
                      "'links': [{'start': [-3, 0, 0], 'end': [3, 0, 0], 'apex': 2}],"
                      "'agents': [{'name': 'Leaper', 'position': [-6, 0, 0], 'destination': [6, 0, 0]}]"));
    g_autoptr(GArray) planned = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    g_autoptr(GArray) left = g_array_copy(planned);
    double highest = 0;
    for (int tick = 0; tick < 5 * NAV_TICKS_PER_SECOND; tick++) {
        ns_playback_step(playback);
        const NavSim *sim = ns_playback_get_sim(playback);
        const NavAgentState *agent = nav_sim_agent(sim, 0);
        if (tick == 0)
            ns_agent_get_line(sim, agent, planned);
        g_assert_cmpfloat(get_distance_to_line(planned, agent->position), <, 0.1);
        ns_agent_get_line(sim, agent, left);
        for (guint i = 0; i < left->len; i++)
            g_assert_cmpfloat(g_array_index(left, NavVec3, i).x, >, agent->position.x - 0.1);
        highest = MAX(highest, agent->position.y);
    }
    g_assert_cmpfloat(highest, >, 1.9);

    /* Heat fades to nothing within what is drawn of it: there, each warm point is a corner of four squares.
     */
    const NsTraces *traces = ns_playback_get_traces(playback);
    g_autoptr(GList) cells = g_hash_table_get_keys(traces->heat);
    double seconds = 0, by_corner[4] = {0};
    for (const GList *each = cells; each; each = each->next) {
        const NsHeatCell *cell = each->data;
        seconds += cell->seconds;
        for (int k = 0; k < 4 && cell->corners[k]; k++)
            by_corner[k] += cell->corners[k]->seconds;
    }
    g_assert_cmpfloat(seconds, >, 1);
    for (int k = 0; k < 4; k++)
        g_assert_cmpfloat_with_epsilon(by_corner[k], seconds, 1e-9);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_data_func("/looks/light-colours-stay-apart", ns_palette_get(false), test_colours_stay_apart);
    g_test_add_data_func("/looks/dark-colours-stay-apart", ns_palette_get(true), test_colours_stay_apart);
    driver_add("/looks/heights-and-corners-show", test_heights_and_corners_show);
    driver_add("/looks/highlights-hide-little", test_highlights_hide_little);
    driver_add("/looks/colouring-an-object", test_colouring_an_object);
    driver_add("/looks/coloured-floor", test_the_navmesh_is_blue_on_a_brown_floor);
    driver_add("/looks/route-labels", test_only_a_selected_route_is_labelled);
    driver_add("/looks/hidden-markup", test_hidden_markup);
    driver_add("/looks/play-gives-the-tools-back", test_play_gives_the_tools_back);
    driver_add("/looks/railings", test_a_plan_shows_railings);
    driver_add("/looks/writing-a-note", test_writing_a_note);
    driver_add("/looks/feet-do-not-slide", test_feet_do_not_slide);
    driver_add("/looks/a-path-follows-its-jump", test_a_path_follows_its_jump);
    return g_test_run();
}
