/* Types that every part of the library shares. */
#ifndef NAVCORE_BASE_H
#define NAVCORE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define NAV_BEGIN_DECLS extern "C" {
#define NAV_END_DECLS }
#else
#define NAV_BEGIN_DECLS
#define NAV_END_DECLS
#endif

#if defined(_WIN32)
#define NAV_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define NAV_EXPORT __attribute__((visibility("default")))
#else
#define NAV_EXPORT
#endif

/* On Windows, a program that links navcore.dll may define NAV_DLL, which saves a jump in each call. Without
 * it these headers suit the DLL and the static library alike. */
#if !defined(_WIN32) || defined(NAV_BUILDING_DLL)
#define NAV_API NAV_EXPORT
#elif defined(NAV_DLL)
#define NAV_API __declspec(dllimport)
#else
#define NAV_API
#endif

NAV_BEGIN_DECLS

typedef struct NavVec3 {
    double x, y, z;
} NavVec3;

typedef struct NavBounds {
    NavVec3 min, max;
} NavBounds;

typedef enum NavStatus {
    NAV_OK = 0,
    NAV_ERROR_INVALID = 1,   /* an argument is out of its range */
    NAV_ERROR_NO_MEMORY = 2, /* the allocator refused */
    NAV_ERROR_CANCELLED = 3, /* the progress callback asked to stop */
    NAV_ERROR_LIMIT = 4,     /* the input is larger than a documented limit */
    NAV_ERROR_DAMAGED = 5,   /* the bytes are not a whole, valid asset */
    NAV_ERROR_VERSION = 6,   /* the asset needs a newer library */
} NavStatus;

/* Filled in when a call fails. Wherever a call takes one, it may be NULL. */
typedef struct NavError {
    NavStatus status;
    char message[252]; /* names the cause, in English, with no full stop */
} NavError;

/* Wherever a call takes an allocator, NULL means malloc and free. The struct is copied, but `user` must
 * outlive everything made with it. Both functions may be called from several threads at once. */
typedef struct NavAllocator {
    void *(*allocate)(void *user, size_t size); /* aligned as malloc does; NULL on failure */
    void (*release)(void *user, void *memory);
    void *user;
} NavAllocator;

/* The caller's threads. `run` calls work(context, i) once for each i below `count`, in parallel where it can,
 * and returns when all those calls have. */
typedef struct NavWorkers {
    uint32_t count; /* 0 or 1 works on the calling thread, without `run` */
    void (*run)(void *user, void (*work)(void *context, uint32_t worker), void *context);
    void *user;
} NavWorkers;

/* Area ids are below NAV_MAX_AREAS. */
enum {
    NAV_AREA_WALKABLE = 0,
    NAV_AREA_NOT_WALKABLE = 1, /* no polygon has it: agents keep their radius from it */
    NAV_AREA_JUMP = 2,         /* of generated links */
    NAV_AREA_CLIMB = 3,
    NAV_MAX_AREAS = 32,
};

#define NAV_MAX_AREA_COST 1e6 /* the least is 1 */

/* How far from the origin geometry may lie, in metres, for a mesh's integers to hold it. */
#define NAV_MAX_PLAN_COORDINATE 1e6
#define NAV_MAX_HEIGHT 1e5

/* The library's version, such as "0.1.0". */
NAV_API const char *nav_version(void);

typedef enum NavFieldType {
    NAV_FIELD_NUMBER = 0, /* double */
    NAV_FIELD_POINT = 1,  /* NavVec3, which must lie in the world; it has no other range */
    NAV_FIELD_WHOLE = 2,  /* uint32_t */
    NAV_FIELD_FLAG = 3,   /* uint32_t, which is on unless it is 0 */
    NAV_FIELD_ID = 4,     /* uint64_t, with no range */
} NavFieldType;

/* Describes a field of a struct, for an inspector or a binding. */
typedef struct NavField {
    const char *key;  /* in a level and in an asset */
    const char *name; /* in C */
    size_t offset, size;
    uint32_t type; /* NavFieldType: of each element, if the field is an array */
    /* A default outside the range means "not set". If it is negative, so does any negative value. */
    double initial, min, max;
} NavField;

NAV_END_DECLS

#endif
