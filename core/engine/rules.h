#pragma once

#include <cstdint>

#include "core/model/record.h"
#include "core/model/schema.h"

// The rules from changes to versions. The fold and the simulator both follow them.
namespace zl {

/// Removes and returns the leading changes that share a moment: at day grain, one day's. The last of them decides.
inline Records takeNextMoment(Records& changes) {
  std::size_t count = 1;
  while (count < changes.size() && changes[count]->start == changes.front()->start) ++count;
  const Records taken = changes.first(count);
  changes = changes.subspan(count);
  return taken;
}

/// Whether a rewind to before `day` makes this row open again.
inline bool reopensOnRewind(Interval interval, Day day) { return interval.start < day && interval.end >= day; }

enum class Effect : std::uint8_t {
  None,
  /// Only untracked columns differ: the row takes the new values and keeps its dates.
  Overwrites,
  Closes,
};

/// What a deciding change does to an open row of its key. Unless it is a delete, the change opens a version if no
/// row stays open.
inline Effect effectOn(const Record& openRow, const Record& change, const Schema& schema) {
  if (change.isDelete()) return Effect::Closes;
  if (openRow.image() == change.image()) return Effect::None;
  return schema.sameTracked(openRow.image(), change.image()) ? Effect::Overwrites : Effect::Closes;
}

}  // namespace zl
