#include "runtime/recent_cues.hpp"

namespace crosstown::runtime {

RecentCues::Ringing* RecentCues::find(score::NoteId id) {
  const auto found = std::ranges::lower_bound(notes_, id, {}, [](const Ringing& one) { return one.note.id; });
  return found != notes_.end() && found->note.id == id ? &*found : nullptr;
}

void RecentCues::follow(const score::Cue& cue) {
  match(
      cue.what,
      [&](const score::Note& note) {
        notes_.push_back({note, cue.beat, cue.frame});
      },
      [&](const score::Release& release) {
        if (Ringing* const ringing = find(release.id)) ringing->release = {cue.frame, release.fade};
      },
      [&](const score::Ramp& ramp) {
        if (Ringing* const ringing = find(ramp.id))
          std::tie(ringing->note.cents, ringing->note.gain, ringing->note.pan) =
              std::tie(ramp.cents, ramp.gain, ramp.pan);
      },
      [&](const score::HarmonyChange& change) {
        if (change.outcome != score::Outcome::timeout) harmonies_.push_back({cue.beat, cue.frame, change});
      },
      [&](const score::SectionChange& change) {
        sections_.push_back({cue.beat, cue.frame, change.name});
      },
      [&](const score::ScenarioChange& /*change*/) {
        notes_.clear();
        sections_.clear();
      });
}

void RecentCues::put_in_section(const std::string& name) {
  sections_.clear();
  if (!name.empty()) sections_.push_back({.change = name});
}

std::pair<Frames, Frames> RecentCues::Ringing::fade() const {
  return release.value_or(std::pair{note.length ? onset + *note.length : last_frame, note.fade_out});
}

// One that a pedal holds is taken to have its key down until now.
void RecentCues::forget_old_ones(Frames heard, SampleRate rate, const composer::Voices& voices) {
  constexpr std::ptrdiff_t most_ended = 48;
  const auto forget_past = [heard](auto& changes) {
    while (changes.size() > 1 && changes[1].frame < heard) changes.erase(changes.begin());
  };
  forget_past(harmonies_);
  forget_past(sections_);
  std::ptrdiff_t spare_ended = -most_ended;
  const auto end_of = [](const Ringing& ringing) { return ringing.fade().first + ringing.fade().second; };
  for (Ringing& ringing : notes_) {
    std::optional<Frames>& length = ringing.note.length;
    if (length && voices.is_pedalled(ringing.note.id))
      length = std::max(*length, heard + rate.frames(seconds(0.01)) - ringing.onset);
    spare_ended += end_of(ringing) < heard ? 1 : 0;
  }
  std::erase_if(notes_, [&](const Ringing& ringing) {
    return end_of(ringing) < heard && (spare_ended-- > 0 || end_of(ringing) < heard - rate.frames(run_up));
  });
}

// An envelope of the sound's own would begin again, so a note that was already dying by one is left out.
std::optional<score::Note> RecentCues::Ringing::from(Frames start, SampleRate rate) const {
  score::Note rest = note;
  const Frames age = start - onset;
  if (age <= Frames{}) return rest;
  if (rest.length) rest.length = std::max(Frames{}, *rest.length - age);
  if (!rest.reverse || rest.sound->sustains) rest.skip += rate.time(age);
  rest.fade_in = std::max(rate.frames(seconds(0.01)), rest.fade_in - age);
  rest.portamento = {};
  rest.is_slurred = false;
  const auto [fade_start, fade_length] = fade();
  if (fade_start >= start) return rest;
  if (fade_start + fade_length <= start || (rest.lets_go && !rest.sound->regions.empty()))
    return std::nullopt;
  rest.velocity = rest.velocity.value_or(score::velocity_for(rest.gain));
  rest.gain *= 1 - dsp::eased(start, fade_start, fade_length);
  rest.length = Frames{};
  rest.fade_out = fade_start + fade_length - start;
  return rest;
}

std::vector<score::Cue> RecentCues::cues_up_to(Frames heard, const Timeline& timeline) const {
  const Frames start = heard - timeline.rate().frames(run_up);
  std::vector<score::Cue> cues;
  for (const auto& [beat, frame, name] : sections_)
    cues.push_back({beat, frame, score::SectionChange{name, score::SectionCause::start}});
  for (const auto& [beat, frame, change] : harmonies_) cues.push_back({beat, frame, change});
  for (const Ringing& ringing : notes_) {
    const std::optional<score::Note> note = ringing.from(start, timeline.rate());
    if (!note) continue;
    cues.push_back({ringing.beat, std::max(start, ringing.onset), *note});
    if (ringing.release && ringing.release->first >= start)
      cues.push_back({timeline.tick_at(ringing.release->first), ringing.release->first,
                      score::Release{note->id, score::ReleaseReason::stopped, ringing.release->second}});
  }
  return cues;
}

}  // namespace crosstown::runtime
