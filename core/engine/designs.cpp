#include "core/engine/designs.h"

#include "core/base/words.h"
#include "core/engine/relayout.h"

namespace zl {
namespace {

class Keeper {
 public:
  Keeper(const Dataset& dataset, const History& history, const DesignQuery& query)
      : dataset_(&dataset),
        query_(query),
        name_(toText(dataset.schema.names[query.column])),
        today_(history.jobAt(history.settledStep(query.cursor)).through) {
    history.tableAt(history.settledStep(query.cursor))(query.key, versions_);
    std::erase_if(versions_, [&](const Version& row) { return !dataset.hasPossibleDates(row.interval); });
    joinCarriedRows(dataset.schema, versions_);
  }

  DesignedRows overwritten() const {
    if (!isLive()) return {{name_}, {}, {}, absentText()};
    return {{name_}, {{valueOf(versions_.back())}}, 0, valueOf(versions_.back())};
  }

  DesignedRows withPreviousValue() const {
    DesignedRows kept = overwritten();
    kept.columns << say("previous") << say("since");
    if (!isLive()) return kept;
    const auto previous = std::find_if(versions_.rbegin(), versions_.rend(),
                                       [&](const Version& row) { return valueOf(row) != kept.answer; });
    const Day since = std::prev(previous)->interval.start.day();
    kept.rows[0] << (previous == versions_.rend() ? displayText(nullField) : valueOf(*previous)) << shortText(since);
    if (previous != versions_.rend() && query_.asOf < since) kept.answer = valueOf(*previous);
    return kept;
  }

  DesignedRows copiedDaily() const {
    DesignedRows kept{{name_, "dt"}, {}, {}, absentText()};
    for (const Version& row : versions_) {
      for (Day day = row.interval.start.day(); day <= today_ && row.interval.contains(day); ++day)
        add(kept, {valueOf(row), shortText(day)}, day == std::min(query_.asOf, today_));
    }
    return kept;
  }

  DesignedRows zipped() const {
    DesignedRows kept{{name_, say("start"), say("end")}, {}, {}, absentText()};
    for (const Version& row : versions_) {
      add(kept,
          {valueOf(row), shortText(row.interval.start), shortText(dataset_->conventions.writtenEnd(row.interval.end))},
          row.interval.contains(query_.asOf));
    }
    return kept;
  }

 private:
  bool isLive() const { return !versions_.empty() && versions_.back().interval.isOpen(); }
  QString valueOf(const Version& row) const { return displayText(fieldAt(row.image(), query_.column)); }

  static void add(DesignedRows& kept, const QStringList& row, bool isRead) {
    if (isRead) {
      kept.read = kept.rows.size();
      kept.answer = row.front();
    }
    kept.rows.push_back(row);
  }

  const Dataset* dataset_;
  DesignQuery query_;
  QString name_;
  Day today_;
  Versions versions_;
};

}  // namespace

QString toText(Design design) {
  switch (design) {
    case Design::Overwrite: return say("Overwrite (type 1)");
    case Design::PreviousValue: return say("Previous value (type 3)");
    case Design::DailyCopies: return say("Daily full copies");
    case Design::Zipper: return say("Zipper (type 2)");
  }
  return {};
}

QString absentText() { return say("no such id"); }

DesignedRows keepAs(Design design, const Dataset& dataset, const History& history, const DesignQuery& query) {
  const Keeper keeper(dataset, history, query);
  switch (design) {
    case Design::Overwrite: return keeper.overwritten();
    case Design::PreviousValue: return keeper.withPreviousValue();
    case Design::DailyCopies: return keeper.copiedDaily();
    case Design::Zipper: return keeper.zipped();
  }
  return {};
}

}  // namespace zl
