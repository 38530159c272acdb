#include "core/project/log/log_table.h"

#include "core/base/words.h"
#include "core/model/typed_text.h"

namespace zl {
namespace {

/// A key's changes keep their order, even where that is not their files'.
std::vector<const Record*> changesInOrder(const Dataset& dataset, Progress& progress) {
  using Place = std::pair<std::uint32_t, std::uint32_t>;
  const KeyedRecords& log = dataset.latest().changes;
  std::vector<std::pair<Place, const Record*>> placed;
  for (std::size_t key = 0; key < log.keyCount(); ++key) {
    progress.report(key, log.keyCount());
    for (Place place; const Record* change : log.visit(key)) {
      if (change->type != RecordType::Loaded)
        placed.emplace_back(place = std::max(place, {change->file, change->line}), change);
    }
  }
  parallelSort(placed, [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<const Record*> changes;
  for (const auto& [place, change] : placed) changes.push_back(change);
  return changes;
}

void appendOrigin(ByteSink& out, const Dataset& dataset, const Record& change) {
  const InputFile& file = *dataset.files[change.file];
  const std::optional<LogOrigin> origin = file.originOf(change);
  const Place place = file.placeOf(change);
  out.append(',');
  appendTimestamp(out, origin ? origin->time : change.start, 0);
  out.append(',');
  appendField(out, place.path.section(u'/', -1).toStdString());
  out.append(',');
  out.append(std::to_string(place.line));
  out.append(',');
  origin && !origin->transaction.empty() ? appendField(out, origin->transaction) : out.append(nullField);
}

}  // namespace

RowStream changesStream(const Dataset& dataset, Progress& progress) {
  progress.begin(say("Sorting the changes"));
  const auto changes = std::make_shared<const std::vector<const Record*>>(changesInOrder(dataset, progress));
  RowStream stream{"user_binlog", dataset.schema.names, dataset.schema.types, changes->size()};
  for (const char* name : {"type", "pt_days", "seq", "logged_at", "logged_in", "logged_position", "logged_transaction"})
    stream.columns.push_back(unusedName(name, stream.columns));
  stream.types.resize(stream.columns.size());
  stream.render = [&dataset, changes](Piece units, ByteSink* lines) {
    for (std::size_t at = units.begin; lines && at < units.end; ++at) {
      const Record& change = *(*changes)[at];
      lines->append(change.image());
      lines->append(',');
      lines->append(wordFor(change.type));
      lines->append(',');
      appendDate(*lines, change.day());
      lines->append(',');
      lines->append(std::to_string(at + 1));
      appendOrigin(*lines, dataset, change);
      lines->append('\n');
    }
    return units.end - units.begin;
  };
  return stream;
}

}  // namespace zl
