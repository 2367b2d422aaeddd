#include "composer/phrase_book.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "composer/control_lanes.hpp"
#include "composer/scope.hpp"
#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "core/timeline.hpp"

namespace crosstown::composer {

namespace {

struct PhraseKeys {
  std::optional<std::string> notes;
  std::optional<Meter> meter;
  std::optional<std::string> file;
  std::optional<std::string> track;
  std::optional<Interval> bars;
  BeatTicks pickup;
  std::optional<BeatTicks> quantise;

  void keys(auto& key) {
    key("notes", notes, "The phrase as text.");
    key("meter", meter, "The metre that the text is written in. With none, it is any that the piece has.");
    key("file", file, "A MIDI file, by its path from the scenario.");
    key("track", track, "The track's name, or its number from 1. It may be left out if only one has notes.");
    key("bars", bars, "The bars to take, such as 5..8, counted from 1 in the file's own metre.",
        Range{1, limits::song_bars, "from 1"});
    key("pickup", pickup, "How much to take from before the first of those bars.", Range{0, 16});
    key("quantise", quantise, "A grid to move the notes to. With none, they keep their timing.",
        Range{1.0 / 16, 4});
  }
};

Timeline bars_of(const midi::Song& song) {
  Timeline timeline;
  for (const midi::Metre& metre : song.metres)
    timeline.change_meter(song.ticks_of(metre.start), {metre.numerator, metre.denominator});
  return timeline;
}

// A DAW gives the first track the song's name, so only tracks with notes count as a choice.
int track_named(const midi::Song& song, const std::optional<std::string>& name) {
  std::vector<bool> has_notes(song.track_names.size());
  for (const midi::SongNote& note : song.notes) has_notes[note.track] = true;
  std::vector<int> tracks;
  std::vector<std::string_view> names;
  for (int track = 0; track < std::ssize(has_notes); ++track) {
    if (!has_notes[track]) continue;
    tracks.push_back(track);
    names.emplace_back(song.track_names[track]);
  }
  if (tracks.empty()) fail("the file has no notes");
  if (!name && tracks.size() > 1)
    fail("name a \"track\": {}", printable(fmt::format("{}", fmt::join(names, ", "))));
  if (!name) return tracks.front();
  if (!find_name(*name, names) && !name->empty() &&
      name->find_first_not_of("0123456789") == std::string::npos)
    return parse_whole(*name, 1, static_cast<int>(has_notes.size())) - 1;
  const std::size_t index = require_name("track", *name, names);
  if (find_name(*name, NameList(names).subspan(index + 1)))
    fail("several tracks are called {}; give the number of one, such as {}", in_quotes(*name),
         tracks[index] + 1);
  return tracks[index];
}

// It puts back at its end all that it has moved, so that any phrase can follow it.
void take_controls(const ControlLanes& lanes, BeatTicks origin, theory::Phrase& phrase) {
  std::set<theory::Controller> moved;
  for (theory::PhraseControl control : lanes.between(origin - phrase.pickup, origin + phrase.length)) {
    if (control.value) moved.insert(control.controller);
    control.at -= origin;
    if (moved.contains(control.controller)) phrase.controls.push_back(control);
  }
  for (const theory::Controller which : moved) phrase.controls.push_back({phrase.length, which});
}

// A note that was played in by hand may come a hair before its bar line, and still belongs to that bar.
theory::Phrase bars_from(const midi::Song& song, int track, const PhraseKeys& keys) {
  constexpr BeatTicks leeway = one_beat / 12;
  const Timeline timeline = bars_of(song);
  const Interval bars = keys.bars.value_or(Interval{1, limits::song_bars});
  if (bars.low != std::floor(bars.low) || bars.high != std::floor(bars.high))
    fail("expected whole bars, such as 5..8");
  const Bar first = timeline.bar_numbered(static_cast<std::int64_t>(bars.low));
  BeatTicks end = timeline.bar_numbered(static_cast<std::int64_t>(bars.high)).end();

  theory::Phrase phrase{.pickup = keys.pickup};
  std::optional<midi::PortChannel> part;
  for (const midi::SongNote& note : song.notes) {
    BeatTicks start = song.ticks_of(note.start);
    if (note.track != track || start < first.start - keys.pickup - leeway || start >= end - leeway) continue;
    if (!part) part = note.part();
    const BeatTicks length = std::max(one_beat / 64, song.ticks_of(note.end) - start);
    if (keys.quantise) start = *keys.quantise * ((start + *keys.quantise / 2) / *keys.quantise);
    phrase.notes.push_back(
        {std::max(start, first.start - keys.pickup) - first.start, length, note.pitch, {}, 1, note.velocity});
  }
  if (phrase.notes.empty())
    fail("the track has no notes from bar {}{}", bars.low,
         bars.high < limits::song_bars ? fmt::format(" to bar {}", bars.high) : "");
  std::ranges::stable_sort(phrase.notes, {},
                           [](const theory::PhraseNote& note) { return std::pair(note.at, note.pitch); });
  // A track often ends with its last note, which may hang a little over the bar line.
  if (bars.high == limits::song_bars)
    end = timeline
              .bar_at(std::max({first.start, first.start + phrase.notes.back().at,
                                song.ticks_of(song.track_ends[track]) - one_beat}))
              .end();
  phrase.length = end - first.start;
  take_controls(ControlLanes(song, *part), first.start, phrase);
  if (timeline.bar_at(end - BeatTicks{1}).meter == first.meter) phrase.bar_length = first.meter.length();
  return phrase;
}

void take_text(const Field& field, NamedPhrase& phrase) {
  static_cast<theory::Phrase&>(phrase) = field.parse(theory::parse_phrase);
  BeatTicks start;
  for (const BeatTicks line : phrase.bar_lines)
    phrase.bar_length = std::min(phrase.bar_length.value_or(line), line - std::exchange(start, line));
  if (phrase.meter) phrase.bar_length = phrase.meter->length();
}

}  // namespace

SharedPhrase phrase_in(const Field& field, const std::string& name) {
  NamedPhrase phrase{{}, name, field.node, field.path};
  if (field.node.kind == Node::Kind::list)
    field.refuse("expected text such as C4 D4 E4:2; put it in quotes if it begins with [");
  PhraseKeys keys;
  if (field.node.kind == Node::Kind::section) read(field, keys);
  if (field.node.kind == Node::Kind::section && keys.notes.has_value() == keys.file.has_value())
    field.refuse(R"(a phrase needs one of "notes" and "file")");
  phrase.meter = keys.meter;
  if (keys.file) {
    const midi::Song& song = song_named(field.at("file"));
    static_cast<theory::Phrase&>(phrase) =
        field.blame([&] { return bars_from(song, track_named(song, keys.track), keys); });
  } else {
    take_text(keys.notes ? field.at("notes") : field, phrase);
  }
  for (const theory::PhraseNote& note : phrase.notes) {
    for (const std::int64_t fact : {note.at.count, note.length.count, std::int64_t{note.pitch}})
      phrase.fingerprint = scrambled(phrase.fingerprint + static_cast<std::uint64_t>(fact) + 1);
    if (!note.articulation.empty()) phrase.articulations.insert(note.articulation);
  }
  return std::make_shared<const NamedPhrase>(std::move(phrase));
}

const midi::Song& song_named(const Field& file) {
  const ScoreScope& scope = scope_of(file);
  return *file.parse([&](const std::string& name) {
    const std::filesystem::path path = file.path_to(name);
    if (!scope.files->songs.contains(path))
      scope.files->songs.emplace(path, midi::load_song(*scope.assets, path, scope.warn));
    return &scope.files->songs.at(path);
  });
}

void check_bar_lines(const NamedPhrase& phrase, const std::vector<Meter>& meters) {
  const std::vector<Meter> choices = phrase.meter ? std::vector{*phrase.meter} : meters;
  if (std::ranges::all_of(choices, [&](const Meter& meter) { return phrase.fault_in(meter).has_value(); }))
    throw Error(*phrase.fault_in(choices.front()), "meter").at(phrase.written.place, phrase.path);
}

// A sound with none of its own plays any, since a line may be doubled by such a sound.
void check_articulation(std::string_view name, instruments::Sound sound) {
  if (sound == nullptr || sound->playing.articulations.empty()) return;
  require_name(fmt::format("articulation of {}", sound->name), name, names_in(sound->playing.articulations));
}

void check_articulations(const NamedPhrase& phrase, instruments::Sound sound) {
  for (const std::string& name : phrase.articulations)
    Field{phrase.written, phrase.path}.blame([&] { check_articulation(name, sound); });
}

SharedPhrase PhraseBook::find(std::string_view name) const {
  const auto found =
      std::ranges::find_if(phrases, [&](const SharedPhrase& one) { return same_name(one->name, name); });
  return found != phrases.end() ? *found : nullptr;
}

void read(const Field& field, PhraseBook& book) {
  constexpr std::size_t most_phrases = 1024;
  field.for_each_row(most_phrases, "phrases", [&](const Field& row) {
    std::erase(book.phrases, book.find(row.node.key));
    if (book.phrases.size() == most_phrases)
      field.refuse(fmt::format("past the limit of {} phrases", most_phrases));
    book.phrases.push_back(phrase_in(row, row.new_name()));
  });
}

void describe(const PhraseBook& book, Declaration& key) {
  key.rows = {any_short_row("A phrase. One value stands for its notes, such as C4 D4 E4:2.",
                            declarations_of(PhraseKeys{}))};
  for (const SharedPhrase& phrase : book.phrases)
    key.keys.push_back({.key = phrase->name, .help = "A phrase.", .value = text_of(phrase->written)});
  key.set(Declaration::Kind::table, flow_text(key.keys, "{}"));
}

SharedPhrase PhraseBook::named(const NameInUse& use) const {
  const auto names = mapped(phrases, [](const SharedPhrase& one) { return std::string_view(one->name); });
  return phrases[use.among("phrase", names)];
}

}  // namespace crosstown::composer
