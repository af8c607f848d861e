// Parses, edits, patches and converts documents with nlohmann/json, errors included.
#include <cstdlib>
#include <iostream>

#include <nlohmann/json.hpp>

using nlohmann::json;

static void run(int round) {
  json document = json::parse(R"({"name": "caf\u00e9", "ratio": 0.1e-2, "big": 18446744073709551615,
                                  "tags": ["a", null, true, -7], "nested": {"pi": 3.141592653589793}})");
  json edited = document;
  edited["tags"].push_back({{"depth", 2}});
  edited.erase("ratio");
  for (int i = 0; i < 50; i++) edited["squares"][std::to_string(i)] = (i * i + round) / 3.0;
  std::string printed = edited.dump(2);
  json patch = json::diff(document, json::parse(printed));
  bool same = json::from_cbor(json::to_cbor(edited)) == document.patch(patch);
  if (same && round % 1000 != 0) return;
  std::cout << printed << '\n' << patch << '\n' << same << std::endl;
  for (const char *text : {"[1, 2", "{\"tags\": 3}", "{}"}) {
    try {
      std::cout << json::parse(text).at("tags").get<std::string>();
    } catch (const json::exception &error) {
      std::cout << error.id << ' ' << error.what() << '\n';
    }
  }
}

int main(int argc, char **argv) {
  int rounds = argc > 1 ? atoi(argv[1]) : 1;
  for (int round = 0; round < rounds; round++) run(round);
}
