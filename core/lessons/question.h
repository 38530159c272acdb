#pragma once

#include <variant>

#include "core/project/filter.h"

namespace zl {

/// What a student typed, chose, clicked or moved to. A number also stands for a choice, a key or a step.
using Reply = std::variant<std::size_t, Day, Version, const Record*, PartitionBlock>;

/// A question with the engine's answer. It borrows its workspace.
struct Question {
  enum class Kind : std::uint8_t { Number, Choice, ClickId, ClickRow, ClickChange, ClickPartition, MoveAsOf, Step };

  Kind kind = Kind::Number;
  /// Any of these is right.
  std::vector<Reply> right;
  /// The answer as a sentence.
  QString explanation;
  QStringList choices;
  /// Where the answer can be seen.
  std::optional<Day> asOf;
  std::optional<KeyIndex> key;

  bool accepts(const Reply& reply) const;
};

// Each of these throws UserError.

/// Checks what can be checked without data: "rows-valid 2019-06-27".
void checkQuestion(const QString& answer);
/// About the table after `cursor`.
Question poseQuestion(const QString& answer, const Workspace& workspace, StepIndex cursor, Progress& progress);
KeyIndex findKey(const Dataset& dataset, const QString& text);

}  // namespace zl
