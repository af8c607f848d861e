// The less trodden parts of streams, handlers and type names.
#include <array>
#include <complex>
#include <cxxabi.h>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <map>
#include <sstream>
#include <system_error>
#include <tuple>
#include <vector>
using namespace std;

namespace {
struct Hidden { int field; };
}
enum Colour { RED };
template <class T, T value> struct Holding {};

template <class... T> static void names() {
  for (const char *mangled : {typeid(T).name()...}) {
    int status;
    char *name = abi::__cxa_demangle(mangled, nullptr, nullptr, &status);
    cout << name << ' ' << status << '\n';
    free(name);
  }
}

template <class Handler, class Thrown> static void catches(Thrown thrown) {
  try {
    throw thrown;
  } catch (Handler handler) {
    cout << (handler == nullptr ? 'n' : 'y');
  } catch (...) {
    cout << '-';
  }
}

static void moves() {
  stringstream a("1 2"), b;
  int x, y;
  b = move(a);
  b >> x;
  a = stringstream("a text too long to be stored inside the string");
  a.swap(b);
  a >> y;
  cout << x << y << b.str() << '\n';
  ofstream out;
  out = ofstream("moved.txt");
  out << "file";
  out.close();
  char some[9] = {};
  ifstream in("moved.txt");
  cout << in.readsome(some, 3) << some;
  in >> cout.rdbuf();
  remove("moved.txt");
}

static void input() {
  int a, b, c;
  complex<double> z, w;
  void *address;
  unsigned char byte;
  istringstream("0x1f 017 9 ( 1, 2) 3 0x10 u") >> setbase(0) >> a >> b >> c >> z >> w >> address >> byte;
  cout << '\n' << a << ' ' << b << ' ' << c << z << w << address << byte << '\n';
  istringstream lines("a,b\n 12");
  string rest;
  char text[3] = "zz";
  lines.get(text, 3);
  getline(lines, rest) >> ws;
  cout << lines.gcount() << rest;
  lines >> a;
  cout << lines.tellg();
  cout << lines.fail();
  lines.getline(text, 3);
  cout << '[' << text << "]\n";
}

struct Throwing : streambuf {
  int overflow(int) override { throw 1; }
  int underflow() override { throw 2; }
};

static void buffers() {
  Throwing buffer;
  iostream stream(&buffer);
  int number;
  cout << (stream << "x").bad();
  stream.clear();
  cout << (stream >> number).bad() << stream.eof() << uncaught_exceptions();
  stream.clear();
  stream.exceptions(ios::badbit);
  try {
    stream << 1;
  } catch (int thrown) {
    cout << thrown;
  }
  istringstream source("copied");
  copy(istreambuf_iterator<char>(source), {}, ostreambuf_iterator<char>(cout));
  delete static_cast<ostream *>(new stringstream(string(99, 'x')));
}

int main() {
  names<map<string, vector<int>>, const char *const *, Hidden, int (*)(char, long &), double (*)[2][3], array<bool, 3>,
        tuple<>, tuple<Colour, const Hidden &, nullptr_t>, function<void()>, Holding<int, -1>, Holding<Colour, RED>>();
  static int number, *pointer = &number;
  catches<const int *const *>(&pointer);
  catches<const int **>(&pointer);
  catches<void *>(+[] {});
  catches<int Hidden::*>(nullptr);
  catches<void (Hidden::*)()>(nullptr);
  catches<int Hidden::*>(&Hidden::field);
  moves();
  input();
  buffers();
  int word = ios::xalloc();
  cout.iword(word) = 4;
  cout.iword(word + 20) = 5;
  ostringstream copy;
  copy.copyfmt(cout);
  cout << copy.iword(word) << copy.iword(word + 20) << min<size_t>(string::npos, 6) << '\n';
  error_code late = make_error_code(errc::timed_out);
  cout << late.default_error_condition().message() << ios::failure("mine").what() << ios::failure("op", late).what();
  cout << (get_terminate() != nullptr) << (get_new_handler() == nullptr) << '\n';
}
