#pragma once

#include <QPlainTextEdit>

namespace zl {

/// Read-only, highlighted SQL.
class SqlView : public QPlainTextEdit {
 public:
  explicit SqlView(const QString& name);

  /// Tints the lines that `other` lacks, and scrolls to the first.
  void showAgainst(const QString& sql, const QString& other, const QColor& tint);
  /// Underlines the word that starts there, and puts the cursor on it.
  void markFault(int position);
};

}  // namespace zl
