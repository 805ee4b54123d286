using System;
using System.Collections.Generic;
using System.Linq;
using Unity.AI.Navigation;
using UnityEngine;
using UnityEngine.AI;
using static Navsmith.Export;

namespace Navsmith
{
    // Makes objects of an export's links, obstacles, doors, routes and points.
    static class Markup
    {
        public static void Add(Hierarchy hierarchy, Export export, Dictionary<int, int> areaIndices, int agentType)
        {
            foreach (Link link in All(export.links))
            {
                Vector3[] ends = Points(link.passages);
                int area = areaIndices[NavigationSettings.AreaOf(export, link)];
                for (int i = 0; i < ends.Length; i += 2)
                {
                    Transform node = hierarchy.Place(hierarchy.Folder("Links"), link.name, ends[i], Quaternion.identity);
                    SetLink(hierarchy.Attach<NavMeshLink>(node), link, ends[i + 1] - ends[i], area, agentType);
                }
            }
            foreach (Item route in All(export.routes))
                AddLine(hierarchy, "Routes", route.name, "Point", route.points);
            foreach (Item lift in All(export.lifts))
                AddLine(hierarchy, "Lifts", lift.name, "Stop", lift.stops);
            foreach (Obstacle obstacle in All(export.obstacles))
                AddObstacle(hierarchy, "Obstacles", obstacle, export.agent_type.radius);
            foreach (Door door in All(export.doors))
                AddObstacle(hierarchy, "Doors", AsObstacle(door), export.agent_type.radius);
            AddPoses(hierarchy, "Keys", export.keys);
            AddPoses(hierarchy, "Agents", export.agents);
            AddPoses(hierarchy, "Spawns", export.spawns);
            AddPoses(hierarchy, "Objectives", export.objectives);
        }

        // An export leaves some empty sections out.
        static IEnumerable<T> All<T>(T[] section) => section ?? Enumerable.Empty<T>();

        static void AddLine(Hierarchy hierarchy, string folder, string name, string pointName, float[] numbers)
        {
            Transform line = hierarchy.Place(hierarchy.Folder(folder), name, Vector3.zero, Quaternion.identity);
            Vector3[] points = Points(numbers);
            for (int i = 0; i < points.Length; i++)
                hierarchy.Place(line, $"{pointName} {i + 1}", points[i], Quaternion.identity);
        }

        static void AddPoses(Hierarchy hierarchy, string folder, Item[] items)
        {
            foreach (Item item in All(items))
                hierarchy.Place(hierarchy.Folder(folder), item.name, Point(item.position), Handedness.Rotation(0, item.yaw, 0));
        }

        static void SetLink(NavMeshLink component, Link link, Vector3 span, int area, int agentType)
        {
            component.agentTypeID = agentType;
            component.startPoint = Vector3.zero;
            component.endPoint = span;
            component.bidirectional = link.bidirectional;
            component.area = area;
            // Unity's cost is for each metre, and negative for the area's. It is an integer in the package's version 1.
            float cost = link.has_cost || link.cost > 0 ? link.cost / Mathf.Max(span.magnitude, 0.01f) : -1;
            var property = typeof(NavMeshLink).GetProperty(nameof(NavMeshLink.costModifier));
            property.SetValue(component, Convert.ChangeType(cost, property.PropertyType));
            component.enabled = link.active;
        }

        // Unity has no doors. One carves while it is locked, and the game unlocks it by disabling that.
        static Obstacle AsObstacle(Door door) => new Obstacle
        {
            name = door.name, shape = "box", position = door.position, rotation = door.rotation, size = door.size,
            active = door.state == "locked", carve = true, move_threshold = 0.1f,
        };

        static void AddObstacle(Hierarchy hierarchy, string folder, Obstacle item, float agentRadius)
        {
            Quaternion rotation = Handedness.Rotation(item.rotation[0], item.rotation[1], item.rotation[2]);
            Transform node = hierarchy.Place(hierarchy.Folder(folder), item.name, Point(item.position), rotation);
            // Unity widens a hole by the radius that it baked with, which was 0. So the obstacle is widened instead,
            // along each of its axes as far as that one lies level.
            float margin = item.carve ? 2 * agentRadius : 0;
            Vector3 up = Quaternion.Inverse(rotation) * Vector3.up, size = Vector3.zero;
            for (int axis = 0; axis < 3; axis++)
                size[axis] = item.size[axis] + margin * Mathf.Sqrt(Mathf.Max(0, 1 - up[axis] * up[axis]));
            if (item.shape != "box")
                size.x = size.z = Mathf.Max(size.x, size.z);
            var obstacle = hierarchy.Attach<NavMeshObstacle>(node);
            obstacle.shape = item.shape == "box" ? NavMeshObstacleShape.Box : NavMeshObstacleShape.Capsule;
            obstacle.size = size;
            obstacle.enabled = item.active;
            obstacle.carving = item.carve;
            obstacle.carveOnlyStationary = item.carve_only_stationary;
            obstacle.carvingMoveThreshold = item.move_threshold;
            obstacle.carvingTimeToStationary = item.time_to_stationary;
        }
    }
}
