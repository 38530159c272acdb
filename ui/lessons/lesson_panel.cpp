#include "ui/lessons/lesson_panel.h"

#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QRegularExpressionValidator>
#include <QScrollArea>
#include <QScrollBar>
#include <QStyle>
#include <QTimer>

#include "core/base/words.h"
#include "ui/theme/language.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {

using Outcome = LessonGuide::Outcome;

LessonPanel::LessonPanel(LessonGuide& guide)
    : guide_(&guide),
      title_(named(new ElidedLabel("muted"), say("Lesson"))),
      place_(named(plainLabel({}, "muted"), say("Page"))),
      progress_(named(new QProgressBar, say("Progress"))),
      body_(named(new QScrollArea, say("Lesson page"))),
      back_(named(new QPushButton(say("Back")), say("Previous page"))),
      show_(new QPushButton(say("Show answer"))),
      next_(named(new QPushButton, say("Next page"))) {
  withRole(this, "side");
  setFixedWidth(px(300));
  title_->setFont(boldFont(smallFont()));
  place_->setFont(smallFont());
  progress_->setTextVisible(false);
  body_->setWidgetResizable(true);
  body_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  body_->setFocusPolicy(Qt::NoFocus);

  QHBoxLayout* header = row(
      {title_, place_, named(flatButton(QStringLiteral("✕"), [&guide] { guide.leave(); }), say("Leave the lesson"))},
      {14, 6, 6, 2});
  header->setStretch(0, 1);
  QVBoxLayout* layout = column(this, {0, 0, 1, 0});
  layout->addLayout(header);
  layout->addLayout(row({progress_}, {14, 0, 14, 2}));
  layout->addWidget(body_, 1);
  layout->addLayout(row({back_, nullptr, show_, next_}, {14, 6, 14, 8}));

  connect(back_, &QPushButton::clicked, &guide, &LessonGuide::back);
  connect(show_, &QPushButton::clicked, &guide, &LessonGuide::showAnswer);
  connect(next_, &QPushButton::clicked, &guide, &LessonGuide::next);
  // The button that gave an answer is among those that are replaced.
  connect(&guide, &LessonGuide::changed, this, &LessonPanel::refresh, Qt::QueuedConnection);
  hide();
}

void LessonPanel::refresh() {
  setVisible(guide_->isActive());
  if (!guide_->isActive()) return;
  const LessonPage& page = guide_->page();
  const std::size_t count = guide_->lesson().pages.size();
  title_->setText(guide_->lesson().title.in(language()));
  place_->setText(say("%1 of %2", guide_->pageNumber() + 1, count));
  progress_->setRange(0, static_cast<int>(count));
  progress_->setValue(static_cast<int>(guide_->pageNumber()) + 1);
  back_->setEnabled(guide_->pageNumber() > 0);
  show_->setVisible(guide_->awaitsAnswer());
  next_->setText(!guide_->isOnLastPage() ? say("Next") : (guide_->sequel() ? say("Next lesson") : say("Finish")));
  if (guide_->awaitsAnswer()) next_->setText(say("Skip"));
  next_->setProperty("role", guide_->awaitsAnswer() ? "" : "primary");

  next_->style()->polish(next_);

  auto* content = withRole(new QWidget, "pane");
  QVBoxLayout* layout = column(content, {14, 8, 14, 4}, 9);
  if (!page.heading.isEmpty()) {
    QLabel* heading = named(paragraph(page.heading.in(language())), say("Heading"));
    heading->setFont(headingFont(16));
    layout->addWidget(heading);
  }
  for (const QString& text : page.text.listIn(language())) layout->addWidget(paragraph(text));
  if (const std::optional<Question>& question = guide_->question()) addQuestion(*question, *layout);
  layout->addStretch();
  body_->setWidget(content);

  tabInLayoutOrder(*this);
  // Left on Skip, the key that turned the page would also pass over its question.
  if (next_->hasFocus()) body_->setFocus();
  QWidget* first = content->findChild<QLineEdit*>();
  if (!first) first = content->findChild<QPushButton*>();
  if (first && !window()->isFullScreen()) first->setFocus();
  if (!guide_->awaitsAnswer()) next_->setFocus();
  if (guide_->outcome() != Outcome::Open)
    QTimer::singleShot(0, body_, [bar = body_->verticalScrollBar()] { bar->setValue(bar->maximum()); });
}

void LessonPanel::addQuestion(const Question& question, QBoxLayout& layout) {
  QLabel* ask = named(paragraph(guide_->page().ask.in(language())), say("Question"));
  ask->setFont(boldFont());
  layout.addWidget(ask);
  if (!guide_->awaitsAnswer()) return layout.addWidget(feedback(question));

  auto* choices = new QVBoxLayout;
  choices->setSpacing(px(4));
  layout.addLayout(choices);
  for (std::size_t number = 0; const QString& text : question.choices) {
    auto* button = named(new CardButton("choice"), text);
    button->setLayout(row({paragraph(text)}, {10, 5, 10, 5}));
    connect(button, &QPushButton::clicked, guide_, [guide = guide_, number] { guide->reply(number); });
    choices->addWidget(button);
    ++number;
  }
  if (question.kind != Question::Kind::Number) return;
  auto* field = named(new QLineEdit, say("Your answer"));
  field->setPlaceholderText(say("A number"));
  field->setValidator(new QRegularExpressionValidator(QRegularExpression(QStringLiteral("[0-9]{1,12}")), field));
  auto* check = withRole(new QPushButton(say("Check")), "primary");
  const auto answer = [guide = guide_, field] {
    if (field->hasAcceptableInput()) guide->reply(std::size_t{field->text().toULongLong()});
  };
  connect(field, &QLineEdit::returnPressed, guide_, answer);
  connect(check, &QPushButton::clicked, guide_, answer);
  choices->addLayout(row({field, check}));
}

QWidget* LessonPanel::feedback(const Question& question) const {
  const Outcome outcome = guide_->outcome();
  auto* frame = withRole(new QFrame, "feedback");
  frame->setProperty("tone", outcome == Outcome::Right ? "done" : (outcome == Outcome::Wrong ? "notice" : "busy"));
  QLabel* verdict =
      named(plainLabel(outcome == Outcome::Right ? say("✓ Right")
                                                 : (outcome == Outcome::Wrong ? say("Not quite") : say("The answer"))),
            say("Outcome"));
  verdict->setFont(boldFont());
  QVBoxLayout* layout = column(frame, {10, 7, 10, 8}, 4);
  layout->addWidget(verdict);
  layout->addWidget(named(paragraph(question.explanation), say("Explanation")));
  for (const QString& text : guide_->page().why.listIn(language())) layout->addWidget(paragraph(text));
  return frame;
}

}  // namespace zl
