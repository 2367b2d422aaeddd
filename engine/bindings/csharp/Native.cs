// crosstown.h, as C# sees it. Text crosses as UTF-8 bytes, which every runtime marshals alike.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Crosstown
{
    /// <summary>Keeps the engine alive through each call, even if another thread disposes of it meanwhile.</summary>
    internal sealed class EngineHandle : SafeHandle
    {
        /// <summary>What the engine's callbacks are given. It is freed once none can come.</summary>
        internal GCHandle Context;

        internal EngineHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.crosstown_destroy(handle);
            if (Context.IsAllocated) Context.Free();
            return true;
        }
    }

    /// <summary>Unity's ahead-of-time compiler looks for an attribute of this name on a callback.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        internal MonoPInvokeCallbackAttribute(Type type) { }
    }

    internal static class Native
    {
        internal const string Library = "crosstown";

        internal enum ScoreList { Parameters, Signals, Sections, Layers, Buses }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate int Reader(IntPtr context, IntPtr path, out IntPtr bytes, out UIntPtr size);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate long Sizer(IntPtr context, IntPtr path);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate int PartReader(IntPtr context, IntPtr path, long from, IntPtr bytes, UIntPtr count);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate void Warner(IntPtr context, IntPtr message);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate void ThreadStarter(IntPtr context, IntPtr name);

        [StructLayout(LayoutKind.Sequential)]
        internal struct Options
        {
            public int Size, SampleRate;
            public ulong Seed;
            public double LookaheadSeconds;
            public int HasSeed, QueueEvents, HasThread, Record, Simulate, SetCount;
            public IntPtr Set, Save, SaveSize, Bytes, BytesSize, Read, Warn, Context, FileSize, ReadPart;
            public IntPtr Buses, BusCount, OnThreadStart;
            public int StreamLog, Reserved;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Moment
        {
            public int Size, Offset;
            public long Frame;
            public double Beat, Gain, Pan, Payload;
            public int Pitch, Group, Tones, Reserved;
            public IntPtr Track, Label;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Status
        {
            public int Size, Voices;
            public long FramesRendered, RefusedEvents, LateEvents, LateBlocks, DroppedVoices, MissedMoments;
            public double Now;
            public int HasFinished, IsPaused;
            public IntPtr Error;
            public long ClipGaps, BytesHeld;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Item
        {
            public int Size, IsBuiltIn;
            public double Low, High, Start, Value;
            public IntPtr Name;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Position
        {
            public int Size, Tones;
            public double Seconds, Beats;
            public long Bar;
            public double Beat, Tempo;
            public int Numerator, Denominator;
            public IntPtr Chord, Key, Scale, Section, Scenario;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Meter
        {
            public int Size, Reserved;
            public double Peak, Reduction;
            public IntPtr Name;
        }

        internal static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        internal static byte[] Copy(IntPtr start, int size)
        {
            var bytes = new byte[size];
            Marshal.Copy(start, bytes, 0, size);
            return bytes;
        }

        internal static string Text(IntPtr start)
        {
            int size = 0;
            while (Marshal.ReadByte(start, size) != 0) size++;
            return Encoding.UTF8.GetString(Copy(start, size));
        }

        /// <summary>Throws for an error, and otherwise says whether the call was carried out.</summary>
        internal static bool Check(int result)
        {
            if (result < 0) throw new CrosstownException(result, Text(crosstown_last_error()));
            return result == 0;
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr crosstown_last_error();
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr crosstown_version();
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr crosstown_built_in(int index);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_create(byte[] scenario, ref Options options, out EngineHandle engine);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void crosstown_destroy(IntPtr engine);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_start(EngineHandle engine);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_restart(EngineHandle engine);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_set_sample_rate(EngineHandle engine, int hertz);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_render_buses(EngineHandle engine, [Out] float[] samples, IntPtr[] buses,
                                                          int frames);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_render_buses_offline(EngineHandle engine, [Out] float[] samples,
                                                                  IntPtr[] buses, int frames);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_compose(EngineHandle engine);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_pause(EngineHandle engine);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_resume(EngineHandle engine);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_render(EngineHandle engine, [Out] float[] samples, int frames);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_render_offline(EngineHandle engine, [Out] float[] samples, int frames);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_post_line(EngineHandle engine, byte[] text);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_enter(EngineHandle engine, byte[] text);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_change_scenario(EngineHandle engine, byte[] text);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_edit(EngineHandle engine, byte[] text);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_edit_bytes(EngineHandle engine, byte[] bytes, UIntPtr size);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_prepare(EngineHandle engine, byte[] text);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_unload(EngineHandle engine, byte[] text);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_set_parameter(EngineHandle engine, byte[] name, double value);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_signal(EngineHandle engine, byte[] name, IntPtr fields, int count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_set(EngineHandle engine, byte[] key, byte[] value);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_watch(EngineHandle engine, byte[] name, out uint subscription);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_unsubscribe(EngineHandle engine, uint subscription);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_poll(EngineHandle engine, ref Moment moment);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_get_status(EngineHandle engine, ref Status status);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_get_position(EngineHandle engine, ref Position position);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_get_parameter(EngineHandle engine, byte[] name, out double value);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_get_item(EngineHandle engine, ScoreList list, int index, ref Item item);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_take_meter(EngineHandle engine, int index, ref Meter meter);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_take_log(EngineHandle engine, out IntPtr bytes, out UIntPtr size);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_recording(EngineHandle engine, out IntPtr bytes, out UIntPtr size);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int crosstown_save(EngineHandle engine, out IntPtr bytes, out UIntPtr size);
    }
}
