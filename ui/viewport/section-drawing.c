#include "viewport/section-drawing.h"

#include "analysis/section.h"
#include "tools/height-cut.h"

#define IDS_TO_A_PIECE 32
#define MOST_SOLIDS 64 /* to a piece, so that one is sliced within a frame */
#define EDGE_WIDTH 1.5
#define VEIL_DEPTH 0.5 /* under the floor, in agent heights */
#define VEIL_OPACITY 0.68
#define VEIL_MARGIN 500.0
#define RAIL_DEPTH 0.01 /* under a railing's top, so within its handrail */

typedef struct Solid {
    NsGeometry *geometry;
    NsTransform transform;
    double height; /* where it is sliced */
} Solid;

/* It is sliced when it first comes into view. */
typedef struct Piece {
    NsDrawnPiece drawn;
    gint64 key; /* the same for as long as its objects stay */
    GArray *solids;
} Piece;

static void clear_solid(gpointer solid)
{
    ns_geometry_unref(((Solid *)solid)->geometry);
}

static void clear_piece(gpointer piece)
{
    g_array_unref(((Piece *)piece)->solids);
}

static void unref_piece(gpointer piece)
{
    g_rc_box_release_full(piece, clear_piece);
}

static void lift(GArray *points, double height)
{
    for (guint i = 0; i < points->len; i++)
        g_array_index(points, NavVec3, i).y = height;
}

static void sketch_section(gconstpointer data, const NsViewOptions *options, NsSketch *sketch)
{
    const Piece *piece = data;
    g_auto(NsSection) section = {0};
    ns_section_init(&section);
    for (guint i = 0; i < piece->solids->len; i++) {
        const Solid *solid = &g_array_index(piece->solids, Solid, i);
        ns_section_add(&section, solid->geometry, &solid->transform, solid->height);
    }
    lift(section.triangles, piece->drawn.bounds.min.y);
    lift(section.edges, piece->drawn.bounds.min.y);
    NsColor color = options->palette->cut_face;
    for (guint i = 0; i < section.triangles->len; i += 3)
        ns_sketch_triangle(sketch, &g_array_index(section.triangles, NavVec3, i), NULL, color);
    for (guint i = 0; i < section.edges->len; i += 2)
        ns_sketch_polyline(sketch, &g_array_index(section.edges, NavVec3, i), 2,
                           (NsStroke){.color = color, .width = EDGE_WIDTH});
}

static void sketch_veil(gconstpointer data, const NsViewOptions *options, NsSketch *sketch)
{
    NavBounds bounds = ((const Piece *)data)->drawn.bounds;
    NavVec3 a = bounds.min, b = {bounds.min.x, a.y, bounds.max.z}, c = bounds.max, d = {c.x, a.y, a.z};
    NsColor color = ns_color_with_alpha(options->palette->sky_bottom, VEIL_OPACITY);
    ns_sketch_triangle(sketch, (NavVec3[]){a, b, c}, NULL, color);
    ns_sketch_triangle(sketch, (NavVec3[]){a, c, d}, NULL, color);
}

static Piece *add_piece(GPtrArray *pieces, gint64 key)
{
    Piece *piece = g_rc_box_new(Piece);
    *piece = (Piece){{ns_bounds_empty(), sketch_section}, key, ns_list_new(sizeof(Solid), clear_solid)};
    g_ptr_array_add(pieces, piece);
    return piece;
}

static NavBounds flatten(NavBounds bounds, double height)
{
    bounds.min.y = bounds.max.y = height;
    return bounds;
}

static void add_object(GPtrArray *pieces, const NsObject *object, double sliced, double height)
{
    gint64 first_key = (gint64)(object->id / IDS_TO_A_PIECE) << 32;
    for (guint i = 0; i < object->instance_count; i++) {
        const NsInstance *instance = &object->instances[i];
        if (!instance->is_static || instance->is_hidden || instance->bounds.min.y > sliced ||
            instance->bounds.max.y <= sliced)
            continue;
        Piece *piece = pieces->len > 0 ? pieces->pdata[pieces->len - 1] : NULL;
        if (!piece || piece->key < first_key)
            piece = add_piece(pieces, first_key);
        else if (piece->solids->len == MOST_SOLIDS)
            piece = add_piece(pieces, piece->key + 1);
        g_array_append_vals(piece->solids,
                            &(Solid){ns_geometry_ref(instance->geometry), instance->transform, sliced}, 1);
        piece->drawn.bounds = ns_bounds_union(piece->drawn.bounds, flatten(instance->bounds, height));
    }
}

static gboolean is_same_piece(const Piece *a, const Piece *b)
{
    gboolean is_same = a->solids->len == b->solids->len &&
                       ns_vec3_equal(a->drawn.bounds.min, b->drawn.bounds.min) &&
                       ns_vec3_equal(a->drawn.bounds.max, b->drawn.bounds.max);
    for (guint i = 0; is_same && i < a->solids->len; i++) {
        const Solid *first = &g_array_index(a->solids, Solid, i),
                    *second = &g_array_index(b->solids, Solid, i);
        is_same = first->geometry == second->geometry && first->height == second->height &&
                  ns_transform_equal(&first->transform, &second->transform);
    }
    return is_same;
}

/* Both lists are in order of key. */
static void share_pieces(GPtrArray *pieces, const GPtrArray *earlier)
{
    for (guint i = 0, k = 0; earlier && i < pieces->len && k < earlier->len;) {
        Piece *piece = pieces->pdata[i], *old = earlier->pdata[k];
        gint64 key = piece->key;
        if (key == old->key && is_same_piece(piece, old)) {
            pieces->pdata[i] = g_rc_box_acquire(old);
            unref_piece(piece);
        }
        i += key <= old->key;
        k += key >= old->key;
    }
}

static gboolean is_plan(const NsFrame *frame)
{
    return frame->camera.orthographic && frame->camera.pitch == 90;
}

/* A railing is lower than the cut and too thin to see from above, so a plan slices it at its handrail. */
static double find_slice_height(const NsObject *object, double height, double plan_floor)
{
    double rail = object->bounds.max.y - RAIL_DEPTH;
    return object->shape == NS_SHAPE_RAILING && rail > plan_floor ? MIN(rail, height) : height;
}

static double find_veil_height(NsWorkspace *workspace, const NsFrame *frame)
{
    double height = ns_toolbox_get_floor_height(ns_workspace_get_toolbox(workspace)) -
                    VEIL_DEPTH * ns_workspace_get_settings(workspace).height;
    return is_plan(frame) && height > frame->camera.scene.min.y ? height : INFINITY;
}

void ns_sections_update(NsSections *sections, NsWorkspace *workspace, const NsFrame *frame)
{
    NsToolbox *toolbox = ns_workspace_get_toolbox(workspace);
    const NsLevel *level = ns_workspace_get_level(workspace);
    double height = frame->options.cut_height, veil_height = find_veil_height(workspace, frame);
    double plan_floor = is_plan(frame) ? ns_toolbox_get_floor_height(toolbox) : INFINITY;
    if (isinf(height)) {
        ns_sections_clear(sections);
        return;
    }
    if (level == sections->level && ns_toolbox_get_set_aside(toolbox) == sections->set_aside &&
        height == sections->height && veil_height == sections->veil_height &&
        plan_floor == sections->plan_floor)
        return;

    GPtrArray *pieces = g_ptr_array_new_with_free_func(unref_piece);
    ns_foreach_object (object, level) {
        double sliced = find_slice_height(object, height, plan_floor);
        if (object->bounds.min.y <= sliced && object->bounds.max.y > sliced &&
            ns_toolbox_is_shown(toolbox, object))
            add_object(pieces, object, sliced, height);
    }
    if (isfinite(veil_height))
        add_piece(pieces, G_MAXINT64)->drawn = (NsDrawnPiece){
            flatten(ns_bounds_grow(frame->camera.scene, VEIL_MARGIN), veil_height), sketch_veil};
    share_pieces(pieces, sections->pieces);
    ns_sections_clear(sections);
    *sections = (NsSections){pieces, ns_level_ref(level), ns_selection_ref(ns_toolbox_get_set_aside(toolbox)),
                             height, veil_height,         plan_floor};
}

void ns_sections_clear(NsSections *sections)
{
    g_clear_pointer(&sections->pieces, g_ptr_array_unref);
    g_clear_pointer(&sections->level, ns_level_unref);
    g_clear_pointer(&sections->set_aside, ns_selection_unref);
}
