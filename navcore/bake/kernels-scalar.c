#include "bake/kernels.h"

static size_t find_touching(const NavBoxes *boxes, NavBox box, uint32_t *found)
{
    size_t count = 0;
    for (size_t i = 0; i < boxes->count; i++) {
        found[count] = (uint32_t)i;
        count += (boxes->start[i] <= box.end) & (boxes->end[i] >= box.start) & (boxes->low[i] <= box.high) &
                 (boxes->high[i] >= box.low);
    }
    return count;
}

static float worst_excess(const NavHeightRow *row)
{
    float worst = 0;
    for (int32_t i = 0; i < row->count; i++) {
        float excess = nav_excess_at(row, i);
        worst = excess > worst ? excess : worst;
    }
    return worst;
}

const NavKernels *nav_kernels_scalar(void)
{
    static const NavKernels kernels = {find_touching, worst_excess};
    return &kernels;
}
