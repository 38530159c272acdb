#pragma once

#include <QString>
#include <concepts>
#include <string_view>

namespace zl {

inline QString toText(const QString& text) { return text; }
QString toText(std::string_view utf8);
/// With thousands separators. Pass line numbers and years as strings.
QString countText(long long count);
template <std::integral Count>
QString toText(Count count) {
  return countText(static_cast<long long>(count));
}

/// A translatable sentence. All values are put in at once, so a "%2" in a user's text stays text.
template <class... Values>
QString say(const char* sentence, const Values&... values) {
  if constexpr (sizeof...(values) == 0) {
    return qtTrId(sentence);
  } else {
    return qtTrId(sentence).arg(toText(values)...);
  }
}

/// A user's value in quotes, on one line and cut to a readable length.
QString cited(std::string_view value);

QString outOfMemoryText();
QString smallerWorkText();
QString cannotBeWritten(const QString& why);

QString rowsText(std::size_t count);
QString partitionsText(std::size_t count);
QString changesText(std::size_t count);
QString idsText(std::size_t count);

}  // namespace zl
