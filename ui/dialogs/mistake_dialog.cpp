#include "ui/dialogs/mistake_dialog.h"

#include <QPushButton>

#include "core/base/words.h"
#include "core/engine/mistaken_run.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {

MistakeDialog::MistakeDialog(const AppState& state, QWidget* parent)
    : QDialog(parent),
      workspace_(state.workspace()),
      kinds_(choiceList(say("Mistakes"))),
      always_(new QRadioButton(say("In every job that it fits"))),
      day_(new DayEdit(
          say("Day of the mistake"), state.job().day,
          {state.dataset().loadedOn + 1, std::max(state.dataset().loadedOn + 1, state.dataset().latest().until)})),
      keep_(new QCheckBox(say("Keep the mistakes made so far"))) {
  setWindowTitle(say("Make a mistake"));
  for (const MistakeInfo& info : allMistakes()) addChoice(*kinds_, QLatin1String(info.name));
  kinds_->setFixedSize(px(190), px(24) * kinds_->count() + px(12));
  QLabel* description = paragraph();
  QLabel* problem = paragraph({}, "problem");
  description->setFixedWidth(px(340));
  description->setMinimumHeight(px(76));
  description->setAlignment(Qt::AlignTop);
  auto* once = new QRadioButton(say("Only on"));
  always_->setChecked(true);
  keep_->setVisible(!workspace_->mistakes.empty());
  keep_->setToolTip(plainTooltip(toText(workspace_->mistakes)));

  QVBoxLayout* details = column(nullptr, {8, 4, 0, 0}, 8);
  details->addWidget(description);
  details->addWidget(always_);
  details->addLayout(row({once, day_, nullptr}));
  details->addWidget(keep_);
  details->addWidget(problem);
  details->addStretch();
  details->addWidget(
      paragraph(say("The jobs run again with it, and stop at the first step that goes wrong."), "muted"));
  QHBoxLayout* body = row({kinds_});
  body->addLayout(details);
  QVBoxLayout* layout = column(this, {14, 14, 18, 14}, 12);
  layout->addLayout(body);
  QPushButton* make = addDialogButtons(*this, *layout, say("Make it"));

  const auto describe = [=, this] {
    const Dataset& dataset = *workspace_->dataset;
    const std::optional<QString> why = MistakenRuns(dataset).whyImpossible(chosen(), lastReplayedDay(dataset));
    day_->setEnabled(once->isChecked());
    problem->setText(why ? say("It cannot be made: %1", *why) : QString());
    make->setEnabled(!why);
  };
  connect(kinds_, &QListWidget::currentRowChanged, this, [=, this, today = state.job().day](int row) {
    const MistakeInfo& info = allMistakes()[row];
    description->setText(say(info.description));
    always_->setEnabled(!info.needsDay);
    (info.needsDay ? once : always_)->setChecked(true);
    const Day cut = workspace_->dataset->conventions.nextCut(std::max(today - 1, workspace_->dataset->loadedOn));
    day_->setDay(info.jobs == MistakeInfo::Jobs::CloseOut && cut.isDate() ? cut : today);
    describe();
  });
  connect(once, &QRadioButton::toggled, this, describe);
  connect(day_, &QDateEdit::dateChanged, this, describe);
  kinds_->setCurrentRow(0);
}

Mistake MistakeDialog::chosen() const {
  return {allMistakes()[kinds_->currentRow()].kind, always_->isChecked() ? std::nullopt : std::optional(day_->day())};
}

Mistakes MistakeDialog::mistakes() const {
  Mistakes all = keep_->isChecked() ? workspace_->mistakes : Mistakes();
  if (std::ranges::count(all, chosen()) == 0) all.push_back(chosen());
  return all;
}

}  // namespace zl
