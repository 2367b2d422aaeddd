// A value for each thread, which is destroyed when the thread ends.
//
// Use it in place of a `thread_local` that has a destructor. MinGW frees the storage of such a variable
// before it runs the destructor.
#pragma once

#include <memory>

namespace crosstown::platform {

#ifdef _WIN32

/// Holds a pointer for each thread. Those that are left are destroyed with it, as when a DLL is unloaded.
class ThreadSlot {
 public:
  explicit ThreadSlot(void (*destroy)(void*));
  ThreadSlot(const ThreadSlot&) = delete;
  ThreadSlot& operator=(const ThreadSlot&) = delete;
  ~ThreadSlot();

  void* get() const;
  void set(void* value) const;

 private:
  unsigned long index_;
};

#endif

/// There is one for each type.
template <class Value>
Value& per_thread() {
#ifdef _WIN32
  static const ThreadSlot slot([](void* value) { delete static_cast<Value*>(value); });
  if (void* const value = slot.get()) return *static_cast<Value*>(value);
  auto made = std::make_unique<Value>();
  slot.set(made.get());
  return *made.release();
#else
  thread_local Value value;
  return value;
#endif
}

}  // namespace crosstown::platform
