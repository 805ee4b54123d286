/* Puts numbers and keyed fields into the bytes of a `.navmesh` file. */
#ifndef NAVCORE_ASSET_WRITER_H
#define NAVCORE_ASSET_WRITER_H

#include "asset/format.h"

/* Without bytes it only counts, so everything is written twice: first to learn the size. */
typedef struct NavWriter {
    uint8_t *bytes;
    size_t size;
} NavWriter;

static inline void nav_put_number(NavWriter *writer, uint64_t value, size_t size)
{
    for (size_t i = 0; writer->bytes && i < size; i++)
        writer->bytes[writer->size + i] = (uint8_t)(value >> 8 * i);
    writer->size += size;
}

static inline void nav_put_word(NavWriter *writer, uint64_t value)
{
    nav_put_number(writer, value, NAV_WORD);
}

void nav_put_bytes(NavWriter *writer, const void *bytes, size_t size);
/* `size` is in bytes, and `width` is that of each number: 4 or 8. */
void nav_put_numbers(NavWriter *writer, const void *values, size_t size, size_t width);

/* Starts a field, whose value must follow. */
void nav_put_key(NavWriter *writer, const char *key, size_t value_size);
/* Starts a field whose size is not yet known. Give the result to nav_end_field(). */
size_t nav_begin_field(NavWriter *writer, const char *key);
void nav_end_field(NavWriter *writer, size_t start);

/* These write whole fields. */
void nav_put_array(NavWriter *writer, const char *key, const void *values, size_t size, size_t width);
void nav_put_text(NavWriter *writer, const char *key, const char *text);
void nav_put_struct(NavWriter *writer, const NavField *fields, const void *values);

/* lifts.c */
void nav_put_lifts(NavWriter *writer, const NavMesh *mesh);

#endif
