/* Reads a fuzzer's bytes as a series of choices. Once they run out, every choice is the first. */
#ifndef TESTS_FUZZ_RECIPE_H
#define TESTS_FUZZ_RECIPE_H

#include <stddef.h>
#include <stdint.h>

typedef struct Recipe {
    const uint8_t *bytes;
    size_t left;
} Recipe;

/* Below `count`, which is at most 256. */
static inline uint32_t recipe_choose(Recipe *recipe, uint32_t count)
{
    if (recipe->left == 0)
        return 0;
    recipe->left--;
    return *recipe->bytes++ % count;
}

/* From -128 to 127. */
static inline int recipe_signed(Recipe *recipe)
{
    return (int)(recipe_choose(recipe, 256) ^ 128) - 128;
}

#define RECIPE_PICK(recipe, array) ((array)[recipe_choose(recipe, sizeof(array) / sizeof *(array))])

#endif
