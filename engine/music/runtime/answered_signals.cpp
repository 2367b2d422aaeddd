#include "runtime/answered_signals.hpp"

namespace crosstown::runtime {

void AnsweredSignals::hear(const events::Event& event) {
  if (const auto* answer = event.as<events::LiveAnswer>()) announced_ = *answer;
  const auto* const signal = event.as<events::Signal>();
  if (signal == nullptr || !announced_ || announced_->name != signal->name) return;
  // The composer may not have got as far as this event, but it has passed the one before.
  while (!answered_.empty() &&
         answered_.begin()->second.time + one_minute * 2 < answered_.rbegin()->second.time)
    answered_.erase(answered_.begin());
  answered_[event.line] = {std::exchange(announced_, {})->layer, event.time};
}

bool AnsweredSignals::begins_a_repeat(const auto& onset, auto& ids) {
  constexpr std::size_t most_remembered = 4096;
  const auto signal = onset.cause ? answered_.find(onset.cause->event_line) : answered_.end();
  if (signal == answered_.end() || signal->second.layer != onset.layer->name) return false;
  if (ids.size() == most_remembered) ids.erase(ids.begin());
  ids.insert(onset.id);
  return true;
}

// Only the last few can still have anything to play. A restored note that is not known of is not ended
// either.
void AnsweredSignals::keep(State& state) {
  const auto keep_last = [&](std::string_view name, auto& all) {
    std::decay_t<decltype(all)> last(std::prev(all.end(), std::min<std::ptrdiff_t>(64, std::ssize(all))),
                                     all.end());
    state.field(name, state.loads() ? all : last);
  };
  keep_last("signals", answered_);
  keep_last("clips", clips_);
}

bool AnsweredSignals::is_a_repeat(const score::Cue& cue) {
  bool repeats = false;
  match(
      cue.what,
      [&](const score::Note& note) { repeats = !note.phrase.empty() && begins_a_repeat(note, notes_); },
      [&](const score::Release& release) { repeats = notes_.contains(release.id); },
      [&](const score::Ramp& ramp) { repeats = notes_.contains(ramp.id); },
      [&](const score::Clip& clip) { repeats = clips_.contains(clip.id) || begins_a_repeat(clip, clips_); });
  return repeats;
}

}  // namespace crosstown::runtime
