using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using Unity.AI.Navigation;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Navsmith
{
    /// <summary>Builds a .json export in a scene, with Unity's own navigation components.</summary>
    public static class NavsmithImport
    {
        internal const string Title = "Import Navsmith Export";

        [MenuItem("Tools/" + Title + "...")]
        static void ChooseAndImport()
        {
            string path = EditorUtility.OpenFilePanel(Title, "Assets", "json");
            if (path != "")
                Selection.activeObject = Import(path).gameObject;
        }

        /// <summary>Adds an export in Assets to the active scene, or updates it if it is there. A failure throws, and is undone.</summary>
        public static ImportedLevel Import(string path)
        {
            path = InProject(path);
            string guid = AssetDatabase.AssetPathToGUID(path);
            ImportedLevel level = SceneManager.GetActiveScene().GetRootGameObjects()
                .SelectMany(root => root.GetComponentsInChildren<ImportedLevel>(true)).FirstOrDefault(each => each.exportGuid == guid);
            return Apply(level, path, File.ReadAllText(path));
        }

        internal static void UpdateIfStale(ImportedLevel level)
        {
            string path = AssetDatabase.GUIDToAssetPath(level.exportGuid);
            if (!File.Exists(path))
                return;
            string text = File.ReadAllText(path);
            if (Hash(text) != level.exportHash)
                Apply(level, path, text);
        }

        static string InProject(string path)
        {
            string assets = Path.GetFullPath(Application.dataPath) + Path.DirectorySeparatorChar, file = Path.GetFullPath(path);
            if (!File.Exists(file))
                throw new FileNotFoundException($"There is no file {path}", path);
            if (!file.StartsWith(assets, StringComparison.OrdinalIgnoreCase))
                throw new ArgumentException($"{path} is not in the project. Export it to the Assets folder, where Unity sees it change");
            path = "Assets/" + file.Substring(assets.Length).Replace(Path.DirectorySeparatorChar, '/');
            AssetDatabase.ImportAsset(path); // A file that is new has no GUID yet.
            if (string.IsNullOrEmpty(AssetDatabase.AssetPathToGUID(path)))
                throw new ArgumentException($"Unity ignores {path}, as it does any hidden file or folder");
            return path;
        }

        // A checkout may change the ends of lines.
        static string Hash(string text)
        {
            using (var sha = SHA256.Create())
                return Convert.ToBase64String(sha.ComputeHash(Encoding.UTF8.GetBytes(text.Replace("\r", ""))));
        }

        static ImportedLevel Apply(ImportedLevel level, string path, string text)
        {
            if (EditorApplication.isPlayingOrWillChangePlaymode)
                throw new InvalidOperationException($"Leave Play mode to import {path}");
            if (level != null && PrefabUtility.IsPartOfPrefabInstance(level))
                throw new InvalidOperationException($"\"{level.name}\" is part of a prefab. Open that, and it will be updated from {path}");
            Export export = Export.Read(path, text);
            Undo.IncrementCurrentGroup();
            int group = Undo.GetCurrentGroup();
            try
            {
                Transform root = level != null ? level.transform : Hierarchy.Create(null, Path.GetFileNameWithoutExtension(path));
                level = Hierarchy.GetOrAdd<ImportedLevel>(root);
                Build(level, export, path);
                level.exportGuid = AssetDatabase.AssetPathToGUID(path);
                level.exportHash = Hash(text);
                EditorUtility.SetDirty(level);
            }
            catch
            {
                Undo.RevertAllDownToGroup(group);
                throw;
            }
            Undo.SetCurrentGroupName(Title);
            Undo.CollapseUndoOperations(group);
            return level;
        }

        static void Build(ImportedLevel level, Export export, string path)
        {
            Dictionary<int, int> areaIndices = NavigationSettings.ApplyAreas(export);
            int agentType = NavigationSettings.FindOrAddAgentType(export.agent_type);
            var hierarchy = new Hierarchy(level);
            Markup.Add(hierarchy, export, areaIndices, agentType);
            hierarchy.Finish();
            var surface = Hierarchy.GetOrAdd<NavMeshSurface>(level.transform);
            SurfaceBake.Prepare(surface, agentType, path);
            SurfaceBake.Bake(export, areaIndices, surface);
            foreach (NavMeshLink link in hierarchy.Attached<NavMeshLink>())
            {
                SurfaceBake.PutOnGround(link, export);
                // A link does not notice that it has been moved.
                if (link.isActiveAndEnabled)
                    link.UpdateLink();
            }
            hierarchy.RecordOverrides();
        }
    }
}
