/* What the commands of navsmith-cli share. docs/reference/command-line.md is the reference. */
#ifndef NS_CLI_CLI_H
#define NS_CLI_CLI_H

#include <glib.h>

#include "base/nav-autoptr.h"
#include "file/json.h"
#include "model/keys.h"
#include "nav/level-baker.h"

G_BEGIN_DECLS

typedef enum NsExitStatus {
    NS_EXIT_DONE = 0,
    NS_EXIT_NO = 1,
    NS_EXIT_BAD_INPUT = 2,
} NsExitStatus;

/* The input and the flags that every command takes. Values are as typed, or NULL. */
typedef struct NsArguments {
    char *input;
    gboolean takes_many; /* set before parsing */
    char **inputs;       /* all of them */
    gboolean json;
    char *threads;
    char *agent_type;
    char *scale;
    char *up;
    char *settings[NS_SETTING_COUNT];
} NsArguments;

typedef struct NsCommand {
    const char *name;
    const char *summary;
    const char *epilogue;
    /* Returns NS_EXIT_BAD_INPUT when it sets the error. */
    NsExitStatus (*run)(const struct NsCommand *command, char **words, GError **error);
} NsCommand;

extern const NsCommand ns_bake_command, ns_path_command, ns_probe_command, ns_sight_command,
    ns_simulate_command, ns_check_command, ns_zones_command, ns_times_command, ns_chokepoints_command,
    ns_info_command, ns_plugins_command;

/* With `warns`, each that is skipped gets a line on standard error. */
void ns_cli_load_plugins(gboolean warns);

/* `words` starts with the command's name. With --help it prints and exits. */
gboolean ns_arguments_parse(NsArguments *arguments, const NsCommand *command, const GOptionEntry *own_flags,
                            char **words, GError **error);
void ns_arguments_clear(NsArguments *arguments);
/* `text` is NULL if the flag was not given, which is an error. */
gboolean ns_parse_point(const char *flag, const char *text, NavVec3 *point, GError **error);
gboolean ns_parse_number(const char *flag, const char *text, double *value, GError **error);
char *ns_setting_get_flag(NsSetting setting); /* without the leading dashes */

/* The input, read and baked. */
typedef struct NsInput {
    NsLevel *level; /* NULL for an asset or a map */
    guint agent_type;
    NsBakeOptions options;
    NavMesh *mesh; /* as baked */
    NavMesh *carved;
    NavAsset *markup;   /* the asset, or the level's areas, links and obstacles as one would hold them */
    NavQuery *query;    /* on the mesh as carved, with the areas' costs */
    NavFilter filter;   /* the query's */
    NsKeyring keys;     /* likewise */
    NavGridGraph *grid; /* if paths are to use one */
    gboolean is_map;
    gboolean is_quiet;   /* set before opening: no warnings of what the bake came to */
    gboolean skips_bake; /* likewise: a level is only read */
    double bake_ms;
} NsInput;

/* Prints warnings and progress on standard error. */
gboolean ns_input_open(NsInput *input, const NsArguments *arguments, gboolean accept_asset, GError **error);
gboolean ns_input_open_map(NsInput *input, const NsArguments *arguments, GError **error);
void ns_input_clear(NsInput *input);
const char *ns_input_get_area_name(const NsInput *input, guint id);
/* `avoided` has names, and `costs` has "NAME=COST". Either may be NULL. */
gboolean ns_input_start_query(NsInput *input, char **avoided, char **costs, GError **error);
/* `graph` is "navmesh", "grid", or NULL for the input's usual one. */
gboolean ns_input_choose_graph(NsInput *input, const char *name, const char *graph, GError **error);

/* explain.c. It adds to `result`, or prints text if that is NULL. */
gboolean ns_input_check_explainable(const NsInput *input, const char *name, GError **error);
gboolean ns_input_explain(const NsInput *input, NavVec3 from, NavVec3 to, gboolean is_complete,
                          json_t *result, GError **error);

/* Hexadecimal text, since many readers of JSON round a number of 64 bits. */
json_t *ns_link_id_to_json(uint64_t id);
/* These two round as a level file does. */
json_t *ns_measure_to_json(double value);
json_t *ns_point_to_json(NavVec3 point);
json_t *ns_mesh_to_json(const NavMesh *mesh); /* its counts and its area */
/* One line on standard output. Takes over `value`. */
void ns_print_json(json_t *value);

/* output.c: each printing function ends one line, and spells out any control character in it, so a name can
 * neither start a line of its own nor steer the terminal. */

/* GLib's own printing would turn names into question marks in a build server's C locale. */
void ns_output_init(void);
/* For when standard output carries a trace. */
void ns_output_send_results_to_stderr(void);

void ns_print_line(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* To standard error, after the program's name. */
void ns_print_diagnostic(const char *format, ...) G_GNUC_PRINTF(1, 2);
#define ns_print_warning(...) ns_print_diagnostic("warning: " __VA_ARGS__)

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsArguments, ns_arguments_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsInput, ns_input_clear)

G_END_DECLS

#endif
