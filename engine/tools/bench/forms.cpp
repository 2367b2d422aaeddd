#include "bench/forms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text_formats.hpp"
#include "report/plot.hpp"

namespace crosstown::bench {

namespace {

std::string method_text(const Results& results) {
  const std::string sound = results.method.is_bright ? "bright tones" : results.sound;
  return fmt::format("{:g} s{}{} in blocks of {} frames, {} thread{}, median of {}",
                     in_seconds(results.length), sound.empty() ? "" : " of ", sound,
                     results.method.block.count, results.method.threads,
                     results.method.threads == 1 ? "" : "s", results.method.runs);
}

std::string loads_table(const Results& results, Budget budget) {
  std::string text =
      fmt::format("\n{:54}µs a block, of {:.0f}\n{:>7} {:>15} {:>10} {:>9} {:>6} {:>8} {:>8} {:>8}\n", "",
                  results.method.deadline_microseconds(), "voices", "ns/voice-frame", "real time",
                  "of a core", "noise", "median", "99%", "worst");
  for (const auto& [voices, cost, blocks] : results.loads) {
    text += fmt::format("{:>7} {:>15.2f} {:>9.1f}x {:>8.2f}% {:>5.0f}% {:>8.1f} {:>8.1f} {:>8.1f}\n", voices,
                        cost.nanoseconds / voices, 1 / cost.core_share(), 100 * cost.core_share(),
                        100 * cost.noise, blocks.median_microseconds, blocks.p99_microseconds,
                        blocks.worst_microseconds);
  }
  const Fit fit = Fit::of(results.loads);
  const int voices = fit.voices_within(budget);
  return text + fmt::format(
                    "\nA frame costs {:.1f} ns, and {:.2f} ns more for each voice.\n{} voices{} fit in {:g}% "
                    "of a core{}.\n",
                    fit.fixed, fit.per_voice, voices, voices == limits::voices ? ", the limit," : "",
                    100 * budget.core_share,
                    budget.slowdown == 1 ? "" : fmt::format(" that is {:g} times slower", budget.slowdown));
}

/// Features and effects are set against the first of their kind, and stages and layers against their sum.
std::string parts_table(std::span<const CostItem> parts, bool are_shares) {
  const std::string& kind = parts.front().kind;
  std::string text =
      fmt::format("\n{:<16} {:>14} {:>6} {:>9}\n", kind, kind == "feature" ? "ns/voice-frame" : "ns/frame",
                  "noise", are_shares ? "share" : "over none");
  double total = 0;
  for (const CostItem& part : parts) total += part.cost.nanoseconds;
  for (const CostItem& part : parts) {
    const double cost = part.cost.nanoseconds;
    text += fmt::format("{:<16} {:>14.2f} {:>5.0f}% {:>9}\n", part.name, cost, 100 * part.cost.noise,
                        are_shares ? fmt::format("{:.1f}%", 100 * cost / total)
                                   : fmt::format("{:+.2f}", cost - parts.front().cost.nanoseconds));
  }
  if (kind == "stage")
    text += fmt::format("In all, {:.0f} times real time.\n", nanoseconds_per_frame / total);
  return text;
}

std::string memory_table(const Memory& memory) {
  std::string text = fmt::format("\n{:<16} {:>14}\n", "instrument", "MB of samples");
  for (const auto& [instrument, bytes] : memory.samples.uses)
    text += fmt::format("{:<16} {:>14.2f}\n", instrument, synth::in_megabytes(bytes));
  text += fmt::format("The samples take {:.2f} MB in all.", synth::in_megabytes(memory.samples.bytes));
  if (memory.peak_bytes)
    text +=
        fmt::format(" This program's memory peaked at {:.1f} MB.", synth::in_megabytes(*memory.peak_bytes));
  return text + "\n";
}

std::string json_of(const Memory& memory) {
  const auto uses = mapped(memory.samples.uses, [](const auto& use) {
    return fmt::format(R"({{"name":{},"bytes":{}}})", json_text(use.instrument), use.bytes);
  });
  return fmt::format(R"({{"peak_bytes":{},"sample_bytes":{},"instruments":[{}]}})",
                     memory.peak_bytes ? std::to_string(*memory.peak_bytes) : "null", memory.samples.bytes,
                     fmt::join(uses, ","));
}

std::string json_of(BlockTimes blocks) {
  return fmt::format(R"("block_us":{{"median":{:.4g},"p99":{:.4g},"worst":{:.4g}}})",
                     blocks.median_microseconds, blocks.p99_microseconds, blocks.worst_microseconds);
}

/// For a scene that has blocks.
std::string json_of(const Scene& scene) {
  const auto layers = mapped(scene.slowest.layers, [](const Moment::Layer& layer) {
    return fmt::format(R"({{"name":{},"share":{:.3f},"voices":{}}})", json_text(layer.name), layer.share,
                       layer.peak_voices);
  });
  return fmt::format(R"("peak_voices":{},{},"slowest":{{"seconds":{},"bar":{},"layers":[{}]}})",
                     scene.peak_voices, json_of(BlockTimes::of(scene.block_seconds)),
                     in_seconds(scene.slowest.time), scene.slowest.bar, fmt::join(layers, ","));
}

std::string json_of(Cost cost) {
  return fmt::format(R"("ns_per_frame":{:.5g},"noise":{:.3f},"times_real_time":{:.5g},"core_share":{:.4g})",
                     cost.nanoseconds, cost.noise, 1 / cost.core_share(), cost.core_share());
}

}  // namespace

std::string as_table(const Results& results, Budget budget) {
  std::string text = fmt::format("{}\n{}\n", results.machine.text(), method_text(results));
  if (const auto& scene = results.scene) {
    text += fmt::format("{} has {} cars on the road on average, and {} at the peak\n", in_quotes(scene->name),
                        scene->mean_cars, scene->peak_cars);
    if (!scene->block_seconds.empty())
      text += fmt::format("Its voices peak at {}, and its 99th-percentile block takes {:.1f} µs\n",
                          scene->peak_voices, BlockTimes::of(scene->block_seconds).p99_microseconds);
  }
  if (!results.loads.empty()) text += loads_table(results, budget);
  for (auto first = results.parts.begin(); first != results.parts.end();) {
    const auto last = std::find_if(first, results.parts.end(),
                                   [&](const CostItem& part) { return part.kind != first->kind; });
    text += parts_table({first, last}, results.scene.has_value());
    first = last;
  }
  return results.memory ? text + memory_table(*results.memory) : text;
}

std::string as_json(const Results& results, Budget budget) {
  const Method& method = results.method;
  std::string json = fmt::format(
      R"({{"format":"crosstown-bench","version":1,"cpu":{},"compiler":{},"simd":{},"seconds":{},"threads":{},"runs":{},"block":{},"deadline_us":{:.1f})",
      json_text(results.machine.cpu), json_text(results.machine.compiler), json_text(results.machine.simd),
      in_seconds(results.length), method.threads, method.runs, method.block.count,
      method.deadline_microseconds());
  if (method.is_bright) json += R"(,"bright":true)";
  if (const auto& scene = results.scene) {
    json += fmt::format(R"(,"scenario":{},"mean_cars":{},"peak_cars":{})", json_text(scene->name),
                        scene->mean_cars, scene->peak_cars);
    if (!scene->block_seconds.empty()) json += "," + json_of(*scene);
  }
  if (!results.sound.empty()) json += R"(,"sound":)" + json_text(results.sound);
  if (results.memory) json += R"(,"memory":)" + json_of(*results.memory);
  const auto loads = mapped(results.loads, [](const Load& load) {
    return fmt::format(R"({{"voices":{},"ns_per_voice_frame":{:.4g},{},{}}})", load.voices,
                       load.cost.nanoseconds / load.voices, json_of(load.cost), json_of(load.blocks));
  });
  const auto parts = mapped(results.parts, [](const CostItem& part) {
    return fmt::format(R"({{"kind":"{}","name":"{}",{}}})", part.kind, part.name, json_of(part.cost));
  });
  json += fmt::format(R"(,"results":[{}],"parts":[{}])", fmt::join(loads, ","), fmt::join(parts, ","));
  if (results.loads.empty()) return json + "}\n";
  const Fit fit = Fit::of(results.loads);
  return json +
         fmt::format(
             R"(,"fit":{{"fixed_ns":{:.4g},"ns_per_voice":{:.4g}}},"budget":{{"core_share":{:g},"slowdown":{:g},"voices":{}}}}})"
             "\n",
             fit.fixed, fit.per_voice, budget.core_share, budget.slowdown, fit.voices_within(budget));
}

std::string as_csv(const Results& results) {
  std::string csv =
      "kind,name,voices,ns_per_voice_frame,ns_per_frame,noise,times_real_time,core_share,median_us,p99_us,"
      "worst_us,block,cpu,compiler,simd\n";
  const auto columns = [](Cost cost) {
    return fmt::format("{:.5g},{:.3f},{:.5g},{:.4g}", cost.nanoseconds, cost.noise, 1 / cost.core_share(),
                       cost.core_share());
  };
  const std::string& subject = results.scene ? results.scene->name : results.sound;
  const std::string name = subject.empty() ? "" : csv_text(subject);
  const std::string ending =
      fmt::format("{},{},{},{}\n", results.method.block.count, csv_text(results.machine.cpu),
                  results.machine.compiler, results.machine.simd);
  for (const auto& [voices, cost, blocks] : results.loads) {
    csv += fmt::format("load,{},{},{:.4g},{},{:.4g},{:.4g},{:.4g},{}", name, voices,
                       cost.nanoseconds / voices, columns(cost), blocks.median_microseconds,
                       blocks.p99_microseconds, blocks.worst_microseconds, ending);
  }
  for (const CostItem& part : results.parts)
    csv += fmt::format("{},{},,,{},,,,{}", part.kind, part.name, columns(part.cost), ending);
  return csv;
}

std::string as_svg(const Results& results, Budget budget) {
  if (results.loads.empty()) fail("no voice sounded, so there is nothing to plot");
  report::Plot plot{
      fmt::format("Time to render a block{}, against its deadline",
                  results.scene ? " of " + results.scene->name : ""),
      results.machine.text() + "; " + method_text(results),
      "voices",
      "%",
      {{"median"}, {"99th percentile"}, {"worst"}, {"deadline", {}, true}, {"budget", {}, true}}};
  const double percent = 100 / results.method.deadline_microseconds();
  for (const auto& [voices, cost, blocks] : results.loads) {
    const std::array values{percent * blocks.median_microseconds, percent * blocks.p99_microseconds,
                            percent * blocks.worst_microseconds, 100.0,
                            100 * budget.core_share / budget.slowdown};
    for (std::size_t index = 0; index < values.size(); ++index)
      plot.series[index].points.emplace_back(voices, std::max(1e-3, values[index]));
  }
  return report::svg_of(plot);
}

}  // namespace crosstown::bench
