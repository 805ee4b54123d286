#include "live/reach-preview.h"

#include "analysis/progression/stages.h"
#include "base/class.h"
#include "base/job-runner.h"

typedef enum Mode {
    BY_AREA,
    BY_ISLAND,
    BY_TIME,
    BY_ZONE,
    MODE_COUNT,
} Mode;

static const char *const mode_names[MODE_COUNT] = {"area", "island", "time", "zone"};

typedef struct Request {
    Mode mode;
    NsTravelQuestion question;
    NavVec3 origin;
    gboolean has_origin;
    NsId check;
} Request;

typedef struct Job {
    Request request;
    NsTravel *travel;
    NsShading *shading;
} Job;

struct _NsReachPreview {
    GObject parent_instance;
    char *mode_name;
    Request request;
    NsTravel *travel;
    NsShading *shading;
    NsJobRunner *runner;
};

G_DEFINE_FINAL_TYPE(NsReachPreview, ns_reach_preview, G_TYPE_OBJECT)

static guint changed_signal;

static void clear_request(Request *request)
{
    g_clear_pointer(&request->question.level, ns_level_unref);
    g_clear_pointer(&request->question.mesh, nav_mesh_unref);
}

static gpointer prepare_job(gpointer owner)
{
    NsReachPreview *self = owner;
    Job *job = g_new0(Job, 1);
    job->request = self->request;
    ns_level_ref(job->request.question.level);
    nav_mesh_ref(job->request.question.mesh);
    return job;
}

static void shade_by_time(Job *job, GCancellable *cancellable)
{
    NsTravelQuestion *question = &job->request.question;
    if (question->point_count == 0 && job->request.has_origin &&
        ns_level_list_teams(question->level).count == 0)
        question->points[question->point_count++] = job->request.origin;
    job->travel = ns_travel_new(question, cancellable);
    job->shading = job->travel ? ns_shade_by_time(job->travel, cancellable) : NULL;
}

static void shade_by_zone(Job *job)
{
    const NsTravelQuestion *question = &job->request.question;
    const NsObject *check = ns_level_find_object(question->level, job->request.check);
    g_autoptr(NsStages) stages =
        check ? ns_stages_new(question->level, question->mesh, &question->filter, check) : NULL;
    job->shading = stages ? ns_shade_by_stage(stages) : NULL;
}

static void run_job(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    const NsTravelQuestion *question = &job->request.question;
    if (job->request.mode == BY_ISLAND)
        job->shading = ns_shade_by_island(question->mesh, &question->filter);
    else if (job->request.mode == BY_ZONE)
        shade_by_zone(job);
    else
        shade_by_time(job, cancellable);
}

static void set_results(NsReachPreview *self, NsTravel *travel, NsShading *shading)
{
    ns_free_in_background(self->travel, (GDestroyNotify)ns_travel_free);
    g_clear_pointer(&self->shading, ns_shading_free);
    self->travel = travel;
    self->shading = shading;
    g_signal_emit(self, changed_signal, 0);
}

static void finish_job(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    Job *job = data;
    set_results(owner, g_steal_pointer(&job->travel), g_steal_pointer(&job->shading));
}

static void free_job(gpointer data)
{
    g_autofree Job *job = data;
    clear_request(&job->request);
    g_clear_pointer(&job->travel, ns_travel_free);
    g_clear_pointer(&job->shading, ns_shading_free);
}

static const NsJobFuncs job_funcs = {prepare_job, run_job, finish_job, free_job};

/* A running job is left to finish, or a drag would show nothing until it ended. */
static void refresh(NsReachPreview *self)
{
    if (self->request.question.mesh && self->request.mode != BY_AREA) {
        ns_job_runner_request(self->runner);
        return;
    }
    ns_job_runner_abandon(self->runner);
    if (self->shading)
        set_results(self, NULL, NULL);
}

void ns_reach_preview_update(NsReachPreview *self, const NsLevel *level, NavMesh *mesh,
                             const NavFilter *filter, const NavVec3 *origin)
{
    Request old = self->request, *now = &self->request;
    now->question.level = ns_level_ref(level);
    now->question.mesh = nav_mesh_ref(mesh);
    now->question.filter = *filter;
    now->origin = origin ? *origin : old.origin;
    now->has_origin = origin != NULL;
    gboolean may_have_moved = level != old.question.level || now->has_origin != old.has_origin ||
                              !ns_vec3_equal(now->origin, old.origin);
    if (mesh != old.question.mesh || !ns_filters_equal(filter, &old.question.filter) ||
        (now->mode == BY_TIME && may_have_moved) || (now->mode == BY_ZONE && level != old.question.level))
        refresh(self);
    clear_request(&old);
}

void ns_reach_preview_set_check(NsReachPreview *self, NsId check)
{
    gboolean has_changed = check != self->request.check;
    self->request.check = check;
    if (has_changed && self->request.mode == BY_ZONE)
        refresh(self);
}

NsId ns_reach_preview_get_check(NsReachPreview *self)
{
    return self->request.mode == BY_ZONE ? self->request.check : 0;
}

gboolean ns_reach_preview_is_by_zone(NsReachPreview *self)
{
    return self->request.mode == BY_ZONE;
}

const NavVec3 *ns_reach_preview_get_starts(NsReachPreview *self, guint *count)
{
    *count = self->request.question.point_count;
    return self->request.question.points;
}

void ns_reach_preview_set_start(NsReachPreview *self, guint index, NavVec3 position)
{
    NsTravelQuestion *question = &self->request.question;
    if (index > question->point_count || index >= NS_MAX_TEAMS)
        return;
    question->points[index] = position;
    question->point_count = MAX(question->point_count, index + 1);
    g_object_set(self, "colour-by", mode_names[BY_TIME], NULL);
}

void ns_reach_preview_remove_starts(NsReachPreview *self, guint first, guint count)
{
    NsTravelQuestion *question = &self->request.question;
    if (first >= question->point_count)
        return;
    count = MIN(count, question->point_count - first);
    question->point_count -= count;
    for (guint i = first; i < question->point_count; i++)
        question->points[i] = question->points[i + count];
    refresh(self);
    g_signal_emit(self, changed_signal, 0);
}

static void change_mode(NsReachPreview *self)
{
    Mode old = self->request.mode;
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (g_strcmp0(self->mode_name, mode_names[mode]) == 0)
            self->request.mode = mode;
    if (self->request.mode != old)
        ns_job_runner_abandon(self->runner);
    refresh(self);
    g_signal_emit(self, changed_signal, 0);
}

static void ns_reach_preview_finalize(GObject *object)
{
    NsReachPreview *self = NS_REACH_PREVIEW(object);
    ns_job_runner_free(self->runner);
    g_free(self->mode_name);
    clear_request(&self->request);
    g_clear_pointer(&self->travel, ns_travel_free);
    g_clear_pointer(&self->shading, ns_shading_free);
    G_OBJECT_CLASS(ns_reach_preview_parent_class)->finalize(object);
}

static void ns_reach_preview_class_init(NsReachPreviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_reach_preview_finalize;
    ns_class_add_field(class,
                       g_param_spec_string("colour-by", NULL, NULL, mode_names[BY_AREA],
                                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT),
                       offsetof(NsReachPreview, mode_name), G_CALLBACK(change_mode));
    ns_class_add_field(
        class, g_param_spec_double("travel-speed", NULL, NULL, 0, NS_MOST_TRAVEL_SPEED, 0, G_PARAM_READWRITE),
        offsetof(NsReachPreview, request.question.speed), G_CALLBACK(refresh));
    changed_signal = ns_class_add_signal(class, "changed", 0, G_TYPE_NONE);
}

static void ns_reach_preview_init(NsReachPreview *self)
{
    self->request.question.filter = nav_filter_defaults();
    self->runner = ns_job_runner_new(&job_funcs, self);
}

NsReachPreview *ns_reach_preview_new(void)
{
    return g_object_new(NS_TYPE_REACH_PREVIEW, NULL);
}

const NsShading *ns_reach_preview_get_shading(NsReachPreview *self)
{
    return self->shading;
}

const NsTravel *ns_reach_preview_get_travel(NsReachPreview *self)
{
    return self->travel;
}

gboolean ns_reach_preview_is_busy(NsReachPreview *self)
{
    return ns_job_runner_is_busy(self->runner);
}

gboolean ns_reach_preview_lacks_origin(NsReachPreview *self)
{
    return self->request.mode >= BY_TIME && !self->shading && !ns_job_runner_is_busy(self->runner);
}
