// An account of a render, in terms that can be compared and read.
//
// Glossary: an *item* is one fact, such as a pitch or a honk, written as fields between semicolons. Items are
// kept in *rows*: one for each voice in each bar (or, for traffic, each game day). An *aspect* is the rows of
// one kind of fact.
#pragma once

#include <istream>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/names.hpp"
#include "core/time.hpp"
#include "core/timeline.hpp"

namespace crosstown::tools {

/// In the order of the stages that they come from.
enum class Aspect { traffic, harmony, rhythm, horns, dynamics, midi, audio };
constexpr auto names_of(Aspect /*unused*/) {
  return name_array("traffic", "harmony", "rhythm", "horns", "dynamics", "midi", "audio");
}

inline constexpr std::array all_aspects{Aspect::traffic,  Aspect::harmony, Aspect::rhythm, Aspect::horns,
                                        Aspect::dynamics, Aspect::midi,    Aspect::audio};

struct Item {
  std::string value;
  /// Where and why it happened. A golden keeps neither.
  std::optional<double> beat;
  std::string cause;
};

struct RowKey {
  /// A bar from 1, or a game day from 0.
  std::int64_t slot = 0;
  /// A layer, with its group if it has one; or a word such as "harmony".
  std::string voice;

  friend auto operator<=>(const RowKey&, const RowKey&) = default;
};

using Rows = std::map<RowKey, std::vector<Item>>;

struct Account {
  PerEnum<Aspect, Rows> aspects;
  Timeline timeline;
  /// Those that each layer starts in each bar.
  std::map<RowKey, std::set<std::string>> sounds;
  /// The last that each layer starts in each bar.
  std::map<RowKey, std::string> clips;
  /// By the beat at which each begins.
  std::map<double, std::string> sections;

  void add(Aspect aspect, RowKey key, Item item) {
    aspects[aspect][std::move(key)].push_back(std::move(item));
  }
};

inline Bar bar_at(const Timeline& timeline, double beat) { return timeline.bar_at(beats(beat)); }
/// The place in its bar, from 1, as musicians count: "2.5".
std::string beat_text(const Timeline& timeline, double beat);
/// Sixty-four bits of XXH3, in hexadecimal, or fewer digits of them.
std::string hash_text(std::string_view bytes, int digits = 16);

// Reads a timing log into an account of its traffic, harmony, rhythm, horns and dynamics.

/// `name` is what errors call the input; they give the line too.
Account read_timing_log(std::istream& input, const std::string& name);

}  // namespace crosstown::tools
