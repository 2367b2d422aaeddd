#include "bench/block_log.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace crosstown::bench {

void BlockLog::add_rack(int layer, double time_seconds, int voices) {
  pass_.at(layer).time_seconds += time_seconds;
  pass_.at(layer).voices += voices;
}

void BlockLog::end_pass(Frames block_start) {
  const auto count = static_cast<std::size_t>(block_start.count / bench_rate.hertz) + 1;
  if (seconds_.size() < count) seconds_.resize(count, std::vector<Work>(pass_.size()));
  for (std::size_t layer = 0; layer < pass_.size(); ++layer) {
    const Work work = std::exchange(pass_[layer], {});
    Work& sum = seconds_.back()[layer];
    sum = {sum.time_seconds + work.time_seconds, std::max(sum.voices, work.voices)};
  }
}

std::vector<double> BlockLog::median_seconds(std::span<const BlockLog> runs) {
  std::vector<double> medians(runs.front().block_seconds_.size());
  for (std::size_t block = 0; block < medians.size(); ++block)
    medians[block] =
        median_of(mapped(runs, [&](const BlockLog& run) { return run.block_seconds_.at(block); }));
  return medians;
}

std::vector<Moment::Layer> BlockLog::layers_around(Frames start, std::span<const BlockLog> runs,
                                                   std::span<const std::string> names) {
  const auto second = static_cast<std::size_t>(start.count / bench_rate.hertz);
  if (second >= runs.front().seconds_.size()) return {};
  std::vector<Moment::Layer> layers;
  double total = 0;
  for (std::size_t layer = 0; layer < names.size(); ++layer) {
    const double time = median_of(
        mapped(runs, [&](const BlockLog& run) { return run.seconds_.at(second)[layer].time_seconds; }));
    if (time > 0) layers.push_back({names[layer], time, runs.front().seconds_[second][layer].voices});
    total += time;
  }
  for (Moment::Layer& layer : layers) layer.share /= total;
  std::ranges::stable_sort(layers, std::greater{}, &Moment::Layer::share);
  return layers;
}

}  // namespace crosstown::bench
