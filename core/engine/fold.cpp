#include "core/engine/fold.h"

#include "core/engine/rules.h"

namespace zl {
namespace {

bool isLive(const Versions& rows) { return !rows.empty() && rows.back().interval.isOpen(); }

}  // namespace

inline void Fold::carryThrough(Day day, Versions& rows) const {
  if (!isLive(rows)) return;
  for (Day cut = cuts_.after(rows.back().interval.start.day()); cut <= day; cut = cuts_.after(cut)) {
    rows.back().interval.end = cut;
    rows.push_back({rows.back().record, {cut}});
  }
}

inline void Fold::apply(const Record& change, Versions& rows) const {
  const Moment now = change.start;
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

void Fold::extend(KeyIndex key, Day last, Versions& rows) const {
  for (Records changes = dataset_->latest().changes.visit(key); !changes.empty();) {
    const Record& change = *takeNextMoment(changes).back();
    if (change.day() > last) break;
    carryThrough(change.day(), rows);
    apply(change, rows);
  }
  carryThrough(last, rows);
}

TableView builtTable(const Dataset& dataset) {
  return [fold = Fold(dataset), last = dataset.latest().until](KeyIndex key, Versions& rows) {
    rows.clear();
    fold.extend(key, last, rows);
  };
}

}  // namespace zl
