#include "godot.h"

#include "support.h"

const char *find_godot(void)
{
    const char *godot = g_getenv("GODOT4") ? g_getenv("GODOT4") : NS_SOURCE_DIR "/.cache/godot/godot";
    return g_file_test(godot, G_FILE_TEST_IS_EXECUTABLE) ? godot : NULL;
}

json_t *ask_godot(const char *script, const char *picture)
{
    g_assert_nonnull(find_godot());
    g_autofree char *text = read_file(script);
    g_assert_true(g_file_set_contents(test_path("ask.gd"), text, -1, NULL));
    write_file("project.godot", "config_version=5\n");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    /* Godot waits for ever after an error in a script that was to quit. */
    g_strv_builder_add_many(builder, "timeout", "120", find_godot(), "--fixed-fps", "60", "--path",
                            test_path(""), "--script", "ask.gd", NULL);
    if (picture)
        g_strv_builder_add_many(builder, "--rendering-driver", "opengl3", "--audio-driver", "Dummy",
                                "--resolution", "900x520", "--", picture, NULL);
    else
        g_strv_builder_add(builder, "--headless");
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "HOME", test_path(""), TRUE);
    /* Godot may bring a Mesa of another version, which cannot share the window's cache. */
    environment = g_environ_unsetenv(environment, "MESA_SHADER_CACHE_DIR");
    g_autofree char *errors = NULL;
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, words, environment, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL,
                               NULL, NULL, NULL, &errors, &status, NULL));
    /* With a window, it warns of what a virtual screen lacks. */
    if (!picture || status != 0)
        g_assert_cmpstr(errors, ==, "");
    g_assert_cmpint(status, ==, 0);
    return json_load_file(test_path("answers.json"), 0, NULL);
}
