#include "instruments/sfz.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "core/limits.hpp"
#include "core/maths.hpp"
#include "core/numbers.hpp"
#include "instruments/sfz_text.hpp"
#include "theory/key.hpp"

namespace crosstown::instruments {

namespace {

/// The opcodes that are in force for a region.
struct SfzState {
  std::string sample;
  Place sample_place;
  double lokey = 0, hikey = 127, lovel = 0, hivel = 127, lorand = 0, hirand = 1;
  double pitchkeycenter = 60, pitchkeytrack = 100, pitchveltrack = 0, tune = 0, transpose = 0;
  double volume = 0, groupvolume = 0, mastervolume = 0, globalvolume = 0, amplitude = 100, pan = 0;
  double ampveltrack = 100, ampkeytrack = 0, ampkeycenter = 60;
  double offset = 0, end = -2, loopstart = -1, loopend = -1, delay = 0;
  double ampegdelay = 0, ampegattack = 0, ampeghold = 0, ampegdecay = 0, ampegsustain = 100, ampegrelease = 0;
  double ampegvel2attack = 0, ampegvel2decay = 0, ampegvel2release = 0;
  double seqlength = 1, seqposition = 1, group = 0, offby = 0, rtdecay = 0;
  double cutoff = 0, resonance = 0, filveltrack = 0, filkeytrack = 0, filkeycenter = 60;
  double swlast = -1, swdefault = -1, noteoffset = 0, octaveoffset = 0;
  double xfinlovel = 0, xfinhivel = 0, xfoutlovel = 127, xfouthivel = 127;
  bool has_own_root = false;
  bool has_other_filter = false;
  bool is_on_release = false;
  /// It plays only for a legato note or a controller, of which there are none.
  bool needs_legato = false;
  bool needs_controller = false;
  Looping looping = Looping::as_found;
  std::map<int, double> velocity_curve;
  std::map<int, Interval> controller_ranges;
};

struct Opcode {
  std::string_view name;
  double SfzState::*value;
  double low;
  double high;
  bool is_note = false;
};

using State = SfzState;
constexpr double most_frames = 4'294'967'296;

/// Without underscores, which is also how the old spellings went.
constexpr std::array opcodes{Opcode{"lokey", &State::lokey, -1, 127, true},
                             Opcode{"hikey", &State::hikey, -1, 127, true},
                             Opcode{"pitchkeycenter", &State::pitchkeycenter, -127, 127, true},
                             Opcode{"ampkeycenter", &State::ampkeycenter, 0, 127, true},
                             Opcode{"filkeycenter", &State::filkeycenter, 0, 127, true},
                             Opcode{"swlast", &State::swlast, 0, 127, true},
                             Opcode{"swdefault", &State::swdefault, 0, 127, true},
                             Opcode{"lovel", &State::lovel, 0, 127},
                             Opcode{"hivel", &State::hivel, 0, 127},
                             Opcode{"lorand", &State::lorand, 0, 1},
                             Opcode{"hirand", &State::hirand, 0, 1},
                             Opcode{"pitchkeytrack", &State::pitchkeytrack, -1200, 1200},
                             Opcode{"pitchveltrack", &State::pitchveltrack, -9600, 9600},
                             Opcode{"tune", &State::tune, -9600, 9600},
                             Opcode{"pitch", &State::tune, -9600, 9600},
                             Opcode{"transpose", &State::transpose, -127, 127},
                             Opcode{"volume", &State::volume, -144, 48},
                             Opcode{"gain", &State::volume, -144, 48},
                             Opcode{"groupvolume", &State::groupvolume, -144, 24},
                             Opcode{"mastervolume", &State::mastervolume, -144, 24},
                             Opcode{"globalvolume", &State::globalvolume, -144, 24},
                             Opcode{"amplitude", &State::amplitude, 0, 1000},
                             Opcode{"pan", &State::pan, -100, 100},
                             Opcode{"ampveltrack", &State::ampveltrack, -100, 100},
                             Opcode{"ampkeytrack", &State::ampkeytrack, -96, 12},
                             Opcode{"offset", &State::offset, 0, most_frames},
                             Opcode{"end", &State::end, -1, most_frames},
                             Opcode{"loopstart", &State::loopstart, 0, most_frames},
                             Opcode{"loopend", &State::loopend, 0, most_frames},
                             Opcode{"delay", &State::delay, 0, 100},
                             Opcode{"ampegdelay", &State::ampegdelay, 0, 100},
                             Opcode{"ampegattack", &State::ampegattack, 0, 100},
                             Opcode{"ampeghold", &State::ampeghold, 0, 100},
                             Opcode{"ampegdecay", &State::ampegdecay, 0, 100},
                             Opcode{"ampegsustain", &State::ampegsustain, 0, 100},
                             Opcode{"ampegrelease", &State::ampegrelease, 0, 100},
                             Opcode{"ampegvel2attack", &State::ampegvel2attack, -100, 100},
                             Opcode{"ampegvel2decay", &State::ampegvel2decay, -100, 100},
                             Opcode{"ampegvel2release", &State::ampegvel2release, -100, 100},
                             Opcode{"seqlength", &State::seqlength, 1, 1000},
                             Opcode{"seqposition", &State::seqposition, 1, 1000},
                             Opcode{"group", &State::group, -most_frames, most_frames},
                             Opcode{"polyphonygroup", &State::group, -most_frames, most_frames},
                             Opcode{"offby", &State::offby, -most_frames, most_frames},
                             Opcode{"rtdecay", &State::rtdecay, 0, 200},
                             Opcode{"cutoff", &State::cutoff, 0, 96'000},
                             Opcode{"resonance", &State::resonance, 0, 40},
                             Opcode{"filveltrack", &State::filveltrack, -12'000, 12'000},
                             Opcode{"filkeytrack", &State::filkeytrack, 0, 1200},
                             Opcode{"noteoffset", &State::noteoffset, -127, 127},
                             Opcode{"octaveoffset", &State::octaveoffset, -10, 10},
                             Opcode{"xfinlovel", &State::xfinlovel, 0, 127},
                             Opcode{"xfinhivel", &State::xfinhivel, 0, 127},
                             Opcode{"xfoutlovel", &State::xfoutlovel, 0, 127},
                             Opcode{"xfouthivel", &State::xfouthivel, 0, 127}};

// Players take the number that a value begins with, and real libraries rely on that.
double leading_number(std::string_view text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("+-.0123456789"));
  return parse_number(digits.empty() ? text : digits, -1e18, 1e18);
}

double note_number(std::string_view text) {
  const std::optional<theory::NoteName> name = theory::take_note_name(text);
  if (!name) return leading_number(text);
  return (*name + -7 * name->sharps()).pitch_class().number() + name->sharps() +
         theory::octave * (leading_number(text) + 1);
}

/// Against General MIDI's square law, which the note's own gain has already.
double velocity_decibels(const SfzState& state, int velocity) {
  const double square = (velocity / 127.0) * (velocity / 127.0);
  double curve = square;
  if (!state.velocity_curve.empty()) {
    std::map<int, double> points = state.velocity_curve;
    points.insert({{0, 0}, {127, 1}});
    const auto above = points.lower_bound(std::max(1, velocity));
    const auto below = std::prev(above);
    curve = maths::blend(below->second, above->second, maths::progress(velocity, below->first, above->first));
  }
  const double track = state.ampveltrack / 100;
  const double gain = track >= 0 ? 1 - track * (1 - curve) : 1 + track * curve;
  const double fade_out =
      velocity <= state.xfoutlovel ? 1 : 1 - maths::progress(velocity, state.xfoutlovel, state.xfouthivel);
  const double crossing = std::sqrt(maths::progress(velocity, state.xfinlovel, state.xfinhivel) * fade_out);
  return maths::gain_to_decibels(std::max(1e-7, gain * crossing * state.amplitude / 100) / square);
}

// The format does not say how far a release falls in its time. The players in common use fall by about 78 dB.
void articulate_sfz(const SfzState& state, Articulation& articulation, Keystroke stroke) {
  const double hardness = stroke.velocity / 127.0;
  const auto time = [&](double usual, double by_velocity = 0) {
    return static_cast<float>(std::max(0.0, usual + by_velocity * hardness));
  };
  articulation.cents = state.tune + 100 * state.transpose +
                       (state.pitchkeytrack - 100) * (stroke.key - state.pitchkeycenter) +
                       state.pitchveltrack * hardness;
  articulation.decibels = state.volume + state.groupvolume + state.mastervolume + state.globalvolume +
                          state.ampkeytrack * (stroke.key - state.ampkeycenter) +
                          velocity_decibels(state, stroke.velocity);
  articulation.pan = state.pan / 100;
  articulation.wait = state.delay;
  articulation.ebb = state.rtdecay;
  Motion& motion = articulation.motion;
  motion.loudness = loudness_contour(
      {time(state.ampegdelay), time(state.ampegattack, state.ampegvel2attack), time(state.ampeghold),
       time(state.ampegdecay, state.ampegvel2decay), static_cast<float>(state.ampegsustain / 100),
       time(state.ampegrelease, state.ampegvel2release)},
      78);
  if (state.cutoff == 0 || state.has_other_filter) return;
  motion.cutoff_hertz = static_cast<float>(
      state.cutoff * maths::cents_to_ratio(state.filveltrack * hardness +
                                           state.filkeytrack * (stroke.key - state.filkeycenter)));
  motion.resonance *= static_cast<float>(maths::decibels_to_gain(state.resonance));
}

class SfzReader {
 public:
  SfzReader(const Assets& assets, const std::filesystem::path& path)
      : folder_(path.parent_path()), finder_(assets) {
    read_sfz_words(path, finder_, [this](const SfzWord& word) {
      instrument.fingerprint = Rng(instrument.fingerprint, word.name + word.value).next();
      if (word.name.starts_with('<')) begin_header(word.name);
      else at_place({word.place.before(word.name)}, [&] { take(word); });
    });
    begin_header("<end>");
  }

  Instrument instrument{.is_library = true};
  std::set<std::string> ignored;

 private:
  // Each header starts from the one above it, and ends all those below.
  void begin_header(const std::string& name) {
    static constexpr auto headers = name_array("<control>", "<global>", "<master>", "<group>", "<region>");
    if (level_ == headers.size() - 1) add_region(states_.back());
    level_ = find_name(name, headers);
    if (!level_ && name != "<end>") ignored.insert(name);
    if (level_ > 0U)
      std::fill(states_.begin() + static_cast<std::ptrdiff_t>(*level_), states_.end(), states_[*level_ - 1]);
  }

  void take(const SfzWord& word) {
    if (!level_) return;
    std::string name = word.name;
    std::erase(name, '_');
    if (name == "defaultpath") {
      default_path_ = word.value;
      return;
    }
    if (name.find("label") != std::string::npos || name.starts_with("hint")) return;
    for (SfzState& state : std::span(states_).subspan(*level_)) {
      if (!take_number(name, word.value, state) && !take_word(name, word, state) &&
          !take_numbered(name, word.value, state))
        ignored.insert(word.name.substr(0, word.name.find_last_not_of("0123456789") + 1));
    }
  }

  static bool take_number(const std::string& name, const std::string& value, SfzState& state) {
    if (name == "key")
      return take_number("lokey", value, state) && take_number("hikey", value, state) &&
             take_number("pitchkeycenter", value, state);
    const auto opcode = std::ranges::find(opcodes, name, &Opcode::name);
    if (opcode == opcodes.end()) return false;
    if (name == "pitchkeycenter") state.has_own_root = value == "sample";
    if (name == "pitchkeycenter" && state.has_own_root) return true;
    const double number = opcode->is_note ? note_number(value) + state.noteoffset + 12 * state.octaveoffset
                                          : leading_number(value);
    state.*opcode->value = std::clamp(number, opcode->low, opcode->high);
    return true;
  }

  bool take_word(const std::string& name, const SfzWord& word, SfzState& state) const {
    if (name == "sample") {
      state.sample = word.value.starts_with('*') ? word.value : default_path_ + word.value;
      state.sample_place = word.place;
    } else if (name == "loopmode") {
      constexpr std::array modes{Looping::never, Looping::one_shot, Looping::always, Looping::while_held};
      state.looping = modes[require_name(
          "loop mode", word.value, name_array("no_loop", "one_shot", "loop_continuous", "loop_sustain"))];
    } else if (name == "trigger") {
      const std::size_t trigger = require_name(
          "trigger", word.value, name_array("attack", "first", "legato", "release", "release_key"));
      state.needs_legato = trigger == 2;
      state.is_on_release = trigger > 2;
    } else if (name == "filtype") {
      state.has_other_filter = !word.value.starts_with("lpf");
      return word.value == "lpf_2p";
    } else {
      return name == "swlokey" || name == "swhikey" || (name == "offmode" && word.value == "fast");
    }
    return true;
  }

  bool take_numbered(const std::string& name, const std::string& value, SfzState& state) {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    if (digits == name.size() || name.size() - digits > 3) return false;
    const std::string stem = name.substr(0, digits);
    const int number = parse_whole(name.substr(digits), 0, 999);
    if (stem == "ampvelcurve" && number <= 127) {
      state.velocity_curve[number] = std::clamp(leading_number(value), 0.0, 1.0);
    } else if (stem == "setcc" || stem == "sethdcc") {
      controllers_[number] = leading_number(value) * (stem == "setcc" ? 1 : 127);
    } else if (stem == "locc" || stem == "hicc") {
      Interval& range = state.controller_ranges.try_emplace(number, Interval{0, 127}).first->second;
      (stem == "locc" ? range.low : range.high) = leading_number(value);
    } else {
      state.needs_controller |= stem == "onlocc" || stem == "onhicc";
      return false;
    }
    return true;
  }

  /// Controllers stay where the file sets them, and the key switch at its default, or else at the first.
  bool can_play(const SfzState& state) {
    if (state.swlast >= 0 && !key_switch_)
      key_switch_ = state.swdefault >= 0 ? state.swdefault : state.swlast;
    const auto holds = [&](const auto& range) { return range.second.contains(controllers_[range.first]); };
    return !state.needs_legato && !state.needs_controller && state.end != -1 && state.hikey >= state.lokey &&
           state.hikey >= 0 && (state.swlast < 0 || state.swlast == key_switch_) &&
           std::ranges::all_of(state.controller_ranges, holds);
  }

  // SFZ names the last frame of a loop or a sample, and not the one past it.
  void add_region(const SfzState& state) {
    if (state.sample.starts_with('*')) ignored.insert("sample=" + state.sample);
    if (state.sample.empty() || state.sample.starts_with('*') || !can_play(state)) return;
    if (instrument.regions.size() == limits::sfz_regions)
      fail_at(state.sample_place, "past the limit of {} regions", limits::sfz_regions);
    const auto path = finder_.find(folder_, state.sample);
    if (!path) fail_at(state.sample_place, "the sample {} is missing", in_quotes(state.sample));
    finder_.assets.record(*path);
    const auto frames = [](double number) { return Frames{static_cast<std::int64_t>(number)}; };
    Region region{{.assets = finder_.assets,
                   .path = *path,
                   .looping = state.looping,
                   .normalise = false,
                   .place = state.sample_place,
                   .start = frames(state.offset)},
                  {static_cast<int>(state.lokey), static_cast<int>(state.hikey)},
                  {state.lovel, state.hivel},
                  {state.lorand, state.hirand},
                  static_cast<int>(state.seqposition) - 1,
                  static_cast<int>(state.seqlength),
                  state.is_on_release,
                  {nearest_whole(state.group), nearest_whole(state.offby)}};
    if (!state.has_own_root) region.root = state.pitchkeycenter;
    if (state.end > 0) region.end = frames(state.end + 1);
    if (state.loopstart >= 0 || state.loopend > 0)
      region.loop = {frames(std::max(0.0, state.loopstart)), frames(state.loopend + 1)};
    if (state.loopend > 0 && state.looping == Looping::as_found) region.looping = Looping::always;
    if (state.is_on_release) region.looping = Looping::one_shot;
    region.articulate = [state](Articulation& articulation, Keystroke stroke) {
      articulate_sfz(state, articulation, stroke);
    };
    instrument.regions.push_back(std::move(region));
  }

  std::filesystem::path folder_;
  FileFinder finder_;
  std::array<SfzState, 5> states_;
  std::optional<std::size_t> level_;
  std::string default_path_;
  std::map<int, double> controllers_{{7, 100}, {10, 64}, {11, 127}};
  std::optional<double> key_switch_;
};

}  // namespace

Instrument load_sfz(const Assets& assets, const std::filesystem::path& path, const Warn& warn) {
  constexpr std::ptrdiff_t most_named = 60;
  SfzReader reader(assets, path);
  if (reader.instrument.regions.empty())
    fail("{} has no region with a sample that a note can play", in_quotes(path.string()));
  const std::vector<std::string> names = mapped(reader.ignored, printable);
  if (!names.empty())
    warn(
        fmt::format("{}: these are not followed: {}", printable(path.string()),
                    fmt::join(names.begin(), names.begin() + std::min(most_named, std::ssize(names)), ", ")));
  return std::move(reader.instrument);
}

}  // namespace crosstown::instruments
