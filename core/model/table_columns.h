#pragma once

#include "core/model/conventions.h"
#include "core/model/schema.h"

namespace zl {

/// Spells each day once, as a field.
class DayFields {
 public:
  /// Days outside `usual` work too, more slowly.
  DayFields(const Conventions& conventions, DayRange usual, bool ends);

  /// Appends a comma and the field.
  void append(ByteSink& out, Moment moment) const {
    const Day day = moment.day();
    const std::size_t place = day == Day::open() ? 0 : static_cast<std::size_t>(day - first_) + 1;
    if (place < spelled_.size() && day >= first_) {
      out.append(spelled_[place]);
    } else {
      out.append(spell(moment));
    }
  }

 private:
  std::string spell(Moment moment) const;

  Conventions conventions_;
  bool ends_;
  Day first_;
  std::vector<std::string> spelled_;
};

/// All the columns of a zipper table, in the order in which they are written.
class TableColumns {
 public:
  /// `inFolders` adds the columns that only partition folders have, and puts all partition columns last.
  TableColumns(const Schema& schema, const Conventions& conventions, DayRange usual, bool inFolders = false);

  const std::vector<std::string>& names() const { return names_; }
  const ColumnTypes& types() const { return types_; }

  /// Whether they are the data, the start and the end, in that order.
  bool isUsual() const { return sources_.empty(); }

  /// Appends them as one image.
  void append(ByteSink& out, const Version& row) const {
    if (!isUsual()) return appendEach(out, row);
    out.append(row.image());
    starts_.append(out, row.interval.start);
    ends_.append(out, row.interval.end);
  }

 private:
  void appendEach(ByteSink& out, const Version& row) const;

  Conventions conventions_;
  std::size_t dataColumns_;
  DayFields starts_;
  DayFields ends_;
  std::vector<std::string> names_;
  ColumnTypes types_;
  /// Each column's place among the data, the start, the end and the bookkeeping.
  Columns sources_;
};

}  // namespace zl
