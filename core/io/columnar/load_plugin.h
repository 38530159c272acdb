#pragma once

#include <QString>
#include <optional>

#include "core/io/columnar/plugin.h"

namespace zl {

/// Throws UserError, naming `path` and saying how to get the plug-in, if it is not there.
const ColumnarPlugin& columnarPlugin(const QString& path);
bool hasColumnarPlugin();

/// Runs work that calls the plug-in, and returns the plug-in's own complaint if it has one.
std::optional<QString> libraryFailure(const std::function<void()>& work);

}  // namespace zl
