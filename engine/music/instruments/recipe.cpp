#include "instruments/recipe.hpp"

#include <algorithm>

#include "core/maths.hpp"
#include "dsp/band.hpp"
#include "instruments/recipe_parts.hpp"

namespace crosstown::instruments {

namespace {

using sounds::build_rate;

struct Resonance {
  double hertz = 200;
  double gain = 6;
  double resonance = 2;

  void keys(auto& key) {
    key("hertz", hertz, "Its frequency, which is the same for every note.", Range{20, 16'000, "hertz"});
    key("gain", gain, "How far it lifts or cuts what lies there.", Range{-24, 24, "decibels"});
    key("resonance", resonance, "How narrow it is.", Range{0.3, 50, "Q"});
  }
};

struct RecipeKeys {
  std::vector<PartialKeys> partials;
  std::vector<PluckKeys> pluck;
  std::vector<FmKeys> fm;
  std::vector<NoiseKeys> noise;
  std::vector<Resonance> body;
  Micros attack = seconds(0.002);

  void keys(auto& key) {
    key("partials", partials, "Sines that each decay at their own rate, or sustain.");
    key("pluck", pluck, "Partials, with the defaults of a plucked string.");
    key("fm", fm, "A sine whose phase another one moves.");
    key("noise", noise, "A band of noise.");
    key("body", body, "Resonances that colour the whole, as a guitar's box or a horn's bell does.");
    key("attack", attack, "How long the whole takes to start.", Range{0.0002, 2});
  }

  void for_each_part(const auto& take) const {
    for (const auto& part : partials) take(part);
    for (const auto& part : pluck) take(part);
    for (const auto& part : fm) take(part);
    for (const auto& part : noise) take(part);
  }
};

enum class Followed { velocity, pitch };

constexpr auto names_of(Followed /*unused*/) { return name_array("velocity", "pitch"); }

struct RecipeFollower {
  Range range;
  Followed follow = Followed::velocity;
  std::optional<double> from;
  std::optional<double> to;

  void keys(auto& key) {
    key("follow", follow, "What moves this number.");
    key("from", from, "Its value at the softest velocity, or at C2.", range);
    key("to", to, "Its value at the hardest velocity, or at C7.", range);
  }
};

// Times and frequencies move by equal factors, and what may be zero or less by equal steps.
RecipeKeys keys_at(const Node& tree, const std::string& path, RootHertz root, int velocity,
                   bool& follows_velocity) {
  const auto follow = [&](const Field& field, Range range) {
    RecipeFollower keys{range};
    read(Field{field.node, field.path}, keys);
    if (!keys.from || !keys.to) field.refuse("expected {follow: velocity or pitch, from: A, to: B}");
    follows_velocity |= keys.follow == Followed::velocity;
    const double place = keys.follow == Followed::velocity
                             ? maths::progress(velocity, 1, 127)
                             : maths::progress(maths::log2(root / maths::pitch_to_hertz(36)), 0, 5);
    return range.low > 0 ? *keys.from * maths::pow(*keys.to / *keys.from, place)
                         : maths::blend(*keys.from, *keys.to, place);
  };
  const Scope scope{.follow = follow};
  RecipeKeys keys;
  read(Field{tree, path, &scope}, keys);
  for (PartialKeys& part : keys.partials) {
    if (!part.decays.empty() && !part.decay) part.decay = part.decays.back();
  }
  return keys;
}

// It goes in stretches, since a band forgets a dying state only between two.
void resonate(Waveform& waveform, const Resonance& body) {
  constexpr int stretch = 256;
  const double gain = maths::decibels_to_gain(body.gain);
  dsp::Band band;
  // A bell's Q is that of its poles, over the root of its gain.
  band.tune({dsp::Response::bell, 2, static_cast<float>(body.hertz),
             static_cast<float>(body.resonance / std::sqrt(gain)), static_cast<float>(body.gain)},
            build_rate);
  const std::size_t length = waveform.size();
  waveform.resize(round_up(Frames{std::ssize(waveform)}, Frames{stretch}).count);
  for (std::size_t at = 0; at < length; at += stretch) band.process({&waveform[at], &waveform[at]}, stretch);
  waveform.resize(length);
}

/// Until the attack is over, and what rings in the body is 100 dB down.
Micros settling_time(const RecipeKeys& keys) {
  double ringing = 0;
  for (const Resonance& body : keys.body)
    ringing += 3.7 * std::max(body.resonance, 1 / body.resonance) / body.hertz;
  return std::max(keys.attack, std::min(seconds(ringing), recipe_loop));
}

// The loop comes after an opening that holds the parts that decay.
Waveform with_laps(Waveform opening, const Waveform& lap, Frames settling) {
  opening.resize(std::max<std::size_t>(opening.size(), settling.count) + lap.size());
  for (std::size_t start = 0; start < opening.size(); start += lap.size()) {
    const std::span part = std::span(opening).subspan(start, std::min(lap.size(), opening.size() - start));
    std::transform(part.begin(), part.end(), lap.begin(), part.begin(), std::plus{});
  }
  return opening;
}

dsp::Sample looping_at_end(Waveform waveform, Frames lap, Micros attack) {
  const double energy = sounds::energy_of(std::span(waveform).last(lap.count));
  const double gain = sounds::standard_rms / std::sqrt(energy / static_cast<double>(lap.count));
  const Frames end{std::ssize(waveform)};
  sounds::amplify(waveform, gain);
  const Frames rise = build_rate.frames(attack);
  for (Frames at; at < std::min(rise, end); at += Frames{1})
    waveform[at.count] *= static_cast<float>(maths::ease(ratio(at, rise)));
  return {waveform, build_rate, dsp::Loop{end - lap, end}};
}

bool is_silent(std::span<const float> waveform) {
  return std::ranges::all_of(waveform, [](float value) { return std::abs(value) < 1e-9F; });
}

}  // namespace

Recipe::Recipe(const Field& field) : keys_(field.node), path_(field.path) {
  constexpr int most_parts = 16;
  constexpr std::size_t most_partials = 64;
  const RecipeKeys keys = keys_at(keys_, path_, 262, 100, follows_velocity_);
  int parts = 0;
  keys.for_each_part([&](const auto& part) {
    ++parts;
    sustains_ |= !part.decay;
    if constexpr (requires { part.levels; }) {
      if (std::max(part.levels.size(), part.ratios.size()) > most_partials)
        field.refuse(fmt::format("past the limit of {} partials in a part", most_partials));
      if (!part.ratios.empty() && !part.levels.empty() && part.levels.size() != part.ratios.size())
        field.refuse(
            fmt::format("a part has {} ratios and {} levels", part.ratios.size(), part.levels.size()));
    }
  });
  if (parts == 0) field.refuse("a recipe needs at least one of partials, pluck, fm and noise");
  if (parts > most_parts || keys.body.size() > most_parts)
    field.refuse(fmt::format("past the limit of {} parts", most_parts));
}

int Recipe::layer_for(int velocity) const {
  if (!follows_velocity_) return 100;
  return velocity < 62 ? 48 : (velocity < 94 ? 78 : 110);
}

// At the top of the keyboard every partial may be too high, which leaves silence.
dsp::Sample Recipe::build(RootHertz root, int velocity) const {
  bool follows_velocity = false;
  const RecipeKeys keys = keys_at(keys_, path_, root, velocity, follows_velocity);
  Waveform decaying;
  Waveform lap;
  keys.for_each_part([&](const auto& part) {
    sounds::add(part.decay ? decaying : lap, finish_part(part.render(root), part), 1);
  });
  const bool loops = !is_silent(lap);
  Waveform whole = loops ? with_laps(std::move(decaying), lap, build_rate.frames(settling_time(keys)))
                         : std::move(decaying);
  for (const Resonance& body : keys.body) resonate(whole, body);
  if (loops) return looping_at_end(std::move(whole), {std::ssize(lap)}, keys.attack);

  const auto first = std::ranges::find_if(whole, [](float value) { return value != 0; });
  if (first == whole.end()) return {Waveform(dsp::period_frames), build_rate};
  const Frames silence{std::max<std::int64_t>(0, first - whole.begin() - 1)};
  if (silence > build_rate.frames(sounds::judged_span) / 2)
    whole.erase(whole.begin(), whole.begin() + silence.count);
  whole.resize(std::max<std::size_t>(whole.size(), build_rate.frames(keys.attack).count));
  return sounds::struck(std::move(whole), keys.attack);
}

std::vector<Declaration> recipe_declarations() { return declarations_of(RecipeKeys{}); }

}  // namespace crosstown::instruments
