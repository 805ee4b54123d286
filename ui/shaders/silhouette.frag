uniform sampler2D mask;
uniform sampler2D selectionDepth;
uniform vec4 selectionColor;
uniform vec4 hoverColor;
out vec4 color;

vec2 maskAt(float x, float y)
{
    return texture(mask, (gl_FragCoord.xy + vec2(x, y) * screen.z) / screen.xy).rg;
}

void main()
{
    // Each sample falls between four pixels, so the mean is a smooth measure of how near the silhouette is.
    vec2 cover = (maskAt(1.5, 0.5) + maskAt(-0.5, 1.5) + maskAt(-1.5, -0.5) + maskAt(0.5, -1.5)) * 0.25;
    vec2 edge = clamp((0.5 - abs(cover - 0.5)) * vec2(3.2, 2.2), 0.0, 1.0);
    float selected = max(edge.x, cover.x * 0.1);
    float hovered = edge.y * hoverColor.a;
    // Silhouettes show through everything, but the tint would make what is in front look selected.
    gl_FragDepth = max(edge.x, edge.y) > 0.0 ? 0.0 : texelFetch(selectionDepth, ivec2(gl_FragCoord.xy), 0).r;
    color = selected >= hovered ? vec4(selectionColor.rgb, selected) : vec4(hoverColor.rgb, hovered);
}
