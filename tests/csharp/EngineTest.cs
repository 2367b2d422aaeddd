// Run by scripts/check-csharp in a folder that holds a render of each built-in, and a pack.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;
using Crosstown;
using static Checks;

internal static class EngineTest
{
    private static bool PlaysAs(string render, string scenario, Options options)
    {
        string summary = File.ReadLines(render + ".timing.jsonl").Last();
        var samples = new float[2 * int.Parse(Regex.Match(summary, "\"frames\":(\\d+)").Groups[1].Value)];
        options.Simulate = true;
        options.Set.Add("duration=10");
        using (var engine = new Engine(scenario, options))
        {
            engine.Start();
            GC.Collect();
            engine.RenderOffline(samples);
        }
        var played = new byte[4 * samples.Length];
        Buffer.BlockCopy(samples, 0, played, 0, played.Length);
        byte[] file = File.ReadAllBytes(render + ".wav");
        return samples.Any(sample => sample != 0) && file.Skip(file.Length - played.Length).SequenceEqual(played);
    }

    private static void Conduct()
    {
        var engine = new Engine("quest", new Options { Record = true, Seed = ulong.MaxValue });
        engine.Watch("section");
        engine.Start();
        engine.SetParameter("danger", 1);
        engine.RenderOffline(new float[2 * 48000 * 4]);
        var sections = new List<string>();
        while (engine.Poll(out Moment moment)) sections.Add(moment.Label);
        Check(sections.Last() == "chase", "a parameter brings a section");
        Check(engine.Recording().Contains(ulong.MaxValue.ToString()), "the recording has the seed");
        using (var restored = new Engine("quest", new Options { Save = engine.Save() }))
            Check(restored.GetStatus().FramesRendered == 48000 * 4, "a save goes on");
        Check(ErrorOf(() => engine.Enter("château")).Contains("\"château\""), "an error keeps its accents");
        Check(ErrorOf(() => engine.Signal(null)).StartsWith("CrosstownException"), "a null is an error");

        string stopped = "";
        var audio = new Thread(() => stopped = ErrorOf(() => { while (true) engine.Render(new float[512]); }));
        audio.Start();
        Thread.Sleep(20);
        engine.Dispose();
        audio.Join();
        Check(stopped.StartsWith("ObjectDisposedException"), "it can be disposed of while it renders");
    }

    private static void CheckBuses()
    {
        using (var whole = new Engine("quest"))
        using (var apart = new Engine("quest", new Options { Buses = { "harp" } }))
        {
            float[] mix = new float[96000], rest = new float[96000], harp = new float[96000];
            whole.Start();
            apart.Start();
            whole.RenderOffline(mix);
            apart.RenderOffline(rest, new[] { harp });
            bool sums = mix.Select((sample, at) => Math.Abs(sample - rest[at] - harp[at])).Max() < 1e-5;
            Check(sums && harp.Max() > 0.001, "a layer has a block of its own");
            Check(ErrorOf(() => apart.Render(rest, new[] { new float[2] })).StartsWith("Argument"), "a short block");
        }
    }

    private static int Main()
    {
        CheckBuses();
        Check(Engine.BuiltIns().Contains("lisbon"), "the built-ins are listed");
        foreach (string name in Engine.BuiltIns()) Check(PlaysAs(name, name, new Options()), name);
        Check(PlaysAs("rio", "", new Options { Bytes = File.ReadAllBytes("own.crosstown") }), "a pack");
        Check(PlaysAs("rio", "a.yaml", new Options { Read = path => Encoding.UTF8.GetBytes("base: rio") }), "a reader");
        byte[] pack = File.ReadAllBytes("own.crosstown");
        var inParts = new Options
        {
            FileSize = path => path == "a.crosstown" ? pack.Length : -1,
            ReadPart = (path, from, bytes) => Array.Copy(pack, from, bytes, 0, bytes.Length),
        };
        Check(PlaysAs("rio", "a.crosstown", inParts), "a reader of parts");
        var warnings = new List<string>();
        var failing = new Options { Read = path => { throw new IOException("no disk"); }, Warn = warnings.Add };
        Check(ErrorOf(() => new Engine("a.yaml", failing)).Contains("a.yaml") && warnings.Contains("no disk"),
              "a reader that throws");
        Conduct();
        return ExitStatus;
    }
}
