#include "core/release.hpp"

namespace crosstown {

const char* this_release() { return CROSSTOWN_VERSION; }

}  // namespace crosstown
