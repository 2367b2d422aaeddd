#include "theory/chord_kind.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "core/error.hpp"

namespace crosstown::theory {

namespace {

constexpr Fifths minor_third = -3;
constexpr Fifths flat_fifth = -6;
constexpr Fifths sharp_fifth = 8;
constexpr Fifths minor_seventh = -2;
constexpr Fifths major_seventh = 5;
constexpr Fifths diminished_seventh = -9;

class KindReader {
 public:
  KindReader(std::string_view text, bool is_minor) : rest_(text) {
    if (is_minor) tones_[3] = minor_third;
  }

  std::vector<Fifths> read() {
    read_triad();
    read_size();
    while (!rest_.empty()) read_change();
    std::vector<Fifths> intervals;
    for (const auto& [number, interval] : tones_) intervals.push_back(interval);
    return intervals;
  }

 private:
  static Fifths natural(int number) { return Key{}.name_of({number - 1}).from_c; }

  bool takes(std::initializer_list<std::string_view> spellings) {
    const auto found =
        std::ranges::find_if(spellings, [&](std::string_view one) { return rest_.starts_with(one); });
    if (found != spellings.end()) rest_.remove_prefix(found->size());
    return found != spellings.end();
  }

  bool takes_major() { return takes({"maj", "Maj", "MAJ", "ma", "M", "j"}); }

  std::optional<int> take_number() {
    for (const int number : {13, 11, 9, 7, 6, 5, 4, 3, 2}) {
      if (takes({fmt::to_string(number)})) return number;
    }
    return std::nullopt;
  }

  void read_triad() {
    const bool is_major = rest_.starts_with("ma") && !rest_.starts_with("madd");
    if (!is_major && takes({"minor", "min", "mi", "m", "-", "−"})) tones_[3] = minor_third;
    if (takes({"aug", "+"})) tones_[5] = sharp_fifth;
    const bool is_half_diminished = takes({"ø", "Ø"});
    if (!is_half_diminished && (rest_.starts_with("omit") || !takes({"dim", "°", "º", "o"}))) return;
    tones_[3] = minor_third;
    tones_[5] = flat_fifth;
    is_half_diminished ? void(tones_[7] = seventh_) : void(seventh_ = diminished_seventh);
  }

  void read_size() {
    if (takes({"major"})) return;
    takes({"("});
    if (takes({"Δ", "∆", "△", "^"})) tones_[7] = seventh_ = major_seventh;
    if (takes_major()) seventh_ = major_seventh;
    if (takes({"6/9", "69"})) return tones_.insert({{6, natural(6)}, {9, natural(9)}});
    if (const auto number = take_number()) stack_up_to(*number);
  }

  // A major third would rub against an eleventh, so one of them is left out.
  void stack_up_to(int number) {
    if (number == 5) return void(tones_.erase(3));
    if (number == 4) return void(tones_[3] = natural(4));
    tones_[number] = natural(number);
    if (number >= 7) tones_[7] = seventh_;
    if (number >= 9) tones_[9] = natural(9);
    if (number == 11 && tones_[3] != minor_third) tones_.erase(3);
  }

  void read_change() {
    const std::string_view start = rest_;
    if (takes({"(", ")", ",", " "})) return;
    if (takes({"sus2"})) return void(tones_[3] = natural(2));
    if (takes({"sus4", "sus"})) return void(tones_[3] = natural(4));
    if (takes({"aug"})) return void(tones_[5] = sharp_fifth);
    if (takes({"alt"})) return alter_all();
    const bool omits = takes({"omit", "no"});
    const bool adds = takes({"add"});
    const int sharps = takes({"+"}) ? 1 : (takes({"-"}) ? -1 : take_accidentals(rest_));
    const std::optional<int> number = start == "+" ? 5 : take_number();
    if (!number || (!omits && !adds && sharps == 0 && *number < 7))
      fail("cannot read {}; a chord takes such signs as m, maj7, 9, dim, aug, sus4, add9, b5 and #11",
           in_quotes(start));
    omits ? void(tones_.erase(*number)) : change(*number, sharps);
  }

  // A chord may have both a flat and a sharp ninth, so the sharp one stands a place higher.
  void change(int number, int sharps) {
    const bool is_sharp_ninth = number == 9 && sharps > 0;
    if (is_sharp_ninth && tones_.contains(9) && tones_[9] == natural(9)) tones_.erase(9);
    tones_[is_sharp_ninth ? 10 : number] =
        number == 7 && sharps == 0 ? seventh_ : natural(number) + 7 * sharps;
  }

  void alter_all() {
    tones_.erase(5);
    tones_[7] = minor_seventh;
    change(9, 1);
    change(13, -1);
  }

  std::string_view rest_;
  /// By the number that a musician gives each.
  std::map<int, Fifths> tones_{{1, 0}, {3, natural(3)}, {5, natural(5)}};
  Fifths seventh_ = minor_seventh;
};

}  // namespace

std::vector<Fifths> intervals_of_kind(std::string_view kind, bool is_minor) {
  return KindReader(kind, is_minor).read();
}

}  // namespace crosstown::theory
