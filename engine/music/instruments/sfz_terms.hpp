// What the opcodes of an SFZ region come to, once their many spellings have been made one. Each is a term: a
// number that belongs to a name, and perhaps to a source such as a controller.
//
//   cutoff=500          the name "cutoff"
//   cutoff_oncc1=2400   the name "cutoff", the source 1, and its depth
//   locc64=64           the name "when", the source 64, and its low end
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "instruments/keystroke.hpp"

namespace crosstown::instruments::sfz {

/// Without underscores or leading zeros, and kept as a hash, so that one can be put together at no cost.
class Name {
 public:
  // NOLINTNEXTLINE(*-explicit-*): a name is written as its text.
  constexpr Name(const char* text) : Name(Name() + text) {}
  constexpr Name() = default;

  constexpr Name operator+(std::string_view text) const {
    Name longer = *this;
    for (const char letter : text)
      longer.hash_ = (longer.hash_ ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return longer;
  }
  Name operator+(int number) const { return *this + std::to_string(number); }
  std::uint64_t hash() const { return hash_; }
  friend auto operator<=>(Name, Name) = default;

 private:
  std::uint64_t hash_ = 0xcbf29ce484222325;
};

/// Those under 200 have the numbers that the format gives to controllers.
using Source = int;

namespace source {
inline constexpr Source none = -1;
inline constexpr Source key_pressure = 130;
inline constexpr Source velocity = 131;
inline constexpr Source key = 133;
inline constexpr Source last_from_0_to_127 = 137;
inline constexpr Source tempo = 142;
/// These two are the same as the velocity and a chance, for opcodes such as ampeg_vel2attack and amp_random,
/// which add to any that names the controller.
inline constexpr Source own_velocity = 200;
inline constexpr Source own_chance = 201;
inline constexpr Source channel = 202;
inline constexpr Source program = 203;
inline constexpr Source timer = 204;
inline constexpr Source key_switch = 205;
inline constexpr Source previous_key = 206;
/// Add the number of a variable.
inline constexpr Source variables = 1000;
}  // namespace source

bool is_known(Source which);

enum class Aspect { depth, curve, step, lag, low = depth, high = curve };

struct Term {
  Name name;
  Source source = source::none;
  Aspect aspect = Aspect::depth;

  friend auto operator<=>(const Term&, const Term&) = default;
};

/// In order.
using Terms = std::vector<std::pair<Term, double>>;

/// What the whole file says.
struct Common {
  /// Each has a value for every position of a controller.
  std::map<int, std::array<float, 128>> curves;
  double bend_up_cents = theory::usual_bend_cents;
  double bend_down_cents = theory::usual_bend_cents;
  int program = 0;
};

struct Zone {
  Terms own;
  /// From the headers above it.
  std::shared_ptr<const Terms> inherited;
  std::shared_ptr<const Common> common;
  /// Its place in the file, so that each has chances of its own.
  std::int64_t number = 0;
};

/// The terms of one name and source.
struct Link {
  Source source;
  std::array<std::optional<double>, 4> aspects;

  double get(Aspect aspect, double usual) const { return aspects[static_cast<int>(aspect)].value_or(usual); }
};

/// A zone's terms, as one note finds them. It refers to both.
class Values {
 public:
  Values(const Zone& zone, const Keystroke& stroke);

  /// Whether it has any term of this name.
  bool has(Name name) const;
  /// As it is written, without what any source adds.
  std::optional<double> written(Name name) const;
  /// With what each source adds.
  double sum(Name name, double usual = 0) const;
  /// A percentage as a share, which each source multiplies.
  double product(Name name) const;
  std::vector<Link> links(Name name) const;

  /// From 0 to 1 for what goes from 0 to 127, from -1 to 1 for the wheel, and otherwise in its own unit.
  double of(Source which, Name name = {}) const;
  const Keystroke& stroke() const { return stroke_; }

 private:
  Terms::const_iterator first_of(Name name) const;
  double amount_of(const Link& link, Name name) const;
  double on_curve(int curve, double position) const;
  double variable(int number) const;
  double chance(Name name) const;

  const Zone& zone_;
  const Keystroke& stroke_;
  Terms terms_;
};

}  // namespace crosstown::instruments::sfz
