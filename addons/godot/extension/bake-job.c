#include "bake-job.h"

#include "machine.h"

enum {
    MOST_THREADS = 64
};

typedef struct NsGeometrySlot {
    NavGeometry *geometry; /* NULL if it was removed or refused */
} NsGeometrySlot;

static pthread_mutex_t threads_lock = PTHREAD_MUTEX_INITIALIZER;
static NsBakeJob *with_threads;

/* Bakes share half of the machine's memory, so that a mistaken scale gives an error and does not have the
 * system kill the host. */
static atomic_size_t bytes_used, most_bytes;

/* Goes before each allocation. */
typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

static void *allocate(void *user, size_t size)
{
    (void)user;
    bool fits = size <= most_bytes && bytes_used <= most_bytes - size;
    Header *header = fits ? malloc(sizeof *header + size) : NULL;
    if (!header)
        return NULL;
    header->size = size;
    bytes_used += size;
    return header + 1;
}

static void release(void *user, void *memory)
{
    (void)user;
    if (!memory)
        return;
    Header *header = (Header *)memory - 1;
    bytes_used -= header->size;
    free(header);
}

static const NavAllocator allocator = {allocate, release, NULL};

static void clear_edit(NsEdit *edit)
{
    if (edit->kind != NS_EDIT_ADD_GEOMETRY)
        return;
    free(edit->as.triangles.vertices);
    free(edit->as.triangles.indices);
}

static void clear_edits(NsEdits *edits)
{
    for (size_t i = 0; i < edits->count; i++)
        clear_edit(&edits->items[i]);
    free(edits->items);
    *edits = (NsEdits){0};
}

bool ns_bake_job_queue(NsBakeJob *job, NsEdit edit)
{
    if (ns_list_push(&job->queued, edit))
        return true;
    clear_edit(&edit);
    return false;
}

static void remove_item(NavBaker *baker, uint64_t id)
{
    nav_baker_remove_object(baker, id);
    nav_baker_remove_link(baker, id);
    nav_baker_remove_door(baker, id);
}

/* A geometry that fails here is reported with each object that uses it. */
static void add_geometry(NsBakeJob *job, const NsEdit *edit)
{
    while (job->geometries.count <= edit->id)
        if (!ns_list_push(&job->geometries, (NsGeometrySlot){NULL}))
            return;
    nav_geometry_create(edit->as.triangles.vertices, edit->as.triangles.vertex_count,
                        edit->as.triangles.indices, edit->as.triangles.triangle_count, &allocator,
                        &job->geometries.items[edit->id].geometry, NULL);
}

static NavStatus apply(NsBakeJob *job, NsEdit *edit, NavError *error)
{
    switch (edit->kind) {
    case NS_EDIT_ADD_GEOMETRY:
        add_geometry(job, edit);
        break;
    case NS_EDIT_REMOVE_GEOMETRY:
        if (edit->id < job->geometries.count) {
            nav_geometry_unref(job->geometries.items[edit->id].geometry);
            job->geometries.items[edit->id].geometry = NULL;
        }
        break;
    case NS_EDIT_OBJECT:
        if (edit->geometry >= job->geometries.count || !job->geometries.items[edit->geometry].geometry)
            return gd_fail(error, NAV_ERROR_INVALID, "its triangles are damaged, or too many");
        edit->as.object.geometry = job->geometries.items[edit->geometry].geometry;
        return nav_baker_set_object(job->baker, edit->id, &edit->as.object, error);
    case NS_EDIT_LINK:
        return nav_baker_set_link(job->baker, &edit->as.link, error);
    case NS_EDIT_DOOR:
        return nav_baker_set_door(job->baker, &edit->as.door, error);
    case NS_EDIT_REMOVE:
        remove_item(job->baker, edit->id);
        break;
    }
    return NAV_OK;
}

typedef struct Task {
    void (*work)(void *context, uint32_t worker);
    void *context;
    uint32_t worker;
    bool has_thread;
    pthread_t thread;
} Task;

static void *run_task(void *data)
{
    const Task *task = data;
    task->work(task->context, task->worker);
    return NULL;
}

static void run_workers(void *user, void (*work)(void *context, uint32_t worker), void *context)
{
    uint32_t count = ((const NsBakeJob *)user)->thread_count;
    Task tasks[MOST_THREADS];
    for (uint32_t i = 0; i < count; i++) {
        tasks[i] = (Task){work, context, .worker = i};
        tasks[i].has_thread = i > 0 && pthread_create(&tasks[i].thread, NULL, run_task, &tasks[i]) == 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (tasks[i].has_thread)
            pthread_join(tasks[i].thread, NULL);
        else
            run_task(&tasks[i]);
    }
}

static bool is_cancelled(void *user)
{
    return ((NsBakeJob *)user)->is_cancelled;
}

static bool goes_on(void *user, double fraction)
{
    (void)fraction;
    return !is_cancelled(user);
}

static void clear_result(NsBakeJob *job)
{
    ns_layout_clear(&job->layout);
    nav_mesh_unref(job->mesh);
    job->mesh = NULL;
}

static void *run_job(void *data)
{
    NsBakeJob *job = data;
    for (size_t i = 0; i < job->taken.count; i++) {
        NsRefusal refusal = {.id = job->taken.items[i].id};
        if (apply(job, &job->taken.items[i], &refusal.error) != NAV_OK) {
            remove_item(job->baker, refusal.id);
            (void)ns_list_push(&job->refusals, refusal);
        }
    }
    clear_edits(&job->taken);
    clear_result(job);
    NavBakeOptions options = nav_bake_options_defaults();
    options.workers = (NavWorkers){job->thread_count, run_workers, job};
    options.progress = goes_on;
    options.progress_user = job;
    options.flags |= NAV_BAKE_FOR_SURVEY;
    job->layout = (NsLayout){.is_cancelled = is_cancelled, .user = job};
    job->error = (NavError){0};
    if (nav_baker_bake(job->baker, &job->settings, &options, &job->mesh, &job->error) != NAV_OK ||
        ns_layout_fill(&job->layout, job->mesh, &allocator, &job->error) != NAV_OK)
        clear_result(job);
    job->is_running = false;
    return NULL;
}

void ns_bake_job_wait(NsBakeJob *job)
{
    if (!job->has_thread)
        return;
    pthread_join(job->thread, NULL);
    job->has_thread = false;
    pthread_mutex_lock(&threads_lock);
    NsBakeJob **link = &with_threads;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    pthread_mutex_unlock(&threads_lock);
}

static void stop(NsBakeJob *job)
{
    job->is_cancelled = true;
    ns_bake_job_wait(job);
}

NavStatus ns_bake_job_start(NsBakeJob *job, const NavSettings *settings, uint32_t thread_count,
                            NavError *error)
{
    stop(job);
    most_bytes = ns_machine_memory() / 2;
    if (!job->baker && nav_baker_create(&allocator, &job->baker, error) != NAV_OK)
        return error->status;
    uint32_t wanted = thread_count ? thread_count : ns_machine_processors();
    job->thread_count = wanted > MOST_THREADS ? MOST_THREADS : wanted;
    job->settings = *settings;
    job->taken = job->queued;
    job->is_cancelled = false;
    job->is_running = true;
    if (pthread_create(&job->thread, NULL, run_job, job) != 0) {
        job->taken = (NsEdits){0};
        job->is_running = false;
        return gd_fail(error, NAV_ERROR_NO_MEMORY, "could not start a thread");
    }
    job->queued = (NsEdits){0};
    job->has_thread = true;
    pthread_mutex_lock(&threads_lock);
    job->next = with_threads;
    with_threads = job;
    pthread_mutex_unlock(&threads_lock);
    return NAV_OK;
}

void ns_bake_job_clear(NsBakeJob *job)
{
    stop(job);
    clear_result(job);
    clear_edits(&job->queued);
    nav_baker_destroy(job->baker);
    for (size_t i = 0; i < job->geometries.count; i++)
        nav_geometry_unref(job->geometries.items[i].geometry);
    free(job->geometries.items);
    free(job->refusals.items);
}

void ns_bake_jobs_stop_all(void)
{
    while (with_threads)
        stop(with_threads);
}
