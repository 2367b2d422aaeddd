// Puts each section in force, says what the next bar will bring, and decides which layers rest.
#pragma once

#include "composer/clock.hpp"
#include "composer/crossfades.hpp"
#include "composer/form_cursor.hpp"
#include "composer/long_form.hpp"
#include "composer/part.hpp"

namespace crosstown::composer {

class Performance;
struct Handover;

/// A bar, as its keys and its place in the form have it.
struct BarView {
  /// From 1.
  std::int64_t number;
  const FormPlace& form;
  const Settings& settings;
  const Stage& stage;
};

class Form final : public Part {
 public:
  /// After a handover that keeps the place, it goes on from there if it has the same section.
  Form(Performance& performance, const Handover* handover);

  const FormPlace& place() const { return cursor_.place(); }
  /// The keys that are in force.
  const Settings& settings() const { return settings_; }
  BarView this_bar() const;
  /// As things stand.
  BarView coming_bar() const;
  bool has_coming_bar() const { return !next_.is_end; }
  bool is_last_bar_of_section() const { return next_.section || next_.is_end; }
  /// How many bars into a lap of its progression this bar or the next lies. With no progression, it is 0.
  std::int64_t bar_in_lap(const BarView& bar) const;
  /// How far from their written key its progression and phrases lie. `home` is that key.
  theory::Fifths distance_in(const BarView& bar, theory::Key home) const;
  /// The layer that the long form has given the lead's phrases to, or null.
  const LayerSettings* deputy_in(const BarView& bar) const;
  /// The long form's factor on each velocity.
  double force() const { return 1 + (stage_.tension_in(place()) - usual_tension) / 4; }
  Share by_tension(Share density) const {
    return density + share((stage_.tension_in(place()) - usual_tension) / 2);
  }
  /// Whether a layer's `when`, `plays` or `chance`, or the long form, has it rest in the phrase that holds a
  /// bar.
  bool rests_in(const score::Layer& layer, const BarView& bar) const;
  /// The piece has ended, and no more than its cadence is to come.
  bool is_closing() const { return is_closing_; }

  /// Every section, with those first that the score itself may lead to from here.
  std::vector<std::size_t> likely_sections() const;
  FormCursor::Entry entry_to(std::size_t section) const { return cursor_.entry_to(section, circumstances()); }

  void on_event(const events::Event& event) override;
  void on_settings(score::MixMove move) override;
  void keep(State& state) override;
  void on_resume() override { crossfades_.resume(); }
  /// Asked once in every bar, it gives the bar of the progression that is playing.
  std::int64_t play_bar_of(const theory::Progression& progression) {
    return progression_.bar(place(), progression);
  }
  void close() { is_closing_ = true; }
  /// Goes to a section at the first boundary that it allows.
  void call(std::size_t section, score::SectionCause cause, FormReason reason);
  /// Says that another scenario takes over at the next bar line. Unless that keeps the place, nothing leads
  /// past it.
  void give_way(bool keeps_place);
  /// Whether a section has led to the end of the piece. The clock then stopped at that bar line.
  bool has_ended() const { return cursor_.has_ended(); }

 private:
  FormCursor::Circumstances circumstances() const;
  void begin_bar();
  void take_step();
  /// Gives the cursor a chance to move at this tick, once the present task is over.
  void cut_in_soon();
  void cut_in();
  void try_transition(const std::string& from, const std::string& to);
  void follow_cursor(std::optional<score::SectionCause> entry);
  void enter_section(score::SectionCause cause);
  void join_bar(const Meter& meter, BeatTicks place);
  void look_ahead(bool have_keys_changed = false);
  void follow_long_form();
  bool rests_by_keys(const LayerSettings& layer, const BarView& bar) const;
  /// Empty if it rests however high the tension is.
  std::optional<double> tension_needed(const LayerSettings& layer, const BarView& bar) const;

  Performance& performance_;
  const Settings& settings_;
  FormCursor cursor_;
  Crossfades crossfades_;
  Playhead<theory::Progression> progression_;
  Stage stage_;
  struct {
    FormPlace place;
    Stage stage;
    /// Of the section that begins there, if one does.
    std::optional<Arrangement> section;
    /// Those that its keys were read with.
    std::optional<ParameterValues> parameters;
    bool is_end = false;
  } next_;
  bool is_closing_ = false;
  bool is_handing_over_ = false;
  bool gives_way_ = false;
  /// Whether a section may begin between two bar lines.
  bool may_cut_;
  /// The bar was joined part of the way through, so the log must say where the next one begins.
  bool is_bar_partial_ = false;
  Action<> cut_in_;
  Action<std::string, std::string> try_transition_;
  Action<std::string> call_;
};

}  // namespace crosstown::composer
