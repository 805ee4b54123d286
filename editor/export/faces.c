#include "export/faces.h"

static void *allocate(G_GNUC_UNUSED void *user, size_t size)
{
    return g_malloc(size);
}

static void release(G_GNUC_UNUSED void *user, void *memory)
{
    g_free(memory);
}

static const NavAllocator allocator = {allocate, release, NULL};

NavFaces *ns_faces_new(NavMesh *mesh)
{
    NavFaces *faces = NULL;
    nav_faces_create(mesh, &allocator, &faces, NULL);
    return faces;
}

NavBlockers *ns_blockers_new(NavMesh *mesh)
{
    NavBlockers *blockers = NULL;
    nav_blockers_create(mesh, &allocator, &blockers, NULL);
    return blockers;
}
