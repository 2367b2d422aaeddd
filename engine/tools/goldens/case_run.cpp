#include "goldens/case_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "city/events/events.hpp"
#include "core/maths.hpp"
#include "events/event_log.hpp"
#include "midi/score_writer.hpp"
#include "midi/song.hpp"
#include "runtime/runtime.hpp"
#include "score/timing_log.hpp"

namespace crosstown::tools {

namespace {

constexpr std::array<double, 3> band_edges_hertz{150, 600, 2400};

double level_of(double energy, std::size_t count) {
  return maths::gain_to_decibels(std::max(energy / static_cast<double>(count), 1e-15)) / 2;
}

// Each band is what lies between two gentle low-passes. That is crude, but enough to say "duller" or
// "boomier".
void add_fingerprint(Account& account, const Bar& bar, std::string_view track,
                     std::span<const float> samples) {
  if (std::ranges::all_of(samples, [](float value) { return value == 0; })) return;
  std::array<double, 3> follow{};
  std::ranges::transform(band_edges_hertz, follow.begin(),
                         [](double hertz) { return 1 - maths::exp(-maths::two_pi * hertz / 48'000); });
  std::array<double, 3> low{};
  std::array<double, 4> bands{};
  double energy = 0;
  for (std::size_t index = 0; index < samples.size(); index += 2) {
    const double left = samples[index];
    const double right = samples[index + 1];
    // The small offset keeps the filters out of denormals.
    const double middle = (left + right) / 2 + 1e-12;
    energy += left * left + right * right;
    double below = 0;
    for (std::size_t band = 0; band < low.size(); ++band) {
      low[band] += follow[band] * (middle - low[band]);
      bands[band] += (low[band] - below) * (low[band] - below);
      below = low[band];
    }
    bands.back() += (middle - below) * (middle - below);
  }
  for (double& band : bands) band = level_of(band, samples.size() / 2);
  const std::string hash =
      hash_text({reinterpret_cast<const char*>(samples.data()), samples.size_bytes()}, 10);
  account.add(Aspect::audio, {bar.number, std::string(track)},
              {fmt::format("{:.2f} dB; bands {:.0f}; hash {}", level_of(energy, samples.size()),
                           fmt::join(bands, " "), hash),
               in_beats(bar.start)});
}

constexpr SampleRate golden_rate;

/// The timing log tells only an hour's totals, so each day's events are hashed as well.
void add_event_hashes(Account& account, const SessionRequest& request) {
  Session session(request);
  StringSink lines;
  events::LogWriter writer(lines, {});
  std::int64_t day = 0;
  const auto close_day = [&](Micros end) {
    const std::string text = std::exchange(lines.text, {});
    const std::string value =
        fmt::format("{} events; hash {}", std::ranges::count(text, '\n'), hash_text(text, 10));
    account.add(Aspect::traffic, {day, "events"}, {value, in_beats(account.timeline.first_tick_from(end))});
  };
  lines.text.clear();
  while (const auto event = session.next()) {
    if (const auto* hour = event->as<events::Hour>();
        hour != nullptr && hour->week * events::days_per_week + hour->day != day) {
      close_day(event->time);
      day = hour->week * events::days_per_week + hour->day;
    }
    // What a game calls its cars has no bearing on the traffic.
    if (event->as<events::Alias>() == nullptr) writer.write(*event);
    if (event->as<events::End>() != nullptr) close_day(event->time);
  }
}

/// Fills each track with the bar, and returns whether the piece has reached it.
bool render_bar(runtime::Runtime& runtime, std::int64_t bar, Frames block,
                std::span<std::vector<float>> tracks) {
  for (std::vector<float>& track : tracks) track.clear();
  // A change of tempo or a transition may bring the end of the bar into the next block.
  const auto left = [&] {
    runtime.compose_until(runtime.position() + block);
    return runtime.timeline().frame_at(runtime.timeline().bar_numbered(bar + 1).start) - runtime.position();
  };
  while (const auto length = runtime.compose_block(std::min(block, left()))) {
    const auto rendered = runtime.renderer().render(*length);
    for (std::size_t track = 0; track < tracks.size(); ++track)
      tracks[track].insert(tracks[track].end(), rendered[track].begin(), rendered[track].end());
  }
  return !tracks.front().empty() || left() == Frames{};
}

void keep_clip(std::span<const float> samples, Frames start, Stretch listen, std::vector<float>& clip) {
  const auto index_of = [&](Micros time) {
    return std::clamp((golden_rate.frames(time) - start).count * synth::channels, std::int64_t{0},
                      std::ssize(samples));
  };
  for (auto index = index_of(listen.from); index < index_of(listen.to); ++index)
    clip.push_back(static_cast<float>(nearest_whole(samples[index] * 0x1p15)) * 0x1p-15F);
}

}  // namespace

SessionRequest request_for(const GoldenCase& golden) {
  return {.scenario = golden.scenario,
          .seed = golden.seed,
          .duration = golden.duration,
          .event_log = golden.event_log,
          .overrides = golden.overrides,
          .gives_hints = false};
}

CaseRun run_case(const GoldenCase& golden, const AudioOptions& options, const Messages& messages) {
  Session session(request_for(golden), messages.warn);
  const scenario::Scenario& scenario = session.scenario();
  ThreadPool pool(options.useful_threads());
  runtime::Runtime runtime(scenario, session,
                           {golden_rate, {{.has_stems = true, .runner = &pool}}, messages});
  StringSink log;
  midi::ScoreWriter score_writer(scenario.name, runtime.timeline());
  score::TimingLog timing(log, scenario.name, scenario.seed, golden_rate, scenario.mix.layers());
  runtime.add_sink(score_writer);
  runtime.add_sink(timing);

  const std::vector<std::string> names = mixer::track_names(scenario.mix);
  std::vector<std::vector<float>> tracks(names.size());
  Account audio;
  std::vector<float> clip;
  Frames start;
  for (std::int64_t bar = 1; render_bar(runtime, bar, options.block, tracks); ++bar) {
    for (std::size_t track = 0; track < tracks.size(); ++track)
      add_fingerprint(audio, runtime.timeline().bar_numbered(bar), names[track], tracks[track]);
    if (golden.listen) keep_clip(tracks.front(), start, *golden.listen, clip);
    start = runtime.position();
  }
  timing.finish(*runtime.summary());

  std::istringstream lines(log.text);
  Account account = read_timing_log(lines, "the timing log");
  account.aspects[Aspect::audio] = std::move(audio.aspects[Aspect::audio]);
  std::map<std::string, std::string> clips;
  auto next_clip = account.clips.begin();
  for (auto& [row, items] : account.aspects[Aspect::audio]) {
    for (; next_clip != account.clips.end() && next_clip->first.slot <= row.slot; ++next_clip)
      clips[next_clip->first.voice] = next_clip->second;
    if (clips.contains(row.voice))
      items.front().cause = fmt::format("the clip {}, or its mix", clips[row.voice]);
    if (const auto sounds = account.sounds.find(row); sounds != account.sounds.end())
      items.front().cause = fmt::format("the sound {}, or its mix", fmt::join(sounds->second, " or "));
  }
  StringSink midi;
  score_writer.finish(runtime.summary()->length, midi);
  account.add(
      Aspect::midi, {1, "file"},
      {fmt::format("{} notes; hash {}", midi::read_song(midi.text).notes.size(), hash_text(midi.text)), 0});
  add_event_hashes(account, request_for(golden));
  if (golden.listen && clip.empty()) fail("\"listen\" is past the end of the music");
  return {std::move(account), std::move(clip), runtime.summary()->peak_voices,
          runtime.renderer().sampler().memory()};
}

}  // namespace crosstown::tools
