using UnityEngine;

namespace Navsmith
{
    // Navsmith is right-handed and Unity is left-handed. Unity's model importers negate X, so we do too.
    // That also reverses turns about Y and Z. Nothing else in the package changes a sign.
    static class Handedness
    {
        public static Vector3 ToUnity(double x, double y, double z) => new Vector3((float)-x, (float)y, (float)z);
        public static Vector3 ToUnity(this NavVec3 point) => ToUnity(point.x, point.y, point.z);
        public static NavVec3 ToNavsmith(this Vector3 point) => new NavVec3 { x = -point.x, y = point.y, z = point.z };

        // In either direction.
        public static double Yaw(double degrees) => -degrees;

        // Both turn about Z, then X, then Y.
        public static Quaternion Rotation(double x, double y, double z) => Quaternion.Euler((float)x, (float)Yaw(y), (float)-z);

        // Mirrored on both sides, so that its scale stays positive.
        public static unsafe Matrix4x4 Transform(double* rows)
        {
            Matrix4x4 matrix = Matrix4x4.identity;
            for (int row = 0; row < 3; row++)
                for (int column = 0; column < 4; column++)
                    matrix[row, column] = (float)rows[4 * row + column] * ((row == 0) == (column == 0) ? 1 : -1);
            return matrix;
        }

        // Mirrored triangles face down until their corners are reversed.
        public static int[] Triangles(int[] corners)
        {
            var reversed = (int[])corners.Clone();
            System.Array.Reverse(reversed);
            return reversed;
        }
    }
}
