#include "core/base/words.h"

#include <QLocale>

namespace zl {

QString toText(std::string_view utf8) { return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size())); }

QString countText(long long count) {
  static const QLocale english(QLocale::English);
  return english.toString(count);
}

QString cited(std::string_view value) {
  constexpr qsizetype longest = 60;
  QString text = toText(value.substr(0, 4 * longest + 4));
  if (text.size() > longest) text = text.left(longest) + u'…';
  for (QChar& letter : text) {
    if (letter.category() == QChar::Other_Control) letter = u' ';
  }
  return u'"' + text + u'"';
}

QString outOfMemoryText() { return say("There is not enough memory for these inputs.") + u' ' + smallerWorkText(); }

QString smallerWorkText() {
  return say(
      "Load a sample of the ids, or run the jobs on Spark: zipperlab-cli sql writes their script from a sample.");
}

QString cannotBeWritten(const QString& why) {
  return say("cannot be written (%1). Check the folder, its permissions and its free space.", why);
}

QString rowsText(std::size_t count) { return count == 1 ? say("1 row") : say("%1 rows", count); }
QString partitionsText(std::size_t count) { return count == 1 ? say("1 partition") : say("%1 partitions", count); }
QString changesText(std::size_t count) { return count == 1 ? say("1 change") : say("%1 changes", count); }
QString idsText(std::size_t count) { return count == 1 ? say("1 id") : say("%1 ids", count); }

}  // namespace zl
