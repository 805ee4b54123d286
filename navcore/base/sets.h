/* Union-find over indices. Each set's root is its lowest member, whatever the order of the joins. The editor
 * includes this too, so it stands alone. */
#ifndef NAVCORE_BASE_SETS_H
#define NAVCORE_BASE_SETS_H

#include <stddef.h>
#include <stdint.h>

static inline void nav_sets_init(uint32_t *parents, size_t count)
{
    for (size_t i = 0; i < count; i++)
        parents[i] = (uint32_t)i;
}

static inline uint32_t nav_sets_root(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

static inline void nav_sets_join(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = nav_sets_root(parents, a);
    b = nav_sets_root(parents, b);
    if (a < b)
        parents[b] = a;
    else
        parents[a] = b;
}

/* Replaces each member's parent by its set's number, counting from 0. Returns how many sets there are. */
static inline uint32_t nav_sets_number(uint32_t *parents, size_t count)
{
    uint32_t sets = 0;
    for (size_t i = 0; i < count; i++)
        parents[i] = parents[i] == i ? sets++ : parents[parents[i]];
    return sets;
}

#endif
