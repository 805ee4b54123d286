uniform mat4 inverseViewProjection;
out vec4 nearPoint;
out vec4 middlePoint;
out float screenHeight;

void main()
{
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    nearPoint = inverseViewProjection * vec4(corner, -1.0, 1.0);
    middlePoint = inverseViewProjection * vec4(corner, 0.0, 1.0);
    screenHeight = corner.y * 0.5 + 0.5;
    setCutDistance(1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
