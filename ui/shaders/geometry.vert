layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec4 vertexNormal;
layout(location = 2) in vec4 vertexEdges;
layout(location = 3) in vec4 row0; // each row ends with what is left of the position after `cell`
layout(location = 4) in vec4 row1;
layout(location = 5) in vec4 row2;
layout(location = 6) in ivec3 cell;
layout(location = 7) in vec4 ownColor; // clear for none
uniform mat4 toClip;
uniform mat4 toShadow;
uniform float shadowTexel; // in metres
out vec3 position;
out vec3 edges;
out vec3 shadowPosition;
flat out vec3 normal;
flat out vec4 paint;

void main()
{
    vec4 local = vec4(vertexPosition, 1.0);
    position = vec3(cell - eyeCell.xyz) * eyeRest.w - eyeRest.xyz +
               vec3(dot(row0, local), dot(row1, local), dot(row2, local));

    // Cofactors keep a normal square to its face under any scale.
    vec3 across = cross(row1.xyz, row2.xyz);
    normal = vertexNormal.xyz * mat3(across, cross(row2.xyz, row0.xyz), cross(row0.xyz, row1.xyz));
    normal = normalize(normal) * sign(dot(row0.xyz, across));

    paint = ownColor;
    edges = vertexEdges.xyz;
    shadowPosition = (toShadow * vec4(position + normal * shadowTexel * 2.0, 1.0)).xyz * 0.5 + 0.5;
    setCutDistance(cutHeight - position.y);
    gl_Position = toClip * vec4(position, 1.0);
}
