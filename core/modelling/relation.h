#pragma once

#include "core/base/progress.h"
#include "core/io/write/row_stream.h"
#include "core/model/dataset.h"
#include "core/model/table_columns.h"

namespace zl {

/// Where the rows of a plain table start.
inline constexpr Day beginningOfTime(-1'000'000);

/// A plain or a zipper table, with all its rows in order of key and start. Every open end is Day::open().
class Relation {
 public:
  Relation(Dataset dataset, bool hasHistory);

  const Dataset& dataset() const { return dataset_; }
  const Schema& schema() const { return dataset_.schema; }
  const QString& path() const { return dataset_.files.front()->path; }
  bool hasHistory() const { return hasHistory_; }
  std::size_t keyCount() const { return dataset_.keyCount(); }

  std::span<const Version> rows() const { return rows_; }
  std::size_t firstRowOf(std::size_t key) const { return firstRows_[key]; }
  std::span<const Version> rowsOf(std::size_t key) const {
    return rows().subspan(firstRows_[key], firstRows_[key + 1] - firstRows_[key]);
  }
  /// For a loop over consecutive keys.
  void prefetchAfter(std::size_t key) const {
    if (key + 8 >= keyCount()) return;
    for (const Version& row : rowsOf(key + 8)) prefetchRecord(row.record);
  }

  /// Throws UserError if there is no such column. `option` is what named it.
  std::size_t column(std::string_view name, std::string_view option) const;
  /// "products.csv:4 and products.csv:9", with the first day that both are valid on.
  QString describeClash(const Version& a, const Version& b) const;
  /// Throws UserError unless each key has at most one row at any moment.
  void requireOneRowAtATime() const;

 private:
  Dataset dataset_;
  bool hasHistory_;
  Buffer<Version> rows_;
  Buffer<std::uint32_t> firstRows_;
};

using SharedRelation = std::shared_ptr<const Relation>;

inline Interval overlapOf(Interval a, Interval b) { return {std::max(a.start, b.start), std::min(a.end, b.end)}; }
inline bool isEmpty(Interval interval) { return interval.start >= interval.end; }
/// Of sorted rows, the first two that are valid at one moment.
std::optional<std::pair<Version, Version>> findClash(std::span<const Version> rows);

/// Appends some columns of an image, as an image.
void appendColumns(ByteSink& out, Image image, const Columns& columns);

/// The dates of a table that is made from others, in the conventions of the first that has history.
class ResultDates {
 public:
  explicit ResultDates(const std::vector<SharedRelation>& sources);

  bool hasHistory() const { return hasHistory_; }
  const Conventions& conventions() const { return conventions_; }
  DayRange days() const { return days_; }
  /// The rows of a plain table count from the first day of any history.
  Interval clipped(Interval interval) const {
    return hasHistory_ && interval.start == beginningOfTime ? Interval{days_.first, interval.end} : interval;
  }
  /// Cuts each row at the close-outs, if the layout has any.
  void cutByMonth(Versions& rows) const;

  /// Both do nothing without history.
  void addColumns(RowStream& stream) const;
  void append(ByteSink& out, Interval interval) const {
    if (!hasHistory_) return;
    starts_.append(out, interval.start);
    ends_.append(out, interval.end);
  }

 private:
  bool hasHistory_;
  DayRange days_;
  Conventions conventions_;
  DayFields starts_;
  DayFields ends_;
};

/// A table that some task made. Its stream owns all that it reads.
struct ModelTable {
  RowStream rows;
  Names key;
  /// Nothing for a plain table.
  std::optional<Conventions> conventions;

  static ModelTable of(RowStream rows, Names key, const ResultDates& dates);
};

Names keyNamesOf(const Schema& schema);

}  // namespace zl
