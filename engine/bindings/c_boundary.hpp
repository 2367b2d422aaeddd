// What every call of the C API shares: errors become results, and structs of any release are read and
// written.
#pragma once

#include <readerwriterqueue/readerwriterqueue.h>
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstring>
#include <new>
#include <stdexcept>
#include <string>

#include "crosstown/crosstown.h"
#include "crosstown/engine.hpp"

namespace crosstown::bindings {

/// A fault in how the API is used, and not in what it is given to play.
struct Misuse : std::logic_error {
  Misuse(crosstown_result its_code, const std::string& message) : std::logic_error(message), code(its_code) {}
  crosstown_result code;
};

/// Keeps the message for this thread, and returns the code. It does not allocate, so the audio thread may
/// call it.
crosstown_result report(crosstown_result code, const char* message) noexcept;

/// `work` returns nothing, or whether it was done.
template <class Work>
crosstown_result guarded(Work work) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      return CROSSTOWN_OK;
    } else {
      return work() ? CROSSTOWN_OK : CROSSTOWN_NOT_NOW;
    }
  } catch (const Misuse& fault) {
    return report(fault.code, fault.what());
  } catch (const std::bad_alloc&) {
    return report(CROSSTOWN_OUT_OF_MEMORY, "there is not enough memory");
  } catch (const std::exception& fault) {
    return report(CROSSTOWN_BAD_INPUT, fault.what());
  } catch (...) {
    return report(CROSSTOWN_BAD_INPUT, "a callback has thrown");
  }
}

template <class Value>
Value* given(Value* pointer, const char* name) {
  if (pointer == nullptr) throw Misuse(CROSSTOWN_BAD_ARGUMENT, std::string(name) + " is null");
  return pointer;
}

/// A struct only grows at its end, so a game may have a shorter or a longer one than this library.
template <class Struct>
inline constexpr std::size_t least_size = sizeof(Struct);
template <>
inline constexpr std::size_t least_size<crosstown_options> = offsetof(crosstown_options, file_size);
template <>
inline constexpr std::size_t least_size<crosstown_status> = offsetof(crosstown_status, clip_gaps);

template <class Struct>
void require_size(const Struct* theirs, const char* name) {
  if (given(theirs, name)->size < least_size<Struct>)
    throw Misuse(CROSSTOWN_BAD_ARGUMENT,
                 std::string("set the size of ") + name + " to the size of its struct");
}

template <class Struct>
void write_into(Struct* theirs, Struct ours) {
  ours.size = theirs->size;
  std::memcpy(theirs, &ours, std::min<std::size_t>(ours.size, sizeof ours));
}

Engine::Options options_from(const crosstown_options* of_any_release);
Listener listener_from(crosstown_listener listener, void* context);

/// Carries moments from the audio thread to the one that polls.
class Mailbox {
 public:
  /// It must not outlive the mailbox.
  Listener listener();
  bool take(crosstown_moment* moment);
  std::int64_t missed() const { return missed_; }

 private:
  static constexpr std::size_t capacity = 4096;
  moodycamel::ReaderWriterQueue<crosstown_moment> waiting_{capacity};
  std::atomic<std::int64_t> missed_ = 0;
};

}  // namespace crosstown::bindings
