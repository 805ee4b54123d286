#pragma warning disable 169, 649 // The library assigns the fields.
using UnityEngine;

namespace Navsmith
{
    /// <summary>A copy of a door at the end of a tick.</summary>
    public unsafe struct NavDoorStatus
    {
        ulong _id;
        public readonly NavDoorState state;
        /// <summary>0 to 1. Bodies pass only at 1.</summary>
        public readonly double openness;
        fixed double _leaf[12];

        /// <summary>Puts a cube of side 1 where the door is now.</summary>
        public Matrix4x4 leaf
        {
            get
            {
                fixed (double* rows = _leaf)
                    return Handedness.Transform(rows);
            }
        }
    }
}
