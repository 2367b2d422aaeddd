// The clips of one layer. The synth mixes from one of these, and the streamer runs a copy ahead of it to see
// what must be decoded. It is real-time safe once it has been reserved.
#pragma once

#include <algorithm>
#include <variant>
#include <vector>

#include "clips/clip_stream.hpp"
#include "score/cue.hpp"

namespace crosstown::clips {

struct ClipVoice {
  score::ClipId id;
  ClipStream* stream;
  score::ClipCourse course;
  /// Of each side.
  std::array<float, 2> gains;
};

/// When the mix lets a layer be heard. Outside that, its clips are neither decoded nor played.
struct Hearing {
  Frames until = last_frame;
  /// It has a send, so what it plays is remembered for long.
  bool is_wet = false;

  friend bool operator==(const Hearing&, const Hearing&) = default;
};

class ClipTrack {
 public:
  using Change = std::variant<ClipVoice, Hearing>;
  using Stretch = score::ClipCourse::Stretch;

  /// Nothing before these frames matters, of a layer that has a send and of one that has none.
  struct Outset {
    Frames wet;
    Frames dry;
  };

  /// The one that is heard lets go of each voice's stream when it has done with that.
  enum class Role { heard, looks_ahead };

  explicit ClipTrack(Role role = Role::looks_ahead) : role_(role) {}

  /// Allocates if it has no room.
  void schedule(Frames at, const Change& change);
  void reserve();
  bool has_room() const { return scheduled_.size() < scheduled_.capacity(); }
  bool is_idle() const { return playing_.empty() && scheduled_.empty(); }
  bool has_voice_of(const ClipStream& stream) const;

  /// Moves on from `start`. `visit` gets each voice with each stretch of it that is heard.
  void advance(Frames start, Frames end, Outset outset, const auto& visit) {
    auto next = scheduled_.begin();
    while (start < end) {
      while (next != scheduled_.end() && next->first <= start) apply(next++->second);
      const Frames stop = next != scheduled_.end() ? std::min(end, next->first) : end;
      for (Playing& playing : playing_) {
        playing.voice.course.for_each_stretch(std::max(start, hearing_.is_wet ? outset.wet : outset.dry),
                                              std::min(stop, hearing_.until),
                                              [&](const Stretch& stretch) { visit(playing, stretch); });
      }
      std::erase_if(playing_, [&](const Playing& playing) {
        const bool is_over = playing.voice.course.silent_at() <= stop;
        if (is_over) finish_with(playing.voice);
        return is_over;
      });
      start = stop;
    }
    scheduled_.erase(scheduled_.begin(), next);
  }

  /// The same up to this frame, with nothing heard.
  void skip_to(Frames frame) {
    advance(frame - Frames{1}, frame, {last_frame, last_frame}, [](const auto&... /*unheard*/) {});
  }

  /// A voice, and what it needs to get over a gap with no click.
  struct Playing {
    /// Adds the stretch to a bus that begins with it. Returns how many gaps have begun there.
    int mix(const Stretch& stretch, dsp::Stereo bus);

    ClipVoice voice;
    /// The last frame that it had, which dies away in a gap.
    std::array<float, 2> last{};
    /// It rises again after one.
    float presence = 1;

   private:
    void mix_page(const Stretch& stretch, const Page& page, dsp::Stereo bus);
    void mix_gap(const Stretch& stretch, dsp::Stereo bus);
  };

 private:
  void apply(const Change& change);
  void finish_with(const ClipVoice& voice) const {
    if (role_ == Role::heard) voice.stream->let_go();
  }

  Role role_;

  std::vector<std::pair<Frames, Change>> scheduled_;
  /// In the order of summing.
  std::vector<Playing> playing_;
  Hearing hearing_;
};

}  // namespace crosstown::clips
