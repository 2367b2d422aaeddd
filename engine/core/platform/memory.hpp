#pragma once

#include <cstddef>
#include <span>

namespace crosstown::platform {

/// For a block that is about to be freed. If it is large, the system gets its pages back, even where the heap
/// would keep them. What it held is lost.
void give_back(std::span<std::byte> block);

}  // namespace crosstown::platform
