#include "render/renderer.h"

#include <string.h>

#include "render/passes.h"

/* The opacity of unwalkable surfaces while changes show, so that the two sets of colours are not confused. */
#define BEHIND_CHANGES 0.4
/* Of what the level hides. */
#define HIDDEN_MARKUP_OPACITY 0.2
#define HIDDEN_OVERLAY_OPACITY 0.22
#define HEIGHT_ERROR 0.08 /* a little more than the mesh may stray from terrain */
#define DISTANT_ERROR 4.0 /* in the agent's radii: the same of a distant tile, which has no heights */

enum {
    SAMPLES = 4,
    UPLOAD_MICROSECONDS = 12000,
};

struct NsRenderer {
    NsLevel *level;
    NsSelection *set_aside;
    NavMesh *mesh;
    NsInterim *interim;

    NsGeometryCache geometries;
    NsInstanceSet *groups[NS_GROUP_COUNT];
    NsPieceSet *pieces[NS_PIECE_KIND_COUNT];
    NsSketchBuffer sketches[NS_LAYER_COUNT], overlay[NS_OVERLAY_LAYER_COUNT];

    NsPrograms programs;
    NsShadowMap shadows;
    NsOcclusion occlusion;
    NsRenderTarget silhouettes;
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
    self->geometries.buffers = g_hash_table_new(NULL, NULL);
    for (NsInstanceGroup group = 0; group < NS_GROUP_COUNT; group++)
        self->groups[group] = ns_instance_set_new(&self->geometries);
    for (NsPieceKind kind = 0; kind < NS_PIECE_KIND_COUNT; kind++)
        self->pieces[kind] = ns_piece_set_new(&ns_piece_funcs[kind]);
    self->software = self->geometries.is_software = is_software_gl();
    glGenBuffers(1, &self->frame_buffer);

    ns_shadow_map_init(&self->shadows);
    if (ns_programs_init(&self->programs, error))
        return self;
    ns_renderer_free(self);
    return NULL;
}

void ns_renderer_free(NsRenderer *self)
{
    ns_target_clear(&self->multisampled);
    ns_target_clear(&self->picture);
    ns_target_clear(&self->occlusion.noisy);
    ns_target_clear(&self->occlusion.smooth);
    ns_target_clear(&self->silhouettes);
    ns_shadow_map_clear(&self->shadows);
    ns_programs_clear(&self->programs);
    glDeleteBuffers(1, &self->frame_buffer);
    for (NsOverlayLayer layer = 0; layer < NS_OVERLAY_LAYER_COUNT; layer++)
        ns_sketch_buffer_clear(&self->overlay[layer]);
    for (NsSketchLayer layer = 0; layer < NS_LAYER_COUNT; layer++)
        ns_sketch_buffer_clear(&self->sketches[layer]);
    for (NsPieceKind kind = 0; kind < NS_PIECE_KIND_COUNT; kind++)
        ns_piece_set_free(self->pieces[kind]);
    for (NsInstanceGroup group = 0; group < NS_GROUP_COUNT; group++)
        ns_instance_set_free(self->groups[group]);
    g_hash_table_unref(self->geometries.buffers);
    nav_mesh_unref(self->mesh);
    g_clear_pointer(&self->interim, ns_interim_unref);
    g_clear_pointer(&self->level, ns_level_unref);
    ns_selection_unref(self->set_aside);
    g_free(self);
}

static void object_changed(const NsObject *before, const NsObject *after, gpointer user)
{
    NsRenderer *self = user;
    NsId id = before ? before->id : after->id;
    if (after && !after->hidden && !ns_selection_contains(self->set_aside, id))
        ns_instance_set_put(self->groups[NS_GROUP_OBJECTS], after, NS_MODEL_NONE);
    else
        ns_instance_set_remove(self->groups[NS_GROUP_OBJECTS], id);

    self->picture_current = false;
    self->shadows.is_current = false;
}

void ns_renderer_set_level(NsRenderer *self, const NsLevel *level)
{
    NsLevel *before = self->level;
    self->level = ns_level_ref(level);
    ns_level_diff_objects(before, level, object_changed, self);
    g_clear_pointer(&before, ns_level_unref);
}

/* Shows the mesh, or anything on it, over steps and bumps but never through a wall. */
static NsReach get_reach(const NavMesh *mesh)
{
    /* The agent's body fits over every point of the mesh, so nothing this near can be a wall or a ceiling. */
    NavSettings settings = mesh ? ns_mesh_get_settings(mesh) : nav_settings_defaults();
    return (NsReach){settings.radius,
                     fmin(settings.step_height + HEIGHT_ERROR, nav_settings_least_height(&settings) * 0.9)};
}

/* Empty if there is none. */
static NavBounds get_ground(const NavMesh *mesh)
{
    return mesh && nav_mesh_polygon_count(mesh) > 0 ? nav_mesh_bounds(mesh) : ns_bounds_empty();
}

void ns_renderer_set_mesh(NsRenderer *self, NavMesh *mesh, NsInterim *interim)
{
    if (mesh == self->mesh && interim == self->interim)
        return;
    g_autoptr(NavMesh) old_mesh = self->mesh;
    g_autoptr(NsInterim) old_interim = self->interim;
    self->mesh = nav_mesh_ref(mesh);
    self->interim = interim ? ns_interim_ref(interim) : NULL;
    g_autoptr(GPtrArray) tiles = ns_interim_list_tiles(interim, mesh);
    ns_piece_set_replace(self->pieces[NS_PIECES_TILES], tiles);
    NsReach before = get_reach(old_mesh), after = get_reach(mesh);
    if (before.plan != after.plan || before.height != after.height ||
        get_ground(old_mesh).min.y != get_ground(mesh).min.y ||
        get_ground(old_mesh).max.y != get_ground(mesh).max.y)
        self->picture_current = false;
}

void ns_renderer_set_pieces(NsRenderer *self, NsPieceKind kind, GPtrArray *pieces)
{
    if (kind == NS_PIECES_CHANGES &&
        ns_piece_set_is_empty(self->pieces[kind]) != (!pieces || pieces->len == 0))
        self->picture_current = false;
    ns_piece_set_replace(self->pieces[kind], pieces);
}

void ns_renderer_set_sketch(NsRenderer *self, NsSketchLayer layer, const NsSketch *sketch)
{
    NsSketchBuffer *buffer = &self->sketches[layer];
    if (buffer->vertex_counts[NS_SKETCH_SURFACES] == 0 && buffer->vertex_counts[NS_SKETCH_LINES] == 0 &&
        sketch->vertices[NS_SKETCH_SURFACES]->len == 0 && sketch->vertices[NS_SKETCH_LINES]->len == 0)
        return;
    ns_sketch_buffer_upload(buffer, sketch);
    self->picture_current = false;
}

void ns_renderer_set_instances(NsRenderer *self, NsInstanceGroup group, GArray *instances)
{
    NsObject all = {.id = 1, .instances = (NsInstance *)instances->data, .instance_count = instances->len};
    ns_instance_set_put(self->groups[group], &all, NS_MODEL_NONE);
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

void ns_renderer_set_highlight(NsRenderer *self, NsInstanceGroup group, const NsSelection *ids, uint32_t node)
{
    ns_instance_set_remove_all(self->groups[group]);
    for (guint i = 0; i < ids->count; i++) {
        const NsObject *object = ns_level_find_object(self->level, ids->ids[i]);
        if (object && !object->hidden)
            ns_instance_set_put(self->groups[group], object, node);
    }
}

static bool same_options(const NsViewOptions *a, const NsViewOptions *b)
{
    return a->navmesh == b->navmesh && a->polygon_edges == b->polygon_edges && a->grid == b->grid &&
           a->shadows == b->shadows && a->ghosts == b->ghosts && a->stale == b->stale &&
           a->cut_height == b->cut_height && a->floor_height == b->floor_height && a->palette == b->palette &&
           a->obstacles == b->obstacles && memcmp(a->area_fills, b->area_fills, sizeof a->area_fills) == 0;
}

const NsPrograms *ns_renderer_get_programs(NsRenderer *self)
{
    return &self->programs;
}

bool ns_renderer_upload(NsRenderer *self, const NsFrame *frame)
{
    gint64 deadline = frame->started + UPLOAD_MICROSECONDS;
    for (NsInstanceGroup group = 0; group < NS_GROUP_COUNT; group++)
        ns_instance_set_tidy(self->groups[group]);
    bool is_done = ns_geometry_cache_upload(&self->geometries, deadline);
    for (NsPieceKind kind = 0; kind < NS_PIECE_KIND_COUNT; kind++)
        if (kind != NS_PIECES_TILES || frame->options.navmesh)
            is_done &= ns_piece_set_upload(self->pieces[kind], frame, deadline);
    return is_done;
}

static guint64 get_revision(const NsRenderer *self)
{
    guint64 sum = 0;
    for (NsPieceKind kind = 0; kind < NS_PIECE_KIND_COUNT; kind++)
        sum += ns_piece_set_get_revision(self->pieces[kind]);
    return sum;
}

static bool picture_has_view(const NsRenderer *self, const NsFrame *frame)
{
    return self->picture.width == frame->width && self->picture.height == frame->height &&
           ns_camera_is_same_view(&self->picture_camera, &frame->camera) &&
           same_options(&self->picture_options, &frame->options);
}

static void draw_tints(NsPieceSet *tints, const NsFrame *frame, NsSketchStyle on_mesh)
{
    /* What lies on the level's own faces needs little reach, and more would show it through walls. */
    NsSketchStyle on_faces = on_mesh;
    on_faces.reach = (NsReach){0.005, 0.005};
    ns_piece_set_draw(tints, NS_TINT_ON_FACES, frame, NS_SKETCH_SURFACES, on_faces);
    ns_piece_set_draw(tints, NS_TINT_ON_MESH, frame, NS_SKETCH_SURFACES, on_mesh);
}

static void draw_navmesh(NsRenderer *self, const NsFrame *frame, NsSketchStyle style)
{
    NsPieceSet *tiles = self->pieces[NS_PIECES_TILES];
    NsSketchStyle fill = style;
    fill.by_height = true;
    if (self->sketches[NS_LAYER_SHADING].vertex_counts[NS_SKETCH_SURFACES] > 0) {
        ns_sketch_buffer_draw(&self->sketches[NS_LAYER_SHADING], frame, NS_SKETCH_SURFACES, style);
    } else {
        ns_piece_set_draw(tiles, NS_TILE_BODY, frame, NS_SKETCH_SURFACES, fill);
        fill.reach = (NsReach){4 * DISTANT_ERROR * style.reach.plan, DISTANT_ERROR * style.reach.plan};
        ns_piece_set_draw(tiles, NS_TILE_DISTANT, frame, NS_SKETCH_SURFACES, fill);
    }
    draw_tints(self->pieces[NS_PIECES_SIGHT], frame, style);
    if (frame->options.polygon_edges)
        ns_piece_set_draw(tiles, NS_TILE_BODY, frame, NS_SKETCH_LINES, style);
    ns_piece_set_draw(tiles, NS_TILE_BOUNDARY, frame, NS_SKETCH_LINES, style);
}

static void draw_pieces(NsPieceSet *pieces, const NsFrame *frame, NsSketchStyle surfaces, NsSketchStyle lines)
{
    ns_piece_set_draw(pieces, 0, frame, NS_SKETCH_SURFACES, surfaces);
    ns_piece_set_draw(pieces, 0, frame, NS_SKETCH_LINES, lines);
}

/* Surfaces show from both sides. Generated links are too many to show through walls. */
static void draw_markup(NsRenderer *self, const NsFrame *frame, NsSketchStyle lines)
{
    glDisable(GL_CULL_FACE);
    glDepthFunc(GL_GREATER);
    ns_piece_set_draw(self->pieces[NS_PIECES_MARKUP], 0, frame, NS_SKETCH_LINES,
                      (NsSketchStyle){lines.reach, HIDDEN_MARKUP_OPACITY, .cut = true});
    glDepthFunc(GL_LEQUAL);
    NsSketchStyle surfaces = {{0, 0}, 1, true, .grey = lines.grey};
    draw_pieces(self->pieces[NS_PIECES_GRID], frame, surfaces, lines);
    ns_sketch_buffer_draw(&self->sketches[NS_LAYER_PLUGINS], frame, NS_SKETCH_SURFACES, surfaces);
    ns_sketch_buffer_draw(&self->sketches[NS_LAYER_PLUGINS], frame, NS_SKETCH_LINES, lines);
    draw_pieces(self->pieces[NS_PIECES_SEGMENT_LINKS], frame, surfaces, lines);
    surfaces.grey = lines.grey = false;
    draw_pieces(self->pieces[NS_PIECES_MARKUP], frame, surfaces, lines);
    glEnable(GL_CULL_FACE);
}

static void draw_scene(NsRenderer *self, const NsFrame *frame)
{
    const NsPalette *palette = frame->options.palette;
    NsInstanceSet *objects = self->groups[NS_GROUP_OBJECTS];
    glViewport(0, 0, frame->width, frame->height);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glDisable(GL_BLEND);
    ns_draw_lit(&self->shadows, objects, frame, NS_INSTANCE_STATIC, &palette->solid);
    glDepthMask(GL_FALSE);
    ns_draw_backdrop(frame);

    glEnable(GL_BLEND);
    NsSketchStyle ground = {get_reach(self->mesh), 1, true, .grey = frame->options.stale}, rejected = ground;
    rejected.opacity = ns_piece_set_is_empty(self->pieces[NS_PIECES_CHANGES]) ? 1 : BEHIND_CHANGES;
    draw_tints(self->pieces[NS_PIECES_REJECTED], frame, rejected);
    if (frame->options.navmesh)
        draw_navmesh(self, frame, ground);
    else
        draw_tints(self->pieces[NS_PIECES_SIGHT], frame, ground);
    draw_tints(self->pieces[NS_PIECES_CHANGES], frame, ground);

    glDepthMask(GL_TRUE);
    if (frame->options.obstacles)
        ns_draw_lit(&self->shadows, objects, frame, NS_INSTANCE_OBSTACLE, &palette->obstacle);
    ns_draw_lit(&self->shadows, objects, frame, NS_INSTANCE_LADDER, &palette->ladder);
    glDepthMask(GL_FALSE);
    ns_draw_lit(&self->shadows, objects, frame, 0, &palette->not_static);
    draw_markup(self, frame, ground);
    if (frame->options.ghosts)
        ns_draw_lit(&self->shadows, objects, frame, NS_INSTANCE_GHOST, &palette->ghost);
    glDepthMask(GL_TRUE);
    NsSketchStyle at_cut = {.opacity = 1};
    draw_pieces(self->pieces[NS_PIECES_SECTIONS], frame, at_cut, at_cut);
}

/* Only the surfaces that stand in the level, and are not hidden, hide anything themselves. */
static void draw_overlay_layer(NsRenderer *self, const NsFrame *frame, NsOverlayLayer layer, double opacity)
{
    NsSketchStyle style = {layer <= NS_OVERLAY_GROUND ? get_reach(self->mesh) : (NsReach){0, 0},
                           .opacity = opacity};
    for (NsSketchPart part = 0; part < NS_SKETCH_PART_COUNT; part++) {
        glDepthMask(layer == NS_OVERLAY_WORLD && opacity == 1 && part == NS_SKETCH_SURFACES);
        ns_sketch_buffer_draw(&self->overlay[layer], frame, part, style);
    }
}

static void draw_overlay(NsRenderer *self, const NsFrame *frame, const NsOverlay *overlay)
{
    for (NsOverlayLayer layer = 0; layer < NS_OVERLAY_LAYER_COUNT; layer++)
        ns_sketch_buffer_upload(&self->overlay[layer], &overlay->layers[layer]);
    glDepthFunc(GL_GREATER);
    draw_overlay_layer(self, frame, NS_OVERLAY_GROUND, HIDDEN_OVERLAY_OPACITY);
    draw_overlay_layer(self, frame, NS_OVERLAY_WORLD, HIDDEN_OVERLAY_OPACITY);
    glDepthFunc(GL_LEQUAL);
    draw_overlay_layer(self, frame, NS_OVERLAY_DECALS, 1);
    draw_overlay_layer(self, frame, NS_OVERLAY_GROUND, 1);
    draw_overlay_layer(self, frame, NS_OVERLAY_WORLD, 1);
    glDisable(GL_DEPTH_TEST);
    draw_overlay_layer(self, frame, NS_OVERLAY_FRONT, 1);
    glEnable(GL_DEPTH_TEST);
}

static void draw_picture(NsRenderer *self, const NsFrame *frame, bool rough)
{
    ns_cast_shadows(&self->shadows, self->groups[NS_GROUP_OBJECTS], frame);
    ns_target_bind(&self->picture, frame->width, frame->height, 0);
    if (!rough)
        ns_target_bind(&self->multisampled, frame->width, frame->height, SAMPLES);
    draw_scene(self, frame);
    if (!rough)
        ns_target_copy(&self->multisampled, self->picture.framebuffer);
    if (!rough && frame->options.shadows)
        ns_draw_occlusion(&self->occlusion, &self->picture, frame);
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
    NavBounds ground = get_ground(self->mesh);
    ns_frame_upload(frame, ns_bounds_is_empty(ground) ? frame->camera.scene : ground, self->frame_buffer);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    if (epoxy_is_desktop_gl())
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
        self->picture_current = self->shadows.is_current = false;

    ns_target_copy(&self->picture, (GLuint)destination);
    /* In software, the copy has waited for the picture. */
    gint64 microseconds = self->software ? g_get_monotonic_time() - start : 0;
    glViewport(0, 0, frame->width, frame->height);
    glEnable(GL_BLEND);
    for (NsRole role = 0; role < NS_ROLE_COUNT; role++) {
        NsColor color = ns_palette_role_color(frame->options.palette, role);
        NsColor half_as_bright = (color >> 1 & 0x7f7f7f00) | 0xff;
        ns_draw_lit(&self->shadows, self->groups[NS_GROUP_CROWDS + role], frame, NS_INSTANCE_AGENT,
                    &(NsMaterial){.lit = color, .shade = half_as_bright});
    }
    ns_draw_lit(&self->shadows, self->groups[NS_GROUP_DOORS], frame, NS_INSTANCE_DOOR,
                &frame->options.palette->solid);
    ns_draw_lit(&self->shadows, self->groups[NS_GROUP_MOVERS], frame, NS_INSTANCE_OBSTACLE,
                &frame->options.palette->obstacle);
    ns_draw_silhouettes(&self->silhouettes, self->groups[NS_GROUP_SELECTED], self->groups[NS_GROUP_HOVERED],
                        &self->picture, frame, (GLuint)destination);
    draw_overlay(self, frame, overlay);
    glDepthMask(GL_TRUE);
    return (NsPictureState){is_new, microseconds, is_behind, self->picture_rough};
}
