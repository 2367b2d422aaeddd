// live_update.h for C#. Nothing else needs this file, so the build that you ship can leave it out.
using System;
using System.Runtime.InteropServices;
using static Crosstown.Native;

namespace Crosstown
{
    /// <summary>Lets <c>crosstown play SCORE --connect</c> edit and watch the music. For the game thread.</summary>
    public sealed class LiveUpdate : IDisposable
    {
        private readonly UpdateHandle handle;

        /// <summary>Begins to listen. There is no password, so whoever can reach it can change the music.</summary>
        /// <param name="port">The default is 27677, and 0 takes any that is free.</param>
        /// <param name="address">One of this machine's, in numbers. The default is 127.0.0.1.</param>
        /// <param name="mostBytes">Of all the files of one edit. The default is 256 MiB.</param>
        public LiveUpdate(Engine engine, int? port = null, string address = null, long? mostBytes = null)
        {
            Check(crosstown_live_update_default_options(out Settings settings, (UIntPtr)Marshal.SizeOf<Settings>()));
            settings.Port = port ?? settings.Port;
            settings.MostBytes = mostBytes ?? settings.MostBytes;
            settings.Address = Marshal.StringToHGlobalAnsi(address);
            try { Check(crosstown_live_update_create(engine.Handle, ref settings, out handle)); }
            finally { Marshal.FreeHGlobal(settings.Address); }
            handle.Hold(engine.Handle);
        }

        public int Port => crosstown_live_update_port(handle);

        /// <summary>Call it once a picture. It never waits for the network.</summary>
        public void Poll() => Check(crosstown_live_update_poll(handle));

        public void Dispose() => handle.Dispose();

        /// <summary>Keeps the engine alive, so that the two can be disposed of in either order.</summary>
        private sealed class UpdateHandle : SafeHandle
        {
            private EngineHandle engine;
            private bool holdsEngine;

            public UpdateHandle() : base(IntPtr.Zero, true) { }

            public override bool IsInvalid => handle == IntPtr.Zero;

            public void Hold(EngineHandle held) => (engine = held).DangerousAddRef(ref holdsEngine);

            protected override bool ReleaseHandle()
            {
                crosstown_live_update_destroy(handle);
                if (holdsEngine) engine.DangerousRelease();
                return true;
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        private struct Settings
        {
            public int Size, Port;
            public long MostBytes;
            public IntPtr Address;
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int crosstown_live_update_default_options(out Settings settings, UIntPtr size);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int crosstown_live_update_create(EngineHandle engine, ref Settings settings,
                                                               out UpdateHandle update);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void crosstown_live_update_destroy(IntPtr update);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int crosstown_live_update_port(UpdateHandle update);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int crosstown_live_update_poll(UpdateHandle update);
    }
}
