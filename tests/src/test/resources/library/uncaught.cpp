// An exception that nothing will catch ends the program at its throw, before any destructor runs.
#include <cstdlib>
#include <exception>
#include <iostream>
#include <regex>
#include <stdexcept>

extern char **environ;

struct Loud {
  int *count;
  ~Loud() { ++*count; }
};

struct Failing : std::streambuf {
  int overflow(int) override { throw 1; }
};

static int destroyed;

[[gnu::noinline]] static int descend(int depth, int thrown) {
  Loud loud{&destroyed};
  if (depth == 0) {
    if (thrown == 1) throw std::runtime_error("deep");
    if (thrown == 2) throw 2.5;
    return 0;
  }
  try {
    // The inner call of this very site has ended by the time that the second one throws.
    return descend(depth - 1, 0) + descend(depth - 1, thrown) + 1;
  } catch (const std::logic_error &) {
    return -1;
  }
}

[[gnu::noinline]] static int retry(int depth) {
  try {
    if (depth > 0) retry(depth - 1);
    return descend(1, 1);
  } catch (const std::exception &) {
    return depth;
  }
}

int main(int, char **, char **envp) {
  std::cout << (envp == environ) << (std::cin.tie() == &std::cout) << (std::cerr.tie() == &std::cout)
            << !std::clog.tie() << ' ' << std::cerr.flags() << ' ' << std::clog.flags() << '\n';
  for (int code = 0; code < 14; code++) {
    try {
      std::__throw_regex_error(std::regex_constants::error_type(code));
    } catch (const std::regex_error &error) {
      std::cout << error.what() << '\n';
    }
  }
  Failing buffer;
  std::cout << (std::ostream(&buffer) << "lost").bad() << '\n';

  int sum = 0;
  for (int i = 0; i < 100; i++) {
    try {
      sum += retry(i % 4) + descend(3, i % 3);
    } catch (...) {
      sum += 100;
    }
  }
  std::cout << sum << ' ' << destroyed << '\n';
  std::set_terminate([] {
    std::cout << "terminated after " << destroyed << ' ' << std::uncaught_exceptions() << std::endl;
    std::_Exit(5);
  });
  Loud loud{&destroyed};
  descend(3, 1);
}
