#include "batch/sweep.hpp"

#include <fmt/format.h>

#include "batch/measurer.hpp"
#include "batch/tables.hpp"
#include "files/output_names.hpp"
#include "render/render.hpp"

namespace crosstown::batch {

Sweep::Sweep(BatchRequest request, SweepObserver observer)
    : request_(std::move(request)), observer_(std::move(observer)) {
  if (request_.scenarios.size() > limits::batch_scenarios)
    fail("past the limit of {} scenarios", limits::batch_scenarios);
  if (request_.scenarios.size() * request_.seeds.size() > limits::batch_runs)
    fail("past the limit of {} runs", limits::batch_runs);
  entrants_ = entrants_of(request_, [&](const std::string& message) {
    if (told_.insert(message).second) observer_.warn(message);
  });
  marks_.emplace(request_, entrants_);
  tools::make_folder(request_.folder);
  const tools::OutputFile proof_of_access(request_.folder / "summary.csv");
}

Record Sweep::blank_record(std::size_t run) const {
  const Entrant& entrant = entrants_[run / request_.seeds.size()];
  return {.entrant = &entrant, .seed = request_.seeds[run % request_.seeds.size()], .error = entrant.error};
}

std::filesystem::path Sweep::audio_path(const Record& record) const {
  const tools::Container container = request_.audio.value_or(tools::Container::wav);
  return request_.folder / fmt::format("{}{}", record.entrant->run_name(record.seed), name_of(container));
}

std::optional<Record> Sweep::finished_record(const Record& record) const {
  const std::optional<Record> earlier = read_record(request_.folder, *record.entrant, record.seed);
  const bool is_whole = earlier && earlier->error.empty() &&
                        is_whole_run(tools::output_names(audio_path(record), {}), request_.audio.has_value());
  return is_whole ? earlier : std::nullopt;
}

Counts Sweep::run() {
  for (const Entrant& entrant : entrants_) {
    if (!entrant.error.empty()) observer_.error(entrant.error);
  }
  int of_other_releases = 0;
  for (const std::size_t run : request_.shard.share_of(runs())) {
    const Record record = blank_record(run);
    if (!record.error.empty()) {
      ++counts_.failed;
    } else if (const auto earlier = finished_record(record)) {
      ++counts_.kept;
      of_other_releases += earlier->release == this_release() ? 0 : 1;
    } else {
      pending_.push_back(run);
    }
  }
  if (of_other_releases > 0)
    observer_.warn(
        fmt::format("another release made {} of the runs that are kept; give a new folder to make them again",
                    of_other_releases));
  if (!pending_.empty()) marks_->mark_busy();
  const auto count = static_cast<int>(pending_.size());
  tools::ThreadPool(std::clamp(count, 1, request_.jobs)).run(*this, count);
  if (no_room_) fail("{}; the batch stopped there, and left its tables as they were", *no_room_);
  return counts_;
}

Messages Sweep::messages_for(const Record& record) {
  const auto once = [this, name = printable(record.entrant->run_name(record.seed))](const Warn& tell) {
    return [this, name, &tell](const std::string& message) {
      const std::scoped_lock lock(mutex_);
      if (told_.insert(message).second) tell(fmt::format("{}: {}", name, message));
    };
  };
  return {once(observer_.warn), once(observer_.print)};
}

// The record appears together with the run's files, so it never vouches for those of another.
void Sweep::make(Record& record) {
  tools::OutputFile file(record_path(request_.folder, *record.entrant, record.seed));
  Measurer measurer;
  tools::RenderRequest render{
      .session = {record.entrant->source, request_.assignments, record.seed, request_.duration},
      .output = audio_path(record),
      .is_metered = true,
      .listeners = {&measurer},
      .hear = [&](std::span<const float> mix) { measurer.hear(mix); }};
  if (!request_.audio) render.audio.reset();
  render.write_record = [&](const tools::RenderResult& result) {
    record.measures = measurer.measures(*result.summary, render.rate, result.lufs);
    record.game_over = result.summary->game_over;
    write_record(record, file);
    return &file;
  };
  tools::render(render, {messages_for(record)});
}

void Sweep::make_or_record_failure(Record& record) {
  try {
    make(record);
  } catch (const NoRoom&) {
    throw;
  } catch (const std::exception& fault) {
    record = {.entrant = record.entrant, .seed = record.seed, .error = fault.what()};
    tools::OutputFile file(record_path(request_.folder, *record.entrant, record.seed));
    write_record(record, file);
    file.commit();
  }
}

// A full disk says nothing of the music, so it is no result.
void Sweep::run_job(int index) {
  if (const std::scoped_lock lock(mutex_); no_room_) return;
  Record record = blank_record(pending_[index]);
  try {
    make_or_record_failure(record);
  } catch (const NoRoom& fault) {
    const std::scoped_lock lock(mutex_);
    no_room_ = fault.what();
    return;
  } catch (const std::exception& fault) {
    if (record.error.empty()) record.error = fault.what();
  }
  const std::scoped_lock lock(mutex_);
  ++(record.error.empty() ? counts_.made : counts_.failed);
  if (!record.error.empty())
    observer_.error(fmt::format("{}: {}", printable(record.entrant->run_name(record.seed)), record.error));
  observer_.progress(++finished_, pending_.size());
}

std::vector<Record> Sweep::read_records(Shard shard) const {
  std::vector<Record> records;
  for (const std::size_t run : shard.share_of(runs())) {
    const Record blank = blank_record(run);
    const auto record =
        blank.error.empty() ? read_record(request_.folder, *blank.entrant, blank.seed) : blank;
    if (record) records.push_back(*record);
  }
  return records;
}

// A table of part of the sweep is written before its shard's mark, so it cannot replace the whole one.
std::vector<std::filesystem::path> Sweep::sum_up(bool wants_every_record) {
  if (request_.shard.count == 1) return tabulate_every_record();
  const bool had_tables = std::filesystem::exists(request_.folder / "summary.csv");
  const bool had_ended = marks_->has_ended();
  const bool is_first = marks_->claim_first();
  std::vector<std::filesystem::path> files;
  // An earlier command's table may have rows of other shards, which must not be lost.
  if (wants_every_record || (is_first && had_tables)) {
    files = tabulate_every_record();
  } else {
    records_ = read_records(request_.shard);
    if (!had_tables) files = write_tables();
  }
  marks_->mark_ended();
  if ((had_tables && had_ended && marks_->are_tables_whole()) || !marks_->have_all_ended()) return files;
  files = tabulate_every_record();
  marks_->mark_tables_whole();
  return files;
}

// Another shard may finish meanwhile, and have its fuller table replaced by this one. Looking again after
// writing mends that with no lock, which a cluster's file system may not have.
std::vector<std::filesystem::path> Sweep::tabulate_every_record() {
  for (records_ = read_records({});;) {
    std::vector<std::filesystem::path> files = write_tables();
    if (request_.shard.count == 1) return files;
    const std::vector<Record> written = std::exchange(records_, read_records({}));
    const auto is_same = [](const Record& a, const Record& b) {
      return a.seed == b.seed && a.error == b.error;
    };
    if (std::ranges::equal(written, records_, is_same)) return files;
  }
}

std::vector<std::filesystem::path> Sweep::write_tables() const {
  const std::array family{request_.folder / "summary.csv", request_.folder / "compare.html"};
  tools::OutputFile summary(family.front());
  tools::OutputFile workbook(request_.folder / "summary.xlsx");
  write_summary(records_, summary);
  write_workbook(records_, workbook);
  std::vector files{&summary, &workbook};
  std::optional<tools::OutputFile> page;
  if (entrants_.size() > 1) {
    files.push_back(&page.emplace(family.back()));
    write_comparison(records_, request_.audio, tools::page_link_to(summary), *page);
  }
  marks_->forget_other_sweeps();
  tools::commit_among(files, family, observer_.warn);
  return mapped(files, &tools::OutputFile::name);
}

}  // namespace crosstown::batch
