#include "core/project/exports.h"

#include "core/base/words.h"
#include "core/engine/line_tally.h"

namespace zl {
namespace {

template <class FinishLine>
RowStream streamOf(const Dataset& dataset, TableView table, const FinishLine& finishLine) {
  return {dataset.schema.names, dataset.keyCount(),
          [table = std::move(table), finishLine](Piece keys, ByteSink& lines) {
            Versions rows;
            std::size_t count = 0;
            for (auto key = static_cast<KeyIndex>(keys.begin); key < keys.end; ++key) {
              table(key, rows);
              count += rows.size();
              for (const Version& row : rows) {
                lines.append(row.image());
                finishLine(lines, row);
                lines.append('\n');
              }
            }
            return count;
          }};
}

}  // namespace

RowStream tableStream(const Dataset& dataset, TableView table) {
  DayRange days = dataset.tableDays;
  days.include({dataset.loadedOn, dataset.latest().until});
  RowStream stream = streamOf(dataset, std::move(table),
                              [fields = DayFields(dataset.conventions, days)](ByteSink& line, const Version& row) {
                                fields.appendInterval(line, row.interval);
                              });
  stream.columns.push_back(dataset.conventions.startColumn);
  stream.columns.push_back(dataset.conventions.endColumn);
  return stream;
}

RowStream snapshotStream(const Dataset& dataset, const TableView& table, Day day) {
  return streamOf(dataset, validOn(table, day), [](ByteSink&, const Version&) {});
}

std::optional<QString> describeDoubledKeys(const Dataset& dataset, const TableView& table, Day day,
                                           Progress& progress) {
  const TableView valid = validOn(table, day);
  LineTally doubled;
  for (const LineTally& some :
       mapPieces<LineTally>(dataset.keyCount(), keysPerPiece, [&](Piece keys, LineTally& found) {
         progress.stopIfCancelled();
         Versions rows;
         for (auto key = static_cast<KeyIndex>(keys.begin); key < keys.end; ++key) {
           valid(key, rows);
           if (rows.size() > 1) found.add(*rows.back().record);
         }
       })) {
    doubled.add(some);
  }
  if (doubled.count() == 0) return std::nullopt;
  return say("%1 would appear more than once on %2: %3.", idsText(doubled.count()), day, doubled.places(dataset));
}

}  // namespace zl
