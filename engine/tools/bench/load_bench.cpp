#include "bench/load_bench.hpp"

#include "bench/instrument_load.hpp"
#include "bench/timed_pool.hpp"
#include "bench/trials.hpp"
#include "files/output_names.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::bench {

namespace {

struct Tally {
  Trial trial;
  std::vector<double> run_nanoseconds;
  std::vector<double> block_seconds;
  synth::SampleMemory memory;
};

void time_run(Tally& tally, const LoadRequest& request, Frames length, bool is_recorded) {
  std::optional<tools::AudioFile> audio;
  if (is_recorded)
    audio.emplace(tools::output_names(request.output, "bench").audio,
                  tools::AudioShape{request.format, bench_rate, length});
  const Method& method = request.method;
  TimedPool pool(std::min(method.threads, synth::Synth::most_threads));
  runtime::Renderer renderer(tally.trial.setup, &pool);
  if (!request.sound)
    renderer.sampler() = voice_load_sampler(bench_rate, method.is_bright ? Timbre::bright : Timbre::soft);
  std::vector<score::Note> notes = tally.trial.notes;
  for (const score::Note& note : notes) renderer.play({{}, {}, note});
  // The synth takes the notes now, and not in the first block that is timed.
  renderer.render(Frames{});
  double total = 0;
  for (Frames done; done < length; done += method.block) {
    const Frames block = std::min(method.block, length - done);
    if (tally.trial.steer) tally.trial.steer(renderer, done, done + block);
    // In a game, another thread reads the long samples.
    renderer.streamer().read_ahead(done + block);
    std::span<const std::span<float>> tracks;
    total += tally.block_seconds.emplace_back(pool.seconds_of([&] { tracks = renderer.render(block); }));
    if (audio) audio->write(tracks.front());
    if (request.sound) strike_again(notes, renderer, done + block);
  }
  tally.memory = renderer.sampler().memory();
  tally.run_nanoseconds.push_back(1e9 * total / static_cast<double>(length.count));
  if (audio) audio->finish()->commit();
}

std::vector<Tally> tallies_for(const LoadRequest& request, Frames length, const Warn& warn) {
  std::vector<std::optional<theory::Pitch>> keys;
  if (request.sound) keys = keys_to_time(*request.sound, warn);
  std::vector<Tally> tallies = mapped(request.voices, [&](int voices) {
    return Tally{{.notes = request.sound ? instrument_load(*request.sound, keys, voices)
                                         : voice_load(voices, length, bench_rate)}};
  });
  if (request.has_breakdown) {
    for (Trial& trial : breakdown_trials(length)) tallies.push_back({std::move(trial)});
  }
  return tallies;
}

}  // namespace

// The trials take turns, so that a busy moment on the machine shows as noise and not as one slow trial.
Results time_loads(const LoadRequest& request, const Warn& warn) {
  const Frames length = std::max(Frames{1}, bench_rate.frames(request.duration));
  std::vector<Tally> tallies = tallies_for(request, length, warn);
  for (int run = 0; run < request.method.runs; ++run) {
    for (Tally& tally : tallies)
      time_run(tally, request, length, request.output && tallies.front().run_nanoseconds.empty());
  }
  Results results{request.method, request.duration};
  if (request.sound) results.sound = request.sound->name;
  results.memory = Memory{tallies.at(request.voices.size() - 1).memory};
  for (const Tally& tally : tallies) {
    const Trial& trial = tally.trial;
    const auto voices = static_cast<int>(trial.notes.size());
    const Cost cost = Cost::of(tally.run_nanoseconds);
    if (trial.kind.empty()) results.loads.push_back({voices, cost, BlockTimes::of(tally.block_seconds)});
    else results.parts.push_back({trial.kind, trial.name, {cost.nanoseconds / voices, cost.noise}});
  }
  return results;
}

}  // namespace crosstown::bench
