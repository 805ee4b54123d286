/* navsmith-import: reads one mesh file under limits and replies as reply.h describes. */
#include <stdlib.h>
#include <string.h>

#include "import/child/output.h"
#include "import/child/scene.h"
#include "import/reply.h"
#include "platform/platform.h"

enum {
    ORPHAN_GRACE_SECONDS = 5
};

/* GLib reports a failed allocation as a fatal message. */
static void on_fatal_message(const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
    if (strstr(message, "allocat") || strstr(message, "overflow"))
        ns_refuse_no_memory();
    g_log_default_handler(domain, level, message, data);
}

static void apply_limits(guint64 memory_mb, guint64 timeout_ms)
{
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION, on_fatal_message,
                      NULL);
    if (!ns_os_limit_self(memory_mb, timeout_ms / 1000 + ORPHAN_GRACE_SECONDS, NS_REPLY_EXIT_NO_MEMORY))
        ns_refuse(NS_IMPORT_ERROR_FAILED, "the importer cannot set its limits");
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    g_auto(GStrv) words = ns_os_start_command(argv);
    guint64 memory_mb;
    guint64 timeout_ms;
    if (g_strv_length(words) != 4 ||
        !g_ascii_string_to_unsigned(words[2], 10, 0, G_MAXUINT, &memory_mb, NULL) ||
        !g_ascii_string_to_unsigned(words[3], 10, 0, G_MAXUINT, &timeout_ms, NULL)) {
        g_printerr("Usage: navsmith-import FILE MEMORY_MB TIMEOUT_MS\nNavsmith runs this program itself.\n");
        return 2;
    }
    ns_output_open();
    apply_limits(memory_mb, timeout_ms);

    NsScene *scene = ns_scene_new();
    ns_scene_read(scene, words[1]);
    ns_scene_send(scene);
}
