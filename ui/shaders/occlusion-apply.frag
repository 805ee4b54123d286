uniform sampler2D occlusion;
uniform float coarseness;
uniform vec4 shadowColor;
out vec4 color;

void main()
{
    float open = texture(occlusion, gl_FragCoord.xy / (coarseness * vec2(textureSize(occlusion, 0)))).r;
    color = vec4(shadowColor.rgb, shadowColor.a * (1.0 - open));
}
