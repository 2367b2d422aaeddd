// Plays a scenario through an AudioSource. This has not been run in Unity.
using System;
using UnityEngine;

namespace Crosstown
{
    [RequireComponent(typeof(AudioSource))]
    public sealed class CrosstownMusic : MonoBehaviour
    {
        [Tooltip("A built-in scenario, if there is no pack.")]
        public string scenario = "lisbon";
        [Tooltip("A file from crosstown pack, renamed to end in .bytes.")]
        public TextAsset pack;
        [Tooltip("Whether the scenario's own city conducts, in place of your game.")]
        public bool simulate = true;
        [Tooltip("The layers and other moments to be told of.")]
        public string[] watch = { "beat" };

        /// <summary>Raised on the main thread.</summary>
        public event Action<Moment> Heard;

        /// <summary>Null while the component is disabled.</summary>
        public Engine Engine => engine;

        private volatile Engine engine;

        private void OnEnable()
        {
            var made = new Engine(scenario, new Options
            {
                SampleRate = AudioSettings.outputSampleRate, Simulate = simulate,
                Bytes = pack != null ? pack.bytes : null, Warn = message => Debug.LogWarning(message),
            });
            foreach (string watched in watch) made.Watch(watched);
            made.Start();
            engine = made;
            GetComponent<AudioSource>().Play();
        }

        private void OnDisable()
        {
            Engine last = engine;
            engine = null;
            last?.Dispose();
        }

        private void Update()
        {
            Moment moment;
            while (engine != null && engine.Poll(out moment)) Heard?.Invoke(moment);
        }

        // The project's speaker mode must be stereo.
        private void OnAudioFilterRead(float[] samples, int channels)
        {
            try { if (channels == 2) engine?.Render(samples); }
            catch (ObjectDisposedException) { Array.Clear(samples, 0, samples.Length); }
        }
    }
}
