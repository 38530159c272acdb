#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/model/dataset.h"

namespace zl {

/// Puts one key's changes of one day in the order they happened. One thread uses it at a time.
class DayOrder {
 public:
  explicit DayOrder(const Inputs& inputs) : inputs_(&inputs) {}

  /// `changes` arrive in file order; `live` says whether the key existed the day before. Returns whether the result
  /// depended on a tie. Throws UserError on a value that cannot be ordered by.
  bool arrange(std::span<const Record*> changes, bool live);

 private:
  /// A number, a time, or a name such as mysql-bin.000003:154.
  struct Position {
    std::string_view name;
    std::int64_t major = 0;
    std::int64_t minor = 0;

    auto operator<=>(const Position&) const = default;
  };
  struct Ranked {
    const Record* record;
    std::size_t firstPosition;
  };

  /// False if some change has no position, which leaves file order.
  bool readPositions(std::span<const Record* const> changes);
  std::strong_ordering compare(const Ranked& a, const Ranked& b) const;
  void sortByPosition(bool breakTiesByType);
  void chooseTimeOrder(bool live);
  bool isPossible(bool live) const;
  bool endsInTie(bool live);

  const Inputs* inputs_;
  std::size_t columns_ = 0;
  bool byTime_ = false;
  std::vector<Position> positions_;
  std::vector<Ranked> ranked_;
};

}  // namespace zl
