/* Visits the floors that an agent can get to from those that may have a mesh, and pairs off the edges that
 * two faces share. On finished art most floors are the tops of trims and props, and are never visited. */
#include "bake/boundary/boundary.h"

#include <string.h>

enum {
    WORK_BETWEEN_POLLS = 1 << 20,
    FIRST_TABLE_SIZE = 256,
    STEP_BANDS = 8, /* in the agent's height */
};

bool nav_boundary_add_work(NavBoundary *boundary, size_t faces)
{
    NavStatus status = faces > NAV_MAX_CROWDED_FACES ? NAV_ERROR_LIMIT : NAV_OK;
    boundary->work += faces;
    if (status == NAV_OK && boundary->work > WORK_BETWEEN_POLLS && boundary->queue) {
        boundary->work = 0;
        status = nav_job_queue_poll(boundary->queue);
    }
    if (status != NAV_OK)
        boundary->failure = status;
    return status == NAV_OK;
}

static inline bool is_same_corner(const NavFace *one, uint32_t i, const NavFace *other, uint32_t k)
{
    return (one->x[i] == other->x[k]) & (one->y[i] == other->y[k]) & (one->z[i] == other->z[k]);
}

/* Both halves of an edge have one hash. */
static inline void hash_edges(const NavFace *face, uint32_t hashes[NAV_FACE_CORNERS])
{
    NavFloat4 mixed = nav_add4(nav_load4(face->x), nav_combine4(nav_splat4(1.618F), nav_load4(face->z),
                                                                nav_splat4(2.718F), nav_load4(face->y)));
    float sums[NAV_FACE_CORNERS];
    nav_store4(sums, nav_add4(nav_add4(mixed, nav_rotate4(mixed)), nav_splat4(1)));
    memcpy(hashes, sums, sizeof sums);
    for (int k = 0; k < NAV_FACE_CORNERS; k++)
        hashes[k] = (uint32_t)nav_hash(0, hashes[k]);
}

/* Edges are numbered by face and corner. The table holds one more than the number of each that came first. */
static void enter_edges(NavBoundary *boundary, uint32_t index)
{
    const NavFace *faces = boundary->faces->all.items, *face = &faces[index];
    uint32_t *table = boundary->table.items, *twins = boundary->twins.items;
    uint8_t *marks = boundary->marks.items;
    uint32_t hashes[NAV_FACE_CORNERS], mask = (uint32_t)boundary->table.count - 1;
    hash_edges(face, hashes);
    for (uint32_t k = 0; k < (uint32_t)nav_face_corner_count(face); k++) {
        uint32_t edge = index * NAV_FACE_CORNERS + k, next = (k + 1) % NAV_FACE_CORNERS,
                 place = hashes[k] & mask;
        for (; table[place]; place = (place + 1) & mask) {
            uint32_t other = table[place] - 1, start = other % NAV_FACE_CORNERS,
                     end = (other + 1) % NAV_FACE_CORNERS;
            const NavFace *twin = &faces[other / NAV_FACE_CORNERS];
            if (is_same_corner(face, k, twin, end) && is_same_corner(face, next, twin, start)) {
                twins[edge] = other / NAV_FACE_CORNERS;
                twins[other] = index;
                marks[index] |= (uint8_t)(1U << (NAV_FACE_TWINS_SHIFT + k));
                marks[other / NAV_FACE_CORNERS] |= (uint8_t)(1U << (NAV_FACE_TWINS_SHIFT + start));
                break;
            }
            if (is_same_corner(face, k, twin, start) && is_same_corner(face, next, twin, end))
                break;
        }
        table[place] = table[place] ? table[place] : edge + 1;
    }
}

static bool resize_table(NavBoundary *boundary, size_t size)
{
    if (!nav_resize(boundary->pool, &boundary->table, size))
        return false;
    memset(boundary->table.items, 0, nav_bytes(boundary->table));
    for (uint32_t i = 0; boundary->paired_count > 0 && i < boundary->faces->all.count; i++)
        if (boundary->marks.items[i] & NAV_FACE_PAIRED)
            enter_edges(boundary, i);
    return true;
}

bool nav_pair_edges(NavBoundary *boundary, uint32_t face)
{
    if (5 * (boundary->paired_count + 1) > boundary->table.count &&
        !resize_table(boundary, 4 * boundary->table.count))
        return false;
    boundary->marks.items[face] |= NAV_FACE_PAIRED;
    boundary->paired_count++;
    enter_edges(boundary, face);
    return true;
}

static void convert_limits(NavBoundary *boundary)
{
    const NavAgentLimits *limits = boundary->limits;
    double band = limits->height / STEP_BANDS, bands = floor(limits->step / band),
           epsilon = boundary->faces->epsilon;
    boundary->floats = (NavFloatLimits){
        .height = (float)limits->height,
        .step = (float)limits->step,
        .gap = (float)limits->max_gap,
        .stride = (float)limits->max_stride,
        .tread = (float)(limits->tread - NAV_LIMIT_TOLERANCE),
        .low_step = (float)(bands * band),
        .high_step = (float)((bands + 1) * band + NAV_HEIGHT_EPSILON),
        .epsilon = (float)epsilon,
        .nudge = (float)(epsilon / 256),
    };
    nav_margin_record(&boundary->margins->step, limits->step - bands * band);
    nav_margin_record(&boundary->margins->step, limits->step - (bands + 1) * band);
}

bool nav_boundary_start(NavBoundary *boundary)
{
    size_t count = boundary->faces->all.count, size = FIRST_TABLE_SIZE;
    for (int kind = 0; kind < NAV_LINE_KINDS; kind++)
        boundary->lines[kind].count = 0;
    boundary->bridges.count = boundary->floors.count = boundary->paired_count = 0;
    boundary->has_creases = false;
    boundary->cover_count = 0;
    for (int i = 0; i < NAV_RECENT_COVERS; i++)
        boundary->covers[i] = (uint32_t)count;
    convert_limits(boundary);
    boundary->failure = NAV_ERROR_NO_MEMORY;
    memset(boundary->latest_on_line, 0, sizeof boundary->latest_on_line);
    if (!nav_resize(boundary->pool, &boundary->marks, count) ||
        !nav_reserve(boundary->pool, &boundary->floors, count) ||
        !nav_reserve(boundary->pool, &boundary->twins, count * NAV_FACE_CORNERS))
        return false;
    memset(boundary->marks.items, 0, count);
    while (size < 2 * count)
        size *= 2;
    return resize_table(boundary, size);
}

bool nav_boundary_flood(NavBoundary *boundary)
{
    /* The latest first, since its neighbours are still in the cache. */
    while (boundary->floors.count > 0)
        if (!nav_examine_floor(boundary, boundary->floors.items[--boundary->floors.count]))
            return false;
    return true;
}
