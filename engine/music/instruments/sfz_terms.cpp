#include "instruments/sfz_terms.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "core/random.hpp"

namespace crosstown::instruments::sfz {

namespace {

constexpr Source release_velocity = 132;
constexpr Source gate = 134;
constexpr Source chance_of_note = 135;
constexpr Source two_way_chance = 136;
constexpr Source alternation = 137;
constexpr Source leap = 140;
constexpr Source leap_size = 141;
constexpr Source count_of_keys = 153;

}  // namespace

bool is_known(Source which) {
  return which <= source::last_from_0_to_127 || (which >= leap && which <= source::tempo) ||
         which == count_of_keys;
}

Values::Values(const Zone& zone, const Keystroke& stroke) : zone_(zone), stroke_(stroke) {
  terms_.reserve(zone.own.size() + zone.inherited->size());
  std::set_union(zone.own.begin(), zone.own.end(), zone.inherited->begin(), zone.inherited->end(),
                 std::back_inserter(terms_), [](const auto& a, const auto& b) { return a.first < b.first; });
}

Terms::const_iterator Values::first_of(Name name) const {
  return std::ranges::lower_bound(terms_, name.hash(), {},
                                  [](const auto& term) { return term.first.name.hash(); });
}

bool Values::has(Name name) const {
  const auto first = first_of(name);
  return first != terms_.end() && first->first.name == name;
}

std::optional<double> Values::written(Name name) const {
  const auto first = first_of(name);
  return first != terms_.end() && first->first == Term{name} ? std::optional(first->second) : std::nullopt;
}

std::vector<Link> Values::links(Name name) const {
  std::vector<Link> all;
  for (auto term = first_of(name); term != terms_.end() && term->first.name == name; ++term) {
    if (term->first.source == source::none) continue;
    if (all.empty() || all.back().source != term->first.source) all.push_back({term->first.source});
    all.back().aspects[static_cast<int>(term->first.aspect)] = term->second;
  }
  return all;
}

double Values::sum(Name name, double usual) const {
  if (!has(name)) return usual;
  double total = written(name).value_or(usual);
  for (const Link& link : links(name)) total += amount_of(link, name);
  return total;
}

double Values::product(Name name) const {
  constexpr double most = 1000;
  double total = written(name).value_or(100) / 100;
  for (const Link& link : links(name)) {
    if (link.aspects.front()) total = std::clamp(total * amount_of(link, name) / 100, -most, most);
  }
  return std::clamp(total, -most, most);
}

double Values::amount_of(const Link& link, Name name) const {
  const double position = of(link.source, name);
  const auto curve = static_cast<int>(std::clamp(link.get(Aspect::curve, 0), 0.0, 255.0));
  const double amount = link.get(Aspect::depth, 0) * (curve == 0 ? position : on_curve(curve, position));
  const double step = std::abs(link.get(Aspect::step, 0));
  return step > 1e-9 ? step * std::trunc(amount / step + 1e-9) : amount;
}

double Values::on_curve(int curve, double position) const {
  const double share = std::clamp(position, 0.0, 1.0);
  if (const auto own = zone_.common->curves.find(curve); own != zone_.common->curves.end()) {
    const int below = std::min(126, static_cast<int>(share * 127));
    return maths::blend(own->second[below], own->second[below + 1], share * 127 - below);
  }
  const std::array built_in{share,         2 * share - 1,    1 - share,           1 - 2 * share,
                            share * share, std::sqrt(share), std::sqrt(1 - share)};
  return built_in[curve < std::ssize(built_in) ? curve : 0];
}

double Values::variable(int number) const {
  const Name name = Name("var") + number;
  const bool multiplies = written(name + "mod") == 1;
  double total = multiplies ? 1 : 0;
  for (const Link& link : links(name))
    total = std::clamp(multiplies ? total * amount_of(link, name) : total + amount_of(link, name), -1e6, 1e6);
  return total;
}

double Values::chance(Name name) const {
  return Rng(name.hash() + static_cast<std::uint64_t>(zone_.number), "sfz", stroke_.count).uniform(0, 1);
}

double Values::of(Source which, Name name) const {
  if (which >= source::variables) return variable(which - source::variables);
  const Common& common = *zone_.common;
  const auto& previous = stroke_.previous;
  const double bend = stroke_.controllers[controller::bend];
  switch (which) {
    case controller::bend: return bend / (bend > 0 ? common.bend_up_cents : common.bend_down_cents);
    case source::velocity:
    case source::own_velocity: return stroke_.velocity / theory::fully_on;
    case release_velocity: return 0.5;
    case source::key: return stroke_.key / theory::fully_on;
    case gate: return 1;
    case chance_of_note:
    case source::own_chance: return chance(name + which);
    case two_way_chance: return 2 * chance(name + which) - 1;
    case alternation: return static_cast<double>(stroke_.count % 2);
    case leap: return previous ? stroke_.key - previous->key : 0;
    case leap_size: return std::abs(of(leap));
    case source::tempo: return stroke_.tempo.bpm();
    case count_of_keys: return static_cast<double>(stroke_.keys_down.count());
    case source::channel: return stroke_.channel + 1;
    case source::program: return common.program;
    case source::timer: return previous ? in_seconds(previous->since) : 1e9;
    case source::key_switch: return stroke_.key_switch.value_or(-1);
    case source::previous_key: return previous ? previous->key : -1;
    default: return which < controller::count ? stroke_.controllers[which] / theory::fully_on : 0;
  }
}

}  // namespace crosstown::instruments::sfz
