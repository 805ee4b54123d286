using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using static Navsmith.Export;

namespace Navsmith
{
    // Gives the project an export's areas and its agent type.
    static class NavigationSettings
    {
        const int BuiltInAreas = 3;
        const int Crouched = 32; // Added to an area's id for its crouch ground.

        // What the Navigation window edits. No other interface saves areas or agent types.
        static SerializedObject ProjectSettings() =>
            new SerializedObject(Unsupported.GetSerializedAssetInterfaceSingleton("NavMeshProjectSettings"));

        public static int AreaOf(Polygon polygon) => polygon.area + (polygon.crouched ? Crouched : 0);
        public static int AreaOf(Export export, Link link) => export.areas.First(area => area.name == link.area).id + (link.crouched ? Crouched : 0);

        // Unity has only areas to tell ground apart, so each that is crouched on gets a second.
        static IEnumerable<Area> CrouchAreas(Export export)
        {
            var used = new HashSet<int>(export.polygons.Select(AreaOf).Concat(export.links.Select(link => AreaOf(export, link))));
            return export.areas.Where(area => used.Contains(area.id + Crouched)).Select(area =>
                new Area { name = area.name + " Crouched", id = area.id + Crouched, cost = area.cost * export.agent_type.crouch_cost });
        }

        // Returns Unity's index for each area's id. They differ only where the project's own areas are in the way.
        public static Dictionary<int, int> ApplyAreas(Export export)
        {
            SerializedObject settings = ProjectSettings();
            SerializedProperty slots = settings.FindProperty("areas");
            List<string> names = Enumerable.Range(0, slots.arraySize)
                .Select(i => slots.GetArrayElementAtIndex(i).FindPropertyRelative("name").stringValue).ToList();
            var indices = new Dictionary<int, int>();
            foreach (Area area in export.areas.Concat(CrouchAreas(export)).OrderBy(area => area.id >= Crouched || names[area.id] != ""))
            {
                int index = area.id < BuiltInAreas ? area.id : names.IndexOf(area.name);
                if (index < 0)
                    index = area.id < Crouched && names[area.id] == "" ? area.id : names.IndexOf("");
                if (index < 0)
                    throw new InvalidDataException($"The project has no room for the area {area.name}: free one in the Navigation window");
                SerializedProperty slot = slots.GetArrayElementAtIndex(index);
                if (index >= BuiltInAreas)
                    slot.FindPropertyRelative("name").stringValue = names[index] = area.name;
                slot.FindPropertyRelative("cost").floatValue = area.cost;
                indices[area.id] = index;
            }
            settings.ApplyModifiedProperties();
            return indices;
        }

        public static int FindOrAddAgentType(AgentType type)
        {
            for (int i = 0; i < NavMesh.GetSettingsCount(); i++)
            {
                int id = NavMesh.GetSettingsByIndex(i).agentTypeID;
                if (NavMesh.GetSettingsNameFromID(id) == type.name)
                    return id;
            }
            int added = NavMesh.CreateSettings().agentTypeID, last = NavMesh.GetSettingsCount() - 1;
            SerializedObject settings = ProjectSettings();
            settings.FindProperty("m_SettingNames").GetArrayElementAtIndex(last).stringValue = type.name;
            SerializedProperty entry = settings.FindProperty("m_Settings").GetArrayElementAtIndex(last);
            entry.FindPropertyRelative("agentRadius").floatValue = type.radius;
            entry.FindPropertyRelative("agentHeight").floatValue = type.height;
            entry.FindPropertyRelative("agentClimb").floatValue = type.step_height;
            entry.FindPropertyRelative("agentSlope").floatValue = Mathf.Min(type.max_slope, 60);
            settings.ApplyModifiedProperties();
            return added;
        }
    }
}
