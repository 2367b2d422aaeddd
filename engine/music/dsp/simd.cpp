#include "dsp/simd.hpp"

#include <hwy/targets.h>

#include "core/names.hpp"

namespace crosstown::dsp {

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

void use_simd_target(std::string_view name) {
  const std::vector<std::string> names = simd_targets();
  const std::size_t index =
      require_name("SIMD target", name, std::vector<std::string_view>(names.begin(), names.end()));
  hwy::SetSupportedTargetsForTest(hwy::SupportedAndGeneratedTargets()[index]);
}

}  // namespace crosstown::dsp
