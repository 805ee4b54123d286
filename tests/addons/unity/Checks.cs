using System;
using System.Runtime.CompilerServices;
using UnityEngine;

static class Checks
{
    public static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds)
            throw new Exception($"the check on line {line} failed");
    }

    public static void Throws<T>(string cause, Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error) when (error.Message.Contains(cause))
        {
            return;
        }
        Check(false, line);
    }

    public static bool Near(Vector3 found, float x, float y, float z) => (found - new Vector3(x, y, z)).magnitude < 0.01;
}
