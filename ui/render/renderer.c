#include "render/renderer.h"

#include <string.h>

#include "render/backdrop-pass.h"
#include "render/navmesh-pass.h"
#include "render/overlay-pass.h"
#include "render/silhouette-pass.h"
#include "render/target.h"

/* The opacity of rejected ground while changes show, so that the two sets of colours are not confused. */
#define BEHIND_CHANGES 0.4

enum {
    SAMPLES = 4,
    UPLOAD_MICROSECONDS = 12000,
};

struct NsRenderer {
    NsLevel *level;
    NsSelection *set_aside;
    NsGeometryCache *geometries;
    NsInstanceSet *objects, *movers, *crowds[NS_ROLE_COUNT];
    NsInstanceSet *highlights[NS_HIGHLIGHT_COUNT];

    NsBackdropPass backdrop;
    NsGeometryPass geometry;
    NsNavmeshPass navmesh;
    NsPieceSet *tints[NS_TINT_LAYER_COUNT];
    NsMarkupPass markup;
    NsSilhouettePass silhouette;
    NsOverlayPass overlay;
    NsSketchPainter painter;
    GLuint frame_buffer;
    bool software;

    NsRenderTarget multisampled, picture;
    NsCamera picture_camera;
    NsViewOptions picture_options;
    guint64 picture_revision; /* the sum of the piece sets' */
    bool picture_current, picture_rough;
};

static bool is_software_gl(void)
{
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
}

NsRenderer *ns_renderer_new(GError **error)
{
    NsRenderer *self = g_new0(NsRenderer, 1);
    self->set_aside = ns_selection_new(NULL, 0);
    self->geometries = ns_geometry_cache_new();
    self->objects = ns_instance_set_new(self->geometries);
    self->movers = ns_instance_set_new(self->geometries);
    for (NsRole role = 0; role < NS_ROLE_COUNT; role++)
        self->crowds[role] = ns_instance_set_new(self->geometries);
    for (int i = 0; i < NS_HIGHLIGHT_COUNT; i++)
        self->highlights[i] = ns_instance_set_new(self->geometries);
    self->software = is_software_gl();
    glGenBuffers(1, &self->frame_buffer);

    GError *failure = NULL;
    ns_navmesh_pass_init(&self->navmesh);
    ns_markup_pass_init(&self->markup);
    for (NsTintLayer layer = 0; layer < NS_TINT_LAYER_COUNT; layer++)
        self->tints[layer] = ns_tint_set_new(layer);
    ns_backdrop_pass_init(&self->backdrop, &failure);
    ns_geometry_pass_init(&self->geometry, &failure);
    ns_silhouette_pass_init(&self->silhouette, &failure);
    ns_sketch_painter_init(&self->painter, &failure);
    if (!failure)
        return self;
    g_propagate_error(error, failure);
    ns_renderer_free(self);
    return NULL;
}

void ns_renderer_free(NsRenderer *self)
{
    ns_target_clear(&self->multisampled);
    ns_target_clear(&self->picture);
    ns_sketch_painter_clear(&self->painter);
    ns_overlay_pass_clear(&self->overlay);
    ns_silhouette_pass_clear(&self->silhouette);
    ns_markup_pass_clear(&self->markup);
    for (int i = 0; i < NS_TINT_LAYER_COUNT; i++)
        ns_piece_set_free(self->tints[i]);
    ns_navmesh_pass_clear(&self->navmesh);
    ns_geometry_pass_clear(&self->geometry);
    ns_backdrop_pass_clear(&self->backdrop);
    glDeleteBuffers(1, &self->frame_buffer);
    for (int i = 0; i < NS_HIGHLIGHT_COUNT; i++)
        ns_instance_set_free(self->highlights[i]);
    ns_instance_set_free(self->objects);
    ns_instance_set_free(self->movers);
    for (NsRole role = 0; role < NS_ROLE_COUNT; role++)
        ns_instance_set_free(self->crowds[role]);
    ns_geometry_cache_free(self->geometries);
    g_clear_pointer(&self->level, ns_level_unref);
    ns_selection_unref(self->set_aside);
    g_free(self);
}

static void update_set(NsInstanceSet *set, NsId id, const NsObject *object)
{
    if (object && !object->hidden)
        ns_instance_set_put(set, object);
    else
        ns_instance_set_remove(set, id);
}

static void object_changed(const NsObject *before, const NsObject *after, gpointer user)
{
    NsRenderer *self = user;
    NsId id = before ? before->id : after->id;
    update_set(self->objects, id, ns_selection_contains(self->set_aside, id) ? NULL : after);

    self->picture_current = false;
    self->geometry.shadows_current = false;
}

void ns_renderer_set_level(NsRenderer *self, const NsLevel *level)
{
    NsLevel *before = self->level;
    self->level = ns_level_ref(level);
    ns_level_diff_objects(before, level, object_changed, self);
    g_clear_pointer(&before, ns_level_unref);
}

void ns_renderer_set_mesh(NsRenderer *self, NavMesh *mesh, NsInterim *interim)
{
    NsReach before = ns_navmesh_pass_reach(&self->navmesh);
    ns_navmesh_pass_set_mesh(&self->navmesh, mesh, interim);
    NsReach after = ns_navmesh_pass_reach(&self->navmesh);
    if (before.plan != after.plan || before.height != after.height)
        self->picture_current = false;
}

void ns_renderer_set_ribbons(NsRenderer *self, GPtrArray *bundles)
{
    ns_piece_set_replace(self->markup.ribbons, bundles);
}

void ns_renderer_set_tints(NsRenderer *self, NsTintLayer layer, GPtrArray *tints)
{
    if (layer == NS_TINT_CHANGES && ns_piece_set_is_empty(self->tints[layer]) != (!tints || tints->len == 0))
        self->picture_current = false;
    ns_piece_set_replace(self->tints[layer], tints);
}

static void set_sketch(NsRenderer *self, NsSketchBuffer *buffer, const NsSketch *sketch)
{
    if (buffer->vertex_counts[NS_SKETCH_SURFACES] == 0 && buffer->vertex_counts[NS_SKETCH_LINES] == 0 &&
        sketch->surface_vertices->len == 0 && sketch->line_vertices->len == 0)
        return;
    ns_sketch_buffer_upload(buffer, sketch);
    self->picture_current = false;
}

void ns_renderer_set_markup(NsRenderer *self, NsMarkupLayer layer, const NsSketch *sketch)
{
    set_sketch(self, &self->markup.layers[layer], sketch);
}

void ns_renderer_set_shading(NsRenderer *self, const NsSketch *sketch)
{
    set_sketch(self, &self->navmesh.shading, sketch);
}

void ns_renderer_set_movers(NsRenderer *self, NsInstance *instances, guint count)
{
    ns_instance_set_put(self->movers, &(NsObject){.id = 1, .instances = instances, .instance_count = count});
}

void ns_renderer_set_crowd(NsRenderer *self, NsRole role, NsInstance *instances, guint count)
{
    ns_instance_set_put(self->crowds[role],
                        &(NsObject){.id = 1, .instances = instances, .instance_count = count});
}

void ns_renderer_set_aside(NsRenderer *self, const NsSelection *ids)
{
    if (ids == self->set_aside)
        return;
    g_autoptr(NsSelection) before = self->set_aside;
    self->set_aside = ns_selection_ref(ids);
    g_autoptr(NsSelection) either = ns_selection_union(before, ids);
    for (guint i = 0; i < either->count; i++) {
        const NsObject *object = ns_level_find_object(self->level, either->ids[i]);
        if (object)
            object_changed(object, object, self);
    }
}

void ns_renderer_set_highlight(NsRenderer *self, NsHighlight highlight, const NsSelection *ids, uint32_t node)
{
    ns_instance_set_remove_all(self->highlights[highlight]);
    for (guint i = 0; i < ids->count; i++) {
        const NsObject *object = ns_level_find_object(self->level, ids->ids[i]);
        if (object && !object->hidden)
            ns_instance_set_put_node(self->highlights[highlight], object, node);
    }
}

static bool same_options(const NsViewOptions *a, const NsViewOptions *b)
{
    return a->navmesh == b->navmesh && a->polygon_edges == b->polygon_edges && a->grid == b->grid &&
           a->shadows == b->shadows && a->ghosts == b->ghosts && a->stale == b->stale &&
           a->cut_height == b->cut_height && a->palette == b->palette && a->obstacles == b->obstacles &&
           memcmp(a->area_fills, b->area_fills, sizeof a->area_fills) == 0;
}

bool ns_renderer_upload(NsRenderer *self, const NsFrame *frame)
{
    gint64 deadline = g_get_monotonic_time() + UPLOAD_MICROSECONDS;
    ns_instance_set_tidy(self->objects);
    ns_instance_set_tidy(self->movers);
    for (NsRole role = 0; role < NS_ROLE_COUNT; role++)
        ns_instance_set_tidy(self->crowds[role]);
    for (int i = 0; i < NS_HIGHLIGHT_COUNT; i++)
        ns_instance_set_tidy(self->highlights[i]);
    bool is_done = ns_geometry_cache_upload(self->geometries, deadline);
    if (frame->options.navmesh)
        is_done &= ns_piece_set_upload(self->navmesh.tiles, frame, deadline);
    is_done &= ns_piece_set_upload(self->markup.ribbons, frame, deadline);
    for (int i = 0; i < NS_TINT_LAYER_COUNT; i++)
        is_done &= ns_piece_set_upload(self->tints[i], frame, deadline);
    return is_done;
}

static guint64 get_revision(const NsRenderer *self)
{
    guint64 sum =
        ns_piece_set_get_revision(self->navmesh.tiles) + ns_piece_set_get_revision(self->markup.ribbons);
    for (int i = 0; i < NS_TINT_LAYER_COUNT; i++)
        sum += ns_piece_set_get_revision(self->tints[i]);
    return sum;
}

static bool picture_has_view(const NsRenderer *self, const NsFrame *frame)
{
    return self->picture.width == frame->width && self->picture.height == frame->height &&
           ns_camera_is_same_view(&self->picture_camera, &frame->camera) &&
           same_options(&self->picture_options, &frame->options);
}

static void draw_scene(NsRenderer *self, const NsFrame *frame)
{
    glViewport(0, 0, frame->width, frame->height);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glDisable(GL_BLEND);
    ns_geometry_pass_draw_cut_faces(&self->geometry, self->objects, frame);
    ns_geometry_pass_draw(&self->geometry, self->objects, frame, NS_INSTANCE_STATIC);
    glDepthMask(GL_FALSE);
    ns_backdrop_pass_draw(&self->backdrop, frame);
    glEnable(GL_BLEND);
    NsReach reach = ns_navmesh_pass_reach(&self->navmesh);
    ns_tint_pass_draw(self->tints[NS_TINT_REJECTED], &self->painter, frame, reach,
                      ns_piece_set_is_empty(self->tints[NS_TINT_CHANGES]) ? 1 : BEHIND_CHANGES);
    if (frame->options.navmesh)
        ns_navmesh_pass_draw(&self->navmesh, &self->painter, frame);
    ns_tint_pass_draw(self->tints[NS_TINT_CHANGES], &self->painter, frame, reach, 1);
    glDepthMask(GL_TRUE);
    if (frame->options.obstacles)
        ns_geometry_pass_draw(&self->geometry, self->objects, frame, NS_INSTANCE_OBSTACLE);
    ns_geometry_pass_draw(&self->geometry, self->objects, frame, NS_INSTANCE_LADDER);
    glDepthMask(GL_FALSE);
    ns_geometry_pass_draw(&self->geometry, self->objects, frame, 0);
    ns_markup_pass_draw(&self->markup, &self->painter, frame, reach);
    if (frame->options.ghosts)
        ns_geometry_pass_draw(&self->geometry, self->objects, frame, NS_INSTANCE_GHOST);
    glDepthMask(GL_TRUE);
}

static void draw_picture(NsRenderer *self, const NsFrame *frame, bool rough)
{
    ns_geometry_pass_cast_shadows(&self->geometry, self->objects, frame);
    ns_target_bind(&self->picture, frame->width, frame->height, 0);
    if (!rough)
        ns_target_bind(&self->multisampled, frame->width, frame->height, SAMPLES);
    draw_scene(self, frame);
    if (!rough)
        ns_target_copy(&self->multisampled, self->picture.framebuffer,
                       GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    self->picture_camera = frame->camera;
    self->picture_options = frame->options;
    self->picture_revision = get_revision(self);
    self->picture_current = true;
    self->picture_rough = rough;
}

NsPictureState ns_renderer_draw(NsRenderer *self, const NsFrame *frame, const NsOverlay *overlay, bool refine)
{
    GLint destination = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &destination);
    ns_frame_upload(frame, self->frame_buffer);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glEnable(GL_CLIP_DISTANCE0);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    /* The picture stays opaque, or the window would show through it. */
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

    bool is_behind = !ns_renderer_upload(self, frame);
    bool is_new = !picture_has_view(self, frame) ||
                  (!is_behind && (!self->picture_current || self->picture_revision != get_revision(self)));
    gint64 start = g_get_monotonic_time();
    if (is_new)
        draw_picture(self, frame, self->software);
    else if (refine && self->picture_rough && !is_behind)
        draw_picture(self, frame, false);
    if (is_new && is_behind)
        self->picture_current = self->geometry.shadows_current = false;

    ns_target_copy(&self->picture, (GLuint)destination, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    /* In software, the copy has waited for the picture. */
    gint64 microseconds = self->software ? g_get_monotonic_time() - start : 0;
    glViewport(0, 0, frame->width, frame->height);
    glEnable(GL_BLEND);
    for (NsRole role = 0; role < NS_ROLE_COUNT; role++)
        ns_geometry_pass_draw_crowd(&self->geometry, self->crowds[role], frame,
                                    ns_palette_role_color(frame->options.palette, role));
    ns_geometry_pass_draw(&self->geometry, self->movers, frame, NS_INSTANCE_OBSTACLE);
    ns_silhouette_pass_draw(&self->silhouette, &self->geometry, self->highlights[NS_HIGHLIGHT_SELECTED],
                            self->highlights[NS_HIGHLIGHT_HOVERED], frame, (GLuint)destination);
    ns_overlay_pass_draw(&self->overlay, &self->painter, frame, overlay,
                         ns_navmesh_pass_reach(&self->navmesh));
    glDepthMask(GL_TRUE);
    return (NsPictureState){is_new, microseconds, is_behind, self->picture_rough};
}
