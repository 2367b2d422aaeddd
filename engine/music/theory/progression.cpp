#include "theory/progression.hpp"

#include <algorithm>
#include <numeric>

#include "core/numbers.hpp"
#include "core/text_formats.hpp"

namespace crosstown::theory {

namespace {

struct StepKeys {
  std::optional<std::string> chord;
  std::optional<double> bars;
  std::optional<BeatTicks> beats;

  void keys(auto& key) {
    key("chord", chord, "A chord symbol or a Roman numeral.");
    key("bars", bars, "How long it lasts. With neither this nor beats, it lasts a bar.",
        Range{1.0 / 16, 256, "bars"});
    key("beats", beats, "How long it lasts, in place of bars.", Range{0.25, 1024});
  }
};

/// Its chord is read once all the others have shown how the progression is written.
struct WrittenStep {
  std::string chord;
  BarParts bars;
  std::optional<BeatTicks> beats;
};

WrittenStep step_in(const Field& field) {
  StepKeys keys;
  read(field, keys);
  if (!keys.chord) field.refuse("expected {chord: E7, bars: 2}, but there is no \"chord\"");
  if (keys.bars && keys.beats) field.refuse(R"(give "bars" or "beats", and not both)");
  return {*keys.chord, scaled(one_bar, keys.bars.value_or(1)), keys.beats};
}

/// A symbol may have spaces in it: within its brackets, or before a word that could begin no chord.
std::vector<std::string> symbols_in(std::string_view bar) {
  constexpr std::size_t longest_symbol = 64;
  std::vector<std::string> symbols;
  for (const std::string_view word : words_of(bar)) {
    const std::string* const last =
        symbols.empty() || symbols.back().size() > longest_symbol ? nullptr : &symbols.back();
    if (last != nullptr &&
        (std::ranges::count(*last, '(') > std::ranges::count(*last, ')') || continues_chord(word))) {
      symbols.back() += fmt::format(" {}", word);
    } else {
      symbols.emplace_back(word);
    }
  }
  return symbols;
}

/// Between bar lines, chords share the bar. With none, each has its own.
std::vector<WrittenStep> steps_in_line(std::string_view line) {
  const bool has_bar_lines = line.find('|') != std::string_view::npos;
  std::vector<WrittenStep> steps;
  for (const std::string_view bar : split(line, "|")) {
    const std::vector<std::string> symbols = symbols_in(bar);
    const std::int64_t sharers = has_bar_lines ? std::ssize(symbols) : 1;
    if (sharers > 16) fail("a bar is past the limit of 16 chords");
    for (std::int64_t index = 0; index < std::ssize(symbols); ++index) {
      const bool repeats = symbols[index] == "%" && !steps.empty();
      steps.push_back({repeats ? steps.back().chord : symbols[index],
                       one_bar * (index + 1) / sharers - one_bar * index / sharers});
    }
  }
  if (steps.empty()) fail("there is no chord in {}", in_quotes(line));
  return steps;
}

/// In ticks times the parts of a bar, in which both kinds of length are whole.
BeatTicks fine_length(const Progression::Step& step, const Meter& meter) {
  return step.beats ? *step.beats * one_bar.count : meter.length() * step.bars.count;
}

BeatTicks fine_length(const Progression& progression, const Meter& meter) {
  BeatTicks length;
  for (const Progression::Step& step : progression.steps) length += fine_length(step, meter);
  return length;
}

ChordSymbol chord_in(const Field& field, const std::string& text, const Notation& notation) {
  try {
    ChordSymbol chord(text, notation);
    if (field.scope != nullptr && !chord.doubt().empty())
      field.scope->warn(field.node.place.before(chord.doubt()));
    return chord;
  } catch (const Error& fault) {
    field.refuse(fault.what());
  }
}

}  // namespace

std::vector<ChordSymbol> Progression::chords() const { return mapped(steps, &Step::chord); }

std::int64_t Progression::bars_a_lap(const Meter& meter) const {
  const std::int64_t loop = fine_length(*this, meter).count;
  return loop / std::gcd(loop, meter.length().count * one_bar.count);
}

std::vector<Progression::Change> Progression::changes_in(std::int64_t bar, const Meter& meter) const {
  const auto length_of = [&](const Step& step) { return fine_length(step, meter); };
  const BeatTicks loop = fine_length(*this, meter);
  const BeatTicks bar_length = meter.length() * one_bar.count;
  const std::vector<BeatTicks> pulses = meter.pulses();

  std::vector<Change> changes;
  BeatTicks at = BeatTicks{} - bar_length * bar % loop;
  for (std::size_t step = 0; at < bar_length;
       at += length_of(steps[step]), step = (step + 1) % steps.size()) {
    if (at + length_of(steps[step]) <= BeatTicks{}) continue;
    BeatTicks place = at < BeatTicks{} ? BeatTicks{-1} : at / one_bar.count;
    const BeatTicks pulse =
        std::ranges::min(pulses, {}, [&](BeatTicks one) { return std::abs((one - place).count * 2 - 1); });
    const BeatTicks next = (at + length_of(steps[step])) / one_bar.count;
    const bool is_share = !steps[(step + steps.size() - 1) % steps.size()].beats;
    if (is_share && !changes.empty() && pulse > std::max(changes.back().place, BeatTicks{}) &&
        pulse < std::min(next, meter.length()))
      place = pulse;
    changes.push_back({place, step});
  }
  return changes;
}

void read(const Field& field, Progression& progression) {
  constexpr std::size_t most_chords = 1024;
  progression = {};
  if (same_name(field.node.text, "none")) return;
  std::vector<std::pair<Field, WrittenStep>> written;
  Notation notation;
  for (const Field& item : field.items()) {
    for (const WrittenStep& step :
         item.node.kind == Node::Kind::section ? std::vector{step_in(item)} : item.parse(steps_in_line)) {
      if (written.size() == most_chords) item.refuse(fmt::format("past the limit of {} chords", most_chords));
      written.emplace_back(item, step);
      notation.learn_from(step.chord);
    }
  }
  for (const auto& [item, step] : written)
    progression.steps.push_back({chord_in(item, step.chord, notation), step.bars, step.beats});
}

void describe(const Progression& progression, Declaration& key) {
  std::vector<std::string> texts;
  for (const Progression::Step& step : progression.steps) {
    texts.push_back(fmt::format("{{chord: {}, {}: {}}}", json_text(step.chord.text()),
                                step.beats ? "beats" : "bars",
                                step.beats ? in_beats(*step.beats) : ratio(step.bars, one_bar)));
  }
  key.is_list = key.is_optional = true;
  key.value = texts.empty() ? "none" : text_of(texts);
  key.keys = declarations_of(StepKeys{});
}

void read(const Field& field, ChordSymbol& chord) {
  chord = field.parse([](std::string_view text) { return ChordSymbol(text); });
}

void describe(const ChordSymbol& chord, Declaration& key) { key.set(Declaration::Kind::text, chord.text()); }

}  // namespace crosstown::theory
