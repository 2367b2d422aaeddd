#include "events/line_parser.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>

#include "core/error.hpp"
#include "core/numbers.hpp"

namespace crosstown::events {

namespace {

// Parsing and destroying a value are safe at any depth, but copying or dumping one recurses: do neither.
using Json = nlohmann::json;

Json parse_object(std::string_view line) {
  if (line.starts_with('[')) fail("expected one JSON object a line, not a list");
  try {
    Json json = Json::parse(line);
    if (!json.is_object()) fail("expected one JSON object a line, not {}", json.type_name());
    return json;
  } catch (const Json::parse_error& fault) {
    if (fault.byte > line.size()) fail("the line is cut off: each event must be whole on one line");
    fail("not valid UTF-8 JSON at column {}, near {}", fault.byte,
         in_quotes(line.substr(fault.byte - std::min<std::size_t>(fault.byte, 8), 24)));
  } catch (const Json::out_of_range&) {
    fail("a number is too large");
  }
}

class FieldReader {
 public:
  explicit FieldReader(const Json& object) : object_(object) {}

  void required(std::string_view key, auto& value, std::string_view help = {}, auto... bounds) const {
    if (!optional(key, value, help, bounds...)) fail("the field \"{}\" is missing", key);
  }

  bool optional(std::string_view key, auto& value, std::string_view /*help*/ = {}, auto... bounds) const {
    const auto found = object_.find(key);
    if (found == object_.end() || found->is_null()) return false;
    try {
      read(*found, value, bounds...);
    } catch (const Error& fault) {
      fail("field \"{}\": {}", key, fault.what());
    }
    return true;
  }

  /// Takes the plain values that are not a signal's own three.
  void others(OwnFields& fields) const {
    for (const auto& item : object_.items()) {
      const Json& value = item.value();
      if (item.key() == "type" || item.key() == "t" || item.key() == "name" || value.is_null()) continue;
      if (value.is_structured())
        fail("field {}: expected one value, not {}", in_quotes(item.key()), value.type_name());
      if (value.is_number()) fields.emplace_back(item.key(), value.get<double>());
      if (value.is_boolean()) fields.emplace_back(item.key(), value.get<bool>());
      if (value.is_string()) fields.emplace_back(item.key(), value.get<std::string>());
    }
  }

 private:
  static double number(const Json& json, double low, double high) {
    if (json.is_string()) return parse_number(json.get_ref<const std::string&>(), low, high);
    if (!json.is_number()) fail("expected a number, not {}", json.type_name());
    const auto value = json.get<double>();
    if (value < low || value > high) fail("{} is outside the limit of {} to {}", value, low, high);
    return value;
  }

  static void read(const Json& json, int& value, Bounds bounds) {
    const double exact = number(json, bounds.low, bounds.high);
    if (exact != std::floor(exact)) fail("expected a whole number, not {}", exact);
    value = static_cast<int>(exact);
  }

  template <class Kind>
  static void read(const Json& json, Id<Kind>& id) {
    read(json, id.value, Bounds{0, std::numeric_limits<int>::max()});
  }

  static void read(const Json& json, MilliTiles& value) {
    constexpr double farthest = 4.0 * limits::map_side;  // Trains and the camera go past the map's edge.
    value = scaled(one_tile, number(json, -farthest, farthest));
  }

  static void read(const Json& json, std::optional<MilliTiles>& value) { read(json, value.emplace()); }

  static void read(const Json& json, MilliTiles& value, Bounds tiles) {
    value = scaled(one_tile, number(json, tiles.low, tiles.high));
  }

  static void read(const Json& json, double& value) {
    constexpr double largest = 1e15;
    value = json.is_boolean() ? static_cast<double>(json.get<bool>()) : number(json, -largest, largest);
  }

  static void read(const Json& json, Node& tree, int depth = 0) {
    if (depth > limits::yaml_depth) fail("it is past the limit of {} levels", limits::yaml_depth);
    if (json.is_null()) return;
    tree.kind =
        json.is_array() ? Node::Kind::list : (json.is_object() ? Node::Kind::section : Node::Kind::value);
    if (tree.kind == Node::Kind::value) return void(tree.text = scalar_text(json));
    for (const auto& item : json.items())
      read(item.value(), tree.children.emplace_back(Node{.key = json.is_object() ? item.key() : ""}),
           depth + 1);
  }

  static void read(const Json& json, Share& part) { part = share(number(json, 0, 1)); }

  // Some engines' writers have no booleans.
  static void read(const Json& json, bool& flag) {
    flag = json.is_boolean() ? json.get<bool>() : json == 1;
    if (!flag && !json.is_boolean() && json != 0) fail("expected true or false");
  }

  static void read(const Json& json, Micros& time) {
    const double value = number(json, 0, std::numeric_limits<double>::max());
    if (value > in_seconds(limits::audio_length)) fail("{} seconds are past the limit of 24 h", value);
    time = seconds(value);
  }

  static void read(const Json& json, std::string& text) {
    if (!json.is_string()) fail("expected text, not {}", json.type_name());
    text = trimmed(json.get_ref<const std::string&>());
  }

  template <NamedEnum Enum>
  static void read(const Json& json, Enum& value) {
    std::string name;
    read(json, name);
    value = parse_enum<Enum>(name);
  }

  static std::string scalar_text(const Json& json) {
    if (json.is_structured()) fail("expected one value, not {}", json.type_name());
    return json.is_string() ? json.get<std::string>() : json.dump();
  }

  static void read(const Json& json, std::optional<Seed>& seed) { seed = parse_seed(scalar_text(json)); }
  static void read(const Json& json, std::optional<Duration>& duration) {
    duration = parse_duration(scalar_text(json));
  }

  const Json& object_;
};

template <class Kind>
Happening read_as(const FieldReader& reader) {
  Kind what;
  Kind::fields(what, reader);
  return what;
}

struct FieldDeclarer {
  std::vector<Declaration> keys;

  template <class Value>
  void required(std::string_view key, const Value& value, std::string_view help, auto... bounds) {
    Declaration& field = keys.emplace_back(Declaration{.key = std::string(key), .help = help});
    ((field.range = Range{static_cast<double>(bounds.low), static_cast<double>(bounds.high)}), ...);
    if constexpr (requires { value.value; }) {
      describe(int{}, field);
    } else {
      describe(value, field);
    }
  }

  void optional(std::string_view key, const auto& value, auto... help_and_bounds) {
    required(key, value, help_and_bounds...);
    keys.back().is_optional = true;
  }

  void others(const OwnFields& /*fields*/) {}
};

template <class Kind>
Declaration declaration_of() {
  FieldDeclarer declarer;
  const Kind what;
  Kind::fields(what, declarer);
  return {.key = std::string(Kind::type), .help = Kind::help, .keys = declarer.keys};
}

template <class Variant>
struct Catalogue;

template <class... Kinds>
struct Catalogue<std::variant<Kinds...>> {
  static constexpr std::array types{Kinds::type...};
  static constexpr std::array readers{read_as<Kinds>...};
  static std::vector<Declaration> declarations() { return {declaration_of<Kinds>()...}; }
};

}  // namespace

NameList event_types() { return Catalogue<Happening>::types; }

std::vector<Declaration> event_declarations() { return Catalogue<Happening>::declarations(); }

LogHeader parse_header(std::string_view line) {
  const Json json = parse_object(line);
  const FieldReader reader(json);
  std::string format;
  if (!reader.optional("format", format)) {
    fail(R"(the log must open with {{"type":"header","format":"{}","version":{}}})", log_format, log_version);
  }
  if (format != log_format) fail("this is a {} log, not a \"{}\" log", in_quotes(format), log_format);
  int version = 0;
  reader.required("version", version, {}, Bounds{1, std::numeric_limits<int>::max()});
  if (version > log_version)
    fail("the log has version {}, and this Crosstown reads up to {}", version, log_version);
  LogHeader header;
  reader.optional("scenario", header.scenario);
  reader.optional("seed", header.seed);
  reader.optional("duration", header.duration);
  return header;
}

ParsedLine parse_event(std::string_view line) {
  const Json json = parse_object(line);
  const FieldReader reader(json);
  ParsedLine parsed;
  reader.required("type", parsed.type);
  if (parsed.type == "header") fail("a second header: a log holds one game");
  const auto kind = find_name(parsed.type, event_types());
  if (!kind) return parsed;
  reader.required("t", parsed.time);
  parsed.what = Catalogue<Happening>::readers[*kind](reader);
  return parsed;
}

}  // namespace crosstown::events
