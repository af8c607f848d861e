// The parts of the C++17 library that everyday programs reach for.
#include <any>
#include <array>
#include <bitset>
#include <charconv>
#include <chrono>
#include <complex>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <mutex>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <shared_mutex>
#include <sstream>
#include <system_error>
#include <unordered_set>
#include <variant>

struct Shouting : std::streambuf {
  int overflow(int c) override { return std::cout.rdbuf()->sputc(std::toupper(c)); }
};

static std::ostringstream started() {
  std::ostringstream out;
  out << "moved ";
  return out;
}

template <class F> static void attempt(F action) {
  try {
    action();
  } catch (const std::system_error &error) {
    std::cout << error.code().value() << ' ' << error.code().category().name() << ' ' << error.what() << '\n';
  } catch (const std::exception &error) {
    std::cout << error.what() << '\n';
    try { std::rethrow_if_nested(error); } catch (int cause) { std::cout << "because " << cause << '\n'; }
  }
}

static void streams() {
  std::ofstream("table.txt") << "3 1 2\nname \"two words\"\n";
  std::ifstream file("table.txt");
  std::string all((std::istreambuf_iterator<char>(file)), {}), key, value;
  std::remove("table.txt");
  std::istringstream in(all);
  std::vector<int> numbers(std::istream_iterator<int>(in), {});
  in.clear();
  in >> key >> std::quoted(value);
  std::copy(numbers.begin(), numbers.end(), std::ostream_iterator<int>(std::cout, ","));
  std::cout << key << '=' << value << ' ' << std::bitset<10>(77) << std::complex<double>(1, 2) * 1.5 << '\n';

  Shouting shouting;
  std::ostream loud(&shouting);
  loud.copyfmt(std::cout);
  loud.imbue(std::locale::classic());
  loud << "quiet " << 1e100 << std::endl;
  std::ostringstream moved = started(), other(std::move(moved));
  other << 5;
  std::cout << other.str() << ' ' << std::isalpha('x', std::locale()) << std::toupper('x', std::locale()) << '\n';
  std::tm date{};
  date.tm_year = 99, date.tm_mday = 2;
  std::cout << std::put_time(&date, "%F") << '\n';
  attempt([] {
    std::istringstream empty;
    empty.exceptions(std::ios::failbit);
    int number;
    empty >> number;
  });
}

int main() {
  auto start = std::chrono::steady_clock::now();
  streams();
  std::mt19937 engine(42);
  std::normal_distribution<> normal(0, 1);
  std::priority_queue<double> largest;
  for (int i = 0; i < 50; i++) largest.push(normal(engine));
  std::unordered_set<double> seen{largest.top(), 0.5};
  std::random_device device;
  std::cout << largest.top() << ' ' << seen.size() << ' ' << std::uniform_int_distribution<>(5, 5)(device) << '\n';

  std::array<char, 40> digits{};
  double parsed;
  std::to_chars(digits.data(), digits.data() + 39, 0.1 + 0.2);
  std::from_chars(digits.data(), digits.data() + 39, parsed);
  std::cout << digits.data() << ' ' << parsed << ' ' << std::to_string(2.5) << ' ' << std::stod("1e3") << '\n';

  std::once_flag once;
  std::mutex mutex;
  std::shared_mutex shared;
  for (int i = 0; i < 2; i++) {
    std::lock_guard guard(mutex);
    std::shared_lock reading(shared);
    std::call_once(once, [] { std::cout << "once\n"; });
  }
  std::variant<int, std::string> either = "text";
  attempt([&] { (void)std::get<int>(either); });
  attempt([] { (void)std::any_cast<int>(std::any(1.5)); });
  attempt([] { (void)std::optional<int>().value(); });
  attempt([] { throw std::system_error(ENOENT, std::generic_category(), "open"); });
  attempt([] { try { throw 3; } catch (int) { std::throw_with_nested(std::logic_error("outer")); } });
  std::cout << (std::make_error_code(std::errc::invalid_argument) == std::errc::invalid_argument)
            << (std::chrono::steady_clock::now() >= start) << std::endl;
}
