#pragma warning disable 169, 649 // The library assigns the fields.
using UnityEngine;

namespace Navsmith
{
    /// <summary>A copy of an agent at the end of a tick. navcore/agent.h describes each value.</summary>
    public unsafe struct NavAgentState
    {
        public readonly ulong id, spawn;
        NavVec3 _position, _velocity;
        double _yaw;
        public readonly double radius, height;
        public readonly NavAgentFlags flags;
        public readonly NavPathStatus pathStatus;
        NavVec3 _goal;
        public readonly double remainingDistance, travelled, health;
        NavLink _link;
        NavVec3 _linkFrom, _linkTo;
        public readonly NavLocomotion locomotion;
        public readonly NavBehaviorState state;
        fixed double _weights[Native.Locomotions];
        public readonly double stride, swing, flinch;
        NavVec3 _blockedAt;
        public readonly ulong waypointsVisited;
        public readonly double standingHeight, crouch;

        public Vector3 position => _position.ToUnity();
        public Vector3 velocity => _velocity.ToUnity();
        public double yaw => Handedness.Yaw(_yaw);
        public Quaternion rotation => Handedness.Rotation(0, _yaw, 0);
        public Vector3 goal => _goal.ToUnity();
        public NavMotion linkMotion => _link.motion;
        public Vector3 linkFrom => _linkFrom.ToUnity();
        public Vector3 linkTo => _linkTo.ToUnity();
        public Vector3 blockedAt => _blockedAt.ToUnity();

        /// <summary>Its share of the animation's blend. Vault, Crouch and Ride count as others, and have none.</summary>
        public double GetWeight(NavLocomotion locomotion)
        {
            fixed (double* weights = _weights)
                return (uint)locomotion < Native.Locomotions ? weights[(int)locomotion] : 0;
        }
    }
}
