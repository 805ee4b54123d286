#include "tools/tool.h"

#include <glib/gi18n.h>

#include "base/class.h"
#include "base/number.h"
#include "nav/storeys.h"
#include "tools/aim.h"
#include "tools/grid.h"

#define HIGHEST_FLOOR 1e7

G_DEFINE_FINAL_TYPE(NsToolbox, ns_toolbox, G_TYPE_OBJECT)

enum {
    PROP_TOOL = 1,
    PROP_SNAP,
    PROP_GRID,
    PROP_LOCAL,
    PROP_CUT,
    PROP_FLOOR_HEIGHT,
    PROP_CUT_HEIGHT,
    PROP_ISOLATE,
    PROP_SHOW_MARKUP,
    PROP_SHOW_GENERATED,
    PROP_COUNT,
};

static guint changed_signal;

static void emit_changed(NsToolbox *self)
{
    g_signal_emit(self, changed_signal, 0);
}

static gboolean update(NsToolbox *self)
{
    self->takes_typed = FALSE;
    self->typed_fault = NULL;
    return self->document && (self->is_inside || self->is_busy) &&
           self->tool->class->update(self, self->state);
}

static void choose_tool(NsToolbox *self, const char *key)
{
    const NsToolInfo *tool = ns_tool_find(key);
    if (!tool || (ns_tool_needs_level(key) && ns_document_refuse_if_read_only(self->document)))
        return;
    ns_toolbox_finish(self, FALSE);
    g_free(self->state);
    self->tool = tool;
    self->state = g_malloc0(tool->class->state_size);
    self->hovered = 0;
    self->hovered_node = NS_MODEL_NONE;
    if (self->survey)
        ns_live_survey_aim(self->survey, NULL);
    if (self->reach && tool->class == &ns_times_tool)
        g_object_set(self->reach, "colour-by", "time", NULL);
    self->hovered_link = 0;
    self->is_pressed = self->has_spot = FALSE;
    /* What it makes would be invisible. */
    if (tool->kind && !tool->kind->is_geometry && !self->shows_markup)
        g_object_set(self, "show-markup", TRUE, NULL);
}

/* It is what is out of sight that is listed, so that objects drawn meanwhile show. */
static void isolate(NsToolbox *self, gboolean is_on)
{
    g_autoptr(NsSelection) contents = ns_edit_get_contents(self->document);
    g_autoptr(NsSelection) all = is_on && contents->count > 0 ? ns_selection_new_all(ns_toolbox_level(self))
                                                              : ns_selection_new(NULL, 0);
    ns_selection_unref(self->set_aside);
    self->set_aside = ns_selection_subtract(all, contents);
}

static gboolean *switch_for(NsToolbox *self, guint id)
{
    gboolean *const switches[PROP_COUNT] = {[PROP_SNAP] = &self->snap,
                                            [PROP_LOCAL] = &self->local,
                                            [PROP_CUT] = &self->cut,
                                            [PROP_SHOW_MARKUP] = &self->shows_markup,
                                            [PROP_SHOW_GENERATED] = &self->shows_generated};
    return switches[id];
}

static double *number_for(NsToolbox *self, guint id)
{
    double *const numbers[PROP_COUNT] = {[PROP_GRID] = &self->grid,
                                         [PROP_FLOOR_HEIGHT] = &self->floor_height,
                                         [PROP_CUT_HEIGHT] = &self->cut_height};
    return numbers[id];
}

static void ns_toolbox_get_property(GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
    NsToolbox *self = NS_TOOLBOX(object);
    if (id == PROP_TOOL)
        g_value_set_string(value, self->tool->key);
    else if (number_for(self, id))
        g_value_set_double(value, *number_for(self, id));
    else
        g_value_set_boolean(value, id == PROP_ISOLATE ? self->set_aside->count > 0 : *switch_for(self, id));
}

static void ns_toolbox_set_property(GObject *object, guint id, const GValue *value,
                                    G_GNUC_UNUSED GParamSpec *spec)
{
    NsToolbox *self = NS_TOOLBOX(object);
    if (id == PROP_TOOL)
        choose_tool(self, g_value_get_string(value));
    else if (number_for(self, id))
        *number_for(self, id) = g_value_get_double(value);
    else if (id == PROP_ISOLATE)
        isolate(self, g_value_get_boolean(value));
    else
        *switch_for(self, id) = g_value_get_boolean(value);
    if (!ns_grid_is_in_series(self->grid, self->is_grid_decimal))
        self->is_grid_decimal = ns_grid_is_in_series(self->grid, TRUE);
    self->has_floor |= id == PROP_FLOOR_HEIGHT;
    if (id == PROP_CUT && self->cut)
        ns_toolbox_place_cut(self);
    update(self);
    emit_changed(self);
}

static void ns_toolbox_finalize(GObject *object)
{
    NsToolbox *self = NS_TOOLBOX(object);
    ns_toolbox_finish(self, FALSE);
    g_free(self->state);
    g_string_free(self->typed, TRUE);
    g_hash_table_unref(self->last_made);
    ns_selection_unref(self->set_aside);
    g_clear_object(&self->document);
    g_clear_object(&self->path);
    g_clear_object(&self->preview);
    g_clear_object(&self->playback);
    g_clear_object(&self->survey);
    g_clear_object(&self->sight);
    g_clear_object(&self->reach);
    G_OBJECT_CLASS(ns_toolbox_parent_class)->finalize(object);
}

static void ns_toolbox_class_init(NsToolboxClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->finalize = ns_toolbox_finalize;
    object_class->get_property = ns_toolbox_get_property;
    object_class->set_property = ns_toolbox_set_property;
    GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
    static GParamSpec *properties[PROP_COUNT];
    properties[PROP_TOOL] = g_param_spec_string("tool", NULL, NULL, "select", flags);
    properties[PROP_SNAP] = g_param_spec_boolean("snap", NULL, NULL, TRUE, flags);
    properties[PROP_GRID] = g_param_spec_double("grid", NULL, NULL, NS_FINEST_GRID, NS_COARSEST_GRID, 0.5,
                                                flags | G_PARAM_LAX_VALIDATION);
    properties[PROP_LOCAL] = g_param_spec_boolean("local", NULL, NULL, FALSE, flags);
    properties[PROP_CUT] = g_param_spec_boolean("height-cut", NULL, NULL, FALSE, flags);
    properties[PROP_FLOOR_HEIGHT] = g_param_spec_double("floor-height", NULL, NULL, -HIGHEST_FLOOR,
                                                        HIGHEST_FLOOR, 0, flags | G_PARAM_LAX_VALIDATION);
    properties[PROP_CUT_HEIGHT] = g_param_spec_double("cut-height", NULL, NULL, NS_LEAST_SIZE, HIGHEST_FLOOR,
                                                      1.5, flags | G_PARAM_LAX_VALIDATION);
    properties[PROP_ISOLATE] = g_param_spec_boolean("isolate", NULL, NULL, FALSE, flags);
    properties[PROP_SHOW_MARKUP] = g_param_spec_boolean("show-markup", NULL, NULL, TRUE, flags);
    properties[PROP_SHOW_GENERATED] = g_param_spec_boolean("show-generated-links", NULL, NULL, TRUE, flags);
    g_object_class_install_properties(object_class, PROP_COUNT, properties);
    ns_class_add_signal(class, "part-clicked", 2, G_TYPE_UINT);
    changed_signal =
        g_signal_new("changed", NS_TYPE_TOOLBOX, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void ns_toolbox_init(NsToolbox *self)
{
    self->snap = self->shows_markup = self->shows_generated = TRUE;
    self->grid = 0.5;
    self->typed = g_string_new(NULL);
    self->last_made = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ns_object_unref);
    self->set_aside = ns_selection_new(NULL, 0);
    choose_tool(self, "select");
}

NsToolbox *ns_toolbox_new(NsPathPreview *path, NsMarkupPreview *preview)
{
    NsToolbox *self = g_object_new(NS_TYPE_TOOLBOX, NULL);
    self->path = g_object_ref(path);
    self->preview = g_object_ref(preview);
    return self;
}

static void forget_parts(NsToolbox *self)
{
    self->chosen_link = self->chosen_agent = 0;
    self->chosen_point = 0;
}

void ns_toolbox_set_document(NsToolbox *self, NsDocument *document)
{
    ns_toolbox_finish(self, FALSE);
    if (self->document)
        g_signal_handlers_disconnect_by_data(self->document, self);
    g_set_object(&self->document, document);
    g_signal_connect_object(document, "selection-changed", G_CALLBACK(forget_parts), self, G_CONNECT_SWAPPED);
    forget_parts(self);
    self->is_inside = FALSE;
    g_object_set(self, "tool", "select", "isolate", FALSE, "height-cut", FALSE, "floor-height", 0.0,
                 "cut-height", NS_PLAN_CUT_SHARE * ns_toolbox_agent(self).height, NULL);
    self->has_floor = FALSE;
}

/* A run starts with the tool that directs it, and gives it up when it stops. */
static void playback_toggled(NsToolbox *self)
{
    gboolean is_active = ns_playback_get_active(self->playback);
    self->steering = ns_vec3(0, 0, 0);
    if (is_active != ns_toolbox_is_directing(self))
        g_object_set(self, "tool", is_active ? "direct" : "select", NULL);
}

void ns_toolbox_set_playback(NsToolbox *self, NsPlayback *playback)
{
    g_set_object(&self->playback, playback);
    g_signal_connect_object(playback, "notify::active", G_CALLBACK(playback_toggled), self,
                            G_CONNECT_SWAPPED);
}

static void survey_changed(NsToolbox *self)
{
    if (self->tool->class == &ns_probe_tool && update(self))
        emit_changed(self);
}

void ns_toolbox_set_survey(NsToolbox *self, NsLiveSurvey *survey)
{
    g_set_object(&self->survey, survey);
    g_signal_connect_object(survey, "changed", G_CALLBACK(survey_changed), self, G_CONNECT_SWAPPED);
}

void ns_toolbox_set_reach(NsToolbox *self, NsReachPreview *reach)
{
    g_set_object(&self->reach, reach);
}

void ns_toolbox_set_sight(NsToolbox *self, NsSightPreview *sight)
{
    g_set_object(&self->sight, sight);
}

void ns_toolbox_set_agent_type(NsToolbox *self, guint agent_type)
{
    self->agent_type = agent_type;
}

void ns_toolbox_move(NsToolbox *self, const NsPointer *pointer)
{
    gboolean has_moved = pointer->x != self->pointer.x || pointer->y != self->pointer.y;
    self->pointer = *pointer;
    self->is_inside = TRUE;
    if (update(self) || (has_moved && ns_toolbox_shows_times(self)))
        emit_changed(self);
}

void ns_toolbox_press(NsToolbox *self, const NsPointer *pointer)
{
    ns_toolbox_move(self, pointer);
    self->pressed_at = *pointer;
    self->is_pressed = TRUE;
    self->tool->class->press(self, self->state);
    emit_changed(self);
}

void ns_toolbox_release(NsToolbox *self, const NsPointer *pointer)
{
    ns_toolbox_move(self, pointer);
    gboolean was_pressed = self->is_pressed;
    self->is_pressed = FALSE;
    if (was_pressed && self->tool->class->release)
        self->tool->class->release(self, self->state);
    update(self);
    emit_changed(self);
}

void ns_toolbox_leave(NsToolbox *self)
{
    self->is_inside = FALSE;
    self->hovered = 0;
    self->hovered_link = 0;
    emit_changed(self);
}

void ns_toolbox_begin(NsToolbox *box, const char *step_name)
{
    ns_document_begin(box->document, step_name);
    box->is_busy = box->is_editing = TRUE;
}

void ns_toolbox_finish(NsToolbox *box, gboolean keep)
{
    if (!box->is_busy)
        return;
    keep = keep && !box->typed_fault;
    box->typed_fault = NULL;
    box->is_busy = box->is_pressed = FALSE;
    g_string_truncate(box->typed, 0);
    box->quarter_turns = 0;
    box->take_key = NULL;
    box->item = 0;
    gboolean was_editing = box->is_editing;
    box->is_editing = FALSE;
    if (box->tool->class->finish)
        box->tool->class->finish(box, box->state, keep);
    if (was_editing)
        (keep ? ns_document_commit : ns_document_cancel)(box->document);
}

gboolean ns_toolbox_is_busy(NsToolbox *self)
{
    return self->is_busy;
}

void ns_toolbox_refresh(NsToolbox *box)
{
    update(box);
    if (!box->takes_typed)
        g_string_truncate(box->typed, 0);
    emit_changed(box);
}

void ns_toolbox_cancel(NsToolbox *self)
{
    if (!self->is_busy)
        return;
    ns_toolbox_finish(self, FALSE);
    emit_changed(self);
}

void ns_toolbox_escape(NsToolbox *self)
{
    const NsToolClass *class = self->tool->class;
    if (self->is_busy)
        ns_toolbox_finish(self, FALSE);
    else if (self->chosen_point || ns_toolbox_get_generated_link(self))
        forget_parts(self);
    else if (class == &ns_select_tool && ns_document_get_selection(self->document)->count == 0)
        ns_document_close_copy(self->document);
    else if (class == &ns_select_tool)
        ns_document_select(self->document, NULL);
    else if (!class->clear || !class->clear(self, self->state))
        g_object_set(self, "tool", "select", NULL);
    emit_changed(self);
}

void ns_toolbox_step_grid(NsToolbox *self, int steps)
{
    g_object_set(self, "grid", ns_grid_step(self->grid, self->is_grid_decimal, steps), NULL);
}

void ns_toolbox_nudge(NsToolbox *self, const NsCamera *camera, int right, int ahead, int up)
{
    NavVec3 across = ns_nearest_axis(ns_camera_get_right(camera)), upward = {0, 1, 0};
    NavVec3 away = ns_is_side_view(camera) ? upward : ns_vec3_cross(upward, across);
    NavVec3 steps = ns_vec3_add_scaled(ns_vec3_add_scaled(ns_vec3(0, up, 0), across, right), away, ahead);
    ns_edit_nudge(self->document, ns_vec3_scale(steps, self->grid));
}

/* Agents, doors, obstacles and lifts are what there is to watch in play, with or without the markup. */
static gboolean is_in_play(NsToolbox *box, const NsObject *object)
{
    return (object->kind->look != NS_LOOK_WIREFRAME || object->kind->has_stops) && ns_toolbox_sim(box);
}

gboolean ns_toolbox_is_shown(NsToolbox *box, const NsObject *object)
{
    return !object->hidden &&
           (box->shows_markup || !ns_object_is_markup(object) || is_in_play(box, object)) &&
           !ns_selection_contains(box->set_aside, object->id);
}

gboolean ns_toolbox_is_selectable(NsToolbox *box, const NsObject *object)
{
    const NsLevel *level = ns_toolbox_level(box);
    return !object->locked && ns_toolbox_is_shown(box, object) &&
           (!level->open_copy || ns_level_is_member_of(level, object, level->open_copy));
}

GArray *ns_toolbox_add_selectable(NsToolbox *box, GArray *ids,
                                  gboolean (*filter)(NsToolbox *, const NsObject *))
{
    ns_foreach_object (object, ns_toolbox_level(box))
        if (object->shape != NS_SHAPE_GROUP && ns_toolbox_is_selectable(box, object) &&
            !ns_level_find_closed_copy(ns_toolbox_level(box), object) && (!filter || filter(box, object)))
            g_array_append_val(ids, object->id);
    return ids;
}

void ns_toolbox_select_all(NsToolbox *self)
{
    ns_document_select(self->document,
                       ns_selection_new_take(ns_toolbox_add_selectable(self, ns_id_array_new(), NULL)));
}

void ns_toolbox_select_clicked(NsToolbox *box, NsId id)
{
    const NsSelection *old = ns_document_get_selection(box->document);
    g_autoptr(NsSelection) clicked = ns_selection_new(&id, id != 0);
    if (!(box->pointer.modifiers & NS_MODIFIER_EXTEND))
        ns_document_select(box->document, g_steal_pointer(&clicked));
    else if (ns_selection_contains(old, id))
        ns_document_select(box->document, ns_selection_subtract(old, clicked));
    else
        ns_document_select(box->document, ns_selection_union(old, clicked));
}

void ns_toolbox_release_double(NsToolbox *self, const NsPointer *pointer)
{
    const NsObject *copy = ns_edit_get_single(self->document);
    NsId id =
        self->tool->class == &ns_select_tool && !self->is_busy && copy && copy->prefab_path && copy->prefab
            ? copy->id
            : 0;
    ns_toolbox_release(self, pointer);
    g_autoptr(GError) error = NULL;
    if (ns_selection_contains(ns_document_get_selection(self->document), id) &&
        !ns_document_open_copy(self->document, id, &error))
        g_signal_emit_by_name(self->document, "refused", error->message);
}

/* Corner brackets, which do not hide what is being edited. */
static void draw_open_copy(const NsObject *copy, NsCanvas *canvas)
{
    NsTransform frame = ns_object_get_frame(copy);
    NavBounds bounds = ns_bounds_grow(ns_object_get_local_bounds(copy), 0.15);
    for (guint corner = 0; corner < 8; corner++) {
        NavVec3 from = ns_transform_point(&frame, ns_bounds_corner(bounds, corner));
        for (guint axis = 1; axis < 8; axis *= 2)
            canvas->line(
                canvas, from,
                ns_vec3_lerp(from, ns_transform_point(&frame, ns_bounds_corner(bounds, corner ^ axis)), 0.15),
                NS_INK_ACTIVE, 2);
    }
}

void ns_toolbox_draw(NsToolbox *self, NsCanvas *canvas)
{
    if (ns_document_get_open_copy(self->document))
        draw_open_copy(ns_document_get_open_copy(self->document), canvas);
    ns_draw_chosen_marks(self, canvas);
    ns_draw_times_at_pointer(self, canvas);
    if (self->tool->class->draw)
        self->tool->class->draw(self, self->state, canvas);
}

char *ns_toolbox_get_hint(NsToolbox *self)
{
    if (self->typed_fault)
        return g_strdup_printf(_("Typed: %s · %s · Esc: cancel"), self->typed->str, self->typed_fault);
    if (self->typed->len > 0)
        return g_strdup_printf(_("Typed: %s · Enter: accept · Esc: cancel"), self->typed->str);
    return self->tool->class->hint(self, self->state);
}

NsId ns_toolbox_get_hovered(NsToolbox *self)
{
    return self->hovered;
}

uint32_t ns_toolbox_get_hovered_node(NsToolbox *self)
{
    return self->hovered_node;
}

double ns_toolbox_get_grid(NsToolbox *self)
{
    return self->grid;
}

double ns_toolbox_get_cut_height(NsToolbox *self)
{
    return self->cut ? self->floor_height + self->cut_height : INFINITY;
}

const NsSelection *ns_toolbox_get_set_aside(NsToolbox *self)
{
    return self->set_aside;
}
