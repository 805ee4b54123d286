#include "render/geometry-buffer.h"

#include "render/sharp-edges.h"

typedef struct Vertex {
    float position[3];
    uint32_t normal;
    uint8_t edges[4]; /* component k falls to zero along edge k if that is sharp */
} Vertex;

typedef struct Entry {
    GLuint buffer;
    guint users;
} Entry;

struct NsGeometryCache {
    GHashTable *entries; /* by geometry, which the users keep alive */
};

static void fill_triangle(const NsGeometry *geometry, uint32_t triangle, guint sharp, Vertex vertices[3])
{
    NavVec3 centre = ns_bounds_center(geometry->bounds);
    uint32_t normal = ns_pack_normal(ns_triangle_normal(geometry, triangle));
    for (int corner = 0; corner < 3; corner++) {
        Vertex *vertex = &vertices[corner];
        NavVec3 position = geometry->positions[geometry->indices[3 * triangle + corner]];
        *vertex = (Vertex){.normal = normal};
        ns_vec3_store(ns_vec3_sub(position, centre), vertex->position);
        for (int edge = 0; edge < 3; edge++)
            vertex->edges[edge] = (sharp & 1U << edge) && corner != (edge + 2) % 3 ? 0 : UINT8_MAX;
    }
}

static GLuint upload(const NsGeometry *geometry)
{
    g_autofree guint8 *sharp = ns_find_sharp_edges(geometry);
    size_t count = 3 * (size_t)geometry->triangle_count;
    g_autofree Vertex *vertices = g_new(Vertex, count);
    for (uint32_t triangle = 0; triangle < geometry->triangle_count; triangle++)
        fill_triangle(geometry, triangle, sharp[triangle], &vertices[3 * (size_t)triangle]);

    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(Vertex)), vertices, GL_STATIC_DRAW);
    return buffer;
}

static void entry_free(gpointer data)
{
    Entry *entry = data;
    glDeleteBuffers(1, &entry->buffer);
    g_free(entry);
}

NsGeometryCache *ns_geometry_cache_new(void)
{
    NsGeometryCache *cache = g_new(NsGeometryCache, 1);
    cache->entries = g_hash_table_new_full(NULL, NULL, NULL, entry_free);
    return cache;
}

void ns_geometry_cache_free(NsGeometryCache *cache)
{
    g_hash_table_unref(cache->entries);
    g_free(cache);
}

void ns_geometry_cache_attach(NsGeometryCache *cache, NsGeometry *geometry)
{
    Entry *entry = g_hash_table_lookup(cache->entries, geometry);
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->buffer = upload(geometry);
        g_hash_table_insert(cache->entries, geometry, entry);
    }
    entry->users++;
    glBindBuffer(GL_ARRAY_BUFFER, entry->buffer);
    ns_vertex_attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
    ns_vertex_attribute(1, 4, GL_INT_2_10_10_10_REV, sizeof(Vertex), offsetof(Vertex, normal));
    ns_vertex_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, edges));
}

void ns_geometry_cache_release(NsGeometryCache *cache, NsGeometry *geometry)
{
    Entry *entry = g_hash_table_lookup(cache->entries, geometry);
    if (--entry->users == 0)
        g_hash_table_remove(cache->entries, geometry);
}
