#include "theory/chord_kind.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <set>

#include "core/error.hpp"

namespace crosstown::theory {

namespace {

/// A note by the number that a musician gives it: b9 is {9, -1}.
struct Tone {
  int number;
  int sharps = 0;

  Fifths interval() const { return Key{}.name_of({number - 1}).from_c + one_sharp * sharps; }
  friend auto operator<=>(Tone, Tone) = default;
};

bool begins_with_digit(std::string_view text) { return text.find_first_of("0123456789") == 0; }

/// The tones that a chord implies are kept apart from those that it names, so that a later sign can replace
/// the first kind and never the second.
class KindReader {
 public:
  KindReader(std::string_view text, bool is_minor) : rest_(text) {
    if (is_minor) make_minor();
  }

  ChordKind read() {
    while (!rest_.empty()) {
      const std::string_view start = rest_;
      if (!read_punctuation() && !read_word() && !read_quality() && !read_number() && !read_lone_sign())
        fail("cannot read {}; a chord takes such signs as m, maj7, 9, dim, aug, sus4, add9, b5 and #11",
             in_quotes(start));
    }
    if (wants_number_) fail("a number is missing at its end");
    return {intervals(), doubt_};
  }

 private:
  /// What is done with the numbers that follow, until the brackets close.
  enum class Verb { none, add, omit };

  bool takes(std::initializer_list<std::string_view> spellings) { return take_spelling(rest_, spellings); }
  void make_minor() { implied_[3] = -1; }

  bool read_punctuation() {
    if (rest_.starts_with(')')) verb_ = Verb::none;
    is_in_brackets_ |= rest_.starts_with('(');
    return takes({"(", ")", ",", " ", ".", "/"});
  }

  bool read_word() {
    if (takes({"add"})) return begin(Verb::add);
    if (takes({"omit", "no"})) return begin(Verb::omit);
    if (takes({"sus"})) {
      const bool has_second = takes({"2"});
      if (has_second) suspend(2);
      if (takes({"4"}) || !has_second) suspend(4);
      if (takes({"2"})) suspend(2);
    } else if (takes({"altered", "alt"})) {
      implied_.erase(5);
      implied_.emplace(7, -1);
      named_.insert({{9, 1}, {13, -1}});
    } else if (takes({"bass"})) {
      implied_ = {{1, 0}};
    } else {
      return false;
    }
    verb_ = Verb::none;
    return true;
  }

  bool begin(Verb verb) {
    verb_ = verb;
    return wants_number_ = true;
  }

  void suspend(int number) {
    implied_.erase(3);
    named_.insert({number});
  }

  // Only a lone m or M tells minor from major by its case. The a of madd9 is not that of ma.
  bool read_quality() {
    const bool is_lone = rest_.size() == 1 || begins_with_word(rest_.substr(1));
    const bool is_capital = rest_.starts_with('M');
    const bool says_minor = takes({"-moll", "moll", "minor", "min", "mi"});
    if (!says_minor && (takes({"-dur", "dur", "major", "maj", "j"}) || (!is_lone && takes({"ma"})) ||
                        (is_capital && takes({"m"})))) {
      is_major_next_ = true;
    } else if (says_minor || takes({"m"})) {
      make_minor();
    } else if (takes({"Δ", "∆", "△", "^"})) {
      is_major_next_ = true;
      named_.insert({7});
    } else if (takes({"augmented", "aug", "aum"})) {
      name({5, 1});
    } else if (takes({"diminished", "dim", "°", "º", "o"})) {
      diminish(-2);
    } else if (takes({"ø", "Ø", "h"})) {
      diminish(-1);
      implied_[7] = -1;
    } else {
      return false;
    }
    return true;
  }

  void diminish(int seventh_sharps) {
    make_minor();
    name({5, -1});
    seventh_sharps_ = seventh_sharps;
  }

  int take_sign() {
    if (takes({"+"})) return 1;
    return takes({"-", "−", "–"}) ? -1 : take_accidentals(rest_);
  }

  std::optional<int> take_number() {
    for (const int number : {13, 11, 9, 7, 6, 5, 4, 3, 2}) {
      if (takes({fmt::to_string(number)})) return number;
    }
    return std::nullopt;
  }

  // Before the chord's size, a dash is minor and a plus is augmented, unless it is the sign of a fifth.
  bool read_number() {
    const std::string_view start = rest_;
    const bool is_plain = !has_size_ && verb_ == Verb::none && !is_in_brackets_;
    const bool may_be_quality = is_plain && !rest_.starts_with('#') && !rest_.starts_with('b') &&
                                !rest_.starts_with("♯") && !rest_.starts_with("♭");
    const int sharps = take_sign();
    const std::optional<int> number = take_number();
    if (!number || (sharps != 0 && may_be_quality && number != 5)) {
      rest_ = start;
      return false;
    }
    take_tone({*number, sharps != 0 ? sharps : take_late_sign(*number)});
    is_major_next_ = wants_number_ = false;
    return true;
  }

  /// As Brazil and much of Europe write it: 5+, 9- and 7M.
  int take_late_sign(int number) {
    const std::string_view start = rest_;
    if (number == 7 &&
        (takes({"maj"}) || (rest_.starts_with('M') && !begins_with_word(rest_) && takes({"m"}))))
      is_major_next_ = true;
    if (number == 7 || (!has_size_ && number > 5 && !is_in_brackets_)) return 0;
    const int sharps = take_sign();
    if (begins_with_digit(rest_)) rest_ = start;
    return rest_ == start ? 0 : sharps;
  }

  bool read_lone_sign() {
    const std::string_view start = rest_;
    if (takes({"+"})) {
      if (implied_.contains(7) && rest_.empty())
        doubt_ = "the + is read as a sharp fifth; write #5 for that, or 7M if a major seventh is meant";
      name({5, 1});
    } else if (!has_size_ && takes({"-", "−", "–"})) {
      make_minor();
    }
    return rest_ != start;
  }

  void take_tone(Tone tone) {
    const bool is_plain = verb_ == Verb::none;
    if (verb_ == Verb::omit) {
      omitted_.insert(tone.number);
    } else if (tone.number == 7 && tone.sharps == 0 && (has_size_ || verb_ == Verb::add)) {
      add_seventh();
    } else if (is_plain && tone.sharps != 0) {
      name(tone);
    } else if (is_plain && tone.number == 4) {
      suspend(4);
    } else if (is_plain && !has_size_ && (!is_in_brackets_ || is_major_next_ || tone.number == 7)) {
      stack_up_to(tone.number);
    } else {
      named_.insert(tone);
    }
  }

  void add_seventh() { named_.insert({7, is_major_next_ ? 0 : seventh_sharps_}); }

  // A flat thirteenth would rub against the plain fifth.
  void name(Tone tone) {
    implied_.erase(tone.number);
    if (tone == Tone{13, -1}) implied_.erase(5);
    named_.insert(tone);
  }

  // A major third would rub against an eleventh, so one of them is left out.
  void stack_up_to(int number) {
    has_size_ = true;
    if (number == 3) fail("a 3 needs a word before it, as in add3 or no3");
    if (number == 5 && implied_.contains(3) && implied_[3] == 0) implied_.erase(3);
    if (number == 2) named_.insert({9});
    if (number == 6) named_.insert({6});
    if (number < 7) return;
    if (is_major_next_) {
      implied_.erase(7);
      add_seventh();
    } else {
      implied_[7] = seventh_sharps_;
    }
    if (number >= 9) implied_[9] = 0;
    const bool is_minor = implied_.contains(3) && implied_[3] < 0;
    if (number == 11 || (number == 13 && is_minor)) implied_[11] = 0;
    if (number == 11 && !is_minor) implied_.erase(3);
    if (number == 13) implied_[13] = 0;
  }

  std::vector<Fifths> intervals() const {
    std::set<Tone> tones = named_;
    for (const auto& [number, sharps] : implied_) tones.insert({number, sharps});
    for (const int number : omitted_) {
      if (std::erase_if(tones, [&](Tone tone) { return tone.number == number; }) == 0)
        fail("it has no {} to leave out", number);
    }
    std::vector<Fifths> all;
    for (const Tone tone : tones) {
      if (std::ranges::count(all, tone.interval()) == 0) all.push_back(tone.interval());
    }
    return all;
  }

  std::string_view rest_;
  /// The sharps of each, by its number.
  std::map<int, int> implied_{{1, 0}, {3, 0}, {5, 0}};
  std::set<Tone> named_;
  std::set<int> omitted_;
  int seventh_sharps_ = -1;
  Verb verb_ = Verb::none;
  bool wants_number_ = false;
  bool is_major_next_ = false;
  bool has_size_ = false;
  bool is_in_brackets_ = false;
  std::string_view doubt_;
};

}  // namespace

ChordKind parse_chord_kind(std::string_view kind, bool is_minor) { return KindReader(kind, is_minor).read(); }

bool take_spelling(std::string_view& text, std::initializer_list<std::string_view> spellings) {
  const auto lower = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  };
  const auto* const found = std::ranges::find_if(spellings, [&](std::string_view one) {
    return std::ranges::equal(text.substr(0, one.size()), one, {}, lower);
  });
  if (found != spellings.end()) text.remove_prefix(found->size());
  return found != spellings.end();
}

bool begins_with_word(std::string_view text) {
  return take_spelling(
      text, {"add", "alt", "aug", "aum", "bass", "dim", "dur", "ma", "mi", "moll", "no", "omit", "sus"});
}

}  // namespace crosstown::theory
