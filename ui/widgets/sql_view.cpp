#include "ui/widgets/sql_view.h"

#include <QRegularExpression>
#include <QSyntaxHighlighter>

#include "ui/theme/theme.h"

namespace zl {
namespace {

class SqlHighlighter : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 protected:
  void highlightBlock(const QString& text) override {
    static const QRegularExpression token(QStringLiteral(
        R"((--.*)|('[^']*')|`[^`]*`|(\b(?:[A-Z][A-Z_]+|(?i:select|from|where|and|or|not|as|on|in|is|null|join|left|group|order|by|having|limit|distinct|with|union|all|case|when|then|else|end|like|between|desc))\b))"));
    for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
      const std::array colours{theme().text, theme().muted, theme().asOfText, theme().accent};
      setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                colours.at(match.lastCapturedIndex()));
    }
  }
};

}  // namespace

SqlView::SqlView(const QString& name) {
  setAccessibleName(name);
  setReadOnly(true);
  setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  setTabChangesFocus(true);
  setFont(codeFont());
  document()->setDocumentMargin(px(10));
  new SqlHighlighter(document());
}

void SqlView::markFault(int position) {
  QTextEdit::ExtraSelection mark{textCursor()};
  mark.cursor.setPosition(std::min(position, document()->characterCount() - 1));
  setTextCursor(mark.cursor);
  mark.cursor.movePosition(QTextCursor::EndOfWord, QTextCursor::KeepAnchor);
  mark.format.setBackground(theme().removedSoft);
  mark.format.setUnderlineColor(theme().removed);
  mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
  setExtraSelections({mark});
}

void SqlView::showAgainst(const QString& sql, const QString& other, const QColor& tint) {
  setPlainText(sql);
  const QStringList otherLines = other.split(u'\n');
  const QSet<QString> shared(otherLines.begin(), otherLines.end());
  QList<QTextEdit::ExtraSelection> tinted;
  for (QTextBlock line = document()->begin(); line.isValid(); line = line.next()) {
    if (shared.contains(line.text())) continue;
    QTextEdit::ExtraSelection& mark = tinted.emplace_back();
    mark.cursor = QTextCursor(line);
    mark.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    mark.format.setBackground(tint);
  }
  setExtraSelections(tinted);
  if (!tinted.isEmpty()) setTextCursor(QTextCursor(tinted.front().cursor.block()));
}

}  // namespace zl
