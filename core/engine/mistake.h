#pragma once

#include <QStringList>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/model/day.h"

namespace zl {

enum class MistakeKind : std::uint8_t {
  StaleOpen,
  EmptiedPartition,
  ModifyTimeTie,
  DeleteIgnored,
  NullNotIn,
  ReplayedInsert,
  TutorialCloseout,
  StaticOverwrite,
  CloseoutSkipped,
  MonthScoped,
  NoCompare,
  DaySkipped,
  DayRunTwice,
  RerunOneDay,
  RerunWithoutRewind,
  LateChanges,
  EndOffByOne,
  WrongTimeZone,
};

struct MistakeInfo {
  enum class Jobs : std::uint8_t { Any, Daily, CloseOut };

  MistakeKind kind;
  const char* name;
  Jobs jobs;
  /// Otherwise it may also apply to every job that it can.
  bool needsDay;
  const char* description;
};

std::span<const MistakeInfo> allMistakes();
const MistakeInfo& infoOf(MistakeKind kind);

struct Mistake {
  MistakeKind kind;
  std::optional<Day> day;

  auto operator<=>(const Mistake&) const = default;
};

using Mistakes = std::vector<Mistake>;

/// NAME or NAME@DAY. Throws UserError.
Mistakes parseMistakes(const QStringList& texts);
QString toText(const Mistake& mistake);
QString toText(const Mistakes& mistakes);

/// The mistakes that one job makes. The engine and the SQL both read this, so what is shown is what runs.
class JobRules {
 public:
  bool has(MistakeKind kind) const { return (bits_ & bit(kind)) != 0; }
  void add(MistakeKind kind) { bits_ |= bit(kind); }
  bool isCorrect() const { return bits_ == 0; }

  bool keepsStalePartitions() const {
    return has(MistakeKind::StaleOpen) || has(MistakeKind::EmptiedPartition) || isTutorial();
  }
  bool carriesWithNotIn() const { return has(MistakeKind::NullNotIn) || isTutorial(); }
  bool carriesInsertedKeys() const { return has(MistakeKind::ReplayedInsert) || isTutorial(); }
  bool picksByModifyTime() const { return has(MistakeKind::ModifyTimeTie) || isTutorial(); }
  bool repeatsJob() const {
    return has(MistakeKind::DayRunTwice) || has(MistakeKind::RerunOneDay) || has(MistakeKind::RerunWithoutRewind);
  }
  bool isTutorial() const { return has(MistakeKind::TutorialCloseout); }

  /// "stale-open, month-scoped"
  QString names() const;
  auto operator<=>(const JobRules&) const = default;

 private:
  static std::uint32_t bit(MistakeKind kind) { return std::uint32_t{1} << static_cast<unsigned>(kind); }

  std::uint32_t bits_ = 0;
};

}  // namespace zl
