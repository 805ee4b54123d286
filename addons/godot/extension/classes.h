/* The extension's classes, each a RefCounted that is described by tables. */
#ifndef NS_GODOT_CLASSES_H
#define NS_GODOT_CLASSES_H

#include "values.h"

enum {
    GD_MOST_ARGUMENTS = 5
};

typedef struct GdArgument {
    const char *name;
    GdType type;
    const struct GdClass *class; /* of an object */
} GdArgument;

typedef struct GdMethod {
    const char *name;
    /* It borrows the arguments. An object is our own instance, or NULL if it is not of the class. It may
     * return GD_NOTHING for an empty result. */
    GdValue (*call)(void *instance, const GdValue *arguments);
    GdType result;
    GdArgument arguments[GD_MOST_ARGUMENTS];
} GdMethod;

typedef struct GdConstant {
    const char *group, *name;
    int64_t value;
} GdConstant;

/* Each list ends with an entry that has no name. */
typedef struct GdClass {
    const char *name;
    size_t size; /* of an instance, which starts with a GdInstance and is otherwise zero at first */
    void (*clear)(void *instance);
    const GdMethod *methods;
    const GdConstant *constants; /* may be NULL */
} GdClass;

typedef struct GdInstance {
    const GdClass *class;
    NavError error;
} GdInstance;

extern const GdClass ns_baker_class, ns_mesh_class, ns_query_class, ns_crowd_class;

/* For a fault in a script's call: shows the instance's error in Godot's debugger unless `status` is NAV_OK.
 * Gives whether it is. */
bool gd_check(void *instance, NavStatus status);
/* The method `get_error`. */
GdValue gd_get_error(void *instance, const GdValue *arguments);

#endif
