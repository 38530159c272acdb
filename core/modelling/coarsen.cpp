#include "core/modelling/coarsen.h"

#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/assemble.h"

namespace zl {
namespace {

bool isNoKey(Field field) { return field == nullField || field.empty(); }

/// A table of the same file, with only these columns. Each record keeps its line.
Inputs projected(const Relation& table, const Columns& columns, Progress& progress) {
  struct Share {
    RecordArena memory;
    Buffer<KeyedEntry> entries;
  };
  auto shares = mapPieces<Share>(table.keyCount(), 16 * keysPerPiece, [&](Piece keys, Share& share) {
    progress.report(keys.begin, table.keyCount());
    ByteSink image;
    std::string scratch;
    for (std::size_t key = keys.begin; key < keys.end; ++key) {
      table.prefetchAfter(key);

      for (const Version& row : table.rowsOf(key)) {
        image.clear();
        appendColumns(image, row.image(), columns);
        const Field member = fieldAt(image.view(), 0);
        if (isEmpty(row.interval) || isNoKey(member)) continue;
        Record* record =
            share.memory.add({row.interval, 0, row.record->line, image.size(), 0, RecordType::Stored}, image.view());
        share.entries.push_back({record, KeyCode::of(unquote(member, scratch))});
      }
    }
  });
  const auto file =
      std::make_shared<InputFile>(InputFile{table.path(), table.dataset().files.front()->parts, Role::Table});
  for (Share& share : shares) {
    file->memory.push_back(std::move(share.memory));
    file->entries.insert(file->entries.end(), share.entries.begin(), share.entries.end());
  }
  Inputs inputs = table.dataset();
  inputs.files = {file};
  inputs.schema = {.key = {0}};
  for (const std::size_t column : columns) {
    if (inputs.schema.size() > 0) inputs.schema.tracked.push_back(inputs.schema.size());
    inputs.schema.names.push_back(table.schema().names[column]);
    inputs.schema.types.push_back(table.schema().types[column]);
  }
  return inputs;
}

[[noreturn]] void refuseDisagreement(const Relation& members, const Version& a, const Version& b) {
  const Schema& schema = members.schema();
  std::size_t column = 1;
  while (fieldAt(a.image(), column) == fieldAt(b.image(), column)) ++column;
  throw UserError(
      say("%1 does not determine %2: %3 has %4 and %5, at %6. Correct one of them, or leave that column out.",
          schema.keyName(), schema.names[column], schema.keyText(a.image()),
          cited(displayText(fieldAt(a.image(), column)).toStdString()),
          cited(displayText(fieldAt(b.image(), column)).toStdString()), members.describeClash(a, b)));
}

/// One member's rows, with those that touch or overlap made one.
Versions united(const Relation& members, std::span<const Version> rows) {
  Versions result;
  const Version* longest = nullptr;
  for (const Version& row : rows) {
    const bool isSame = longest && longest->image() == row.image();
    if (longest && !isSame && row.interval.start < longest->interval.end) refuseDisagreement(members, *longest, row);
    if (!isSame || row.interval.start > longest->interval.end) result.push_back(*(longest = &row));
    if (row.interval.end > longest->interval.end) result.back().interval.end = (longest = &row)->interval.end;
  }
  return result;
}

Columns columnsOf(const Relation& table, const Part& part) {
  Columns columns;
  for (const std::string& name : part.columns) columns.push_back(table.column(name, "--into"));
  return columns;
}

/// Nothing in a part could hold the values of a row that has no key for it.
void requireKeys(const Relation& table, const Columns& columns) {
  forEachPiece(table.rows().size(), 1 << 14, [&](Piece piece) {
    for (const Version& row : table.rows().subspan(piece.begin, piece.end - piece.begin)) {
      for (const std::size_t column :
           std::span(columns).subspan(isNoKey(fieldAt(row.image(), columns[0])) ? 1 : columns.size())) {
        if (fieldAt(row.image(), column) == nullField) continue;
        table.dataset().files.front()->refuse(
            *row.record, say("%1 is not NULL, though there is no %2, so the split would lose it. Give the row a %2.",
                             table.schema().names[column], table.schema().names[columns[0]]));
      }
    }
  });
}

/// The columns that no part takes. Each part must be reachable from them, through the parts before it.
Columns keptColumns(const Relation& table, const std::vector<Part>& parts) {
  Columns kept(table.schema().size());
  std::iota(kept.begin(), kept.end(), 0);
  Columns keys = table.schema().key;
  for (const Part& part : parts) {
    const Columns columns = columnsOf(table, part);
    keys.push_back(columns.front());
    for (const std::size_t column : std::span(columns).subspan(1)) {
      if (std::ranges::count(keys, column) > 0)
        throw UserError(say("--into: %1 is a key of the table or of an earlier part, so it cannot move into %2.",
                            table.schema().names[column], part.name));
      if (std::erase(kept, column) == 0)
        throw UserError(say("--into: %1 is named twice.", table.schema().names[column]));
    }
  }
  return kept;
}

/// Rows that differed only in what moved out become one. Where a row was cut for any other reason, it stays cut.
ModelTable mainTable(const SharedRelation& table, const Columns& kept, const ResultDates& dates) {
  RowStream stream{"main", {}, {}, table->keyCount()};
  for (const std::size_t column : kept) {
    stream.columns.push_back(table->schema().names[column]);
    stream.types.push_back(table->schema().types[column]);
  }
  stream.render = [table, kept, dates](Piece keys, ByteSink* lines) {
    std::size_t count = 0;
    for (std::size_t key = keys.begin; key < keys.end; ++key) {
      table->prefetchAfter(key);
      for (std::span rest = table->rowsOf(key); !rest.empty(); ++count) {
        std::size_t run = 1;
        while (run < rest.size() && rest[run].interval.start == rest[run - 1].interval.end &&
               !isEmpty(rest[run].interval) && !dates.conventions().closesOutOn(rest[run].interval.start.day()) &&
               rest[run].image() != rest[run - 1].image() && Schema::sameIn(kept, rest[run].image(), rest[0].image())) {
          ++run;
        }
        if (lines) {
          appendColumns(*lines, rest[0].image(), kept);
          dates.append(*lines, {rest[0].interval.start, rest[run - 1].interval.end});
          lines->append('\n');
        }
        rest = rest.subspan(run);
      }
    }
    return count;
  };
  return ModelTable::of(std::move(stream), keyNamesOf(table->schema()), dates);
}

}  // namespace

SharedRelation coarsen(const Relation& table, const Columns& columns, Progress& progress) {
  progress.begin(say("Rolling up"));
  const Relation members(assemble(projected(table, columns, progress), progress), table.hasHistory());
  const auto file =
      std::make_shared<InputFile>(InputFile{table.path(), table.dataset().files.front()->parts, Role::Table});
  RecordArena& memory = file->memory.emplace_back();
  std::string scratch;
  for (const Version& row : concatenated(mapPieces<Versions>(members.keyCount(), 16, [&](Piece keys, Versions& found) {
         progress.stopIfCancelled();
         for (std::size_t key = keys.begin; key < keys.end; ++key)
           std::ranges::copy(united(members, members.rowsOf(key)), std::back_inserter(found));
       }))) {
    RecordHeader header = row.record->header();
    header.interval = row.interval;
    file->entries.push_back({memory.add(header, row.image()), KeyCode::of(unquote(fieldAt(row.image(), 0), scratch))});
  }
  Inputs inputs = members.dataset();
  inputs.files = {file};
  return std::make_shared<const Relation>(assemble(std::move(inputs), progress), table.hasHistory());
}

ModelTable tableOf(const SharedRelation& relation, const std::string& name, const ResultDates& dates) {
  RowStream stream{name, relation->schema().names, relation->schema().types, relation->keyCount()};
  stream.render = [relation, dates](Piece keys, ByteSink* lines) {
    std::size_t count = 0;
    Versions rows;
    for (std::size_t key = keys.begin; key < keys.end; ++key) {
      rows.assign(relation->rowsOf(key).begin(), relation->rowsOf(key).end());
      for (Version& row : rows) row.interval = dates.clipped(row.interval);
      dates.cutByMonth(rows);
      count += rows.size();
      if (!lines) continue;
      for (const Version& row : rows) {
        lines->append(row.image());
        dates.append(*lines, row.interval);
        lines->append('\n');
      }
    }
    return count;
  };
  return ModelTable::of(std::move(stream), keyNamesOf(relation->schema()), dates);
}

std::vector<ModelTable> split(const SharedRelation& table, const std::vector<Part>& parts, Progress& progress) {
  const ResultDates dates({table});
  std::vector tables{mainTable(table, keptColumns(*table, parts), dates)};
  for (const Part& part : parts) {
    const Columns columns = columnsOf(*table, part);
    requireKeys(*table, columns);
    tables.push_back(tableOf(coarsen(*table, columns, progress), part.name, dates));
  }
  return tables;
}

}  // namespace zl
