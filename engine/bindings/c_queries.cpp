// The calls of the C API that ask about the score, and about what is being heard.
#include "bindings/c_engine.hpp"
#include "core/platform/per_thread.hpp"

namespace crosstown::bindings {

namespace {

/// What a thread was last told. It outlasts the engine.
struct LastAnswers {
  Position position;
  ScoreInfo score;
  std::vector<StripMeter> meters;
};

LastAnswers& last_answers() { return platform::per_thread<LastAnswers>(); }

/// Null past the last.
template <class Item>
const Item* item_at(const std::vector<Item>& items, int index) {
  if (index < 0) throw Misuse(CROSSTOWN_BAD_ARGUMENT, "the index is below 0");
  return index < std::ssize(items) ? &items[index] : nullptr;
}

const std::vector<std::string>& names_of_list(const ScoreInfo& score, int list) {
  switch (list) {
    case CROSSTOWN_SIGNALS: return score.signals;
    case CROSSTOWN_SECTIONS: return score.sections;
    case CROSSTOWN_LAYERS: return score.layers;
    case CROSSTOWN_BUSES: return score.buses;
    default: throw Misuse(CROSSTOWN_BAD_ARGUMENT, "there is no list " + std::to_string(list));
  }
}

bool write_item(const Engine& music, int list, int index, crosstown_item* item) {
  require_size(item, "the item");
  ScoreInfo& score = last_answers().score;
  if (index == 0) score = music.score();
  if (list != CROSSTOWN_PARAMETERS) {
    const std::string* const name = item_at(names_of_list(score, list), index);
    if (name != nullptr) write_into(item, {.name = name->c_str()});
    return name != nullptr;
  }
  const ParameterInfo* const row = item_at(score.parameters, index);
  if (row != nullptr)
    write_into(item,
               {0, row->is_built_in ? 1 : 0, row->low, row->high, row->start, row->value, row->name.c_str()});
  return row != nullptr;
}

bool write_meter(Engine& music, int index, crosstown_meter* meter) {
  require_size(meter, "the meter");
  if (index == 0) last_answers().meters = music.take_meters();
  const StripMeter* const strip = item_at(last_answers().meters, index);
  if (strip != nullptr) write_into(meter, {0, 0, strip->peak, strip->reduction, strip->name.c_str()});
  return strip != nullptr;
}

void write_position(const Engine& music, crosstown_position* position) {
  require_size(position, "the position");
  const Position& now = last_answers().position = music.position();
  write_into(position, {0, now.tones, now.seconds, now.beats, now.bar, now.beat, now.tempo, now.numerator,
                        now.denominator, now.chord.c_str(), now.key.c_str(), now.scale.c_str(),
                        now.section.c_str(), now.scenario.c_str()});
}

}  // namespace

}  // namespace crosstown::bindings

using crosstown::bindings::given;
using crosstown::bindings::guarded;

crosstown_result crosstown_get_position(const crosstown_engine* engine, crosstown_position* position) {
  return guarded([&] { crosstown::bindings::write_position(given(engine, "the engine")->music, position); });
}

crosstown_result crosstown_get_parameter(const crosstown_engine* engine, const char* name, double* value) {
  return guarded([&] {
    *given(value, "the place for the value") =
        given(engine, "the engine")->music.parameter(given(name, "the name"));
  });
}

crosstown_result crosstown_get_item(const crosstown_engine* engine, int32_t list, int32_t index,
                                    crosstown_item* item) {
  return guarded(
      [&] { return crosstown::bindings::write_item(given(engine, "the engine")->music, list, index, item); });
}

crosstown_result crosstown_take_meter(crosstown_engine* engine, int32_t index, crosstown_meter* meter) {
  return guarded(
      [&] { return crosstown::bindings::write_meter(given(engine, "the engine")->music, index, meter); });
}
