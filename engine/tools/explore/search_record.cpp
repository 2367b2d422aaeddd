#include <nlohmann/json.hpp>

#include "explore/search.hpp"

namespace crosstown::explore {

namespace {

nlohmann::json json_of(const PlayThrough& game) { return {{"city", game.has_city}, {"log", game.text()}}; }

PlayThrough game_in(const nlohmann::json& json) {
  return PlayThrough::from_text(json.at("log"), json.at("city"));
}

SearchResult result_in(const nlohmann::json& json) {
  SearchResult result{json.at("plays"),
                      {json.at("played").get<std::int64_t>()},
                      {json.at("played_with_audio").get<std::int64_t>()}};
  for (const nlohmann::json& one : json.at("sightings"))
    result.see(scenario::parse_fault_name(one.at("name").get<std::string>()),
               {game_in(one), one.at("audio")});
  for (const nlohmann::json& one : json.at("samples"))
    result.samples.push_back({game_in(one), one.at("heard").get<std::set<Item>>()});
  return result;
}

}  // namespace

std::string record_of(const SearchResult& result, const std::string& fingerprint) {
  nlohmann::json json{{"fingerprint", fingerprint},
                      {"plays", result.plays},
                      {"played", result.played.count},
                      {"played_with_audio", result.played_with_audio.count}};
  json["sightings"] = json["samples"] = nlohmann::json::array();
  for (const auto& [name, sighting] : result.sightings)
    json["sightings"]
        .emplace_back(json_of(sighting.game))
        .update({{"name", name.text()}, {"audio", sighting.needs_audio}});
  for (const Sample& sample : result.samples)
    json["samples"].emplace_back(json_of(sample.game))["heard"] = sample.heard;
  return json.dump() + "\n";
}

std::optional<SearchResult> read_record(const std::string& text, const std::string& fingerprint) {
  try {
    const nlohmann::json json = nlohmann::json::parse(text);
    return json.at("fingerprint") == fingerprint ? std::optional(result_in(json)) : std::nullopt;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace crosstown::explore
