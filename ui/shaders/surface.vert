layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec4 vertexColor;
layout(location = 2) in vec4 vertexNormal;
uniform vec3 origin;
uniform float grey;
uniform float byHeight;
out vec3 position;
out vec3 normal;
out vec4 tint;

void main()
{
    position = origin + vertexPosition;
    normal = vertexNormal.xyz;
    tint = vec4(mix(vertexColor.rgb, vec3(dot(vertexColor.rgb, vec3(0.3, 0.5, 0.2))), grey), vertexColor.a);
    float high = byHeight * elevation(position);
    vec4 pale = vec4(sqrt(tint.rgb), tint.a), deep = vec4(tint.rgb * tint.rgb, 1.1 * tint.a);
    tint = mix(tint, high > 0.0 ? pale : deep, 0.75 * abs(high));
    setCutDistance(cutHeight - position.y);
    gl_Position = viewProjection * vec4(position, 1.0);
}
