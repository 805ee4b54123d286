// The few parts of Unity's interface that the import script uses. They record what they are given, and bake nothing.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEngine;
using UnityEngine.AI;

namespace UnityEngine
{
    public class Object
    {
        public virtual string name { get; set; }
        public static void DestroyImmediate(Object target) { }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero => new Vector3();
        public static Vector3 up => new Vector3(0, 1, 0);
        public float magnitude => Mathf.Sqrt(x * x + y * y + z * z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public float this[int axis]
        {
            get { return axis == 0 ? x : axis == 1 ? y : z; }
            set { if (axis == 0) x = value; else if (axis == 1) y = value; else z = value; }
        }
    }

    // Turns about Z, then X, then Y.
    public struct Quaternion
    {
        public Vector3 eulerAngles;
        bool isInverse;
        public static Quaternion Euler(float x, float y, float z) => new Quaternion { eulerAngles = new Vector3(x, y, z) };
        public static Quaternion Inverse(Quaternion q) => new Quaternion { eulerAngles = q.eulerAngles, isInverse = !q.isInverse };
        public static Vector3 operator *(Quaternion q, Vector3 v)
        {
            foreach (int axis in q.isInverse ? new[] { 1, 0, 2 } : new[] { 2, 0, 1 })
            {
                double angle = q.eulerAngles[axis] * Math.PI / (q.isInverse ? -180 : 180);
                float a = v[(axis + 1) % 3], b = v[(axis + 2) % 3];
                v[(axis + 1) % 3] = (float)(a * Math.Cos(angle) - b * Math.Sin(angle));
                v[(axis + 2) % 3] = (float)(a * Math.Sin(angle) + b * Math.Cos(angle));
            }
            return v;
        }
    }

    public struct Matrix4x4 { public static Matrix4x4 identity => new Matrix4x4(); }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) { }
        public void Encapsulate(Vector3 point) { }
        public void Expand(float amount) { }
    }

    public static class Mathf
    {
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Min(float a, float b) => Math.Min(a, b);
        public static float Sqrt(float a) => (float)Math.Sqrt(a);
    }

    public class Mesh : Object { public Rendering.IndexFormat indexFormat; public Vector3[] vertices; public int[] triangles; }

    public class GameObject : Object
    {
        public static readonly List<GameObject> All = new List<GameObject>();
        public readonly List<Component> components = new List<Component>();
        public readonly Transform transform;
        public GameObject(string name) { this.name = name; transform = new Transform { gameObject = this }; All.Add(this); }
        public T[] GetComponentsInChildren<T>(bool includeInactive) => components.OfType<T>()
            .Concat(transform.Cast<Transform>().SelectMany(child => child.gameObject.GetComponentsInChildren<T>(includeInactive))).ToArray();
    }

    public class Component : Object
    {
        public GameObject gameObject;
        public Transform transform => gameObject.transform;
        public override string name => gameObject.name;
        public T GetComponent<T>() => gameObject.components.OfType<T>().FirstOrDefault();
    }

    public class Behaviour : Component { public bool enabled = true; public bool isActiveAndEnabled => enabled; }

    public class Transform : Component, IEnumerable
    {
        public Transform parent;
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; }
        public void SetParent(Transform parent, bool worldPositionStays) { this.parent = parent; }
        public IEnumerator GetEnumerator() => GameObject.All.Select(each => each.transform).Where(each => each.parent == this).GetEnumerator();
        public Transform Find(string name) => this.Cast<Transform>().FirstOrDefault(child => child.name == name);
    }

    // As Unity's does, it passes over keys that have no field, and leaves fields that have no key.
    public static class JsonUtility
    {
        public static T FromJson<T>(string json) => (T)Read(typeof(T), new Queue<string>(
            Regex.Matches(json, @"""(\\.|[^""\\])*""|[][{}]|[^][{}\s,:]+").Cast<Match>().Select(match => match.Value)));

        static object Read(Type type, Queue<string> tokens)
        {
            string token = tokens.Dequeue();
            if (token == "[")
            {
                var items = new ArrayList();
                while (tokens.Peek() != "]")
                    items.Add(Read(type?.GetElementType(), tokens));
                tokens.Dequeue();
                return type == null ? null : items.ToArray(type.GetElementType());
            }
            if (token == "{")
            {
                object result = type == null ? null : Activator.CreateInstance(type);
                for (string key; (key = tokens.Dequeue()) != "}";)
                {
                    var field = type?.GetField(key.Trim('"'));
                    object value = Read(field?.FieldType, tokens);
                    field?.SetValue(result, value);
                }
                return result;
            }
            if (type == typeof(string))
                return Regex.Unescape(token.Substring(1, token.Length - 2));
            return type == null ? null : Convert.ChangeType(token, type, CultureInfo.InvariantCulture);
        }
    }
}

namespace UnityEngine.Rendering { public enum IndexFormat { UInt16, UInt32 } }

namespace UnityEngine.SceneManagement
{
    public struct Scene { public GameObject[] GetRootGameObjects() => GameObject.All.Where(each => each.transform.parent == null).ToArray(); }
    public static class SceneManager { public static Scene GetActiveScene() => new Scene(); }
}

namespace UnityEngine.AI
{
    public enum NavMeshObstacleShape { Capsule, Box }
    public enum NavMeshBuildSourceShape { Mesh }
    public struct NavMeshBuildSource { public NavMeshBuildSourceShape shape; public Object sourceObject; public Matrix4x4 transform; public int area; }

    public struct NavMeshBuildSettings
    {
        public int agentTypeID;
        public float agentRadius, agentHeight, agentSlope, agentClimb, ledgeDropHeight, maxJumpAcrossDistance, minRegionArea, voxelSize;
        public bool overrideVoxelSize;
    }

    public class NavMeshData : Object
    {
        public readonly int agentTypeID;
        public NavMeshBuildSettings settings;
        public List<NavMeshBuildSource> sources;
        public NavMeshData(int agentTypeID) { this.agentTypeID = agentTypeID; }
    }

    public class NavMeshObstacle : Behaviour
    {
        public NavMeshObstacleShape shape;
        public Vector3 size;
        public bool carving, carveOnlyStationary;
        public float carvingMoveThreshold, carvingTimeToStationary;
    }

    public static class NavMeshBuilder
    {
        public static bool UpdateNavMeshData(NavMeshData data, NavMeshBuildSettings settings, List<NavMeshBuildSource> sources, Bounds bounds)
        {
            data.settings = settings;
            data.sources = sources;
            return data.agentTypeID == settings.agentTypeID;
        }
    }

    // An agent type's id is not its index, except for the first.
    public static class NavMesh
    {
        static int count = 1;
        public static int GetSettingsCount() => count;
        public static NavMeshBuildSettings GetSettingsByIndex(int index) => GetSettingsByID(-1000 * index);
        public static NavMeshBuildSettings GetSettingsByID(int id) => new NavMeshBuildSettings { agentTypeID = id, agentRadius = 0.5f };
        public static NavMeshBuildSettings CreateSettings() => GetSettingsByIndex(count++);
        public static string GetSettingsNameFromID(int id) => (string)UnityEditor.SerializedObject.Saved[$"m_SettingNames/{id / -1000}"];
    }
}

namespace Unity.AI.Navigation
{
    public class NavMeshSurface : Behaviour
    {
        public int agentTypeID;
        public NavMeshData navMeshData;
        public bool isAdded;
        public void AddData() { isAdded = true; }
        public void RemoveData() { isAdded = false; }
    }

    public class NavMeshLink : Behaviour
    {
        public int agentTypeID, area;
        public Vector3 startPoint, endPoint;
        public bool bidirectional;
#if PACKAGE_1
        public int costModifier { get; set; }
#else
        public float costModifier { get; set; }
#endif
        public void UpdateLink() { }
    }
}

namespace UnityEditor
{
    public class MenuItem : Attribute { public MenuItem(string path) { } }
    public static class Unsupported { public static UnityEngine.Object GetSerializedAssetInterfaceSingleton(string name) => null; }

    public static class EditorUtility
    {
        public static string OpenFilePanel(string title, string folder, string extension) => "";
        public static void SetDirty(UnityEngine.Object target) { }
    }

    public static class AssetDatabase
    {
        public static readonly List<string> Paths = new List<string>();
        public static string GenerateUniqueAssetPath(string path) => Paths.Contains(path) ? path.Replace(".asset", $" {Paths.Count}.asset") : path;
        public static void CreateAsset(UnityEngine.Object asset, string path) { asset.name = Path.GetFileNameWithoutExtension(path); Paths.Add(path); }
        public static void SaveAssets() { }
    }

    public static class Undo
    {
        public static void RegisterCreatedObjectUndo(UnityEngine.Object target, string name) { }
        public static void RegisterCompleteObjectUndo(UnityEngine.Object target, string name) { }
        public static void RegisterFullObjectHierarchyUndo(UnityEngine.Object target, string name) { }
        public static void DestroyObjectImmediate(UnityEngine.Object target) { GameObject.All.Remove((GameObject)target); }
        public static T AddComponent<T>(GameObject owner) where T : Component
        {
            T component = Activator.CreateInstance<T>();
            component.gameObject = owner;
            owner.components.Add(component);
            return component;
        }
    }

    // The project's navigation settings, by paths such as "areas/3/cost".
    public class SerializedObject
    {
        public static Dictionary<string, object> Saved = new Dictionary<string, object>
        {
            ["m_SettingNames/0"] = "Humanoid", ["areas/0/name"] = "Walkable", ["areas/1/name"] = "Not Walkable", ["areas/2/name"] = "Jump"
        };
        readonly Dictionary<string, object> values = new Dictionary<string, object>(Saved);
        public SerializedObject(UnityEngine.Object target) { }
        public SerializedProperty FindProperty(string name) => new SerializedProperty { values = values, path = name };
        public bool ApplyModifiedProperties() { Saved = values; return true; }
    }

    public class SerializedProperty
    {
        public Dictionary<string, object> values;
        public string path;
        public int arraySize => path == "areas" ? 32 : NavMesh.GetSettingsCount();
        public SerializedProperty FindPropertyRelative(string name) => new SerializedProperty { values = values, path = $"{path}/{name}" };
        public SerializedProperty GetArrayElementAtIndex(int index) => FindPropertyRelative(index.ToString());
        public string stringValue { get { return values.ContainsKey(path) ? (string)values[path] : ""; } set { values[path] = value; } }
        public float floatValue { set { values[path] = value; } }
    }
}
