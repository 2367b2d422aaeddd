#include "diff/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/numbers.hpp"

namespace crosstown::tools {

namespace {

/// Past this, the table would cost more than the answer is worth, and items are paired in order.
constexpr std::size_t largest_table = 1 << 20;

/// Levenshtein's table: the fewest edits between the rest of one row and the rest of the other.
class EditTable {
 public:
  EditTable(std::span<const Item> was, std::span<const Item> now)
      : width_(now.size() + 1), edits_((was.size() + 1) * width_) {
    for (std::size_t i = was.size() + 1; i-- > 0;) {
      for (std::size_t j = width_; j-- > 0;) {
        const bool is_edge = i == was.size() || j == now.size();
        edits_[i * width_ + j] = is_edge
                                     ? static_cast<int>(was.size() - i + now.size() - j)
                                     : std::min({at(i + 1, j + 1) + (was[i].value == now[j].value ? 0 : 1),
                                                 at(i + 1, j) + 1, at(i, j + 1) + 1});
      }
    }
  }

  int at(std::size_t i, std::size_t j) const { return edits_[i * width_ + j]; }

 private:
  std::size_t width_;
  std::vector<int> edits_;
};

std::vector<std::string> fields_of(const Item& item) {
  std::vector<std::string> fields;
  std::istringstream text(item.value);
  for (std::string field; std::getline(text, field, ';');) fields.emplace_back(trimmed(field));
  return fields;
}

std::string describe(const std::string& voice, Mismatch mismatch) {
  if (mismatch.was == nullptr) return fmt::format("{} gained [{}]", voice, mismatch.now->value);
  if (mismatch.now == nullptr) return fmt::format("{} lost [{}]", voice, mismatch.was->value);
  if (voice.starts_with("sound ")) return fmt::format("the {} has other keys or files", voice);
  const std::vector<std::string> was = fields_of(*mismatch.was);
  const std::vector<std::string> now = fields_of(*mismatch.now);
  const auto [old_field, new_field] = std::mismatch(was.begin(), was.end(), now.begin(), now.end());
  if (old_field == was.end() || new_field == now.end())
    return fmt::format("{} went to [{}], was [{}]", voice, mismatch.now->value, mismatch.was->value);
  return fmt::format("{} went to {}, was {}", voice, *new_field, *old_field);
}

/// For an item that only a golden has: the beat that it names, or else the start of its row.
double beat_of(Aspect aspect, const RowKey& key, const Item& item, const Rows& now,
               const Timeline& timeline) {
  if (item.beat) return *item.beat;
  if (aspect == Aspect::traffic) {
    const auto later = now.lower_bound({key.slot + 1, ""});
    return later == now.begin() ? 0 : std::prev(later)->second.back().beat.value_or(0);
  }
  const double bar_line = in_beats(timeline.bar_numbered(key.slot).start);
  for (const std::string& field : fields_of(item)) {
    if (field.starts_with("beat ")) return bar_line + parse_number(field.substr(5), 1, 1024) - 1;
  }
  return bar_line;
}

/// At one instant, a cause is better news than its effects: a chord than its notes, a layer than the mix.
auto rank_of(const Difference& difference) {
  const std::string& voice = difference.row.voice;
  const bool is_cause = voice == "harmony" || voice == "tempo" || voice == "meter" || voice == "section" ||
                        voice.ends_with("pattern");
  const bool is_sum = voice == "mix" || voice == "effects" || voice == "events";
  return std::tuple(difference.bar, !is_cause, difference.beat, voice != "section", is_sum,
                    difference.aspect);
}

AspectResult compare_aspect(Aspect aspect, const Rows& was, const Rows& now, const Timeline& timeline) {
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
    const double beat = beat_of(aspect, key, item, now, timeline);
    const Difference difference{
        aspect,    key, beat, bar_at(timeline, beat).number, describe(key.voice, mismatches.front()),
        item.cause};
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

}  // namespace

std::vector<Mismatch> align(std::span<const Item> was, std::span<const Item> now) {
  if (std::ranges::equal(was, now, {}, &Item::value, &Item::value)) return {};
  std::optional<EditTable> table;
  if (was.size() * now.size() <= largest_table) table.emplace(was, now);
  std::vector<Mismatch> mismatches;
  for (std::size_t i = 0, j = 0; i < was.size() || j < now.size();) {
    const bool has_both = i < was.size() && j < now.size();
    const bool is_same = has_both && was[i].value == now[j].value;
    const bool pairs = has_both && (is_same || !table || table->at(i, j) == table->at(i + 1, j + 1) + 1);
    const bool is_lost =
        !pairs && (j == now.size() || (has_both && table->at(i, j) == table->at(i + 1, j) + 1));
    const Mismatch step{pairs || is_lost ? &was[i++] : nullptr, is_lost ? nullptr : &now[j++]};
    if (!is_same) mismatches.push_back(step);
  }
  return mismatches;
}

std::string Difference::with_cause() const {
  return cause.empty() ? what : fmt::format("{} (cause: {})", what, cause);
}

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
  const std::int64_t tenths = nearest_whole(10 * in_seconds(timeline.time_at(beats(beat))));
  const auto later = sections.upper_bound(beat);
  return fmt::format("bar {} beat {} ({}:{:02}.{}{})", bar_at(timeline, beat).number,
                     beat_text(timeline, beat), tenths / 600, tenths / 10 % 60, tenths % 10,
                     later == sections.begin() ? "" : ", in " + std::prev(later)->second);
}

std::string Comparison::headline() const {
  std::vector<std::string_view> unchanged;
  for (const AspectResult& result : aspects) {
    if (!result.first) unchanged.push_back(name_of(result.aspect));
  }
  const std::string rest = unchanged.empty() ? "every aspect differs" : listed(unchanged) + " unchanged";
  const auto difference = first();
  return difference ? fmt::format("{}: {}; {}", place_text(difference->beat), difference->with_cause(), rest)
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
                                result.first->with_cause()));
  }
  return lines;
}

Comparison compare(const Account& was, const Account& now, std::span<const Aspect> aspects) {
  const auto result_of = [&](Aspect aspect) {
    return compare_aspect(aspect, was.aspects[aspect], now.aspects[aspect], now.timeline);
  };
  return {mapped(aspects, result_of), now.timeline, now.sections};
}

}  // namespace crosstown::tools
