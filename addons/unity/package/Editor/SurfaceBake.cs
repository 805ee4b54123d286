using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Unity.AI.Navigation;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;

namespace Navsmith
{
    static class SurfaceBake
    {
        // The data is baked in place, so whatever refers to it still does. Only another agent type needs new data.
        public static void Prepare(NavMeshSurface surface, int agentType, string exportPath)
        {
            if (surface.navMeshData != null && surface.agentTypeID == agentType)
            {
                Undo.RegisterCompleteObjectUndo(surface.navMeshData, NavsmithImport.Title);
                return;
            }
            surface.RemoveData();
            surface.agentTypeID = agentType;
            surface.navMeshData = new NavMeshData(agentType);
            string path = Path.ChangeExtension(exportPath, null) + " Navsmith.asset";
            AssetDatabase.CreateAsset(surface.navMeshData, AssetDatabase.GenerateUniqueAssetPath(path));
        }

        static float VoxelSize(Export export) => Mathf.Max(Mathf.Min(export.agent_type.radius / 6, Headroom(export) / 5), 0.02f);
        static float Headroom(Export export) => export.agent_type.crouch_height > 0 ? export.agent_type.crouch_height : export.agent_type.height;

        // A link often ends on the very border of our ground, which Unity's bake may draw a voxel or two further in.
        public static void PutOnGround(NavMeshLink link, Export export)
        {
            float voxel = VoxelSize(export);
            var filter = new NavMeshQueryFilter { agentTypeID = link.agentTypeID, areaMask = NavMesh.AllAreas };
            Transform node = link.transform;
            Func<Vector3, Vector3> move = end =>
            {
                Vector3 point = node.position + node.rotation * end;
                if (!NavMesh.SamplePosition(point, out NavMeshHit hit, 4 * voxel, filter))
                    return end;
                Vector3 inward = Quaternion.Inverse(node.rotation) * (hit.position - point);
                inward.y = 0;
                return inward.magnitude > 0.001f ? end + inward * (1 + voxel / 4 / inward.magnitude) : end;
            };
            link.startPoint = move(link.startPoint);
            link.endPoint = move(link.endPoint);
        }

        // Unity takes no polygons from outside, so it bakes over ours.
        public static void Bake(Export export, Dictionary<int, int> areaIndices, NavMeshSurface surface)
        {
            Vector3[] vertices = Export.Points(export.vertices);
            var bounds = new Bounds(vertices[0], Vector3.zero);
            foreach (Vector3 vertex in vertices)
                bounds.Encapsulate(vertex);
            bounds.Expand(2 * export.agent_type.height);
            var sources = new List<NavMeshBuildSource>();
            foreach (var polygons in export.polygons.GroupBy(polygon => NavigationSettings.AreaOf(polygon)))
            {
                var mesh = new Mesh { indexFormat = UnityEngine.Rendering.IndexFormat.UInt32, vertices = vertices };
                mesh.triangles = Handedness.Triangles(polygons.SelectMany(polygon => polygon.triangles).ToArray());
                sources.Add(new NavMeshBuildSource
                {
                    shape = NavMeshBuildSourceShape.Mesh, sourceObject = mesh, transform = Matrix4x4.identity, area = areaIndices[polygons.Key]
                });
            }
            NavMeshBuildSettings settings = NavMesh.GetSettingsByID(surface.agentTypeID);
            settings.agentRadius = 0; // It has been taken off already.
            settings.agentHeight = Headroom(export);
            settings.agentSlope = 60; // The most that Unity allows, since steps have become slopes.
            settings.minRegionArea = 0;
            settings.overrideVoxelSize = true;
            settings.voxelSize = VoxelSize(export);
            // Unity drops a slope that rises by more than this over two voxels, and 60° rises by 3.5.
            settings.agentClimb = Mathf.Min(Mathf.Max(export.agent_type.step_height, 4 * settings.voxelSize), 0.99f * settings.agentHeight);
            surface.RemoveData();
            bool isBaked = NavMeshBuilder.UpdateNavMeshData(surface.navMeshData, settings, sources, bounds);
            foreach (NavMeshBuildSource source in sources)
                UnityEngine.Object.DestroyImmediate(source.sourceObject);
            if (surface.isActiveAndEnabled)
                surface.AddData();
            if (!isBaked)
                throw new InvalidOperationException("Unity could not bake the export's ground");
            EditorUtility.SetDirty(surface.navMeshData);
            AssetDatabase.SaveAssetIfDirty(surface.navMeshData);
        }
    }
}
