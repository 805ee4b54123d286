[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Navsmith.Editor")]
