// A stand-in for as much of Unity as the component uses. By Unity's manual, a filter is given the interleaved audio
// of its source's clip, a speaker mode has 1, 2, 4, 5, 6 or 8 channels, and a change of configuration stops every
// source and loses the clips that scripts have made. That volume and mute come before the filter is not in the manual,
// so AudioSource can apply them on either side.
using System;
using System.Collections.Generic;
using System.Reflection;

namespace UnityEngine
{
    public class Object
    {
        internal bool IsDestroyed;

        public static void Destroy(Object thing) => thing.IsDestroyed = true;
    }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type type) { }
    }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string text) { }
    }

    public sealed class TextAsset : Object
    {
        public byte[] bytes { get; set; }
    }

    public static class Debug
    {
        public static void LogWarning(object message) => Console.Error.WriteLine(message);
    }

    public class MonoBehaviour : Object
    {
        private readonly AudioSource source = new AudioSource();

        public T GetComponent<T>() where T : class => source as T;

        /// <summary>Unity finds its messages by name.</summary>
        internal void Send(string message, params object[] values) =>
            GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(this, values);
    }

    public sealed class AudioClip : Object
    {
        internal static readonly List<AudioClip> All = new List<AudioClip>();
        internal readonly int Configuration = AudioSettings.Changes;
        internal float[] Samples;
        internal int Channels;

        public static AudioClip Create(string name, int lengthSamples, int channels, int frequency, bool stream)
        {
            All.Add(new AudioClip { Samples = new float[lengthSamples * channels], Channels = channels });
            return All[All.Count - 1];
        }

        public bool SetData(float[] data, int offsetSamples)
        {
            data.CopyTo(Samples, offsetSamples * Channels);
            return true;
        }
    }

    public sealed class AudioSource : Object
    {
        public AudioClip clip { get; set; }
        public bool loop { get; set; }
        public bool mute { get; set; }
        public float volume { get; set; } = 1;
        public bool bypassEffects { get; set; }
        public bool isPlaying => playingIn == AudioSettings.Changes;

        internal bool AppliesVolumeLast { get; set; }
        private int playingIn = -1;
        private int position;

        public void Play()
        {
            playingIn = AudioSettings.Changes;
            position = 0;
        }

        public void Stop() => playingIn = -1;

        internal float[] Mix(MonoBehaviour filter, int frames)
        {
            int channels = AudioSettings.Channels;
            var samples = new float[frames * channels];
            if (!isPlaying) return samples;
            for (int frame = 0; frame < frames; frame++, position++)
            {
                if (channels == 1) samples[frame] = (ClipSample(0) + ClipSample(1)) / 2;
                else for (int side = 0; side < 2; side++) samples[frame * channels + side] = ClipSample(side);
            }
            if (!AppliesVolumeLast) ApplyVolume(samples);
            if (!bypassEffects) filter.Send("OnAudioFilterRead", samples, channels);
            if (AppliesVolumeLast) ApplyVolume(samples);
            return samples;
        }

        private float ClipSample(int side)
        {
            if (clip == null || clip.IsDestroyed || clip.Configuration != AudioSettings.Changes) return 0;
            int at = position * clip.Channels + side % clip.Channels;
            return loop || at < clip.Samples.Length ? clip.Samples[at % clip.Samples.Length] : 0;
        }

        private void ApplyVolume(float[] samples)
        {
            for (int at = 0; at < samples.Length; at++) samples[at] *= mute ? 0 : volume;
        }
    }

    public static class AudioSettings
    {
        public delegate void AudioConfigurationChangeHandler(bool deviceWasChanged);
        public static event AudioConfigurationChangeHandler OnAudioConfigurationChanged;

        public static int outputSampleRate { get; private set; }
        internal static int Channels, Changes;

        internal static void ChangeDevice(int sampleRate, int channels)
        {
            outputSampleRate = sampleRate;
            Channels = channels;
            Changes++;
            OnAudioConfigurationChanged?.Invoke(true);
        }
    }
}
