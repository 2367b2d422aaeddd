// What the clock is given to do is data, so that a save can hold it: one of a part's actions, and some
// values.
//
//   Action<int> ring_{clock_, "ring", this, &Doorbell::ring};
//   clock_.at(tick, ring_(floor));
#pragma once

#include <functional>

#include "composer/kept.hpp"

namespace crosstown::composer {

class AnyAction;

/// The actions of one performance, by the names that saves know them by.
class Actions {
 public:
  /// Those that follow are named after it.
  void begin_owner(std::string owner) { owner_ = std::move(owner); }
  /// Returns its full name.
  const std::string& add(std::string_view name, const AnyAction& action) {
    std::string full = fmt::format("{}/{}", owner_, name);
    while (by_name_.contains(full)) full += '+';
    return by_name_.emplace(full, &action).first->first;
  }
  /// Null if there is none.
  const AnyAction* find(const std::string& name) const {
    return by_name_.contains(name) ? by_name_.at(name) : nullptr;
  }

 private:
  std::string owner_;
  std::map<std::string, const AnyAction*> by_name_;
};

class AnyAction {
 public:
  AnyAction(Actions& actions, std::string_view its_name) : name(actions.add(its_name, *this)) {}
  AnyAction(const AnyAction&) = delete;
  AnyAction& operator=(const AnyAction&) = delete;
  virtual ~AnyAction() = default;

  virtual void run(const void* values) const = 0;
  virtual void keep_values(State& state, std::shared_ptr<void>& values) const = 0;

  const std::string& name;
};

struct Task {
  const AnyAction* action = nullptr;
  std::shared_ptr<void> values;

  void run() const { action->run(values.get()); }
};

/// Make it as its part is made, and never later.
template <class... Values>
class Action final : public AnyAction {
 public:
  Action(Actions& actions, std::string_view its_name, std::function<void(const Values&...)> act)
      : AnyAction(actions, its_name), act_(std::move(act)) {}
  template <class Owner, class Method>
  Action(Actions& actions, std::string_view its_name, Owner* owner, Method method)
      : Action(actions, its_name, [owner, method](const Values&... values) { (owner->*method)(values...); }) {
  }

  Task operator()(Values... values) const {
    if constexpr (sizeof...(Values) == 0) return {this};
    else return {this, std::make_shared<Tuple>(std::move(values)...)};
  }

  void run(const void* values) const override {
    if constexpr (sizeof...(Values) == 0) act_();
    else std::apply(act_, *static_cast<const Tuple*>(values));
  }

  void keep_values(State& state, std::shared_ptr<void>& values) const override {
    if constexpr (sizeof...(Values) > 0) {
      if (state.loads()) values = std::make_shared<Tuple>();
      state.whole(*static_cast<Tuple*>(values.get()));
    }
  }

 private:
  using Tuple = std::tuple<Values...>;

  std::function<void(const Values&...)> act_;
};

}  // namespace crosstown::composer
