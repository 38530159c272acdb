#pragma once

#include <QString>
#include <span>

#include "core/model/dataset.h"

namespace zl {

enum class FindingKind : std::uint8_t {
  MissingKey,
  BadDate,
  EmptyInterval,
  DuplicateRow,
  StaleOpen,
  OpenTwice,
  Overlap,
  CrossesMonth,
  MixedOpenEnds,
  WrongPartition,
  WrongBookkeeping,
  MissingRow,
  ExtraRow,
  WrongValue,
  WrongDates,
  LogIncomplete,
  // These can be legal, so they are notes and not faults.
  Gap,
  NotCarried,
  NeedlessSplit,
};

struct Finding {
  /// The row at fault, or the one that should be there.
  Version row;
  /// The row or change that it conflicts with, if any.
  const Record* other;
  KeyIndex key;
  /// The first day on which it shows.
  Day day;
  FindingKind kind;

  /// Also holds between two audits of one table.
  bool isSameAs(const Finding& that) const {
    return kind == that.kind && row.record == that.row.record && row.interval == that.row.interval;
  }
  /// Whether `row` is one of the table's.
  bool isInTable() const { return kind != FindingKind::MissingRow && kind != FindingKind::LogIncomplete; }
};

using Findings = Buffer<Finding>;

/// "stale-open"
QString nameOf(FindingKind kind);
/// One sentence on what all findings of the kind have in common.
QString meaningOf(FindingKind kind);
/// One sentence on this finding, without its key.
QString describe(const Finding& finding, const Dataset& dataset);

/// Each column in which two images differ: "city: 杭州 → 上海".
QStringList changedCells(const Schema& schema, const Columns& columns, Image from, Image to);

}  // namespace zl
