#pragma once

#include <QStringList>
#include <map>

#include "core/engine/mistake.h"
#include "core/project/model_task.h"

namespace zl {

/// The same words in each language that the author gave.
struct Wording {
  /// The empty name stands for any other language. Each string is a paragraph or a choice.
  std::map<QString, QStringList> byLanguage;

  bool isEmpty() const { return byLanguage.empty(); }
  QStringList listIn(const QString& language) const;
  QString in(const QString& language) const { return listIn(language).join(QStringLiteral("\n\n")); }
};

/// A value that only the data can prove wrong, so it keeps its line.
struct Setting {
  QString text;
  std::uint32_t line = 0;

  explicit operator bool() const { return line > 0; }
};

enum class Pane : std::uint8_t {
  None,
  Jobs,
  Timeline,
  Partitions,
  Inspector,
  Step,
  Table,
  Staging,
  Snapshot,
  DayChanges,
  Log,
  Faults,
  Compare,
  Designs,
  StorageChart,
  PartitionsChart,
  ReadsChart,
  Model,
};

enum class AuditShown : std::uint8_t { Always, AfterAnswer, Never };

struct LessonPage {
  std::uint32_t line = 0;
  InputOptions inputs;
  /// A seed or "random", for a made-up broken table in place of the inputs.
  Setting mystery;
  /// In place of the inputs too. Other panes than the Model view show its first result that has history.
  std::optional<ModelTask> model;
  Setting mistakes, rerun, at, then, asOf, select, answer;
  Pane pane = Pane::None;
  AuditShown audit = AuditShown::Always;
  Wording heading, text, ask, why, right, wrong;
};

struct Lesson {
  QString path;
  Wording title;
  std::vector<LessonPage> pages;
};

/// docs/lessons.md has the format. Throws UserError with the line at fault.
Lesson readLesson(const QString& path);

/// A message about an option, for a lesson, which names it without its dashes.
inline QString withoutDashes(const QString& message) { return message.mid(message.startsWith(u"--") ? 2 : 0); }

/// The paths of those that ship with the program, in order.
QStringList shippedLessons();

}  // namespace zl
