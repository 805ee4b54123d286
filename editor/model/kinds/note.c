/* Text pinned to a place, for designers to read. The game never sees it. */
#include "model/kinds/note.h"

static const NsProperty properties[] = {
    {"text", N_("Text"), NULL, NS_PAYLOAD(TEXT, NsNoteValues, text),
     .description = N_("Shown in the viewport")},
    {0},
};

const char *ns_note_get_text(const NsObject *note)
{
    GQuark text = ns_as_note(note)->text;
    return text ? g_quark_to_string(text) : note->name;
}

static void draw(const NsObject *object, NsPainter *painter)
{
    ns_paint_wireframe(object, painter);
    painter->pen.width = 7;
    painter->line(object->position, object->position, painter);
}

const NsKind ns_kind_note = {
    .key = "note",
    .section = "notes",
    .label = N_("Note"),
    .noun = N_("note"),
    .icon = "ns-note-symbolic",
    .shapes = NS_SHAPE_BIT(POINT),
    .payload_size = sizeof(NsNoteValues),
    .properties = properties,
    .is_same_for_all_agents = TRUE,
    .is_editor_only = TRUE,
    .draw = draw,
    .tool = {N_("Place a Note"), "<Shift>t", N_("Click where the note goes, and type its text")},
};
