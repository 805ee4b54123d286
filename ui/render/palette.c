#include "render/palette.h"

#include <navcore/survey.h>

enum {
    AREA_ALPHA = 0x98
};

static const NsPalette LIGHT = {
    .sky_top = 0xd3dbe6ff,
    .sky_bottom = 0xeceef1ff,
    .grid = 0x4a566840,
    .axes = {0xd8403cff, 0x4a9c2cff, 0x2f6fdcff},
    .solid = {.lit = 0xfffcf5ff, .shade = 0x666f82ff, .edge = 0x2c3340a8},
    .not_static = {.lit = 0xffe9a0b8, .shade = 0xb08a30ff, .edge = 0x6b4c00e0},
    .ghost = {.lit = 0xe26ad426, .shade = 0xa32c9cff, .edge = 0x8a1f86f0},
    .obstacle = {.lit = 0xe0a878e0, .shade = 0x6e4420ff, .edge = 0x40240cf0},
    .route = 0x6a1fb0ff,
    .marker = 0x2c3340ff,
    .broken = 0xe0101cff,
    .caution = 0xc77700ff,
    .passed = 0x00705aff,
    .navmesh = 0x1fa6f070,
    .navmesh_boundary = 0x0a5aa6ff,
    .navmesh_inner_edge = 0x0a5aa640,
    .path = 0xf2610cff,
    .partial_path = 0xa32c9cff,
    .path_casing = 0xffffffff,
    .guard = 0x2f55c8ff,
    .chaser = 0xb0204cff,
    .fallen = 0x8c9099ff,
    .heat = 0xffd21fff,
    .jam = 0xd0101cff,
    .changes = {0x0a2fe0c0, 0xf0482cc8},
    .figure = 0xff7a21ff,
    .figure_trim = 0x333b4dff,
    .selection = 0xff7800ff,
    .hover = 0xff9d3cb0,
    .cut_face = 0x48505eff,
    .label = 0x1e232ce8,
    .label_text = 0xffffffff,
    .warning = 0xb3261eff,
};

static const NsPalette DARK = {
    .sky_top = 0x2a303bff,
    .sky_bottom = 0x191c22ff,
    .grid = 0xb4c2d830,
    .axes = {0xf2605aff, 0x86d04cff, 0x5a9af5ff},
    .solid = {.lit = 0xa3a4a6ff, .shade = 0x282d39ff, .edge = 0x0c0f15b8},
    .not_static = {.lit = 0xe6c870b8, .shade = 0x6e5620ff, .edge = 0x2e2100e0},
    .ghost = {.lit = 0xf59ae826, .shade = 0xa32c9cff, .edge = 0xf59ae8f0},
    .obstacle = {.lit = 0xc08a58e0, .shade = 0x4a2c12ff, .edge = 0x1c0f04f0},
    .route = 0xd7b0ffff,
    .marker = 0xf0f2f5ff,
    .broken = 0xff5a52ff,
    .caution = 0xffcf4aff,
    .passed = 0x6ff0c0ff,
    .navmesh = 0x1490e680,
    .navmesh_boundary = 0x9fe0ffff,
    .navmesh_inner_edge = 0xb8e8ff40,
    .path = 0xffa03cff,
    .partial_path = 0xf59ae8ff,
    .path_casing = 0x14171dff,
    .guard = 0x86a8ffff,
    .chaser = 0xff5c8aff,
    .fallen = 0x6c7079ff,
    .heat = 0xffd21fff,
    .jam = 0xff3a30ff,
    .changes = {0xd8fbffd8, 0xf0482cc8},
    .figure = 0xff9436ff,
    .figure_trim = 0xf0f2f5ff,
    .selection = 0xffa030ff,
    .hover = 0xffd9a0b0,
    .cut_face = 0x1b1f27ff,
    .label = 0xf4f5f7ee,
    .label_text = 0x14171dff,
    .warning = 0xffb4a8ff,
};

const NsPalette *ns_palette_get(bool dark)
{
    return dark ? &DARK : &LIGHT;
}

/* These differ in lightness as much as in hue, which keeps them apart for colour-blind eyes in either theme.
 */
NsColor ns_color_for_reason(uint32_t reason)
{
    static const NsColor colors[] = {
        [NAV_REASON_OUTSIDE_BOUNDS] = 0x5f506cd0, [NAV_REASON_INSIDE_SOLID] = 0x1b002ed8,
        [NAV_REASON_AREA] = 0x5b250fe0,           [NAV_REASON_SLOPE] = 0xb3540bd8,
        [NAV_REASON_HEADROOM] = 0x242aabd8,       [NAV_REASON_CLEARANCE] = 0xffdb24c8,
        [NAV_REASON_CARVED] = 0x03d58ad8,         [NAV_REASON_SMALL_REGION] = 0xaf58ffe0,
        [NAV_REASON_UNANCHORED] = 0xbcff9ce0,
    };
    return colors[reason];
}

void ns_color_unpack(NsColor color, float channels[4])
{
    for (int i = 0; i < 4; i++)
        channels[i] = (float)((color >> (24 - 8 * i)) & 0xff) / 255;
}

NsColor ns_color_with_alpha(NsColor color, double alpha)
{
    return (color & 0xffffff00) | (NsColor)(alpha * 255);
}

NsColor ns_palette_area_fill(const NsPalette *palette, uint32_t rgb)
{
    bool is_usual = rgb == LIGHT.navmesh >> 8;
    return is_usual ? palette->navmesh : rgb << 8 | AREA_ALPHA;
}

NsColor ns_palette_role_color(const NsPalette *palette, NsRole role)
{
    return (NsColor[]){palette->figure, palette->guard, palette->chaser, palette->fallen}[role];
}
