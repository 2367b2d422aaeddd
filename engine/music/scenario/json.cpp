#include "scenario/json.hpp"

#include <nlohmann/json.hpp>

#include "core/limits.hpp"

namespace crosstown::scenario {
namespace {

using Json = nlohmann::json;

class JsonTreeBuilder final : public nlohmann::json_sax<Json> {
 public:
  JsonTreeBuilder(const std::string& text, const std::string& source) : text_(text), place_{source} {
    open(Node::Kind::list);
  }

  Node take() { return std::move(open_.front().children.front()); }

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add_value(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add_value(fmt::format("{}", value)); }
  bool number_unsigned(number_unsigned_t value) override { return add_value(fmt::format("{}", value)); }
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    return add_value(fmt::format("{}", value));
  }
  bool string(string_t& value) override { return add_value(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Node::Kind::section); }
  bool start_array(std::size_t /*size*/) override { return open(Node::Kind::list); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    constexpr std::size_t most_keys = 256;
    if (open_.back().find(name) != nullptr) fail_at(place_, "the key {} is repeated", in_quotes(name));
    if (open_.back().children.size() == most_keys)
      fail_at(place_, "past the limit of {} keys in one object", most_keys);
    key_ = name;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& fault) override {
    const std::string_view before = std::string_view(text_).substr(0, position - 1);
    const std::string_view message = fault.what();
    const std::size_t cause = message.find(" - ");
    fail_at({place_.source, std::ranges::count(before, '\n') + 1}, "column {}: not valid JSON: {}",
            position - (before.rfind('\n') + 1),
            cause == std::string_view::npos
                ? "a number is too large"
                : message.substr(cause + 3, message.find("; last read") - cause - 3));
  }

 private:
  bool add_value(std::string text) { return add({.kind = Node::Kind::value, .text = std::move(text)}); }

  bool add(Node node) {
    node.key = std::exchange(key_, {});
    node.place = place_;
    const bool is_left_out = node.key.starts_with('_') ||
                             (node.kind == Node::Kind::empty && open_.back().kind == Node::Kind::section);
    if (!is_left_out) open_.back().children.push_back(std::move(node));
    return true;
  }

  bool open(Node::Kind kind) {
    if (std::ssize(open_) > limits::yaml_depth)
      fail_at(place_, "past the limit of {} levels", limits::yaml_depth);
    open_.push_back({.kind = kind, .key = std::exchange(key_, {})});
    return true;
  }

  bool close() {
    Node node = std::move(open_.back());
    open_.pop_back();
    key_ = node.key;
    return add(std::move(node));
  }

  const std::string& text_;
  Place place_;
  std::vector<Node> open_;
  std::string key_;
};

}  // namespace

Node parse_json(const std::string& text, const std::string& source) {
  if (text.size() > limits::yaml_bytes) fail("{}: the file is past the limit of 1 MiB", source);
  if (text.find('\0') != std::string::npos)
    fail("{}: this is not UTF-8 text; save the file as UTF-8", source);
  JsonTreeBuilder builder(text, source);
  Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  return builder.take();
}

}  // namespace crosstown::scenario
