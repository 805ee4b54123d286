/* Chooses the reader by the file's extension. */
#include "base/files.h"
#include "import/child/output.h"
#include "import/child/scene.h"

void ns_scene_read(NsScene *scene, const char *path)
{
    g_autoptr(GBytes) bytes = ns_scene_read_file(scene, path);
    if (g_bytes_get_size(bytes) == 0)
        ns_refuse(NS_IMPORT_ERROR_INVALID, "the file is empty");
    if (ns_path_has_extension(path, "obj"))
        ns_read_obj(scene, bytes);
    else if (ns_path_has_extension(path, "gltf") || ns_path_has_extension(path, "glb"))
        ns_read_gltf(scene, bytes, path);
    else if (ns_path_has_extension(path, "fbx"))
        ns_read_fbx(scene, g_steal_pointer(&bytes));
    else if (ns_path_has_extension(path, "map"))
        ns_read_map(scene, bytes);
    else if (ns_path_has_extension(path, "png"))
        ns_read_png(scene, bytes);
    else if (ns_path_has_extension(path, "r16") || ns_path_has_extension(path, "raw"))
        ns_read_raw(scene, bytes);
    else
        ns_refuse(NS_IMPORT_ERROR_UNSUPPORTED, "only .obj, .gltf, .glb and .fbx meshes, .map brushes, and "
                                               ".png, .r16 and .raw heightmaps can be read");
}
