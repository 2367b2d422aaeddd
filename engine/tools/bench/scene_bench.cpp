#include "bench/scene_bench.hpp"

#include <bit>
#include <map>

#include "bench/block_log.hpp"
#include "bench/cpu_clock.hpp"
#include "city/music/view.hpp"
#include "files/audio_file.hpp"
#include "render/score_files.hpp"
#include "runtime/runtime.hpp"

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
    const CpuStopwatch stopwatch;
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

/// A game, with a stopwatch on its events.
struct TimedSession : events::EventSource {
  explicit TimedSession(const tools::SessionRequest& request) : session(request) {}

  std::optional<events::Event> next() override {
    std::optional<events::Event> event;
    ledger.charge(Stage::sim, [&] { event = session.next(); });
    return event;
  }

  tools::Session session;
  Ledger ledger;
};

/// A render that stands between each stage and the next, with a stopwatch.
class TimedRender final : public TimedSession, JobRunner, runtime::Runtime {
 public:
  explicit TimedRender(const tools::SessionRequest& request)
      : TimedSession(request),
        Runtime(session.scenario(), *this, {bench_rate, Audio{.runner = this}}),
        layer_seconds(session.scenario().mix.strips.size()),
        log(layer_seconds.size()),
        names_(tools::output_names(std::filesystem::temp_directory_path() / "crosstown-bench.wav", "")),
        score_files_(names_, session.scenario(), timeline()),
        audio_(names_.audio, {.longest = bench_rate.frames(latest_end(session.scenario().duration))}) {}

  /// The files are never committed, so they leave nothing behind.
  void render_all(Frames block) {
    std::vector<float> samples;
    while (true) {
      block_start_ = position();
      std::optional<Frames> length;
      ledger.charge(Stage::composer, [&] { length = compose_block(block); });
      if (!length) return;
      samples.resize(length->count * synth::channels);
      ledger.charge(Stage::sounds, [&] { renderer().streamer().read_ahead(position()); });
      const double time = ledger.charge(Stage::effects, [&] { renderer().render(samples); });
      const int voices = renderer().synth().voices();
      if (length == block) log.add_block(time);
      if (length == block && voices > 0) blocks[rounded_voices(voices)].push_back(time);
      ledger.charge(Stage::files, [&] { audio_.write(samples); });
    }
  }

  using Runtime::renderer;
  using Runtime::summary;
  using Runtime::timeline;

  std::vector<double> layer_seconds;
  BlockLog log;
  BlocksByVoices blocks;

 private:
  void perform(const score::Cue& cue) override {
    ledger.charge(Stage::sounds, [&] { Runtime::perform(cue); });
    ledger.charge(Stage::files, [&] { score_files_.play(cue); });
  }

  void run(Jobs& jobs, int count) override {
    if (!renderer().synth().renders_racks(jobs)) {
      ledger.charge(Stage::sounds, [&] { JobRunner::run(jobs, count); });
      return;
    }
    for (int job = 0; job < count; ++job) {
      const auto render_rack = [&] { jobs.run_job(job); };
      const synth::Rack& rack = renderer().synth().rack(job);
      // An idle rack takes less time than the stopwatch does.
      if (rack.is_idle()) {
        render_rack();
        continue;
      }
      const int voices_before = rack.voices();
      const double time = ledger.charge(Stage::synth, render_rack);
      layer_seconds[rack.layer().index] += time;
      log.add_rack(rack.layer().index, time, std::max(voices_before, rack.voices()));
    }
    log.end_pass(block_start_);
  }

  Frames block_start_;
  tools::OutputNames names_;
  tools::ScoreFiles score_files_;
  tools::AudioFile audio_;
};

Results survey(const tools::SessionRequest& request, const Method& method, const Warn& warn) {
  tools::Session session(request, warn);
  city::View city({});
  Results results{.method = method, .scene = Scene{session.scenario().name}};
  std::int64_t car_hours = 0;
  int hours = 0;
  while (const auto event = session.next()) {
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

/// Each run has the seconds of each of `names`.
void add_parts(const char* kind, const auto& names, const std::vector<std::vector<double>>& runs,
               Results& results) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    const auto times = mapped(runs, [&](const auto& run) { return per_frame(run[index], results.length); });
    if (times.front() > 0) results.parts.push_back({kind, std::string(names[index]), Cost::of(times)});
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

void add_blocks(std::span<const BlockLog> logs, std::span<const std::string> layers, const Timeline& timeline,
                Results& results) {
  Scene& scene = *results.scene;
  scene.block_seconds = BlockLog::median_seconds(logs);
  if (scene.block_seconds.empty()) return;
  const Frames start =
      results.method.block * (std::ranges::max_element(scene.block_seconds) - scene.block_seconds.begin());
  scene.slowest = {bench_rate.time(start), timeline.bar_at(timeline.tick_at(start)).number,
                   BlockLog::layers_around(start, logs, layers)};
}

/// Each run reads the log anew, which a pipe does not allow.
tools::SessionRequest rereadable(tools::SessionRequest request) {
  std::error_code ignored;
  const auto& log = request.event_log;
  if (log && (*log == tools::standard_stream || !std::filesystem::is_regular_file(*log, ignored)))
    request.log_copy = tools::spool(*log);
  return request;
}

}  // namespace

Results time_scene(const tools::SessionRequest& asked, const Method& method, const Warn& warn) {
  const tools::SessionRequest request = rereadable(asked);
  Results results = survey(request, method, warn);
  std::vector<std::vector<double>> stages;
  std::vector<std::vector<double>> layers;
  std::vector<std::string> layer_names;
  std::vector<BlocksByVoices> blocks;
  std::vector<BlockLog> logs;
  for (int run = 0; run < method.runs; ++run) {
    TimedRender render(request);
    render.render_all(method.block);
    stages.emplace_back(render.ledger.seconds.items.begin(), render.ledger.seconds.items.end());
    layers.push_back(render.layer_seconds);
    blocks.push_back(std::move(render.blocks));
    logs.push_back(std::move(render.log));
    // Later runs would add the times that are kept from this one.
    if (run == 0) results.memory = Memory{render.renderer().sampler().memory()};
    if (run + 1 < method.runs) continue;
    results.scene->peak_voices = render.summary()->peak_voices;
    layer_names =
        mapped(render.session.scenario().mix.strips, [](const auto& strip) { return strip.layer->name; });
    add_blocks(logs, layer_names, render.timeline(), results);
  }
  add_parts("stage", enum_names<Stage>, stages, results);
  add_parts("layer", layer_names, layers, results);
  for (const auto& [voices, times] : blocks.front())
    results.loads.push_back(load_of(voices, blocks, method.block));
  return results;
}

Results time_simulation(const tools::SessionRequest& asked, const Method& method, const Warn& warn) {
  const tools::SessionRequest request = rereadable(asked);
  Results results = survey(request, method, warn);
  std::vector<std::vector<double>> runs(method.runs);
  for (auto& run : runs) {
    const CpuStopwatch stopwatch;
    tools::Session session(request);
    while (session.next()) {
    }
    run = {stopwatch.elapsed_seconds()};
  }
  add_parts("stage", std::array{name_of(Stage::sim)}, runs, results);
  return results;
}

}  // namespace crosstown::bench
