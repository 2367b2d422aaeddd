#include "core/platform/memory.hpp"

#include <memory>

#ifdef __GLIBC__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace crosstown::platform {

// glibc keeps large blocks in its heap once it has seen one freed, and then shrinks that only at its end.
void give_back([[maybe_unused]] std::span<std::byte> block) {
#ifdef __GLIBC__
  constexpr std::size_t least_bytes = 1 << 16;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* first = block.data();
  std::size_t bytes = block.size();
  if (bytes >= least_bytes && std::align(page, page, first, bytes) != nullptr)
    madvise(first, bytes / page * page, MADV_DONTNEED);
#endif
}

}  // namespace crosstown::platform
