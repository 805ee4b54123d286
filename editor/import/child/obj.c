/* Wavefront OBJ. Objects become nodes and groups their children. */
#include <string.h>

#include "import/child/obj-lexer.h"
#include "import/child/output.h"
#include "import/child/scene.h"

typedef struct Group {
    char *object; /* NULL before the first "o" */
    char *name;   /* NULL for the object's own faces */
    uint32_t mesh;
} Group;

/* Faces wait until the end, since they may name vertices that come later. */
typedef struct Face {
    uint32_t corner_count;
    uint32_t group;
    GQuark material;
    guint line;
} Face;

typedef struct Reader {
    NsObjLexer lexer;
    NsSoup *soup;
    GArray *faces;       /* Face */
    GArray *corners;     /* uint32_t, face after face */
    GArray *groups;      /* Group */
    GHashTable *indices; /* a group's names → its index */
    char *object_name;
    char *group_name;
    uint32_t group; /* NS_MODEL_NONE until a face needs it */
    GQuark material;
} Reader;

static G_GNUC_NORETURN void refuse_word(const Reader *reader, NsObjWord word, const char *fault)
{
    ns_refuse_line(NS_IMPORT_ERROR_INVALID, reader->lexer.line, "\"%.*s\" %s", MIN(word.length, 40),
                   word.start, fault);
}

static void read_vertex(Reader *reader)
{
    double values[3];
    int count = 0;
    NsObjWord word;
    /* A weight or a colour may follow. They are checked, since text there means that two lines ran together.
     */
    for (; ns_obj_lexer_read_word(&reader->lexer, &word); count++) {
        double value;
        if (!ns_obj_word_to_number(word, &value))
            refuse_word(reader, word,
                        memchr(word.start, ',', word.length)
                            ? "is not a number; OBJ has decimal points, and no commas"
                            : "is not a number");
        if (count < 3)
            values[count] = value;
    }
    if (count < 3)
        ns_refuse_line(NS_IMPORT_ERROR_INVALID, reader->lexer.line, "a vertex needs three numbers");
    NavVec3 position = {values[0], values[1], values[2]};
    g_array_append_val(reader->soup->positions, position);
}

/* Names that come up again continue their group. */
static uint32_t find_group(Reader *reader)
{
    g_autofree char *key = g_strdup_printf("%s\n%s", reader->object_name ? reader->object_name : "",
                                           reader->group_name ? reader->group_name : "");
    gpointer index;
    if (g_hash_table_lookup_extended(reader->indices, key, NULL, &index))
        return GPOINTER_TO_UINT(index);
    Group group = {g_strdup(reader->object_name), g_strdup(reader->group_name), NS_MODEL_NONE};
    g_hash_table_insert(reader->indices, g_steal_pointer(&key), GUINT_TO_POINTER(reader->groups->len));
    g_array_append_val(reader->groups, group);
    return reader->groups->len - 1;
}

static void read_face(Reader *reader)
{
    if (reader->group == NS_MODEL_NONE)
        reader->group = find_group(reader);
    Face face = {0, reader->group, reader->material, reader->lexer.line};
    NsObjWord word;
    for (; ns_obj_lexer_read_word(&reader->lexer, &word); face.corner_count++) {
        gint64 index;
        if (!ns_obj_word_to_index(word, &index))
            refuse_word(reader, word, "is not a vertex number");
        if (index == 0)
            refuse_word(reader, word, "is not a vertex number; they start at 1");
        index += index < 0 ? (gint64)reader->soup->positions->len : -1;
        if (index < 0)
            refuse_word(reader, word, "counts back past the first vertex");
        uint32_t corner = (uint32_t)index;
        g_array_append_val(reader->corners, corner);
    }
    g_array_append_val(reader->faces, face);
}

static void read_name(Reader *reader, char **name)
{
    g_free(*name);
    *name = ns_obj_lexer_read_name(&reader->lexer);
    if (**name == '\0')
        g_clear_pointer(name, g_free);
    reader->group = NS_MODEL_NONE;
}

/* Exporters add statements of their own, so any keyword passes. Other text may be a damaged vertex, and
 * skipping it would renumber the rest. */
static void check_keyword(const Reader *reader, NsObjWord word)
{
    for (int i = 0; i < word.length; i++) {
        if (!g_ascii_isalpha(word.start[i]) && word.start[i] != '_' && !ns_obj_word_is(word, "curv2"))
            refuse_word(reader, word, "is not an OBJ statement");
    }
}

static void read_statement(Reader *reader, NsObjWord keyword)
{
    if (ns_obj_word_is(keyword, "v")) {
        read_vertex(reader);
    } else if (ns_obj_word_is(keyword, "f") || ns_obj_word_is(keyword, "fo")) {
        read_face(reader);
    } else if (ns_obj_word_is(keyword, "o")) {
        read_name(reader, &reader->object_name);
        g_clear_pointer(&reader->group_name, g_free);
    } else if (ns_obj_word_is(keyword, "g")) {
        read_name(reader, &reader->group_name);
    } else if (ns_obj_word_is(keyword, "usemtl")) {
        g_autofree char *name = ns_obj_lexer_read_name(&reader->lexer);
        reader->material = g_quark_from_string(name);
    } else if (ns_obj_word_is(keyword, "surf")) {
        ns_refuse_line(NS_IMPORT_ERROR_UNSUPPORTED, reader->lexer.line,
                       "free-form surfaces (surf) are not supported; export them as polygons");
    } else {
        check_keyword(reader, keyword);
    }
}

static void add_faces(Reader *reader)
{
    const uint32_t *corners = (const uint32_t *)reader->corners->data;
    guint vertex_count = reader->soup->positions->len;
    for (guint i = 0; i < reader->faces->len; i++) {
        const Face *face = &g_array_index(reader->faces, Face, i);
        for (uint32_t k = 0; k < face->corner_count; k++) {
            if (corners[k] >= vertex_count)
                ns_refuse_line(NS_IMPORT_ERROR_INVALID, face->line,
                               "a face uses vertex %u, but the file has %u", corners[k] + 1, vertex_count);
        }
        ns_soup_add_face(reader->soup, corners, face->corner_count, face->material, face->group);
        if (face->corner_count > 0) /* or else there may be no array */
            corners += face->corner_count;
    }
}

/* Split between nodes, a solid would no longer be closed. It goes to the group of its first face. */
static void keep_solids_whole(NsSoup *soup)
{
    g_autofree uint32_t *parts = ns_soup_find_closed_parts(soup);
    g_autofree const NsSoupTriangle **firsts = g_new0(const NsSoupTriangle *, soup->positions->len);
    for (guint i = 0; i < soup->triangles->len; i++) {
        NsSoupTriangle *triangle = &g_array_index(soup->triangles, NsSoupTriangle, i);
        uint32_t part = parts[triangle->corners[0]];
        if (part == NS_MODEL_NONE)
            continue;
        if (!firsts[part])
            firsts[part] = triangle;
        triangle->group = firsts[part]->group;
    }
}

static int compare_groups(gconstpointer a, gconstpointer b)
{
    uint32_t first = ((const NsSoupTriangle *)a)->group;
    uint32_t second = ((const NsSoupTriangle *)b)->group;
    return (first > second) - (first < second);
}

static void add_meshes(Reader *reader, NsScene *scene)
{
    NsSoup *soup = reader->soup;
    ns_soup_drop_degenerate(soup);
    ns_scene_count_skipped(scene, soup);
    if (reader->groups->len > 1) {
        keep_solids_whole(soup);
        g_array_sort(soup->triangles, compare_groups);
    }
    const NsSoupTriangle *triangles = (const NsSoupTriangle *)soup->triangles->data;
    for (guint first = 0, end = 0; first < soup->triangles->len; first = end) {
        while (end < soup->triangles->len && triangles[end].group == triangles[first].group)
            end++;
        g_array_index(reader->groups, Group, triangles[first].group).mesh =
            ns_scene_add_triangles(scene, soup, first, end - first);
    }
}

/* `nodes` maps the names of objects to the nodes made so far. */
static uint32_t find_object_node(const Reader *reader, NsScene *scene, GHashTable *nodes, char *object)
{
    gpointer found;
    if (g_hash_table_lookup_extended(nodes, object, NULL, &found))
        return GPOINTER_TO_UINT(found);
    g_autofree char *key = g_strconcat(object, "\n", NULL);
    uint32_t mesh = NS_MODEL_NONE;
    if (g_hash_table_lookup_extended(reader->indices, key, NULL, &found))
        mesh = g_array_index(reader->groups, Group, GPOINTER_TO_UINT(found)).mesh;
    uint32_t node = ns_scene_add_node(scene, object, NS_MODEL_NONE, mesh, NS_SCENE_IDENTITY, FALSE);
    g_hash_table_insert(nodes, object, GUINT_TO_POINTER(node));
    return node;
}

static void add_nodes(const Reader *reader, NsScene *scene)
{
    g_autoptr(GHashTable) objects = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < reader->groups->len; i++) {
        const Group *group = &g_array_index(reader->groups, Group, i);
        if (group->mesh == NS_MODEL_NONE)
            continue;
        uint32_t parent =
            group->object ? find_object_node(reader, scene, objects, group->object) : NS_MODEL_NONE;
        if (group->name || !group->object)
            ns_scene_add_node(scene, group->name, parent, group->mesh, NS_SCENE_IDENTITY, FALSE);
    }
}

static void clear_group(gpointer data)
{
    Group *group = data;
    g_free(group->object);
    g_free(group->name);
}

void ns_read_obj(NsScene *scene, GBytes *bytes)
{
    g_autofree char *text = ns_scene_decode_text(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autoptr(NsSoup) soup = ns_soup_new();
    g_autoptr(GArray) faces = g_array_new(FALSE, FALSE, sizeof(Face));
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(Group));
    g_autoptr(GHashTable) indices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_array_set_clear_func(groups, clear_group);
    Reader reader = {{text, 1}, soup, faces, corners, groups, indices, .group = NS_MODEL_NONE};
    do {
        NsObjWord keyword;
        if (ns_obj_lexer_read_word(&reader.lexer, &keyword))
            read_statement(&reader, keyword);
    } while (ns_obj_lexer_next_statement(&reader.lexer));

    add_faces(&reader);
    add_meshes(&reader, scene);
    add_nodes(&reader, scene);
    g_free(reader.object_name);
    g_free(reader.group_name);
}
