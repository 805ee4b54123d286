/* The viewport's tools, driven by plain input so that they need no display.
 *
 * Writable properties, all notified: "tool" (a key), "snap", "grid" (metres), "local" (gizmos follow the
 * object's axes), "height-cut" with "floor-height" (of the storey) and "cut-height" (over that; nothing
 * higher is shown or picked), "isolate", "show-markup" and "show-generated-links".
 *
 * Signal "changed" (): what the tools draw, the hint, the hovered object or what is shown has changed.
 * Signal "part-clicked" (NsId id, guint node): that part of the one selected mesh was clicked. */
#ifndef NS_TOOLS_TOOLBOX_H
#define NS_TOOLS_TOOLBOX_H

#include "analysis/markup-preview.h"
#include "document/document.h"
#include "live/live-survey.h"
#include "live/path-preview.h"
#include "live/playback.h"
#include "live/reach-preview.h"
#include "live/sight-preview.h"
#include "tools/canvas.h"

G_BEGIN_DECLS

#define NS_TYPE_TOOLBOX (ns_toolbox_get_type())
G_DECLARE_FINAL_TYPE(NsToolbox, ns_toolbox, NS, TOOLBOX, GObject)

typedef enum NsModifiers {
    NS_MODIFIER_EXTEND = 1 << 0,    /* adds to the selection, or makes a footprint square */
    NS_MODIFIER_FLIP_SNAP = 1 << 1, /* turns snapping off, or on */
    NS_MODIFIER_FEATURES = 1 << 2,  /* snaps to vertices, edges and faces */
} NsModifiers;

typedef struct NsPointer {
    NsCamera camera;
    double x, y;
    NsModifiers modifiers;
    NsId labelled; /* the item whose label it is over, or 0 */
} NsPointer;

typedef struct NsToolInfo {
    const char *key;
    const char *label; /* untranslated */
    const char *icon;
    const char *shortcut; /* "" for none */
    const struct NsToolClass *class;
    int variant;         /* an NsGizmo or an NsShape */
    const NsKind *kind;  /* of what it makes */
    const char *name;    /* a word or two for its button, if not `label`; untranslated */
    const char *section; /* the title of its group of tools; untranslated */
} NsToolInfo;

/* NULL past the last. */
const NsToolInfo *ns_tool_get_info(guint index);
const NsToolInfo *ns_tool_find(const char *key); /* or NULL */
/* Whether it edits or asks about geometry, and so is of no use in a read-only document. */
gboolean ns_tool_needs_level(const char *key);

NsToolbox *ns_toolbox_new(NsPathPreview *path, NsMarkupPreview *preview);
/* Call it before any input. */
void ns_toolbox_set_document(NsToolbox *self, NsDocument *document);
/* The playback whose agents the tools pick and direct. Without one, they are where the level has them. */
void ns_toolbox_set_playback(NsToolbox *self, NsPlayback *playback);
/* What the probe asks. Without one it says nothing. */
void ns_toolbox_set_survey(NsToolbox *self, NsLiveSurvey *survey);
/* Where the times under the pointer come from, and the starts go. Without one there are none. */
void ns_toolbox_set_reach(NsToolbox *self, NsReachPreview *reach);
/* What the sight tool moves the point of. */
void ns_toolbox_set_sight(NsToolbox *self, NsSightPreview *sight);
/* Ramps and stairs are judged for this one. */
void ns_toolbox_set_agent_type(NsToolbox *self, guint agent_type);

/* For the pointer, the camera or the modifiers changing, with or without the button held. */
void ns_toolbox_move(NsToolbox *self, const NsPointer *pointer);
void ns_toolbox_press(NsToolbox *self, const NsPointer *pointer);
void ns_toolbox_release(NsToolbox *self, const NsPointer *pointer);
/* For the second of a double click, which opens a prefab's copy. */
void ns_toolbox_release_double(NsToolbox *self, const NsPointer *pointer);
void ns_toolbox_leave(NsToolbox *self);
/* During a gesture, digits, '.', '-' and '\b' type its amount, 'x' goes on to the next, 'r' turns what is
 * being drawn and '\n' ends it. FALSE if the key is not used. */
gboolean ns_toolbox_type(NsToolbox *self, gunichar character);

gboolean ns_toolbox_is_busy(NsToolbox *self);
/* Undoes the gesture under way, if there is one. */
void ns_toolbox_cancel(NsToolbox *self);
/* Takes one step back: from a gesture, from the tool's own marks, from the tool, from the selection. */
void ns_toolbox_escape(NsToolbox *self);

/* Along the powers of two or, if a decimal size was chosen last, along those. */
void ns_toolbox_step_grid(NsToolbox *self, int steps);
/* By grid steps, along the world's axes that are nearest to the view's right and ahead, and straight up. */
void ns_toolbox_nudge(NsToolbox *self, const NsCamera *camera, int right, int ahead, int up);
/* Of what is shown and not locked. */
void ns_toolbox_select_all(NsToolbox *self);
/* The generated link that was clicked, or NULL. */
const NavLink *ns_toolbox_get_generated_link(NsToolbox *self);
/* Suppresses that link, or deletes the point that was clicked. FALSE if there is neither. */
gboolean ns_toolbox_delete_part(NsToolbox *self, GError **error);
gboolean ns_toolbox_is_shown(NsToolbox *box, const NsObject *object);

void ns_toolbox_draw(NsToolbox *self, NsCanvas *canvas);
char *ns_toolbox_get_hint(NsToolbox *self);
NsId ns_toolbox_get_hovered(NsToolbox *self); /* or 0 */
uint32_t ns_toolbox_get_hovered_node(NsToolbox *self);
double ns_toolbox_get_grid(NsToolbox *self);
double ns_toolbox_get_cut_height(NsToolbox *self); /* INFINITY with no cut */
/* What isolating has put out of sight. Never NULL. */
const NsSelection *ns_toolbox_get_set_aside(NsToolbox *self);
/* Where a tool would put something, or else the origin. */
NavVec3 ns_toolbox_find_place(NsToolbox *self, const NsPointer *pointer);
/* The shown geometry under the pointer. */
gboolean ns_toolbox_find_surface(NsToolbox *self, const NsPointer *pointer, NavVec3 *position);

/* agents.c. Orders go to the spawned agent that was clicked, or else to the selected agents and the agents of
 * the selected spawn points, or else to the player: the first agent with no behaviour or route. */
GArray *ns_toolbox_list_directed(NsToolbox *self);               /* of uint64_t */
const NavAgentState *ns_toolbox_get_lead_agent(NsToolbox *self); /* the first of those, or NULL */
void ns_toolbox_give_order(NsToolbox *self, NsOrder order);      /* whatever agent it names */
/* Toward the view's right and ahead; zeros let go. Call it whenever either or the camera may have changed. */
void ns_toolbox_steer(NsToolbox *self, const NsCamera *camera, int right, int ahead);
gboolean ns_toolbox_is_directing(NsToolbox *self);

/* Such as "12.5 m". NULL until there are two ends. */
char *ns_path_describe(NsPathPreview *path);
/* A ramp's angle, the stairs' riser or a door's size; NULL for other shapes. */
char *ns_object_describe_passage(const NsObject *object, const NavSettings *agent, gboolean *is_passable);

G_END_DECLS

#endif
