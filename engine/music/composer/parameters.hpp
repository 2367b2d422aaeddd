// Numbers that a game moves, and how a score follows them.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "composer/extension.hpp"
#include "core/declaration.hpp"

namespace crosstown::composer {

struct Settings;

struct Parameter {
  std::string name;
  Interval range{0, 1};
  std::optional<double> start;
  Micros glide;
  /// A built-in one follows this until something sets it, unless it is given a start.
  double (*source)(const ExtensionStates& states, const Settings& settings) = nullptr;
  std::string_view help = "A number that the game moves.";

  double opening() const {
    return start.value_or(source != nullptr ? 0 : std::clamp(0.0, range.low, range.high));
  }

  void keys(auto& key) {
    constexpr Range any_value{-1e9, 1e9, "its own"};
    key("range", range, "Its lowest and highest values, such as 0..100.", any_value);
    key("start", start, "Its value as the piece opens. With none, it is the nearest to 0.", any_value);
    key("glide", glide, "How long it takes to reach a new value.", Range{0, 3600});
  }
};

/// An extension adds its own, before any scenario is loaded.
std::vector<Parameter>& built_in_parameters();

/// The built-in ones, and then the scenario's own.
struct Parameters {
  std::vector<Parameter> rows = built_in_parameters();

  /// Throws an Error that suggests the nearest name.
  std::size_t index_of(std::string_view name) const {
    return require_name("parameter", name, names_in(rows));
  }
};

void read(const Field& field, Parameters& parameters);
void describe(const Parameters& parameters, Declaration& key);

/// The value of each parameter as the music plays.
class ParameterValues {
 public:
  explicit ParameterValues(const Parameters& parameters);

  double operator[](std::size_t index) const { return glides_[index].value; }
  void set(std::size_t index, double value, Micros now);
  /// Ends every glide.
  void arrive() {
    for (Glide& glide : glides_) glide.from = glide.value = glide.to;
  }
  /// Brings each up to date, and returns whether any has moved.
  bool advance(const ExtensionStates& states, const Settings& settings, Micros now);
  void keep(State& state);

 private:
  struct Glide {
    double value = 0;
    bool follows_source = false;
    double from = value;
    double to = value;
    Micros since;

    void keep(State& state) {
      state("value follows_source from to since", value, follows_source, from, to, since);
    }
  };

  bool advance(std::size_t index, Micros now);

  const Parameters& parameters_;
  std::vector<Glide> glides_;
};

/// It holds while each parameter that it names lies in its range.
struct Condition {
  struct Term {
    std::string name;
    std::size_t parameter;
    Interval range;
  };

  std::vector<Term> terms;

  bool is_empty() const { return terms.empty(); }
  bool holds(const ParameterValues& values) const {
    return std::ranges::all_of(terms,
                               [&](const Term& term) { return term.range.contains(values[term.parameter]); });
  }
};

void read(const Field& field, Condition& condition);
void describe(const Condition& condition, Declaration& key);

/// The value of {follow: NAME, from: A, to: B}, within the `range` of its key.
double followed_value(const Field& field, Range range, const Parameters& parameters,
                      const ParameterValues& values);
Declaration follow_declaration();

}  // namespace crosstown::composer
