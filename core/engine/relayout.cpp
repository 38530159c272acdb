#include "core/engine/relayout.h"

namespace zl {

void cutAtCloseOuts(std::size_t row, const Conventions& monthly, Day through, Versions& rows) {
  for (Day cut = monthly.nextCut(rows[row].interval.start.day()); cut < rows[row].interval.end && cut <= through;
       cut = monthly.nextCut(cut)) {
    rows.push_back({rows[row].record, {cut, std::exchange(rows[row].interval.end, cut)}});
    row = rows.size() - 1;
  }
}

void cutAtCloseOuts(const Inputs& inputs, const Conventions& monthly, Day through, Versions& rows) {
  for (std::size_t row = 0, count = rows.size(); row < count; ++row) {
    if (inputs.hasPossibleDates(rows[row].interval)) cutAtCloseOuts(row, monthly, through, rows);
  }
  std::sort(rows.begin(), rows.end());
}

void joinCarriedRows(const Schema& schema, Versions& rows) {
  Versions joined;
  for (const Version& row : rows) {
    const Day start = row.interval.start.day();
    const bool mayBeCarried = start.isDate() && start == start.firstOfMonth() && row.interval.end > start;
    const auto earlier =
        !mayBeCarried ? joined.rend() : std::find_if(joined.rbegin(), joined.rend(), [&](const Version& other) {
          return other.interval.end == start && other.interval.start < start &&
                 schema.sameTracked(other.image(), row.image());
        });
    if (earlier == joined.rend()) {
      joined.push_back(row);
    } else {
      *earlier = {row.record, {earlier->interval.start, row.interval.end}};
    }
  }
  std::sort(joined.begin(), joined.end());
  rows = std::move(joined);
}

}  // namespace zl
