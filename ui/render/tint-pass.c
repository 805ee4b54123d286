#include "render/tint-pass.h"

/* What lies on the level's own faces needs little reach, and more would show it through walls. */
enum {
    ON_FACES,
    ON_MESH,
};

static const NsReach FACE_REACH = {0.005, 0.005};

static NavBounds get_bounds(gconstpointer tint)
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
        sketch_triangle(&layers[reason >= NAV_REASON_CARVED ? ON_MESH : ON_FACES], tint, i,
                        ns_color_for_reason(reason));
    }
}

static void sketch_changes(gconstpointer piece, const NsViewOptions *options,
                           NsSketch layers[NS_PIECE_LAYERS])
{
    const NsTint *tint = piece;
    for (guint i = 0; i < tint->triangles->len; i++)
        sketch_triangle(&layers[ON_MESH], tint, i,
                        options->palette->changes[g_array_index(tint->triangles, NsTintTriangle, i).kind]);
}

NsPieceSet *ns_tint_set_new(NsTintLayer layer)
{
    static const NsPieceKind KINDS[] = {
        [NS_TINT_REJECTED] = {get_bounds, sketch_rejected},
        [NS_TINT_CHANGES] = {get_bounds, sketch_changes},
    };
    return ns_piece_set_new(&KINDS[layer]);
}

void ns_tint_pass_draw(NsPieceSet *tints, NsSketchPainter *painter, const NsFrame *frame, NsReach mesh_reach,
                       double opacity)
{
    for (int place = ON_FACES; place <= ON_MESH; place++) {
        ns_sketch_painter_begin(
            painter, frame, NS_SKETCH_SURFACES,
            (NsSketchStyle){place == ON_MESH ? mesh_reach : FACE_REACH, opacity, true, frame->options.stale});
        ns_piece_set_draw(tints, place, painter);
    }
}
