#include "render/palette.h"

#include "analysis/sight/overlay.h"

#include <navcore/survey.h>

enum {
    AREA_ALPHA = 0x98
};

static const NsPalette LIGHT = {
    .sky_top = 0xbcc2cbff,
    .sky_bottom = 0x969ca6ff,
    .shadow = 0x1c2030c8,
    .grid = 0x30364238,
    .axes = {0xd8403cff, 0x4a9c2cff, 0x2f6fdcff},
    .solid = {.lit = 0xfff8eaff, .shade = 0x525466ff, .edge = 0x2c2e3890},
    .not_static = {.lit = 0xffffffa8, .shade = 0x9a9ca6ff, .edge = 0x2c2e38e0},
    .ghost = {.lit = 0xd08c9426, .shade = 0x8a4a52ff, .edge = 0x7c3c48f0},
    .obstacle = {.lit = 0xaeb068e0, .shade = 0x4c4e24ff, .edge = 0x2a2c10f0},
    .ladder = {.lit = 0x70747cff, .shade = 0x30333aff, .edge = 0x16181cf0},
    .door = 0x96603cff,
    .key = 0x00b8b8ff,
    .route = 0x7414e0ff,
    .marker = 0x20242cff,
    .broken = 0xe0101cff,
    .passed = 0x00705aff,
    .chokepoint = 0x7a3b00ff,
    .navmesh = 0x1fa6f054,
    .navmesh_boundary = 0x0a5aa6ff,
    .navmesh_inner_edge = 0x0a5aa640,
    .path = 0xe8309cff,
    .path_casing = 0xffffffff,
    .guard = 0xa85ce8ff,
    .chaser = 0x8c1430ff,
    .fallen = 0x8c9099ff,
    .heat = {0xfcc5e0ff, 0x7a0177ff},
    .jam = 0xe8141cff,
    .changes = {0x74d860b0, 0xc81e28c8},
    .figure = 0x7cc81cff,
    .figure_trim = 0x333b4dff,
    .selection = 0xff7800ff,
    .hover = 0xff9d3cb0,
    .cut_face = 0x48505eff,
    .label = 0x1e232ce8,
    .note = 0xfffdf4f4,
    .warning = 0x921c18ff,
};

static const NsPalette DARK = {
    .sky_top = 0x2a303bff,
    .sky_bottom = 0x191c22ff,
    .shadow = 0x04060cd8,
    .grid = 0xb4c2d830,
    .axes = {0xf2605aff, 0x86d04cff, 0x5a9af5ff},
    .solid = {.lit = 0xaeaaa2ff, .shade = 0x262a35ff, .edge = 0x0c0f15a0},
    .not_static = {.lit = 0xe8e8eca0, .shade = 0x5c5e68ff, .edge = 0x0c0f15e0},
    .ghost = {.lit = 0xe8b0b826, .shade = 0x8a4a52ff, .edge = 0xe8b0b8f0},
    .obstacle = {.lit = 0x9a9c58e0, .shade = 0x35371aff, .edge = 0x14160af0},
    .ladder = {.lit = 0xd0d4dcff, .shade = 0x70747cff, .edge = 0x16181cf0},
    .door = 0xa86c44ff,
    .key = 0x28c8ccff,
    .route = 0xa878ffff,
    .marker = 0xf0f2f5ff,
    .broken = 0xf8403cff,
    .passed = 0x6ff0c0ff,
    .chokepoint = 0xdcb48cff,
    .navmesh = 0x1490e65c,
    .navmesh_boundary = 0x9fe0ffff,
    .navmesh_inner_edge = 0xb8e8ff40,
    .path = 0xff5cb8ff,
    .path_casing = 0x14171dff,
    .guard = 0x9a4ce8ff,
    .chaser = 0xb81c44ff,
    .fallen = 0x6c7079ff,
    .heat = {0xfcc5e0ff, 0x7a0177ff},
    .jam = 0xff281cff,
    .changes = {0x7ce068a8, 0xd82430c8},
    .figure = 0x98e034ff,
    .figure_trim = 0xf0f2f5ff,
    .selection = 0xffa030ff,
    .hover = 0xffd9a0b0,
    .cut_face = 0xe3e6ecff,
    .label = 0xf4f5f7ee,
    .note = 0xf0ecdcf4,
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
        [NAV_REASON_HEADROOM] = 0x242aabd8,       [NAV_REASON_CLEARANCE] = 0xff9c80d8,
        [NAV_REASON_CARVED] = 0x03d58ad8,         [NAV_REASON_SMALL_REGION] = 0xaf58ffe0,
        [NAV_REASON_UNANCHORED] = 0xbcff9ce0,
    };
    return colors[reason];
}

NsColor ns_color_for_sight(uint32_t kind)
{
    /* Nearly opaque, since sand over the navmesh's blue would be grey. */
    return ns_sight_tint_get_color(kind) << 8 | 0xe6;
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
    if (role >= NS_ROLE_TEAM)
        return ns_team_color_get_rgb(role - NS_ROLE_TEAM) << 8 | 0xff;
    return (NsColor[]){palette->figure, palette->guard, palette->chaser, palette->fallen}[role];
}

NsColor ns_color_mix(NsColor from, NsColor to, double share)
{
    NsColor mixed = 0;
    for (int shift = 0; shift < 32; shift += 8)
        mixed |= (NsColor)((from >> shift & 0xff) * (1 - share) + (to >> shift & 0xff) * share + 0.5)
                 << shift;
    return mixed;
}

NsColor ns_color_for_text_on(NsColor behind)
{
    float c[4];
    ns_color_unpack(behind, c);
    /* Squares stand in for sRGB's curve. */
    return 0.21 * c[0] * c[0] + 0.72 * c[1] * c[1] + 0.07 * c[2] * c[2] > 0.27 ? 0x14171dff : 0xffffffff;
}
