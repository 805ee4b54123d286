#include "asset/writer.h"

#include <string.h>

void nav_put_bytes(NavWriter *writer, const void *bytes, size_t size)
{
    if (writer->bytes && size > 0)
        memcpy(writer->bytes + writer->size, bytes, size);
    writer->size += size;
}

void nav_put_key(NavWriter *writer, const char *key, size_t value_size)
{
    NAV_ASSERT(strlen(key) <= UINT8_MAX);
    nav_put_number(writer, strlen(key), 1);
    nav_put_bytes(writer, key, strlen(key));
    if (value_size >= NAV_LONG_FIELD)
        nav_put_number(writer, NAV_LONG_FIELD, 1);
    nav_put_number(writer, value_size, value_size >= NAV_LONG_FIELD ? 8 : 1);
}

size_t nav_begin_field(NavWriter *writer, const char *key)
{
    nav_put_key(writer, key, NAV_LONG_FIELD);
    return writer->size;
}

void nav_end_field(NavWriter *writer, size_t start)
{
    nav_put_number(&(NavWriter){writer->bytes, start - 8}, writer->size - start, 8);
}

void nav_put_numbers(NavWriter *writer, const void *values, size_t size, size_t width)
{
    NAV_ASSERT((width == 4 || width == 8) && size % width == 0);
    for (size_t at = 0; at < size; at += width) {
        uint64_t wide = 0;
        uint32_t narrow = 0;
        memcpy(width == sizeof wide ? (void *)&wide : (void *)&narrow, (const char *)values + at, width);
        nav_put_number(writer, wide | narrow, width);
    }
}

void nav_put_array(NavWriter *writer, const char *key, const void *values, size_t size, size_t width)
{
    nav_put_key(writer, key, size);
    nav_put_numbers(writer, values, size, width);
}

void nav_put_text(NavWriter *writer, const char *key, const char *text)
{
    nav_put_key(writer, key, strlen(text) + 1);
    nav_put_bytes(writer, text, strlen(text) + 1);
}

void nav_put_struct(NavWriter *writer, const NavField *fields, const void *values)
{
    for (const NavField *field = fields; field->key; field++)
        nav_put_array(writer, field->key, (const char *)values + field->offset, field->size,
                      nav_field_width(field));
}
