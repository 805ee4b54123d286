// Screen-space ambient occlusion. It writes how open each place is in red, and its depth, for the blur, in green.
uniform sampler2D sceneDepth;
uniform float coarseness; // the picture's pixels to one of these
out vec4 color;

const int SAMPLES = 10;
const float RADIUS = 2.0;               // in metres...
const vec2 RADIUS_POINTS = vec2(30.0, 90.0); // ...but within these on the screen, so that it shows at any zoom
const float STRENGTH = 3.2;
const float GOLDEN_ANGLE = 2.39996;

// In the camera's axes, with z ahead.
vec3 viewPosition(ivec2 pixel)
{
    float stored = texelFetch(sceneDepth, clamp(pixel, ivec2(0), ivec2(screen.xy) - 1), 0).r;
    float near = screen.w, far = lens.z;
    float depth = forward.w > 0.5 ? mix(near, far, stored) : near * far / (near + (1.0 - stored) * (far - near));
    vec2 across = ((vec2(pixel) + 0.5) / screen.xy * 2.0 - 1.0) * lens.xy;
    return vec3(across * mix(depth, 1.0, forward.w), depth);
}

// Toward whichever neighbour is likelier to be on the same face.
vec3 tangent(vec3 here, ivec2 pixel, ivec2 way)
{
    vec3 ahead = viewPosition(pixel + way) - here, behind = here - viewPosition(pixel - way);
    bool atBorder = any(greaterThanEqual(pixel + way, ivec2(screen.xy)));
    return any(lessThan(pixel, way)) || (!atBorder && abs(ahead.z) < abs(behind.z)) ? ahead : behind;
}

void main()
{
    ivec2 pixel = min(ivec2(gl_FragCoord.xy * coarseness), ivec2(screen.xy) - 1);
    vec3 here = viewPosition(pixel);
    vec3 normal = normalize(cross(tangent(here, pixel, ivec2(0, 1)), tangent(here, pixel, ivec2(1, 0))));
    float metresPerPixel = 2.0 * lens.y / screen.y * mix(here.z, 1.0, forward.w);
    float pixels = clamp(RADIUS / metresPerPixel, RADIUS_POINTS.x * screen.z, RADIUS_POINTS.y * screen.z);
    float radius = pixels * metresPerPixel;

    // The nine pixels that the blur joins each take other samples.
    ivec2 cell = ivec2(gl_FragCoord.xy) % 3;
    float phase = (float(cell.x * 3 + cell.y) + 0.5) / 9.0;
    vec2 way = vec2(cos(phase * 25.1327), sin(phase * 25.1327));
    mat2 turn = mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE));
    float hidden = 0.0;
    for (int i = 0; i < SAMPLES; i++) {
        ivec2 other = pixel + ivec2(round(way * (1.5 + pixels * (float(i) + phase) / float(SAMPLES))));
        vec3 toward = viewPosition(clamp(other, ivec2(0), ivec2(screen.xy) - 1)) - here;
        float away = max(length(toward), 1e-6);
        hidden += max(dot(toward, normal) / away - 0.1, 0.0) * clamp(1.25 - 0.5 * away / radius, 0.0, 1.0);
        way = turn * way;
    }
    bool isSky = texelFetch(sceneDepth, pixel, 0).r == 1.0;
    // In steps of about a pixel's width, wrapped round to fit.
    float steps = forward.w > 0.5 ? here.z / metresPerPixel : log(here.z) * screen.y / (2.0 * lens.y);
    color = vec4(isSky ? 1.0 : exp(-STRENGTH * hidden / float(SAMPLES)), fract(steps / 512.0), 0.0, 1.0);
}
