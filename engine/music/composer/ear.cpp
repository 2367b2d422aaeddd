#include "composer/ear.hpp"

#include <algorithm>

namespace crosstown::composer {

namespace {

constexpr BeatTicks span_of_memory = one_beat * 8;

}  // namespace

void Ear::Plan::keep(State& state) {
  state("layer statement origin from until", layer, statement, origin, from, until);
  if (!statement) fail("it expects a phrase that it does not hold");
}

// A pickup may lead nowhere, and a riff has no pitches until it has its chord.
void Ear::expect(const score::Layer& layer, const Passage& passage, BeatTicks now) {
  const BeatTicks from = passage.origin + passage.from;
  const BeatTicks until =
      passage.to == BeatTicks{} ? passage.origin : passage.origin + passage.statement->phrase.length;
  std::erase_if(plans_, [&](const Plan& plan) { return plan.until + span_of_memory < now; });
  bool is_known = passage.statement->fit == Fit::root;
  for (Plan& plan : plans_) {
    if (plan.layer != &layer) continue;
    const bool goes_on = plan.statement == passage.statement && plan.origin == passage.origin;
    plan.until = goes_on ? until : std::min(plan.until, from);
    is_known |= goes_on;
  }
  if (!is_known) plans_.push_back({&layer, passage.statement, passage.origin, from, until});
}

void Ear::give_up(const SharedStatement& statement, BeatTicks now) {
  for (Plan& plan : plans_) {
    if (plan.statement == statement) plan.until = std::min(plan.until, now);
  }
}

std::vector<Ear::Note> Ear::notes_between(BeatTicks from, BeatTicks to) const {
  std::vector<Note> found;
  for (const Plan& plan : plans_) {
    const std::vector<theory::PhraseNote>& notes = plan.statement->phrase.notes;
    const BeatTicks first = std::max(plan.from, from - span_of_memory) - plan.origin;
    for (auto note = std::ranges::lower_bound(notes, first, {}, &theory::PhraseNote::at);
         note != notes.end() && plan.origin + note->at < std::min(to, plan.until); ++note) {
      const BeatTicks onset = plan.origin + note->at;
      if (onset + note->length > from)
        found.push_back(
            {plan.layer, note->pitch, onset, onset + note->length, plan.statement->fit == Fit::none});
    }
  }
  return found;
}

int Ear::opening_at(BeatTicks tick) const {
  const std::vector<Note> recent = notes_between(tick - span_of_memory / 2, tick + one_beat / 2);
  const auto is_new = [&](const Note& note) { return note.from > tick - one_beat * 3 / 4; };
  if (std::ranges::any_of(recent, is_new)) return -1;
  return recent.empty() ? 0 : 1;
}

bool Ear::may_begin_in(const Bar& bar) const {
  return std::ranges::any_of(plans_, [&](const Plan& plan) {
    return plan.until <= bar.start && plan.until > bar.start - bar.meter.length();
  });
}

}  // namespace crosstown::composer
