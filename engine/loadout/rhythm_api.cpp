// Rhythms as a script sees them: values whose operations chain.
#include "loadout/api.hpp"

namespace crosstown::loadout {
namespace {

using theory::Rhythm;

std::vector<Rhythm> rhythms_at(const Call& call, int number) {
  return call.argument(number, std::vector<Rhythm>{});
}
Rhythm own_rhythm(const Call& call) { return rhythms_at(call, 0).front(); }

}  // namespace

void define_rhythms(Object& rhythm, Object& music, const Context& context) {
  const auto operation = [&](const std::string& name, auto operate) {
    rhythm.method(name, [operate](const Call& call) { return call.answer(operate(own_rhythm(call), call)); });
  };
  operation("crop", [](const Rhythm& own, const Call& call) {
    return own.cropped(call.argument(1, BeatTicks{}, composer::any_pulse));
  });
  operation("rotate", [](const Rhythm& own, const Call& call) {
    return own.rotated(call.argument(1, 0, Range{-256, 256}));
  });
  operation("scale", [](const Rhythm& own, const Call& call) {
    return own.scaled_by(call.argument(1, 0.0, Range{0.125, 8}));
  });
  operation("swing", [](const Rhythm& own, const Call& call) {
    return own.swung(call.argument(1, Share{}, Range{0, 1}));
  });
  operation("noise", [&context](const Rhythm& own, const Call& call) {
    const Share amount = call.argument(1, Share{}, Range{0, 0.45});

    return own.with_noise(amount, *context.rng);
  });
  operation("length", [](const Rhythm& own, const Call& /*call*/) { return in_beats(own.length()); });

  music.method("rhythm", [&context](const Call& call) {
    const std::vector<Rhythm> choices = rhythms_at(call, 1);
    return call.answer(context.rng->pick(choices));
  });
  music.method("shortest",
               [](const Call& call) { return call.answer(theory::shortest(rhythms_at(call, 1))); });
  music.property("playing", [&context] {
    std::vector<Rhythm> playing;
    for (const auto& one : context.controls.stage.rhythms) {
      if (one) playing.push_back(*one);
    }
    return playing;
  });
}

}  // namespace crosstown::loadout
