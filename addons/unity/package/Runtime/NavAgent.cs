using System;
using System.Linq;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Navsmith
{
    /// <summary>An agent's settings, which start as the library's defaults. navcore/agent.h describes each.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public sealed class NavAgent
    {
        UIntPtr _size;
        NavVec3 _position;
        double _yaw;
        /// <summary>An index in NavAsset.agentTypes.</summary>
        public int type;
        public NavGraph graph;
        public double speed, acceleration, angularSpeed, stoppingDistance;
        public bool brakes;
        public int priority;
        /// <summary>A bit for each area that it keeps off, by NavAsset.FindArea().</summary>
        public uint avoided;
        public bool autoTraverse;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = Native.MaxAreas)]
        double[] _costs = new double[Native.MaxAreas];
        public bool queues, vanishes;
        public double climbSpeed, jumpSpeed, lineUpTime;
        public double idleSpeed, runSpeed, walkStrideSpeed, runStrideSpeed, blendTime;
        /// <summary>From NavAsset.FindRoute(), or 0.</summary>
        public ulong route;
        NavVec3 _destination;
        bool _hasDestination;
        public NavBehavior behavior;
        /// <summary>An agent's id, or 0.</summary>
        public ulong target;
        public double health, damage, sightRange, attackRange, chaseSpeed, repathTime, idleTime, reactTime, attackTime, hitTime;
        public bool needsSight, walksForward;
        public double viewAngle;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = Native.MaxAgentKeys)]
        ulong[] _keys = new ulong[Native.MaxAgentKeys];

        static UIntPtr Size => (UIntPtr)Marshal.SizeOf<NavAgent>();

        public NavAgent()
        {
            Native.nav_agent_init(this, Size);
        }

        internal NavAgent(IntPtr agent)
        {
            Marshal.PtrToStructure(agent, this);
            _size = Size; // A later library's may be larger.
        }

        public Vector3 position { get => _position.ToUnity(); set => _position = value.ToNavsmith(); }
        public double yaw { get => Handedness.Yaw(_yaw); set => _yaw = Handedness.Yaw(value); }

        /// <summary>Its own cost for each area, or 0 for the asset's.</summary>
        public double[] costs => _costs;

        public Vector3? destination
        {
            get => _hasDestination ? _destination.ToUnity() : (Vector3?)null;
            set
            {
                _hasDestination = value.HasValue;
                _destination = value.GetValueOrDefault().ToNavsmith();
            }
        }

        /// <summary>Replaces the keys that it starts with.</summary>
        public void SetKeys(params string[] keys)
        {
            if (keys.Length > Native.MaxAgentKeys)
                throw new ArgumentException($"An agent starts with at most {Native.MaxAgentKeys} keys, not {keys.Length}");
            _keys = keys.Select(Native.NameId).Concat(new ulong[Native.MaxAgentKeys - keys.Length]).ToArray();
        }

        internal NavAgent Copy()
        {
            var copy = (NavAgent)MemberwiseClone();
            copy._costs = (double[])_costs.Clone();
            return copy;
        }
    }
}
