#include "nav/tint.h"

/* In metres. */
#define SPAN 100.0

NsTint *ns_tint_ref(NsTint *tint)
{
    return g_atomic_rc_box_acquire(tint);
}

static void clear_tint(gpointer tint)
{
    g_array_unref(((NsTint *)tint)->triangles);
}

void ns_tint_unref(NsTint *tint)
{
    g_atomic_rc_box_release_full(tint, clear_tint);
}

NavVec3 ns_tint_get_corner(const NsTint *tint, guint triangle, int corner)
{
    const float *offset = g_array_index(tint->triangles, NsTintTriangle, triangle).corners[corner];
    return ns_vec3_add(tint->origin, ns_vec3(offset[0], offset[1], offset[2]));
}

GPtrArray *ns_tints_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)ns_tint_unref);
}

void ns_tints_add(GPtrArray *tints, guint32 kind, const NavVec3 *corners, gsize count)
{
    NsTint *tint = tints->len ? tints->pdata[tints->len - 1] : NULL;
    if (!tint || hypot(corners[0].x - tint->origin.x, corners[0].z - tint->origin.z) > SPAN) {
        tint = g_atomic_rc_box_new(NsTint);
        *tint = (NsTint){corners[0], ns_bounds_empty(), g_array_new(FALSE, FALSE, sizeof(NsTintTriangle)), 0};
        g_ptr_array_add(tints, tint);
    }
    tint->kinds |= 1U << kind;
    NsTintTriangle triangle = {.kind = kind};
    for (gsize i = 0; i < count; i++) {
        tint->bounds = ns_bounds_add(tint->bounds, corners[i]);
        for (int axis = 0; axis < 3; axis++) {
            triangle.corners[1][axis] = triangle.corners[2][axis];
            triangle.corners[i ? 2 : 0][axis] =
                (float)ns_vec3_axis(ns_vec3_sub(corners[i], tint->origin), axis);
        }
        if (i >= 2)
            g_array_append_val(tint->triangles, triangle);
    }
}

guint32 ns_tints_get_kinds(const GPtrArray *tints)
{
    guint32 kinds = 0;
    for (guint i = 0; tints && i < tints->len; i++)
        kinds |= ((const NsTint *)tints->pdata[i])->kinds;
    return kinds;
}
