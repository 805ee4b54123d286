uniform vec2 reach;
uniform float opacity;
in vec3 position;
in vec3 normal; // zero for no lighting
in vec4 tint;
out vec4 color;

void main()
{
    float light = 1.0;
    if (dot(normal, normal) > 0.1) {
        vec3 unit = normalize(normal);
        light = 0.66 + 0.26 * dot(unit, SUN) + 0.2 * max(dot(unit, towardEye(position)), 0.0);
    }
    color = vec4(tint.rgb * light, tint.a * opacity);
    gl_FragDepth = depthWithin(position, reach);
    applyCut();
}
