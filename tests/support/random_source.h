#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include "core/engine/mistake.h"
#include "core/project/exports.h"
#include "core/project/input_options.h"
#include "tests/support/scratch.h"

namespace zl::test {

/// A seeded source database, its dump and its log, with random conventions. `truth` is a plain copy of the database
/// for each day: the simple model that the engine is held to.
class RandomSource {
 public:
  /// Encoded fields: the key's two parts, then two values.
  using Row = std::vector<std::string>;
  using State = std::map<std::string, Row>;

  explicit RandomSource(unsigned seed, bool tracksEverything = false);

  const InputOptions& options() const { return options_; }
  InputOptions& options() { return options_; }
  const Scratch& scratch() const { return scratch_; }
  const std::map<Day, State>& truth() const { return truth_; }
  Day loadedOn() const { return truth_.begin()->first; }
  Day until() const { return truth_.rbegin()->first; }
  /// Picks a partitioning and a grain too.
  void varyStorage();
  /// Makes it a log of instants, some of which are on the day before in UTC.
  void cutInZone();
  /// After the load day.
  Day randomDay() { return loadedOn() + 1 + below(until() - loadedOn()); }
  /// On one day that suits it, or on every day.
  Mistake randomMistake(MistakeKind kind) {
    if (!infoOf(kind).needsDay && below(2) == 0) return {kind, std::nullopt};
    const bool onFirst =
        infoOf(kind).jobs == MistakeInfo::Jobs::CloseOut || (below(4) == 0 && loadedOn().firstOfNextMonth() <= until());
    return {kind, onFirst ? loadedOn().firstOfNextMonth() : randomDay()};
  }
  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

  /// The log of the days that `keeps` accepts, as CSV.
  std::string log(const std::function<bool(Day)>& keeps) const;

 private:
  Row randomRow(int key);

  std::mt19937 random_;
  bool composite_;
  Scratch scratch_;
  InputOptions options_;
  std::map<Day, State> truth_;
  std::vector<std::pair<Day, std::string>> log_;
};

/// What writing the stream would give, with its header.
std::string csvOf(const RowStream& stream);
std::string csvOf(const Dataset& dataset, const TableView& table);

}  // namespace zl::test
