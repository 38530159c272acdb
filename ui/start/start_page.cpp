#include "ui/start/start_page.h"

#include <QPainter>
#include <QPushButton>

#include "core/base/words.h"
#include "ui/start/recent_inputs.h"
#include "ui/state/lesson_guide.h"
#include "ui/theme/language.h"
#include "ui/theme/theme.h"
#include "ui/widgets/parts.h"

namespace zl {
namespace {

class IconLabel : public QWidget {
 public:
  IconLabel(QIcon picture, int size) : picture_(std::move(picture)) { setFixedSize(px(size), px(size)); }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    picture_.paint(&painter, rect());
  }

 private:
  QIcon picture_;
};

QLabel* heading(const QString& text, int size) {
  QLabel* label = paragraph(text);
  label->setFont(headingFont(size));
  return label;
}

void empty(QLayout& layout) {
  while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) item->widget()->deleteLater();
}

}  // namespace

StartPage::StartPage() : lessons_(new QGridLayout), recent_(new QVBoxLayout) {
  const auto action = [](const QString& text, const std::function<void()>& act) {
    return withRole(flatButton(text, act), "action");
  };
  auto* content = new QWidget;
  content->setMaximumWidth(px(1000));
  QVBoxLayout* layout = column(content, {20, 8, 20, 8}, 4);
  layout->addStretch(2);
  layout->addLayout(
      row({new IconLabel(icon(QStringLiteral("zipperlab")), 36), heading(QStringLiteral("ZipperLab"), 26), nullptr}, {},
          12));
  layout->addWidget(paragraph(
      say("A zipper table (拉链表, SCD type 2) keeps one row for each version of each id, with the days it was valid. "
          "Here you can watch its jobs run, step by step, forwards and back."),
      "muted"));

  layout->addLayout(
      row({paneTitle(say("Lessons")), nullptr, action(say("Open a lesson…"), [this] { Q_EMIT ownLessonRequested(); })},
          {0, 4, 0, 0}));
  lessons_->setSpacing(px(8));
  layout->addLayout(lessons_);

  layout->addLayout(row({paneTitle(say("Samples")), nullptr,
                         action(say("Start from nothing"), [this] { Q_EMIT inputsChosen(emptySource()); }),
                         action(say("Generate data…"), [this] { Q_EMIT generationRequested(); }),
                         action(say("Model a dimension"), [this] { Q_EMIT modelRequested(); })},
                        {0, 4, 0, 0}));
  QHBoxLayout* cards = row({}, {0, 0, 0, 8}, 8);
  for (const Sample& sample : samples()) cards->addWidget(card(sample), 1);
  layout->addLayout(cards);

  auto* target = withRole(new QFrame, "dropTarget");
  auto* open = new QPushButton(say("Open files…"));
  connect(open, &QPushButton::clicked, this, &StartPage::openRequested);
  target->setLayout(
      row({nullptr,
           plainLabel(say("Drop a dimension, a binlog or a zipper table here, paste a query's output, or"), "muted"),
           open, nullptr},
          {0, 18, 0, 18}, 10));
  layout->addWidget(target);
  recent_->setSpacing(px(3));
  layout->addLayout(recent_);
  layout->addStretch(3);

  QHBoxLayout* centred = row({nullptr, content, nullptr}, {}, 0);
  centred->setStretch(1, 100);
  auto* whole = new QWidget;
  whole->setLayout(centred);
  setWidget(whole);
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

QWidget* StartPage::card(const Sample& sample) {
  auto* button = named(new CardButton("card"), sample.title);
  QVBoxLayout* layout = column(button, {12, 10, 10, 10}, 4);
  QHBoxLayout* title = row({new IconLabel(icon(sample.icon, &Theme::accent), 18), heading(sample.title, 13)}, {}, 8);
  title->setStretch(1, 1);
  layout->addLayout(title);
  layout->addWidget(paragraph(sample.story, "muted"));
  layout->addStretch();
  connect(button, &QPushButton::clicked, this, [this, sample] { Q_EMIT sampleChosen(sample); });
  return button;
}

void StartPage::listLessons() {
  constexpr int perRow = 4;
  empty(*lessons_);
  bool isNextChosen = false;
  for (int number = 0; const QString& path : shippedLessons()) {
    const Lesson lesson = readLesson(path);
    const LessonProgress progress = LessonProgress::of(path);
    const QString title = lesson.title.in(language());
    auto* button = named(new CardButton("card"), title);
    const bool isNext = !progress.isFinished && !std::exchange(isNextChosen, true);
    button->setProperty("tone", isNext ? "next" : "");
    QLabel* mark = plainLabel(progress.isFinished ? "✓" : "", progress.isFinished ? "good" : "muted");
    if (progress.page > 0) mark->setText(QStringLiteral("%1/%2").arg(progress.page + 1).arg(lesson.pages.size()));
    button->setAccessibleDescription(mark->text());
    QHBoxLayout* layout = row({paragraph(title), mark}, {12, 9, 10, 9});
    layout->setStretch(0, 1);
    button->setLayout(layout);
    connect(button, &QPushButton::clicked, this, [this, path] { Q_EMIT lessonChosen(path); });
    lessons_->addWidget(button, number / perRow, number % perRow);
    if (isNext || number == 0) QMetaObject::invokeMethod(button, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
    lessons_->setColumnStretch(number++ % perRow, 1);
  }
}

void StartPage::showEvent(QShowEvent* /*event*/) {
  listLessons();
  empty(*recent_);
  const std::vector<InputOptions> recent = recentInputs();
  if (!recent.empty()) recent_->addWidget(paneTitle(say("Recent")));
  for (const InputOptions& options : recent) {
    auto* link = new Link;
    link->set(titleOf(options), [this, options] { Q_EMIT inputsChosen(options); });
    recent_->addWidget(link);
  }
}

}  // namespace zl
