#include "core/project/load_table.h"

#include <QFileInfo>
#include <bit>

#include "core/audit/infer_conventions.h"
#include "core/model/group_by_key.h"
#include "core/project/column_roles.h"

namespace zl {
namespace {

/// A few megabytes of whole keys show a table's conventions as well as all of it does.
int thinningFor(std::size_t fileSize) { return static_cast<int>(std::bit_width(fileSize >> 22)); }

KeyedRecords sampleOf(const InputFile& file, int thinning, const Schema& schema, Progress& progress) {
  using Entries = Buffer<KeyedEntry>;
  const Entries sample =
      concatenated(mapPieces<Entries>(file.entries.size(), 1 << 16, [&](Piece piece, Entries& picked) {
        std::copy_if(&file.entries[piece.begin], &file.entries[piece.end - 1] + 1, std::back_inserter(picked),
                     [&](const KeyedEntry& entry) { return entry.key.isSampled(thinning); });
      }));
  return groupByKey({sample}, schema, progress);
}

void makeEndsExclusive(RawTable& table) {
  forEachPiece(table.file.entries.size(), 1 << 16, [&](Piece piece) {
    for (std::size_t at = piece.begin; at < piece.end; ++at) {
      Moment& end = table.file.entries[at].record->interval.end;
      if (end.day().isDate()) end = end.day() + 1;
    }
  });
  if (!table.ends.empty()) table.ends = {table.ends.first + 1, table.ends.last + 1};
}

/// Nothing if the keys sampled leave the end date in doubt and the others were not kept.
std::optional<Inputs> tryLoading(const InputOptions& options, RowChoice choice, Progress& progress) {
  const TextOptions text = textOptionsOf(options);
  DelimitedReader reader(options.table.value_or(QString()), text);
  const TextLayout& layout = reader.layout();
  const TableRoles roles = findTableRoles(layout, options);
  Inputs inputs;
  inputs.schema = makeSchema(roles.dataNames, layout, options);
  choice.thinning = thinningFor(reader.fileSize());
  RawTable table = readTable(reader, {locateColumns(inputs.schema, layout), roles.start, roles.end}, openEndOf(options),
                             text.dateOrder, choice, progress);

  KeyedRecords sample = sampleOf(table.file, choice.thinning, inputs.schema, progress);
  EndDateEvidence evidence = weighEndDates(sample);
  if (!options.endDate && choice.thinning > 0 && !evidence.isOverwhelming()) {
    if (choice.around) return std::nullopt;
    sample = sampleOf(table.file, 0, inputs.schema, progress);
    evidence = weighEndDates(sample);
  }
  Conventions& conventions = inputs.conventions;
  conventions.endDate = endDateOf(options).value_or(evidence.verdict());
  if (conventions.endDate == EndDate::Inclusive) makeEndsExclusive(table);
  inputs.tableDays = table.starts;
  if (!table.starts.empty()) inputs.tableDays.last = std::max(table.starts.last, table.ends.last);
  conventions.layout = layoutOf(options).value_or(inferLayout(sample, inputs.tableDays));
  conventions.dateStyle = table.dateStyle;
  conventions.markers = std::move(table.markers);
  conventions.startColumn = layout.columns[roles.start];
  conventions.endColumn = layout.columns[roles.end];
  inputs.loadedOn = inputs.tableDays.empty() ? Day() : inputs.tableDays.last;
  inputs.files.push_back(std::make_shared<InputFile>(std::move(table.file)));
  return inputs;
}

}  // namespace

Inputs loadTable(const InputOptions& options, std::optional<Day> around, Progress& progress) {
  std::optional<Inputs> inputs;
  for (RowChoice choice{around}; !inputs; choice = {}) inputs = tryLoading(options, choice, progress);
  return std::move(*inputs);
}

}  // namespace zl
