#include "core/project/exports.h"

#include "core/audit/bookkeeper.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/line_tally.h"
#include "core/engine/relayout.h"
#include "core/model/table_columns.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

template <class AppendRow>
std::size_t renderKeys(const TableView& table, Piece keys, ByteSink* lines, const AppendRow& appendRow) {
  Versions rows;
  std::size_t count = 0;
  for (auto key = static_cast<KeyIndex>(keys.begin); key < keys.end; ++key) {
    table(key, rows);
    count += rows.size();
    if (!lines) continue;
    for (const Version& row : rows) {
      appendRow(*lines, row);
      lines->append('\n');
    }
  }
  return count;
}

RowStream streamOf(const Dataset& dataset, const Conventions& conventions, TableView table, bool inFolders) {
  const TableColumns columns(dataset.schema, conventions, dataset.days(), inFolders);
  return {"user_link",
          columns.names(),
          columns.types(),
          dataset.keyCount(),
          [table = std::move(table), columns](Piece keys, ByteSink* lines) {
            return renderKeys(table, keys, lines,
                              [&](ByteSink& line, const Version& row) { columns.append(line, row); });
          },
          inFolders ? conventions.partitionColumns.size() : 0};
}

Conventions converted(Conventions conventions, const Conversion& conversion) {
  conventions.layout = layoutAt(conventions.grain, conversion.layout, conventions.layout);
  if (conversion.endDate && std::exchange(conventions.endDate, *conversion.endDate) != conversion.endDate)
    conventions.endStyle.reset();
  if (!conversion.openEnd) return conventions;
  conventions.markers.front() = *conversion.openEnd;
  // A column of dates cannot hold 9999-99-99.
  if (ByteSink spelled; *conversion.openEnd && !appendRespelled(spelled, **conversion.openEnd, conventions.endType))
    conventions.endType = {};
  return conventions;
}

template <class IsDoubled>
std::optional<QString> describeDoubled(const Dataset& dataset, const TableView& table, const QString& when,
                                       Progress& progress, IsDoubled isDoubled) {
  LineTally doubled;
  for (const LineTally& some :
       mapPieces<LineTally>(dataset.keyCount(), keysPerPiece, [&](Piece keys, LineTally& found) {
         progress.stopIfCancelled();
         Versions rows;
         for (auto key = static_cast<KeyIndex>(keys.begin); key < keys.end; ++key) {
           table(key, rows);
           if (const Version* second = rows.size() > 1 ? isDoubled(rows) : nullptr) found.add(*second->record);
         }
       })) {
    doubled.add(some);
  }
  if (doubled.count() == 0) return std::nullopt;
  return say("%1 would appear more than once on %2: %3.", idsText(doubled.count()), when, doubled.places(dataset));
}

}  // namespace

RowStream tableStream(const Dataset& dataset, TableView table, bool inFolders) {
  return streamOf(dataset, dataset.conventions, std::move(table), inFolders);
}

RowStream convertedStream(const Dataset& dataset, TableView table, Day through, const Conversion& conversion,
                          bool inFolders) {
  const Conventions to = converted(dataset.conventions, conversion);
  if (to.layout == dataset.conventions.layout && to.endDate == dataset.conventions.endDate)
    return streamOf(dataset, to, std::move(table), inFolders);
  const TableView changed = [&dataset, table = std::move(table), to, through](KeyIndex key, Versions& rows) {
    table(key, rows);
    const Versions stored = to.bookkeeping.empty() ? Versions() : rows;
    if (to.layout != dataset.conventions.layout)
      to.layout == Layout::Monthly ? cutAtCloseOuts(dataset, to, through, rows) : joinCarriedRows(dataset.schema, rows);
    if (const Bookkeeping* lacking = keepBooks(to, stored, rows, *dataset.remade)) {
      throw UserError(
          say("A new row of %1 %2 would need a value for %3, which cannot be worked out. Export the table without that "
              "column.",
              dataset.schema.keyName(), dataset.keyText(key), lacking->name));
    }
  };
  return streamOf(dataset, to, changed, inFolders);
}

RowStream snapshotStream(const Dataset& dataset, const TableView& table, Moment moment) {
  return {"snapshot", dataset.schema.names, dataset.schema.types, dataset.keyCount(),
          [valid = validAt(table, moment)](Piece keys, ByteSink* lines) {
            return renderKeys(valid, keys, lines, [](ByteSink& line, const Version& row) { line.append(row.image()); });
          }};
}

RowStream snapshotsStream(const Dataset& dataset, const TableView& table, DayRange days) {
  const std::size_t keyCount = dataset.keyCount();
  RowStream stream{"snapshots", dataset.schema.names, dataset.schema.types,
                   keyCount * static_cast<std::size_t>(days.last - days.first + 1)};
  stream.columns.push_back(unusedName("snapshot_date", stream.columns));
  stream.types.push_back({ColumnType::Kind::Date});
  stream.partitionColumns = 1;
  stream.render = [table, days, keyCount](Piece units, ByteSink* lines) {
    std::size_t count = 0;
    for (std::size_t number = units.begin / keyCount; number * keyCount < units.end; ++number) {
      const Day day = days.first + static_cast<int>(number);
      const std::string field = ',' + toText(day).toStdString();
      const Piece keys{0, units.begin - std::min(units.begin, number * keyCount),
                       std::min(keyCount, units.end - number * keyCount)};
      count += renderKeys(validOn(table, day), keys, lines, [&](ByteSink& line, const Version& row) {
        line.append(row.image());
        line.append(field);
      });
    }
    return count;
  };
  return stream;
}

RowStream logStream(const Dataset& dataset) {
  RowStream stream{"user_binlog", dataset.schema.names, dataset.schema.types, dataset.keyCount()};
  const bool isInstant = dataset.conventions.isInstant();
  for (const char* name : {"type", isInstant ? "change_time" : "pt_days", "seq"})
    stream.columns.push_back(unusedName(name, stream.columns));
  stream.types.resize(stream.columns.size());
  stream.render = [&log = dataset.latest().changes, isInstant](Piece keys, ByteSink* lines) {
    std::size_t count = 0;
    for (std::size_t key = keys.begin; key < keys.end; ++key) {
      for (std::int64_t number = 0; const Record* change : log.visit(key)) {
        if (change->type == RecordType::Loaded) continue;
        ++count;
        if (!lines) continue;
        lines->append(change->image());
        lines->append(',');
        lines->append(wordFor(change->type));
        lines->append(',');
        isInstant ? appendTimestamp(*lines, change->start, 0) : appendDate(*lines, change->day());
        lines->append(',');
        appendInteger(*lines, ++number, {ColumnType::Kind::Integer, 64});
        lines->append('\n');
      }
    }
    return count;
  };
  return stream;
}

RowStream findingsStream(const Dataset& dataset, std::shared_ptr<const Audit> audit) {
  const Conventions& conventions = dataset.conventions;
  RowStream stream{"findings", {}, {}, audit->findings.size()};
  for (const std::size_t column : dataset.schema.key) {
    stream.columns.push_back(dataset.schema.names[column]);
    stream.types.push_back(dataset.schema.types[column]);
  }
  for (const std::string& name :
       Names{"kind", conventions.startColumn, conventions.endColumn, "day", "partition", "message"})
    stream.columns.push_back(unusedName(name, stream.columns));
  stream.types.resize(stream.columns.size());
  stream.render = [&dataset, &conventions, audit = std::move(audit)](Piece units, ByteSink* lines) {
    for (std::size_t at = units.begin; lines && at < units.end; ++at) {
      const Finding& finding = audit->findings[at];
      for (const std::size_t column : dataset.schema.key) {
        lines->append(fieldAt(finding.row.image(), column));
        lines->append(',');
      }
      for (const Value& value :
           {Value(nameOf(finding.kind).toStdString()), conventions.spell(finding.row.interval.start),
            conventions.spellEnd(finding.row.interval.end),
            finding.day.isDate() ? Value(toText(finding.day).toStdString()) : Value(),
            Value(conventions.folder(conventions.partitionOf(finding.row)).toStdString())}) {
        appendValue(*lines, value);
        lines->append(',');
      }
      appendField(*lines, describe(finding, dataset).toStdString());
      lines->append('\n');
    }
    return units.end - units.begin;
  };
  return stream;
}

std::optional<QString> describeDoubledKeys(const Dataset& dataset, const TableView& table, Moment moment,
                                           Progress& progress) {
  return describeDoubled(dataset, validAt(table, moment), toText(moment.day()), progress,
                         [](const Versions& rows) { return &rows.back(); });
}

std::optional<QString> describeDoubledKeys(const Dataset& dataset, const TableView& table, DayRange days,
                                           Progress& progress) {
  return describeDoubled(dataset, table, toText(days), progress, [&](const Versions& rows) -> const Version* {
    Day reached = days.first;
    for (const Version& row : rows) {
      const Day first = std::max(row.interval.start.day(), days.first);
      if (first > days.last || !row.interval.contains(first)) continue;
      if (first < reached) return &row;
      reached = row.interval.end.day();
    }
    return nullptr;
  });
}

}  // namespace zl
