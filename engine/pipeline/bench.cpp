#include "pipeline/bench.hpp"

#include <algorithm>

#include "pipeline/output_names.hpp"
#include "pipeline/stopwatch.hpp"
#include "pipeline/voice_load.hpp"

namespace crosstown::pipeline {
namespace {

constexpr SampleRate bench_rate;

class Bench {
 public:
  explicit Bench(const BenchRequest& request)
      : request_(request),
        length_(std::max(Frames{1}, bench_rate.frames(request.duration))),
        palette_(voice_load_palette(bench_rate)),
        crew_(std::min(request.audio.threads, synth::Synth::engine_racks)) {}

  BenchResult run() {
    std::vector<double> times{request_.output ? time_and_record(*request_.output) : time_run(nullptr)};
    while (std::ssize(times) < request_.runs) times.push_back(time_run(nullptr));
    std::ranges::sort(times);
    const double median = times[times.size() / 2];
    return {request_.voices, 1e9 * median / request_.voices / static_cast<double>(length_.count),
            in_seconds(request_.duration) / median};
  }

 private:
  double time_and_record(const std::filesystem::path& name) {
    AudioFile audio(output_names(name, "bench").audio, {request_.audio.format, bench_rate, length_});
    const double time = time_run(&audio);
    OutputFile::commit(std::array{audio.finish()});
    return time;
  }

  double time_run(AudioFile* audio) {
    synth::Synth synth(palette_, {.rate = bench_rate}, crew_);
    for (const score::Note& note : voice_load(request_.voices, length_, bench_rate))
      synth.play({{}, {}, note});
    std::vector<float> block;
    double time = 0;
    for (Frames done; done < length_; done += request_.audio.block) {
      block.resize(std::min(request_.audio.block, length_ - done).count * synth::channels);
      const Stopwatch stopwatch;
      synth.render(block);
      time += stopwatch.elapsed_seconds();
      if (audio != nullptr) audio->write(block);
    }
    return time;
  }

  const BenchRequest& request_;
  Frames length_;
  synth::Palette palette_;
  ThreadCrew crew_;
};

}  // namespace

BenchResult bench(const BenchRequest& request) { return Bench(request).run(); }

}  // namespace crosstown::pipeline
