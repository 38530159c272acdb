#pragma once

#include "core/engine/history.h"

namespace zl {

/// The usual ways to keep a changing value.
enum class Design : std::uint8_t { Overwrite, PreviousValue, DailyCopies, Zipper };
inline constexpr std::array allDesigns{Design::Overwrite, Design::PreviousValue, Design::DailyCopies, Design::Zipper};

QString toText(Design design);

/// What one design holds about one column of one key, and how it answers "what was it on that day?".
struct DesignedRows {
  QStringList columns;
  std::vector<QStringList> rows;
  /// The row that gives the answer.
  std::optional<std::size_t> read;
  QString answer;
};

struct DesignQuery {
  StepIndex cursor = 0;
  KeyIndex key = 0;
  std::size_t column = 0;
  Day asOf;
};

DesignedRows keepAs(Design design, const Dataset& dataset, const History& history, const DesignQuery& query);

/// The answer when the key has no row.
QString absentText();

}  // namespace zl
