/* A uniform grid over a tile's faces. It is built for each tile, so it is made to be cheap to build: a bucket
 * is a plain list, kind by kind, whose entries are tested a register at a time.
 *
 * A test takes each word of an entry from the query's, and the top bit of a field is borrowed if it fails.
 * The word for an axis has the box's lower bound in its low half, and in its high half how far its upper
 * bound is from MAX_COORDINATE. */
#include "bake/faces/faces.h"

enum {
    COORDINATE_BITS = 15,
    MAX_COORDINATE = (1 << COORDINATE_BITS) - 1,
    FACES_PER_BUCKET = 6,
    ENTRIES_PER_FACE = 4, /* at most, on average */
    MAX_SIDE = 128,
};

/* The words of an entry. */
enum {
    AXES = 3,
    /* A byte each for the first column and row from which a query may start, so that it meets a face only
     * once, and then for the kind, counted up and down. */
    FILTER = AXES,
    ID,
    WORDS,
};

#define HALF_TOPS 0x80008000U
#define BYTE_TOPS 0x80808080U

/* Of buckets, both ends included. */
typedef struct Range {
    uint32_t first, last;
} Range;

/* Heights are told apart only where there are floors. */
static void choose_units(NavFaces *faces)
{
    NavFloat4 lows = nav_splat4(INFINITY), highs = nav_splat4(-INFINITY);
    for (const NavFace *face = faces->all.items; face < faces->all.items + faces->all.count; face++) {
        NavFloat4 y = nav_load4(face->y), away = nav_splat4((float)(face->kind != NAV_FACE_FLOOR) * 1e30F);
        lows = nav_min4(lows, nav_add4(y, away));
        highs = nav_max4(highs, nav_sub4(y, away));
    }
    double low = nav_least4(lows), high = nav_greatest4(highs), height = faces->limits->height;
    if (low > high)
        low = high = 0;
    faces->low[0] = faces->low[2] = (float)-faces->padding;
    faces->low[1] = (float)(low - height);
    faces->scale[0] = faces->scale[2] = (float)(MAX_COORDINATE / (faces->size + 2 * faces->padding));
    faces->scale[1] = (float)(MAX_COORDINATE / (high - low + 3 * height));
}

static inline NavWideInt quantise(const NavFaces *faces, int axis, NavWide at)
{
    return nav_wide_truncate(nav_wide_clamp((at - faces->low[axis]) * faces->scale[axis], 0, MAX_COORDINATE));
}

static inline uint32_t *boxes_on(const NavFaces *faces, int axis)
{
    return faces->boxes.items + axis * (faces->all.count + NAV_MAX_LANES);
}

/* Leaves the id of each face in `found`. */
static void find_boxes(NavFaces *faces)
{
    uint32_t *ids = faces->found.items;
    for (uint32_t i = 0; i < faces->all.count; i++)
        ids[i] = nav_face_id(&faces->all.items[i], i);
    nav_pad_found(faces, faces->all.count);
    for (size_t i = 0; i < faces->all.count; i += NAV_LANES) {
        NavWideFaces wide;
        nav_load_faces(faces, ids + i, &wide);
        const NavWide *corners[AXES] = {wide.x, wide.y, wide.z};
        for (int axis = 0; axis < AXES; axis++) {
            NavWideInt low = quantise(faces, axis, nav_wide_least(corners[axis]));
            NavWideInt high = quantise(faces, axis, nav_wide_greatest(corners[axis]));
            nav_wide_store_ints(boxes_on(faces, axis) + i, low | (MAX_COORDINATE - high) << 16);
        }
    }
}

static inline Range range_of(uint32_t box, uint32_t shift)
{
    return (Range){(box & MAX_COORDINATE) >> shift, (MAX_COORDINATE - (box >> 16)) >> shift};
}

/* Counts the entries of each list. False if there would be too many, as long diagonal faces can make. */
static bool count_entries(NavFaces *faces)
{
    const uint32_t *xs = boxes_on(faces, 0), *zs = boxes_on(faces, 2), *ids = faces->found.items;
    uint32_t *starts = faces->starts.items, shift = faces->shift, side = faces->side;
    size_t count = faces->all.count, total = 0, lists = (size_t)side * side * NAV_FACE_KINDS;
    memset(starts, 0, (lists + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        Range columns = range_of(xs[i], shift), rows = range_of(zs[i], shift);
        total += (size_t)(columns.last - columns.first + 1) * (rows.last - rows.first + 1);
        if (total > ENTRIES_PER_FACE * count)
            return false;
        for (uint32_t z = rows.first; z <= rows.last; z++)
            for (uint32_t x = columns.first; x <= columns.last; x++)
                starts[(z * side + x) * NAV_FACE_KINDS + (ids[i] >> NAV_ID_KIND_SHIFT)]++;
    }
    for (size_t i = 0; i < lists; i++)
        starts[i + 1] += starts[i];
    faces->stride = total + NAV_MAX_LANES;
    return true;
}

/* A list keeps the order of the faces. */
static void fill_lists(NavFaces *faces)
{
    const uint32_t *xs = boxes_on(faces, 0), *ys = boxes_on(faces, 1), *zs = boxes_on(faces, 2);
    uint32_t *starts = faces->starts.items, *entries = faces->entries.items, shift = faces->shift,
             side = faces->side;
    size_t stride = faces->stride;
    for (size_t word = 0; word < WORDS; word++)
        memset(entries + (word + 1) * stride - NAV_MAX_LANES, 0, NAV_MAX_LANES * sizeof *entries);
    for (size_t i = faces->all.count; i-- > 0;) {
        uint32_t id = faces->found.items[i], kind = id >> NAV_ID_KIND_SHIFT;
        uint32_t words[WORDS] = {xs[i], ys[i], zs[i], 0, id};
        Range columns = range_of(xs[i], shift), rows = range_of(zs[i], shift);
        for (uint32_t z = rows.first; z <= rows.last; z++) {
            for (uint32_t x = columns.first; x <= columns.last; x++) {
                uint32_t entry = --starts[(z * side + x) * NAV_FACE_KINDS + kind];
                words[FILTER] = (x > columns.first ? x : 0) | (z > rows.first ? z : 0) << 8 | kind << 16 |
                                (NAV_FACE_KINDS - kind) << 24;
                for (size_t word = 0; word < WORDS; word++)
                    entries[word * stride + entry] = words[word];
            }
        }
    }
}

bool nav_faces_build_grid(NavFaces *faces)
{
    size_t count = faces->all.count;
    faces->shift = COORDINATE_BITS;
    for (faces->side = 1;
         faces->side < MAX_SIDE && (size_t)faces->side * faces->side * 4 * FACES_PER_BUCKET <= count;
         faces->side *= 2)
        faces->shift--;
    if (!nav_reserve(faces->pool, &faces->boxes, AXES * (count + NAV_MAX_LANES)) ||
        !nav_reserve(faces->pool, &faces->found, count + NAV_MAX_LANES) ||
        !nav_reserve(faces->pool, &faces->starts, (size_t)faces->side * faces->side * NAV_FACE_KINDS + 1))
        return false;
    choose_units(faces);
    find_boxes(faces);
    for (; !count_entries(faces); faces->side /= 2)
        faces->shift++;
    if (!nav_reserve(faces->pool, &faces->entries, WORDS * faces->stride))
        return false;
    fill_lists(faces);
    return true;
}

static inline Range quantise_range(const NavFaces *faces, int axis, double low, double high)
{
    float ends[2] = {(float)low, (float)high};
    for (int k = 0; k < 2; k++) {
        ends[k] = (ends[k] - faces->low[axis]) * faces->scale[axis];
        ends[k] = ends[k] > 0 ? ends[k] : 0;
        ends[k] = ends[k] < MAX_COORDINATE ? ends[k] : MAX_COORDINATE;
    }
    return (Range){(uint32_t)(int32_t)ends[0], (uint32_t)(int32_t)ends[1]};
}

static inline void make_query(const NavFaces *faces, const NavBounds *bounds, uint32_t words[AXES])
{
    const double lows[AXES] = {bounds->min.x, bounds->min.y, bounds->min.z};
    const double highs[AXES] = {bounds->max.x, bounds->max.y, bounds->max.z};
    for (int axis = 0; axis < AXES; axis++) {
        Range range = quantise_range(faces, axis, lows[axis], highs[axis]);
        words[axis] = HALF_TOPS | range.last | (MAX_COORDINATE - range.first) << 16;
    }
}

static inline Range buckets_of(const NavFaces *faces, uint32_t word)
{
    Range reversed = range_of(word & ~HALF_TOPS, faces->shift);
    return (Range){reversed.last, reversed.first};
}

/* Upright faces are tested with `upright_query`, unless that is NULL. */
static inline size_t find(NavFaces *faces, const uint32_t *query, const uint32_t *upright_query,
                          NavFaceKind first, NavFaceKind last)
{
    Range columns = buckets_of(faces, query[0]), rows = buckets_of(faces, query[2]);
    uint32_t filter =
        BYTE_TOPS | columns.first | rows.first << 8 | last << 16 | (NAV_FACE_KINDS - first) << 24;
    const uint32_t *entries = faces->entries.items;
    uint32_t *found = faces->found.items;
    size_t stride = faces->stride;
    for (uint32_t z = rows.first; z <= rows.last; z++) {
        const uint32_t *starts = &faces->starts.items[z * faces->side * NAV_FACE_KINDS];
        uint32_t end = starts[columns.last * NAV_FACE_KINDS + last + 1];
        for (uint32_t i = starts[columns.first * NAV_FACE_KINDS + first]; i < end; i += NAV_LANES) {
            NavWideInt ids = nav_wide_load_ints(entries + ID * stride + i), tops = ~(NavWideInt){0};
            for (int axis = 0; axis < AXES; axis++) {
                NavWideInt word = query[axis] + (NavWideInt){0};
                if (upright_query)
                    word ^=
                        nav_flag_if(nav_have_flag(ids, NAV_ID_UPRIGHT), query[axis] ^ upright_query[axis]);
                tops &= word - nav_wide_load_ints(entries + axis * stride + i);
            }
            tops = (tops | ~HALF_TOPS) & (filter - nav_wide_load_ints(entries + FILTER * stride + i));
            uint32_t bits = nav_bits((tops & BYTE_TOPS) == BYTE_TOPS) & nav_first_lanes(end - i);
            nav_compress(found, &ids, bits);
            found += nav_count_lanes(bits);
        }
    }
    nav_pad_found(faces, (size_t)(found - faces->found.items));
    return faces->found.count;
}

size_t nav_faces_find(NavFaces *faces, const NavBounds *bounds, NavFaceKind first, NavFaceKind last)
{
    uint32_t query[AXES];
    make_query(faces, bounds, query);
    return find(faces, query, NULL, first, last);
}

size_t nav_faces_find_ground(NavFaces *faces, const NavBounds *bounds, const NavBounds *upright_bounds)
{
    uint32_t query[AXES], upright_query[AXES];
    make_query(faces, bounds, query);
    make_query(faces, upright_bounds, upright_query);
    return find(faces, query, upright_query, NAV_FACE_FLOOR, NAV_FACE_OTHER);
}
