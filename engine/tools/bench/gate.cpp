#include "bench/gate.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace crosstown::bench {

namespace {

using report::Verdict;

Verdict verdict_on(std::string name, BlockTimes blocks, double allowed) {
  const bool is_over = blocks.p99_microseconds > allowed;
  return {std::move(name), is_over ? Verdict::Kind::over_limit : Verdict::Kind::same,
          fmt::format("the 99th-percentile block takes {:.1f} µs, {} the budget of {:.5g} µs",
                      blocks.p99_microseconds, is_over ? "over" : "within", allowed)};
}

std::string voices_text(int voices) { return fmt::format("{} voice{}", voices, voices == 1 ? "" : "s"); }

std::string moment_text(const Moment& moment) {
  const std::int64_t tenths = moment.time / (one_second / 10);
  return fmt::format("bar {} ({}:{:02}.{})", moment.bar, tenths / 600, tenths / 10 % 60, tenths % 10);
}

std::string layers_text(const Moment& moment) {
  const auto layers = mapped(moment.layers, [](const Moment::Layer& layer) {
    return fmt::format("{} {:.0f}% ({})", layer.name, 100 * layer.share, voices_text(layer.peak_voices));
  });
  return layers.empty() ? "no layer sounded in that second"
                        : fmt::format("the layers in that second: {}", fmt::join(layers, ", "));
}

Verdict judge_scene(const Scene& scene, double allowed) {
  if (scene.block_seconds.empty()) fail("the scene is shorter than one block, so there is nothing to judge");
  const BlockTimes blocks = BlockTimes::of(scene.block_seconds);
  Verdict verdict = verdict_on(scene.name, blocks, allowed);
  if (!verdict.is_failure()) return verdict;
  const auto over =
      std::ranges::count_if(scene.block_seconds, [&](double time) { return 1e6 * time > allowed; });
  verdict.details = {
      fmt::format("{} of {} blocks are over; the slowest takes {:.1f} µs, in {}", over,
                  scene.block_seconds.size(), blocks.worst_microseconds, moment_text(scene.slowest)),
      layers_text(scene.slowest)};
  return verdict;
}

}  // namespace

std::vector<Verdict> judge(const Results& results, Budget budget) {
  const double allowed = results.method.allowed_microseconds(budget);
  if (results.scene) return {judge_scene(*results.scene, allowed)};
  const std::string of_sound = results.sound.empty() ? "" : " of " + results.sound;
  return mapped(results.loads, [&](const Load& load) {
    return verdict_on(voices_text(load.voices) + of_sound, load.blocks, allowed);
  });
}

}  // namespace crosstown::bench
