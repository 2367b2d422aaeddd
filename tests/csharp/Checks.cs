using System;

internal static class Checks
{
    public static int ExitStatus { get; private set; }

    public static void Check(bool holds, string what)
    {
        Console.WriteLine((holds ? "ok    " : "FAIL  ") + what);
        if (!holds) ExitStatus = 1;
    }
}
