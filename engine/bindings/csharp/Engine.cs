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
        private static readonly ThreadStarter ThreadCallback = OnThreadStart;

        private readonly EngineHandle handle;
        private readonly GCHandle[] busPins;
        private readonly IntPtr[] busBlocks;
        // The library counts frames at the device's rate, and this class tells them at the clock's.
        private volatile int deviceRate, clockRate;

        /// <summary>Loads a built-in scenario, a path, or the bytes in the options.</summary>
        public Engine(string scenario, Options options = null)
        {
            options = options ?? new Options();
            deviceRate = clockRate = options.SampleRate;
            busPins = new GCHandle[options.Buses.Count];
            busBlocks = new IntPtr[options.Buses.Count];
            var context = GCHandle.Alloc(new Callbacks
            {
                Read = options.Read, FileSize = options.FileSize, ReadPart = options.ReadPart, Warn = options.Warn,
                OnThreadStart = options.OnThreadStart,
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

        /// <summary>The release of the library, such as "0.3.0".</summary>
        public static string Version => Text(crosstown_version());

        internal EngineHandle Handle => handle;

        public static IEnumerable<string> BuiltIns()
        {
            for (int index = 0; crosstown_built_in(index) != IntPtr.Zero; index++)
                yield return Text(crosstown_built_in(index));
        }

        public void Dispose() => handle.Dispose();
        public void Start() => Check(crosstown_start(handle));
        public void Compose() => Check(crosstown_compose(handle));
        public void Restart() => Check(crosstown_restart(handle));

        /// <summary>With keepsClock, moments and the status go on counting frames at the rate that they had.</summary>
        public void SetSampleRate(int hertz, bool keepsClock = false)
        {
            Check(crosstown_set_sample_rate(handle, hertz));
            deviceRate = hertz;
            if (!keepsClock) clockRate = hertz;
        }

        /// <summary>For the audio thread: left and right in turn. It makes no garbage.</summary>
        public void Render(float[] samples) => Check(crosstown_render(handle, samples, samples.Length / 2));
        public void RenderOffline(float[] samples) =>
            Check(crosstown_render_offline(handle, samples, samples.Length / 2));

        /// <summary>Fills only the start of the array.</summary>
        public void Render(float[] samples, int frames)
        {
            if (frames > samples.Length / 2) throw new ArgumentException("the block is too short", nameof(samples));
            Check(crosstown_render(handle, samples, frames));
        }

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
        public bool EditBytes(byte[] pack) => Check(crosstown_edit_bytes(handle, pack, (UIntPtr)(pack?.Length ?? 0)));
        public bool Pause() => Check(crosstown_pause(handle));

        public void Resume() => Check(crosstown_resume(handle));
        public void Prepare(string scenario) => Check(crosstown_prepare(handle, Utf8(scenario)));
        public void Unload(string scenario) => Check(crosstown_unload(handle, Utf8(scenario)));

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
                Track = Text(told.Track), Label = Text(told.Label), Frame = OnClock(told.Frame), Beat = told.Beat,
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
                Voices = told.Voices, FramesRendered = OnClock(told.FramesRendered),
                LateEvents = told.LateEvents, LateBlocks = told.LateBlocks, DroppedVoices = told.DroppedVoices,
                MissedMoments = told.MissedMoments, Now = told.Now, HasFinished = told.HasFinished != 0,
                IsPaused = told.IsPaused != 0, Error = Text(told.Error), ClipGaps = told.ClipGaps,
                RefusedEvents = told.RefusedEvents, BytesHeld = told.BytesHeld,
            };
        }

        public ScoreInfo GetScore() => new ScoreInfo
        {
            Parameters = Items(ScoreList.Parameters), Signals = Names(ScoreList.Signals),
            Sections = Names(ScoreList.Sections), Layers = Names(ScoreList.Layers), Buses = Names(ScoreList.Buses),
        };

        public MusicPosition GetPosition()
        {
            var told = new Position { Size = Marshal.SizeOf<Position>() };
            Check(crosstown_get_position(handle, ref told));
            return new MusicPosition
            {
                Seconds = told.Seconds, Beats = told.Beats, Bar = told.Bar, Beat = told.Beat, Tempo = told.Tempo,
                Numerator = told.Numerator, Denominator = told.Denominator, Tones = told.Tones,
                Chord = Text(told.Chord), Key = Text(told.Key), Scale = Text(told.Scale),
                Section = Text(told.Section), Scenario = Text(told.Scenario),
            };
        }

        public double GetParameter(string name)
        {
            Check(crosstown_get_parameter(handle, Utf8(name), out double value));
            return value;
        }

        /// <summary>The first call starts the meters, and gives none.</summary>
        public List<StripMeter> TakeMeters()
        {
            var meters = new List<StripMeter>();
            var told = new Meter { Size = Marshal.SizeOf<Meter>() };
            while (Check(crosstown_take_meter(handle, meters.Count, ref told)))
                meters.Add(new StripMeter { Name = Text(told.Name), Peak = told.Peak, Reduction = told.Reduction });
            return meters;
        }

        public string TakeLog()
        {
            Check(crosstown_take_log(handle, out IntPtr bytes, out UIntPtr size));
            return Encoding.UTF8.GetString(Copy(bytes, (int)size));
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

        private long OnClock(long frames) => frames * clockRate / deviceRate;

        private List<string> Names(ScoreList list) => Items(list).ConvertAll(item => item.Name);

        private List<ScoreParameter> Items(ScoreList list)
        {
            var items = new List<ScoreParameter>();
            var told = new Item { Size = Marshal.SizeOf<Item>() };
            while (Check(crosstown_get_item(handle, list, items.Count, ref told)))
            {
                items.Add(new ScoreParameter
                {
                    Name = Text(told.Name), Low = told.Low, High = told.High, Start = told.Start, Value = told.Value,
                    IsBuiltIn = told.IsBuiltIn != 0,
                });
            }
            return items;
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
                OnThreadStart = options.OnThreadStart == null ? IntPtr.Zero
                                                              : Marshal.GetFunctionPointerForDelegate(ThreadCallback),
                StreamLog = options.StreamLog ? 1 : 0,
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

        [MonoPInvokeCallback(typeof(ThreadStarter))]
        private static void OnThreadStart(IntPtr context, IntPtr name)
        {
            var callbacks = (Callbacks)GCHandle.FromIntPtr(context).Target;
            try { callbacks.OnThreadStart(Text(name)); }
            catch (Exception fault) { callbacks.Tell(fault.Message); }
        }

        private sealed class Callbacks
        {
            public Func<string, byte[]> Read;
            public Func<string, long> FileSize;
            public Action<string, long, byte[]> ReadPart;
            public Action<string> Warn, OnThreadStart;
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
