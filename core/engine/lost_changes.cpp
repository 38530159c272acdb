#include "core/engine/lost_changes.h"

#include "core/engine/line_tally.h"

namespace zl {
namespace {

bool belongTogether(const Record& before, const Record& change) {
  return before.file == change.file + 1 && before.line == change.line && before.extraFields() == change.extraFields();
}

}  // namespace

// It is judged afresh, since a correction may bring in what was lost.
std::optional<Contradiction> findContradiction(const Dataset& dataset, KeyIndex key, Day through) {
  const Records changes = dataset.latest().changes.of(key);
  auto change = changes.begin();
  for (const Record* before : dataset.befores.of(key)) {
    const auto found =
        std::find_if(change, changes.end(), [&](const Record* some) { return belongTogether(*before, *some); });
    if (found == changes.end() || before->day() > through) continue;
    change = found;
    const Record* earlier = change == changes.begin() ? nullptr : change[-1];
    if ((*change)->type == RecordType::Insert) {
      if (earlier && !earlier->isDelete()) return Contradiction{before, earlier};
      continue;
    }
    if (!earlier && !dataset.has(Role::Dimension)) continue;
    if (!earlier || earlier->isDelete()) return Contradiction{before, nullptr};
    if (!dataset.schema.sameTracked(earlier->image(), before->image())) return Contradiction{before, earlier};
  }
  return std::nullopt;
}

std::optional<QString> describeContradictions(const Dataset& dataset) {
  LineTally lines;
  std::map<std::size_t, std::size_t> byColumn;
  for (KeyIndex key = 0; key < dataset.befores.keyCount(); ++key) {
    const std::optional<Contradiction> found = findContradiction(dataset, key, dataset.latest().until);
    if (!found) continue;
    lines.add(*found->before);
    for (const std::size_t column : found->earlier ? dataset.schema.tracked : Columns())
      byColumn[column] += fieldAt(found->before->image(), column) != fieldAt(found->earlier->image(), column) ? 1 : 0;
  }
  if (lines.count() == 0) return std::nullopt;
  QString notice = say("The log lost changes of %1, whose before images contradict the earlier state: %2",
                       idsText(lines.count()), lines.places(dataset));
  constexpr std::size_t many = 10;
  const auto most = std::ranges::max_element(byColumn, {}, [](const auto& column) { return column.second; });
  if (most != byColumn.end() && most->second >= many && most->second * 2 > lines.count()) {
    notice +=
        u' ' + say("Most differ in %1, so check that the dimension spells it as the log does, in the same time zone.",
                   dataset.schema.names[most->first]);
  }
  return notice;
}

const Record* beforeImageOf(const Dataset& dataset, KeyIndex key, const Record& change) {
  const Records befores = dataset.befores.of(key);
  const auto found =
      std::ranges::find_if(befores, [&](const Record* before) { return belongTogether(*before, change); });
  return found == befores.end() ? nullptr : *found;
}

}  // namespace zl
