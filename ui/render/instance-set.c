#include "render/instance-set.h"

#include "model/kinds/obstacle.h"
#include "render/frame.h"

enum {
    MOST_QUEUED_SLABS = 4
};

/* Laid out as the per-instance attributes of geometry.vert. */
typedef struct Record {
    float rows[3][4];
    int32_t cell[3];
    uint32_t color;
} Record;

typedef struct Item {
    NavBounds bounds;
    NsTransform transform;
    Record record;
    struct Slot *slot; /* which must follow it when it moves */
} Item;

typedef struct Batch {
    NsGeometry *geometry;
    guint kind;
    NsGeometryBuffer *buffer;
    GArray *items;
    guint first_seen, seen_count; /* among the records of the draw under way */
} Batch;

typedef struct Slot {
    Batch *batch;
    guint index;
} Slot;

typedef struct Member {
    guint count;
    Slot slots[];
} Member;

struct NsInstanceSet {
    NsGeometryCache *cache;
    GHashTable *members; /* by id */
    GHashTable *batch_index;
    GPtrArray *batches; /* in a steady order, so that coincident faces do not flicker */
    bool is_tidy;
    GArray *seen; /* of Record */
    GLuint seen_buffer;
};

static guint batch_hash(gconstpointer key)
{
    const Batch *batch = key;
    return g_direct_hash(batch->geometry) + batch->kind;
}

static gboolean batch_equal(gconstpointer a, gconstpointer b)
{
    const Batch *first = a, *second = b;
    return first->geometry == second->geometry && first->kind == second->kind;
}

static Batch *ensure_batch(NsInstanceSet *set, NsGeometry *geometry, guint kind)
{
    Batch *batch = g_hash_table_lookup(set->batch_index, &(Batch){.geometry = geometry, .kind = kind});
    if (batch)
        return batch;
    batch = g_new0(Batch, 1);
    batch->geometry = geometry;
    batch->kind = kind;
    batch->buffer = ns_geometry_cache_acquire(set->cache, geometry);
    batch->items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_hash_table_add(set->batch_index, batch);
    g_ptr_array_add(set->batches, batch);
    return batch;
}

static void batch_free(NsInstanceSet *set, Batch *batch)
{
    g_hash_table_remove(set->batch_index, batch);
    ns_geometry_cache_release(set->cache, batch->buffer);
    g_array_unref(batch->items);
    g_free(batch);
}

static Record record_for(const NsInstance *instance)
{
    NavVec3 centre = ns_bounds_center(instance->geometry->bounds);
    NsSplitPosition split = ns_split_position(ns_transform_point(&instance->transform, centre));
    Record record = {.color = GUINT32_TO_BE(instance->color)};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            record.rows[row][column] = (float)instance->transform.m[row][column];
        record.rows[row][3] = split.rest[row];
        record.cell[row] = split.cell[row];
    }
    return record;
}

static guint kind_of(const NsObject *object, const NsInstance *instance)
{
    if (instance->look == NS_LOOK_AGENT)
        return NS_INSTANCE_AGENT;
    /* Neither is drawn as a solid where it stands. */
    if (instance->look == NS_LOOK_DOOR || (ns_as_obstacle(object) && !ns_as_obstacle(object)->is_active))
        return NS_INSTANCE_DOOR;
    if (object->shape == NS_SHAPE_OPENING)
        return NS_INSTANCE_OPENING | NS_INSTANCE_PRIMITIVE;
    /* A ladder is not baked, but stripes or the walls' grey would hide its rungs. */
    if (instance->look == NS_LOOK_OBSTACLE || object->shape == NS_SHAPE_LADDER)
        return instance->look == NS_LOOK_OBSTACLE ? NS_INSTANCE_OBSTACLE : NS_INSTANCE_LADDER;
    return (instance->is_static ? NS_INSTANCE_STATIC : 0) | (instance->is_ghost ? NS_INSTANCE_GHOST : 0) |
           (instance->node == NS_MODEL_NONE ? NS_INSTANCE_PRIMITIVE : 0) |
           (ns_transform_determinant(&instance->transform) < 0 ? NS_INSTANCE_MIRRORED : 0);
}

static void member_free(gpointer data)
{
    Member *member = data;
    for (guint i = 0; i < member->count; i++) {
        Slot slot = member->slots[i];
        g_array_remove_index_fast(slot.batch->items, slot.index);
        if (slot.index < slot.batch->items->len)
            g_array_index(slot.batch->items, Item, slot.index).slot->index = slot.index;
    }
    g_free(member);
}

NsInstanceSet *ns_instance_set_new(NsGeometryCache *cache)
{
    NsInstanceSet *set = g_new0(NsInstanceSet, 1);
    set->seen = g_array_new(FALSE, FALSE, sizeof(Record));
    set->cache = cache;
    set->members = g_hash_table_new_full(NULL, NULL, NULL, member_free);
    set->batch_index = g_hash_table_new(batch_hash, batch_equal);
    set->batches = g_ptr_array_new();
    return set;
}

void ns_instance_set_free(NsInstanceSet *set)
{
    g_hash_table_unref(set->members);
    for (guint i = 0; i < set->batches->len; i++)
        batch_free(set, set->batches->pdata[i]);
    g_ptr_array_unref(set->batches);
    g_hash_table_unref(set->batch_index);
    g_array_unref(set->seen);
    glDeleteBuffers(1, &set->seen_buffer);
    g_free(set);
}

void ns_instance_set_put(NsInstanceSet *set, const NsObject *object, uint32_t node)
{
    ns_instance_set_remove(set, object->id);
    Member *member = g_malloc0(sizeof(Member) + object->instance_count * sizeof(Slot));
    for (guint i = 0; i < object->instance_count; i++) {
        const NsInstance *instance = &object->instances[i];
        if (instance->look == NS_LOOK_WIREFRAME || instance->is_hidden ||
            !ns_object_is_in_branch(object, instance->node, node))
            continue;
        Batch *batch = ensure_batch(set, instance->geometry, kind_of(object, instance));
        Slot *slot = &member->slots[member->count++];
        *slot = (Slot){batch, batch->items->len};
        Item item = {ns_transform_bounds(&instance->transform, instance->geometry->bounds),
                     instance->transform, record_for(instance), slot};
        g_array_append_val(batch->items, item);
    }
    g_hash_table_insert(set->members, GUINT_TO_POINTER(object->id), member);
}

void ns_instance_set_remove(NsInstanceSet *set, NsId id)
{
    if (g_hash_table_remove(set->members, GUINT_TO_POINTER(id)))
        set->is_tidy = false;
}

void ns_instance_set_remove_all(NsInstanceSet *set)
{
    g_hash_table_remove_all(set->members);
    set->is_tidy = false;
}

bool ns_instance_set_is_empty(const NsInstanceSet *set)
{
    return g_hash_table_size(set->members) == 0;
}

NavBounds ns_instance_set_get_bounds(const NsInstanceSet *set)
{
    NavBounds bounds = ns_bounds_empty();
    for (guint i = 0; i < set->batches->len; i++) {
        const GArray *items = ((const Batch *)set->batches->pdata[i])->items;
        for (guint k = 0; k < items->len; k++)
            bounds = ns_bounds_union(bounds, g_array_index(items, Item, k).bounds);
    }
    return bounds;
}

void ns_instance_set_tidy(NsInstanceSet *set)
{
    if (set->is_tidy)
        return;
    guint kept = 0;
    for (guint i = 0; i < set->batches->len; i++) {
        Batch *batch = set->batches->pdata[i];
        if (batch->items->len > 0)
            set->batches->pdata[kept++] = batch;
        else
            batch_free(set, batch);
    }
    g_ptr_array_set_size(set->batches, (int)kept);
    set->is_tidy = true;
}

static void gather_seen(NsInstanceSet *set, Batch *batch, const NsFrustum *frustum)
{
    batch->first_seen = set->seen->len;
    for (guint i = 0; i < batch->items->len; i++) {
        const Item *item = &g_array_index(batch->items, Item, i);
        if (ns_frustum_meets(frustum, item->bounds))
            g_array_append_val(set->seen, item->record);
    }
    batch->seen_count = set->seen->len - batch->first_seen;
}

/* In any of the instances, since one call draws them all. */
static bool is_cluster_seen(const Batch *batch, NavBounds cluster, const NsFrustum *frustum)
{
    for (guint i = 0; i < batch->items->len; i++) {
        const Item *item = &g_array_index(batch->items, Item, i);
        if (ns_frustum_meets(frustum, item->bounds) &&
            ns_frustum_meets(frustum, ns_transform_bounds(&item->transform, cluster)))
            return true;
    }
    return false;
}

static void bind_slab(const Batch *batch, guint slab)
{
    size_t start = batch->first_seen * sizeof(Record);
    glBindVertexArray(g_array_index(batch->buffer->slabs, NsSlab, slab).vertex_array);
    for (GLuint row = 0; row < 3; row++)
        ns_vertex_attribute(3 + row, 4, GL_FLOAT, sizeof(Record), start + row * sizeof(float[4]));
    ns_vertex_attribute(6, 3, GL_INT, sizeof(Record), start + offsetof(Record, cell));
    ns_vertex_attribute(7, 4, GL_UNSIGNED_BYTE, sizeof(Record), start + offsetof(Record, color));
    for (GLuint location = 3; location <= 7; location++)
        glVertexAttribDivisor(location, 1);
}

/* True if it drew most of a whole slab. */
static bool draw_slab(const Batch *batch, guint slab, const NsFrustum *frustum)
{
    const NsFacets *facets = ns_geometry_get_facets(batch->geometry);
    guint first = slab * NS_SLAB_CLUSTERS, end = MIN(first + NS_SLAB_CLUSTERS, facets->cluster_count);
    guint drawn = 0;
    for (guint from = first, to = first; from < end; from = ++to) {
        while (to < end &&
               (facets->cluster_count == 1 || is_cluster_seen(batch, facets->clusters[to], frustum)))
            to++;
        if (to == from)
            continue;
        guint triangles =
            MIN(to * NS_CLUSTER_TRIANGLES, batch->geometry->triangle_count) - from * NS_CLUSTER_TRIANGLES;
        bind_slab(batch, slab);
        glDrawArraysInstanced(GL_TRIANGLES, (GLint)(3 * (from - first) * NS_CLUSTER_TRIANGLES),
                              (GLsizei)(3 * triangles), (GLsizei)batch->seen_count);
        drawn += to - from;
    }
    return drawn > NS_SLAB_CLUSTERS / 2;
}

void ns_instance_set_draw(NsInstanceSet *set, const NsFrustum *frustum, guint mask, guint wanted)
{
    g_array_set_size(set->seen, 0);
    for (guint i = 0; i < set->batches->len; i++) {
        Batch *batch = set->batches->pdata[i];
        batch->seen_count = 0;
        if ((batch->kind & mask) == wanted)
            gather_seen(set, batch, frustum);
    }
    if (set->seen->len == 0)
        return;
    if (!set->seen_buffer)
        glGenBuffers(1, &set->seen_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, set->seen_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(set->seen->len * sizeof(Record)), set->seen->data,
                 GL_STREAM_DRAW);
    guint queued = 0;
    for (guint i = 0; i < set->batches->len; i++) {
        const Batch *batch = set->batches->pdata[i];
        if (batch->seen_count == 0)
            continue;
        glFrontFace(batch->kind & NS_INSTANCE_MIRRORED ? GL_CW : GL_CCW);
        for (guint slab = 0; slab < batch->buffer->slabs->len; slab++) {
            /* Mesa's software renderer queues hundreds of bytes for each triangle, and keeps that memory. */
            if (draw_slab(batch, slab, frustum) && ++queued % MOST_QUEUED_SLABS == 0 &&
                set->cache->is_software)
                glFinish();
        }
    }
    glFrontFace(GL_CCW);
}
