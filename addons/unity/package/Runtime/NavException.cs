using System;

namespace Navsmith
{
    /// <summary>A call that libnavcore refused. The message is the library's own.</summary>
    public sealed class NavException : Exception
    {
        public NavStatus status { get; }

        internal NavException(NavStatus status, string message) : base(message)
        {
            this.status = status;
        }
    }
}
