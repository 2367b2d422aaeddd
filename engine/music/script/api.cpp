#include "script/api.hpp"

namespace crosstown::script {
namespace {

using theory::Rhythm;

void define_city(Object& city, const Context& context) {
  const auto view = [&]() -> const composer::CityView& { return context.stage().city; };
  city.property("hour", "The game hour, from 0 to 23.", [=] { return view().report().hour; });
  city.property("day", "The day of the week. 0 is Sunday.", [=] { return view().report().day; });
  city.property("week", "The game week, from 0.", [=] { return view().report().week; });
  city.property("week_progress", "How far the week has come, from 0 to 1.",
                [=] { return view().week_progress(); });
  city.property("groups", "How many colour groups the scenario has.", [=] { return view().group_count(); });
  city.property("requests", "How many requests are open.", [=] { return view().report().requests; });
  city.property("cars", "How many cars are on the road.", [=] { return view().report().cars; });
  city.property("stopped", "How many of those are standing still.", [=] { return view().report().stopped; });
  city.property("night", "Whether it is night mode.", [=] { return view().report().night; });
  city.property("score", "How many trips have been made.", [=] { return view().report().score; });
}

void define_musical_time(Object& music, const Context& context) {
  const auto stage = [&]() -> const composer::Stage& { return context.stage(); };
  music.property("bar", "The bar, from 1.", [=] { return stage().bar().number; });
  music.property("beat", "The place in the bar, in quarter notes from 1.",
                 [=] { return 1 + in_beats(stage().agenda.now() - stage().bar().start); });
  music.property("beats", "The quarter notes since the piece began.",
                 [=] { return in_beats(stage().agenda.now()); });
  music.property("seconds", "The seconds since the piece began.", [=] { return in_seconds(stage().time()); });
  music.property("tempo", "The tempo, in quarter notes a minute.", [=] { return stage().tempo().bpm(); });
  music.property("meter", "The metre, such as 3/4.", [=] { return stage().bar().meter.text(); });
  music.property("section_name", "The section that is playing. It is empty if there are none.",
                 [=] { return stage().form.section; });
  music.property("section_bar", "The bar within the section, from 1.",
                 [=] { return stage().form.bar_in_section + 1; });
}

void define_harmony(Object& music, const Context& context) {
  const auto harmony = [&]() -> const composer::Harmony& { return context.stage().harmony; };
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
              return own.cropped(call.argument(1, BeatTicks{}, composer::any_pulse));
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
  music.property("playing", "The rhythms that the colour groups are playing.", [&context] {
    std::vector<Rhythm> playing;
    for (const auto& one : context.stage().rhythms) {
      if (one) playing.push_back(*one);
    }
    return playing;
  });
}

}  // namespace

Api::Api(Sandbox& sandbox)
    : city(sandbox, "city"), music(sandbox, "music"), rng(sandbox, "rng"), rhythm(sandbox, "rhythm") {
  define_city(city, context);
  define_musical_time(music, context);
  define_harmony(music, context);
  define_music(music, context);
  define_rng(rng, context);
  define_rhythms(rhythm, music, context);
}

}  // namespace crosstown::script
