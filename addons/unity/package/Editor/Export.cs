#pragma warning disable 649 // JsonUtility fills the fields that are named as in the file.
using System;
using System.IO;
using System.Linq;
using UnityEngine;

namespace Navsmith
{
    // The part of a .json export that the importer reads.
    [Serializable]
    sealed class Export
    {
        [Serializable] public class AgentType { public string name; public float radius, height, step_height, max_slope, crouch_height, crouch_cost; }
        [Serializable] public class Area { public string name; public int id; public float cost; }
        [Serializable] public class Polygon { public int area; public bool crouched; public int[] triangles; }
        [Serializable] public class Link { public string name, area; public bool bidirectional, active, crouched, has_cost; public float cost; public float[] passages; }
        [Serializable] public class Item { public string name; public float yaw; public float[] position, points, stops; }
        [Serializable] public class Door { public string name, state; public float[] position, rotation, size; }
        [Serializable] public class Obstacle
        {
            public string name, shape;
            public bool active = true; // Older exports lack it.
            public bool carve, carve_only_stationary;
            public float move_threshold, time_to_stationary;
            public float[] position, rotation, size;
        }

        public string format;
        public int version;
        public AgentType agent_type;
        public Area[] areas;
        public float[] vertices;
        public Polygon[] polygons;
        public Link[] links;
        public Obstacle[] obstacles;
        public Door[] doors;
        public Item[] routes, lifts, keys, agents, spawns, objectives;

        public static Export Read(string path, string text)
        {
            Export export;
            try
            {
                export = JsonUtility.FromJson<Export>(text);
            }
            catch (ArgumentException error)
            {
                throw new InvalidDataException($"{path} is not valid JSON: {error.Message}", error);
            }
            if (export == null || export.format != "navsmith-export" || export.version != 1)
                throw new InvalidDataException(path + " is not a Navsmith export of version 1");
            if (export.polygons == null || export.polygons.Length == 0)
                throw new InvalidDataException(path + " has no ground to bake");
            return export;
        }

        // Lists of points are flat.
        public static Vector3 Point(float[] numbers, int i = 0) => Handedness.ToUnity(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
        public static Vector3[] Points(float[] numbers) => Enumerable.Range(0, numbers.Length / 3).Select(i => Point(numbers, i)).ToArray();
    }
}
