#include "bake/kernels.h"

static inline bool touches(const NavBoxes *boxes, size_t i, NavBox box)
{
    return (boxes->start[i] <= box.end) & (boxes->end[i] >= box.start) & (boxes->low[i] <= box.high) &
           (boxes->high[i] >= box.low);
}

static size_t find_touching(const NavBoxes *boxes, NavBox box, uint32_t *found)
{
    size_t count = 0;
    for (size_t i = 0; i < boxes->count; i++) {
        found[count] = (uint32_t)i;
        count += touches(boxes, i, box);
    }
    return count;
}

static uint64_t mark_touching(const NavBoxes *boxes, NavBatch batch, NavBatchWords *words)
{
    uint64_t touched = 0;
    for (uint32_t query = 0, own = batch.first; query < batch.count; query++, own++) {
        NavBox box = {boxes->start[own], boxes->end[own], boxes->low[own], boxes->high[own] + batch.height};
        for (size_t first = 0; first < boxes->count; first += 32) {
            uint32_t word = 0;
            for (size_t i = first; i < first + 32 && i < boxes->count; i++)
                word |= (uint32_t)(touches(boxes, i, box) & (i != own)) << (i - first);
            touched |= (uint64_t)(word != 0) << query;
            words[first / 32][query] = word;
        }
    }
    return touched;
}

static int32_t find_worst_point(const NavDetailTriangle *plane)
{
    float worst = 0, rise = (float)plane->rise_x;
    int32_t point = -1;
    for (int32_t z = nav_ceil(plane->corners[0].z), last = nav_floor(plane->corners[2].z); z <= last; z++) {
        double from, to;
        nav_detail_row_range(plane, z, &from, &to);
        NavHeightRow row = nav_detail_row(plane, z, nav_ceil(from), nav_floor(to));
        for (int32_t i = 0; i < row.count; i++) {
            float height = row.first + (float)i * rise;
            float below = plane->lows[row.point + i] - height, above = height - plane->highs[row.point + i];
            float excess = below > above ? below : above;
            if (excess > worst) {
                worst = excess;
                point = row.point + i;
            }
        }
    }
    return point;
}

const NavKernels *nav_kernels_scalar(void)
{
    static const NavKernels kernels = {find_touching, mark_touching, find_worst_point};
    return &kernels;
}
