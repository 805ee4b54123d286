#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "cli/cli.h"
#include "platform/platform.h"

static const NsCommand *const commands[] = {&ns_bake_command,  &ns_path_command,     &ns_probe_command,
                                            &ns_sight_command, &ns_simulate_command, &ns_check_command,
                                            &ns_zones_command, &ns_times_command,    &ns_chokepoints_command,
                                            &ns_info_command,  &ns_plugins_command};

static void print_usage(void (*print)(const char *format, ...))
{
    g_autoptr(GString) text = g_string_new("Usage:\n  navsmith-cli COMMAND INPUT [OPTION…]\n\n"
                                           "Bakes navigation meshes and answers questions about them.\n\n"
                                           "Commands:\n");
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "  %-12s %s\n", commands[i]->name, commands[i]->summary);
    g_string_append(text,
                    "\nINPUT is a level (.navlevel), a mesh file (OBJ, glTF, GLB, FBX), a brush .map,\n"
                    "or a heightmap (PNG, R16).\n"
                    "The exit status is 0 when done, 1 when the answer is no, 2 for bad usage or input.\n"
                    "Run 'navsmith-cli COMMAND --help' for a command's options.\n");
    print("%s", text->str);
}

static NsExitStatus run(char **words, GError **error)
{
    if (!words[0]) {
        print_usage(g_printerr);
        return NS_EXIT_BAD_INPUT;
    }
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, words[0])) {
        print_usage(g_print);
        return NS_EXIT_DONE;
    }
    if (strcmp(words[0], "--version") == 0) {
        g_print("navsmith-cli %s\n", nav_version());
        return NS_EXIT_DONE;
    }
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(words[0], commands[i]->name) == 0) {
            ns_cli_load_plugins(commands[i] != &ns_plugins_command);
            return commands[i]->run(commands[i], words, error);
        }
    }
    ns_error_invalid(error, "there is no command \"%s\"; 'navsmith-cli --help' lists them", words[0]);
    return NS_EXIT_BAD_INPUT;
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    g_auto(GStrv) words = ns_os_start_command(argv);
    ns_output_init();
    g_autoptr(GError) error = NULL;
    NsExitStatus status = run(words + 1, &error);
    if (!error && (fflush(stdout) != 0 || ferror(stdout))) {
        ns_error_invalid(&error, "standard output: cannot write the result: %s", g_strerror(errno));
        status = NS_EXIT_BAD_INPUT;
    }
    if (error)
        ns_print_diagnostic("%s", error->message);
    return status;
}
