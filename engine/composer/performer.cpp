#include "composer/performer.hpp"

#include <algorithm>
#include <limits>

namespace crosstown::composer {
namespace {

using score::Layer;
using score::ReleaseReason;

constexpr Frames never{std::numeric_limits<std::int64_t>::max()};
constexpr int voices_per_layer = 32;

}  // namespace

score::NoteId Performer::play(score::Note note) {
  const Frames now = frame();
  std::erase_if(sounding_, [&](const Sounding& other) { return other.silent_at < now; });
  if (const auto refused = make_room_for(note)) {
    announce(score::Drop{note.layer, *refused});
    return {};
  }
  note.id = {notes_++};
  sounding_.push_back({note.id, note.layer, note.pitch, agenda_.now(),
                       note.length ? now + *note.length + note.fade_out : never});
  peak_voices_ = std::max(peak_voices_, static_cast<int>(sounding_.size()));
  announce(note);
  return note.id;
}

// A horn holds a MIDI channel until its tail is over, so it cannot be stolen from; other layers give up their
// oldest.
std::optional<score::DropReason> Performer::make_room_for(const score::Note& note) {
  if (note.layer == Layer::horn) {
    const bool is_full =
        std::ranges::count(sounding_, Layer::horn, &Sounding::layer) >= score::max_sounding_horns;
    return is_full ? std::optional(score::DropReason::voice_limit) : std::nullopt;
  }
  const auto is_rival = [&](const Sounding& other) { return other.layer == note.layer && !other.released; };
  const auto is_unison = [&](const Sounding& other) {
    return is_rival(other) && note.pitch && other.pitch == note.pitch && other.onset == agenda_.now();
  };
  if (std::ranges::any_of(sounding_, is_unison)) return score::DropReason::unison;
  if (std::ranges::count_if(sounding_, is_rival) >= voices_per_layer) {
    fade(*std::ranges::find_if(sounding_, is_rival), ReleaseReason::stolen, seconds(0.05));
  }
  return std::nullopt;
}

void Performer::release(score::NoteId id, ReleaseReason why, Micros fade_length) {
  const auto found = std::ranges::lower_bound(sounding_, id, {}, &Sounding::id);
  if (found != sounding_.end() && found->id == id) fade(*found, why, fade_length);
}

// A slow pad can take longer to leave, since the pad that replaces it is as slow to arrive.
void Performer::release_outside(const theory::Scale& scale) {
  for (Sounding& note : sounding_) {
    if (!note.pitch || scale.contains(*note.pitch)) continue;
    fade(note, ReleaseReason::harmony, seconds(note.layer == Layer::pad ? 0.9 : 0.25));
  }
}

void Performer::release_all(Micros fade_length) {
  for (Sounding& note : sounding_) fade(note, ReleaseReason::ending, fade_length);
}

void Performer::fade(Sounding& note, ReleaseReason why, Micros length) {
  const Frames frames = clock_.rate().frames(length);
  note.released = true;
  if (frame() + frames >= note.silent_at) return;
  note.silent_at = frame() + frames;
  announce(score::Release{note.id, why, frames});
}

score::Summary Performer::summary() const {
  constexpr Micros closing_silence = seconds(0.05);
  Frames silent_at = frame();
  for (const Sounding& note : sounding_) silent_at = std::max(silent_at, note.silent_at);
  return {silent_at + clock_.rate().frames(closing_silence), notes_, peak_voices_};
}

}  // namespace crosstown::composer
