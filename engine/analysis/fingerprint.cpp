#include "analysis/fingerprint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/maths.hpp"

namespace crosstown::analysis {
namespace {

constexpr std::array<double, 3> band_edges_hertz{150, 600, 2400};

double level_of(double energy, std::size_t count) {
  return maths::gain_to_decibels(std::max(energy / static_cast<double>(count), 1e-15)) / 2;
}

}  // namespace

// Each band is what lies between two gentle low-passes. That is crude, but enough to say "duller" or
// "boomier".
void add_fingerprint(Account& account, std::int64_t bar, std::string_view track,
                     std::span<const float> samples) {
  if (std::ranges::all_of(samples, [](float value) { return value == 0; })) return;
  std::array<double, 3> follow{};
  std::ranges::transform(band_edges_hertz, follow.begin(),
                         [](double hertz) { return 1 - maths::exp(-maths::two_pi * hertz / 48'000); });
  std::array<double, 3> low{};
  std::array<double, 4> bands{};
  double energy = 0;
  for (std::size_t index = 0; index < samples.size(); index += 2) {
    const double left = samples[index];
    const double right = samples[index + 1];
    // The small offset keeps the filters out of denormals.
    const double middle = (left + right) / 2 + 1e-12;
    energy += left * left + right * right;
    double below = 0;
    for (std::size_t band = 0; band < low.size(); ++band) {
      low[band] += follow[band] * (middle - low[band]);
      bands[band] += (low[band] - below) * (low[band] - below);
      below = low[band];
    }
    bands.back() += (middle - below) * (middle - below);
  }
  for (double& band : bands) band = level_of(band, samples.size() / 2);
  const std::string hash =
      hash_text({reinterpret_cast<const char*>(samples.data()), samples.size_bytes()}, 10);
  account.add(Aspect::audio, {bar, std::string(track)},
              {fmt::format("{:.2f} dB; bands {:.0f}; hash {}", level_of(energy, samples.size()),
                           fmt::join(bands, " "), hash),
               static_cast<double>((bar - 1) * beats_per_bar)});
}

}  // namespace crosstown::analysis
