// Saves values into a tree, or loads them from one, by one list of fields for both.
//
//   void keep(State& state) { state("turn last_pitch", turn_, last_pitch_); }
//
// A type is kept by its own `keep`, or else by a free one, or else by its `keys`. The names are in users'
// saves, so they stay when a member is renamed. A field that a save lacks is left as it was.
#pragma once

#include <bit>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <typeindex>

#include "core/error.hpp"
#include "core/names.hpp"
#include "core/stored.hpp"
#include "core/time.hpp"

namespace crosstown {

/// Thrown for something that a save names and the score no longer has. The nearest optional value, or item of
/// a list, is then left out.
class Missing : public Error {
 public:
  Missing(std::string_view kind, std::string_view name)
      : Error(fmt::format("the {} {}", kind, in_quotes(name))) {}
};

/// What all the values of one save have in common.
struct StateContext {
  virtual ~StateContext() = default;

  bool loads = false;
  /// Frames are converted from the one to the other.
  SampleRate saved_rate;
  SampleRate rate;
  /// What could not be loaded, in words.
  std::set<std::string> lost;
  /// Each value that pointers share is kept once, here.
  Stored shared{Stored::Kind::list};
  std::map<const void*, std::int64_t> saved_places;
  std::map<std::pair<std::int64_t, std::type_index>, std::shared_ptr<void>> loaded;
};

class State {
 public:
  State(Stored& place, StateContext& context) : place_(place), context_(context) {}

  bool loads() const { return context_.loads; }
  template <class Context = StateContext>
  Context& context() const {
    return dynamic_cast<Context&>(context_);
  }

  /// `names` has a word for each value. A value may also be a function, which is given a state of its own.
  void operator()(std::string_view names, auto&&... values) {
    (field(take_word(names), values), ...);
    if (!names.empty()) throw std::logic_error("a state has more names than values");
  }

  void field(std::string_view name, auto&& value) {
    if (Stored* const place = place_of(name)) State(*place, context_).whole(value);
  }

  /// In place of any fields.
  template <class Value>
  void whole(Value& value);

  /// False if something is missing, which is then among what was lost.
  bool attempt(const auto& work) {
    try {
      work();
      return true;
    } catch (const Missing& missing) {
      context_.lost.insert(missing.what());
      return false;
    }
  }

  /// For a list of things that soon end anyway, whose loss is not worth a word.
  static auto quietly(auto& value) {
    return [&value](State& state) {
      const std::set<std::string> lost = state.context_.lost;
      state.whole(value);
      state.context_.lost = lost;
    };
  }

  // For the types below.
  void keep_whole(std::int64_t& number);
  void keep_number(double& number);
  void keep_text(std::string& text);
  /// Returns whether there is a value.
  bool keep_presence(bool has_value) const { return loads() ? place_.kind != Stored::Kind::none : has_value; }
  /// Makes it a list, and returns how long that is.
  std::size_t keep_size(std::size_t size);
  State item(std::size_t index) { return {place_.items[index], context_}; }

 private:
  static std::string_view take_word(std::string_view& words);
  /// Null if the save has no such field.
  Stored* place_of(std::string_view name);
  void require(Stored::Kind kind);

  Stored& place_;
  StateContext& context_;
};

// `keep_all` lists the fields at the top.
std::string save_state(StateContext& context, const std::function<void(State&)>& keep_all);
/// Throws an Error for bytes that the call above did not give.
void load_state(std::string_view bytes, StateContext& context, const std::function<void(State&)>& keep_all);

inline void keep(State& state, double& number) { state.keep_number(number); }
inline void keep(State& state, std::string& text) { state.keep_text(text); }
void keep(State& state, Frames& frames);
inline void keep(State& state, Tempo& tempo) { state.whole(tempo.millibeats_per_minute); }

template <class Whole>
requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
void keep(State& state, Whole& value) {
  if constexpr (NamedEnum<Whole>) {
    std::string name(name_of(value));
    state.keep_text(name);
    if (state.loads()) value = parse_enum<Whole>(name);
  } else {
    auto number = static_cast<std::int64_t>(value);  // NOLINT(*-signed-char-misuse,*-str34-c)
    state.keep_whole(number);
    value = static_cast<Whole>(number);
  }
}

template <class Unit>
void keep(State& state, Count<Unit>& value) {
  state.keep_whole(value.count);
}

template <class Kind>
void keep(State& state, Id<Kind>& id) {
  state.whole(id.value);
}

template <class Value>
void keep(State& state, std::optional<Value>& value) {
  if (!state.keep_presence(value.has_value())) return value.reset();
  if (!state.loads()) return state.whole(*value);
  if (!state.attempt([&] { state.whole(value.emplace(Value{})); })) value.reset();
}

/// A pair, a tuple or an array.
template <class Tuple>
requires requires { std::tuple_size<Tuple>::value; }
void keep(State& state, Tuple& values) {
  const std::size_t size = state.keep_size(std::tuple_size_v<Tuple>);
  std::size_t index = 0;
  std::apply([&](auto&... value) { ((index < size ? state.item(index++).whole(value) : void()), ...); },
             values);
}

template <class Items>
struct LooseItem {
  using Type = typename Items::value_type;
};

template <class Key, class Value>
struct LooseItem<std::map<Key, Value>> {
  using Type = std::pair<Key, Value>;
};

/// A list, a set or a map.
template <class Items>
requires requires(Items items) { items.insert(items.end(), *items.begin()); }
void keep(State& state, Items& items) {
  using Item = typename LooseItem<Items>::Type;
  const std::size_t size = state.keep_size(items.size());
  std::size_t index = 0;
  if (state.loads()) items.clear();
  for (auto& item : items) {
    if constexpr (std::is_same_v<decltype(item), Item&>) {
      state.item(index++).whole(item);
    } else {
      Item copy = item;
      state.item(index++).whole(copy);
    }
  }
  for (; index < size; ++index) {
    Item item{};
    if (state.attempt([&] { state.item(index).whole(item); })) items.insert(items.end(), std::move(item));
  }
}

/// Pointers that were equal still are.
template <class Value>
void keep(State& state, std::shared_ptr<const Value>& pointer) {
  StateContext& context = state.context();
  std::vector<Stored>& shared = context.shared.items;
  if (!state.loads() && pointer && !context.saved_places.contains(pointer.get())) {
    Value copy = *pointer;
    Stored stored;
    State(stored, context).whole(copy);
    context.saved_places[pointer.get()] = std::ssize(shared);
    shared.push_back(std::move(stored));
  }
  std::int64_t place = pointer && !state.loads() ? context.saved_places[pointer.get()] : -1;
  state.keep_whole(place);
  if (!state.loads()) return;
  if (place < 0 || place >= std::ssize(shared)) return pointer.reset();
  std::shared_ptr<void>& known = context.loaded[{place, typeid(Value)}];
  if (!known)
    State(shared[place], context).whole(*static_cast<Value*>((known = std::make_shared<Value>()).get()));
  pointer = std::static_pointer_cast<const Value>(known);
}

template <class Value>
void State::whole(Value& value) {
  const auto key = [&](std::string_view name, auto& member, auto&&... /*help*/) { field(name, member); };
  if constexpr (std::is_invocable_v<Value&, State&>) value(*this);
  else if constexpr (requires { value.keep(*this); }) value.keep(*this);
  else if constexpr (requires { keep(*this, value); }) keep(*this, value);
  else value.keys(key);
}

}  // namespace crosstown
