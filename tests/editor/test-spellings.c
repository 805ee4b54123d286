/* A level, its mesh and a query file, as people save and type them, give what the clean ones give. */
#include <glib/gstdio.h>
#include <locale.h>

#include "base/number.h"
#include "command.h"
#include "exporting.h"

#define YARD(mesh, ramp, up)                                                                                 \
    "{\n \"format\": \"navlevel\", \"version\": 1,\n \"objects\": [\n"                                       \
    " {\"name\": \"城 마당\", \"shape\": \"mesh\", \"file\": \"" mesh "\", \"up\": \"" up "\"},\n"           \
    " {\"shape\": \"" ramp "\", \"position\": [5.5, 0.25, 3.5], \"size\": [2.5, 0.5, 2.5]}\n ]\n}\n"
#define MESH_NAME "地形 모형/floor.obj"

static const char LEVEL_TEXT[] = YARD(MESH_NAME, "ramp", "y");
static const char MESH_TEXT[] = "v 0 0 0\nv 0 0 8.5\nv 10.5 0 8.5\nv 10.5 0 0\nf 1 2 3 4\n";
static const char QUERY_TEXT[] = "1.5 0 1.25 1.5 0 7\n1 0 7.5 9.5 0 7.5\n";
static const char ANSWERS[] = "complete: 5.75 m in 2.1 s\ncomplete: 8.50 m in 2.9 s\n";

typedef struct Spelling {
    const char *name;
    const char *mark, *space, *line_end, *encoding;
} Spelling;

static const Spelling SPELLINGS[] = {
    {"clean", "", " ", "\n", "UTF-8"},
    {"byte-order-mark", "\xef\xbb\xbf", " ", "\n", "UTF-8"},
    {"crlf", "", " ", "\r\n", "UTF-8"},
    {"cr", "", " ", "\r", "UTF-8"},
    {"tabs", "", "\t", "\n", "UTF-8"},
    {"blank-lines", "\n", " ", " \n\n", "UTF-8"},
    {"utf-16le", "\xef\xbb\xbf", " ", "\r\n", "UTF-16LE"},
    {"utf-16be", "\xef\xbb\xbf", " ", "\n", "UTF-16BE"},
};

static void write_spelt(const char *name, const char *clean, const Spelling *spelling)
{
    g_autoptr(GString) text = g_string_new(spelling->mark);
    gboolean is_quoted = FALSE;
    for (const char *at = clean; *at; at++) {
        is_quoted ^= *at == '"';
        if (is_quoted || (*at != ' ' && *at != '\n'))
            g_string_append_c(text, *at);
        else
            g_string_append(text, *at == ' ' ? spelling->space : spelling->line_end);
    }
    gsize size;
    g_autofree char *bytes = g_convert(text->str, -1, spelling->encoding, "UTF-8", NULL, &size, NULL);
    g_autofree char *folder = g_path_get_dirname(test_path(name));
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_assert_true(g_file_set_contents(test_path(name), bytes, (gssize)size, NULL));
}

static void assert_is_the_yard(const char *name)
{
    write_spelt("clean/yard.navlevel", LEVEL_TEXT, SPELLINGS);
    write_spelt("clean/" MESH_NAME, MESH_TEXT, SPELLINGS);
    check_command("bake clean/yard.navlevel -o clean.obj", 0, "clean.obj");
    g_autofree char *bake = g_strdup_printf("bake %s -o other.obj", name);
    check_command(bake, 0, "other.obj");
    g_autofree char *clean = read_file(test_path("clean.obj"));
    g_autofree char *other = read_file(test_path("other.obj"));
    g_assert_cmpstr(other, ==, clean);
}

static void test_spelling(gconstpointer spelling)
{
    write_spelt("관문/yard.navlevel", LEVEL_TEXT, spelling);
    write_spelt("관문/" MESH_NAME, MESH_TEXT, spelling);
    write_spelt("queries.txt", QUERY_TEXT, spelling);
    assert_is_the_yard("관문/yard.navlevel");
    check_command("path 관문/yard.navlevel --queries queries.txt", 0, ANSWERS);
}

static void test_utf16_with_no_mark_is_refused(void)
{
    static const char advice[] = "nor UTF-16 with a byte-order mark; save the file as UTF-8";
    static const Spelling unmarked[] = {{"le", "", " ", "\n", "UTF-16LE"}, {"be", "", " ", "\n", "UTF-16BE"}};
    write_spelt("yard.navlevel", LEVEL_TEXT, SPELLINGS);
    write_spelt(MESH_NAME, MESH_TEXT, SPELLINGS);
    write_file("shared.navlevel", LEVEL("'project': 'wide.navproject', 'objects': [" FLOOR "]"));
    for (gsize i = 0; i < G_N_ELEMENTS(unmarked); i++) {
        write_spelt("wide.navlevel", LEVEL_TEXT, &unmarked[i]);
        write_spelt("wide.navproject", "{\"format\": \"navproject\", \"version\": 1}", &unmarked[i]);
        write_spelt("wide.obj", MESH_TEXT, &unmarked[i]);
        write_spelt("wide.gltf", "{\"asset\": {\"version\": \"2.0\"}}", &unmarked[i]);
        write_spelt("wide.map", "type octile\nheight 1\nwidth 1\nmap\n.\n", &unmarked[i]);
        write_spelt("wide.txt", QUERY_TEXT, &unmarked[i]);
        check_command("bake wide.navlevel", 2, advice);
        check_command("bake shared.navlevel", 2, advice);
        check_command("bake wide.obj", 2, advice);
        check_command("bake wide.gltf", 2, advice);
        check_command("path wide.map --from 0,0,0 --to 0,0,0", 2, advice);
        check_command("path yard.navlevel --queries wide.txt", 2, advice);
    }
}

static void test_letter_case_and_backslashes(void)
{
    write_spelt("YARD.NavLevel", YARD("Meshes\\\\FLOOR.OBJ", "Ramp", "Y"), SPELLINGS);
    write_spelt("Meshes/FLOOR.OBJ", MESH_TEXT, SPELLINGS);
    assert_is_the_yard("YARD.NavLevel");
    check_command("bake YARD.NavLevel -o YARD.NAVMESH", 0, "YARD.NAVMESH");
    check_command("path YARD.NAVMESH --from 1,0,1 --to 1,0,2", 0, "complete");
}

static void test_what_is_ambiguous_is_named(void)
{
    write_spelt(MESH_NAME, MESH_TEXT, SPELLINGS);
    write_spelt("yard.navlevel", LEVEL_TEXT, SPELLINGS);
    write_file("queries.txt", "1,5 0 1,25 1,5 0 7\n");
    check_command("path yard.navlevel --queries queries.txt", 2, "queries.txt:1");
    write_file("comma.obj", "v 0 0 0\nv 0 0 8,5\nv 10,5 0 0\nf 1 2 3\n");
    check_command("bake comma.obj", 2, "8,5");
    write_file("latin.navlevel", LEVEL("'objects': [{'name': 'Caf\xe9', 'shape': 'box'}]"));
    check_command("bake latin.navlevel", 2, "save the file as UTF-8");
}

static void test_a_mesh_whose_name_is_not_utf8(void)
{
#if defined(G_OS_WIN32) || defined(__APPLE__)
    g_test_skip("every name is Unicode here");
    return;
#endif
    const char *path = write_file("caf\xe9.obj", MESH_TEXT);
    g_autoptr(NsDocument) document = ns_document_open(path, NULL, NULL);
    g_assert_true(ns_document_save(document, test_path("cafe.navlevel"), NULL));
    g_autoptr(NsDocument) reopened = save_and_reopen(document);
    const NsObject *object = ns_level_get_object_at(ns_document_get_level(reopened), 0);
    g_assert_cmpstr(object->mesh_path, ==, path);
    g_assert_nonnull(object->mesh);
}

/* Makes the locale in the test's folder, since few machines have it. Child processes get it too. */
static gboolean use_german_numbers(void)
{
    const char *words[] = {"localedef", "-i", "de_DE", "-f", "UTF-8", test_path("de_DE.UTF-8"), NULL};
    g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
    g_setenv("LOCPATH", g_get_home_dir(), TRUE);
    g_setenv("LC_ALL", "de_DE.UTF-8", TRUE);
    return setlocale(LC_NUMERIC, "") != NULL;
}

static GBytes *export_in_locale(NsDocument *document, const NsExportFormat *format, const char *locale)
{
    g_assert_nonnull(setlocale(LC_NUMERIC, locale));
    GBytes *bytes = encode_document(document, format);
    g_assert_nonnull(bytes);
    return bytes;
}

static void test_a_decimal_comma_locale(void)
{
    if (!use_german_numbers()) {
        g_test_skip("localedef or its sources are not installed");
        return;
    }
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
    write_spelt(MESH_NAME, MESH_TEXT, SPELLINGS);
    write_file("queries.txt", QUERY_TEXT);
    g_autoptr(NsDocument) document = open_text(LEVEL_TEXT);
    move_object(document, "城 마당", ns_vec3(0, 0.125, 0));
    g_autofree char *text = encode_level(document);
    assert_contains(text, "[0, 0.125, 0]");
    assert_contains(text, "[5.5, 0.25, 3.5]");
    check_command("path keep.navlevel --queries queries.txt --radius 0.25", 0, ANSWERS);

    for (guint i = 0; i < ns_export_get_format_count(); i++) {
        g_autoptr(GBytes) german = export_in_locale(document, ns_export_get_format(i), "");
        g_autoptr(GBytes) plain = export_in_locale(document, ns_export_get_format(i), "C");
        g_assert_true(g_bytes_equal(german, plain));
    }
}

static void test_short_numbers(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        double value = round(g_rand_double_range(random, -1, 1) * pow(10, i % 15)) / pow(10, i / 15 % 8);
        char expected[G_ASCII_DTOSTR_BUF_SIZE];
        NsNumberText number = ns_number_format(value);
        g_assert_cmpstr(number.text, ==, g_ascii_formatd(expected, sizeof expected, "%.15g", value));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
        g_autofree char *path = g_strconcat("/spellings/", SPELLINGS[i].name, NULL);
        g_test_add_data_func(path, &SPELLINGS[i], test_spelling);
    }
    g_test_add_func("/spellings/utf-16-with-no-mark", test_utf16_with_no_mark_is_refused);
    g_test_add_func("/spellings/letter-case-and-backslashes", test_letter_case_and_backslashes);
    g_test_add_func("/spellings/what-is-ambiguous-is-named", test_what_is_ambiguous_is_named);
    g_test_add_func("/spellings/a-name-that-is-not-utf8", test_a_mesh_whose_name_is_not_utf8);
    /* Last, since it leaves its locale in force. */
    g_test_add_func("/spellings/a-decimal-comma-locale", test_a_decimal_comma_locale);
    g_test_add_func("/spellings/short-numbers", test_short_numbers);
    return g_test_run();
}
