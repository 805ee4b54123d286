/* The viewport's part in a run: the clock, the driving keys and the follow camera. */
#include "viewport/viewport-private.h"
#include "widgets/key-position.h"

#define LEAST_PITCH 5.0
#define MOST_PITCH 80.0
#define NEAREST 3.0
#define FARTHEST 30.0
#define FOLLOW_SECONDS 0.12 /* in which the camera closes most of a gap */
#define HURT_DAMAGE 5.0

/* By their place on the keyboard, as the flight keys are. */
enum {
    AHEAD,
    BACK,
    LEFT,
    RIGHT,
    DRIVING_KEYS
};
static const guint POSITIONS[DRIVING_KEYS] = {GDK_KEY_w, GDK_KEY_s, GDK_KEY_a, GDK_KEY_d};

static int is_held(const NsViewport *self, int key)
{
    return (int)(self->driving_keys >> key & 1);
}

static void steer(NsViewport *self)
{
    ns_toolbox_steer(self->toolbox, &self->camera, is_held(self, RIGHT) - is_held(self, LEFT),
                     is_held(self, AHEAD) - is_held(self, BACK));
}

void ns_viewport_let_go(NsViewport *self)
{
    self->driving_keys = 0;
    steer(self);
}

gboolean ns_viewport_play_key(NsViewport *self, guint key, guint position, gboolean held)
{
    if (held && (!ns_toolbox_is_directing(self->toolbox) ||
                 !ns_playback_get_sim(ns_workspace_get_playback(self->workspace))))
        return FALSE;
    for (guint i = 0; i < DRIVING_KEYS; i++) {
        if (position == POSITIONS[i]) {
            self->driving_keys = held ? self->driving_keys | 1U << i : self->driving_keys & ~(1U << i);
            steer(self);
            return TRUE;
        }
    }
    if (!held || (key != GDK_KEY_space && !ns_key_is_letter(key, position, GDK_KEY_x)))
        return FALSE;
    ns_toolbox_give_order(
        self->toolbox,
        (NsOrder){.kind = key == GDK_KEY_space ? NS_ORDER_STRIKE : NS_ORDER_HURT, .damage = HURT_DAMAGE});
    return TRUE;
}

gboolean ns_viewport_is_following(NsViewport *self)
{
    return self->follows && ns_toolbox_get_lead_agent(self->toolbox);
}

void ns_viewport_follow(NsViewport *self, double seconds)
{
    const NavAgentState *agent = self->follows ? ns_toolbox_get_lead_agent(self->toolbox) : NULL;
    if (!agent && !self->person && self->cut_follower.is_following)
        ns_toolbox_stop_following(self->toolbox, &self->cut_follower);
    /* A tool may be moving this agent, and a camera that followed would make it move again, without end. */
    if (!agent || ns_toolbox_is_busy(self->toolbox))
        return;
    NsCamera *camera = &self->camera, before = *camera;
    NavVec3 chest = ns_vec3_add(agent->position, ns_vec3(0, 0.7 * agent->height, 0));
    gboolean is_there = ns_vec3_distance(camera->pivot, chest) < 1e-3;
    camera->pivot = is_there ? chest : ns_vec3_lerp(camera->pivot, chest, 1 - exp(-seconds / FOLLOW_SECONDS));
    camera->orthographic = FALSE;
    camera->pitch = CLAMP(camera->pitch, LEAST_PITCH, MOST_PITCH);
    camera->distance = CLAMP(camera->distance, NEAREST, FARTHEST);
    NavVec3 eye = ns_camera_get_eye(camera);
    ns_toolbox_follow_with_cut(self->toolbox, &self->cut_follower, agent->position, &eye);
    if (!ns_camera_is_same_view(camera, &before))
        ns_viewport_camera_moved(self);
}

void ns_viewport_advance_play(NsViewport *self, double seconds)
{
    NsPlayback *playback = ns_workspace_get_playback(self->workspace);
    if (!ns_playback_get_playing(playback))
        return;
    if (self->driving_keys)
        steer(self);
    ns_playback_advance(playback, seconds);
    ns_viewport_follow(self, seconds);
}
