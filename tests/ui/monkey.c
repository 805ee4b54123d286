#include "monkey.h"

#include "document/edit/objects.h"
#include "document/edit/prefabs.h"
#include "file/level-file.h"
#include "widgets/keymap.h"

struct Monkey {
    Devices *devices;
    GRand *random;
    guint32 seed, gestures;
    guint tools, commands, prefabs; /* how many it has taken, run and made */
    NsId item;                      /* that it inspected last */
    gulong map_hook;
    NsWindow *window;
};

/* Besides those of the keymap. */
static const char *const KEYS[] = {"Tab",  "<Shift>Tab", "Return", "BackSpace",
                                   "Menu", "Home",       "F10",    "Escape"};
static const char *const TEXTS[] = {
    "0",  "1",   "2",    "3",     "0.3",      "1.5",  "12",   "45",    "-2",
    "90", "2*3", "1/0",  "1e9",   "-1e9",     "1e-9", "0,5",  "nan",   "(",
    "",   " ",   "Wall", "Tower", "Humanoid", "<b>&", "%s%n", "\"a\\", "_x",
};
static const guint HELD_KEYS[] = {GDK_KEY_Shift_L, GDK_KEY_Control_L, GDK_KEY_Alt_L, GDK_KEY_v};
static const guint MOVING_KEYS[] = {GDK_KEY_w, GDK_KEY_a, GDK_KEY_s, GDK_KEY_d};

#define ONE_OF(monkey, items) ((items)[below(monkey, G_N_ELEMENTS(items))])

static int below(Monkey *monkey, gsize limit)
{
    return g_rand_int_range(monkey->random, 0, (gint32)limit);
}

static gboolean chance(Monkey *monkey, int percent)
{
    return below(monkey, 100) < percent;
}

G_GNUC_PRINTF(2, 3) static void say(const Monkey *monkey, const char *format, ...)
{
    if (!g_test_verbose())
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_test_message("%u: %s", monkey->gestures, text);
}

static void press(Monkey *monkey, const char *accelerator)
{
    say(monkey, "press %s", accelerator);
    devices_press(monkey->devices, accelerator);
}

/* The manual opens in another program. */
static gboolean may_run(const NsCommand *command)
{
    return !command->action || !g_str_has_prefix(command->action, "win.help");
}

static void press_any_key(Monkey *monkey)
{
    const GPtrArray *commands = ns_keymap_get_commands(ns_keymap_get());
    const NsCommand *command;
    do
        command = commands->pdata[below(monkey, commands->len)];
    while (!command->keys[0] || !may_run(command));
    press(monkey, chance(monkey, 15) ? ONE_OF(monkey, KEYS)
                                     : command->keys[below(monkey, g_strv_length(command->keys))]);
}

static void type(Monkey *monkey, const char *text)
{
    say(monkey, "type '%s'", text);
    devices_type(monkey->devices, text);
}

static void click_at(Monkey *monkey, Pixel at, guint button)
{
    say(monkey, "click %u at %d %d", button, at.x, at.y);
    devices_move(monkey->devices, at);
    devices_click(monkey->devices, button);
}

static Pixel near(Monkey *monkey, Pixel at, int reach)
{
    int x = at.x + below(monkey, 2 * reach) - reach;
    return (Pixel){x, at.y + below(monkey, 2 * reach) - reach};
}

static void drag_to(Monkey *monkey, guint button, Pixel from, Pixel to)
{
    say(monkey, "drag %u from %d %d to %d %d", button, from.x, from.y, to.x, to.y);
    devices_move(monkey->devices, from);
    devices_set_button(monkey->devices, button, TRUE);
    devices_move(monkey->devices, (Pixel){(from.x + to.x) / 2, (from.y + to.y) / 2});
    if (chance(monkey, 25))
        devices_deliver(monkey->devices);
    if (chance(monkey, 15))
        press_any_key(monkey);
    else if (chance(monkey, 5))
        devices_click(monkey->devices, button % 5 + 1);
    devices_move(monkey->devices, to);
    devices_set_button(monkey->devices, button, FALSE);
}

/* FALSE if the widget is covered or scrolled away wherever it looked. */
static gboolean find_spot(Monkey *monkey, GtkWidget *widget, double margin, Pixel *spot)
{
    GtkWidget *native = GTK_WIDGET(gtk_widget_get_native(widget));
    for (int tries = 0; tries < 3; tries++) {
        double x = g_rand_double_range(monkey->random, margin, 1 - margin) * gtk_widget_get_width(widget);
        double y = g_rand_double_range(monkey->random, margin, 1 - margin) * gtk_widget_get_height(widget);
        double native_x = 0, native_y = 0;
        gtk_widget_translate_coordinates(widget, native, x, y, &native_x, &native_y);
        GtkWidget *hit = gtk_widget_pick(native, native_x, native_y, GTK_PICK_DEFAULT);
        *spot = pixel_in_widget(widget, x, y);
        if (hit && (hit == widget || gtk_widget_is_ancestor(hit, widget)))
            return TRUE;
    }
    return FALSE;
}

static Pixel spot_in_view(Monkey *monkey)
{
    Pixel spot;
    find_spot(monkey, GTK_WIDGET(ns_window_get_viewport(monkey->window)), 0.25, &spot);
    return spot;
}

/* Where the selection is, so that its handles get their share. */
static Pixel spot_of_selection(Monkey *monkey)
{
    NsDocument *document = document_of(monkey->window);
    const NsSelection *selection = ns_document_get_selection(document);
    NsViewport *viewport = ns_window_get_viewport(monkey->window);
    double x = 0, y = 0;
    if (selection->count == 0 ||
        !ns_camera_project(ns_viewport_get_camera(viewport),
                           ns_level_find_object(ns_document_get_level(document), selection->ids[0])->position,
                           &x, &y) ||
        !gtk_widget_contains(GTK_WIDGET(viewport), x, y))
        return spot_in_view(monkey);
    return near(monkey, pixel_in_widget(GTK_WIDGET(viewport), x, y), chance(monkey, 50) ? 4 : 40);
}

static void work_in_view(Monkey *monkey)
{
    Pixel at = chance(monkey, 30) ? spot_of_selection(monkey) : spot_in_view(monkey);
    guint held = chance(monkey, 15) ? ONE_OF(monkey, HELD_KEYS) : 0;
    if (held) {
        say(monkey, "hold %s", gdk_keyval_name(held));
        devices_set_key(monkey->devices, held, TRUE);
    }
    if (chance(monkey, 55)) {
        Pixel end = near(monkey, at, 90);
        drag_to(monkey, GDK_BUTTON_PRIMARY, at, end);
        at = near(monkey, end, 30);
    }
    for (int clicks = below(monkey, 4); clicks > 0; clicks--) {
        click_at(monkey, at, GDK_BUTTON_PRIMARY);
        at = chance(monkey, 85) ? spot_in_view(monkey) : at;
    }
    if (held)
        devices_set_key(monkey->devices, held, FALSE);
    if (chance(monkey, 8))
        type(monkey, ONE_OF(monkey, TEXTS));
    if (chance(monkey, 25))
        press(monkey, "Return");
}

/* By its key, or by its name in the palette. The name is put in at once, as typing it would take most of the
 * events. */
static void run_command(Monkey *monkey, const NsCommand *command)
{
    if (ns_command_get_key(command) && chance(monkey, 85)) {
        press(monkey, ns_command_get_key(command));
        return;
    }
    say(monkey, "palette %s", command->action);
    devices_deliver(monkey->devices);
    if (!find_widget("NsCommandPalette", 0))
        gtk_widget_activate_action(GTK_WIDGET(monkey->window), "win.palette", NULL);
    GtkWidget *palette = find_widget("NsCommandPalette", 0);
    if (!palette)
        return;
    gtk_editable_set_text(GTK_EDITABLE(find_widget_in(palette, "GtkSearchEntry")), command->label);
    press(monkey, "Return");
}

static void run_action(Monkey *monkey, const char *action)
{
    run_command(monkey, ns_keymap_find(ns_keymap_get(), action));
}

static void take_tool(Monkey *monkey, const NsToolInfo *tool)
{
    g_autofree char *action = g_strconcat("win.tool::", tool->key, NULL);
    run_action(monkey, action);
}

static guint count_tools(void)
{
    guint count = 0;
    while (ns_tool_get_info(count))
        count++;
    return count;
}

/* Tools, commands and items are each taken in turn, so that none is missed. */
static void take_next_tool(Monkey *monkey)
{
    devices_move(monkey->devices, spot_in_view(monkey));
    press(monkey, "Escape");
    take_tool(monkey, ns_tool_get_info(monkey->tools++ % MAX(count_tools(), 1)));
    work_in_view(monkey);
}

/* Most items are too small to be hit by chance. */
static void select_next_item(Monkey *monkey)
{
    NsDocument *document = document_of(monkey->window);
    if (!ns_object_tree_next(ns_document_get_level(document)->objects, NS_ANY_KIND, &monkey->item)) {
        monkey->item = 0;
        return;
    }
    say(monkey, "select %s", ns_level_find_object(ns_document_get_level(document), monkey->item)->name);
    gtk_widget_grab_focus(GTK_WIDGET(ns_window_get_viewport(monkey->window)));
    ns_toolbox_cancel(ns_workspace_get_toolbox(ns_window_get_workspace(monkey->window)));
    ns_document_select(document, ns_selection_new(&monkey->item, 1));
    settle_rounds(1);
}

static void run_next_command(Monkey *monkey)
{
    const GPtrArray *commands = ns_keymap_get_commands(ns_keymap_get());
    const NsCommand *command;
    do
        command = commands->pdata[(monkey->seed * 37 + monkey->commands++) % commands->len];
    while (!command->action || !may_run(command) || g_str_has_prefix(command->action, "win.tool::"));
    select_next_item(monkey);
    devices_move(monkey->devices, spot_in_view(monkey));
    run_command(monkey, command);
}

/* The commands that make and place a prefab end in a file chooser, so this does what follows that. */
static void work_on_prefab(Monkey *monkey)
{
    NsDocument *document = document_of(monkey->window);
    select_next_item(monkey);
    g_autofree char *name = g_strdup_printf("made-%u.navlevel", monkey->prefabs);
    g_autoptr(GError) error = NULL;
    if (chance(monkey, 20)) {
        g_autofree char *next = g_strdup_printf("made-%u.navlevel", monkey->prefabs + 1);
        say(monkey, "make %s", next);
        monkey->prefabs += ns_edit_make_prefab(document, test_path(next), &error);
    } else if (chance(monkey, 15)) {
        say(monkey, "place %s", name);
        g_autoptr(NsPrefab) prefab = ns_prefab_load_prepared(test_path(name), NULL, NULL, &error);
        if (prefab)
            ns_edit_place_prefab(document, prefab, ns_vec3(below(monkey, 12) - 6, 0, 0));
    } else {
        const NsObjectTree *instances = ns_document_get_level(document)->copies;
        if (!instances)
            return;
        NsId id = ns_object_tree_get_at(instances, below(monkey, ns_object_tree_get_count(instances)))->id;
        ns_document_select(document, ns_selection_new(&id, 1));
        devices_move(monkey->devices, spot_in_view(monkey));
        run_action(monkey, "win.open-prefab");
        take_tool(monkey, ns_tool_get_info(below(monkey, count_tools())));
        work_in_view(monkey);
    }
}

static void select_and_change(Monkey *monkey)
{
    devices_move(monkey->devices, spot_in_view(monkey));
    take_tool(monkey, ns_tool_get_info(below(monkey, 4)));
    click_at(monkey, spot_in_view(monkey), GDK_BUTTON_PRIMARY);
    devices_deliver(monkey->devices);
    Pixel at = spot_of_selection(monkey);
    drag_to(monkey, GDK_BUTTON_PRIMARY, at, near(monkey, at, 60));
}

static void move_camera(Monkey *monkey)
{
    Pixel at = spot_in_view(monkey);
    if (chance(monkey, 40)) {
        guint way = 4 + below(monkey, 2);
        for (int steps = below(monkey, 3); steps >= 0; steps--)
            click_at(monkey, at, way);
        return;
    }
    guint key = ONE_OF(monkey, MOVING_KEYS), button = 2 + below(monkey, 2);
    say(monkey, "hold %s", gdk_keyval_name(key));
    devices_set_key(monkey->devices, key, TRUE);
    drag_to(monkey, button, at, near(monkey, at, 40));
    devices_set_key(monkey->devices, key, FALSE);
}

/* Otherwise it would spend most of its time looking at nothing. */
static void find_bearings(Monkey *monkey)
{
    static const char *const WAY_BACK[] = {"Escape", "Escape", "Escape", "F8",
                                           "<Alt>h", "<Alt>7", "<Alt>5", "f"};
    devices_move(monkey->devices, spot_in_view(monkey));
    for (gsize i = 0; i < G_N_ELEMENTS(WAY_BACK); i++)
        press(monkey, WAY_BACK[i]);
}

static void press_keys(Monkey *monkey)
{
    for (int count = below(monkey, 3); count >= 0; count--)
        press_any_key(monkey);
}

static gboolean is_control(GtkWidget *widget)
{
    static const char *const NAMES[] = {"GtkModelButton", "GtkListItemWidget", "GtkColorSwatch", NULL};
    return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_SWITCH(widget) ||
           GTK_IS_RANGE(widget) || GTK_IS_TEXT(widget) || GTK_IS_LIST_BOX_ROW(widget) ||
           GTK_IS_EXPANDER(widget) || g_strv_contains(NAMES, G_OBJECT_TYPE_NAME(widget));
}

/* The title bar's own buttons need a window manager. */
static void list_controls(GtkWidget *widget, GPtrArray *controls)
{
    if (!gtk_widget_get_mapped(widget) || !gtk_widget_get_sensitive(widget) || GTK_IS_WINDOW_CONTROLS(widget))
        return;
    if (is_control(widget))
        g_ptr_array_add(controls, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        list_controls(child, controls);
}

static void fill_in(Monkey *monkey, Pixel at)
{
    click_at(monkey, at, GDK_BUTTON_PRIMARY);
    if (chance(monkey, 85))
        press(monkey, "<Control>a");
    type(monkey, ONE_OF(monkey, TEXTS));
    if (chance(monkey, 85))
        press(monkey, chance(monkey, 80) ? "Return" : "Tab");
}

static void work_control(Monkey *monkey, GtkWidget *control, Pixel at)
{
    GtkWidget *label = find_widget_in(control, "GtkLabel");
    const char *name = label ? gtk_label_get_text(GTK_LABEL(label)) : gtk_widget_get_tooltip_text(control);
    say(monkey, "%s %s", G_OBJECT_TYPE_NAME(control), name ? name : "");
    if (chance(monkey, 12))
        click_at(monkey, at, chance(monkey, 20) ? GDK_BUTTON_SECONDARY : 4 + below(monkey, 2));
    else if (chance(monkey, GTK_IS_RANGE(control) ? 80 : 8))
        drag_to(monkey, GDK_BUTTON_PRIMARY, at, near(monkey, at, 80));
    else if (GTK_IS_TEXT(control))
        fill_in(monkey, at);
    else
        click_at(monkey, at, GDK_BUTTON_PRIMARY);
}

static gboolean work_any_control(Monkey *monkey, GtkWidget *within)
{
    g_autoptr(GPtrArray) controls = g_ptr_array_new();
    list_controls(within, controls);
    while (controls->len > 0) {
        GtkWidget *control = g_ptr_array_steal_index_fast(controls, below(monkey, controls->len));
        Pixel at;
        if (find_spot(monkey, control, 0.15, &at)) {
            work_control(monkey, control, at);
            return TRUE;
        }
    }
    return FALSE;
}

/* A panel is chosen first, or the outliner's many rows would get most of the turns. */
static void work_panel(Monkey *monkey)
{
    static const char *const PANELS[] = {"NsInspector",      "NsInspector",    "NsNavigationPanel",
                                         "NsAreasPanel",     "NsOutliner",     "NsProblemsPanel",
                                         "NsPlayBar",        "NsViewportPane", "AdwHeaderBar",
                                         "GtkStackSwitcher", "NsWindow"};
    GtkWidget *panel = NULL;
    while (!panel)
        panel = find_widget_in(GTK_WIDGET(monkey->window), ONE_OF(monkey, PANELS));
    work_any_control(monkey, panel);
}

static void inspect_next_item(Monkey *monkey)
{
    select_next_item(monkey);
    GtkWidget *inspector = find_widget("NsInspector", 0);
    if (inspector && chance(monkey, 60)) {
        work_any_control(monkey, inspector);
        return;
    }
    devices_move(monkey->devices, spot_in_view(monkey));
    take_tool(monkey, ns_tool_get_info(below(monkey, 4)));
    Pixel at = spot_of_selection(monkey);
    drag_to(monkey, GDK_BUTTON_PRIMARY, at, near(monkey, at, 60));
}

static GtkWidget *find_popover(GtkWidget *widget)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        GtkWidget *found = find_popover(child);
        if (found)
            return found;
    }
    return GTK_IS_POPOVER(widget) ? widget : NULL;
}

/* The newest window, or the popover that is open in it. */
static GtkWidget *find_front(void)
{
    for (guint i = g_list_model_get_n_items(gtk_window_get_toplevels()); i > 0; i--) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(gtk_window_get_toplevels(), i - 1);
        if (gtk_widget_get_mapped(window))
            return find_popover(window) ? find_popover(window) : window;
    }
    return NULL;
}

static void dismiss(GtkWidget *front)
{
    if (GTK_IS_POPOVER(front))
        gtk_popover_popdown(GTK_POPOVER(front));
    else
        gtk_window_close(GTK_WINDOW(front));
}

/* One could write anywhere, and the other has links that start a browser. */
static gboolean is_out_of_bounds(GtkWidget *widget)
{
    return GTK_IS_FILE_CHOOSER_DIALOG(widget) || ADW_IS_ABOUT_WINDOW(widget);
}

static gboolean keep_inspector_shut(GtkWindow *dialog, G_GNUC_UNUSED gboolean toggle)
{
    g_signal_stop_emission_by_name(dialog, "enable-debugging");
    return GDK_EVENT_STOP;
}

/* The rest of the gesture that opened it is already on its way. */
static gboolean deafen(G_GNUC_UNUSED GSignalInvocationHint *hint, G_GNUC_UNUSED guint count,
                       const GValue *values, G_GNUC_UNUSED gpointer user)
{
    GtkWidget *widget = g_value_get_object(&values[0]);
    if (is_out_of_bounds(widget))
        gtk_widget_set_sensitive(widget, FALSE);
    if (GTK_IS_WINDOW(widget) && !NS_IS_WINDOW(widget))
        g_signal_connect(widget, "enable-debugging", G_CALLBACK(keep_inspector_shut), NULL);
    return TRUE;
}

static void work_in_front(Monkey *monkey, GtkWidget *front)
{
    say(monkey, "in %s", G_OBJECT_TYPE_NAME(front));
    if (is_out_of_bounds(front) || chance(monkey, 10)) {
        dismiss(front);
    } else if (chance(monkey, 15) || !work_any_control(monkey, front)) {
        devices_move(monkey->devices, pixel_in_widget(front, 20, 20));
        if (chance(monkey, 50))
            press(monkey, "Escape");
        else
            press_any_key(monkey);
    }
}

static void work_in_window(Monkey *monkey)
{
    static const struct {
        int percent;
        void (*act)(Monkey *monkey);
    } HABITS[] = {{13, take_next_tool}, {22, run_next_command}, {10, inspect_next_item}, {5, work_on_prefab},
                  {8, work_in_view},    {4, select_and_change}, {3, move_camera},        {2, find_bearings},
                  {8, press_keys},      {25, work_panel}};
    int roll = below(monkey, 100);
    gsize habit = 0;
    while (habit + 1 < G_N_ELEMENTS(HABITS) && roll >= HABITS[habit].percent)
        roll -= HABITS[habit++].percent;
    if (gtk_widget_get_mapped(GTK_WIDGET(ns_window_get_viewport(monkey->window))))
        HABITS[habit].act(monkey);
    else
        work_panel(monkey);
}

void monkey_act(Monkey *monkey, NsWindow *window)
{
    /* Seeded afresh, so that a bake that ends a moment later does not change every choice after it. */
    g_rand_set_seed_array(monkey->random, (guint32[]){monkey->seed, ++monkey->gestures}, 2);
    monkey->window = window;
    GtkWidget *front = find_front();
    devices_put_back(monkey->devices, GTK_WINDOW(gtk_widget_get_root(front)));
    if (front == GTK_WIDGET(window))
        work_in_window(monkey);
    else
        work_in_front(monkey, front);
    devices_deliver(monkey->devices);
}

gboolean monkey_has_tried_everything(const Monkey *monkey)
{
    return monkey->tools >= count_tools() && monkey->commands >= ns_keymap_get_commands(ns_keymap_get())->len;
}

void monkey_tidy(NsWindow *window)
{
    for (GtkWidget *front; (front = find_front()) != GTK_WIDGET(window); settle_rounds(1))
        dismiss(front);
}

Monkey *monkey_new(Devices *devices, guint32 seed)
{
    Monkey *monkey = g_new(Monkey, 1);
    *monkey = (Monkey){.devices = devices, .random = g_rand_new(), .seed = seed};
    monkey->map_hook =
        g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, deafen, NULL, NULL);
    /* Then where the pointer is decides what a double click is, and the machine's load does not. */
    g_object_set(gtk_settings_get_default(), "gtk-double-click-time", G_MAXINT16, "gtk-long-press-time",
                 G_MAXINT16, NULL);
    return monkey;
}

void monkey_free(Monkey *monkey)
{
    g_signal_remove_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), monkey->map_hook);
    g_rand_free(monkey->random);
    g_free(monkey);
}
