#include "instruments/sfz_voice.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "instruments/sfz_opcodes.hpp"

namespace crosstown::instruments::sfz {

namespace {

constexpr std::array<Name, 4> levels_of_header{"", "group", "master", "global"};
constexpr int first_equaliser = 2;

/// The three of the format's first version, which each move one thing.
constexpr std::array<std::pair<Name, Target>, 3> plain_wobbles{
    {{"amplfo", Target::decibels}, {"pitchlfo", Target::cents}, {"fillfo", Target::cutoff_cents}}};

float between(double value, double low, double high) {
  return static_cast<float>(std::clamp(value, low, high));
}

/// What the key and the velocity add to the pan or a cutoff.
double tracking(const Values& values, Name what) {
  const Keystroke& stroke = values.stroke();
  return values.sum(what + "keytrack") * (stroke.key - values.sum(what + "keycenter", 60)) +
         values.sum(what + "veltrack") * stroke.velocity / theory::fully_on;
}

double on_velocity_curve(const Values& values, int velocity) {
  if (!values.has("ampvelcurve")) return (velocity / 127.0) * (velocity / 127.0);
  std::map<int, double> points{{0, 0}, {127, 1}};
  for (const Link& point : values.links("ampvelcurve"))
    points[point.source] = between(point.get(Aspect::depth, 0), 0, 1);
  const auto above = points.lower_bound(std::clamp(velocity, 1, 127));
  const auto below = std::prev(above);
  return maths::blend(below->second, above->second, maths::progress(velocity, below->first, above->first));
}

/// Against General MIDI's square law, which the note's own gain has already.
double velocity_gain(const Values& values) {
  const Keystroke& stroke = values.stroke();
  const bool takes_previous = values.written("swvel") == 1 && stroke.previous;
  const double curve =
      on_velocity_curve(values, takes_previous ? stroke.previous->velocity : stroke.velocity);
  const double track = between(values.sum("ampveltrack", 100) / 100, -1, 1);
  const double hardness = std::max(1, stroke.velocity) / 127.0;
  return (track >= 0 ? 1 - track * (1 - curve) : 1 + track * curve) / (hardness * hardness);
}

double crossfade_gain(const Values& values) {
  double gain = 1;
  const auto take = [&](const Link& link, double share) {
    const Name curve = link.source == source::key
                           ? "xfkeycurve"
                           : (link.source == source::own_velocity ? "xfvelcurve" : "xfcccurve");
    gain *= values.written(curve) == 1 ? share : std::sqrt(share);
  };
  for (const Link& link : values.links("xfin"))
    take(link, maths::progress(values.of(link.source), link.get(Aspect::low, 0), link.get(Aspect::high, 0)));
  for (const Link& link : values.links("xfout"))
    take(link,
         maths::progress(-values.of(link.source), -link.get(Aspect::high, 1), -link.get(Aspect::low, 1)));
  return gain;
}

void take_level(const Values& values, Articulation& articulation) {
  double decibels = values.sum("ampkeytrack") * (values.stroke().key - values.sum("ampkeycenter", 60));
  articulation.gain =
      velocity_gain(values) * crossfade_gain(values) * (values.written("phase") == 1 ? -1 : 1);
  double amplitude = 1;
  for (const Name level : levels_of_header) {
    decibels += values.sum(level + "volume");
    amplitude *= values.product(level + "amplitude");
  }
  articulation.gain *= between(amplitude, -100, 100);
  articulation.decibels = between(decibels, -200, 48);
  articulation.pan =
      between((values.sum("pan") + tracking(values, "pan") + values.sum("position")) / 100, -1, 1);
  articulation.width = between(values.sum("width", 100) / 100, -2, 2);
  articulation.reverb = between(values.sum("effect1") / 100, 0, 1);
  articulation.ebb = between(values.sum("rtdecay"), 0, 200);
}

double bend_cents(const Values& values) {
  const double wheel = values.of(controller::bend);
  const double cents = wheel > 0 ? wheel * values.sum("bendup", theory::usual_bend_cents)
                                 : -wheel * values.sum("benddown", -theory::usual_bend_cents);
  const double step = values.sum(wheel > 0 ? "bendstepup" : "bendstepdown", values.sum("bendstep"));
  return step > 1 ? step * std::round(cents / step) : cents;
}

double pitch_cents(const Values& values) {
  const Keystroke& stroke = values.stroke();
  double cents = 100 * values.sum("transpose") + bend_cents(values) +
                 (values.sum("pitchkeytrack", 100) - 100) * (stroke.key - values.sum("pitchkeycenter", 60)) +
                 values.sum("pitchveltrack") * stroke.velocity / theory::fully_on;
  for (const Name level : levels_of_header) cents += values.sum(level + "tune");
  return std::clamp(cents, -24'000.0, 24'000.0);
}

Contour contour_of(const Values& values, Name envelope, std::optional<float> usual_shape) {
  const auto time = [&](std::string_view stage) { return between(values.sum(envelope + stage), 0, 100); };
  const auto shape = [&](std::string_view stage) {
    const std::optional<double> written = values.written(envelope + stage + "shape");
    return written ? between(*written, -50, 50) : usual_shape;
  };
  // Players differ on the usual sustain. One that is shaped, with nothing said of its fall, is meant to stay
  // up.
  const auto has = [&](std::string_view stage) { return values.has(envelope + stage); };
  const bool stays_up =
      envelope == "ampeg" || (std::ranges::any_of(name_array("delay", "attack", "release"), has) &&
                              std::ranges::none_of(name_array("hold", "decay", "sustain"), has));
  return {time("delay"),
          time("attack"),
          time("hold"),
          time("decay"),
          between(values.sum(envelope + "sustain", stays_up ? 100 : 0) / 100, 0, 1),
          time("release"),
          between(values.sum(envelope + "start") / 100, 0, 1),
          shape("attack"),
          shape("decay"),
          shape("release")};
}

// The format does not say how far a release falls in its time. The players in common use fall by about 78 dB.
void take_envelopes(const Values& values, Motion& motion) {
  motion.loudness = loudness_contour(contour_of(values, "ampeg", {}), 78);
  motion.has_live_release = values.written("ampegdynamic") == 1;
  int sweep = 0;
  for (const auto& [name, target] :
       {std::pair<Name, Target>{"pitcheg", Target::cents}, {"fileg", Target::cutoff_cents}}) {
    if (values.has(name + "depth")) motion.sweeps[sweep] = contour_of(values, name, 0);
    motion.route(sweep++, target, values.sum(name + "depth"));
  }
}

dsp::BandDesign design_named(std::string_view type) {
  using dsp::Response;
  static const std::map<std::string_view, Response> responses{
      {"lpf", Response::low_pass}, {"hpf", Response::high_pass}, {"bpf", Response::band_pass},
      {"brf", Response::notch},    {"apf", Response::all_pass},  {"pkf", Response::bell},
      {"peq", Response::bell},     {"lsh", Response::low_shelf}, {"hsh", Response::high_shelf}};
  dsp::BandDesign design{responses.at(type.substr(0, 3))};
  if (type.size() > 4) design.poles = static_cast<std::uint8_t>(type[4] - '0');
  // A band has two edges, and so it needs two poles. These are the gentlest.
  if (design.poles == 1 && (design.response == Response::band_pass || design.response == Response::notch))
    design = {.response = design.response, .resonance = 0.5F};
  return design;
}

// Whatever a source adds to a cutoff is in cents.
dsp::BandDesign filter_of(const Values& values, Name filter, std::string_view number) {
  const Name cutoff = Name("cutoff") + number;
  const double hertz = values.written(cutoff).value_or(0);
  if (hertz <= 0) return {};
  dsp::BandDesign design = design_named(filter_types[static_cast<std::size_t>(values.sum(filter + "type"))]);
  const double cents = between(values.sum(cutoff) - hertz + tracking(values, filter), -24'000, 24'000);
  design.hertz = between(hertz * maths::cents_to_ratio(cents), 0.1, 1e6);
  design.resonance *=
      static_cast<float>(maths::decibels_to_gain(between(values.sum(Name("resonance") + number), -12, 40)));
  design.decibels = between(values.sum(filter + "gain"), -96, 24);
  return design;
}

dsp::BandDesign equaliser_of(const Values& values, Name band, double usual_hertz) {
  constexpr std::array responses{dsp::Response::bell, dsp::Response::low_shelf, dsp::Response::high_shelf};
  const double octaves = between(values.sum(band + "bw", 1), 0.001, 8);
  return {.response = responses[static_cast<std::size_t>(values.sum(band + "type"))],
          .hertz = between(values.sum(band + "freq", usual_hertz), 0, 30'000),
          .resonance = static_cast<float>(maths::exp2(octaves / 2) / (maths::exp2(octaves) - 1)),
          .decibels = between(values.sum(band + "gain"), -96, 24)};
}

void take_filters(const Values& values, Motion& motion) {
  constexpr std::array usual_hertz{50.0, 500.0, 5000.0};
  motion.filters = {filter_of(values, "fil", ""), filter_of(values, "fil2", "2")};
  for (int index = 0; index < 3; ++index) {
    const Name band = Name("eq") + (index + 1);
    if (values.has(band + "gain") || values.has(band + "freq"))
      motion.filters[first_equaliser + index] = equaliser_of(values, band, usual_hertz[index]);
  }
}

Wobble wobble_of(const Values& values, Name lfo, Wave usual) {
  const double wave = values.sum(lfo + "wave", static_cast<int>(usual));
  return {between(values.sum(lfo + "delay"), 0, 100), between(values.sum(lfo + "freq"), 0, 100),
          between(values.sum(lfo + "fade"), 0, 100), between(values.sum(lfo + "phase"), -100, 100),
          wave >= 0 && wave < static_cast<int>(Wave::random) ? static_cast<Wave>(wave) : Wave::random};
}

void route_wobble(const Values& values, Name lfo, int from, Motion& motion) {
  motion.route(from, Target::cents, values.sum(lfo + "pitch"));
  motion.route(from, Target::decibels, values.sum(lfo + "volume"));
  motion.route(from, Target::amplitude, values.sum(lfo + "amplitude") / 100);
  motion.route(from, Target::pan, values.sum(lfo + "pan") / 100);
  for (int filter = 0; filter < first_equaliser; ++filter) {
    const std::string_view number = filter == 0 ? "" : "2";
    motion.route(from, Target::cutoff_cents, values.sum(lfo + "cutoff" + number), filter);
    motion.route(from, Target::resonance_decibels, values.sum(lfo + "resonance" + number), filter);
  }
  for (int filter = first_equaliser; filter < Motion::most_filters; ++filter) {
    const Name band = lfo + "eq" + (filter - first_equaliser + 1);
    motion.route(from, Target::cutoff_hertz, values.sum(band + "freq"), filter);
    motion.route(from, Target::band_decibels, values.sum(band + "gain"), filter);
  }
}

int count_of_plain_wobbles(const Values& values) {
  return static_cast<int>(
      std::ranges::count_if(plain_wobbles, [&](const auto& one) { return values.has(one.first + "depth"); }));
}

void take_wobbles(const Values& values, Motion& motion) {
  int next = 0;
  for (const auto& [lfo, target] : plain_wobbles) {
    if (!values.has(lfo + "depth")) continue;
    motion.wobbles[next] = wobble_of(values, lfo, Wave::sine);
    motion.route(Motion::first_wobble + next++, target, values.sum(lfo + "depth"));
  }
  std::vector<Link> numbered = values.links(lfo_numbers);
  numbered.resize(std::min<std::size_t>(numbered.size(), Motion::most_wobbles - next));
  for (int index = 0; index < std::ssize(numbered); ++index) {
    const Name lfo = Name("lfo") + numbered[index].source;
    const int from = Motion::first_wobble + next + index;
    motion.wobbles[next + index] = wobble_of(values, lfo, Wave::triangle);
    route_wobble(values, lfo, from, motion);
    for (int other = 0; other < std::ssize(numbered); ++other)
      motion.route(from, Target::wobble_hertz, values.sum(lfo + "freqlfo" + numbered[other].source),
                   next + other);
  }
}

}  // namespace

bool plays_for(const Values& values) {
  const auto holds = [&](const Link& link) {
    const double value = values.of(link.source);
    const double within_wheel = link.source == controller::bend ? std::clamp(value, -1.0, 1.0) : value;
    return within_wheel >= link.get(Aspect::low, -1e10) && within_wheel <= link.get(Aspect::high, 1e10);
  };
  const auto is_down = [&](Name name) -> std::optional<bool> {
    const std::optional<double> key = values.written(name);
    if (!key) return std::nullopt;
    return *key >= 0 && values.stroke().keys_down[static_cast<std::size_t>(*key)];
  };
  const std::string_view trigger = triggers[static_cast<std::size_t>(values.sum("trigger"))];
  return std::ranges::all_of(values.links("when"), holds) && is_down("swdown").value_or(true) &&
         !is_down("swup").value_or(false) && trigger != (values.stroke().is_legato ? "first" : "legato");
}

void articulate(const Values& values, Articulation& articulation) {
  take_level(values, articulation);
  articulation.cents = pitch_cents(values);
  articulation.wait = between(values.sum("delay"), 0, 100);
  articulation.skip = {
      nearest_whole(between(values.sum("offset") - values.written("offset").value_or(0), 0, 1e8))};
  take_envelopes(values, articulation.motion);
  take_filters(values, articulation.motion);
  take_wobbles(values, articulation.motion);
}

bool has_room_for_wobbles(const Values& values) {
  return count_of_plain_wobbles(values) + std::ssize(values.links(lfo_numbers)) <= Motion::most_wobbles;
}

}  // namespace crosstown::instruments::sfz
