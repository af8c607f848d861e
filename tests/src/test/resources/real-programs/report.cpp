// Formats a table of mixed values with {fmt}.
#define FMT_HEADER_ONLY
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

static void run(int round) {
  std::map<std::string, std::vector<double>> series;
  for (int i = 0; i < 60; i++) series[fmt::format("s{:02x}", i * i % 7)].push_back((i + round) / 7.0);
  fmt::memory_buffer table;
  for (auto &[name, values] : series) {
    fmt::format_to(std::back_inserter(table), "{:*^9}|{:>+12.4f}|{:e}|{:#b}|{}\n", name, values.front(), values.back(),
                   values.size(), values);
  }
  if (round % 10000 != 0) return;
  fmt::print("{}", fmt::to_string(table));
  try {
    fmt::print(fmt::runtime("{:d}"), "text");
  } catch (const fmt::format_error &error) {
    fmt::print("{}\n", error.what());
  }
}

int main(int argc, char **argv) {
  int rounds = argc > 1 ? atoi(argv[1]) : 1;
  for (int round = 0; round < rounds; round++) run(round);
}
