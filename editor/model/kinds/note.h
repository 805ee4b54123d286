/* A note's values. */
#ifndef NS_MODEL_KINDS_NOTE_H
#define NS_MODEL_KINDS_NOTE_H

#include "model/kinds/kind.h"

G_BEGIN_DECLS

typedef struct NsNoteValues {
    GQuark text;
} NsNoteValues;

NS_DEFINE_PAYLOAD(note, NsNoteValues)

/* What the viewport shows: its text or, while it has none, its name. */
const char *ns_note_get_text(const NsObject *note);

G_END_DECLS

#endif
