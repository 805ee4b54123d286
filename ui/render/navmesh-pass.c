#include "render/navmesh-pass.h"

#include "base/nav-autoptr.h"

#define BOUNDARY_WIDTH 2.0
#define INNER_EDGE_WIDTH 1.0
#define HEIGHT_ERROR 0.08 /* a little more than the mesh may stray from terrain */

enum {
    BODY, /* its lines are the inner edges */
    BOUNDARY,
};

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
        sum = ns_vec3_add(sum, ns_triangle_cross(corners[0], corners[1], corners[2]));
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

static void sketch_tile(gconstpointer tile, const NsViewOptions *options, NsSketch layers[NS_PIECE_LAYERS])
{
    const NsPalette *palette = options->palette;
    for (uint32_t polygon = 0; polygon < nav_tile_polygon_count(tile); polygon++) {
        NavVec3 normal = sketch_surface(&layers[BODY], tile, polygon,
                                        options->area_fills[nav_tile_polygon_area_id(tile, polygon)]);
        NsStroke bold = {palette->navmesh_boundary, BOUNDARY_WIDTH, normal};
        NsStroke faint = {palette->navmesh_inner_edge, INNER_EDGE_WIDTH, normal};
        for (uint32_t edge = 0; edge < nav_tile_corner_count(tile, polygon); edge++) {
            if (nav_tile_edge_is_border(tile, polygon, edge))
                sketch_edge(&layers[BOUNDARY], tile, polygon, edge, bold);
            else if (owns_edge(tile, polygon, edge))
                sketch_edge(&layers[BODY], tile, polygon, edge, faint);
        }
    }
}

static NavBounds get_tile_bounds(gconstpointer tile)
{
    return nav_tile_bounds(tile);
}

void ns_navmesh_pass_init(NsNavmeshPass *pass)
{
    static const NsPieceKind TILES = {get_tile_bounds, sketch_tile};
    *pass = (NsNavmeshPass){.tiles = ns_piece_set_new(&TILES)};
}

void ns_navmesh_pass_clear(NsNavmeshPass *pass)
{
    g_clear_pointer(&pass->tiles, ns_piece_set_free);
    g_clear_pointer(&pass->mesh, nav_mesh_unref);
    g_clear_pointer(&pass->interim, ns_interim_unref);
    ns_sketch_buffer_clear(&pass->shading);
}

void ns_navmesh_pass_set_mesh(NsNavmeshPass *pass, NavMesh *mesh, NsInterim *interim)
{
    if (mesh == pass->mesh && interim == pass->interim)
        return;
    g_autoptr(NavMesh) old_mesh = pass->mesh;
    g_autoptr(NsInterim) old_interim = pass->interim;
    pass->mesh = nav_mesh_ref(mesh);
    pass->interim = interim ? ns_interim_ref(interim) : NULL;
    g_autoptr(GPtrArray) tiles = ns_interim_list_tiles(interim, mesh);
    ns_piece_set_replace(pass->tiles, tiles);
}

NsReach ns_navmesh_pass_reach(const NsNavmeshPass *pass)
{
    /* The agent's body fits over every point of the mesh, so nothing this near can be a wall or a ceiling. */
    NavSettings settings = nav_settings_defaults();
    if (pass->mesh)
        nav_mesh_get_settings(pass->mesh, &settings);
    return (NsReach){settings.radius, fmin(settings.step_height + HEIGHT_ERROR, settings.height * 0.9)};
}

void ns_navmesh_pass_draw(NsNavmeshPass *pass, NsSketchPainter *painter, const NsFrame *frame)
{
    NsSketchStyle style = {ns_navmesh_pass_reach(pass), .opacity = 1, .cut = true,
                           .grey = frame->options.stale};
    ns_sketch_painter_begin(painter, frame, NS_SKETCH_SURFACES, style);
    if (pass->shading.vertex_counts[NS_SKETCH_SURFACES] > 0)
        ns_sketch_painter_draw(painter, &pass->shading);
    else
        ns_piece_set_draw(pass->tiles, BODY, painter);
    ns_sketch_painter_begin(painter, frame, NS_SKETCH_LINES, style);
    if (frame->options.polygon_edges)
        ns_piece_set_draw(pass->tiles, BODY, painter);
    ns_piece_set_draw(pass->tiles, BOUNDARY, painter);
}
