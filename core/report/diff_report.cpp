#include "core/report/diff_report.h"

#include <numeric>

#include "core/audit/finding.h"
#include "core/base/words.h"

namespace zl {

QString diffSummary(const Diff& diff) {
  if (diff.rows.empty()) return say("No row differs.");
  return say("%1 removed and %2 added, in %3, for %4.", rowsText(diff.removed), diff.added,
             partitionsText(diff.partitions.size()), idsText(diff.keys));
}

QString diffText(const Dataset& dataset, const Diff& diff) {
  constexpr std::size_t most = 50;
  const Conventions& conventions = dataset.conventions;
  QStringList lines{diffSummary(diff)};
  if (!diff.rows.empty()) lines << QString();
  for (const PartitionDifference& some : std::span(diff.partitions).first(std::min(most, diff.partitions.size()))) {
    lines << say("  %1  -%2 +%3", conventions.folder(some.partition), some.removed, some.added);
  }
  if (diff.partitions.size() > most) lines << say("  … and %1 more.", diff.partitions.size() - most);
  if (!diff.rows.empty()) lines << QString();

  Columns columns(dataset.schema.size());
  std::iota(columns.begin(), columns.end(), 0);
  const auto endOf = [&](const Version& row) {
    return toText(conventions.spellEnd(row.interval.end).value_or("NULL"));
  };
  std::size_t at = 0;
  for (std::size_t shown = 0; at < diff.rows.size() && shown < most; ++at, ++shown) {
    const ListedRow& first = diff.rows[at];
    const ListedRow& second = diff.rows[std::min(at + 1, diff.rows.size() - 1)];
    const QString subject =
        say("%1 %2, from %3", dataset.schema.keyName(), dataset.keyText(first.key), first.row.interval.start);
    if (first.side == second.side || first.key != second.key || first.row.interval.start != second.row.interval.start) {
      lines << say("  %1 %2 to %3: %4", first.side == Side::Before ? QStringLiteral("-") : QStringLiteral("+"), subject,
                   endOf(first.row), toText(first.row.image()).left(200).simplified());
      continue;
    }
    const Version& before = first.side == Side::Before ? first.row : second.row;
    const Version& after = first.side == Side::Before ? second.row : first.row;
    QStringList cells = changedCells(dataset.schema, columns, before.image(), after.image());
    if (before.interval.end != after.interval.end)
      cells << say("%1: %2 → %3", conventions.endColumn, endOf(before), endOf(after));
    for (const Bookkeeping& column : conventions.bookkeeping) {
      const Value was = conventions.valueIn(column, before);
      const Value is = conventions.valueIn(column, after);
      if (column.isStored && was != is)
        cells << say("%1: %2 → %3", column.name, was.value_or("NULL"), is.value_or("NULL"));
    }
    lines << say("  ~ %1: %2", subject, cells.join("; "));
    ++at;
  }
  if (at < diff.rows.size()) lines << say("  … and %1 more. Write them all with -o.", diff.rows.size() - at);
  return lines.join(u'\n') + u'\n';
}

}  // namespace zl
