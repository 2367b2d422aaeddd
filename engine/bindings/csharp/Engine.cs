// Crosstown's music for C#, with no unsafe code. Each call belongs to the thread that crosstown.h names for it.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using static Crosstown.Native;

namespace Crosstown
{
    public sealed class Engine : IDisposable
    {
        // Static, so that the collector never takes what the library still points to.
        private static readonly Reader ReadCallback = OnRead;
        private static readonly Sizer SizeCallback = OnSize;
        private static readonly PartReader PartCallback = OnReadPart;
        private static readonly Warner WarnCallback = OnWarning;

        private readonly EngineHandle handle;
        private readonly GCHandle[] busPins;
        private readonly IntPtr[] busBlocks;

        /// <summary>Loads a built-in scenario, a path, or the bytes in the options.</summary>
        public Engine(string scenario, Options options = null)
        {
            options = options ?? new Options();
            busPins = new GCHandle[options.Buses.Count];
            busBlocks = new IntPtr[options.Buses.Count];
            var context = GCHandle.Alloc(new Callbacks
            {
                Read = options.Read, FileSize = options.FileSize, ReadPart = options.ReadPart, Warn = options.Warn,
            });
            var pins = new List<GCHandle>();
            try
            {
                Native.Options own = ForLibrary(options, pins, GCHandle.ToIntPtr(context));
                Check(crosstown_create(Utf8(scenario), ref own, out handle));
                handle.Context = context;
            }
            catch
            {
                context.Free();
                throw;
            }
            finally
            {
                pins.ForEach(pin => pin.Free());
            }
        }

        public static IEnumerable<string> BuiltIns()
        {
            for (int index = 0; crosstown_built_in(index) != IntPtr.Zero; index++)
                yield return Text(crosstown_built_in(index));
        }

        public void Dispose() => handle.Dispose();
        public void Start() => Check(crosstown_start(handle));
        public void Compose() => Check(crosstown_compose(handle));

        /// <summary>For the audio thread: left and right in turn. It makes no garbage.</summary>
        public void Render(float[] samples) => Check(crosstown_render(handle, samples, samples.Length / 2));
        public void RenderOffline(float[] samples) =>
            Check(crosstown_render_offline(handle, samples, samples.Length / 2));

        /// <summary>With a block for each of the options' buses. The first gets what is in none of them.</summary>
        public void Render(float[] samples, float[][] buses) => RenderBuses(samples, buses, false);
        public void RenderOffline(float[] samples, float[][] buses) => RenderBuses(samples, buses, true);

        // These are false if the queue is full or the game has ended.
        public bool PostLine(string json) => Check(crosstown_post_line(handle, Utf8(json)));
        public bool SetParameter(string name, double value) =>
            Check(crosstown_set_parameter(handle, Utf8(name), value));
        public bool Signal(string name) => Check(crosstown_signal(handle, Utf8(name), IntPtr.Zero, 0));
        public bool Set(string key, string yaml) => Check(crosstown_set(handle, Utf8(key), Utf8(yaml)));
        public bool Enter(string section) => Check(crosstown_enter(handle, Utf8(section)));
        public bool ChangeScenario(string scenario) => Check(crosstown_change_scenario(handle, Utf8(scenario)));
        public bool Edit(string yaml) => Check(crosstown_edit(handle, Utf8(yaml)));
        public bool Pause() => Check(crosstown_pause(handle));

        public void Resume() => Check(crosstown_resume(handle));
        public void Prepare(string scenario) => Check(crosstown_prepare(handle, Utf8(scenario)));

        /// <summary>Its moments then wait for <see cref="Poll"/>.</summary>
        public uint Watch(string name)
        {
            Check(crosstown_watch(handle, Utf8(name), out uint subscription));
            return subscription;
        }

        public void Unwatch(uint subscription) => Check(crosstown_unsubscribe(handle, subscription));

        public bool Poll(out Moment moment)
        {
            var told = new Native.Moment { Size = Marshal.SizeOf<Native.Moment>() };
            bool isWaiting = Check(crosstown_poll(handle, ref told));
            moment = !isWaiting ? new Moment() : new Moment
            {
                Track = Text(told.Track), Label = Text(told.Label), Frame = told.Frame, Beat = told.Beat,
                Gain = told.Gain, Pan = told.Pan, Pitch = told.Pitch, Group = told.Group, Tones = told.Tones,
            };
            GC.KeepAlive(handle);
            return isWaiting;
        }

        public Status GetStatus()
        {
            var told = new Native.Status { Size = Marshal.SizeOf<Native.Status>() };
            Check(crosstown_get_status(handle, ref told));
            return new Status
            {
                Voices = told.Voices, FramesRendered = told.FramesRendered, RefusedEvents = told.RefusedEvents,
                LateEvents = told.LateEvents, LateBlocks = told.LateBlocks, DroppedVoices = told.DroppedVoices,
                MissedMoments = told.MissedMoments, Now = told.Now, HasFinished = told.HasFinished != 0,
                IsPaused = told.IsPaused != 0, Error = Text(told.Error), ClipGaps = told.ClipGaps,
            };
        }

        public string Recording()
        {
            Check(crosstown_recording(handle, out IntPtr bytes, out UIntPtr size));
            return Encoding.UTF8.GetString(Copy(bytes, (int)size));
        }

        public byte[] Save()
        {
            Check(crosstown_save(handle, out IntPtr bytes, out UIntPtr size));
            return Copy(bytes, (int)size);
        }

        private void RenderBuses(float[] samples, float[][] buses, bool waits)
        {
            bool fits = buses.Length == busPins.Length;
            foreach (float[] bus in buses) fits &= bus.Length == samples.Length;
            if (!fits) throw new ArgumentException("expected a block of the same length for each bus", nameof(buses));
            for (int bus = 0; bus < buses.Length; bus++)
            {
                busPins[bus] = GCHandle.Alloc(buses[bus], GCHandleType.Pinned);
                busBlocks[bus] = busPins[bus].AddrOfPinnedObject();
            }
            try
            {
                Check(waits ? crosstown_render_buses_offline(handle, samples, busBlocks, samples.Length / 2)
                            : crosstown_render_buses(handle, samples, busBlocks, samples.Length / 2));
            }
            finally
            {
                for (int bus = 0; bus < buses.Length; bus++) busPins[bus].Free();
            }
        }

        private static Native.Options ForLibrary(Options options, List<GCHandle> pins, IntPtr context)
        {
            Func<object, IntPtr> pinned = array =>
            {
                if (array == null) return IntPtr.Zero;
                pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
                return pins[pins.Count - 1].AddrOfPinnedObject();
            };
            return new Native.Options
            {
                Size = Marshal.SizeOf<Native.Options>(), SampleRate = options.SampleRate,
                Seed = options.Seed ?? 0, HasSeed = options.Seed.HasValue ? 1 : 0,
                LookaheadSeconds = options.LookaheadSeconds, QueueEvents = options.QueueEvents,
                HasThread = options.HasThread ? 1 : 0, Record = options.Record ? 1 : 0,
                Simulate = options.Simulate ? 1 : 0, SetCount = options.Set.Count,
                Set = pinned(options.Set.ConvertAll(text => pinned(Utf8(text))).ToArray()),
                Buses = pinned(options.Buses.ConvertAll(name => pinned(Utf8(name))).ToArray()),
                BusCount = (IntPtr)options.Buses.Count,
                Save = pinned(options.Save), SaveSize = (IntPtr)(options.Save?.Length ?? 0),
                Bytes = pinned(options.Bytes), BytesSize = (IntPtr)(options.Bytes?.Length ?? 0),
                Read = options.Read == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(ReadCallback),
                Warn = Marshal.GetFunctionPointerForDelegate(WarnCallback), Context = context,
                FileSize = options.FileSize == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(SizeCallback),
                ReadPart = options.ReadPart == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(PartCallback),
            };
        }

        // An exception must not unwind through the library.
        [MonoPInvokeCallback(typeof(Reader))]
        private static int OnRead(IntPtr context, IntPtr path, out IntPtr bytes, out UIntPtr size)
        {
            var callbacks = (Callbacks)GCHandle.FromIntPtr(context).Target;
            byte[] file = null;
            try { file = callbacks.Read(Text(path)); }
            catch (Exception fault) { callbacks.Tell(fault.Message); }
            bytes = callbacks.Lend(file ?? new byte[0]);
            size = (UIntPtr)(file?.Length ?? 0);
            return file == null ? 0 : 1;
        }

        [MonoPInvokeCallback(typeof(Sizer))]
        private static long OnSize(IntPtr context, IntPtr path)
        {
            var callbacks = (Callbacks)GCHandle.FromIntPtr(context).Target;
            try { return callbacks.FileSize(Text(path)); }
            catch (Exception fault) { callbacks.Tell(fault.Message); }
            return -1;
        }

        [MonoPInvokeCallback(typeof(PartReader))]
        private static int OnReadPart(IntPtr context, IntPtr path, long from, IntPtr bytes, UIntPtr count)
        {
            var callbacks = (Callbacks)GCHandle.FromIntPtr(context).Target;
            try
            {
                var part = new byte[(long)count];
                callbacks.ReadPart(Text(path), from, part);
                Marshal.Copy(part, 0, bytes, part.Length);
                return 1;
            }
            catch (Exception fault) { callbacks.Tell(fault.Message); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(Warner))]
        private static void OnWarning(IntPtr context, IntPtr message) =>
            ((Callbacks)GCHandle.FromIntPtr(context).Target).Tell(Text(message));

        private sealed class Callbacks
        {
            public Func<string, byte[]> Read;
            public Func<string, long> FileSize;
            public Action<string, long, byte[]> ReadPart;
            public Action<string> Warn;
            private GCHandle lent;

            ~Callbacks()
            {
                if (lent.IsAllocated) lent.Free();
            }

            /// <summary>The address holds until the next call.</summary>
            public IntPtr Lend(byte[] bytes)
            {
                if (lent.IsAllocated) lent.Free();
                lent = GCHandle.Alloc(bytes, GCHandleType.Pinned);
                return lent.AddrOfPinnedObject();
            }

            public void Tell(string message)
            {
                try { Warn?.Invoke(message); }
                catch (Exception fault) { Console.Error.WriteLine(fault); }
            }
        }
    }
}
