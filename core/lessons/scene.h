#pragma once

#include "core/lessons/lesson.h"
#include "core/lessons/question.h"

class QTemporaryDir;

namespace zl {

/// All that one page of a lesson shows. It does not depend on earlier pages, so they can be taken in any order.
struct Scene {
  /// Null on a page of the Model view.
  SharedWorkspace workspace;
  StepIndex cursor = 0;
  /// The step that the question is about, which runs once it is answered.
  StepIndex then = 0;
  std::optional<Day> asOf;
  std::optional<KeyIndex> key;
  std::optional<Question> question;
  /// Holds the files of a mystery, or a model's result.
  std::shared_ptr<QTemporaryDir> folder;
};

/// `seed` is for a random mystery. Throws UserError with the lesson's line, and Cancelled.
Scene setScene(const Lesson& lesson, std::size_t page, const QString& language, std::uint64_t seed, Progress& progress);

}  // namespace zl
