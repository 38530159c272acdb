#pragma once

#include <QPlainTextEdit>

namespace zl {

/// Read-only, highlighted SQL.
class SqlView : public QPlainTextEdit {
 public:
  explicit SqlView(const QString& name);
};

}  // namespace zl
