#ifndef TESTS_FUZZ_MUTATE_JSON_H
#define TESTS_FUZZ_MUTATE_JSON_H

#include <stddef.h>
#include <stdint.h>

/* Changes one value, member or element, so that the text is still JSON. Returns the new size, or 0 with the
 * bytes untouched if they were not JSON or the result does not fit. */
size_t mutate_json(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

#endif
