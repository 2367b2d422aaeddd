#include "batch/sweep.hpp"

#include <fmt/format.h>

#include "batch/tables.hpp"
#include "pipeline/output_names.hpp"
#include "pipeline/render.hpp"

namespace crosstown::batch {

Sweep::Sweep(BatchRequest request, SweepObserver observer)
    : request_(std::move(request)), observer_(std::move(observer)) {
  if (request_.scenarios.size() > limits::batch_scenarios)
    fail("past the limit of {} scenarios", limits::batch_scenarios);
  if (request_.scenarios.size() * request_.seeds.size() > limits::batch_runs)
    fail("past the limit of {} runs", limits::batch_runs);
  entrants_ = entrants_of(request_, [&](const std::string& message) {
    if (warnings_.insert(message).second) observer_.warn(message);
  });
  std::error_code fault;
  std::filesystem::create_directories(request_.folder, fault);
  if (fault) fail("cannot make the folder {}: {}", in_quotes(request_.folder.string()), fault.message());
  const pipeline::OutputFile proof_of_access(request_.folder / "summary.csv");
}

Record Sweep::blank_record(std::size_t run) const {
  const Entrant& entrant = entrants_[run / request_.seeds.size()];
  return {.entrant = &entrant, .seed = request_.seeds[run % request_.seeds.size()], .error = entrant.error};
}

std::filesystem::path Sweep::audio_path(const Record& record) const {
  const pipeline::Container container = request_.audio.value_or(pipeline::Container::wav);
  return request_.folder / fmt::format("{}{}", record.entrant->run_name(record.seed), name_of(container));
}

bool Sweep::is_done(const Record& record) const {
  const std::optional<Record> earlier = read_record(request_.folder, *record.entrant, record.seed);
  if (!earlier || !earlier->error.empty()) return false;
  const pipeline::OutputNames names = pipeline::output_names(audio_path(record), {});
  const auto exists = [](const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
  };
  return exists(names.midi) && exists(names.timing) && (!request_.audio || exists(names.audio));
}

Counts Sweep::run() {
  for (const Entrant& entrant : entrants_) {
    if (!entrant.error.empty()) observer_.error(entrant.error);
  }
  for (std::size_t run = 0; run < runs(); ++run) {
    if (!request_.shard.takes(run)) continue;
    const Record record = blank_record(run);
    if (!record.error.empty()) {
      ++counts_.failed;
    } else if (is_done(record)) {
      ++counts_.kept;
    } else {
      pending_.push_back(run);
    }
  }
  const auto count = static_cast<int>(pending_.size());
  pipeline::ThreadCrew(std::clamp(count, 1, request_.jobs)).run(*this, count);
  return counts_;
}

Record Sweep::measure(Record record) {
  analysis::Measurer measurer;
  pipeline::RenderRequest render{
      .play = {record.entrant->source, request_.assignments, record.seed, request_.duration},
      .output = audio_path(record),
      .is_metered = true,
      .listeners = {&measurer}};
  if (!request_.audio) render.audio.reset();
  const auto warn_once = [&](const std::string& message) {
    const std::scoped_lock lock(mutex_);
    if (warnings_.insert(message).second)
      observer_.warn(fmt::format("{}: {}", printable(record.entrant->run_name(record.seed)), message));
  };
  try {
    const pipeline::RenderResult result = pipeline::render(render, {warn_once});
    record.measures = measurer.measures(*result.summary, render.rate, result.lufs);
    record.game_over = result.summary->game_over;
  } catch (const std::exception& fault) {
    record.error = fault.what();
  }
  return record;
}

void Sweep::run_job(int index) {
  Record record = blank_record(pending_[index]);
  try {
    // An older record must not vouch for newer files, if the sweep is stopped between the two.
    erase_record(request_.folder, record);
    record = measure(record);
    write_record(request_.folder, record);
  } catch (const std::exception& fault) {
    if (record.error.empty()) record.error = fault.what();
  }
  const std::scoped_lock lock(mutex_);
  ++(record.error.empty() ? counts_.made : counts_.failed);
  if (!record.error.empty())
    observer_.error(fmt::format("{}: {}", printable(record.entrant->run_name(record.seed)), record.error));
  observer_.progress(++finished_, pending_.size());
}

std::vector<Record> Sweep::read_records() const {
  std::vector<Record> records;
  for (std::size_t run = 0; run < runs(); ++run) {
    const Record blank = blank_record(run);
    const auto record =
        blank.error.empty() ? read_record(request_.folder, *blank.entrant, blank.seed) : blank;
    if (record) records.push_back(*record);
  }
  return records;
}

// Another shard may finish meanwhile, and have its fuller table replaced by this one. Looking again after
// writing mends that with no lock, which a cluster's file system may not have.
std::vector<std::filesystem::path> Sweep::sum_up() {
  for (records_ = read_records();;) {
    std::vector<std::filesystem::path> files = write_tables();
    if (request_.shard.count == 1) return files;
    const std::vector<Record> written = std::exchange(records_, read_records());
    const auto is_same = [](const Record& a, const Record& b) {
      return a.seed == b.seed && a.error == b.error;
    };
    if (std::ranges::equal(written, records_, is_same)) return files;
  }
}

std::vector<std::filesystem::path> Sweep::write_tables() const {
  pipeline::OutputFile summary(request_.folder / "summary.csv");
  write_summary(records_, summary);
  if (entrants_.size() == 1) {
    pipeline::OutputFile::commit(std::array{&summary});
    return {summary.name()};
  }
  pipeline::OutputFile page(request_.folder / "compare.html");
  write_comparison(profiles_of(records_), request_.audio, page);
  pipeline::OutputFile::commit(std::array{&summary, &page});
  return {summary.name(), page.name()};
}

}  // namespace crosstown::batch
