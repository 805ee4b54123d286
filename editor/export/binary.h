/* Appends little-endian numbers. */
#ifndef NS_EXPORT_BINARY_H
#define NS_EXPORT_BINARY_H

#include <string.h>

#include "base/vec.h"

G_BEGIN_DECLS

static inline void ns_put_u8(GString *bytes, guint value)
{
    g_string_append_c(bytes, (char)value);
}

static inline void ns_put_u16(GString *bytes, guint value)
{
    ns_put_u8(bytes, value & 0xff);
    ns_put_u8(bytes, value >> 8 & 0xff);
}

static inline void ns_put_u32(GString *bytes, guint32 value)
{
    ns_put_u16(bytes, value & 0xffff);
    ns_put_u16(bytes, value >> 16);
}

static inline void ns_put_f32(GString *bytes, double value)
{
    float single = (float)value;
    guint32 bits;
    memcpy(&bits, &single, sizeof bits);
    ns_put_u32(bytes, bits);
}

static inline void ns_put_vec3(GString *bytes, NavVec3 value)
{
    for (int axis = 0; axis < 3; axis++)
        ns_put_f32(bytes, ns_vec3_axis(value, axis));
}

static inline void ns_put_bytes(GString *bytes, const GString *more)
{
    g_string_append_len(bytes, more->str, (gssize)more->len);
}

G_END_DECLS

#endif
