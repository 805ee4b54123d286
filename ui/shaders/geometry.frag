uniform vec4 litColor;
uniform vec4 shadeColor;
uniform vec4 edgeColor;
uniform float byHeight; // 1 on what the level is built of
uniform float stripes; // 1 on objects that the bake ignores
uniform sampler2DShadow shadowMap;
uniform float shadowStrength;
uniform float shadowBlur; // in the map's own coordinates
in vec3 position;
in vec3 edges;
in vec3 shadowPosition;
flat in vec3 normal;
flat in vec4 paint;
out vec4 color;

float sunlight()
{
    vec2 turn = vec2(shadowBlur, 0.0);
    float light = texture(shadowMap, shadowPosition + turn.xxy) + texture(shadowMap, shadowPosition - turn.xxy);
    vec3 other = vec3(shadowBlur, -shadowBlur, 0.0);
    light += texture(shadowMap, shadowPosition + other) + texture(shadowMap, shadowPosition - other);
    vec3 out3 = abs(shadowPosition - 0.5);
    return mix(light * 0.25, 1.0, smoothstep(0.46, 0.5, max(max(out3.x, out3.y), out3.z)));
}

void main()
{
    vec3 world = position + gridEye.xyz;
    vec3 facing = abs(normal);
    vec2 at = facing.y > 0.5 ? world.xz : facing.x > facing.z + 0.01 ? world.zy : world.xy;
    vec2 perPixel = fwidth(at);
    float grid = max(gridLines(at, perPixel) * 0.12, gridLines(at * 0.1, perPixel * 0.1) * 0.18);

    float sky = 0.3 + 0.16 * normal.y + 0.04 * normal.z + 0.03 * normal.x;
    float sun = max(dot(normal, SUN), 0.0) * (shadowStrength > 0.0 ? mix(1.0, sunlight(), shadowStrength) : 1.0);
    float headlight = max(dot(normal, towardEye(position)), 0.0);
    float light = sky + 0.54 * sun + 0.12 * headlight + 0.12 * byHeight * elevation(position);
    vec3 shade = mix(shadeColor.rgb, litColor.rgb, min(light, 1.03));
    // An object's own colour keeps more of its brightness in the dark style than the plain material does.
    // It is paler on floors, where a full colour would turn the navmesh's blue to grey.
    float strength = paint.a * mix(1.0, 0.45, smoothstep(0.5, 0.7, normal.y));
    shade *= mix(vec3(1.0), paint.rgb * inversesqrt(litColor.rgb), strength);

    float band = (world.x + world.y + world.z) * 3.0;
    float stripe = clamp((abs(fract(band) - 0.5) - 0.25) / max(fwidth(band), 1e-5) + 0.5, 0.0, 1.0);
    float ink = max(mix(grid, stripe * 0.3, stripes), edgeCover(edges, 1.2) * edgeColor.a);
    color = vec4(mix(shade, edgeColor.rgb, ink), mix(litColor.a, 1.0, ink));
    applyCut();
}
