/* Runs one owner's background jobs, one at a time. The latest request wins.
 *
 * A request carries no data: the job is made from the owner's state when its turn comes. So all the requests
 * that arrive during a job become one job, for the newest state. What becomes of the running job is the
 * owner's choice:
 *
 *   let it finish   a drag then shows results as it goes
 *   cancel          it still comes back, with whatever it borrowed, and the next job waits for that
 *   abandon         the owner never hears of it again, and the next job does not wait
 *
 * Use a runner from the main thread only. */
#ifndef NS_BASE_JOB_RUNNER_H
#define NS_BASE_JOB_RUNNER_H

#include <gio/gio.h>

G_BEGIN_DECLS

/* All but `run` are called on the main thread. */
typedef struct NsJobFuncs {
    /* Copies what the job needs, since it may outlive the owner. NULL if there is nothing to do. */
    gpointer (*prepare)(gpointer owner);
    void (*run)(gpointer job, GCancellable *cancellable);
    /* Takes the results. It may make a request, or free the runner. */
    void (*finish)(gpointer owner, gpointer job, gboolean is_cancelled);
    /* Called for every job, once `run` has returned. */
    GDestroyNotify free;
} NsJobFuncs;

typedef struct NsJobRunner NsJobRunner;

/* It holds no reference to `owner`. `funcs` must be static. */
NsJobRunner *ns_job_runner_new(const NsJobFuncs *funcs, gpointer owner);
/* Abandons the running job, without waiting for it. */
void ns_job_runner_free(NsJobRunner *runner);
/* Low-priority jobs give way to the bake and the window, where the system has thread priorities. It applies
 * from the next job to start, so `prepare` may call it. */
void ns_job_runner_set_low_priority(NsJobRunner *runner, gboolean is_low);

/* Starts a job now, or when the running one has finished. */
void ns_job_runner_request(NsJobRunner *runner);
/* The same once `delay_ms` have passed since the last such call. */
void ns_job_runner_request_after(NsJobRunner *runner, guint delay_ms);
/* Both of these also drop a waiting request. */
void ns_job_runner_cancel(NsJobRunner *runner);
void ns_job_runner_abandon(NsJobRunner *runner);

/* Whether a job is running or a request is waiting. In `finish`, that job no longer counts. */
gboolean ns_job_runner_is_busy(const NsJobRunner *runner);

/* For what takes too long to free on the main thread. `data` may be NULL. */
void ns_free_in_background(gpointer data, GDestroyNotify free_func);

G_END_DECLS

#endif
