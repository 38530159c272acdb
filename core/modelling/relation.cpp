#include "core/modelling/relation.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/engine/relayout.h"

namespace zl {
namespace {

DayRange daysOf(const std::vector<SharedRelation>& sources) {
  DayRange days;
  for (const SharedRelation& source : sources) {
    const Dataset& dataset = source->dataset();
    if (source->hasHistory() && !dataset.tableDays.empty())
      days.include({dataset.tableDays.first, dataset.tableThrough()});
  }
  return days.empty() ? DayRange{Day(0), Day(0)} : days;
}

Conventions conventionsOf(const std::vector<SharedRelation>& sources) {
  const auto first = std::ranges::find_if(sources, &Relation::hasHistory);
  if (first == sources.end()) return {};
  Conventions conventions = (*first)->dataset().conventions;
  // Whole days cannot say when a version of instants began.
  for (const SharedRelation& source : sources) {
    if (!conventions.isInstant() && source->dataset().conventions.isInstant())
      conventions = source->dataset().conventions;
  }
  conventions.bookkeeping.clear();
  conventions.columnOrder.clear();
  if (!sources.front()->hasHistory()) conventions.layout = Layout::Continuous;
  return conventions;
}

}  // namespace

Relation::Relation(Dataset dataset, bool hasHistory) : dataset_(std::move(dataset)), hasHistory_(hasHistory) {
  dataset_.requireReadableDates();
  firstRows_.push_back(0);
  for (std::size_t key = 0; key < keyCount(); ++key)
    firstRows_.push_back(firstRows_.back() + static_cast<std::uint32_t>(dataset_.stored.of(key).size()));
  rows_.resize(firstRows_.back());
  const TableView stored = dataset_.storedTable();
  forEachPiece(keyCount(), keysPerPiece, [&](Piece keys) {
    Versions sorted;
    for (auto key = static_cast<KeyIndex>(keys.begin); key < keys.end; ++key) {
      stored(key, sorted);
      for (Version& row : sorted) row.interval.end = std::min<Moment>(row.interval.end, Day::open());
      std::ranges::copy(sorted, rows_.begin() + firstRows_[key]);
    }
  });
}

std::size_t Relation::column(std::string_view name, std::string_view option) const {
  if (const std::optional<std::size_t> found = findName(schema().names, name)) return *found;
  throw UserError(path(), 0,
                  say("%1 names the column %2, but the columns are: %3.", option, cited(name), listed(schema().names)));
}

QString Relation::describeClash(const Version& a, const Version& b) const {
  const QString places = say("%1 and %2", dataset_.placeOf(*a.record), dataset_.placeOf(*b.record));
  return hasHistory_ ? say("%1, both valid on %2", places, overlapOf(a.interval, b.interval).start) : places;
}

void Relation::requireOneRowAtATime() const {
  forEachPiece(keyCount(), keysPerPiece, [&](Piece keys) {
    for (auto key = static_cast<KeyIndex>(keys.begin); key < keys.end; ++key) {
      const auto clash = findClash(rowsOf(key));
      // Special members may have no key.
      if (!clash || schema().lacksKey(clash->first.image())) continue;
      throw UserError(say("%1 %2 has two rows: %3. Repair the table, or name its whole key with --key.",
                          schema().keyName(), dataset_.keyText(key), describeClash(clash->first, clash->second)));
    }
  });
}

std::optional<std::pair<Version, Version>> findClash(std::span<const Version> rows) {
  const Version* last = nullptr;
  for (const Version& row : rows) {
    if (isEmpty(row.interval)) continue;
    if (last && row.interval.start < last->interval.end) return std::pair(*last, row);
    last = &row;
  }
  return std::nullopt;
}

void appendColumns(ByteSink& out, Image image, const Columns& columns) {
  thread_local std::vector<Field> fields;
  fields.clear();
  FieldReader reader(image);
  for (bool isFirst = true; const std::size_t column : columns) {
    while (fields.size() <= column) fields.push_back(reader.next());
    if (!std::exchange(isFirst, false)) out.append(',');
    out.appendShort(fields[column]);
  }
}

ResultDates::ResultDates(const std::vector<SharedRelation>& sources)
    : hasHistory_(std::ranges::any_of(sources, &Relation::hasHistory)),
      days_(daysOf(sources)),
      conventions_(conventionsOf(sources)),
      starts_(conventions_, days_, false),
      ends_(conventions_, days_, true) {}

void ResultDates::cutByMonth(Versions& rows) const {
  if (!hasHistory_) return;
  for (std::size_t row = 0, count = rows.size(); row < count; ++row)
    cutAtCloseOuts(row, conventions_, days_.last, rows);
  std::sort(rows.begin(), rows.end());
}

void ResultDates::addColumns(RowStream& stream) const {
  if (!hasHistory_) return;
  for (const std::string& name : {conventions_.startColumn, conventions_.endColumn}) {
    if (findName(stream.columns, name))
      throw UserError(
          say("One table has %1 as data, and another as its history. Rename one of the two columns.", cited(name)));
    stream.columns.push_back(name);
  }
  stream.types.insert(stream.types.end(), {conventions_.startType, conventions_.endType});
  stream.partitionColumns = conventions_.isInstant() ? 0 : 2;
}

ModelTable ModelTable::of(RowStream rows, Names key, const ResultDates& dates) {
  dates.addColumns(rows);
  return {std::move(rows), std::move(key), dates.hasHistory() ? std::optional(dates.conventions()) : std::nullopt};
}

Names keyNamesOf(const Schema& schema) {
  Names names;
  for (const std::size_t column : schema.key) names.push_back(schema.names[column]);
  return names;
}

}  // namespace zl
