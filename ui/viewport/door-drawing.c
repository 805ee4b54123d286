/* Draws the leaves of doors afresh for each frame, and says which key each locked one needs. */
#include "viewport/drawing.h"

#include <glib/gi18n.h>

#include "nav/doors.h"
#include "render/sketch.h"

/* In metres from a door: it starts to open for the designer on foot, and it is wide open. */
#define OPENS_FROM 2.2
#define OPEN_FROM 1.0
#define UNDER_CUT 0.005
#define LONGEST_NAME 30

enum {
    MOST_LABELS = 16, /* the nearest */
    ARC_STEPS = 8,
};

typedef struct Label {
    NavVec3 place;
    const char *key; /* or NULL */
    gboolean is_door;
    double distance; /* negative if it is selected or hovered */
} Label;

typedef struct Stage {
    NsOverlay *overlay;
    const NsFrame *frame;
    NsWorkspace *workspace;
    NsToolbox *toolbox;
    const NavSim *sim;
    const NsFirstPerson *person;
    GArray *leaves, *labels;
} Stage;

static gboolean is_chosen(const Stage *stage, const NsObject *item)
{
    return item->id == ns_toolbox_get_hovered(stage->toolbox) ||
           ns_selection_contains(ns_document_get_selection(ns_workspace_get_document(stage->workspace)),
                                 item->id);
}

static void add_label(const Stage *stage, const NsObject *item, NavVec3 place, const char *key)
{
    Label label = {place, key, ns_as_door(item) != NULL,
                   is_chosen(stage, item) ? -1 : ns_vec3_distance(place, stage->frame->eye)};
    if (ns_frustum_meets(&stage->frame->frustum, (NavBounds){place, place}))
        g_array_append_val(stage->labels, label);
}

static NavVec3 find_leaf_middle(const NavDoor *door, double share)
{
    NsTransform leaf;
    nav_door_get_leaf(door, share, leaf.m);
    return ns_transform_point(&leaf, ns_vec3(0, 0, 0));
}

/* It swings away from them. */
static double find_share_for_person(const Stage *stage, const NsLevelDoor *entry)
{
    NavVec3 feet = ns_first_person_get_feet(stage->person), centre = entry->object->position;
    double distance = ns_bounds_distance(entry->object->bounds, (NavBounds){feet, feet});
    if (distance > OPENS_FROM || !ns_first_person_passes_door(stage->person, entry->door.id))
        return 0;
    NavVec3 swing = ns_vec3_sub(find_leaf_middle(&entry->door, 1), find_leaf_middle(&entry->door, -1));
    return MIN((OPENS_FROM - distance) / (OPENS_FROM - OPEN_FROM), 1) *
           (ns_vec3_dot(swing, ns_vec3_sub(centre, stage->frame->camera.pivot)) > 0 ? -1 : 1);
}

/* As a floor plan shows it: the way that the middle of its foot goes. */
static void draw_travel(const Stage *stage, const NsLevelDoor *entry, NsColor color)
{
    NavVec3 points[ARC_STEPS + 1];
    for (int i = 0; i <= ARC_STEPS; i++)
        points[i] = ns_vec3_sub(find_leaf_middle(&entry->door, (double)i / ARC_STEPS),
                                ns_vec3(0, ns_bounds_size(entry->object->bounds).y / 2, 0));
    NsStroke stroke = {.color = color, .width = 2};
    NsSketch *sketch = &stage->overlay->layers[NS_OVERLAY_GROUND];
    ns_sketch_polyline(sketch, points, ARC_STEPS + 1, stroke);
    ns_sketch_arrowhead(sketch, points[ARC_STEPS - 1], points[ARC_STEPS], 0.2, stroke);
}

static void draw_tie(const Stage *stage, const NsObject *door, const NsObject *key)
{
    if (key && (is_chosen(stage, door) || is_chosen(stage, key)))
        ns_sketch_dashes(&stage->overlay->layers[NS_OVERLAY_FRONT], door->position,
                         ns_vec3_add(key->position, ns_vec3(0, NS_POLE_HEIGHT / 2, 0)),
                         (NsStroke){.color = stage->frame->options.palette->key, .width = 2});
}

/* A leaf that the cut goes through has no top, and is too thin to see from above. */
static void draw_section(const Stage *stage, const NsInstance *leaf)
{
    NavVec3 middle = ns_transform_point(&leaf->transform, ns_vec3(0, 0, 0)),
            along = ns_transform_axis(&leaf->transform, 0), across = ns_transform_axis(&leaf->transform, 2);
    double cut = stage->frame->options.cut_height;
    if (fabs(cut - middle.y) > fabs(ns_transform_axis(&leaf->transform, 1).y) / 2)
        return;
    NavVec3 width = ns_vec3_length(along) > ns_vec3_length(across) ? along : across;
    middle.y = cut - UNDER_CUT;
    ns_sketch_line(&stage->overlay->layers[NS_OVERLAY_WORLD], ns_vec3_add_scaled(middle, width, -0.5),
                   ns_vec3_add_scaled(middle, width, 0.5), (NsStroke){.color = leaf->color, .width = 5});
}

static void draw_door(const Stage *stage, const NsLevelDoor *entry)
{
    const NsObject *item = entry->object;
    const NsPalette *palette = stage->frame->options.palette;
    const NavDoorStatus *status = stage->sim ? nav_sim_door(stage->sim, entry->door.id) : NULL;
    NavDoorState state = status ? status->state : entry->door.state;
    NsInstance leaf = *item->instances;
    leaf.color = state == NAV_DOOR_LOCKED ? palette->key : palette->door;
    double share = stage->person ? find_share_for_person(stage, entry) : 0;
    if (status && (share == 0 || status->openness > 0))
        memcpy(leaf.transform.m, status->leaf, sizeof leaf.transform.m);
    else
        nav_door_get_leaf(&entry->door, state == NAV_DOOR_OPEN ? 1 : share, leaf.transform.m);
    g_array_append_val(stage->leaves, leaf);
    if (item->bounds.min.y > stage->frame->options.cut_height)
        return;
    draw_section(stage, &leaf);
    if (!status && is_chosen(stage, item))
        draw_travel(stage, entry, palette->marker);
    double top = fmin(item->bounds.max.y, stage->frame->options.cut_height);
    if (state == NAV_DOOR_LOCKED && share == 0)
        add_label(stage, item, ns_vec3_with_axis(item->position, 1, top), ns_door_get_key(item));
}

static int compare_labels(gconstpointer one, gconstpointer other)
{
    const Label *a = one, *b = other;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

static void draw_labels(const Stage *stage)
{
    g_array_sort(stage->labels, compare_labels);
    for (guint i = 0; i < MIN(stage->labels->len, MOST_LABELS); i++) {
        const Label *label = &g_array_index(stage->labels, Label, i);
        const char *key = label->key ? label->key : "";
        g_autofree char *name = g_utf8_substring(key, 0, MIN(g_utf8_strlen(key, -1), LONGEST_NAME));
        g_autofree char *need = label->key ? g_strdup_printf(_("Needs %s"), name) : g_strdup(_("Locked"));
        /* On foot, the labels of rooms that are out of sight would only confuse. */
        if (!stage->person || label->distance < 3 * OPENS_FROM)
            ns_overlay_label(stage->overlay, label->place, label->is_door ? need : name,
                             stage->frame->options.palette->key);
    }
}

void ns_draw_doors(NsOverlay *overlay, NsRenderer *renderer, const NsFrame *frame, NsWorkspace *workspace,
                   const NsFirstPerson *person)
{
    const NsLevel *level = ns_workspace_get_level(workspace);
    g_autoptr(GArray) doors = ns_level_list_doors(level);
    g_autoptr(GArray) leaves = g_array_new(FALSE, FALSE, sizeof(NsInstance));
    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(Label));
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    Stage stage = {overlay,
                   frame,
                   workspace,
                   ns_workspace_get_toolbox(workspace),
                   ns_playback_get_sim(ns_workspace_get_playback(workspace)),
                   person,
                   leaves,
                   labels};
    ns_foreach_markup (key, level, &ns_kind_key) {
        if (!ns_toolbox_is_shown(stage.toolbox, key) || key->position.y > frame->options.cut_height)
            continue;
        g_hash_table_insert(keys, key->name, (gpointer)key);
        add_label(&stage, key, ns_vec3_add(key->position, ns_vec3(0, NS_POLE_HEIGHT, 0)), key->name);
    }
    for (guint i = 0; i < doors->len; i++) {
        const NsLevelDoor *entry = &g_array_index(doors, NsLevelDoor, i);
        if (!ns_toolbox_is_shown(stage.toolbox, entry->object))
            continue;
        draw_door(&stage, entry);
        if (ns_door_get_key(entry->object))
            draw_tie(&stage, entry->object, g_hash_table_lookup(keys, ns_door_get_key(entry->object)));
    }
    draw_labels(&stage);
    ns_renderer_set_instances(renderer, NS_GROUP_DOORS, leaves);
}
