#include "explore/explore.hpp"

#include <fmt/format.h>

#include <mutex>

#include "core/release.hpp"
#include "explore/case_writer.hpp"
#include "explore/cover.hpp"
#include "explore/shrink.hpp"
#include "render/thread_pool.hpp"

namespace crosstown::explore {

namespace {

/// Works on several threads, and throws the fault of the first index that failed.
void for_each_index(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  struct Each final : Jobs {
    void run_job(int index) override { tasks[index](); }
    std::vector<std::packaged_task<void()>> tasks;
  } each;
  for (std::size_t index = 0; index < count; ++index)
    each.tasks.emplace_back([&work, index] { work(index); });
  if (count > 0)
    tools::ThreadPool(std::min(threads, static_cast<int>(count))).run(each, static_cast<int>(count));
  for (std::packaged_task<void()>& task : each.tasks) task.get_future().get();
}

/// A name that is misspelt would never match, and the finding would seem to be another.
void check_intended(const scenario::Scenario& scenario) {
  std::vector<std::string_view> known = names_in(scenario.sections);
  for (const std::string_view name : scenario.mix.names()) known.push_back(name);
  known.emplace_back("effects");
  for (const FaultName& name : scenario.explore.intended) {
    for (const std::string& subject : name.subjects) {
      if (name.kind != playtest::Fault::failure && !find_name(subject, known))
        fail("explore.intended: {}", unknown_name("section or layer", subject, known));
    }
  }
}

class Explorer {
 public:
  Explorer(const ExploreRequest& request, const Warn& warn)
      : request_(request),
        session_{.scenario = request.scenario, .assignments = request.assignments, .gives_hints = false},
        subject_(session_, {}, warn),
        plan_(plan()),
        folder_(request.output.value_or(subject_.scenario.file_stem + "-findings")) {
    check_intended(subject_.scenario);
    if (request.shard || std::filesystem::exists(folder_ / records)) fingerprint_ = fingerprint();
  }

  Exploration run(const std::function<void(std::size_t, std::size_t)>& progress) {
    const SearchResult found = search_all(progress);
    Exploration result{subject_.scenario.file_stem, found.plays, found.played, found.played_with_audio};
    result.coverage = playtest::Coverage(subject_.scenario);
    for (const Sample& sample : found.samples)
      result.coverage.heard.insert(sample.heard.begin(), sample.heard.end());
    const std::vector<std::pair<FaultName, Sighting>> sightings(found.sightings.begin(),
                                                                found.sightings.end());
    result.findings.resize(sightings.size());
    for_each_index(sightings.size(), request_.jobs, [&](std::size_t index) {
      result.findings[index] = shrunk(sightings[index].first, sightings[index].second);
    });
    if (request_.goldens) result.cases = cover_the_rest(*request_.goldens, found.samples, session_, subject_);
    return result;
  }

 private:
  static constexpr const char* records = "searches";
  static constexpr std::size_t most_record_bytes = 1 << 30;

  // A city's music takes many minutes to unfold, and its last section may wait for a late game.
  SearchPlan plan() const {
    const scenario::Scenario& scenario = subject_.scenario;
    const bool has_own_length = scenario.duration && !scenario.duration->weeks && !scenario.duration->bars;
    const Micros city_length =
        has_own_length ? scenario.duration->time : one_minute * (scenario.sections.empty() ? 10 : 40);
    const Micros usual_length = scenario.has_city ? city_length : seconds(90);
    SearchPlan plan{request_.seed, {}, request_.length.value_or(usual_length)};
    plan.budget = request_.budget.value_or(plan.length * (scenario.has_city ? 3 : 80));
    const auto add_log = [&](std::optional<std::string> path) {
      tools::SessionRequest log = session_;
      log.event_log = std::move(path);
      tools::Session session(log, ignore_warning);
      plan.logs.push_back(playtest::recording_of(session));
    };
    if (scenario.events) add_log(std::nullopt);
    std::ranges::for_each(request_.logs, add_log);
    return plan;
  }

  /// Of all that decides a search but its number.
  std::string fingerprint() const {
    const batch::Entrant entrant =
        batch::entrants_of({.scenarios = {request_.scenario}, .assignments = request_.assignments},
                           ignore_warning)
            .front();
    std::uint64_t logs = 0;
    for (const PlayThrough& log : plan_.logs) logs = checksum(log.text(), logs);
    return fmt::format("{} {} {} {} {} {} {}", this_release(), entrant.fingerprint, subject_.own_seed,
                       plan_.seed, plan_.budget.count, plan_.length.count, logs);
  }

  SearchResult search_or_recall(std::size_t number) const {
    const std::filesystem::path path = folder_ / records / fmt::format("{}.json", number + 1);
    if (std::filesystem::exists(path)) {
      if (auto recalled = read_record(Assets().read_start(path, most_record_bytes), fingerprint_))
        return *recalled;
    }
    playtest::Subject subject(session_, plan_.logs);
    SearchResult result = search(subject, plan_, static_cast<int>(number));
    if (!request_.shard) return result;
    tools::make_folder(path.parent_path());
    tools::OutputFile record(path);
    record.write(record_of(result, fingerprint_));
    record.commit();
    return result;
  }

  SearchResult search_all(const std::function<void(std::size_t, std::size_t)>& progress) const {
    const std::vector<std::size_t> numbers =
        request_.shard.value_or(batch::Shard{}).share_of(request_.searches);
    std::vector<SearchResult> results(numbers.size());
    std::mutex telling;
    std::size_t done = 0;
    for_each_index(numbers.size(), request_.jobs, [&](std::size_t index) {
      results[index] = search_or_recall(numbers[index]);
      const std::scoped_lock lock(telling);
      progress(++done, numbers.size());
    });
    SearchResult all;
    for (const SearchResult& result : results) all.add(result);
    return all;
  }

  std::filesystem::path folder_of(const FaultName& name) const {
    std::string own = name.text();
    std::ranges::replace(own, ' ', '-');
    return (request_.shard ? folder_ / fmt::format("shard-{}", request_.shard->number) : folder_) / own;
  }

  ShrunkFinding shrunk(const FaultName& name, const Sighting& sighting) const {
    playtest::Subject subject(session_, plan_.logs);
    const auto find_in = [&](const PlayThrough& game) {
      playtest::Trial trial(subject, game,
                            sighting.needs_audio ? playtest::Listening::audio : playtest::Listening::cues);
      const playtest::Finding* const finding = trial.look_for(name);
      return finding != nullptr ? std::optional(*finding) : std::nullopt;
    };
    const PlayThrough game = shrink(sighting.game, subject.own_seed, [&](const PlayThrough& smaller) {
      const auto finding = find_in(smaller);
      return finding ? std::optional(finding->seen) : std::nullopt;
    });
    const std::optional<playtest::Finding> finding = find_in(game);
    if (!finding)
      fail("{} was found, but did not show again; has one of the scenario's files changed?",
           in_quotes(name.text()));
    write_case({folder_of(name), game, fmt::format("In bar {}, {}.", finding->bar, finding->cause), finding},
               session_, subject);
    return {*finding, game, folder_of(name)};
  }

  const ExploreRequest& request_;
  tools::SessionRequest session_;
  playtest::Subject subject_;
  SearchPlan plan_;
  std::filesystem::path folder_;
  std::string fingerprint_;
};

}  // namespace

Exploration explore(const ExploreRequest& request, const Warn& warn,
                    const std::function<void(std::size_t, std::size_t)>& progress) {
  return Explorer(request, warn).run(progress);
}

}  // namespace crosstown::explore
