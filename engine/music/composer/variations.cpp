#include "composer/variations.hpp"

#include <array>

namespace crosstown::composer {

namespace {

using theory::Treatment;

struct Chance {
  Treatment treatment;
  /// The least freedom that allows it.
  Share from;
  int weight;
  /// The episode of a long form in which it is three times as likely.
  Episode suits;
};

constexpr std::array treatment_chances{Chance{Treatment::ornament, {}, 1, Episode::solo},
                                       Chance{Treatment::rhythm, percent(10), 3, Episode::departure},
                                       Chance{Treatment::answer, percent(20), 2, Episode::departure},
                                       Chance{Treatment::sequence, percent(30), 3, Episode::rise},
                                       Chance{Treatment::motif, percent(35), 7, Episode::climax},
                                       Chance{Treatment::fragment, percent(40), 2, Episode::ebb},
                                       Chance{Treatment::inversion, percent(50), 2, Episode::rise}};

}  // namespace

// The one that came last is less likely to come again.
Treatment Variations::choose(const Request& request, Rng& rng) {
  if (request.development == Development::gradual) return Treatment::gradual;
  std::vector<Treatment> lots;
  for (const Chance& chance : treatment_chances) {
    const int weight = chance.weight * (request.stage.is(chance.suits) ? 3 : 1);
    if (request.freedom >= chance.from)
      lots.insert(lots.end(), static_cast<int>(chance.treatment) == last_choice_ ? 1 : weight,
                  chance.treatment);
  }
  const Treatment treatment = rng.pick(lots);
  last_choice_ = static_cast<int>(treatment);
  return treatment;
}

// The theme comes back as it was written, so that it is never forgotten. A long form brings it back itself,
// and has its own rests. Each statement has its own stream, so that an edit to one phrase leaves the others
// alone.
Statement Variations::next(Statement plain, const Request& request) {
  const bool has_long_form = request.stage.steps > 0;
  const int time = times_[plain.name]++;
  const bool has_rested = std::exchange(has_rested_, false);
  Rng rng(seed_, "variations of " + plain.name, time);
  const bool is_due = time % (has_long_form ? 12 : 4) == 0 && !request.is_deputy;
  if (is_due || request.stage.is(Episode::theme) || !rng.chance(request.freedom * 2)) return plain;
  if (!has_long_form && !has_rested && request.freedom >= percent(30) && rng.chance(request.freedom / 5)) {
    has_rested_ = true;
    plain.phrase.notes.clear();
    plain.phrase.controls.clear();
    return plain;
  }
  const double mood = rng.uniform(0.3, 0.8);
  const theory::Brief brief{request.backing(), request.range, has_long_form ? request.stage.tension : mood,
                            Rng(families_, "family of " + plain.name).next(), time};
  plain.treatment = choose(request, rng);
  plain.phrase = developed(plain.phrase, *plain.treatment, brief, rng);
  plain.fit = plain.fit == Fit::root && plain.treatment == Treatment::ornament ? Fit::root : Fit::chord;
  return plain;
}

}  // namespace crosstown::composer
