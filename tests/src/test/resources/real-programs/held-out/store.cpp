// A key-value store on a B+ tree, with transactions that can be rolled back.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <memory>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

template <typename Key, typename Value, std::size_t Order = 16>
class BTree {
 public:
  const Value *find(const Key &key) const {
    const Node *leaf = leafFor(key);
    std::size_t at = leaf->lowerBound(key);
    return leaf->holds(at, key) ? &leaf->values[at] : nullptr;
  }

  void put(const Key &key, Value value) {
    if (auto split = insert(*root_, key, std::move(value))) {
      auto root = std::make_unique<Node>();
      root->keys.push_back(std::move(split->first));
      root->children.push_back(std::move(root_));
      root->children.push_back(std::move(split->second));
      root_ = std::move(root);
    }
  }

  // Leaves are allowed to run empty.
  void erase(const Key &key) {
    Node *leaf = leafFor(key);
    std::size_t at = leaf->lowerBound(key);
    if (!leaf->holds(at, key)) return;
    leaf->keys.erase(leaf->keys.begin() + at);
    leaf->values.erase(leaf->values.begin() + at);
    --size_;
  }

  template <typename Visitor>
  void scan(const Key &from, std::size_t limit, Visitor visit) const {
    for (const Node *leaf = leafFor(from); leaf && limit > 0; leaf = leaf->next)
      for (auto at = leaf->lowerBound(from); at < leaf->keys.size() && limit > 0; ++at, --limit)
        visit(leaf->keys[at], leaf->values[at]);
  }

  std::size_t size() const { return size_; }

 private:
  struct Node {
    std::vector<Key> keys;
    std::vector<Value> values;
    std::vector<std::unique_ptr<Node>> children;
    Node *next = nullptr;

    bool isLeaf() const { return children.empty(); }
    bool holds(std::size_t at, const Key &key) const { return at < keys.size() && keys[at] == key; }
    std::size_t lowerBound(const Key &key) const {
      return std::lower_bound(keys.begin(), keys.end(), key) - keys.begin();
    }
    std::size_t upperBound(const Key &key) const {
      return std::upper_bound(keys.begin(), keys.end(), key) - keys.begin();
    }
  };
  using Split = std::pair<Key, std::unique_ptr<Node>>;

  template <typename T>
  static std::vector<T> takeFrom(std::vector<T> &items, std::size_t first) {
    std::vector<T> taken(std::make_move_iterator(items.begin() + first),
                         std::make_move_iterator(items.end()));
    items.erase(items.begin() + first, items.end());
    return taken;
  }

  Node *leafFor(const Key &key) const {
    Node *node = root_.get();
    while (!node->isLeaf()) node = node->children[node->upperBound(key)].get();
    return node;
  }

  std::optional<Split> insert(Node &node, const Key &key, Value &&value) {
    if (node.isLeaf()) {
      std::size_t at = node.lowerBound(key);
      if (node.holds(at, key)) {
        node.values[at] = std::move(value);
        return std::nullopt;
      }
      node.keys.insert(node.keys.begin() + at, key);
      node.values.insert(node.values.begin() + at, std::move(value));
      ++size_;
    } else {
      std::size_t at = node.upperBound(key);
      if (auto below = insert(*node.children[at], key, std::move(value))) {
        node.keys.insert(node.keys.begin() + at, std::move(below->first));
        node.children.insert(node.children.begin() + at + 1, std::move(below->second));
      }
    }
    if (node.keys.size() <= Order) return std::nullopt;
    return split(node);
  }

  static Split split(Node &node) {
    auto right = std::make_unique<Node>();
    Key separator = node.keys[Order / 2];
    if (node.isLeaf()) {
      right->keys = takeFrom(node.keys, Order / 2);
      right->values = takeFrom(node.values, Order / 2);
      right->next = std::exchange(node.next, right.get());
    } else {
      right->keys = takeFrom(node.keys, Order / 2 + 1);
      right->children = takeFrom(node.children, Order / 2 + 1);
      node.keys.pop_back();
    }
    return {std::move(separator), std::move(right)};
  }

  std::unique_ptr<Node> root_ = std::make_unique<Node>();
  std::size_t size_ = 0;
};

struct Account {
  std::int64_t balance;
  int branch;
};

using Accounts = BTree<std::string, Account>;

// Undoes its changes unless it is committed.
class Transaction {
 public:
  explicit Transaction(Accounts &accounts) : accounts_(accounts) {}
  Transaction(const Transaction &) = delete;

  ~Transaction() {
    for (auto entry = undo_.rbegin(); entry != undo_.rend(); ++entry) {
      if (entry->second) accounts_.put(entry->first, *entry->second);
      else accounts_.erase(entry->first);
    }
  }

  void add(const std::string &name, std::int64_t amount) {
    const Account *old = accounts_.find(name);
    Account account = old ? *old : Account{1000, name.back() % 7};
    undo_.emplace_back(name, old ? std::optional(*old) : std::nullopt);
    account.balance += amount;
    if (account.balance < 0) throw std::runtime_error(name + " is overdrawn");
    accounts_.put(name, account);
  }

  void commit() { undo_.clear(); }

 private:
  Accounts &accounts_;
  std::vector<std::pair<std::string, std::optional<Account>>> undo_;
};

int main(int argc, char **argv) {
  const int rounds = argc > 1 ? std::atoi(argv[1]) : 1;
  std::mt19937 random(7);
  auto anyName = [&] { return "customer/" + std::to_string(random() % 1500); };
  std::unordered_map<int, std::int64_t> byBranch;
  std::size_t kept = 0, refused = 0;
  for (int round = 0; round < rounds; ++round) {
    Accounts accounts;
    for (int step = 0; step < 1500; ++step) {
      unsigned choice = random() % 10;
      if (choice == 0) {
        accounts.erase(anyName());
      } else if (choice <= 2) {
        accounts.scan(anyName(), 25, [&](const std::string &, const Account &account) {
          byBranch[account.branch] += account.balance;
        });
      } else {
        try {
          Transaction transfer(accounts);
          std::int64_t amount = random() % 500;
          transfer.add(anyName(), amount);
          transfer.add(anyName(), -amount);
          transfer.commit();
        } catch (const std::runtime_error &) {
          ++refused;
        }
      }
    }
    kept += accounts.size();
  }
  std::cout << kept << " accounts, " << refused << " transfers refused\n";
  for (int branch = 0; branch < 7; ++branch)
    std::cout << "branch " << branch << ": " << byBranch[branch] << '\n';
}
