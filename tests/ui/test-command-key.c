/* The keys as a Mac would have them. It needs no display. */
#include "widgets/keymap.h"

/* The linker puts this in the place of the platform's own. */
gboolean __wrap_ns_os_has_command_key(void);

gboolean __wrap_ns_os_has_command_key(void)
{
    return TRUE;
}

static void test_command_replaces_ctrl(void)
{
    NsKeymap *keymap = ns_keymap_get();
    ns_keymap_add(keymap, &(NsCommand){.label = "Redo",
                                       .group = "Edit",
                                       .action = "win.redo",
                                       .default_keys = "<Control><Shift>z <Control>y"});
    g_assert_nonnull(ns_keymap_find_by_key(keymap, "<Meta>y", NULL));
    g_assert_null(ns_keymap_find_by_key(keymap, "<Control>y", NULL));
    g_autofree char *hint = ns_text_with_keys("{Ctrl}+drag: duplicate · {win.redo}: redo");
    /* GTK spells it as ⌘ only on a Mac. */
    g_assert_cmpstr(hint, ==, "Cmd+drag: duplicate · Shift+Meta+Z: redo");
    g_assert_cmpint(ns_key_get_primary_mask(), ==, GDK_META_MASK);
    g_assert_true(ns_key_is_primary(GDK_KEY_Meta_R) && !ns_key_is_primary(GDK_KEY_Control_L));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/keys/command-replaces-ctrl", test_command_replaces_ctrl);
    return g_test_run();
}
