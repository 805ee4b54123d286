#include "import/child/draco.h"

#include <draco/compression/decode.h>
#include <new>

#include "import/child/output.h"

struct NsDracoMesh {
    std::unique_ptr<draco::Mesh> mesh;
};

[[noreturn]] static void refuse(const char *cause)
{
    ns_refuse(NS_IMPORT_ERROR_INVALID, "its KHR_draco_mesh_compression data is damaged: %s", cause);
}

NsDracoMesh *ns_draco_mesh_decode(GBytes *bytes)
{
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(g_bytes_get_data(bytes, nullptr)), g_bytes_get_size(bytes));
        auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!result.ok())
            refuse(result.status().error_msg());
        return new NsDracoMesh{std::move(result).value()};
    } catch (const std::bad_alloc &) {
        ns_refuse_no_memory();
    } catch (const std::exception &error) {
        refuse(error.what());
    }
}

void ns_draco_mesh_free(NsDracoMesh *mesh)
{
    delete mesh;
}

double *ns_draco_mesh_read_attribute(NsDracoMesh *mesh, uint32_t id, guint width, uint32_t *count)
{
    draco::PointAttribute *attribute =
        const_cast<draco::PointAttribute *>(mesh->mesh->GetAttributeByUniqueId(id));
    if (!attribute || static_cast<guint>(attribute->num_components()) != width)
        refuse("an attribute is missing");
    attribute->set_normalized(false); /* in glTF that is for the accessor to say */
    *count = mesh->mesh->num_points();
    double *values = g_new(double, gsize{*count} * width);
    for (uint32_t i = 0; i < *count; i++) {
        if (!attribute->ConvertValue(attribute->mapped_index(draco::PointIndex(i)),
                                     &values[gsize{i} * width]))
            refuse("an attribute cannot be read");
    }
    return values;
}

double *ns_draco_mesh_read_indices(const NsDracoMesh *mesh, uint32_t *count)
{
    *count = 3 * mesh->mesh->num_faces();
    double *indices = g_new(double, *count);
    for (uint32_t i = 0; i < *count; i++)
        indices[i] = mesh->mesh->face(draco::FaceIndex(i / 3))[i % 3].value();
    return indices;
}
