// A subcommand, described as data. Only parser.cpp knows the command-line library.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace crosstown::cli {

enum class ExitStatus { fine = 0, finding = 1, error = 2 };

struct Option {
  /// "--seed", "-o,--output", or a bare word for an argument.
  std::string names;
  /// What the help calls its value. Empty for a flag.
  std::string value;
  std::string help;
  bool repeats = false;
  bool is_required = false;
};

/// What the user typed, as text, under each option's last name.
class Arguments {
 public:
  std::vector<std::string>& operator[](const std::string& name) { return values_[name]; }

  const std::vector<std::string>& all(const std::string& name) const { return values_.at(name); }
  /// Whether the command has such an option at all.
  bool knows(const std::string& name) const { return values_.contains(name); }
  bool has(const std::string& name) const { return !all(name).empty(); }
  std::optional<std::string> text(const std::string& name) const {
    return has(name) ? std::optional(all(name).back()) : std::nullopt;
  }

  /// The option's value, converted. An Error names the option.
  template <class Convert>
  auto get(const std::string& name, Convert convert) const {
    const auto parse = [&] { return convert(all(name).back()); };
    return has(name) ? std::optional(at_place({name}, parse)) : std::nullopt;
  }

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  /// Each is what follows "crosstown".
  std::vector<std::string> examples;
  std::function<ExitStatus(const Arguments&)> run;
};

Command pack_command();
Command serve_command();
Command play_command();
Command render_command();
Command simulate_command();
Command import_command();
Command list_command();
Command check_command();
Command accept_command();
Command diff_command();
Command new_command();
Command show_command();
Command schema_command();
Command audition_command();
Command bench_command();
Command radar_command();
Command lint_command();
Command explore_command();
Command batch_command();

/// Runs the command that the words name, or prints the help or the version.
ExitStatus parse_and_run(const std::vector<Command>& commands, std::vector<std::string> words);

}  // namespace crosstown::cli
