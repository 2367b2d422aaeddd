// Which of the CPU's instruction sets the inner loops use. Every one gives the same samples.
#pragma once

#include <string>
#include <vector>

namespace crosstown::dsp {

/// Those that this build has and this CPU runs, best first.
std::vector<std::string> simd_targets();
/// For the whole process, before any audio is rendered. Throws an Error for a name that is not among them.
void use_simd_target(std::string_view name);

}  // namespace crosstown::dsp
