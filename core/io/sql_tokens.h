#pragma once

#include <QStringList>
#include <string>

namespace zl {

/// A cursor over SQL: words, numbers, names in quotes, strings and single marks. Comments and the frame of a client's
/// printed result are left out. Past the end, every token is empty.
class SqlTokens {
 public:
  explicit SqlTokens(const QString& script);

  bool atEnd() const { return at_ >= tokens_.size(); }
  QString peek(qsizetype ahead = 0) const { return tokens_.value(at_ + ahead); }
  QString take() { return tokens_.value(at_++); }
  /// A name or a string, without its quotes and escapes.
  std::string takeText();

  /// `words` are separated by spaces and match in any letter case.
  bool isNext(QStringView words) const;
  bool isNextAny(std::initializer_list<QStringView> choices) const;
  bool skip(QStringView words);
  bool skipAny(std::initializer_list<QStringView> choices);

  /// Before a comma, a closing bracket or the statement's end.
  bool atItemEnd() const { return atEnd() || isNextAny({u",", u")", u";"}); }
  /// One token, or all up to the bracket that matches it.
  void skipGroup();
  void skipItem();

 private:
  QStringList tokens_;
  qsizetype at_ = 0;
};

}  // namespace zl
