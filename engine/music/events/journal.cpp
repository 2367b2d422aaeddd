#include "events/journal.hpp"
#include "core/limits.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace crosstown::events {

namespace {

constexpr std::int64_t most_int = std::numeric_limits<int>::max();

struct FieldPacker final : FieldVisitor {
  explicit FieldPacker(Packer& packer) : pack(packer) {}

  void visit(const EventField& /*field*/, Value value) override {
    std::visit([this](const auto* slot) { put(*slot); }, value);
  }

  void put(const std::string& text) { pack(text); }
  void put(double number) { pack(number); }
  void put(int number) { pack(std::int64_t{number}); }
  void put(Share part) { pack(part.count); }
  void put(MilliTiles distance) { pack(distance.count); }
  void put(Thing thing) { put(thing.id); }
  void put(Choice choice) { put(choice.index); }
  void put(bool flag) { put(flag ? 1 : 0); }
  void put(const std::optional<MilliTiles>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  void put(const Node& tree) {
    put(static_cast<int>(tree.kind));
    put(tree.key);
    put(tree.text);
    pack(std::int64_t{std::ssize(tree.children)});
    for (const Node& child : tree.children) put(child);
  }

  void put(const OwnFields& fields) {
    pack(std::int64_t{std::ssize(fields)});
    for (const auto& field : fields) {
      put(field.first);
      put(static_cast<int>(field.second.index()));
      std::visit([this](const auto& value) { put(value); }, field.second);
    }
  }

  Packer& pack;
};

struct FieldUnpacker final : FieldVisitor {
  explicit FieldUnpacker(Unpacker& unpacker) : unpack(unpacker) {}

  void visit(const EventField& its_field, Value value) override {
    current = its_field;
    std::visit([this](auto* slot) { get(*slot); }, value);
  }

  std::int64_t within(Bounds usual, std::int64_t unit = 1) {
    const Bounds bounds = current.bounds.value_or(usual);
    return unpack.whole(unit * bounds.low, unit * bounds.high);
  }
  void get(std::string& text) { text = unpack.text(); }
  void get(double& number) { number = unpack.number(); }
  void get(bool& flag) { flag = unpack.whole(0, 1) == 1; }
  void get(int& number) { number = static_cast<int>(within(any_whole)); }
  void get(Share& part) { part = {unpack.whole(0, whole_share.count)}; }
  void get(MilliTiles& distance) { distance = {within(any_place, one_tile.count)}; }
  void get(Thing& thing) {
    thing.id = static_cast<int>(unpack.whole(current.is_required ? 0 : -1, most_int));
  }
  void get(Choice& choice) { choice.index = static_cast<int>(unpack.whole(0, std::ssize(choice.names) - 1)); }
  void get(std::optional<MilliTiles>& value) {
    if (unpack.whole(0, 1) == 1) get(value.emplace());
  }

  void get(Node& tree, int depth = 0) {
    tree.kind = static_cast<Node::Kind>(unpack.whole(0, 3));
    get(tree.key);
    get(tree.text);
    for (auto left = unpack.whole(0, depth > limits::yaml_depth ? 0 : most_int); left > 0; --left)
      get(tree.children.emplace_back(), depth + 1);
  }

  void get(OwnFields& fields) {
    for (auto left = unpack.whole(0, most_int); left > 0; --left) {
      auto& field = fields.emplace_back(unpack.text(), 0.0);
      const std::int64_t kind = unpack.whole(0, 2);
      if (kind == 1) field.second = false;
      if (kind == 2) field.second = std::string();
      std::visit([this](auto& value) { get(value); }, field.second);
    }
  }

  Unpacker& unpack;
  EventField current;
};

}  // namespace

void Packer::operator()(std::int64_t number) { put_varint(bytes, zigzag(number)); }

void Packer::operator()(double number) { (*this)(std::bit_cast<std::int64_t>(number)); }

void Packer::operator()(const std::string& text) {
  (*this)(std::int64_t{std::ssize(text)});
  bytes += text;
}

void Packer::operator()(const Event& event) {
  const auto is_its_kind = [&](const auto& one) { return one.second == &event.what.kind(); };
  (*this)(std::int64_t{std::ranges::find_if(event_kinds(), is_its_kind)->first});
  (*this)((event.time - std::exchange(time_, event.time)).count);
  FieldPacker fields(*this);
  event.what.show_fields(fields);
}

void Packer::operator()(const Dialect& dialect) {
  for (const double number : {dialect.origin_x, dialect.origin_y, dialect.scale, dialect.y_up ? 1.0 : 0.0})
    (*this)(number);
  for (const IdTable& table : dialect.ids) {
    for (const std::int64_t number :
         {table.next, table.first_text.value_or(-1), std::int64_t{std::ssize(table.texts)}})
      (*this)(number);
    for (const auto& [number, text] : table.texts) {
      (*this)(std::int64_t{number});
      (*this)(text);
    }
  }
}

std::int64_t Unpacker::whole(std::int64_t low, std::int64_t high) {
  const std::int64_t number = unzigzag(bytes_.varint());
  if (number < low || number > high) fail("a number is out of its range");
  return number;
}

double Unpacker::number() {
  using Limits = std::numeric_limits<std::int64_t>;
  const auto value = std::bit_cast<double>(whole(Limits::min(), Limits::max()));
  if (!std::isfinite(value)) fail("a number is not finite");
  return value;
}

std::string_view Unpacker::text() {
  return bytes_.take(static_cast<std::size_t>(whole(0, std::ssize(bytes_.rest()))));
}

Dialect Unpacker::dialect() {
  Dialect dialect{number(), number(), number(), number() != 0};
  for (IdTable& table : dialect.ids) {
    table.next = whole(0, most_int + 1);
    if (const std::int64_t first = whole(-1, most_int); first >= 0) table.first_text = first;
    for (std::int64_t left = whole(0, most_int); left > 0; --left) {
      const auto id = static_cast<int>(whole(0, most_int));
      table.numbers[table.texts[id] = text()] = id;
    }
  }
  return dialect;
}

std::optional<Event> Unpacker::next() {
  if (bytes_.rest().empty()) return std::nullopt;
  const auto kind = event_kinds().find(static_cast<int>(whole(0, most_int)));
  if (kind == event_kinds().end()) fail("it holds a kind of event that this build does not have");
  time_ += Micros{whole(0, (longest_game - time_).count)};
  FieldUnpacker fields(*this);
  return Event{time_, ++line_, kind->second->visit(nullptr, fields)};
}

}  // namespace crosstown::events
