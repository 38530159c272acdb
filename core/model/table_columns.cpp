#include "core/model/table_columns.h"

#include <absl/container/inlined_vector.h>

namespace zl {

DayFields::DayFields(const Conventions& conventions, DayRange usual, bool ends)
    : conventions_(conventions), ends_(ends), first_(usual.first - 1) {
  spelled_.push_back(spell(Day::open()));
  for (Day day = first_; day <= usual.last && !conventions.isInstant(); ++day) spelled_.push_back(spell(day));
}

std::string DayFields::spell(Moment moment) const {
  const Value text = ends_ ? conventions_.spellEnd(moment) : conventions_.spell(moment);
  if (text && moment.day().isDate()) return ',' + *text;
  ByteSink field;
  field.append(',');
  appendValue(field, text);
  return std::string(field.view());
}

TableColumns::TableColumns(const Schema& schema, const Conventions& conventions, DayRange usual, bool inFolders)
    : conventions_(conventions),
      dataColumns_(schema.size()),
      starts_(conventions, usual, false),
      ends_(conventions, usual, true) {
  std::vector<std::string> all = schema.names;
  ColumnTypes allTypes = schema.types;
  all.insert(all.end(), {conventions.startColumn, conventions.endColumn});
  allTypes.insert(allTypes.end(), {conventions.startType, conventions.endType});
  names_ = conventions.columnOrder.empty() ? all : conventions.columnOrder;
  for (const std::string& name : inFolders ? conventions.partitionColumns : std::vector<std::string>()) {
    std::erase(names_, name);
    names_.push_back(name);
  }
  const bool isUsual = names_ == all;

  for (const Bookkeeping& column : conventions.bookkeeping) {
    all.push_back(column.name);
    allTypes.push_back(column.type);
  }
  for (const std::string& name : names_) {
    sources_.push_back(static_cast<std::size_t>(std::ranges::find(all, name) - all.begin()));
    types_.push_back(allTypes.at(sources_.back()));
  }
  if (isUsual) sources_.clear();
}

void TableColumns::appendEach(ByteSink& out, const Version& row) const {
  absl::InlinedVector<Field, 32> data(dataColumns_);
  for (FieldReader fields(row.image()); Field & field : data) field = fields.next();
  const std::size_t first = out.size();
  for (const std::size_t source : sources_) {
    if (source == dataColumns_) {
      starts_.append(out, row.interval.start);
    } else if (source == dataColumns_ + 1) {
      ends_.append(out, row.interval.end);
    } else if (source < dataColumns_) {
      out.append(',');
      out.append(data[source]);
    } else {
      out.append(',');
      appendValue(out, conventions_.valueIn(conventions_.bookkeeping[source - dataColumns_ - 2], row));
    }
  }
  out.erase(first, 1);
}

}  // namespace zl
