#include "support/real_time.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <cstdlib>
#include <new>

namespace {
thread_local int calls_that_block = 0;
}

// ThreadSanitizer needs these for itself.
#ifndef __SANITIZE_THREAD__
void* operator new(std::size_t bytes) {
  ++calls_that_block;
  return std::malloc(bytes);
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  ++calls_that_block;
  return std::aligned_alloc(static_cast<std::size_t>(alignment), bytes);
}
void operator delete(void* memory) noexcept {
  ++calls_that_block;
  std::free(memory);
}
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }

extern "C" int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  static auto* const lock =
      reinterpret_cast<int (*)(pthread_mutex_t*)>(dlsym(RTLD_NEXT, "pthread_mutex_lock"));
  ++calls_that_block;
  return lock(mutex);
}
#endif

int crosstown::blocking_calls() { return calls_that_block; }
