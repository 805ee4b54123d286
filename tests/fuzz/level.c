/* A level's text, opened as a file or pasted. */
#include "base/files.h"
#include "document/edit/objects.h"
#include "exercise-level.h"
#include "file/json.h"
#include "file/level-file.h"
#include "scratch.h"
#include "targets.h"

/* Its names, areas and agent types clash with those of the seeds. */
static const char paste_destination[] =
    "{\"format\": \"navlevel\", \"version\": 1,"
    " \"agent_types\": [{\"name\": \"Dog\"}, {\"name\": \"Humanoid\"}],"
    " \"areas\": [{\"name\": \"Mud\", \"id\": 4}, {\"name\": \"Water\", \"id\": 5}],"
    " \"groups\": [{\"name\": \"Yard\"}], \"objects\": [{\"name\": \"Floor\", \"shape\": \"box\"}],"
    " \"routes\": [{\"name\": \"Round\", \"points\": [[0, 0, 0]]}]}";

/* An input carries the prefab and the project that it can name, each as a key with that file's name. */
static void unpack_files(const uint8_t *bytes, size_t size)
{
    static const char *const names[] = {"a.navlevel", "a.navproject"};
    g_autoptr(json_t) root = json_loadb((const char *)bytes, size, 0, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        if (json_object_get(root, names[i]))
            ns_json_append(text, json_object_get(root, names[i]));
        g_free(scratch_write(names[i], text->str, text->len));
    }
}

gboolean fuzz_level(const uint8_t *bytes, size_t size)
{
    unpack_files(bytes, size);
    g_autoptr(GBytes) file = g_bytes_new_static(bytes, size);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = ns_file_decode_text("fuzz", file, &error);
    g_autoptr(NsLevel) level = text ? open_level_text(text, &error) : NULL;
    g_assert_true(!level != !error);
    if (!level) {
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        return FALSE;
    }
    assert_level_survives_saving(level);
    exercise_level(level);
    return TRUE;
}

gboolean fuzz_clipboard(const uint8_t *bytes, size_t size)
{
    g_autofree char *text = g_utf8_make_valid(size ? (const char *)bytes : "", (gssize)size);
    g_autoptr(NsLevel) start = ns_level_parse(paste_destination, "start", NULL, NULL);
    g_autoptr(NsDocument) document = ns_document_new_for_level(start, "Start");
    g_autoptr(GError) error = NULL;
    g_autoptr(NsLevel) excerpt = ns_level_parse_excerpt(text, &error);
    gboolean is_pasted = excerpt != NULL;
    g_assert_true(!is_pasted != !error);
    if (is_pasted) {
        ns_edit_paste(document, excerpt);
        g_autoptr(NsSelection) pasted = ns_edit_get_contents(document);
        g_autofree char *copied = ns_level_encode_excerpt(ns_document_get_level(document), pasted);
        g_autoptr(NsLevel) again = ns_level_parse_excerpt(copied, &error);
        g_assert_no_error(error);
        ns_edit_paste(document, again);
        assert_level_survives_saving(ns_document_get_level(document));
    }
    while (ns_document_get_undo_name(document))
        ns_document_undo(document);
    g_assert_true(ns_level_equal(ns_document_get_level(document), start));
    while (ns_document_is_cutting(document))
        g_main_context_iteration(NULL, TRUE);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    return is_pasted && ns_level_get_object_count(excerpt) > 0;
}
