/* What each kind of piece looks like. */
#include "nav/segment-links.h"
#include "nav/tint.h"
#include "render/passes.h"

#define BOUNDARY_WIDTH 2.25
#define INNER_EDGE_WIDTH 1.0
#define HATCH_WIDTH 1.25
#define HATCH_SPACING 0.4 /* in metres along X */
#define MOST_HATCHES 256  /* across a tile */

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

/* Along lines that are fixed to the world, so that they run on from polygon to polygon. */
static void sketch_hatching(NsSketch *sketch, const NavTile *tile, uint32_t polygon, NsStroke stroke)
{
    NavVec3 size = ns_bounds_size(nav_tile_bounds(tile));
    double spacing = HATCH_SPACING;
    while (size.x + size.z > MOST_HATCHES * spacing)
        spacing *= 2;
    for (uint32_t i = 0; i < nav_tile_triangle_count(tile, polygon); i++) {
        uint32_t vertices[3];
        NavVec3 corners[3];
        double at[3];
        nav_tile_triangle(tile, polygon, i, vertices);
        for (int k = 0; k < 3; k++) {
            corners[k] = nav_tile_vertex(tile, vertices[k]);
            at[k] = (corners[k].x + corners[k].z) / spacing;
        }
        gint64 last = (gint64)floor(MAX(at[0], MAX(at[1], at[2])));
        for (gint64 line = (gint64)ceil(MIN(at[0], MIN(at[1], at[2]))); line <= last; line++) {
            NavVec3 ends[3];
            int count = 0;
            for (int k = 0; k < 3; k++) {
                double from = at[k] - (double)line, to = at[(k + 1) % 3] - (double)line;
                if ((from < 0) != (to < 0))
                    ends[count++] = ns_vec3_lerp(corners[k], corners[(k + 1) % 3], from / (from - to));
            }
            if (count == 2)
                ns_sketch_line(sketch, ends[0], ends[1], stroke);
        }
    }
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
        NavVec3 normal = sketch_surface(&layers[NS_TILE_BODY], tile, polygon,
                                        options->area_fills[nav_tile_polygon_area_id(tile, polygon)]);
        NsStroke bold = {palette->navmesh_boundary, BOUNDARY_WIDTH, normal};
        NsStroke faint = {palette->navmesh_inner_edge, INNER_EDGE_WIDTH, normal};
        if (nav_tile_polygon_is_crouched(tile, polygon))
            sketch_hatching(&layers[NS_TILE_BOUNDARY], tile, polygon,
                            (NsStroke){palette->navmesh_boundary, HATCH_WIDTH, normal});
        for (uint32_t edge = 0; edge < nav_tile_corner_count(tile, polygon); edge++) {
            if (nav_tile_edge_is_border(tile, polygon, edge))
                sketch_edge(&layers[NS_TILE_BOUNDARY], tile, polygon, edge, bold);
            else if (owns_edge(tile, polygon, edge))
                sketch_edge(&layers[NS_TILE_BODY], tile, polygon, edge, faint);
        }
    }
}

/* Flat polygons with no lines. On terrain, a tile's heights and edges take a hundred times the memory. */
static void sketch_distant_tile(gconstpointer tile, const NsViewOptions *options,
                                NsSketch layers[NS_PIECE_LAYERS])
{
    for (uint32_t polygon = 0; polygon < nav_tile_polygon_count(tile); polygon++) {
        NavVec3 corners[3] = {0};
        for (uint32_t i = 0; i < nav_tile_corner_count(tile, polygon); i++) {
            corners[1] = corners[2];
            corners[i ? 2 : 0] = nav_tile_vertex(tile, nav_tile_corner(tile, polygon, i));
            if (i >= 2)
                ns_sketch_triangle(&layers[NS_TILE_DISTANT], corners, NULL,
                                   options->area_fills[nav_tile_polygon_area_id(tile, polygon)]);
        }
    }
}

static NavBounds get_tile_bounds(gconstpointer tile)
{
    return nav_tile_bounds(tile);
}

static NavBounds get_bundle_bounds(gconstpointer bundle)
{
    return ((const NsSegmentLinkBundle *)bundle)->bounds;
}

static void sketch_bundle(gconstpointer bundle, const NsViewOptions *options,
                          NsSketch layers[NS_PIECE_LAYERS])
{
    const GArray *segment_links = ((const NsSegmentLinkBundle *)bundle)->segment_links;
    for (guint i = 0; i < segment_links->len; i++) {
        const NavLink *link = &g_array_index(segment_links, NavLink, i);
        ns_sketch_link(layers, link, (NsStroke){.color = options->area_fills[link->area] | 0xff, .width = 2});
    }
}

static NavBounds get_tint_bounds(gconstpointer tint)
{
    return ((const NsTint *)tint)->bounds;
}

static void sketch_triangle(NsSketch *sketch, const NsTint *tint, guint triangle, NsColor color)
{
    const NavVec3 corners[] = {ns_tint_get_corner(tint, triangle, 0), ns_tint_get_corner(tint, triangle, 1),
                               ns_tint_get_corner(tint, triangle, 2)};
    ns_sketch_triangle(sketch, corners, NULL, color);
}

static void sketch_rejected(gconstpointer piece, const NsViewOptions *options,
                            NsSketch layers[NS_PIECE_LAYERS])
{
    const NsTint *tint = piece;
    for (guint i = 0; i < tint->triangles->len; i++) {
        guint32 reason = g_array_index(tint->triangles, NsTintTriangle, i).kind;
        sketch_triangle(&layers[reason >= NAV_REASON_CARVED ? NS_TINT_ON_MESH : NS_TINT_ON_FACES], tint, i,
                        ns_color_for_reason(reason));
    }
}

static void sketch_changes(gconstpointer piece, const NsViewOptions *options,
                           NsSketch layers[NS_PIECE_LAYERS])
{
    const NsTint *tint = piece;
    for (guint i = 0; i < tint->triangles->len; i++)
        sketch_triangle(&layers[NS_TINT_ON_MESH], tint, i,
                        options->palette->changes[g_array_index(tint->triangles, NsTintTriangle, i).kind]);
}

static void sketch_sight(gconstpointer piece, const NsViewOptions *options, NsSketch layers[NS_PIECE_LAYERS])
{
    const NsTint *tint = piece;
    for (guint i = 0; i < tint->triangles->len; i++)
        sketch_triangle(&layers[NS_TINT_ON_MESH], tint, i,
                        ns_color_for_sight(g_array_index(tint->triangles, NsTintTriangle, i).kind));
}

static NavBounds get_drawn_bounds(gconstpointer piece)
{
    return ((const NsDrawnPiece *)piece)->bounds;
}

static void sketch_drawn(gconstpointer piece, const NsViewOptions *options, NsSketch layers[NS_PIECE_LAYERS])
{
    ((const NsDrawnPiece *)piece)->sketch(piece, options, layers);
}

const NsPieceFuncs ns_piece_funcs[NS_PIECE_KIND_COUNT] = {
    [NS_PIECES_TILES] = {get_tile_bounds, sketch_tile, sketch_distant_tile},
    [NS_PIECES_SEGMENT_LINKS] = {get_bundle_bounds, sketch_bundle},
    [NS_PIECES_REJECTED] = {get_tint_bounds, sketch_rejected},
    [NS_PIECES_CHANGES] = {get_tint_bounds, sketch_changes},
    [NS_PIECES_SIGHT] = {get_tint_bounds, sketch_sight},
    [NS_PIECES_GRID] = {get_drawn_bounds, sketch_drawn},
    [NS_PIECES_SECTIONS] = {get_drawn_bounds, sketch_drawn},
    [NS_PIECES_MARKUP] = {get_drawn_bounds, sketch_drawn},
};
