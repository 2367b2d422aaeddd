// Sections of keys whose type their holder does not know.
#pragma once

#include <memory>
#include <vector>

#include "core/declaration.hpp"

namespace crosstown {

class AnyKeys {
 public:
  /// A section may also have a `complete`, which runs after its keys have been read.
  template <class Section>
  static AnyKeys of() {
    return AnyKeys(std::make_unique<Held<Section>>());
  }

  AnyKeys(const AnyKeys& other) : held_(other.held_->clone()) {}
  /// A section of the same type stays where it is, since whatever is playing refers to it.
  AnyKeys& operator=(const AnyKeys& other) {
    if (this != &other && !held_->assign(*other.held_)) held_ = other.held_->clone();
    return *this;
  }

  /// Null for another type.
  template <class Section>
  const Section* as() const {
    const auto* held = dynamic_cast<const Held<Section>*>(held_.get());
    return held != nullptr ? &held->section : nullptr;
  }

  void keys(auto& key) { held_->keys(key); }

 private:
  struct Holder {
    virtual ~Holder() = default;
    virtual std::unique_ptr<Holder> clone() const = 0;
    virtual bool assign(const Holder& other) = 0;
    virtual void keys(SectionReader& key) = 0;
    virtual void keys(Declarer& key) = 0;
  };

  template <class Section>
  struct Held final : Holder {
    std::unique_ptr<Holder> clone() const override { return std::make_unique<Held>(*this); }
    bool assign(const Holder& other) override {
      const auto* same = dynamic_cast<const Held*>(&other);
      if (same != nullptr) section = same->section;
      return same != nullptr;
    }
    void keys(SectionReader& key) override {
      section.keys(key);
      if constexpr (requires { section.complete(key.section()); }) {
        if (key.is_sound_so_far()) section.complete(key.section());
      }
    }
    void keys(Declarer& key) override { section.keys(key); }

    Section section;
  };

  explicit AnyKeys(std::unique_ptr<Holder> held) : held_(std::move(held)) {}

  std::unique_ptr<Holder> held_;
};

/// The keys that extensions put among those of `Owner`.
template <class Owner>
class AddedKeys {
 public:
  /// Before any scenario is loaded.
  template <class Section>
  static void add() {
    defaults().push_back(AnyKeys::of<Section>());
  }

  template <class Section>
  const Section& of() const {
    for (const AnyKeys& keys : sections_) {
      if (const auto* section = keys.as<Section>()) return *section;
    }
    fail("an extension is used before it has been added");
  }

  void keys(auto& key) {
    for (AnyKeys& section : sections_) section.keys(key);
  }

 private:
  static std::vector<AnyKeys>& defaults() {
    static std::vector<AnyKeys> all;
    return all;
  }

  std::vector<AnyKeys> sections_ = defaults();
};

}  // namespace crosstown
