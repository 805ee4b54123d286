#include "render/tint-pass.h"

/* What lies on the level's own faces needs little reach, and more would show it through walls. */
enum {
    ON_FACES,
    ON_MESH,
    PLACES
};

static const NsReach FACE_REACH = {0.005, 0.005};

typedef struct TintBuffers {
    NsTint *tint; /* held, so that no new tint can get the address that is this one's key */
    NsSketchBuffer places[PLACES];
} TintBuffers;

static void tint_buffers_free(gpointer data)
{
    TintBuffers *buffers = data;
    for (int place = 0; place < PLACES; place++)
        ns_sketch_buffer_clear(&buffers->places[place]);
    ns_tint_unref(buffers->tint);
    g_free(buffers);
}

static TintBuffers *tint_buffers_new(NsTint *tint, NsTintLayer layer, const NsPalette *palette)
{
    TintBuffers *buffers = g_new0(TintBuffers, 1);
    buffers->tint = ns_tint_ref(tint);
    NsSketch sketch;
    ns_sketch_init(&sketch);
    for (int place = 0; place < PLACES; place++) {
        ns_sketch_reset(&sketch, tint->origin);
        for (guint i = 0; i < tint->triangles->len; i++) {
            guint32 kind = g_array_index(tint->triangles, NsTintTriangle, i).kind;
            if (place != (layer == NS_TINT_CHANGES || kind >= NAV_REASON_CARVED ? ON_MESH : ON_FACES))
                continue;
            const NavVec3 corners[] = {ns_tint_get_corner(tint, i, 0), ns_tint_get_corner(tint, i, 1),
                                       ns_tint_get_corner(tint, i, 2)};
            ns_sketch_triangle(&sketch, corners, NULL,
                               layer == NS_TINT_CHANGES ? palette->changes[kind] : ns_color_for_reason(kind));
        }
        if (sketch.surface_vertices->len > 0)
            ns_sketch_buffer_upload(&buffers->places[place], &sketch);
    }
    ns_sketch_clear(&sketch);
    return buffers;
}

void ns_tint_pass_clear(NsTintPass *pass)
{
    g_clear_pointer(&pass->buffers, g_hash_table_unref);
    g_clear_pointer(&pass->tints, g_ptr_array_unref);
}

bool ns_tint_pass_set(NsTintPass *pass, GPtrArray *tints)
{
    if (tints == pass->tints)
        return false;
    g_clear_pointer(&pass->tints, g_ptr_array_unref);
    pass->tints = tints ? g_ptr_array_ref(tints) : NULL;
    pass->buffers_current = false;
    return true;
}

static void drop_old_buffers(NsTintPass *pass, const NsPalette *palette)
{
    g_autoptr(GHashTable) old = pass->buffers;
    pass->buffers = g_hash_table_new_full(NULL, NULL, NULL, tint_buffers_free);
    for (guint i = 0; old && pass->tints && palette == pass->palette && i < pass->tints->len; i++) {
        gpointer buffers = NULL;
        if (g_hash_table_steal_extended(old, pass->tints->pdata[i], NULL, &buffers))
            g_hash_table_insert(pass->buffers, pass->tints->pdata[i], buffers);
    }
    pass->buffers_current = true;
    pass->palette = palette;
}

void ns_tint_pass_draw(NsTintPass *pass, NsTintLayer layer, NsSketchPainter *painter, const NsFrame *frame,
                       NsReach mesh_reach, double opacity)
{
    if (!pass->buffers_current || pass->palette != frame->options.palette)
        drop_old_buffers(pass, frame->options.palette);
    for (int place = 0; pass->tints && place < PLACES; place++) {
        ns_sketch_painter_begin(
            painter, frame, NS_SKETCH_SURFACES,
            (NsSketchStyle){place == ON_MESH ? mesh_reach : FACE_REACH, opacity, true, frame->options.stale});
        for (guint i = 0; i < pass->tints->len; i++) {
            NsTint *tint = pass->tints->pdata[i];
            if (!ns_frame_sees(frame, tint->bounds))
                continue;
            TintBuffers *buffers = g_hash_table_lookup(pass->buffers, tint);
            if (!buffers) {
                buffers = tint_buffers_new(tint, layer, pass->palette);
                g_hash_table_insert(pass->buffers, tint, buffers);
            }
            ns_sketch_painter_draw(painter, &buffers->places[place]);
        }
    }
}
