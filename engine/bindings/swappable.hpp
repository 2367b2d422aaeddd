// Holds a value that one thread may replace while others use it. Using it never allocates, locks or waits.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <thread>

namespace crosstown::bindings {

template <class Value>
class Swappable {
  struct Slot {
    std::unique_ptr<Value> value;
    std::atomic<int> users = 0;
  };

 public:
  /// The value lasts at least as long as this.
  class Use {
   public:
    explicit Use(const std::atomic<Slot*>& current) : slot_(current) {
      for (++slot_->users; slot_ != current; ++slot_->users) {
        --slot_->users;
        slot_ = current;
      }
    }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() { --slot_->users; }

    Value* operator->() const { return slot_->value.get(); }
    Value& operator*() const { return *slot_->value; }

   private:
    Slot* slot_;
  };

  explicit Swappable(std::unique_ptr<Value> first) { slots_[0].value = std::move(first); }

  Use use() const { return Use(current_); }

  /// Waits until nobody uses the old value, and frees it. So the calling thread must not be using it.
  void replace(std::unique_ptr<Value> next) {
    const std::scoped_lock lock(replacing_);
    Slot& old = *current_;
    Slot& spare = slots_[&old == slots_.data() ? 1 : 0];
    spare.value = std::move(next);
    current_ = &spare;
    while (old.users > 0) std::this_thread::yield();
    old.value.reset();
  }

 private:
  std::array<Slot, 2> slots_;
  std::atomic<Slot*> current_ = slots_.data();
  std::mutex replacing_;
};

}  // namespace crosstown::bindings
