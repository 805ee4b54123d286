#include "import/child/conventions.h"

#include "import/child/output.h"

#include <navcore/scene.h>

void ns_apply_conventions(NsReplyNode *nodes, uint32_t count, const char *text)
{
    static const uint32_t choices[] = {
        [NS_STATIC_NO] = NAV_NODE_NOT_STATIC, [NS_STATIC_YES] = NAV_NODE_STATIC};
    static const NsOmission omissions[] = {
        [NAV_OMISSION_NOT_STATIC] = NS_OMISSION_NOT_STATIC, [NAV_OMISSION_REPLACED] = NS_OMISSION_REPLACED,
        [NAV_OMISSION_NO_IMPORT] = NS_OMISSION_NO_IMPORT,   [NAV_OMISSION_NAVMESH] = NS_OMISSION_NAVMESH,
        [NAV_OMISSION_DETAIL] = NS_OMISSION_DETAIL,
    };
    G_STATIC_ASSERT(NAV_NODE_NONE == NS_MODEL_NONE);
    g_autofree NavNode *tree = g_new(NavNode, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t flags = choices[nodes[i].says_static] | (nodes[i].is_hidden ? NAV_NODE_HIDDEN : 0) |
                         (nodes[i].mesh != NS_MODEL_NONE ? NAV_NODE_HAS_MESH : 0);
        tree[i] = (NavNode){text + nodes[i].name, nodes[i].parent, flags, nodes[i].area, NAV_OMISSION_NONE};
    }
    if (nav_nodes_apply_conventions(tree, count, NULL, NULL) != NAV_OK)
        ns_refuse_no_memory();
    for (uint32_t i = 0; i < count; i++) {
        nodes[i].omission = omissions[tree[i].omission];
        nodes[i].area = tree[i].area;
    }
}
