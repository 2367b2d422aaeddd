#include "synth/sample_memory.hpp"

#include <algorithm>
#include <functional>

#include "synth/palette.hpp"

namespace crosstown::synth {

namespace {

using SampleSet = std::set<const dsp::Sample*>;

void gather_zone(const Zone& zone, SampleSet& samples) {
  for (const Zone* form = &zone; form != nullptr; form = form->unlooped.get()) {
    samples.insert(&form->sample);
    if (form->right) samples.insert(&*form->right);
  }
}

std::int64_t bytes_in(const SampleSet& samples) {
  std::int64_t bytes = 0;
  for (const dsp::Sample* sample : samples) bytes += sample->bytes();
  return bytes;
}

}  // namespace

void Palette::gather_samples(Sound sound, SampleSet& samples) const {
  for (const Zone& zone : *recorded_.at(sound).zones) gather_zone(zone, samples);
  for (const auto& [key, zone] : built_) {
    const bool is_its_own = std::get<0>(key) == recipe_key(sound) && std::get<1>(key) == sound->is_pitched;
    if (is_its_own && sound->regions.empty()) gather_zone(zone, samples);
  }
  for (const instruments::Region& region : sound->regions) {
    const auto found = library_zones_.find(&region);
    if (found != library_zones_.end()) gather_zone(*found->second, samples);
  }
  for (const auto& [key, copy] : band_limited_) {
    if (samples.contains(key.first)) samples.insert(&copy);
  }
}

SampleMemory Palette::memory() const {
  std::map<std::string, SampleSet> by_name;
  for (const auto& [sound, state] : recorded_) gather_samples(sound, by_name[sound->name]);
  SampleMemory memory;
  SampleSet all;
  for (const auto& [name, samples] : by_name) {
    if (!samples.empty()) memory.uses.push_back({name, bytes_in(samples)});
    all.insert(samples.begin(), samples.end());
  }
  memory.bytes = bytes_in(all);
  std::ranges::stable_sort(memory.uses, std::greater{}, &SampleMemory::Use::bytes);
  return memory;
}

}  // namespace crosstown::synth
