// Formatted input and output through the standard streams and string streams.
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>

struct Point { int x, y; };
static std::ostream &operator<<(std::ostream &out, Point p) { return out << '(' << p.x << ", " << p.y << ')'; }

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  std::cout << "text " << std::string("string") << ' ' << -12 << ' ' << 34UL << ' ' << 1.5f << ' ' << true << std::endl;
  std::cout << std::setw(6) << 42 << std::left << std::setfill('*') << std::setw(6) << "ab" << std::internal
            << std::setw(6) << -7 << std::right << std::boolalpha << false << '\n';
  std::cout << std::hex << std::showbase << 255 << ' ' << -1 << ' ' << std::oct << 8 << std::dec << ' '
            << std::fixed << std::setprecision(2) << 3.14159 << ' ' << std::scientific << 1e10 << std::endl;
  std::cout.write("raw", 3).put('\n').flush();

  std::ostringstream out;
  for (int i = 0; i < 40; i++) out << Point{i, i * i};
  std::cout << out.str() << '\n';
  out.str("");
  out << 1e-3;
  std::cout << out.str() << '\n';

  std::istringstream in("12 2.5 word x rest of line\na,b");
  int number;
  double real;
  char letter;
  std::string word;
  in >> number >> real >> word >> letter;
  std::cout << number << ' ' << real << ' ' << word << ' ' << letter << '\n';
  std::getline(in, word);
  do std::cout << '[' << word << ']'; while (std::getline(in, word, ','));
  std::cout << in.eof() << in.fail() << '\n';

  std::stringstream both;
  both << 7 << " x";
  std::cout << bool(both >> number) << number << bool(both >> number) << bool(std::cin >> word) << std::endl;
}
