/* A stream is a header byte, blocks of elements and a tail. A block stores each byte of the element as a run
 * of deltas, in groups of 16. The tail has the element before the first, and a mode for each 4-byte channel.
 */
#include "import/child/gltf.h"

#include <string.h>

enum {
    GROUP_SIZE = 16,
    MAX_BLOCK_ELEMENTS = 256,
    MAX_BLOCK_BYTES = 8192,
    MIN_TAIL_BYTES = 24,
};

enum {
    CONTROL_ZEROS = 2, /* the lower two choose among bit widths */
    CONTROL_LITERAL = 3,
};

enum {
    CHANNEL_BYTES = 0,
    CHANNEL_SHORTS = 1,
    CHANNEL_XOR = 2,
};

typedef struct Stream {
    const guint8 *next, *end;
} Stream;

/* NULL if the stream is too short. */
static const guint8 *take(Stream *stream, gsize size)
{
    if (size > (gsize)(stream->end - stream->next))
        return NULL;
    stream->next += size;
    return stream->next - size;
}

static guint get_two_bits(const guint8 *packed, gsize index)
{
    return packed[index / 4] >> index % 4 * 2 & 3;
}

static gboolean read_group(Stream *stream, guint bits, guint8 deltas[GROUP_SIZE])
{
    const guint8 *packed = take(stream, bits * GROUP_SIZE / 8);
    if (!packed)
        return FALSE;
    guint sentinel = (1U << bits) - 1;
    for (guint i = 0; i < GROUP_SIZE; i++) {
        /* Single bits fill a byte from its low end, and wider values from its high end. */
        guint shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        deltas[i] = bits == 0 ? 0 : packed[i * bits / 8] >> shift & sentinel;
        if (bits == 0 || bits == 8 || deltas[i] != sentinel)
            continue;
        const guint8 *whole = take(stream, 1);
        if (!whole)
            return FALSE;
        deltas[i] = *whole;
    }
    return TRUE;
}

static gboolean read_deltas(Stream *stream, guint control, gsize count, guint8 deltas[MAX_BLOCK_ELEMENTS])
{
    static const guint8 bit_widths[] = {0, 1, 2, 4, 8};
    if (control == CONTROL_ZEROS) {
        memset(deltas, 0, count);
        return TRUE;
    }
    if (control == CONTROL_LITERAL) {
        const guint8 *literal = take(stream, count);
        if (literal)
            memcpy(deltas, literal, count);
        return literal != NULL;
    }
    gsize groups = (count + GROUP_SIZE - 1) / GROUP_SIZE;
    const guint8 *header = take(stream, (groups + 3) / 4);
    for (gsize i = 0; header && i < groups; i++)
        if (!read_group(stream, bit_widths[control + get_two_bits(header, i)], deltas + i * GROUP_SIZE))
            return FALSE;
    return header != NULL;
}

static guint32 apply_delta(guint8 mode, guint32 previous, guint32 delta)
{
    if (mode % 16 == CHANNEL_XOR) {
        guint rotation = mode / 16;
        return previous ^ (delta >> rotation | delta << (32 - rotation) % 32);
    }
    guint bits = mode == CHANNEL_BYTES ? 8 : 16;
    guint32 mask = (1U << bits) - 1, value = 0;
    for (guint shift = 0; shift < 32; shift += bits) {
        guint32 zigzag = delta >> shift & mask;
        guint32 step = zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1;
        value |= (((previous >> shift) + step) & mask) << shift;
    }
    return value;
}

static guint32 join_bytes(const guint8 *bytes, gsize spacing)
{
    return bytes[0] | bytes[spacing] << 8 | bytes[2 * spacing] << 16 | (guint32)bytes[3 * spacing] << 24;
}

static gboolean read_block(Stream *stream, const guint8 *modes, const guint8 *previous, guint8 *target,
                           gsize count, gsize stride)
{
    const guint8 *controls = take(stream, stride / 4);
    for (gsize channel = 0; controls && channel < stride / 4; channel++) {
        guint8 mode = modes[channel], deltas[4 * MAX_BLOCK_ELEMENTS] = {0};
        if (mode > CHANNEL_SHORTS && mode % 16 != CHANNEL_XOR)
            return FALSE;
        for (gsize k = 0; k < 4; k++)
            if (!read_deltas(stream, get_two_bits(controls + channel, k), count,
                             deltas + k * MAX_BLOCK_ELEMENTS))
                return FALSE;
        guint32 value = join_bytes(previous + 4 * channel, 1);
        for (gsize i = 0; i < count; i++) {
            value = apply_delta(mode, value, join_bytes(deltas + i, MAX_BLOCK_ELEMENTS));
            guint32 stored = GUINT32_TO_LE(value);
            memcpy(target + i * stride + 4 * channel, &stored, sizeof stored);
        }
    }
    return controls != NULL;
}

int ns_meshopt_decode_v1(guint8 *target, gsize count, gsize stride, const guint8 *data, gsize size)
{
    gsize tail_size = stride + stride / 4, padded_tail_size = MAX(tail_size, MIN_TAIL_BYTES);
    if (size < 1 + padded_tail_size)
        return -1;
    Stream stream = {data + 1, data + size - padded_tail_size};
    const guint8 *baseline = data + size - tail_size;
    gsize block_size = MIN(MAX_BLOCK_BYTES / stride / GROUP_SIZE * GROUP_SIZE, MAX_BLOCK_ELEMENTS);
    for (gsize first = 0; first < count; first += block_size) {
        guint8 *block = target + first * stride;
        if (!read_block(&stream, baseline + stride, first == 0 ? baseline : block - stride, block,
                        MIN(block_size, count - first), stride))
            return -1;
    }
    return stream.next == stream.end ? 0 : -1;
}
