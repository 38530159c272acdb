#pragma once

#include "core/audit/finding.h"
#include "core/engine/fold.h"

namespace zl {

/// Holds a table to its source, on the days that both cover. It borrows the dataset. Any thread may use it.
/// Everywhere here, `rows` are one key's, sorted and without proven surplus.
class SourceCheck {
 public:
  /// `through` is the last day whose job has run on the table.
  SourceCheck(const Dataset& dataset, Day through);

  /// Empty if there is no source, or no day in common.
  DayRange judgedDays() const;
  /// From the load day to just after the last day judged.
  /// The source tells only how the load day ended, so a key that changed during it is judged from then on.
  Interval window(const Versions& rows) const;

  /// The key's correct rows from the load day on. False if the source cannot tell: it lacks the key by design, or the
  /// table that gives the starting state contradicts itself.
  bool expect(KeyIndex key, const Versions& rows, Versions& expected) const {
    return foldThrough(last_, key, rows, expected);
  }
  /// Compares each day's values, not where rows begin and end.
  void compare(KeyIndex key, const Versions& rows, const Versions& expected, Findings& found) const;
  /// Whether the log agrees with its own before images, and leads to the later dump if there is one.
  bool verify(KeyIndex key, const Versions& rows, Findings& found) const;

 private:
  bool foldThrough(Day last, KeyIndex key, const Versions& rows, Versions& expected) const;
  Interval judgedPart(const Version& row, Interval window) const;

  const Dataset* dataset_;
  Day last_;
  Fold fold_;
  bool hasSource_;
  bool hasDimension_;
};

}  // namespace zl
