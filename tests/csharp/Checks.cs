using System;

internal static class Checks
{
    public static int ExitStatus { get; private set; }

    public static void Check(bool holds, string what)
    {
        Console.WriteLine((holds ? "ok    " : "FAIL  ") + what);
        if (!holds) ExitStatus = 1;
    }

    public static string ErrorOf(Action work)
    {
        try { work(); }
        catch (Exception fault) { return fault.GetType().Name + ": " + fault.Message; }
        return "";
    }
}
