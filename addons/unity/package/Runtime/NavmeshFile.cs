using UnityEngine;

namespace Navsmith
{
    /// <summary>A .navmesh in the project, for a script's field to refer to.</summary>
    [PreferBinarySerialization]
    public sealed class NavmeshFile : ScriptableObject
    {
        [SerializeField, HideInInspector] internal byte[] bytes = new byte[0];

        /// <summary>The caller disposes of the result.</summary>
        public NavAsset Load() => new NavAsset(bytes);
    }
}
