#include "goldens/case_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "core/maths.hpp"
#include "diff/account.hpp"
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
    writer.write(*event);
    if (event->as<events::End>() != nullptr) close_day(event->time);
  }
}

class CaseRunner {
 public:
  CaseRunner(const GoldenCase& golden, const AudioOptions& options, const Messages& messages)
      : golden_(golden),
        block_(options.block),
        session_(request_for(golden), messages.warn),
        pool_(options.useful_threads()),
        runtime_(scenario(), session_, {golden_rate, {{.has_stems = true, .runner = &pool_}}, messages}),
        midi_(scenario().name, runtime_.timeline()),
        timing_(log_, scenario().name, scenario().seed, golden_rate, scenario().mix.layers()),
        bar_(mixer::track_names(scenario().mix).size()) {
    runtime_.add_sink(midi_);
    runtime_.add_sink(timing_);
  }

  CaseRun run() {
    const std::vector<std::string> tracks = mixer::track_names(scenario().mix);
    Account audio;
    for (std::int64_t bar = 1; render_bar(bar); ++bar) {
      for (std::size_t track = 0; track < bar_.size(); ++track)
        add_fingerprint(audio, runtime_.timeline().bar_numbered(bar), tracks[track], bar_[track]);
    }
    timing_.finish(*runtime_.summary());
    std::istringstream log(log_.text);
    CaseRun result{read_timing_log(log, "the timing log"), std::move(clip_), runtime_.summary()->peak_voices,
                   runtime_.renderer().sampler().memory()};
    result.account.aspects[Aspect::audio] = std::move(audio.aspects[Aspect::audio]);
    for (auto& [row, items] : result.account.aspects[Aspect::audio]) {
      if (const auto sounds = result.account.sounds.find(row); sounds != result.account.sounds.end())
        items.front().cause = fmt::format("the sound {}, or its mix", fmt::join(sounds->second, " or "));
    }
    StringSink midi;
    midi_.finish(runtime_.summary()->length, midi);
    result.account.add(
        Aspect::midi, {1, "file"},
        {fmt::format("{} notes; hash {}", midi::read_song(midi.text).notes.size(), hash_text(midi.text)), 0});
    add_event_hashes(result.account, request_for(golden_));
    if (golden_.listen && result.clip.empty()) fail("\"listen\" is past the end of the music");
    return result;
  }

 private:
  const scenario::Scenario& scenario() const { return session_.scenario(); }

  /// Returns whether there was any of it.
  bool render_bar(std::int64_t bar) {
    for (std::vector<float>& track : bar_) track.clear();
    // The tempo may change on the way, which moves the end of the bar.
    const auto left = [&] {
      return runtime_.timeline().frame_at(runtime_.timeline().bar_numbered(bar).end()) - runtime_.position();
    };
    while (const auto length = runtime_.compose_block(std::min(block_, left()))) {
      const auto tracks = runtime_.renderer().render(*length);
      for (std::size_t track = 0; track < bar_.size(); ++track)
        bar_[track].insert(bar_[track].end(), tracks[track].begin(), tracks[track].end());
      if (golden_.listen) keep_clip(tracks.front(), runtime_.position() - *length);
    }
    return !bar_.front().empty();
  }

  void keep_clip(std::span<const float> samples, Frames start) {
    const auto index_of = [&](Micros time) {
      return std::clamp((golden_rate.frames(time) - start).count * synth::channels, std::int64_t{0},
                        std::ssize(samples));
    };
    for (auto index = index_of(golden_.listen->from); index < index_of(golden_.listen->to); ++index)
      clip_.push_back(static_cast<float>(nearest_whole(samples[index] * 0x1p15)) * 0x1p-15F);
  }

  const GoldenCase& golden_;
  Frames block_;
  Session session_;
  ThreadPool pool_;
  runtime::Runtime runtime_;
  StringSink log_;
  midi::ScoreWriter midi_;
  score::TimingLog timing_;
  std::vector<std::vector<float>> bar_;
  std::vector<float> clip_;
};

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
  return CaseRunner(golden, options, messages).run();
}

}  // namespace crosstown::tools
