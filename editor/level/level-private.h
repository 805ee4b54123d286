/* What level.c shares with level-objects.c, which stores objects and keeps their cuts up to date. */
#ifndef NS_LEVEL_LEVEL_PRIVATE_H
#define NS_LEVEL_LEVEL_PRIVATE_H

#include "level/object-tree.h"

G_BEGIN_DECLS

struct NsLevel {
    NsObjectTree *objects;
    /* Three subsets of them. */
    NsObjectTree *cuts;
    NsObjectTree *pending; /* wait for ns_level_apply_cuts(); only the ids count */
    NsObjectTree *heavy;   /* hold many triangles that cuts made */

    GArray *agent_types;
    struct json_t *source;
};

G_END_DECLS

#endif
