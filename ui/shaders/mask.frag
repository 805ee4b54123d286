// Marks where highlighted objects are. The second channel is a half where they show, and 1 on their edges there.
uniform sampler2D sceneDepth;
uniform float edgeStrength;
in vec3 edges;
out vec4 color;

void main()
{
    // The picture's depths may come from other samples than the pixels' centres.
    float slack = 1.5 * fwidth(gl_FragCoord.z) + 1e-6;
    float shows = step(gl_FragCoord.z - slack, texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r);
    color = vec2(1.0, shows * (0.5 + 0.5 * edgeStrength * edgeCover(edges, 1.6))).xyxy;
    applyCut();
}
