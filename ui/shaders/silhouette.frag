uniform sampler2D mask; // as mask.frag writes it: rg for the selection, and ba for what is hovered
uniform vec4 selectionColor;
uniform vec4 hoverColor;
uniform float tint;
out vec4 color;

const float HIDDEN = 0.4; // the opacity of the selection's outline behind other things

vec4 maskAt(float x, float y)
{
    return texture(mask, (gl_FragCoord.xy + vec2(x, y) * screen.z) / screen.xy);
}

void main()
{
    // Each sample falls between four pixels, so the mean is a smooth measure of how near the silhouette is.
    vec4 cover = (maskAt(1.5, 0.5) + maskAt(-0.5, 1.5) + maskAt(-1.5, -0.5) + maskAt(0.5, -1.5)) * 0.25;
    vec2 shows = min(2.0 * cover.ga / max(cover.rb, 1e-3), 1.0);
    vec2 outline = clamp((0.5 - abs(cover.rb - 0.5)) * vec2(3.4, 2.4), 0.0, 1.0);
    vec2 here = 2.0 * texelFetch(mask, ivec2(gl_FragCoord.xy), 0).ga;
    vec2 ink = max(outline * vec2(mix(HIDDEN, 1.0, shows.x), shows.y), here - 1.0);
    float selected = max(ink.x, tint * min(here.x, 1.0));
    float hovered = ink.y * hoverColor.a;
    color = selected >= hovered ? vec4(selectionColor.rgb, selected) : vec4(hoverColor.rgb, hovered);
}
