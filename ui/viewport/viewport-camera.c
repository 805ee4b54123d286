/* Where the viewport looks when it is told to: along an axis, or at the selection. */
#include "document/edit/objects.h"
#include "nav/play/actors.h"
#include "tools/height-cut.h"
#include "viewport/viewport-private.h"

#define FRAME_MARGIN 1.0

const NsCamera *ns_viewport_get_camera(NsViewport *self)
{
    return &self->camera;
}

void ns_viewport_set_camera(NsViewport *self, const NsCamera *camera)
{
    ns_viewport_stop_walking(self);
    NsCamera before = self->camera;
    self->frame_pending = FALSE;
    self->camera = *camera;
    self->camera.width = before.width;
    self->camera.height = before.height;
    self->camera.scene = before.scene;
    ns_viewport_camera_moved(self);
}

void ns_viewport_look(NsViewport *self, double yaw, double pitch, gboolean orthographic)
{
    ns_viewport_stop_walking(self);
    self->camera.yaw = yaw;
    self->camera.pitch = pitch;
    self->camera.orthographic = orthographic;
    ns_viewport_camera_moved(self);
}

/* An agent's own bounds hold only its feet, and in play it is somewhere else. */
static NavBounds get_bounds_of_actors(NsViewport *self, const NsSelection *items)
{
    g_autoptr(GArray) actors =
        ns_list_actors(ns_workspace_get_level(self->workspace),
                       ns_playback_get_sim(ns_workspace_get_playback(self->workspace)));
    NavBounds bounds = ns_bounds_empty();
    for (guint i = 0; i < actors->len; i++) {
        const NsActor *actor = &g_array_index(actors, NsActor, i);
        NavVec3 feet = actor->state.position, room = ns_vec3_scale(ns_vec3(1, 1, 1), actor->state.height);
        if (ns_selection_contains(items, actor->item->id))
            bounds = ns_bounds_union(bounds, (NavBounds){ns_vec3_sub(feet, room), ns_vec3_add(feet, room)});
    }
    return bounds;
}

static NavBounds get_selected_bounds(NsViewport *self)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    uint32_t node = ns_workspace_get_node(self->workspace);
    if (node == NS_MODEL_NONE)
        return ns_bounds_union(ns_level_get_bounds_of(ns_document_get_level(document), contents),
                               get_bounds_of_actors(self, contents));
    const NsObject *object = ns_edit_get_single(document);
    NavBounds bounds = ns_bounds_empty();
    for (guint i = 0; i < object->instance_count; i++)
        if (ns_object_is_in_branch(object, object->instances[i].node, node))
            bounds = ns_bounds_union(bounds, object->instances[i].bounds);
    return bounds;
}

void ns_viewport_show_place(NsViewport *self, NavBounds bounds, NavVec3 place)
{
    NsCamera camera = self->camera;
    ns_camera_frame(&camera, bounds);
    ns_viewport_set_camera(self, &camera);
    ns_toolbox_show_height(self->toolbox, place.y);
}

/* Not in play, where what is selected may have moved. */
static void uncover_selection(NsViewport *self)
{
    g_autoptr(NsSelection) contents = ns_edit_get_contents(ns_workspace_get_document(self->workspace));
    NavBounds bounds = ns_level_get_bounds_of(ns_workspace_get_level(self->workspace), contents);
    if (!ns_bounds_is_empty(bounds) && bounds.min.y > ns_toolbox_get_cut_height(self->toolbox) &&
        !ns_playback_get_active(ns_workspace_get_playback(self->workspace)))
        ns_toolbox_show_height(self->toolbox, bounds.min.y);
}

void ns_viewport_frame(NsViewport *self)
{
    ns_viewport_stop_walking(self);
    self->camera.field_of_view = ns_camera_default().field_of_view;
    if (self->is_split)
        ns_viewport_frame(self->plan);
    NavBounds bounds = get_selected_bounds(self);
    uncover_selection(self);
    /* A margin keeps something small in its surroundings. */
    NavVec3 margin = {FRAME_MARGIN, FRAME_MARGIN, FRAME_MARGIN};
    bounds = (NavBounds){ns_vec3_sub(bounds.min, margin), ns_vec3_add(bounds.max, margin)};
    self->frame_pending =
        !gtk_widget_get_mapped(GTK_WIDGET(self)) || gtk_widget_get_width(GTK_WIDGET(self)) == 0;
    ns_camera_frame(&self->camera, ns_bounds_is_empty(bounds) ? self->camera.scene : bounds);
    ns_viewport_camera_moved(self);
}
