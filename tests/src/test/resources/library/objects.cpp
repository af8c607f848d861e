// Containers, virtual calls, run-time types and exceptions.
#include <algorithm>
#include <cstdio>
#include <deque>
#include <exception>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>
#include <system_error>
#include <typeinfo>
#include <unordered_map>
#include <vector>

struct Shape {
  virtual ~Shape() = default;
  virtual double area() const = 0;
};
struct Named {
  virtual ~Named() = default;
  std::string name = "a name too long for the short buffer";
};
struct Square : virtual Shape {
  double side = 3;
  double area() const override { return side * side; }
};
struct Tile : Named, Square {};
struct Trace {
  const char *what;
  ~Trace() { std::printf("leaving %s, %d in flight\n", what, std::uncaught_exceptions()); }
};
struct ParseError : Named, std::runtime_error {
  using std::runtime_error::runtime_error;
};

static void report(const std::function<void()> &action) {
  try {
    Trace trace{"report"};
    action();
  } catch (const std::out_of_range &e) {
    std::printf("range: %s\n", e.what());
  } catch (const std::exception &e) {
    std::printf("%s: %s\n", typeid(e).name(), e.what());
  } catch (const Shape *shape) {
    std::printf("shape of area %g\n", shape->area());
  } catch (int n) {
    std::printf("int %d\n", n);
  } catch (...) {
    std::puts("something else");
  }
}

static void containers() {
  std::map<int, int> ordered;
  std::unordered_map<std::string, int> hashed;
  std::list<int> list;
  std::deque<int> deque;
  unsigned state = 1, digest = 0;
  for (int i = 0; i < 600; i++) {
    int key = (state = state * 1103515245 + 12345) >> 24;
    if (i % 3 == 2) ordered.erase(key); else ordered[key] += i;
    hashed["key " + std::to_string(key)]++;
    list.push_front(key);
    deque.push_back(key);
  }
  list.sort();
  list.unique();
  list.reverse();
  std::stable_sort(deque.begin(), deque.end());
  for (auto i = ordered.rbegin(); i != ordered.rend(); ++i) digest = digest * 31 + i->first + i->second;
  for (auto &[key, count] : hashed) digest = digest * 31 + key.back() + count;
  std::printf("%u %zu %zu %d %d\n", digest, ordered.size(), hashed.bucket_count(), list.front(), deque[300]);
}

static void strings() {
  std::string s = "hello", t(20, '-');
  s += ", world";
  s.insert(0, t, 0, 5).append(3, '!').replace(1, 2, "<replaced>").erase(0, 1).push_back('?');
  s.append(s);
  t = s.substr(3, 9);
  t.swap(s);
  s.resize(12, '.');
  std::printf("%s %s %zu %zu %zu %zu %d %d\n", s.c_str(), t.c_str(), t.find("world"), t.rfind('l'),
              t.find_first_of(",!"), t.find_last_not_of("?!"), s.compare(t) > 0, std::stoi("42"));
}

int main() {
  static Trace lasting{"main"};
  containers();
  strings();
  std::shared_ptr<Shape> shape = std::make_shared<Tile>();
  Square plain;
  Shape *other = &plain;
  std::printf("%g %s %d\n", shape->area(), dynamic_cast<Named &>(*shape).name.c_str(), !dynamic_cast<Tile *>(other));

  report([] { (void)std::vector<int>(2).at(5); });
  report([] { (void)std::string("abc").substr(9); });
  report([] { throw ParseError("bad token"); });
  report([&] { throw dynamic_cast<Tile *>(shape.get()); });
  report([&] { (void)dynamic_cast<Tile &>(*other); });
  report([] { std::function<void()>()(); });
  report([] { (void)std::stoi("x"); });
  report([] { throw 1.5; });
  report([] { try { throw 4; } catch (...) { Trace trace{"handler"}; throw; } });
  std::exception_ptr kept;
  try { throw std::invalid_argument("kept"); } catch (...) { kept = std::current_exception(); }
  report([&] { std::rethrow_exception(kept); });
}
