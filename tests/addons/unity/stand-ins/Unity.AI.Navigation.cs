// The AI Navigation package's two components, in either of its major versions.
using UnityEngine;
using UnityEngine.AI;

namespace Unity.AI.Navigation
{
    public class NavMeshSurface : MonoBehaviour
    {
        public int agentTypeID;
        public NavMeshData navMeshData;
        public bool isAdded;
        public void AddData() { isAdded = true; }
        public void RemoveData() { isAdded = false; }
    }

    public class NavMeshLink : MonoBehaviour
    {
        public int agentTypeID, area;
        public Vector3 startPoint, endPoint;
        public bool bidirectional;
#if PACKAGE_1
        public int costModifier { get; set; }
#else
        public float costModifier { get; set; }
#endif
        public Vector3 addedAt;
        public void UpdateLink() { addedAt = transform.position; }
    }
}
