// How the layers keep from holding a semitone or a minor ninth between them. Every note passes through here,
// whatever plays it. It looks for a pitch that is clear of the notes that it must respect, whether they sound
// or are still to come, and damps those that must respect it. Only a written note never gives way.
#include <algorithm>

#include "composer/voice_allocator.hpp"

namespace crosstown::composer {

namespace {

/// A clash that is any shorter passes.
constexpr Micros shortest_held_clash = seconds(0.33);
constexpr Micros damping = seconds(0.12);

int trouble_with(const auto& obstacle, theory::Pitch heard, bool leaves_room) {
  const theory::Semitones interval = obstacle.heard - heard;
  if (theory::is_harsh(interval)) return obstacle.is_near ? 200 : 100;
  return leaves_room && obstacle.is_of_phrase && std::abs(interval) <= 2 ? 10 : 0;
}

}  // namespace

std::optional<Voices::Standing> Voices::standing_of(const score::Note& note, const Leeway& leeway) const {
  if (!note.pitch) return std::nullopt;
  const LayerSettings& layer = settings_.layers.at(*note.layer);
  if (layer.common.may_clash) return std::nullopt;
  const Role usual = note.layer->is_built_in() ? Role::background : Role::accompaniment;
  return Standing{note.is_written ? Role::fixed : leeway.role.value_or(usual),
                  *note.pitch + static_cast<int>(note.sound->tune / 100), layer.traits().touch != nullptr};
}

// Of a note that is fading, the first third is loud enough to count.
bool Voices::would_meet(const Sounding& other, const score::Note& note, const Standing& standing) const {
  const Frames held = clock_.frames(shortest_held_clash);
  const bool is_down = other.key_up > clock_.frame() && !other.released && !other.is_pedalled;
  const Frames end = is_down ? other.key_up : other.silent_at - other.fade_out * 2 / 3;
  return other.standing && other.layer != note.layer && (standing.is_of_band || other.standing->is_of_band) &&
         note.length.value_or(held) >= held && end >= clock_.frame() + held;
}

// What only rings on gives way to anything new.
bool Voices::yields_to(const Sounding& other, const Standing& standing) const {
  const bool rings_on = other.released || other.key_up <= clock_.frame();
  return other.standing->role < standing.role || (rings_on && other.standing->role != Role::fixed);
}

std::vector<Voices::Obstacle> Voices::obstacles_to(const score::Note& note, const Standing& standing) const {
  std::vector<Obstacle> obstacles;
  for (const Sounding& other : sounding_) {
    if (would_meet(other, note, standing) && !yields_to(other, standing))
      obstacles.push_back({other.standing->heard, true, other.is_of_phrase});
  }
  const BeatTicks now = clock_.unswung_now();
  const BeatTicks held = clock_.ticks(shortest_held_clash);
  const BeatTicks end =
      now + (note.length ? clock_.ticks(clock_.timeline().rate().time(*note.length)) : one_beat * 4);
  for (const Ear::Note& other : ear_.notes_between(now, end)) {
    if (other.layer != note.layer && other.from >= now && std::min(other.to, end) - other.from >= held &&
        (other.is_written || standing.role < Role::line) &&
        !settings_.layers.at(*other.layer).common.may_clash)
      obstacles.push_back({other.pitch, other.from < now + held, true});
  }
  return obstacles;
}

bool Voices::is_beside_own(const score::Note& note, theory::Semitones move) const {
  return std::ranges::any_of(sounding_, [&](const Sounding& other) {
    if (other.layer != note.layer || !other.pitch || other.released) return false;
    const theory::Semitones interval = *other.pitch - *note.pitch - move;
    return other.key_up > clock_.frame() + clock_.frames(shortest_held_clash) &&
           (interval == 0 || theory::is_harsh(interval));
  });
}

// The costs are in half semitones of movement. An octave is as good as a third, and down is better than up.
theory::Semitones Voices::best_move(const score::Note& note, const Standing& standing, const Leeway& leeway,
                                    const std::vector<Obstacle>& obstacles) const {
  const auto cost_of = [&](theory::Semitones move) {
    int trouble = 0;
    for (const Obstacle& other : obstacles)
      trouble = std::max(trouble, trouble_with(other, standing.heard + move, leeway.leaves_room));
    return trouble + 2 * (std::abs(move) == theory::octave ? 4 : std::abs(move)) + (move > 0 ? 1 : 0);
  };
  std::pair best{cost_of(0), 0};
  if (best.first == 0) return 0;
  const theory::PitchSet tones = leeway.tones.value_or(harmony_.chord_tones());
  for (theory::Semitones move = -theory::octave; move <= theory::octave; ++move) {
    const theory::Pitch pitch = *note.pitch - night_shift() + move;
    if ((move % theory::octave == 0 || tones.contains(theory::PitchClass(pitch))) &&
        leeway.range.contains(pitch) && *note.pitch + move <= 127 && cost_of(move) < best.first &&
        std::ranges::count(leeway.taken, pitch) == 0 && !is_beside_own(note, move))
      best = {cost_of(move), move};
  }
  return best.second;
}

// With nowhere to go, a line touches its note in passing. One that clashes only later is damped by then.
bool Voices::give_way(score::Note& note, Standing& standing, const Leeway& leeway) {
  if (standing.role == Role::fixed) return true;
  const std::vector<Obstacle> obstacles = obstacles_to(note, standing);
  last_move_ = best_move(note, standing, leeway, obstacles);
  *note.pitch += last_move_;
  standing.heard += last_move_;
  if (note.portamento.length > Frames{}) note.portamento.from_cents -= 100 * last_move_;
  if (last_move_ != 0 && note.treatment.empty()) note.treatment = "moved";
  const auto clashes = [&](const Obstacle& other) {
    return other.is_near && theory::is_harsh(other.heard - standing.heard);
  };
  if (std::ranges::none_of(obstacles, clashes)) return true;
  note.length = clock_.frames(shortest_held_clash - damping);
  note.fade_in = std::min(note.fade_in, *note.length);
  note.fade_out = std::min(note.fade_out, clock_.frames(damping));
  note.lets_go = note.slurs_on = false;
  return standing.role == Role::line;
}

void Voices::damp_clashes_with(const score::Note& note, const Standing& standing) {
  for (Sounding& other : sounding_) {
    if (would_meet(other, note, standing) && yields_to(other, standing) &&
        theory::is_harsh(other.standing->heard - standing.heard))
      fade(other, score::ReleaseReason::harmony, damping);
  }
}

// A tune may hang over into the next chord, unless it would lean on one of its tones.
void Voices::damp_strangers_to(theory::PitchSet chord) {
  for (Sounding& note : sounding_) {
    if (!note.standing || !note.standing->is_of_band || note.standing->role == Role::fixed) continue;
    const theory::PitchClass tone(*note.pitch - night_shift());
    if (!chord.contains(tone) && (!note.is_of_phrase || chord.contains(tone + -1))) fade_for_harmony(note);
  }
}

}  // namespace crosstown::composer
