#include "ui/shell/model_actions.h"

#include <QDir>
#include <QPointer>

#include "core/base/words.h"
#include "core/project/exports.h"
#include "ui/dialogs/file_choice.h"
#include "ui/model/model_page.h"
#include "ui/shell/main_window.h"

namespace zl {
namespace {

void openResult(MainWindow& window, const ModelTable& table) {
  window.operations().runner().run([table, path = window.scratchPath(toText(table.rows.name) + ".csv")](
                                       Progress& progress) { return saveForTimeline(table, path, progress); },
                                   [&window](const InputOptions& options) { window.operations().open(options); });
}

void useOpenTable(MainWindow& window, ModelPage& page) {
  const AppState& state = window.state();
  if (!state.isOpen())
    return window.messages().tell(MessageBar::Tone::Notice, say("No table is open in the timeline."));
  window.operations().runner().run(
      [workspace = state.workspace(), step = state.history().settledStep(state.cursor()),
       path = window.scratchPath("user_link.csv")](Progress& progress) {
        const Dataset& dataset = *workspace->dataset;
        return saveForTimeline(
            {tableStream(dataset, workspace->history.tableAt(step)), keyNamesOf(dataset.schema), dataset.conventions},
            path, progress);
      },
      [page = QPointer(&page)](const InputOptions& options) {
        if (page) page->useTable(options);
      });
}

void askToExport(MainWindow& window, const ModelTask& task) {
  const bool isSplit = task.kind == ModelTask::Kind::Split;
  const QString name = isSplit ? "main" : (task.has("facts") ? "facts-" : "") + QString(commandOf(task.kind));
  chooseOutput(&window, QDir::current().filePath(name + ".csv"), true, [&window, task, isSplit](const QString& path) {
    // A split's files have their own names, so the one chosen only shows the folder.
    const QString output = isSplit ? QFileInfo(path).path() : path;
    window.operations().exportTo(output, [task, output, isSplit](Progress& progress) {
      std::size_t rows = 0;
      writeModelTask(task, output, isSplit ? Format::Csv : chooseFormat(output, {}), rows, progress);
      return rowsText(rows);
    });
  });
}

}  // namespace

void connectModelPage(ModelPage& page, MainWindow& window) {
  QObject::connect(&page, &ModelPage::closed, &window, [&window] { window.showStartPage(!window.state().isOpen()); });
  QObject::connect(&page, &ModelPage::openTableWanted, &window, [&window, &page] { useOpenTable(window, page); });
  QObject::connect(&page, &ModelPage::inputChosen, &window,
                   [&window](const InputOptions& options) { window.operations().open(options); });
  QObject::connect(&page, &ModelPage::resultChosen, &window,
                   [&window](const ModelTable& table) { openResult(window, table); });
  QObject::connect(&page, &ModelPage::exportRequested, &window,
                   [&window](const ModelTask& task) { askToExport(window, task); });
}

}  // namespace zl
