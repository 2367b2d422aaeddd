#include "bench/scene_bench.hpp"

#include <bit>
#include <map>

#include "composer/city_view.hpp"
#include "pipeline/audio_file.hpp"
#include "pipeline/performance.hpp"
#include "pipeline/score_files.hpp"
#include "pipeline/sound_files.hpp"
#include "pipeline/stopwatch.hpp"

namespace crosstown::bench {

namespace {

enum class Stage { sim, composer, sounds, synth, effects, files };
constexpr auto names_of(Stage /*unused*/) {
  return name_array("sim", "composer", "sounds", "synth", "effects", "files");
}

/// Charges each stretch of time to the innermost stage that was running.
class Ledger {
 public:
  template <class Work>
  double charge(Stage stage, Work work) {
    const double booked_before = booked_;
    const pipeline::Stopwatch stopwatch;
    work();
    const double elapsed = stopwatch.elapsed_seconds();
    seconds[stage] += elapsed - (booked_ - booked_before);
    booked_ = booked_before + elapsed;
    return elapsed;
  }

  PerEnum<Stage, double> seconds;

 private:
  double booked_ = 0;
};

/// The seconds of each block, by its number of voices to within an eighth.
using BlocksByVoices = std::map<int, std::vector<double>>;

int rounded_voices(int voices) {
  const int step = std::max(1, static_cast<int>(std::bit_floor(static_cast<unsigned>(voices))) / 4);
  return (voices + step / 2) / step * step;
}

/// A render that stands between each stage and the next, with a stopwatch.
class TimedRender final : events::EventSource, score::Player, synth::Crew {
 public:
  explicit TimedRender(const pipeline::PlayRequest& request)
      : play_(request),
        palette_(pipeline::palette_with(play_.scenario().sounds)),
        synth_(palette_, {play_.scenario().mix, play_.scenario().music.tempo, bench_rate}, *this),
        names_(pipeline::output_names(std::filesystem::temp_directory_path() / "crosstown-bench.wav", "")),
        score_files_(names_, play_.scenario(), bench_rate),
        audio_(names_.audio, {.longest = bench_rate.frames(latest_end(play_.scenario().duration))}) {}

  /// The files are never committed, so they leave nothing behind.
  void perform(Frames block) {
    pipeline::Performance performance(play_, *this, bench_rate, {this});
    std::vector<float> samples;
    while (true) {
      std::optional<Frames> length;
      ledger.charge(Stage::composer, [&] { length = performance.next_block(block); });
      if (!length) return;
      samples.resize(length->count * synth::channels);
      const double time = ledger.charge(Stage::effects, [&] { synth_.render(samples); });
      if (length == block && synth_.voices() > 0) blocks[rounded_voices(synth_.voices())].push_back(time);
      ledger.charge(Stage::files, [&] { audio_.write(samples); });
    }
  }

  Ledger ledger;
  PerEnum<score::Layer, double> layer_seconds;
  BlocksByVoices blocks;

 private:
  std::optional<events::Event> next() override {
    std::optional<events::Event> event;
    ledger.charge(Stage::sim, [&] { event = play_.next(); });
    return event;
  }

  void play(const score::Cue& cue) override {
    ledger.charge(Stage::sounds, [&] { synth_.play(cue); });
    ledger.charge(Stage::files, [&] { score_files_.play(cue); });
  }

  void run(synth::Jobs& jobs, int count) override {
    for (int job = 0; job < count; ++job) {
      const auto render_rack = [&] { jobs.run_job(job); };
      // An idle rack takes less time than the stopwatch does.
      if (synth_.rack(job).is_idle()) {
        render_rack();
      } else {
        layer_seconds[synth_.rack(job).layer()] += ledger.charge(Stage::synth, render_rack);
      }
    }
  }

  pipeline::Play play_;
  synth::Palette palette_;
  synth::Synth synth_;
  pipeline::OutputNames names_;
  pipeline::ScoreFiles score_files_;
  pipeline::AudioFile audio_;
};

Results survey(const pipeline::PlayRequest& request, const Method& method, const Warn& warn) {
  pipeline::Play play(request, {warn});
  composer::CityView city({});
  Results results{.method = method, .scene = Scene{play.scenario().name}};
  std::int64_t car_hours = 0;
  int hours = 0;
  while (const auto event = play.next()) {
    city.hear(*event);
    results.length = event->time;
    results.scene->peak_cars = std::max(results.scene->peak_cars, city.report().cars);
    if (event->as<events::Hour>() == nullptr) continue;
    car_hours += city.report().cars;
    ++hours;
  }
  results.scene->mean_cars = static_cast<int>(car_hours / std::max(1, hours));
  return results;
}

double per_frame(double time_seconds, Micros length) {
  return time_seconds / std::max(1e-6, in_seconds(length)) * nanoseconds_per_frame;
}

template <class Name>
void add_parts(const char* kind, const std::vector<PerEnum<Name, double>>& runs, Results& results) {
  for (std::size_t index = 0; index < enum_names<Name>.size(); ++index) {
    std::vector<double> times;
    times.reserve(runs.size());
    for (const auto& run : runs) times.push_back(per_frame(run.items[index], results.length));
    if (times.front() > 0)
      results.parts.push_back({kind, std::string(enum_names<Name>[index]), Cost::of(times)});
  }
}

Load load_of(int voices, const std::vector<BlocksByVoices>& runs, Frames block) {
  std::vector<double> all;
  std::vector<double> medians;
  for (const BlocksByVoices& run : runs) {
    const std::vector<double>& times = run.at(voices);
    all.insert(all.end(), times.begin(), times.end());
    medians.push_back(1000 * BlockTimes::of(times).median_microseconds / static_cast<double>(block.count));
  }
  return {voices, Cost::of(medians), BlockTimes::of(all)};
}

}  // namespace

Results time_scene(const pipeline::PlayRequest& request, const Method& method, const Warn& warn) {
  Results results = survey(request, method, warn);
  std::vector<PerEnum<Stage, double>> stages;
  std::vector<PerEnum<score::Layer, double>> layers;
  std::vector<BlocksByVoices> blocks;
  for (int run = 0; run < method.runs; ++run) {
    TimedRender render(request);
    render.perform(method.block);
    stages.push_back(render.ledger.seconds);
    layers.push_back(render.layer_seconds);
    blocks.push_back(std::move(render.blocks));
  }
  add_parts("stage", stages, results);
  add_parts("layer", layers, results);
  for (const auto& [voices, times] : blocks.front())
    results.loads.push_back(load_of(voices, blocks, method.block));
  return results;
}

Results time_simulation(const pipeline::PlayRequest& request, const Method& method, const Warn& warn) {
  Results results = survey(request, method, warn);
  std::vector<PerEnum<Stage, double>> runs(method.runs);
  for (auto& run : runs) {
    const pipeline::Stopwatch stopwatch;
    pipeline::Play play(request);
    while (play.next()) {
    }
    run[Stage::sim] = stopwatch.elapsed_seconds();
  }
  add_parts("stage", runs, results);
  return results;
}

}  // namespace crosstown::bench
