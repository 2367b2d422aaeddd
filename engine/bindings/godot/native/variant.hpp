// A value of Godot's, of any type. Its methods are called by name, as a script would call them.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bindings/godot/native/interface.hpp"

namespace crosstown::godot {

class Variant {
 public:
  using Type = GDExtensionVariantType;

  Variant() = default;
  explicit Variant(bool flag);
  explicit Variant(std::int64_t number);
  explicit Variant(int number) : Variant(std::int64_t{number}) {}
  explicit Variant(double number);
  explicit Variant(std::string_view text);
  explicit Variant(const char* text) : Variant(std::string_view(text)) {}
  explicit Variant(const std::vector<std::string>& texts);
  Variant(const Variant& other) { host->copy(&storage_, &other.storage_); }
  Variant& operator=(Variant other) {
    std::swap(storage_, other.storage_);
    return *this;
  }
  ~Variant() { host->destroy(&storage_); }

  static Variant copy_of(GDExtensionConstVariantPtr value);
  static Variant empty(Type type);
  static Variant name(std::string_view text) {
    return Variant(text).as(GDEXTENSION_VARIANT_TYPE_STRING_NAME);
  }
  static Variant of_bytes(std::string_view bytes);
  static Variant of_object(GDExtensionObjectPtr object);
  static Variant singleton(std::string_view called) {
    return of_object(host->singleton(name(called).inside()));
  }
  /// From keys and values in turn.
  static Variant dictionary() { return empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY); }
  static Variant dictionary(const char* key, const auto& value, const auto&... others) {
    Variant entries = dictionary(others...);
    entries.call("set", key, value);
    return entries;
  }

  // These throw an Error if Godot cannot convert the value, or has no such method for it.
  bool flag() const { return *static_cast<bool*>(as(GDEXTENSION_VARIANT_TYPE_BOOL).inside()); }
  std::int64_t integer() const {
    return *static_cast<std::int64_t*>(as(GDEXTENSION_VARIANT_TYPE_INT).inside());
  }
  double number() const { return *static_cast<double*>(as(GDEXTENSION_VARIANT_TYPE_FLOAT).inside()); }
  std::string text() const;
  std::vector<Variant> items() const;
  std::vector<std::string> texts() const;
  std::string bytes() const;
  Variant operator[](const char* key) const { return call("get", key); }
  Variant call(std::string_view method, const auto&... arguments) const {
    return call_with(method, {Variant(arguments)...});
  }

  /// Nil, a null object, zero and an empty value are nothing.
  bool is_something() const { return host->is_something(&storage_) != 0; }
  Type type() const { return host->type_of(&storage_); }
  /// The value itself, such as a String, as the interface takes it. It lasts as long as this.
  void* inside() const { return host->getter_for(type())(&storage_); }
  /// `place` holds nil.
  void give_to(GDExtensionVariantPtr place) const { host->copy(place, &storage_); }

 private:
  Variant as(Type wanted) const;
  Variant call_with(std::string_view method, std::initializer_list<Variant> arguments) const;

  /// All zeros is nil. There is room for a Godot that was built with double precision.
  mutable std::array<std::uint64_t, 5> storage_{};
};

}  // namespace crosstown::godot
