/* The part of Godot's C interface that the extension calls, declared from what `godot
 * --dump-gdextension-interface` prints. It is for the usual build of the engine, with 32-bit reals. */
#ifndef NS_GODOT_ENGINE_H
#define NS_GODOT_ENGINE_H

#include <stdbool.h>
#include <stdint.h>

/* Variant.Type */
typedef enum GdType {
    GD_NIL = 0,
    GD_BOOL = 1,
    GD_INT = 2,
    GD_FLOAT = 3,
    GD_STRING = 4,
    GD_VECTOR3 = 9,
    GD_TRANSFORM = 18,
    GD_STRING_NAME = 21,
    GD_OBJECT = 24,
    GD_DICTIONARY = 27,
    GD_ARRAY = 28,
    GD_BYTES = 29,
    GD_INDICES = 30, /* PackedInt32Array */
    GD_POINTS = 36,  /* PackedVector3Array */
    GD_COLORS = 37,
    GD_TYPE_COUNT,
} GdType;

typedef struct GdVariant {
    uint64_t opaque[3];
} GdVariant;

typedef struct GdVector3 {
    float x, y, z;
} GdVector3;

typedef struct GdColor {
    float red, green, blue, alpha;
} GdColor;

typedef struct GdTransform {
    float rows[3][3], origin[3];
} GdTransform;

typedef enum GdCallFault {
    GD_CALL_OK = 0,
    GD_CALL_BAD_ARGUMENT = 2,
    GD_CALL_TOO_MANY = 3,
    GD_CALL_TOO_FEW = 4,
} GdCallFault;

typedef struct GdCallError {
    int32_t fault, argument, expected;
} GdCallError;

typedef struct GdPropertyInfo {
    GdType type;
    const void *name, *class_name;
    uint32_t hint;
    const void *hint_string;
    uint32_t usage;
} GdPropertyInfo;

typedef struct GdMethodInfo {
    const void *name, *user;
    void (*call)(const void *user, void *instance, const GdVariant *const *arguments, int64_t count,
                 GdVariant *result, GdCallError *error);
    void (*call_typed)(const void *user, void *instance, const void *const *arguments, void *result);
    uint32_t flags;
    bool has_result;
    const GdPropertyInfo *result;
    int32_t result_metadata;
    uint32_t argument_count;
    const GdPropertyInfo *arguments;
    const int32_t *argument_metadata;
    uint32_t default_count;
    const void *defaults;
} GdMethodInfo;

typedef struct GdClassInfo {
    bool is_virtual, is_abstract, is_exposed, is_runtime;
    const void *icon_path;
    void (*object_hooks[11])(void); /* properties, notifications and references */
    void *(*create)(const void *user, bool wants_notification);
    void (*destroy)(const void *user, void *instance);
    void *(*recreate)(const void *user, void *object);
    void (*virtual_hooks[3])(void);
    const void *user;
} GdClassInfo;

typedef struct GdBindingHooks {
    void (*hooks[3])(void);
} GdBindingHooks;

enum {
    GD_LEVEL_SCENE = 2
};

typedef struct GdInitialization {
    int32_t level;
    void *user;
    void (*start)(void *user, int32_t level);
    void (*stop)(void *user, int32_t level);
} GdInitialization;

typedef void (*GdFunction)(void);
typedef GdFunction (*GdLookUp)(const char *name);
typedef void (*GdConverter)(void *to, const void *from);
typedef void (*GdConstructor)(void *value, const void *const *arguments);
typedef void (*GdDestructor)(void *value);
typedef void (*GdBuiltInMethod)(const void *value, const void *const *arguments, void *result, int32_t count);

/* Each has the engine's own name. */
#define GD_FUNCTIONS(F)                                                                                      \
    F(void, print_error, const char *, const char *, const char *, int32_t, bool)                            \
    F(GdType, variant_get_type, const GdVariant *)                                                           \
    F(void, variant_destroy, GdVariant *)                                                                    \
    F(bool, variant_can_convert_strict, GdType, GdType)                                                      \
    F(void, variant_construct, GdType, GdVariant *, const GdVariant *const *, int32_t, GdCallError *)        \
    F(GdConverter, get_variant_from_type_constructor, GdType)                                                \
    F(GdConverter, get_variant_to_type_constructor, GdType)                                                  \
    F(GdConstructor, variant_get_ptr_constructor, GdType, int32_t)                                           \
    F(GdDestructor, variant_get_ptr_destructor, GdType)                                                      \
    F(GdBuiltInMethod, variant_get_ptr_builtin_method, GdType, const void *, int64_t)                        \
    F(void, string_new_with_utf8_chars, void *, const char *)                                                \
    F(void, string_name_new_with_utf8_chars, void *, const char *)                                           \
    F(int64_t, string_to_utf8_chars, const void *, char *, int64_t)                                          \
    F(const void *, packed_byte_array_operator_index_const, const void *, int64_t)                           \
    F(const void *, packed_int32_array_operator_index_const, const void *, int64_t)                          \
    F(const void *, packed_vector3_array_operator_index_const, const void *, int64_t)                        \
    F(const void *, packed_color_array_operator_index_const, const void *, int64_t)                          \
    F(GdVariant *, array_operator_index, void *, int64_t)                                                    \
    F(const GdVariant *, array_operator_index_const, const void *, int64_t)                                  \
    F(GdVariant *, dictionary_operator_index, void *, const GdVariant *)                                     \
    F(const GdVariant *, dictionary_operator_index_const, const void *, const GdVariant *)                   \
    F(void *, classdb_construct_object2, const void *)                                                       \
    F(const void *, classdb_get_method_bind, const void *, const void *, int64_t)                            \
    F(void, object_method_bind_ptrcall, const void *, void *, const void *const *, void *)                   \
    F(void, object_set_instance, void *, const void *, void *)                                               \
    F(void, object_set_instance_binding, void *, void *, void *, const GdBindingHooks *)                     \
    F(void *, object_get_instance_binding, void *, void *, const GdBindingHooks *)                           \
    F(void, classdb_register_extension_class5, void *, const void *, const void *, const GdClassInfo *)      \
    F(void, classdb_register_extension_class_method, void *, const void *, const GdMethodInfo *)             \
    F(void, classdb_register_extension_class_integer_constant, void *, const void *, const void *,           \
      const void *, int64_t, bool)                                                                           \
    F(void, classdb_unregister_extension_class, void *, const void *)

typedef struct GdEngine {
#define DECLARE(Result, name, ...) Result (*(name))(__VA_ARGS__);
    GD_FUNCTIONS(DECLARE)
#undef DECLARE
    void *library;
} GdEngine;

extern GdEngine gd;

#endif
