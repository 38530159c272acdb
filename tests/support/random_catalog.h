#pragma once

#include <map>
#include <random>

#include "core/project/modelling.h"
#include "tests/support/scratch.h"

namespace zl::test {

using Fields = std::vector<std::string>;
/// A table on one day: each row's fields, the key first.
using DayRows = std::multiset<Fields>;

/// Seeded products, categories and industries, kept as a plain copy for each day, and written as zipper tables in
/// random conventions. Some products name no category, or one that is absent.
class RandomCatalog {
 public:
  static constexpr int dayCount = 45;
  static constexpr Day firstDay = Day(18'060);

  explicit RandomCatalog(unsigned seed);

  const Scratch& scratch() const { return scratch_; }
  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

  /// The row with this key on that day, in products, categories or industries.
  std::optional<Fields> find(const std::string& table, int day, const std::string& key) const;
  const DayRows& on(const std::string& table, int day) const { return copies_.at(table)[day]; }
  void write(const std::string& name, const std::string& header, const std::vector<DayRows>& days);

  /// Runs a command whose paths are in the scratch folder, and returns what it wrote to `output` there.
  std::string run(const QString& command, const QString& output) const;
  /// Of CSV whose last two columns are dates in this catalog's convention.
  DayRows validOn(const std::string& csv, int day) const;

 private:
  void simulate(const std::string& name, const std::string& header, int keys, int parents);

  std::mt19937 random_;
  bool isMonthly_;
  bool isInclusive_;
  Scratch scratch_;
  std::map<std::string, std::vector<DayRows>> copies_;
};

/// The rows after the header.
std::vector<Fields> rowsOf(const std::string& csv);

}  // namespace zl::test
