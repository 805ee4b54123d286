using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Navsmith
{
    // It only copies the bytes, so that it also works in an editor for which there is no libnavcore.
    [ScriptedImporter(1, "navmesh")]
    sealed class NavmeshFileImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var file = ScriptableObject.CreateInstance<NavmeshFile>();
            file.bytes = File.ReadAllBytes(context.assetPath);
            // References to the file last as long as this name does.
            context.AddObjectToAsset("navmesh", file);
            context.SetMainObject(file);
        }
    }
}
