using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Entry = Navsmith.ImportedLevel.Entry;

namespace Navsmith
{
    // One update of a level's objects. Each is known by its item's name, and not by its own name or place in the
    // scene, so the user may rename it, move it to another parent, copy it and add to it.
    sealed class Hierarchy
    {
        readonly ImportedLevel level;
        readonly Dictionary<string, Entry> unused;
        readonly Dictionary<Transform, Entry> used = new Dictionary<Transform, Entry>();
        readonly Dictionary<string, int> namesakes = new Dictionary<string, int>();
        readonly Dictionary<string, Transform> folders = new Dictionary<string, Transform>();
        readonly Dictionary<Transform, Pose> poses = new Dictionary<Transform, Pose>();

        public Hierarchy(ImportedLevel level)
        {
            this.level = level;
            unused = level.entries.Where(entry => entry.node != null).ToDictionary(entry => entry.key);
        }

        public static T GetOrAdd<T>(Transform node) where T : Component
        {
            T component = node.GetComponent<T>();
            if (component == null)
                component = Undo.AddComponent<T>(node.gameObject);
            Undo.RegisterCompleteObjectUndo(component, NavsmithImport.Title);
            return component;
        }

        public static Transform Create(Transform parent, string name)
        {
            var child = new GameObject(name);
            child.transform.SetParent(parent, false);
            Undo.RegisterCreatedObjectUndo(child, NavsmithImport.Title);
            return child.transform;
        }

        public Transform Folder(string name)
        {
            if (!folders.ContainsKey(name))
                folders[name] = Place(level.transform, name, Vector3.zero, Quaternion.identity);
            return folders[name];
        }

        // The pose is in the level's own space.
        public Transform Place(Transform parent, string name, Vector3 position, Quaternion rotation)
        {
            string path = (parent == level.transform ? "" : used[parent].key + "/") + Uri.EscapeDataString(name);
            namesakes.TryGetValue(path, out int count);
            namesakes[path] = count + 1;
            string key = $"{path}#{count}";
            Transform node = unused.TryGetValue(key, out Entry earlier) ? earlier.node : Create(parent, name);
            unused.Remove(key);
            used[node] = new Entry { key = key, node = node };
            poses[node] = new Pose(position, rotation);
            return node;
        }

        public T Attach<T>(Transform node) where T : Behaviour
        {
            T component = GetOrAdd<T>(node);
            used[node].component = component;
            return component;
        }

        public void Finish()
        {
            // Parents come first, since moving one moves its children. A surface ignores its scale, so these do too.
            Transform root = level.transform;
            foreach (Transform node in poses.Keys.OrderBy(Depth))
            {
                Undo.RegisterCompleteObjectUndo(node, NavsmithImport.Title);
                node.SetPositionAndRotation(root.position + root.rotation * poses[node].position, root.rotation * poses[node].rotation);
            }
            // Children come first, so that any child that is left is the user's, or holds something that is.
            level.entries = used.Values.ToList();
            foreach (Entry entry in unused.Values.OrderByDescending(entry => Depth(entry.node)))
                if (!TryRemove(entry))
                    level.entries.Add(entry);
        }

        public IEnumerable<T> Attached<T>() where T : Behaviour => used.Values.Select(entry => entry.component).OfType<T>();

        // The user may have made a prefab of an object. Unity forgets a change to its instance that it is not told of.
        public void RecordOverrides()
        {
            foreach (Component each in level.entries.SelectMany(entry => new Component[] { entry.node, entry.component }))
                if (each != null && PrefabUtility.IsPartOfPrefabInstance(each))
                    PrefabUtility.RecordPrefabInstancePropertyModifications(each);
        }

        static int Depth(Transform node) => node.parent == null ? 0 : 1 + Depth(node.parent);

        // An object that the user has added to stays, and comes into use again if its item returns.
        static bool TryRemove(Entry entry)
        {
            Transform node = entry.node;
            bool isBare = node.childCount == 0 && node.GetComponents<Component>().Length == (entry.component != null ? 2 : 1);
            if (isBare && !PrefabUtility.IsPartOfPrefabInstance(node))
            {
                Undo.DestroyObjectImmediate(node.gameObject);
                return true;
            }
            if (entry.component != null)
            {
                Undo.RegisterCompleteObjectUndo(entry.component, NavsmithImport.Title);
                entry.component.enabled = false;
            }
            Debug.LogWarning($"\"{node.name}\" is no longer in its Navsmith export. It was kept for what you added to it.", node);
            return false;
        }
    }
}
