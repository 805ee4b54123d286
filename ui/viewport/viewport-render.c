/* Hands the renderer what has changed, and draws a frame. */
#include "document/edit/objects.h"
#include "nav/segment-links.h"
#include "viewport/drawing.h"
#include "viewport/viewport-private.h"
#include "widgets/common.h"

#define REFINE_DELAY_MS 250
/* In times that a picture took: the pause that leaves the bake and the user most of the processor. */
#define INTERIM_PAUSE 3

static void update_highlights(NsViewport *self)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    if (!self->selection_current) {
        g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
        ns_renderer_set_highlight(self->renderer, NS_GROUP_SELECTED, contents,
                                  ns_workspace_get_node(self->workspace));
    }
    NsId hovered = ns_toolbox_get_hovered(self->toolbox);
    uint32_t node = ns_toolbox_get_hovered_node(self->toolbox);
    if (hovered != self->drawn_hover || node != self->drawn_hover_node) {
        g_autoptr(NsSelection) one = ns_selection_new(&hovered, hovered != 0);
        g_autoptr(NsSelection) contents = ns_index_expand(ns_document_get_index(document), one);
        ns_renderer_set_highlight(self->renderer, NS_GROUP_HOVERED, contents, node);
    }
    self->selection_current = TRUE;
    self->drawn_hover = hovered;
    self->drawn_hover_node = node;
}

static void refine(gpointer user)
{
    NsViewport *self = user;
    self->refine_source = 0;
    self->refine = TRUE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void update_sketch(NsViewport *self, NsSketchLayer layer)
{
    if (self->current_sketches >> layer & 1)
        return;
    NsSketch sketch;
    ns_sketch_init(&sketch);
    if (layer == NS_LAYER_SHADING)
        ns_sketch_shading(&sketch, ns_reach_preview_get_shading(ns_workspace_get_reach(self->workspace)));
    else
        ns_sketch_plugins(&sketch, ns_live_overlays_get_drawing(ns_workspace_get_overlays(self->workspace)));
    ns_renderer_set_sketch(self->renderer, layer, &sketch);
    ns_sketch_clear(&sketch);
    self->current_sketches |= 1U << layer;
}

static void update_grid(NsViewport *self)
{
    g_autoptr(NavGridGraph) old = self->drawn_grid;
    self->drawn_grid =
        self->shows_grid_graph
            ? nav_grid_graph_ref(ns_live_bake_get_result(ns_workspace_get_bake(self->workspace))->grid)
            : NULL;
    if (self->drawn_grid != old ||
        (old && ns_plan_distance(self->camera.pivot, self->grid_focus) > ns_grid_get_drawn_reach(old) / 2)) {
        g_clear_pointer(&self->grid_pieces, g_ptr_array_unref);
        self->grid_focus = self->camera.pivot;
        self->grid_pieces = self->drawn_grid ? ns_list_grid_pieces(self->drawn_grid, self->grid_focus) : NULL;
    }
    ns_renderer_set_pieces(self->renderer, NS_PIECES_GRID, self->grid_pieces);
}

static void update_markup(NsViewport *self)
{
    if (!self->markup_current) {
        g_autoptr(GPtrArray) earlier = self->markup_pieces;
        self->markup_pieces = ns_list_markup_pieces(self->workspace, earlier);
    }
    self->markup_current = TRUE;
    ns_renderer_set_pieces(self->renderer, NS_PIECES_MARKUP, self->markup_pieces);
}

static void update_segment_links(NsViewport *self, NavMesh *mesh, NsInterim *interim)
{
    gboolean is_shown = FALSE;
    g_object_get(self->toolbox, "show-generated-links", &is_shown, NULL);
    if (is_shown &&
        (mesh != self->linked_mesh || !ns_interim_shares_segment_links(interim, self->linked_interim))) {
        g_autoptr(GPtrArray) earlier = self->bundles;
        g_autoptr(GArray) segment_links = ns_interim_list_segment_links(
            interim, ns_markup_preview_get_segment_links(ns_workspace_get_markup(self->workspace)));
        self->bundles = ns_bundle_segment_links(segment_links, earlier);
        nav_mesh_unref(self->linked_mesh);
        self->linked_mesh = nav_mesh_ref(mesh);
        g_clear_pointer(&self->linked_interim, ns_interim_unref);
        self->linked_interim = interim ? ns_interim_ref(interim) : NULL;
    }
    ns_renderer_set_pieces(self->renderer, NS_PIECES_SEGMENT_LINKS, is_shown ? self->bundles : NULL);
}

static void update_options(NsViewport *self)
{
    if (self->options.palette != ns_palette_get_current())
        self->current_sketches = 0;
    self->options.palette = ns_palette_get_current();
    self->options.cut_height = self->person ? INFINITY : ns_toolbox_get_cut_height(self->toolbox);
    self->options.floor_height = self->person ? 0 : ns_toolbox_get_floor_height(self->toolbox);
    g_object_get(self->toolbox, "show-markup", &self->options.obstacles, NULL);
    self->options.obstacles &= !ns_playback_get_sim(ns_workspace_get_playback(self->workspace));
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(ns_workspace_get_level(self->workspace), i)); i++)
        self->options.area_fills[area->id] = ns_palette_area_fill(self->options.palette, area->color);
}

static void init_frame(NsViewport *self, NsFrame *frame)
{
    ns_frame_init(frame, &self->camera, gtk_widget_get_scale_factor(GTK_WIDGET(self)), &self->options);
    frame->started = g_get_monotonic_time();
    frame->programs = ns_renderer_get_programs(self->renderer);
}

static gboolean upload_more(gpointer user)
{
    NsViewport *self = user;
    NsFrame frame;
    init_frame(self, &frame);
    gtk_gl_area_make_current(GTK_GL_AREA(self));
    if (!ns_renderer_upload(self->renderer, &frame))
        return G_SOURCE_CONTINUE;
    self->upload_source = 0;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return G_SOURCE_REMOVE;
}

static void plan_next_picture(NsViewport *self, NsPictureState state)
{
    if (state.is_new) {
        g_clear_handle_id(&self->refine_source, g_source_remove);
        self->interim_due = g_get_monotonic_time() + INTERIM_PAUSE * state.microseconds;
    }
    /* During a bake another picture is on its way, and a smooth one would only hold that up. */
    if (state.is_rough && !self->refine_source && !self->is_baking)
        self->refine_source = g_timeout_add_once(REFINE_DELAY_MS, refine, self);
    if (state.is_behind && !self->upload_source)
        self->upload_source = g_idle_add(upload_more, self);
    self->is_behind = state.is_behind;
    self->refine = FALSE;
}

gboolean ns_viewport_render(GtkGLArea *area, GdkGLContext *context)
{
    NsViewport *self = NS_VIEWPORT(area);
    if (!self->renderer)
        return FALSE;
    NsFrame frame;
    NavSettings agent = ns_workspace_get_settings(self->workspace);
    NavMesh *mesh = ns_markup_preview_get_mesh(ns_workspace_get_markup(self->workspace));
    update_options(self);
    init_frame(self, &frame);
    ns_overlay_reset(&self->overlay, frame.eye);
    ns_draw_path(&self->overlay, &frame, ns_workspace_get_path(self->workspace), &agent,
                 ns_live_bake_get_mesh(ns_workspace_get_bake(self->workspace)));
    ns_draw_breaks(&self->overlay, &frame, ns_workspace_get_fix_search(self->workspace));

    const NsSightOverlay *sight = ns_sight_preview_get_overlay(ns_workspace_get_sight(self->workspace));
    ns_draw_sight(&self->overlay, &frame, sight);
    ns_draw_problems(&self->overlay, &frame, self->workspace);
    if (!self->person)
        ns_draw_tools(&self->overlay, &frame, self->toolbox);
    if (self != self->main && self->main->person)
        ns_viewport_draw_person(self->main, &self->overlay, &frame);
    ns_draw_lifts(&self->overlay, &frame, self->workspace, self->main->person);
    ns_draw_agents(&self->overlay, self->renderer, &frame, self->workspace, self->play_overlays);
    ns_draw_doors(&self->overlay, self->renderer, &frame, self->workspace, self->person);
    ns_draw_times(&self->overlay, &frame, ns_workspace_get_reach(self->workspace));
    ns_draw_chokepoints(&self->overlay, &frame,
                        ns_chokepoint_preview_get(ns_workspace_get_chokepoints(self->workspace)));
    ns_label_markup(&self->overlay, &frame, self->workspace);

    ns_renderer_set_level(self->renderer, ns_workspace_get_level(self->workspace));
    ns_renderer_set_aside(self->renderer, ns_toolbox_get_set_aside(self->toolbox));
    update_highlights(self);
    const NavSim *sim = ns_playback_get_sim(ns_workspace_get_playback(self->workspace));
    NavMesh *in_play = sim && mesh ? nav_sim_mesh(sim, ns_workspace_get_agent_type(self->workspace)) : NULL;
    ns_renderer_set_mesh(self->renderer, in_play ? in_play : mesh, sim ? NULL : self->interim);
    ns_renderer_set_pieces(self->renderer, NS_PIECES_REJECTED,
                           ns_live_survey_get_tints(ns_workspace_get_survey(self->workspace)));
    ns_renderer_set_pieces(self->renderer, NS_PIECES_CHANGES,
                           ns_change_preview_get_tints(ns_workspace_get_changes(self->workspace)));
    ns_renderer_set_pieces(self->renderer, NS_PIECES_SIGHT, sight ? sight->tints : NULL);
    ns_label_plugins(&self->overlay, &frame,
                     ns_live_overlays_get_drawing(ns_workspace_get_overlays(self->workspace)));
    update_grid(self);
    update_markup(self);
    ns_sections_update(&self->sections, self->workspace, &frame);
    ns_renderer_set_pieces(self->renderer, NS_PIECES_SECTIONS, self->sections.pieces);
    for (NsSketchLayer layer = 0; layer < NS_LAYER_COUNT; layer++)
        update_sketch(self, layer);
    update_segment_links(self, mesh, sim ? NULL : self->interim);
    plan_next_picture(
        self, ns_renderer_draw(self->renderer, &frame, &self->overlay, self->refine && !self->is_baking));
    return TRUE;
}
