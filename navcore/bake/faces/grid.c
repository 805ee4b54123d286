/* A uniform grid over a tile's faces. It is built for each tile, so it is made to be cheap to build: a bucket
 * is a plain list, whose boxes are tested eight at a time. */
#include "bake/faces/faces.h"

#include <string.h>

enum {
    COORDINATE_BITS = 15,
    MAX_COORDINATE = (1 << COORDINATE_BITS) - 1,
    FACES_PER_BUCKET = 6,
    MAX_SIDE = 128,
    LANES = 8,
};

/* The bounds of a NavFaceBox. The upper ones are negated, so that one kind of test serves for all. */
enum {
    LOW_X,
    LOW_Y,
    LOW_Z,
    HIGH_X,
    HIGH_Y,
    HIGH_Z,
};

/* Of buckets, both ends included. */
typedef struct Range {
    int32_t first, last;
} Range;

static inline int16_t quantise(double at, double low, double scale)
{
    return (int16_t)nav_clamp((at - low) * scale, 0, MAX_COORDINATE);
}

static inline NavFaceBox box_of(const NavFaces *faces, const NavBounds *bounds)
{
    NavVec3 low = faces->low, scale = faces->scale;
    return (NavFaceBox){{quantise(bounds->min.x, low.x, scale.x), quantise(bounds->min.y, low.y, scale.y),
                         quantise(bounds->min.z, low.z, scale.z),
                         (int16_t)-quantise(bounds->max.x, low.x, scale.x),
                         (int16_t)-quantise(bounds->max.y, low.y, scale.y),
                         (int16_t)-quantise(bounds->max.z, low.z, scale.z)}};
}

static inline Range range_of(const NavFaces *faces, const NavFaceBox *box, int axis)
{
    return (Range){box->bounds[axis] >> faces->shift, -box->bounds[HIGH_X + axis] >> faces->shift};
}

/* The buckets of one row that a face touches. */
static Range clip_to_row(const NavFaces *faces, const NavFace *face, int32_t row)
{
    double depth = (1 << faces->shift) / faces->scale.z, near = faces->low.z + row * depth,
           slack = faces->epsilon;
    NavFloat4 from = nav_splat4(0), to = nav_splat4(1);
    nav_narrow_edges(nav_load4(face->z), (float)(row == 0 ? -2 * faces->size : near - slack),
                     (float)(row == faces->side - 1 ? 3 * faces->size : near + depth + slack), &from, &to);
    float low, high;
    nav_span_edges(nav_load4(face->x), from, to, &low, &high);
    return (Range){quantise(low - slack, faces->low.x, faces->scale.x) >> faces->shift,
                   quantise(high + slack, faces->low.x, faces->scale.x) >> faces->shift};
}

/* Lists the buckets that a face touches, and counts it in each. */
static inline bool add_entries(NavFaces *faces, uint32_t index)
{
    const NavFace *face = &faces->all.items[index];
    const NavFaceBox *box = &faces->boxes.items[index];
    Range columns = range_of(faces, box, LOW_X), rows = range_of(faces, box, LOW_Z);
    bool is_large = columns.last - columns.first > 1 && rows.last - rows.first > 1;
    for (int32_t z = rows.first; z <= rows.last; z++) {
        if (is_large)
            columns = clip_to_row(faces, face, z);
        if (!nav_reserve_more(faces->pool, &faces->lists, MAX_SIDE))
            return false;
        for (int32_t x = columns.first; x <= columns.last; x++) {
            uint32_t list = (uint32_t)(z * faces->side + x) * NAV_FACE_KINDS + face->kind;
            faces->starts.items[list]++;
            faces->lists.items[faces->lists.count++] = (uint16_t)list;
        }
    }
    faces->stamps.items[index] = (uint32_t)faces->lists.count;
    return true;
}

_Static_assert(MAX_SIDE *MAX_SIDE *NAV_FACE_KINDS <= UINT16_MAX + 1, "a list's number fits in 16 bits");

/* Heights are told apart only where there are floors. */
static void choose_units(NavFaces *faces)
{
    NavFloat4 lows = nav_splat4(INFINITY), highs = nav_splat4(-INFINITY);
    for (const NavFace *face = faces->all.items; face < faces->all.items + faces->all.count; face++) {
        if (face->kind == NAV_FACE_FLOOR) {
            lows = nav_min4(lows, nav_load4(face->y));
            highs = nav_max4(highs, nav_load4(face->y));
        }
    }
    double low = nav_least4(lows), high = nav_greatest4(highs);
    if (low > high)
        low = high = 0;
    double plan = (MAX_COORDINATE + 1) / (faces->size + 2 * faces->padding), height = faces->limits->height;
    faces->low = (NavVec3){-faces->padding, low - height, -faces->padding};
    faces->scale = (NavVec3){plan, MAX_COORDINATE / (high - low + 3 * height), plan};
    faces->shift = COORDINATE_BITS;
    for (faces->side = 1; faces->side < MAX_SIDE &&
                          (size_t)faces->side * faces->side * 4 * FACES_PER_BUCKET <= faces->all.count;
         faces->side *= 2)
        faces->shift--;
}

/* Each bound has an array of its own. A bucket keeps the order of the faces. */
static bool fill_buckets(NavFaces *faces)
{
    size_t total = faces->lists.count, stride = faces->stride = total + LANES;
    if (total > UINT32_MAX || !nav_reserve(faces->pool, &faces->entry_bounds, NAV_BOX_BOUNDS * stride) ||
        !nav_reserve(faces->pool, &faces->entry_faces, total))
        return false;
    int16_t *bounds = faces->entry_bounds.items;
    for (int k = 0; k < NAV_BOX_BOUNDS; k++)
        memset(bounds + k * stride + total, 0, LANES * sizeof *bounds);
    for (size_t i = faces->all.count; i-- > 0;) {
        const NavFaceBox box = faces->boxes.items[i];
        for (size_t first = i ? faces->stamps.items[i - 1] : 0; total > first;) {
            uint32_t entry = --faces->starts.items[faces->lists.items[--total]];
            faces->entry_faces.items[entry] = (uint32_t)i;
            for (int k = 0; k < NAV_BOX_BOUNDS; k++)
                bounds[k * stride + entry] = box.bounds[k];
        }
        faces->stamps.items[i] = 0;
    }
    faces->stamp = 0;
    return true;
}

bool nav_faces_build_grid(NavFaces *faces)
{
    choose_units(faces);
    size_t count = faces->all.count, lists = (size_t)faces->side * faces->side * NAV_FACE_KINDS;
    if (!nav_reserve(faces->pool, &faces->boxes, count) || !nav_reserve(faces->pool, &faces->stamps, count) ||
        !nav_reserve(faces->pool, &faces->found, count + 1) ||
        !nav_reserve(faces->pool, &faces->starts, lists + 1))
        return false;
    memset(faces->starts.items, 0, (lists + 1) * sizeof(uint32_t));
    faces->lists.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        NavBounds bounds = nav_face_bounds(&faces->all.items[i]);
        faces->boxes.items[i] = box_of(faces, &bounds);
        if (!add_entries(faces, i))
            return false;
    }
    for (size_t i = 0; i < lists; i++)
        faces->starts.items[i + 1] += faces->starts.items[i];
    return fill_buckets(faces);
}

#ifdef NAV_HAS_SSE2
typedef __m128i Limit;

static inline Limit make_limit(int16_t value)
{
    return _mm_set1_epi16(value);
}

/* A bit for each of eight boxes that has no bound above its limit. */
static inline uint32_t test_boxes(const int16_t *bounds, size_t stride, const Limit *limits)
{
    __m128i misses = _mm_setzero_si128();
    for (int k = 0; k < NAV_BOX_BOUNDS; k++)
        misses = _mm_or_si128(
            misses, _mm_cmpgt_epi16(_mm_loadu_si128((const __m128i *)(bounds + k * stride)), limits[k]));
    return (uint32_t)~_mm_movemask_epi8(_mm_packs_epi16(misses, misses)) & 0xFF;
}
#else
typedef int16_t Limit;

static inline Limit make_limit(int16_t value)
{
    return value;
}

static inline uint32_t test_boxes(const int16_t *bounds, size_t stride, const Limit *limits)
{
    uint32_t misses = 0;
    for (int k = 0; k < NAV_BOX_BOUNDS; k++)
        for (int lane = 0; lane < LANES; lane++)
            misses |= (uint32_t)(bounds[k * stride + lane] > limits[k]) << lane;
    return ~misses & 0xFF;
}
#endif

size_t nav_faces_find(NavFaces *faces, const NavBounds *bounds, NavFaceKind first, NavFaceKind last)
{
    const NavFaceBox box = box_of(faces, bounds);
    Range columns = range_of(faces, &box, LOW_X), rows = range_of(faces, &box, LOW_Z);
    Limit limits[NAV_BOX_BOUNDS];
    for (int k = 0; k < NAV_BOX_BOUNDS; k++)
        limits[k] = make_limit((int16_t)-box.bounds[(k + HIGH_X) % NAV_BOX_BOUNDS]);
    const int16_t *entry_bounds = faces->entry_bounds.items;
    const uint32_t *entries = faces->entry_faces.items;
    uint32_t *found = faces->found.items, *stamps = faces->stamps.items, stamp = ++faces->stamp;
    size_t count = 0, stride = faces->stride;
    for (int32_t z = rows.first; z <= rows.last; z++) {
        for (int32_t x = columns.first; x <= columns.last; x++) {
            const uint32_t *starts = &faces->starts.items[(z * faces->side + x) * NAV_FACE_KINDS];
            /* Branching once for many boxes is what makes this quick. */
            for (uint32_t start = starts[first], end = starts[last + 1]; start < end; start += 64) {
                uint32_t length = end - start < 64 ? end - start : 64;
                uint64_t hits = 0;
                for (uint32_t i = 0; i < length; i += LANES)
                    hits |= (uint64_t)test_boxes(entry_bounds + start + i, stride, limits) << i;
                for (hits &= UINT64_MAX >> (64 - length); hits; hits &= hits - 1) {
                    uint32_t face = found[count] = entries[start + nav_lowest_bit(hits)];
                    count += stamps[face] != stamp;
                    stamps[face] = stamp;
                }
            }
        }
    }
    return faces->found.count = count;
}

uint32_t nav_face_height_band(const NavFaces *faces, uint32_t face)
{
    return (uint32_t)faces->boxes.items[face].bounds[LOW_Y] * NAV_HEIGHT_BANDS >> COORDINATE_BITS;
}
