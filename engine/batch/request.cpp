#include "batch/request.hpp"

#include <absl/strings/str_split.h>

#include <set>

#include "core/numbers.hpp"

namespace crosstown::batch {

std::vector<Seed> parse_seeds(std::string_view text) {
  std::set<Seed> seeds;
  const std::vector<std::string> items = absl::StrSplit(std::string(text), ',');
  for (const std::string& item : items) {
    const std::size_t dots = item.find("..");
    if (dots == std::string::npos && item.find('-', 1) != std::string::npos)
      fail("expected a range such as 1..20, not {}", in_quotes(item));
    const Seed first = parse_seed(item.substr(0, dots));
    const Seed last = dots == std::string::npos ? first : parse_seed(item.substr(dots + 2));
    if (last < first) fail("{} runs backwards", in_quotes(item));
    if (last - first >= limits::batch_runs - seeds.size())
      fail("past the limit of {} runs", limits::batch_runs);
    for (Seed step = 0; step <= last - first; ++step) seeds.insert(seeds.end(), first + step);
  }
  return {seeds.begin(), seeds.end()};
}

Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) fail("expected I/N, such as 2/8, not {}", in_quotes(text));
  const int count = parse_whole(text.substr(slash + 1), 1, limits::batch_runs);
  if (trimmed(text.substr(0, slash)) == "0") fail("shards count from 1, so the first is 1/{}", count);
  return {parse_whole(text.substr(0, slash), 1, count), count};
}

}  // namespace crosstown::batch
