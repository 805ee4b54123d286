layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec4 vertexColor;
layout(location = 2) in vec4 vertexNormal;
uniform vec3 origin;
uniform float grey;
out vec3 position;
out vec3 normal;
out vec4 tint;

void main()
{
    position = origin + vertexPosition;
    normal = vertexNormal.xyz;
    tint = vec4(mix(vertexColor.rgb, vec3(dot(vertexColor.rgb, vec3(0.3, 0.5, 0.2))), grey), vertexColor.a);
    setCutDistance(cutHeight - position.y);
    gl_Position = viewProjection * vec4(position, 1.0);
}
