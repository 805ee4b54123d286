// Put before every shader. Positions are relative to the eye, so that floats stay precise anywhere.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;
#endif

layout(std140) uniform Frame {
    mat4 viewProjection;
    vec4 forward;  // xyz: where the camera looks; w: 1 if orthographic
    vec4 screen;   // xy: size in device pixels; z: device pixels per point; w: the near plane
    vec4 gridEye;  // xyz: the eye, wrapped to a multiple of every grid's spacing; w: distance to the focus
    ivec4 eyeCell; // the eye as a whole number of cells...
    vec4 eyeRest;  // ...and what is left over; w: the size of a cell
    vec4 lens;     // xy: half the view's size, at a depth of 1 unless it is orthographic; z: the far plane
    vec4 heights;  // x: the middle of the heights that are told apart; y: 1 over their span
};

uniform float cutHeight; // what is above it is not drawn

// OpenGL ES has no clip planes, so there the cut discards pixels. Every vertex shader calls setCutDistance(),
// negative above the cut, and a fragment shader that can be cut ends with applyCut().
#if !defined(GL_ES) && defined(VERTEX_SHADER)
#define setCutDistance(metres) gl_ClipDistance[0] = (metres)
#elif !defined(GL_ES)
#define applyCut()
#elif defined(VERTEX_SHADER)
out float cutDistance;
#define setCutDistance(metres) cutDistance = (metres)
#else
in float cutDistance;
#define applyCut() if (cutDistance < 0.0) discard
#endif

const vec3 SUN = vec3(-0.4605, 0.7408, 0.4890); // the same as in shadow-map.c

vec3 towardEye(vec3 position)
{
    return forward.w > 0.5 ? -forward.xyz : -normalize(position);
}

// From -1 at the bottom of the level to 1 at the top. What is higher is drawn lighter.
float elevation(vec3 position)
{
    return clamp(2.0 * (position.y - heights.x) * heights.y, -1.0, 1.0);
}

// The depth that a point would have if it slid toward the eye by at most `reach.x` in plan and `reach.y` in
// height. It stays on the same pixel, but wins against the surface that it lies on or just under.
float depthWithin(vec3 position, vec2 reach)
{
    vec3 toEye = towardEye(position);
    float away = length(position);
    float slide = min(reach.x / max(length(toEye.xz), 1e-3), reach.y / max(abs(toEye.y), 1e-3));
    slide = min(slide + away * 0.002, away * 0.9);
    vec4 clip = viewProjection * vec4(position + toEye * slide, 1.0);
    return max(clip.z / clip.w * 0.5 + 0.5, 0.0);
}

// How much of a pixel the lines at whole coordinates cover. They fade before they crowd together.
float gridLines(vec2 at, vec2 perPixel)
{
    vec2 pixels = abs(fract(at + 0.5) - 0.5) / max(perPixel, 1e-7);
    vec2 cover = clamp(0.5 + 0.5 * screen.z - pixels, 0.0, 1.0);
    cover *= clamp((0.22 - perPixel * screen.z) * 6.0, 0.0, 1.0);
    return max(cover.x, cover.y);
}

#ifndef VERTEX_SHADER
// Each component of `edges` falls to zero along one feature edge. Lines fade on faces too small to hold them.
float edgeCover(vec3 edges, float points)
{
    vec3 dx = dFdx(edges), dy = dFdy(edges);
    vec3 perPixel = max(sqrt(dx * dx + dy * dy), 1e-6);
    vec3 cover = clamp(0.5 + 0.5 * points * screen.z - edges / perPixel, 0.0, 1.0);
    cover *= clamp(0.2 / (perPixel * screen.z) - 0.1, 0.0, 1.0);
    return max(max(cover.x, cover.y), cover.z);
}
#endif
