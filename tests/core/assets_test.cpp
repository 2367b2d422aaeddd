#include "core/assets.hpp"

#include "core/pack.hpp"
#include "support/check.hpp"

namespace crosstown {

TEST_CASE("assets: one content is made once, while anything holds it, and is then freed") {
  const Assets store = Assets().with_file("a", "same").with_file("b", "same").with_file("c", "other");
  int made = 0;
  const auto text_of_file = [&](const Assets& assets, const char* name) {
    return assets.share<std::string>(assets.hash_of(name), [&] {
      ++made;
      return assets.read_whole(name);
    });
  };
  auto held = text_of_file(store, "a");
  CHECK(text_of_file(store, "b") == held);
  CHECK(made == 1);
  CHECK(*text_of_file(store, "c") == "other");
  CHECK(text_of_file(Assets().with_file("a", "same"), "a") != held);
  const std::weak_ptr<const std::string> watched = held;
  held.reset();
  CHECK(watched.expired());
  CHECK(*text_of_file(store, "a") == "same");
  CHECK(made == 4);
}

TEST_CASE("assets: a record notices a file that changes, or that was missing and has come") {
  std::map<std::string, std::string> files{{"there", "one"}};
  const auto reader = [&](const std::string& name) {
    return files.contains(name) ? source_of(files[name]) : nullptr;
  };
  for (const std::string name : {"there", "missing"}) {
    const Assets assets = Assets().mounted("", reader, Assets::Contents::may_change).with_new_record();
    assets.record(name);
    CHECK(!assets.has_changed(true));
    files[name] = "two";
    CHECK(assets.has_changed(true));
  }
}

TEST_CASE("assets: a pack with any one byte changed is refused") {
  const std::string bytes = bytes_of(Pack{"a.yaml", {{"a.yaml", "name: A"}}});
  const Mounted whole = mount_pack(Assets(), "a.crosstown", source_of(bytes));
  CHECK(whole.assets.read_whole(whole.path) == "name: A");
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string damaged = bytes;
    damaged[at] ^= 1;
    CHECK_THROWS_AS(mount_pack(Assets(), "a.crosstown", source_of(damaged)), Error);
  }
}

}  // namespace crosstown
