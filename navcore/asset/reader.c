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

void nav_reader_accept(NavReader *reader, NavStatus status, const NavError *fault)
{
    if (status == NAV_ERROR_INVALID)
        nav_reader_refuse(reader, fault->message);
    nav_reader_has_memory(reader, status == NAV_OK);
}

uint64_t nav_take_number(NavReader *reader, size_t size)
{
    if (reader->left < size)
        nav_reader_refuse(reader, "it ends too soon");
    if (reader->status != NAV_OK)
        return 0;
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)reader->bytes[i] << 8 * i;
    reader->bytes += size;
    reader->left -= size;
    return value;
}

uint32_t nav_take_word(NavReader *reader)
{
    return (uint32_t)nav_take_number(reader, NAV_WORD);
}

double nav_take_double(NavReader *reader)
{
    uint64_t bits = nav_take_number(reader, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

NavVec3 nav_take_point(NavReader *reader)
{
    double x = nav_take_double(reader), y = nav_take_double(reader), z = nav_take_double(reader);
    return (NavVec3){x, y, z};
}

size_t nav_take_count(NavReader *reader, size_t least_item_size)
{
    size_t count = nav_take_word(reader);
    if (count <= reader->left / least_item_size)
        return count;
    nav_reader_refuse(reader, "a count is larger than the file");
    return 0;
}

void nav_take_name(NavReader *reader)
{
    size_t length = nav_take_count(reader, 1);
    if (!nav_reader_has_memory(reader, nav_reserve(&reader->scratch, &reader->name, length + 1)))
        return;
    for (size_t i = 0; i < length; i++)
        reader->name.items[i] = (char)nav_take_number(reader, 1);
    reader->name.items[length] = '\0';
    if (strlen(reader->name.items) != length)
        nav_reader_refuse(reader, "a name has a zero byte in it");
}
