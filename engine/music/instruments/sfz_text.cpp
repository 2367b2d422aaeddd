#include "instruments/sfz_text.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/numbers.hpp"

namespace crosstown::instruments {

namespace {

namespace fs = std::filesystem;

/// The largest libraries have a few megabytes, with their includes counted each time.
constexpr std::size_t most_sfz_bytes = std::size_t{64} << 20;
constexpr std::size_t most_includes = 200'000;
constexpr std::string_view blanks = " \t";

std::string in_lower_case(std::string text) {
  for (char& letter : text)
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return text;
}

/// Line ends stay, so that lines can still be counted.
std::string without_comments(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::string kept;
  bool is_in_block = false;
  bool is_in_line = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view pair = text.substr(at, 2);
    if (text[at] == '\n' || text[at] == '\r') {
      if (pair != "\r\n") kept += '\n';
      is_in_line = false;
    } else if (!is_in_line && pair == (is_in_block ? "*/" : "/*")) {
      is_in_block = !is_in_block;
      kept += ' ';
      ++at;
    } else if (!is_in_block && !is_in_line) {
      is_in_line = pair == "//";
      if (!is_in_line) kept += text[at];
    }
  }
  return kept;
}

/// A value may hold spaces, so it runs to the next header, directive or opcode.
std::size_t length_of_value(std::string_view text) {
  for (std::size_t word = 0, at = 0; at < text.size(); ++at) {
    if (text[at] == '<' || text.substr(at).starts_with("#include") || text.substr(at).starts_with("#define"))
      return at;
    if (text[at] == '=' && word > 0) return word;
    if (blanks.find(text[at]) != std::string_view::npos) word = at + 1;
  }
  return text.size();
}

class SfzLexer {
 public:
  SfzLexer(fs::path folder, FileFinder& finder, const std::function<void(const SfzWord&)>& take)
      : folder_(std::move(folder)), finder_(finder), take_(take) {}

  void read_file(const fs::path& path) {
    if (std::ranges::count(open_, fs::weakly_canonical(path)) > 0)
      fail("{} includes itself", in_quotes(path.string()));
    if (open_.size() == 32 || ++files_ > most_includes)
      fail("past the limit of {} includes, 32 deep", most_includes);
    const std::string bytes = finder_.assets.read_start(path, most_sfz_bytes + 1);
    charge(bytes.size());
    if (bytes.find('\0') != std::string::npos) fail("{} is not text in UTF-8", in_quotes(path.string()));
    open_.push_back(fs::weakly_canonical(path));
    const std::string text = without_comments(bytes);
    count_regions(in_lower_case(text), path);
    Place place{path.string()};
    for (std::string_view line : split(text, "\n")) {
      ++place.line;
      while (!(line = trimmed(line)).empty()) line.remove_prefix(read_word(line, place));
    }
    open_.pop_back();
  }

 private:
  void charge(std::size_t bytes) {
    if ((bytes_ += bytes) > most_sfz_bytes) fail("the text is past the limit of 64 MiB");
  }

  /// Ahead of the slow work, in which each region's sample is looked for.
  void count_regions(std::string_view text, const fs::path& path) {
    constexpr std::string_view header = "<region>";
    for (std::size_t at = text.find(header); at != std::string_view::npos; at = text.find(header, at + 1)) {
      if (++regions_ > limits::sfz_regions)
        fail_at({path.string(), std::ranges::count(text.substr(0, at), '\n') + 1},
                "past the limit of {} regions", limits::sfz_regions);
    }
  }

  /// Returns its length.
  std::size_t read_word(std::string_view line, const Place& place) {
    if (line.starts_with("#include")) return include(line, place);
    if (line.starts_with("#define")) return define(line, place);
    const bool is_header = line.starts_with('<');
    const std::size_t end = line.find(is_header ? '>' : '=');
    if (end == std::string_view::npos ||
        trimmed(line.substr(0, end)).find_first_of(blanks) != std::string_view::npos)
      fail_at(place, "expected a <header> or an opcode=value, not {}", in_quotes(line));
    const std::string_view value =
        is_header ? "" : line.substr(end + 1, length_of_value(line.substr(end + 1)));
    take_({in_lower_case(expanded(trimmed(line.substr(0, end + (is_header ? 1 : 0))))),
           expanded(trimmed(value)), place});
    return end + 1 + value.size();
  }

  std::size_t include(std::string_view line, const Place& place) {
    const std::size_t open = line.find('"');
    const std::size_t close = open == std::string_view::npos ? open : line.find('"', open + 1);
    if (close == std::string_view::npos) fail_at(place, "expected #include \"FILE\"");
    const std::string name = expanded(line.substr(open + 1, close - open - 1));
    auto path = finder_.find(folder_, name);
    if (!path) path = finder_.find(open_.back().parent_path(), name);
    if (!path) fail_at(place, "the included file {} is missing", in_quotes(name));
    at_place(place, [&] { read_file(*path); });
    return close + 1;
  }

  std::size_t define(std::string_view line, const Place& place) {
    const std::size_t start = line.find('$');
    const std::size_t end = line.find_first_of(blanks, start);
    if (end == std::string_view::npos) fail_at(place, "expected #define $NAME VALUE");
    const std::string_view value = line.substr(end, length_of_value(line.substr(end)));
    defined_[std::string(line.substr(start, end - start))] = expanded(trimmed(value));
    return end + value.size();
  }

  // The longest name wins, so that $NOTE does not eat the start of $NOTE2.
  std::string expanded(std::string_view text) {
    constexpr std::size_t longest_name = 64;
    std::string result;
    while (!text.empty()) {
      std::size_t length = text.starts_with('$') ? std::min(text.size(), longest_name) : 0;
      while (length > 0 && !defined_.contains(text.substr(0, length))) --length;
      const std::string_view piece =
          length > 0 ? std::string_view(defined_.find(text.substr(0, length))->second) : text.substr(0, 1);
      if (length > 0) charge(piece.size());
      result += piece;
      text.remove_prefix(std::max<std::size_t>(1, length));
    }
    return result;
  }

  fs::path folder_;
  FileFinder& finder_;
  const std::function<void(const SfzWord&)>& take_;
  std::map<std::string, std::string, std::less<>> defined_;
  std::vector<fs::path> open_;
  std::size_t files_ = 0;
  std::size_t regions_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

// Of names that differ only in case, the exact one wins, and then the first in order.
std::optional<fs::path> FileFinder::find(const fs::path& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  std::error_code ignored;
  if (assets.size_of(folder / name)) return folder / name;
  fs::path found = folder.empty() ? "." : folder;
  for (const fs::path& part : fs::path(name)) {
    if (fs::exists(found / part, ignored)) {
      found /= part;
      continue;
    }
    const auto [listing, is_new] = listings_.try_emplace(found);
    for (const auto& entry : is_new ? fs::directory_iterator(found, ignored) : fs::directory_iterator()) {
      std::string& known = listing->second[in_lower_case(entry.path().filename().string())];
      if (known.empty() || entry.path().filename().string() < known) known = entry.path().filename().string();
    }
    const auto match = listing->second.find(in_lower_case(part.string()));
    if (match == listing->second.end()) return std::nullopt;
    found /= match->second;
  }
  return assets.size_of(found) ? std::optional(found) : std::nullopt;
}

void read_sfz_words(const fs::path& path, FileFinder& finder,
                    const std::function<void(const SfzWord&)>& take) {
  SfzLexer(path.parent_path(), finder, take).read_file(path);
}

}  // namespace crosstown::instruments
