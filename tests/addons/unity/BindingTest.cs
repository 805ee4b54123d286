// What the command line cannot ask, on the vault of test-unity.py. Its door stands at X = -2 in Unity's axes.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Navsmith;
using UnityEngine;
using static Checks;

static class BindingTest
{
    const string Gold = "Clé d’or";
    static readonly Vector3 Outside = new Vector3(6, 0, 0), Inside = new Vector3(-8, 0, 0);

    static NavAsset Load() => new NavAsset(File.ReadAllBytes("vault.navmesh"));

    static void SwitchesDoorsAndLinks()
    {
        var query = new NavQuery(Load());
        var path = new NavPath();
        Check(query.FindPath(Outside, Inside, path) == NavPathStatus.Partial);
        query.SwitchDoor("Vault", NavDoorState.Open);
        Check(query.FindPath(Outside, Inside, path) == NavPathStatus.Complete);
        PathDoor door = path.GetDoors().Single();
        Check(door.name == "Vault" && door.state == NavDoorState.Open && Math.Abs(door.position.x + 2) < 1);
        Check(query.GetSeconds(path, new NavAgent { speed = 1 }) > 14 && query.GetSeconds(path) < 6 && Near(path.GetGroundPoints().Last(), -8, 0, 0));
        query.SwitchDoor("Vault", NavDoorState.Locked);
        query.SwitchLink("Tunnel", true);
        Check(query.FindPath(Outside, Inside, path) == NavPathStatus.Complete && path.GetLinks().Single().name == "Tunnel");
        Check(Near(query.Snap(new Vector3(5, 1, 2)).Value, 5, 0, 2) && query.Snap(new Vector3(5, 9, 2)) == null);
    }

    static void DirectsAnAgent()
    {
        NavAsset asset = Load();
        var sim = new NavSim(asset, withAgents: false);
        var path = new NavPath();
        var settings = new NavAgent { position = Outside, yaw = -90, speed = 4 };
        ulong id = sim.AddAgent(settings);
        Func<NavAgentState> now = () => sim.GetAgent(id);
        Check(sim.GetAgents().Count == 1 && settings.brakes && settings.priority == 50 && Near(now().rotation * new Vector3(0, 0, 1), -1, 0, 0));
        Check(sim.CalculatePath(id, Inside, path) == NavPathStatus.Partial && !sim.HasKey(id, Gold));
        sim.SetDestination(id, Inside);
        sim.Advance(0.51);
        Check(sim.tick == 30 && now().velocity.x < -3 && now().GetWeight(NavLocomotion.Run) > 0.5 && sim.GetSmoothPosition(id).x > now().position.x);
        sim.Advance(5);
        Matrix4x4 shut = sim.GetDoor("Vault").leaf;
        Check(now().flags.HasFlag(NavAgentFlags.Unreachable) && now().position.x > -2 && Near(new Vector3(shut[0, 3], shut[1, 3], shut[2, 3]), -2, 1.5f, 0));
        Vector3 width = asset.FindItem(NavItemKind.Door, "Vault").rotation * new Vector3(2, 0, 0);
        Check(Near(width, shut[0, 0], shut[1, 0], shut[2, 0]));

        sim.GiveKey(id, Gold);
        sim.Advance(8);
        Check(sim.HasKey(id, Gold) && now().flags.HasFlag(NavAgentFlags.Arrived) && Near(now().position, -8, 0, 0));
        sim.SwitchDoor("Vault", NavDoorState.Open);
        sim.Warp(id, Outside);
        sim.Steer(id, new Vector3(1, 0, 0));
        sim.Advance(0.5);
        Check(sim.GetDoor("Vault").state == NavDoorState.Open && sim.GetDoor("Vault").openness > 0 && now().position.x > 6.5);

        sim.RemoveAgent(id);
        settings.destination = Inside;
        settings.SetKeys(Gold);
        ulong second = sim.AddAgent(settings);
        sim.Step();
        Check(!sim.HasAgent(id) && sim.HasKey(second, Gold) && Near(sim.GetAgent(second).goal, -8, 0, 0));

        LevelItem thief = asset.FindItem(NavItemKind.Agent, "Thief");
        Check(thief.agent.route == asset.FindRoute("Job") && thief.keys.Single() == "Tin" && Near(thief.agent.position, 8, 0, 0));
        Check(thief.properties["gang"].Equals("Rats") && thief.properties["rank"].Equals(2.0) && thief.properties["boss"].Equals(true));
    }

    static void ErrorsNameTheCause()
    {
        byte[] bytes = File.ReadAllBytes("vault.navmesh");
        Throws<NavException>("", () => new NavAsset(new byte[0]));
        bytes[bytes.Length / 2] ^= 1;
        Throws<NavException>("checksum", () => new NavAsset(bytes));
        NavAsset asset = Load();
        var query = new NavQuery(asset);
        var sim = new NavSim(asset);
        var path = new NavPath();
        ulong thief = asset.FindItem(NavItemKind.Agent, "Thief").id;
        Throws<KeyNotFoundException>("agent type \"Troll\"", () => new NavQuery(asset, "Troll"));
        Throws<KeyNotFoundException>("area \"Lava\"", () => query.AvoidArea("Lava"));
        Throws<KeyNotFoundException>("door \"Back\"", () => sim.SwitchDoor("Back", NavDoorState.Open));
        Throws<KeyNotFoundException>("agent 999", () => sim.Stop(999));
        Throws<NavException>("cost", () => query.SetAreaCost("Walkable", 0));
        Throws<NavException>("acceleration", () => sim.AddAgent(new NavAgent { acceleration = double.NaN }));
        Throws<NavException>("finite", () => query.FindPath(new Vector3(float.NaN, 0, 0), Inside, path));
        Throws<NavException>("seconds", () => sim.Advance(-1));
        Throws<ArgumentException>("NaN", () => sim.SetDestination(thief, new Vector3(float.NaN, 0, 0)));
        Throws<ArgumentException>("not within", () => sim.Warp(thief, new Vector3(0, 1e20f, 0)));
        Throws<ArgumentException>("at most 32 keys", () => new NavAgent().SetKeys(new string[33]));
        Throws<ArgumentNullException>("agent", () => sim.AddAgent(null));
        query.AvoidArea("Jump"); // The refused cost must not have stayed.
        Check(query.FindPath(new Vector3(0, 50, 0), Inside, path) == NavPathStatus.Invalid && path.GetCorners().Count == 0);
    }

    static void HandlesOutliveOneAnother()
    {
        NavAsset asset = Load();
        var query = new NavQuery(asset);
        var sim = new NavSim(asset);
        var path = new NavPath();
        asset.Dispose();
        asset.Dispose();
        query.SetKeys(Gold);
        sim.Advance(1);
        Check(query.FindPath(Outside, Inside, path) == NavPathStatus.Complete && sim.GetDoor("Vault").state == NavDoorState.Locked);
        query.Dispose();
        sim.Dispose();
        Check(path.GetDoors().Single().name == "Vault");
        path.Dispose();
        foreach (Action use in new Action[] { () => new NavSim(asset), () => new NavQuery(asset), () => query.Snap(Inside), sim.Step, () => path.GetCorners() })
            Throws<ObjectDisposedException>("", use);

        // Left to the collector, which frees them on another thread while these run.
        for (int i = 0; i < 50; i++)
        {
            new NavSim(Load()).Advance(0.1);
            Check(new NavQuery(Load()).FindPath(Outside, Inside, new NavPath()) == NavPathStatus.Partial);
            GC.Collect();
        }
    }

    static void Main(string[] arguments) => typeof(BindingTest).GetMethod(arguments[0], BindingFlags.Static | BindingFlags.NonPublic).Invoke(null, null);
}
