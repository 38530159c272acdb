#pragma once

#include "core/io/log/log_source.h"

namespace zl {

/// Four bytes tell.
bool looksLikeBinlog(std::string_view head);

/// It puts the log's files in their order, and borrows the options.
std::unique_ptr<LogSource> binlogSource(const LogOptions& options);

}  // namespace zl
