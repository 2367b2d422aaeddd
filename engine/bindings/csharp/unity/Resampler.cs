// Gives stereo frames at a rate that may change as they play, since an engine keeps the rate that it began with.
using System;

namespace Crosstown
{
    internal sealed class Resampler
    {
        // The filter is a windowed sinc, which keeps what lies under 41% of the lower rate.
        private const int ZeroCrossings = 32, PointsPerCrossing = 256;
        private const double Cutoff = 0.91;
        private const int BlockFrames = 128;
        // A power of two that spans the filter from the highest rate to the lowest.
        private const int RingFrames = 8192;
        private static readonly float[] Kernel = MakeKernel();

        /// <summary>Any thread may set it. At the input's rate, the samples pass unchanged.</summary>
        public volatile int OutputRate;

        private readonly Action<float[]> render;
        private readonly int inputRate;
        private readonly float[] block = new float[2 * BlockFrames];
        private readonly float[] ring = new float[2 * RingFrames];
        // Both count frames of the input.
        private long rendered;
        private double position;

        public Resampler(Action<float[]> render, int inputRate)
        {
            this.render = render;
            this.inputRate = OutputRate = inputRate;
        }

        /// <summary>For the audio thread. It makes no garbage.</summary>
        public void Next(out float left, out float right)
        {
            double step = (double)inputRate / OutputRate;
            if (step == 1)
            {
                RenderThrough((long)position);
                left = ring[PlaceOf((long)position)];
                right = ring[PlaceOf((long)position) + 1];
            }
            else
            {
                Interpolate(Cutoff / Math.Max(1, step), out left, out right);
            }
            position += step;
        }

        private void Interpolate(double crossingsPerFrame, out float left, out float right)
        {
            double reach = ZeroCrossings / crossingsPerFrame, leftSum = 0, rightSum = 0;
            long last = (long)(position + reach);
            RenderThrough(last);
            for (long frame = (long)Math.Ceiling(position - reach); frame <= last; frame++)
            {
                double point = Math.Abs(frame - position) * crossingsPerFrame * PointsPerCrossing;
                int below = (int)point;
                double weight = Kernel[below] + (point - below) * (Kernel[below + 1] - Kernel[below]);
                leftSum += weight * ring[PlaceOf(frame)];
                rightSum += weight * ring[PlaceOf(frame) + 1];
            }
            left = (float)(leftSum * crossingsPerFrame);
            right = (float)(rightSum * crossingsPerFrame);
        }

        private void RenderThrough(long frame)
        {
            for (; rendered <= frame; rendered += BlockFrames)
            {
                render(block);
                Array.Copy(block, 0, ring, PlaceOf(rendered), block.Length);
            }
        }

        private static int PlaceOf(long frame) => 2 * (int)(frame & (RingFrames - 1));

        // One side of it, under a Blackman window, and then zeros.
        private static float[] MakeKernel()
        {
            var kernel = new float[ZeroCrossings * PointsPerCrossing + 2];
            kernel[0] = 1;
            for (int point = 1; point < ZeroCrossings * PointsPerCrossing; point++)
            {
                double angle = Math.PI * point / PointsPerCrossing, edge = angle / ZeroCrossings;
                double window = 0.42 + 0.5 * Math.Cos(edge) + 0.08 * Math.Cos(2 * edge);
                kernel[point] = (float)(Math.Sin(angle) / angle * window);
            }
            return kernel;
        }
    }
}
