#include <epoxy/gl.h>
#include <glib/gi18n.h>

#include "base/class.h"
#include "platform/platform.h"
#include "render/label-pass.h"
#include "viewport/viewport-private.h"
#include "widgets/common.h"

#define FOLLOW_DISTANCE 12.0
#define LONGEST_TICK 0.25 /* seconds; after a stall, things go on from where they were */

G_DEFINE_FINAL_TYPE(NsViewport, ns_viewport, GTK_TYPE_GL_AREA)

static const struct {
    const char *name;
    gsize offset;
    gboolean initial;
} SWITCHES[] = {
    {"show-navmesh", offsetof(NsViewport, options.navmesh), TRUE},
    {"show-polygon-edges", offsetof(NsViewport, options.polygon_edges), FALSE},
    {"show-grid", offsetof(NsViewport, options.grid), TRUE},
    {"show-shadows", offsetof(NsViewport, options.shadows), TRUE},
    {"show-cuts", offsetof(NsViewport, options.ghosts), TRUE},
    {"show-grid-graph", offsetof(NsViewport, shows_grid_graph), TRUE},
    {"show-paths", offsetof(NsViewport, play_overlays.paths), TRUE},
    {"show-states", offsetof(NsViewport, play_overlays.states), TRUE},
    {"show-velocities", offsetof(NsViewport, play_overlays.velocities), FALSE},
    {"show-trails", offsetof(NsViewport, play_overlays.trails), FALSE},
    {"show-heat", offsetof(NsViewport, play_overlays.heat), FALSE},
};

static guint camera_changed_signal;

static void set_text(NsViewport *self, const char *property, char **field, const char *text)
{
    if (g_strcmp0(*field, text) == 0)
        return;
    g_free(*field);
    *field = g_strdup(text);
    g_object_notify(G_OBJECT(self), property);
}

static gboolean is_animating(NsViewport *self)
{
    if (self != self->main)
        return FALSE;
    return self->controls.held_keys || (self->person && ns_first_person_is_moving(self->person)) ||
           ns_playback_get_playing(ns_workspace_get_playback(self->workspace)) ||
           ns_path_preview_is_walking(ns_workspace_get_path(self->workspace));
}

static gboolean tick(GtkWidget *widget, GdkFrameClock *clock, gpointer user)
{
    NsViewport *self = NS_VIEWPORT(widget);
    gint64 now = g_get_monotonic_time();
    double seconds = MIN((double)(now - self->tick_time) / G_USEC_PER_SEC, LONGEST_TICK);
    self->tick_time = now;
    if (self->person) {
        ns_viewport_advance_walk(self, seconds);
    } else if (self->controls.held_keys) {
        ns_camera_controls_advance(&self->controls, &self->camera, seconds);
        ns_viewport_camera_moved(self);
    }
    ns_viewport_advance_play(self, seconds);
    ns_path_preview_advance(ns_workspace_get_path(self->workspace), seconds);
    gtk_widget_queue_draw(widget);
    gtk_widget_queue_draw(GTK_WIDGET(self->plan));
    if (is_animating(self))
        return G_SOURCE_CONTINUE;
    self->tick = 0;
    return G_SOURCE_REMOVE;
}

void ns_viewport_refresh(NsViewport *self)
{
    const char *camera_hint = ns_camera_controls_get_hint(&self->controls);
    if (self->person && !ns_toolbox_is_busy(self->toolbox))
        camera_hint = ns_viewport_get_walk_hint(self);
    g_autofree char *hint = camera_hint ? g_strdup(camera_hint) : ns_toolbox_get_hint(self->toolbox);
    set_text(self, "hint", &self->hint, self->failure ? "" : hint);
    if (!self->tick && is_animating(self)) {
        self->tick_time = g_get_monotonic_time();
        self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), tick, NULL, NULL);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void tell_bake_of_view(NsViewport *self)
{
    if (self->workspace && self == self->main)
        ns_live_bake_set_view(ns_workspace_get_bake(self->workspace), &self->camera);
}

void ns_viewport_camera_moved(NsViewport *self)
{
    g_clear_handle_id(&self->refine_source, g_source_remove);
    tell_bake_of_view(self);
    g_signal_emit(self, camera_changed_signal, 0);
    ns_viewport_note_view(self->main);
    ns_viewport_aim(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (self->person)
        gtk_widget_queue_draw(GTK_WIDGET(self->plan));
}

static void selection_changed(NsViewport *self)
{
    self->selection_current = FALSE;
    ns_viewport_refresh(self);
}

static void level_changed(NsViewport *self)
{
    const NsLevel *level = ns_workspace_get_level(self->workspace);
    self->camera.scene = ns_level_get_bounds(level);
    g_clear_handle_id(&self->refine_source, g_source_remove);
    if (self->renderer)
        ns_renderer_set_level(self->renderer, level);
    self->drawn_hover = G_MAXUINT32;
    selection_changed(self);
}

static void mesh_changed(NsViewport *self)
{
    self->is_behind = TRUE;
    ns_viewport_keep_footing(self);
    level_changed(self);
}

static gboolean take_interim(gpointer user)
{
    NsViewport *self = user;
    g_autoptr(NsInterim) old = self->interim;
    NsInterim *interim = ns_live_bake_get_interim(ns_workspace_get_bake(self->workspace));
    g_clear_handle_id(&self->interim_source, g_source_remove);
    self->interim = interim ? ns_interim_ref(interim) : NULL;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return G_SOURCE_REMOVE;
}

static void interim_changed(NsViewport *self)
{
    NsLiveBake *bake = ns_workspace_get_bake(self->workspace);
    gint64 wait = self->interim_due - g_get_monotonic_time();
    self->is_behind = TRUE;
    if (wait <= 0 || !self->renderer || !ns_live_bake_get_interim(bake) || ns_live_bake_has_shown_view(bake))
        take_interim(self);
    else if (!self->interim_source)
        self->interim_source = g_timeout_add(wait / 1000, take_interim, self);
}

static void state_changed(NsViewport *self)
{
    gboolean stale = ns_live_bake_get_status(ns_workspace_get_bake(self->workspace))->stale;
    gboolean is_baking = ns_live_bake_get_busy(ns_workspace_get_bake(self->workspace));
    if (stale != self->options.stale || (self->is_baking && !is_baking))
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->is_baking = is_baking;
    self->options.stale = stale;
}

static void opened(NsViewport *self)
{
    NsCamera camera = ns_camera_default();
    /* A grid graph is for a game that is seen from above. */
    if (self != self->main || ns_level_has_grid(ns_workspace_get_level(self->workspace))) {
        camera.yaw = 0;
        camera.pitch = 90;
        camera.orthographic = TRUE;
    }
    ns_viewport_set_camera(self, &camera);
    take_interim(self);
    level_changed(self);
    ns_viewport_frame(self);
    if (self == self->main)
        ns_viewport_recall_views(self);
}

static void markup_changed(NsViewport *self)
{
    self->markup_current = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void shading_changed(NsViewport *self)
{
    self->current_sketches &= ~(1U << NS_LAYER_SHADING);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void plugins_changed(NsViewport *self)
{
    self->current_sketches &= ~(1U << NS_LAYER_PLUGINS);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void ns_viewport_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    NsViewport *self = NS_VIEWPORT(widget);
    if (!self->renderer)
        return;
    GTK_WIDGET_CLASS(ns_viewport_parent_class)->snapshot(widget, snapshot);
    ns_label_pass_draw(widget, snapshot, &self->camera, &self->overlay);
}

static void ns_viewport_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    NsViewport *self = NS_VIEWPORT(widget);
    GTK_WIDGET_CLASS(ns_viewport_parent_class)->size_allocate(widget, width, height, baseline);
    self->camera.width = width;
    self->camera.height = height;
    if (self->frame_pending) {
        ns_camera_frame(&self->camera, self->camera.scene);
        ns_viewport_note_view(self->main);
    }
    self->frame_pending = FALSE;
    tell_bake_of_view(self);
}

/* GTK 4.8's own is for desktop OpenGL unless told otherwise. This is of whichever kind the display uses. */
static GdkGLContext *ns_viewport_create_context(GtkGLArea *area)
{
    g_autoptr(GError) error = NULL;
    GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(area)));
    g_autoptr(GdkGLContext) context = gdk_surface_create_gl_context(surface, &error);
    if (context)
        gdk_gl_context_set_forward_compatible(context, ns_os_needs_forward_compatible_gl());
    if (context && gdk_gl_context_realize(context, &error))
        return g_steal_pointer(&context);
    gtk_gl_area_set_error(area, error);
    return NULL;
}

static NsRenderer *create_renderer(GtkGLArea *area, GError **error)
{
    gtk_gl_area_make_current(area);
    if (gtk_gl_area_get_error(area)) {
        g_propagate_error(error, g_error_copy(gtk_gl_area_get_error(area)));
        return NULL;
    }
    if (epoxy_gl_version() < (epoxy_is_desktop_gl() ? 33 : 30)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _("The driver offers only version %s"),
                    (const char *)glGetString(GL_VERSION));
        return NULL;
    }
    return ns_renderer_new(error);
}

static void ns_viewport_realize(GtkWidget *widget)
{
    NsViewport *self = NS_VIEWPORT(widget);
    g_autoptr(GError) error = NULL;
    GTK_WIDGET_CLASS(ns_viewport_parent_class)->realize(widget);
    self->renderer = create_renderer(GTK_GL_AREA(self), &error);
    self->selection_current = FALSE;
    self->current_sketches = 0;
    set_text(self, "failure", &self->failure, error ? error->message : NULL);
    ns_viewport_refresh(self);
}

static void ns_viewport_unrealize(GtkWidget *widget)
{
    NsViewport *self = NS_VIEWPORT(widget);
    g_clear_handle_id(&self->refine_source, g_source_remove);
    g_clear_handle_id(&self->upload_source, g_source_remove);
    ns_viewport_write_last_view(self);
    g_clear_handle_id(&self->interim_source, g_source_remove);
    if (self->renderer)
        gtk_gl_area_make_current(GTK_GL_AREA(self));
    g_clear_pointer(&self->renderer, ns_renderer_free);
    GTK_WIDGET_CLASS(ns_viewport_parent_class)->unrealize(widget);
}

static void follow_changed(NsViewport *self)
{
    if (self->follows)
        ns_viewport_stop_walking(self);
    else if (self->toolbox && !self->person)
        ns_toolbox_stop_following(self->toolbox, &self->cut_follower);
    if (self->toolbox && ns_viewport_is_following(self)) {
        self->camera.distance = FOLLOW_DISTANCE;
        ns_viewport_follow(self, INFINITY);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void ns_viewport_finalize(GObject *object)
{
    NsViewport *self = NS_VIEWPORT(object);
    ns_overlay_clear(&self->overlay);
    ns_sections_clear(&self->sections);
    ns_kept_views_clear(&self->views);
    g_clear_pointer(&self->person, ns_first_person_free);
    nav_mesh_unref(self->linked_mesh);
    g_clear_pointer(&self->interim, ns_interim_unref);
    g_clear_pointer(&self->linked_interim, ns_interim_unref);
    g_clear_pointer(&self->bundles, g_ptr_array_unref);
    g_clear_pointer(&self->grid_pieces, g_ptr_array_unref);
    g_clear_pointer(&self->markup_pieces, g_ptr_array_unref);
    nav_grid_graph_unref(self->drawn_grid);
    g_clear_object(&self->workspace);
    g_free(self->hint);
    g_free(self->failure);
    G_OBJECT_CLASS(ns_viewport_parent_class)->finalize(object);
}

static void ns_viewport_class_init(NsViewportClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ns_viewport_finalize;
    widget_class->realize = ns_viewport_realize;
    widget_class->unrealize = ns_viewport_unrealize;
    widget_class->size_allocate = ns_viewport_size_allocate;
    widget_class->snapshot = ns_viewport_snapshot;
    GTK_GL_AREA_CLASS(klass)->create_context = ns_viewport_create_context;
    GTK_GL_AREA_CLASS(klass)->render = ns_viewport_render;

    for (gsize i = 0; i < G_N_ELEMENTS(SWITCHES); i++)
        ns_class_add_switch(klass, SWITCHES[i].name, SWITCHES[i].offset, SWITCHES[i].initial,
                            G_CALLBACK(gtk_widget_queue_draw));
    ns_class_add_switch(klass, "follow", offsetof(NsViewport, follows), FALSE, G_CALLBACK(follow_changed));
    ns_class_add_switch(klass, "first-person", offsetof(NsViewport, is_on_foot), FALSE,
                        G_CALLBACK(ns_viewport_on_foot_changed));
    ns_class_add_switch(klass, "split", offsetof(NsViewport, is_split), FALSE,
                        G_CALLBACK(ns_viewport_split_changed));
    ns_class_add_signal(klass, "bookmarks-changed", 0, G_TYPE_NONE);
    ns_class_add_field(klass, g_param_spec_string("hint", NULL, NULL, NULL, G_PARAM_READABLE),
                       offsetof(NsViewport, hint), NULL);
    ns_class_add_field(klass, g_param_spec_string("failure", NULL, NULL, NULL, G_PARAM_READABLE),
                       offsetof(NsViewport, failure), NULL);
    camera_changed_signal = ns_class_add_signal(klass, "camera-changed", 0, G_TYPE_NONE);
}

static void ns_viewport_init(NsViewport *self)
{
    GtkGLArea *area = GTK_GL_AREA(self);
    self->main = self;
    self->camera = ns_camera_default();
    self->options.cut_height = INFINITY;
    ns_overlay_init(&self->overlay);
    gtk_gl_area_set_has_depth_buffer(area, TRUE);
    gtk_gl_area_set_has_stencil_buffer(area, TRUE);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    ns_widget_set_accessible_name(self, _("Viewport"));
    ns_widget_follow_palette(self);
    ns_viewport_init_input(self);
}

static void run_advanced(NsViewport *self, NsPlayback *playback)
{
    if (!ns_playback_get_playing(playback))
        ns_viewport_follow(self, INFINITY);
    ns_viewport_refresh(self);
}

/* A walkthrough goes out of view and from storey to storey, so the camera goes with it. */
static void run_toggled(NsViewport *self, GParamSpec *spec, NsPlayback *playback)
{
    gboolean follows =
        ns_playback_get_active(playback) && ns_playback_has_own_items(playback) && !self->follows;
    if (follows)
        self->camera.distance = FOLLOW_DISTANCE;
    if (follows || self->follows_walkthrough)
        g_object_set(self, "follow", follows, NULL);
    self->follows_walkthrough = follows;
}

/* On foot the pointer only looks, so a tool is of use only in the plan. */
static void tool_changed(NsViewport *self)
{
    if (!self->is_split && !ns_toolbox_is_directing(self->toolbox))
        ns_viewport_stop_walking(self);
}

static void connect_to_workspace(NsViewport *self, NsWorkspace *workspace)
{
    self->workspace = g_object_ref(workspace);
    self->toolbox = ns_workspace_get_toolbox(workspace);
    ns_connect(workspace, "opened", opened, self);
    ns_connect(workspace, "selection-changed", selection_changed, self);
    ns_connect(self->toolbox, "changed", ns_viewport_refresh, self);
    ns_connect(self->toolbox, "notify::show-generated-links", gtk_widget_queue_draw, self);
    ns_connect(self->toolbox, "notify::show-markup", markup_changed, self);
    ns_connect(self->toolbox, "notify::isolate", markup_changed, self);
    ns_connect(ns_workspace_get_markup(workspace), "changed", markup_changed, self);
    ns_connect(ns_workspace_get_markup(workspace), "walked", markup_changed, self);
    ns_connect(ns_workspace_get_reach(workspace), "changed", shading_changed, self);
    ns_connect(ns_workspace_get_chokepoints(workspace), "changed", gtk_widget_queue_draw, self);
    ns_connect(ns_workspace_get_fix_search(workspace), "changed", gtk_widget_queue_draw, self);
    ns_connect(ns_workspace_get_fix_search(workspace), "pointed", gtk_widget_queue_draw, self);
    ns_connect(ns_workspace_get_sight(workspace), "changed", gtk_widget_queue_draw, self);
    ns_connect(ns_workspace_get_survey(workspace), "changed", gtk_widget_queue_draw, self);
    ns_connect(ns_workspace_get_changes(workspace), "changed", gtk_widget_queue_draw, self);
    ns_connect(ns_workspace_get_report(workspace), "changed", gtk_widget_queue_draw, self);
    ns_connect(ns_workspace_get_overlays(workspace), "changed", plugins_changed, self);
    ns_connect(workspace, "level-changed", level_changed, self);
    ns_connect(workspace, "mesh-changed", mesh_changed, self);
    ns_connect(workspace, "interim-changed", interim_changed, self);
    ns_connect(workspace, "state-changed", state_changed, self);
    ns_connect(ns_workspace_get_playback(workspace), "advanced", run_advanced, self);
    ns_connect(ns_workspace_get_playback(workspace), "notify::playing", ns_viewport_refresh, self);
    ns_connect(ns_workspace_get_playback(workspace), "notify::active", markup_changed, self);
    ns_connect(ns_workspace_get_path(self->workspace), "changed", ns_viewport_refresh, self);
}

void ns_viewport_bind(NsViewport *self, NsWorkspace *workspace)
{
    connect_to_workspace(self->plan, workspace);
    connect_to_workspace(self, workspace);
    ns_connect(self->toolbox, "notify", ns_viewport_note_view, self);
    ns_connect(self->toolbox, "notify::tool", tool_changed, self);
    ns_connect(ns_workspace_get_playback(workspace), "notify::active", run_toggled, self);
    ns_connect(workspace, "state-changed", ns_viewport_note_view, self);
    opened(self->plan);
    opened(self);
}

gboolean ns_viewport_is_behind(NsViewport *self)
{
    return self->renderer && (self->is_behind || self->interim_source);
}

gboolean ns_viewport_is_rough(NsViewport *self)
{
    return self->refine_source || self->refine;
}

const char *ns_viewport_get_hint(NsViewport *self)
{
    return self->hint;
}

const char *ns_viewport_get_failure(NsViewport *self)
{
    return self->failure;
}
