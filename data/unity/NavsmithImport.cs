// Rebuilds a Navsmith .json export in the open scene. It goes in a folder named Editor, and needs the
// AI Navigation package. It has not been run in Unity: see unity.md in the manual.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Unity.AI.Navigation;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;

public static class NavsmithImport
{
    // JsonUtility fills the fields that are named as in the file.
    [Serializable] public class AgentType { public float radius, height, step_height; }
    [Serializable] public class Area { public string name; public int id; public float cost; }
    [Serializable] public class Polygon { public int area; public int[] triangles; }
    [Serializable] public class Link { public string name, area; public bool bidirectional, active; public float cost; public float[] passages; }
    [Serializable] public class Item { public string name, shape; public bool carve; public float yaw; public float[] position, rotation, size, points; }
    [Serializable] public class Export
    {
        public string format;
        public int version;
        public AgentType agent_type;
        public Area[] areas;
        public float[] vertices;
        public Polygon[] polygons;
        public Link[] links;
        public Item[] routes, obstacles, agents, spawns;
    }

    [MenuItem("Tools/Import Navsmith Export...")]
    static void Import()
    {
        string path = EditorUtility.OpenFilePanel("Import Navsmith Export", "", "json");
        if (path == "")
            return;
        var export = JsonUtility.FromJson<Export>(File.ReadAllText(path));
        if (export == null || export.format != "navsmith-export" || export.version != 1)
            throw new InvalidDataException(path + " is not a Navsmith export of version 1");
        NavMeshData data = Bake(export);
        if (data == null)
            throw new InvalidDataException(path + " gave Unity no ground to bake");
        string name = Path.GetFileNameWithoutExtension(path);
        AssetDatabase.CreateAsset(data, AssetDatabase.GenerateUniqueAssetPath("Assets/" + name + " NavMesh.asset"));

        var root = new GameObject(name);
        var surface = root.AddComponent<NavMeshSurface>();
        surface.navMeshData = data;
        surface.AddData();
        foreach (Link link in export.links)
            AddLink(root, link, export.areas.First(area => area.name == link.area));
        foreach (Item route in export.routes)
        {
            GameObject node = AddChild(root, route.name, Vector3.zero);
            for (int i = 0; i < route.points.Length / 3; i++)
                AddChild(node, "Point " + (i + 1), Point(route.points, i));
        }
        foreach (Item obstacle in export.obstacles)
            AddObstacle(root, obstacle);
        foreach (Item agent in export.agents.Concat(export.spawns))
            AddChild(root, agent.name, Point(agent.position, 0)).transform.rotation = Rotation(0, agent.yaw, 0);
        Undo.RegisterCreatedObjectUndo(root, "Import Navsmith Export");
        Debug.Log("Set these in the Navigation window: " +
                  string.Join(", ", export.areas.Select(area => $"area {area.id} ({area.name}) costs {area.cost}")));
    }

    // Unity is left-handed, and its model importers negate X. That also reverses turns about Y and Z.
    static Vector3 Point(float[] numbers, int i) => new Vector3(-numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
    static Quaternion Rotation(float x, float y, float z) => Quaternion.Euler(x, -y, -z);

    // Unity takes no polygons from outside, so it bakes over ours.
    static NavMeshData Bake(Export export)
    {
        Vector3[] vertices = Enumerable.Range(0, export.vertices.Length / 3).Select(i => Point(export.vertices, i)).ToArray();
        var sources = new List<NavMeshBuildSource>();
        foreach (var polygons in export.polygons.GroupBy(polygon => polygon.area))
        {
            var mesh = new Mesh { indexFormat = UnityEngine.Rendering.IndexFormat.UInt32, vertices = vertices };
            // Mirrored triangles face down until their corners are reversed.
            mesh.triangles = polygons.SelectMany(polygon => polygon.triangles).Reverse().ToArray();
            sources.Add(new NavMeshBuildSource
            {
                shape = NavMeshBuildSourceShape.Mesh, sourceObject = mesh, transform = Matrix4x4.identity, area = polygons.Key
            });
        }
        NavMeshBuildSettings settings = NavMesh.GetSettingsByID(0);
        settings.agentRadius = 0; // It has been taken off already.
        settings.agentHeight = export.agent_type.height;
        settings.agentSlope = 60; // The most that Unity allows, since steps have become slopes.
        settings.minRegionArea = 0;
        settings.overrideVoxelSize = true;
        settings.voxelSize = Mathf.Max(export.agent_type.radius / 6, 0.02f);
        settings.agentClimb = Mathf.Max(export.agent_type.step_height, 2 * settings.voxelSize);
        // Empty bounds stand for all the sources.
        NavMeshData data = NavMeshBuilder.BuildNavMeshData(settings, sources, new Bounds(), Vector3.zero, Quaternion.identity);
        foreach (NavMeshBuildSource source in sources)
            UnityEngine.Object.DestroyImmediate(source.sourceObject);
        return data;
    }

    static GameObject AddChild(GameObject parent, string name, Vector3 position)
    {
        var child = new GameObject(name);
        child.transform.SetParent(parent.transform);
        child.transform.position = position;
        return child;
    }

    static void AddLink(GameObject root, Link link, Area area)
    {
        for (int i = 0; i < link.passages.Length / 3; i += 2)
        {
            Vector3 start = Point(link.passages, i), span = Point(link.passages, i + 1) - start;
            var component = AddChild(root, link.name, start).AddComponent<NavMeshLink>();
            component.startPoint = Vector3.zero;
            component.endPoint = span;
            component.bidirectional = link.bidirectional;
            component.area = area.id;
            // Unity's cost is for each metre, and at least 1. It is an integer in the package's version 1.
            if (link.cost > 0)
                component.costModifier = Mathf.Max(1, Mathf.RoundToInt(link.cost / Mathf.Max(span.magnitude, 0.01f)));
            component.enabled = link.active;
        }
    }

    static void AddObstacle(GameObject root, Item item)
    {
        GameObject node = AddChild(root, item.name, Point(item.position, 0));
        node.transform.rotation = Rotation(item.rotation[0], item.rotation[1], item.rotation[2]);
        var obstacle = node.AddComponent<NavMeshObstacle>();
        obstacle.shape = item.shape == "box" ? NavMeshObstacleShape.Box : NavMeshObstacleShape.Capsule;
        obstacle.size = new Vector3(item.size[0], item.size[1], item.size[2]);
        obstacle.carving = item.carve;
    }
}
