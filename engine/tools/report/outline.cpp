#include "report/outline.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/text_formats.hpp"

namespace crosstown::report {

namespace {

/// Sections go by their index, and the end of the piece comes after the last.
class OutlineWriter {
 public:
  OutlineWriter(const std::string& scenario, const composer::Composition& composition, ByteSink& page)
      : scenario_(scenario), composition_(composition), sections_(composition.sections), page_(page) {}

  void write() {
    // Conditions and signals lead in from everywhere, and in a larger form those ways would hide the rest.
    constexpr std::size_t most_drawn_in_full = 5;
    for (const composer::Parameter& parameter : composition_.parameters.rows) write_parameter(parameter);
    for (std::size_t index = 0; index < sections_.size(); ++index) write_section(index);
    add_next_ways();
    add_transitions();
    if (sections_.size() <= most_drawn_in_full) add_open_ways();
    for (const auto& [ends, chance] : ways_) write_way(ends.first, ends.second, chance);
  }

 private:
  JsonLine& begin(std::string_view type) { return line_.begin(type).field("scenario", scenario_); }
  std::size_t index_of(const NameInUse& use) const {
    return sections_.find(use.name).value_or(sections_.size());
  }

  void write_parameter(const composer::Parameter& row) {
    const bool follows_city = row.source != nullptr && !row.start;
    begin("outline_parameter")
        .field("name", row.name)
        .field("low", row.range.low)
        .field("high", row.range.high);
    line_.field("start", follows_city ? std::nullopt : std::optional(row.opening()));
    line_.field("glide", in_seconds(row.glide)).end(page_);
  }

  void write_section(std::size_t index) {
    const composer::Section& section = sections_[index];
    begin("outline_section").field("name", section.name).field("bars", section.bars);
    line_.field("signals", signals_to(index)).field("is_external", section.external).end(page_);
    write_condition(section, "when", section.when);
    write_condition(section, "until", section.until);
  }

  void write_condition(const composer::Section& section, std::string_view key,
                       const composer::Condition& condition) {
    const auto unless_open = [](double end) {
      return end > -1e9 && end < 1e9 ? std::optional(end) : std::nullopt;
    };
    for (const composer::Condition::Term& term : condition.terms) {
      begin("outline_term").field("section", section.name).field("key", PlainWord{key});
      line_.field("parameter", composition_.parameters.rows[term.parameter].name);
      line_.field("low", unless_open(term.range.low)).field("high", unless_open(term.range.high)).end(page_);
    }
  }

  void write_way(std::size_t from, std::size_t to, std::optional<double> chance) {
    begin("outline_way").field("from", sections_[from].name).field("chance", chance);
    if (to < sections_.size()) {
      line_.field("to", sections_[to].name);
      const auto& via = composition_.transitions.between(sections_[from].name, sections_[to].name).via;
      if (via && index_of(*via) != from) line_.field("via", sections_[index_of(*via)].name);
    }
    line_.end(page_);
  }

  std::vector<std::string> signals_to(std::size_t section) const {
    std::vector<std::string> names;
    for (const composer::Signal& signal : composition_.signals) {
      if (signal.section && index_of(*signal.section) == section) names.push_back(signal.name);
    }
    return names;
  }

  bool is_via(std::size_t section) const {
    return std::ranges::any_of(composition_.transitions,
                               [&](const auto& one) { return one.via && index_of(*one.via) == section; });
  }

  bool ends_piece(std::size_t section) const {
    const auto& next = sections_[section].next.weights;
    return next.size() == 1 && index_of(next.front().first) == sections_.size();
  }

  void add_next_ways() {
    for (std::size_t from = 0; from < sections_.size(); ++from) {
      double total = 0;
      for (const auto& choice : sections_[from].next.weights) total += choice.second;
      for (const auto& [next, weight] : sections_[from].next.weights) {
        std::optional<double>& chance = ways_[{from, index_of(next)}];
        chance = chance.value_or(0) + weight / total;
      }
    }
  }

  void add_transitions() {
    for (const composer::Transition& transition : composition_.transitions) {
      for (const NameInUse& from : transition.from) {
        for (const NameInUse& to : transition.to) ways_.try_emplace({index_of(from), index_of(to)});
      }
    }
  }

  /// Those that the music comes to with no condition, and so returns to when one ends.
  std::set<std::size_t> main_line() const {
    std::set<std::size_t> reached;
    for (std::size_t index = 0; index < sections_.size(); ++index) {
      if (index == 0 || sections_[index].external || (!signals_to(index).empty() && !ends_piece(index)))
        reached.insert(index);
    }
    for (std::size_t size = 0; std::exchange(size, reached.size()) != reached.size();) {
      for (const auto& [ends, chance] : ways_) {
        if (chance && reached.contains(ends.first)) reached.insert(ends.second);
      }
    }
    return reached;
  }

  void add_open_ways() {
    const std::set<std::size_t> homes = main_line();
    for (std::size_t from = 0; from < sections_.size(); ++from) {
      const bool is_finale = ends_piece(from) && !homes.contains(from) && sections_[from].when.is_empty();
      for (std::size_t to = 0; to < sections_.size() && !is_via(from) && !is_finale; ++to) {
        const bool returns = !sections_[from].when.is_empty() && homes.contains(to);
        if (to != from && (returns || !sections_[to].when.is_empty() || !signals_to(to).empty()))
          ways_.try_emplace({from, to});
      }
    }
  }

  const std::string& scenario_;
  const composer::Composition& composition_;
  const composer::Named<composer::Section>& sections_;
  ByteSink& page_;
  JsonLine line_;
  /// By their two ends. One that `next` gives has its chance.
  std::map<std::pair<std::size_t, std::size_t>, std::optional<double>> ways_;
};

}  // namespace

void write_outline(const std::string& scenario, const composer::Composition& composition, ByteSink& page) {
  OutlineWriter(scenario, composition, page).write();
}

}  // namespace crosstown::report
