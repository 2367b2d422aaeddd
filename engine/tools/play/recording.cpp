#include "play/recording.hpp"

#include "core/error.hpp"

namespace crosstown::tools {

namespace {

namespace fs = std::filesystem;

fs::path in_full(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

bool lies_in(const fs::path& file, const fs::path& folder) {
  return *file.lexically_relative(folder).begin() != "..";
}

}  // namespace

void GrowingLog::add(const events::LogHeader& header, std::span<const events::Event> events) {
  if (!writer_) writer_.emplace(lines_, header);
  for (const events::Event& event : events) writer_->write(event);
  const std::string lines = std::exchange(lines_.text, {});
  if (file_.is_open()) {
    file_.write(lines.data(), std::ssize(lines)).flush();
  } else {
    first_.write(lines);
    first_.commit();
    file_.open(name(), std::ios::app | std::ios::binary);
  }
  if (!file_) first_.fail_to_write();
}

fs::path log_name_with(const fs::path& log, std::string_view more, std::optional<std::string_view> ending) {
  const std::string name = log.filename().string();
  const std::size_t end =
      name.ends_with(".events.jsonl") ? name.rfind(".events") : log.stem().string().size();
  return log.parent_path() /
         fmt::format("{}{}{}", name.substr(0, end), more, ending.value_or(name.substr(end)));
}

Recording::Recording(const fs::path& log, std::string scenario)
    : log_(log), scenario_(std::move(scenario)), takes_(log_name_with(log, "", ".takes")) {}

// The takes of an earlier recording stay, since its log may have been kept under another name.
fs::path Recording::new_folder() {
  fs::path folder;
  do {
    folder = takes_ / std::to_string(++take_);
  } while (fs::exists(folder));
  return folder;
}

// A file that is named by a whole path is looked for there again, so a copy of it would go unread.
void Recording::keep(const std::string& label, const StampedFiles& files) {
  if (!files.contains(scenario_)) {
    versions_[label] = "";
    return;
  }
  const std::string home = (fs::path(scenario_).parent_path() / "").generic_string();
  StampedFiles own = files;
  std::erase_if(own, [&](const auto& file) {
    const bool is_from_home =
        home.empty() ? file.first.is_relative() : file.first.generic_string().starts_with(home);
    return !is_from_home || file.second == FileStamp{};
  });
  fs::path root = in_full(scenario_).parent_path();
  for (const auto& file : own) {
    while (!lies_in(in_full(file.first), root)) root = root.parent_path();
  }
  const fs::path folder = new_folder();
  for (const auto& file : own)
    copy(file.first, file.second, folder / in_full(file.first).lexically_relative(root));
  versions_[label] = folder / in_full(scenario_).lexically_relative(root);
  if (opening_.empty()) opening_ = versions_[label];
}

// A sample that has not changed is kept only once.
void Recording::copy(const fs::path& file, FileStamp stamp, const fs::path& to) {
  make_folder(to.parent_path());
  if (fs::exists(to)) return;
  Copy& last = copies_[file];
  std::error_code fault = std::make_error_code(std::errc::invalid_argument);
  if (last.stamp == stamp) fs::create_hard_link(last.path, to, fault);
  if (fault) fs::copy_file(file, to, fault);
  if (fault) fail("cannot keep a copy of {}: {}", in_quotes(file.string()), fault.message());
  if (Assets().stamp_of(file) != stamp)
    fail("{} was saved again while it was being read", in_quotes(file.string()));
  last = {stamp, to};
}

// A render looks for later scenarios from the one that opens it.
std::string Recording::name_in_log(const std::string& name) const {
  const auto version = versions_.find(name);
  if (opening_.empty()) return version != versions_.end() ? scenario_ : name;
  if (version == versions_.end() && scenario::is_a_bare_name(name)) return name;
  const fs::path file =
      version != versions_.end() ? version->second : fs::path(scenario_).parent_path() / name;
  return fs::relative(file, opening_.parent_path()).generic_string();
}

void Recording::catch_up(const scenario::Scenario& opening, runtime::Inbox& inbox) {
  const fs::path from_log =
      in_full(opening_.empty() ? "." : opening_).lexically_relative(in_full(takes_).parent_path());
  std::vector<events::Event> heard = inbox.logbook().take();
  for (events::Event& event : heard) {
    if (const auto* call = event.as<events::ScenarioCall>())
      event.what = events::ScenarioCall{name_in_log(call->name), call->keep_place};
  }
  log_.add(runtime::of_a_live_game({.scenario = opening.file_stem,
                                    .seed = opening.seed,
                                    .assignments = opening.assignments,
                                    .opening = opening_.empty() ? "" : from_log.generic_string()}),
           heard);
}

}  // namespace crosstown::tools
