/* What the editor's and the window's tests share. Run them with G_TEST_OPTION_ISOLATE_DIRS. */
#ifndef TESTS_EDITOR_SUPPORT_H
#define TESTS_EDITOR_SUPPORT_H

#include "base/nav-autoptr.h"
#include "document/document.h"

/* JSON in tests is written with single quotes, which these turn into double ones. */
#define LEVEL(members) "{'format': 'navlevel', 'version': 1, " members "}"
#define FLOOR "{'name': 'Floor', 'shape': 'box', 'position': [0, -0.5, 0], 'size': [20, 1, 20]}"

/* A path in the test's own folder. It lasts as long as the test. */
const char *test_path(const char *name);
const char *write_file(const char *name, const char *text);
char *read_file(const char *path);
/* Between these two, a write fails where a file would outgrow `room` bytes, as on a disk that fills. */
void fill_disk(gsize room);
void free_disk(void);

NsDocument *open_text(const char *text);
const NsObject *find_named(NsDocument *document, const char *name);
void move_object(NsDocument *document, const char *name, NavVec3 position);
void select_named(NsDocument *document, const char *name);
/* As the clipboard would hold it. */
char *copy_selection(NsDocument *document);
gboolean paste_text(NsDocument *document, const char *text, GError **error);
char *encode_level(NsDocument *document);
/* Saves it, and opens that file as a new document. */
NsDocument *save_and_reopen(NsDocument *document);

/* Asserts that all of it is closed solids, and gives their volume. */
double check_solid(const NsObject *object);
void assert_is_fresh_bake(NavMesh *mesh, const NsLevel *level);

/* A handler for g_signal_connect_swapped(). */
void count_call(guint *calls);

#define assert_contains(text, part)                                                                          \
    G_STMT_START                                                                                             \
    {                                                                                                        \
        const char *whole_ = (text);                                                                         \
        if (!whole_ || !strstr(whole_, part))                                                                \
            g_assert_cmpstr(whole_, ==, part);                                                               \
    }                                                                                                        \
    G_STMT_END

#define assert_near(a, b, tolerance) g_assert_cmpfloat(ns_vec3_distance(a, b), <=, tolerance)

/* Runs the main loop until the condition holds. The limit is only there to end a test that has failed. */
#define wait_until(condition)                                                                                \
    G_STMT_START                                                                                             \
    {                                                                                                        \
        gint64 limit_ = g_get_monotonic_time() + 60 * G_TIME_SPAN_SECOND;                                    \
        while (!(condition) && g_get_monotonic_time() < limit_)                                              \
            if (!g_main_context_iteration(NULL, FALSE))                                                      \
                g_usleep(1000);                                                                              \
        g_assert_true(condition);                                                                            \
    }                                                                                                        \
    G_STMT_END

#endif
