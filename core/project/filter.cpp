#include "core/project/filter.h"

#include "core/base/parallel.h"
#include "core/base/words.h"

namespace zl {
namespace {

char lowered(char byte) { return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte; }

}  // namespace

QString PartitionBlock::describe(const Conventions& conventions) const {
  if (starts.first == starts.last && ends.first == ends.last) return conventions.folder({starts.first, ends.first});
  const DayRange written{conventions.writtenEnd(ends.first), conventions.writtenEnd(ends.last)};
  return starts.first == Partition::anyStart ? say("end %1", written) : say("start %1, end %2", starts, written);
}

TextSearch::TextSearch(const Dataset& dataset, const std::string& text) : dataset_(&dataset) {
  // Images keep a quote doubled.
  for (const char byte : text) lowered_.append(byte == '"' ? 2 : 1, lowered(byte));
  if (const QStringList parts = toText(lowered_).split(", ");
      parts.size() > 1 && std::cmp_equal(parts.size(), dataset.schema.key.size())) {
    for (const QString& part : parts) keyParts_.push_back(part.toStdString());
  }
  if (std::ranges::none_of(lowered_, [](char byte) { return byte >= 'a' && byte <= 'z'; }))
    searcher_.emplace(lowered_.data(), lowered_.data() + lowered_.size());
}

bool TextSearch::occursIn(const Record* record) const {
  const char* end = record->image().data() + record->imageSize;
  if (searcher_) return (*searcher_)(record->image().data(), end).first != end;
  return !std::ranges::search(record->image(), lowered_, {}, lowered).empty();
}

bool TextSearch::matches(KeyIndex key) const {
  if (lowered_.empty() || (!keyParts_.empty() && names(key))) return true;
  const auto occurs = [&](const Record* record) { return occursIn(record); };
  return std::ranges::any_of(dataset_->latest().changes.visit(key), occurs) ||
         std::ranges::any_of(dataset_->stored.visit(key), occurs) || occursIn(dataset_->keys[key]);
}

bool TextSearch::names(KeyIndex key) const {
  const auto isPart = [&](std::size_t column, std::string_view text) {
    return std::ranges::equal(fieldAt(dataset_->keys[key]->image(), column), text, {}, lowered);
  };
  const Columns& columns = dataset_->schema.key;
  return keyParts_.empty() ? !lowered_.empty() && isPart(columns.front(), lowered_)
                           : std::ranges::equal(columns, keyParts_, isPart);
}

std::optional<KeyIndex> findKey(const Dataset& dataset, const std::string& text) {
  const auto firstPartOf = [&](const Record* row) {
    return decode(fieldAt(row->image(), dataset.schema.key.front())).value_or("\xFF");
  };
  const auto asNumbers = [](const std::string& a, const std::string& b) {
    return a.starts_with('-') || (!a.starts_with('\xFF') && std::pair(a.size(), a) < std::pair(b.size(), b));
  };
  // They are sorted as numbers only if all are numbers, and trying both orders is quicker than finding out.
  for (const bool isNumeric : {true, false}) {
    const auto found = std::partition_point(dataset.keys.begin(), dataset.keys.end(), [&](const Record* row) {
      return isNumeric ? asNumbers(firstPartOf(row), text) : firstPartOf(row) < text;
    });
    if (found != dataset.keys.end() && firstPartOf(*found) == text)
      return static_cast<KeyIndex>(found - dataset.keys.begin());
  }
  return std::nullopt;
}

Records changesOn(Records changes, Day day) {
  const auto found = std::ranges::equal_range(changes, day, {}, &Record::day);
  return {found.begin(), found.end()};
}

std::vector<KeyIndex> selectKeys(const Workspace& workspace, StepIndex cursor, const KeyQuery& query,
                                 Progress& progress) {
  struct Ranked {
    std::uint32_t weight;
    KeyIndex key;
  };
  constexpr std::uint32_t top = std::numeric_limits<std::uint32_t>::max();
  const History& history = workspace.history;
  const Edition& edition = workspace.editionAt(cursor);
  const TextSearch search(*workspace.dataset, query.filter.text);
  const auto isInPartitions = [&](KeyIndex key) {
    bool found = !query.filter.partitions;
    if (!found) {
      history.forEachRow(key, [&](RowId row) {
        const bool shown = history.isInTable(row, cursor) || history.rows[row].removed == cursor;
        found = found || (shown && query.filter.admits(history.version(row), workspace.dataset->conventions));
      });
    }
    return found;
  };
  const auto weightOf = [&](KeyIndex key) -> std::size_t {
    if (search.names(key)) return top;
    if (std::ranges::count(query.pinned, key) > 0) return top - 1;
    if (query.sort == KeySort::Faulty) return query.audit && !query.audit->findingsOf(key).empty() ? 1 : 0;
    if (query.sort == KeySort::ChangedByJob)
      return changesOn(edition.changes.visit(key), history.jobAt(cursor).day).empty() ? 0 : 1;
    return query.sort == KeySort::MostChanges
               ? edition.changes.of(key).size() + workspace.dataset->stored.of(key).size()
               : 0;
  };

  const std::size_t keyCount = workspace.dataset->keyCount();
  auto ranked =
      concatenated(mapPieces<std::vector<Ranked>>(keyCount, keysPerPiece, [&](Piece piece, std::vector<Ranked>& found) {
        progress.stopIfCancelled();
        for (auto key = static_cast<KeyIndex>(piece.begin); key < piece.end; ++key) {
          if (isInPartitions(key) && search.matches(key))
            found.push_back({static_cast<std::uint32_t>(weightOf(key)), key});
        }
      }));
  parallelSort(ranked, [](Ranked a, Ranked b) { return a.weight > b.weight; });
  std::vector<KeyIndex> keys(ranked.size());
  std::ranges::transform(ranked, keys.begin(), &Ranked::key);
  return keys;
}

}  // namespace zl
