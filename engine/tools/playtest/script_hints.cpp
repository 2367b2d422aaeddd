#include "playtest/script_hints.hpp"

#include <algorithm>
#include <cctype>

#include "core/numbers.hpp"

namespace crosstown::playtest {

namespace {

bool is_in_a_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}
bool is_a_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_quoted(std::string_view token) {
  return token.size() > 2 && (token.front() == '"' || token.front() == '\'');
}

std::size_t length_of_token(std::string_view text) {
  const auto run_of = [&](auto belongs) {
    return static_cast<std::size_t>(std::ranges::find_if_not(text, belongs) - text.begin());
  };
  if (text.starts_with("--")) return run_of([](char letter) { return letter != '\n'; });
  if (text.front() == '"' || text.front() == '\'')
    return std::min(text.size() - 1, text.find(text.front(), 1)) + 1;
  if (is_a_digit(text.front()))
    return run_of([](char letter) { return is_a_digit(letter) || letter == '.'; });
  if (is_in_a_name(text.front())) return run_of(is_in_a_name);
  return text.size() > 1 && text[1] == '=' &&
                 std::string_view("<>=~").find(text.front()) != std::string_view::npos
             ? 2
             : 1;
}

/// Near enough to Lua's own, without the spaces and the comments.
std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, length_of_token(text));
    if (!trimmed(token).empty() && !token.starts_with("--")) tokens.push_back(token);
    text.remove_prefix(token.size());
  }
  return tokens;
}

bool compares(std::string_view token) {
  return std::ranges::count(name_array("==", "~=", "<", "<=", ">", ">="), token) > 0;
}

bool is_a_plain_number(std::string_view token) {
  constexpr std::size_t most_digits = 9;
  return is_a_digit(token.front()) && is_a_digit(token.back()) && token.size() <= most_digits &&
         std::ranges::count(token, '.') < 2;
}

}  // namespace

ScriptHints::ScriptHints(std::string_view script) {
  constexpr std::size_t most_numbers = 16;
  const std::vector<std::string_view> tokens = tokens_of(script);
  const auto hook = std::ranges::find(tokens, "on_signal");
  const auto past_arguments = std::find(hook, tokens.end(), ")");
  const bool is_handed_it = past_arguments != tokens.end() && std::count(hook, past_arguments, ",") == 3;
  const std::string_view signal = is_handed_it ? past_arguments[-1] : "";
  for (std::size_t index = 2; index < tokens.size(); ++index) {
    const std::string_view token = tokens[index];
    const std::string_view before = tokens[index - 1];
    enters_sections |= before == ":" && token == "section";
    if (compares(before) && is_a_plain_number(token) && numbers.size() < most_numbers)
      numbers.insert(parse_number(token, 0, 1e9));
    if (is_handed_it && compares(before) && is_quoted(token))
      signal_names.emplace(token.substr(1, token.size() - 2));
    if (tokens[index - 2] == signal && before == "." && is_in_a_name(token.front()))
      signal_fields.emplace(token);
  }
  for (const char* taken : {"name", "type", "t"}) signal_fields.erase(taken);
  if (hook != tokens.end() && signal_names.empty()) signal_names.emplace("anything");
}

std::vector<events::OwnFields> ScriptHints::examples_of_fields() const {
  if (signal_fields.empty()) return {{}};
  std::set<double> values{1};
  for (const double number : numbers) values.insert({number, number + 1});
  return mapped(values, [this](double value) {
    events::OwnFields fields;
    for (const std::string& field : signal_fields) fields.emplace_back(field, value);
    return fields;
  });
}

}  // namespace crosstown::playtest
