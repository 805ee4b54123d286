using System;
using System.Runtime.InteropServices;

namespace Navsmith
{
    // Keeps its object alive through a call, throws if it has been disposed, and frees it if nobody did.
    abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
        protected abstract void Destroy();

        protected override bool ReleaseHandle()
        {
            Destroy();
            return true;
        }

        // Keeps it alive for longer, while a pointer that a call returned is in use.
        public Loan Borrow()
        {
            bool isAdded = false;
            DangerousAddRef(ref isAdded);
            return new Loan { owner = this };
        }

        public struct Loan : IDisposable
        {
            public Handle owner;
            public void Dispose() => owner.DangerousRelease();
        }
    }

    sealed class AssetHandle : Handle { protected override void Destroy() => Native.nav_asset_destroy(handle); }
    sealed class MeshHandle : Handle { protected override void Destroy() => Native.nav_mesh_unref(handle); }
    sealed class CarverHandle : Handle { protected override void Destroy() => Native.nav_carver_destroy(handle); }
    sealed class QueryHandle : Handle { protected override void Destroy() => Native.nav_query_destroy(handle); }
    sealed class PathHandle : Handle { protected override void Destroy() => Native.nav_path_destroy(handle); }
    sealed class SimHandle : Handle { protected override void Destroy() => Native.nav_sim_destroy(handle); }
}
