uniform vec4 skyTop;
uniform vec4 skyBottom;
uniform vec4 gridColor;
uniform vec4 acrossColor;
uniform vec4 alongColor;
uniform vec3 gridAcross; // the two axes in the grid's plane
uniform vec3 gridAlong;
uniform float strength;
uniform vec3 gridOrigin; // the world's origin, at the grid's height
uniform vec2 spacing;    // x: of the finest lines; y: their strength, so that zooming blends between scales
in vec4 nearPoint;
in vec4 middlePoint;
in float screenHeight;
out vec4 color;

void main()
{
    vec3 start = nearPoint.xyz / nearPoint.w;
    vec3 ray = middlePoint.xyz / middlePoint.w - start;
    vec3 normal = cross(gridAcross, gridAlong);
    mat2x3 plane = mat2x3(gridAcross, gridAlong);
    float approach = dot(ray, normal);
    float along = dot(gridOrigin - start, normal) / (abs(approach) < 1e-9 ? 1e-9 : approach);
    vec2 ground = (start + ray * along) * plane;
    vec2 perPixel = fwidth(ground);

    vec2 at = (ground + gridEye.xyz * plane) / spacing.x;
    vec2 step = perPixel / spacing.x;
    float lines = max(gridLines(at, step) * 0.45 * spacing.y,
                      gridLines(at * 0.1, step * 0.1) * mix(0.45, 1.0, spacing.y));
    vec2 axes = clamp(0.5 + 0.7 * screen.z - abs(ground - gridOrigin * plane) / max(perPixel, 1e-7), 0.0, 1.0);
    float reach = max(gridEye.w, abs(gridOrigin.y)) * 4.0 + 20.0;
    float fade = along > 0.0 ? 1.0 - smoothstep(0.2 * reach, reach, length(ground)) : 0.0;
    fade = max(fade, forward.w) * strength;

    vec3 shade = mix(skyBottom.rgb, skyTop.rgb, screenHeight);
    shade = mix(shade, gridColor.rgb, gridColor.a * lines * fade);
    shade = mix(shade, acrossColor.rgb, 0.55 * axes.y * fade);
    shade = mix(shade, alongColor.rgb, 0.55 * axes.x * fade);
    color = vec4(shade, 1.0);
}
