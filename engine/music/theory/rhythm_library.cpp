#include "core/names.hpp"
#include "theory/rhythm.hpp"

namespace crosstown::theory {
namespace {

struct Family {
  std::string_view name;
  std::vector<Rhythm> rhythms;
};

/// Steps and offset are counted in `division`ths of a beat.
Rhythm counted(int division, const std::vector<int>& counts, int late = 0) {
  std::vector<BeatTicks> steps;
  steps.reserve(counts.size());
  for (const int count : counts) steps.push_back(one_beat / division * count);
  return Rhythm(steps, one_beat / division * late);
}

std::vector<Family> claves() {
  return {
      {"custom", {counted(4, {2, 3, 2, 4, 2, 3})}},
      {"bell 1", {counted(4, {3, 3, 4, 2, 4})}},
      {"bell 2", {counted(4, {3, 1, 3, 1, 2, 2, 3, 1})}},
      {"bell 3", {counted(4, {1, 2, 1, 2, 2, 2, 2, 2, 2})}},
      {"son clave", {counted(4, {3, 3, 3, 3, 4})}},
      {"jobim", {counted(4, {3, 3, 4, 3, 3})}},
      {"samba a", {counted(4, {1, 2, 2, 2, 1, 2, 2, 2, 2})}},
      {"samba b", {counted(4, {2, 2, 2, 1, 2, 2, 2, 3}, 1)}},
      {"samba c", {counted(4, {2, 3, 4, 3, 2, 2}, 1)}},
      {"partido alto", {counted(4, {2, 3, 2, 2, 3, 2, 2})}},
      {"maracatu 3:2", {counted(4, {1, 2, 1, 2, 2, 2, 2, 1, 2, 1})}},
      {"maracatu 2:3", {counted(4, {2, 2, 2, 2, 1, 2, 1, 2, 2})}},
      {"ijexa", {counted(4, {1, 2, 2, 1, 2, 2, 2, 2, 2})}},
  };
}

std::vector<Family> make_library() {
  std::vector<Family> library = claves();
  Family all_claves{"claves", {}};
  for (const Family& clave : library) all_claves.rhythms.push_back(clave.rhythms.front());
  library.push_back(all_claves);
  library.push_back({"duplets",
                     {counted(2, {1}), counted(2, {2}), counted(2, {2}, 1), counted(2, {3, 3, 2}),
                      counted(2, {2, 1, 1}), counted(2, {1, 2, 1, 2, 2}), counted(2, {3}), counted(4, {3}),
                      counted(4, {3, 3, 2}), counted(2, {1, 3}, 1)}});
  library.push_back({"triplets",
                     {counted(3, {2}), counted(3, {2, 1}), counted(3, {4}), counted(3, {3, 2, 1}),
                      counted(3, {2, 2, 3, 2, 3}), counted(3, {3}, 2)}});
  library.push_back({"quintuplets",
                     {counted(5, {4}), counted(5, {3, 2}), counted(5, {2, 3, 5}), counted(5, {3, 3, 4}),
                      counted(5, {5}, 3)}});
  library.push_back({"euclidean", {}});
  for (const Gate gate :
       {Gate{3, 8}, Gate{5, 16}, Gate{7, 16}, Gate{5, 12}, Gate{2, 5}, Gate{3, 7}, Gate{4, 9}})
    library.back().rhythms.push_back(euclidean(gate, one_beat / 4));
  return library;
}

const std::vector<Family>& families() {
  static const std::vector<Family> library = make_library();
  return library;
}

}  // namespace

std::vector<std::string_view> rhythm_names() { return names_in(families()); }

std::vector<Rhythm> rhythms_named(std::string_view name) {
  return families()[require_name("rhythm", name, rhythm_names())].rhythms;
}

}  // namespace crosstown::theory
