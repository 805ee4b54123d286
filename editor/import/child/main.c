/* navsmith-import: reads one mesh file under limits and replies as reply.h describes. */
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "import/child/output.h"
#include "import/child/scene.h"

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

static void lower_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || value >= limit.rlim_cur)
        return;
    limit.rlim_cur = value;
    if (setrlimit(resource, &limit) != 0)
        ns_refuse(NS_IMPORT_ERROR_FAILED, "the importer cannot set its limits");
}

static void apply_limits(guint64 memory_mb, guint64 timeout_ms)
{
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION, on_fatal_message,
                      NULL);
    lower_limit(RLIMIT_CORE, 0);
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    (void)memory_mb; /* sanitizers reserve terabytes */
#else
    lower_limit(RLIMIT_DATA, memory_mb << 20);
#endif
    /* The parent keeps the time. This ends a stuck importer whose parent has died. */
    alarm(timeout_ms / 1000 + ORPHAN_GRACE_SECONDS);
}

int main(int argc, char **argv)
{
    guint64 memory_mb;
    guint64 timeout_ms;
    if (argc != 4 || !g_ascii_string_to_unsigned(argv[2], 10, 0, G_MAXUINT, &memory_mb, NULL) ||
        !g_ascii_string_to_unsigned(argv[3], 10, 0, G_MAXUINT, &timeout_ms, NULL)) {
        g_printerr("Usage: navsmith-import FILE MEMORY_MB TIMEOUT_MS\nNavsmith runs this program itself.\n");
        return 2;
    }
    ns_output_open();
    apply_limits(memory_mb, timeout_ms);

    NsScene *scene = ns_scene_new();
    ns_scene_read(scene, argv[1]);
    ns_scene_send(scene);
}
