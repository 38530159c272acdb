#include "core/lessons/model_question.h"

#include <QProcess>
#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/project/model_comparison.h"
#include "core/project/model_sketch.h"

namespace zl {
namespace {

using Kind = Question::Kind;

Question askForFigure(const QString& name, const std::optional<Comparison>& comparison) {
  for (const Comparison::Figure& figure : comparison ? comparison->figures : std::vector<Comparison::Figure>()) {
    if (name == figure.name) return {Kind::Number, {figure.count}, comparison->describe(figure)};
  }
  throw UserError(
      say("this task measures no %1. There are rewritten, and with --earlier, misled.", cited(name.toStdString())));
}

/// The choices are other values of the column.
Question askForValue(const RowStream& result, const std::string& column, const QString& where) {
  const auto placeOf = [&](const std::string& name) {
    if (const std::optional<std::size_t> place = findName(result.columns, name)) return *place;
    throw UserError(say("there is no column %1.", cited(name)));
  };
  const std::size_t asked = placeOf(column);
  const std::size_t tested = placeOf(where.section(u'=', 0, 0).toStdString());
  std::optional<QString> right;
  QStringList choices;
  for (const std::string& row : firstRowsOf(result, 10'000)) {
    choices << displayText(fieldAt(row, asked));
    if (!right && displayText(fieldAt(row, tested)) == where.section(u'=', 1)) right = choices.back();
  }
  if (!right) throw UserError(say("the result has no row with %1.", where));
  choices.removeDuplicates();
  choices = choices.mid(std::max<qsizetype>(0, choices.indexOf(*right) - 2), 4);
  return {
      Kind::Choice,
      {static_cast<std::size_t>(choices.indexOf(*right))},
      say("Where %1 is %2, %3 is %4.", result.columns[tested], where.section(u'=', 1), result.columns[asked], *right),
      choices};
}

}  // namespace

Question poseModelQuestion(const QString& answer, const ModelTask& task, const ModelOutcome& outcome,
                           Progress& progress) {
  const QStringList words = QProcess::splitCommand(answer);
  const QString verb = words.front().toLower();
  if (verb == u"result-figure" && words.size() == 2)
    return askForFigure(words[1], compareDesigns(task, outcome, progress));
  if (verb == u"result-value" && words.size() == 3)
    return askForValue(outcome.tables.front().rows, words[1].toStdString(), words[2]);
  const auto table = std::ranges::find(outcome.tables, words.value(1).toStdString(),
                                       [](const ModelTable& some) { return some.rows.name; });
  if (verb != u"result-rows" || table == outcome.tables.end())
    throw UserError(say("write this answer as: %1.",
                        QStringLiteral("result-rows TABLE, result-value COLUMN COLUMN=VALUE, result-figure NAME")));
  const std::size_t count = countRows(table->rows, progress);
  return {Kind::Number, {count}, say("The table %1 has %2.", table->rows.name, rowsText(count))};
}

}  // namespace zl
