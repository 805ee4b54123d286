/* What the tools see of the toolbox, and what it asks of them. */
#ifndef NS_TOOLS_TOOL_H
#define NS_TOOLS_TOOL_H

#include "document/edit/motion.h"
#include "model/pick.h"
#include "tools/toolbox.h"

G_BEGIN_DECLS

/* In pixels: a press that moves less is a click. */
#define NS_CLICK_SLOP 4
/* In metres: how far a new volume reaches under the ground that it is drawn on, so as to hold it. */
#define NS_VOLUME_DEPTH 0.5

/* `state` is the tool's own, zeroed when the tool is chosen. Only `press`, `update` and `hint` are required.
 */
typedef struct NsToolClass {
    gsize state_size;
    void (*press)(NsToolbox *box, gpointer state);
    /* TRUE if there is something new to draw. */
    gboolean (*update)(NsToolbox *box, gpointer state);
    void (*release)(NsToolbox *box, gpointer state);
    /* The gesture is over, and what it did is kept or not. */
    void (*finish)(NsToolbox *box, gpointer state, gboolean keep);
    /* Removes what the tool has left on show. FALSE if there was nothing. */
    gboolean (*clear)(NsToolbox *box, gpointer state);
    void (*draw)(NsToolbox *box, gpointer state, NsCanvas *canvas);
    char *(*hint)(NsToolbox *box, gpointer state);
} NsToolClass;

struct _NsToolbox {
    GObject parent_instance;
    NsDocument *document;
    NsPathPreview *path;
    NsMarkupPreview *preview;
    NsLiveSurvey *survey;  /* or NULL */
    NsReachPreview *reach; /* or NULL */
    NsSightPreview *sight; /* or NULL */
    NsPlayback *playback;  /* or NULL */
    uint64_t chosen_agent; /* one that was spawned, or 0 */
    NavVec3 steering;
    guint agent_type;

    const NsToolInfo *tool;
    gpointer state;
    gboolean is_busy;    /* a tool sets it when its gesture begins */
    gboolean is_editing; /* that is a gesture of the document too */
    NsId item;           /* what the gesture has made, or 0 */
    gboolean has_spot;
    NavVec3 spot; /* the place under the pointer, as the tool sees it */
    GString *typed;
    /* What the tool's last update made of it. */
    gboolean takes_typed;
    const char *typed_fault; /* why it cannot be used, or NULL. The gesture cannot then be kept */
    gboolean is_leg_level;   /* to the stop that is being dragged, as it was at the start */
    guint quarter_turns;     /* asked for during the gesture */
    /* A gesture may set this to have the first say on keys. TRUE if it used the key. */
    gboolean (*take_key)(NsToolbox *box, gpointer state, gunichar character);
    GHashTable *last_made;    /* from a tool to a copy of the last thing that it made */
    gboolean is_grid_decimal; /* the series that the grid steps along */

    NsPointer pointer, pressed_at;
    gboolean is_inside, is_pressed;
    NsId hovered;
    uint32_t hovered_node; /* of its mesh, or NS_MODEL_NONE for all of it */
    /* What is chosen though it is no item: a generated link, while nothing is selected, and a point of the
     * one selected item. */
    uint64_t hovered_link, chosen_link;
    guint chosen_point; /* one more than its index, or 0 */

    gboolean snap, local, cut, shows_markup, shows_generated;
    double grid;
    double floor_height, cut_height; /* the second is above the first */
    gboolean has_floor;              /* one has been chosen in this document */
    NsSelection *set_aside;
};

extern const NsToolClass ns_select_tool, ns_draw_tool, ns_ruler_tool, ns_probe_tool, ns_sight_tool,
    ns_path_tool, ns_line_tool, ns_point_tool, ns_ladder_tool, ns_outline_tool, ns_route_tool, ns_agent_tool,
    ns_direct_tool, ns_times_tool, ns_door_tool, ns_key_tool;

/* Begins a gesture that is one undo step. */
void ns_toolbox_begin(NsToolbox *box, const char *step_name);
/* Ends the gesture, if there is one. */
void ns_toolbox_finish(NsToolbox *box, gboolean keep);
/* Updates the tool after a key, and has it drawn again. */
void ns_toolbox_refresh(NsToolbox *box);
/* A gesture that never asks for an amount takes no typing. */
gboolean ns_toolbox_get_typed(NsToolbox *box, double *value);
/* Up to `most` numbers, typed with an x between them. Returns how many there are, or 0 if any is no number.
 */
guint ns_toolbox_get_typed_list(NsToolbox *box, double *values, guint most);
/* The same, and each must pass the next function. */
guint ns_toolbox_get_typed_sizes(NsToolbox *box, double *values, guint most);
/* Sets `typed_fault` if no shape can have that size. */
gboolean ns_toolbox_check_typed_size(NsToolbox *box, double size);
gboolean ns_toolbox_is_selectable(NsToolbox *box, const NsObject *object);
NavSettings ns_toolbox_agent(NsToolbox *box);
/* A copy of the item that the gesture has made, or else a new one of the tool's kind, with the values that a
 * designer most likely wants. */
NsObject *ns_toolbox_new_item(NsToolbox *box, NsShape shape);
/* Takes over `item`, and adds it or replaces the one with its id. FALSE if it is out of range. */
gboolean ns_toolbox_put_item(NsToolbox *box, NsObject *item);
/* The same, but one that is out of range takes the gesture's item out of the level. */
gboolean ns_toolbox_show_item(NsToolbox *box, NsObject *item);
/* Selects an item or nothing, or with the extending modifier toggles it. */
void ns_toolbox_select_clicked(NsToolbox *box, NsId id);
/* Adds those that are shown, are not locked and pass `filter`, which may be NULL. */
GArray *ns_toolbox_add_selectable(NsToolbox *box, GArray *ids,
                                  gboolean (*filter)(NsToolbox *, const NsObject *));

/* agents.c */
NavSim *ns_toolbox_sim(NsToolbox *box); /* NULL while nothing plays */
/* The item of the agent under the pointer, or NULL. `id` gets the agent's own. */
const NsObject *ns_aim_at_agent(NsToolbox *box, uint64_t *id, NavVec3 *position);

/* height-cut.c */
/* How far ground may be from a storey's floor, and still be that floor. */
double ns_toolbox_get_storey_reach(NsToolbox *box);
/* Takes the cut to the ground floor, unless it has been put somewhere that still shows the level. */
void ns_toolbox_place_cut(NsToolbox *box);

/* times-tool.c */
gboolean ns_toolbox_shows_times(NsToolbox *box);
void ns_draw_times_at_pointer(NsToolbox *box, NsCanvas *canvas);

/* measures.c */
/* Labels the sides of a primitive. */
void ns_draw_dimensions(NsCanvas *canvas, const NsObject *object);
void ns_draw_passage(NsToolbox *box, NsCanvas *canvas, const NsObject *object);
char *ns_format_metres(double metres);

static inline const NsLevel *ns_toolbox_level(NsToolbox *box)
{
    return ns_document_get_level(box->document);
}

static inline gboolean ns_toolbox_has_dragged(NsToolbox *box)
{
    return hypot(box->pointer.x - box->pressed_at.x, box->pointer.y - box->pressed_at.y) >= NS_CLICK_SLOP;
}

G_END_DECLS

#endif
