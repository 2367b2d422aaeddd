// Counts the bytes that the samplers of a piece hold.
#include <fmt/format.h>

#include "synth/sampler.hpp"

namespace crosstown::synth {
namespace {

using SampleSet = std::set<const dsp::Sample*>;

void gather(const Zone& zone, SampleSet& samples) {
  samples.insert(&zone.sample);
  if (zone.right) samples.insert(&*zone.right);
  if (zone.unlooped) gather(*zone.unlooped, samples);
}

void gather(const auto& held, SampleSet& samples) {
  for (const Zone& zone : held.files ? std::span(*held.files) : std::span<const Zone>())
    gather(zone, samples);
  for (const auto& zone : held.zones) gather(*zone.second, samples);
  for (const auto& copy : held.filtered) samples.insert(copy.second.get());
}

std::int64_t bytes_in(const SampleSet& samples) {
  std::int64_t bytes = 0;
  for (const dsp::Sample* sample : samples) bytes += sample->bytes();
  return bytes;
}

}  // namespace

std::string SampleMemory::largest_uses() const {
  constexpr std::size_t most_named = 3;
  const auto text = [](const Use& use) {
    return fmt::format("{} {:.2f} MB", use.instrument, in_megabytes(use.bytes));
  };
  return fmt::format("{}",
                     fmt::join(mapped(std::span(uses).first(std::min(uses.size(), most_named)), text), ", "));
}

SampleMemory Sampler::memory() const {
  const std::scoped_lock lock(piece_->mutex);
  std::map<std::string, SampleSet> by_name;
  SampleSet all;
  for (const Shelf* shelf : piece_->shelves) {
    for (const auto& entry : shelf->sounds) gather(entry.second, by_name[entry.second.name]);
  }
  SampleMemory memory;
  for (const auto& [name, samples] : by_name) {
    if (!samples.empty()) memory.uses.push_back({name, bytes_in(samples)});
    all.insert(samples.begin(), samples.end());
  }
  piece_->bytes = memory.bytes = bytes_in(all);
  std::ranges::stable_sort(memory.uses, std::greater{}, &SampleMemory::Use::bytes);
  return memory;
}

std::int64_t Sampler::bytes() const {
  std::unique_lock lock(piece_->mutex);
  if (piece_->bytes) return *piece_->bytes;
  lock.unlock();
  return memory().bytes;
}

}  // namespace crosstown::synth
