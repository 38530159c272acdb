#include "core/modelling/conformance.h"

#include <algorithm>

#include "core/modelling/facts.h"
#include "core/modelling/row_index.h"

namespace zl {
namespace {

struct Problem {
  Interval interval;
  /// Its kind, the column and the two values, as fields.
  std::string what;
};

class Checker {
 public:
  Checker(const Relation& derived, const Relation& shared) : schema_(&derived.schema()) {
    for (const std::string& name : schema_->names) places_.push_back(shared.column(name, "--to"));
  }

  /// For one member, in order of start.
  std::vector<Problem> check(std::span<const Version> own, std::span<const Version> shared, const ResultDates& dates) {
    problems_.clear();
    for (const Version& row : own) {
      Interval rest = dates.clipped(row.interval);
      for (const Version& other : shared) {
        const Interval both = overlapOf(rest, other.interval);
        if (isEmpty(both)) continue;
        noteMissing({rest.start, both.start});
        compare(row.image(), other.image(), both);
        rest.start = both.end;
      }
      noteMissing(rest);
    }
    return problems_;
  }

 private:
  void noteMissing(Interval interval) { note(interval, R"(missing,\N,\N,\N)"); }

  void compare(Image own, Image shared, Interval interval) {
    for (std::size_t column = 1; column < places_.size(); ++column) {
      const Field here = fieldAt(own, column);
      const Field there = fieldAt(shared, places_[column]);
      if (here == there) continue;
      ByteSink name;
      appendField(name, schema_->names[column]);
      note(interval, std::string("differs,").append(name.view()).append(",").append(here).append(",").append(there));
    }
  }

  void note(Interval interval, const std::string& what) {
    if (isEmpty(interval)) return;
    const auto earlier = std::find_if(problems_.rbegin(), problems_.rend(), [&](const Problem& problem) {
      return problem.interval.end == interval.start && problem.what == what;
    });
    if (earlier == problems_.rend()) return problems_.push_back({interval, what});
    earlier->interval.end = interval.end;
  }

  const Schema* schema_;
  Columns places_;
  std::vector<Problem> problems_;
};

}  // namespace

ModelTable findNonconformance(const SharedRelation& derived, const SharedRelation& shared) {
  const ResultDates dates({derived, shared});
  const RowIndex index(shared);
  Checker checker(*derived, *shared);
  StoredRows block;
  for (std::size_t key = 0; key < derived->keyCount(); ++key) {
    const Field member = fieldAt(derived->dataset().keys[key]->image(), 0);
    for (const Problem& problem : checker.check(derived->rowsOf(key), index.rowsOf(member), dates)) {
      block.text().append(member);
      block.text().append(',');
      block.text().append(problem.what);
      dates.append(block.text(), problem.interval);
      block.endRow();
    }
  }
  const auto rows = std::make_shared<StoredRows>();
  rows->take(block);
  RowStream stream{"differences", {derived->schema().names[0]}, {derived->schema().types[0]}};
  for (const char* name : {"problem", "column", "value", "shared_value"})
    stream.columns.push_back(unusedName(name, stream.columns));
  stream.types.resize(stream.columns.size());
  dates.addColumns(stream);
  return {StoredRows::streamOf(std::move(stream), rows), {}, std::nullopt};
}

}  // namespace zl
