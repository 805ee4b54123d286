uniform vec2 reach;
uniform float opacity;
in vec3 position;
flat in vec4 ends;
flat in vec4 tint;
flat in vec2 shape;
out vec4 color;

void main()
{
    vec2 run = ends.zw - ends.xy, here = gl_FragCoord.xy - ends.xy;
    float away = length(here - run * clamp(dot(here, run) / max(dot(run, run), 1e-8), 0.0, 1.0));
    color = vec4(tint.rgb, tint.a * opacity * clamp(shape.x + 0.5 - away, 0.0, 1.0));
    gl_FragDepth = depthWithin(position, reach * shape.y);
    applyCut();
}
