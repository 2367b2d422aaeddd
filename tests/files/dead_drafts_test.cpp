#include "files/dead_drafts.hpp"

#include "core/platform/file_claim.hpp"
#include "support/check.hpp"
#include "support/folder.hpp"

namespace crosstown::tools {
namespace {

/// Linux gives no process so high an id.
const std::string draft_of_no_process = ".crosstown-99999999-0000abcd.part";
const std::string brief_run = "crosstown simulate rio --duration 1 -o out >/dev/null";
const std::string long_render = R"(crosstown render los-angeles --duration 20h -o a.wav &
  until [[ $(find . -name '.*.part' -size +100k) ]]; do kill -0 $! || exit; sleep 0.01; done; )";

/// The shell does `before` first, with the file's name in $file.
bool outlives_a_run(const std::string& name, const std::string& idle, const std::string& before = "true") {
  const Folder folder;
  folder.write(name, "half a render");
  const auto run = folder.run(
      fmt::format("set -e; file='{}'; {}; touch -hd '{} ago' \"$file\"; {}", name, before, idle, brief_run));
  REQUIRE_MESSAGE(run.status == 0, run.errors);
  return std::filesystem::exists(folder.path(name));
}

}  // namespace

TEST_CASE("drafts: the next run removes those of a killed render") {
  const Folder folder;
  folder.write("a.wav", "earlier");
  REQUIRE(folder.run(long_render + "kill -KILL $!; wait $!").status == 128 + 9);
  REQUIRE(folder.files().size() > 1);
  folder.run(brief_run);
  CHECK(folder.files() == std::vector<std::string>{"a.wav", "out"});
  CHECK(folder.read("a.wav") == "earlier");
}

TEST_CASE("drafts: those of a live render stay, however long it has been stopped") {
  const auto run =
      Folder().run(long_render + "kill -STOP $!; before=$(ls .*.part); touch -d '1 year ago' $before; " +
                   brief_run + "; after=$(ls .*.part); kill -KILL $!; [[ $before == \"$after\" ]]");
  CHECK(run.status == 0);
}

TEST_CASE("drafts: a claim protects one whose process cannot be seen, as in another container") {
  const Folder folder;
  {
    platform::FileClaim claim;
    REQUIRE(std::fclose(claim.create(folder.path(draft_of_no_process))) == 0);
    folder.run(brief_run);
    CHECK(folder.files() == std::vector<std::string>{draft_of_no_process, "out"});
  }
  folder.run(brief_run);
  CHECK(folder.files() == std::vector<std::string>{"out"});
}

TEST_CASE("drafts: an unclaimed one stays for a day if a process has its id") {
  CHECK(outlives_a_run(new_draft_name(), "23 hours"));
  CHECK_FALSE(outlives_a_run(new_draft_name(), "25 hours"));
}

TEST_CASE("drafts: a user's file is never taken for one") {
  for (const char* name : {"a.part", ".crosstown-notes.part", ".crosstown-99999999-0000000g.part",
                           ".crosstown-99999999-00000001.part.wav", "my.crosstown-99999999-00000001.part"})
    CHECK_MESSAGE(outlives_a_run(name, "1 year"), name);
  CHECK(outlives_a_run(draft_of_no_process, "1 year", "mv $file mine; ln -s mine $file"));
  CHECK(outlives_a_run(draft_of_no_process, "1 year", "rm $file; mkdir $file"));
}

TEST_CASE(
    "drafts: the lock that a killed run left goes too, but not a file of that name with anything in it") {
  const std::string render = "crosstown render rio --duration 1 --no-audio -o a.wav";
  CHECK_FALSE(outlives_a_run(".crosstown.lock", "0 seconds", ": >$file; " + render + "; file=."));
  CHECK(outlives_a_run(".crosstown.lock", "1 year", render));
}

TEST_CASE("drafts: one with this process's id is an earlier run's, and a folder is listed only once") {
  const Folder folder;
  folder.write(new_draft_name(), "");
  remove_dead_drafts(folder.path(""));
  CHECK(folder.files().empty());
  folder.write(new_draft_name(), "");
  remove_dead_drafts(folder.path(""));
  CHECK(folder.files().size() == 1);
}

}  // namespace crosstown::tools
