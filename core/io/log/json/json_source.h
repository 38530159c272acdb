#pragma once

#include "core/io/log/log_source.h"

namespace zl {

/// Whether the first lines are messages of Canal, Maxwell or Debezium.
bool looksLikeJsonLog(std::string_view head);

/// It borrows the options.
std::unique_ptr<LogSource> jsonSource(const LogOptions& options);

}  // namespace zl
