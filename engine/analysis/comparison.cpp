#include "analysis/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "analysis/alignment.hpp"
#include "core/numbers.hpp"

namespace crosstown::analysis {
namespace {

std::vector<std::string> fields_of(const Item& item) {
  std::vector<std::string> fields;
  std::istringstream text(item.value);
  for (std::string field; std::getline(text, field, ';');) fields.emplace_back(trimmed(field));
  return fields;
}

std::string describe(const std::string& voice, Mismatch mismatch) {
  if (mismatch.was == nullptr) return fmt::format("{} gained [{}]", voice, mismatch.now->value);
  if (mismatch.now == nullptr) return fmt::format("{} lost [{}]", voice, mismatch.was->value);
  const std::vector<std::string> was = fields_of(*mismatch.was);
  const std::vector<std::string> now = fields_of(*mismatch.now);
  const auto [old_field, new_field] = std::mismatch(was.begin(), was.end(), now.begin(), now.end());
  if (old_field == was.end() || new_field == now.end())
    return fmt::format("{} went to [{}], was [{}]", voice, mismatch.now->value, mismatch.was->value);
  return fmt::format("{} went to {}, was {}", voice, *new_field, *old_field);
}

/// For an item that only a golden has: the beat that it names, or else the start of its row.
double beat_of(Aspect aspect, const RowKey& key, const Item& item, const Rows& now) {
  if (item.beat) return *item.beat;
  if (aspect == Aspect::traffic) {
    const auto later = now.lower_bound({key.slot + 1, ""});
    return later == now.begin() ? 0 : std::prev(later)->second.back().beat.value_or(0);
  }
  const auto bar_line = static_cast<double>((key.slot - 1) * beats_per_bar);
  for (const std::string& field : fields_of(item)) {
    if (field.starts_with("beat ")) return bar_line + parse_number(field.substr(5), 1, beats_per_bar + 1) - 1;
  }
  return bar_line;
}

/// At one instant, a cause is better news than its effects: a chord than its notes, a layer than the mix.
auto rank_of(const Difference& difference) {
  const std::string& voice = difference.row.voice;
  const bool is_cause = voice == "harmony" || voice == "tempo" || voice.ends_with("pattern");
  const bool is_sum = voice == "mix" || voice == "effects" || voice == "events";
  return std::tuple(bar_at(difference.beat), !is_cause, difference.beat, is_sum, difference.aspect);
}

AspectResult compare_aspect(Aspect aspect, const Rows& was, const Rows& now) {
  AspectResult result{aspect};
  const auto row_in = [](const Rows& rows, const RowKey& key) {
    const auto found = rows.find(key);
    return found == rows.end() ? std::span<const Item>() : found->second;
  };
  const auto compare_row = [&](const RowKey& key) {
    const std::vector<Mismatch> mismatches = align(row_in(was, key), row_in(now, key));
    if (mismatches.empty()) return;
    result.differences += std::ssize(mismatches);
    result.rows.insert(key);
    const Item& item = mismatches.front().now != nullptr ? *mismatches.front().now : *mismatches.front().was;
    const Difference difference{aspect, key, beat_of(aspect, key, item, now),
                                describe(key.voice, mismatches.front()), item.cause};
    if (!result.first || rank_of(difference) < rank_of(*result.first)) result.first = difference;
  };
  for (const auto& [key, items] : now) compare_row(key);
  for (const auto& [key, items] : was) {
    if (!now.contains(key)) compare_row(key);
  }
  return result;
}

std::string listed(const std::vector<std::string_view>& words) {
  if (words.size() == 1) return std::string(words.front());
  return fmt::format("{} and {}", fmt::join(words.begin(), words.end() - 1, ", "), words.back());
}

std::string with_cause(const Difference& difference) {
  return difference.cause.empty() ? difference.what
                                  : fmt::format("{} (cause: {})", difference.what, difference.cause);
}

}  // namespace

std::vector<std::string> AspectResult::layers() const {
  std::set<std::string> names;
  for (const RowKey& row : rows) names.insert(row.voice.substr(0, row.voice.find(' ')));
  return {names.begin(), names.end()};
}

std::string_view stage_of(Aspect aspect) {
  if (aspect == Aspect::traffic) return "traffic";
  return aspect == Aspect::audio ? "audio" : "notes";
}

// The MIDI file has only a hash, so it is the news only when no other aspect of the notes can say more.
std::optional<Difference> Comparison::first() const {
  std::optional<Difference> earliest;
  for (const AspectResult& result : aspects) {
    if (!result.first) continue;
    const bool is_rival =
        earliest && stage_of(earliest->aspect) == stage_of(result.aspect) && result.aspect != Aspect::midi;
    if (!earliest || (is_rival && rank_of(*result.first) < rank_of(*earliest))) earliest = result.first;
  }
  return earliest;
}

std::string Comparison::place_text(double beat) const {
  const std::int64_t tenths = nearest_whole(beat * 600 / bpm);
  return fmt::format("bar {} beat {} ({}:{:02}.{})", bar_at(beat), beat_text(beat), tenths / 600,
                     tenths / 10 % 60, tenths % 10);
}

std::string Comparison::headline() const {
  std::vector<std::string_view> unchanged;
  for (const AspectResult& result : aspects) {
    if (!result.first) unchanged.push_back(name_of(result.aspect));
  }
  const std::string rest = unchanged.empty() ? "every aspect differs" : listed(unchanged) + " unchanged";
  const auto difference = first();
  return difference ? fmt::format("{}: {}; {}", place_text(difference->beat), with_cause(*difference), rest)
                    : rest;
}

std::vector<std::string> Comparison::details() const {
  std::vector<std::string> lines;
  if (const auto difference = first())
    lines.push_back(fmt::format("earliest stage: {}{}", difference->aspect == Aspect::audio ? "only " : "",
                                stage_of(difference->aspect)));
  for (const AspectResult& result : aspects) {
    if (!result.first) continue;
    lines.push_back(fmt::format("{}: {} difference{} in {}; first at {}: {}", name_of(result.aspect),
                                result.differences, result.differences == 1 ? "" : "s",
                                fmt::join(result.layers(), ", "), place_text(result.first->beat),
                                with_cause(*result.first)));
  }
  return lines;
}

Comparison compare(const Account& was, const Account& now, std::span<const Aspect> aspects) {
  Comparison comparison{.bpm = now.bpm};
  for (const Aspect aspect : aspects)
    comparison.aspects.push_back(compare_aspect(aspect, was.aspects[aspect], now.aspects[aspect]));
  return comparison;
}

}  // namespace crosstown::analysis
