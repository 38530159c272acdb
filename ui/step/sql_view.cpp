#include "ui/step/sql_view.h"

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
    // The statements write keywords, and nothing else, in capitals.
    static const QRegularExpression token(QStringLiteral(R"((--.*)|('[^']*')|`[^`]*`|(\b[A-Z][A-Z_]+\b))"));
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
