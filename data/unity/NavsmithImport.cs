// Rebuilds a Navsmith .json export in the open scene. It goes in a folder named Editor, and needs the
// AI Navigation package. It has not been run in Unity: see unity.md in the manual.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Unity.AI.Navigation;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;

public static class NavsmithImport
{
    const string Title = "Import Navsmith Export";
    const int BuiltInAreas = 3;
    const int Crouched = 32; // Added to an area's id for its crouch ground.

    // JsonUtility fills the fields that are named as in the file.
    [Serializable] public class AgentType { public string name; public float radius, height, step_height, max_slope, crouch_height, crouch_cost; }
    [Serializable] public class Area { public string name; public int id; public float cost; }
    [Serializable] public class Polygon { public int area; public bool crouched; public int[] triangles; }
    [Serializable] public class Link { public string name, area; public bool bidirectional, active, crouched, has_cost; public float cost; public float[] passages; }
    [Serializable] public class Item { public string name; public float yaw; public float[] position, points, stops; }
    [Serializable] public class Obstacle
    {
        public string name, shape;
        public bool active = true;
        public bool carve, carve_only_stationary;
        public float move_threshold, time_to_stationary;
        public float[] position, rotation, size;
    }
    [Serializable] public class Door { public string name, state; public float[] position, rotation, size; }
    [Serializable] public class Export
    {
        public string format;
        public int version;
        public AgentType agent_type;
        public Area[] areas;
        public float[] vertices;
        public Polygon[] polygons;
        public Link[] links;
        public Obstacle[] obstacles;
        public Door[] doors;
        public Item[] keys;
        public Item[] routes, lifts, agents, spawns, objectives;
    }

    [MenuItem("Tools/" + Title + "...")]
    static void ChooseAndImport()
    {
        string path = EditorUtility.OpenFilePanel(Title, "", "json");
        if (path != "")
            Import(path);
    }

    public static void Import(string path)
    {
        var export = JsonUtility.FromJson<Export>(File.ReadAllText(path));
        if (export == null || export.format != "navsmith-export" || export.version != 1)
            throw new InvalidDataException(path + " is not a Navsmith export of version 1");
        if (export.polygons.Length == 0)
            throw new InvalidDataException(path + " has no ground to bake");
        Dictionary<int, int> areaIndices = ApplyAreas(export.areas.Concat(CrouchAreas(export)).ToArray());
        int agentType = FindOrAddAgentType(export.agent_type);
        NavMeshSurface surface = FindOrAddSurface(Path.GetFileNameWithoutExtension(path), agentType);
        Bake(export, areaIndices, surface);

        Transform root = surface.transform;
        var passages = export.links.SelectMany(link => Enumerable.Range(0, link.passages.Length / 6).Select(index => new { link, index }));
        SetChildren(Folder(root, "Links"), passages, passage => passage.link.name, (passage, node) =>
        {
            int area = areaIndices[AreaOf(export, passage.link)];
            SetLink(node, passage.link, passage.index, area, agentType);
        });
        SetChildren(Folder(root, "Routes"), export.routes, route => route.name, (route, node) =>
            SetChildren(node, Enumerable.Range(0, route.points.Length / 3), i => "Point " + (i + 1),
                        (i, point) => point.localPosition = Point(route.points, i)));
        SetChildren(Folder(root, "Lifts"), export.lifts ?? new Item[0], lift => lift.name, (lift, node) =>
            SetChildren(node, Enumerable.Range(0, lift.stops.Length / 3), i => "Stop " + (i + 1),
                        (i, stop) => stop.localPosition = Point(lift.stops, i)));
        SetChildren(Folder(root, "Obstacles"), export.obstacles, obstacle => obstacle.name,
                    (obstacle, node) => SetObstacle(node, obstacle, export.agent_type.radius));
        SetChildren(Folder(root, "Doors"), export.doors ?? new Door[0], door => door.name,
                    (door, node) => SetObstacle(node, AsObstacle(door), export.agent_type.radius));
        SetChildren(Folder(root, "Keys"), export.keys ?? new Item[0], key => key.name, SetPose);
        SetChildren(Folder(root, "Agents"), export.agents, agent => agent.name, SetPose);
        SetChildren(Folder(root, "Spawns"), export.spawns, spawn => spawn.name, SetPose);
        SetChildren(Folder(root, "Objectives"), export.objectives ?? new Item[0], objective => objective.name, SetPose);
    }

    // Unity is left-handed, and its model importers negate X. That also reverses turns about Y and Z.
    static Vector3 Point(float[] numbers, int i) => new Vector3(-numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
    static Quaternion Rotation(float x, float y, float z) => Quaternion.Euler(x, -y, -z);

    // What the Navigation window edits. No other interface saves areas or agent types.
    static SerializedObject ProjectSettings() =>
        new SerializedObject(Unsupported.GetSerializedAssetInterfaceSingleton("NavMeshProjectSettings"));

    static int AreaOf(Polygon polygon) => polygon.area + (polygon.crouched ? Crouched : 0);
    static int AreaOf(Export export, Link link) => export.areas.First(area => area.name == link.area).id + (link.crouched ? Crouched : 0);

    // Unity has only areas to tell ground apart, so each that is crouched on gets a second.
    static IEnumerable<Area> CrouchAreas(Export export)
    {
        var used = new HashSet<int>(export.polygons.Select(AreaOf).Concat(export.links.Select(link => AreaOf(export, link))));
        return export.areas.Where(area => used.Contains(area.id + Crouched)).Select(area =>
            new Area { name = area.name + " Crouched", id = area.id + Crouched, cost = area.cost * export.agent_type.crouch_cost });
    }

    // Returns Unity's index for each area's id. They differ only where the project's own areas are in the way.
    static Dictionary<int, int> ApplyAreas(Area[] areas)
    {
        SerializedObject settings = ProjectSettings();
        SerializedProperty slots = settings.FindProperty("areas");
        List<string> names = Enumerable.Range(0, slots.arraySize)
            .Select(i => slots.GetArrayElementAtIndex(i).FindPropertyRelative("name").stringValue).ToList();
        var indices = new Dictionary<int, int>();
        foreach (Area area in areas.OrderBy(area => area.id >= Crouched || names[area.id] != ""))
        {
            int index = area.id < BuiltInAreas ? area.id : names.IndexOf(area.name);
            if (index < 0)
                index = area.id < Crouched && names[area.id] == "" ? area.id : names.IndexOf("");
            if (index < 0)
                throw new InvalidDataException($"The project has no room for the area {area.name}: free one in the Navigation window");
            SerializedProperty slot = slots.GetArrayElementAtIndex(index);
            if (index >= BuiltInAreas)
                slot.FindPropertyRelative("name").stringValue = names[index] = area.name;
            slot.FindPropertyRelative("cost").floatValue = area.cost;
            indices[area.id] = index;
        }
        settings.ApplyModifiedProperties();
        return indices;
    }

    static int FindOrAddAgentType(AgentType type)
    {
        for (int i = 0; i < NavMesh.GetSettingsCount(); i++)
        {
            int id = NavMesh.GetSettingsByIndex(i).agentTypeID;
            if (NavMesh.GetSettingsNameFromID(id) == type.name)
                return id;
        }
        int added = NavMesh.CreateSettings().agentTypeID, last = NavMesh.GetSettingsCount() - 1;
        SerializedObject settings = ProjectSettings();
        settings.FindProperty("m_SettingNames").GetArrayElementAtIndex(last).stringValue = type.name;
        SerializedProperty entry = settings.FindProperty("m_Settings").GetArrayElementAtIndex(last);
        entry.FindPropertyRelative("agentRadius").floatValue = type.radius;
        entry.FindPropertyRelative("agentHeight").floatValue = type.height;
        entry.FindPropertyRelative("agentClimb").floatValue = type.step_height;
        entry.FindPropertyRelative("agentSlope").floatValue = Mathf.Min(type.max_slope, 60);
        settings.ApplyModifiedProperties();
        return added;
    }

    // An earlier import is known by its asset, so its object may have been renamed or moved.
    static NavMeshSurface FindOrAddSurface(string name, int agentType)
    {
        var assetName = new Regex("^" + Regex.Escape(name) + @" Navsmith( \d+)?$");
        NavMeshSurface surface = SceneManager.GetActiveScene().GetRootGameObjects()
            .SelectMany(root => root.GetComponentsInChildren<NavMeshSurface>(true))
            .FirstOrDefault(each => each.agentTypeID == agentType && each.navMeshData != null && assetName.IsMatch(each.navMeshData.name));
        if (surface != null)
        {
            Undo.RegisterFullObjectHierarchyUndo(surface.gameObject, Title);
            Undo.RegisterCompleteObjectUndo(surface.navMeshData, Title);
            return surface;
        }
        surface = Undo.AddComponent<NavMeshSurface>(AddChild(null, name).gameObject);
        surface.agentTypeID = agentType;
        surface.navMeshData = new NavMeshData(agentType);
        AssetDatabase.CreateAsset(surface.navMeshData, AssetDatabase.GenerateUniqueAssetPath($"Assets/{name} Navsmith.asset"));
        return surface;
    }

    // Unity takes no polygons from outside, so it bakes over ours.
    static void Bake(Export export, Dictionary<int, int> areaIndices, NavMeshSurface surface)
    {
        Vector3[] vertices = Enumerable.Range(0, export.vertices.Length / 3).Select(i => Point(export.vertices, i)).ToArray();
        var bounds = new Bounds(vertices[0], Vector3.zero);
        foreach (Vector3 vertex in vertices)
            bounds.Encapsulate(vertex);
        bounds.Expand(2 * export.agent_type.height);
        var sources = new List<NavMeshBuildSource>();
        foreach (var polygons in export.polygons.GroupBy(polygon => AreaOf(polygon)))
        {
            var mesh = new Mesh { indexFormat = UnityEngine.Rendering.IndexFormat.UInt32, vertices = vertices };
            // Mirrored triangles face down until their corners are reversed.
            mesh.triangles = polygons.SelectMany(polygon => polygon.triangles).Reverse().ToArray();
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
        AssetDatabase.SaveAssets();
    }

    static Transform AddChild(Transform parent, string name)
    {
        var child = new GameObject(name);
        child.transform.SetParent(parent, false);
        Undo.RegisterCreatedObjectUndo(child, Title);
        return child.transform;
    }

    static Transform Folder(Transform root, string name)
    {
        Transform folder = root.Find(name);
        return folder != null ? folder : AddChild(root, name);
    }

    // Leaves one child for each item. One that has its name already is kept, with what was added to it in Unity.
    static void SetChildren<T>(Transform parent, IEnumerable<T> items, Func<T, string> nameOf, Action<T, Transform> set)
    {
        List<Transform> unused = parent.Cast<Transform>().ToList();
        foreach (T item in items)
        {
            string name = nameOf(item);
            Transform child = unused.Find(each => each.name == name);
            set(item, unused.Remove(child) ? child : AddChild(parent, name));
        }
        foreach (Transform child in unused)
            Undo.DestroyObjectImmediate(child.gameObject);
    }

    static T GetOrAdd<T>(Transform node) where T : Component
    {
        T component = node.GetComponent<T>();
        return component != null ? component : Undo.AddComponent<T>(node.gameObject);
    }

    static void SetPose(Item item, Transform node)
    {
        node.localPosition = Point(item.position, 0);
        node.localRotation = Rotation(0, item.yaw, 0);
    }

    static void SetLink(Transform node, Link link, int passage, int area, int agentType)
    {
        node.localPosition = Point(link.passages, 2 * passage);
        Vector3 span = Point(link.passages, 2 * passage + 1) - node.localPosition;
        var component = GetOrAdd<NavMeshLink>(node);
        component.agentTypeID = agentType;
        component.startPoint = Vector3.zero;
        component.endPoint = span;
        component.bidirectional = link.bidirectional;
        component.area = area;
        // Unity's cost is for each metre, and negative for the area's. It is an integer in the package's version 1.
        float cost = link.has_cost || link.cost > 0 ? link.cost / Mathf.Max(span.magnitude, 0.01f) : -1;
        var property = typeof(NavMeshLink).GetProperty(nameof(NavMeshLink.costModifier));
        property.SetValue(component, Convert.ChangeType(cost, property.PropertyType));
        component.enabled = link.active;
        component.UpdateLink();
    }

    // Unity has no doors. One carves while it is locked, and the game unlocks it by disabling that.
    static Obstacle AsObstacle(Door door) => new Obstacle
    {
        shape = "box", position = door.position, rotation = door.rotation, size = door.size,
        active = door.state == "locked", carve = true, move_threshold = 0.1f,
    };

    static void SetObstacle(Transform node, Obstacle item, float agentRadius)
    {
        node.localPosition = Point(item.position, 0);
        node.localRotation = Rotation(item.rotation[0], item.rotation[1], item.rotation[2]);
        // Unity widens a hole by the radius that it baked with, which was 0. So the obstacle is widened instead,
        // along each of its axes as far as that one lies level.
        float margin = item.carve ? 2 * agentRadius : 0;
        Vector3 up = Quaternion.Inverse(node.localRotation) * Vector3.up, size = Vector3.zero;
        for (int axis = 0; axis < 3; axis++)
            size[axis] = item.size[axis] + margin * Mathf.Sqrt(Mathf.Max(0, 1 - up[axis] * up[axis]));
        if (item.shape != "box")
            size.x = size.z = Mathf.Max(size.x, size.z);
        var obstacle = GetOrAdd<NavMeshObstacle>(node);
        obstacle.shape = item.shape == "box" ? NavMeshObstacleShape.Box : NavMeshObstacleShape.Capsule;
        obstacle.size = size;
        obstacle.enabled = item.active;
        obstacle.carving = item.carve;
        obstacle.carveOnlyStationary = item.carve_only_stationary;
        obstacle.carvingMoveThreshold = item.move_threshold;
        obstacle.carvingTimeToStationary = item.time_to_stationary;
    }
}
