#include "core/lessons/lesson.h"

#include <QDir>
#include <QRegularExpression>
#include <QTextStream>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/io/read/table_reader.h"
#include "core/lessons/model_question.h"
#include "core/lessons/question.h"

namespace zl {
namespace {

using Page = LessonPage;

const std::map<QString, Wording Page::*> wordings{{"heading", &Page::heading}, {"say", &Page::text},
                                                  {"ask", &Page::ask},         {"why", &Page::why},
                                                  {"right", &Page::right},     {"wrong", &Page::wrong}};
const std::map<QString, Setting Page::*> settings{
    {"mystery", &Page::mystery}, {"mistake", &Page::mistakes}, {"rerun", &Page::rerun},   {"at", &Page::at},
    {"then", &Page::then},       {"as-of", &Page::asOf},       {"select", &Page::select}, {"answer", &Page::answer}};

template <class Choice>
Choice choose(const QString& value, const char* choices) {
  const QStringList words = QString::fromLatin1(choices).split(u' ');
  const qsizetype place = words.indexOf(value.toLower());
  if (place < 0)
    throw UserError(say("%1 is not known. Choose from: %2.", cited(value.toStdString()), words.join(", ")));
  return static_cast<Choice>(place);
}

bool isChinese(QChar letter) {
  return letter.script() == QChar::Script_Han || QStringView(u"，。；：？！、）”").contains(letter);
}

class LessonReader {
 public:
  explicit LessonReader(const QString& path) { lesson_.path = path; }

  Lesson read(const QString& text) && {
    for (const QString& line : text.split(u'\n')) {
      ++line_;
      try {
        readLine(line);
      } catch (const UserError& error) {
        refuse(line_, withoutDashes(error.message()));
      }
    }
    if (lesson_.title.isEmpty()) refuse(1, say("a lesson begins with its title, like title: My lesson."));
    if (lesson_.pages.empty()) refuse(line_, say("there is no page. Begin each with a line that says [page]."));
    for (const Page& page : lesson_.pages) check(page);
    return std::move(lesson_);
  }

 private:
  [[noreturn]] void refuse(std::uint32_t line, const QString& why) const { throw UserError(lesson_.path, line, why); }

  Page& page() { return lesson_.pages.empty() ? head_ : lesson_.pages.back(); }

  void readLine(const QString& whole) {
    static const QRegularExpression entry(QStringLiteral(R"(^([A-Za-z-]+)(?:\.(\w+))?\s*[:：]\s*(.*)$)"));
    const QString line = whole.trimmed();
    if (line.isEmpty() || whole.startsWith(u'#')) return;
    if (paragraph_ && whole.front().isSpace()) {
      *paragraph_ +=
          paragraph_->isEmpty() || (isChinese(paragraph_->back()) && isChinese(line.front())) ? line : u' ' + line;
      return;
    }
    paragraph_ = nullptr;
    if (line.compare(u"[page]", Qt::CaseInsensitive) == 0) {
      lesson_.pages.push_back(head_);
      page().line = line_;
      namedHere_.clear();
      return;
    }
    const QRegularExpressionMatch parts = entry.match(line);
    if (!parts.hasMatch())
      throw UserError(say("write name: value, or [page]. To go on with the line above, begin with a space."));
    readEntry(parts.captured(1).toLower(), parts.captured(2), parts.captured(3));
  }

  void readEntry(const QString& name, const QString& language, const QString& value) {
    const bool inHead = lesson_.pages.empty();
    if (const auto wording = wordings.find(name); inHead ? name == u"title" : wording != wordings.end()) {
      if (!language.isEmpty() && language != u"en" && language != u"zh_CN")
        throw UserError(say("the language after the point is en or zh_CN."));
      paragraph_ = &(inHead ? lesson_.title : page().*wording->second).byLanguage[language].emplace_back(value);
      return;
    }
    if (wordings.contains(name))
      throw UserError(say("%1 belongs to a page. Put a line that says [page] above it.", name));
    if (value.isEmpty()) throw UserError(say("%1 has no value.", name));
    const bool isRepeated = !namedHere_.insert(name).second;
    if (readInputList(name, value, isRepeated)) return;
    if (isRepeated) throw UserError(say("%1 is given twice. Is a [page] line missing?", name));
    if (name == u"answer" && !asksAboutModel(value)) checkQuestion(value);
    if (name == u"mistake") parseMistakes(value.split(u'+'));
    if (name == u"as-of" || name == u"rerun") parseDayOption(qPrintable(name), value);

    if (const auto setting = settings.find(name); setting != settings.end()) {
      page().*setting->second = {value, line_};
    } else if (name == u"show") {
      page().pane = choose<Pane>(value,
                                 "nothing jobs timeline partitions inspector step table staging snapshot changes log "
                                 "findings compare designs storage-chart partitions-chart reads-chart model");
    } else if (name == u"model") {
      page().model = parseModelTask(value, QFileInfo(lesson_.path).path());
    } else if (name == u"audit") {
      page().audit = choose<AuditShown>(value, "shown after hidden");
    } else {
      readInput(name, value);
    }
  }

  QString beside(const QString& path) const {
    QString whole = QFileInfo(lesson_.path).dir().filePath(path);
    if (!QFileInfo::exists(fileOf(whole)))
      throw UserError(say("there is no file %1. Paths start from the lesson's folder.", whole));
    return whole;
  }

  bool readInputList(const QString& name, const QString& value, bool isRepeated) {
    const auto spec = std::ranges::find(pathListSpecs(), name, &PathListSpec::name);
    if (spec == pathListSpecs().end()) return false;
    QStringList& paths = page().inputs.*spec->field;
    if (!isRepeated) paths.clear();
    paths << beside(value);
    return true;
  }

  void readInput(const QString& name, const QString& value) {
    const auto spec = std::ranges::find(optionSpecs(), name, &OptionSpec::name);
    if (spec == optionSpecs().end()) {
      throw UserError(
          say("%1 is not known. A page takes heading, say, show, at, as-of, select, mistake, rerun, audit, ask, "
              "answer, right, wrong, then, why, and the names of the input options.",
              cited(name.toStdString())));
    }
    page().inputs.*spec->field = spec->takesPath() ? beside(value) : value;
  }

  void check(const Page& page) const {
    const bool hasChoices = !page.right.isEmpty() && !page.wrong.isEmpty();
    if (page.text.isEmpty() && page.ask.isEmpty()) refuse(page.line, say("this page has neither say nor ask."));
    const bool asksOfModel = page.answer && asksAboutModel(page.answer.text);
    if (!page.model && (page.pane == Pane::Model || asksOfModel)) refuse(page.line, say("this page needs a model."));
    if (page.pane == Pane::Model && page.answer && !asksOfModel)
      refuse(page.answer.line, say("in the Model view, an answer begins with result-."));
    if (page.inputs.paths().isEmpty() && !page.mystery && !page.model)
      refuse(page.line, say("this page has no data. Give changes or table, here or under the title."));
    if (page.ask.isEmpty() && (page.answer || hasChoices))
      refuse(page.line, say("this page has an answer, but no ask."));
    if (!page.ask.isEmpty() && static_cast<bool>(page.answer) == hasChoices)
      refuse(page.line, say("this page asks something, so it needs either an answer, or both right and wrong."));
  }

  Lesson lesson_;
  /// What is set under the title holds for every page.
  Page head_;
  std::uint32_t line_ = 0;
  QString* paragraph_ = nullptr;
  std::set<QString> namedHere_;
};

}  // namespace

QStringList Wording::listIn(const QString& language) const {
  for (const QString& name : {language, QString()}) {
    if (const auto found = byLanguage.find(name); found != byLanguage.end()) return found->second;
  }
  return isEmpty() ? QStringList() : byLanguage.begin()->second;
}

Lesson readLesson(const QString& path) {
  constexpr qint64 largest = 1 << 20;
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly)) throw UserError(path, 0, say("cannot be read (%1).", file.errorString()));
  if (file.size() > largest) throw UserError(path, 0, say("this is too large to be a lesson, which is at most 1 MB."));
  const QString text = QTextStream(&file).readAll();
  if (const qsizetype bad = text.indexOf(QChar::ReplacementCharacter); bad >= 0) {
    throw UserError(path, static_cast<std::uint32_t>(text.left(bad).count(u'\n') + 1),
                    say("this is not UTF-8 text. Save the lesson as UTF-8."));
  }
  return LessonReader(path).read(text);
}

QStringList shippedLessons() {
  QStringList paths;
  for (const QFileInfo& file : QDir(QStringLiteral(":/lessons")).entryInfoList({"*.lesson"}, QDir::Files, QDir::Name))
    paths << file.filePath();
  return paths;
}

}  // namespace zl
