#include "render/geometry-buffer.h"

#include "model/facets.h"

enum {
    SLAB_TRIANGLES = NS_SLAB_CLUSTERS * NS_CLUSTER_TRIANGLES
};

typedef struct Vertex {
    float position[3];
    uint32_t normal;
    uint8_t edges[4]; /* component k falls to zero along edge k if that is sharp */
} Vertex;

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

static void upload_slab(NsGeometryBuffer *buffer, size_t first)
{
    const NsFacets *facets = ns_geometry_get_facets(buffer->geometry);
    size_t count = MIN(buffer->geometry->triangle_count - first, SLAB_TRIANGLES);
    g_autofree Vertex *vertices = g_new(Vertex, 3 * count);
    for (size_t i = 0; i < count; i++) {
        uint32_t triangle = facets->order[first + i];
        fill_triangle(buffer->geometry, triangle, facets->sharp_edges[triangle], &vertices[3 * i]);
    }

    NsSlab slab;
    glGenVertexArrays(1, &slab.vertex_array);
    glBindVertexArray(slab.vertex_array);
    glGenBuffers(1, &slab.buffer);
    glBindBuffer(GL_ARRAY_BUFFER, slab.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(3 * count * sizeof(Vertex)), vertices, GL_STATIC_DRAW);
    ns_vertex_attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
    ns_vertex_attribute(1, 4, GL_INT_2_10_10_10_REV, sizeof(Vertex), offsetof(Vertex, normal));
    ns_vertex_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, edges));
    g_array_append_val(buffer->slabs, slab);
}

static void clear_slab(gpointer data)
{
    const NsSlab *slab = data;
    glDeleteVertexArrays(1, &slab->vertex_array);
    glDeleteBuffers(1, &slab->buffer);
}

NsGeometryBuffer *ns_geometry_cache_acquire(NsGeometryCache *cache, NsGeometry *geometry)
{
    NsGeometryBuffer *buffer = g_hash_table_lookup(cache->buffers, geometry);
    if (!buffer) {
        buffer = g_new(NsGeometryBuffer, 1);
        g_queue_push_tail(&cache->waiting, buffer);
        *buffer = (NsGeometryBuffer){ns_geometry_ref(geometry), g_array_new(FALSE, FALSE, sizeof(NsSlab)), 0,
                                     cache->waiting.tail};
        g_array_set_clear_func(buffer->slabs, clear_slab);
        g_hash_table_insert(cache->buffers, geometry, buffer);
    }
    buffer->users++;
    return buffer;
}

void ns_geometry_cache_release(NsGeometryCache *cache, NsGeometryBuffer *buffer)
{
    if (--buffer->users > 0)
        return;
    if (buffer->waiting)
        g_queue_delete_link(&cache->waiting, buffer->waiting);
    g_hash_table_remove(cache->buffers, buffer->geometry);
    g_array_unref(buffer->slabs);
    ns_geometry_unref(buffer->geometry);
    g_free(buffer);
}

bool ns_geometry_cache_upload(NsGeometryCache *cache, gint64 deadline)
{
    for (NsGeometryBuffer *buffer; (buffer = g_queue_peek_head(&cache->waiting));) {
        size_t first = (size_t)buffer->slabs->len * SLAB_TRIANGLES;
        if (first < buffer->geometry->triangle_count)
            upload_slab(buffer, first);
        if (first + SLAB_TRIANGLES >= buffer->geometry->triangle_count)
            g_queue_delete_link(&cache->waiting, g_steal_pointer(&buffer->waiting));
        if (g_get_monotonic_time() >= deadline)
            break;
    }
    return cache->waiting.length == 0;
}
