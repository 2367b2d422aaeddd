// The C API of the engine, over the C++ one.
#include "bindings/c_engine.hpp"

#include <algorithm>
#include <vector>

#include "core/platform/per_thread.hpp"

using crosstown::Engine;
using crosstown::bindings::given;
using crosstown::bindings::guarded;
using crosstown::bindings::Misuse;

namespace {

Engine& music_of(crosstown_engine* engine) { return given(engine, "the engine")->music; }

void require_in_order(bool is_in_order, const char* otherwise) {
  if (!is_in_order) throw Misuse(CROSSTOWN_OUT_OF_ORDER, otherwise);
}

std::vector<Engine::Field> fields_from(const crosstown_field* fields, int count) {
  if (count < 0) throw Misuse(CROSSTOWN_BAD_ARGUMENT, "the count of fields is below 0");
  std::vector<Engine::Field> all;
  for (int index = 0; index < count; ++index) {
    const crosstown_field& field = given(fields, "the list of fields")[index];
    const char* const name = given(field.name, "the name of a field");
    if (field.text != nullptr) all.emplace_back(name, field.text);
    else all.emplace_back(name, field.number);
  }
  return all;
}

crosstown_result check_block(const crosstown_engine* engine, const float* samples, int frames) {
  using crosstown::bindings::report;
  if (engine == nullptr) return report(CROSSTOWN_BAD_ARGUMENT, "the engine is null");
  if (frames < 0) return report(CROSSTOWN_BAD_ARGUMENT, "the count of frames is below 0");
  return samples == nullptr && frames > 0 ? report(CROSSTOWN_BAD_ARGUMENT, "the block is null")
                                          : CROSSTOWN_OK;
}

crosstown_result check_blocks(const crosstown_engine* engine, const float* samples, float* const* buses,
                              int frames) {
  using crosstown::bindings::report;
  if (const crosstown_result result = check_block(engine, samples, frames); result != CROSSTOWN_OK)
    return result;
  if (engine->bus_count == 0)
    return report(CROSSTOWN_OUT_OF_ORDER, "the engine has no buses to render; name them in its options");
  const bool lacks_one = buses == nullptr || std::count(buses, buses + engine->bus_count, nullptr) > 0;
  return lacks_one ? report(CROSSTOWN_BAD_ARGUMENT, "the block of a bus is null") : CROSSTOWN_OK;
}

/// What a thread was last given pointers into. It outlasts the engine.
struct Loans {
  std::string bytes;
  std::string scenario;
  Engine::Status status;
};

Loans& loans() { return crosstown::platform::per_thread<Loans>(); }

std::string_view lent(std::string bytes) { return loans().bytes = std::move(bytes); }

const Engine& recorder_of(const crosstown_engine* engine) {
  require_in_order(given(engine, "the engine")->records,
                   "the engine keeps no record; set record in its options");
  return engine->music;
}

void hand_back(std::size_t number, uint32_t* subscription) {
  if (subscription != nullptr) *subscription = static_cast<uint32_t>(number);
}

}  // namespace

crosstown_result crosstown_create(const char* scenario, const crosstown_options* options,
                                  crosstown_engine** engine) {
  return guarded([&] {
    *given(engine, "the place for the engine") = nullptr;
    *engine = std::make_unique<crosstown_engine>(given(scenario, "the scenario"),
                                                 crosstown::bindings::options_from(options))
                  .release();
  });
}

void crosstown_destroy(crosstown_engine* engine) { const std::unique_ptr<crosstown_engine> owner(engine); }

crosstown_result crosstown_start(crosstown_engine* engine) {
  return guarded([&] {
    require_in_order(!given(engine, "the engine")->has_started, "the engine has been started already");
    engine->music.start();
    engine->has_started = true;
  });
}

crosstown_result crosstown_restart(crosstown_engine* engine) {
  return guarded([&] {
    music_of(engine).restart();
    engine->has_started = true;
  });
}

crosstown_result crosstown_set_sample_rate(crosstown_engine* engine, int32_t hertz) {
  return guarded([&] { music_of(engine).set_sample_rate(hertz); });
}

crosstown_result crosstown_compose(crosstown_engine* engine) {
  return guarded([&] {
    require_in_order(given(engine, "the engine")->has_started, "start the engine before composing");
    require_in_order(!engine->has_thread, "the engine has a thread of its own, which does the composing");
    engine->music.compose();
  });
}

crosstown_result crosstown_render(crosstown_engine* engine, float* samples, int32_t frames) {
  const crosstown_result result = check_block(engine, samples, frames);
  if (result == CROSSTOWN_OK) engine->music.render(samples, frames);
  return result;
}

crosstown_result crosstown_render_offline(crosstown_engine* engine, float* samples, int32_t frames) {
  if (const crosstown_result result = check_block(engine, samples, frames); result != CROSSTOWN_OK)
    return result;
  return guarded([&] {
    require_in_order(engine->has_started, "start the engine before rendering");
    engine->music.render_offline(samples, frames);
  });
}

crosstown_result crosstown_render_buses(crosstown_engine* engine, float* samples, float* const* buses,
                                        int32_t frames) {
  const crosstown_result result = check_blocks(engine, samples, buses, frames);
  if (result == CROSSTOWN_OK) engine->music.render(samples, buses, frames);
  return result;
}

crosstown_result crosstown_render_buses_offline(crosstown_engine* engine, float* samples, float* const* buses,
                                                int32_t frames) {
  if (const crosstown_result result = check_blocks(engine, samples, buses, frames); result != CROSSTOWN_OK)
    return result;
  return guarded([&] {
    require_in_order(engine->has_started, "start the engine before rendering");
    engine->music.render_offline(samples, buses, frames);
  });
}

crosstown_result crosstown_post(crosstown_engine* engine, double seconds, const char* type,
                                const crosstown_field* fields, int32_t field_count) {
  return guarded([&] {
    const std::vector<Engine::Field> all = fields_from(fields, field_count);
    return music_of(engine).post(seconds, given(type, "the type"), all.data(), all.size());
  });
}

crosstown_result crosstown_signal(crosstown_engine* engine, const char* name, const crosstown_field* fields,
                                  int32_t field_count) {
  return guarded([&] {
    const std::vector<Engine::Field> all = fields_from(fields, field_count);
    return music_of(engine).signal(given(name, "the name"), all.data(), all.size());
  });
}

crosstown_result crosstown_post_line(crosstown_engine* engine, const char* json) {
  return guarded([&] { return music_of(engine).post_line(given(json, "the line")); });
}

crosstown_result crosstown_set_parameter(crosstown_engine* engine, const char* name, double value) {
  return guarded([&] { return music_of(engine).set_parameter(given(name, "the name"), value); });
}

crosstown_result crosstown_set(crosstown_engine* engine, const char* key, const char* value) {
  return guarded([&] { return music_of(engine).set(given(key, "the key"), given(value, "the value")); });
}

crosstown_result crosstown_enter(crosstown_engine* engine, const char* section) {
  return guarded([&] { return music_of(engine).enter(given(section, "the section")); });
}

crosstown_result crosstown_change_scenario(crosstown_engine* engine, const char* scenario) {
  return guarded([&] { return music_of(engine).change_scenario(given(scenario, "the scenario")); });
}

crosstown_result crosstown_edit(crosstown_engine* engine, const char* yaml) {
  return guarded([&] { return music_of(engine).edit(given(yaml, "the text")); });
}

crosstown_result crosstown_edit_bytes(crosstown_engine* engine, const void* bytes, size_t size) {
  return guarded([&] {
    return music_of(engine).edit({static_cast<const char*>(given(bytes, "the edit")), size});
  });
}

crosstown_result crosstown_prepare(crosstown_engine* engine, const char* scenario) {
  return guarded([&] { return music_of(engine).prepare(given(scenario, "the scenario")); });
}

crosstown_result crosstown_unload(crosstown_engine* engine, const char* scenario) {
  return guarded([&] { return music_of(engine).unload(given(scenario, "the scenario")); });
}

crosstown_result crosstown_pause(crosstown_engine* engine) {
  return guarded([&] { return music_of(engine).pause(); });
}

crosstown_result crosstown_resume(crosstown_engine* engine) {
  return guarded([&] { return music_of(engine).resume(); });
}

crosstown_result crosstown_unsubscribe(crosstown_engine* engine, uint32_t subscription) {
  return guarded([&] { return music_of(engine).unsubscribe(subscription); });
}

crosstown_result crosstown_watch(crosstown_engine* engine, const char* name, uint32_t* subscription) {
  return guarded([&] {
    Engine& music = music_of(engine);
    hand_back(music.subscribe(given(name, "the name"), engine->mailbox.listener()), subscription);
  });
}

crosstown_result crosstown_poll(crosstown_engine* engine, crosstown_moment* moment) {
  return guarded([&] { return given(engine, "the engine")->mailbox.take(moment); });
}

crosstown_result crosstown_subscribe(crosstown_engine* engine, const char* name, int32_t is_ahead,
                                     crosstown_listener listener, void* context, uint32_t* subscription) {
  return guarded([&] {
    const auto subscribe = is_ahead != 0 ? &Engine::subscribe_ahead : &Engine::subscribe;
    hand_back((music_of(engine).*subscribe)(given(name, "the name"),
                                            crosstown::bindings::listener_from(listener, context)),
              subscription);
  });
}

crosstown_result crosstown_get_status(const crosstown_engine* engine, crosstown_status* status) {
  return guarded([&] {
    Engine::Status& now = loans().status;
    crosstown::bindings::require_size(status, "the status");
    now = given(engine, "the engine")->music.status();
    crosstown::bindings::write_into(
        status, {0, now.voices, now.frames_rendered, now.refused_events, now.late_events, now.late_blocks,
                 now.dropped_voices, engine->mailbox.missed(), engine->music.now(), now.has_finished ? 1 : 0,
                 now.is_paused ? 1 : 0, now.error.c_str(), now.clip_gaps, now.bytes_held});
  });
}

crosstown_result crosstown_recording(const crosstown_engine* engine, const char** log, size_t* size) {
  return guarded([&] {
    const std::string_view bytes = lent(recorder_of(engine).recording());
    *given(size, "the place for the size") = bytes.size();
    *given(log, "the place for the log") = bytes.data();
  });
}

crosstown_result crosstown_take_log(crosstown_engine* engine, const char** lines, size_t* size) {
  return guarded([&] {
    require_in_order(given(engine, "the engine")->streams_log,
                     "the engine streams no log; set stream_log in its options");
    given(lines, "the place for the lines");
    given(size, "the place for the size");
    const std::string_view bytes = lent(engine->music.take_log());
    *size = bytes.size();
    *lines = bytes.data();
  });
}

crosstown_result crosstown_save(const crosstown_engine* engine, const void** save, size_t* size) {
  return guarded([&] {
    const std::string_view bytes = lent(recorder_of(engine).save());
    *given(size, "the place for the size") = bytes.size();
    *given(save, "the place for the save") = bytes.data();
  });
}

crosstown_result crosstown_scenario_of(const void* save, size_t size, const char** scenario) {
  return guarded([&] {
    std::string& name = loans().scenario;
    name = Engine::scenario_of({static_cast<const char*>(given(save, "the save")), size});
    *given(scenario, "the place for the name") = name.c_str();
  });
}
