/* Works the tools as a designer would, by pointing at places in the level. */
#ifndef TESTS_EDITOR_HAND_H
#define TESTS_EDITOR_HAND_H

#include "document/edit/motion.h"
#include "support.h"
#include "tools/toolbox.h"

typedef struct Hand {
    NsDocument *document;
    NsToolbox *toolbox;
    NsMarkupPreview *preview;
    NsPointer pointer;
} Hand;

/* Looks down on the origin from the +X, +Z side. */
Hand *hand_new(const char *level);
void hand_free(Hand *hand);

/* Brings the preview of the markup up to date, as the window does after each edit. Gives the carved mesh. */
NavMesh *hand_bake(Hand *hand);
void hand_use(Hand *hand, const char *tool);
void hand_point(Hand *hand, NavVec3 at);
void hand_press(Hand *hand, NavVec3 at);
void hand_release(Hand *hand, NavVec3 at);
void hand_click(Hand *hand, NavVec3 at);
void hand_drag(Hand *hand, NavVec3 from, NavVec3 to);
void hand_type(Hand *hand, const char *text);
/* Drags a footprint, raises its last corner, and clicks. Gives what was drawn. */
const NsObject *hand_draw(Hand *hand, const char *tool, NavVec3 from, NavVec3 to, NavVec3 lift);
/* The labels that the tool shows, a line each, with "!" before a warning. */
char *hand_read_labels(Hand *hand);
/* A point of the gizmo at `pivot`, in shares of its size. */
NavVec3 hand_gizmo_point(Hand *hand, NavVec3 pivot, NavVec3 shares);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hand, hand_free)

#endif
