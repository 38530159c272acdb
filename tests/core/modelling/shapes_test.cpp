#include <gmock/gmock.h>

#include "core/base/words.h"
#include "tests/support/random_catalog.h"

namespace zl::test {
namespace {

constexpr unsigned seeds = 25;
constexpr int dayCount = RandomCatalog::dayCount;
const QString flattenAll =
    "flatten --table products.csv --join category_id=categories.csv --join industry_id=industries.csv";

Fields joined(const RandomCatalog& catalog, int day, Fields row) {
  for (const char* table : {"categories", "industries"}) {
    const Fields found = catalog.find(table, day, row.back()).value_or(Fields(3, "\\N"));
    row.insert(row.end(), found.begin() + 1, found.end());
  }
  return row;
}

TEST(Flatten, EachDayIsThePlainJoinOfThatDay) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const RandomCatalog catalog(seed);
    const std::string flat = catalog.run(flattenAll, "flat.csv");
    std::size_t versions = 0;
    DayRows before;
    for (int day = 0; day < dayCount; ++day) {
      DayRows expected;
      for (const Fields& product : catalog.on("products", day)) expected.insert(joined(catalog, day, product));
      ASSERT_EQ(catalog.validOn(flat, day), expected) << "seed " << seed << ", day " << day;
      const Day date = RandomCatalog::firstDay + day;
      const bool isCut = date == date.firstOfMonth() &&
                         catalog.scratch().read("products.csv").find(",2019-07-01,") != std::string::npos;
      versions += std::ranges::count_if(expected, [&](const Fields& row) { return isCut || !before.contains(row); });
      before = expected;
    }
    ASSERT_LE(rowsOf(flat).size(), versions) << "seed " << seed;
  }
}

TEST(Flatten, ABridgesWeightsAddUpToOneOnEveryDay) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    RandomCatalog catalog(seed);
    std::vector<DayRows> links(1);
    while (links.size() < dayCount) {
      DayRows today = links.back();
      const Fields link{std::to_string(catalog.below(3)), std::to_string(catalog.below(4))};
      if (today.erase(link) == 0) today.insert(link);
      links.push_back(today);
    }
    catalog.write("tags", "id,tag", links);
    const std::string flat = catalog.run("flatten --table products.csv --join id=tags.csv --bridge", "flat.csv");
    for (int day = 0; day < dayCount; ++day) {
      std::map<std::string, std::int64_t> weights;
      DayRows found;
      for (const Fields& row : catalog.validOn(flat, day)) {
        weights[row[0]] += toText(row[4]).remove(u'.').toLongLong();
        if (row[3] != "\\N") found.insert({row[0], row[3]});
      }
      std::erase_if(links[day], [&](const Fields& link) { return !catalog.find("products", day, link[0]); });
      ASSERT_EQ(found, links[day]) << "seed " << seed << ", day " << day;
      ASSERT_EQ(weights.size(), catalog.on("products", day).size());
      for (const auto& [product, weight] : weights) ASSERT_EQ(weight, 1'000'000'000);
    }
  }
}

TEST(Split, FlatteningItsPartsGivesTheTableBackToTheByte) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const RandomCatalog catalog(seed);
    const std::string flat = catalog.run(flattenAll, "flat.csv");
    const std::string main = catalog.run(
        "split --table flat.csv --into c=category_id,category,industry_id --into i=industry_id,industry,region_id",
        "parts");
    for (int day = 0; day < dayCount; ++day)
      ASSERT_EQ(catalog.validOn(main, day), catalog.on("products", day)) << "seed " << seed;
    ASSERT_EQ(rowsOf(main).size(), rowsOf(catalog.scratch().read("products.csv")).size()) << "seed " << seed;
    ASSERT_EQ(
        catalog.run("flatten --table parts/main.csv --join category_id=parts/c.csv --join industry_id=parts/i.csv",
                    "again.csv"),
        flat)
        << "seed " << seed;
  }
}

TEST(Rollup, ItsMembersAndTheirDifferencesAreThoseOfEachDay) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    RandomCatalog catalog(seed);
    const RandomCatalog other(seed + 1);
    catalog.run(flattenAll, "flat.csv");
    std::vector<DayRows> shared(dayCount);
    for (int day = 0; day < dayCount; ++day) shared[day] = other.on("categories", day);
    catalog.write("shared", "category_id,category,industry_id", shared);
    const std::string level = catalog.run("rollup --table flat.csv --to category_id,category", "level.csv");
    const std::string problems =
        catalog.run("rollup --table flat.csv --to category_id,category --against shared.csv", "problems.csv");
    for (int day = 0; day < dayCount; ++day) {
      std::set<Fields> members;
      for (const Fields& product : catalog.on("products", day)) {
        if (product[2] != "\\N") members.insert({product[2], joined(catalog, day, product)[3]});
      }
      ASSERT_EQ(catalog.validOn(level, day), DayRows(members.begin(), members.end()))
          << "seed " << seed << ", day " << day;
      DayRows expected;
      for (const Fields& member : members) {
        const std::optional<Fields> theirs = other.find("categories", day, member[0]);
        if (!theirs) expected.insert({member[0], "missing", "\\N", "\\N", "\\N"});
        if (theirs && (*theirs)[1] != member[1])
          expected.insert({member[0], "differs", "category", member[1], (*theirs)[1]});
      }
      ASSERT_EQ(catalog.validOn(problems, day), expected) << "seed " << seed << ", day " << day;
    }
  }
}

TEST(Rollup, TotalsAreThoseOfEachFactsOwnDayToTheCent) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    RandomCatalog catalog(seed);
    std::string facts = "product,day,amount\n";
    std::map<std::string, long long> expected;
    for (int count = 0; count < 200; ++count) {
      const int day = catalog.below(dayCount);
      const std::string product = std::to_string(catalog.below(13));
      const long long cents = 9'007'199'254'740'993 + catalog.below(1000);
      const int sign = catalog.below(3) == 0 ? -1 : 1;
      facts += QString("%1,%2,%3.%4\n")
                   .arg(toText(product), toText(RandomCatalog::firstDay + day))
                   .arg(sign * (cents / 100))
                   .arg(cents % 100, 2, 10, QChar('0'))
                   .toStdString();
      expected[catalog.find("products", day, product).value_or(Fields(3, "\\N"))[2]] += sign * cents;
    }
    catalog.scratch().write("facts.csv", facts);
    for (const Fields& row : rowsOf(catalog.run("rollup --table products.csv --to category_id --facts facts.csv "
                                                "--fact-key product --fact-date day --sum amount",
                                                "totals.csv"))) {
      ASSERT_EQ(toText(row[1]).remove(u'.').toLongLong(), expected[row[0]]) << "seed " << seed;
      expected.erase(row[0]);
    }
    ASSERT_THAT(expected, testing::IsEmpty());
  }
}

}  // namespace
}  // namespace zl::test
