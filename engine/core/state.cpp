#include "core/state.hpp"

#include <cmath>

namespace crosstown {

std::string_view State::take_word(std::string_view& words) {
  if (words.empty()) throw std::logic_error("a state has more values than names");
  const std::string_view word = words.substr(0, words.find(' '));
  words.remove_prefix(std::min(words.size(), word.size() + 1));
  return word;
}

void State::require(Stored::Kind kind) {
  if (!loads()) place_.kind = kind;
  if (place_.kind != kind) fail("{} holds the wrong kind of value", in_quotes(place_.name));
}

Stored* State::place_of(std::string_view name) {
  if (loads()) return place_.find(name);
  place_.kind = Stored::Kind::record;
  return &place_.items.emplace_back(Stored{.name = std::string(name)});
}

void State::keep_whole(std::int64_t& number) {
  require(Stored::Kind::whole);
  if (loads()) number = place_.bits;
  else place_.bits = number;
}

// Most are 0 or 1, which take one byte as whole numbers.
void State::keep_number(double& number) {
  const bool is_whole = loads() ? place_.kind == Stored::Kind::whole
                                : number == std::floor(number) && !std::signbit(number) && number < 1e9;
  require(is_whole ? Stored::Kind::whole : Stored::Kind::number);
  if (!loads())
    place_.bits = is_whole ? static_cast<std::int64_t>(number) : std::bit_cast<std::int64_t>(number);
  else number = is_whole ? static_cast<double>(place_.bits) : std::bit_cast<double>(place_.bits);
  if (loads() && !std::isfinite(number)) fail("{} is not a number", in_quotes(place_.name));
}

void State::keep_text(std::string& text) {
  require(Stored::Kind::text);
  if (loads()) text = place_.text;
  else place_.text = text;
}

std::size_t State::keep_size(std::size_t size) {
  require(Stored::Kind::list);
  if (!loads()) place_.items.resize(size);
  return place_.items.size();
}

std::string save_state(StateContext& context, const std::function<void(State&)>& keep_all) {
  Stored tree;
  State state(tree, context);
  state.field("rate", context.rate.hertz);
  keep_all(state);
  tree.items.emplace_back(std::move(context.shared)).name = "shared";
  return bytes_of(tree);
}

void load_state(std::string_view bytes, StateContext& context, const std::function<void(State&)>& keep_all) {
  Stored tree = stored_in(bytes);
  context.loads = true;
  State state(tree, context);
  state.field("rate", context.saved_rate.hertz);
  if (tree.find("shared") == nullptr || !context.saved_rate.is_supported())
    fail("it does not hold the state of any music");
  context.shared = std::move(*tree.find("shared"));
  keep_all(state);
}

// One that stands for never stays as it is.
void keep(State& state, Frames& frames) {
  constexpr std::int64_t years = std::int64_t{1} << 44;
  state.keep_whole(frames.count);
  const StateContext& context = state.context();
  if (state.loads() && context.saved_rate.hertz != context.rate.hertz && frames.count > -years &&
      frames.count < years)
    frames = converted(frames, context.saved_rate, context.rate);
}

}  // namespace crosstown
