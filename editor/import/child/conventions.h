/* What the names of nodes say of them, by the customs of Unreal, Godot and Unity. */
#ifndef NS_IMPORT_CHILD_CONVENTIONS_H
#define NS_IMPORT_CHILD_CONVENTIONS_H

#include "import/reply.h"

/* Gives the nodes of one scene their omissions, and hands those down the tree. `text` holds their names. */
void ns_apply_conventions(NsReplyNode *nodes, uint32_t count, const char *text);

#endif
