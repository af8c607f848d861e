// Seeded random edits of the containers whose work is done by the compiled part of libstdc++.
#include <cstdio>
#include <list>
#include <set>
#include <sstream>
#include <string>

static unsigned state = 1;
static size_t below(size_t bound) { return ((state = state * 1103515245 + 12345) >> 8) % bound; }
static std::string word() { return std::string(below(12), 'a' + below(3)) + char('a' + below(3)); }

static long edit(std::string &text) {
  size_t place = below(text.size() + 1), count = below(20);
  std::string other = word();
  switch (below(13)) {
    case 0: return text.insert(place, other).size();
    case 1: return text.insert(place, text, place / 2, count).size();
    case 2: return text.replace(place, count, text.c_str() + place / 3, place / 3).size();
    case 3: return text.replace(place, count, count / 2, 'z').size();
    case 4: return text.erase(place, 3 * count).size();
    case 5: return text.append(other.c_str()).size();
    case 6: return (text = text.substr(place / 8)).size();
    case 7: return text.resize(place + count, 'r'), text.size();
    case 8: return text.find(other, place);
    case 9: return text.rfind(other.substr(0, count % 3), place);
    case 10: return text.find_last_of(other, place) + text.find_first_not_of(other, place);
    case 11: return text.compare(place, count, other) < 0;
    default: return text.swap(other), other.swap(text), text.size();
  }
}

static long use(std::stringstream &stream) {
  long number = -1;
  std::string text;
  if (below(3) == 0) stream.clear();
  switch (below(9)) {
    case 0: case 1: stream << long(below(2000)) - 1000 << ' '; break;
    case 2: stream << word() << '\n'; break;
    case 3: stream >> number; break;
    case 4: stream >> text; break;
    case 5: getline(stream, text); break;
    case 6: number = stream.get(); break;
    case 7: number = stream.seekg(below(stream.str().size() + 2)).tellg(); break;
    default: number = stream.unget().peek();
  }
  return (number + text.size()) * 8 + stream.rdstate();
}

int main() {
  std::string text;
  std::stringstream stream;
  std::multiset<int> set;
  std::list<int> list;
  for (int i = 0; i < 1500; i++) {
    int key = below(100);
    auto found = set.lower_bound(key);
    if (below(2) && found != set.end()) set.erase(found); else list.push_back(*set.insert(key));
    if (i % 50 == 0 && list.size() > 3) list.splice(std::next(list.begin()), list, std::prev(list.end(), 2), list.end());
    long edited = edit(text), used = use(stream);
    std::printf("%ld %ld %d\n", edited, used, set.empty() ? 0 : *set.rbegin() + *set.begin());
  }
  for (int key : set) std::printf("%d ", key);
  for (int key : list) std::printf("%d ", key);
  std::printf("%s %s\n", text.c_str(), stream.str().c_str());
}
