// What the engine takes and gives. crosstown.h describes each member.
using System;
using System.Collections.Generic;

namespace Crosstown
{
    public sealed class CrosstownException : Exception
    {
        /// <summary>One of the results of crosstown.h.</summary>
        public int Code { get; }

        internal CrosstownException(int code, string message) : base(message) { Code = code; }
    }

    public sealed class Options
    {
        public int SampleRate = 48000;
        public ulong? Seed;
        public double LookaheadSeconds = 0.1;
        public int QueueEvents = 16384;
        public bool HasThread = true;
        /// <summary>Keeps all that the engine is told, for Recording. Save does not need it.</summary>
        public bool Record;
        /// <summary>Keeps the lines of the recording until TakeLog takes them.</summary>
        public bool StreamLog;
        public bool Simulate;
        public List<string> Set = new List<string>();
        /// <summary>The buses or layers that can be rendered into blocks of their own.</summary>
        public List<string> Buses = new List<string>();
        public byte[] Save;
        /// <summary>The scenario's YAML, or a file from <c>crosstown pack</c>.</summary>
        public byte[] Bytes;
        /// <summary>Gives a file, or null if there is none. It may be called on the engine's thread.</summary>
        public Func<string, byte[]> Read;
        /// <summary>With ReadPart, in place of Read: a file's size, or -1 if there is none.</summary>
        public Func<string, long> FileSize;
        /// <summary>Fills the array from that byte of the file, so that a clip need not be in memory.</summary>
        public Action<string, long, byte[]> ReadPart;
        /// <summary>It may be called on the engine's thread.</summary>
        public Action<string> Warn;
        /// <summary>Each of the engine's threads calls it first, with its name.</summary>
        public Action<string> OnThreadStart;
    }

    public struct Moment
    {
        public string Track, Label;
        public long Frame;
        public double Beat, Gain, Pan;
        public int Pitch, Group, Tones;
    }

    public struct Status
    {
        public int Voices;
        public long FramesRendered, RefusedEvents, LateEvents, LateBlocks, DroppedVoices, MissedMoments, ClipGaps;
        public long BytesHeld;
        public double Now;
        public bool HasFinished, IsPaused;
        public string Error;
    }

    public struct ScoreParameter
    {
        public string Name;
        public double Low, High, Start, Value;
        public bool IsBuiltIn;
    }

    public struct ScoreInfo
    {
        public List<ScoreParameter> Parameters;
        public List<string> Signals, Sections, Layers, Buses;
    }

    public struct MusicPosition
    {
        public double Seconds, Beats, Beat, Tempo;
        public long Bar;
        public int Numerator, Denominator, Tones;
        public string Chord, Key, Scale, Section, Scenario;
    }

    public struct StripMeter
    {
        public string Name;
        public double Peak, Reduction;
    }
}
