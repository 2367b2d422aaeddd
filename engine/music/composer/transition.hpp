// The ways from one section to another.
#pragma once

#include <optional>
#include <vector>

#include "composer/phrase_book.hpp"

namespace crosstown::composer {

/// Where the music may leave one section for another.
enum class Boundary { now, beat, bar, phrase, section };
constexpr auto names_of(Boundary /*unused*/) { return name_array("now", "beat", "bar", "phrase", "section"); }

/// Where it enters.
enum class Position { start, same, last };
constexpr auto names_of(Position /*unused*/) { return name_array("start", "same", "last"); }

/// Each is empty if the transition does not say.
struct Fades {
  std::optional<Micros> out;
  std::optional<Micros> in;

  void keep(auto& state) { state("out in", out, in); }

  friend bool operator==(const Fades&, const Fades&) = default;
};

struct Transition {
  std::vector<NameInUse> from;
  std::vector<NameInUse> to;
  std::optional<Boundary> at;
  std::optional<Micros> fade;
  Fades own_fades;
  std::optional<Position> position;
  std::optional<NameInUse> via;
  Place place;

  Fades fades() const { return {own_fades.out ? own_fades.out : fade, own_fades.in ? own_fades.in : fade}; }
  /// Any section is any other than the one at the far end. Out of a `via`, only a name will do.
  bool fits(const std::string& leaving, const std::string& entering, bool leaves_a_via = false) const;

  void keys(auto& key) {
    constexpr Range any_fade{0, 60};
    key("from", from, "The sections that it leaves. Unless it is given, it is any.");
    key("to", to, "The sections that it enters. Unless it is given, it is any.");
    key("at", at, "What it waits for. With none, the section's own at says.");
    key("fade", fade, "How long the layers that go and come take to cross, at equal power.", any_fade);
    key("fade_out", own_fades.out, "The same for those that go alone.", any_fade);
    key("fade_in", own_fades.in, "The same for those that come alone.", any_fade);
    key("position", position,
        "Where it enters: at the start, at the same bar and beat, or where that section was last left.");
    key("via", via, "A section with bars, to play in between.");
  }
};

/// The last that fits is the one that is made.
struct Transitions : std::vector<Transition> {
  /// One that says nothing, if none fits.
  const Transition& between(const std::string& leaving, const std::string& entering,
                            bool leaves_a_via = false) const;
};

void read(const Field& field, Transitions& transitions);
void describe(const Transitions& transitions, Declaration& key);

}  // namespace crosstown::composer
