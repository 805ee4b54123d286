// Imports the exports that test-json.py makes, and exits with an exception if the scene is wrong.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using Unity.AI.Navigation;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;

static class ImportTest
{
    static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds)
            throw new Exception($"the check on line {line} failed");
    }

    static bool Near(Vector3 found, float x, float y, float z) => (found - new Vector3(x, y, z)).magnitude < 0.01;
    static T[] All<T>() => GameObject.All.SelectMany(each => each.components.OfType<T>()).ToArray();
    static T Named<T>(string name) where T : Component => All<T>().Single(each => each.name == name);
    static object Setting(string path) => SerializedObject.Saved[path];

    static void CheckFirstImport()
    {
        NavMeshSurface surface = All<NavMeshSurface>().Single();
        Check(surface.isAdded && surface.agentTypeID != 0 && NavMesh.GetSettingsNameFromID(surface.agentTypeID) == "Ogre");
        Check(Setting("m_Settings/1/agentRadius").Equals(0.75f) && surface.navMeshData.settings.agentRadius == 0);
        Check(All<NavMeshLink>().All(link => link.agentTypeID == surface.agentTypeID));
        var mesh = (Mesh)surface.navMeshData.sources[0].sourceObject;
        Vector3 u = mesh.vertices[mesh.triangles[1]] - mesh.vertices[mesh.triangles[0]], v = mesh.vertices[mesh.triangles[2]] - mesh.vertices[mesh.triangles[0]];
        Check(u.z * v.x - u.x * v.z > 0);

        Check(Setting("areas/3/name").Equals("Lava") && Setting("areas/4/name").Equals("Climb") && Named<NavMeshLink>("Rope").area == 4);
        Check(Setting("areas/31/name").Equals("Water") && Setting("areas/31/cost").Equals(5f));
        Check(surface.navMeshData.sources.Select(source => source.area).OrderBy(area => area).SequenceEqual(new[] { 0, 31 }));

        NavMeshLink lift = Named<NavMeshLink>("Lift");
        Check(Near(lift.transform.localPosition, -1, 0, -1) && Near(lift.endPoint, -5, 4, -5) && !lift.bidirectional);
        Check(Math.Abs(lift.costModifier - Convert.ToDouble(Convert.ChangeType(7 / Math.Sqrt(66), lift.costModifier.GetType()))) < 0.001);
        Check(Named<NavMeshLink>("Portal").costModifier == 0 && Named<NavMeshLink>("Rope").costModifier < 0 && !Named<NavMeshLink>("Rope").enabled);

        NavMeshObstacle gate = Named<NavMeshObstacle>("Gate");
        Check(gate.carving && Near(gate.size, 3.5f, 3, 2) && Near(gate.transform.localRotation.eulerAngles, 0, -30, 0));
        Check(!gate.carveOnlyStationary && gate.carvingMoveThreshold == 0.25f && gate.carvingTimeToStationary == 2);
        Check(Named<NavMeshObstacle>("Safe").enabled && Named<NavMeshObstacle>("Safe").carving && !Named<NavMeshObstacle>("Plain").enabled);
        Check(Near(Named<NavMeshObstacle>("Log").size, 1, 5.5f, 2.5f));
        Check(Near(Named<NavMeshObstacle>("Crate").size, 1, 1, 1) && Named<NavMeshObstacle>("Crate").carveOnlyStationary);
    }

    static void Main()
    {
        SerializedObject.Saved["areas/3/name"] = "Lava";
        NavsmithImport.Import("ogre/keep.json");
        CheckFirstImport();

        NavMeshObstacle gate = Named<NavMeshObstacle>("Gate");
        All<NavMeshSurface>().Single().gameObject.name = "Renamed";
        int objects = GameObject.All.Count;
        NavsmithImport.Import("ogre/keep.json");
        CheckFirstImport();
        Check(GameObject.All.Count == objects && AssetDatabase.Paths.Count == 1 && NavMesh.GetSettingsCount() == 2);

        NavsmithImport.Import("later/keep.json");
        Check(All<NavMeshObstacle>().Single() == gate && !gate.carving && All<NavMeshSurface>().Length == 1);
        NavsmithImport.Import("humanoid/keep.json");
        Check(All<NavMeshSurface>().Select(surface => surface.agentTypeID == 0).SequenceEqual(new[] { false, true }));

        NavsmithImport.Import("hoisted/keep.json");
        Check(!Named<NavMeshLink>("Hoist 2-3").bidirectional && Near(GameObject.All.Single(each => each.name == "Stop 3").transform.localPosition, -20, 4, 0));

        NavsmithImport.Import("agile/keep.json");
        int vault = All<NavMeshLink>().First(link => link.gameObject.name == "Vault 1").area;
        Check((string)SerializedObject.Saved[$"areas/{vault}/name"] == "Jump Crouched");
        Check(SerializedObject.Saved.ContainsValue("Walkable Crouched") && SerializedObject.Saved.ContainsValue("Water Crouched"));
    }
}
