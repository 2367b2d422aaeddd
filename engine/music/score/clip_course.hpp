// How one voice plays a clip. Its frames are those of the audio, so the voice is in step however late it is
// heard of, and the composer, the streamer and the mixer all work out the same from it.
#pragma once

#include <algorithm>
#include <optional>

#include "dsp/power_fade.hpp"
#include "instruments/clip_file.hpp"

namespace crosstown::score {

/// A cut into a clip, or out of one, is hidden by a fade of this length.
inline constexpr Micros clip_edge = seconds(0.005);

/// The audio that a voice reads.
struct ClipAudio {
  instruments::SharedClipFile file;
  /// For a loop whose end leads straight into its start, in the file's own frames. Such a loop may end on a
  /// loud sample, so that sample is held for the leeway, and then dies away.
  std::optional<dsp::Loop> seam;

  Frames length_at(SampleRate rate) const {
    return file->at_rate(file->length, rate) +
           (seam ? rate.frames(instruments::clip_leeway + clip_edge) : Frames{});
  }
};

struct ClipCourse {
  /// Where a voice opens or closes. Two edges that lie together add up to 1.
  struct Edge {
    Frames at;
    Frames length;
  };

  /// A run of the audio, and the frame of the clip at which it starts.
  struct Stretch {
    Frames start;
    Frames end;
    Frames from;
  };

  /// When the clip's first frame sounds, or would have.
  Frames origin;
  Edge opening;
  Edge closing{last_frame};
  /// For so long, its first sample is taken from it, as the last one of the clip that it cuts off dies away.
  /// Then neither two parts of one recording nor two that have nothing in common make a step.
  Frames settling;
  dsp::PowerFade fade;
  /// Of all its audio.
  Frames length;
  /// Where its loop begins in the clip, and how long that lasts.
  Frames loop_start;
  Frames lap;
  bool is_seamless = false;
  /// Further laps, for a voice that must go on under a fade.
  std::int64_t repeats = 0;
  double pan = 0;

  void delay(Frames by) {
    for (Frames* frame : {&origin, &opening.at, &closing.at, &fade.start}) *frame += by;
  }

  /// Only its tail lies past this.
  Frames end_of_lap() const { return origin + loop_start + lap * (repeats + 1); }

  Frames silent_at() const {
    return std::min({origin + lap * repeats + length, closing.at + closing.length,
                     fade.to == 0 ? fade.end() : last_frame});
  }

  double gain_at(Frames frame) const {
    return fade.gain_at(frame) * dsp::eased(frame, opening.at, opening.length) *
           (1 - dsp::eased(frame, closing.at, closing.length));
  }

  /// Whether that gain is 1 all the way.
  bool is_full(const Stretch& part) const {
    return fade.to == 1 &&
           part.start >= std::max({fade.end(), opening.at + opening.length, origin + settling}) &&
           part.end <= closing.at;
  }

  /// One for each lap that sounds between these frames.
  void for_each_stretch(Frames start, Frames end, const auto& visit) const {
    start = std::max(start, opening.at);
    end = std::min(end, silent_at());
    for (std::int64_t index = 0; index <= repeats && origin + lap * index < end; ++index) {
      const Frames its_origin = origin + lap * index;
      const Frames first = its_origin + (is_seamless && index > 0 ? loop_start : Frames{});
      const Frames last = its_origin + (is_seamless && index < repeats ? loop_start + lap : length);
      const Frames from = std::max(start, first);
      if (from < std::min(end, last)) visit(Stretch{from, std::min(end, last), from - its_origin});
    }
  }
};

}  // namespace crosstown::score
