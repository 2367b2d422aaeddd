#ifdef _WIN32

#include "core/platform/per_thread.hpp"

#include <new>

#include "core/platform/windows.hpp"

namespace crosstown::platform {

// Of Windows' two kinds of slot, only a fiber's has a destructor. A plain thread counts as one fiber.
ThreadSlot::ThreadSlot(void (*destroy)(void*)) : index_(FlsAlloc(destroy)) {
  if (index_ == FLS_OUT_OF_INDEXES) throw std::bad_alloc();
}

ThreadSlot::~ThreadSlot() { FlsFree(index_); }

void* ThreadSlot::get() const { return FlsGetValue(index_); }

void ThreadSlot::set(void* value) const {
  if (FlsSetValue(index_, value) == 0) throw std::bad_alloc();
}

}  // namespace crosstown::platform

#endif
