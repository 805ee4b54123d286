/* The viewport at eye height, walking on the navmesh. */
#include <glib/gi18n.h>

#include "viewport/viewport-private.h"

#define FIELD_OF_VIEW 65.0
#define FOCUS_DISTANCE 8.0 /* where the pivot is, which the shadows and the near plane go by */
#define WALK_SPEED 3.5
#define RUN_SPEED 8.0
#define TURN_DEGREES_PER_SECOND 120.0
#define MARK_PIXELS 34.0

static NavMesh *get_mesh(NsViewport *self)
{
    return ns_markup_preview_get_mesh(ns_workspace_get_markup(self->workspace));
}

static NavVec3 get_heading(const NsCamera *camera)
{
    return ns_vec3_cross(ns_vec3(0, 1, 0), ns_camera_get_right(camera));
}

static void put_camera_at_eye(NsViewport *self)
{
    self->camera.pivot = ns_vec3_add_scaled(ns_first_person_get_eye(self->person),
                                            ns_camera_get_forward(&self->camera), FOCUS_DISTANCE);
    ns_toolbox_follow_with_cut(self->toolbox, &self->cut_follower, ns_first_person_get_feet(self->person),
                               NULL);
    ns_viewport_camera_moved(self);
}

/* Under the pointer, or else in the middle of the view. A wall or a ceiling stands for the floor before it.
 */
static NavVec3 find_start(NsViewport *self)
{
    NsViewport *pointed = ns_viewport_get_pointed(self);
    NsPointer pointer = {pointed->camera, pointed->camera.width / 2, .y = pointed->camera.height / 2};
    if (pointed->pointer_inside) {
        pointer.x = pointed->pointer_x;
        pointer.y = pointed->pointer_y;
    }
    NavVec3 place = pointer.camera.pivot;
    if (!ns_toolbox_find_surface(self->toolbox, &pointer, &place))
        return place;
    NavSettings agent = ns_workspace_get_settings(self->workspace);
    NavVec3 before = ns_vec3_add_scaled(
        place, ns_camera_get_ray(&pointer.camera, pointer.x, pointer.y).direction, -agent.radius / 2);
    NsHit floor;
    gboolean is_lower = ns_level_pick(ns_workspace_get_level(self->workspace), (NsRay){before, {0, -1, 0}},
                                      INFINITY, NS_PICK_STATIC | NS_PICK_FRONT_FACES, &floor) &&
                        floor.position.y < place.y - agent.step_height;
    return is_lower ? floor.position : place;
}

static void begin(NsViewport *self)
{
    ns_toolbox_cancel(self->toolbox);
    g_object_set(self, "follow", FALSE, NULL);
    self->person = ns_first_person_new(get_mesh(self), find_start(self));
    if (!self->person) {
        self->is_on_foot = FALSE;
        ns_workspace_tell(self->workspace, _("There is no navmesh to walk on"));
        return;
    }
    ns_first_person_set_keys(self->person, ns_path_preview_get(ns_workspace_get_path(self->workspace))->keys);
    ns_toolbox_leave(self->toolbox);
    self->camera_before_walk = self->camera;
    self->camera.orthographic = FALSE;
    self->camera.pitch = 0;
    self->camera.distance = FOCUS_DISTANCE;
    self->camera.field_of_view = FIELD_OF_VIEW;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    put_camera_at_eye(self);
}

static void end(NsViewport *self)
{
    g_clear_pointer(&self->person, ns_first_person_free);
    ns_toolbox_stop_following(self->toolbox, &self->cut_follower);
    ns_viewport_set_camera(self, &self->camera_before_walk);
}

void ns_viewport_on_foot_changed(NsViewport *self)
{
    if (self->is_on_foot == (self->person != NULL))
        return;
    self->controls = (NsCameraControls){.speed_steps = self->controls.speed_steps};
    (self->is_on_foot ? begin : end)(self);
    ns_viewport_refresh(self);
}

void ns_viewport_stop_walking(NsViewport *self)
{
    if (self->person)
        g_object_set(self, "first-person", FALSE, NULL);
}

void ns_viewport_keep_footing(NsViewport *self)
{
    if (self->person && !ns_first_person_set_mesh(self->person, get_mesh(self)))
        ns_viewport_stop_walking(self);
    if (self->person)
        put_camera_at_eye(self);
}

static void pick_up_key(NsViewport *self)
{
    const NsObject *key = ns_first_person_pick_up(self->person, ns_workspace_get_level(self->workspace));
    g_autofree char *text = key ? g_strdup_printf(_("Picked up “%s”"), key->name) : NULL;
    if (text)
        ns_workspace_tell(self->workspace, "%s", text);
}

void ns_viewport_advance_walk(NsViewport *self, double seconds)
{
    if (!self->controls.held_keys && !ns_first_person_is_moving(self->person))
        return;
    NavVec3 keys = ns_camera_controls_get_direction(&self->controls);
    ns_camera_orbit(&self->camera,
                    -ns_camera_controls_get_turn(&self->controls) * TURN_DEGREES_PER_SECOND * seconds, 0);
    NavVec3 way = ns_vec3_add_scaled(ns_vec3_scale(ns_camera_get_right(&self->camera), keys.x),
                                     get_heading(&self->camera), keys.z);
    ns_first_person_follow_doors(self->person,
                                 ns_playback_get_sim(ns_workspace_get_playback(self->workspace)));
    ns_first_person_advance(
        self->person, ns_vec3_scale(ns_vec3_normalize(way), self->controls.fast ? RUN_SPEED : WALK_SPEED),
        seconds);
    pick_up_key(self);
    put_camera_at_eye(self);
    ns_viewport_refresh(self);
}

gboolean ns_viewport_walk_key(NsViewport *self, guint key, guint position)
{
    if (!self->person || ns_toolbox_is_busy(self->toolbox))
        return FALSE;
    if (key == GDK_KEY_Escape)
        ns_viewport_stop_walking(self);
    else if (key == GDK_KEY_space)
        ns_first_person_take_link(self->person, ns_camera_get_forward(&self->camera));
    else if (!ns_camera_controls_key(&self->controls, key, position, TRUE))
        return FALSE;
    ns_viewport_refresh(self);
    return TRUE;
}

const char *ns_viewport_get_walk_hint(NsViewport *self)
{
    if (ns_first_person_is_near_lift(self->person))
        return _("Space: ride the lift, up or down as you look · W A S D: walk · Drag: look · Esc: leave "
                 "first person");
    return ns_first_person_is_near_link(self->person)
               ? _("Space: take the link · W A S D: walk · Drag: look · Esc: leave first person")
               : _("W A S D: walk · Drag: look · Shift: run · Esc: leave first person");
}

void ns_viewport_draw_person(NsViewport *self, NsOverlay *overlay, const NsFrame *frame)
{
    NsSketch *sketch = &overlay->layers[NS_OVERLAY_FRONT];
    NsColor color = frame->options.palette->selection;
    NavVec3 feet = ns_first_person_get_feet(self->person);
    double size = MARK_PIXELS * ns_camera_get_metres_per_pixel(&frame->camera, feet);
    NavVec3 ahead = ns_vec3_add_scaled(feet, get_heading(&self->camera), size);
    NavVec3 aside = ns_vec3_scale(ns_camera_get_right(&self->camera), 0.7 * size);
    ns_sketch_triangle(sketch, (NavVec3[]){feet, ns_vec3_add(ahead, aside), ns_vec3_sub(ahead, aside)}, NULL,
                       ns_color_with_alpha(color, 0.4));
    ns_sketch_line(sketch, feet, feet, (NsStroke){.color = color, .width = 11});
}
