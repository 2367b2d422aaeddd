#include "core/random.hpp"

namespace crosstown {

// Each part of the key passes through the generator, so similar keys give unrelated streams.
Rng::Rng(Seed seed, std::string_view subsystem, std::int64_t entity) : state_(seed) {
  for (const char letter : subsystem) state_ = next() ^ static_cast<unsigned char>(letter);
  state_ = next() ^ static_cast<std::uint64_t>(entity);
  state_ = next();
}

// SplitMix64 (Steele, Lea and Flood, 2014): eight bytes of state, so every car can own a stream.
std::uint64_t Rng::next() { return scrambled(state_ += 0x9e3779b97f4a7c15); }

// The bias is at most bound / 2^64.
std::int64_t Rng::below(std::int64_t bound) {
  __extension__ using Product = unsigned __int128;
  return static_cast<std::int64_t>((Product{next()} * static_cast<std::uint64_t>(bound)) >> 64);
}

double Rng::uniform(double low, double high) {
  return low + (high - low) * (static_cast<double>(next() >> 11) * 0x1p-53);
}

}  // namespace crosstown
