// As misuse.c, for the C++ runtime.
#include <cstdlib>
#include <string>

struct Plain { int a; };
struct Longer : Plain { int b; };
struct Base {
  Base(bool early) { if (early) start(); }
  void start() { run(); }
  virtual void run() = 0;
};
struct Derived : Base {
  using Base::Base;
  void run() override {}
};
static int depth(int again) { static int value = again ? depth(0) : 0; return value; }

extern "C" {
// bad-free: operator delete of a heap object of 4 bytes that came from operator new[]
void scalar_delete_of_array(int over) { int *p = new int[1]; over ? delete p : delete[] p; }
// bad-free: free of a heap object of 4 bytes that came from operator new
void free_of_new(int over) { int *p = new int; over ? std::free(p) : delete p; }
// bad-free: came from malloc
void delete_of_malloc(int over) { int *p = (int *)std::malloc(4); over ? delete p : std::free(p); }
// bad-free: with a size of 4
void delete_through_base(int over) { Longer *p = new Longer; over ? delete (Plain *)p : delete p; }
// bad-call: pure virtual
void call_during_construction(int over) { Derived(over).start(); }
// library: during its own initialization
void recursive_static(int over) { depth(over); }
// out-of-bounds: index 4 of a std::string of length 3
void string_index(int over) { std::string("abc")[3 + over]; }
// lifetime: after it was freed
void stale_c_str(int over) { std::string s(20, 'x'); const char *p = s.c_str(); s.append(over, 'y'); std::string copy(p); }
// lifetime: after it was freed
void exception_after_handler(int over) { int *kept; try { throw 1; } catch (int &n) { kept = &n; n = 2; } if (over) *kept = 3; }
}
