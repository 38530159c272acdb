#include <gmock/gmock.h>

#include "core/base/error.h"
#include "core/base/words.h"
#include "tests/support/random_catalog.h"

namespace zl::test {
namespace {

constexpr int dayCount = RandomCatalog::dayCount;

/// A version is its first day and its values.
using VersionKeys = std::map<std::pair<int, Fields>, std::string>;

VersionKeys keysOfVersions(const RandomCatalog& catalog, const std::string& keyed) {
  VersionKeys keys;
  std::map<Fields, int> since;
  for (int day = 0; day < dayCount; ++day) {
    std::map<Fields, int> today;
    for (const Fields& row : catalog.validOn(keyed, day)) {
      const Fields values(row.begin() + 2, row.end());
      today[values] = since.contains(values) ? since[values] : day;
      EXPECT_EQ(keys.emplace(std::pair(today[values], values), row[0]).first->second, row[0])
          << "a monthly copy has its own key";
    }
    since = today;
  }
  return keys;
}

class Keys : public testing::TestWithParam<const char*> {};

TEST_P(Keys, UnchangedVersionsKeepTheirsAndNoneIsReused) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    RandomCatalog catalog(seed);
    std::vector<DayRows> days(dayCount);
    for (int day = 0; day < dayCount; ++day) days[day] = catalog.on("products", day);
    VersionKeys known;
    std::map<std::string, std::string> durable;
    for (int round = 0; round < 4; ++round) {
      catalog.write("products", "id,name,category_id", days);
      const std::string keyed =
          catalog.run(QString("keys --table products.csv --method ") + GetParam(), QString("keyed%1.csv").arg(round));
      for (const auto& [version, key] : keysOfVersions(catalog, keyed))
        ASSERT_EQ(known.emplace(version, key).first->second, key) << "seed " << seed;
      for (const Fields& row : rowsOf(keyed))
        ASSERT_EQ(durable.emplace(row[2], row[1]).first->second, row[1]) << "seed " << seed;

      const std::string rewritten = std::to_string(catalog.below(14));
      for (DayRows& rows : std::span(days).subspan(catalog.below(dayCount))) {
        std::erase_if(rows, [&](const Fields& row) { return row[0] == rewritten; });
        if (round % 2 == 0) rows.insert({rewritten, "mended", std::to_string(round)});
      }
    }
    std::set<std::string> distinct;
    for (const auto& [version, key] : known) ASSERT_TRUE(distinct.insert(key).second) << "seed " << seed;
    distinct.clear();
    for (const auto& [product, key] : durable) ASSERT_TRUE(distinct.insert(key).second) << "seed " << seed;
  }
}

TEST_P(Keys, EachFactGetsTheKeyOfItsDayInItsOwnPlace) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    RandomCatalog catalog(seed);
    const QString command = QString("keys --table products.csv --method ") + GetParam();
    const std::string keyed = catalog.run(command, "keyed.csv");
    std::string facts = "product,day\n";
    std::vector<Fields> expected;
    for (int count = 0; count < 80; ++count) {
      const int day = catalog.below(dayCount + 2) - 2;
      Fields& fact = expected.emplace_back(
          Fields{std::to_string(catalog.below(13)), toText(RandomCatalog::firstDay + day).toStdString(), "0"});
      facts += fact[0] + ',' + fact[1] + '\n';
      for (const Fields& row : catalog.validOn(keyed, day)) fact[2] = row[2] == fact[0] ? row[0] : fact[2];
    }
    catalog.scratch().write("facts.csv", facts);
    const QString lookUp = " --facts facts.csv --fact-key product --fact-date day";
    ASSERT_EQ(rowsOf(catalog.run(command + lookUp, "out.csv")), expected) << "seed " << seed;
    ASSERT_EQ(rowsOf(catalog.run("keys --table keyed.csv" + lookUp, "out.csv")), expected) << "seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(Method, Keys, testing::Values("sequence", "hash"));

TEST(HashKeys, ACollisionIsAnError) {
  const std::vector<Fingerprint> prints{{1, 1}, {1, 1}, {2, 2}, {3, 3}};
  EXPECT_NO_THROW(requireNoCollision(std::vector<std::int64_t>{7, 7, 8, 9}, prints));
  EXPECT_THROW(requireNoCollision(std::vector<std::int64_t>{7, 7, 8, 7}, prints), UserError);
}

TEST(Registry, WhatWasNotSavedLeavesNoTrace) {
  const Scratch scratch;
  const auto numberOf = [&](Fingerprint print, bool saves) {
    KeyRegistry registry(scratch.path("r.sqlite"), KeyRegistry::Use::Update);
    const std::int64_t number = registry.number(KeyRegistry::Kind::Version, {&print, 1}).front();
    if (saves) registry.save();
    return number;
  };
  EXPECT_EQ(numberOf({1, 1}, true), 1);
  EXPECT_EQ(numberOf({2, 2}, false), 2);
  EXPECT_EQ(numberOf({3, 3}, true), 2);
  EXPECT_EQ(numberOf({1, 1}, true), 1);
}

/// It was started on the table before its rerun, so the version that the rerun added has the last key.
TEST(Registry, OneSavedInFormatOneStillGivesItsKeys) {
  const ModelTask task = parseModelTask(
      "keys --table resources/samples/catalog/products.csv --key product_id --registry tests/saved/registry-1.sqlite",
      SOURCE_DIR);
  Progress progress;
  ByteSink text;
  const RowStream rows = runModelTask(task, {}, KeyRegistry::Use::Preview, progress).tables.front().rows;
  rows.render({0, 0, rows.units}, &text);
  EXPECT_THAT(std::string(text.view()),
              AllOf(testing::HasSubstr("\n9,2,102,Jasmine pearls,"), testing::HasSubstr("\n8,7,107,Cold brew,")));
}

}  // namespace
}  // namespace zl::test
