#include "instruments/sfz_opcodes.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "theory/key.hpp"

namespace crosstown::instruments::sfz {

namespace {

using NameSet = std::set<std::string, std::less<>>;
using Text = std::string_view;

constexpr Text figures = "0123456789";

/// Adds each of the stems with each of the endings.
void add_names(NameSet& names, Text stems, Text endings = {}) {
  for (const Text stem : words_of(stems)) {
    if (endings.empty()) names.emplace(stem);
    for (const Text ending : words_of(endings)) names.insert(fmt::format("{}{}", stem, ending));
  }
}

/// Those to which a source may add. A # stands for the number of an LFO or a variable.
NameSet gather_moving_names() {
  NameSet names;
  add_names(names, "volume amplitude tune transpose pan position width delay offset effect1 rtdecay var#");
  add_names(names, "cutoff cutoff2 resonance resonance2 bendup benddown bendstep bendstepup bendstepdown");
  add_names(names, "group master global", "volume amplitude tune");
  add_names(names, "amp pitch pan fil fil2", "veltrack keytrack");
  add_names(names, "fil fil2", "gain");
  add_names(names, "eq1 eq2 eq3", "freq bw gain");
  add_names(names, "ampeg pitcheg fileg", "delay start attack hold decay sustain release");
  add_names(names, "pitcheg fileg", "depth");
  add_names(names, "amplfo pitchlfo fillfo", "delay fade freq depth");
  add_names(names, "lfo#", "delay fade freq phase pitch volume amplitude pan freqlfo#");
  add_names(names, "lfo#", "cutoff cutoff2 resonance resonance2");
  add_names(names, "lfo#eq1 lfo#eq2 lfo#eq3", "freq gain");
  return names;
}

NameSet gather_fixed_names() {
  NameSet names;
  add_names(names, "lovel hivel lorand hirand end count loopstart loopend seqlength seqposition bendsmooth");
  add_names(names, "group offby offtime polyphony notepolyphony sustaincc sustainlo ampegdynamic lfo#wave");
  add_names(names, "ampeg pitcheg fileg", "attackshape decayshape releaseshape");
  return names;
}

std::string pattern_of(Text name) {
  std::string pattern(name);
  for (std::size_t at = pattern.find_first_of(figures); at != Text::npos;
       at = pattern.find_first_of(figures, at + 1)) {
    const Text before = Text(pattern).substr(0, at);
    const std::size_t length = std::min(pattern.find_first_not_of(figures, at), pattern.size()) - at;
    if (length <= 2 && (before == "lfo" || before == "var" || before == "lfo#freqlfo"))
      pattern.replace(at, length, "#");
  }
  return pattern;
}

/// Empty unless a source may add to it.
std::optional<Name> moving_name(Text name) {
  static const NameSet names = gather_moving_names();
  static const std::map<Text, Text> other_names{{"gain", "volume"},
                                                {"pitch", "tune"},
                                                {"tunekeytrack", "pitchkeytrack"},
                                                {"tuneveltrack", "pitchveltrack"}};
  if (const auto other = other_names.find(name); other != other_names.end()) name = other->second;
  return names.contains(pattern_of(name)) ? std::optional(Name() + name) : std::nullopt;
}

std::optional<Text> without_end(Text name, Text end) {
  return name.ends_with(end) ? std::optional(name.substr(0, name.size() - end.size())) : std::nullopt;
}

double note_number(Text text) {
  const std::optional<theory::NoteName> name = theory::take_note_name(text);
  if (!name) return leading_number(text);
  return (*name + -7 * name->sharps()).pitch_class().number() + name->sharps() +
         theory::octave * (leading_number(text) + 1);
}

class OpcodeReader {
 public:
  OpcodeReader(const std::string& name, Text value, int key_shift)
      : name_(name), value_(value), key_shift_(key_shift) {}

  Terms read() const {
    for (const auto attempt : {&OpcodeReader::as_key, &OpcodeReader::as_word, &OpcodeReader::as_number,
                               &OpcodeReader::as_range, &OpcodeReader::as_link}) {
      if (Terms terms = (this->*attempt)(); !terms.empty()) return terms;
    }
    return {};
  }

 private:
  double number() const { return leading_number(value_); }
  double key() const { return std::clamp(note_number(value_) + key_shift_, -127.0, 127.0); }
  Name name() const { return Name() + name_; }

  static Terms exactly(Source which, double value) {
    return {{{"when", which, Aspect::low}, value}, {{"when", which, Aspect::high}, value}};
  }

  Terms as_key() const {
    if (name_ == "key")
      return {{{"lokey"}, key()}, {{"hikey"}, key()}, {{"pitchkeycenter"}, key()}, {{"ownroot"}, 0}};
    if (name_ == "pitchkeycenter" && value_ == "sample") return {{{"ownroot"}, 1}};
    if (name_ == "pitchkeycenter") return {{{name()}, key()}, {{"ownroot"}, 0}};
    if (name_ == "swlast") return exactly(source::key_switch, key());
    if (name_ == "swprevious") return exactly(source::previous_key, key());
    if (name_ == "swlolast" || name_ == "swhilast")
      return {exactly(source::key_switch, key())[name_ == "swhilast" ? 1 : 0]};
    constexpr auto keys = name_array("lokey", "hikey", "ampkeycenter", "pankeycenter", "filkeycenter",
                                     "fil2keycenter", "swdefault", "swdown", "swup", "swlokey", "swhikey");
    return std::ranges::count(keys, name_) > 0 ? Terms{{{name()}, key()}} : Terms{};
  }

  Terms as_word() const {
    static const std::map<Text, std::vector<Text>> choices{
        {"filtype", {filter_types.begin(), filter_types.end()}},
        {"fil2type", {filter_types.begin(), filter_types.end()}},
        {"offmode", {off_modes.begin(), off_modes.end()}},
        {"eq1type", {"peak", "lshelf", "hshelf"}},
        {"eq2type", {"peak", "lshelf", "hshelf"}},
        {"eq3type", {"peak", "lshelf", "hshelf"}},
        {"looptype", {"forward", "alternate", "backward"}},
        {"direction", {"forward", "reverse"}},
        {"phase", {"normal", "invert"}},
        {"swvel", {"current", "previous"}},
        {"xfcccurve", {"power", "gain"}},
        {"xfkeycurve", {"power", "gain"}},
        {"xfvelcurve", {"power", "gain"}},
        {"rtdead", {"off", "on"}},
        {"noteselfmask", {"off", "on"}},
        {"sustainsw", {"off", "on"}},
        {"var#mod", {"add", "mult"}}};
    const auto chosen = [&](std::size_t index) { return Terms{{{name()}, static_cast<double>(index)}}; };
    if (name_ == "loopmode") return chosen(require_name("loop mode", value_, loop_modes));
    if (name_ == "trigger") return chosen(require_name("trigger", value_, triggers));
    if (name_ == "polyphony" && value_.starts_with("legato")) return chosen(1);
    const auto words = choices.find(pattern_of(name_));
    const auto index = words != choices.end() ? find_name(value_, words->second) : std::nullopt;
    return index ? chosen(*index) : Terms{};
  }

  Terms as_number() const {
    static const NameSet fixed_names = gather_fixed_names();
    const auto [stem, index] = split_number(name_);
    if (stem == "ampvelcurve" && index <= 127 && index) return {{{"ampvelcurve", *index}, number()}};
    if (name_ == "polyphonygroup") return {{{"group"}, number()}};
    if (fixed_names.contains(pattern_of(name_))) return {{{name()}, number()}};
    const std::optional<Name> moving = moving_name(name_);
    return moving ? Terms{{{*moving}, number()}} : Terms{};
  }

  // Conditions, triggers and crossfades, which each have a low end and a high one.
  Terms as_range() const {
    static const std::map<Text, Name> starts{
        {"", "when"}, {"on", "on"}, {"start", "on"}, {"xfin", "xfin"}, {"xfout", "xfout"}};
    for (const auto& [start, kind] : starts) {
      const Text side = Text(name_).substr(std::min(start.size(), name_.size()), 2);
      if (name_.starts_with(start) && (side == "lo" || side == "hi"))
        return as_end_of_range(kind, side == "lo" ? Aspect::low : Aspect::high,
                               Text(name_).substr(start.size() + 2));
    }
    return {};
  }

  // A controller that lies between two whole numbers counts as the nearer, so that no value falls between
  // two regions.
  Terms as_end_of_range(Name kind, Aspect end, Text what) const {
    static const std::map<Text, Source> in_own_units{{"chan", source::channel},
                                                     {"prog", source::program},
                                                     {"bpm", source::tempo},
                                                     {"timer", source::timer}};
    static const std::map<Text, Source> from_0_to_127{
        {"chanaft", controller::pressure}, {"polyaft", source::key_pressure}, {"vel", source::own_velocity}};
    const bool is_fade = kind == "xfin" || kind == "xfout";
    const double leeway = is_fade ? 0 : (end == Aspect::low ? -0.5 : 0.499);
    const auto term = [&](Source which, double value) { return Terms{{{kind, which, end}, value}}; };
    const auto [stem, index] = split_number(what);
    if (index && is_known(*index) && (stem == "cc" || stem == "hdcc"))
      return term(*index, stem == "hdcc" || *index > source::last_from_0_to_127 ? number()
                                                                                : (number() + leeway) / 127);
    if (what == "key" && is_fade) return term(source::key, key() / 127);
    if (what == "bend") return term(controller::bend, (number() + leeway) / 8192);
    if (from_0_to_127.contains(what)) return term(from_0_to_127.at(what), (number() + leeway) / 127);
    return in_own_units.contains(what) ? term(in_own_units.at(what), number()) : Terms{};
  }

  Terms linked(std::optional<Text> target, Source which, Aspect aspect = Aspect::depth) const {
    const std::optional<Name> moving = target ? moving_name(*target) : std::nullopt;
    if (!moving || (target->starts_with("var") && which >= source::variables)) return {};
    return {{{*moving, which, aspect}, number()}};
  }

  Terms as_link() const {
    static const std::map<Text, Text> chances{{"amp", "volume"}, {"fil", "cutoff"}, {"fil2", "cutoff2"}};
    const auto [stem, index] = split_number(name_);
    if (index && stem.ends_with("cc")) return is_known(*index) ? as_controller_link(stem, *index) : Terms{};
    if (const auto target = without_end(name_, "chanaft")) return linked(target, controller::pressure);
    if (const auto target = without_end(name_, "polyaft")) return linked(target, source::key_pressure);
    if (const auto target = without_end(name_, "random"))
      return linked(chances.contains(*target) ? chances.at(*target) : *target, source::own_chance);
    if (const std::size_t at = name_.find("vel2"); at != Text::npos)
      return linked(std::string(name_).erase(at, 4), source::own_velocity);
    if (!pattern_of(name_).starts_with("var#")) return {};
    const std::size_t end = std::min(name_.find_first_not_of(figures, 3), name_.size());
    return linked(Text(name_).substr(end), source::variables + parse_whole(name_.substr(3, end - 3), 0, 99));
  }

  Terms as_controller_link(Text stem, Source which) const {
    constexpr std::array<std::pair<Text, Aspect>, 5> endings{{{"cc", Aspect::depth},
                                                              {"oncc", Aspect::depth},
                                                              {"curvecc", Aspect::curve},
                                                              {"stepcc", Aspect::step},
                                                              {"smoothcc", Aspect::lag}}};
    for (const auto& [ending, aspect] : endings) {
      if (Terms terms = linked(without_end(stem, ending), which, aspect); !terms.empty()) return terms;
    }
    return {};
  }

  const std::string& name_;
  Text value_;
  int key_shift_;
};

}  // namespace

std::string plain_name(std::string_view opcode) {
  std::string name;
  for (const char letter : opcode) {
    const bool follows_lone_zero =
        name.size() > 1 && name.back() == '0' && figures.find(name.end()[-2]) == Text::npos;
    if (follows_lone_zero && figures.find(letter) != Text::npos) name.pop_back();
    if (letter != '_') name += letter;
  }
  return name;
}

std::pair<std::string_view, std::optional<int>> split_number(std::string_view name) {
  const std::size_t start = name.find_last_not_of(figures) + 1;
  if (start == name.size() || name.size() - start > 3) return {name, std::nullopt};
  return {name.substr(0, start), parse_whole(name.substr(start), 0, 999)};
}

double leading_number(std::string_view text) {
  constexpr double largest = 1e10;
  const std::string_view digits = text.substr(0, text.find_first_not_of("+-.0123456789"));
  return std::clamp(parse_number(digits.empty() ? text : digits, -1e18, 1e18), -largest, largest);
}

Terms terms_of(const std::string& name, std::string_view value, int key_shift) {
  return OpcodeReader(name, value, key_shift).read();
}

bool is_a_condition(std::string_view name) {
  const auto begins = [&](Text start) { return name.starts_with(start); };
  return std::ranges::any_of(name_array("lo", "hi", "sw", "onlo", "onhi", "startlo", "starthi"), begins) &&
         std::ranges::none_of(name_array("loop", "load"), begins);
}

}  // namespace crosstown::instruments::sfz
