/* A huge box is cut by each plane in turn. Faces share the vertices that a cut makes, so the result is closed
 * however the planes round, and the bake takes it for a solid. */
#include "import/child/brush.h"

#define NO_PLANE G_MAXUINT
/* Vertices are rounded to this many a metre, so that those of brushes which touch are equal. */
#define GRID 16777216.0

typedef struct Vertex {
    double height; /* above the plane, or 0 within the tolerance */
    uint32_t next; /* round the new face */
    uint32_t cuts; /* the last Cut of an edge that starts here */
} Vertex;

typedef struct Cut {
    uint32_t to, vertex, earlier;
} Cut;

typedef struct Clipper {
    NsBrush *brush;
    GArray *vertices, *cuts;
    GArray *corners, *faces; /* what is left */
    guint rim_count;
    uint32_t rim_start;
} Clipper;

static Vertex *vertex_at(const Clipper *clipper, uint32_t index)
{
    return &g_array_index(clipper->vertices, Vertex, index);
}

static void add_vertex(Clipper *clipper, double height)
{
    g_array_append_vals(clipper->vertices, &(Vertex){height, NS_MODEL_NONE, NS_MODEL_NONE}, 1);
}

static uint32_t cut_edge(Clipper *clipper, uint32_t inner, uint32_t outer)
{
    for (uint32_t at = vertex_at(clipper, inner)->cuts; at != NS_MODEL_NONE;) {
        Cut cut = g_array_index(clipper->cuts, Cut, at);
        if (cut.to == outer)
            return cut.vertex;
        at = cut.earlier;
    }
    GArray *positions = clipper->brush->vertices;
    double below = vertex_at(clipper, inner)->height, above = vertex_at(clipper, outer)->height;
    NavVec3 position = ns_vec3_lerp(g_array_index(positions, NavVec3, inner),
                                    g_array_index(positions, NavVec3, outer), below / (below - above));
    Cut cut = {outer, positions->len, vertex_at(clipper, inner)->cuts};
    vertex_at(clipper, inner)->cuts = clipper->cuts->len;
    g_array_append_val(clipper->cuts, cut);
    g_array_append_val(positions, position);
    add_vertex(clipper, 0);
    return cut.vertex;
}

/* The new face runs the other way along each edge that lies in the plane. */
static void note_rim(Clipper *clipper, const NsBrushFace *face)
{
    const uint32_t *corners = &g_array_index(clipper->corners, uint32_t, face->first);
    for (guint i = 0; i < face->count; i++) {
        uint32_t from = corners[i], to = corners[(i + 1) % face->count];
        if (vertex_at(clipper, from)->height == 0 && vertex_at(clipper, to)->height == 0) {
            vertex_at(clipper, to)->next = from;
            clipper->rim_start = to;
            clipper->rim_count++;
        }
    }
}

static void clip_face(Clipper *clipper, const NsBrushFace *face)
{
    const uint32_t *corners = &g_array_index(clipper->brush->corners, uint32_t, face->first);
    NsBrushFace left = {face->plane, clipper->corners->len, 0};
    gboolean is_left = FALSE;
    for (guint i = 0; i < face->count; i++) {
        uint32_t from = corners[i], to = corners[(i + 1) % face->count];
        double start = vertex_at(clipper, from)->height, end = vertex_at(clipper, to)->height;
        is_left |= start < 0;
        if (start <= 0)
            g_array_append_val(clipper->corners, from);
        if (start * end < 0) {
            uint32_t middle = start < 0 ? cut_edge(clipper, from, to) : cut_edge(clipper, to, from);
            g_array_append_val(clipper->corners, middle);
        }
    }
    left.count = clipper->corners->len - left.first;
    if (is_left) {
        g_array_append_val(clipper->faces, left);
        note_rim(clipper, &left);
    } else {
        g_array_set_size(clipper->corners, left.first);
    }
}

/* FALSE unless the rim is one ring. */
static gboolean add_cap(Clipper *clipper, guint plane)
{
    NsBrushFace cap = {plane, clipper->corners->len, 0};
    uint32_t at = clipper->rim_start;
    while (cap.count < clipper->rim_count && at != NS_MODEL_NONE &&
           (cap.count == 0 || at != clipper->rim_start)) {
        g_array_append_val(clipper->corners, at);
        at = vertex_at(clipper, at)->next;
        cap.count++;
    }
    g_array_append_val(clipper->faces, cap);
    return cap.count >= 3 && cap.count == clipper->rim_count && at == clipper->rim_start;
}

static GArray *replace_contents(GArray *array, const GArray *by)
{
    return g_array_append_vals(g_array_set_size(array, 0), by->data, by->len);
}

static gboolean clip(NsBrush *brush, guint index, double tolerance)
{
    const NsBrushPlane *plane = &g_array_index(brush->planes, NsBrushPlane, index);
    g_autoptr(GArray) vertices = g_array_sized_new(FALSE, FALSE, sizeof(Vertex), brush->vertices->len + 8);
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(Cut));
    g_autoptr(GArray) corners = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), brush->corners->len + 16);
    g_autoptr(GArray) faces = g_array_sized_new(FALSE, FALSE, sizeof(NsBrushFace), brush->faces->len + 1);
    Clipper clipper = {brush, vertices, cuts, corners, faces, 0, NS_MODEL_NONE};
    for (guint i = 0; i < brush->vertices->len; i++) {
        double height =
            ns_vec3_dot(plane->normal, g_array_index(brush->vertices, NavVec3, i)) - plane->distance;
        add_vertex(&clipper, fabs(height) <= tolerance ? 0 : height);
    }
    gboolean does_cut = FALSE;
    for (guint i = 0; i < brush->corners->len; i++)
        does_cut |= vertex_at(&clipper, g_array_index(brush->corners, uint32_t, i))->height > 0;
    if (!does_cut)
        return TRUE;
    for (guint i = 0; i < brush->faces->len; i++)
        clip_face(&clipper, &g_array_index(brush->faces, NsBrushFace, i));
    if (!add_cap(&clipper, index))
        return FALSE;
    replace_contents(brush->corners, corners);
    replace_contents(brush->faces, faces);
    return TRUE;
}

static void start_with_box(NsBrush *brush)
{
    static const uint32_t corners[] = {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4,
                                       2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6};
    g_array_set_size(brush->vertices, 0);
    g_array_set_size(brush->faces, 0);
    g_array_append_vals(g_array_set_size(brush->corners, 0), corners, G_N_ELEMENTS(corners));
    for (guint i = 0; i < 8; i++) {
        NavVec3 corner =
            ns_vec3_scale(ns_vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1), NS_BRUSH_REACH);
        g_array_append_val(brush->vertices, corner);
    }
    for (guint i = 0; i < 6; i++)
        g_array_append_vals(brush->faces, &(NsBrushFace){NO_PLANE, 4 * i, 4}, 1);
}

static gboolean try_building(NsBrush *brush, double tolerance)
{
    start_with_box(brush);
    for (guint i = 0; i < brush->planes->len; i++)
        if (!clip(brush, i, tolerance))
            return FALSE;
    for (guint i = 0; i < brush->faces->len; i++)
        if (g_array_index(brush->faces, NsBrushFace, i).plane == NO_PLANE)
            return FALSE;
    return TRUE;
}

gboolean ns_brush_build(NsBrush *brush)
{
    brush->vertices = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    brush->corners = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    brush->faces = g_array_new(FALSE, FALSE, sizeof(NsBrushFace));
    /* Vertices at about the tolerance from a plane can break its rim, and are clear of another tolerance. */
    if (!try_building(brush, 1e-5) && !try_building(brush, 1e-8) && !try_building(brush, 1e-3))
        return FALSE;
    for (guint i = 0; i < brush->vertices->len; i++) {
        NavVec3 *at = &g_array_index(brush->vertices, NavVec3, i);
        *at = ns_vec3(round(at->x * GRID) / GRID, round(at->y * GRID) / GRID, round(at->z * GRID) / GRID);
    }
    brush->bounds = ns_bounds_empty();
    for (guint i = 0; i < brush->corners->len; i++)
        brush->bounds = ns_bounds_add(brush->bounds, ns_brush_get_corner(brush, i));
    return TRUE;
}

void ns_brush_clear(NsBrush *brush)
{
    g_clear_pointer(&brush->planes, g_array_unref);
    g_clear_pointer(&brush->vertices, g_array_unref);
    g_clear_pointer(&brush->corners, g_array_unref);
    g_clear_pointer(&brush->faces, g_array_unref);
}

void ns_brush_add_to_soup(const NsBrush *brush, NsSoup *soup, GQuark material)
{
    g_autofree uint32_t *corners = g_new(uint32_t, brush->corners->len);
    for (guint i = 0; i < brush->corners->len; i++)
        corners[i] = soup->positions->len + g_array_index(brush->corners, uint32_t, i);
    g_array_append_vals(soup->positions, brush->vertices->data, brush->vertices->len);
    for (guint i = 0; i < brush->faces->len; i++) {
        const NsBrushFace *face = &g_array_index(brush->faces, NsBrushFace, i);
        ns_soup_add_face(soup, corners + face->first, face->count, material, 0);
    }
}

const NsBrushFace *ns_brush_find_top(const NsBrush *brush, double *area)
{
    const NsBrushFace *top = NULL;
    double most = 0;
    for (guint i = 0; i < brush->faces->len; i++) {
        const NsBrushFace *face = &g_array_index(brush->faces, NsBrushFace, i);
        double own = 0;
        for (guint k = face->first + 2; k < face->first + face->count; k++)
            own += ns_triangle_cross(ns_brush_get_corner(brush, face->first),
                                     ns_brush_get_corner(brush, k - 1), ns_brush_get_corner(brush, k))
                       .y /
                   2;
        if (own > most) {
            top = face;
            most = own;
        }
    }
    if (area)
        *area = most;
    return top;
}

gboolean ns_brush_get_span(const NsBrush *brush, NavVec3 place, double half, double *low, double *high)
{
    const NavBounds *bounds = &brush->bounds;
    if (place.x + half < bounds->min.x || place.x - half > bounds->max.x || place.z + half < bounds->min.z ||
        place.z - half > bounds->max.z)
        return FALSE;
    *low = bounds->min.y;
    *high = bounds->max.y;
    for (guint i = 0; i < brush->planes->len; i++) {
        const NsBrushPlane *plane = &g_array_index(brush->planes, NsBrushPlane, i);
        NavVec3 normal = plane->normal;
        double room = plane->distance - normal.x * place.x - normal.z * place.z +
                      half * (fabs(normal.x) + fabs(normal.z));
        if (normal.y > 1e-9)
            *high = MIN(*high, room / normal.y);
        else if (normal.y < -1e-9)
            *low = MAX(*low, room / normal.y);
        else if (room < 0)
            return FALSE;
    }
    return *low <= *high;
}
