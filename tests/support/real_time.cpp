#include "support/real_time.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <cerrno>
#include <cstddef>

namespace {
thread_local int calls_that_block = 0;
}

// A sanitizer needs these for itself. Every form of `new` and `delete` comes through them.
#ifndef CROSSTOWN_SANITIZED
// NOLINTBEGIN(readability-identifier-naming): glibc's own names.
extern "C" {
void* __libc_malloc(std::size_t bytes);
void* __libc_calloc(std::size_t count, std::size_t bytes);
void* __libc_realloc(void* memory, std::size_t bytes);
void* __libc_memalign(std::size_t alignment, std::size_t bytes);
void __libc_free(void* memory);
// NOLINTEND(readability-identifier-naming)

void* malloc(std::size_t bytes) noexcept { return ++calls_that_block, __libc_malloc(bytes); }
void* calloc(std::size_t count, std::size_t bytes) noexcept {
  return ++calls_that_block, __libc_calloc(count, bytes);
}
void* realloc(void* memory, std::size_t bytes) noexcept {
  return ++calls_that_block, __libc_realloc(memory, bytes);
}
void free(void* memory) noexcept { ++calls_that_block, __libc_free(memory); }

void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
  return ++calls_that_block, __libc_memalign(alignment, bytes);
}

int posix_memalign(void** memory, std::size_t alignment, std::size_t bytes) noexcept {
  *memory = aligned_alloc(alignment, bytes);
  return *memory == nullptr ? ENOMEM : 0;
}

int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  static auto* const lock =
      reinterpret_cast<int (*)(pthread_mutex_t*)>(dlsym(RTLD_NEXT, "pthread_mutex_lock"));
  ++calls_that_block;
  return lock(mutex);
}
}
#endif

int crosstown::blocking_calls() { return calls_that_block; }
