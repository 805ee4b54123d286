/* Which servers a level may name. Only text is looked at: no path here is opened as it is written. */
#include "base/files.h"
#include "base/servers.h"
#include "file/object-json.h"
#include "import/import.h"

static const char *const KNOWN[] = {"C:\\levels", "\\\\Art.Studio.Example\\levels", "\\\\.\\pipe\\a", NULL};

static const char *const REFUSED[] = {
    "//host.invalid/share/a.glb",
    "\\\\host.invalid\\share\\a.glb",
    "/\\host.invalid/share\\a.glb",
    "\\\\host.invalid",
    "\\\\\\host.invalid\\share\\a.glb",
    "\\\\host.\\share\\a.glb",
    "\\\\host\u3002invalid\\share\\a.glb",
    "\\\\192.0.2.1\\share\\a.glb",
    "\\\\3221225985\\share\\a.glb",
    "\\\\0xc0000201\\share\\a.glb",
    "\\\\fdff::1\\share\\a.glb",
    "\\\\host@80\\share\\a.glb",
    "\\\\art.studio.example@80\\share\\a.glb",
    "\\\\art.studio.example.invalid\\share\\a.glb",
    "\\\\?\\UNC\\host.invalid\\share\\a.glb",
    "\\\\?\\UNC\\nas\\..\\host.invalid\\share\\a.glb",
    "//?/C:/../UNC/host.invalid/share/a.glb",
    "\\\\?\\GLOBALROOT\\Device\\Mup\\host.invalid\\share\\a.glb",
    "\\\\.\\UNC\\host.invalid\\share\\a.glb",
    "\\\\.\\pipe\\a",
    "\\??\\UNC\\host.invalid\\share\\a.glb",
    "\\a\\..\\??\\UNC\\host.invalid\\share\\a.glb",
    "\\\\",
    "\\\\?\\",
};

static void test_local_paths_and_plain_names(void)
{
    static const char *const paths[] = {"C:\\art\\a.glb",     "D:/art/a.glb",
                                        "\\art\\a.glb",       "\\\\?\\C:\\art\\a.glb",
                                        "//NAS-2/art/a.glb",  "\\\\?\\unc\\nas\\art\\a.glb",
                                        "\\\\wsl$\\a\\a.glb", "\\"};
    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++)
        g_assert_true(ns_server_rule_allows(paths[i], NULL));
}

static void test_a_known_server(void)
{
    static const char *const paths[] = {"//art.studio.example/meshes/a.glb",
                                        "\\\\?\\UNC\\ART.studio.example\\meshes\\a.glb"};
    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_assert_false(ns_server_rule_allows(paths[i], NULL));
        g_assert_true(ns_server_rule_allows(paths[i], KNOWN));
    }
}

static void test_any_other_is_refused(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(REFUSED); i++)
        g_assert_cmpstr(ns_server_rule_allows(REFUSED[i], KNOWN) ? REFUSED[i] : NULL, ==, NULL);
}

static void test_a_blocked_path_is_local_and_keeps_its_spelling(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(REFUSED); i++) {
        g_autofree char *blocked = ns_path_block(REFUSED[i]);
        g_assert_true(ns_server_rule_allows(blocked, NULL));
        g_auto(GStrv) names = g_strsplit_set(blocked, "\\/", -1);
        g_assert_cmpuint(g_strv_length(names), ==, 3);
        g_autoptr(json_t) saved = ns_path_to_json(blocked, "/elsewhere");
        g_assert_cmpstr(json_string_value(saved), ==, REFUSED[i]);
    }
    g_assert_null(ns_path_get_blocked("/art/a.glb"));
}

static void assert_explains(GError **error)
{
    g_assert_error(*error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
    g_assert_true(g_str_has_prefix((*error)->message, "//host.invalid/share/a.glb: "));
    g_assert_nonnull(strstr((*error)->message, "open that share in Explorer"));
    g_clear_error(error);
}

static void test_errors_give_the_remedy(void)
{
    g_autofree char *blocked = ns_path_block("//host.invalid/share/a.glb");
    GError *error = NULL;
    g_assert_true(ns_import_supports(blocked));
    g_assert_null(ns_import_model(blocked, NULL, &error));
    assert_explains(&error);
    g_assert_null(ns_file_read(blocked, 1, &error));
    assert_explains(&error);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/servers/local-paths-and-plain-names", test_local_paths_and_plain_names);
    g_test_add_func("/servers/a-known-server", test_a_known_server);
    g_test_add_func("/servers/any-other-is-refused", test_any_other_is_refused);
    g_test_add_func("/servers/a-blocked-path", test_a_blocked_path_is_local_and_keeps_its_spelling);
    g_test_add_func("/servers/errors-give-the-remedy", test_errors_give_the_remedy);
    return g_test_run();
}
