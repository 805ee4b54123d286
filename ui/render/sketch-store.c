#include "render/sketch-store.h"

/* In metres. Floats hold half of it to 0.03 mm. */
#define ORIGIN_SPACING 512.0

enum {
    PAGE_VERTICES = 6 * 4096
};

typedef struct Gap {
    GLint first;
    GLsizei count;
} Gap;

typedef struct NsSketchPage {
    NavVec3 origin;
    GLuint vertex_array, buffer;
    GLsizei used;
    GArray *gaps;            /* in order, and never touching */
    GArray *firsts, *counts; /* of what is queued */
} Page;

struct NsSketchStore {
    NsSketchPart part;
    GPtrArray *pages;
};

static size_t vertex_size(const NsSketchStore *store)
{
    return store->part == NS_SKETCH_LINES ? sizeof(NsLineVertex) : sizeof(NsSurfaceVertex);
}

static Page *add_page(NsSketchStore *store, NavVec3 origin, GLsizei capacity)
{
    Page *page = g_new(Page, 1);
    *page = (Page){origin, .gaps = g_array_new(FALSE, FALSE, sizeof(Gap)),
                   .firsts = g_array_new(FALSE, FALSE, sizeof(GLint)),
                   .counts = g_array_new(FALSE, FALSE, sizeof(GLsizei))};
    Gap whole = {0, capacity};
    g_array_append_val(page->gaps, whole);
    ns_sketch_create_vertex_array(store->part, &page->vertex_array, &page->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(capacity * vertex_size(store)), NULL, GL_DYNAMIC_DRAW);
    g_ptr_array_add(store->pages, page);
    return page;
}

static void free_page(gpointer data)
{
    Page *page = data;
    glDeleteVertexArrays(1, &page->vertex_array);
    glDeleteBuffers(1, &page->buffer);
    g_array_unref(page->gaps);
    g_array_unref(page->firsts);
    g_array_unref(page->counts);
    g_free(page);
}

NsSketchStore *ns_sketch_store_new(NsSketchPart part)
{
    NsSketchStore *store = g_new(NsSketchStore, 1);
    *store = (NsSketchStore){part, g_ptr_array_new_with_free_func(free_page)};
    return store;
}

void ns_sketch_store_free(NsSketchStore *store)
{
    g_ptr_array_unref(store->pages);
    g_free(store);
}

NavVec3 ns_sketch_store_origin_for(NavVec3 place)
{
    return ns_vec3_scale(ns_vec3(round(place.x / ORIGIN_SPACING), round(place.y / ORIGIN_SPACING),
                                 round(place.z / ORIGIN_SPACING)),
                         ORIGIN_SPACING);
}

static NsSketchRun take_room(Page *page, GLsizei count)
{
    for (guint i = 0; i < page->gaps->len; i++) {
        Gap *gap = &g_array_index(page->gaps, Gap, i);
        if (gap->count < count)
            continue;
        NsSketchRun run = {page, gap->first, count};
        *gap = (Gap){gap->first + count, gap->count - count};
        if (gap->count == 0)
            g_array_remove_index(page->gaps, i);
        page->used += count;
        return run;
    }
    return (NsSketchRun){0};
}

NsSketchRun ns_sketch_store_add(NsSketchStore *store, const NsSketch *sketch)
{
    const GArray *vertices = sketch->vertices[store->part];
    GLsizei count = (GLsizei)vertices->len;
    NsSketchRun run = {0};
    if (count == 0)
        return run;
    for (guint i = 0; i < store->pages->len && !run.page; i++)
        if (ns_vec3_equal(((const Page *)store->pages->pdata[i])->origin, sketch->origin))
            run = take_room(store->pages->pdata[i], count);
    Page *page = run.page ? run.page : add_page(store, sketch->origin, MAX(count, PAGE_VERTICES));
    if (!run.page)
        run = take_room(page, count);
    glBindBuffer(GL_ARRAY_BUFFER, page->buffer);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(run.first * vertex_size(store)),
                    (GLsizeiptr)(count * vertex_size(store)), vertices->data);
    return run;
}

static void join_if_touching(GArray *gaps, guint index)
{
    if (index == 0 || index >= gaps->len)
        return;
    Gap *before = &g_array_index(gaps, Gap, index - 1), after = g_array_index(gaps, Gap, index);
    if (before->first + before->count == after.first) {
        before->count += after.count;
        g_array_remove_index(gaps, index);
    }
}

void ns_sketch_store_remove(NsSketchStore *store, NsSketchRun run)
{
    Page *page = run.page;
    if (!page)
        return;
    page->used -= run.count;
    if (page->used == 0) {
        g_ptr_array_remove(store->pages, page);
        return;
    }
    guint index = 0;
    while (index < page->gaps->len && g_array_index(page->gaps, Gap, index).first < run.first)
        index++;
    Gap gap = {run.first, run.count};
    g_array_insert_val(page->gaps, index, gap);
    join_if_touching(page->gaps, index + 1);
    join_if_touching(page->gaps, index);
}

void ns_sketch_run_queue(NsSketchRun run)
{
    Page *page = run.page;
    if (!page)
        return;
    guint last = page->firsts->len - 1;
    if (page->firsts->len > 0 &&
        g_array_index(page->firsts, GLint, last) + g_array_index(page->counts, GLsizei, last) == run.first) {
        g_array_index(page->counts, GLsizei, last) += run.count;
    } else {
        g_array_append_val(page->firsts, run.first);
        g_array_append_val(page->counts, run.count);
    }
}

void ns_sketch_store_draw_queued(NsSketchStore *store, const NsFrame *frame, NsSketchStyle style)
{
    GLuint program = ns_sketch_use_program(frame, store->part, style);
    for (guint i = 0; i < store->pages->len; i++) {
        Page *page = store->pages->pdata[i];
        if (page->firsts->len == 0)
            continue;
        ns_program_set_vec3(program, "origin", ns_vec3_sub(page->origin, frame->eye));
        glBindVertexArray(page->vertex_array);
        for (guint run = 0; run < page->firsts->len; run++)
            glDrawArrays(GL_TRIANGLES, g_array_index(page->firsts, GLint, run),
                         g_array_index(page->counts, GLsizei, run));
        g_array_set_size(page->firsts, 0);
        g_array_set_size(page->counts, 0);
    }
}
