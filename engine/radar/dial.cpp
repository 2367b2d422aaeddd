#include "radar/dial.hpp"

#include <algorithm>

namespace crosstown::radar {

using midi::SongTicks;

Dial::Dial(const midi::Song& song) {
  const SongTicks whole_note = song.tempo.beat() * 4;
  sections_.push_back({{}, whole_note});
  for (const midi::Metre& metre : song.metres)
    begin_section(metre.start, whole_note * metre.numerator / metre.denominator, whole_note / 128);
}

// A metre in mid-bar cuts that bar short, as after a pickup. One that is a hair late belongs to the bar line.
void Dial::begin_section(SongTicks start, SongTicks bar, SongTicks leeway) {
  const Section last = sections_.back();
  const SongTicks rest = (start - last.start) % last.bar;
  const Section cut{start - rest, rest, last.first_bar + (start - last.start) / last.bar};
  if (rest <= leeway) return sections_.push_back({cut.start, bar, cut.first_bar});
  sections_.push_back(cut);
  sections_.push_back({start, bar, cut.first_bar + 1});
}

const Dial::Section& Dial::section_at(SongTicks position) const {
  return *std::prev(std::ranges::upper_bound(sections_, position, {}, &Section::start));
}

std::int64_t Dial::bar_at(SongTicks position) const {
  const Section& section = section_at(position);
  return section.first_bar + (position - section.start) / section.bar;
}

Slots Dial::nearest_slot(SongTicks position) const {
  const Section& section = section_at(position);
  const SongTicks into_bar = (position - section.start) % section.bar;
  return bar_slots * bar_at(position) + Slots{(into_bar * bar_slots.count + section.bar / 2) / section.bar};
}

SongTicks Dial::position_of(Slots slot) const {
  const std::int64_t bar = slot / bar_slots;
  const Section& section = *std::prev(std::ranges::upper_bound(sections_, bar, {}, &Section::first_bar));
  return section.start + section.bar * (bar - section.first_bar) +
         section.bar * (slot % bar_slots).count / bar_slots.count;
}

}  // namespace crosstown::radar
