#pragma once

#include <QString>
#include <functional>
#include <memory>
#include <optional>

#include "core/project/input_options.h"

namespace CLI {
class App;
}

namespace zl {

/// The options of a program or of one of its subcommands. It keeps the parsing library in one file.
/// Every target must outlive the parsing.
class Options {
 public:
  explicit Options(CLI::App& app) : app_(&app) {}

  Options subcommand(const char* name, const char* summary, const char* example, std::function<void()> chosen);

  void value(const char* names, const char* valueName, const char* help, std::optional<QString>& target,
             bool required = false);
  void values(const char* names, const char* valueName, const char* help, QStringList& target);
  void flag(const char* name, const char* help, bool& target);
  /// The options that say what to read, which both programs share.
  void inputs(InputOptions& target, bool withTable = true);

  /// Those of them that say how any table is read.
  void reading(InputOptions& target);

 private:
  CLI::App* app_;
};

/// Declares options through `declare`, then parses the arguments. Returns an exit status if there is nothing more to
/// do: help was printed, or the usage was wrong.
std::optional<int> parseCommandLine(int argc, char** argv, const char* name, const char* summary,
                                    const std::function<void(Options)>& declare);

inline constexpr int exitDone = 0;
inline constexpr int exitFound = 1;
inline constexpr int exitBadInput = 2;

}  // namespace zl
