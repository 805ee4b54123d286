// libnavcore's enums, under their names in its headers, which say what each value means.
using System;

namespace Navsmith
{
    public enum NavStatus { Ok, Invalid, NoMemory, Cancelled, Limit, Damaged, Version }
    public enum NavPathStatus { Invalid, Partial, Complete }
    public enum NavDoorState { Closed, Open, Locked }
    public enum NavLinkKind { Manual, Drop, Jump, Vault, Lift }
    public enum NavMotion { Jump, Climb, Walk, Teleport, Vault, Ride }
    public enum NavGraph { Mesh, Grid, Lane }
    public enum NavBehavior { None, Guard, Chaser }
    public enum NavBehaviorState { None, Idle, Patrol, React, Chase, Attack, Hit, Death }
    public enum NavLocomotion { Idle, Walk, Run, Jump, ClimbUp, ClimbDown, Wait, Vault, Crouch, Ride }
    public enum NavItemKind { Object, Volume, Link, Route, Obstacle, Bounds, Anchor, Agent, Spawn, Check, Door, Key, Lift, Any = 255 }
    enum NavPropertyType { Text, Number, Flag }

    [Flags]
    public enum NavAgentFlags
    {
        HasGoal = 1 << 0,
        Arrived = 1 << 1,
        Stopped = 1 << 2,
        OffMesh = 1 << 3,
        Unreachable = 1 << 4,
        AtLink = 1 << 5,
        Jammed = 1 << 6,
        Dead = 1 << 7,
        Blocked = 1 << 8,
    }
}
