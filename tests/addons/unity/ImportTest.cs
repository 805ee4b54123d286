// Imports the exports that test-unity.py makes, changes them, and plays the part of Unity's editor.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Navsmith;
using Unity.AI.Navigation;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.AI;
using static Checks;

static class ImportTest
{
    class Script : MonoBehaviour { }

    const BindingFlags Statics = BindingFlags.Static | BindingFlags.NonPublic;
    static string exportPath = "Assets/keep.json";

    static T[] All<T>() where T : Component => Resources.FindObjectsOfTypeAll<T>();
    static T Named<T>(string name) where T : Component => All<T>().Single(each => each.name == name);
    static bool Exists(string name) => GameObject.All.Any(each => each.name == name);
    static object Setting(string path) => NavMesh.Saved[path];
    static Type[] Subclasses<T>() => typeof(NavsmithImport).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(T))).ToArray();
    static void Write(string level) => File.Copy(level + ".json", exportPath, true);

    static string Describe() => string.Join("\n", All<Component>().Select(each =>
        $"{each.name} {each.GetType()} {(each as Behaviour)?.enabled} {(each as NavMeshObstacle)?.carving} {each.transform.position.x}"));

    static ImportedLevel Import(string level)
    {
        Write(level);
        return NavsmithImport.Import(exportPath);
    }

    static void Change(string level)
    {
        Write(level);
        string[] none = { };
        foreach (Type type in Subclasses<AssetPostprocessor>())
            type.GetMethod("OnPostprocessAllAssets", Statics).Invoke(null, new object[] { new[] { exportPath }, none, none, none });
        EditorApplication.Idle();
    }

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
        Check(Near(lift.addedAt, -1, 0, -1) && Near(lift.endPoint, -5, 4, -5) && !lift.bidirectional);
        Check(Math.Abs(lift.costModifier - Convert.ToDouble(Convert.ChangeType(7 / Math.Sqrt(66), lift.costModifier.GetType()))) < 0.001);
        Check(Named<NavMeshLink>("Portal").costModifier == 0 && Named<NavMeshLink>("Rope").costModifier < 0 && !Named<NavMeshLink>("Rope").enabled);

        NavMeshObstacle gate = Named<NavMeshObstacle>("Gate");
        Check(gate.carving && Near(gate.size, 3.5f, 3, 2) && Near(gate.transform.rotation * new Vector3(0, 0, 2), -1, 0, 1.732f));
        Check(!gate.carveOnlyStationary && gate.carvingMoveThreshold == 0.25f && gate.carvingTimeToStationary == 2);
        Check(Named<NavMeshObstacle>("Safe").enabled && Named<NavMeshObstacle>("Safe").carving && !Named<NavMeshObstacle>("Plain").enabled);
        Check(Near(Named<NavMeshObstacle>("Log").size, 1, 5.5f, 2.5f));
        Check(Near(Named<NavMeshObstacle>("Crate").size, 1, 1, 1) && Named<NavMeshObstacle>("Crate").carveOnlyStationary);
    }

    static void BuildsTheScene()
    {
        NavMesh.Saved["areas/3/name"] = "Lava";
        Import("ogre");
        CheckFirstImport();
        GameObject[] objects = GameObject.All.ToArray();
        Import("ogre");
        CheckFirstImport();
        Check(GameObject.All.SequenceEqual(objects) && AssetDatabase.Created.Count == 1 && NavMesh.GetSettingsCount() == 2);

        exportPath = "Assets/other.json";
        Import("humanoid");
        Check(All<NavMeshSurface>().Select(surface => surface.agentTypeID == 0).SequenceEqual(new[] { false, true }));
        Import("hoisted");
        Check(!Named<NavMeshLink>("Hoist 2-3").bidirectional && Near(Named<Transform>("Stop 3").position, -20, 4, 0));
        Import("agile");
        int vault = All<NavMeshLink>().First(link => link.name == "Vault 1").area;
        Check(Setting($"areas/{vault}/name").Equals("Jump Crouched") && NavMesh.GetSettingsNameFromID(All<NavMeshSurface>()[1].agentTypeID) == "Thief");
        Check(NavMesh.Saved.ContainsValue("Walkable Crouched") && NavMesh.Saved.ContainsValue("Water Crouched"));
    }

    static void KeepsTheUsersWork()
    {
        ImportedLevel level = Import("ogre");
        NavMeshData data = level.GetComponent<NavMeshSurface>().navMeshData;
        NavMeshObstacle gate = Named<NavMeshObstacle>("Gate"), safe = Named<NavMeshObstacle>("Safe");
        level.gameObject.name = "My Level";
        level.transform.SetPositionAndRotation(new Vector3(100, 0, 0), Quaternion.Euler(0, 90, 0));
        gate.gameObject.name = "My Gate";
        gate.transform.SetParent(Named<Transform>("Den"), true);
        Script script = gate.gameObject.AddComponent<Script>(), lockScript = safe.gameObject.AddComponent<Script>();
        Named<Transform>("Gold").gameObject.AddComponent<NavMeshObstacle>();
        new GameObject("Torch").transform.SetParent(Named<Transform>("Crate"), false);
        new GameObject("Barrel").transform.SetParent(Named<Transform>("Obstacles"), false);
        UnityEngine.Object.DestroyImmediate(Named<Transform>("Flag").gameObject);
        string before = Describe();

        Change("later");
        Check(All<ImportedLevel>().Single() == level && level.GetComponent<NavMeshSurface>().navMeshData == data);
        Check(Named<NavMeshObstacle>("My Gate") == gate && !Exists("Gate") && script != null && !gate.carving);
        Check(gate.transform.parent.name == "Den" && Near(gate.transform.position, 103, 1, 2) && Near(Named<Transform>("Den").position, 105, 0, 6));
        Check(Exists("Torch") && Exists("Barrel") && Exists("Flag") && Named<NavMeshObstacle>("Gold").enabled && !Exists("Log") && !Exists("Plain"));
        Check(lockScript != null && !safe.enabled && !Named<NavMeshObstacle>("Crate").enabled && Debug.Log.Any(line => line.StartsWith("\"Safe\" is no longer")));

        Undo.RevertAllDownToGroup(Undo.LastGroup);
        Check(Describe() == before);
        Change("later");
        Change("ogre");
        Check(Named<NavMeshObstacle>("Safe") == safe && safe.enabled && Named<NavMeshObstacle>("Log").enabled && AssetDatabase.Created.Count == 1);
    }

    static void PutsLinksOnUnitysGround()
    {
        NavMesh.MostX = 7.9f;
        Import("ogre");
        NavMeshLink portal = Named<NavMeshLink>("Portal");
        Vector3 start = portal.transform.position + portal.startPoint;
        Check(start.x < 7.9f && start.x > 7.8f && start.y == 0 && Near(portal.transform.position + portal.endPoint, -8, 0, 8));
    }

    static void UpdatesTheUsersPrefabs()
    {
        Import("ogre");
        NavMeshObstacle gate = Named<NavMeshObstacle>("Gate"), log = Named<NavMeshObstacle>("Log");
        PrefabUtility.Instances.AddRange(new[] { gate.gameObject, log.gameObject });
        Change("later");
        Check(!log.enabled && new Component[] { gate, gate.transform, log }.All(PrefabUtility.Recorded.Contains));
    }

    static void FollowsTheExport()
    {
        Import("ogre");
        int steps = Undo.GetCurrentGroup();
        Change("ogre");
        Check(Undo.GetCurrentGroup() == steps);

        EditorApplication.Play(true);
        Change("later");
        Check(Exists("Log"));
        EditorApplication.Play(false);
        EditorApplication.Idle();
        Check(!Exists("Log"));

        // Moved and changed while its scene was closed.
        File.Delete(exportPath);
        AssetDatabase.PathsByGuid[AssetDatabase.AssetPathToGUID(exportPath)] = exportPath = "Assets/moved.json";
        EditorSceneManager.Open();
        EditorApplication.Idle();
        Write("ogre");
        EditorSceneManager.Open();
        EditorApplication.Idle();
        Check(Exists("Log") && Debug.Log.Count == 0);

        PrefabUtility.Instances.Add(All<ImportedLevel>().Single().gameObject);
        Change("later");
        Check(Exists("Log") && Debug.Log.Single().Contains("is part of a prefab"));
        PrefabUtility.Instances.Clear();
        PrefabStage.Open();
        EditorApplication.Idle();
        Check(!Exists("Log"));
    }

    static void AFailureChangesNothing()
    {
        Throws<InvalidDataException>("has no ground", () => Import("empty"));
        Throws<ArgumentException>("is not in the project", () => NavsmithImport.Import("ogre.json"));
        Throws<FileNotFoundException>("Assets/none.json", () => NavsmithImport.Import("Assets/none.json"));
        Check(GameObject.All.Count == 0);

        Import("ogre");
        string before = Describe();
        File.WriteAllText("cut.json", File.ReadAllText("later.json").Substring(0, 40));
        File.WriteAllText("foreign.json", "{\"name\": \"other\"}");
        NavMeshBuilder.Fails = true;
        foreach (string[] fault in new[] { new[] { "cut", "not valid JSON" }, new[] { "foreign", "not a Navsmith export" }, new[] { "later", "could not bake" } })
        {
            Change(fault[0]);
            Check(Describe() == before && Debug.Log.Last().Contains(fault[1]));
        }
        NavMeshBuilder.Fails = false;
        Change("later");
        Check(!Exists("Log"));
    }

    static void ImportsANavmeshFile()
    {
        var context = new AssetImportContext { assetPath = "ogre.navmesh" };
        ((ScriptedImporter)Activator.CreateInstance(Subclasses<ScriptedImporter>().Single())).OnImportAsset(context);
        using (NavAsset asset = ((NavmeshFile)context.mainObject).Load())
        {
            // The binding and the importer must mirror alike.
            Import("ogre");
            foreach (LevelItem item in new[] { "Gate", "Log", "Den" }.Select(name => asset.FindItem(NavItemKind.Any, name)))
            {
                Transform node = Named<Transform>(item.name);
                var arm = new Vector3(1, 2, 3);
                Check(Near(node.position + node.rotation * arm - (item.position + item.rotation * arm), 0, 0, 0));
            }
        }
    }

    static void Main(string[] arguments)
    {
        Directory.CreateDirectory("Assets");
        foreach (MethodInfo method in typeof(NavsmithImport).Assembly.GetTypes().SelectMany(type => type.GetMethods(Statics)))
            if (method.IsDefined(typeof(InitializeOnLoadMethodAttribute)))
                method.Invoke(null, null);
        EditorApplication.Idle();
        typeof(ImportTest).GetMethod(arguments[0], Statics).Invoke(null, null);
    }
}
