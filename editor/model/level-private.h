/* What the files that make up a level share. */
#ifndef NS_MODEL_LEVEL_PRIVATE_H
#define NS_MODEL_LEVEL_PRIVATE_H

#include "model/object-tree.h"

G_BEGIN_DECLS

struct NsLevel {
    NsObjectTree *objects;
    /* Subsets of them. */
    NsObjectTree *markup;
    NsObjectTree *cuts;
    NsObjectTree *pending; /* wait for ns_level_apply_cuts(); only the ids count */
    NsObjectTree *heavy;   /* hold many triangles that cuts made */

    GArray *agent_types;
    GArray *areas;        /* of NsArea; shared until a draft changes them */
    NavGridSettings grid; /* its size is 0 if there is none */
    GArray *targets;      /* of NsTarget, shared likewise; or NULL */
    char *project;
    struct json_t *project_source;
    struct json_t *source;
    struct json_t *notes;
};

GArray *ns_areas_new_built_in(void);

G_END_DECLS

#endif
