#include "core/modelling/flatten.h"

#include <QRegularExpression>
#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/line_tally.h"
#include "core/model/typed_text.h"
#include "core/modelling/row_index.h"

namespace zl {
namespace {

constexpr int weightDigits = 9;
constexpr std::int64_t wholeWeight = 1'000'000'000;

/// One row of a lookup, or several in a row that say the same.
struct Entry {
  Interval interval;
  const Record* record;
  /// Its columns but the key, each after a comma.
  std::string added;
};

class Lookup {
 public:
  Lookup(const SharedRelation& relation, JoinSource source)
      : index_(relation), source_(source), entries_(relation->keyCount()) {
    const Schema& schema = relation->schema();
    for (std::size_t column = 0; column < schema.size(); ++column) {
      if (!schema.isKey(column)) columns_.push_back(column);
    }
    for (std::size_t count = 0; count < columns_.size(); ++count) absent_.append(",").append(nullField);
    keyOfRow_.resize(relation->rows().size());
    forEachPiece(entries_.size(), keysPerPiece, [&](Piece keys) {
      for (std::size_t key = keys.begin; key < keys.end; ++key) enter(static_cast<KeyIndex>(key));
    });
  }

  struct Entries {
    std::vector<Entry> all;
    bool overlap = false;
  };

  const Relation& relation() const { return index_.relation(); }
  JoinSource source() const { return source_; }
  const Columns& columns() const { return columns_; }
  std::string_view absent() const { return absent_; }
  const Entries* find(Field key) const {
    const RowIndex::Range range = index_.find(Fingerprint::of(key));
    return range.begin == range.end ? nullptr : &entries_[keyOfRow_[range.begin]];
  }

 private:
  void enter(KeyIndex key) {
    keyOfRow_[relation().firstRowOf(key)] = key;
    Entries& entries = entries_[key];
    entries.overlap = findClash(relation().rowsOf(key)).has_value();
    ByteSink added;
    for (const Version& row : relation().rowsOf(key)) {
      if (isEmpty(row.interval)) continue;
      added.clear();
      if (!columns_.empty()) added.append(',');
      appendColumns(added, row.image(), columns_);
      const auto oldest = entries.overlap || entries.all.empty() ? entries.all.rend() : entries.all.rbegin() + 1;
      const auto earlier = std::find_if(entries.all.rbegin(), oldest, [&](const Entry& entry) {
        return entry.interval.end == row.interval.start && entry.added == added.view();
      });
      if (earlier != oldest) {
        earlier->interval.end = row.interval.end;
      } else {
        entries.all.push_back({row.interval, row.record, std::string(added.view())});
      }
    }
  }

  RowIndex index_;
  JoinSource source_;
  Columns columns_;
  std::string absent_;
  std::vector<Entries> entries_;
  Buffer<KeyIndex> keyOfRow_;
};

struct Plan {
  SharedRelation table;
  std::vector<Lookup> lookups;
  ResultDates dates;
  bool bridge;
};

/// Joins rows for one thread, going through the lookups in turn and narrowing the dates at each.
class Joiner {
 public:
  Joiner(const Plan& plan, ByteSink* lines)
      : plan_(&plan), lines_(lines), chosen_(plan.lookups.size()), missing_(plan.lookups.size()) {}

  std::size_t joinKeys(Piece keys) {
    for (std::size_t key = keys.begin; key < keys.end; ++key) {
      plan_->table->prefetchAfter(key);
      for (const Version& row : plan_->table->rowsOf(key)) {
        row_ = &row;
        if (!isEmpty(row.interval)) join(0, plan_->dates.clipped(row.interval), wholeWeight);
      }
    }
    return count_;
  }

  /// By lookup: the rows of the table that name something it lacks.
  const std::vector<LineTally>& missing() const { return missing_; }

 private:
  // NOLINTBEGIN(misc-no-recursion): as deep as there are lookups
  void join(std::size_t level, Interval during, std::int64_t weight) {
    if (level == chosen_.size()) return write(during, weight);
    const Lookup& lookup = plan_->lookups[level];
    const Field key = keyFor(lookup.source());
    const Lookup::Entries* entries = lookup.find(key);
    if (entries && entries->overlap) return joinSeveral(level, entries->all, during, weight);
    const std::span<const Entry> all = entries ? std::span(entries->all) : std::span<const Entry>();
    auto next =
        std::ranges::partition_point(all, [&](const Entry& entry) { return entry.interval.end <= during.start; });
    while (!isEmpty(during)) {
      const bool isCovered = next != all.end() && next->interval.start <= during.start;
      const Moment until =
          next == all.end() ? during.end : std::min(during.end, isCovered ? next->interval.end : next->interval.start);
      choose(level, isCovered ? &*next++ : nullptr, {std::exchange(during.start, until), until}, weight);
    }
  }

  void joinSeveral(std::size_t level, const std::vector<Entry>& entries, Interval during, std::int64_t weight) {
    while (!isEmpty(during)) {
      std::vector<const Entry*> valid;
      Moment until = during.end;
      for (const Entry& entry : entries) {
        if (entry.interval.contains(during.start)) valid.push_back(&entry);
        if (entry.interval.end > during.start)
          until = std::min(until, entry.interval.start > during.start ? entry.interval.start : entry.interval.end);
      }
      const Interval stretch{std::exchange(during.start, until), until};
      if (valid.size() > 1 && !plan_->bridge) refuse(level, *valid[0], *valid[1], stretch);
      if (valid.empty()) valid.push_back(nullptr);
      // The first take what does not divide, so that the weights add up to exactly 1.
      const std::int64_t count = std::ssize(valid);
      for (std::int64_t at = 0; at < count; ++at)
        choose(level, valid[at], stretch, weight / count + (at < weight % count ? 1 : 0));
    }
  }

  void choose(std::size_t level, const Entry* entry, Interval during, std::int64_t weight) {
    chosen_[level] = entry;
    if (!entry && !lines_ && lastMissing_ != std::pair(row_, level)) {
      const Field key = keyFor(plan_->lookups[level].source());
      if (key != nullField && !key.empty()) missing_[level].add(*row_->record);
      lastMissing_ = {row_, level};
    }
    join(level + 1, during, weight);
  }
  // NOLINTEND(misc-no-recursion)

  Field keyFor(JoinSource source) const {
    if (!source.lookup) return fieldAt(row_->image(), source.column);
    const Entry* entry = chosen_[*source.lookup];
    return entry ? fieldAt(entry->record->image(), source.column) : nullField;
  }

  void write(Interval during, std::int64_t weight) {
    ++count_;
    if (!lines_) return;
    lines_->append(row_->image());
    for (std::size_t level = 0; level < chosen_.size(); ++level)
      lines_->append(chosen_[level] ? chosen_[level]->added : plan_->lookups[level].absent());
    if (plan_->bridge) {
      lines_->append(',');
      appendDecimal(*lines_, {0, static_cast<std::uint64_t>(weight)}, weightDigits);
    }
    plan_->dates.append(*lines_, during);
    lines_->append('\n');
  }

  [[noreturn]] void refuse(std::size_t level, const Entry& a, const Entry& b, Interval during) const {
    const Relation& lookup = plan_->lookups[level].relation();
    throw UserError(
        say("The join would multiply the row at %1, because %2 %3 has two rows: %4. If that is meant, give --bridge.",
            plan_->table->dataset().placeOf(*row_->record), lookup.schema().keyName(),
            lookup.schema().keyText(a.record->image()), lookup.describeClash({a.record, during}, {b.record, during})));
  }

  const Plan* plan_;
  ByteSink* lines_;
  const Version* row_ = nullptr;
  std::vector<const Entry*> chosen_;
  std::vector<LineTally> missing_;
  std::pair<const Version*, std::size_t> lastMissing_;
  std::size_t count_ = 0;
};

/// A second `name`, joined on category_id, becomes category_name.
std::string freeName(const std::string& name, const std::string& key, const Names& taken) {
  static const QRegularExpression ending(QStringLiteral("[_ ]?(id|key|code)$"),
                                         QRegularExpression::CaseInsensitiveOption);
  return findName(taken, name) ? unusedName(toText(key).remove(ending).toStdString() + '_' + name, taken) : name;
}

void tellMissing(const Plan& plan, QStringList& notices, Progress& progress) {
  std::vector<LineTally> missing(plan.lookups.size());
  for (const auto& some :
       mapPieces<std::vector<LineTally>>(plan.table->keyCount(), keysPerPiece, [&](Piece keys, auto& found) {
         progress.report(keys.begin, plan.table->keyCount());
         Joiner joiner(plan, nullptr);
         joiner.joinKeys(keys);
         found = joiner.missing();
       })) {
    for (std::size_t level = 0; level < some.size(); ++level) missing[level].add(some[level]);
  }
  for (std::size_t level = 0; level < missing.size(); ++level) {
    const Relation& lookup = plan.lookups[level].relation();
    if (missing[level].count() == 0) continue;
    notices << say("%1 lacks the %2 of %3, on some or all days, so its columns are NULL there: %4", lookup.path(),
                   lookup.schema().keyName(), rowsText(missing[level].count()),
                   missing[level].places(plan.table->dataset()));
  }
}

}  // namespace

Flattened flatten(const SharedRelation& table, const Lookups& lookups, bool bridge, QStringList& notices,
                  Progress& progress) {
  progress.begin(say("Joining"));
  const auto plan =
      std::make_shared<Plan>(Plan{table, {}, ResultDates(concatenated<Lookups>({{table}, lookups})), bridge});
  RowStream stream{"flat", table->schema().names, table->schema().types, table->keyCount()};
  std::vector<JoinSource> origins;
  for (std::size_t column = 0; column < stream.columns.size(); ++column) origins.push_back({std::nullopt, column});
  Names key = keyNamesOf(table->schema());

  Flattened result;
  for (const SharedRelation& relation : lookups) {
    const Schema& schema = relation->schema();
    const std::string& joined = schema.names[schema.key.front()];
    const std::optional<std::size_t> place = findName(stream.columns, joined);
    if (!place)
      throw UserError(say("--join: there is no column %1 to join on. So far there are: %2.", cited(joined),
                          listed(stream.columns)));
    const Lookup& lookup = plan->lookups.emplace_back(relation, result.sources.emplace_back(origins[*place]));
    Names& names = result.names.emplace_back(schema.size());
    for (const std::size_t column : lookup.columns()) {
      stream.columns.push_back(names[column] = freeName(schema.names[column], joined, stream.columns));
      stream.types.push_back(schema.types[column]);
      origins.push_back({plan->lookups.size() - 1, column});
    }
    // With a bridge, the table's key no longer tells its rows apart.
    if (bridge && !lookup.columns().empty() && relation->rows().size() > relation->keyCount())
      key.push_back(names[lookup.columns().front()]);
  }
  if (bridge) {
    stream.columns.push_back(unusedName("weight", stream.columns));
    stream.types.push_back({ColumnType::Kind::Decimal, weightDigits + 1, weightDigits});
  }
  tellMissing(*plan, notices, progress);
  stream.render = [plan](Piece keys, ByteSink* lines) { return Joiner(*plan, lines).joinKeys(keys); };
  result.table = ModelTable::of(std::move(stream), std::move(key), plan->dates);
  return result;
}

}  // namespace zl
