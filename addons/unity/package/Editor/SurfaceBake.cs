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
            settings.agentHeight = export.agent_type.crouch_height > 0 ? export.agent_type.crouch_height : export.agent_type.height;
            settings.agentSlope = 60; // The most that Unity allows, since steps have become slopes.
            settings.ledgeDropHeight = settings.maxJumpAcrossDistance = 0; // The export has its own links.
            settings.minRegionArea = 0;
            settings.overrideVoxelSize = true;
            settings.voxelSize = Mathf.Max(export.agent_type.radius / 6, 0.02f);
            settings.agentClimb = Mathf.Max(export.agent_type.step_height, 2 * settings.voxelSize);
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
