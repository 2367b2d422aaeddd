// yaml-cpp's own tree accepts repeated keys, drops later documents and shares aliases, so this builds another
// from the parser's events.
#include "scenario/yaml.hpp"

#include <utf8.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/ranges.h>
#include <yaml-cpp/node/impl.h>
#include <yaml-cpp/node/parse.h>
#include <cctype>
#include <map>
#include <optional>
#include <sstream>

#include "core/limits.hpp"
#include "core/numbers.hpp"
#include "core/text_formats.hpp"

namespace crosstown::scenario {
namespace {

/// No real section has more, and the bound keeps the search for repeats quick.
constexpr std::size_t most_keys = 256;

constexpr std::string_view no_break_space_fault =
    "this line has a no-break space, as pasted text may; YAML needs plain spaces";

/// Where it would have to be a plain one.
bool has_no_break_space(std::string_view text) {
  return text.starts_with("\u00A0") || text.find(":\u00A0") != std::string_view::npos;
}

/// yaml-cpp turns the escapes \_ and \N into one byte, where UTF-8 needs two.
std::string with_whole_escapes(std::string text) {
  for (std::size_t at = utf8::find_invalid(text);
       at != std::string::npos && (text[at] == '\xA0' || text[at] == '\x85');) {
    text.insert(at, 1, '\xC2');
    const auto next = utf8::find_invalid(text.begin() + static_cast<std::ptrdiff_t>(at), text.end());
    at = next == text.end() ? std::string::npos : next - text.begin();
  }
  return text;
}

/// A section's own keys win over those that `<<` brings in, and earlier sections there over later ones.
void expand_merge_key(Node& section) {
  const auto key = std::ranges::find(section.children, "<<", &Node::key);
  if (key == section.children.end()) return;
  const Node merged = std::move(*key);
  section.children.erase(key);
  for (const Node* other : merged.items()) {
    if (other->kind != Node::Kind::section)
      fail_at(merged.place, "<< merges sections, not {}", other->kind_name());
    for (const Node& child : other->children) {
      if (section.find(child.key) == nullptr) section.children.push_back(child);
    }
    if (section.children.size() > most_keys)
      fail_at(merged.place, "past the limit of {} keys in a section", most_keys);
  }
}

struct Extent {
  std::size_t bytes = 1;
  int depth = 0;
};

Extent extent_of(const Node& node) {
  Extent extent{1 + node.key.size() + node.text.size()};
  for (const Node& child : node.children) {
    const Extent inner = extent_of(child);
    extent = {extent.bytes + inner.bytes, std::max(extent.depth, inner.depth + 1)};
  }
  return extent;
}

class TreeBuilder final : public YAML::EventHandler {
 public:
  /// With no lines, places name only the source.
  TreeBuilder(std::string source, std::int64_t lines) : source_(std::move(source)), lines_(lines) {}

  Node take() { return std::move(root_); }
  Place place_of(const YAML::Mark& mark) const {
    return {source_, std::min<std::int64_t>(mark.line + 1, lines_)};
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override { ++documents_; }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({.place = place_of(mark)}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& written) override {
    const bool is_plain = tag == "?";
    const Place place = place_of(mark);
    const std::string text = is_plain ? written : with_whole_escapes(written);
    last_quote = is_plain ? std::nullopt : std::optional(place);
    if (!utf8::is_valid(text) || text.find('\0') != std::string::npos)
      fail_at(place, "the text is not UTF-8; save the file as UTF-8");
    if (is_plain && has_no_break_space(text)) fail_at(place, "{}", no_break_space_fault);
    add({.kind = Node::Kind::value, .text = text, .place = place}, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) fail_at(place_of(mark), "an alias cannot stand inside its own anchor");
    charge_copy(found->second, place_of(mark));
    add(found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::section, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  /// Of the latest text, unless that was plain.
  std::optional<Place> last_quote;

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    /// In a section, the key whose value comes next.
    std::optional<Node> key;
  };

  void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    require_depth(1, place_of(mark));
    open_.push_back({{.kind = kind, .place = place_of(mark)}, anchor});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    expand_merge_key(done.node);
    add(std::move(done.node), done.anchor);
  }

  void add(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      charge_copy(node, node.place);
      anchors_[anchor] = node;
    }
    if (open_.empty()) return set_root(std::move(node));
    Open& parent = open_.back();
    if (parent.node.kind == Node::Kind::list) return parent.node.children.push_back(std::move(node));
    if (!parent.key) {
      require_new_key(parent.node, node);
      parent.key = std::move(node);
      return;
    }
    node.key = parent.key->text;
    node.place = parent.key->place;
    parent.node.children.push_back(std::move(node));
    parent.key.reset();
  }

  void set_root(Node node) {
    if (documents_ == 1) {
      root_ = std::move(node);
    } else if (node.kind != Node::Kind::empty) {
      fail_at(node.place,
              "a second document starts here; remove the \"---\", or indent no line less than the first");
    }
  }

  static void require_new_key(const Node& section, const Node& key) {
    if (key.kind != Node::Kind::value)
      fail_at(key.place, "expected the name of a key, not {}", key.kind_name());
    if (section.children.size() == most_keys)
      fail_at(key.place, "past the limit of {} keys in a section", most_keys);
    if (const Node* earlier = section.find(key.text)) {
      fail_at(key.place, "the key {} is repeated; it is also at {}", in_quotes(key.text),
              earlier->place.text());
    }
  }

  void require_depth(int more, const Place& place) const {
    if (std::ssize(open_) + more > limits::yaml_depth)
      fail_at(place, "past the limit of {} levels of YAML", limits::yaml_depth);
  }

  void charge_copy(const Node& node, const Place& place) {
    const Extent extent = extent_of(node);
    require_depth(extent.depth, place);
    copied_bytes_ += extent.bytes;
    if (copied_bytes_ > limits::yaml_bytes) fail_at(place, "aliases expand past the limit of 1 MiB of YAML");
  }

  std::string source_;
  std::int64_t lines_;
  int documents_ = 0;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::size_t copied_bytes_ = 0;
  Node root_;
};

/// Once yaml-cpp has failed at a line, it may be for a character that an editor does not show.
void blame_hidden_characters(const std::string& text, const Place& failure) {
  Place place{failure.source};
  for (const absl::string_view part : absl::StrSplit(text, '\n')) {
    const std::string_view line(part.data(), part.size());
    if (++place.line > failure.line) return;
    if (has_no_break_space(trimmed(line.substr(0, line.find_first_of("#\"'")))))
      fail_at(place, "{}", no_break_space_fault);
    if (place.line == failure.line && line.find('\t') < line.find_first_not_of(" \t"))
      fail_at(place, "this line is indented with a tab; YAML needs spaces");
  }
}

std::string explain(const YAML::Exception& fault) {
  if (fault.msg == YAML::ErrorMsg::EOF_IN_SCALAR) return "a quote is never closed";
  if (fault.msg == YAML::ErrorMsg::END_OF_SEQ_FLOW)
    return "a \"[\" is never closed, or a comma is missing in its list";
  if (fault.msg == YAML::ErrorMsg::END_OF_MAP_FLOW)
    return "a \"{\" is never closed, or a comma is missing inside it";
  if (fault.msg == YAML::ErrorMsg::MAP_VALUE)
    return "a \":\" is out of place; check the indentation, or put the text in quotes";
  if (fault.msg == YAML::ErrorMsg::UNKNOWN_TOKEN)
    return "a character such as ` or @ cannot start a key or value, nor can ? stand inside brackets; remove "
           "it or use quotes";
  return fmt::format("not valid YAML: {}", in_quotes(fault.msg));
}

/// yaml-cpp lets an open quote swallow the rest of a text that ends in a blank, and notices it in any other.
/// The NUL completes a last letter of two bytes.
bool has_open_quote(std::string text) {
  text.erase(text.find_last_not_of(std::string_view(" \t\r\n\0", 5)) + 1);
  try {
    YAML::Load(text + '\0');
  } catch (const YAML::Exception& fault) {
    return fault.msg == YAML::ErrorMsg::EOF_IN_SCALAR;
  }
  return false;
}

// yaml-cpp decodes UTF-8, UTF-16 and UTF-32, but takes no bare CR for the end of a line.
Node parse(std::string text, const std::string& source, bool has_lines) {
  if (utf8::is_valid(text)) {
    if (text.find('\0') != std::string::npos)
      fail("{}: the text is not UTF-8; save the file as UTF-8", source);
    absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &text);
  }
  const std::string_view body = std::string_view(text).substr(0, text.find_last_not_of(" \t\n") + 1);
  TreeBuilder builder(source, has_lines ? std::ranges::count(body, '\n') + 1 : 0);
  const auto refuse_open_quote = [&] {
    if (builder.last_quote && has_open_quote(text)) fail_at(*builder.last_quote, "a quote is never closed");
  };
  std::istringstream input(text + "\n");
  try {
    YAML::Parser parser(input);
    // The parser never reaches the end of some broken texts, so it is asked a fixed number of times.
    for (int document = 0; document < 2; ++document) parser.HandleNextDocument(builder);
    if (parser.HandleNextDocument(builder)) fail("{}: there is stray text after the last key", source);
  } catch (const YAML::Exception& fault) {
    refuse_open_quote();
    const bool is_in_brackets =
        fault.msg == YAML::ErrorMsg::END_OF_SEQ_FLOW || fault.msg == YAML::ErrorMsg::END_OF_MAP_FLOW;
    if (!is_in_brackets) blame_hidden_characters(text, builder.place_of(fault.mark));
    fail_at(builder.place_of(fault.mark), "{}", explain(fault));
  }
  refuse_open_quote();
  return builder.take();
}

}  // namespace

Node parse_yaml(const std::string& text, const std::string& source) {
  if (text.size() > limits::yaml_bytes) fail("{}: past the limit of 1 MiB of YAML", source);
  return parse(text, source, true);
}

Node parse_assignment(std::string_view assignment, const Flag& flag) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos)
    fail("{}: expected KEY=VALUE, such as {}, not {}", flag.name, flag.example, in_quotes(assignment));
  const Place place{std::string(flag.name)};
  Node node = parse(std::string(assignment.substr(equals + 1)), place.source, false);
  node.place = place;
  return nested_under(assignment.substr(0, equals), std::move(node));
}

std::string scalar_text(const std::string& text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view(" ._-/%+").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  const bool is_safe = !text.empty() && std::ranges::all_of(text, is_plain) &&
                       text.find_first_of(" %") != 0 && !text.ends_with(' ') && text != "-" &&
                       !text.starts_with("- ") && !same_name(text, "null");
  return is_safe ? text : json_text(text);
}

std::string one_line(const Node& node) {
  if (node.kind == Node::Kind::empty) return "null";
  if (node.kind == Node::Kind::value) return scalar_text(node.text);
  const bool is_list = node.kind == Node::Kind::list;
  const auto parts = mapped(node.children, [&](const Node& child) {
    return (is_list ? "" : scalar_text(child.key) + ": ") + one_line(child);
  });
  return fmt::format("{}{}{}", is_list ? '[' : '{', fmt::join(parts, ", "), is_list ? ']' : '}');
}

}  // namespace crosstown::scenario
