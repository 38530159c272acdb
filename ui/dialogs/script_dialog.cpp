#include "ui/dialogs/script_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

#include "core/base/words.h"
#include "core/io/write/output_file.h"
#include "ui/dialogs/day_edit.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/sql_view.h"

namespace zl {
namespace {

using Kind = ScriptRequest::Kind;

constexpr int allJobs = 0;
constexpr int rerun = 1;
constexpr std::array kinds{Kind::Jobs,  Kind::Jobs,   Kind::DailyTemplate, Kind::CloseOutTemplate,
                           Kind::Audit, Kind::Extract};

QString beginningOf(const Dataset& dataset, const ScriptRequest& request, Progress& progress) {
  struct Enough : std::exception {};
  constexpr std::size_t longest = 40'000;
  std::string text;
  try {
    writeScript(
        dataset, request,
        [&](std::string_view more) {
          if (text.size() > longest) throw Enough();
          text += more;
        },
        progress);
  } catch (const Enough&) {
    text += "…";
  }
  return toText(text).trimmed();
}

}  // namespace

ScriptDialog::ScriptDialog(const AppState& state, QWidget* parent)
    : QDialog(parent),
      workspace_(state.workspace()),
      runner_(new TaskRunner(this)),
      what_(choiceBox(say("Script"), {say("The load and every job"), say("The rewind and the rerun from"),
                                      say("The daily job, as a template"), say("The close-out, as a template"),
                                      say("Queries that audit the table"), say("Queries that export a sample")})),
      from_(new DayEdit(say("Rerun from"),
                        state.findings() && state.findings()->rerunDay ? *state.findings()->rerunDay
                                                                       : workspace_->suggestedRerunDay(state.job().day),
                        workspace_->days())),
      dialect_(choiceBox(say("Dialect"), {"Hive", "Spark", "SQLite"})),
      withData_(new QCheckBox(say("With the source's rows"))),
      table_(named(new QLineEdit(toText(SqlNames().table)), say("Table"))),
      log_(named(new QLineEdit(toText(SqlNames().log)), say("Log"))),
      dimension_(named(new QLineEdit(toText(SqlNames().dimension)), say("Dimension"))),
      text_(new SqlView(say("SQL"))) {
  setWindowTitle(say("Export SQL"));
  if (state.dataset().has(Role::Table))
    what_->setCurrentIndex(
        state.dataset().hasSource() ? rerun : static_cast<int>(std::ranges::find(kinds, Kind::Audit) - kinds.begin()));
  text_->setMinimumSize(px(760), px(330));
  QVBoxLayout* layout = column(this, {18, 16, 18, 14}, 8);
  layout->addLayout(row({what_, from_, withData_, nullptr, dialect_}, {}, 10));
  layout->addLayout(row({plainLabel(say("Table"), "muted"), table_, plainLabel(say("Log"), "muted"), log_,
                         plainLabel(say("Dimension"), "muted"), dimension_}));
  layout->addWidget(text_, 1);
  save_ = addDialogButtons(*this, *layout, say("Save…"));

  for (const QComboBox* box : {what_, dialect_})
    connect(box, &QComboBox::currentIndexChanged, this, &ScriptDialog::preview);
  for (const QLineEdit* name : {table_, log_, dimension_})
    connect(name, &QLineEdit::textEdited, this, &ScriptDialog::preview);
  connect(from_, &QDateEdit::dateChanged, this, &ScriptDialog::preview);
  connect(withData_, &QCheckBox::toggled, this, &ScriptDialog::preview);
  connect(runner_, &TaskRunner::failed, text_, &SqlView::setPlainText);
  preview();
}

ScriptRequest ScriptDialog::request() const {
  const int what = what_->currentIndex();
  const auto nameIn = [](const QLineEdit* field) { return field->text().trimmed().toStdString(); };
  return {kinds.at(what),
          &dialectNamed(dialect_->currentText()),
          {nameIn(table_), nameIn(dimension_), nameIn(log_)},
          what == rerun ? std::optional(from_->day()) : std::nullopt,
          what == allJobs ? workspace_->mistakes : Mistakes(),
          what <= rerun && withData_->isChecked()};
}

void ScriptDialog::preview() {
  from_->setVisible(what_->currentIndex() == rerun);
  withData_->setVisible(what_->currentIndex() <= rerun);
  save_->setEnabled(false);
  runner_->run([workspace = workspace_,
                wanted = request()](Progress& progress) { return beginningOf(*workspace->dataset, wanted, progress); },
               [this](const QString& text) {
                 text_->setPlainText(text);
                 save_->setEnabled(true);
               });
}

std::function<QString(const QString&, Progress&)> ScriptDialog::writer() const {
  return [workspace = workspace_, wanted = request()](const QString& path, Progress& progress) {
    OutputFile file(path, workspace->options.allPaths());
    writeScript(*workspace->dataset, wanted, [&](std::string_view text) { file.write(text); }, progress);
    file.commit();
    return say("the script");
  };
}

}  // namespace zl
