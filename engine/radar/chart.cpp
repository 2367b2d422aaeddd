#include "radar/chart.hpp"

#include <algorithm>
#include <set>

#include "core/limits.hpp"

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

namespace {

/// `bars` count from 0, and the text from 1.
std::string bar_list(const std::set<std::int64_t>& bars) {
  constexpr std::size_t most_named = 6;
  std::string text = bars.size() == 1 ? "bar" : "bars";
  std::size_t named = 0;
  for (const std::int64_t bar : bars) {
    if (named == most_named) return text + fmt::format(" and {} more", bars.size() - named);
    text += fmt::format("{} {}", named++ > 0 ? "," : "", bar + 1);
  }
  return text;
}

void warn_of_crowded_bars(const Chart& chart, const Warn& warn) {
  std::set<std::int64_t> crowded;
  std::int64_t bar = -1;
  midi::SongTicks latest{-1};
  int onsets = 0;
  for (const Beat& beat : chart.beats) {
    const midi::SongTicks start = chart.note_of(beat).start;
    if (std::exchange(latest, start) == start) continue;
    if (const std::int64_t next = chart.dial.bar_at(start); std::exchange(bar, next) != next) onsets = 0;
    if (++onsets > bar_slots.count) crowded.insert(bar);
  }
  if (!crowded.empty())
    warn(fmt::format("more than 16 onsets in {}, so some share a slot", bar_list(crowded)));
}

void warn_of_strays(const Chart& chart, const Warn& warn) {
  std::set<std::int64_t> bars;
  std::int64_t strays = 0;
  Micros worst;
  for (const Beat& beat : chart.beats) {
    const midi::SongNote& note = chart.note_of(beat);
    const midi::SongTicks slot = chart.dial.position_of(beat.slot);
    const midi::SongTicks neighbour = chart.dial.position_of(beat.slot + Slots{note.start < slot ? -1 : 1});
    if (4 * std::abs((note.start - slot).count) <= std::abs((neighbour - slot).count)) continue;
    ++strays;
    bars.insert(chart.dial.bar_at(note.start));
    worst = std::max(worst, Micros{std::abs((note.time - chart.time_of(beat.slot)).count)});
  }
  if (strays == 0) return;
  warn(fmt::format("{} far from a slot (over a quarter of one, and up to {:.0f} ms), in {}",
                   strays == 1 ? "1 note is" : fmt::format("{} notes are", strays), 1000 * in_seconds(worst),
                   bar_list(bars)));
}

}  // namespace

Chart::Chart(midi::Song imported, std::vector<Track> chosen)
    : song(std::move(imported)), tracks(std::move(chosen)), dial(song) {
  if (!song.notes.empty() && dial.bar_at(song.notes.back().start) >= limits::song_bars)
    fail("the song is past the limit of {} bars", limits::song_bars);
  for (const midi::SongNote& note : song.notes) {
    const auto track = std::ranges::find_if(tracks, [&](const Track& each) { return each.takes(note); });
    if (track == tracks.end()) continue;
    const Site site{static_cast<int>(beats.size()), track->payload.chance_for(note)};
    beats.push_back({static_cast<int>(&note - song.notes.data()), static_cast<int>(track - tracks.begin()),
                     dial.nearest_slot(note.start)});
    if (sites.empty() || beats[sites.back().beat].slot != beats.back().slot) sites.push_back(site);
    if (site.chance > sites.back().chance) sites.back() = site;
  }
}

const std::string& Chart::track_name(const Beat& beat) const {
  const std::string& name = tracks[beat.track].name;
  return name.empty() ? song.track_names[note_of(beat).track] : name;
}

void Chart::review(const Warn& warn) const {
  if (song.notes.empty()) return warn("the song has no notes, so the chart is empty");
  std::vector<bool> is_used(tracks.size());
  for (const Beat& beat : beats) is_used[beat.track] = true;
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    if (!is_used[track]) warn(fmt::format("the track {} takes no notes", in_quotes(tracks[track].name)));
  }
  warn_of_crowded_bars(*this, warn);
  warn_of_strays(*this, warn);
}

}  // namespace crosstown::radar
