#include "export/faces.h"

static void *allocate(G_GNUC_UNUSED void *user, size_t size)
{
    return g_malloc(size);
}

static void release(G_GNUC_UNUSED void *user, void *memory)
{
    g_free(memory);
}

NavFaces *ns_faces_new(NavMesh *mesh)
{
    NavFaces *faces = NULL;
    nav_faces_create(mesh, &(NavAllocator){allocate, release, NULL}, &faces, NULL);
    return faces;
}
