// Evens out the occlusion's noise, without spreading it from one surface to another behind it.
uniform sampler2D occlusion;
out vec4 color;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(occlusion, 0) - 1;
    float depth = texelFetch(occlusion, pixel, 0).g;
    vec2 sum = vec2(0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 other = texelFetch(occlusion, clamp(pixel + ivec2(x, y), ivec2(0), last), 0).rg;
            sum += vec2(other.r, 1.0) * step(abs(fract(other.g - depth + 0.5) - 0.5), 0.03);
        }
    }
    color = vec4(sum.x / sum.y);
}
