/* The two files that `navsmith-cli path` reads besides a level. */
#include <string.h>

#include "cli/cli.h"
#include "scratch.h"
#include "targets.h"

static const char map[] = "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n";
static const char map_queries[] = "0 0 0 3 0 2\n1 0 0 0 0 1\n2 0 5 60 0 1\n";
static const char level[] =
    "{\"format\": \"navlevel\", \"version\": 1, \"grid\": {},"
    " \"objects\": [{\"shape\": \"box\", \"position\": [4, -0.5, 4], \"size\": [6, 1, 6]},"
    "               {\"shape\": \"box\", \"position\": [4, 1, 4], \"size\": [1, 2, 1]}]}";

static void discard(G_GNUC_UNUSED const char *text)
{
}

static gboolean find_paths(const char *input, const char *queries, const char *graph)
{
    const char *words[] = {"path", input, "--queries", queries, "--json", "--threads=1", graph, NULL};
    g_autoptr(GError) error = NULL;
    GPrintFunc print = g_set_print_handler(discard);
    NsExitStatus status = ns_path_command.run(&ns_path_command, (char **)words, &error);
    g_set_print_handler(print);
    g_assert_cmpint(status == NS_EXIT_BAD_INPUT, ==, error != NULL);
    g_assert_true(!error || strstr(error->message, input) || strstr(error->message, queries));
    return !error;
}

gboolean fuzz_map(const uint8_t *bytes, size_t size)
{
    g_autofree char *input = scratch_write("fuzz.map", bytes, size);
    g_autofree char *queries = scratch_write("fixed.txt", map_queries, strlen(map_queries));
    return find_paths(input, queries, NULL);
}

gboolean fuzz_queries(const uint8_t *bytes, size_t size)
{
    g_autofree char *queries = scratch_write("fuzz.txt", bytes, size);
    g_autofree char *map_path = scratch_write("fixed.map", map, strlen(map));
    if (!find_paths(map_path, queries, NULL))
        return FALSE;
    g_autofree char *level_path = scratch_write("fixed.navlevel", level, strlen(level));
    g_assert_true(find_paths(level_path, queries, size % 2 ? "--graph=grid" : "--explain"));
    return TRUE;
}
