#include "ui/step/step_page.h"

#include <QClipboard>
#include <QGuiApplication>

#include "core/base/words.h"
#include "core/engine/narration.h"
#include "core/sql/job_sql.h"
#include "ui/theme/theme.h"

namespace zl {

StepPage::StepPage(AppState& state)
    : state_(&state),
      steps_(choiceList(say("Steps"))),
      sql_(new SqlView(say("SQL"))),
      mistakeTitle_(new ElidedLabel("problem")),
      correct_(new SqlView(say("Correct SQL"))),
      correctSide_(new QWidget),
      staged_(named(flatButton({}, [this] { Q_EMIT stagedRowsRequested(); }), say("Show the staged rows"))),
      showCorrect_(flatButton(say("The correct job"), [this] { invalidate(); })) {
  showCorrect_->setCheckable(true);
  steps_->setFixedWidth(px(226));
  const auto side = [](QWidget* owner, QLabel* title, SqlView* view) {
    title->setContentsMargins(px(10), px(4), 0, 0);
    title->setFont(boldFont(smallFont()));
    QVBoxLayout* layout = column(owner);
    layout->addWidget(title);
    layout->addWidget(view);
    owner->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return owner;
  };
  QHBoxLayout* layout = row({steps_, side(new QWidget, mistakeTitle_, sql_),
                             side(correctSide_, plainLabel(say("The correct job"), "good"), correct_)},
                            {}, 0);
  layout->setStretch(1, 1);
  layout->setStretch(2, 1);
  setLayout(layout);
  controls()->setLayout(row({showCorrect_, nullptr, staged_, flatButton(say("Copy Hive SQL"), [this] {
                               QGuiApplication::clipboard()->setText(sql_->toPlainText());
                             })}));
  connect(steps_, &QListWidget::currentRowChanged, this, [this](int number) {
    if (number >= 0) state_->seek(state_->job().firstStep + number);
  });
  connect(&state, &AppState::workspaceChanged, this, &StepPage::invalidate);
  connect(&state, &AppState::cursorChanged, this, &StepPage::invalidate);
}

void StepPage::resizeEvent(QResizeEvent* /*event*/) {
  if (state_->isOpen()) invalidate();
}

void StepPage::refresh() {
  static const QIcon done = icon(QStringLiteral("check"), &Theme::added);
  static const QIcon current = icon(QStringLiteral("play"), &Theme::accent);
  static const QIcon waiting = icon(QStringLiteral("dot"), &Theme::muted);
  const History& history = state_->history();
  const JobRun& job = state_->job();
  const StepIndex cursor = state_->cursor();
  const int count = static_cast<int>(job.lastStep - job.firstStep) + 1;

  const QSignalBlocker quiet(steps_);
  if (steps_->count() != count) steps_->clear();
  for (int number = 0; number < count; ++number) {
    const StepIndex step = job.firstStep + number;
    if (number == steps_->count()) addChoice(*steps_, {});
    QListWidgetItem* item = steps_->item(number);
    item->setSizeHint({0, std::clamp((height() - px(10)) / std::max(count, 7), px(18), px(25))});
    item->setText(stepTitle(state_->dataset().conventions, history, step));
    item->setIcon(step < cursor ? done : (step == cursor ? current : waiting));
    item->setForeground(step > cursor ? theme().muted : theme().text);
  }
  steps_->setCurrentRow(static_cast<int>(cursor - job.firstStep));
  const JobSql statements(state_->dataset(), hiveDialect());
  const QString ran = toText(statements.statement(history, cursor));
  const std::optional<std::string> correct = statements.correctStatement(history, cursor);
  const QString shouldRun = correct ? toText(*correct) : ran;
  // Side by side there is no room to wrap, and wrapped SQL is hard to compare.
  const bool takeTurns = correct && width() < px(860);
  const bool ranNothing = correct && !ran.contains(u';');
  for (SqlView* view : {sql_, correct_})
    view->setLineWrapMode(correct && !takeTurns && !ranNothing ? SqlView::NoWrap : SqlView::WidgetWidth);
  static_cast<QBoxLayout*>(layout())->setStretch(2, ranNothing ? 3 : 1);
  sql_->showAgainst(ran, shouldRun, theme().removedSoft);
  if (correct) correct_->showAgainst(shouldRun, ran, theme().addedSoft);
  mistakeTitle_->setText(say("This job, with %1", job.rules.names()));
  mistakeTitle_->setVisible(correct.has_value());
  showCorrect_->setVisible(takeTurns);
  correctSide_->setVisible(correct && (!takeTurns || showCorrect_->isChecked()));
  sql_->parentWidget()->setVisible(!takeTurns || !showCorrect_->isChecked());
  staged_->setText(say("%1 in staging ›", rowsText(history.stagedCount(cursor))));
  staged_->setVisible(history.stagedCount(cursor) > 0);
}

}  // namespace zl
