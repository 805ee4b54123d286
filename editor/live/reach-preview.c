#include "live/reach-preview.h"

typedef enum Mode {
    BY_AREA,
    BY_ISLAND,
    BY_TIME,
    MODE_COUNT,
} Mode;

static const char *const mode_names[MODE_COUNT] = {"area", "island", "time"};

typedef struct Request {
    Mode mode;
    NavMesh *mesh;
    NavFilter filter;
    NavVec3 origin;
    gboolean has_origin;
} Request;

struct _NsReachPreview {
    GObject parent_instance;
    Request request;
    NsShading *shading;
    GCancellable *job; /* NULL while none runs */
    gboolean is_job_stale;
};

G_DEFINE_FINAL_TYPE(NsReachPreview, ns_reach_preview, G_TYPE_OBJECT)

static guint changed_signal;

static void free_request(gpointer request)
{
    nav_mesh_unref(((Request *)request)->mesh);
    g_free(request);
}

static void run_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                          GCancellable *cancellable)
{
    const Request *request = data;
    NsShading *shading = request->mode == BY_ISLAND ? ns_shade_by_island(request->mesh, &request->filter)
                                                    : ns_shade_by_time(request->mesh, &request->filter,
                                                                       request->origin, cancellable);
    g_task_return_pointer(task, shading, shading ? (GDestroyNotify)ns_shading_free : NULL);
}

static void set_shading(NsReachPreview *self, NsShading *shading)
{
    g_clear_pointer(&self->shading, ns_shading_free);
    self->shading = shading;
    g_signal_emit(self, changed_signal, 0);
}

static void refresh(NsReachPreview *self);

static void on_finished(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer user)
{
    /* After a cancel, `user` may be gone. */
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    NsReachPreview *self = user;
    g_clear_object(&self->job);
    if (self->is_job_stale)
        refresh(self);
    set_shading(self, g_task_propagate_pointer(G_TASK(result), NULL));
}

static void cancel(NsReachPreview *self)
{
    g_cancellable_cancel(self->job);
    g_clear_object(&self->job);
}

/* A job that is under way is left to finish, or a drag would show nothing until it ended. */
static void refresh(NsReachPreview *self)
{
    const Request *request = &self->request;
    self->is_job_stale = self->job != NULL;
    if (!request->mesh || request->mode == BY_AREA || (request->mode == BY_TIME && !request->has_origin)) {
        cancel(self);
        if (self->shading)
            set_shading(self, NULL);
    } else if (!self->job) {
        self->job = g_cancellable_new();
        g_autoptr(GTask) task = g_task_new(NULL, self->job, on_finished, self);
        nav_mesh_ref(request->mesh);
        g_task_set_task_data(task, g_memdup2(request, sizeof *request), free_request);
        g_task_run_in_thread(task, run_in_thread);
    }
}

static gboolean filters_equal(const NavFilter *a, const NavFilter *b)
{
    gboolean is_equal = a->avoided == b->avoided;
    for (guint area = 0; area < NAV_MAX_AREAS; area++)
        is_equal = is_equal && a->costs[area] == b->costs[area];
    return is_equal;
}

void ns_reach_preview_update(NsReachPreview *self, NavMesh *mesh, const NavFilter *filter,
                             const NavVec3 *origin)
{
    Request old = self->request;
    Request now = {old.mode, nav_mesh_ref(mesh), *filter, origin ? *origin : old.origin, origin != NULL};
    gboolean has_moved = now.has_origin != old.has_origin || !ns_vec3_equal(now.origin, old.origin);
    self->request = now;
    if (mesh != old.mesh || !filters_equal(filter, &old.filter) || (now.mode == BY_TIME && has_moved))
        refresh(self);
    nav_mesh_unref(old.mesh);
}

static void ns_reach_preview_get_property(GObject *object, G_GNUC_UNUSED guint id, GValue *value,
                                          G_GNUC_UNUSED GParamSpec *spec)
{
    g_value_set_static_string(value, mode_names[NS_REACH_PREVIEW(object)->request.mode]);
}

static void ns_reach_preview_set_property(GObject *object, G_GNUC_UNUSED guint id, const GValue *value,
                                          G_GNUC_UNUSED GParamSpec *spec)
{
    NsReachPreview *self = NS_REACH_PREVIEW(object);
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (g_strcmp0(g_value_get_string(value), mode_names[mode]) == 0)
            self->request.mode = mode;
    cancel(self);
    refresh(self);
    g_signal_emit(self, changed_signal, 0);
}

static void ns_reach_preview_finalize(GObject *object)
{
    NsReachPreview *self = NS_REACH_PREVIEW(object);
    cancel(self);
    nav_mesh_unref(self->request.mesh);
    g_clear_pointer(&self->shading, ns_shading_free);
    G_OBJECT_CLASS(ns_reach_preview_parent_class)->finalize(object);
}

static void ns_reach_preview_class_init(NsReachPreviewClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->finalize = ns_reach_preview_finalize;
    object_class->get_property = ns_reach_preview_get_property;
    object_class->set_property = ns_reach_preview_set_property;
    g_object_class_install_property(
        object_class, 1,
        g_param_spec_string("colour-by", NULL, NULL, mode_names[BY_AREA], G_PARAM_READWRITE));
    changed_signal = g_signal_new("changed", NS_TYPE_REACH_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static void ns_reach_preview_init(NsReachPreview *self)
{
    self->request.filter = nav_filter_defaults();
}

NsReachPreview *ns_reach_preview_new(void)
{
    return g_object_new(NS_TYPE_REACH_PREVIEW, NULL);
}

const NsShading *ns_reach_preview_get_shading(NsReachPreview *self)
{
    return self->shading;
}

gboolean ns_reach_preview_is_busy(NsReachPreview *self)
{
    return self->job != NULL;
}

gboolean ns_reach_preview_lacks_origin(NsReachPreview *self)
{
    return self->request.mode == BY_TIME && !self->shading && !self->job;
}
