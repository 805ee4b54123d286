// Six vertices with the same attributes make the quad round one segment.
layout(location = 0) in vec3 segmentStart;
layout(location = 1) in vec3 segmentEnd;
layout(location = 2) in vec4 segmentColor;
layout(location = 3) in vec4 groundNormal; // zero for a line that lies on nothing
layout(location = 4) in float segmentWidth;
uniform vec3 origin;
uniform float grey;
out vec3 position;
flat out vec4 ends; // in pixels
flat out vec4 tint;
flat out vec2 shape; // x: half the width in pixels; y: 0 when the ground is seen from below

// Cuts off the part behind the near plane, where a point has no place on the screen.
vec3 inFront(vec3 point, vec3 other)
{
    float depth = dot(point, forward.xyz), otherDepth = dot(other, forward.xyz), limit = screen.w * 1.01;
    bool cut = forward.w < 0.5 && depth < limit && otherDepth > limit;
    return cut ? mix(point, other, (limit - depth) / (otherDepth - depth)) : point;
}

void main()
{
    vec3 start = inFront(origin + segmentStart, origin + segmentEnd);
    vec3 end = inFront(origin + segmentEnd, origin + segmentStart);
    vec4 startClip = viewProjection * vec4(start, 1.0), endClip = viewProjection * vec4(end, 1.0);
    ends = (vec4(startClip.xy / startClip.w, endClip.xy / endClip.w) * 0.5 + 0.5) * screen.xyxy;
    tint = vec4(mix(segmentColor.rgb, vec3(dot(segmentColor.rgb, vec3(0.3, 0.5, 0.2))), grey), segmentColor.a);
    shape = vec2(segmentWidth * screen.z * 0.5, dot(groundNormal.xyz, towardEye(start)) < 0.0 ? 0.0 : 1.0);

    int corner = gl_VertexID % 6;
    bool atEnd = corner == 1 || corner == 2 || corner == 4;
    float side = corner == 2 || corner >= 4 ? 1.0 : -1.0;
    vec2 run = ends.zw - ends.xy;
    vec2 along = dot(run, run) > 1e-8 ? normalize(run) : vec2(1.0, 0.0);
    vec2 offset = ((atEnd ? along : -along) + vec2(-along.y, along.x) * side) * (shape.x + 0.5);

    position = atEnd ? end : start;
    setCutDistance(cutHeight - position.y);
    gl_Position = atEnd ? endClip : startClip;
    gl_Position.xy += offset / screen.xy * 2.0 * gl_Position.w;
}
