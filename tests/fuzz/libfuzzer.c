/* Gives libFuzzer the target that NS_FUZZ_TARGET names. */
#include <signal.h>
#include <stdlib.h>

#include "mutate-json.h"
#include "targets.h"

/* NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
/* NOLINTEND(readability-identifier-naming) */

static const FuzzTarget *target;

/* GLib ends a fatal message with SIGTRAP, on which libFuzzer would not keep the input. */
static void abort_on_trap(G_GNUC_UNUSED int number)
{
    abort();
}

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    signal(SIGTRAP, abort_on_trap);
    for (target = fuzz_targets; target->name; target++)
        if (g_strcmp0(target->name, g_getenv("NS_FUZZ_TARGET")) == 0)
            return 0;
    g_printerr("NS_FUZZ_TARGET names no target\n");
    exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    target->run(bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    size_t changed = target->is_json && seed % 4 != 0 ? mutate_json(bytes, size, capacity, seed) : 0;
    return changed ? changed : LLVMFuzzerMutate(bytes, size, capacity);
}
