using System.Collections.Generic;
using UnityEngine;

namespace Navsmith
{
    /// <summary>A named thing of the level, as the designer left it.</summary>
    public sealed class LevelItem
    {
        /// <summary>An agent has this id in a NavSim, and those that a spawn point emits have it as their `spawn`.</summary>
        public ulong id { get; }
        public NavItemKind kind { get; }
        public string name { get; }
        public Vector3 position { get; }
        public Quaternion rotation { get; }
        /// <summary>The custom properties: each is a string, a double or a bool.</summary>
        public IReadOnlyDictionary<string, object> properties { get; }
        /// <summary>The keys that an agent or a spawn point starts with, or the one that a door needs.</summary>
        public IReadOnlyList<string> keys { get; }
        /// <summary>A new copy of an agent's or a spawn point's settings, or else null.</summary>
        public NavAgent agent => settings?.Copy();

        internal readonly ulong reference;
        readonly NavAgent settings;

        internal unsafe LevelItem(ulong id, NavItem* item)
        {
            this.id = id;
            kind = item->kind;
            name = Native.Text(item->name);
            position = item->position.ToUnity();
            rotation = Handedness.Rotation(item->rotation.x, item->rotation.y, item->rotation.z);
            reference = item->reference;
            settings = item->agent == System.IntPtr.Zero ? null : new NavAgent(item->agent);

            var values = new Dictionary<string, object>();
            for (int i = 0; i < (int)item->propertyCount; i++)
                values[Native.Text(item->properties[i].key)] = ValueOf(item->properties[i]);
            properties = values;
            var names = new string[(int)item->keyCount];
            for (int i = 0; i < names.Length; i++)
                names[i] = Native.Text(item->keys[i]);
            keys = names;
        }

        static unsafe object ValueOf(NavProperty property)
        {
            if (property.type == NavPropertyType.Text)
                return Native.Text(property.text);
            return property.type == NavPropertyType.Flag ? property.number != 0 : (object)property.number;
        }
    }
}
