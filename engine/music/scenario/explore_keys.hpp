// What counts as a fault when a score is explored.
#pragma once

#include "core/declaration.hpp"
#include "core/limits.hpp"

namespace crosstown::scenario {

enum class Fault { failure, dead_end, silence, flutter, clash, click, overload, voices, memory };
constexpr auto names_of(Fault /*unused*/) {
  return name_array("failure", "dead_end", "silence", "flutter", "clash", "click", "overload", "voices",
                    "memory");
}

/// A kind of fault, and the sections or layers that it is about, as in "clash bells drone".
struct FaultName {
  Fault kind = Fault::failure;
  std::vector<std::string> subjects;

  std::string text() const;
  /// Whether the other is of this kind, and about all that this is.
  bool covers(const FaultName& other) const;

  friend bool operator==(const FaultName&, const FaultName&) = default;
  friend bool operator<(const FaultName& a, const FaultName& b) {
    return std::tie(a.kind, a.subjects) < std::tie(b.kind, b.subjects);
  }
};

/// Throws an Error that suggests the nearest kind.
FaultName parse_fault_name(std::string_view text);
void read(const Field& field, FaultName& name);
void describe(const FaultName& name, Declaration& key);

/// Both are counted, and never timed, so they hold or fail alike on every machine.
struct Budget {
  std::optional<int> peak_voices;
  std::optional<double> memory_megabytes;

  void keys(auto& key) {
    key("peak_voices", peak_voices, "The most notes that may sound at once.",
        Range{0, limits::voices, "voices"});
    key("memory_mb", memory_megabytes, "The most that the samples may take.", Range{0, 1e6, "megabytes"});
  }
};

struct ExploreKeys : Budget {
  Micros silence = seconds(10);
  int shortest_stay = 3;
  Micros clash = seconds(1);
  double click = -36;
  double overload = 6;
  std::vector<FaultName> intended;

  void keys(auto& key) {
    key("silence", silence, "How long nothing may sound.", Range{0.5, 3600});
    key("shortest_stay", shortest_stay,
        "A section that a small wobble brings in and out again within fewer bars than this flutters.",
        Range{0, 256, "bars"});
    key("clash", clash, "How long two layers may hold a semitone or a minor ninth that was not written.",
        Range{0.05, 60});
    key("click", click, "The largest sudden step that the wave may take.", Range{-80, 12, "decibels"});
    key("overload", overload, "How far the limiter may turn the mix down.", Range{0.1, 60, "decibels"});
    Budget::keys(key);
    key("intended", intended,
        "Findings to pass over, each by its name or the first words of that, such as silence title.");
  }
};

}  // namespace crosstown::scenario
