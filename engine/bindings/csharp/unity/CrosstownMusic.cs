// Plays a scenario through an AudioSource. This has not been run in Unity.
using System;
using UnityEngine;

namespace Crosstown
{
    [RequireComponent(typeof(AudioSource))]
    public sealed class CrosstownMusic : MonoBehaviour
    {
        // Unity applies a source's volume, mute and pan to its clip, ahead of any filter. So the clip holds a steady
        // level, by which the filter multiplies the music. It is low, since it is heard if the filter is bypassed.
        private const float CarrierLevel = 1f / 1024;
        private const int CarrierFrames = 4096;
        private const int BlockFrames = 1024;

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

        /// <summary>Null while the component is disabled. It stays the same when the device changes.</summary>
        public Engine Engine { get; private set; }
        /// <summary>The rate at which the engine counts frames, whatever that of the device.</summary>
        public int SampleRate { get; private set; }

        private readonly float[] block = new float[2 * BlockFrames];
        private volatile Engine music;
        private AudioSource source;
        private AudioClip carrier;

        private void OnEnable()
        {
            // A headset's low rate must not dull the music on the device that follows it.
            SampleRate = AudioSettings.outputSampleRate < 44100 ? 48000 : AudioSettings.outputSampleRate;
            source = GetComponent<AudioSource>();
            music = Engine = StartEngine();
            AudioSettings.OnAudioConfigurationChanged += PlayOnDevice;
            PlayOnDevice(false);
        }

        private void OnDisable()
        {
            if (Engine == null) return;
            AudioSettings.OnAudioConfigurationChanged -= PlayOnDevice;
            if (source != null) source.Stop();
            Destroy(carrier);
            music = null;
            Engine.Dispose();
            Engine = null;
        }

        private void Update()
        {
            Moment moment;
            while (Engine != null && Engine.Poll(out moment)) Heard?.Invoke(moment);
        }

        private Engine StartEngine()
        {
            var made = new Engine(scenario, new Options
            {
                SampleRate = SampleRate, Simulate = simulate,
                Bytes = pack != null ? pack.bytes : null, Warn = message => Debug.LogWarning(message),
            });
            try
            {
                foreach (string watched in watch) made.Watch(watched);
                made.Start();
                return made;
            }
            catch
            {
                made.Dispose();
                throw;
            }
        }

        // A change of configuration stops every source, and loses every clip that a script has made.
        private void PlayOnDevice(bool deviceWasChanged)
        {
            // The moments that are waiting were counted at the old rate.
            Update();
            if (Engine == null) return;
            int deviceRate = AudioSettings.outputSampleRate > 0 ? AudioSettings.outputSampleRate : SampleRate;
            Engine.SetSampleRate(deviceRate, keepsClock: true);
            if (carrier != null) Destroy(carrier);
            var levels = new float[2 * CarrierFrames];
            for (int at = 0; at < levels.Length; at++) levels[at] = CarrierLevel;
            carrier = AudioClip.Create("Crosstown", CarrierFrames, 2, deviceRate, false);
            carrier.SetData(levels, 0);
            source.clip = carrier;
            source.loop = true;
            source.Play();
        }

        private void OnAudioFilterRead(float[] samples, int channels)
        {
            Engine playing = music;
            try
            {
                if (playing != null) Modulate(samples, channels, playing);
                else Array.Clear(samples, 0, samples.Length);
            }
            catch (ObjectDisposedException) { Array.Clear(samples, 0, samples.Length); }
        }

        // Every speaker mode but mono begins with front left and front right.
        private void Modulate(float[] samples, int channels, Engine playing)
        {
            int frames = samples.Length / channels;
            for (int frame = 0; frame < frames; frame++)
            {
                int inBlock = frame % BlockFrames;
                if (inBlock == 0) playing.Render(block, Math.Min(BlockFrames, frames - frame));
                float left = block[2 * inBlock], right = block[2 * inBlock + 1];
                for (int channel = 0; channel < channels; channel++)
                {
                    float sample = channels == 1 || channel > 1 ? (left + right) / 2 : channel == 0 ? left : right;
                    samples[frame * channels + channel] *= sample / CarrierLevel;
                }
            }
        }
    }
}
