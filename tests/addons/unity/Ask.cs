// Answers as navsmith-cli's path and simulate do, but through the binding and in Unity's axes.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Navsmith;
using UnityEngine;

static class Ask
{
    static string List(IEnumerable<string> items) => $"[{string.Join(", ", items)}]";
    static string Json(Vector3 point) => $"[{point.x:R}, {point.y:R}, {point.z:R}]";
    static string Json(object name) => name == null ? "null" : $"\"{name}\"";

    static void FindPaths(NavAsset asset, string[] options)
    {
        ILookup<string, string> values = options.Select(option => option.Split(new[] { '=' }, 2)).ToLookup(pair => pair[0], pair => pair[1]);
        using (var query = new NavQuery(asset, values["--agent-type"].FirstOrDefault()))
        using (var path = new NavPath())
        {
            query.SetKeys(values["--key"].ToArray());
            foreach (string area in values["--avoid"])
                query.AvoidArea(area);
            foreach (string[] cost in values["--cost"].Select(text => text.Split('=')))
                query.SetAreaCost(cost[0], double.Parse(cost[1]));
            foreach (float[] ends in File.ReadLines(values["--queries"].Single()).Select(line => line.Split().Select(float.Parse).ToArray()))
            {
                NavPathStatus status = query.FindPath(new Vector3(ends[0], ends[1], ends[2]), new Vector3(ends[3], ends[4], ends[5]), path);
                Console.WriteLine(List(new[]
                {
                    Json(status), $"{path.length:R}", $"{path.cost:R}", $"{query.GetSeconds(path):R}", List(path.GetCorners().Select(Json)),
                    List(path.GetLinks().Select(link => List(new[] { Json(link.kind), Json(link.motion), Json(link.name), $"{link.corner}" }))),
                    List(path.GetDoors().Select(door => Json(door.name))),
                }));
            }
        }
    }

    static void Simulate(NavAsset asset, int seconds, ulong seed)
    {
        using (var sim = new NavSim(asset, seed))
            for (int tick = 0; tick < 60 * seconds; tick++)
            {
                sim.Step();
                foreach (NavAgentState agent in sim.GetAgents())
                {
                    string name = asset.items.First(item => item.id == (agent.spawn != 0 ? agent.spawn : agent.id)).name;
                    Console.WriteLine(List(new[] { $"{sim.tick}", Json(name), Json(agent.position), $"{agent.yaw:R}", Json(agent.locomotion), Json(agent.state) }));
                }
            }
    }

    static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        using (var asset = new NavAsset(File.ReadAllBytes(arguments[1])))
            if (arguments[0] == "path")
                FindPaths(asset, arguments.Skip(2).ToArray());
            else
                Simulate(asset, int.Parse(arguments[2]), ulong.Parse(arguments[3]));
    }
}
