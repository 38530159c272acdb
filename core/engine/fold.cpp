#include "core/engine/fold.h"

#include "core/engine/rules.h"

namespace zl {
namespace {

class Fold {
 public:
  explicit Fold(const Dataset& dataset) : dataset_(&dataset) {
    for (Day day = dataset.loadedOn; day <= dataset.latest().until; ++day)
      cuts_.push_back(dataset.conventions.nextCut(day));
  }

  void operator()(KeyIndex key, Versions& rows) const {
    rows.clear();
    for (Records changes = dataset_->latest().changes.visit(key); !changes.empty();) {
      const Record& change = *takeNextMoment(changes).back();
      carryThrough(change.day(), rows);
      apply(change, rows);
    }
    carryThrough(dataset_->latest().until, rows);
  }

 private:
  static bool isLive(const Versions& rows) { return !rows.empty() && rows.back().interval.isOpen(); }
  Day cutAfter(Day day) const { return cuts_[static_cast<std::size_t>(day - dataset_->loadedOn)]; }

  void carryThrough(Day day, Versions& rows) const {
    if (!isLive(rows)) return;
    for (Day cut = cutAfter(rows.back().interval.start.day()); cut <= day; cut = cutAfter(cut)) {
      rows.back().interval.end = cut;
      rows.push_back({rows.back().record, {cut}});
    }
  }

  void apply(const Record& change, Versions& rows) const {
    const Moment now = change.interval.start;
    if (isLive(rows)) {
      Version& open = rows.back();
      const Effect effect = effectOn(*open.record, change, dataset_->schema);
      if (effect == Effect::Overwrites) open.record = &change;
      if (effect != Effect::Closes) return;
      open.interval.end = now;
      if (open.interval.start == now) rows.pop_back();
    }
    if (!change.isDelete()) rows.push_back({&change, {now}});
  }

  const Dataset* dataset_;
  std::vector<Day> cuts_;
};

}  // namespace

TableView builtTable(const Dataset& dataset) { return Fold(dataset); }

}  // namespace zl
