#include "render/instance-set.h"

#include "render/frame.h"

/* Laid out as the per-instance attributes of geometry.vert. */
typedef struct Record {
    float rows[3][4];
    int32_t cell[3];
} Record;

typedef struct Batch {
    NsGeometry *geometry;
    guint kind;
    GArray *records;
    GPtrArray *slots; /* each record's Slot, which must follow it when it moves */
    guint dirty_from, dirty_to;
    guint capacity; /* of the buffer, in records */
    GLuint vertex_array, buffer;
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
    batch->geometry = ns_geometry_ref(geometry);
    batch->kind = kind;
    batch->records = g_array_new(FALSE, FALSE, sizeof(Record));
    batch->slots = g_ptr_array_new();
    g_hash_table_add(set->batch_index, batch);
    g_ptr_array_add(set->batches, batch);
    return batch;
}

static void batch_free(NsInstanceSet *set, Batch *batch)
{
    g_hash_table_remove(set->batch_index, batch);
    if (batch->vertex_array) {
        glDeleteVertexArrays(1, &batch->vertex_array);
        glDeleteBuffers(1, &batch->buffer);
        ns_geometry_cache_release(set->cache, batch->geometry);
    }
    ns_geometry_unref(batch->geometry);
    g_array_unref(batch->records);
    g_ptr_array_unref(batch->slots);
    g_free(batch);
}

static void mark_dirty(Batch *batch, guint index)
{
    batch->dirty_from = batch->dirty_from < batch->dirty_to ? MIN(batch->dirty_from, index) : index;
    batch->dirty_to = MAX(batch->dirty_to, index + 1);
}

static Record record_for(const NsInstance *instance)
{
    NavVec3 centre = ns_bounds_center(instance->geometry->bounds);
    NsSplitPosition split = ns_split_position(ns_transform_point(&instance->transform, centre));
    Record record;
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
    if (instance->kind == NS_KIND_AGENT)
        return NS_INSTANCE_AGENT;
    /* A ladder is not baked, but stripes or the walls' grey would hide its rungs. */
    if (instance->kind == NS_KIND_OBSTACLE || object->shape == NS_SHAPE_LADDER)
        return instance->kind == NS_KIND_OBSTACLE ? NS_INSTANCE_OBSTACLE : NS_INSTANCE_LADDER;
    return (instance->is_static ? NS_INSTANCE_STATIC : 0) | (instance->is_ghost ? NS_INSTANCE_GHOST : 0) |
           (instance->node == NS_MODEL_NONE ? NS_INSTANCE_PRIMITIVE : 0) |
           (ns_transform_determinant(&instance->transform) < 0 ? NS_INSTANCE_MIRRORED : 0);
}

static void member_free(gpointer data)
{
    Member *member = data;
    for (guint i = 0; i < member->count; i++) {
        Slot slot = member->slots[i];
        g_array_remove_index_fast(slot.batch->records, slot.index);
        g_ptr_array_remove_index_fast(slot.batch->slots, slot.index);
        if (slot.index < slot.batch->slots->len) {
            ((Slot *)slot.batch->slots->pdata[slot.index])->index = slot.index;
            mark_dirty(slot.batch, slot.index);
        }
    }
    g_free(member);
}

NsInstanceSet *ns_instance_set_new(NsGeometryCache *cache)
{
    NsInstanceSet *set = g_new(NsInstanceSet, 1);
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
    g_free(set);
}

void ns_instance_set_put_node(NsInstanceSet *set, const NsObject *object, uint32_t node)
{
    ns_instance_set_remove(set, object->id);
    Member *member = g_malloc0(sizeof(Member) + object->instance_count * sizeof(Slot));
    for (guint i = 0; i < object->instance_count; i++) {
        const NsInstance *instance = &object->instances[i];
        /* Volumes are drawn as markup. */
        if (instance->kind == NS_KIND_VOLUME || instance->kind == NS_KIND_BOUNDS ||
            !ns_object_is_in_branch(object, instance->node, node))
            continue;
        Batch *batch = ensure_batch(set, instance->geometry, kind_of(object, instance));
        Record record = record_for(instance);
        Slot *slot = &member->slots[member->count++];
        *slot = (Slot){batch, batch->records->len};
        mark_dirty(batch, batch->records->len);
        g_array_append_val(batch->records, record);
        g_ptr_array_add(batch->slots, slot);
    }
    g_hash_table_insert(set->members, GUINT_TO_POINTER(object->id), member);
}

void ns_instance_set_put(NsInstanceSet *set, const NsObject *object)
{
    ns_instance_set_put_node(set, object, NS_MODEL_NONE);
}

void ns_instance_set_remove(NsInstanceSet *set, NsId id)
{
    g_hash_table_remove(set->members, GUINT_TO_POINTER(id));
}

void ns_instance_set_remove_all(NsInstanceSet *set)
{
    g_hash_table_remove_all(set->members);
}

bool ns_instance_set_is_empty(const NsInstanceSet *set)
{
    return g_hash_table_size(set->members) == 0;
}

static void create_vertex_array(NsInstanceSet *set, Batch *batch)
{
    glGenVertexArrays(1, &batch->vertex_array);
    glBindVertexArray(batch->vertex_array);
    ns_geometry_cache_attach(set->cache, batch->geometry);
    glGenBuffers(1, &batch->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    for (GLuint row = 0; row < 3; row++)
        ns_vertex_attribute(3 + row, 4, GL_FLOAT, sizeof(Record), row * sizeof(float[4]));
    ns_vertex_attribute(6, 3, GL_INT, sizeof(Record), offsetof(Record, cell));
    for (GLuint location = 3; location <= 6; location++)
        glVertexAttribDivisor(location, 1);
}

static void upload_changes(Batch *batch)
{
    guint count = batch->records->len;
    guint from = batch->dirty_from, to = MIN(batch->dirty_to, count);
    batch->dirty_from = batch->dirty_to = 0;
    if (from >= to)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    if (count > batch->capacity) {
        batch->capacity = count + count / 2;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->capacity * sizeof(Record)), NULL, GL_DYNAMIC_DRAW);
        from = 0;
        to = count;
    }
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(from * sizeof(Record)),
                    (GLsizeiptr)((to - from) * sizeof(Record)), &g_array_index(batch->records, Record, from));
}

static void drop_empty_batches(NsInstanceSet *set)
{
    guint kept = 0;
    for (guint i = 0; i < set->batches->len; i++) {
        Batch *batch = set->batches->pdata[i];
        if (batch->records->len > 0)
            set->batches->pdata[kept++] = batch;
        else
            batch_free(set, batch);
    }
    g_ptr_array_set_size(set->batches, (int)kept);
}

void ns_instance_set_draw(NsInstanceSet *set, guint mask, guint wanted)
{
    for (guint i = 0; i < set->batches->len; i++) {
        Batch *batch = set->batches->pdata[i];
        if ((batch->kind & mask) != wanted || batch->records->len == 0)
            continue;
        if (!batch->vertex_array)
            create_vertex_array(set, batch);
        upload_changes(batch);
        glFrontFace(batch->kind & NS_INSTANCE_MIRRORED ? GL_CW : GL_CCW);
        glBindVertexArray(batch->vertex_array);
        glDrawArraysInstanced(GL_TRIANGLES, 0, (GLsizei)(3 * batch->geometry->triangle_count),
                              (GLsizei)batch->records->len);
    }
    glFrontFace(GL_CCW);
    drop_empty_batches(set);
}
