/* A mesh as Godot's own navigation takes it: regions, and links from point to point. */
#ifndef NS_GODOT_LAYOUT_H
#define NS_GODOT_LAYOUT_H

#include <navcore/godot.h>

#include "list.h"
#include "values.h"

typedef struct NsPassage {
    size_t link;
    NavPoint start, end;
} NsPassage;

/* A zeroed one is empty. */
typedef struct NsLayout {
    NavFaces *faces; /* those with the same doors have the same group */
    NS_LIST(NsPassage) passages;
    NS_LIST(NavVec3) conflicts;       /* where Godot will join edges wrongly */
    bool (*is_cancelled)(void *user); /* may be NULL */
    void *user;
} NsLayout;

/* This calls nothing of Godot's, so any thread may. Clear the layout even if it fails. */
NavStatus ns_layout_fill(NsLayout *layout, NavMesh *mesh, const NavAllocator *allocator, NavError *error);
void ns_layout_clear(NsLayout *layout);
/* A dictionary with `regions`, `links` and `conflicts`. `area_ids` has a bit for each area of the level. */
GdValue ns_layout_describe(const NsLayout *layout, const NavFilter *filter, uint32_t area_ids);

#endif
