#include "bindings/godot/native/methods.hpp"

#include <algorithm>

#include "bindings/godot/native/importing.hpp"
#include "core/error.hpp"

namespace crosstown::godot {

namespace {

using Shared = const std::shared_ptr<Music>&;

/// Through Godot's own FileAccess, which can read from inside an exported game.
PartReader reader_of(const std::string& name, const Variant& file) {
  const std::int64_t size = file.call("get_length").integer();
  return {[name, size](const std::string& path) { return path == name ? size : -1; },
          [file](const std::string& /*path*/, std::int64_t from, char* bytes, std::size_t count) {
            file.call("seek", from);
            return host->read_file(*static_cast<GDExtensionObjectPtr*>(file.inside()),
                                   reinterpret_cast<std::uint8_t*>(bytes), count) == count;
          }};
}

Variant open_engine(Shared music, Arguments given) {
  if (music->is_open()) fail("the engine is open already");
  const Variant& chosen = given[0];
  const std::string name = chosen["name"].text();
  const std::int64_t seed = chosen["seed"].integer();
  const auto warn = [source = chosen["source"].text()](const std::string& text) {
    report(text, false, source);
  };
  music->open(name, {.seed = seed < 0 ? std::nullopt : std::optional<std::uint64_t>(seed),
                     .set = chosen["set"].texts(),
                     .sample_rate = static_cast<int>(chosen["rate"].integer()),
                     .lookahead_seconds = chosen["lookahead"].number(),
                     .warn = warn,
                     .save = chosen["save"].bytes(),
                     .simulate = chosen["simulate"].flag(),
                     .read_part = reader_of(name, chosen["file"]),
                     .buses = chosen["buses"].texts(),
                     .stream_log = chosen["records"].flag()});
  return Variant(true);
}

Variant send_signal(Shared music, Arguments given) {
  const std::vector<std::string> keys = given[1].call("keys").texts();
  std::vector<std::string> texts(keys.size());
  std::vector<Engine::Field> fields;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const std::string& key = keys[index];
    const Variant value = given[1][key.c_str()];
    switch (value.type()) {
      case GDEXTENSION_VARIANT_TYPE_BOOL: fields.emplace_back(key, value.flag()); break;
      case GDEXTENSION_VARIANT_TYPE_INT:
      case GDEXTENSION_VARIANT_TYPE_FLOAT: fields.emplace_back(key, value.number()); break;
      default:
        texts[index] = at_place({key}, [&] { return value.text(); });
        fields.emplace_back(key, texts[index]);
    }
  }
  return Variant(music->engine().signal(given[0].text(), fields.data(), fields.size()));
}

Variant position_of(Shared music, Arguments /*given*/) {
  const Position now = music->engine().position();
  return Variant::dictionary("seconds", now.seconds, "beats", now.beats, "bar", now.bar, "beat", now.beat,
                             "tempo", now.tempo, "numerator", now.numerator, "denominator", now.denominator,
                             "chord", now.chord, "key", now.key, "scale", now.scale, "section", now.section);
}

Variant status_of(Shared music, Arguments /*given*/) {
  const Engine::Status status = music->engine().status();
  return Variant::dictionary("voices", status.voices, "late_blocks", status.late_blocks, "dropped_voices",
                             status.dropped_voices, "clip_gaps", status.clip_gaps, "bytes_held",
                             status.bytes_held, "has_finished", status.has_finished, "error", status.error);
}

Variant take_moments(Shared music, Arguments given) {
  const bool with_notes = given[1].flag();
  constexpr std::array<std::string_view, 4> marks{"bar", "beat", "harmony", "section"};
  Variant moments = Variant::empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
  for (const Moment& one : music->take_moments(given[0].number())) {
    if (one.track == "scenario" || (!with_notes && std::ranges::count(marks, one.track) == 0)) continue;
    moments.call("append", Variant::dictionary("track", one.track, "label", one.label, "pitch", one.pitch,
                                               "gain", one.gain, "pan", one.pan));
  }
  return moments;
}

// A second copy of the game finds the port in use, and must play on.
Variant listen_for_edits(Shared music, Arguments given) {
  try {
    music->listen(static_cast<int>(given[0].integer()));
  } catch (const Error& fault) {
    report(fault.what(), false);
  }
  return {};
}

}  // namespace

std::span<Method> engine_methods() {
  using Needs = Method::Needs;
  constexpr Variant::Type nothing = GDEXTENSION_VARIANT_TYPE_NIL;
  constexpr Variant::Type flag = GDEXTENSION_VARIANT_TYPE_BOOL;
  constexpr Variant::Type number = GDEXTENSION_VARIANT_TYPE_FLOAT;
  constexpr Variant::Type dictionary = GDEXTENSION_VARIANT_TYPE_DICTIONARY;
  static std::vector<Method> methods{
      {"_import", Needs::nothing, 2, dictionary,
       [](Shared /*music*/, Arguments given) { return import_score(given[0].text(), given[1].text()); }},
      {"_report", Needs::nothing, 4, nothing,
       [](Shared /*music*/, Arguments given) {
         report(given[0].text(), given[1].flag(), given[2].text(), static_cast<int>(given[3].integer()));
         return Variant();
       }},
      {"_open", Needs::playback, 1, flag, open_engine},
      {"_begin", Needs::engine, 0, nothing,
       [](Shared music, Arguments /*given*/) {
         music->start();
         return Variant();
       }},
      {"_poll", Needs::engine, 1, nothing,
       [](Shared music, Arguments given) {
         music->poll(static_cast<int>(given[0].integer()));
         return Variant();
       }},
      {"_listen", Needs::engine, 1, nothing, listen_for_edits},
      {"_bus_playback", Needs::engine, 1, GDEXTENSION_VARIANT_TYPE_OBJECT,
       [](Shared music, Arguments given) { return new_bus_playback(music, given[0].integer()); }},
      {"_take_moments", Needs::engine, 2, GDEXTENSION_VARIANT_TYPE_ARRAY, take_moments},
      {"_signal", Needs::engine, 2, flag, send_signal},
      {"_position", Needs::engine, 0, dictionary, position_of},
      {"_status", Needs::engine, 0, dictionary, status_of},
      {"_move", Needs::engine, 2, flag,
       [](Shared music, Arguments given) {
         return Variant(music->engine().set_parameter(given[0].text(), given[1].number()));
       }},
      {"_value", Needs::engine, 1, number,
       [](Shared music, Arguments given) { return Variant(music->engine().parameter(given[0].text())); }},
      {"_enter", Needs::engine, 1, flag,
       [](Shared music, Arguments given) { return Variant(music->engine().enter(given[0].text())); }},
      {"_assign", Needs::engine, 2, flag,
       [](Shared music, Arguments given) {
         return Variant(music->engine().set(given[0].text(), given[1].text()));
       }},
      {"_post", Needs::engine, 1, flag,
       [](Shared music, Arguments given) { return Variant(music->engine().post_line(given[0].text())); }},
      {"_now", Needs::engine, 0, number,
       [](Shared music, Arguments /*given*/) { return Variant(music->engine().now()); }},
      {"_edit", Needs::engine, 1, flag,
       [](Shared music, Arguments given) { return Variant(music->engine().edit(given[0].bytes())); }},
      {"_save", Needs::engine, 0, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
       [](Shared music, Arguments /*given*/) { return Variant::of_bytes(music->engine().save()); }},
      {"_take_log", Needs::engine, 0, GDEXTENSION_VARIANT_TYPE_STRING,
       [](Shared music, Arguments /*given*/) { return Variant(music->engine().take_log()); }}};
  return methods;
}

}  // namespace crosstown::godot
