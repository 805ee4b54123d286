#include "mutate-json.h"

#include <string.h>

#include "file/json.h"

enum {
    MOST_REMEMBERED = 4096
};

/* A member of an object, or an element of an array. */
typedef struct Slot {
    json_t *parent, *value;
    const char *key;
    size_t index;
} Slot;

static void list_slots(json_t *parent, GArray *slots)
{
    Slot slot = {.parent = parent};
    json_object_foreach(parent, slot.key, slot.value)
    {
        g_array_append_val(slots, slot);
        list_slots(slot.value, slots);
    }
    slot.key = NULL;
    json_array_foreach(parent, slot.index, slot.value)
    {
        g_array_append_val(slots, slot);
        list_slots(slot.value, slots);
    }
}

static guint below(GRand *random, size_t count)
{
    return (guint)g_rand_int_range(random, 0, (gint32)count);
}

static json_t *vary_number(double old, GRand *random)
{
    static const double extremes[] = {0,     1,      -1,  0.5, 1e-3, 0.01, 1e-9,  1e-300, 3,
                                      31,    32,     85,  100, 256,  1000, 10000, 65536,  4294967296.0,
                                      1e300, -1e300, 1e6, 1e5, 1e19};
    const double choices[] = {extremes[below(random, G_N_ELEMENTS(extremes))], -old, old / 2,
                              old + g_rand_double_range(random, -2, 2), old + (int)below(random, 5) - 2};
    return json_real(choices[below(random, 2) ? 0 : below(random, G_N_ELEMENTS(choices))]);
}

static json_t *vary(json_t *old, json_t *other, GRand *random)
{
    static const char *const oddities[] = {"null", "[]", "{}", "true", "\"\"", "\" \"", "\"<&%s\\\\\\n\\\"\"",
                                           "7"};
    if (below(random, 8) == 0)
        return json_loads(oddities[below(random, G_N_ELEMENTS(oddities))], JSON_DECODE_ANY, NULL);
    if (json_is_number(old))
        return vary_number(json_number_value(old), random);
    return json_is_boolean(old) ? json_boolean(json_is_false(old)) : json_deep_copy(other);
}

static void put(Slot slot, json_t *value)
{
    if (slot.key)
        json_object_set_new(slot.parent, slot.key, value);
    else
        json_array_set_new(slot.parent, slot.index, value);
}

/* Members of earlier inputs, each as an object of its own, let one input borrow another's keys and values. */
static json_t *recall(Slot seen, GRand *random)
{
    static json_t *memory;
    if (!memory)
        memory = json_array();
    json_array_append_new(memory,
                          json_pack("{so}", seen.key ? seen.key : "name", json_deep_copy(seen.value)));
    if (json_array_size(memory) > MOST_REMEMBERED)
        json_array_remove(memory, below(random, MOST_REMEMBERED));
    return json_deep_copy(json_array_get(memory, below(random, json_array_size(memory))));
}

static void change(Slot slot, Slot other, GRand *random)
{
    g_autoptr(json_t) member = recall(other, random);
    guint choice = below(random, 8);
    if (choice == 0 && slot.key)
        json_object_del(slot.parent, slot.key);
    else if (choice == 0)
        json_array_remove(slot.parent, slot.index);
    else if (choice < 3 && slot.key)
        json_object_update(slot.parent, member);
    else if (choice == 1)
        json_array_append_new(slot.parent, json_deep_copy(slot.value));
    else
        put(slot, vary(slot.value, other.value, random));
}

size_t mutate_json(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    g_autoptr(json_t) root = json_loadb((const char *)bytes, size, 0, NULL);
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    list_slots(root, slots);
    if (slots->len == 0)
        return 0;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Slot slot = g_array_index(slots, Slot, below(random, slots->len)), other = slot;
    /* A name is most telling in place of another name. */
    for (int tries = 0; tries < 8; tries++) {
        other = g_array_index(slots, Slot, below(random, slots->len));
        if (json_typeof(other.value) == json_typeof(slot.value))
            break;
    }
    change(slot, other, random);
    g_autofree char *text = g_malloc(capacity);
    size_t length = json_dumpb(root, text, capacity, JSON_COMPACT);
    if (length > capacity)
        return 0;
    memcpy(bytes, text, length);
    return length;
}
