#include "goldens/goldens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "core/release.hpp"
#include "core/text_formats.hpp"
#include "files/inputs.hpp"
#include "goldens/case_trials.hpp"
#include "goldens/upgrade.hpp"

namespace crosstown::tools {

namespace {

namespace fs = std::filesystem;

Verdict differs(const GoldenFolder& folder, std::string headline, std::vector<std::string> details = {}) {
  return {folder.name(), Verdict::Kind::different, std::move(headline), std::move(details)};
}

struct Inspected {
  Verdict verdict;
  Comparison comparison;
  /// Empty if there were no goldens to compare with.
  std::optional<HeardChange> heard;
  std::optional<std::string> release;
};

Verdict verdict_on_the_rest(const GoldenFolder& folder, const CaseRun& run) {
  if (const auto strays = folder.strays(!run.clip.empty()); !strays.empty())
    return differs(folder, fmt::format("{} is a stray golden; remove it",
                                       in_quotes(strays.front().filename().string())));
  const std::vector<float> clip = run.clip.empty() ? run.clip : folder.read_clip();
  if (clip == run.clip) return {folder.name()};
  const auto first =
      std::mismatch(clip.begin(), clip.end(), run.clip.begin(), run.clip.end()).first - clip.begin();
  return differs(folder, fmt::format("listen.flac differs from its frame {}; all else is unchanged",
                                     first / synth::channels));
}

Inspected inspect(const GoldenFolder& folder, const CaseRun& run) {
  if (const auto missing = folder.missing(!run.clip.empty()); !missing.empty())
    return {differs(folder, missing.size() >= all_aspects.size()
                                ? "no goldens yet"
                                : fmt::format("missing {}", fmt::join(missing, ", ")))};
  const Account was = folder.read_account();
  const Comparison comparison = compare(was, run.account);
  const std::optional<std::string> release = folder.read_release();
  if (!comparison.first()) return {verdict_on_the_rest(folder, run), comparison, HeardChange{}, release};
  const HeardChange heard = heard_change(was, run.account);
  if (release == this_release())
    return {differs(folder, comparison.headline(), comparison.details()), comparison, heard, release};
  const std::string headline = fmt::format("accepted with release {}, and this is {}: {}",
                                           release.value_or("0.2 or earlier"), this_release(), heard.text());
  return {differs(folder, headline), comparison, heard, release};
}

Verdict with_upgrade_advice(Verdict verdict, const HeardChange& heard) {
  verdict.details = {heard.keeps_the_notes() ? "Unless you changed a sound or the mix, the upgrade did this. "
                                               "To renew it, run: crosstown accept --audio-only"
                                             : "Unless you changed the score, CHANGELOG.md says why. Listen, "
                                               "and if you agree, run: crosstown accept"};
  verdict.has_advice = true;
  return verdict;
}

/// A line for each limit that the run is over.
std::vector<std::string> broken_limits(const GoldenCase& golden, const CaseRun& run) {
  const CaseLimits& allowed = golden.limits;
  std::vector<std::string> lines = findings_in(golden);
  if (allowed.peak_voices && run.peak_voices > *allowed.peak_voices)
    lines.push_back(
        fmt::format("the voices peak at {}, over the limit of {}", run.peak_voices, *allowed.peak_voices));
  const double megabytes = synth::in_megabytes(run.memory.bytes);
  if (allowed.memory_megabytes && megabytes > *allowed.memory_megabytes)
    lines.push_back(fmt::format("the samples take {} MB, over the limit of {} MB (most: {})", megabytes,
                                *allowed.memory_megabytes, run.memory.largest_uses()));
  return lines;
}

/// A change in the music keeps the headline, since it may be the cause.
Verdict with_limits(Verdict verdict, std::vector<std::string> broken) {
  if (verdict.kind == Verdict::Kind::same && !broken.empty()) {
    verdict.kind = Verdict::Kind::over_limit;
    verdict.headline = broken.front();
    broken.erase(broken.begin());
  }
  verdict.details.insert(verdict.details.end(), broken.begin(), broken.end());
  return verdict;
}

/// An SVG grid of bars against each aspect's layers, in which what differs is marked.
std::string difference_picture(const std::string& title, const Account& now, const Comparison& comparison) {
  constexpr int cell = 14;
  constexpr int margin = 150;
  constexpr int top = 64;
  // For each line of the grid, whether each of its bars differs.
  std::map<std::pair<Aspect, std::string>, std::map<std::int64_t, bool>> grid;
  std::int64_t bars = 1;
  for (const AspectResult& result : comparison.aspects) {
    if (result.aspect == Aspect::traffic || result.aspect == Aspect::midi) continue;
    const auto mark = [&](const RowKey& key, bool differs) {
      grid[{result.aspect, key.voice.substr(0, key.voice.find(' '))}][key.slot] |= differs;
      bars = std::max(bars, key.slot);
    };
    for (const auto& [key, items] : now.aspects[result.aspect]) mark(key, false);
    for (const RowKey& key : result.rows) mark(key, true);
  }
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="sans-serif" font-size="11">)"
      R"(<rect width="100%" height="100%" fill="white"/><text x="8" y="18" font-weight="bold">{}</text>)"
      R"(<text x="8" y="34">{}</text>)",
      std::max<std::int64_t>(1000, margin + cell * (bars + 1)), top + cell * (grid.size() + 1),
      xml_text(title), xml_text(comparison.headline()));
  for (std::int64_t bar = 1; bar <= bars; bar += 4)
    svg += fmt::format(R"(<text x="{}" y="{}">{}</text>)", margin + cell * (bar - 1), top - 6, bar);
  int y = top;
  for (const auto& [label, cells] : grid) {
    svg += fmt::format("\n<text x=\"8\" y=\"{}\">{}: {}</text>", y + 10, name_of(label.first),
                       xml_text(label.second));
    for (const auto& [bar, differs] : cells)
      svg += fmt::format(R"(<rect x="{}" y="{}" width="12" height="12" rx="2" fill="{}"/>)",
                         margin + cell * (bar - 1), y, differs ? "#d1342f" : "#dfe5ea");
    y += cell;
  }
  return svg + "\n</svg>\n";
}

void keep_evidence(const GoldenFolder& folder, const GoldenCase& golden, const CaseRun& run,
                   const Inspected& found, const fs::path& keep) {
  const fs::path place = keep / folder.name();
  make_folder(place);
  render({request_for(golden), place / "new.wav"});
  OutputFile picture(place / "differences.svg");
  picture.write(difference_picture(folder.name(), run.account, found.comparison));
  picture.commit();
  if (run.clip.empty()) return;
  std::vector<float> residual = folder.read_clip();
  if (residual.empty()) return;
  residual.resize(run.clip.size());
  std::ranges::transform(run.clip, residual, residual.begin(), std::minus{});
  AudioFile file(place / "residual.wav", {SampleFormat::float32});
  file.write(residual);
  file.finish()->commit();
}

using Judge = std::function<Verdict(const GoldenFolder&, const GoldenCase&, const CaseRun&)>;

class CaseJobs final : public Jobs {
 public:
  CaseJobs(const GoldenRequest& request, const Messages& messages, const Assets& assets, Judge judge)
      : request_(request),
        messages_(messages),
        judge_(std::move(judge)),
        folders_(chosen_folders(request, assets)),
        verdicts_(folders_.size()) {}

  std::vector<Verdict> run() {
    if (folders_.empty())
      return {{request_.folder.string(), Verdict::Kind::different,
               "there is no case here; a case is a folder with a case.yaml"}};
    const auto count = static_cast<int>(folders_.size());
    ThreadPool(std::min(request_.jobs, count)).run(*this, count);
    return verdicts_;
  }

 private:
  void run_job(int index) override {
    try {
      verdicts_[index] = verdict_on(folders_[index]);
    } catch (const std::exception& fault) {
      verdicts_[index] = {folders_[index].name(), Verdict::Kind::error, fault.what()};
    }
  }

  Verdict verdict_on(const GoldenFolder& folder) {
    if (!fs::exists(folder.case_file()))
      return differs(folder, "these goldens are stray, since there is no case.yaml; remove them or add one");
    const GoldenCase golden = load_case(folder.case_file());
    const auto named = [&](const Warn& tell) {
      return [&](const std::string& message) {
        const std::scoped_lock lock(telling_);
        tell(fmt::format("{}: {}", folder.name(), message));
      };
    };
    const Messages messages{named(messages_.warn), named(messages_.print)};
    return judge_(folder, golden, run_case(golden, request_.audio, messages));
  }

  const GoldenRequest& request_;
  const Messages& messages_;
  Judge judge_;
  std::vector<GoldenFolder> folders_;
  std::vector<Verdict> verdicts_;
  std::mutex telling_;
};

}  // namespace

std::vector<GoldenFolder> chosen_folders(const GoldenRequest& request, const Assets& assets) {
  std::vector<GoldenFolder> all = golden_folders(request.folder, assets);
  if (request.cases.empty()) return all;
  const std::vector<std::string> names = mapped(all, &GoldenFolder::name);
  std::set<std::size_t> indices;
  for (const std::string& name : request.cases) {
    const auto exact = std::ranges::find(names, name);
    indices.insert(
        exact != names.end()
            ? exact - names.begin()
            : require_name("case", name, std::vector<std::string_view>(names.begin(), names.end())));
  }
  return mapped(indices, [&](std::size_t index) { return all[index]; });
}

std::vector<Verdict> check_goldens(const GoldenRequest& request, const Messages& messages) {
  const auto check = [&](const GoldenFolder& folder, const GoldenCase& golden, const CaseRun& run) {
    const Inspected found = inspect(folder, run);
    if (found.verdict.kind != Verdict::Kind::same && request.keep)
      keep_evidence(folder, golden, run, found, *request.keep);
    const bool follows_upgrade = found.comparison.first() && found.release != this_release();
    return with_limits(follows_upgrade ? with_upgrade_advice(found.verdict, *found.heard) : found.verdict,
                       broken_limits(golden, run));
  };
  return CaseJobs(request, messages, inputs(), check).run();
}

// Goldens that cannot be read, as after a merge conflict, are just what accept is for.
std::vector<Verdict> accept_goldens(const GoldenRequest& request, const Messages& messages) {
  const auto accept = [&](const GoldenFolder& folder, const GoldenCase& golden, const CaseRun& run) {
    Inspected found;
    try {
      found = inspect(folder, run);
    } catch (const Error& fault) {
      if (request.is_audio_only) throw;
      found.verdict = differs(folder, fmt::format("replaced what could not be read ({})", fault.what()));
    }
    Verdict verdict = found.verdict;
    if (request.is_audio_only && !(found.heard && found.heard->keeps_the_notes())) {
      verdict.kind = Verdict::Kind::refused;
      verdict.details = {"Left as it is, since more than its audio differs."};
      return verdict;
    }
    for (const std::string& line : broken_limits(golden, run))
      verdict.details.push_back(fmt::format("{} will still fail its check: {}", folder.name(), line));
    if (verdict.kind == Verdict::Kind::same && found.release == this_release()) return verdict;
    for (const std::string& remark : folder.write(run)) verdict.details.push_back(remark);
    return verdict;
  };
  if (golden_folders(request.folder, Assets()).empty())
    fail("{} holds no case; a case is a folder with a case.yaml", in_quotes(request.folder.string()));
  return CaseJobs(request, messages, Assets(), accept).run();
}

}  // namespace crosstown::tools
