#pragma once

namespace crosstown {

/// Such as "0.3.0". The same input gives the same bytes only within one.
const char* this_release();

}  // namespace crosstown
