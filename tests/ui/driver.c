#include "driver.h"

#include "app/application.h"

static GtkApplication *application;

void driver_init(int *argc, char ***argv)
{
    driver_init_with_home(argc, argv, NULL);
}

void driver_init_with_home(int *argc, char ***argv, void (*fill_home)(void))
{
    static const char *const environment[][2] = {
        {"GDK_BACKEND", "x11"},          {"GSK_RENDERER", "cairo"}, {"GTK_A11Y", "none"},
        {"GSETTINGS_BACKEND", "memory"}, {"GTK_USE_PORTAL", "0"},   {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"LC_ALL", "C.UTF-8"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(environment); i++)
        g_setenv(environment[i][0], environment[i][1], TRUE);
    g_test_init(argc, argv, NULL);

    /* GTK needs the system's data folders, which G_TEST_OPTION_ISOLATE_DIRS would hide. */
    g_autofree char *home = g_dir_make_tmp("navsmith-test-XXXXXX", NULL);
    g_setenv("HOME", home, TRUE);
    g_assert_cmpstr(g_get_home_dir(), ==, home);
    static const char *const folders[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME",
                                          "XDG_CACHE_HOME"};
    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++)
        g_unsetenv(folders[i]);
    if (fill_home)
        fill_home();

    application = GTK_APPLICATION(ns_application_new());
    g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE, NULL);
}

static void set_flag(gboolean *flag)
{
    *flag = TRUE;
}

void settle_rounds(int rounds)
{
    gdk_display_sync(gdk_display_get_default());
    for (int round = 0; round < rounds; round++) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(gtk_window_get_toplevels(), 0);
        GdkFrameClock *clock = window ? gtk_widget_get_frame_clock(GTK_WIDGET(window)) : NULL;
        if (!clock || !gtk_widget_get_mapped(GTK_WIDGET(window)))
            return;
        gboolean painted = FALSE;
        g_object_ref(clock);
        gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(set_flag), &painted);
        gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
        wait_until(painted || !gtk_widget_get_mapped(GTK_WIDGET(window)));
        if (g_signal_handler_is_connected(clock, handler))
            g_signal_handler_disconnect(clock, handler);
        g_object_unref(clock);
    }
}

static void settle(void)
{
    settle_rounds(2);
}

static void empty_folder(GFile *folder)
{
    g_autoptr(GFileEnumerator) entries = g_file_enumerate_children(
        folder, G_FILE_ATTRIBUTE_STANDARD_NAME, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
    for (GFile *entry; entries && g_file_enumerator_iterate(entries, NULL, &entry, NULL, NULL) && entry;) {
        empty_folder(entry);
        g_file_delete(entry, NULL, NULL);
    }
}

static void run_test(gconstpointer test)
{
    g_assert_cmpint(g_mkdir_with_parents(g_get_user_data_dir(), 0700), ==, 0);
    NsWindow *window = ns_window_new(application);
    gtk_window_present(GTK_WINDOW(window));
    wait_until(gtk_widget_get_width(GTK_WIDGET(window)) > 0);
    xdo("mousemove 600 400");
    (*(void (*const *)(NsWindow *))test)(window);
    for (GtkWindow *open; (open = g_list_model_get_item(gtk_window_get_toplevels(), 0)); g_object_unref(open))
        gtk_window_destroy(open);
    g_autoptr(GFile) home = g_file_new_for_path(g_get_home_dir());
    empty_folder(home);
    g_file_delete(home, NULL, NULL);
}

void driver_add(const char *path, void (*test)(NsWindow *window))
{
    g_test_add_data_func_full(path, g_memdup2(&test, sizeof test), run_test, g_free);
}

NsDocument *document_of(NsWindow *window)
{
    return ns_workspace_get_document(ns_window_get_workspace(window));
}

NavMesh *wait_for_mesh(NsWindow *window)
{
    NsLiveBake *bake = ns_workspace_get_bake(ns_window_get_workspace(window));
    wait_until(ns_live_bake_get_current_mesh(bake) && !ns_live_bake_get_busy(bake));
    settle();
    return ns_live_bake_get_mesh(bake);
}

void open_level(NsWindow *window, const char *text)
{
    g_autoptr(NsDocument) before = g_object_ref(document_of(window));
    g_autoptr(GFile) file = g_file_new_for_path(write_file("keep.navlevel", text));
    ns_window_open(window, file);
    wait_until(document_of(window) != before);
    wait_for_mesh(window);
}

void xdo(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strconcat("xdotool ", command, NULL);
    int status = 0;
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
    /* To close the descriptors, GLib would fork this large process. */
    g_assert_true(g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL,
                               NULL, NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    settle();
}

void click(Pixel at)
{
    xdo("mousemove %d %d", at.x, at.y);
    xdo("click 1");
}

void drag(int button, Pixel from, Pixel to)
{
    xdo("mousemove %d %d", from.x, from.y);
    xdo("mousedown %d", button);
    xdo("mousemove %d %d", (from.x + to.x) / 2, (from.y + to.y) / 2);
    xdo("mousemove %d %d", to.x, to.y);
    xdo("mouseup %d", button);
}

void choose_file(const char *path)
{
    wait_until(find_widget("GtkFileChooserWidget", 0));
    GtkWidget *chooser = find_widget("GtkFileChooserWidget", 0);
    wait_until(gtk_widget_get_width(chooser) > 0);
    Pixel inside = pixel_of_widget(chooser, 0.5);
    xdo("mousemove %d %d key ctrl+l ctrl+a", inside.x, inside.y);
    xdo("type --delay 1 '%s'", path);
    /* The chooser takes no Return while it is still reading the folder. */
    for (int tries = 0; tries < 50 && find_widget("GtkFileChooserWidget", 0); tries++) {
        xdo("key Return");
        for (int i = 0; i < 10 && find_widget("GtkFileChooserWidget", 0); i++)
            xdo("sleep 0.03");
    }
    g_assert_null(find_widget("GtkFileChooserWidget", 0));
}

/* With no window manager, every window is at the screen's corner. */
Pixel pixel_in_widget(GtkWidget *widget, double x, double y)
{
    GtkNative *native = gtk_widget_get_native(widget);
    graphene_point_t point;
    double left = 0, top = 0;
    g_assert_true(gtk_widget_compute_point(widget, GTK_WIDGET(native),
                                           &GRAPHENE_POINT_INIT((float)x, (float)y), &point));
    gtk_native_get_surface_transform(native, &left, &top);
    for (GdkSurface *surface = gtk_native_get_surface(native); GDK_IS_POPUP(surface);
         surface = gdk_popup_get_parent(GDK_POPUP(surface))) {
        left += gdk_popup_get_position_x(GDK_POPUP(surface));
        top += gdk_popup_get_position_y(GDK_POPUP(surface));
    }
    return (Pixel){(int)lround(point.x + left), (int)lround(point.y + top)};
}

Pixel pixel_of_point(NsWindow *window, NavVec3 point)
{
    double x = 0, y = 0;
    NsViewport *viewport = ns_window_get_viewport(window);
    g_assert_true(ns_camera_project(ns_viewport_get_camera(viewport), point, &x, &y));
    g_assert_true(gtk_widget_contains(GTK_WIDGET(viewport), x, y));
    return pixel_in_widget(GTK_WIDGET(viewport), x, y);
}

Pixel pixel_of_widget(GtkWidget *widget, double share)
{
    g_assert_nonnull(widget);
    wait_until(gtk_widget_get_width(widget) > 0);
    return pixel_in_widget(widget, gtk_widget_get_width(widget) * share, gtk_widget_get_height(widget) / 2.0);
}

typedef struct Search {
    const char *type_name, *text;
    guint skip;
} Search;

static GtkWidget *search_in(GtkWidget *widget, Search *search)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    if (g_str_equal(G_OBJECT_TYPE_NAME(widget), search->type_name) &&
        (!search->text || strstr(gtk_label_get_text(GTK_LABEL(widget)), search->text)) && search->skip-- == 0)
        return widget;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = search_in(child, search);
    return found;
}

/* The newest window comes first. */
static GtkWidget *search_windows(Search search)
{
    GtkWidget *found = NULL;
    for (guint i = g_list_model_get_n_items(gtk_window_get_toplevels()); i > 0 && !found; i--) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(gtk_window_get_toplevels(), i - 1);
        found = search_in(window, &search);
    }
    return found;
}

GtkWidget *find_widget(const char *type_name, guint nth)
{
    return search_windows((Search){type_name, NULL, nth});
}

GtkWidget *find_widget_in(GtkWidget *parent, const char *type_name)
{
    g_assert_nonnull(parent);
    return search_in(parent, &(Search){type_name, NULL, 0});
}

GtkWidget *find_label(const char *part)
{
    return search_windows((Search){"GtkLabel", part, 0});
}

void click_label(const char *part)
{
    wait_until(find_label(part));
    settle();
    GtkWidget *label = find_label(part);
    click(pixel_of_widget(label, gtk_label_get_xalign(GTK_LABEL(label)) < 0.5 ? 0.1 : 0.5));
}

void answer_dialog(const char *text)
{
    wait_until(find_widget("AdwMessageDialog", 0));
    settle();
    GtkWidget *dialog = find_widget("AdwMessageDialog", 0), *label = NULL;
    for (guint nth = 0; !label || !gtk_widget_get_ancestor(label, GTK_TYPE_BUTTON); nth++) {
        label = search_in(dialog, &(Search){"GtkLabel", text, nth});
        g_assert_nonnull(label);
    }
    click(pixel_of_widget(label, 0.5));
}

guint32 color_at(NsWindow *window, NavVec3 point)
{
    g_assert_cmpstr(g_getenv("LP_NO_RAST"), !=, "true");
    GtkWidget *viewport = GTK_WIDGET(ns_window_get_viewport(window));
    /* Otherwise the occlusion that comes with the finer picture would pass for a change. */
    wait_until(!ns_viewport_is_rough(NS_VIEWPORT(viewport)));
    double x = 0, y = 0;
    g_assert_true(ns_camera_project(ns_viewport_get_camera(NS_VIEWPORT(viewport)), point, &x, &y));
    g_autoptr(GtkSnapshot) snapshot = gtk_snapshot_new();
    GTK_WIDGET_GET_CLASS(viewport)->snapshot(viewport, snapshot);
    g_autoptr(GskRenderNode) node = gtk_snapshot_to_node(snapshot);
    g_autoptr(GdkTexture) texture = gsk_renderer_render_texture(
        gtk_native_get_renderer(GTK_NATIVE(window)), node, &GRAPHENE_RECT_INIT((int)x, (int)y, 1, 1));
    guint32 color = 0;
    gdk_texture_download(texture, (guchar *)&color, sizeof color);
    return color & 0xFFFFFF;
}
