#include "core/model/group_by_key.h"

#include <gmock/gmock.h>

#include <map>
#include <random>

namespace zl::test {
namespace {

/// Two long numbers whose scattered codes differ only in their last bits, which grouping has no room for.
std::pair<KeyCode, KeyCode> nearlyEqualCodes() {
  const std::uint64_t factor = KeyCode::of("1").scattered();
  std::uint64_t inverse = 1;
  for (int round = 0; round < 6; ++round) inverse *= 2 - factor * inverse;
  const auto codeAt = [&](std::uint64_t scattered) {
    const std::uint64_t mixed = scattered * inverse;
    return KeyCode::of(std::to_string(mixed ^ (mixed >> 29) ^ (mixed >> 58)));
  };
  for (std::uint64_t base = 0;; base += 1024) {
    for (std::uint64_t step = 1; step < 64 && codeAt(base).isInteger(); ++step) {
      if (codeAt(base + step).isInteger()) return {codeAt(base), codeAt(base + step)};
    }
  }
}

TEST(Grouping, WithNoSchemaKeysAreToldApartByTheirWholeCodes) {
  const auto [first, second] = nearlyEqualCodes();
  ASSERT_LT(second.scattered() - first.scattered(), 64);
  const std::array codes{first, second, KeyCode::of("text")};
  std::mt19937 random(1);
  RecordArena memory;
  Buffer<KeyedEntry> entries;
  std::map<std::size_t, std::vector<const Record*>> expected;
  for (std::uint32_t line = 0; line < 200; ++line) {
    const std::size_t key = random() % codes.size();
    entries.push_back({memory.add({.file = key, .line = line}, {}), codes[key]});
    expected[key].push_back(entries.back().record);
  }
  Progress progress;
  const KeyedRecords groups = groupByKey({entries}, {}, progress);
  ASSERT_EQ(groups.keyCount(), codes.size());
  for (std::size_t key = 0; key < codes.size(); ++key)
    EXPECT_TRUE(std::ranges::equal(groups.of(key), expected[groups.of(key).front()->file]));
}

}  // namespace
}  // namespace zl::test
