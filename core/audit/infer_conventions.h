#pragma once

#include <set>

#include "core/model/conventions.h"
#include "core/model/keyed_records.h"

namespace zl {

struct EndDateEvidence {
  /// Consecutive versions that each convention would join without a gap or an overlap.
  std::size_t exclusiveJoins = 0;
  std::size_t inclusiveJoins = 0;
  /// As Conventions::tick.
  std::int64_t tick = Moment::perDay;

  EndDate verdict() const { return inclusiveJoins > exclusiveJoins ? EndDate::Inclusive : EndDate::Exclusive; }
  /// Whether more keys could not plausibly change the verdict.
  bool isOverwhelming() const;
};

/// `rows` have their ends as written.
EndDateEvidence weighEndDates(const KeyedRecords& rows, Grain grain);

/// The day or two at the end of `days` that lie years after a busy table's others: mistyped, and not the days of jobs.
DayRange strayDaysAmong(const std::set<Day>& days);

/// If first rows start when their keys were created, months before any row closes, the day before that first close.
std::optional<Day> inferBackdatedUntil(const std::set<Day>& starts, const std::set<Day>& ends);

/// Monthly if no row spans a 1st within `days`, or if at some 1st more keys are carried over than run across it.
/// `rows` have half-open intervals.
Layout inferLayout(const KeyedRecords& rows, DayRange days);

}  // namespace zl
