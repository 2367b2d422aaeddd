#include "pipeline/case_run.hpp"

#include <cmath>
#include <sstream>

#include "analysis/fingerprint.hpp"
#include "analysis/timing_reader.hpp"
#include "events/log_writer.hpp"
#include "midi/score_writer.hpp"
#include "midi/song.hpp"
#include "pipeline/performance.hpp"
#include "pipeline/sound_files.hpp"
#include "score/timing_log.hpp"

namespace crosstown::pipeline {
namespace {

using analysis::Aspect;

constexpr SampleRate golden_rate;

/// The timing log tells only an hour's totals, so each day's events are hashed as well.
void add_event_hashes(analysis::Account& account, const PlayRequest& request) {
  Play play(request);
  StringSink lines;
  events::LogWriter writer(lines, {});
  std::int64_t day = 0;
  const auto close_day = [&](Micros end) {
    const std::string text = std::exchange(lines.text, {});
    const std::string value =
        fmt::format("{} events; hash {}", std::ranges::count(text, '\n'), analysis::hash_text(text, 10));
    account.add(Aspect::traffic, {day, "events"}, {value, in_seconds(end) * account.bpm / 60});
  };
  lines.text.clear();
  while (const auto event = play.next()) {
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
  CaseRunner(const scenario::GoldenCase& golden, const AudioOptions& options, const Messages& messages)
      : golden_(golden),
        block_(options.block),
        play_(request_for(golden), messages),
        clock_(play_.scenario().music.tempo, golden_rate),
        studio_(palette_with(play_.scenario().sounds, messages.warn),
                {play_.scenario().mix, clock_.tempo(), golden_rate, true}, options.threads),
        midi_(play_.scenario().name, clock_),
        timing_(log_, play_.scenario().name, play_.scenario().seed, golden_rate),
        performance_(play_, golden_rate, {&midi_, &timing_, &studio_.synth()}) {}

  CaseRun run() {
    analysis::Account audio;
    for (std::int64_t bar = 1; render_bar(bar); ++bar) {
      for (std::size_t track = 0; track < bar_.size(); ++track)
        add_fingerprint(audio, bar, synth::track_name(track), bar_[track]);
    }
    timing_.finish(*performance_.summary());
    std::istringstream log(log_.text);
    CaseRun result{analysis::read_timing_log(log, "the timing log"), std::move(clip_)};
    result.account.aspects[Aspect::audio] = std::move(audio.aspects[Aspect::audio]);
    StringSink midi;
    midi_.finish(performance_.summary()->length, midi);
    result.account.add(Aspect::midi, {1, "file"},
                       {fmt::format("{} notes; hash {}", midi::read_song(midi.text).notes.size(),
                                    analysis::hash_text(midi.text)),
                        0});
    add_event_hashes(result.account, request_for(golden_));
    if (golden_.listen && result.clip.empty()) fail("\"listen\" is past the end of the music");
    return result;
  }

 private:
  /// Returns whether there was any of it.
  bool render_bar(std::int64_t bar) {
    for (std::vector<float>& track : bar_) track.clear();
    const Frames end = clock_.frame_at(one_bar * bar);
    while (const auto length = performance_.next_block(std::min(block_, end - performance_.position()))) {
      const auto tracks = studio_.render(*length);
      for (std::size_t track = 0; track < bar_.size(); ++track)
        bar_[track].insert(bar_[track].end(), tracks[track].begin(), tracks[track].end());
      if (golden_.listen) keep_clip(tracks.front(), performance_.position() - *length);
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

  const scenario::GoldenCase& golden_;
  Frames block_;
  Play play_;
  BeatClock clock_;
  Studio studio_;
  StringSink log_;
  midi::ScoreWriter midi_;
  score::TimingLog timing_;
  Performance performance_;
  std::array<std::vector<float>, 1 + synth::stem_count> bar_;
  std::vector<float> clip_;
};

}  // namespace

PlayRequest request_for(const scenario::GoldenCase& golden) {
  return {.scenario = golden.scenario,
          .seed = golden.seed,
          .duration = golden.duration,
          .event_log = golden.event_log,
          .overrides = golden.overrides};
}

CaseRun run_case(const scenario::GoldenCase& golden, const AudioOptions& options, const Messages& messages) {
  return CaseRunner(golden, options, messages).run();
}

}  // namespace crosstown::pipeline
