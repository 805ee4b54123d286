// The few parts of Unity's editor that the package uses. The methods that Unity lacks let a test play its part.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.AI;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public class MenuItem : Attribute { public MenuItem(string path) { } }
    public class InitializeOnLoadMethodAttribute : Attribute { }
    public class AssetPostprocessor { }
    public static class Selection { public static Object activeObject { get; set; } }
    public enum PlayModeStateChange { EnteredEditMode, EnteredPlayMode }
    public static class Unsupported { public static Object GetSerializedAssetInterfaceSingleton(string name) => null; }

    public static class PrefabUtility
    {
        public static readonly List<GameObject> Instances = new List<GameObject>();
        public static readonly List<Object> Recorded = new List<Object>();
        public static bool IsPartOfPrefabInstance(Object component) => Instances.Contains(((Component)component).gameObject);
        public static void RecordPrefabInstancePropertyModifications(Object target) => Recorded.Add(target);
    }

    public static class EditorUtility
    {
        public static string OpenFilePanel(string title, string folder, string extension) => "";
        public static void SetDirty(Object target) { }
        public static bool IsPersistent(Object target) => false;
    }

    public static class EditorApplication
    {
        public delegate void CallbackFunction();
        public static CallbackFunction delayCall;
        public static event Action<PlayModeStateChange> playModeStateChanged;
        public static bool isPlayingOrWillChangePlaymode { get; private set; }

        public static void Play(bool isOn)
        {
            isPlayingOrWillChangePlaymode = isOn;
            playModeStateChanged(isOn ? PlayModeStateChange.EnteredPlayMode : PlayModeStateChange.EnteredEditMode);
        }

        public static void Idle()
        {
            CallbackFunction calls = delayCall;
            delayCall = null;
            calls?.Invoke();
        }
    }

    public static class AssetDatabase
    {
        public static readonly List<string> Created = new List<string>();
        public static readonly Dictionary<string, string> PathsByGuid = new Dictionary<string, string>();
        public static string GenerateUniqueAssetPath(string path) => Created.Contains(path) ? path.Replace(".asset", $" {Created.Count}.asset") : path;
        public static void CreateAsset(Object asset, string path) => Created.Add(path);
        public static void SaveAssetIfDirty(Object asset) { }
        public static string AssetPathToGUID(string path) => PathsByGuid.FirstOrDefault(each => each.Value == path).Key ?? "";
        public static string GUIDToAssetPath(string guid) => PathsByGuid.TryGetValue(guid, out string path) ? path : "";

        public static void ImportAsset(string path)
        {
            if (AssetPathToGUID(path) == "" && !Path.GetFileName(path).StartsWith("."))
                PathsByGuid[Guid.NewGuid().ToString()] = path;
        }
    }

    // It restores only what it was told of, so a change that the importer did not register outlasts an undo.
    public static class Undo
    {
        static readonly Stack<Action> steps = new Stack<Action>();
        public static int LastGroup;
        public static void IncrementCurrentGroup() { }
        public static int GetCurrentGroup() => steps.Count;
        public static void SetCurrentGroupName(string name) { }
        public static void CollapseUndoOperations(int group) => LastGroup = group;
        public static void RegisterCreatedObjectUndo(Object target, string name) => steps.Push(() => target.isDestroyed = true);

        public static void RevertAllDownToGroup(int group)
        {
            while (steps.Count > group)
                steps.Pop()();
        }

        public static void RegisterCompleteObjectUndo(Object target, string name)
        {
            var values = target.GetType().GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                .ToDictionary(field => field, field => field.GetValue(target));
            steps.Push(() => values.ToList().ForEach(each => each.Key.SetValue(target, each.Value)));
        }

        public static void DestroyObjectImmediate(Object target)
        {
            target.isDestroyed = true;
            steps.Push(() => target.isDestroyed = false);
        }

        public static T AddComponent<T>(GameObject owner) where T : Component
        {
            T component = owner.AddComponent<T>();
            RegisterCreatedObjectUndo(component, "");
            return component;
        }
    }

    public class SerializedObject
    {
        readonly Dictionary<string, object> values = new Dictionary<string, object>(NavMesh.Saved);
        public SerializedObject(Object target) { }
        public SerializedProperty FindProperty(string name) => new SerializedProperty { values = values, path = name };
        public bool ApplyModifiedProperties() { NavMesh.Saved = values; return true; }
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

namespace UnityEditor.SceneManagement
{
    public enum OpenSceneMode { Single }

    public static class EditorSceneManager
    {
        public delegate void SceneOpenedCallback(UnityEngine.SceneManagement.Scene scene, OpenSceneMode mode);
        public static event SceneOpenedCallback sceneOpened;
        public static void Open() => sceneOpened(new UnityEngine.SceneManagement.Scene(), OpenSceneMode.Single);
    }

    public class PrefabStage
    {
        public static event Action<PrefabStage> prefabStageOpened;
        public static void Open() => prefabStageOpened(new PrefabStage());
    }
}

namespace UnityEditor.AssetImporters
{
    public class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string extension) { } }
    public abstract class ScriptedImporter { public abstract void OnImportAsset(AssetImportContext context); }

    public class AssetImportContext
    {
        public string assetPath;
        public Object mainObject;
        Object added;
        public void AddObjectToAsset(string identifier, Object target) => added = target;
        public void SetMainObject(Object target) => mainObject = target == added ? target : null;
    }
}
