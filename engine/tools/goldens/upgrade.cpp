#include "goldens/upgrade.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <deque>

#include "core/numbers.hpp"
#include "theory/key.hpp"

namespace crosstown::tools {

namespace {

/// One name for each pitch, if `word` begins with a pitch or is a pitch class.
std::string respelled(std::string_view word) {
  std::string_view rest = word;
  const auto name = theory::take_note_name(rest);
  if (name && rest.empty()) return std::string(name->pitch_class().name());
  if (!name || std::isdigit(static_cast<unsigned char>(rest.front())) == 0) return std::string(word);
  const theory::Pitch natural = theory::PitchClass(name->pitch_class().number() - name->sharps()).number();
  const theory::Pitch pitch = (rest.front() - '0' + 1) * theory::octave + natural + name->sharps();
  return theory::pitch_name(pitch) + std::string(rest.substr(1));
}

std::string respelled(const Item& item) {
  std::string text;
  for (const std::string_view word : split(item.value, " ")) text += respelled(word) + " ";
  return text;
}

/// Each item that differs from one of `now` only in its spelling takes that spelling.
void spell_alike(Rows& was, const Rows& now) {
  for (const auto& [key, items] : now) {
    const auto row = was.find(key);
    if (row == was.end()) continue;
    std::map<std::string, std::deque<std::string>> spellings;
    for (const Item& item : items) spellings[respelled(item)].push_back(item.value);
    for (Item& item : row->second) {
      std::deque<std::string>& left = spellings[respelled(item)];
      if (left.empty()) continue;
      item.value = left.front();
      left.pop_front();
    }
  }
}

Account without_hashes_of_sounds(Account account) {
  std::erase_if(account.aspects[Aspect::dynamics],
                [](const auto& row) { return row.first.voice.starts_with("sound "); });
  return account;
}

double decibels_in(const std::vector<Item>& row) {
  const std::string& text = row.front().value;
  return parse_number(text.substr(0, text.find(' ')), -1000, 1000);
}

// The last of a fade may change by any number of decibels, and no one would hear it.
std::optional<LevelChange> largest_level_change(const Rows& was, const Rows& now) {
  std::map<std::int64_t, LevelChange> bars;
  for (const auto& [rows, level] : {std::pair{&was, &LevelChange::was}, {&now, &LevelChange::now}}) {
    for (const auto& [key, row] : *rows) {
      if (key.voice != "mix" || row.empty()) continue;
      LevelChange& change = bars.try_emplace(key.slot, LevelChange{key.slot}).first->second;
      change.*level = std::max(decibels_in(row), LevelChange::silence);
    }
  }
  const auto largest = std::ranges::max_element(
      bars, {}, [](const auto& bar) { return std::abs(bar.second.now - bar.second.was); });
  return largest != bars.end() ? std::optional(largest->second) : std::nullopt;
}

std::string level_text(const LevelChange& change) {
  if (std::abs(change.now - change.was) < 0.005) return "no bar's level changes by 0.01 dB";
  if (change.was == LevelChange::silence)
    return fmt::format("the largest change of level is in bar {}, from silence to {:.1f} dB", change.bar,
                       change.now);
  if (change.now == LevelChange::silence)
    return fmt::format("the largest change of level is in bar {}, from {:.1f} dB to silence", change.bar,
                       change.was);
  return fmt::format("the largest change of level is {:+.2f} dB, in bar {}", change.now - change.was,
                     change.bar);
}

std::string notes_text(const Comparison& notes) {
  const auto first = notes.first();
  if (!first) return "the notes are the same";
  if (first->aspect == Aspect::midi)
    return "the notes have the same pitches, onsets and levels, but their MIDI file differs";
  return fmt::format("the {} from {}: {}",
                     first->aspect == Aspect::traffic ? "traffic and so the notes differ" : "notes differ",
                     notes.place_text(first->beat), first->with_cause());
}

}  // namespace

std::string HeardChange::text() const { return notes_text(notes) + (level ? "; " + level_text(*level) : ""); }

HeardChange heard_change(const Account& was, const Account& now) {
  Account earlier = without_hashes_of_sounds(was);
  spell_alike(earlier.aspects[Aspect::harmony], now.aspects[Aspect::harmony]);
  return {
      compare(earlier, without_hashes_of_sounds(now), std::span(all_aspects).first(all_aspects.size() - 1)),
      largest_level_change(was.aspects[Aspect::audio], now.aspects[Aspect::audio])};
}

}  // namespace crosstown::tools
