/* Godot's values, to and from navcore's. */
#ifndef NS_GODOT_VALUES_H
#define NS_GODOT_VALUES_H

#include <navcore/base.h>

#include "engine.h"

/* A value as the engine lays it out. One that holds text or a container must be cleared or given away. */
typedef struct GdValue {
    GdType type;
    union {
        bool flag;
        int64_t whole;
        double number;
        GdVector3 vector;
        GdTransform transform;
        void *object;
        void *opaque[2];
    } as;
} GdValue;

#define GD_NOTHING ((GdValue){GD_NIL, {0}})

/* False if the engine lacks a function. */
bool gd_values_start(GdLookUp look_up, void *library);
void gd_clear(GdValue *value);
size_t gd_type_size(GdType type);

/* False if the engine would not convert it unasked. */
bool gd_from_variant(const GdVariant *variant, GdType type, GdValue *value);
/* Replaces what `variant` holds. This, gd_put() and gd_append() clear the values that they are given. */
void gd_to_variant(GdValue value, GdVariant *variant);

GdValue gd_new(GdType type); /* empty, or zero */
GdValue gd_string(const char *text);
GdValue gd_name(const char *text);
/* As UTF-8, for the caller to free; or NULL. */
char *gd_text(const GdValue *string);
uint64_t gd_name_id(const GdValue *string); /* see nav_name_id() */

size_t gd_size(const GdValue *array);
const void *gd_items(const GdValue *packed); /* NULL if it is empty */
/* A packed array, with its items for the caller to fill. NULL if it is empty, as it is if memory runs out. */
void *gd_new_packed(GdType type, size_t count, GdValue *packed);
GdValue gd_points(const NavVec3 *points, size_t count);
void gd_append(GdValue *array, GdValue item);
void gd_put_at(GdValue *dictionary, GdValue key, GdValue value);

/* Sets the fields of a navcore struct that a dictionary names. The caller checks their ranges. */
NavStatus gd_read_fields(const GdValue *dictionary, const NavField *fields, void *target, NavError *error);
__attribute__((format(printf, 3, 4))) NavStatus gd_fail(NavError *error, NavStatus status, const char *format,
                                                        ...);

static inline void gd_put(GdValue *dictionary, const char *key, GdValue value)
{
    gd_put_at(dictionary, gd_string(key), value);
}

static inline GdValue gd_bool(bool flag)
{
    return (GdValue){GD_BOOL, {.flag = flag}};
}

static inline GdValue gd_int(int64_t whole)
{
    return (GdValue){GD_INT, {.whole = whole}};
}

static inline GdValue gd_float(double number)
{
    return (GdValue){GD_FLOAT, {.number = number}};
}

static inline GdVector3 gd_narrow(NavVec3 point)
{
    return (GdVector3){(float)point.x, (float)point.y, (float)point.z};
}

static inline NavVec3 gd_widen(GdVector3 point)
{
    return (NavVec3){point.x, point.y, point.z};
}

static inline GdValue gd_vector(NavVec3 point)
{
    return (GdValue){GD_VECTOR3, {.vector = gd_narrow(point)}};
}

static inline NavVec3 gd_point(const GdValue *vector)
{
    return gd_widen(vector->as.vector);
}

/* A number that does not fit becomes one that navcore refuses. */
static inline uint32_t gd_unsigned(const GdValue *whole)
{
    return (uint64_t)whole->as.whole > UINT32_MAX ? UINT32_MAX : (uint32_t)whole->as.whole;
}

static inline void gd_get_matrix(const GdValue *transform, double matrix[3][4])
{
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            matrix[row][column] = transform->as.transform.rows[row][column];
        matrix[row][3] = transform->as.transform.origin[row];
    }
}

#endif
