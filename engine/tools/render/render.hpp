// Renders a scenario to audio, MIDI and a timing log, streaming all three.
#pragma once

#include "files/audio_file.hpp"
#include "render/session.hpp"
#include "render/thread_pool.hpp"
#include "runtime/runtime.hpp"

namespace crosstown::tools {

/// Threads and block change no sample.
struct AudioOptions {
  SampleFormat format = SampleFormat::pcm24;
  int threads = 1;
  Frames block{4096};

  int useful_threads() const { return std::min(threads, synth::Synth::most_threads); }
};

/// From 1, with both ends in.
struct BarRange {
  std::int64_t first = 1;
  /// Empty for the last of the piece.
  std::optional<std::int64_t> last;
};

enum class StemsBy { layer, bus, instrument, group };
constexpr auto names_of(StemsBy /*unused*/) { return name_array("layer", "bus", "instrument", "group"); }
/// Whether the notes of one layer may go to several stems.
constexpr bool splits_layers(StemsBy by) { return by >= StemsBy::instrument; }

struct RenderResult {
  /// Empty for an excerpt.
  std::optional<score::Summary> summary;
  /// Only a city keeps a score.
  bool has_city = false;
  Micros length;
  std::vector<std::filesystem::path> files;
  std::optional<double> lufs;
  /// Which bars an excerpt holds and why, in sentences.
  std::string account;
};

struct RenderRequest {
  SessionRequest session;
  std::optional<std::filesystem::path> output;
  /// Empty leaves out the audio, and changes nothing else.
  std::optional<AudioOptions> audio = AudioOptions{};
  SampleRate rate;
  /// A folder for one file a stem, and one for the effect returns.
  std::optional<std::filesystem::path> stems;
  StemsBy stems_by = StemsBy::layer;
  bool skips_silent_stems = false;
  std::optional<double> lufs;
  /// An excerpt is chosen by times, by bars or as a highlight. It has no timing log, which counts from the
  /// start of the piece.
  std::optional<Micros> from;
  std::optional<Micros> to;
  std::optional<BarRange> bars;
  /// Its length, as a time or in bars.
  std::optional<events::Duration> highlight;
  /// Of the bars or the highlight, or else of every whole bar before the ending.
  bool is_loop = false;
  /// At both ends of the audio.
  std::optional<Micros> fade;
  bool has_report = false;
  /// Measures the loudness of the audio, as a report does anyway.
  bool is_metered = false;
  /// They get every cue too, from one thread at a time.
  std::vector<score::CueSink*> listeners;
  /// It gets the mix as it is written, interleaved, from one thread at a time.
  std::function<void(std::span<const float>)> hear;
  /// Writes one more file, about the result, which appears with the others or not at all.
  std::function<OutputFile*(const RenderResult&)> write_record;
};

RenderResult render(const RenderRequest& request, const Observer& observer = {});

}  // namespace crosstown::tools
