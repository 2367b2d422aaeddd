#include <CLI/CLI.hpp>

#include "command.hpp"
#include "core/names.hpp"
#include "core/release.hpp"

namespace crosstown::cli {
namespace {

std::string last_name(const Option& option) { return option.names.substr(option.names.rfind(',') + 1); }

std::string examples_text(const std::vector<std::string>& examples) {
  std::string text = "Examples:";
  for (const std::string& example : examples) text += "\n  crosstown " + example;
  return text;
}

// Values stay text, since CLI11 would read -1 as a huge seed and 010 as eight.
void declare(const Command& command, CLI::App& app) {
  CLI::App& subcommand = *app.add_subcommand(command.name, command.summary);
  subcommand.footer(examples_text(command.examples))->allow_extras();
  for (const Option& option : command.options) {
    CLI::Option& added = option.value.empty() ? *subcommand.add_flag(option.names)->disable_flag_override()
                                              : *subcommand.add_option(option.names);
    added.description(option.help)->type_name(option.value)->take_all();
    if (option.repeats && !option.names.starts_with('-')) added.allow_extra_args();
  }
}

void refuse_extras(const Command& command, const CLI::App& parsed) {
  std::vector<std::string> names{"--help"};
  for (const Option& option : command.options) {
    if (option.names.starts_with('-')) names.push_back(last_name(option));
  }
  for (const std::string& extra : parsed.remaining()) {
    if (extra == "--") continue;
    if (!extra.starts_with('-'))
      fail("unexpected argument {}; see crosstown {} --help", in_quotes(extra), command.name);
    throw Error(unknown_name("option", extra.substr(0, extra.find('=')),
                             std::vector<std::string_view>(names.begin(), names.end())));
  }
}

// CLI11 would take whatever follows an option for its value.
void refuse_missing_values(const Command& command, std::span<const std::string> words) {
  const auto option_named = [&](const std::string& word) {
    return std::ranges::find_if(command.options, [&](const Option& option) {
      return word.starts_with('-') && (word == last_name(option) || option.names.starts_with(word + ","));
    });
  };
  for (std::size_t at = 0; at < words.size() && words[at] != "--"; ++at) {
    const auto option = option_named(words[at]);
    if (option == command.options.end() || option->value.empty()) continue;
    if (++at == words.size() || words[at].starts_with("--") ||
        option_named(words[at]) != command.options.end())
      fail("{0} needs a value, as in {0} {1}", words[at - 1], option->value);
  }
}

Arguments collect(const Command& command, const CLI::App& parsed) {
  refuse_extras(command, parsed);
  Arguments arguments;
  for (const Option& option : command.options) {
    const std::string name = last_name(option);
    const auto& values = arguments[name] = parsed.get_option(name)->results();
    if (values.size() > 1 && !option.repeats) fail("{} is given {} times; keep one", name, values.size());
    if (values.empty() && option.is_required)
      fail("{} is missing, as in: crosstown {}", name, command.examples.front());
  }
  return arguments;
}

}  // namespace

ExitStatus parse_and_run(const std::vector<Command>& commands, std::vector<std::string> words) {
  CLI::App app("A seeded city simulation that conducts procedural music.", "crosstown");
  app.set_version_flag("--version", "crosstown " + std::string(this_release()))
      ->description("Print the version and exit");
  app.require_subcommand(0, 1);
  std::vector<std::string> examples;
  for (const Command& command : commands) {
    declare(command, app);
    examples.push_back(command.examples.front());
  }
  app.footer(examples_text(examples) + "\n\nEach subcommand has its own --help.");

  if (!words.empty() && words.front() == "help")
    words =
        words.size() > 1 ? std::vector<std::string>{words[1], "--help"} : std::vector<std::string>{"--help"};
  if (words.empty()) fail("a subcommand is missing\n\n{}", app.help());
  if (!words.front().starts_with('-')) {
    const Command& command = commands[require_name("command", words.front(), names_in(commands))];
    words.front() = command.name;
    refuse_missing_values(command, words);
  }
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& answer) {
    app.exit(answer);
    return ExitStatus::fine;
  } catch (const CLI::ParseError& fault) {
    throw Error(fault.what());
  }
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name))
      return command.run(collect(command, *app.get_subcommand(command.name)));
  }
  fail("a subcommand is missing; see crosstown --help");
}

}  // namespace crosstown::cli
