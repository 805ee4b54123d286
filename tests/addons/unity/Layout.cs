// Prints what the binding takes libnavcore's structs, enums, constants and functions to be.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Layout
{
    const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    static string Kind(Type type)
    {
        if (type.IsPointer || type.IsByRef || type.IsClass || type == typeof(IntPtr))
            return "pointer";
        return type.IsEnum ? "Int32" : type.Name;
    }

    static void PrintField(Type owner, FieldInfo field)
    {
        Type type = field.FieldType.IsArray ? field.FieldType.GetElementType() : field.FieldType;
        int count = field.FieldType.IsArray ? field.GetCustomAttribute<MarshalAsAttribute>().SizeConst : 1;
        int size = type.IsEnum ? 4 : type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type);
        // A fixed array is a struct of its whole size, whose one field is its first element.
        if (type.IsDefined(typeof(UnsafeValueTypeAttribute)))
            type = type.GetFields(Fields).Single().FieldType;
        Console.WriteLine($"field {owner.Name} {field.Name} {Marshal.OffsetOf(owner, field.Name)} {size * count} {Kind(type)}");
    }

    static void Main()
    {
        Assembly binding = typeof(Navsmith.NavAsset).Assembly;
        foreach (Type type in binding.GetTypes().Where(type => type.Name.StartsWith("Nav")))
        {
            if (type.IsEnum)
                foreach (object value in Enum.GetValues(type))
                    Console.WriteLine($"value {type.Name} {value} {(int)value}");
            else if (type.IsLayoutSequential)
            {
                Console.WriteLine($"struct {type.Name} {Marshal.SizeOf(type)}");
                foreach (FieldInfo field in type.GetFields(Fields))
                    PrintField(type, field);
            }
        }
        Type native = binding.GetType("Navsmith.Native");
        foreach (FieldInfo constant in native.GetFields())
            Console.WriteLine($"constant {constant.Name} {constant.GetRawConstantValue()}");
        foreach (MethodInfo method in native.GetMethods().Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)))
        {
            Marshal.Prelink(method);
            Console.WriteLine($"function {method.Name} {Kind(method.ReturnType)} {string.Join(" ", method.GetParameters().Select(each => Kind(each.ParameterType)))}");
        }
    }
}
