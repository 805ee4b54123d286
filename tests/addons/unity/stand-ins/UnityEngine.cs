// The few parts of Unity's engine that the package uses. They record what they are given, and bake nothing.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    public class SerializeField : Attribute { }
    public class HideInInspector : Attribute { }
    public class PreferBinarySerialization : Attribute { }
    public class DisallowMultipleComponent : Attribute { }
    public class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public static class Time { public static float deltaTime => 0.02f; }
    public static class Application { public static string dataPath => System.IO.Path.GetFullPath("Assets"); }

    public static class Debug
    {
        public static readonly List<string> Log = new List<string>();
        public static void LogWarning(object message, Object context) => Log.Add((string)message);
        public static void LogException(Exception exception, Object context) => Log.Add(exception.Message);
    }

    // As in Unity, one that has been destroyed equals null.
    public class Object
    {
        public virtual bool isDestroyed { get; set; }
        public virtual string name { get; set; }
        public static void DestroyImmediate(Object target) => target.isDestroyed = true;
        static object Living(Object target) => target?.isDestroyed == false ? target : null;
        public static bool operator ==(Object a, Object b) => Living(a) == Living(b);
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public class ScriptableObject : Object { public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>(); }
    public static class Resources { public static T[] FindObjectsOfTypeAll<T>() where T : Object => GameObject.All.SelectMany(each => each.components.OfType<T>()).ToArray(); }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero => new Vector3();
        public static Vector3 up => new Vector3(0, 1, 0);
        public float magnitude => Mathf.Sqrt(x * x + y * y + z * z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator *(Vector3 a, float scale) => new Vector3(a.x * scale, a.y * scale, a.z * scale);
        public float this[int axis]
        {
            get { return axis == 0 ? x : axis == 1 ? y : z; }
            set { if (axis == 0) x = value; else if (axis == 1) y = value; else z = value; }
        }
    }

    public struct Quaternion
    {
        float x, y, z, w;
        public static Quaternion identity => new Quaternion { w = 1 };
        public static Quaternion Euler(float x, float y, float z) => About(0, 1, 0, y) * About(1, 0, 0, x) * About(0, 0, 1, z);
        public static Quaternion Inverse(Quaternion q) => new Quaternion { x = -q.x, y = -q.y, z = -q.z, w = q.w };

        public static Quaternion operator *(Quaternion a, Quaternion b) => new Quaternion
        {
            x = a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, y = a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
            z = a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
        };

        public static Vector3 operator *(Quaternion q, Vector3 v)
        {
            Quaternion turned = q * new Quaternion { x = v.x, y = v.y, z = v.z } * Inverse(q);
            return new Vector3(turned.x, turned.y, turned.z);
        }

        static Quaternion About(float x, float y, float z, float degrees)
        {
            float sine = (float)Math.Sin(degrees * Math.PI / 360);
            return new Quaternion { x = x * sine, y = y * sine, z = z * sine, w = (float)Math.Cos(degrees * Math.PI / 360) };
        }
    }

    public struct Pose
    {
        public Vector3 position;
        public Quaternion rotation;
        public Pose(Vector3 position, Quaternion rotation) { this.position = position; this.rotation = rotation; }
    }

    public struct Matrix4x4
    {
        float[,] values;
        public static Matrix4x4 identity => new Matrix4x4 { values = new float[,] { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 } } };
        public float this[int row, int column] { get { return values[row, column]; } set { values[row, column] = value; } }
    }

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
        static readonly List<GameObject> made = new List<GameObject>();
        public static List<GameObject> All => made.FindAll(each => each != null);
        public readonly List<Component> attached = new List<Component>();
        public readonly Transform transform;
        public IEnumerable<Component> components => attached.Where(each => each != null);
        public override bool isDestroyed => base.isDestroyed || transform.parent?.isDestroyed == true;
        public GameObject(string name) { this.name = name; transform = AddComponent<Transform>(); made.Add(this); }
        public T[] GetComponentsInChildren<T>(bool includeInactive) => components.OfType<T>()
            .Concat(transform.children.SelectMany(child => child.gameObject.GetComponentsInChildren<T>(includeInactive))).ToArray();

        public T AddComponent<T>() where T : Component
        {
            T component = Activator.CreateInstance<T>();
            component.gameObject = this;
            attached.Add(component);
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject;
        public Transform transform => gameObject.transform;
        public override string name => gameObject.name;
        public override bool isDestroyed => base.isDestroyed || gameObject.isDestroyed;
        public T GetComponent<T>() => GetComponents<T>().FirstOrDefault();
        public T[] GetComponents<T>() => gameObject.components.OfType<T>().ToArray();
    }

    public class Behaviour : Component { public bool enabled = true; public bool isActiveAndEnabled => enabled; }
    public class MonoBehaviour : Behaviour { }

    public class Transform : Component
    {
        public Transform parent;
        public Vector3 localPosition;
        public Quaternion localRotation = Quaternion.identity;
        public Vector3 position => parent == null ? localPosition : parent.position + parent.rotation * localPosition;
        public Quaternion rotation => parent == null ? localRotation : parent.rotation * localRotation;
        public IEnumerable<Transform> children => GameObject.All.Select(each => each.transform).Where(each => each.parent == this);
        public int childCount => children.Count();
        public void SetParent(Transform parent, bool worldPositionStays) { this.parent = parent; }

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation)
        {
            Quaternion back = parent == null ? Quaternion.identity : Quaternion.Inverse(parent.rotation);
            localPosition = back * (parent == null ? position : position - parent.position);
            localRotation = back * rotation;
        }
    }

    // As Unity's does, it passes over keys that have no field, and leaves fields that have no key.
    public static class JsonUtility
    {
        public static T FromJson<T>(string json) => (T)Read(typeof(T), new Queue<string>(
            Regex.Matches(json, @"""(\\.|[^""\\])*""|[][{}]|[^][{}\s,:]+").Cast<Match>().Select(match => match.Value)));

        static string Peek(Queue<string> tokens) => tokens.Count > 0 ? tokens.Peek() : throw new ArgumentException("JSON parse error");

        static object Read(Type type, Queue<string> tokens)
        {
            string token = Peek(tokens);
            tokens.Dequeue();
            if (token == "[")
            {
                var items = new ArrayList();
                while (Peek(tokens) != "]")
                    items.Add(Read(type?.GetElementType(), tokens));
                tokens.Dequeue();
                return type == null ? null : items.ToArray(type.GetElementType());
            }
            if (token == "{")
            {
                object result = type == null ? null : Activator.CreateInstance(type);
                while (Peek(tokens) != "}")
                {
                    string key = tokens.Dequeue();
                    var field = type?.GetField(key.Trim('"'));
                    object value = Read(field?.FieldType, tokens);
                    field?.SetValue(result, value);
                }
                tokens.Dequeue();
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
    public struct NavMeshHit { public Vector3 position; }
    public struct NavMeshQueryFilter { public int agentTypeID, areaMask; }
    public enum NavMeshBuildSourceShape { Mesh }
    public struct NavMeshBuildSource { public NavMeshBuildSourceShape shape; public Object sourceObject; public Matrix4x4 transform; public int area; }

    public struct NavMeshBuildSettings
    {
        public int agentTypeID;
        public float agentRadius, agentHeight, agentSlope, agentClimb, minRegionArea, voxelSize;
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
        public static bool Fails;
        public static bool UpdateNavMeshData(NavMeshData data, NavMeshBuildSettings settings, List<NavMeshBuildSource> sources, Bounds bounds)
        {
            // The rules that Unity's Navigation window warns of. A voxel is half as high as it is wide.
            double slopeRise = Math.Ceiling(4 * Math.Tan(settings.agentSlope * Math.PI / 180));
            if (slopeRise > Math.Ceiling(2 * settings.agentClimb / settings.voxelSize) || settings.agentClimb >= settings.agentHeight)
                throw new ArgumentException("The step height conflicts with the slope or the height");
            data.settings = settings;
            data.sources = sources;
            return !Fails && data.agentTypeID == settings.agentTypeID;
        }
    }

    // An agent type's id is not its index, except for the first.
    public static class NavMesh
    {
        // The project's navigation settings, by paths such as "areas/3/cost".
        public static Dictionary<string, object> Saved = new Dictionary<string, object>
        {
            ["m_SettingNames/0"] = "Humanoid", ["areas/0/name"] = "Walkable", ["areas/1/name"] = "Not Walkable", ["areas/2/name"] = "Jump"
        };
        public const int AllAreas = -1;
        // The baked ground is everywhere but beyond this.
        public static float MostX = float.MaxValue;

        public static bool SamplePosition(Vector3 point, out NavMeshHit hit, float maxDistance, NavMeshQueryFilter filter)
        {
            hit.position = new Vector3(Math.Min(point.x, MostX), point.y + 0.02f, point.z);
            return (hit.position - point).magnitude <= maxDistance;
        }

        static int count = 1;
        public static int GetSettingsCount() => count;
        public static NavMeshBuildSettings GetSettingsByIndex(int index) => GetSettingsByID(-1000 * index);
        public static NavMeshBuildSettings GetSettingsByID(int id) => new NavMeshBuildSettings { agentTypeID = id, agentRadius = 0.5f };
        public static NavMeshBuildSettings CreateSettings() => GetSettingsByIndex(count++);
        public static string GetSettingsNameFromID(int id) => (string)Saved[$"m_SettingNames/{id / -1000}"];
    }
}
