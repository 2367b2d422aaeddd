#include "instruments/sfz.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "core/limits.hpp"
#include "core/maths.hpp"
#include "instruments/sfz_opcodes.hpp"
#include "instruments/sfz_region.hpp"
#include "instruments/sfz_text.hpp"
#include "instruments/sfz_voice.hpp"

namespace crosstown::instruments {

namespace {

using sfz::Aspect;

/// What a header and those above it have said.
struct SfzHeader {
  /// A region has only its own.
  std::map<sfz::Term, double> terms;
  std::string sample;
  Place sample_place;
  std::string switch_label;
  /// The count of headers where a polyphony was last set.
  std::int64_t pool = 0;
  bool has_unknown_condition = false;
};

std::optional<PlainWave> waveform_named(std::string_view sample) {
  const auto index =
      find_name(sample, name_array("*silence", "*noise", "*sine", "*triangle", "*saw", "*square"));
  if (same_name(sample, "*tri")) return PlainWave::triangle;
  return index ? std::optional(static_cast<PlainWave>(*index)) : std::nullopt;
}

std::array<float, 128> curve_through(std::map<int, double> points) {
  points.insert({{0, 0}, {127, 1}});
  std::array<float, 128> curve{};
  for (int position = 0; position < 128; ++position) {
    const auto above = points.lower_bound(std::max(1, position));
    const auto below = std::prev(above);
    curve[position] = static_cast<float>(
        maths::blend(below->second, above->second, maths::progress(position, below->first, above->first)));
  }
  return curve;
}

class SfzReader {
 public:
  SfzReader(const Assets& assets, const std::filesystem::path& path, int program)
      : folder_(path.parent_path()), finder_(assets) {
    common_->program = program;
    for (Controller which = 0; which < controller::count; ++which) {
      const bool is_set =
          which == controller::volume || which == controller::pan || which == controller::expression;
      if (!is_set) playing_.controllers[which] = 0;
    }
    read_sfz_words(path, finder_, [this](const SfzWord& word) {
      instrument.fingerprint = Rng(instrument.fingerprint, word.name + word.value).next();
      if (word.name.starts_with('<')) begin_header(word.name);
      else at_place({word.place.before(word.name)}, [&] { take(word); });
    });
    begin_header("<end>");
    finish();
  }

  Instrument instrument{.is_library = true};
  std::set<std::string> ignored;

 private:
  static constexpr auto header_names = name_array("<control>", "<global>", "<master>", "<group>", "<region>");
  static constexpr std::size_t region_level = header_names.size() - 1;

  // Each header starts from the one above it, and ends all those below.
  void begin_header(const std::string& name) {
    if (level_ == region_level) add_region(headers_.back());
    if (curve_ && curve_index_) common_->curves[*curve_index_] = curve_through(*curve_);
    curve_.reset();
    curve_index_.reset();
    ++headers_seen_;
    level_ = find_name(name, header_names);
    if (name == "<curve>") curve_.emplace();
    else if (!level_ && name != "<end>") ignored.insert(name);
    if (!level_) return;
    if (level_ != region_level) inherited_.reset();
    for (std::size_t level = std::max<std::size_t>(1, *level_); level < region_level; ++level)
      headers_[level] = headers_[level - 1];
    const SfzHeader& group = headers_[region_level - 1];
    headers_.back() = {
        {}, group.sample, group.sample_place, group.switch_label, group.pool, group.has_unknown_condition};
  }

  void take(const SfzWord& word) {
    const std::string name = sfz::plain_name(word.name);
    if (curve_) return take_point(name, word.value);
    if (!level_ || take_setting(name, word.value)) return;
    const sfz::Terms terms = terms_of(name, word.value);
    const bool is_unknown = terms.empty() && name != "sample" && name != "swlabel";
    if (is_unknown) ignore(name, word);
    const std::string path = word.value.starts_with('*') ? word.value : default_path_ + word.value;
    for (std::size_t level = *level_; level <= std::max(*level_, region_level - 1); ++level) {
      SfzHeader& header = headers_[level];
      for (const auto& [term, value] : terms) header.terms[term] = value;
      if (name == "sample") {
        header.sample = path;
        header.sample_place = word.place;
      }
      if (name == "swlabel") header.switch_label = word.value;
      if (name == "polyphony") header.pool = headers_seen_;
      header.has_unknown_condition |= is_unknown && sfz::is_a_condition(name);
    }
  }

  sfz::Terms terms_of(const std::string& name, const std::string& value) {
    const int shift = shifts_["noteoffset"] + theory::octave * shifts_["octaveoffset"];
    const int switch_shift = shifts_["swnoteoffset"] + theory::octave * shifts_["swoctaveoffset"];
    sfz::Terms terms = sfz::terms_of(name, value, shift + (name.starts_with("sw") ? switch_shift : 0));
    for (const auto& [term, number] : terms) {
      const bool is_range = term.name == "when" || term.name == "on" || term.name == "ampvelcurve";
      if (term.source >= 0 && term.source < controller::count && !is_range) playing_.heeded.set(term.source);
      if (term.name == "swdefault" && number >= 0) playing_.usual_switch = static_cast<int>(number);
    }
    if (!terms.empty() && name.starts_with("lfo"))
      terms.push_back({{sfz::lfo_numbers, static_cast<int>(sfz::leading_number(name.substr(3)))}, 1});
    return terms;
  }

  // A filter of an unknown type becomes a flat one, since the usual low-pass would be wrong in its place.
  void ignore(const std::string& name, const SfzWord& word) {
    const bool is_choice = name.ends_with("type") || name.ends_with("mode");
    const std::string stem = word.name.substr(0, word.name.find_last_not_of("0123456789") + 1);
    if (is_choice) ignored.insert(word.name + "=" + word.value);
    else ignored.insert(stem.ends_with("cc") ? stem + "N" : word.name);
    if (name == "filtype" || name == "fil2type")
      take({name == "filtype" ? "fil_type" : "fil2_type", "peq", word.place});
  }

  void take_point(const std::string& name, const std::string& value) {
    const auto [stem, position] = sfz::split_number(name);
    if (name == "curveindex")
      curve_index_ = static_cast<int>(std::clamp(sfz::leading_number(value), 0.0, 255.0));
    if (stem == "v" && position && *position < 128)
      (*curve_)[*position] = std::clamp(sfz::leading_number(value), -1e3, 1e3);
  }

  /// For what holds from here on, whichever header it is under, and for what is not heard.
  bool take_setting(const std::string& name, const std::string& value) {
    const auto [stem, which] = sfz::split_number(name);
    if (name == "defaultpath") {
      default_path_ = value;
    } else if (name.ends_with("noteoffset") || name.ends_with("octaveoffset")) {
      shifts_[name] = static_cast<int>(std::clamp(sfz::leading_number(value), -127.0, 127.0));
    } else if (which && (stem == "setcc" || stem == "sethdcc" || stem == "setrealcc")) {
      const double position = sfz::leading_number(value) * (stem == "setcc" ? 1 : theory::fully_on);
      if (*which < 128)
        playing_.controllers[*which] = static_cast<float>(std::clamp(position, 0.0, theory::fully_on));
    } else {
      return (name.find("label") != std::string::npos && name != "swlabel") || name.starts_with("hint") ||
             find_name(name, name_array("image", "md5", "output", "samplequality", "loadmode"));
    }
    return true;
  }

  std::optional<SoundFile> file_of(const SfzHeader& header, bool needs_sample) {
    SoundFile file{.assets = finder_.assets, .normalise = false, .place = header.sample_place};
    if (header.sample.starts_with('*') || !needs_sample) {
      file.waveform = needs_sample ? waveform_named(header.sample) : PlainWave::silence;
      if (!file.waveform) ignored.insert("sample=" + header.sample);
      return file.waveform ? std::optional(file) : std::nullopt;
    }
    if (header.sample.empty()) return std::nullopt;
    const auto path = finder_.find(folder_, header.sample);
    if (!path) fail_at(header.sample_place, "the sample {} is missing", in_quotes(header.sample));
    finder_.assets.record(file.path = *path);
    return file;
  }

  void add_region(const SfzHeader& header) {
    if (header.has_unknown_condition) return;
    const auto& above = headers_[region_level - 1].terms;
    if (!inherited_) inherited_ = std::make_shared<const sfz::Terms>(above.begin(), above.end());
    const auto zone = std::make_shared<const sfz::Zone>(sfz::Zone{
        {header.terms.begin(), header.terms.end()}, inherited_, common_, std::ssize(instrument.regions)});
    const Keystroke any;
    const sfz::Values values(*zone, any);
    const bool has_keys = values.sum("hikey", 127) >= std::max(0.0, values.sum("lokey"));
    if (!has_keys && !values.has("on")) return;
    std::optional<SoundFile> file = file_of(header, values.written("end") != -1);
    if (!file) return;
    if (instrument.regions.size() == limits::sfz_regions)
      fail_at(header.sample_place, "past the limit of {} regions", limits::sfz_regions);
    instrument.regions.push_back(sfz::region_of(std::move(*file), zone, header.pool));
    if (!sfz::has_room_for_wobbles(values))
      ignored.insert(fmt::format("LFOs past {} in a region", Motion::most_wobbles));
    playing_.has_sends |= values.has("effect1");
    playing_.has_legato |= sfz::triggers[static_cast<std::size_t>(values.sum("trigger"))] == "legato";
    widest_bend_up_ = std::max(widest_bend_up_, std::abs(values.sum("bendup", theory::usual_bend_cents)));
    widest_bend_down_ =
        std::max(widest_bend_down_, std::abs(values.sum("benddown", theory::usual_bend_cents)));
    take_switches(values, header.switch_label);
  }

  void take_switches(const sfz::Values& values, const std::string& label) {
    std::vector<int> own;
    for (const sfz::Link& link : values.links("when")) {
      if (link.source != sfz::source::key_switch) continue;
      for (auto key = static_cast<int>(std::max(0.0, link.get(Aspect::low, 0)));
           key <= link.get(Aspect::high, 127); ++key)
        own.push_back(key);
      if (!first_switch_ && !own.empty()) first_switch_ = own.front();
    }
    const auto down = static_cast<int>(values.sum("swdown", -1));
    const auto up = static_cast<int>(values.sum("swup", -1));
    if (down >= 0) own.push_back(down);
    if (up >= 0) playing_.switch_keys.set(up);
    playing_.has_held_switches |= down >= 0 || up >= 0;
    for (const int key : own) playing_.switch_keys.set(key);
    if (own.size() == 1 && !label.empty() && labelled_.insert(own.front()).second)
      playing_.articulations.push_back({label, own.front()});
  }

  // With no default, a player is silent until a switch is pressed. Here the first is chosen.
  void finish() {
    if (!playing_.usual_switch) playing_.usual_switch = first_switch_;
    playing_.heeded.set(controller::bend);
    if (widest_bend_up_ >= 1)
      playing_.bend_up_cents = common_->bend_up_cents = std::min(widest_bend_up_, 9600.0);
    if (widest_bend_down_ >= 1)
      playing_.bend_down_cents = common_->bend_down_cents = std::min(widest_bend_down_, 9600.0);
  }

  Playing& playing_ = instrument.playing;
  std::filesystem::path folder_;
  FileFinder finder_;
  std::shared_ptr<sfz::Common> common_ = std::make_shared<sfz::Common>();
  std::array<SfzHeader, header_names.size()> headers_;
  /// Those of the group, which its regions share.
  std::shared_ptr<const sfz::Terms> inherited_;
  std::optional<std::size_t> level_;
  std::int64_t headers_seen_ = 0;
  std::string default_path_;
  std::map<std::string, int> shifts_;
  /// The points of the one that is being read.
  std::optional<std::map<int, double>> curve_;
  std::optional<int> curve_index_;
  std::optional<int> first_switch_;
  std::set<int> labelled_;
  double widest_bend_up_ = 0;
  double widest_bend_down_ = 0;
};

/// With the controllers where the file has them, or with all of them at some other position.
bool can_be_heard(const Region& region, const Instrument& instrument) {
  if (region.waveform == PlainWave::silence) return false;
  for (const float position : {-1.0F, 0.0F, 64.0F, 127.0F}) {
    Keystroke stroke{
        (region.keys.low + region.keys.high) / 2,
        static_cast<int>(std::clamp((region.velocities.low + region.velocities.high) / 2, 1.0, 127.0)),
        instrument.playing.controllers};
    if (position >= 0) std::fill_n(stroke.controllers.begin(), controller::bend, position);
    const Articulation shape = articulation_of(instrument, region, stroke);
    const Contour& contour = *shape.motion.loudness;
    if (shape.gain != 0 && shape.decibels > -90 &&
        contour.sustain + contour.attack + contour.hold + contour.decay > 0)
      return true;
  }
  return false;
}

}  // namespace

Instrument load_sfz(const Assets& assets, const std::filesystem::path& path, const Warn& warn, int program) {
  constexpr std::ptrdiff_t most_named = 60;
  SfzReader reader(assets, path, program);
  const Instrument& instrument = reader.instrument;
  const std::vector<std::string> names = mapped(reader.ignored, printable);
  const std::string skipped = fmt::format(
      "{}", fmt::join(names.begin(), names.begin() + std::min(most_named, std::ssize(names)), ", "));
  const auto is_heard = [&](const Region& region) { return can_be_heard(region, instrument); };
  if (!names.empty() && std::ranges::none_of(instrument.regions, is_heard))
    fail("{} would be silent, since these are not followed: {}", in_quotes(path.string()), skipped);
  if (instrument.regions.empty())
    fail("{} has no region with a sample that a note can play", in_quotes(path.string()));
  if (!names.empty()) warn(fmt::format("{}: these are not followed: {}", printable(path.string()), skipped));
  return std::move(reader.instrument);
}

}  // namespace crosstown::instruments
