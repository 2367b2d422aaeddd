#include "script/api.hpp"

namespace crosstown::script {
namespace {

using theory::Rhythm;

void define_musical_time(Object& music, const Context& context) {
  const auto clock = [&]() -> const composer::Clock& { return context.performance->clock; };
  const auto place = [&]() -> const composer::FormPlace& { return context.performance->form().place(); };
  music.property("bar", "The bar, from 1.", [=] { return clock().bar().number; });
  music.property("beat", "The place in the bar, in quarter notes from 1.",
                 [=] { return 1 + in_beats(clock().now() - clock().bar().start); });
  music.property("beats", "The quarter notes since the piece began.",
                 [=] { return in_beats(clock().now()); });
  music.property("seconds", "The seconds since the piece began.", [=] { return in_seconds(clock().time()); });
  music.property("tempo", "The tempo, in quarter notes a minute.", [=] { return clock().tempo().bpm(); });
  music.property("meter", "The metre, such as 3/4.", [=] { return clock().bar().meter.text(); });
  music.property("section_name", "The section that is playing. It is empty if there are none.",
                 [=] { return place().section; });
  music.property("section_bar", "The bar within the section, from 1.",
                 [=] { return place().bar_in_section + 1; });
}

void define_harmony(Object& music, const Context& context) {
  const auto harmony = [&]() -> const composer::Harmony& { return context.performance->harmony; };
  music.property("window", "The notes of the window, one for each colour group.",
                 [=] { return harmony().window(); });
  music.property("root", "The bass note of the chord.", [=] { return harmony().low_root(); });
  music.property("scale", "The name of the scale.", [=] { return harmony().report({}, {}).scale_name(); });
  music.property("key", "The key, such as A minor.", [=] { return harmony().key().text(); });
  music.property("chord_name",
                 "The chord as it was written. It is empty if the network or the metro window made it.",
                 [=] { return harmony().chord() ? harmony().chord()->symbol : ""; });
}

void define_rng(Object& rng, const Context& context) {
  static constexpr Range any_number{-1e9, 1e9};
  rng.method("chance(chance: number): boolean", "Is true with this chance, from 0 to 1.",
             [&](const Call& call) {
               return call.answer(context.rng->chance(call.argument(1, Share{}, any_share)));
             });
  rng.method("between(low: integer, high: integer): integer",
             "Draws a whole number between two, with both ends included.", [&](const Call& call) {
               const int low = call.argument(1, 0, any_number);
               const int high = call.argument(2, 0, Range{static_cast<double>(low), any_number.high});
               return call.answer(context.rng->between(low, high));
             });
  rng.method("uniform(low: number, high: number): number", "Draws any number between two.",
             [&](const Call& call) {
               const double low = call.argument(1, 0.0, any_number);
               return call.answer(context.rng->uniform(low, call.argument(2, 0.0, any_number)));
             });
  rng.method("pick(list: any[]): any", "Draws one item of a list.", [&](const Call& call) {
    const auto size = lua_istable(call.lua, 2) ? static_cast<std::int64_t>(lua_rawlen(call.lua, 2)) : 0;
    if (size == 0) fail("rng:pick needs a list with something in it");
    lua_rawgeti(call.lua, 2, 1 + context.rng->below(size));
    return 1;
  });
}

std::vector<Rhythm> rhythms_at(const Call& call, int number) {
  return call.argument(number, std::vector<Rhythm>{});
}

/// Rhythms are values whose operations chain.
void define_rhythms(Object& rhythm, Object& music, const Context& context) {
  const auto operation = [&](const std::string& signature, std::string_view help, auto operate) {
    rhythm.method(signature, help, [operate](const Call& call) {
      return call.answer(operate(rhythms_at(call, 0).front(), call));
    });
  };
  operation("crop(beats: number): Rhythm", "Cuts or repeats it to so many beats.",
            [](const Rhythm& own, const Call& call) {
              return own.cropped(call.argument(1, BeatTicks{}, any_length));
            });
  operation("rotate(steps: integer): Rhythm", "Begins it so many steps later in its cycle.",
            [](const Rhythm& own, const Call& call) {
              return own.rotated(call.argument(1, 0, Range{-256, 256}));
            });
  operation("scale(factor: number): Rhythm", "Multiplies every length by a factor.",
            [](const Rhythm& own, const Call& call) {
              return own.scaled_by(call.argument(1, 0.0, Range{0.125, 8}));
            });
  operation(
      "swing(amount: number): Rhythm", "Delays the middle of each beat. 1 makes eighths into triplets.",
      [](const Rhythm& own, const Call& call) { return own.swung(call.argument(1, Share{}, any_share)); });
  operation("noise(amount: number): Rhythm", "Moves each onset by up to this share of its step.",
            [&context](const Rhythm& own, const Call& call) {
              const Share amount = call.argument(1, Share{}, Range{0, 0.45});
              return own.with_noise(amount, *context.rng);
            });
  operation("length(): number", "Gives the length of its cycle, in beats.",
            [](const Rhythm& own, const Call& /*call*/) { return in_beats(own.length()); });

  music.method("rhythm(rhythm: string|table): Rhythm",
               "Makes a rhythm from any form that a scenario takes, and draws one if that is a family.",
               [&context](const Call& call) {
                 const std::vector<Rhythm> choices = rhythms_at(call, 1);
                 return call.answer(context.rng->pick(choices));
               });
  music.method("shortest(rhythms: string|table): Rhythm",
               "Gives the rhythm of a list that has the shortest cycle.",
               [](const Call& call) { return call.answer(theory::shortest(rhythms_at(call, 1))); });
}

}  // namespace

Api::Api(Sandbox& sandbox)
    : city(sandbox, "city"), music(sandbox, "music"), rng(sandbox, "rng"), rhythm(sandbox, "rhythm") {
  define_musical_time(music, context);
  define_harmony(music, context);
  define_music(*this);
  define_rng(rng, context);
  define_rhythms(rhythm, music, context);
  for (const auto define : api_extensions()) define(*this);
}

std::vector<void (*)(Api&)>& api_extensions() {
  static std::vector<void (*)(Api&)> all;
  return all;
}

}  // namespace crosstown::script
