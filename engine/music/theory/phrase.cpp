#include "theory/phrase.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "core/error.hpp"
#include "core/numbers.hpp"

namespace crosstown::theory {

namespace {

constexpr std::size_t most_phrase_notes = 16'384;

/// Each of these is a word by itself, with or without spaces round it.
constexpr std::string_view phrase_signs = "|()<>*";

/// Words end at a space or a sign, except inside square brackets.
std::vector<std::string_view> phrase_words(std::string_view text) {
  const std::string ends = fmt::format(" \t\r\n{}", phrase_signs);
  std::vector<std::string_view> words;
  for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size()))) {
    const std::size_t closed = text.starts_with('[') ? text.find(']') : 0;
    if (closed == std::string_view::npos) fail("the [ of {} is never closed", in_quotes(text));
    words.push_back(text.substr(0, std::max<std::size_t>(1, text.find_first_of(ends, closed))));
  }
  return words;
}

Degree parse_degree(std::string_view word) {
  std::string_view rest = word;
  int octaves = 0;
  for (; (rest.starts_with('^') || rest.starts_with('_')) && std::abs(octaves) < 4; rest.remove_prefix(1))
    octaves += rest.starts_with('^') ? 1 : -1;
  const bool is_natural = rest.starts_with('n');
  if (is_natural) rest.remove_prefix(1);
  const int sharps = take_accidentals(rest);
  if (rest.empty() || rest.find_first_not_of("0123456789") != std::string_view::npos)
    fail("this phrase is in degrees, so expected one such as 5, b3 or ^1");
  return {parse_whole(rest, 1, 15) - 1, sharps != 0 || is_natural ? std::optional(sharps) : std::nullopt,
          octaves};
}

/// Any note of a MIDI keyboard, where a setting takes only those that the built-in sounds are made for.
Pitch parse_phrase_pitch(std::string_view word) {
  const std::optional<NoteName> name = take_note_name(word);
  if (!name || word.size() != 1 || word < "0" || word > "8")
    fail("expected a note with its octave, such as C4 or Bb2:0.5, or r for a rest");
  return (*name + -7 * name->sharps()).pitch_class().from(octave * (word.front() - '0' + 1)) + name->sharps();
}

class PhraseReader {
 public:
  Phrase read(std::string_view text) {
    const std::vector<std::string_view> words = phrase_words(text);
    is_in_degrees_ = std::ranges::any_of(words, [](std::string_view word) {
      return word.substr(word.starts_with('[') ? 1 : 0).find_first_of("0123456789^_#") == 0;
    });
    for (const std::string_view word : words) at_place({in_quotes(word)}, [&] { take(word); });
    if (is_in_pickup_) fail("a pickup must end with a bar line, |");
    if (!tied_.empty()) fail("the last note is tied to nothing");
    if (phrase_.length == BeatTicks{}) fail("the phrase has no notes");
    if (is_in_slur_) fail("a slur is never closed by a )");
    if (is_pedal_down_) take_pedal(false);
    finish_dynamics();
    return std::move(phrase_);
  }

 private:
  void take(std::string_view word) {
    if (word == "|") return take_bar_line();
    if (word == "pickup" && phrase_.length == BeatTicks{} && phrase_.notes.empty()) is_in_pickup_ = true;
    else if (word == "~" && !latest_.empty()) tied_ = latest_;
    else if (const auto level = dynamic_named(word)) dynamics_.mark(phrase_.length, *level);
    else if (word == "<" || word == ">") dynamics_.hairpin(phrase_.length, word == "<" ? 1 : -1);
    else if (word == "(" || word == ")") take_slur(word == "(");
    else if (word == "*" || find_name(word, name_array("ped", "ped."))) take_pedal(word != "*");
    else if (word.size() > 1 && word.starts_with('@')) articulation_ = word.substr(1);
    else take_notes(word);
  }

  void take_slur(bool opens) {
    if (std::exchange(is_in_slur_, opens) == opens)
      fail("{}", opens ? "a slur is open already" : "no slur is open");
    slurring_.clear();
  }

  void take_pedal(bool presses) {
    if (!std::exchange(is_pedal_down_, presses) && !presses) fail("the pedal is not down; Ped presses it");
    phrase_.controls.push_back({phrase_.length, controller::sustain, presses ? fully_on : 0, false, presses});
  }

  void finish_dynamics() {
    dynamics_.finish(phrase_.length);
    if (dynamics_.has_hairpins()) phrase_.dynamics = std::make_shared<const Dynamics>(dynamics_);
    for (PhraseNote& note : phrase_.notes) note.stress *= phrase_.dynamics ? 1 : dynamics_.at(note.at);
  }

  // A rest or a short note leaves a gap, which nothing is joined across.
  void join_to_last(std::size_t first_new, bool leaves_gap) {
    if (first_new < phrase_.notes.size() && !slurring_.empty()) {
      for (const std::size_t index : slurring_)
        phrase_.notes[index].slurs_on = std::ranges::count(latest_, index) == 0;
      for (PhraseNote& note : std::span(phrase_.notes).subspan(first_new)) note.is_slurred = true;
    }
    slurring_ = is_in_slur_ && !leaves_gap ? latest_ : std::vector<std::size_t>{};
  }

  void take_bar_line() {
    if (std::exchange(is_in_pickup_, false)) {
      phrase_.pickup = std::exchange(phrase_.length, {});
      for (PhraseNote& note : phrase_.notes) note.at -= phrase_.pickup;
      for (PhraseControl& control : phrase_.controls) control.at -= phrase_.pickup;
      dynamics_.move_by(BeatTicks{} - phrase_.pickup);
    } else if (phrase_.length > (phrase_.bar_lines.empty() ? BeatTicks{} : phrase_.bar_lines.back())) {
      phrase_.bar_lines.push_back(phrase_.length);
    }
  }

  // The marks may stand before the length or after it.
  void take_notes(std::string_view word) {
    std::string bare(word);
    const bool ties = std::erase(bare, '~') > 0;
    const bool is_accented = std::erase(bare, '!') > 0;
    const bool is_ghosted = std::erase(bare, '?') > 0;
    const bool is_short = std::erase(bare, '\'') > 0;
    const std::size_t colon = bare.find(':');
    const BeatTicks length =
        colon == std::string::npos ? one_beat : beats(parse_number(bare.substr(colon + 1), 1.0 / 64, 1024));
    const std::string_view names = std::string_view(bare).substr(0, colon);

    latest_.clear();
    const PhraseNote note{phrase_.length,
                          is_short ? length / 2 : length,
                          0,
                          {},
                          (is_accented ? 1.22 : 1) * (is_ghosted ? 0.65 : 1),
                          {},
                          articulation_};
    const std::size_t first_new = phrase_.notes.size();
    for (const std::string_view name : split(same_name(names, "r") ? "" : names, "[]+, ")) {
      if (!name.empty()) add(name, note);
    }
    if (latest_.empty() && !same_name(names, "r")) fail("a note is missing");
    if (!tied_.empty() && std::ranges::find_first_of(latest_, tied_) == latest_.end())
      fail("the note before is tied to it, but has another pitch");
    join_to_last(first_new, is_short);
    tied_ = ties ? latest_ : std::vector<std::size_t>{};
    phrase_.length += length;
  }

  void add(std::string_view name, PhraseNote note) {
    if (is_in_degrees_) note.degree = parse_degree(name);
    note.pitch = note.degree ? Key{}.pitch_of(*note.degree) : parse_phrase_pitch(name);
    const auto held =
        std::ranges::find(tied_, note.pitch, [&](std::size_t index) { return phrase_.notes[index].pitch; });
    if (phrase_.notes.size() == most_phrase_notes) fail("past the limit of {} notes", most_phrase_notes);
    if (latest_.size() == 32) fail("past the limit of 32 notes in a chord");
    latest_.push_back(held != tied_.end() ? *held : phrase_.notes.size());
    if (held != tied_.end()) phrase_.notes[*held].length += note.length;
    else phrase_.notes.push_back(note);
  }

  Phrase phrase_;
  bool is_in_degrees_ = false;
  bool is_in_pickup_ = false;
  bool is_in_slur_ = false;
  bool is_pedal_down_ = false;
  Dynamics dynamics_;
  std::string articulation_;
  /// Indices of the notes of the last word, and of those that wait to be carried on.
  std::vector<std::size_t> latest_;
  std::vector<std::size_t> tied_;
  /// Of those that a slur will join to the next.
  std::vector<std::size_t> slurring_;
};

std::string beats_text(BeatTicks length) {
  return fmt::format("{:.4g} beat{}", in_beats(length), length == one_beat ? "" : "s");
}

}  // namespace

// Thirds of a beat are often typed as 0.33, and then the fault is small and the cure is a fraction.
std::optional<std::string> Phrase::fault_in(const Meter& meter) const {
  const BeatTicks bar = meter.length();
  if (pickup > bar)
    return fmt::format("the pickup has {}, which is more than a bar of {}", beats_text(pickup), meter.text());
  BeatTicks start;
  for (const BeatTicks line : bar_lines) {
    const BeatTicks held = line - start;
    const BeatTicks over = held - bar * std::max<std::int64_t>(1, (held + bar / 2) / bar);
    if (over != BeatTicks{}) {
      const BeatTicks size{std::abs(over.count)};
      const bool may_be_pickup = start == BeatTicks{} && pickup == BeatTicks{} && held <= bar / 2;
      return fmt::format("bar {} has {}, which is {} too {} for {}{}", start / bar + 1, beats_text(held),
                         beats_text(size), over > BeatTicks{} ? "many" : "few", meter.text(),
                         size < one_beat / 20
                             ? "; write a third of a beat as 1/3"
                             : (may_be_pickup ? "; if it is a pickup, begin with the word pickup" : ""));
    }
    start = line;
  }
  return std::nullopt;
}

Phrase Phrase::in(Key key) const {
  Phrase spelt = *this;
  for (PhraseNote& note : spelt.notes) {
    if (note.degree) note.pitch = key.pitch_of(*note.degree);
  }
  return spelt;
}

Phrase parse_phrase(std::string_view text) {
  Phrase phrase = PhraseReader().read(fmt::format("{}", fmt::join(words_of(text), " ")));
  std::ranges::stable_sort(phrase.notes, {},
                           [](const PhraseNote& note) { return std::pair(note.at, note.pitch); });
  return phrase;
}

}  // namespace crosstown::theory
