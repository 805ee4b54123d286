/* Runs each target on its kept inputs: the seeds, and whatever once found a fault. */
#include "targets.h"

static void replay(gconstpointer data)
{
    const FuzzTarget *target = data;
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "inputs", target->name, NULL);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(files);
    guint seed_count = 0;
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *bytes = NULL;
        gsize size;
        g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        g_test_message("%s", name);
        gboolean is_accepted = target->run((const uint8_t *)bytes, size);
        g_assert_cmpint(is_accepted, ==, !g_str_has_prefix(name, "refused-"));
        seed_count += g_str_has_prefix(name, "seed");
    }
    g_assert_cmpuint(seed_count, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
        g_autofree char *path = g_strconcat("/fuzz/", target->name, NULL);
        g_test_add_data_func(path, target, replay);
    }
    return g_test_run();
}
