using System;
using System.Collections.Generic;
using UnityEngine;

namespace Navsmith
{
    /// <summary>Ties a level in a scene to its export. Remove it, and the level no longer follows that.</summary>
    [AddComponentMenu(""), DisallowMultipleComponent]
    public sealed class ImportedLevel : MonoBehaviour
    {
        [Serializable]
        internal sealed class Entry
        {
            public string key = "";
            public Transform node = null;
            public Behaviour component = null; // A link, an obstacle or none.
        }

        // A GUID, since a reference would put the export in the game's build.
        [SerializeField, HideInInspector] internal string exportGuid = "";
        [SerializeField, HideInInspector] internal string exportHash = "";
        // What the importer made. All else is the user's.
        [SerializeField, HideInInspector] internal List<Entry> entries = new List<Entry>();
    }
}
