#include <algorithm>

#include "core/model/table_columns.h"
#include "core/project/debugging.h"
#include "core/project/exports.h"
#include "core/sql/console/virtual_table.h"
#include "core/sql/job_sql.h"

namespace zl {
namespace {

/// What the tables of one query share.
class Scope {
 public:
  Scope(const Workspace& of, StepIndex at, Progress& watched)
      : workspace(&of), dataset(of.dataset.get()), cursor(at), progress(&watched) {}

  /// The one key that the bounds name, or else all.
  Piece keysWithin(const Bounds& bounds, const Columns& keyColumns) {
    std::vector<Value> values(dataset->schema.size());
    for (std::size_t part = 0; part < keyColumns.size(); ++part) {
      const auto bound = std::ranges::find(bounds, keyColumns[part], &Bound::column);
      if (bound == bounds.end()) return {0, 0, dataset->keyCount()};
      values[dataset->schema.key[part]] = bound->value;
    }
    ByteSink image;
    for (const Value& value : values) {
      appendValue(image, value);
      image.append(',');
    }
    if (byCode_.empty()) sortKeys();
    for (const Coded& candidate :
         std::ranges::equal_range(byCode_, dataset->schema.keyCodeOf(image.view()).bits(), {}, &Coded::code)) {
      if (dataset->schema.sameKey(dataset->keys[candidate.key]->image(), image.view()))
        return {0, candidate.key, candidate.key + std::size_t{1}};
    }
    return {};
  }

  const Workspace* workspace;
  const Dataset* dataset;
  StepIndex cursor;
  Progress* progress;

 private:
  struct Coded {
    std::uint64_t code;
    KeyIndex key;
  };

  void sortKeys() {
    byCode_.resize(dataset->keyCount());
    forEachPiece(byCode_.size(), keysPerPiece, [&](Piece keys) {
      for (auto key = static_cast<KeyIndex>(keys.begin); key < keys.end; ++key) {
        if (key + 16 < keys.end) prefetchRecord(dataset->keys[key + 16]);
        byCode_[key] = {dataset->schema.keyCodeOf(dataset->keys[key]->image()).bits(), key};
      }
    });
    if (!std::ranges::is_sorted(byCode_, {}, &Coded::code))
      parallelSort(byCode_, [](const Coded& a, const Coded& b) { return a.code < b.code; });
  }

  Buffer<Coded> byCode_;
};

/// Goes through some units, each of which has a few items.
class UnitScan : public ConsoleScan {
 public:
  using Fill = std::function<void(std::size_t unit, std::vector<std::uint32_t>& items)>;
  using Append = std::function<void(std::uint32_t item, ByteSink& out)>;

  UnitScan(Piece units, Progress& progress, Fill fill, Append append)
      : units_(units), progress_(&progress), fill_(std::move(fill)), append_(std::move(append)) {}

  bool next() override {
    for (++at_; at_ >= items_.size(); at_ = 0) {
      if (units_.begin == units_.end) return false;
      progress_->stopIfCancelled();
      items_.clear();
      fill_(units_.begin++, items_);
    }
    return true;
  }
  std::int64_t identity() const override { return items_[at_]; }
  void append(ByteSink& out) const override { append_(items_[at_], out); }

 private:
  Piece units_;
  Progress* progress_;
  Fill fill_;
  Append append_;
  std::vector<std::uint32_t> items_;
  std::size_t at_ = 0;
};

/// user_link, or with no place to note partitions, its staging table.
class RowsTable : public ConsoleTable {
 public:
  RowsTable(std::shared_ptr<Scope> scope, std::optional<std::set<PartitionId>>* read)
      : scope_(std::move(scope)),
        read_(read),
        conventions_(&scope_->dataset->conventions),
        layout_(scope_->dataset->schema, *conventions_, scope_->dataset->days()) {
    name = read ? "user_link" : "user_link_tmp";
    columns = layout_.names();
    const auto placeOf = [&](const std::string& column) { return findName(columns, column).value_or(0); };
    for (const std::size_t column : scope_->dataset->schema.key)
      key.push_back(placeOf(scope_->dataset->schema.names[column]));
    dates = {placeOf(conventions_->startColumn), placeOf(conventions_->endColumn)};
  }

  std::unique_ptr<ConsoleScan> scan(Bounds bounds) override {
    const History& history = scope_->workspace->history;
    const Piece keys = scope_->keysWithin(bounds, key);
    if (read_ && !*read_) read_->emplace();
    // Rows with the same dates share a verdict, which a whole scan remembers.
    std::vector<Verdict> verdicts(keys.end - keys.begin > 1 ? history.placements.size() : 0);
    auto fill = [this, &history, bounds = std::move(bounds), verdicts](std::size_t unit,
                                                                       std::vector<RowId>& rows) mutable {
      const auto some = static_cast<KeyIndex>(unit);
      read_ ? history.tableRows(some, scope_->cursor, rows) : history.stagedRows(some, scope_->cursor, rows);
      std::erase_if(rows, [&](RowId row) {
        const PlacementId placement = history.rows[row].placement;
        if (verdicts.empty()) return judge(history.placements[placement], bounds) == Verdict::Skipped;
        if (verdicts[placement] == Verdict::Unknown) verdicts[placement] = judge(history.placements[placement], bounds);
        return verdicts[placement] == Verdict::Skipped;
      });
    };
    return std::make_unique<UnitScan>(
        keys, *scope_->progress, std::move(fill),
        [this, &history](RowId row, ByteSink& out) { layout_.append(out, history.version(row)); });
  }

 private:
  enum class Verdict : std::uint8_t { Unknown, Kept, Skipped };

  /// A warehouse reads the whole of each partition that its own columns do not rule out.
  Verdict judge(const Placement& placement, const Bounds& bounds) const {
    const auto passes = [&](std::size_t column, const Value& value) {
      return std::ranges::all_of(bounds,
                                 [&](const Bound& bound) { return bound.column != column || bound.admits(value); });
    };
    const bool startPasses = passes(dates[0], conventions_->spell(placement.interval.start));
    const bool endPasses = passes(dates[1], conventions_->spellEnd(placement.interval.end));
    const PartitionBy by = conventions_->partitionBy;
    if (read_ && *read_ && (startPasses || by != PartitionBy::StartAndEnd) && (endPasses || by > PartitionBy::End))
      (*read_)->insert(placement.partition);
    return startPasses && endPasses ? Verdict::Kept : Verdict::Skipped;
  }

  std::shared_ptr<Scope> scope_;
  std::optional<std::set<PartitionId>>* read_;
  const Conventions* conventions_;
  TableColumns layout_;
};

/// user_binlog or user_dim.
class SourceTable : public ConsoleTable {
 public:
  SourceTable(std::shared_ptr<Scope> scope, bool isLog)
      : scope_(std::move(scope)), isLog_(isLog), sql_(*scope_->dataset, sqliteDialect()) {
    name = isLog ? "user_binlog" : "user_dim";
    columns = concatenated<Names>({scope_->dataset->schema.names, isLog ? sql_.logColumns() : Names()});
    key = scope_->dataset->schema.key;
  }

  std::unique_ptr<ConsoleScan> scan(Bounds bounds) override {
    const KeyedRecords& log = scope_->workspace->editionAt(scope_->cursor).changes;
    const auto fill = [this, &log](std::size_t unit, std::vector<std::uint32_t>& places) {
      for (const Record* const& record : log.visit(unit)) {
        if ((record->type != RecordType::Loaded) == isLog_)
          places.push_back(static_cast<std::uint32_t>(&record - log.records.data()));
      }
    };
    return std::make_unique<UnitScan>(
        scope_->keysWithin(bounds, key), *scope_->progress, fill, [this, &log](std::uint32_t place, ByteSink& out) {
          out.append(log.records[place]->image());
          for (const Value& value : isLog_ ? logValues(*log.records[place], place) : std::vector<Value>()) {
            out.append(',');
            appendValue(out, value);
          }
        });
  }

 private:
  /// A log's own position is shown where it is one column.
  std::vector<Value> logValues(const Record& change, std::size_t place) const {
    constexpr std::size_t positionColumn = 2;
    std::vector<Value> values = sql_.logValues(change, place + 1);
    const InputFile& file = *scope_->dataset->files[change.file];
    if (file.orderColumns == 1 && !file.orderedByTime)
      values[positionColumn] = decode(fieldAt(change.extraFields(), 0));
    return values;
  }

  std::shared_ptr<Scope> scope_;
  bool isLog_;
  JobSql sql_;
};

class FindingsTable : public ConsoleTable {
 public:
  explicit FindingsTable(std::shared_ptr<Scope> scope) : scope_(std::move(scope)) {
    name = "findings";
    columns = findingsStream(*scope_->dataset, std::make_shared<const Audit>()).columns;
  }

  std::unique_ptr<ConsoleScan> scan(Bounds /*bounds*/) override {
    if (!rows_.render)
      rows_ =
          findingsStream(*scope_->dataset, std::make_shared<const Audit>(auditTable(
                                               tableAt(*scope_->workspace, scope_->cursor), false, *scope_->progress)));
    const auto fill = [](std::size_t unit, std::vector<std::uint32_t>& items) {
      items.push_back(static_cast<std::uint32_t>(unit));
    };
    return std::make_unique<UnitScan>(Piece{0, 0, rows_.units}, *scope_->progress, fill,
                                      [this](std::uint32_t item, ByteSink& out) {
                                        rows_.render({0, item, item + std::size_t{1}}, &out);
                                        out.truncate(out.size() - 1);
                                      });
  }

 private:
  std::shared_ptr<Scope> scope_;
  RowStream rows_;
};

/// For the data columns outside the key. Text files declare no types, so a sample of the keys' rows decides.
std::map<std::string, Comparison> comparisonsOf(const Dataset& dataset) {
  constexpr std::size_t sampleSize = 2000;
  // A few stray words, such as N/A, do not make a column of amounts text.
  constexpr std::ptrdiff_t textWeight = 4;
  std::map<std::string, Comparison> comparisons;
  std::vector<std::ptrdiff_t> numbersAhead(dataset.schema.size());

  for (std::size_t key = 0; key < dataset.keyCount(); key += 1 + dataset.keyCount() / sampleSize) {
    FieldReader reader(dataset.keys[key]->image());
    for (std::ptrdiff_t& lead : numbersAhead) {
      if (const Value value = decode(reader.next()); value && !value->empty())
        lead += isPlainNumber(*value) ? 1 : -textWeight;
    }
  }
  for (std::size_t column = 0; column < dataset.schema.size(); ++column) {
    if (std::ranges::count(dataset.schema.key, column) == 0)
      comparisons[dataset.schema.names[column]] =
          numbersAhead[column] >= 0 ? Comparison::AsNumbers : Comparison::AsText;
  }
  return comparisons;
}

}  // namespace

std::vector<std::unique_ptr<ConsoleTable>> consoleTables(const Workspace& workspace, StepIndex cursor,
                                                         std::optional<std::set<PartitionId>>& read,
                                                         Progress& progress) {
  const auto scope = std::make_shared<Scope>(workspace, cursor, progress);
  std::vector<std::unique_ptr<ConsoleTable>> tables;
  tables.push_back(std::make_unique<RowsTable>(scope, &read));
  tables.push_back(std::make_unique<RowsTable>(scope, nullptr));
  tables.push_back(std::make_unique<SourceTable>(scope, true));
  tables.push_back(std::make_unique<SourceTable>(scope, false));
  const std::map<std::string, Comparison> comparisons = comparisonsOf(*workspace.dataset);
  for (const auto& table : tables) table->comparisons = comparisons;
  tables.push_back(std::make_unique<FindingsTable>(scope));
  return tables;
}

}  // namespace zl
