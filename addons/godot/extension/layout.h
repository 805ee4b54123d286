/* A mesh as Godot's own navigation takes it: regions, and links from point to point. */
#ifndef NS_GODOT_LAYOUT_H
#define NS_GODOT_LAYOUT_H

#include <navcore/blockers.h>
#include <navcore/godot.h>

#include "list.h"
#include "values.h"

typedef struct NsPassage {
    size_t link;
    NavPassage way;
} NsPassage;

typedef struct NsBlocker {
    uint64_t id; /* its item's `reference` */
    bool starts_closed;
} NsBlocker;

/* A zeroed one is empty. */
typedef struct NsLayout {
    NavBlockers *blockers;
    NS_LIST(NsBlocker) states; /* of each of those */
    NavFaces *faces;
    NS_LIST(NsPassage) passages;
    NS_LIST(NavVec3) conflicts;       /* where Godot will join edges wrongly */
    bool (*is_cancelled)(void *user); /* may be NULL */
    void *user;
} NsLayout;

/* These call nothing of Godot's, so any thread may. Clear the layout even if one fails. */
/* With the mesh's doors. */
NavStatus ns_layout_start(NsLayout *layout, NavMesh *mesh, const NavAllocator *allocator, NavError *error);
NavStatus ns_layout_add_obstacle(NsLayout *layout, uint64_t id, const NavObstacle *obstacle, NavError *error);
NavStatus ns_layout_finish(NsLayout *layout, NavError *error);
/* All of that, with no obstacles. */
NavStatus ns_layout_fill(NsLayout *layout, NavMesh *mesh, const NavAllocator *allocator, NavError *error);
void ns_layout_clear(NsLayout *layout);

/* A dictionary with `regions`, `link_count` and `conflicts`. `area_ids` has a bit for each area of the level.
 */
GdValue ns_layout_describe(const NsLayout *layout, const NavFilter *filter, uint32_t area_ids);
GdValue ns_layout_describe_link(const NsLayout *layout, size_t index, const NavFilter *filter,
                                uint32_t area_ids);

#endif
