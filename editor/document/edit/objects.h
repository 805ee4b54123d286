/* Undoable edits of a document's objects. Each is one named step, and most act on the selection. */
#ifndef NS_DOCUMENT_EDIT_OBJECTS_H
#define NS_DOCUMENT_EDIT_OBJECTS_H

#include "document/document.h"
#include "model/node-rules.h"

G_BEGIN_DECLS

/* The selection with everything under it. */
NsSelection *ns_edit_get_contents(NsDocument *document);
/* The selected objects that are not under another selected one. */
NsSelection *ns_edit_get_outermost(NsDocument *document);
NsSelection *ns_edit_keep_outermost(NsDocument *document, const NsSelection *ids);
/* NULL unless exactly one is selected. */
const NsObject *ns_edit_get_single(NsDocument *document);
NavBounds ns_level_get_bounds_of(const NsLevel *level, const NsSelection *ids);
/* The same without the markup, unless that is all there is. */
NavBounds ns_level_get_extent_of(const NsLevel *level, const NsSelection *ids);
/* Whether a draft that a worker made from `level` can be applied without losing anything since. */
gboolean ns_edit_is_still_at(NsDocument *document, const NsLevel *level);

/* Takes over `object`, numbers its name if that is taken, and selects it. */
void ns_edit_add(NsDocument *document, NsObject *object);
/* Takes over `object`, an edited copy. */
void ns_edit_replace(NsDocument *document, const char *step_name, NsObject *object);
/* Locked objects stay, and so do the groups round them. */
void ns_edit_delete(NsDocument *document);
/* A name that another object has gets a number. An empty one is an error. */
gboolean ns_edit_rename(NsDocument *document, NsId id, const char *name, GError **error);
/* A file refers to items by name, and one written by hand may use a name twice. Call it before referring to
 * one. */
void ns_edit_make_name_unique(NsDocument *document, NsLevel *draft, NsId id);
/* Sets it on those of `ids` that have it. Markup follows its parent's transform. On an error nothing changes.
 */
gboolean ns_edit_property(NsDocument *document, const NsSelection *ids, const NsProperty *property,
                          guint component, double value, GError **error);
/* Puts in `draft` what is under an object of `start`, where that object's change to `after` takes it. */
void ns_edit_carry_children(NsDocument *document, const NsLevel *start, NsLevel *draft,
                            const NsSelection *spared, const NsObject *after);
/* What an area costs the selected agents: NAN for the level's own cost. */
gboolean ns_edit_agent_cost(NsDocument *document, guint area, double cost, GError **error);
void ns_edit_show_all(NsDocument *document);
/* Gives a node of a mesh a value, with a rule of its own only if it would not have that value anyway. */
void ns_edit_node(NsDocument *document, NsId id, uint32_t node, const NsProperty *property, double value);
/* Points every object that places one file at another. */
void ns_edit_relink(NsDocument *document, const char *old_path, const char *path, NsMeshFile *mesh);

/* groups.c */
gboolean ns_edit_group(NsDocument *document, GError **error);
void ns_edit_ungroup(NsDocument *document);
/* Puts each selected group's position at the foot of its contents, which stay. */
gboolean ns_edit_center_pivot(NsDocument *document, GError **error);
/* `ids`, and each group that holds nothing else. */
NsSelection *ns_edit_add_whole_groups(NsDocument *document, const NsSelection *ids);
/* Moves the selection into a group, under an object if it is markup, or with 0 to the top level. */
gboolean ns_edit_reparent(NsDocument *document, NsId parent, GError **error);

/* duplicate.c */
void ns_edit_duplicate(NsDocument *document, NavVec3 offset);

/* clipboard.c */
/* Those items as the text of a level, to be pasted, and back. Any thread may call these two. */
char *ns_level_encode_excerpt(const NsLevel *level, const NsSelection *ids);
NsLevel *ns_level_parse_excerpt(const char *text, GError **error);
/* Pasted meshes are placeholders until their files are read. */
void ns_edit_paste(NsDocument *document, const NsLevel *excerpt);

G_END_DECLS

#endif
