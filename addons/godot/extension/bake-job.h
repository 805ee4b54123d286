/* A baker that works on a thread of its own. Edits wait in a queue, so they can be made during a bake. */
#ifndef NS_GODOT_BAKE_JOB_H
#define NS_GODOT_BAKE_JOB_H

#include <navcore/bake.h>
#include <pthread.h>
#include <stdatomic.h>

#include "layout.h"

typedef enum NsEditKind {
    NS_EDIT_ADD_GEOMETRY, /* ids count up from 0 */
    NS_EDIT_REMOVE_GEOMETRY,
    NS_EDIT_OBJECT,
    NS_EDIT_LINK,
    NS_EDIT_DOOR,
    NS_EDIT_REMOVE, /* whichever of those three has the id */
} NsEditKind;

typedef struct NsEdit {
    NsEditKind kind;
    uint64_t id;
    uint64_t geometry; /* an object's */
    union {
        struct {
            NavVec3 *vertices; /* the job frees these two */
            uint32_t *indices;
            size_t vertex_count, triangle_count;
        } triangles;
        NavObject object;
        NavLink link;
        NavDoor door;
    } as;
} NsEdit;

typedef NS_LIST(NsEdit) NsEdits;

/* An edit that navcore refused. Its item is left out of the bake. */
typedef struct NsRefusal {
    uint64_t id;
    NavError error;
} NsRefusal;

/* A zeroed one is idle. While it runs, only `queued` and the atomics may be touched. */
typedef struct NsBakeJob {
    NsEdits queued, taken;
    NavSettings settings;
    uint32_t thread_count;
    NavBaker *baker;
    NS_LIST(struct NsGeometrySlot) geometries; /* by id */

    /* Of the last bake. */
    NavMesh *mesh; /* NULL if it failed */
    NsLayout layout;
    NS_LIST(NsRefusal) refusals;
    NavError error;

    pthread_t thread;
    bool has_thread;
    atomic_bool is_running, is_cancelled;
    struct NsBakeJob *next; /* among those that have a thread */
} NsBakeJob;

/* If memory runs out this frees the edit, and is false. */
bool ns_bake_job_queue(NsBakeJob *job, NsEdit edit);
/* Cancels the bake before, if that still runs. A `thread_count` of 0 is one for each processor. */
NavStatus ns_bake_job_start(NsBakeJob *job, const NavSettings *settings, uint32_t thread_count,
                            NavError *error);
void ns_bake_job_wait(NsBakeJob *job);
void ns_bake_job_clear(NsBakeJob *job);
void ns_bake_jobs_stop_all(void);

#endif
