#include "render/navmesh-pass.h"

#define OUTLINE_WIDTH 2.0
#define INNER_EDGE_WIDTH 1.0
#define HEIGHT_ERROR 0.08 /* a little more than the mesh may stray from terrain */

typedef struct TileBuffers {
    NavTile *tile;                /* held, so that no new tile can get the address that is this one's key */
    NsSketchBuffer body, outline; /* the body's lines are the inner edges */
} TileBuffers;

static void tile_buffers_free(gpointer data)
{
    TileBuffers *buffers = data;
    ns_sketch_buffer_clear(&buffers->body);
    ns_sketch_buffer_clear(&buffers->outline);
    nav_tile_unref(buffers->tile);
    g_free(buffers);
}

static GHashTable *tile_table_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, tile_buffers_free);
}

/* Returns the polygon's mean normal. */
static NavVec3 sketch_surface(NsSketch *sketch, const NavTile *tile, uint32_t polygon, NsColor color)
{
    NavVec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < nav_tile_triangle_count(tile, polygon); i++) {
        uint32_t vertices[3];
        NavVec3 corners[3];
        nav_tile_triangle(tile, polygon, i, vertices);
        for (int k = 0; k < 3; k++)
            corners[k] = nav_tile_vertex(tile, vertices[k]);
        ns_sketch_triangle(sketch, corners, NULL, color);
        sum = ns_vec3_add(
            sum, ns_vec3_cross(ns_vec3_sub(corners[1], corners[0]), ns_vec3_sub(corners[2], corners[0])));
    }
    return ns_vec3_normalize(sum);
}

static void sketch_edge(NsSketch *sketch, const NavTile *tile, uint32_t polygon, uint32_t edge,
                        NsStroke stroke)
{
    NavVec3 previous = nav_tile_vertex(tile, nav_tile_edge_vertex(tile, polygon, edge, 0));
    for (uint32_t i = 1; i < nav_tile_edge_vertex_count(tile, polygon, edge); i++) {
        NavVec3 next = nav_tile_vertex(tile, nav_tile_edge_vertex(tile, polygon, edge, i));
        ns_sketch_line(sketch, previous, next, stroke);
        previous = next;
    }
}

/* Two neighbours run along their edge in opposite directions, so this is true for just one of them. */
static bool owns_edge(const NavTile *tile, uint32_t polygon, uint32_t edge)
{
    uint32_t next = (edge + 1) % nav_tile_corner_count(tile, polygon);
    NavVec3 from = nav_tile_vertex(tile, nav_tile_corner(tile, polygon, edge));
    NavVec3 to = nav_tile_vertex(tile, nav_tile_corner(tile, polygon, next));
    return from.x != to.x ? from.x < to.x : from.z < to.z;
}

static TileBuffers *tile_buffers_new(NavTile *tile, const NsViewOptions *options)
{
    const NsPalette *palette = options->palette;
    NsSketch body;
    NsSketch outline;
    ns_sketch_init(&body);
    ns_sketch_init(&outline);
    body.origin = outline.origin = nav_tile_bounds(tile).min;

    for (uint32_t polygon = 0; polygon < nav_tile_polygon_count(tile); polygon++) {
        NavVec3 normal = sketch_surface(&body, tile, polygon,
                                        options->area_fills[nav_tile_polygon_area_id(tile, polygon)]);
        NsStroke bold = {palette->navmesh_outline, OUTLINE_WIDTH, normal};
        NsStroke faint = {palette->navmesh_inner_edge, INNER_EDGE_WIDTH, normal};
        for (uint32_t edge = 0; edge < nav_tile_corner_count(tile, polygon); edge++) {
            if (nav_tile_edge_is_border(tile, polygon, edge))
                sketch_edge(&outline, tile, polygon, edge, bold);
            else if (owns_edge(tile, polygon, edge))
                sketch_edge(&body, tile, polygon, edge, faint);
        }
    }

    TileBuffers *buffers = g_new0(TileBuffers, 1);
    buffers->tile = nav_tile_ref(tile);
    ns_sketch_buffer_upload(&buffers->body, &body);
    ns_sketch_buffer_upload(&buffers->outline, &outline);
    ns_sketch_clear(&body);
    ns_sketch_clear(&outline);
    return buffers;
}

static void drop_old_tiles(NsNavmeshPass *pass)
{
    GHashTable *kept = tile_table_new();
    size_t count = pass->mesh ? nav_mesh_tile_count(pass->mesh) : 0;
    for (size_t i = 0; i < count; i++) {
        NavTile *tile = nav_mesh_tile(pass->mesh, i);
        gpointer buffers = NULL;
        if (g_hash_table_steal_extended(pass->tiles, tile, NULL, &buffers))
            g_hash_table_insert(kept, tile, buffers);
    }
    g_hash_table_unref(pass->tiles);
    pass->tiles = kept;
    pass->tiles_current = true;
}

/* A tile goes to the GPU when it first comes into view. */
static GPtrArray *visible_tiles(NsNavmeshPass *pass, const NsFrame *frame)
{
    GPtrArray *visible = g_ptr_array_new();
    size_t count = pass->mesh ? nav_mesh_tile_count(pass->mesh) : 0;
    for (size_t i = 0; i < count; i++) {
        NavTile *tile = nav_mesh_tile(pass->mesh, i);
        if (nav_tile_polygon_count(tile) == 0 || !ns_frame_sees(frame, nav_tile_bounds(tile)))
            continue;
        TileBuffers *buffers = g_hash_table_lookup(pass->tiles, tile);
        if (!buffers) {
            buffers = tile_buffers_new(tile, &frame->options);
            g_hash_table_insert(pass->tiles, tile, buffers);
        }
        g_ptr_array_add(visible, buffers);
    }
    return visible;
}

void ns_navmesh_pass_init(NsNavmeshPass *pass)
{
    *pass = (NsNavmeshPass){.tiles = tile_table_new()};
}

void ns_navmesh_pass_clear(NsNavmeshPass *pass)
{
    g_clear_pointer(&pass->tiles, g_hash_table_unref);
    g_clear_pointer(&pass->mesh, nav_mesh_unref);
    ns_sketch_buffer_clear(&pass->shading);
}

void ns_navmesh_pass_set_mesh(NsNavmeshPass *pass, NavMesh *mesh)
{
    NavMesh *old = pass->mesh;
    pass->mesh = mesh ? nav_mesh_ref(mesh) : NULL;
    pass->tiles_current = false;
    nav_mesh_unref(old);
}

NsReach ns_navmesh_pass_reach(const NsNavmeshPass *pass)
{
    /* The agent's body fits over every point of the mesh, so nothing this near can be a wall or a ceiling. */
    NavSettings settings = nav_settings_defaults();
    if (pass->mesh)
        nav_mesh_get_settings(pass->mesh, &settings);
    return (NsReach){settings.radius, fmin(settings.step_height + HEIGHT_ERROR, settings.height * 0.9)};
}

static void draw_part(GPtrArray *tiles, NsSketchPainter *painter, const NsFrame *frame, NsSketchPart part,
                      NsSketchStyle style)
{
    ns_sketch_painter_begin(painter, frame, part, style);
    for (guint i = 0; i < tiles->len; i++)
        ns_sketch_painter_draw(painter, &((TileBuffers *)tiles->pdata[i])->body);
}

void ns_navmesh_pass_draw(NsNavmeshPass *pass, NsSketchPainter *painter, const NsFrame *frame)
{
    if (pass->palette != frame->options.palette ||
        memcmp(pass->area_fills, frame->options.area_fills, sizeof pass->area_fills) != 0)
        g_hash_table_remove_all(pass->tiles);
    pass->palette = frame->options.palette;
    memcpy(pass->area_fills, frame->options.area_fills, sizeof pass->area_fills);
    if (!pass->tiles_current)
        drop_old_tiles(pass);

    g_autoptr(GPtrArray) visible = visible_tiles(pass, frame);
    NsSketchStyle style = {ns_navmesh_pass_reach(pass), .opacity = 1, .cut = true,
                           .grey = frame->options.stale};
    if (pass->shading.vertex_counts[NS_SKETCH_SURFACES] > 0) {
        ns_sketch_painter_begin(painter, frame, NS_SKETCH_SURFACES, style);
        ns_sketch_painter_draw(painter, &pass->shading);
    } else {
        draw_part(visible, painter, frame, NS_SKETCH_SURFACES, style);
    }
    if (frame->options.polygon_edges)
        draw_part(visible, painter, frame, NS_SKETCH_LINES, style);
    ns_sketch_painter_begin(painter, frame, NS_SKETCH_LINES, style);
    for (guint i = 0; i < visible->len; i++)
        ns_sketch_painter_draw(painter, &((TileBuffers *)visible->pdata[i])->outline);
}
