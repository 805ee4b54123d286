/* The colours of the mesh by island or by travel time. */
#include "viewport/drawing.h"

#include "base/number.h"
#include "widgets/common.h"

#define FILL_ALPHA 0xc8

/* Both sets stay apart for colour-blind eyes, on light ground and on dark. */
NsColor ns_shade_get_color(const NsShading *shading, guint shade)
{
    /* Okabe and Ito's, with a violet for their black. */
    static const guint32 ISLANDS[NS_SHADE_STEPS] = {0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7,
                                                    0xf0e442, 0x0060b2, 0xd55e00, 0x5d3a9b};
    /* From light to dark, but never as dark as what cannot be reached. */
    static const guint32 BANDS[NS_SHADE_STEPS] = {0xfdea45, 0xaede3c, 0x55c667, 0x1fa88a,
                                                  0x22849b, 0x2f62b8, 0x5040c0, 0x7a1fb8};
    if (shade >= NS_SHADE_STEPS)
        return (shade == NS_SHADE_UNREACHABLE ? 0x2b2d31U : 0xb0503cU) << 8 | FILL_ALPHA;
    return (shading->band_seconds > 0 ? BANDS : ISLANDS)[shade] << 8 | FILL_ALPHA;
}

void ns_sketch_shading(NsSketch *sketch, const NsShading *shading)
{
    for (guint i = 0; shading && i < shading->triangles->len; i++) {
        const NsShadedTriangle *triangle = &g_array_index(shading->triangles, NsShadedTriangle, i);
        if (i == 0)
            ns_sketch_reset(sketch, triangle->corners[0]);
        ns_sketch_triangle(sketch, triangle->corners, NULL, ns_shade_get_color(shading, triangle->shade));
    }
}
