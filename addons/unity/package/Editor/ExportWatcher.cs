using System;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Navsmith
{
    // Updates the open levels when an export changes, and a level that missed the change when it is next open for editing.
    sealed class ExportWatcher : AssetPostprocessor
    {
        [InitializeOnLoadMethod]
        static void Start()
        {
            EditorSceneManager.sceneOpened += (scene, mode) => Schedule();
            PrefabStage.prefabStageOpened += stage => Schedule();
            EditorApplication.playModeStateChanged += change => Schedule();
            // Reloading the scripts drops a call that was waiting.
            Schedule();
        }

        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            if (imported.Any(path => path.EndsWith(".json", StringComparison.OrdinalIgnoreCase)))
                Schedule();
        }

        // An update writes an asset, so it waits until Unity's own import is over.
        static void Schedule()
        {
            EditorApplication.delayCall -= UpdateLevels;
            EditorApplication.delayCall += UpdateLevels;
        }

        static void UpdateLevels()
        {
            if (EditorApplication.isPlayingOrWillChangePlaymode)
                return;
            foreach (ImportedLevel level in Resources.FindObjectsOfTypeAll<ImportedLevel>().Where(each => !EditorUtility.IsPersistent(each)))
            {
                try
                {
                    NavsmithImport.UpdateIfStale(level);
                }
                catch (Exception error)
                {
                    Debug.LogException(error, level);
                }
            }
        }
    }
}
