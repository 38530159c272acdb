#include "core/io/sql_tokens.h"

#include <QRegularExpression>

namespace zl {

SqlTokens::SqlTokens(const QString& script) {
  // MySQL runs what is inside /*!50100 … */, and mysql -B prints a line break as \n.
  static const QRegularExpression token(
      QStringLiteral(R"re((?:--|#)[^\n]*|/\*M?!\d*|/\*.*?(?:\*/|\z)|\\n|)re"
                     R"re(('(?:[^'\\]++|\\.|'')*+'|"(?:[^"\\]++|\\.|"")*+"|`(?:[^`]++|``)*+`)re"
                     R"re(|-?\d++(?:\.\d++)?(?:[eE][-+]?\d++)?(?![\w$])|[\w$]++|[(),;=<>.]))re"),
      QRegularExpression::DotMatchesEverythingOption | QRegularExpression::UseUnicodePropertiesOption);
  for (const QRegularExpressionMatch& match : token.globalMatch(script)) {
    if (match.hasCaptured(1)) tokens_ << match.captured(1);
  }
}

std::string SqlTokens::takeText() {
  const QString token = take();
  if (token.isEmpty() || !QStringView(u"`'\"").contains(token.front())) return token.toStdString();
  const QChar quote = token.front();
  QString text;
  for (QStringView rest = QStringView(token).mid(1).chopped(1); !rest.isEmpty();) {
    const auto takeCode = [&](qsizetype skipped, qsizetype digits, int base) {
      bool isCode = false;
      const ushort code = rest.mid(skipped, digits).toUShort(&isCode, base);
      if (!isCode || rest.size() < skipped + digits) return false;
      text += QChar(code);
      rest = rest.mid(skipped + digits);
      return true;
    };
    if (rest.front() != u'\\' || quote == u'`') {
      text += rest.front();
      rest = rest.mid(rest.front() == quote ? 2 : 1);
    } else if (!takeCode(1, 3, 8) && !(rest.startsWith(u"\\u") && takeCode(2, 4, 16))) {
      const qsizetype named = QStringView(u"tnrbZ0").indexOf(rest.mid(1, 1));
      text += named < 0 ? rest.mid(1, 1).toString() : QString(QChar(u"\t\n\r\b\x1A"[named]));
      rest = rest.mid(2);
    }
  }
  return text.toStdString();
}

bool SqlTokens::isNext(QStringView words) const {
  qsizetype at = at_;
  for (const QStringView word : words.tokenize(u' ')) {
    if (at >= tokens_.size() || word.compare(tokens_[at], Qt::CaseInsensitive) != 0) return false;
    ++at;
  }
  return true;
}

bool SqlTokens::isNextAny(std::initializer_list<QStringView> choices) const {
  return std::ranges::any_of(choices, [this](QStringView words) { return isNext(words); });
}

bool SqlTokens::skip(QStringView words) {
  const bool found = isNext(words);
  at_ += found ? words.count(u' ') + 1 : 0;
  return found;
}

bool SqlTokens::skipAny(std::initializer_list<QStringView> choices) {
  return std::ranges::any_of(choices, [this](QStringView words) { return skip(words); });
}

void SqlTokens::skipGroup() {
  const QString opening = take();
  if (opening != u"(" && opening != u"<") return;
  const QStringView closing = opening == u"(" ? u")" : u">";
  for (int depth = 1; depth > 0 && !atEnd();) {
    const QString token = take();
    depth += (token == opening ? 1 : 0) - (token == closing ? 1 : 0);
  }
}

void SqlTokens::skipItem() {
  while (!atItemEnd()) skipGroup();
}

}  // namespace zl
