#include "bindings/godot/native/variant.hpp"

#include <cstring>

#include "core/error.hpp"

namespace crosstown::godot {

Variant::Variant(bool flag) { host->wrapper_for(GDEXTENSION_VARIANT_TYPE_BOOL)(&storage_, &flag); }

Variant::Variant(std::int64_t number) { host->wrapper_for(GDEXTENSION_VARIANT_TYPE_INT)(&storage_, &number); }

Variant::Variant(double number) { host->wrapper_for(GDEXTENSION_VARIANT_TYPE_FLOAT)(&storage_, &number); }

// An empty String owns nothing, so another can be made in its place.
Variant::Variant(std::string_view text) : Variant(empty(GDEXTENSION_VARIANT_TYPE_STRING)) {
  if (!text.empty()) host->new_string(inside(), text.data(), std::ssize(text));
}

Variant::Variant(const std::vector<std::string>& texts)
    : Variant(empty(GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY)) {
  for (const std::string& one : texts) call("append", one);
}

Variant Variant::copy_of(GDExtensionConstVariantPtr value) {
  Variant copy;
  host->copy(&copy.storage_, value);
  return copy;
}

Variant Variant::empty(Type type) {
  Variant made;
  GDExtensionCallError fault{};
  host->construct(type, &made.storage_, nullptr, 0, &fault);
  return made;
}

Variant Variant::of_bytes(std::string_view bytes) {
  Variant array = empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  array.call("resize", static_cast<std::int64_t>(bytes.size()));
  if (!bytes.empty()) std::memcpy(host->byte_at(array.inside(), 0), bytes.data(), bytes.size());
  return array;
}

Variant Variant::of_object(GDExtensionObjectPtr object) {
  Variant made;
  host->wrapper_for(GDEXTENSION_VARIANT_TYPE_OBJECT)(&made.storage_, &object);
  return made;
}

std::string Variant::text() const {
  const Variant string = as(GDEXTENSION_VARIANT_TYPE_STRING);
  std::string letters(host->read_string(string.inside(), nullptr, 0), '\0');
  host->read_string(string.inside(), letters.data(), std::ssize(letters));
  return letters;
}

std::vector<Variant> Variant::items() const {
  std::vector<Variant> all(call("size").integer());
  for (std::int64_t index = 0; index < std::ssize(all); ++index) all[index] = call("get", index);
  return all;
}

std::vector<std::string> Variant::texts() const {
  std::vector<std::string> all;
  for (const Variant& item : items()) all.push_back(item.text());
  return all;
}

std::string Variant::bytes() const {
  const Variant array = as(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  std::string all(array.call("size").integer(), '\0');
  if (!all.empty()) std::memcpy(all.data(), host->byte_at(array.inside(), 0), all.size());
  return all;
}

Variant Variant::as(Type wanted) const {
  Variant converted;
  const GDExtensionConstVariantPtr from = &storage_;
  GDExtensionCallError fault{};
  host->construct(wanted, &converted.storage_, &from, 1, &fault);
  if (fault.error != GDEXTENSION_CALL_OK) fail("expected a number, a text or a flag");
  return converted;
}

Variant Variant::call_with(std::string_view method, std::initializer_list<Variant> arguments) const {
  std::vector<GDExtensionConstVariantPtr> places;
  for (const Variant& argument : arguments) places.push_back(&argument.storage_);
  Variant result;
  GDExtensionCallError fault{};
  host->call(&storage_, name(method).inside(), places.data(), std::ssize(places), &result.storage_, &fault);
  if (fault.error != GDEXTENSION_CALL_OK) fail("Godot refused a call of {}", in_quotes(method));
  return result;
}

}  // namespace crosstown::godot
