#include "events/line_parser.hpp"

#include <nlohmann/json.hpp>

#include <absl/strings/escaping.h>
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

class FieldReader final : public FieldVisitor {
 public:
  FieldReader(const Json& object, Dialect& dialect, std::vector<std::string>* repairs = nullptr)
      : object_(object), dialect_(dialect), repairs_(repairs) {}

  void need(std::string_view key, auto& value) {
    if (!take(key, value)) fail("the field \"{}\" is missing", key);
  }

  bool allow(std::string_view key, auto& value) {
    try {
      return take(key, value);
    } catch (const Error&) {
      if (repairs_ == nullptr) throw;
      repairs_->push_back(fmt::format("a wrong \"{}\" was left out", key));
      return false;
    }
  }

  /// The origin and scale of the places that follow.
  void frame_of_reference() {
    double scale = dialect_.scale;
    if (allow("scale", scale) && scale < 1e-9) fail("field \"scale\": expected the side of a tile, above 0");
    dialect_.scale = scale;
    allow("origin_x", dialect_.origin_x);
    allow("origin_y", dialect_.origin_y);
    allow("y_up", dialect_.y_up);
    if (const auto pair = object_.find("origin");
        pair != object_.end() && pair->is_array() && pair->size() == 2) {
      read((*pair)[0], dialect_.origin_x);
      read((*pair)[1], dialect_.origin_y);
    }
  }

  bool has_read_all() const { return taken_ >= object_.size(); }

 private:
  void visit(const EventField& field, Value value) override {
    bounds_ = field.bounds;
    std::visit([&](auto* slot) { take_field(field, *slot); }, value);
  }

  void take_field(const EventField& field, auto& value) {
    if (field.is_required) need(field.key, value);
    else allow(field.key, value);
  }

  /// Takes the plain values that are not a signal's own three.
  void take_field(const EventField& /*field*/, OwnFields& fields) {
    taken_ = object_.size();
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

  bool take(std::string_view key, auto& value) {
    const auto found = object_.find(key);
    if (found == object_.end() || found->is_null()) return false;
    key_ = key;
    ++taken_;
    try {
      read(*found, value);
    } catch (const Error& fault) {
      fail("field \"{}\": {}", key, fault.what());
    }
    return true;
  }

  double tiles(const Json& json, double low, double high) const {
    const double value = dialect_.in_tiles(key_, number(json, -1e15, 1e15));
    if (value >= low && value <= high) return value;
    if (repairs_ == nullptr)
      fail("{} is outside the limit of {} to {} tiles; a header or a map can give an origin and a scale",
           value, low, high);
    constexpr double within_any_view = 20;
    repairs_->emplace_back("a place or size was brought onto the map, for want of an origin and a scale");
    return std::clamp(value, std::max(0.0, low), within_any_view);
  }

  static double number(const Json& json, double low, double high) {
    if (json.is_string()) return parse_number(json.get_ref<const std::string&>(), low, high);
    if (!json.is_number()) fail("expected a number, not {}", json.type_name());
    const auto value = json.get<double>();
    if (value < low || value > high) fail("{} is outside the limit of {} to {}", value, low, high);
    return value;
  }

  void read(const Json& json, int& value) const {
    const Bounds bounds = bounds_.value_or(any_whole);
    const bool is_size =
        (key_ == "width" || key_ == "height") && (dialect_.scale != 1 || repairs_ != nullptr);
    const double exact =
        is_size ? std::ceil(tiles(json, 1e-9, bounds.high)) : number(json, bounds.low, bounds.high);
    if (exact != std::floor(exact)) fail("expected a whole number, not {}", exact);
    value = static_cast<int>(exact);
  }

  void read(const Json& json, Thing& thing) const {
    IdTable& table = dialect_.ids.at(thing.table);
    const bool introduces = key_ == "id";
    std::optional<int> number = whole_id(json);
    const std::string text = number ? std::to_string(*number) : scalar_text(json);
    if (number) number = table.as_itself(*number, introduces);
    if (!number) number = introduces ? table.introduce(text) : table.find(text);
    if (!number) fail("unknown {0} {1}: a \"{0}\" line must introduce it first", key_, in_quotes(text));
    thing.id = *number;
  }

  static std::optional<int> whole_id(const Json& json) {
    if (json.is_boolean()) fail("expected a number or text");
    const bool is_digits =
        json.is_string() && !json.get_ref<const std::string&>().empty() &&
        json.get_ref<const std::string&>().size() < 16 &&
        json.get_ref<const std::string&>().find_first_not_of("0123456789 ") == std::string::npos;
    const double value = json.is_number() || is_digits ? number(json, -1e300, 1e300) : -1;
    const bool fits = value >= 0 && value <= std::numeric_limits<int>::max() && value == std::floor(value);
    return fits ? std::optional(static_cast<int>(value)) : std::nullopt;
  }

  void read(const Json& json, MilliTiles& value) const {
    const Bounds bounds = bounds_.value_or(any_place);
    value = scaled(one_tile, tiles(json, bounds.low, bounds.high));
  }

  void read(const Json& json, std::optional<MilliTiles>& value) const {
    MilliTiles distance;
    read(json, distance);
    value = distance;
  }

  static void read(const Json& json, std::vector<std::string>& texts) {
    if (!json.is_array()) fail("expected a list, not {}", json.type_name());
    for (const Json& item : json) read(item, texts.emplace_back());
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
    if (tree.kind == Node::Kind::value) {
      tree.text = scalar_text(json);
      return;
    }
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

  static void read(const Json& json, std::string& text) {
    if (!json.is_string()) fail("expected text, not {}", json.type_name());
    text = trimmed(json.get_ref<const std::string&>());
  }

  static void read(const Json& json, Choice& choice) {
    std::string name;
    read(json, name);
    choice.index = static_cast<int>(require_name("name", name, choice.names));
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
  Dialect& dialect_;
  std::vector<std::string>* repairs_;
  std::string_view key_;
  std::optional<Bounds> bounds_;
  std::size_t taken_ = 0;
};

ParsedLine parse_fields(const Json& json, Dialect& dialect, bool is_lenient) {
  ParsedLine parsed;
  FieldReader reader(json, dialect, is_lenient ? &parsed.repairs : nullptr);
  reader.need("type", parsed.type);
  if (parsed.type == "header") fail("a second header: a log holds one game");
  const auto known = std::ranges::find_if(
      event_kinds(), [&](const auto& one) { return same_name(parsed.type, one.second->type); });
  if (known == event_kinds().end()) return parsed;
  const EventKind& kind = *known->second;
  reader.need("t", parsed.stamp);
  if (kind.sets_origin) reader.frame_of_reference();
  parsed.what = kind.visit(nullptr, reader);
  if (reader.has_read_all()) return parsed;
  const std::vector<EventField> fields = kind.fields();
  for (const auto& item : json.items()) {
    if (std::ranges::count(fields, item.key(), &EventField::key) == 0) parsed.strangers.push_back(item.key());
  }
  return parsed;
}

}  // namespace

std::vector<std::string_view> event_types() {
  std::vector<std::string_view> types;
  for (const auto& kind : event_kinds()) types.push_back(kind.second->type);
  return types;
}

std::vector<std::string> LogHeader::all_assignments() const {
  std::vector<std::string> all = assignments;
  if (seed) all.push_back(fmt::format("seed={}", *seed));
  if (duration) all.push_back("duration=" + duration->text());
  return all;
}

LogHeader parse_header(std::string_view line, Dialect& dialect) {
  const Json json = parse_object(line);
  FieldReader reader(json, dialect);
  std::string format;
  if (!reader.allow("format", format)) {
    fail(R"(the log must open with {{"type":"header","format":"{}","version":{}}})", log_format, log_version);
  }
  if (format != log_format) fail("this is a {} log, not a \"{}\" log", in_quotes(format), log_format);
  int version = 0;
  reader.required("version", version, {}, Bounds{1, std::numeric_limits<int>::max()});
  if (version > log_version)
    fail("the log has version {}, and this Crosstown reads up to {}", version, log_version);
  LogHeader header;
  reader.allow("scenario", header.scenario);
  reader.allow("seed", header.seed);
  reader.allow("duration", header.duration);
  reader.allow("assignments", header.assignments);
  reader.allow("lenient", header.is_lenient);
  reader.allow("opening", header.opening);
  reader.allow("live", header.is_live);
  reader.allow("save_lines", header.save_lines);
  if (double origin = 0; reader.allow("time_origin", origin)) dialect.time_origin = origin;
  reader.frame_of_reference();
  return header;
}

std::string parse_save_line(std::string_view line) {
  const Json json = parse_object(line);
  const auto text = json.find("base64");
  std::string bytes;
  if (text == json.end() || !text->is_string() || !absl::Base64Unescape(text->get<std::string>(), &bytes))
    fail("expected a part of the save that the log goes on from");
  return bytes;
}

ParsedLine parse_event(std::string_view line, Dialect& dialect, bool is_lenient) {
  return parse_fields(parse_object(line), dialect, is_lenient);
}

ParsedLine parse_event(std::string_view type, double stamp, const OwnFields& fields, Dialect& dialect) {
  Json json = Json::object();
  for (const auto& field : fields)
    std::visit([&](const auto& value) { json[field.first] = value; }, field.second);
  json["type"] = type;
  json["t"] = stamp;
  return parse_fields(json, dialect, false);
}

}  // namespace crosstown::events
