#include "asset/reader.h"

#include "base/error.h"

#include <string.h>

void nav_reader_refuse(NavReader *reader, const char *fault)
{
    if (reader->status == NAV_OK)
        reader->status = nav_fail(reader->error, NAV_ERROR_DAMAGED, "the navmesh is damaged: %s", fault);
}

bool nav_reader_has_memory(NavReader *reader, bool is_allocated)
{
    if (!is_allocated && reader->status == NAV_OK)
        reader->status = nav_fail_memory(reader->error);
    return reader->status == NAV_OK;
}

void nav_reader_accept(NavReader *reader, NavStatus status)
{
    if (status == NAV_ERROR_INVALID)
        nav_reader_refuse(reader, reader->fault.message);
    nav_reader_has_memory(reader, status == NAV_OK);
}

static uint64_t little_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static NavBytes split_off(NavReader *reader, NavBytes *from, uint64_t size)
{
    if (from->size < size)
        nav_reader_refuse(reader, "it ends too soon");
    if (reader->status != NAV_OK)
        return (NavBytes){0};
    NavBytes part = {from->data, (size_t)size};
    *from = (NavBytes){from->data + size, from->size - part.size};
    return part;
}

static uint64_t split_number(NavReader *reader, NavBytes *from, size_t size)
{
    NavBytes number = split_off(reader, from, size);
    return number.data ? little_endian(number.data, size) : 0;
}

NavBytes nav_take_bytes(NavReader *reader, uint64_t size)
{
    return split_off(reader, &reader->input, size);
}

uint64_t nav_take_number(NavReader *reader, size_t size)
{
    return split_number(reader, &reader->input, size);
}

uint32_t nav_take_word(NavReader *reader)
{
    return (uint32_t)split_number(reader, &reader->input, NAV_WORD);
}

void nav_take_words(NavReader *reader, void *words, size_t size)
{
    nav_read_array(reader, nav_take_bytes(reader, size), words, size, NAV_WORD);
}

size_t nav_take_count(NavReader *reader, size_t least_item_size)
{
    size_t count = nav_take_word(reader);
    if (count <= reader->input.size / least_item_size)
        return count;
    nav_reader_refuse(reader, "a count is larger than the file");
    return 0;
}

void nav_take_end(NavReader *reader)
{
    if (reader->input.size > 0)
        nav_reader_refuse(reader, "there are bytes after the end of a part");
}

static bool split_field(NavReader *reader, NavBytes *record, NavBytes *key, NavBytes *value)
{
    if (record->size == 0)
        return false;
    *key = split_off(reader, record, split_number(reader, record, 1));
    uint64_t size = split_number(reader, record, 1);
    *value = split_off(reader, record, size == NAV_LONG_FIELD ? split_number(reader, record, 8) : size);
    return reader->status == NAV_OK;
}

static bool is_key(NavBytes found, const char *key)
{
    size_t i = 0;
    while (i < found.size && key[i] && found.data[i] == (uint8_t)key[i])
        i++;
    return i == found.size && !key[i];
}

bool nav_next_field(NavReader *reader, NavBytes *record, const char *key, NavBytes *value)
{
    for (NavBytes found; split_field(reader, record, &found, value);)
        if (is_key(found, key))
            return true;
    return false;
}

NavBytes nav_find_field(NavReader *reader, NavBytes record, const char *key)
{
    NavBytes last = {0};
    for (NavBytes value; nav_next_field(reader, &record, key, &value);)
        last = value;
    return last;
}

const char *nav_as_text(NavReader *reader, NavBytes text)
{
    if (!text.data)
        return "";
    if (text.size > 0 && memchr(text.data, 0, text.size) == text.data + text.size - 1)
        return (const char *)text.data;
    nav_reader_refuse(reader, "a text does not end at its first zero byte");
    return "";
}

const char *nav_read_text(NavReader *reader, NavBytes record, const char *key)
{
    return nav_as_text(reader, nav_find_field(reader, record, key));
}

void nav_read_array(NavReader *reader, NavBytes value, void *values, size_t size, size_t width)
{
    NAV_ASSERT(size % width == 0);
    if (value.data && value.size != size)
        nav_reader_refuse(reader, "a field has the wrong size");
    for (size_t at = 0; value.data && reader->status == NAV_OK && at < size; at += width) {
        if (width == sizeof(uint64_t))
            memcpy((char *)values + at, &(uint64_t){little_endian(value.data + at, 8)}, 8);
        else if (width == NAV_WORD)
            memcpy((char *)values + at, &(uint32_t){(uint32_t)little_endian(value.data + at, 4)}, 4);
        else
            ((uint8_t *)values)[at] = value.data[at];
    }
}

void nav_read_struct(NavReader *reader, NavBytes record, const NavField *fields, void *values)
{
    const NavField *expected = fields; /* fields are written in the table's order */
    for (NavBytes key, value; split_field(reader, &record, &key, &value);) {
        const NavField *field = expected;
        if (!field->key || !is_key(key, field->key))
            for (field = fields; field->key && !is_key(key, field->key);)
                field++;
        if (field->key) {
            nav_read_array(reader, value, (char *)values + field->offset, field->size,
                           nav_field_width(field));
            expected = field + 1;
        }
    }
}
