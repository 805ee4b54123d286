/* Loops of a fixed width, which a compiler turns into SIMD code for any processor.
 *
 * They work on whole blocks of NAV_SIMD_WIDTH items, at least one, so an array needs room for a block beyond
 * its last item. */
#ifndef NAVCORE_BASE_SIMD_H
#define NAVCORE_BASE_SIMD_H

#include <stdint.h>
#include <string.h>

enum {
    NAV_SIMD_WIDTH = 8
};

/* A word whose bytes are all 1. */
#define NAV_EACH_BYTE UINT64_C(0x0101010101010101)

static inline uint64_t nav_load_bytes(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline void nav_store_bytes(uint8_t *bytes, uint64_t word)
{
    memcpy(bytes, &word, sizeof word);
}

/* How many bytes in a row have a value, up to `most`. */
static inline int32_t nav_count_bytes(const uint8_t *bytes, uint8_t value, int32_t most)
{
    int32_t count = 0;
    while (count < most && nav_load_bytes(bytes + count) == value * NAV_EACH_BYTE)
        count += NAV_SIMD_WIDTH;
    while (count < most && bytes[count] == value)
        count++;
    return count < most ? count : most;
}

static inline void nav_simd_fill(int32_t *items, int32_t value)
{
    for (int32_t k = 0; k < NAV_SIMD_WIDTH; k++)
        items[k] = value;
}

static inline void nav_simd_iota(int32_t *items, int32_t first)
{
    for (int32_t k = 0; k < NAV_SIMD_WIDTH; k++)
        items[k] = first + k;
}

static inline void nav_fill_floats(float *items, int32_t count, float value)
{
    for (; count > 0; count -= NAV_SIMD_WIDTH, items += NAV_SIMD_WIDTH)
        for (int32_t k = 0; k < NAV_SIMD_WIDTH; k++)
            items[k] = value;
}

/* All ones if item k of a block is among the `left` items that remain, and otherwise zero. */
static inline int32_t nav_simd_mask(int32_t k, int32_t left)
{
    return -(k < left);
}

/* The same for a word of bytes. */
static inline uint64_t nav_bytes_mask(int32_t left)
{
    static const uint8_t masks[2 * NAV_SIMD_WIDTH] = {255, 255, 255, 255, 255, 255, 255, 255};
    return nav_load_bytes(masks + (left < NAV_SIMD_WIDTH ? NAV_SIMD_WIDTH - left : 0));
}

/* Sets item i to first + i * step, and leaves alone what lies beyond `count`. */
static inline void nav_fill_sequence(int32_t *items, int32_t count, int32_t first, int32_t step)
{
    for (; count > NAV_SIMD_WIDTH;
         count -= NAV_SIMD_WIDTH, items += NAV_SIMD_WIDTH, first += NAV_SIMD_WIDTH * step)
        for (int32_t k = 0; k < NAV_SIMD_WIDTH; k++)
            items[k] = first + k * step;
    for (int32_t k = 0; k < NAV_SIMD_WIDTH; k++)
        items[k] ^= (items[k] ^ (first + k * step)) & nav_simd_mask(k, count);
}

#endif
