using System;
using System.Collections.Generic;
using UnityEngine;
using static Navsmith.Native;

namespace Navsmith
{
    /// <summary>Plays a level, as navcore/sim.h describes. Use it from one thread at a time. An unknown agent or name throws.</summary>
    public sealed unsafe class NavSim : IDisposable
    {
        readonly SimHandle handle;
        readonly NavAsset asset;
        ulong lastId;

        /// <summary>It starts with the level's routes, obstacles, doors and keys and, unless told not to, its agents and spawn points.</summary>
        public NavSim(NavAsset asset, ulong seed = 0, bool withAgents = true)
        {
            this.asset = asset ?? throw new ArgumentNullException(nameof(asset));
            lastId = (ulong)asset.items.Count;
            NavError error;
            Check(nav_sim_create(seed, IntPtr.Zero, out handle, &error), &error);
            Check(nav_sim_add_asset(handle, asset.handle, Bool(withAgents), &error), &error);
        }

        public void Dispose() => handle.Dispose();

        public ulong tick => nav_sim_tick(handle);

        /// <summary>Runs one tick, which is a sixtieth of a second.</summary>
        public void Step()
        {
            NavError error;
            Check(nav_sim_step(handle, &error), &error);
        }

        /// <summary>Runs the ticks that fall due in a frame, so that the run is the same at any frame rate.</summary>
        public void Advance(double seconds)
        {
            NavError error;
            Check(nav_sim_advance(handle, seconds, &error), &error);
        }

        /// <summary>Gives the new agent's id.</summary>
        public ulong AddAgent(NavAgent agent)
        {
            Put(lastId + 1, agent);
            return ++lastId;
        }

        /// <summary>Changes its settings. It is warped only if `position` has changed.</summary>
        public void SetAgent(ulong id, NavAgent agent) => Put(Known(id), agent);
        public void RemoveAgent(ulong id) => nav_sim_remove_agent(handle, Known(id));
        public bool HasAgent(ulong id) => nav_sim_find_agent(handle, id) != null;

        public NavAgentState GetAgent(ulong id)
        {
            using (handle.Borrow())
                return *Find(id);
        }

        /// <summary>Refills the list, or makes one, with every agent in order of id.</summary>
        public List<NavAgentState> GetAgents(List<NavAgentState> agents = null)
        {
            agents = agents ?? new List<NavAgentState>();
            agents.Clear();
            using (handle.Borrow())
                for (int i = 0, count = (int)nav_sim_agent_count(handle); i < count; i++)
                    agents.Add(*nav_sim_agent(handle, (UIntPtr)i));
            return agents;
        }

        /// <summary>Where to draw it after Advance(): between its last two ticks.</summary>
        public Vector3 GetSmoothPosition(ulong id) => nav_sim_smooth_position(handle, Find(id)).ToUnity();

        public void SetDestination(ulong id, Vector3 destination) => nav_sim_set_destination(handle, Known(id), InWorld(destination));
        public void Steer(ulong id, Vector3 direction) => nav_sim_steer(handle, Known(id), InWorld(direction));
        public void Warp(ulong id, Vector3 position) => nav_sim_warp(handle, Known(id), InWorld(position));
        public void ResetPath(ulong id) => nav_sim_reset_path(handle, Known(id));
        public void Stop(ulong id) => nav_sim_stop(handle, Known(id));
        public void Resume(ulong id) => nav_sim_resume(handle, Known(id));
        public void CompleteLink(ulong id) => nav_sim_complete_link(handle, Known(id));

        /// <summary>Fills `path` with the one that it would take from where it is.</summary>
        public NavPathStatus CalculatePath(ulong id, Vector3 destination, NavPath path)
        {
            NavError error;
            Check(nav_sim_calculate_path(handle, Known(id), destination.ToNavsmith(), path.handle, &error), &error);
            path.asset = asset;
            return path.status;
        }

        /// <summary>Turns a manual link or a lift on or off.</summary>
        public void SwitchLink(string link, bool isOn)
        {
            NavError error;
            Check(nav_sim_switch_link(handle, asset.FindLink(link), Bool(isOn), &error), &error);
        }

        public void SwitchDoor(string door, NavDoorState state) => nav_sim_switch_door(handle, asset.FindDoor(door), state);

        public NavDoorStatus GetDoor(string door)
        {
            using (handle.Borrow())
            {
                NavDoorStatus* status = nav_sim_door(handle, asset.FindDoor(door));
                if (status == null)
                    throw new KeyNotFoundException($"No navmesh was baked with the door \"{door}\"");
                return *status;
            }
        }

        public void GiveKey(ulong id, string key)
        {
            NavError error;
            Check(nav_sim_give_key(handle, Known(id), NameId(key), &error), &error);
        }

        public bool HasKey(ulong id, string key)
        {
            using (handle.Borrow())
            {
                UIntPtr count;
                ulong* keys = nav_sim_agent_keys(handle, Known(id), &count);
                ulong wanted = NameId(key);
                for (int i = 0; i < (int)count; i++)
                    if (keys[i] == wanted)
                        return true;
                return false;
            }
        }

        void Put(ulong id, NavAgent agent)
        {
            NavError error;
            Check(nav_sim_set_agent(handle, id, agent ?? throw new ArgumentNullException(nameof(agent)), &error), &error);
        }

        // The library passes over an unknown id, or an order that is out of the world, in silence.
        NavAgentState* Find(ulong id)
        {
            NavAgentState* agent = nav_sim_find_agent(handle, id);
            if (agent == null)
                throw new KeyNotFoundException($"The simulation has no agent {id}");
            return agent;
        }

        ulong Known(ulong id)
        {
            Find(id);
            return id;
        }

        static NavVec3 InWorld(Vector3 point)
        {
            if (!(Math.Abs(point.x) <= MaxPlanCoordinate && Math.Abs(point.y) <= MaxHeight && Math.Abs(point.z) <= MaxPlanCoordinate))
                throw new ArgumentException($"The point ({point.x}, {point.y}, {point.z}) is not within {MaxPlanCoordinate} m in plan and {MaxHeight} m in height");
            return point.ToNavsmith();
        }
    }
}
