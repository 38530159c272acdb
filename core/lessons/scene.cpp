#include "core/lessons/scene.h"

#include <QTemporaryDir>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/lessons/model_question.h"
#include "core/lessons/mystery.h"
#include "core/project/debugging.h"

namespace zl {
namespace {

StepIndex stepNamed(const Workspace& workspace, const QString& name) {
  if (name == u"end") return workspace.history.lastStep();
  if (name != u"before-rerun" && name != u"rewind") return workspace.findStep(name);
  const std::vector<JobRun>& jobs = workspace.history.jobs;
  const auto first = std::ranges::find_if(jobs, [](const Job& job) { return job.run > 0 || job.rules.repeatsJob(); });
  if (first == jobs.end()) throw UserError(say("nothing is rerun on this page."));
  return name == u"rewind" ? first->lastStep : first->firstStep - 1;
}

InputOptions saveHistoryOf(const ModelOutcome& outcome, const QTemporaryDir& folder, Progress& progress) {
  for (const ModelTable& table : outcome.tables) {
    if (table.conventions) return saveForTimeline(table, folder.filePath(toText(table.rows.name) + ".csv"), progress);
  }
  throw UserError(say("no result of this model has history, so only show: model can show it."));
}

/// The author's choices, in an order that does not give the answer away.
Question authorsQuestion(const LessonPage& page, const QString& language) {
  const QStringList right = page.right.listIn(language);
  Question question{Question::Kind::Choice, {}, right.front(), page.wrong.listIn(language)};
  const qsizetype place = page.line % (question.choices.size() + 1);
  for (const QString& text : right) {
    question.choices.insert(place, text);
    question.right.emplace_back(static_cast<std::size_t>(place) + question.right.size());
  }
  return question;
}

}  // namespace

Scene setScene(const Lesson& lesson, std::size_t page, const QString& language, std::uint64_t seed,
               Progress& progress) {
  const LessonPage& plan = lesson.pages[page];
  std::uint32_t line = plan.line;
  const auto reach = [&](const Setting& setting) {
    if (setting) line = setting.line;
    return static_cast<bool>(setting);
  };
  try {
    Scene scene;
    InputOptions inputs = plan.inputs;
    if (!plan.answer && !plan.right.isEmpty()) scene.question = authorsQuestion(plan, language);
    if (plan.model) {
      const ModelOutcome outcome = runModelTask(*plan.model, {}, KeyRegistry::Use::Preview, progress);
      if (asksAboutModel(plan.answer.text) && reach(plan.answer))
        scene.question = poseModelQuestion(plan.answer.text, *plan.model, outcome, progress);
      if (plan.pane == Pane::Model) return scene;
      scene.folder = std::make_shared<QTemporaryDir>();
      inputs = saveHistoryOf(outcome, *scene.folder, progress);
    }
    if (reach(plan.mystery)) {
      bool isSeed = plan.mystery.text == u"random";
      if (!isSeed) seed = plan.mystery.text.toULongLong(&isSeed);
      if (!isSeed) throw UserError(say("give a whole number, or random."));
      scene.folder = std::make_shared<QTemporaryDir>();
      inputs = writeMystery(seed, scene.folder->path(), progress);
    }
    SharedWorkspace& workspace = scene.workspace = openWorkspace(inputs, progress);
    if (reach(plan.mistakes))
      workspace = withMistakes(*workspace, parseMistakes(plan.mistakes.text.split(u'+')), progress);
    if (reach(plan.rerun))
      workspace = rerunFrom(*workspace, parseDayOption("rerun", plan.rerun.text).value_or(Day()), progress);
    scene.cursor = reach(plan.at) ? stepNamed(*workspace, plan.at.text) : workspace->history.lastStep();
    scene.then = reach(plan.then) ? stepNamed(*workspace, plan.then.text) : scene.cursor;
    if (reach(plan.asOf)) scene.asOf = parseDayOption("as-of", plan.asOf.text);
    if (reach(plan.select)) scene.key = findKey(*workspace->dataset, plan.select.text);
    if (!scene.question && reach(plan.answer))
      scene.question = poseQuestion(plan.answer.text, *workspace, scene.then, progress);
    return scene;
  } catch (const UserError& error) {
    throw UserError(lesson.path, line, withoutDashes(error.message()));
  }
}

}  // namespace zl
