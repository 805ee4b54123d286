#include "base/numbers.h"

#include <navcore/draw.h>
#include <navcore/link.h>

enum {
    CURVE_STEPS = 12
};

/* In metres. */
#define ARROW_LENGTH 0.25

typedef struct Pen {
    NavDrawVertex *vertices;
    size_t capacity, count;
    uint32_t area;
    bool is_crouched;
} Pen;

static void add_vertex(Pen *pen, NavVec3 at)
{
    if (pen->count < pen->capacity)
        pen->vertices[pen->count] =
            (NavDrawVertex){(float)at.x, (float)at.y, (float)at.z, (uint16_t)pen->area, pen->is_crouched};
    pen->count++;
}

static void add_line(Pen *pen, NavVec3 from, NavVec3 to)
{
    add_vertex(pen, from);
    add_vertex(pen, to);
}

static void begin_polygon(Pen *pen, const NavTile *tile, uint32_t polygon)
{
    pen->area = nav_tile_polygon_area_id(tile, polygon);
    pen->is_crouched = nav_tile_polygon_is_crouched(tile, polygon);
}

size_t nav_tile_draw_ground(const NavTile *tile, NavDrawVertex *vertices, size_t capacity)
{
    Pen pen = {.vertices = vertices, .capacity = capacity};
    for (uint32_t polygon = 0; polygon < nav_tile_polygon_count(tile); polygon++) {
        begin_polygon(&pen, tile, polygon);
        for (uint32_t i = 0; i < nav_tile_triangle_count(tile, polygon); i++) {
            uint32_t corners[3];
            nav_tile_triangle(tile, polygon, i, corners);
            for (int k = 0; k < 3; k++)
                add_vertex(&pen, nav_tile_vertex(tile, corners[k]));
        }
    }
    return pen.count;
}

size_t nav_tile_draw_border(const NavTile *tile, NavDrawVertex *vertices, size_t capacity)
{
    Pen pen = {.vertices = vertices, .capacity = capacity};
    for (uint32_t polygon = 0; polygon < nav_tile_polygon_count(tile); polygon++) {
        begin_polygon(&pen, tile, polygon);
        for (uint32_t edge = 0; edge < nav_tile_corner_count(tile, polygon); edge++) {
            if (!nav_tile_edge_is_border(tile, polygon, edge))
                continue;
            for (uint32_t i = 1; i < nav_tile_edge_vertex_count(tile, polygon, edge); i++)
                add_line(&pen, nav_tile_vertex(tile, nav_tile_edge_vertex(tile, polygon, edge, i - 1)),
                         nav_tile_vertex(tile, nav_tile_edge_vertex(tile, polygon, edge, i)));
        }
    }
    return pen.count;
}

/* Its barbs are level, and square to the link from `start` in plan. */
static void add_arrowhead(Pen *pen, NavVec3 start, NavVec3 before, NavVec3 tip)
{
    double length = nav_distance(before, tip), run = nav_length(tip.x - start.x, tip.z - start.z);
    if (length == 0)
        return;
    NavVec3 base = nav_mix(tip, before, ARROW_LENGTH / length);
    double side_x = run > 0 ? (start.z - tip.z) / run : 1, side_z = run > 0 ? (tip.x - start.x) / run : 0;
    for (int side = -1; side <= 1; side += 2) {
        double width = side * ARROW_LENGTH / 2;
        add_line(pen, tip, (NavVec3){base.x + side_x * width, base.y, base.z + side_z * width});
    }
}

static void add_span(Pen *pen, const NavLink *link, const NavLinkSpan *span)
{
    add_line(pen, span->start[0], span->start[1]);
    add_line(pen, span->end[0], span->end[1]);
    NavVec3 from = nav_mix(span->start[0], span->start[1], 0.5),
            to = nav_mix(span->end[0], span->end[1], 0.5);
    NavVec3 before = from, at = from;
    for (int i = 1; i <= CURVE_STEPS; i++) {
        before = at;
        at = nav_link_point(link, from, to, (double)i / CURVE_STEPS);
        add_line(pen, before, at);
    }
    if (link->flags & NAV_LINK_ONE_WAY)
        add_arrowhead(pen, from, before, at);
}

size_t nav_mesh_draw_links(const NavMesh *mesh, NavDrawVertex *vertices, size_t capacity)
{
    Pen pen = {.vertices = vertices, .capacity = capacity};
    for (size_t i = 0; i < nav_mesh_link_count(mesh); i++) {
        const NavLink *link = nav_mesh_link(mesh, i);
        size_t count;
        const NavLinkSpan *spans = nav_mesh_link_spans(mesh, i, &count);
        pen.area = link->area;
        pen.is_crouched = link->flags & NAV_LINK_CROUCHED;
        for (size_t k = 0; k < count; k++)
            add_span(&pen, link, &spans[k]);
    }
    return pen.count;
}
