#include "values.h"

#include <navcore/door.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The engine finds a method by its name and a hash of its signature. */
#define SIZE_HASH 3173160232
#define RESIZE_HASH 848867239
#define KEYS_HASH 4144163970

typedef struct TypeInfo {
    size_t size;
    GdConverter to_variant, from_variant;
    GdConstructor construct;
    GdDestructor destroy;
    GdBuiltInMethod count, resize;
} TypeInfo;

GdEngine gd;

static TypeInfo types[GD_TYPE_COUNT] = {
    [GD_BOOL] = {.size = 1},
    [GD_INT] = {.size = sizeof(int64_t)},
    [GD_FLOAT] = {.size = sizeof(double)},
    [GD_STRING] = {.size = sizeof(void *)},
    [GD_VECTOR3] = {.size = sizeof(GdVector3)},
    [GD_TRANSFORM] = {.size = sizeof(GdTransform)},
    [GD_STRING_NAME] = {.size = sizeof(void *)},
    [GD_OBJECT] = {.size = sizeof(void *)},
    [GD_DICTIONARY] = {.size = sizeof(void *)},
    [GD_ARRAY] = {.size = sizeof(void *)},
    [GD_BYTES] = {.size = 2 * sizeof(void *)},
    [GD_INDICES] = {.size = 2 * sizeof(void *)},
    [GD_POINTS] = {.size = 2 * sizeof(void *)},
    [GD_COLORS] = {.size = 2 * sizeof(void *)},
};

static GdBuiltInMethod find_method(GdType type, const char *text, int64_t hash)
{
    GdValue name = gd_name(text);
    GdBuiltInMethod method = gd.variant_get_ptr_builtin_method(type, &name.as, hash);
    gd_clear(&name);
    return method;
}

bool gd_values_start(GdLookUp look_up, void *library)
{
    bool has_all = true;
#define FIND(Result, name, ...)                                                                              \
    gd.name = (Result(*)(__VA_ARGS__))look_up(#name);                                                        \
    has_all &= gd.name != NULL;
    GD_FUNCTIONS(FIND)
#undef FIND
    gd.library = library;
    for (GdType type = GD_BOOL; has_all && type < GD_TYPE_COUNT; type++) {
        TypeInfo *info = &types[type];
        if (info->size == 0)
            continue;
        info->to_variant = gd.get_variant_from_type_constructor(type);
        info->from_variant = gd.get_variant_to_type_constructor(type);
        if (type == GD_STRING || type == GD_STRING_NAME || type >= GD_DICTIONARY) {
            info->construct = gd.variant_get_ptr_constructor(type, 0);
            info->destroy = gd.variant_get_ptr_destructor(type);
        }
        if (type >= GD_ARRAY) {
            info->count = find_method(type, "size", SIZE_HASH);
            info->resize = find_method(type, "resize", RESIZE_HASH);
            has_all = info->count && info->resize;
        }
    }
    return has_all;
}

void gd_clear(GdValue *value)
{
    if (types[value->type].destroy)
        types[value->type].destroy(&value->as);
    value->type = GD_NIL;
}

size_t gd_type_size(GdType type)
{
    return types[type].size;
}

bool gd_from_variant(const GdVariant *variant, GdType type, GdValue *value)
{
    GdType given = gd.variant_get_type(variant);
    *value = GD_NOTHING;
    if (given == type) {
        value->type = type;
        types[type].from_variant(&value->as, variant);
        return true;
    }
    if (given == GD_NIL || !gd.variant_can_convert_strict(given, type))
        return given == GD_NIL && type == GD_OBJECT;
    GdVariant converted = {0};
    GdCallError error = {0};
    gd.variant_construct(type, &converted, &variant, 1, &error);
    if (error.fault == GD_CALL_OK) {
        value->type = type;
        types[type].from_variant(&value->as, &converted);
    }
    gd.variant_destroy(&converted);
    return error.fault == GD_CALL_OK;
}

void gd_to_variant(GdValue value, GdVariant *variant)
{
    gd.variant_destroy(variant);
    *variant = (GdVariant){0};
    if (value.type != GD_NIL)
        types[value.type].to_variant(variant, &value.as);
    gd_clear(&value);
}

GdValue gd_new(GdType type)
{
    GdValue value = {type, {.transform = {.origin = {0}}}};
    if (types[type].construct)
        types[type].construct(&value.as, NULL);
    return value;
}

GdValue gd_string(const char *text)
{
    GdValue value = {GD_STRING, {0}};
    gd.string_new_with_utf8_chars(&value.as, text);
    return value;
}

GdValue gd_name(const char *text)
{
    GdValue value = {GD_STRING_NAME, {0}};
    gd.string_name_new_with_utf8_chars(&value.as, text);
    return value;
}

char *gd_text(const GdValue *string)
{
    int64_t length = gd.string_to_utf8_chars(&string->as, NULL, 0);
    char *text = calloc((size_t)length + 1, 1);
    if (text)
        gd.string_to_utf8_chars(&string->as, text, length);
    return text;
}

uint64_t gd_name_id(const GdValue *string)
{
    char *text = gd_text(string);
    uint64_t id = nav_name_id(text);
    free(text);
    return id;
}

size_t gd_size(const GdValue *array)
{
    int64_t count = 0;
    types[array->type].count(&array->as, NULL, &count, 0);
    return (size_t)count;
}

const void *gd_items(const GdValue *packed)
{
    if (gd_size(packed) == 0)
        return NULL;
    switch (packed->type) {
    case GD_BYTES:
        return gd.packed_byte_array_operator_index_const(&packed->as, 0);
    case GD_INDICES:
        return gd.packed_int32_array_operator_index_const(&packed->as, 0);
    case GD_POINTS:
        return gd.packed_vector3_array_operator_index_const(&packed->as, 0);
    default:
        return gd.packed_color_array_operator_index_const(&packed->as, 0);
    }
}

static bool resize(GdValue *array, size_t count)
{
    int64_t size = (int64_t)count, error = 0;
    types[array->type].resize(&array->as, (const void *[]){&size}, &error, 1);
    return error == 0;
}

void *gd_new_packed(GdType type, size_t count, GdValue *packed)
{
    *packed = gd_new(type);
    /* Nothing shares the items yet, so they can be written in place. */
    return resize(packed, count) ? (void *)gd_items(packed) : NULL;
}

GdValue gd_points(const NavVec3 *points, size_t count)
{
    GdValue packed;
    GdVector3 *items = gd_new_packed(GD_POINTS, count, &packed);
    for (size_t i = 0; items && i < count; i++)
        items[i] = gd_narrow(points[i]);
    return packed;
}

void gd_append(GdValue *array, GdValue item)
{
    size_t count = gd_size(array);
    if (resize(array, count + 1))
        gd_to_variant(item, gd.array_operator_index(&array->as, (int64_t)count));
    else
        gd_clear(&item);
}

void gd_put_at(GdValue *dictionary, GdValue key, GdValue value)
{
    GdVariant variant = {0};
    gd_to_variant(key, &variant);
    gd_to_variant(value, gd.dictionary_operator_index(&dictionary->as, &variant));
    gd.variant_destroy(&variant);
}

NavStatus gd_fail(NavError *error, NavStatus status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return error->status = status;
}

static NavStatus read_field(const GdVariant *variant, const NavField *field, void *target, NavError *error)
{
    static const GdType wanted[] = {[NAV_FIELD_NUMBER] = GD_FLOAT,
                                    [NAV_FIELD_POINT] = GD_VECTOR3,
                                    [NAV_FIELD_WHOLE] = GD_INT,
                                    [NAV_FIELD_FLAG] = GD_BOOL,
                                    [NAV_FIELD_ID] = GD_INT};
    GdValue value;
    if (field->size > sizeof(NavVec3))
        return gd_fail(error, NAV_ERROR_INVALID, "%s is a list, which cannot be set here", field->key);
    if (!gd_from_variant(variant, wanted[field->type], &value))
        return gd_fail(error, NAV_ERROR_INVALID, "%s has a value of the wrong type", field->key);
    void *place = (char *)target + field->offset;
    if (field->type == NAV_FIELD_POINT)
        *(NavVec3 *)place = gd_point(&value);
    else if (field->type == NAV_FIELD_WHOLE || field->type == NAV_FIELD_FLAG)
        *(uint32_t *)place = field->type == NAV_FIELD_FLAG ? value.as.flag : gd_unsigned(&value);
    else
        memcpy(place, &value.as, field->size);
    return NAV_OK;
}

NavStatus gd_read_fields(const GdValue *dictionary, const NavField *fields, void *target, NavError *error)
{
    GdValue keys = gd_new(GD_ARRAY);
    find_method(GD_DICTIONARY, "keys", KEYS_HASH)(&dictionary->as, NULL, &keys.as, 0);
    NavStatus status = NAV_OK;
    for (size_t i = 0; i < gd_size(&keys) && status == NAV_OK; i++) {
        const GdVariant *key = gd.array_operator_index_const(&keys.as, (int64_t)i);
        GdValue string;
        char *text = gd_from_variant(key, GD_STRING, &string) ? gd_text(&string) : NULL;
        const NavField *field = fields;
        while (field->key && (!text || strcmp(field->key, text) != 0))
            field++;
        status =
            field->key
                ? read_field(gd.dictionary_operator_index_const(&dictionary->as, key), field, target, error)
                : gd_fail(error, NAV_ERROR_INVALID, "there is no setting \"%.60s\"", text ? text : "");
        free(text);
        gd_clear(&string);
    }
    gd_clear(&keys);
    return status;
}
