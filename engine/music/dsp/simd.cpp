#include "dsp/simd.hpp"

#include <hwy/targets.h>

#include "core/names.hpp"
#include "core/types.hpp"

namespace crosstown::dsp {

std::vector<std::string> simd_targets() {
  return mapped(hwy::SupportedAndGeneratedTargets(),
                [](auto target) { return std::string(hwy::TargetName(target)); });
}

void use_simd_target(std::string_view name) {
  const std::vector<std::string> names = simd_targets();
  const std::size_t index =
      require_name("SIMD target", name, std::vector<std::string_view>(names.begin(), names.end()));
  hwy::SetSupportedTargetsForTest(hwy::SupportedAndGeneratedTargets()[index]);
}

}  // namespace crosstown::dsp
