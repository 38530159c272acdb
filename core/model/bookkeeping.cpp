#include "core/model/bookkeeping.h"

namespace zl {

std::string HashRecipe::of(const Version& row) const {
  std::string text;
  bool first = true;
  for (const std::size_t column : columns) {
    const Value value =
        column == startColumn ? startStyle.spellWithClock(row.interval.start) : decode(fieldAt(row.image(), column));
    if (!value && skipsNull) continue;
    text += (std::exchange(first, false) ? "" : separator) + value.value_or("");
  }
  const QByteArray digest = QCryptographicHash::hash(text, algorithm).toHex();
  return (upperCase ? digest.toUpper() : digest).toStdString();
}

std::optional<std::string> oppositeState(std::string_view word, bool isOpen) {
  static constexpr std::pair<std::string_view, std::string_view> pairs[] = {{"1", "0"},
                                                                            {"true", "false"},
                                                                            {"True", "False"},
                                                                            {"TRUE", "FALSE"},
                                                                            {"t", "f"},
                                                                            {"T", "F"},
                                                                            {"Y", "N"},
                                                                            {"y", "n"},
                                                                            {"yes", "no"},
                                                                            {"Yes", "No"},
                                                                            {"YES", "NO"},
                                                                            {"是", "否"},
                                                                            {"ACTIVE", "EXPIRED"},
                                                                            {"active", "expired"},
                                                                            {"Active", "Expired"},
                                                                            {"ACTIVE", "HISTORY"},
                                                                            {"active", "history"},
                                                                            {"CURRENT", "EXPIRED"},
                                                                            {"Current", "Expired"},
                                                                            {"current", "expired"}};
  for (const auto& [open, closed] : pairs) {
    if (word == (isOpen ? open : closed)) return std::string(isOpen ? closed : open);
  }
  return std::nullopt;
}

}  // namespace zl
