// Parses, edits, patches and converts documents with nlohmann/json, errors included.
#include <iostream>

#include <nlohmann/json.hpp>

using nlohmann::json;

int main() {
  json document = json::parse(R"({"name": "caf\u00e9", "ratio": 0.1e-2, "big": 18446744073709551615,
                                  "tags": ["a", null, true, -7], "nested": {"pi": 3.141592653589793}})");
  json edited = document;
  edited["tags"].push_back({{"depth", 2}});
  edited.erase("ratio");
  for (int i = 0; i < 5; i++) edited["squares"][std::to_string(i)] = i * i / 3.0;
  std::cout << edited.dump(2) << '\n' << json::diff(document, edited) << '\n';
  std::cout << (json::from_cbor(json::to_cbor(edited)) == edited) << std::endl;
  for (const char *text : {"[1, 2", "{\"tags\": 3}", "{}"}) {
    try {
      std::cout << json::parse(text).at("tags").get<std::string>();
    } catch (const json::exception &error) {
      std::cout << error.id << ' ' << error.what() << '\n';
    }
  }
}
