// What a game asks of the music, and changes, as it runs. scripts/check-csharp makes the files that this names.
using System;
using System.Collections.Concurrent;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using Crosstown;
using static Checks;

internal static class LiveGameTest
{
    private static Engine Started(string scenario, Options options = null)
    {
        var engine = new Engine(scenario, options);
        engine.Start();
        return engine;
    }

    private static float[] Play(Engine engine, int frames)
    {
        var samples = new float[2 * frames];
        engine.RenderOffline(samples);
        return samples;
    }

    private static string OutputOf(string arguments)
    {
        var command = new ProcessStartInfo("crosstown", arguments)
        {
            UseShellExecute = false, RedirectStandardOutput = true,
        };
        using (Process program = Process.Start(command)) return program.StandardOutput.ReadToEnd();
    }

    private static void Questions()
    {
        using (Engine engine = Started("quest"))
        {
            ScoreInfo score = engine.GetScore();
            ScoreParameter danger = score.Parameters.Single(parameter => !parameter.IsBuiltIn);
            Check(danger.Name == "danger" && danger.Low == 0 && danger.High == 1 && danger.Start == 0,
                  "the parameters");
            Check(score.Signals.Contains("treasure") && score.Sections.Contains("chase") &&
                  score.Layers.Contains("harp") && score.Buses.Contains("band"), "the other names");
            Check(engine.TakeMeters().Count == 0, "the meters start when they are first taken");
            float peak = Play(engine, 4 * 48000).Max(sample => Math.Abs(sample));
            MusicPosition now = engine.GetPosition();
            Check(now.Seconds == 4 && Math.Abs(now.Beats - 5.6) < 1e-3 && now.Bar == 2 &&
                  Math.Abs(now.Beat - 2.6) < 1e-3, "the place in the bar");
            Check(Math.Abs(now.Tempo - 84) < 1e-3 && now.Numerator == 4 && now.Denominator == 4, "the tempo and metre");
            Check(now.Chord == "Bm7" && now.Key == "D major" && now.Scale == "B Aeolian", "the harmony");
            Check(now.Section == "explore" && now.Scenario == "quest", "the section and the scenario");
            var meters = engine.TakeMeters().ToDictionary(meter => meter.Name);
            Check(Math.Abs(meters["mix"].Peak - peak) < 0.01 && meters["band"].Reduction > 0.5, "the meters");
            engine.SetParameter("danger", 1);
            Play(engine, 48000);
            double value = engine.GetParameter("danger");
            Check(value > 0 && value < 1 && engine.GetScore().Parameters.Single(row => !row.IsBuiltIn).Value == value,
                  "a parameter is told part of the way through its glide");
            Check(ErrorOf(() => engine.GetParameter("dagner")).Contains("danger"), "a misspelt parameter");
        }
    }

    private static void LifeCycle()
    {
        var threads = new ConcurrentDictionary<string, Thread>();
        var options = new Options { OnThreadStart = name => threads[name] = Thread.CurrentThread };
        using (Engine engine = Started("quest", options))
        {
            float[] opening = Play(engine, 48000);
            Check(threads["music composer"] != Thread.CurrentThread, "the composer's thread tells of its start");
            engine.Restart();
            Check(opening.Max() > 0.01 && Play(engine, 48000).SequenceEqual(opening),
                  "a restart plays the opening again");
            engine.SetSampleRate(24000);
            Play(engine, 24000);
            Check(Math.Abs(engine.GetPosition().Seconds - 2) < 0.01 &&
                  Math.Abs(engine.GetStatus().FramesRendered - 48000) < 240, "the sample rate changes");
            Check(ErrorOf(() => engine.SetSampleRate(0)).Contains("8000"), "a rate that no device has");
            Check(ErrorOf(() => engine.Render(new float[4], 3)).StartsWith("Argument"),
                  "more frames than the block has");
            long held = engine.GetStatus().BytesHeld;
            engine.Prepare("edited.yaml");
            long prepared = engine.GetStatus().BytesHeld;
            engine.Unload("edited.yaml");
            Check(prepared > held && engine.GetStatus().BytesHeld < prepared,
                  "a scenario is held until it is unloaded");
        }
    }

    private static void StreamedLog()
    {
        using (Engine engine = Started("quest", new Options { StreamLog = true }))
        {
            engine.Signal("treasure");
            Play(engine, 48000);
            Check(engine.TakeLog().Contains("treasure") && !engine.TakeLog().Contains("treasure"),
                  "a line is taken once");
        }
    }

    private static void EditFromPack()
    {
        using (Engine engine = Started("own.yaml"))
        {
            Check(engine.EditBytes(File.ReadAllBytes("edited.crosstown")), "a pack is taken as an edit");
            Play(engine, 5 * 48000);
            Check(engine.GetScore().Layers.Contains("added"), "and it brings its layer");
        }
    }

    private static void EditFromComposer()
    {
        Engine engine = Started("own.yaml");
        using (var update = new LiveUpdate(engine, port: 0))
        {
            var command = new ProcessStartInfo("crosstown", $"play edited.yaml --connect 127.0.0.1:{update.Port}")
            {
                UseShellExecute = false, RedirectStandardInput = true, RedirectStandardOutput = true,
            };
            using (Process composer = Process.Start(command))
            {
                var waited = Stopwatch.StartNew();
                while (!engine.GetScore().Layers.Contains("added") && waited.Elapsed.TotalSeconds < 60)
                {
                    update.Poll();
                    Play(engine, 2400);
                    Thread.Sleep(5);
                }
                composer.Kill();
            }
            Check(engine.GetScore().Layers.Contains("added"), "a live update brings the composer's edit");
            Check(ErrorOf(() => new LiveUpdate(engine, port: -1)).Contains("port"), "a port that cannot be");
            Check(ErrorOf(() => new LiveUpdate(engine, 0, "127.0.0.1", mostBytes: 0)).Contains("most_bytes"),
                  "no room");
            engine.Dispose();
            Check(ErrorOf(update.Poll) == "", "the engine may be disposed of first");
        }
        Check(ErrorOf(() => engine.GetStatus()).StartsWith("ObjectDisposed"), "and it is freed with the live update");
    }

    private static int Main()
    {
        Check(OutputOf("--version").Split().Contains(Engine.Version), "the version is the program's");
        Questions();
        LifeCycle();
        StreamedLog();
        EditFromPack();
        EditFromComposer();
        return ExitStatus;
    }
}
