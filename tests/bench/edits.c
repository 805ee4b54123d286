/* navsmith-bench-edits: the main thread's time for one edit in the real window, in a small level and a large.
 * It covers the tool, the document, every panel and the renderer's bookkeeping, but not drawing, baking, or
 * the outliner's scroll to a new selection, which waits for a pause. */
#include <stdio.h>

#include "app/application.h"
#include "document/edit/motion.h"
#include "window/window.h"

enum {
    REPEATS = 301,
    SPACING = 4,
};

static const guint LEVEL_SIZES[2] = {100, 10000};

typedef struct Bench {
    NsDocument *document;
    NsToolbox *toolbox;
    NsPointer pointer;
} Bench;

static NsDocument *make_document(guint count)
{
    g_autoptr(NsLevel) level = ns_level_new();
    guint side = (guint)sqrt(count);
    for (guint i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("Box %u", i + 1);
        NsObject *object = ns_object_new(name, NS_SHAPE_BOX);
        guint row = i / side;
        object->position = ns_vec3(SPACING * (i % side), 1, SPACING * row);
        object->size = ns_vec3(2, 2, 2);
        ns_level_put_object(level, object);
    }
    return ns_document_new_for_level(level, NULL);
}

static void point_at(Bench *bench, double x, double z)
{
    ns_camera_project(&bench->pointer.camera, ns_vec3(x + 0.6, 2, z + 0.6), &bench->pointer.x,
                      &bench->pointer.y);
    ns_toolbox_move(bench->toolbox, &bench->pointer);
}

static void click_a_box(Bench *bench, int round)
{
    point_at(bench, round % 2 * SPACING, 0);
    ns_toolbox_press(bench->toolbox, &bench->pointer);
    ns_toolbox_release(bench->toolbox, &bench->pointer);
}

static void drag(Bench *bench, int round)
{
    if (round == 0)
        ns_toolbox_press(bench->toolbox, &bench->pointer);
    point_at(bench, 0, 1 + round % 2);
    if (round == REPEATS - 1)
        ns_toolbox_cancel(bench->toolbox);
}

static void nudge(Bench *bench, int round)
{
    ns_edit_nudge(bench->document, ns_vec3(round % 2 ? -1 : 1, 0, 0));
}

static void duplicate(Bench *bench, int round)
{
    ns_edit_duplicate(bench->document, ns_vec3(1, 0, 0));
}

static void undo(Bench *bench, int round)
{
    ns_document_undo(bench->document);
}

/* Duplicating and undoing take turns, so that the level keeps its size. */
static const struct {
    const char *name;
    void (*before)(Bench *bench, int round), (*timed)(Bench *bench, int round),
        (*after)(Bench *bench, int round);
} EDITS[] = {
    {"Click to select", NULL, click_a_box, NULL},
    {"A step of a drag", NULL, drag, NULL},
    {"Nudge", NULL, nudge, NULL},
    {"Duplicate", NULL, duplicate, undo},
    {"Undo", duplicate, undo, NULL},
};

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_us(Bench *bench, gsize edit)
{
    double times[REPEATS];
    for (int round = 0; round < REPEATS; round++) {
        struct timespec start, end;
        if (EDITS[edit].before)
            EDITS[edit].before(bench, round);
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
        EDITS[edit].timed(bench, round);
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
        times[round] = (end.tv_sec - start.tv_sec) * 1e6 + (end.tv_nsec - start.tv_nsec) / 1e3;
        if (EDITS[edit].after)
            EDITS[edit].after(bench, round);
    }
    qsort(times, REPEATS, sizeof *times, compare_times);
    return times[REPEATS / 2];
}

static void run_main_loop(int ms)
{
    for (gint64 end = g_get_monotonic_time() + ms * G_TIME_SPAN_MILLISECOND; g_get_monotonic_time() < end;)
        if (!g_main_context_iteration(NULL, FALSE))
            g_usleep(1000);
}

static void measure(GtkApplication *application, guint count, double results[])
{
    NsWindow *window = ns_window_new(application);
    NsWorkspace *workspace = ns_window_get_workspace(window);
    g_autoptr(NsDocument) document = make_document(count);
    gtk_window_present(GTK_WINDOW(window));
    ns_workspace_set_document(workspace, document, NULL);
    run_main_loop(2000);
    Bench bench = {document, ns_workspace_get_toolbox(workspace), {.camera = ns_camera_default()}};
    for (gsize edit = 0; edit < G_N_ELEMENTS(EDITS); edit++) {
        results[edit] = median_us(&bench, edit);
        run_main_loop(500);
    }
    gtk_window_destroy(GTK_WINDOW(window));
}

int main(void)
{
    g_autoptr(AdwApplication) application = ns_application_new();
    if (!g_application_register(G_APPLICATION(application), NULL, NULL))
        return EXIT_FAILURE;
    double results[2][G_N_ELEMENTS(EDITS)];
    for (int size = 0; size < 2; size++)
        measure(GTK_APPLICATION(application), LEVEL_SIZES[size], results[size]);
    printf("%-26s%7u objects%7u objects      ratio\n", "Median microseconds", LEVEL_SIZES[0], LEVEL_SIZES[1]);
    for (gsize edit = 0; edit < G_N_ELEMENTS(EDITS); edit++)
        printf("%-26s%15.0f%15.0f%10.2fx\n", EDITS[edit].name, results[0][edit], results[1][edit],
               results[1][edit] / results[0][edit]);
    return EXIT_SUCCESS;
}
