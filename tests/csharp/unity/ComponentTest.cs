// Plays the component through the stand-in for Unity, beside an engine of its own.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using Crosstown;
using UnityEngine;
using static Checks;

internal static class ComponentTest
{
    private const int BlockFrames = 400;

    private sealed class Scene : IDisposable
    {
        public readonly CrosstownMusic Music = new CrosstownMusic { scenario = "rio" };
        public readonly AudioSource Source;

        public Scene(int sampleRate = 48000, int channels = 2)
        {
            AudioSettings.ChangeDevice(sampleRate, channels);
            Source = Music.GetComponent<AudioSource>();
            Music.Send("OnEnable");
        }

        public void Dispose() => Music.Send("OnDisable");

        // The test runs faster than a device.
        public void WaitForComposer()
        {
            while (Music.Engine != null && LeadSeconds(Music.Engine.GetStatus()) < 0.05) Thread.Sleep(1);
        }

        public float[] Hear(int frames)
        {
            var heard = new List<float>();
            for (int done = 0; done < frames; done += BlockFrames)
            {
                WaitForComposer();
                heard.AddRange(Source.Mix(Music, Math.Min(BlockFrames, frames - done)));
                Music.Send("Update");
            }
            return heard.ToArray();
        }

        private double LeadSeconds(Status status) => status.Now - (double)status.FramesRendered / Music.SampleRate;
    }

    private static readonly float[] Expected = Render(3 * 48000);

    private static float[] Render(int frames)
    {
        var samples = new float[2 * frames];
        using (var engine = new Engine("rio", new Options { Simulate = true }))
        {
            engine.Start();
            engine.RenderOffline(samples);
        }
        return samples;
    }

    private static IEnumerable<float> Part(int from, int frames) => Expected.Skip(2 * from).Take(2 * frames);

    private static IEnumerable<float> Channel(IEnumerable<float> samples, int channel, int channels) =>
        samples.Where((sample, at) => at % channels == channel);

    private static double Decibels(IEnumerable<float> samples) =>
        10 * Math.Log10(samples.Average(sample => (double)sample * sample));

    private static void VolumeAndMute(bool appliesVolumeLast)
    {
        string order = appliesVolumeLast ? ", applied after the filter" : ", applied before the filter";
        using (var scene = new Scene())
        {
            scene.Source.AppliesVolumeLast = appliesVolumeLast;
            Check(scene.Hear(24000).SequenceEqual(Part(0, 24000)), "full volume" + order);
            scene.Source.volume = 0.25f;
            Check(scene.Hear(8000).SequenceEqual(Part(24000, 8000).Select(sample => sample / 4)), "a quarter" + order);
            scene.Source.volume = 1;
            scene.Source.mute = true;
            Check(scene.Hear(8000).All(sample => sample == 0), "mute" + order);
            scene.Source.mute = false;
            Check(scene.Hear(8000).SequenceEqual(Part(40000, 8000)), "the music goes on under mute" + order);
        }
    }

    private static void SpeakerModes()
    {
        float[] left = Channel(Part(0, 24000), 0, 2).ToArray(), right = Channel(Part(0, 24000), 1, 2).ToArray();
        using (var scene = new Scene(channels: 1))
            Check(scene.Hear(24000).SequenceEqual(left.Zip(right, (a, b) => (a + b) / 2)), "mono has both sides");
        foreach (int channels in new[] { 4, 5, 6, 8 })
        {
            using (var scene = new Scene(channels: channels))
            {
                float[] heard = scene.Hear(24000);
                Check(Channel(heard, 0, channels).SequenceEqual(left) && Channel(heard, 1, channels).SequenceEqual(right) &&
                      heard.Where((sample, at) => at % channels > 1).All(sample => sample == 0),
                      $"of {channels} channels, the front pair plays");
            }
        }
    }

    private static void LongBlocks()
    {
        using (var scene = new Scene())
        {
            scene.Hear(24000);
            scene.WaitForComposer();
            Check(scene.Source.Mix(scene.Music, 2100).SequenceEqual(Part(24000, 2100)), "a long block is whole");
        }
    }

    private static void DeviceChanges()
    {
        using (var scene = new Scene())
        {
            Engine engine = scene.Music.Engine;
            var beats = new List<double>();
            scene.Music.Heard += moment => beats.Add(moment.Beat);
            var frames = new List<long>();
            scene.Music.Heard += moment => frames.Add(moment.Frame);
            scene.Hear(24000);
            AudioSettings.ChangeDevice(48000, 2);
            Check(scene.Hear(24000).SequenceEqual(Part(24000, 24000)), "on another device, the music goes on");
            AudioSettings.ChangeDevice(96000, 2);
            float[] everySecondFrame = scene.Hear(96000).Where((sample, at) => at % 4 < 2).ToArray();
            Check(Decibels(everySecondFrame.Zip(Part(48000, 48000), (a, b) => a - b)) < Decibels(Part(48000, 48000)) - 50,
                  "at another rate, it keeps its place and its pitch");
            AudioSettings.ChangeDevice(48000, 2);
            Check(scene.Hear(48000).SequenceEqual(Part(96000, 48000)), "back at its own rate, it is exact again");
            Check(scene.Music.Engine == engine && beats.Count > 3 &&
                  beats.SequenceEqual(Enumerable.Range(0, beats.Count).Select(beat => (double)beat)),
                  "the engine is the same, and tells of each beat once");
            Check(frames.Select((frame, beat) => Math.Abs(frame - beat * frames[1])).Max() < 10 &&
                  scene.Music.SampleRate == 48000 && Math.Abs(engine.GetStatus().FramesRendered - 144000) < 48,
                  "frames are counted at the first rate throughout");
        }
        using (var scene = new Scene(16000, 1))
        {
            scene.Hear(8000);
            AudioSettings.ChangeDevice(48000, 2);
            Check(scene.Hear(8000).SequenceEqual(Part(24000, 8000)), "after a headset, the music has its full band");
        }
    }

    private static void Endings()
    {
        var scene = new Scene();
        scene.Source.bypassEffects = true;
        Check(scene.Hear(800).All(sample => Math.Abs(sample) < 0.001), "with effects bypassed, it is under -60 dB");
        scene.Dispose();
        AudioSettings.ChangeDevice(44100, 2);
        Check(!scene.Source.isPlaying && scene.Music.Engine == null, "once disabled, it ignores the device");
        Check(AudioClip.All.All(clip => clip.IsDestroyed), "no clip is left behind");

        var misspelt = new CrosstownMusic { watch = new[] { "baet" } };
        string error = "";
        try { misspelt.Send("OnEnable"); }
        catch (TargetInvocationException fault) { error = fault.InnerException.Message; }
        misspelt.Send("OnDisable");
        Check(error.Contains("baet") && misspelt.Engine == null, "a name that cannot be watched is an error");
    }

    private static byte[] WavOfTone(double hertz, int rate)
    {
        var bytes = new MemoryStream();
        var file = new BinaryWriter(bytes);
        file.Write("RIFF".ToCharArray());
        file.Write(36 + 4 * rate);
        file.Write("WAVEfmt ".ToCharArray());
        const int monoFloat = 1 << 16 | 3, wordsOf32Bits = 32 << 16 | 4;
        foreach (int word in new[] { 16, monoFloat, rate, 4 * rate, wordsOf32Bits }) file.Write(word);
        file.Write("data".ToCharArray());
        file.Write(4 * rate);
        for (int frame = 0; frame < rate; frame++) file.Write((float)Math.Sin(2 * Math.PI * hertz * frame / rate) / 10);
        return bytes.ToArray();
    }

    /// <summary>The left side of a tenth of a second, from well after the start.</summary>
    private static float[] PlayTone(double hertz, int inputRate, int outputRate)
    {
        var options = new Options
        {
            SampleRate = inputRate, Read = path => path == "tone.wav" ? WavOfTone(hertz, inputRate) : null,
            Bytes = System.Text.Encoding.UTF8.GetBytes("{city: false, layers: {tone: {clip: tone.wav}}}"),
        };
        using (var engine = new Engine("tone.yaml", options))
        {
            engine.Start();
            engine.SetSampleRate(outputRate, keepsClock: true);
            var samples = new float[outputRate];
            engine.RenderOffline(samples);
            return Channel(samples, 0, 2).Skip(outputRate * 4 / 10).ToArray();
        }
    }

    /// <summary>How far a tone at the output is from what it should be, which is silence if it is too high.</summary>
    private static double ToneError(double hertz, int inputRate, int outputRate)
    {
        float[] plain = PlayTone(hertz, inputRate, inputRate);
        double turn = 2 * Math.PI * hertz;
        double sine = 2 * plain.Select((sample, at) => sample * Math.Sin(turn * at / inputRate)).Average();
        double cosine = 2 * plain.Select((sample, at) => sample * Math.Cos(turn * at / inputRate)).Average();
        Func<int, double> wanted = at => 2 * hertz > outputRate ? 0 :
            sine * Math.Sin(turn * at / outputRate) + cosine * Math.Cos(turn * at / outputRate);
        float[] heard = PlayTone(hertz, inputRate, outputRate);
        return Decibels(heard.Select((sample, at) => (float)(sample - wanted(at)))) - Decibels(plain);
    }

    private static void Resampling()
    {
        foreach (var rates in new[] { new[] { 48000, 44100 }, new[] { 44100, 192000 }, new[] { 96000, 8000 } })
        {
            foreach (double share in new[] { 0.01, 0.41 })
                Check(ToneError(10 * Math.Floor(share * rates.Min() / 10), rates[0], rates[1]) < -65,
                      $"from {rates[0]} to {rates[1]} Hz, a tone at {share} of the lower rate is kept");
        }
        Check(ToneError(22100, 48000, 44100) < -65 && ToneError(9000, 48000, 16000) < -65, "no tone folds back");
    }

    private static int Main()
    {
        Check(Decibels(Part(0, 24000)) > -60, "the scenario sounds from its start");
        VolumeAndMute(false);
        VolumeAndMute(true);
        LongBlocks();
        SpeakerModes();
        DeviceChanges();
        Endings();
        Resampling();
        return ExitStatus;
    }
}
