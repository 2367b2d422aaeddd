#include "theory/tuning.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "core/numbers.hpp"

namespace crosstown::theory {

namespace {

constexpr int most_scala_notes = 4096;

int laps_in(int count, int lap) { return (count - (count % lap + lap) % lap) / lap; }

/// The lines of a Scala file that are not comments.
class ScalaLines {
 public:
  ScalaLines(std::string_view text, const std::string& name) : rest_(text), place_{name} {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
    if (rest_.find('\0') != std::string_view::npos) fail_at(place_, "this is not text in UTF-8");
  }

  std::optional<std::string_view> next(bool may_be_blank = false) {
    while (!rest_.empty()) {
      const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
      const std::string_view line = trimmed(rest_.substr(0, end));
      rest_.remove_prefix(std::min(rest_.size(), end + (rest_.substr(end, 2) == "\r\n" ? 2 : 1)));
      ++place_.line;
      if (!line.starts_with('!') && (may_be_blank || !line.empty())) return line;
    }
    return std::nullopt;
  }

  auto parse(std::string_view line, const auto& convert) const {
    return at_place(place_, [&] { return convert(value_in(line)); });
  }

  auto take(std::string_view what, const auto& convert) {
    const std::optional<std::string_view> line = next();
    if (!line) fail_at(place_, "the file ends before {}", what);
    return parse(*line, convert);
  }

  int take_whole(std::string_view what, int low, int high) {
    return take(what, [&](const std::string& text) { return parse_whole(text, low, high); });
  }

 private:
  /// Any words may follow it, and a ratio may have spaces round its stroke.
  static std::string value_in(std::string_view line) {
    std::string value;
    for (const std::string_view word : words_of(line.substr(0, line.find('!')))) {
      if (!value.empty() && !value.ends_with('/') && !word.starts_with('/')) break;
      value += word;
    }
    return value;
  }

  std::string_view rest_;
  Place place_;
};

/// A number with a point is in cents, and any other is a ratio.
double cents_of_interval(const std::string& text) {
  constexpr double widest = 24'000;
  if (text.find('.') != std::string::npos) {
    const std::string digits = text.substr(0, text.find_first_not_of("+-.0123456789"));
    return parse_number(digits.empty() ? text : digits + "0", -widest, widest);
  }
  const std::vector<std::string_view> terms = split(text, "/");
  if (terms.size() > 2 || text.find_first_not_of("/0123456789") != std::string::npos)
    fail("expected cents with a point, such as 701.955, or a ratio such as 3/2, not {}", in_quotes(text));
  const double below = terms.size() == 2 ? parse_number(terms[1], 1, 1e30) : 1;
  return std::clamp(1200 * maths::log2(parse_number(terms[0], 1, 1e30) / below), -widest, widest);
}

/// The semitones above the root on which the scale's notes are played.
std::vector<Semitones> places_of(const ScalaScale& scale, std::optional<WrittenKey> key) {
  if (key && key->mode && std::ssize(key->key().intervals()) == scale.size()) return key->key().intervals();
  std::vector<Semitones> places{0};
  for (int degree = 1; degree < scale.size(); ++degree)
    places.push_back(std::clamp(static_cast<Semitones>(nearest_whole(scale.cents[degree] / 100)),
                                places.back() + 1, octave - scale.size() + degree));
  return places;
}

}  // namespace

double ScalaScale::cents_of(int degree) const {
  const int laps = laps_in(degree, size());
  return cents[degree - laps * size()] + laps * cents.back();
}

ScalaScale parse_scala_scale(std::string_view text, const std::string& name) {
  ScalaLines lines(text, name);
  lines.next(true);
  ScalaScale scale{{0}};
  const int count = lines.take_whole("the number of its notes", 1, most_scala_notes);
  while (scale.size() < count)
    scale.cents.push_back(
        lines.take(fmt::format("note {} of {}", scale.size() + 1, count), cents_of_interval));
  return scale;
}

KeyOffsets parse_keyboard_map(std::string_view text, const std::string& name, const ScalaScale& scale) {
  ScalaLines lines(text, name);
  const int size = lines.take_whole("the size of its map", 0, most_scala_notes);
  const int first = lines.take_whole("its first key", 0, 127);
  const int last = lines.take_whole("its last key", 0, 127);
  const int middle = lines.take_whole("its middle key", 0, 127);
  const int reference = lines.take_whole("its reference key", 0, 127);
  const double hertz =
      lines.take("its frequency", [](const std::string& value) { return parse_number(value, 1, 30'000); });
  const int lap = lines.take_whole("the degree of its octave", 0, most_scala_notes);
  std::vector<std::optional<int>> degrees(size);
  for (std::optional<int>& degree : degrees) {
    degree = lines.parse(lines.next().value_or("x"), [](const std::string& value) {
      return same_name(value, "x") ? std::nullopt
                                   : std::optional(parse_whole(value, -most_scala_notes, most_scala_notes));
    });
  }
  const auto cents_of = [&](int key) -> std::optional<double> {
    if (size == 0) return scale.cents_of(key - middle);
    const int laps = laps_in(key - middle, size);
    const std::optional<int> degree = degrees[key - middle - laps * size];
    if (!degree) return std::nullopt;
    return scale.cents_of(*degree) + laps * scale.cents_of(lap > 0 ? lap : scale.size());
  };
  if (!cents_of(reference))
    fail_at({name}, "the reference key, {}, is one that the map leaves out", reference);
  const double origin = 6900 + 1200 * maths::log2(hertz / 440) - *cents_of(reference);
  KeyOffsets offsets{};
  for (int key = first; key <= last; ++key) {
    if (const auto cents = cents_of(key)) offsets[key] = origin + *cents - 100 * key;
  }
  return offsets;
}

Tuning::Tuning(ScalaScale scale, std::optional<PitchClass> root) : root_(root) {
  if (scale.size() > octave)
    fail("it has {} notes, and an octave has keys for 12; give a \"kbm\" that chooses among them",
         scale.size());
  if (std::abs(scale.cents.back() - 1200) > 50)
    fail("it repeats at {:.0f} cents, which is no octave; give a \"kbm\" that lays it on the keys",
         scale.cents.back());
  source_ = std::move(scale);
}

double Tuning::cents_of(Pitch pitch, std::optional<WrittenKey> key) const {
  if (const auto* offsets = std::get_if<KeyOffsets>(&source_)) return (*offsets)[std::clamp(pitch, 0, 127)];
  if (const auto* scale = std::get_if<ScalaScale>(&source_)) return cents_in(*scale, pitch, key);
  if (!key || key->named == nullptr) return 0;
  for (std::size_t step = 0; step < key->named->cents.size(); ++step) {
    if (key->tonic.pitch_class() + key->named->intervals[step] == PitchClass(pitch))
      return key->named->cents[step];
  }
  return 0;
}

// Twelve notes are a temperament, which stays on C whatever the key.
double Tuning::cents_in(const ScalaScale& scale, Pitch pitch, std::optional<WrittenKey> key) const {
  constexpr Pitch middle_c = 60;
  const PitchClass root =
      root_.value_or(key && scale.size() < octave ? key->tonic.pitch_class() : PitchClass());
  const Semitones above = pitch - root.from(middle_c);
  const std::vector<Semitones> places = places_of(scale, key);
  const auto place = std::ranges::find(places, PitchClass(above).number());
  if (place == places.end()) return 0;
  return scale.cents[place - places.begin()] + laps_in(above, octave) * scale.cents.back() - 100 * above;
}

}  // namespace crosstown::theory
